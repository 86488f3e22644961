"""What each sender was told, so that a command which is sent again is done once. Call these inside a transaction."""

from fracas.store.log import FightLog
from fracas.store.records import pack, unpack

KEPT = 10_000  # of all fights together; a command is only ever sent again within moments


def find(log: FightLog, key: str) -> list[str] | None:
    """None if no command with that key has been done."""
    row = log.database.run("SELECT told FROM receipts WHERE fight = ? AND key = ?", log.id, key).fetchone()
    return unpack(row[0], list[str]) if row else None


def keep(log: FightLog, key: str, told: list[str]) -> None:
    row = log.database.run("INSERT INTO receipts VALUES (?, ?, ?)", log.id, key, pack(told))
    log.database.run("DELETE FROM receipts WHERE rowid <= ?", (row.lastrowid or 0) - KEPT)
