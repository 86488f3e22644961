"""Making a backup by hand, going back to one, and putting a fight away."""

import os
import sqlite3
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from fracas.fight.opening import fight_name
from fracas.home import books, house
from fracas.library.parties import Parties
from fracas.model.errors import StorageError
from fracas.model.folder import BOOKS, SYSTEMS, home
from fracas.store import backups, bulk, channels, picture_uses
from fracas.store.connections import check_writable, connect, connect_to_read
from fracas.store.database import FILE, Database, reported
from fracas.store.export import export
from fracas.store.log import FightLog
from fracas.store.schema import version_of

REMOVED = "removed"


class NoBackup(StorageError):
    """The file to go back to is missing, damaged, from a newer Fracas or of another kind."""


def all_backups() -> list[Path]:
    return backups.listed(home() / FILE)


def back_up_aside() -> None:
    """From now on, no command in this process waits for the hourly backup."""
    Database.backs_up_aside = True


def back_up(to: Path | None) -> Path:
    Database(home()).close()
    if to and to.exists():
        raise StorageError(f"{to} already exists. Give a new name.")
    with reported(to or home() / FILE):
        if to is None:
            return backups.take(home() / FILE, "by-hand")
        backups.copy(home() / FILE, to)
        return to


def put_away(fight: str) -> Path:
    """Take a fight out of the database, once its export is on the disk. Returns where that is."""
    with closing(Database(home())) as database:
        with database.transaction():
            log = FightLog.find(database, fight_name(fight))
        with log.changing(), ExitStack() as on_failure:
            parts = bulk.parts_of(log)
            path = _keep_export(log)
            on_failure.callback(path.unlink)
            database.begin_writing()
            Parties(database).forget_fight(log.id)
            bulk.take_out(log, parts)
            on_failure.pop_all()  # a commit that fails may yet have reached the disk
        with suppress(StorageError):  # it is gone already, and the next sweep frees the room
            bulk.sweep(database)
            picture_uses.erase_unwanted(database)
    return path


def _keep_export(log: FightLog) -> Path:
    pieces, folder = export(log), home() / REMOVED
    folder.mkdir(exist_ok=True, mode=0o700)
    letters = "".join(each if each.isalnum() else "-" for each in log.name)[:40]
    handle, path = tempfile.mkstemp(".json", f"{backups.stamp()}-{letters}-", folder)
    try:
        with os.fdopen(handle, "wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(handle)
    except OSError:
        Path(path).unlink()  # or the half of it would be listed as a removed fight
        raise
    return Path(path)


def _check_sound(backup: Path) -> None:
    if not backup.is_file():
        raise StorageError(f"There is no backup at {backup}. `fracas backup --list` shows them.")
    with reported(backup), closing(connect_to_read(backup.resolve())) as source:
        if not version_of(source, backup) or source.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise StorageError(f"{backup} is damaged, so nothing was changed. Try an earlier one.")


def go_back_to(backup: Path) -> Path | None:
    """Returns where the database that it replaces has been kept."""
    try:
        _check_sound(backup)
    except StorageError as error:
        raise NoBackup(error.cause) from error.__cause__
    with reported(backup), closing(connect_to_read(backup.resolve())) as source:
        with reported(home() / FILE):
            check_writable(home() / FILE)
            home().mkdir(parents=True, exist_ok=True, mode=0o700)
            kept = _set_aside(home() / FILE)
            # Through SQLite, and not over the file, so that a running server sees the change whole.
            with closing(connect(home() / FILE)) as target:
                source.backup(target)
                for folder in backups.PACKED:
                    target.execute(f"DROP TABLE IF EXISTS packed_{folder}")
        house.put_back_missing(backups.packed(source, SYSTEMS))
        books.put_back_missing(backups.packed(source, BOOKS))
    with suppress(StorageError), closing(Database(home())) as database, database.transaction(write=True):
        channels.note_going_back(database)  # the fights are back, even if this fails
    return kept


def _set_aside(database: Path) -> Path | None:
    if not database.exists():
        return None
    try:
        return backups.take(database, "replaced")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        aside = database.with_name(f"damaged-{backups.stamp()}.db")
        for suffix in ("", "-wal", "-shm"):
            if (part := database.with_name(database.name + suffix)).exists():
                part.rename(aside.with_name(aside.name + suffix))
        return aside
