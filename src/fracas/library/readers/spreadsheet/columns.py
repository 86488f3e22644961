"""What people call their columns."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fracas.library.cleaning import one_line
from fracas.model.creature import Rules
from fracas.model.effect import CATEGORIES
from fracas.model.stats import ABILITIES, SYNONYMS

SPELLINGS = {
    "name": "monster creature enemy foe npc character combatant monstername creaturename charactername npcname "
    "monsters creatures enemies",
    "rules": "",
    "source": "book sourcebook",
    "hp": "hitpoints hitpoint health hits avghp averagehp hpavg",
    "max_hp": "hpmax maximumhp maxhitpoints hitpointmaximum",
    "stamina": "",
    "hit_dice": "hd hitdie hpdice",
    "ac": "armourclass armorclass",
    "armour": "armor",
    "aac": "ascendingac acascending ascendingarmourclass ascendingarmorclass",
    "dac": "descendingac acdescending descendingarmourclass descendingarmorclass",
    "init": "initiative initiativebonus initbonus initiativemodifier initmod initiativemod",
    "speed": "spd",
    "move": "mv movement",
    "attack": "atk att weapon attackname",
    "attacks": "weapons attackparameters noofattacks noattacks numberofattacks attacksperround",
    "to_hit": "attackbonus atkbonus hitbonus tohitbonus ab",
    "damage": "dmg dam damagedice damageperattack",
    "damage_type": "dmgtype",
    "thac0": "thaco",
    "morale": "ml",
    "saves": "sv savingthrows savingthrow save saveas",
    "level": "lvl",
    "cr": "challenge challengerating",
    "skill": "",
    "resist": "resistances resistance damageresistances",
    "immune": "immunities immunity damageimmunities",
    "vulnerable": "vulnerabilities vulnerability damagevulnerabilities",
    "size": "",
    "flags": "",
    "counters": "",
    "text": "notes note description comments comment",
    **dict.fromkeys(CATEGORIES, ""),
    **{short: f"{long} {short}score {long}score" for long, short in SYNONYMS.items() if short in ABILITIES},
    **{
        f"{short}_mod": " ".join(name + word for name in (short, long) for word in ("mod", "modifier", "bonus"))
        for long, short in SYNONYMS.items()
        if short in ABILITIES
    },
}
KNOWN = {spelling: key for key, others in SPELLINGS.items() for spelling in (key.replace("_", ""), *others.split())}
EXPORTED = ("name", "rules", "source", "hp", "hit_dice", "ac", "attacks", "flags", "counters", "text")
VITAL = {"hp", "max_hp", "stamina", "hit_dice", "ac", "aac", "dac"}
TOTALS = ("total", "totals", "sum", "average")  # in the Name column
LONGEST = 5_000  # of a cell
TOO_MANY_CELLS = "It has more cells than the header has. Put quotes round a cell that holds the separator."
NO_ROWS = "It has a header, but no creatures beneath it."
INITIALS = ("s", "d", "c", "i", "w", "ch")  # of the abilities, where a sheet has all six
ATTACK_PARTS = {
    **{spelling: key for spelling, key in KNOWN.items() if key in ("attack", "to_hit", "damage", "damage_type")},
    **{"": "attack", "name": "attack", "hit": "to_hit", "bonus": "to_hit", "type": "damage_type", "range": "range"},
}
WHICH_ATTACK = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)?|melee|ranged|primary|secondary|first|second|third")


class Column(NamedTuple):
    title: str
    key: str  # empty if it is none of those above
    attack: str = ""  # which of several it describes, as the 2 of `Attack 2 Damage`
    part: str = ""  # and what it gives of that attack

    @property
    def stat(self) -> str:
        return "_".join(re.findall(r"[^\W_]+", self.title.casefold()))[:60]


def read_header(cells: list[str]) -> list[Column] | None:
    """None unless this row is a header. Of two columns that mean the same, the first counts, but for attacks."""
    titles = [one_line(cell[:200]) for cell in cells]
    keys = [key_of(title) for title in titles]
    if set(INITIALS) <= set(map(_squeezed, titles)):
        abilities = dict(zip(INITIALS, ABILITIES, strict=True))
        keys = [abilities.get(_squeezed(title), key) for key, title in zip(keys, titles, strict=True)]
    if exported := is_export(keys):  # whose other columns are named for stats
        keys = [
            key if key in EXPORTED and _squeezed(title) == _squeezed(key) else ""
            for key, title in zip(keys, titles, strict=True)
        ]
    if "name" in map(_squeezed, titles):  # beside which a Monster column is its kind
        keys = [
            "" if key == "name" and _squeezed(title) != "name" else key for key, title in zip(keys, titles, strict=True)
        ]
    if "name" not in keys and len(VITAL.intersection(keys)) >= 2 and not keys[0] and not any(map(str.isdigit, titles)):
        keys[0] = "name"
    if "name" not in keys or not (set(keys) - {"", "name", "text", "source"} or any(map(_numbered, titles))):
        return None
    columns, seen = [], Counter[str]()
    for title, key in zip(titles, keys, strict=True):
        seen[key] += 1
        if not exported and (numbered := _numbered(title)):
            columns.append(numbered)
        elif seen[key] > 1 and key in ATTACK_PARTS.values() and not exported:
            columns.append(Column(title, "", str(seen[key]), key))
        else:
            columns.append(Column(title, key if seen[key] == 1 else ""))
    return columns


def _numbered(title: str) -> Column | None:
    """`Attack 2`, `Damage 2`, `2nd attack to hit` or `Melee damage`."""
    which = WHICH_ATTACK.search(_squeezed(title))
    if not which:
        return None
    rest = which.string[: which.start()] + which.string[which.end() :]
    bare = re.sub("^(?:attack|atk|weapon)", "", rest)
    if bare not in ATTACK_PARTS or (which[1] and bare == rest and rest not in KNOWN) or rest == "name":
        return None
    return Column(title, "", which[1] or which[0], ATTACK_PARTS[bare])


def is_comment(cells: list[str]) -> bool:
    return len(cells) == 1 and cells[0].startswith(("#", "```"))


def is_total(name: str) -> bool:
    return name.casefold().rstrip(":") in TOTALS


def is_export(keys: Iterable[str]) -> bool:
    """Whether these are the columns that `fracas library export` writes."""
    return {"rules", "flags", "counters"}.issubset(keys)


def infer_rules(keys: set[str]) -> Rules:
    if {"stamina", "skill"} <= keys:
        return "troika"
    if keys & {"thac0", "dac", "aac"}:
        return "osr"
    if "cr" in keys:
        return "5e"
    if keys & {"morale", "death", "wands", "paralysis"}:
        return "osr"
    if keys >= set(ABILITIES):
        return "5e"
    return "osr" if "hit_dice" in keys and "hp" not in keys else "any"


def key_of(title: str) -> str:
    """`Speed (ft)` is speed, but `AC (descending)` is more than AC."""
    return KNOWN.get(_squeezed(title)) or KNOWN.get(_squeezed(re.split(r"[(\[]", title)[0]), "")


def _squeezed(title: str) -> str:
    return re.sub(r"[\W_]", "", title.casefold())
