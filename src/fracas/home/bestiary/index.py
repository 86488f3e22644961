"""Every creature in a line, kept in memory so that searching, filtering and paging read no stat block."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from operator import attrgetter

from msgspec import Struct

from fracas.books.catalog import style_of
from fracas.home.bestiary.paging import PAGE, Paging, paged
from fracas.library import old_characters, srd, starter
from fracas.library.creatures import LIKE_ENOUGH, Creatures
from fracas.model.creature import Creature, Rules
from fracas.model.errors import StorageError
from fracas.model.folder import home
from fracas.model.text import number
from fracas.store import shelves
from fracas.store.database import Database
from fracas.store.shelves import Card, Figures

READY_MADE = "ready-made character"  # the type under which they are listed
DIGITS = re.compile("[0-9]+")


@dataclass
class Wanted:
    words: str = ""
    rules: str = ""
    source: str = ""
    type: str = ""
    least: float | None = None  # of the challenge
    most: float | None = None
    mine: bool = False  # imported, made or edited


class CreatureCard(Struct, frozen=True):
    name: str
    rules: Rules
    source: str


class CreatureRow(CreatureCard, frozen=True):
    type: str
    challenge: str  # such as CR 1/4, or HD 3 for one that has no rating


class Facet(Struct, frozen=True):
    value: str
    label: str
    count: int


class CreatureList(Struct, frozen=True):
    rows: list[CreatureRow]
    paging: Paging
    guessed: bool  # no name has the words in it, and these are the nearest
    sources: list[Facet]
    types: list[Facet]
    challenges: list[Facet]
    removed: int  # of those that ship


class Line(Struct, frozen=True, gc=False):
    card: Card
    key: tuple[str, str, str]
    plain: str  # its name, for searching
    order: tuple[str, bool, str, str]
    type: str
    challenge: float | None
    measure: str
    mine: bool


class Index:
    """It notices what any other connection stores, and then reads only the rows that have changed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._database: Database | None = None
        self._version: int | None = None
        self._stored: dict[tuple[int, bytes | None], Line] = {}
        self._lines: list[Line] = []
        self._facets: tuple[list[Facet], list[Facet], list[Facet]] = ([], [], [])

    def page(self, wanted: Wanted, page: int) -> CreatureList:
        with self._lock:
            found, guessed = self._fitting(wanted)
            sources, types, challenges = self._facets
            removed = sum(checksum is None for _, checksum in self._stored)
        shown, paging = paged(found, page)
        return CreatureList([_row(each) for each in shown], paging, guessed, sources, types, challenges, removed)

    def cards(self, wanted: Wanted) -> list[Card]:
        with self._lock:
            return [each.card for each in self._fitting(wanted)[0]]

    def _fitting(self, wanted: Wanted) -> tuple[list[Line], bool]:
        self._catch_up()
        lines, words = self._lines, _plain(wanted.words[:200])
        if wanted.type:
            lines = [each for each in lines if each.type == wanted.type]
        elif not (words or wanted.source):  # twenty levels of each class would swamp the monsters
            lines = [each for each in lines if each.type != READY_MADE]
        if source := wanted.source.casefold():
            lines = [each for each in lines if each.key[2] == source]
        if wanted.rules:
            lines = [each for each in lines if each.card.rules == wanted.rules]
        if wanted.mine:
            lines = [each for each in lines if each.mine]
        if wanted.least is not None:
            lines = [each for each in lines if each.challenge is not None and each.challenge >= wanted.least]
        if wanted.most is not None:
            lines = [each for each in lines if each.challenge is not None and each.challenge <= wanted.most]
        if not words:
            return lines, False
        found = _containing(lines, words)
        return (found, False) if found else (_nearest(lines, words), True)

    def _catch_up(self) -> None:
        database = self._database = self._database or Database(home())
        try:
            if (version := database.data_version()) == self._version:
                return
            with database.transaction():
                stored = {it: self._stored.get(it) or _read(database, it[0]) for it in shelves.stamps(database)}
        except StorageError:
            self._database = self._version = None  # going back to a backup puts another file in a damaged one's place
            raise
        if self._version is None or stored.keys() != self._stored.keys():
            covered = {each.key for each in stored.values()}
            lines = [each for (_, checksum), each in stored.items() if checksum]
            self._lines = sorted(lines + [it for it in _shipped() if it.key not in covered], key=attrgetter("order"))
            self._stored, self._facets = stored, _facets(self._lines)
        self._version = version


def challenge_text(challenge: float) -> str:
    return str(Fraction(challenge).limit_denominator(100)) if 0 < challenge < 1 else number(challenge)


def _read(database: Database, row: int) -> Line:
    card, figures = shelves.figures(database, row)
    if figures and "cr" not in figures.stats and style_of(card.rules) == "modern":
        shelved = Creatures(database).shelved(card)  # an early import has its challenge only in its text
        return _line(card, shelved.creature if shelved else None, mine=True)
    return _line(card, figures, mine=True)


@cache
def _shipped() -> list[Line]:
    creatures = [*(each for name in starter.names() for each in starter.named(name)), *srd.outlines()]
    lines = {Card.of(each): _line(Card.of(each), each) for each in creatures}
    cards = [Card(name, srd.RULES, source) for name, source in srd.names()]
    cards += [Card(name, old_characters.RULES, old_characters.SOURCE) for name in old_characters.names()]
    return [*lines.values(), *(_line(each, Figures(words={"type": READY_MADE})) for each in cards if each not in lines)]


def _line(card: Card, figures: Figures | Creature | None, mine: bool = False) -> Line:
    stats, words = (figures.stats, figures.words) if figures else ({}, {})
    measure = "CR" if "cr" in stats else "HD" if style_of(card.rules) == "old-school" else "Level"
    plain = _plain(card.name)
    order = (DIGITS.sub(lambda digits: digits[0].zfill(9), plain), not mine, card.rules, card.source)
    return Line(card, card.key, plain, order, words.get("type", ""), stats.get("cr", stats.get("level")), measure, mine)


def _row(line: Line) -> CreatureRow:
    challenge = "" if line.challenge is None else f"{line.measure} {challenge_text(line.challenge)}"
    return CreatureRow(line.card.name, line.card.rules, line.card.source, line.type, challenge)


def _plain(name: str) -> str:
    """Without case or accents."""
    if not name.isascii():
        name = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return " ".join(name.casefold().split())


def _containing(lines: list[Line], words: str) -> list[Line]:
    for word in words.split():
        lines = [each for each in lines if word in each.plain]
    return sorted(lines, key=lambda each: (each.plain != words, not each.plain.startswith(words)))


def _nearest(lines: list[Line], words: str) -> list[Line]:
    from rapidfuzz import fuzz, process

    names = [each.plain for each in lines]
    near = process.extract(words, names, scorer=fuzz.WRatio, score_cutoff=LIKE_ENOUGH, limit=PAGE)
    return [lines[index] for _, _, index in near]


def _facets(lines: list[Line]) -> tuple[list[Facet], list[Facet], list[Facet]]:
    challenges = Counter(each.challenge for each in lines if each.challenge is not None)
    return (
        _counted(each.card.source for each in lines),
        _counted(each.type for each in lines),
        [Facet(repr(each), challenge_text(each), count) for each, count in sorted(challenges.items())],
    )


def _counted(values: Iterable[str]) -> list[Facet]:
    """Those that differ only in case are one."""
    found: dict[str, Facet] = {}
    for value, count in Counter(filter(None, values)).items():
        old = found.get(value.casefold(), Facet(value, value, 0))
        found[value.casefold()] = Facet(old.value, old.label, old.count + count)
    return [found[key] for key in sorted(found)]
