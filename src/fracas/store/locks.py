"""A lock for each fight, so that its writers take turns without the whole database having to wait."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from fracas.store.connections import connect

FOLDER = "locks"


@contextmanager
def held(database: Path, fight: str) -> Iterator[None]:
    """It is SQLite's lock on an empty file, which holds between threads too, and ends if its process is killed."""
    file_name = hashlib.blake2b(fight.casefold().encode(), digest_size=8).hexdigest()
    with closing(_lock(database, file_name)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def if_free(database: Path, name: str, patience: float = 0) -> Iterator[bool]:
    """The same, for something that only one program may do. False if another has it for longer than `patience`."""
    with closing(_lock(database, name)) as lock:
        lock.execute(f"PRAGMA busy_timeout = {int(patience * 1000)}")
        try:
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            yield False
        else:
            yield True


def _lock(database: Path, name: str) -> sqlite3.Connection:
    folder = database.with_name(FOLDER)
    folder.mkdir(exist_ok=True, mode=0o700)
    lock = connect(folder / name)
    lock.execute("PRAGMA journal_mode = MEMORY")
    return lock
