"""What the GM screen's turn and stat block are drawn from. Like `Details`, these shapes are not promised to anyone."""

from typing import Literal

from msgspec import Struct

from fracas.model.sheet import Card

PlayKind = Literal["multiattack", "attack", "ability"]


class Play(Struct, frozen=True, kw_only=True):
    """One card of a turn. An ability's has the rest in `card`."""

    kind: PlayKind
    name: str  # empty for an attack with no weapon
    text: str  # all of it, as a stat block has it
    figures: list[str]  # the few that a card has room for: "+5", "d8+3 slashing"
    damage_type: str = ""
    does: Literal["melee", "ranged", "area", "heal", "spell", "feature"]
    swings: tuple[int, int] | None = None  # left and in all, where an action has several
    why_not: str = ""
    card: Card | None = None
    legendary: bool = False  # an attack that would now be paid for from the counter of that name


class Score(Struct, frozen=True):
    name: str
    score: int
    modifier: int
    save: int | None  # the bonus, if they have one of their own


class Hand(Struct, frozen=True):
    who: str
    plays: list[Play]
    scores: list[Score]  # of the six abilities, those that they have


class Roll(Struct, frozen=True):
    """An attack roll, with its chance to hit, or a save, with its chance to fail."""

    kind: Literal["attack", "save"]
    name: str  # the weapon, or the save: "dex 15"
    chance: float | None  # None where the GM rules, or the dice are past counting
    reasons: list[str]


class Prospect(Struct, frozen=True):
    """What would come of aiming a card at someone, or at a zone."""

    name: str
    kind: Literal["enemy", "ally", "self", "zone"]
    why_not: str
    rolls: list[Roll]
    takes: list[str]  # whom an area catches, if it is aimed only there


class Aiming(Struct, frozen=True):
    who: str
    kind: PlayKind
    name: str
    prospects: list[Prospect]
