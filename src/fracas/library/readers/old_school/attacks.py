"""An attack routine: `2 x claw (1d4), 1 x bite (1d8)`, or `2 claws/1 bite` with its damage given apart."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from fracas.library.readers.brackets import split_outside_brackets
from fracas.model.combatant import Weapon

LONGEST = 600
DICE = re.compile(
    r"(?<![\w.])[0-9]{0,3}d[0-9]{1,3}(?: ?[-+] ?(?:[0-9]{0,3}d)?[0-9]{1,3}(?![0-9])){0,4}(?: ?[x×] ?[0-9]{1,3})?", re.I
)
FLAT = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?(?![0-9%']|(?:st|nd|rd|th)\b| ?(?:ft|feet|hull|in|per)\b)")
COUNT = re.compile(r"([0-9]{1,2})(?![0-9]|d[0-9])(?: ?[x×](?![a-z]))? ?", re.I)
FOR_ALL = re.compile(r"([-+][0-9]{1,2})[,;:] (?=\S)")  # the bonus of `+3, 2 x claw (1d3), bite (1d6)`
AND = r"[,;&]|/(?= ?[0-9d])| \+ (?=[0-9] ?[x×a-z])| and "  # between the attacks of one round
USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
NO_DAMAGE = ("", "-", "0", "none", "nil", "n/a", "no damage")
NOTHING = (*NO_DAMAGE, "special", "see below")


class Routine(NamedTuple):
    weapons: tuple[Weapon, ...]
    multiattack: int  # 0 unless it mixes weapons


def read_routine(attacks: str, damage: str = "", bonus: int | None = None) -> Routine:
    if for_all := FOR_ALL.match(attacks):
        attacks, bonus = attacks[for_all.end() :], int(for_all[1])
    attacks = re.sub(r"\b([0-9]{1,2})(?: to | or |-)[0-9]{1,2}(?= ?[x×] )", r"\1", attacks[:LONGEST])
    attacks = re.sub(r"(?<=[x×] )([a-z]{1,20}) or (?=[a-z]{1,20} \()", r"\1/", attacks)  # talons or beak, alike
    attacks = re.sub(r"\[([^\[\]]{0,200})\]", _unbracketed, attacks)
    choices = [
        [weapon for part in _split(choice, AND) if (weapon := _weapon(part))] for choice in _split(attacks, ",? or ")
    ]
    if damage:
        choices = _with_damage(choices, damage[:LONGEST])
    weapons: dict[str, Weapon] = {}
    most = 0
    for choice in map(_merged, choices):
        most = max(most, sum(each.swings for each in choice) if len(choice) > 1 else 0)
        for weapon in choice:
            name = weapon.name or "attack"
            if name in weapons and weapons[name].damage != weapon.damage:
                name = f"{name} ({weapon.damage or 'special'})"
            weapons.setdefault(name, replace(weapon, name=name, bonus=bonus if weapon.bonus is None else weapon.bonus))
    return Routine(tuple(weapons.values()), most)


def read_damage(text: str) -> str:
    """The first dice in it; or a leading number, where `2-8` means 2d4."""
    if dice := DICE.search(text):
        return re.sub("[x×]", "*", dice[0].lower().replace(" ", ""))
    flat = FLAT.match(text.strip())
    if not flat:
        return ""
    low, high = int(flat[1]), int(flat[2] or 0)
    if high <= low:
        return str(low or "")
    for count in (low, *range(1, low)):
        sides, odd = divmod(high - low + count, count or 1)
        if count and not odd and sides in USUAL_SIDES:
            return f"{count}d{sides}" + (f"+{low - count}" if low > count else "")
    return f"1d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")


def comparable(dice: str) -> str:
    """The library writes `1d4+1` as `d4 + 1`."""
    return re.sub(r"\b1d", "d", dice.replace(" ", "").lower())


def _unbracketed(found: re.Match[str]) -> str:
    """Square brackets group a routine, unless they hold one attack's damage."""
    return f"({found[1]})" if DICE.match(found[1]) else found[1]


def _split(text: str, separator: str) -> list[str]:
    return [part.strip() for _, part in split_outside_brackets(text, separator)]


def _weapon(part: str) -> Weapon | None:
    head, _, detail = part.partition("(")
    owner, _, head = head.strip().rpartition(":")  # one head of several
    head = head.strip(" .")
    if head.casefold() in NOTHING and not detail:
        return None
    count = COUNT.match(head)
    head = head[count.end() :] if count else head
    if not count and (after := re.search(r" [x×] ?([0-9]{1,2})$", head)):
        count, head = after, head[: after.start()]
    if dice := DICE.search(head):
        head, detail = head[: dice.start()], head[dice.start() :]
    bonus = re.search(r"(?:^| )([-+][0-9]{1,2}) ?$", head)
    name = f"{owner} {head[: bonus.start()] if bonus else head}".strip()
    swings = max(1, int(count[1])) if count else 1
    return Weapon(name, int(bonus[1]) if bonus else None, read_damage(detail), swings=swings)


def _with_damage(choices: list[list[Weapon]], text: str) -> list[list[Weapon]]:
    parts = _split(text, "[/,;]")
    weapons = [weapon for choice in choices for weapon in choice]
    if not any(weapon.name for weapon in weapons):
        swings = weapons[0].swings if weapons and len(parts) == 1 else 1
        return [
            [Weapon("", damage=damage, swings=swings) for part in parts if (damage := read_damage(part))] or weapons
        ]
    if len(parts) < len(weapons):
        parts = _split(text, "[/,;]| or | \\+ (?=[0-9]d)")
    by_swing = len(parts) == sum(weapon.swings for weapon in weapons)
    at = 0
    for choice in choices:
        for index, weapon in enumerate(choice):
            stem = weapon.name.casefold().removesuffix("s")
            named = [part for part in parts if stem and stem in part.casefold() and read_damage(part)]
            for_all = parts[0] if len(parts) == 1 else ""
            placed = parts[at] if at < len(parts) else for_all
            choice[index] = replace(weapon, damage=weapon.damage or read_damage(named[0] if named else placed))
            at += weapon.swings if by_swing else 1
    return choices


def _merged(weapons: list[Weapon]) -> list[Weapon]:
    """`1d6/1d6` is one weapon, swung twice."""
    merged: dict[tuple[str, str], Weapon] = {}
    for weapon in weapons:
        key = weapon.name, weapon.damage
        merged[key] = replace(weapon, swings=weapon.swings + merged[key].swings) if key in merged else weapon
    return list(merged.values())
