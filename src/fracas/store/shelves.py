"""The library's tables: creatures, parties and prepared encounters. Call these inside a transaction."""

import re
import sys
from collections.abc import Iterator

from msgspec import Struct

from fracas.model.creature import Creature, Encounter, Party, Rules
from fracas.model.text import name_key
from fracas.store.database import Database
from fracas.store.records import CHECKSUM_BYTES, pack, unpack

LAST_CHARACTER = chr(sys.maxunicode)  # in the order of the index


class Card(Struct, frozen=True):
    """What tells one creature from another of its name, without the rest of it."""

    name: str
    rules: Rules
    source: str

    @classmethod
    def of(cls, creature: Creature) -> "Card":
        return cls(creature.name, creature.rules, creature.source)

    @property
    def key(self) -> tuple[str, str, str]:
        return name_key(self.name), self.rules, self.source.casefold()

    def __str__(self) -> str:
        return f"{self.name} ({self.rules}, {self.source})"


class Shelved(Struct, frozen=True):
    card: Card
    creature: Creature | None  # None marks one of the starter library as removed
    imported: Creature | None  # as it came, if it has been edited since


def cards(database: Database) -> list[tuple[Card, bool]]:
    """Each with whether it is there, as against marked removed."""
    rows = database.run("SELECT name, rules, source, creature IS NOT NULL FROM creatures ORDER BY id DESC")
    return [(Card(name, rules, source), bool(there)) for name, rules, source, there in rows]


def stamps(database: Database) -> dict[int, bytes | None]:
    """Each row's checksum, by which a list that is kept in memory tells what to read again."""
    return dict(database.run(f"SELECT id, substr(creature, 1, {CHECKSUM_BYTES}) FROM creatures"))


class Figures(Struct, frozen=True):
    """The part of a creature that a list shows, which is far quicker to read than the whole."""

    hp: int | None = None
    stats: dict[str, float] = {}
    words: dict[str, str] = {}
    text: str = ""


def figures(database: Database, row: int) -> tuple[Card, Figures | None]:
    sql = "SELECT name, rules, source, creature FROM creatures WHERE id = ?"
    name, rules, source, data = database.run(sql, row).fetchone()
    return Card(name, rules, source), unpack(data, Figures) if data else None


def names_near(database: Database, start: str) -> Iterator[str]:
    """In order, from the index: every name that starts so, whatever its case and spaces, and perhaps a few more."""
    key = re.split(r"(?<=\d)", name_key(start))[0]  # after a digit, a key may or may not have a space
    sql = """SELECT DISTINCT key, name FROM creatures
        WHERE key >= ?1 AND key < ?2 AND creature IS NOT NULL ORDER BY key"""
    return (name for _, name in database.run(sql, key, key + LAST_CHARACTER))


def named(database: Database, name: str) -> list[Shelved]:
    """The latest first."""
    sql = "SELECT name, rules, source, creature, imported FROM creatures WHERE key = ? ORDER BY id DESC"
    return [Shelved(Card(*row[:3]), _creature(row[3]), _creature(row[4])) for row in database.run(sql, name_key(name))]


def _creature(data: bytes | None) -> Creature | None:
    return unpack(data, Creature) if data else None


def put(database: Database, shelved: Shelved) -> None:
    creature, imported = (pack(each) if each else None for each in (shelved.creature, shelved.imported))
    database.run(
        "INSERT OR REPLACE INTO creatures (key, rules, source_key, name, source, creature, imported) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        *shelved.card.key, shelved.card.name, shelved.card.source, creature, imported,
    )  # fmt: skip


def take(database: Database, card: Card) -> None:
    database.run("DELETE FROM creatures WHERE key = ? AND rules = ? AND source_key = ?", *card.key)


def parties(database: Database) -> dict[str, Party]:
    rows = database.run("SELECT key, party FROM parties ORDER BY key")
    return {key: unpack(data, Party) for key, data in rows}


def put_party(database: Database, party: Party) -> None:
    database.run("INSERT OR REPLACE INTO parties VALUES (?, ?)", name_key(party.name), pack(party))


def take_party(database: Database, name: str) -> None:
    database.run("DELETE FROM parties WHERE key = ?", name_key(name))


def encounters(database: Database) -> dict[str, Encounter]:
    rows = database.run("SELECT key, encounter FROM encounters ORDER BY key")
    return {key: unpack(data, Encounter) for key, data in rows}


def put_encounter(database: Database, encounter: Encounter) -> None:
    database.run("INSERT OR REPLACE INTO encounters VALUES (?, ?)", name_key(encounter.name), pack(encounter))


def take_encounter(database: Database, name: str) -> None:
    database.run("DELETE FROM encounters WHERE key = ?", name_key(name))
