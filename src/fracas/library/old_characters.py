"""A ready-made character of each old-school class at each level, for `add Ada pc like="cleric 3"`."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from fracas.books.classes import Class, find_class
from fracas.books.lookup import find_ability
from fracas.library.arithmetic import average_roll, bonus_to_hit
from fracas.library.writing import written_on
from fracas.model.creature import Creature, Rules

SOURCE = "ose"
RULES: Rules = "osr"
NAME = re.compile(r"\s*([a-z][a-z -]{2,20}?)\s*([1-9][0-9]?)\s*")
MOST_HIT_DICE = 9  # later levels bring a fixed number of hit points


@cache
def _kits() -> dict[str, Any]:
    import tomllib

    return tomllib.loads(Path(__file__).with_name("old_characters.toml").read_text(encoding="utf-8"))


def names() -> list[str]:
    kinds = filter(None, map(find_class, _kits()))
    return [_name(kind, level) for kind in kinds for level in range(1, kind.highest + 1)]


def named(name: str) -> list[Creature]:
    found = NAME.fullmatch(name.casefold())
    kind = find_class(found[1]) if found else None
    if not (found and kind and kind.name in _kits() and int(found[2]) <= kind.highest):
        return []
    return [_character(kind, int(found[2]))]


def _name(kind: Class, level: int) -> str:
    return f"{kind.name.capitalize()} {level}"


def _character(kind: Class, level: int) -> Creature:
    """The first hit die is at its highest, and the rest are average."""
    kit, stats, slots = _kits()[kind.name], kind.stats_at(level), kind.slots_at(level)
    dice = min(level, MOST_HIT_DICE)
    hp = kind.die + average_roll(dice - 1, kind.die) + (level - dice) * kind.later_hp
    bonus = bonus_to_hit(stats["thac0"])
    line = re.sub(r"\{([0-9])\}", lambda own: f"{bonus + int(own[1]):+}", " ".join(kit["sheet"].split()))
    caster = kit.get("spells_of", kind.name)
    spells = [each for row in _kits()[caster].get("spells", [])[: len(slots)] for each in row]
    # Where two classes have a spell of one name, the books put the owner before one of them.
    whose = f"{caster}'s "
    own = filter(None, (find_ability(RULES, "", each) for each in spells if each.startswith(whose)))
    character = Creature(
        _name(kind, level), RULES, SOURCE, hp=hp, stats={"level": level, **stats}, text=kit["text"],
        words={"class": kind.name, "type": "humanoid", "hd": f"d{kind.die}"}, spell_slots=slots,
        knows=tuple(each for each in spells if not each.startswith(whose)),
        abilities=tuple(replace(each, name=each.name.removeprefix(whose), from_book="") for each in own),
    )  # fmt: skip
    return written_on(character, line)
