"""Whole copies of the database, with the house systems and books, in the folder `backups` beside it."""

import os
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from fracas.model import clock
from fracas.model.folder import BOOKS, SYSTEMS
from fracas.store.connections import connect, connect_to_read, is_read_only

FOLDER = "backups"
LATEST = 6  # of the hourly ones are kept
DAYS = 14  # of play, whose last is kept too
STAMP = "%Y%m%d-%H%M%S"  # which starts a name, so that names sort by time
_ONE_AT_A_TIME = threading.Lock()  # or every table would begin the same backup as the hour turns
PACKED = {SYSTEMS: "*.toml", BOOKS: "*.txt"}


def stamp() -> str:
    return time.strftime(STAMP, time.gmtime(clock.now()))


def listed(database: Path) -> list[Path]:
    """The latest first."""
    return sorted(database.with_name(FOLDER).glob("*.db"), reverse=True)


def copy(database: Path, to: Path) -> None:
    """It appears whole and sound or not at all, so a damaged database never pushes a good backup out."""
    draft = to.with_name(f"{to.name}.{os.getpid()}.{time.monotonic_ns()}.part")
    try:
        draft.touch(mode=0o600)
        source = connect_to_read(database) if is_read_only(database) else connect(database)
        with closing(source), closing(connect(draft)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
            if (verdict := target.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            for folder, pattern in PACKED.items():
                _pack(target, database.with_name(folder), pattern)
        draft.replace(to)
    finally:
        draft.unlink(missing_ok=True)


def _pack(backup: sqlite3.Connection, folder: Path, pattern: str) -> None:
    table = f"packed_{folder.name}"
    backup.execute("BEGIN")
    backup.execute(f"DROP TABLE IF EXISTS {table}")  # a backup may have been put in place by hand
    backup.execute(f"CREATE TABLE {table} (id TEXT PRIMARY KEY, file BLOB NOT NULL)")
    for path in folder.glob(pattern):
        with suppress(OSError):  # one that can't be read is no reason to go without the fights
            backup.execute(f"INSERT INTO {table} VALUES (?, ?)", (path.stem, path.read_bytes()))
    backup.commit()


def packed(backup: sqlite3.Connection, folder: str) -> dict[str, bytes]:
    """The files of one of the folders of `PACKED`, by their stems."""
    if not backup.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (f"packed_{folder}",)).fetchone():
        return {}
    return dict(backup.execute(f"SELECT CAST(id AS TEXT), CAST(file AS BLOB) FROM packed_{folder}"))


def take(database: Path, reason: str) -> Path:
    folder = database.with_name(FOLDER)
    folder.mkdir(exist_ok=True, mode=0o700)
    to, count = folder / f"{stamp()}-{reason}.db", 1
    while to.exists():
        count += 1
        to = folder / f"{stamp()}-{reason}{count}.db"
    copy(database, to)
    return to


def take_if_due(database: Path) -> None:
    """One in each hour of play. Trouble with a backup is no reason to stop a fight."""
    with _ONE_AT_A_TIME, suppress(OSError, sqlite3.Error):
        hour = _hour_of(stamp())
        # One from a time when the clock was ahead would pass for the latest, and so is left alone.
        hourly = [each for each in listed(database) if each.stem.endswith("-auto") and _hour_of(each.name) <= hour]
        if hourly and _hour_of(hourly[0].name) == hour:
            return
        _thin_out([take(database, "auto"), *hourly])
        _erase_abandoned_drafts(database.with_name(FOLDER))


def _thin_out(latest_first: list[Path]) -> None:
    last_of_each_day = {_day_of(each.name): each for each in reversed(latest_first)}
    kept = {*latest_first[:LATEST], *sorted(last_of_each_day.values())[-DAYS:]}
    for old in set(latest_first) - kept:
        old.unlink()


def _erase_abandoned_drafts(folder: Path) -> None:
    """Those of a process that was killed."""
    for draft in folder.glob("*.part"):
        if time.time() - draft.stat().st_mtime > clock.HOUR:
            draft.unlink()


def _day_of(stamped: str) -> str:
    return stamped[: len("YYYYMMDD")]


def _hour_of(stamped: str) -> str:
    return stamped[: len("YYYYMMDD-HH")]
