"""Totals from what is worn and carried, for the files that give none."""

from collections.abc import Collection
from dataclasses import dataclass, field

from fracas.library.formulas import worked_out
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.attacks import LONG_REACH, USUAL_REACH
from fracas.library.readers.fifth.character.features import highest_figure
from fracas.library.readers.fifth.character.sheet import Arm, Sheet
from fracas.library.readers.fifth.values import number_of
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES

ARMOURS = ("light", "medium", "heavy", "shield")
USUAL_SPEED = 30  # feet
USUAL_MOST_DEX = 2  # that medium armour allows


@dataclass
class Armour:
    name: str
    kind: str  # of ARMOURS
    ac: int


@dataclass
class Gear:
    """A weapon as the books list it."""

    name: str
    dice: str
    damage_type: str
    properties: set[str]  # ranged, martial, finesse, thrown, reach, two-handed, heavy, light
    range: int = 0
    proficient: bool = True
    held: bool = False
    magical: bool = False
    to_hit: int = 0  # its own bonuses
    damage: int = 0
    extra_damage: list[tuple[str, str]] = field(default_factory=list)  # dice, and their type
    ability: str = ""  # that may be used in place of the usual one


def put_on(sheet: Sheet, worn: list[Armour], speed: int, most_dex: int = USUAL_MOST_DEX) -> None:
    """Sets its armour class and speed. `most_dex` is what medium armour allows."""
    bonuses, dex = sheet.bonuses, sheet.modifier("dex")
    allowed = {"light": dex, "medium": min(dex, most_dex), "heavy": 0}
    suits = [each.ac + allowed[each.kind] for each in worn if each.kind != "shield"]
    shield = max((each.ac for each in worn if each.kind == "shield"), default=0)
    unarmoured = 10 + dex + max(bonuses["unarmoured ac"], 0 if shield else bonuses["bare ac"])
    body = max(suits) + bonuses["armoured ac"] if suits else unarmoured
    sheet.block.ac, sheet.block.armour = body + shield + bonuses["ac"], ", ".join(each.name for each in worn)
    sheet.block.speed = f"{speed + bonuses['speed'] + (0 if worn else bonuses['unarmoured speed'])} ft."


def set_rolls(sheet: Sheet, proficient: Collection[str], perception: int) -> None:
    """Sets its saves and initiative. `perception` is how many times proficiency counts for that."""
    bonuses, block = sheet.bonuses, sheet.block
    for key in ABILITIES:
        proficiency = sheet.proficiency if key in proficient else 0
        if bonus := proficiency + bonuses["saves"] + bonuses[f"{key} save"]:
            block.saves[key] = sheet.modifier(key) + bonus
    block.init = sheet.modifier("dex") + bonuses["init"]
    block.skills = f"Perception {sheet.modifier('wis') + perception * sheet.proficiency:+}"


def take_up(sheet: Sheet, weapons: list[Gear], doubts: Doubts) -> None:
    fist = highest_figure(sheet, "fist")
    for gear in weapons:
        try:
            sheet.arms.append(_arm(sheet, gear, fist))
        except Malformed:
            doubts.left_out.append(f"{gear.name[:60]}, whose damage can't be read")


def _arm(sheet: Sheet, gear: Gear, fist: int) -> Arm:
    has = gear.properties
    way = "ranged" if "ranged" in has else "melee"
    for_monks = (
        fist and way == "melee" and not has & {"two-handed", "heavy"} and ("martial" not in has or "light" in has)
    )
    abilities = ["dex" if way == "ranged" else "str"]
    if "finesse" in has or for_monks:
        abilities = ["str", "dex"]
    if gear.ability:
        abilities.append(gear.ability)
    modifier = max(map(sheet.modifier, abilities))
    dice = gear.dice
    if for_monks and dice.startswith("1d") and (number_of(dice[2:]) or fist) < fist:
        dice = f"1d{fist}"
    bonus = modifier + gear.damage + sheet.bonuses[f"{way} damage"]
    if way == "melee" and "two-handed" not in has:
        bonus += sheet.bonuses["one-handed damage"]
    parts = [(f"{dice}+{bonus}", gear.damage_type), *gear.extra_damage] if dice else []
    proficiency = sheet.proficiency if gear.proficient else 0
    reach = LONG_REACH if "reach" in has else USUAL_REACH
    return Arm(
        gear.name,
        modifier + proficiency + gear.to_hit + sheet.bonuses[f"{way} attacks"],
        [(worked_out(amount, {}), kind) for amount, kind in parts],
        reach=reach if way == "melee" else 0,
        range=gear.range if has & {"ranged", "thrown"} else 0,
        qualities=("magical",) if gear.magical else (),
        held=gear.held,
    )
