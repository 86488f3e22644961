"""Weapons as rows."""

from fracas.books.weapons import bare_hands, listed_as
from fracas.dice.notation import reparse, terms
from fracas.lab.compiler.builder import Builder
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables as row
from fracas.model.combatant import UNARMED, Combatant, Weapon
from fracas.model.meaning import plain_name
from fracas.model.zones import ZONE_FEET
from fracas.rules.combat import hitting
from fracas.rules.turns.swings import swings_with


def weapon_row(build: Builder, who: Combatant, weapon: Weapon) -> row.Weapon:
    """All that it has in common with an ability's attack."""
    facts = ("ranged" if weapon.range else "melee", f"with {plain_name(weapon.name)}", *weapon.qualities)
    bonus = hitting.to_hit(who, weapon) if build.survey.rules.attacks.mechanism == "d20" else weapon.bonus or 0
    dice = terms(reparse(weapon.damage)) if weapon.damage else []
    found = row.Weapon(
        name=0, facts=build.words.facts(facts), to_hit=bonus, ranged=bool(weapon.range),
        zones=weapon.range // ZONE_FEET, reach=weapon.reach, damage_type=build.words.place(weapon.damage_type),
        own_dice=bool(weapon.damage), sides=dice[0].sides if dice else 0, ignores=weapon.ignores,
        strength=weapon.strength, damage_bonus=weapon.damage_bonus, parry_bonus=weapon.parry_bonus,
    )  # fmt: skip
    found.row, found.row_end = build.tables.listed.add_all(weapon.row)
    return found


def own_weapon_row(build: Builder, who: Combatant, weapon: Weapon) -> row.Weapon:
    """Of one on their sheet, or of UNARMED."""
    survey, rules = build.survey, build.survey.rules
    struck = bare_hands(rules) if weapon is UNARMED else weapon
    found, entry = weapon_row(build, who, struck), listed_as(weapon, rules)
    found.name, found.improvised = build.tables.name(weapon.name), struck == UNARMED
    found.swings = 1 if build.system.swings else swings_with(build.state, who, weapon)
    natural = entry and rules.weapons and entry.name in rules.weapons.natural
    found.brittle = weapon is not UNARMED and not natural
    found.damage = _damage(build, who, struck)
    if survey.usable[who.id]:  # for bots to weigh abilities against
        found.worth = build.tables.by_who(lambda target: survey.appraiser.swing(who, weapon, target).worth)
        found.chance = build.tables.by_who(lambda target: survey.appraiser.swing(who, weapon, target).chance)
    return found


def _damage(build: Builder, who: Combatant, weapon: Weapon) -> int:
    rule, formula = build.survey.rules.damage, build.system.weapon_damage
    if rule.mechanism == "dice" and formula:
        return build.programs.of(formula, who, build.side(who.side))
    dice = weapon.damage
    if rule.mechanism == "row" and weapon.row:
        dice = "d6"
    elif rule.mechanism == "soaked":
        dice = dice or f"d{rule.die}"
    return build.programs.add(reparse(dice)) if dice else k.NONE
