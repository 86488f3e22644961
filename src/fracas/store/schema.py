"""The database's tables in each format, and how to tell which format a file has."""

import sqlite3
from pathlib import Path

from fracas.model.errors import StorageError
from fracas.model.state import FORMAT

APPLICATION = 0x46524143  # "FRAC"

# One script for each format, run in order on a database that has not had it. A released one is never edited.
MIGRATIONS = (
    (
        """CREATE TABLE fights (
            id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
            head BLOB NOT NULL, played REAL NOT NULL, due INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE steps (
            fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, number INTEGER NOT NULL,
            gm_entries INTEGER NOT NULL, player_entries INTEGER NOT NULL, entries BLOB NOT NULL, step BLOB NOT NULL,
            at INTEGER NOT NULL, PRIMARY KEY (fight, number))""",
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
        """CREATE TABLE undos (
            fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, after INTEGER NOT NULL,
            undone BLOB NOT NULL)""",
        "CREATE INDEX undos_of_a_fight ON undos (fight, after)",
        """CREATE TABLE bookmarks (
            fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE, reader TEXT NOT NULL, bookmark BLOB NOT NULL,
            PRIMARY KEY (fight, reader))""",
        """CREATE TABLE webhooks (
            fight INTEGER PRIMARY KEY REFERENCES fights ON DELETE CASCADE, webhook BLOB NOT NULL)""",
        """CREATE TABLE outbox (
            id INTEGER PRIMARY KEY AUTOINCREMENT, fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
            message BLOB NOT NULL)""",
        "CREATE TABLE parties (key TEXT PRIMARY KEY, party BLOB NOT NULL)",
        "CREATE TABLE encounters (key TEXT PRIMARY KEY, encounter BLOB NOT NULL)",
    ),
    # Format 2 changes no table. Its records have fields for abilities, which an older Fracas would drop in silence.
    (),
    ("CREATE TABLE pictures (key TEXT PRIMARY KEY, picture BLOB NOT NULL)",),
    (
        """CREATE TABLE channels (
            fight INTEGER PRIMARY KEY REFERENCES fights ON DELETE CASCADE, channel BLOB NOT NULL)""",
    ),
)


def version_of(connection: sqlite3.Connection, path: Path | None) -> int:
    """0 for an empty database. Raises StorageError for one that is not ours to use."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    empty = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0
    if not empty and connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
        raise StorageError(f"{path} is not a Fracas database. Move it, or set FRACAS_HOME to another folder.")
    if version > FORMAT:
        raise StorageError(f"{path} is from a newer Fracas (format {version}). Upgrade Fracas to open it.")
    return 0 if empty else version
