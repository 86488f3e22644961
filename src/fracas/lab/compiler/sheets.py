"""Each combatant as the kernel has it: what stays the same, and what changes."""

from fracas.lab.compiler.abilities import Abilities
from fracas.lab.compiler.tables import TOO_MUCH, bits, code_of, union
from fracas.lab.compiler.weapons import own_weapon_row
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables as row
from fracas.lab.kernel.codes import Cost, Preset, Status, Trigger
from fracas.lab.routines import Routine, routines
from fracas.lab.uncovered import Uncovered
from fracas.model.armour import ARMOUR, LEATHER, SHIELD, worn_on
from fracas.model.combatant import UNARMED, Combatant
from fracas.model.effect import Save
from fracas.model.meaning import plain_name
from fracas.model.stats import stat
from fracas.rules.abilities.figures import Figures, spell_mod
from fracas.rules.abilities.game_stats import figure
from fracas.rules.abilities.paying import attacks_to_give
from fracas.rules.actions.moving import stride
from fracas.rules.combat import percentile
from fracas.rules.combat.checks import ByRollingUnder
from fracas.rules.combat.opposed import SKILL
from fracas.rules.combat.reactions import PRESETS
from fracas.rules.combat.resistance import WAYS


def add_combatant(abilities: Abilities, who: Combatant) -> None:
    sheet = _figures(abilities, who)
    _weapons(abilities, sheet, who)
    _routines(abilities, sheet, who)
    _traits(abilities, sheet, who)
    _repertoire(abilities, sheet, who)
    _what_is_plain(abilities, sheet, who)
    abilities.tables.sheets.append(sheet)
    abilities.tables.persons.append(_person(abilities, who))


def _figures(abilities: Abilities, who: Combatant) -> row.Sheet:
    build, state, rules = abilities.build, abilities.state, abilities.rules

    def of(name: str) -> int:
        return figure(state, who, name) if rules.stats else 0

    tens = 10 if rules.damage.tens else 1
    if rules.tests:
        chase = ByRollingUnder(state, rules.tests).most(who, Save(rules.tests.chase))
    else:
        chase = int(stat(who, "reflex"))
    if rules.attacks.places:
        for at, place in enumerate(("", *rules.attacks.places)):
            worn = worn_on(who, place)
            build.t.armour[build.index[who.id], at] = k.LEATHER if worn == LEATHER else int(worn or of(ARMOUR))
    return row.Sheet(
        ac=int(stat(who, "ac")),
        soak=of(ARMOUR) + of(SHIELD),
        skill=of(SKILL),
        melee_skill=of(percentile.MELEE),
        missile_skill=of(percentile.MISSILE),
        strength=of("s") // tens,
        toughness=of("t") // tens,
        chase=chase,
        spell_mod=spell_mod(who),
        attacks=attacks_to_give(state, who),
        stride=stride(who),
        multiattack=int(who.stats.get("multiattack", k.NONE)),
        actions=build.programs.of(state.system.actions if state.zones else "", who, build.side(who.side)),
    )


def _weapons(abilities: Abilities, sheet: row.Sheet, who: Combatant) -> None:
    """Fill in the rows that `Stores` has kept for them."""
    first = abilities.stores.first_weapon[who.id]
    sheet.weapons, sheet.bare_hands = first, first + len(who.weapons)
    for at, weapon in enumerate((*who.weapons, UNARMED)):
        found = abilities.tables.weapons.rows[first + at] = own_weapon_row(abilities.build, who, weapon)
        found.bit = 1 << at
        if weapon.rider:
            found.rider = abilities.rider(who, weapon.name, weapon.rider)


def _routines(abilities: Abilities, sheet: row.Sheet, who: Combatant) -> None:
    tables, first = abilities.tables, sheet.weapons

    def row_of(routine: Routine, last_resort: bool = False) -> row.Routine:
        places = [(*who.weapons, UNARMED).index(weapon) for weapon in routine]
        return row.Routine(*tables.listed.add_all(first + at for at in places), bits(places), last_resort)

    rows = list(map(row_of, routines(abilities.state, who)))
    if who.weapons and abilities.rules.weapons:
        rows.append(row_of((UNARMED,), last_resort=True))
    sheet.routines, sheet.routines_end = tables.routines.add_all(rows)


def _traits(abilities: Abilities, sheet: row.Sheet, who: Combatant) -> None:
    meanings, state, label = abilities.meanings, abilities.state, abilities.rules.zero.label
    immune, resists, vulnerable = (meanings.covered(who.words.get(way, "").split(",")) for way in WAYS)
    (sheet.immune, sheet.immune_unless), (sheet.resists, sheet.resists_unless) = immune, resists
    sheet.vulnerable, sheet.vulnerable_unless = vulnerable
    if traits := [each for each in state.abilities_of(who) if each.always_on]:
        sheet.traits = meanings.with_no_effect(meanings.of_abilities(traits, Figures(who)))
    if label and state.labels_mean:
        sheet.fallen = meanings.of(label, Figures(who))
    sheet.minds_harm = any(each.when and each.trigger.startswith("at turn") for each in state.abilities_of(who))


def _repertoire(abilities: Abilities, sheet: row.Sheet, who: Combatant) -> None:
    survey = abilities.build.survey
    triggered, usable, presettable = survey.triggered[who.id], survey.usable[who.id], survey.presettable[who.id]
    if len(triggered) >= k.MOST:
        raise Uncovered(TOO_MUCH)
    rows = [abilities.own(who, each) for each in (*triggered, *usable, *presettable)]
    sheet.triggered, sheet.presettable_end = abilities.tables.listed.add_all(rows)
    sheet.usable, sheet.presettable = sheet.triggered + len(triggered), sheet.presettable_end - len(presettable)
    sheet.triggers = bits(code_of(Trigger, each.trigger) for each in triggered)
    sheet.costs = union(code_of(Cost, cost) for each in usable for cost in (each.cost, each.repeats))
    refills = {each.per for each in (*who.uses.values(), *who.counters.values())}
    sheet.refills, sheet.recharges = "turn" in refills, "recharge" in refills
    sheet.counters, sheet.counters_end = abilities.stores.counters[who.id]


def _what_is_plain(abilities: Abilities, sheet: row.Sheet, who: Combatant) -> None:
    triggered, rules = abilities.build.survey.triggered[who.id], abilities.rules
    sheet.plain_target = not (triggered or any(way in who.words for way in WAYS))
    if rules.damage.mechanism == "dice" and not (rules.attacks.winning or triggered):
        for weapon in abilities.tables.weapons.rows[sheet.weapons : sheet.bare_hands]:
            weapon.plain = weapon.damage != k.NONE and weapon.rider == k.NONE


def _person(abilities: Abilities, who: Combatant) -> row.Person:
    build, stores, reaction = abilities.build, abilities.stores, who.reaction
    person = row.Person(
        status=Status.TO_COME if who.id in build.survey.arrivals else code_of(Status, who.status),
        max_hp=k.ENDLESS if who.hp is None else who.max_hp or 0,
        presets=union(stores.preset(who, name) for name in who.presets), reaction_spent=who.reaction_spent,
        parries=who.parries, harmed_by=abilities.words.facts(who.harmed_by),
    )  # fmt: skip
    if reaction:
        person.always, person.carried, person.used = reaction.always, reaction.carried, reaction.used
        person.ally = build.index.get(reaction.ally, k.NONE)
        person.reaction = code_of(Preset, reaction.name) if reaction.name in PRESETS else Preset.ABILITY
        if reaction.name in (plain_name(each.name) for each in abilities.state.abilities_of(who)):
            person.answer = stores.preset(who, reaction.name)
    return person
