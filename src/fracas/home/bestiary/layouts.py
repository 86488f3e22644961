"""Which boxes the creature form has under each set of rules. A stat that has none is listed under More stats."""

from functools import cache
from typing import get_args

from msgspec import Struct

from fracas.books import lookup
from fracas.books.catalog import rule_set_of_creature, style_of
from fracas.language.traits import NUMBERS
from fracas.model.armour import ARMOUR, PARTS
from fracas.model.combatant import FLAGS
from fracas.model.creature import DEFAULT_RULES, Rules
from fracas.model.effect import CATEGORIES, DAMAGE_TYPES
from fracas.model.stats import ABILITIES, SIZES

ANY_GAME = "Any game"
FLAG_LABELS = {"pc": "Player's character", "first": "Always first", "last": "Always last"}


class CreatureBox(Struct, frozen=True):
    key: str
    label: str
    hint: str = ""
    choices: tuple[str, ...] = ()
    tick: bool = False
    wide: bool = False


class CreatureBoxes(Struct, frozen=True):
    title: str
    boxes: list[CreatureBox]
    narrow: bool = False


class CreatureLayout(Struct, frozen=True, kw_only=True):
    rules: Rules
    name: str
    groups: list[CreatureBoxes]
    flags: list[CreatureBox]
    weapons: list[str]  # that need only their names
    damage_types: list[str]
    spells: list[str]  # and all else that the books have
    other_stats: list[str]


def every_layout() -> list[CreatureLayout]:
    return [_layout(each) for each in get_args(Rules)]


def name_of(rules: str) -> str:
    rule_set = rule_set_of_creature(rules)
    return rule_set.name if rule_set else ANY_GAME


@cache
def boxes_of(rules: Rules) -> dict[str, CreatureBox]:
    return {box.key: box for group in _groups(rules) for box in group.boxes}


def book_of(rules: Rules) -> str:
    """The rules in whose books its spells are looked for, until it joins a fight."""
    return rules if rule_set_of_creature(rules) else DEFAULT_RULES


def _layout(rules: Rules) -> CreatureLayout:
    rule_set = rule_set_of_creature(rules)
    return CreatureLayout(
        rules=rules,
        name=name_of(rules),
        groups=_groups(rules),
        flags=[CreatureBox(each, FLAG_LABELS.get(each, each.capitalize()), tick=True) for each in FLAGS],
        weapons=[each.name for each in rule_set.weapons.table] if rule_set and rule_set.weapons else [],
        damage_types=sorted(DAMAGE_TYPES),
        spells=sorted(lookup.ability_names(book_of(rules), "")),
        other_stats=sorted({*NUMBERS, "class", "pace", "alias", "note"} - {*boxes_of(rules), "aac", "dac"}),
    )


def _groups(rules: Rules) -> list[CreatureBoxes]:
    rule_set, old_school = rule_set_of_creature(rules), style_of(rules) == "old-school"
    hp = CreatureBox("hp", rule_set.hit_points if rule_set else "Hit points")
    kind = [CreatureBox("type", "Type"), CreatureBox("size", "Size", choices=SIZES)]
    morale = CreatureBox("morale", "Morale")
    named = {"resist": "Resistant to", "immune": "Immune to", "vulnerable": "Vulnerable to"}
    defences = CreatureBoxes("Defences", [CreatureBox(key, label, wide=True) for key, label in named.items()])
    if rule_set and rule_set.stats:
        own = {key: CreatureBox(key, each.label, tick=each.yes_or_no) for key, each in rule_set.stats.items()}
        armour = [own.pop(ARMOUR)] if ARMOUR in own else []
        if armour and rule_set.attacks.places:
            armour = [CreatureBox(ARMOUR, armour[0].label, f"A number, or {'/'.join(PARTS)}")]
        return [
            CreatureBoxes("Figures", [hp, *armour, morale, *kind]),
            CreatureBoxes("Profile", list(own.values()), narrow=True),
            defences,
        ]
    descends = "Under 10 is taken as descending" if rule_set and rule_set.armour.descending_from else ""
    figures = [hp, CreatureBox("hp_dice", "Dice for hit points"), CreatureBox("ac", "Armour class", descends)]
    figures += [CreatureBox("level", "Hit Dice") if old_school else CreatureBox("cr", "Challenge"), *kind]
    figures += [CreatureBox("speed", "Speed in feet"), CreatureBox("init", "Initiative bonus")]
    figures += [CreatureBox("multiattack", "Attacks a turn"), morale]
    if old_school:
        saves = [CreatureBox(each, each.capitalize()) for each in CATEGORIES]
        figures.append(CreatureBox("thac0", "THAC0"))
        return [CreatureBoxes("Figures", figures), CreatureBoxes("Saving throws", saves, narrow=True), defences]
    figures += [CreatureBox("spell_dc", "Spell DC"), CreatureBox("spell_attack", "Spell attack")]
    return [
        CreatureBoxes("Figures", figures),
        CreatureBoxes("Scores", [CreatureBox(each, each.capitalize()) for each in ABILITIES], narrow=True),
        CreatureBoxes(
            "Saving throws", [CreatureBox(f"{it}_save", f"{it.capitalize()} save") for it in ABILITIES], narrow=True
        ),
        defences,
    ]
