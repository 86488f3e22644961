"""A profile's headings and numbers, as a creature."""

import re
from collections.abc import Iterable

from fracas.books.catalog import find_rule_set
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.warhammer.gear import gear_in
from fracas.model.creature import Creature, Rules
from fracas.model.errors import Malformed

SPELLINGS = {
    "M": "movement move", "WS": "weaponskill", "BS": "ballisticskill", "S": "strength str", "T": "toughness",
    "W": "wounds", "I": "initiative init", "A": "attacks", "Dex": "dexterity", "Ld": "leadership",
    "Int": "intelligence", "Cl": "cool", "WP": "willpower", "Fel": "fellowship", "Ag": "agility agi",
    "SB": "strengthbonus", "TB": "toughnessbonus", "Mag": "magic", "IP": "insanitypoints", "FP": "fatepoints",
}  # fmt: skip
HEADINGS = {spelling: short for short, others in SPELLINGS.items() for spelling in (short.casefold(), *others.split())}
NEEDED = ("WS", "S", "T")
PLAYED = (*NEEDED, "BS", "I", "Ag", "A")
VALUE = re.compile(r"(?:([0-9]{1,3})(?:\.0+)? ?%?[*†]{0,3}(?: ?\([-+0-9%/ ]{1,9}\))?[*†]{0,3}|[-—]{1,2})")
OUT_OF_TEN = 10  # any higher figure is a percentage


def heading_of(title: str) -> str:
    """As the game prints it, or empty."""
    return HEADINGS.get(re.sub(r"[\W_]", "", re.split(r"[(\[]", title[:60].casefold())[0]), "")


def is_profile(titles: Iterable[str]) -> bool:
    return {*NEEDED, "BS"} <= set(map(heading_of, titles))


def creature_of(name: str, cells: dict[str, str], prose: str, doubts: Doubts, source: str = "") -> Creature:
    """Dex, Int and the others that no fight reads stay in its text, since those names mean other things in `add`."""
    if not name:
        raise Malformed("It has no name. Put one on the line above its profile.")
    numbers = {key: _number(key, cell) for key, cell in cells.items() if cell and key in (*PLAYED, "W")}
    if missing := [key for key in (*NEEDED, "W") if key not in numbers]:
        raise Malformed(f"Its profile has no {missing[0]}.")
    if not numbers["W"]:
        raise Malformed("Its Wounds are not a number above 0.")
    rules = _edition(numbers, cells)
    for bonus, stat in (("SB", "S"), ("TB", "T")):
        if cells.get(bonus, "").isdecimal() and int(cells[bonus][:9]) != numbers[stat] // 10:
            doubts.left_out.append(f"its {bonus} of {cells[bonus][:9]}. Fracas takes the tens of {stat}.")
    gear = gear_in(prose, find_rule_set(rules), doubts)
    stats = {key.casefold(): float(numbers[key]) for key in PLAYED if key in numbers}
    rest = ", ".join(f"{key} {cell}" for key, cell in cells.items() if cell and key not in numbers)
    text = "\n".join(filter(None, (rest, prose)))
    return Creature(
        name, rules, source, numbers["W"], stats=stats | gear.stats, words=gear.words, weapons=gear.weapons, text=text
    )


def _number(key: str, cell: str) -> int:
    if not (found := VALUE.fullmatch(cell)):
        raise Malformed(f"Its {key} is '{cell[:40]}', which is not a whole number.")
    return int(found[1] or 0)


def _edition(numbers: dict[str, int], cells: dict[str, str]) -> Rules:
    if "I" in numbers and "Ag" in numbers and "A" not in cells:
        raise Malformed("It has both I and Ag, as the fourth edition does. Only the first and second can be read.")
    if "Ld" in cells and "Fel" not in cells and max(numbers["WS"], numbers.get("I", 0)) <= OUT_OF_TEN:
        raise Malformed("Its WS and I are out of 10, as in the battle game. The roleplaying game's are percentages.")
    if ("I" in numbers) != ("Ag" in numbers):
        return "wfrp1" if "I" in numbers else "wfrp2"
    return "wfrp2" if max(numbers["S"], numbers["T"]) > OUT_OF_TEN else "wfrp1"
