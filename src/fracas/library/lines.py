"""A creature's abilities and riders as their lines, and how much of each plays by itself."""

import re

from fracas.books.catalog import rule_set_of_creature
from fracas.books.weapons import completed
from fracas.model.ability import Ability
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature
from fracas.model.notation import ability_line, weapon_text

SAVE = re.compile(r"DC:? ?([0-9]{1,2}) (\w{3})\w* (?:or \w+ )?sav|\b(\w{3})\w* Saving Throw: DC ([0-9]{1,2})", re.I)


def lines_of(creature: Creature) -> list[tuple[Ability, str]]:
    riders = [(weapon.rider, weapon_text(weapon)) for weapon in creature.weapons if weapon.rider]
    return riders + [(each, ability_line(each)) for each in creature.abilities]


def weapons_in_full(creature: Creature) -> tuple[Weapon, ...]:
    """With the figures that its game gives them by their names."""
    rules = rule_set_of_creature(creature.rules)
    return tuple(completed(each, rules) for each in creature.weapons) if rules else creature.weapons


def how_played(ability: Ability) -> str:
    if not ability.played:
        return "by hand"
    return "in part" if ability.note else "played"


def saves_named(note: str) -> list[tuple[str, str]]:
    """Each as its stat and its DC."""
    return [((each[2] or each[3]).lower(), each[1] or each[4]) for each in SAVE.finditer(note)]
