"""The traits and reactions that change a hit as it comes."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import first, members
from fracas.lab.kernel.codes import Do, Trigger
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import NO_ARMOUR, Armour, Doing, Situation
from fracas.lab.kernel.rules import by_type, figures, jobs, lasting, modifiers, saves, triggers
from fracas.lab.kernel.rules.situation import holds
from fracas.lab.kernel.tables import Ability
from fracas.lab.kernel.template import Template


@jitted
def as_hit(t: Template, f: Fray, who: int, situation: Situation, margin: int) -> bool:
    """False if the hit is turned. It leaves those that will lessen its damage in `f.impact`."""
    for at in members(triggers.with_trigger(t, f, who, Trigger.WHEN_HIT)):
        found = triggers.due(t, f, who, Trigger.WHEN_HIT, at, situation)
        if found.ability != k.NONE and _guard(t, f, t.abilities[found.ability], situation) > max(0, margin):
            triggers.fire(t, f, t.abilities[found.ability])
            triggers.rest_of(t, f, found, _put_on_self(t, f, found))
            return False
    tested, impact = False, f.impact
    for at in members(triggers.with_trigger(t, f, who, Trigger.WHEN_HIT)):
        found = triggers.due(t, f, who, Trigger.WHEN_HIT, at, situation)
        if found.ability == k.NONE:
            continue
        ability = t.abilities[found.ability]
        if _guard(t, f, ability, situation) > 0 or (tested and ability.test != k.NONE):
            continue
        tested |= ability.test != k.NONE
        triggers.fire(t, f, ability)
        if saves.passes(t, f, ability):
            triggers.rest_of(t, f, found, _put_on_self(t, f, found) | ability.lessening | ability.stopping)
            if ability.stopping:
                return False
            last = jobs.room(f, impact.lessenings, k.AT_ONCE)
            impact.lessening[last], impact.lessenings = found.ability, last + 1
    return True


@jitted
def _guard(t: Template, f: Fray, ability: Ability, situation: Situation) -> int:
    """What it would add to its user's armour class."""
    who = ability.user
    armour = _with_meaning(t, f, who, NO_ARMOUR, ability.modifiers, situation)
    for at in members(ability.own_effects):
        meaning = t.steps[ability.first_step + at].guard
        if not f.people[who].borne & t.meanings[meaning].label:
            armour = _with_meaning(t, f, who, armour, meaning, situation)
    return armour.added + armour.to_least


@jitted
def _with_meaning(t: Template, f: Fray, who: int, armour: Armour, meaning: int, situation: Situation) -> Armour:
    for each in range(t.meanings[meaning].modifiers, t.meanings[meaning].modifiers_end):
        modifier = t.modifiers[each]
        if modifier.kind & modifiers.GUARDS and holds(t, f, who, modifier.when, situation, k.NONE):
            armour = modifiers.with_guard(t, who, armour, modifier)
    return armour


@jitted
def _put_on_self(t: Template, f: Fray, found: Doing) -> int:
    ability = t.abilities[found.ability]
    for at in members(ability.own_effects):
        lasting.put_on(t, f, found, t.steps[ability.first_step + at], 1 << ability.user)
    return ability.own_effects


@jitted
def as_damaged(t: Template, f: Fray, who: int, situation: Situation) -> None:
    for at in members(triggers.with_trigger(t, f, who, Trigger.WHEN_DAMAGED)):
        found = triggers.due(t, f, who, Trigger.WHEN_DAMAGED, at, situation)
        if found.ability != k.NONE and comes_first(t.abilities[found.ability]):
            ability = t.abilities[found.ability]
            triggers.fire(t, f, ability)
            triggers.rest_of(t, f, found, _put_on_self(t, f, found) | ability.lessening)
            lessen(t, f, ability, found.damage)


@inlined
def comes_first(ability: Ability) -> bool:
    return ability.lessening != 0 or (ability.chosen and ability.own_effects != 0)


@jitted
def lessen(t: Template, f: Fray, ability: Ability, damage: int) -> None:
    """What is in `f.dealt`."""
    for at in members(ability.lessening):
        step, total = t.steps[ability.first_step + at], by_type.total_of(f.dealt)
        if step.does == Do.HALVE:
            by_type.scale(f.dealt, total // 2)
        else:
            less = figures.rolled(t, f, ability.user, step.amount, ability.purpose, damage)
            by_type.scale(f.dealt, max(0, total - max(0, less)))


@jitted
def as_dropping(t: Template, f: Fray, who: int, situation: Situation) -> int:
    for at in members(triggers.with_trigger(t, f, who, Trigger.WHEN_DROPPING)):
        found = triggers.due(t, f, who, Trigger.WHEN_DROPPING, at, situation)
        if found.ability == k.NONE:
            continue
        ability, passed = t.abilities[found.ability], True
        triggers.fire(t, f, ability)
        played = (ability.surviving | ability.saving) if ability.surviving else 0
        for test in members(played & ability.saving):
            passed &= saves.against(t, f, found, t.steps[ability.first_step + test], 1 << who, 0)[0] != 0
        if passed:
            triggers.rest_of(t, f, found, played)
        if passed and ability.surviving:
            stays = t.steps[ability.first_step + first(ability.surviving)]
            return max(1, min(f.people[who].max_hp, figures.number(t, f, stays.amount, found.damage)))
    return 0
