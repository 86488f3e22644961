"""What can be asked of a fight, with every name resolved to an id.

Commands that wait for an answer are stored, so their class and field names are part of the storage format.
"""

from typing import Literal

from msgspec import Struct

from fracas.model import zones
from fracas.model.ability import Ability, AnyStep, Refill
from fracas.model.combatant import Combatant, Reaction, Status, Weapon
from fracas.model.creature import Creature
from fracas.model.effect import Effect, Save
from fracas.model.meaning import Meaning
from fracas.model.plan import Orders
from fracas.model.wound import Share

Ids = tuple[str, ...]


class Job(Struct, frozen=True, omit_defaults=True, tag=True, tag_field="do", kw_only=True):
    """Something for the rules to carry out."""

    forced: bool = False
    free: bool = False  # part of another action, such as the attack of a spell, and paid for with that


class Action(Job, frozen=True):
    """Something that a combatant does."""

    actor: str


class Traits(Struct, frozen=True, omit_defaults=True):
    """The flags and stats of an `add` or a `set`. None takes a stat away."""

    flags: dict[str, bool] = {}
    stats: dict[str, float | None] = {}
    words: dict[str, str | None] = {}
    unknown: tuple[str, ...] = ()  # those of the stats that Fracas has no use for by itself
    weapons: tuple[Weapon, ...] = ()
    disarm: bool = False
    side: str = ""
    zone: str = ""
    source: str = ""
    wave: int = 0
    hp: str | None = None  # a number, dice or "roll"; empty stops tracking them
    max_hp: int | None = None
    within_maximum: bool = False  # a player's `hp`, which never raises it
    shifts: tuple[str, ...] = ()  # those of the stats that had a sign, and so are changed by that much
    status: Status | None = None
    like: str = ""  # the library's creature whose stats it takes
    abilities: tuple[Ability, ...] = ()
    knows: tuple[str, ...] = ()
    forgets: tuple[str, ...] = ()  # names of abilities; `all` is every one
    spell_slots: tuple[int, ...] | None = None
    used: dict[str, int] = {}  # the slots and uses that a party's member has spent in earlier fights

    def weapons_over(self, old: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        """A new weapon takes the place of an old one of its name."""
        both = self.weapons if self.disarm else old + self.weapons
        return tuple({weapon.name.casefold(): weapon for weapon in both}.values())


# Setting up
class UseSystem(Job, frozen=True):
    id: str


class UseRules(Job, frozen=True):
    id: str


class SetOptions(Job, frozen=True):
    options: dict[str, str]


class SetDice(Job, frozen=True):
    mode: str
    who: Ids = ()


# The roster
class Add(Job, frozen=True):
    name: str
    count: int | None
    traits: Traits
    longer_name: str = ""  # with the flags after it, in case the library has a "Goblin Boss"
    creature: Creature | None = None  # which `fight.supplies` finds
    other_sources: int = 0
    party: str = ""
    count_dice: str = ""  # to be rolled for the count
    newcomer: bool = False  # made by a player: see `rules.roster.newcomers`
    picture: str = ""  # the key of a party member's


class AddParty(Job, frozen=True):
    """`fight.supplies` fills in the members."""

    name: str
    rested: bool = False
    zone: str = ""
    members: tuple[Add, ...] = ()
    dead: tuple[str, ...] = ()


class Wave(Job, frozen=True):
    """Jobs for the start of a later round. With none, it calls that round's off."""

    round: int
    text: str = ""
    jobs: "tuple[AnyJob, ...]" = ()

    @property
    def adds(self) -> list[Add]:
        found: list[Add] = []
        for job in self.jobs:
            if isinstance(job, AddParty):
                found += job.members
            elif isinstance(job, Add):
                found.append(job)
        return found


class Set(Job, frozen=True):
    who: Ids
    traits: Traits
    creature: Creature | None = None  # of `like=`, which `fight.supplies` finds


class Rename(Job, frozen=True):
    who: str
    name: str


class SetPicture(Job, frozen=True):
    who: Ids  # nobody is the map
    picture: str  # its key, or empty to take it away
    whole_kind: bool = False
    missing: bool = False  # from the database, which `fight.script` looks in


class Reveal(Job, frozen=True):
    who: Ids


class Remove(Job, frozen=True):
    who: Ids


# The flow of turns
class Start(Job, frozen=True):
    """`fight.supplies` fills in what has become of a saved party's members since they joined."""

    wounds: dict[str, int] = {}  # hit points lost, or below 0 regained
    dead: Ids = ()
    used: dict[str, dict[str, int]] = {}  # slots and uses spent, or below 0 regained


class Next(Job, frozen=True):
    pass


class End(Job, frozen=True):
    pass


class Turn(Action, frozen=True):
    pass


class Done(Job, frozen=True):
    who: Ids


class Delay(Action, frozen=True):
    pass


class Resume(Action, frozen=True):
    pass


class Ready(Action, frozen=True):
    text: str


class Trigger(Action, frozen=True):
    pass


class Swap(Job, frozen=True):
    one: Ids
    other: Ids


class Put(Job, frozen=True):
    who: Ids
    beside: Ids
    after: bool = False


# Harm
class Attack(Action, frozen=True):
    target: str
    weapon: str = ""
    edge: int = 0  # 1 for advantage, -1 for disadvantage
    bonus: int = 0
    dice: str = ""  # added to the roll, with their sign
    flat: bool = False  # both advantage and disadvantage were typed
    charging: bool = False
    every_swing: bool = False  # the rest of the attack action follows, until the target falls


class Damage(Job, frozen=True):
    who: Ids
    amount: str
    damage_type: str = ""
    save: Save | None = None
    source: str = ""
    cause: str = ""
    qualities: tuple[str, ...] = ()  # such as magical


class Heal(Job, frozen=True):
    who: Ids
    amount: str
    source: str = ""


class Temp(Job, frozen=True):
    who: Ids
    amount: str


class MakeSave(Job, frozen=True):
    who: Ids
    save: Save


class Morale(Job, frozen=True):
    who: Ids


class Stabilise(Job, frozen=True):
    who: Ids


class Flee(Job, frozen=True):
    who: Ids


class Footing(Struct, frozen=True, omit_defaults=True):
    """What someone had before a blow, and would lose by dropping."""

    links: dict[str, zones.Link] = {}
    reaction: Reaction | None = None
    timed: tuple[Effect, ...] = ()  # those that last until a turn of theirs


class Deed(Struct, frozen=True, omit_defaults=True):
    """One thing that was done to someone's hit points, as it was given and whatever came of it."""

    what: Literal[
        "damage", "heal", "temp", "hp", "maximum", "status", "flee", "death save", "sheet", "critical", "round's end"
    ]
    amount: int = 0
    word: str = ""  # a damage type or a status
    critical: bool = False
    forced: bool = False  # healing for the dead
    entry: int = 0  # in the GM's log
    together: tuple[int, int] | None = None  # the round and step, if that was simultaneous
    sheet: Combatant | None = None
    shares: tuple[Share, ...] = ()  # as in `Damaged`
    floor: int = 0


class Amend(Job, frozen=True):
    """The parser fills in the entry and the amount; `fight.amending` adds what the log says of that entry."""

    entry: int | None
    amount: int
    who: str = ""
    was: int = 0
    healing: bool = False
    damage_type: str = ""  # this and the next two are no longer read, but format 1 has them
    hp_before: int | None = None
    temp_before: int = 0
    footing: Footing | None = None  # if a blow took their last hit point
    before: Combatant | None = None  # as they were before the first of the `deeds`
    deeds: tuple[Deed, ...] = ()
    to: str = ""  # whom the entry should have been for, in which case its amount stays
    onto: "Amend | None" = None  # the same, filled in for them


# Effects
class AddEffects(Job, frozen=True):
    effects: tuple[Effect, ...]
    rounds: str = ""  # dice for how long they last
    unit: str = ""  # of their length, if not the round: how long a turn, a minute or an hour is depends on the rules


class Clear(Job, frozen=True):
    who: Ids
    label: str


class SetCounter(Job, frozen=True):
    who: Ids
    label: str
    most: int
    per: Refill = "turn"


class Spend(Job, frozen=True):
    who: Ids
    label: str
    count: int


class SetMeaning(Job, frozen=True):
    meaning: Meaning


class Stand(Action, frozen=True):
    pass


class Rest(Job, frozen=True):
    who: Ids
    long: bool


class FreeRoll(Job, frozen=True):
    """A roll that answers nothing."""

    dice: str
    who: str = ""
    secret: bool = False
    text: str = ""


# Abilities
class Using(Struct, frozen=True, omit_defaults=True):
    """Which of its actor's abilities a `Cast` is, and how it is used."""

    name: str
    targets: Ids = ()  # combatants, or one zone or fixture
    level: int = 0
    amount: int | None = None
    edge: int = 0
    bonus: int = 0
    dice: str = ""
    flat: bool = False


class Doing(Struct, frozen=True, omit_defaults=True):
    """An ability as it is being played: all that its steps need to know."""

    source: str
    name: str
    slot: int = 0
    above: int = 0  # levels above its own
    facts: tuple[str, ...] = ()  # for `if` and `unless`
    concentration: bool = False
    amount: int = 0
    damage: int = 0  # that set it off, or that it has dealt
    taken: dict[str, dict[str, int]] = {}  # by each target, of each type


# By system
class Declare(Action, frozen=True):
    text: str
    commands: "tuple[AnyJob, ...]" = ()
    planned: bool = False


class Aim(Action, frozen=True):
    pass


class Ask(Job, frozen=True):
    text: str
    who: str = ""


class Act(Job, frozen=True):
    """Ends the questions, or with `who`, leaves them to the others."""

    who: Ids = ()


class Holder(Job, frozen=True):
    who: Ids
    loose: bool = False


class AddFace(Job, frozen=True):
    """With no text, takes the added faces away."""

    text: str
    who: str = ""


class Pass(Job, frozen=True):
    to: str


class NextPhase(Job, frozen=True):
    pass


class Cast(Action, frozen=True):
    """A spell, the use of an item, or anything else that provokes; and the commands that carry it out."""

    verb: str
    text: str
    commands: "tuple[AnyJob, ...]" = ()
    using: Using | None = None


# The map
class AddZone(Job, frozen=True):
    name: str
    hidden: bool = False


class SetBorder(Job, frozen=True):
    one: str
    other: str
    move: zones.Move | None = None
    sight: zones.Sight | None = None
    erase: bool = False


class SetFixture(Job, frozen=True):
    fixture: zones.Fixture


class EditMap(Job, frozen=True):
    id: str
    name: str = ""
    hidden: bool | None = None
    remove: bool = False


class Arrange(Job, frozen=True):
    boxes: tuple[tuple[str, zones.Box], ...]  # none, to have every zone laid out afresh


class PlaceIn(Job, frozen=True):
    who: Ids
    zone: str


class Move(Action, frozen=True):
    zone: str


class Approach(Action, frozen=True):
    target: str


class Engage(Action, frozen=True):
    target: str
    reach: bool = False


class Disengage(Action, frozen=True):
    pass


class Charge(Action, frozen=True):
    target: str
    weapon: str = ""
    edge: int = 0
    bonus: int = 0
    dice: str = ""
    flat: bool = False


class Interact(Action, frozen=True):
    target: str
    commands: "tuple[AnyJob, ...]" = ()


class React(Action, frozen=True):
    name: str
    ally: str = ""
    always: bool = False
    in_turn: bool = False  # as against the GM setting it at any time
    off: bool = False


class Area(Job, frozen=True):
    centre: str
    amount: str
    damage_type: str = ""
    save: Save | None = None
    source: str = ""


# By post
class SetOrders(Job, frozen=True):
    who: Ids
    orders: Orders
    standing: bool = False


class SetAway(Job, frozen=True):
    who: Ids
    away: bool


class SetDeadline(Job, frozen=True):
    seconds: int


class TimeOut(Job, frozen=True):
    who: Ids


# Chores: what the rules set themselves to do
class Chore(Job, frozen=True):
    pass


class Advance(Chore, frozen=True):
    """Take the fight one stage on."""


class PlaceNewcomers(Chore, frozen=True):
    pass


class EndTurns(Chore, frozen=True):
    who: Ids


class BeginRound(Chore, frozen=True):
    pass


class RollHitPoints(Chore, frozen=True):
    who: Ids
    dice: str


class DeathSaves(Chore, frozen=True):
    who: Ids


class KeepConcentration(Chore, frozen=True):
    damage: dict[str, int]


class EffectSaves(Chore, frozen=True):
    keys: Ids
    hurt: bool = False  # the saves that damage brings, and not those at the end of a turn


class RerollPlace(Chore, frozen=True):
    who: Ids


class Critical(Chore, frozen=True):
    """Damage past 0, under rules in which one fights on there."""

    who: str
    size: int
    place: str = ""


class MoraleDue(Chore, frozen=True):
    side: str
    in_phase: bool = False


class CarryOutFace(Chore, frozen=True):
    pass


class RiskObject(Chore, frozen=True):
    who: str


class CarryOutOrder(Chore, frozen=True):
    """One combatant's declared commands, kept together so that cancelling an earlier order spares them."""

    jobs: "tuple[AnyJob, ...]"


class OnArrivals(Chore, frozen=True):
    """A wave's job that names a kind which had yet to come when it was planned."""

    job: "AnyJob"
    entered: int  # how many had entered the fight by then


class Recharge(Chore, frozen=True):
    who: Ids


class SetOff(Chore, frozen=True):
    """What is left to do of an ability whose trigger has come. It has been announced and paid for."""

    doing: Doing
    ability: Ability
    other: str = ""  # the other party to the trigger
    near: Ids = ()  # those who were beside its owner
    depth: int = 0  # how many triggers in a row led to it


class Land(Chore, frozen=True):
    """The steps that follow damage, kept apart so that the damage shows while their saves are awaited."""

    doing: Doing
    targets: Ids
    steps: tuple[AnyStep, ...]
    depth: int = 0


class Request(Job, frozen=True):
    """A player's command that the GM has to accept."""

    job: "AnyJob"
    text: str
    player: str


AnyJob = (
    UseSystem | UseRules | SetOptions | SetDice
    | Add | AddParty | Wave | Set | Rename | SetPicture | Reveal | Remove
    | Start | Next | End | Turn | Done | Delay | Resume | Ready | Trigger | Swap | Put
    | Attack | Damage | Heal | Temp | MakeSave | Morale | Stabilise | Flee | Amend
    | AddEffects | Clear | SetCounter | Spend | SetMeaning | Stand | Rest | FreeRoll | Recharge | SetOff | Land
    | Declare | Aim | Ask | Act | Holder | AddFace | Pass | NextPhase | Cast
    | AddZone | SetBorder | SetFixture | EditMap | Arrange | PlaceIn
    | Move | Approach | Engage | Disengage | Charge | Interact | React | Area
    | SetOrders | SetAway | SetDeadline | TimeOut
    | Advance | PlaceNewcomers | BeginRound | RollHitPoints | DeathSaves | KeepConcentration | EffectSaves | MoraleDue
    | Critical | EndTurns | RerollPlace | CarryOutFace | RiskObject | CarryOutOrder | OnArrivals | Request
)  # fmt: skip


# Replies to open questions. They take effect at once, so they are never stored.
class Reply(Struct, frozen=True, kw_only=True):
    kin: Ids = ()  # the rest of a kind, when its first member has the bare name


class Roll(Reply, frozen=True):
    """With no total and no faces, the seeded dice roll."""

    who: Ids = ()
    group: str = ""  # a side, `round` or `gm`, if that is what was named
    total: float | None = None
    faces: tuple[int, ...] | None = None


class Draw(Reply, frozen=True):
    who: Ids = ()
    word: str = ""


class Choose(Reply, frozen=True):
    option: str
    who: Ids = ()


class Cancel(Reply, frozen=True):
    pass


# Commands about the log or the language, which `fight` answers without the rules.
class Undo(Struct, frozen=True):
    steps: int  # below 0 redoes


class Reroll(Struct, frozen=True):
    who: Ids
    group: str = ""
    initiative: bool = False


class Query(Struct, frozen=True):
    topic: str
    about: str = ""
    who: Ids = ()


class Remark(Struct, frozen=True):
    """Tells the sender how a line was read, where they may have meant something else."""

    text: str


Command = AnyJob | Roll | Draw | Choose | Cancel | Undo | Reroll | Query | Remark
