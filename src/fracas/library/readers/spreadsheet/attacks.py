"""The attacks in a cell, in any of the ways that people and programs write them."""

import re
from collections import Counter
from typing import Any, NamedTuple

from msgspec.structs import replace

from fracas.language.weapons import FIGURE, figures_in
from fracas.language.weapons import read_weapon as typed_weapon
from fracas.library.document import read_json
from fracas.library.readers.old_school.attacks import DICE, Routine, read_damage, read_routine
from fracas.library.readers.spreadsheet.damage import Hit, dealing, hits_in, without_extras
from fracas.library.readers.spreadsheet.numbers import read_number
from fracas.library.readers.strikes import UNSTATED_RANGE, read_strikes
from fracas.library.readers.typos import typos_in_attacks
from fracas.model import limits
from fracas.model.combatant import Weapon
from fracas.model.errors import Malformed

LONGEST_REACH = 10  # feet. A range of no more than this is a reach.
AMOUNT = re.compile(r"(?:[0-9]|d[0-9%]|\([0-9d]{1,9}[-+])[-+*/()0-9dkhl%!]*", re.I)
SIGNED = re.compile(r"[-+][0-9]{1,6}")
COUNTED = re.compile(r"\[?[0-9]{1,2}(?:$| ?[x×] | [a-z])", re.I)
SEVERAL = re.compile(r"^\[?[2-9]|[,;/&]| and | or ")
AIMED = re.compile(r"\) [-+][0-9]|[0-9]/[-+][0-9]|(?i:\bhit:)")  # `rock (far) +2`, `+7/+2`, or a 5e sentence
NUMBERS_LEFT = re.compile(r". [-+][0-9]|[0-9]d[0-9]|^[-+][0-9]+ [0-9d]")  # in a name, so they were not understood


class Attacks(NamedTuple):
    weapons: tuple[Weapon, ...]
    multiattack: int
    unread: dict[str, list[str]]  # the words that are not played, under `attack` or `damage`


def read_attacks(attacks: str, damage: str, bonus: int | None, several: bool = False) -> Attacks:
    """`damage` and `bonus` come from columns of their own, and another may say `several`. Raises Malformed."""
    if re.match(r"\[ ?[\[\]]", attacks):
        return Attacks(*_listed(read_json(attacks)), {"damage": [damage] if damage else []})
    attacks = attacks[: limits.LINE]
    if not damage and (typed := _as_typed(attacks)):
        return Attacks(_with_bonus(typed, bonus), 0, {})
    attacks, own_hits = without_extras(attacks)
    hits = hits_in(damage, attacks, several or bool(SEVERAL.search(attacks))) if damage else []
    routine = _routine(attacks, hits, bonus)
    if not damage and (AIMED.search(attacks) or any(NUMBERS_LEFT.search(each.name) for each in routine.weapons)):
        strikes = read_strikes(attacks)
        routine = strikes._replace(weapons=_with_bonus(strikes.weapons, bonus)) if strikes.weapons else routine
    weapons, lost = dealing(routine.weapons, own_hits)
    weapons, unread = dealing(weapons, [hit for _, hit in hits])
    return Attacks(weapons, routine.multiattack, {"attack": [*lost, *typos_in_attacks(attacks)], "damage": unread})


def numbered_attack(which: str, parts: dict[str, str], bonus: int | None) -> Attacks:
    """From columns such as Attack 2 and Attack 2 Damage. `bonus` is for one that has none. Raises Malformed."""
    parts = dict(parts)
    if re.fullmatch(r"[-+]?[0-9]{1,2}", parts.get("attack", "")) and "to_hit" not in parts:
        parts["to_hit"] = parts.pop("attack")
    to_hit, feet = read_number(parts.get("to_hit", "")), read_number(parts.get("range", "").partition("/")[0])
    own = int(to_hit[0]) if to_hit else bonus
    found, _, unread = read_attacks(parts.get("attack", ""), parts.get("damage", ""), own)
    if to_hit and not found:
        found = (Weapon("", own),)
    if "to_hit" in parts and not to_hit:
        unread["to_hit"] = [parts["to_hit"]]
    if parts.get("range", "")[:1].isdigit() and not feet:
        unread["range"] = [parts["range"]]
    far = UNSTATED_RANGE if which == "ranged" else 0
    if feet and feet[0] > LONGEST_REACH:
        far = int(feet[0])
    usual_name = f"attack {which}" if which.isdigit() else which
    weapons = (
        replace(
            each,
            name=usual_name if each.name in ("", "attack") else each.name,
            damage_type=each.damage_type or parts.get("damage_type", ""),
            range=each.range or far,
        )
        for each in found
    )
    return Attacks(tuple(weapons), 0, unread)


def _as_typed(attacks: str) -> tuple[Weapon, ...]:
    """Those with riders, if all of the cell is written as `attack=` takes it."""
    try:
        weapons = tuple(typed_weapon(part) for part in attacks.split(";") if part.strip())
    except Malformed:
        return ()
    is_played = any(each.rider for each in weapons) and all(each.name.replace(" ", "").isalpha() for each in weapons)
    return weapons if is_played else ()


def _with_bonus(weapons: tuple[Weapon, ...], bonus: int | None) -> tuple[Weapon, ...]:
    return tuple(replace(each, bonus=bonus) if each.bonus is None else each for each in weapons)


def _routine(attacks: str, hits: list[tuple[str, Hit]], bonus: int | None) -> Routine:
    """With only the first dice of each hit."""
    if COUNTED.match(attacks) or any("/" in separator for separator, _ in hits) or not attacks:
        damage = "".join(separator + (hit.damage if hit.rider else hit.text) for separator, hit in hits)
        return read_routine(attacks, damage, bonus)
    attacks = re.sub(r"(?i) to hit\b|\bdamage\b|:", "", attacks)
    attacks = re.sub(
        rf"(?i)(?:(?<![-+0-9])[0-9]{{1,3}} )?\(((?:[-+][0-9]{{1,2}},? )?{DICE.pattern}[^()]{{0,60}})\)",
        r" \1 ",
        attacks,
    )
    parts = re.split(r";|(?:,| or| and) (?!range|reach)(?=[A-Za-z][A-Za-z ]{1,30} [-+]?[0-9])", attacks)
    weapons = [read_weapon(part.replace(",", " ")) for part in parts if part.strip(" ,")]
    dice = [hit.damage for _, hit in hits]
    if len(dice) != len(weapons):
        dice = [next(filter(None, dice), "")] * len(weapons)
    armed = (replace(each, damage=each.damage or own) for each, own in zip(weapons, dice, strict=True))
    return Routine(_with_bonus(tuple(armed), bonus), 0)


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
