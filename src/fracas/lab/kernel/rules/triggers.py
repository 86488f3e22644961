"""Which traits and reactions a moment sets off."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has, members
from fracas.lab.kernel.codes import Chore, Cost, Fact, Kind, Status, Trigger
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import CALM, NOTHING, Doing, Situation
from fracas.lab.kernel.rules import jobs, paying
from fracas.lab.kernel.rules.meanings import end_effects, held
from fracas.lab.kernel.rules.situation import effects_with, hindrance, holds, in_force
from fracas.lab.kernel.tables import Ability
from fracas.lab.kernel.template import Template

GRANTED = k.MOST - 1  # among someone's abilities, the place of one that an effect grants
NOT_INHERITED = Fact.MAGIC | Fact.SPELL | Fact.MAGICAL
FOR_THE_FALLEN = (
    Trigger.ON_DEATH, Trigger.WHEN_DROPPING, Trigger.WHEN_HIT, Trigger.WHEN_DAMAGED, Trigger.WHEN_FAILING_A_SAVE,
)  # fmt: skip


@inlined
def with_trigger(t: Template, f: Fray, who: int, trigger: int) -> int:
    """A set of their abilities, to be given to `due` one at a time, since each may spend what the next needs."""
    if has(t.sheets[who].triggers, trigger) or f.people[who].kinds & Kind.GRANTS:
        return _with_trigger(t, f, who, trigger)
    return 0


@jitted
def _with_trigger(t: Template, f: Fray, who: int, trigger: int) -> int:
    sheet, found = t.sheets[who], 0
    for at in range(sheet.usable - sheet.triggered):
        if t.abilities[t.listed[sheet.triggered + at]].trigger == trigger:
            found |= 1 << at
    for at in members(in_force(t, f, who, CALM, Kind.GRANTS)):
        granted = t.by_who[held(t, f, who, at).grants, who]
        if granted != k.NONE and t.abilities[granted].trigger == trigger:
            f.crowded |= has(found, GRANTED)
            f.granted[who, trigger], f.granted_by[who, trigger] = granted, f.held_by[who, at]
            found |= 1 << GRANTED
    return found


@jitted
def due(t: Template, f: Fray, who: int, trigger: int, at: int, situation: Situation) -> Doing:
    """NOTHING, unless its trigger has come and it can be paid for."""
    if at == GRANTED:
        row, effect = f.granted[who, trigger], f.granted_by[who, trigger]
    else:
        row, effect = t.listed[t.sheets[who].triggered + at], k.NONE
    ability = t.abilities[row]
    if (ability.chosen and not is_preset(f, ability)) or (ability.in_melee and not situation.facts & Fact.MELEE):
        return NOTHING
    if not (_is_able(t, f, ability) and holds(t, f, who, ability.when, situation, effect)):
        return NOTHING
    row = paying.with_lowest_slot(t, f, row)
    if row == k.NONE or paying.lack(t, f, t.abilities[row]):
        return NOTHING
    facts = ability.facts | (situation.facts & ~NOT_INHERITED)
    return Doing(row, ability.steps, facts, situation.damage, situation.other, k.NONE)


@inlined
def is_preset(f: Fray, ability: Ability) -> bool:
    person = f.people[ability.user]
    return (person.presets | person.answer) & ability.preset != 0


@inlined
def _is_able(t: Template, f: Fray, ability: Ability) -> bool:
    who, standing = ability.user, has(f.standing, ability.user)
    if ability.cost == Cost.REACTION:
        return standing and not (ability.is_spell and hindrance(t, f, who, Kind.NO_SPELLS))
    if ability.test != k.NONE:
        return standing and not hindrance(t, f, who, Kind.NO_REACTIONS)
    if standing or f.people[who].status == Status.FLED:
        return standing
    return ability.trigger in FOR_THE_FALLEN or (ability.even_at_zero and not has(f.gone, who))


@jitted
def fire(t: Template, f: Fray, ability: Ability) -> None:
    paying.pay(t, f, ability)
    if ability.granted:
        use_up(t, f, 1 << f.granted_by[ability.user, ability.trigger])


@jitted
def rest_of(t: Template, f: Fray, found: Doing, played: int) -> None:
    ability = t.abilities[found.ability]
    if found.steps & ~played or ability.has_more:
        near = f.people[ability.user].links & ~t.fixtures
        jobs.go_on_later(f, Chore.SET_OFF, only(found, ~played), near)


@inlined
def only(doing: Doing, steps: int) -> Doing:
    return Doing(doing.ability, doing.steps & steps, doing.facts, doing.damage, doing.other, doing.drained)


@inlined
def set_off(t: Template, f: Fray, who: int, trigger: int, situation: Situation) -> None:
    candidates = with_trigger(t, f, who, trigger)
    if candidates:
        _set_off(t, f, who, trigger, situation, candidates)


@jitted
def _set_off(t: Template, f: Fray, who: int, trigger: int, situation: Situation, candidates: int) -> None:
    for at in members(candidates):
        found = due(t, f, who, trigger, at, situation)
        if found.ability != k.NONE:
            fire(t, f, t.abilities[found.ability])
            rest_of(t, f, found, 0)


@jitted
def use_up(t: Template, f: Fray, used: int) -> None:
    for each in members(used):
        end_effects(t, f, (1 << each) & effects_with(t, f, f.effects[each].on, Kind.ENDS_ONCE_USED))
