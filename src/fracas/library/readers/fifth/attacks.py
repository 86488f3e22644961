"""Read weapons from the prose of fifth-edition actions."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from fracas.library.readers.fifth.values import Entry
from fracas.library.readers.strikes import read_strike, read_strikes
from fracas.model.combatant import Weapon
from fracas.model.effect import DAMAGE_TYPES

MOST_PROSE = 2_000
USUAL_REACH, LONG_REACH = 5, 10  # feet
DICE = r"[0-9]{0,4} ?d ?[0-9]{1,4}(?: ?[-+] ?[0-9]{1,4}(?:d[0-9]{1,4})?){0,4}(?![0-9])"
AMOUNT = rf"(?:(?:[0-9]{{1,4}} ?)?\( ?(?P<dice>{DICE})[^()]{{0,30}}\)|(?P<bare>{DICE}|[0-9]{{1,4}}\b(?! ?\()))"
DAMAGE = rf"{AMOUNT}(?P<type>[a-z ,]{{0,50}}?) ?(?:damage|(?=[.;]|$)|(?<=[a-z]{{4}})(?= and | \+ ))"
OPENING = re.compile(r"\b(melee or ranged|melee|ranged)(?: weapon| spell)? attack(?: roll)? ?[:.]")
BONUS = re.compile(r"attack(?: roll)? ?[:.] ?([-+]? ?[0-9]{1,3})\b|([-+] ?[0-9]{1,3}) to hit\b")
# Some books leave "Hit:" out, and go straight from the target to the damage.
HIT = re.compile(
    r"\bhit ?:|(?<=\.) hit\b(?! ?:)|(?:(?<=target,)|(?<=creature,))(?= [0-9]+ ?\()"
    r"|(?:(?<=ft\.)|(?<=feet\.)|(?<=ft\.[,;])|(?<=target\.))(?= [0-9]+(?: ?\(| [a-z]+ damage)(?!.{0,200}\bhit ?:))",
    re.I,
)
FIRST = re.compile(rf" ?(?:(?:the target|it) takes )?{DAMAGE}")
RIDER = re.compile(rf"(?P<comma>,?) (?:plus|and|\+) (?:an extra |an additional )?{DAMAGE}")
CONDITION = re.compile(r",? ?\(?(?:if|when|while|against|unless|on an?|to (?:an?|each|any)|at the|per|for each)\b")


class Attack(NamedTuple):
    weapon: Weapon
    feet: int  # its reach, or 0 for a ranged attack


def read_attacks(entry: Entry, doubts: list[str]) -> list[Attack]:
    """Empty for an action without an attack roll, and two for a weapon that can be thrown."""
    prose = " ".join(re.sub(r"[*_]", "", entry.prose[:MOST_PROSE]).lower().split())
    opening, bonus = OPENING.search(prose[:200]), BONUS.search(prose[:200])
    if "spellcasting" in entry.name.lower() or not (opening or (bonus and re.search(r"\b(reach|range|hit:)", prose))):
        return []
    name = entry.name.partition("(")[0].strip(" .:*_") or "Attack"
    aim, *hit = HIT.split(prose, maxsplit=1)
    if not bonus:
        doubts.append(f"the attack bonus of {name}, which can't be read")
    damage, damage_type = _damage(hit[0] if hit else "")
    if not damage and (not hit or re.match(r" ?[0-9(]", hit[0])):
        doubts.append(f"the damage of {name}, which can't be read")
    elif not damage and re.search(r"[0-9]d[0-9]", hit[0].partition(". ")[0]):
        doubts.append(f"the damage of {name}, which depends on more than a hit")
    weapon = Weapon(name, int((bonus[1] or bonus[2]).replace(" ", "")) if bonus else None, damage, damage_type)
    reach = re.search(r"\breach:? ?([0-9]{1,4})", aim)
    distance = re.search(r"\branged?:? ?([0-9]{1,5})", aim)
    if not reach and not distance and opening and opening[1] == "ranged":
        distance = re.search(r"to hit, ([0-9]{1,5})", aim)
    kind = opening[1] if opening else ""
    melee = Attack(weapon, max(USUAL_REACH, int(reach[1]) if reach else 0))
    if kind == "ranged" or (distance and not reach and kind != "melee or ranged"):
        if not (far := distance or reach):
            doubts.append(f"the range of {name}, which can't be read")
        return [Attack(replace(weapon, range=int(far[1]) if far else 0), 0)]
    if not distance:
        return [melee]
    label = "thrown" if "/" in aim[distance.end() : distance.end() + 6] else "ranged"
    thrown = replace(weapon, name=f"{name} ({label})", range=int(distance[1]))
    if other := re.search(rf"\bor {DAMAGE} (?:at range|(?:if|when) thrown)", hit[0] if hit else ""):
        thrown = replace(thrown, damage=_dice(other))
    return [melee, Attack(thrown, 0)]


def read_terse_attacks(entry: Entry) -> list[Weapon]:
    """As a GM's own notes have them: `Bite. +4, 1d6+2 piercing`, or `Attacks: bite +4 (1d6+2), claw +4 (1d4)`."""
    if re.fullmatch(r"(?i)attacks?|atk", entry.name):
        return list(read_strikes(entry.prose).weapons)
    weapon = read_strike(f"{entry.name} {entry.prose}") if re.match(r"\W{0,3}[-+][0-9]", entry.prose) else None
    return [weapon] if weapon and weapon.damage and weapon.bonus is not None else []


def _damage(hit: str) -> tuple[str, str]:
    sentence = re.split(r"\. |saving throw|\bmust\b", hit, maxsplit=1)[0]
    if not (first := FIRST.match(sentence)):
        return "", ""
    terms, rest = [_dice(first)], sentence[first.end() :]
    for rider in RIDER.finditer(rest):
        before = rest[: rider.start()]
        # After "or 9 (1d10+4) in two hands", only a comma shows that the rider goes with both.
        elsewhere = re.search(r"\b(?:or [0-9]|if\b)", before) and not rider["comma"]
        if not elsewhere and "target" not in before and not CONDITION.match(rest, rider.end()):
            terms.append(_dice(rider))
    return "+".join(terms), next((word for word in re.findall("[a-z]+", first["type"]) if word in DAMAGE_TYPES), "")


def _dice(found: re.Match[str]) -> str:
    return (found["dice"] or found["bare"]).replace(" ", "")


def with_reach(attacks: list[Attack]) -> list[Weapon]:
    """A reach weapon can't strike someone who has closed in, so it takes a short weapon to have one."""
    armed_up_close = any(0 < attack.feet < LONG_REACH for attack in attacks)
    return [replace(attack.weapon, reach=armed_up_close and attack.feet >= LONG_REACH) for attack in attacks]
