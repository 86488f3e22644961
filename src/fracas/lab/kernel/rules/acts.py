"""The steps that are over at once."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import bit_if, first, has, members
from fracas.lab.kernel.codes import Do, Kind, Status
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Doing, Situation
from fracas.lab.kernel.rules import dying, figures, harm, paying, status
from fracas.lab.kernel.rules.meanings import end_effects, held
from fracas.lab.kernel.rules.situation import hindrance, in_force
from fracas.lab.kernel.tables import Step
from fracas.lab.kernel.template import Template
from fracas.model import limits


@jitted
def act(t: Template, f: Fray, doing: Doing, step: Step, targets: int) -> None:
    reached = targets & ~f.gone
    amount = _amount(t, f, doing, step, first(reached)) if step.amount != k.NONE and reached else 0
    for who in members(reached):
        _do(t, f, doing, step, who, amount)


@inlined
def _amount(t: Template, f: Fray, doing: Doing, step: Step, target: int) -> int:
    ability = t.abilities[doing.ability]
    total = figures.rolled(t, f, ability.user, step.amount, step.purpose, doing.damage)
    if step.does == Do.HEAL and not step.on_self:
        for at in members(in_force(t, f, ability.user, Situation(doing.facts, target, 0), Kind.HEALING)):
            total += t.by_who[held(t, f, ability.user, at).by_slot, ability.slot]
    return -figures.amount(total) if step.lowers else figures.amount(total)


@inlined
def _do(t: Template, f: Fray, doing: Doing, step: Step, who: int, amount: int) -> None:
    if step.does == Do.DAMAGE:
        harm.shake_one(f, who, harm.hurt(t, f, who, amount, step.damage_type, 0))
    elif step.does == Do.HEAL and not hindrance(t, f, who, Kind.NO_HEALING):
        harm.mend(t, f, who, amount)
    elif step.does == Do.TEMP:
        f.temp_hp[who] = max(f.temp_hp[who], amount)
    elif step.does == Do.MAX_HP:
        _shift_maximum(t, f, who, amount)
    elif step.does == Do.DRAIN and doing.drained != k.NONE:
        _shift_maximum(t, f, who, -f.amounts[doing.drained, who])
    elif step.does == Do.FLEES and has(f.standing, who):
        status.change(t, f, who, Status.FLED)
    elif step.does == Do.STABILISE and has(f.down, who):
        status.change(t, f, who, Status.STABLE)
    elif step.does == Do.DIES:
        status.kill(t, f, who)
    elif step.does == Do.DROPS and f.hp[who]:
        f.hp[who] = 0
        dying.follow_hit_points(t, f, who)
    elif step.does == Do.END:
        _end(t, f, who, step)
    elif step.does == Do.REGAIN and t.by_who[step.counter, who] != k.NONE:
        counter = f.counters[t.by_who[step.counter, who]]
        counter.left = min(counter.most, paying.left_in(f, counter) + amount)


@jitted
def _shift_maximum(t: Template, f: Fray, who: int, change: int) -> None:
    person = f.people[who]
    if person.max_hp == k.ENDLESS or not change:
        return
    most = person.max_hp + change
    person.max_hp = max(1, min(limits.NUMBER, most))
    f.hp[who] = min(f.hp[who], person.max_hp)
    if change > 0:
        harm.mend(t, f, who, change)
    elif most <= 0:
        status.kill(t, f, who)


@inlined
def _end(t: Template, f: Fray, who: int, step: Step) -> None:
    for at in range(step.ends, step.ends_end):
        ending = 0
        for each in members(f.people[who].effects):
            ending |= bit_if(t.meanings[f.effects[each].meaning].same_as & t.listed[at] != 0, each)
        if ending:
            end_effects(t, f, ending)
            return
