"""Pictures, each kept once for all fights. `picture_uses` says when one can go."""

from collections.abc import Iterable

from fracas.model.pictures import key_of
from fracas.store.database import Database


def keep(database: Database, picture: bytes) -> str:
    """Returns its key. Keeping it again mends a damaged one."""
    key = key_of(picture)
    database.run("INSERT OR REPLACE INTO pictures VALUES (?, ?)", key, picture)
    return key


def find(database: Database, key: str) -> bytes | None:
    """One that is damaged counts as missing, which is no reason to stop a fight."""
    row = database.run("SELECT picture FROM pictures WHERE key = ?", key).fetchone()
    return row[0] if row and isinstance(row[0], bytes) and key_of(row[0]) == key else None


def erase(database: Database, key: str) -> None:
    database.run("DELETE FROM pictures WHERE key = ?", key)


def those(database: Database, keys: Iterable[str]) -> dict[str, bytes]:
    return {key: picture for key in sorted(keys) if (picture := find(database, key))}


def all_keys(database: Database) -> list[str]:
    return [key for (key,) in database.run("SELECT key FROM pictures")]
