"""Hold a creature from any reader to the limits of what `add` would accept."""

import itertools
import re
import unicodedata

from msgspec.structs import replace

from fracas.dice.rolling import fixed
from fracas.language.phrase import checked_amount
from fracas.language.source import PLAIN, printable
from fracas.language.traits import CHOICES, new_name
from fracas.library.arithmetic import within
from fracas.model import limits
from fracas.model.ability import Ability
from fracas.model.combatant import FLAGS, Weapon
from fracas.model.creature import Creature
from fracas.model.errors import Malformed

MOST_TEXT = 20_000
LONGEST_WORD = 400  # such as an alias, or a list of resistances
MOST_COUNT = 999  # of a counter
MOST_BONUS = 999
LONGEST_RANGE = 999_999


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
    stats, words = _stats(creature.stats, dropped), _words(creature.words, dropped)
    weapons: dict[str, Weapon] = {}
    for weapon in creature.weapons[: limits.EXTRAS]:
        add_weapon(weapons, _weapon(weapon, dropped))
    if len(creature.weapons) > limits.EXTRAS:
        dropped.append(f"its weapons past {limits.EXTRAS}")
    text = "\n".join(printable(line.replace("\t", " ")).rstrip() for line in creature.text.strip().splitlines())
    if len(text) > MOST_TEXT:
        dropped.append(f"its text past {MOST_TEXT:,} characters")
    return replace(
        creature,
        name=new_name(name),
        source=one_line(creature.source or source)[: limits.NAME],
        hp=hp,
        hp_dice=hp_dice if hp_dice and fixed(hp_dice) is None else "",
        stats=stats,
        words=words,
        flags=tuple(sorted({flag for flag in creature.flags if flag in FLAGS})),
        weapons=tuple(weapons.values()),
        abilities=tuple(map(_ability, creature.abilities)),
        counters=_counters(creature.counters, dropped),
        text=text[:MOST_TEXT],
    ), dropped


def one_line(text: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", text).translate(PLAIN).split()))


def add_weapon(weapons: dict[str, Weapon], weapon: Weapon) -> None:
    """By its name in lower case. Another of the same name, such as a dagger that is thrown, is told apart."""
    stem = weapon.name[: limits.NAME - len(" (ranged)")]
    names = [weapon.name, f"{stem} (ranged)"] if weapon.range else [weapon.name]
    numbered = (f"{stem} ({number})" for number in itertools.count(len(weapons) + 1))
    for name in itertools.chain(names, numbered):
        named = replace(weapon, name=name)
        if replace(weapons.setdefault(name.casefold(), named), name=name) == named:
            return


def _stats(given: dict[str, float], dropped: list[str]) -> dict[str, float]:
    stats = {one_line(key): float(value) for key, value in given.items() if abs(value) < limits.NUMBER}
    dropped += [f"{key} {value}" for key, value in given.items() if one_line(key) not in stats]
    if len(stats) > limits.EXTRAS:
        dropped.append(f"its stats past {limits.EXTRAS}")
    return dict(list(stats.items())[: limits.EXTRAS])


def _words(given: dict[str, str], dropped: list[str]) -> dict[str, str]:
    words = {}
    for key, written in given.items():
        text = one_line(written)
        if _is_allowed(key, text):
            words[key] = text[:LONGEST_WORD]
            if len(text) > LONGEST_WORD:
                dropped.append(f"its {key} past {LONGEST_WORD} characters")
        elif written:
            dropped.append(f"{key} '{text[:40]}'")
    return words


def _is_allowed(key: str, text: str) -> bool:
    if key == "hd":
        return bool(re.fullmatch(r"d[1-9][0-9]{0,2}", text))
    return text in CHOICES[key] if key in CHOICES else bool(text)


def _counters(given: dict[str, int], dropped: list[str]) -> dict[str, int]:
    counters = {}
    for label, count in given.items():
        if 1 <= count <= MOST_COUNT:
            counters[one_line(label).casefold()] = count
        else:
            dropped.append(f"the counter '{one_line(label)[:40]} {count}', which is not from 1 to {MOST_COUNT}")
    return counters


def _dice(text: str, what: str, dropped: list[str]) -> str:
    try:
        return checked_amount(one_line(text)) if text else ""
    except Malformed:
        dropped.append(f"{what} '{one_line(text)[:40]}'")
        return ""


def _weapon(weapon: Weapon, dropped: list[str]) -> Weapon:
    name = one_line(weapon.name).replace('"', "'")[: limits.NAME].rstrip() or "attack"

    def held(what: str, number: int, least: int, most: int) -> int:
        if (kept := within(number, least, most)) != number:
            dropped.append(f"the {what} of {name}, {number}. It has {kept}.")
        return kept

    return replace(
        weapon,
        name=name,
        bonus=None if weapon.bonus is None else held("bonus", weapon.bonus, -MOST_BONUS, MOST_BONUS),
        damage=_dice(weapon.damage, f"the damage of {name},", dropped),
        damage_type=one_line(weapon.damage_type).casefold()[: limits.NAME],
        range=held("range", weapon.range, 0, LONGEST_RANGE),
        swings=held("swings", weapon.swings, 1, limits.TURNS),
        rider=_ability(weapon.rider) if weapon.rider else None,
    )


def _ability(ability: Ability) -> Ability:
    return replace(ability, name=printable(ability.name), note=printable(ability.note))
