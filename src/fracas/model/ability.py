"""A spell, a breath, a feature or a trait, as data over a list of steps. `docs/reference/notation.md` has the words.

Every amount is a formula, which may name its user's figures. Class and field names are part of the storage format.
"""

from typing import Literal

from msgspec import Struct

from fracas.model.meaning import Modifier, When

Refill = Literal["turn", "any turn", "round", "short rest", "day", "never", "recharge"]
Cost = Literal["action", "bonus action", "reaction", "free", "legendary", "lair"]
Whom = Literal["", "self", "ally", "enemy", "creature", "area", "all enemies", "all allies", "attacker"]
Trigger = Literal[
    "", "at turn start", "at turn end", "at enemy turn start", "when hit", "when missed", "when damaged", "when I hit",
    "when I kill", "when dropping", "on death", "when failing a save", "when an enemy casts", "in an exchange",
]  # fmt: skip
ActKind = Literal[
    "damage", "heal", "temp", "max hp", "drain", "revive", "stabilise", "dies", "drops", "end", "regain", "attack with",
    "halve", "reduce", "succeed", "reroll", "survive", "counter", "counter by level", "stop", "tip", "flees",
    "drain levels",
]  # fmt: skip
Span = Literal["round", "turn", "minute", "hour", "day", "this turn", "my start", "my end", "their start", "their end"]

LEGENDARY = "legendary"  # the counter that legendary actions spend
AREAS = ("area", "all enemies", "all allies")


class Lasts(Struct, frozen=True, omit_defaults=True):
    span: Span
    amount: str = ""  # of rounds, minutes, hours or days


class Primitive(Struct, frozen=True, omit_defaults=True, tag=True, tag_field="step", kw_only=True):
    when: tuple[When, ...] = ()


class Act(Primitive, frozen=True):
    """A step that is over at once: damage, healing, the end of an effect."""

    kind: ActKind
    amount: str = ""
    word: str = ""  # a damage type, a label, a weapon or a pool of uses
    on_self: bool = False
    more: str = ""  # added for every `levels` that the slot is above the spell's own level
    levels: int = 1
    grows: bool = False  # its dice are multiplied by the caster's tier
    row: tuple[int, ...] = ()  # on which its die is read, less the target's armour
    past_armour: bool = False


class PutOn(Primitive, frozen=True):
    """A step that puts on an effect."""

    label: str
    lasts: Lasts | None = None
    on_self: bool = False
    save_ends: bool = False
    stat: str = ""  # of the save that ends it, if not the one that brought it
    dc: str = ""
    ends_on_damage: bool = False
    save_on_damage: bool = False
    damage: str = ""  # as each of its bearer's turns starts
    damage_type: str = ""
    escape: str = ""  # the DC to get free, which is only shown


class Saving(Primitive, frozen=True):
    """A save. `spares` is about the damage among `fails`, or if there is none, the damage that is written before it."""

    stat: str
    dc: str = ""  # empty is its user's spell DC
    spares: Literal["", "half", "negates"] = ""
    fails: tuple[Act | PutOn, ...] = ()
    fails_badly: tuple[Act | PutOn, ...] = ()  # besides, for missing by 5 or more
    then_immune: bool = False  # one who makes it need never make it against this user again
    bonus: int = 0  # to the roll


AnyStep = Act | PutOn | Saving


class Limit(Struct, frozen=True, omit_defaults=True):
    per: Refill
    amount: str = "1"  # of uses; or for a recharge, the lowest face


class Ability(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str
    level: int | None = None  # of a spell; 0 is a cantrip
    magic: bool = False  # though it is no spell

    trigger: Trigger = ""
    in_melee: bool = False
    optional: bool = False  # it goes off only if it is preset or called out
    preset: bool = False  # from the start
    even_at_zero: bool = False

    whom: Whom = ""
    count: str = ""  # of targets
    more_targets: int = 0  # for each level of the slot above its own
    only: tuple[str, ...] = ()  # types of creature
    never: tuple[str, ...] = ()
    hit_points: Act | None = None  # it takes the weakest first, until their hit points (or its word) use this up
    at_least_one: bool = False  # however low that roll is
    or_one_of: int = 0  # one with so many Hit Dice and a bonus is taken only alone, and with no such roll
    roll: str = ""  # its user's one roll, which has to reach `against` for each target
    against: str = ""
    range: int | None = None  # in feet; 0 is touch
    times: str = ""  # rays or darts, shared among the targets

    test: str = ""  # a stat that its user has to roll under, or nothing comes of it
    test_bonus: int = 0
    attack: Literal["", "melee", "ranged"] = ""
    bonus: str = ""  # to hit; empty is its user's spell attack
    half_on_miss: bool = False
    steps: tuple[AnyStep, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    when: tuple[When, ...] = ()

    lasts: Lasts | None = None  # on its user, as an effect of its own name
    concentration: bool = False
    repeats: Cost | None = None  # while it lasts it can be used again at this cost, with no slot

    cost: Cost = "action"
    legendary: int = 0
    takes: Lasts | None = None  # if it is longer than a turn
    limit: Limit | None = None
    at_will: bool = False  # a spell that needs no slot
    slot: bool = False  # no spell, but it spends a slot
    own_slot: bool = False  # a higher one will not do
    cast_at: int = 0  # the level of a spell that needs no slot, if not its own
    hp_cost: int = 0  # which only the party pays
    forgoes: Literal["", "the next attack", "all attacks"] = ""
    spends: str = ""  # an amount of `pool`
    pool: str = ""  # the name of another ability, whose uses it shares

    note: str = ""
    by_hand: bool = False  # the note is the heart of it, and not what is left over
    from_book: str = ""  # how it was asked for, such as `fireball 3/day`
    of_the_rules: bool = False  # which give it to everyone, so it is no part of a sheet that is kept

    @property
    def does_something(self) -> bool:
        return bool(self.steps or self.modifiers or self.attack or self.test)

    @property
    def played(self) -> bool:
        """Whether its attack, save, damage and conditions go by themselves."""
        return not self.by_hand and (self.does_something or self.only_a_pool)

    @property
    def only_a_pool(self) -> bool:
        return bool(self.limit) and self == Ability(self.name, limit=self.limit, from_book=self.from_book)

    @property
    def always_on(self) -> bool:
        return bool(self.modifiers) and not self.trigger

    @property
    def is_trait(self) -> bool:
        return self.always_on or self.only_a_pool or bool(self.trigger and not self.chosen)

    @property
    def chosen(self) -> bool:
        """Whether its owner says when its trigger sets it off."""
        return self.optional or self.preset or self.cost == "reaction"

    @property
    def needs_slot(self) -> bool:
        return self.slot or (bool(self.level) and not (self.at_will or self.limit or self.pool))


def every_step(steps: tuple[AnyStep, ...]) -> list[AnyStep]:
    """With those that hang on a save, in the order written."""
    found: list[AnyStep] = []
    for step in steps:
        found.append(step)
        if isinstance(step, Saving):
            found += (*step.fails, *step.fails_badly)
    return found


def damage_in(steps: tuple[AnyStep, ...]) -> list[Act]:
    return [step for step in steps if isinstance(step, Act) and step.kind == "damage" and not step.on_self]
