"""A fight's webhook, and the messages that wait for it. Call these inside a transaction."""

from msgspec import Struct

from fracas.store.database import Database
from fracas.store.log import FightLog
from fracas.store.records import pack, unpack


class Webhook(Struct, frozen=True):
    url: str
    users: dict[str, str] = {}  # the Discord id of each PC's player
    posted: tuple[str, ...] = ()  # the waits as of the last post
    failures: int = 0
    not_before: float = 0
    trouble: str = ""
    stopped: bool = False  # Discord has refused it for good


class Message(Struct, frozen=True):
    content: str
    users: tuple[str, ...]


def fights_with_webhooks(database: Database) -> list[str]:
    return [name for (name,) in database.run("SELECT name FROM webhooks JOIN fights ON fights.id = fight ORDER BY id")]


def webhook_of(log: FightLog) -> Webhook | None:
    row = log.database.run("SELECT webhook FROM webhooks WHERE fight = ?", log.id).fetchone()
    return unpack(row[0], Webhook) if row else None


def keep_webhook(log: FightLog, webhook: Webhook) -> None:
    log.database.run("INSERT OR REPLACE INTO webhooks VALUES (?, ?)", log.id, pack(webhook))


def forget_webhook(log: FightLog) -> None:
    for table in ("webhooks", "outbox"):
        log.database.run(f"DELETE FROM {table} WHERE fight = ?", log.id)


def put(log: FightLog, message: Message) -> None:
    log.database.run("INSERT INTO outbox (fight, message) VALUES (?, ?)", log.id, pack(message))


def oldest(log: FightLog) -> tuple[int, Message] | None:
    row = log.database.run("SELECT id, message FROM outbox WHERE fight = ? ORDER BY id LIMIT 1", log.id).fetchone()
    return (row[0], unpack(row[1], Message)) if row else None


def remove(log: FightLog, number: int) -> None:
    log.database.run("DELETE FROM outbox WHERE id = ?", number)


def count(log: FightLog) -> int:
    return int(log.database.run("SELECT count(*) FROM outbox WHERE fight = ?", log.id).fetchone()[0])
