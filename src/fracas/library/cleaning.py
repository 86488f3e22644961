"""Hold a creature from any reader to the limits of what `add` would accept."""

import re
import unicodedata

from msgspec.structs import replace

from fracas.dice.rolling import fixed
from fracas.language.phrase import checked_amount
from fracas.language.source import PLAIN, printable
from fracas.language.traits import CHOICES, new_name
from fracas.model import limits
from fracas.model.combatant import FLAGS, Weapon
from fracas.model.creature import Creature
from fracas.model.errors import Malformed

MOST_TEXT = 20_000


def cleaned(creature: Creature, source: str) -> tuple[Creature, list[str]]:
    """The creature, and what had to be left out of it. Raises Malformed if it can't be used at all."""
    dropped: list[str] = []
    name = one_line(creature.name).replace('"', "'")
    if not name:
        raise Malformed("It has no name.")
    if len(name) > limits.NAME:
        name = name[: limits.NAME].rstrip()
        dropped.append(f"the end of its name, past {limits.NAME} characters")
    hp = creature.hp
    if hp is not None and not 1 <= hp <= limits.NUMBER:
        dropped.append(f"{hp} hit points")
        hp = None
    hp_dice = _dice(creature.hp_dice, "hit dice", dropped)
    stats = {one_line(key): value for key, value in creature.stats.items() if abs(value) < limits.NUMBER}
    words = {key: one_line(text)[:400] for key, text in creature.words.items()}
    words = {key: text for key, text in words.items() if text and text in CHOICES.get(key, (text,))}
    if "hd" in words and not re.fullmatch(r"d[1-9][0-9]{0,2}", words["hd"]):
        del words["hd"]
    dropped += [f"{key} {value}" for key, value in creature.stats.items() if one_line(key) not in stats]
    dropped += [f"{key} '{one_line(text)[:40]}'" for key, text in creature.words.items() if text and key not in words]
    weapons: dict[str, Weapon] = {}
    for weapon in creature.weapons[: limits.EXTRAS]:
        weapon = _weapon(weapon, dropped)
        weapons.setdefault(weapon.name.casefold(), weapon)
    text = "\n".join(printable(line.replace("\t", " ")).rstrip() for line in creature.text.strip().splitlines())
    if len(text) > MOST_TEXT:
        dropped.append(f"its text past {MOST_TEXT:,} characters")
    return replace(
        creature,
        name=new_name(name),
        source=one_line(creature.source or source)[: limits.NAME],
        hp=hp,
        hp_dice=hp_dice if hp_dice and fixed(hp_dice) is None else "",
        stats={key: float(value) for key, value in list(stats.items())[: limits.EXTRAS]},
        words=words,
        flags=tuple(sorted({flag for flag in creature.flags if flag in FLAGS})),
        weapons=tuple(weapons.values()),
        counters={one_line(label).casefold(): count for label, count in creature.counters.items() if 0 < count < 1000},
        text=text[:MOST_TEXT],
    ), dropped


def one_line(text: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", text).translate(PLAIN).split()))


def _dice(text: str, what: str, dropped: list[str]) -> str:
    try:
        return checked_amount(one_line(text)) if text else ""
    except Malformed:
        dropped.append(f"{what} '{one_line(text)[:40]}'")
        return ""


def _weapon(weapon: Weapon, dropped: list[str]) -> Weapon:
    name = one_line(weapon.name).replace('"', "'")[: limits.NAME].rstrip() or "attack"
    return replace(
        weapon,
        name=name,
        bonus=weapon.bonus if weapon.bonus is None else max(-999, min(999, weapon.bonus)),
        damage=_dice(weapon.damage, f"the damage of {name},", dropped),
        damage_type=one_line(weapon.damage_type).casefold()[: limits.NAME],
        range=max(0, min(999_999, weapon.range)),
        swings=max(1, min(limits.TURNS, weapon.swings)),
    )
