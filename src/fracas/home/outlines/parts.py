"""The parts of an outline. They are dataclasses, since a page sends them back.

A part's `id` is the number of the line that it was read from, or anything else for a new one. Numbers are text, so
that what was typed can be refused beside its box. A `zone` is a zone's id, or nothing.
"""

from dataclasses import dataclass

from fracas.model.zones import Move, Sight

END = "end"  # the id of the passage after all else


@dataclass
class Troop:
    """One `add`."""

    id: str
    name: str
    count: str
    source: str
    pc: bool
    henchman: bool
    calling: str  # with `level`, the ready-made character that it is like
    level: str
    hp: str
    side: str
    zone: str
    hidden: bool
    wave: str
    more: str  # its other flags and stats, as they were written


@dataclass
class Company:
    """A saved party."""

    id: str
    name: str
    rested: bool
    zone: str


@dataclass
class Ground:
    """A zone."""

    id: str
    name: str
    hidden: bool


@dataclass
class Way:
    """A border."""

    id: str
    one: str
    other: str
    move: Move
    sight: Sight


@dataclass
class Furnishing:
    """A fixture."""

    id: str
    name: str
    zone: str
    cover: bool
    difficult: bool
    hidden: bool
    effect: str


@dataclass
class Passage:
    """Lines in a row that no control stands for."""

    id: str
    text: str
    before: str  # the command that follows


@dataclass
class Outline:
    read_from: str  # the commands, whose order and wording are kept wherever nothing has changed
    about: str
    rules: str
    system: str
    troops: list[Troop]
    parties: list[Company]
    zones: list[Ground]
    borders: list[Way]
    fixtures: list[Furnishing]
    passages: list[Passage]


Part = Troop | Company | Ground | Way | Furnishing
