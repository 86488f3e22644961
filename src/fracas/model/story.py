"""The GM's log and the latest result, as the pages draw them. These shapes are not promised to anyone."""

from typing import Literal

from msgspec import Struct

from fracas.model.events import Verdict

LineKind = Literal["round", "turn", "roll", "damage", "healing", "fall", "note", "undo"]


class Harm(Struct, frozen=True):
    """Damage or healing as it now stands, after any amending."""

    entry: int
    who: str
    amount: int  # as dealt
    healing: bool
    amended: bool


class StoryLine(Struct, frozen=True):
    id: str
    number: int | None  # an undo has none
    kind: LineKind
    text: str
    back: int = 0  # the steps to undo, to stand just before it
    replayed: bool = False  # a reroll or a reaction has taken its place
    harm: Harm | None = None  # if it can be amended


class StoryTurn(Struct):
    who: list[str]  # nobody, before a round's first turn
    lines: list[StoryLine]


class StoryRound(Struct):
    number: int  # 0 is the set-up
    turns: list[StoryTurn]


class Face(Struct, frozen=True):
    sides: int
    face: int
    kept: bool = True


class Throw(Struct, frozen=True):
    who: str
    purpose: str
    faces: list[Face]  # none, if only the total was typed
    total: float


class Upshot(Struct):
    """What came of it for one target."""

    who: str
    verdict: Verdict = ""
    text: str = ""  # the log's line for the verdict
    throws: list[Throw] = []  # to hit, or to save
    harm_throws: list[Throw] = []
    harm: Harm | None = None
    suffered: int = 0
    damage_type: str = ""
    hp: int | None = None
    max_hp: int | None = None
    after: list[str] = []  # conditions, and any new status


class StepResult(Struct):
    title: str
    back: int  # the steps to undo, to stand just before it
    throws: list[Throw] = []  # that are no one target's
    upshots: list[Upshot] = []
    notes: list[str] = []
    more: int = 0  # throws, upshots and notes that are left to the log


class Story(Struct, frozen=True):
    """The log's entries from `first` to `last`, of so many `entries`."""

    revision: int
    first: int
    last: int
    entries: int
    page: int  # the most entries that come at once
    rounds: list[StoryRound]
    result: StepResult | None
