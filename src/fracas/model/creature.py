"""A stat block in the library: what a fight needs of it, and the rest as text."""

import re
from typing import Literal

from msgspec import Struct

from fracas.model.ability import Ability, Refill
from fracas.model.combatant import Weapon

Rules = Literal["5e", "osr", "troika", "wfrp1", "wfrp2", "any"]
DEFAULT_RULES: Rules = "5e"
# Stats and words that go when a new sheet lacks them.
FROM_A_SHEET = re.compile(r"_save$|^spell_|^(?:init|init_roll|resist|immune|vulnerable|multiattack|caster_level)$")


class Creature(Struct, frozen=True, omit_defaults=True):
    """`stats`, `words` and `flags` have the names that `add` gives them. Armour class is ascending."""

    name: str
    rules: Rules = "any"
    source: str = ""  # the book, or else the file or folder that it came from
    hp: int | None = None
    hp_dice: str = ""
    stats: dict[str, float] = {}
    words: dict[str, str] = {}
    flags: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    counters: dict[str, int] = {}  # such as legendary actions
    text: str = ""
    abilities: tuple[Ability, ...] = ()  # and traits
    knows: tuple[str, ...] = ()  # names in the books, each perhaps with a price such as `3/day`
    spell_slots: tuple[int, ...] = ()  # from level 1 up
    refills: dict[str, Refill] = {}  # of those counters that a turn does not refill


class Encounter(Struct, frozen=True, omit_defaults=True):
    """A prepared fight: the commands of an encounter file."""

    name: str
    commands: str


class Standing(Struct, frozen=True, omit_defaults=True):
    """What a member has left, by the GM's word. It holds until a fight has something new to say of them."""

    hp: int | None
    used: dict[str, int] = {}
    over: str = ""  # what the party's fights said of them at the time


class Party(Struct, frozen=True, omit_defaults=True):
    """With no members, it is the starter party. A henchman's `owner` is a member's name."""

    name: str
    members: tuple[Creature, ...] = ()
    fights: tuple[int, ...] = ()  # that it has joined since it last rested
    dead: tuple[str, ...] = ()
    pictures: dict[str, str] = {}  # the key of each, by that of a member's name
    rules: str = ""  # the rule set that its sheets are for, if that is known
    by_hand: dict[str, Standing] = {}  # by the key of a member's name
