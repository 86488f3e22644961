"""Open the database, bring it up to date, and run transactions on it."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from fracas.model import clock
from fracas.model.errors import StorageError
from fracas.model.state import FORMAT
from fracas.store import backups, locks, schema
from fracas.store.connections import PATIENCE, READ_ONLY, connect, connect_to_read, is_read_only

FILE = "fracas.db"
BEING_MADE = 2  # seconds for which a new file may be empty


class Database:
    """The file `fracas.db` in a folder, or with no folder a database in memory."""

    backs_up_aside = False  # on a thread, which only a program that keeps running can do

    def __init__(self, folder: Path | None) -> None:
        self.path = folder / FILE if folder else None
        self._lock = threading.RLock()
        self._hour_backed_up = 0
        self._check_late: Callable[[], None] | None = None  # set while a late transaction has only read
        with reported(self.path):
            if self.path and _is_emptied(self.path):
                raise sqlite3.DatabaseError("it is empty")
            if folder:
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._read_only = self.path is not None and is_read_only(self.path)
            self._connection = connect_to_read(self.path) if self.path and self._read_only else connect(self.path)
            self._file = _identity(self.path)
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
        if self._check_late and not sql.startswith("SELECT"):
            self.begin_writing()
        return self._connection.execute(sql, values)

    def data_version(self) -> object:
        """A value that changes whenever another connection commits."""
        with self._lock, reported(self.path):
            self._follow_the_file()
            return self._file, self.run("PRAGMA data_version").fetchone()[0]

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """All or nothing. A write is on the disk before this returns, and waits for any other writer first."""
        with self._lock, reported(self.path):
            self._follow_the_file()
            if write:
                self._check_may_write()
            self.run("BEGIN IMMEDIATE" if write else "BEGIN")
            changes = self._connection.total_changes
            try:
                yield
                self.run("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):
                    self.run("ROLLBACK")
                raise
            if self._connection.total_changes != changes:
                self._back_up_if_due()

    @contextmanager
    def late_transaction(self, fight: str, check: Callable[[], None]) -> Iterator[None]:
        """For changing one fight. It holds that fight's lock throughout, and the database's only from its first write.

        What it read of that fight is still true then, and `check` is called to make sure. The rest may have changed.
        """
        if self.path is None:
            with self.transaction(write=True):
                yield
            return
        with self._lock, reported(self.path):
            self._check_may_write()
            with locks.held(self.path, fight), self.transaction():
                self._check_late = check
                try:
                    yield
                finally:
                    self._check_late = None

    def begin_writing(self) -> None:
        """Take the write lock now, if this is a late transaction that has not yet."""
        if check := self._check_late:
            self._check_late = None
            self.run("COMMIT")
            self._follow_the_file()
            self.run("BEGIN IMMEDIATE")
            check()

    def _follow_the_file(self) -> None:
        """Going back to a backup moves a damaged file aside, and SQLite would go on writing to it there."""
        if self.path is None or self._connection.in_transaction or _identity(self.path) in (self._file, None):
            return
        fresh = Database(self.path.parent)
        self._connection, fresh._connection = fresh._connection, self._connection
        self._file, self._read_only = fresh._file, fresh._read_only
        fresh.close()

    def _check_may_write(self) -> None:
        if self._read_only:
            raise PermissionError(READ_ONLY)
        if self.path and not self.path.exists():
            raise FileNotFoundError("it has been moved or deleted")

    def _back_up_if_due(self) -> None:
        if self.path and (hour := int(clock.now() // clock.HOUR)) != self._hour_backed_up:
            self._hour_backed_up = hour
            if Database.backs_up_aside:
                threading.Thread(target=backups.take_if_due, args=(self.path,), daemon=True).start()
            else:
                backups.take_if_due(self.path)

    def _prepare(self) -> None:
        with self.transaction():
            version = schema.version_of(self._connection, self.path)
        if self._read_only and version == FORMAT:
            return
        with reported(self.path):
            self._check_may_write()
            self._use_wal()
            self.run("PRAGMA synchronous = FULL")
            self.run("PRAGMA secure_delete = FAST")  # some builds would write over every page that is freed
            self.run("PRAGMA foreign_keys = ON")
            if self.path and 0 < version < FORMAT:
                backups.take(self.path, f"format-{version}")
        if version < FORMAT:
            self._migrate()

    def _migrate(self) -> None:
        with self.transaction(write=True):
            version = schema.version_of(self._connection, self.path)  # again, since another may have got there first
            for script in schema.MIGRATIONS[version:]:
                for statement in script:
                    self.run(statement)
            self.run(f"PRAGMA application_id = {schema.APPLICATION}")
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


def _identity(path: Path | None) -> int | None:
    """Of the file that is there now, if any."""
    try:
        return path.stat().st_ino if path else None
    except FileNotFoundError:
        return None


def _is_emptied(path: Path) -> bool:
    """As a failed copy leaves it. Starting afresh would hide the loss. One that is just being made is empty too."""
    if not path.is_file() or path.stat().st_size:
        return False
    return time.time() - path.stat().st_mtime >= BEING_MADE and bool(backups.listed(path))


@contextmanager
def reported(path: Path | None) -> Iterator[None]:
    """Turns any trouble with that file into a StorageError that a GM can act on."""
    try:
        yield
    except (sqlite3.OperationalError, sqlite3.ProgrammingError, OSError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).rstrip(".")
        raise StorageError(f"Can't use {path or 'the fight'}: {cause}. Nothing was changed.") from error
    except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = f"{path} is damaged ({error}). It has been left as it is."
        raise StorageError(f"{cause} `fracas backup --list` shows the backups.") from error
