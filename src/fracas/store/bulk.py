"""Store or erase a whole fight in parts, between which other tables can write.

A fight that is partly there is under a hidden name, so it appears and disappears all at once.
"""

import os
import time
from contextlib import suppress

from fracas.model import clock
from fracas.model.errors import StorageError
from fracas.store import pictures, reading
from fracas.store.database import Database
from fracas.store.fights import HIDDEN, Head
from fracas.store.log import FightLog

PART = 2_000_000  # bytes
ROW = 1_000  # what any step costs to write, as so many bytes
PAUSE = 0.06  # seconds between parts. SQLite has no queue: a writer that waits tries again about this often.
ABANDONED = clock.HOUR  # after which a hidden fight must be that of a killed process


def parts_of(log: FightLog) -> list[range]:
    """The numbers of its steps, in one or more runs. Call it inside a transaction."""
    sql = """SELECT number, length(entries) + length(step) + coalesce(length(state), 0)
        FROM steps LEFT JOIN checkpoints USING (fight, number) WHERE fight = ? ORDER BY number"""
    parts, size = [range(1, 1)], 0
    for number, length in log.database.run(sql, log.id):
        if size >= PART:
            parts.append(range(number, number))
            size = 0
        parts[-1] = range(parts[-1].start, number + 1)
        size += ROW + length
    return parts


def copy_in(source: FightLog, database: Database, name: str) -> FightLog:
    """Store a fight that is in memory. Raises StorageError if the name is taken."""
    sweep(database)
    with database.transaction():
        FightLog.check_unused(database, name)
    with source.database.transaction():
        shown = pictures.those(source.database, pictures.all_keys(source.database))
    for picture in shown.values():
        with database.transaction(write=True):
            pictures.keep(database, picture)
    log = FightLog(database, 0, _hidden_name())
    try:
        _copy_parts(source, log, name, shown)
    except BaseException:
        with suppress(StorageError):
            _erase(log)
        raise
    return FightLog(database, log.id, name)


def _copy_parts(source: FightLog, log: FightLog, name: str, shown: dict[str, bytes]) -> None:
    with source.database.transaction():
        parts = parts_of(source)
    for numbers in parts:
        with source.database.transaction():
            rows = source.rows(numbers)
        with log.database.transaction(write=True):
            if numbers is parts[0]:
                log.insert(source.state_at(0))
            log.head()  # which raises if it has been swept, or a backup restored, meanwhile
            for row in rows:
                log.put(row)
            if numbers is parts[-1]:
                _finish(source, log, name, shown)
                return
            log.save_head(Head())  # with the time, which shows that it is not abandoned
        time.sleep(PAUSE)


def _finish(source: FightLog, log: FightLog, name: str, shown: dict[str, bytes]) -> None:
    for key in shown.keys() - pictures.all_keys(log.database):  # a removal has erased it meanwhile
        pictures.keep(log.database, shown[key])
    for undone in reading.undos(source):
        reading.keep_undo(log, undone)
    for reader, bookmark in reading.bookmarks(source).items():
        reading.keep_bookmark(log, reader, bookmark)
    log.save_head(source.head())
    log.rename(name)


def take_out(log: FightLog, parts: list[range]) -> None:
    """Inside a transaction: erase a small fight, and leave a large one to `sweep`."""
    if len(parts) == 1:
        log.erase()
        return
    for table in ("links", "webhooks", "outbox", "channels"):
        log.database.run(f"DELETE FROM {table} WHERE fight = ?", log.id)
    log.database.run("UPDATE fights SET played = 0, due = 0 WHERE id = ?", log.id)
    log.rename(_hidden_name())


def sweep(database: Database) -> None:
    """Erase the hidden fights that nobody is writing."""
    sql = "SELECT id, name FROM fights WHERE substr(key, 1, 1) = ? AND played < ?"
    with database.transaction():
        found = database.run(sql, HIDDEN, clock.now() - ABANDONED).fetchall()
    for fight, name in found:
        with suppress(StorageError):  # another sweep has got there first, or a later one will
            _erase(FightLog(database, fight, name))


def _erase(log: FightLog) -> None:
    """Under a new name, so that a writer who was only asleep can't finish a fight that has lost steps."""
    with log.database.transaction(write=True):
        log.head()
        parts = parts_of(log)
        log.rename(name := _hidden_name())
    log = FightLog(log.database, log.id, name)
    for numbers in reversed(parts):
        with log.database.transaction(write=True):
            log.head()
            log.cut(numbers.start)
            if numbers is parts[0]:
                log.erase()
        time.sleep(PAUSE)


def _hidden_name() -> str:
    return HIDDEN + os.urandom(8).hex()
