"""Every creature in a line, kept in memory so that searching, filtering and paging read no stat block."""

import re
import threading
import unicodedata
from bisect import bisect_left, insort
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from operator import attrgetter

from msgspec import Struct

from fracas.books.catalog import style_of
from fracas.home.bestiary.paging import PAGE, Paging, paged
from fracas.library import old_characters, srd, starter
from fracas.library.creatures import BOOKS, LIKE_ENOUGH, Creatures
from fracas.model.creature import Creature, Rules
from fracas.model.folder import home
from fracas.model.text import number
from fracas.store import shelves
from fracas.store.database import Database
from fracas.store.shelves import Card, Figures

READY_MADE = "ready-made character"  # the type under which they are listed
FEW = 500  # changes, up to which each is put in its place and the list is not sorted again
ORDER = attrgetter("order")
# A spreadsheet's Type could mean anything, so it is kept as text and is not played. It still serves to sort by.
TYPE_IN_TEXT = re.compile(r"^(?:creature |monster )?type: ([^\W\d_]{1,30}(?: [^\W\d_]{1,30})?)", re.I | re.M)
DIGITS = re.compile("[0-9]+")

Key = tuple[str, str, str]  # of a card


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
    key: Key
    plain: str  # its name, for searching
    order: tuple[str, int, Key]  # no two lines share one
    type: str
    challenge: float | None
    measure: str
    mine: bool


class Index:
    """It notices what any other connection stores, and then reads only the rows that have changed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._database: Database | None = None
        self._version: object = None
        self._stamps: dict[int, bytes | None] = {}  # None marks one that ships as removed
        self._stored: dict[int, Line] = {}
        self._listed: dict[Key, Line] | None = None
        self._lines: list[Line] = []  # in order
        self._sources, self._types, self._challenges = Counter[str](), Counter[str](), Counter[float | None]()
        self._removed = 0

    def page(self, wanted: Wanted, page: int) -> CreatureList:
        with self._lock:
            found, guessed = self._fitting(wanted)
            sources, types, removed = _counted(self._sources), _counted(self._types), self._removed
            rated = sorted((each, count) for each, count in self._challenges.items() if each is not None and count)
        challenges = [Facet(repr(each), challenge_text(each), count) for each, count in rated]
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
        if (version := database.data_version()) == self._version:
            return
        with database.transaction():
            stamps = shelves.stamps(database)
            # A row with no checksum is read each time, since its id may have passed to another.
            changed = [row for row, stamp in stamps.items() if stamp is None or self._stamps.get(row) != stamp]
            fresh = {row: _read(database, row) for row in changed}
        if self._listed is None:
            self._listed = {}
            self._relist(dict(_shipped()))
        gone = [self._stored.pop(row).key for row in list(self._stored) if row in fresh or row not in stamps]
        changes = {key: _shipped().get(key) for key in gone}
        self._relist(changes | {line.key: line if stamps[row] else None for row, line in fresh.items()})
        self._stored |= fresh
        self._stamps, self._version, self._removed = stamps, version, list(stamps.values()).count(None)

    def _relist(self, changes: dict[Key, Line | None]) -> None:
        """Each takes the place of the line that has its key."""
        assert self._listed is not None
        old = [self._listed.pop(key) for key in changes if key in self._listed]
        new = list(filter(None, changes.values()))
        self._listed |= {each.key: each for each in new}
        for lines, step in ((old, -1), (new, 1)):
            for line in lines:
                self._sources[line.card.source] += step
                self._types[line.type] += step
                self._challenges[line.challenge] += step
        if len(changes) > FEW:
            self._lines = sorted(self._listed.values(), key=ORDER)
            return
        lines = self._lines.copy()  # another request may still be reading the old list
        for line in old:
            del lines[bisect_left(lines, line.order, key=ORDER)]
        for line in new:
            insort(lines, line, key=ORDER)
        self._lines = lines


def challenge_text(challenge: float) -> str:
    return str(Fraction(challenge).limit_denominator(100)) if 0 < challenge < 1 else number(challenge)


def _read(database: Database, row: int) -> Line:
    card, figures = shelves.figures(database, row)
    if figures and "cr" not in figures.stats and style_of(card.rules) == "modern":
        shelved = Creatures(database).shelved(card)  # an early import has its challenge only in its text
        return _line(card, shelved.creature if shelved else None, mine=True)
    return _line(card, figures, mine=True)


@cache
def _shipped() -> dict[Key, Line]:
    creatures = [*(each for name in starter.names() for each in starter.named(name)), *srd.outlines()]
    monsters = {Card.of(each).key: _line(Card.of(each), each) for each in creatures}
    cards = [Card(name, srd.RULES, source) for name, source in srd.names()]
    cards += [Card(name, old_characters.RULES, old_characters.SOURCE) for name in old_characters.names()]
    return {each.key: _line(each, Figures(words={"type": READY_MADE})) for each in cards} | monsters


def _word_for_level(rules: str) -> str:
    return "HD" if style_of(rules) == "old-school" else "Level"


def _line(card: Card, figures: Figures | Creature | None, mine: bool = False) -> Line:
    stats, words = (figures.stats, figures.words) if figures else ({}, {})
    measure = "CR" if "cr" in stats else _word_for_level(card.rules)
    noted = TYPE_IN_TEXT.search(figures.text) if figures and "type" not in words else None
    plain, kind = _plain(card.name), noted[1].casefold() if noted else words.get("type", "")
    rank = 2 if card.source in BOOKS else int(card.source == starter.SOURCE)  # of twins, as a fight prefers them
    order = (DIGITS.sub(lambda digits: digits[0].zfill(9), plain), rank, card.key)
    return Line(card, card.key, plain, order, kind, stats.get("cr", stats.get("level")), measure, mine)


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


def _counted(counts: Counter[str]) -> list[Facet]:
    """Those that differ only in case are one."""
    found: dict[str, Facet] = {}
    for value, count in (+counts).items():
        old = found.get(value.casefold(), Facet(value, value, 0))
        found[value.casefold()] = Facet(old.value, old.label, old.count + count)
    return [found[key] for key in sorted(found) if key]
