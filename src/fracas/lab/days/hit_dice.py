"""The hit dice that a party spends in a short rest. At the table those are rolled by hand, so no sheet counts them."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from fracas.model.combatant import Combatant
from fracas.model.state import State
from fracas.model.stats import modifier, stat


class Recovery(Struct, frozen=True):
    sides: list[int]
    adds: str
    regained: dict[str, float]


class HitDice(Struct, frozen=True):
    count: int
    sides: int
    bonus: int  # to each
    regained: int  # in a long rest

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    def worth_spending(self, who: Combatant) -> bool:
        """To get up, or if an average roll would not be wasted."""
        return who.damage > 0 and (not who.hp or who.damage >= (self.sides + 1) / 2 + self.bonus)


@cache
def _recoveries() -> dict[str, Recovery]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Recovery])


def hit_dice_of(arena: State, who: Combatant) -> HitDice | None:
    """One for each level. The die is their `hd`, or else the one whose fixed hit points come nearest to theirs."""
    if not (rules := _recoveries().get(arena.rules)) or not who.max_hp:
        return None
    count, bonus = max(1, int(stat(who, "level"))), modifier(who, rules.adds)
    given = who.words.get("hd", "").rpartition("d")[2]
    if given.isdecimal() and int(given):
        sides = int(given)
    else:
        most = who.max_hp - who.max_hp_shift
        sides = min(rules.sides, key=lambda each: abs(_fixed_hit_points(count, each, bonus) - most))
    regained = max(1, int(count * rules.regained[arena.edition]))
    return HitDice(count, sides, bonus, regained)


def _fixed_hit_points(count: int, sides: int, bonus: int) -> int:
    """All of the first die, and the average of each other, rounded up."""
    return sides + (count - 1) * (sides // 2 + 1) + count * bonus
