"""What a label does while someone has it: a list of modifiers."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

ModifierKind = Literal[
    "attacks", "advantage", "disadvantage", "attackers", "attackers advantage", "attackers disadvantage", "elusive",
    "saves", "save advantage", "save disadvantage", "fails saves", "evades", "ac", "least ac",
    "damage", "attackers damage", "half damage", "critical dice", "critical on", "exposed", "magical", "healing",
    "resist", "immune", "vulnerable", "absorb",
    "no actions", "no reactions", "no movement", "no healing", "no spells", "extra action", "short rest slots",
    "counts as", "grants", "ends once used", "ends on damage", "ends on attacking", "ends by standing",
    "double damage", "always hit",
]  # fmt: skip


class When(Struct, frozen=True, omit_defaults=True):
    """It holds if any of the facts does, or with `unless`, if none does."""

    facts: tuple[str, ...]
    unless: bool = False


class Modifier(Struct, frozen=True, omit_defaults=True):
    kind: ModifierKind
    amount: str = ""  # a formula
    word: str = ""  # a save's stat, a damage type, a label or the name of a trait
    when: tuple[When, ...] = ()
    when_needed: bool = False  # added to a roll only once it has failed, and only if it could turn it


class Meaning(Struct, frozen=True, omit_defaults=True):
    label: str
    modifiers: tuple[Modifier, ...] = ()
    note: str = ""  # what is left to the GM
    from_book: bool = False


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """What two ways to type the name of an ability or a label share."""
    return " ".join(name.casefold().replace("'", "").replace("’", "").replace("-", " ").split())
