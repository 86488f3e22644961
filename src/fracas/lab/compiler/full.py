"""The part of the template that a fight needs if it is played in full."""

from fracas.dice.notation import reparse
from fracas.lab.arena import SPEND
from fracas.lab.compiler.abilities import Abilities
from fracas.lab.compiler.builder import TO, Builder
from fracas.lab.compiler.maps import add_map
from fracas.lab.compiler.meanings import Meanings
from fracas.lab.compiler.saves import Saves
from fracas.lab.compiler.sheets import add_combatant
from fracas.lab.compiler.stores import Stores
from fracas.lab.compiler.tables import code_of, fill
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables as row
from fracas.lab.kernel.codes import Moment, Phase, Spend, Status, Way
from fracas.lab.uncovered import Uncovered
from fracas.model.commands import Doing
from fracas.model.effect import PHYSICAL, Effect, Save
from fracas.rules.abilities.figures import Figures
from fracas.rules.actions.costs import EXTRA_ACTION
from fracas.rules.combat.percentile import place_of
from fracas.rules.combat.round_die import CAUSE
from fracas.rules.combat.strike import CHARGING_LABEL
from fracas.rules.space.reach import into_melee

AREA_TARGETS = {"half": 0, "all": k.MOST}


def add_the_full_way(build: Builder) -> None:
    meanings, saves = Meanings(build), Saves(build)
    abilities = Abilities(meanings, saves, Stores(build))
    _rule_set(meanings, saves)
    _options(build)
    _roster(build)
    _turns(build)
    for who in build.people:
        add_combatant(abilities, who)
    for effect in build.state.effects.values():
        _effect(meanings, saves, effect)
    if build.state.zones:
        add_map(meanings)
    _faces(meanings)
    abilities.grant_all()
    meanings.check_immunities()
    for name, purpose in build.words.purposes.items():
        for at, who in enumerate(build.people):
            build.t.own_key[at, purpose] = build.key(who.id, name)


def _rule_set(meanings: Meanings, saves: Saves) -> None:
    build, t, rules, words = meanings.build, meanings.build.t, meanings.build.survey.rules, meanings.words
    attacks, zero, tests = rules.attacks, rules.zero, rules.tests
    if rules.stats:
        build.read_levels()
    t.hitting, t.wounding, t.dying = (code_of(Way, each.mechanism) for each in (attacks, rules.damage, zero))
    t.party_becomes, t.dies_outright, t.fights_on = code_of(Status, zero.party), zero.death_saves, zero.fights_on
    t.criticals, t.point, t.damage_die = attacks.criticals, attacks.point, rules.damage.die
    t.leather_up_to, t.critical_key = rules.damage.leather_up_to, build.key("gm", "critical")
    t.test_dice = build.programs.add(reparse(tests.dice)) if tests else k.NONE
    t.always_fails = tests.always_fails if tests else 0
    if len(attacks.places) >= k.BODY_PLACES or len(zero.deadly_from) > k.AT_ONCE:
        raise Uncovered(f"the rules {rules.id}")
    if places := list(attacks.places):
        fill(t.body_place, [0, *(1 + places.index(place_of(roll, attacks.places)) for roll in range(1, 101))])
    if deadly := list(zero.deadly_from):  # the last holds for any that is greater
        fill(t.deadly_from, deadly + [deadly[-1]] * (k.AT_ONCE - len(deadly)))
    t.winning, t.charging = meanings.from_nobody(attacks.winning), meanings.from_nobody(attacks.charging)
    t.physical, t.typeless = words.facts(PHYSICAL), words.place("")
    t.extra_action, t.charge_label = words.effect(EXTRA_ACTION), words.effect(CHARGING_LABEL)
    t.concentration_save, t.concentration_stat = saves.of(Save("con", 0)), words.stat("concentration")
    t.death_stat = words.stat("death")


def _options(build: Builder) -> None:
    t, options = build.t, build.state.options
    targets = options.get("area_targets", "half")
    t.area_targets = AREA_TARGETS[targets] if targets in AREA_TARGETS else int(targets)
    t.spend = code_of(Spend, options.get(SPEND, "all"))
    t.counts_actions = bool(build.state.zones) and options.get("count_actions") != "false"
    t.sticky_links = options.get("sticky_links") == "true"
    t.closing_provokes = options.get("closing_provokes") == "true"
    t.interrupts, t.defends = int(options.get("interrupts", 1)), int(options.get("defends", 1))
    t.flanking = options.get("flank") == "true"
    penalty = into_melee(build.state)
    t.shots_stray = penalty == "random"
    t.into_melee = 0 if penalty in ("disadvantage", "random") else int(penalty)


def _roster(build: Builder) -> None:
    t, survey = build.t, build.survey

    def having(trigger: str) -> int:
        return build.mask(lambda who: any(each.trigger == trigger for each in survey.triggered[who.id]))

    t.linkable, t.lingering = t.size, build.mask(lambda who: who.lingers)
    t.defenders = build.mask(lambda who: who.reaction and who.reaction.ally)
    t.gifted, t.has_counters = build.mask(lambda who: who.abilities), build.mask(lambda who: who.counters)
    t.has_aura = having("at enemy turn start") if build.state.zones else 0
    t.can_counter = having("when an enemy casts")
    build.each(t.comes_in, lambda who: survey.arrivals.get(who.id, 0))
    build.each(t.hp, lambda who: k.ENDLESS if who.hp is None else who.hp)


def _turns(build: Builder) -> None:
    t, system, declare = build.t, build.system, build.system.declare
    t.repeats_a_swing, t.phases = bool(system.swings or build.survey.rules.attacks.swings), len(system.phases)
    for phase in Phase:
        name = phase.name.lower()
        t.phase_at[phase] = system.phases.index(name) if name in system.phases else k.NONE
    if declare:
        t.declares, t.declares_spells = True, declare.spells
        t.orders_are_optional, t.has_choices = declare.optional, bool(declare.choices)


def _effect(meanings: Meanings, saves: Saves, effect: Effect) -> None:
    build, index, until = meanings.build, meanings.build.index, effect.until
    source = build.state.combatants.get(effect.source) or build.state.combatants[effect.on]
    found = meanings.pattern(effect.label, Figures(source, Doing(effect.source, effect.label, effect.slot)))
    found.on, found.source, found.slot = index[effect.on], index.get(effect.source, k.NONE), effect.slot
    found.magic, found.concentration = effect.magic, index.get(effect.concentration, k.NONE)
    found.each_round, found.ends_on_damage, found.escape = effect.each_round, effect.ends_on_damage, bool(effect.escape)
    if until:
        found.until, found.whose = code_of(Moment, until.moment), index.get(until.who, k.NONE)
        found.round, found.armed = until.round, until.armed
    if effect.damage:
        found.damage = build.programs.add(reparse(effect.damage))
        found.damage_type = meanings.words.place(effect.damage_type)
    if effect.save:
        found.save, found.dc = saves.of(effect.save), effect.save.dc or 0
    if effect.save_on_damage:
        found.save_on_damage, found.dc = saves.of(effect.save_on_damage), effect.save_on_damage.dc or 0
    build.tables.persons.rows[found.on].effects |= 1 << build.tables.effects.append(found)
    build.t.effect_count += 1


def _faces(meanings: Meanings) -> None:
    build, t, parts = meanings.build, meanings.build.t, meanings.tables.face_parts
    t.die_name, t.gm_key = build.tables.name(CAUSE), build.key("gm", "damage")
    for at, chain in enumerate(build.survey.faces):
        for part in chain:
            damage = build.programs.add(reparse(part.damage)) if part.damage else k.NONE
            effect = meanings.from_nobody(part.effect)
            parts.append(row.Face(TO[part.to], damage, effect, bool(part.effects), part.effects == "end", part.morale))
        t.first_part[at + 1] = len(parts.rows)
