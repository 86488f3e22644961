"""Hit dice, movement and saving throws as the old games write them."""

import re
from typing import NamedTuple

from fracas.library.arithmetic import average_roll
from fracas.model.effect import CATEGORIES

BEST_RANK = 15  # on the attack tables
FRACTIONS = {"½": 4, "1/2": 4, "0.5": 4, "0,5": 4, "<1": 4, "¼": 2, "1/4": 2, "0.25": 2, "0,25": 2}  # to sides
HIT_DICE = re.compile(
    r"([0-9]{1,3})(?:[.,]0{1,9})?(?: ?d([1-9][0-9]{0,2}))?\*{0,9}"
    r"(?: ?([-+]) ?([0-9]{1,4}))?(?![0-9d]|[-+/.,][0-9]|-\w)",
    re.I,
)
STATED = re.compile(r"(?<![0-9d+-])([0-9]{1,6})(?: ?[/,] ?[0-9]{1,6}){0,20} ?(?:hp|hit points?)\b( per)?", re.I)
SAVES = re.compile(r"[ ,;]{0,3}".join(rf"{letter} ?([0-9]{{1,2}})" for letter in "DWPBS"), re.I)


class HitDice(NamedTuple):
    number: int
    sides: int = 8
    plus: int = 0

    @property
    def dice(self) -> str:
        return f"{self.number}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    @property
    def average(self) -> int:
        return max(1, average_roll(self.number, self.sides) + self.plus)

    def bonus(self, ascending: bool) -> int:
        """To hit. Games with ascending armour give a point a die, and B/X one less; both slow down after eight."""
        rank = self.number + 1 if self.plus > 0 and not ascending else self.number
        if rank > 8:
            rank = min(8 + (rank - 8) // 2, BEST_RANK)
        return rank if ascending and self.sides >= 8 else rank - 1


def read_hit_dice(text: str) -> HitDice | None:
    """`3+1*`, `1-1`, `½` or `2d6`; the first of `7 to 9`."""
    for fraction, sides in FRACTIONS.items():
        if text.startswith(fraction) and not text[len(fraction) :][:1].isdigit():
            return HitDice(1, sides)
    found = HIT_DICE.match(text)
    if not found or not int(found[1]) or (not found[2] and STATED.match(text)):
        return None
    count, plus = int(found[1]), int(found[3] + found[4]) if found[3] else 0
    is_range = not found[2] and -plus > count
    return HitDice(count, int(found[2] or 8), 0 if is_range else plus)


def stated_hit_points(text: str, dice: HitDice | None) -> int | None:
    """The 14 of `3+1 (14hp)`, or the 40 of `5 (8hp per HD)`."""
    if not (found := STATED.search(text)):
        return None
    return int(found[1]) * dice.number if dice and found[2] else int(found[1])


def read_movement(text: str, by_round: bool) -> tuple[dict[str, float], str]:
    """`move` and `speed`, and what was guessed. `by_round` says how to take a lone distance."""
    text = re.sub(r"\b([0-9]{1,3}) ?m\b", lambda metres: f"{int(metres[1]) * 10 // 3}'", text)
    found = re.search(r"""([0-9]{1,4}) ?('|ft\.?|feet|")?(?: ?\(([0-9]{1,4}))?""", text)
    if not found:
        return {}, ""
    rate, inner = int(found[1]), int(found[3] or 0)
    if found[3] and (abs(rate - 3 * inner) <= 3 or not by_round):  # Basic Fantasy brackets a turning distance
        return {"move": rate, "speed": inner}, ""
    if not rate:
        return {"move": 0, "speed": 0}, ""
    if found[2] == '"' or (not found[2] and rate <= (24 if by_round else 48)):
        return {"move": rate * 10, "speed": rate * 10 // 3}, "A movement such as 12 is in inches, so 120' (40')."
    if by_round:
        return {"move": rate * 3, "speed": rate}, "A lone movement such as 40' is the encounter rate, so 120' (40')."
    return {"move": rate, "speed": rate // 3}, "A lone movement such as 120' is the exploration rate, so 120' (40')."


def read_saves(text: str) -> dict[str, float]:
    """Five targets, or one for all. `Fighter 2` names a table, so it gives none."""
    found = SAVES.search(text) or re.match("[ ,/]{1,3}".join(["([0-9]{1,2})"] * 5), text)
    if found:
        return dict(zip(CATEGORIES, map(float, found.groups()), strict=True))
    single = re.match(r"([0-9]{1,2})\+?(?:$| ?[(;,])", text)
    return {"save": float(single[1])} if single else {}
