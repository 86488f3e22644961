"""What the pages need besides a view, as data, so that none of them takes a sentence apart.

Unlike a view, these shapes are not promised to anyone.
"""

from typing import Literal

from msgspec import Struct

from fracas.model.events import Verdict
from fracas.model.story import Face

AskKind = Literal["roll", "amount", "choice", "card", "token", "order", "open call", "questions"]


class Offer(Struct, frozen=True):
    """A command that would be accepted, and its parts."""

    command: str
    actor: str
    verb: str
    words: str  # the command less its actor
    target: str
    weapon: str
    reach: bool
    reaction: str
    ends_turn: bool
    ability: str
    why: str  # what would modify its roll: "advantage: prone"


class RealDie(Struct, frozen=True):
    sides: int
    again: list[int]  # the faces on which it is rolled again, whose new face is given next
    once: bool  # or else the same goes for that one


class RealRoll(Struct, frozen=True):
    title: str  # "attack on Grik"
    words: str  # "d20 with advantage + 5"
    dice: list[RealDie]  # in the order that `nat` takes them; none if only a total will do


class Ask(Struct, frozen=True, kw_only=True):
    id: str
    mine: bool
    kind: AskKind
    who: str
    to: Literal["one", "group", "gm"]
    whom: str  # `who` as a sentence has it: "the party"
    text: str
    question: str  # the text, less its advice on what to type in a terminal
    dice: str
    pad: list[int]  # the sides of each die, where its faces are offered as buttons
    options: list[str]
    several: bool
    all_or_none: list[str]  # the options that stand for a whole list of the others
    any_words: bool
    passes_turn: bool  # the options are those who could go next
    yes: str | None  # of a request or a ruling
    no: str | None
    roll: RealRoll | None = None


class LogEntry(Struct, frozen=True):
    id: str
    number: int | None  # an undo has none
    text: str


class Wait(Struct, frozen=True):
    who: str
    to: Literal["one", "party", "gm"]
    what: str
    since: int
    due: int | None


class Planned(Struct, frozen=True):
    when: str
    round: int | None  # of a wave, by which it is called off
    what: list[str]


class Label(Struct, frozen=True):
    """What a step's label stands for."""

    rank: str  # of a card: "10", "queen" or "joker"
    suit: str
    is_number: bool
    has_number: bool


class Declared(Struct, frozen=True):
    """A spell or an item that someone has declared."""

    who: str
    verb: str
    what: str


class CallOut(Struct, frozen=True):
    """A reaction that would answer what has just happened."""

    who: str
    ability: str
    command: str
    higher: list[int]  # the slots at which it would do more, for `at level N`


class Plannable(Struct, frozen=True):
    """A reaction that a queued turn or a standing order could set."""

    who: str
    name: str
    words: str  # the command less its actor


class EmptyTurn(Struct, frozen=True):
    """Someone who is up and can do nothing."""

    who: str
    condition: str
    done: str  # the command that ends it


class GameStat(Struct, frozen=True):
    """One that the fight's rules read."""

    name: str
    label: str
    yes_or_no: bool
    tested: bool  # `save` rolls under it


class NextUp(Struct, frozen=True):
    who: list[str]  # nobody, if that is still to be rolled, drawn or chosen
    next_round: bool


class ShownRoll(Struct, frozen=True):
    id: str
    text: str  # the line of the log that tells it
    faces: list[Face]  # none, where the log gives only the total
    total: str
    verdict: Verdict


class Details(Struct, frozen=True, kw_only=True):
    """For Fracas's own pages. It may change in any release."""

    offers: list[Offer]
    asks: list[Ask]
    log: list[LogEntry]
    waits: list[Wait]
    planned: list[Planned]
    labels: list[Label]  # one for each of the view's steps
    declared: list[Declared]
    call_outs: list[CallOut]
    plannable: list[Plannable]
    empty_turns: list[EmptyTurn]
    example_save: str
    hit_points: str  # as the game calls them
    stats: list[GameStat]
    undo: str | None  # the step, as a button names it
    redo: str | None
    next_up: NextUp | None = None
    rolls: list[ShownRoll] = []  # for the display alone
