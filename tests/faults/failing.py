"""A disk that fails at one SQL statement."""

import sqlite3
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

from fracas.store.database import Database

MOST_STATEMENTS = 1_000  # far more than any one change has


def disk_error():
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR
    return error


@contextmanager
def failing_at(doomed):
    """Gives a list, which has that statement in it once it has been reached."""
    run, statements, failed = Database.run, count(), []

    def failing(self, sql, *values):
        if next(statements) == doomed:
            failed.append(sql)
            raise disk_error()
        return run(self, sql, *values)

    with patch.object(Database, "run", failing):
        yield failed
