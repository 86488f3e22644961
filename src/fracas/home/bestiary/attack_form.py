"""An attack as a row of boxes, and back."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of_creature
from fracas.books.notation.abilities import read_rider
from fracas.books.weapons import lacks_a_row
from fracas.home.forms import Form
from fracas.language.phrase import checked_amount
from fracas.language.weapons import FIGURE, figures_in
from fracas.library.cleaning import one_line
from fracas.model import limits
from fracas.model.combatant import QUALITIES, Weapon
from fracas.model.creature import Rules
from fracas.model.errors import Malformed
from fracas.model.notation import weapon_text


@dataclass
class AttackRow:
    name: str
    bonus: str
    damage: str
    damage_type: str
    range: str
    swings: str
    reach: bool
    special: str  # such as `magical` or `parry -10`
    rider: str  # what a hit brings besides


def attack_row(weapon: Weapon) -> AttackRow:
    special = replace(
        weapon, name="", bonus=None, damage="", damage_type="", range=0, swings=1, reach=False, rider=None
    )
    return AttackRow(
        name=weapon.name,
        bonus="" if weapon.bonus is None else f"{weapon.bonus:+}",
        damage=weapon.damage.replace(" ", ""),
        damage_type=weapon.damage_type,
        range=str(weapon.range or ""),
        swings=str(weapon.swings) if weapon.swings > 1 else "",
        reach=weapon.reach,
        special=weapon_text(special),
        rider=weapon_text(Weapon("", rider=weapon.rider)).removeprefix(", "),
    )


def read_attack(row: AttackRow, rules: Rules, form: Form, at: str) -> Weapon:
    """As much of it as can be read."""
    weapon = Weapon(one_line(row.name), reach=row.reach)
    with form.field(f"{at}.name"):
        if not any(map(str.isalpha, weapon.name)) or len(weapon.name) > limits.NAME or '"' in weapon.name:
            raise Malformed(f"Give it a name of up to {limits.NAME} characters, with no double quotes.")
    with form.field(f"{at}.bonus"):
        weapon = replace(weapon, bonus=whole_number(row.bonus, -999, 999) if row.bonus.strip() else None)
    with form.field(f"{at}.damage"):
        weapon = replace(weapon, damage=checked_amount(one_line(row.damage)) if row.damage.strip() else "")
    with form.field(f"{at}.damage_type"):
        if (kind := one_line(row.damage_type).casefold()) and not re.fullmatch(r"[^\W\d_][\w-]{0,59}", kind):
            raise Malformed("Give one word, such as fire. More damage goes under 'On a hit, also'.")
        weapon = replace(weapon, damage_type=kind)
    with form.field(f"{at}.range"):
        weapon = replace(weapon, range=whole_number(row.range.strip() or "0", 0, 999_999))
    with form.field(f"{at}.swings"):
        weapon = replace(weapon, swings=whole_number(row.swings.strip() or "1", 1, limits.TURNS))
    with form.field(f"{at}.special"):
        weapon = _with_special(weapon, one_line(row.special).casefold())
    with form.field(f"{at}.rider"):
        try:
            weapon = replace(weapon, rider=read_rider(weapon.name, one_line(row.rider)) if row.rider.strip() else None)
        except Malformed as refusal:
            raise Malformed(refusal.cause.removeprefix(f"In {weapon.name}: ")) from None
    with form.field(f"{at}.name"):
        if (rule_set := rule_set_of_creature(rules)) and lacks_a_row(weapon, rule_set):
            raise Malformed("No row of damage has that name. Pick one, write `jaws as axe`, or give a row as Special.")
    return weapon


def whole_number(text: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,10}", text := one_line(text)):
        raise Malformed("Give a whole number.")
    if not least <= int(text) <= most:
        raise Malformed(f"Give a number from {least:,} to {most:,}.")
    return int(text)


def _with_special(weapon: Weapon, text: str) -> Weapon:
    words = FIGURE.sub("", f" {text}").replace(",", " ").split()
    if unknown := [each for each in words if each not in QUALITIES]:
        raise Malformed(
            f"Can't read '{unknown[0]}'. This takes {', '.join(QUALITIES)}, or a figure such as `damage +2`, "
            "`parry -10` or `row 1/2/3/4/5/6/8`."
        )
    return replace(weapon, **figures_in(f" {text}"), qualities=tuple(each for each in QUALITIES if each in words))
