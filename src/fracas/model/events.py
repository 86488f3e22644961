"""What happened. Each event records its outcome, so replaying a fight needs no rules.

Class and field names are part of the storage format. Every event needs a branch in `apply` and a rule in
`views.narration`.
"""

from typing import Literal

from msgspec import Struct

from fracas.model.ability import Ability
from fracas.model.combatant import Combatant, Status
from fracas.model.commands import Deed, Wave
from fracas.model.effect import Effect
from fracas.model.meaning import Meaning
from fracas.model.order import Memory, Place, Step
from fracas.model.plan import Plan
from fracas.model.state import Call, Declaration, Line, Marker, Stage, State, Task, Turns
from fracas.model.system import System
from fracas.model.wound import Share
from fracas.model.zones import Border, Fixture, Link, Zone

Verdict = Literal["", "hit", "critical", "miss", "made", "failed"]


class Event(Struct, frozen=True, omit_defaults=True, tag=True, tag_field="is"):
    pass


class Noted(Event, frozen=True):
    """A line for the log. Players get it unless it is `secret` or all whom it is `about` are hidden."""

    text: str
    about: tuple[str, ...] = ()
    secret: bool = False
    verdict: Verdict = ""  # of an attack on the last of `about`, or of their save


class Forced(Event, frozen=True):
    """The GM overruled a refusal. Players are told that much if it is `public`, but never the words."""

    text: str
    public: bool = False


class Rolled(Event, frozen=True):
    key: str
    occurrence: int
    purpose: str
    who: str
    members: tuple[str, ...] = ()
    dice: str = ""
    total: float | None = None
    faces: tuple[int, ...] | None = None  # None when only a total was typed
    working: str = ""
    option: str = ""  # what a draw gave
    typed: bool = False
    retold: bool = False
    secret: bool = False


class Rewound(Event, frozen=True):
    """The fight goes back to `state`, so that the last step can be played again with another roll or a reaction."""

    state: State
    who: str
    members: tuple[str, ...] = ()
    seen: bool = False  # whether players were told anything of that step
    reaction: str = ""  # which was called out, if that is why
    replays: tuple[Line, ...] = ()  # the text and sender of each step that is played, if not this step's own
    calls: tuple[Call, ...] = ()  # that they are played with
    back: int = 1  # how many steps it takes the place of


class SystemSet(Event, frozen=True):
    system: System
    next_system: System | None
    options: dict[str, str]


class RulesAndDiceSet(Event, frozen=True, tag="TableSet"):
    rules: str
    dice: str


class Joined(Event, frozen=True):
    who: Combatant


class Changed(Event, frozen=True):
    who: Combatant


class Numbered(Event, frozen=True):
    kind: str
    count: int


class Described(Event, frozen=True):
    stock: str
    text: str


class Pictured(Event, frozen=True):
    """The key of each bearer's picture. An empty one takes it away."""

    pictures: dict[str, str]


class WavesSet(Event, frozen=True):
    waves: tuple[Wave, ...]


class Removed(Event, frozen=True):
    who: str


class Damaged(Event, frozen=True):
    who: str
    amount: int  # as dealt, before resistance
    suffered: int
    hp: int | None
    temp_hp: int = 0
    taken: int = 0
    hp_before: int | None = None
    temp_before: int = 0
    damage_type: str = ""
    source: str = ""
    cause: str = ""
    critical: bool = False
    shares: tuple[Share, ...] = ()  # where `damage_type` and the sheet alone would not give what was suffered
    floor: int = 0  # the hit points at which a trait kept them


class Healed(Event, frozen=True):
    who: str
    amount: int
    hp: int | None
    taken: int = 0
    hp_before: int | None = None
    by_death_save: bool = False


class Meant(Event, frozen=True):
    """What was done to someone, where its outcome may not show it. It is kept for `amend`."""

    who: str
    deed: Deed


class StatusChanged(Event, frozen=True):
    who: str
    status: Status


class FallingSet(Event, frozen=True):
    falling: dict[str, Status]


class MoraleSet(Event, frozen=True):
    morale: dict[str, int]


class Amended(Event, frozen=True):
    entry: int
    amount: int
    was: int
    who: str
    hp: int | None
    temp_hp: int = 0
    taken: int = 0
    healing: bool = False
    moved: Literal["", "from", "to"] = ""  # moving an entry amends the one who had it, and then the one who gets it


class EffectBegan(Event, frozen=True):
    effect: Effect


class EffectChanged(Event, frozen=True):
    effect: Effect


class EffectEnded(Event, frozen=True):
    key: str
    cause: str = ""
    quiet: bool = False


class Defined(Event, frozen=True):
    """Added to the fight's own copies. None takes a meaning away."""

    abilities: dict[str, Ability] = {}
    meanings: dict[str, Meaning | None] = {}


class CalledSet(Event, frozen=True):
    called: tuple[Call, ...]


class StageSet(Event, frozen=True):
    stage: Stage


class RoundBegan(Event, frozen=True):
    round: int


class Placed(Event, frozen=True):
    """None takes a combatant's places away, so that it is placed again."""

    places: dict[str, tuple[Place, ...] | None]


class OrderSet(Event, frozen=True):
    """The steps from `start` on."""

    start: int
    steps: tuple[Step, ...]


class StepBegan(Event, frozen=True):
    at: int
    turns: Turns


class TurnsSet(Event, frozen=True):
    turns: Turns


class MarkerMoved(Event, frozen=True):
    marker: Marker


class Remembered(Event, frozen=True):
    memory: Memory


class Declared(Event, frozen=True):
    who: str
    order: Declaration | None  # None takes it back


class Locked(Event, frozen=True):
    pass


class ZoneSet(Event, frozen=True):
    """Here and in the three that follow, None takes the thing away."""

    id: str
    zone: Zone | None


class BorderSet(Event, frozen=True):
    one: str
    other: str
    border: Border | None


class FixtureSet(Event, frozen=True):
    id: str
    fixture: Fixture | None


class Linked(Event, frozen=True):
    who: str
    other: str
    link: Link | None


class Planned(Event, frozen=True):
    who: str
    plan: Plan


class DeadlineSet(Event, frozen=True):
    deadline: int


class WaitingSet(Event, frozen=True):
    waiting: tuple[Task, ...]
    held: tuple[Line, ...]


AnyEvent = (
    Noted | Forced | Rolled | Rewound | SystemSet | RulesAndDiceSet
    | Joined | Changed | Numbered | Described | Pictured | WavesSet | Removed
    | Damaged | Healed | StatusChanged | FallingSet | MoraleSet | Amended | Meant
    | EffectBegan | EffectChanged | EffectEnded | Defined | CalledSet
    | StageSet | RoundBegan | Placed | OrderSet | StepBegan | TurnsSet | MarkerMoved | Remembered
    | ZoneSet | BorderSet | FixtureSet | Linked
    | Declared | Locked | Planned | DeadlineSet | WaitingSet
)  # fmt: skip
