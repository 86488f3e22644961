"""The effects that an ability puts on."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import bit_if, first, has, members
from fracas.lab.kernel.codes import Fact, Kind, Moment, Purpose
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Doing, Situation
from fracas.lab.kernel.rules import effects, figures
from fracas.lab.kernel.rules.meanings import held
from fracas.lab.kernel.rules.situation import in_force
from fracas.lab.kernel.tables import Effect, Step
from fracas.lab.kernel.template import Template
from fracas.model import limits


@inlined
def keeps_off(t: Template, f: Fray, who: int, step: Step, facts: int) -> bool:
    names, immune = t.meanings[t.patterns[step.effect].meaning].same_as, has(step.immune, who)
    if f.people[who].immunities & names:
        for at in members(in_force(t, f, who, Situation(facts, k.NONE, 0), Kind.IMMUNE)):
            immune |= held(t, f, who, at).labels & names != 0
    return immune


@jitted
def put_on(t: Template, f: Fray, doing: Doing, step: Step, targets: int) -> None:
    pattern, source, bearers = t.patterns[step.effect], t.abilities[doing.ability].user, 0
    for who in members(targets & ~f.gone):
        bearers |= bit_if(not keeps_off(t, f, who, step, doing.facts), who)
    if not bearers or (pattern.concentration != k.NONE and not has(f.standing, source)):
        return
    rounds, dc = _rounds(t, f, source, doing, step), figures.number(t, f, step.dc, doing.damage)
    for who in members(bearers):
        at = effects.begin(t, f, who, pattern.meaning)
        f.effects[at] = pattern
        f.effects[at].dc, f.effects[at].magic = dc, doing.facts & Fact.MAGIC != 0
        _until(f, f.effects[at], step, rounds, source, who)
        effects.put_on(t, f, at, who)
        effects.follow_meanings(t, f, who)


@inlined
def _rounds(t: Template, f: Fray, source: int, doing: Doing, step: Step) -> int:
    if step.amount == k.NONE:
        return 0
    count = figures.rolled(t, f, source, step.amount, Purpose.DURATION, doing.damage)
    return max(1, min(limits.ROUNDS, count * step.rounds_in_each))


@inlined
def _until(f: Fray, effect: Effect, step: Step, rounds: int, source: int, bearer: int) -> None:
    in_turn = first(f.up) if f.acting == k.NONE and f.up else f.acting
    if step.until == Moment.ROUNDS:
        effect.until, effect.whose, effect.round = step.until, in_turn, f.round + rounds
    elif step.until == Moment.THIS_TURN:
        effect.until, effect.armed = Moment.END, True
        effect.whose = source if has(f.begun, source) else in_turn
        if effect.whose == k.NONE or not has(f.begun, effect.whose):
            effects.end_with_round(effect, f.round)
    elif step.until != Moment.NONE:
        effect.until, effect.whose = step.until, source if step.mine else bearer
        if not has(f.taking, effect.whose):
            effects.end_with_round(effect, f.round + 1)
