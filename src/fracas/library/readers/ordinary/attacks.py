"""The attacks among a record's fields: as words, as a list of named entries, or with a key for each number."""

import re
from typing import Any

from msgspec.structs import replace

from fracas.library.cleaning import add_weapon
from fracas.library.readers.fifth.values import list_of, number_of, text_of
from fracas.library.readers.old_school.attacks import Routine, read_damage
from fracas.library.readers.ordinary.fields import Field, fields_of, snake_case
from fracas.library.readers.strikes import (
    ASIDE,
    BONUS,
    ROLLED,
    UNSTATED_RANGE,
    read_strike,
    read_strikes,
)
from fracas.model import limits
from fracas.model.combatant import Weapon

ATTACKS = ("attack", "attacks", "melee", "ranged", "strikes", "melee_attacks", "ranged_attacks")
NEAR_THE_START = 60  # characters of an entry, within which an attack gives its numbers
LONGEST_REACH = 15  # feet. A `range` of no more than this is a reach.
NO_ATTACK = re.compile(r"\bDC\b|\bsav(?:e|ing)\b|\bheals?\b|\bregains?\b|/day\b", re.I)


def attacks_in(fields: list[Field]) -> Routine:
    """Actions are searched only where nothing is headed as attacks, since those games list their powers there."""
    lists = [each for each in fields if (each.key in ATTACKS and number_of(each.value) is None) or _is_worded(each)]
    weapons: dict[str, Weapon] = {}
    most = 0
    for field in lists or [each for each in fields if each.key == "actions"]:
        items = list_of(field.value)
        if isinstance(field.value, dict) and all(isinstance(each, dict) for each in field.value.values()):
            items = [{"name": name} | each for name, each in field.value.items()]
        elif len(items) == 2 and isinstance(items[0], int) and ROLLED.fullmatch(text_of(items[1])):
            items = [f"{items[0]:+} {items[1]}"]
        for item in items[: limits.EXTRAS]:
            routine = Routine(_entry(item), 0) if isinstance(item, dict) else _worded(text_of(item), field.key)
            most = max(most, routine.multiattack)
            for weapon in routine.weapons:
                if not weapon.range and field.key.startswith("ranged"):
                    weapon = replace(weapon, range=UNSTATED_RANGE)
                add_weapon(weapons, weapon)
    return Routine(tuple(weapons.values()), most)


def opens_with_attack(text: str) -> bool:
    """Whether it gives a bonus and then damage, as the prose of a power does not."""
    text = ASIDE.sub("", text[:500])
    bonus = BONUS.search(text[:NEAR_THE_START])
    if not bonus or NO_ATTACK.search(text[: bonus.start()]):
        return False
    return bool(ROLLED.search(text[bonus.end() :].split(". ")[0]) or re.search(r"Damage\b|\([0-9]|Hit:", text))


def _is_worded(field: Field) -> bool:
    return field.key in ATTACKS and isinstance(field.value, str) and any(map(str.isalpha, field.value))


def _worded(text: str, key: str) -> Routine:
    return read_strikes(text) if key != "actions" or opens_with_attack(text) else Routine((), 0)


def _entry(item: dict[Any, Any]) -> tuple[Weapon, ...]:
    values = {each.key: each.value for each in reversed(fields_of(item))}
    name, prose = text_of(values.get("name") or values.get("attack")), text_of(values.get("text"))
    if len(item) == 1 and not name and not prose and "damage" not in values:  # `bite: +4 (1d6)`
        name, prose = map(text_of, *item.items())
    if weapon := _keyed(name, values):
        return (weapon,)
    text = ASIDE.sub("", prose[:500])
    rolled = ROLLED.search(text[: NEAR_THE_START // 2])
    counted = re.search(r"(?i)^[0-9] ?[x×]? |[x×] ?[0-9]$", name)
    brief = rolled and not NO_ATTACK.search(text[: rolled.end() + 10]) and (counted or not rolled.start())
    is_attack = brief or opens_with_attack(prose) or (not prose and ROLLED.search(name))
    weapon = read_strike(f"{name} {prose}") if is_attack else None
    if weapon and counted and (own := re.sub(r"(?i)^[0-9] ?[x×]? | ?[x×] ?[0-9]$", "", name)) in weapon.name:
        weapon = replace(weapon, name=own)
    return (weapon,) if weapon else ()


def _keyed(name: str, values: dict[str, Any]) -> Weapon | None:
    """`{name: bite, toHit: 4, damage: 1d6+2}`. One with a save and no bonus is a power."""
    bonuses = (number_of(values.get(key)) for key in ("to_hit", "bonus", "hit", "attack", "init"))
    bonus = next((each for each in bonuses if each is not None), None)
    first, *more = list_of(values.get("damage")) or [""]
    parts = _damage_fields(first)
    is_power = bonus is None and values.keys() & {"saves", "dc", "save_dc"}
    if is_power or not (parts["dice"] or bonus):
        return None
    terms = [_damage(parts["dice"], values.get("damage_bonus") or parts.get("bonus"))]
    # A list of mappings has a part for each type. Plain dice in a list are as often a choice, so the first counts.
    for other in (_damage_fields(each) for each in more[: limits.EXTRAS] if isinstance(each, dict)):
        terms.append(_damage(other["dice"], other.get("bonus")))
    worded = read_strike(f"damage {parts['dice']}") or Weapon("")
    counts = (number_of(values.get(key)) for key in ("count", "number", "quantity", "times", "attacks"))
    feet = number_of(values.get("range")) or 0
    return Weapon(
        name or "attack",
        bonus,
        "+".join(filter(None, terms)),
        text_of(values.get("damage_type") or parts.get("type") or parts.get("damage_type")) or worded.damage_type,
        range=feet if feet > LONGEST_REACH else 0,
        swings=next(filter(None, counts), 1),
    )


def _damage_fields(given: Any) -> dict[str, Any]:
    """With its dice as text under `dice`, whatever it calls them."""
    fields = {snake_case(key): each for key, each in given.items()} if isinstance(given, dict) else {"dice": given}
    dice = next((fields[key] for key in ("dice", "formula", "damage_dice", "roll") if key in fields), "")
    return fields | {"dice": text_of(dice)}


def _damage(written: str, bonus: Any) -> str:
    """A bonus that stands apart is added to dice that have none."""
    dice, plus = read_damage(written), number_of(bonus)
    if plus and re.fullmatch("[0-9]*d[0-9]+", dice):
        return f"{dice}{plus:+}"
    worded = read_strike(f"damage {written}")
    return worded.damage if worded and worded.damage else dice
