"""The traits and reactions that change a hit as it comes."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import first, members
from fracas.lab.kernel.codes import Do, Kind, Trigger
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Dealt, Doing, Situation
from fracas.lab.kernel.records import Fray, Template
from fracas.lab.kernel.rules import figures, jobs, lasting, saves, triggers
from fracas.lab.kernel.rules.situation import holds
from fracas.lab.kernel.tables import Ability


@inlined
def add(f: Fray, dealt: Dealt, damage_type: int, amount: int) -> None:
    for at in range(dealt.count):
        if dealt.types[at] == damage_type:
            dealt.amounts[at] += amount
            return
    last = jobs.room(f, dealt.count, k.AT_ONCE)
    dealt.types[last], dealt.amounts[last], dealt.count = damage_type, amount, last + 1


@inlined
def total_of(dealt: Dealt) -> int:
    """Any type that has come to less than nothing is made nothing."""
    total = 0
    for at in range(dealt.count):
        dealt.amounts[at] = max(0, dealt.amounts[at])
        total += dealt.amounts[at]
    return total


@jitted
def scale(dealt: Dealt, total: int) -> None:
    whole, left = total_of(dealt), total
    for at in range(1, dealt.count):
        dealt.amounts[at] = dealt.amounts[at] * total // whole if whole else 0
        left -= dealt.amounts[at]
    dealt.amounts[0] = left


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
    who = ability.user
    least, added = _armour_of(t, f, who, ability.modifiers, situation)
    for at in members(ability.own_effects):
        meaning = t.steps[ability.first_step + at].guard
        if not f.people[who].borne & t.meanings[meaning].label:
            more = _armour_of(t, f, who, meaning, situation)
            least, added = max(least, more[0]), added + more[1]
    return least + added


@jitted
def _armour_of(t: Template, f: Fray, who: int, meaning: int, situation: Situation) -> tuple[int, int]:
    """What it takes to bring them up to its least armour class, and what it adds to that."""
    least = added = 0
    for each in range(t.meanings[meaning].modifiers, t.meanings[meaning].modifiers_end):
        modifier = t.modifiers[each]
        if modifier.kind & (Kind.AC | Kind.LEAST_AC) and holds(t, f, who, modifier.when, situation, k.NONE):
            if modifier.kind == Kind.AC:
                added += modifier.number
            else:
                least = max(least, modifier.number - t.sheets[who].ac)
    return least, added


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
        step, total = t.steps[ability.first_step + at], total_of(f.dealt)
        if step.does == Do.HALVE:
            scale(f.dealt, total // 2)
        else:
            less = figures.rolled(t, f, ability.user, step.amount, ability.purpose, damage)
            scale(f.dealt, max(0, total - max(0, less)))


@jitted
def as_dropping(t: Template, f: Fray, who: int, situation: Situation) -> int:
    for at in members(triggers.with_trigger(t, f, who, Trigger.WHEN_DROPPING)):
        found = triggers.due(t, f, who, Trigger.WHEN_DROPPING, at, situation)
        if found.ability == k.NONE:
            continue
        ability, passed = t.abilities[found.ability], True
        triggers.fire(t, f, ability)
        played = ability.surviving | ability.saving if ability.surviving else 0
        for test in members(played & ability.saving):
            passed &= saves.against(t, f, found, t.steps[ability.first_step + test], 1 << who, 0)[0] != 0
        if passed:
            triggers.rest_of(t, f, found, played)
        if passed and ability.surviving:
            stays = t.steps[ability.first_step + first(ability.surviving)]
            return max(1, min(f.people[who].max_hp, figures.number(t, f, stays.amount, found.damage)))
    return 0
