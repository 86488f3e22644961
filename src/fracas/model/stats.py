"""What a combatant's stat is when nobody typed it, so that every system runs on every encounter."""

from collections.abc import Callable
from math import ceil

from fracas.model.combatant import Combatant

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SYNONYMS = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
    **dict.fromkeys(("hitpoints", "hit_points", "stamina"), "hp"),
    **dict.fromkeys(("armour", "armor", "armour_class", "armor_class"), "ac"),
    "initiative": "init",
    "agility": "ag",
}
PLAIN: dict[str, float] = {
    **dict.fromkeys(ABILITIES, 10),
    "ac": 10,
    "speed": 30,
    "tokens": 2,
    "slots": 10,
    "load": 5,
    "rating": 4,
    "init_dice": 1,
}
WEAPON_INITIATIVE = "weapon_initiative"  # what the weapon in hand adds, as a stat for a system's formula
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
WORDS = {"hd": "d8", "pace": "people", "size": "medium"}


def stat(who: Combatant, name: str) -> float:
    if name in who.stats:
        return who.stats[name]
    return DERIVED[name](who) if name in DERIVED else PLAIN.get(name, 0)


def word(who: Combatant, name: str) -> str:
    return who.words.get(name) or WORDS.get(name, "")


def modifier(who: Combatant, ability: str) -> int:
    return int((stat(who, ability) - 10) // 2)


DERIVED: dict[str, Callable[[Combatant], float]] = {
    "init": lambda who: modifier(who, "dex"),
    "dex": lambda who: 10 + 2 * who.stats.get("init", 0),
    "reflex": lambda who: who.stats.get("dex_save", modifier(who, "dex")),
    "perception": lambda who: stat(who, "init"),
    "move": lambda who: 4 * stat(who, "speed"),
    "level": lambda who: min(10, max(1, ceil((who.max_hp or 0) / 8))),
    "score": lambda who: 10 + stat(who, "init"),
    "i": lambda who: 3 * stat(who, "dex"),
    "ag": lambda who: 3 * stat(who, "dex"),
    "a": lambda who: who.stats.get("multiattack") or max((weapon.swings for weapon in who.weapons), default=1),
}

# The same in words, for `fracas systems ID`.
DERIVATIONS = {
    "init": "the Dex modifier",
    "dex": "10 + 2 x init",
    "reflex": "dex_save, or else the Dex modifier",
    "perception": "init",
    "move": "4 x speed",
    "level": "hp / 8, from 1 to 10",
    "score": "10 + init",
    "i": "3 x dex",
    "ag": "3 x dex",
    "a": "attacks a turn",
}
