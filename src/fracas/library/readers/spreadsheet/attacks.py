"""The attacks in a cell, in any of the ways that people and programs write them."""

import re
from collections import Counter
from typing import Any

from msgspec.structs import replace

from fracas.language.weapons import FIGURE, figures_in
from fracas.library.document import read_json
from fracas.library.readers.old_school.attacks import DICE, Routine, read_damage, read_routine
from fracas.library.readers.spreadsheet.columns import Column
from fracas.library.readers.spreadsheet.numbers import read_number
from fracas.library.readers.strikes import UNSTATED_RANGE, read_strikes
from fracas.model import limits
from fracas.model.combatant import Weapon
from fracas.model.errors import Malformed

LONGEST_REACH = 10  # feet. A range of no more than this is a reach.
AMOUNT = re.compile(r"(?:[0-9]|d[0-9%]|\([0-9d]{1,9}[-+])[-+*/()0-9dkhl%!]*", re.I)
SIGNED = re.compile(r"[-+][0-9]{1,6}")
COUNTED = re.compile(r"\[?[0-9]{1,2}(?:$| ?[x×] | [a-z])", re.I)
AIMED = re.compile(r"\) [-+][0-9]|[0-9]/[-+][0-9]|(?i:\bhit:)")  # `rock (far) +2`, `+7/+2`, or a 5e sentence
NUMBERS_LEFT = re.compile(r". [-+][0-9]|[0-9]d[0-9]|^[-+][0-9]+ [0-9d]")  # in a name, so they were not understood


def read_attacks(attacks: str, damage: str, bonus: int | None) -> Routine:
    """`damage` and `bonus` come from columns of their own. Raises Malformed."""
    if re.match(r"\[ ?[\[\]]", attacks):
        return _listed(read_json(attacks))
    attacks = attacks[: limits.LINE]
    routine = _routine(attacks, damage, bonus)
    if not damage and (AIMED.search(attacks) or any(NUMBERS_LEFT.search(each.name) for each in routine.weapons)):
        strikes = read_strikes(attacks)
        weapons = tuple(replace(each, bonus=bonus) if each.bonus is None else each for each in strikes.weapons)
        return strikes._replace(weapons=weapons) if weapons else routine
    return routine


def numbered_attacks(cells: list[tuple[Column, str]], bonus: int | None) -> list[Weapon]:
    """From columns such as Attack 2 and Attack 2 Damage. `bonus` is for those that have none. Raises Malformed."""
    attacks: dict[str, dict[str, str]] = {}
    for column, cell in cells:
        attacks.setdefault(column.attack, {}).setdefault(column.part, cell)
    weapons = []
    for which, parts in sorted(attacks.items()):
        if re.fullmatch(r"[-+]?[0-9]{1,2}", parts.get("attack", "")) and "to_hit" not in parts:
            parts["to_hit"] = parts.pop("attack")
        to_hit, feet = read_number(parts.get("to_hit", "")), read_number(parts.get("range", ""))
        own = int(to_hit[0]) if to_hit else bonus
        found = read_attacks(parts.get("attack", ""), parts.get("damage", ""), own).weapons
        if to_hit and not found:
            found = (Weapon("", own),)
        kind = re.search(r"[0-9)] ([A-Za-z]{3,12})$", parts.get("damage", ""))
        far = UNSTATED_RANGE if which == "ranged" else 0
        if feet and feet[0] > LONGEST_REACH:
            far = int(feet[0])
        usual_name = f"attack {which}" if which.isdigit() else which
        weapons += [
            replace(
                each,
                name=usual_name if each.name in ("", "attack") else each.name,
                damage_type=each.damage_type or parts.get("damage_type") or (kind[1] if kind else ""),
                range=each.range or far,
            )
            for each in found
        ]
    return weapons


def _routine(attacks: str, damage: str, bonus: int | None) -> Routine:
    if COUNTED.match(attacks) or re.search("[0-9]/[0-9d]", damage) or not attacks:
        return read_routine(attacks, damage, bonus)
    attacks = re.sub(r"(?i) to hit\b|\bdamage\b|:", "", attacks)
    attacks = re.sub(
        rf"(?i)(?:(?<![-+0-9])[0-9]{{1,3}} )?\(((?:[-+][0-9]{{1,2}},? )?{DICE.pattern}[^()]{{0,60}})\)",
        r" \1 ",
        attacks,
    )
    parts = re.split(r";|(?:,| or| and) (?!range|reach)(?=[A-Za-z][A-Za-z ]{1,30} [-+]?[0-9])", attacks)
    weapons = [read_weapon(part.replace(",", " ")) for part in parts if part.strip(" ,")]
    kind = re.fullmatch(r"[^A-Za-z]*(?:d[^A-Za-z]+)?([A-Za-z]{3,12})", damage[:60])
    return Routine(
        tuple(
            replace(
                each,
                bonus=bonus if each.bonus is None else each.bonus,
                damage=each.damage or read_damage(damage),
                damage_type=each.damage_type or (kind[1] if kind and read_damage(damage) else ""),
            )
            for each in weapons
        ),
        0,
    )


def exported_weapon(text: str) -> Weapon:
    """With any figures such as `row` and `parry -10`, which stand among its other words."""
    return replace(read_weapon(FIGURE.sub("", text)), **figures_in(text))


def read_weapon(text: str) -> Weapon:
    """As `attack=` takes it, but from the right, since here a name may hold digits and the numbers may be missing."""
    words = re.sub(r"(?<=[0-9)!%]) ([-+*/]) (?=[0-9d(])", r"\1", " ".join(text.split())).split()
    found: dict[str, Any] = {}
    while len(words) > 1:
        last = words[-1].casefold()
        if last == "reach":
            found["reach"] = True
        elif times := re.fullmatch("[x×]([0-9]{1,2})", last):
            found["swings"] = int(times[1])
        elif words[-2].casefold() == "range" and (feet := re.match("[0-9]{1,6}", last)):
            found["range"] = int(feet[0])
            words.pop()
        elif "damage_type" not in found and last.replace("-", "").isalpha() and _follows_numbers(words[:-1]):
            found["damage_type"] = last
        else:
            break
        words.pop()
    if words and AMOUNT.fullmatch(words[-1]):
        damage = words.pop().lower()
        found["damage"] = read_damage(damage) if re.fullmatch("[0-9]+-[0-9]+", damage) else damage
    if words and SIGNED.fullmatch(words[-1]):
        found["bonus"] = int(words.pop())
    return Weapon(" ".join(words), **found)


def _follows_numbers(words: list[str]) -> bool:
    return bool(AMOUNT.fullmatch(words[-1]) or (len(words) > 1 and SIGNED.fullmatch(words[-1])))


def _listed(entries: list[Any]) -> Routine:
    """JSON as combat simulators keep it: for each swing, its name, bonus, damage modifier and the sides of each die."""
    swings = Counter[Weapon]()
    for entry in entries:
        match entry:
            case [str(name), int(bonus), int(plus), *dice] if all(isinstance(sides, int) for sides in dice):
                dice = dice[: limits.EXTRAS]
                damage = "+".join(f"{dice.count(sides)}d{sides}" for sides in dict.fromkeys(dice))
                swings[Weapon(name, bonus, (damage + (f"{plus:+}" if plus else "")).lstrip("+"))] += 1
            case _:
                raise Malformed("It is not a list of attacks.")
    weapons = tuple(replace(weapon, swings=count) for weapon, count in swings.items())
    return Routine(weapons, swings.total() if len(weapons) > 1 else 0)
