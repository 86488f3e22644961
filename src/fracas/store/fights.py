"""The table of fights: what is known of each without reading its log. Call these inside a transaction."""

import json

from msgspec import Struct

from fracas.model import clock
from fracas.store.database import Database
from fracas.store.records import unpack

HIDDEN = "\n"  # starts the name of a fight that is only partly stored. No other can have it.


class Head(Struct, frozen=True):
    """Where a fight stands. The rest of the fields are for `fight`'s use, and the list of fights."""

    cursor: int = 0
    length: int = 0
    revisions: dict[str, int] = {}
    digests: dict[str, str] = {}
    summary: str = ""
    since: dict[str, int] = {}  # when each present wait began
    due: int = 0  # when the first of them runs out, if there is a deadline
    nonce: str = ""  # tells it from a head that was reached by other steps, after a backup was restored


class Listed(Struct, frozen=True):
    name: str
    summary: str
    played: float


def list_fights(database: Database) -> list[Listed]:
    """The latest first."""
    sql = "SELECT name, head, played FROM fights WHERE substr(key, 1, 1) != ? ORDER BY played DESC, id DESC"
    rows = database.run(sql, HIDDEN)
    return [Listed(name, unpack(head, Head).summary, played) for name, head, played in rows]


def heads_of(database: Database, names: list[str]) -> dict[str, Head]:
    keys = {name.casefold(): name for name in names}
    sql = "SELECT key, head FROM fights WHERE key IN (SELECT value FROM json_each(?))"
    rows = database.run(sql, json.dumps(list(keys)))
    return {keys[key]: unpack(head, Head) for key, head in rows}


def overdue_fights(database: Database) -> list[str]:
    return [name for (name,) in database.run("SELECT name FROM fights WHERE due BETWEEN 1 AND ?", clock.now())]


def next_id(database: Database) -> int:
    sql = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'fights'"
    return int(database.run(sql).fetchone()[0])


def reserve_id(database: Database) -> int:
    """One that no other fight will be given. Some fight must have been stored before."""
    reserved = next_id(database)
    database.run("UPDATE sqlite_sequence SET seq = ? WHERE name = 'fights'", reserved)
    return reserved
