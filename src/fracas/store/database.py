"""Open the database, check that it is ours, and run transactions on it."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from fracas.model.errors import StorageError

FORMAT = 1  # of the database and of exports
APPLICATION = 0x46524143  # "FRAC"
FILE = "fracas.db"
PATIENCE = 20  # seconds to wait for another writer

# One script for each format, run in order on a database that has not had it. A released one is never edited.
MIGRATIONS = (
    (
        """CREATE TABLE fights (
            id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
            head BLOB NOT NULL, played REAL NOT NULL)""",
        """CREATE TABLE steps (
            fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, number INTEGER NOT NULL,
            gm_entries INTEGER NOT NULL, player_entries INTEGER NOT NULL, entries BLOB NOT NULL, step BLOB NOT NULL,
            PRIMARY KEY (fight, number))""",
        """CREATE TABLE checkpoints (
            fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, number INTEGER NOT NULL, state BLOB NOT NULL,
            PRIMARY KEY (fight, number))""",
        """CREATE TABLE creatures (
            id INTEGER PRIMARY KEY, key TEXT NOT NULL, rules TEXT NOT NULL, source_key TEXT NOT NULL,
            name TEXT NOT NULL, source TEXT NOT NULL, creature BLOB, imported BLOB, UNIQUE (key, rules, source_key))""",
        """CREATE TABLE links (
            token TEXT PRIMARY KEY, role TEXT NOT NULL, fight INTEGER NOT NULL, who TEXT NOT NULL,
            UNIQUE (role, fight, who))""",
        """CREATE TABLE receipts (
            fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, key TEXT NOT NULL, told BLOB NOT NULL,
            UNIQUE (fight, key))""",
        "CREATE TABLE parties (key TEXT PRIMARY KEY, party BLOB NOT NULL)",
        "CREATE TABLE encounters (key TEXT PRIMARY KEY, name TEXT NOT NULL, commands TEXT NOT NULL)",
    ),
)


class Database:
    """The file `fracas.db` in a folder, or with no folder a database in memory."""

    def __init__(self, folder: Path | None) -> None:
        self.path = folder / FILE if folder else None
        self._lock = threading.RLock()
        with self._reported():
            if folder:
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._connection = sqlite3.connect(
                self.path or ":memory:", timeout=PATIENCE, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except StorageError:
            self.close()
            raise

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / FILE).is_file()

    def close(self) -> None:
        self._connection.close()

    def __del__(self) -> None:
        with suppress(AttributeError):  # it never opened
            self.close()

    def run(self, sql: str, *values: Any) -> sqlite3.Cursor:
        return self._connection.execute(sql, values)

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """All or nothing. A write is on the disk before this returns, and waits for any other writer first."""
        with self._lock, self._reported():
            self.run("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self.run("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):
                    self.run("ROLLBACK")
                raise

    def _prepare(self) -> None:
        with self.transaction():
            version = self._version()
        with self._reported():
            self._use_wal()
            self.run("PRAGMA synchronous = FULL")
            self.run("PRAGMA foreign_keys = ON")
        if version < FORMAT:
            with self.transaction(write=True):
                for script in MIGRATIONS[self._version() :]:  # another process may have got there first
                    for statement in script:
                        self.run(statement)
                self.run(f"PRAGMA application_id = {APPLICATION}")
                self.run(f"PRAGMA user_version = {FORMAT}")

    def _use_wal(self) -> None:
        """SQLite does not wait for a lock here by itself."""
        give_up = time.monotonic() + PATIENCE
        while True:
            try:
                self.run("PRAGMA journal_mode = WAL")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)
            else:
                return

    def _version(self) -> int:
        version: int = self.run("PRAGMA user_version").fetchone()[0]
        empty = self.run("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0
        if not empty and self.run("PRAGMA application_id").fetchone()[0] != APPLICATION:
            raise StorageError(f"{self.path} is not a Fracas database. Move it, or set FRACAS_HOME to another folder.")
        if version > FORMAT:
            raise StorageError(f"{self.path} is from a newer Fracas (format {version}). Upgrade Fracas to open it.")
        return 0 if empty else version

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, sqlite3.ProgrammingError, OSError) as error:
            raise StorageError(f"Can't use {self.path or 'the fight'}: {error}. Nothing was changed.") from error
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise StorageError(f"{self.path} is damaged ({error}). It has been left as it is.") from error
