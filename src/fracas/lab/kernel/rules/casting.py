"""`cast` and `use`."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing
from fracas.lab.kernel.bits import bit_if
from fracas.lab.kernel.codes import Cost, Kind, Phase, Takes
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Doing
from fracas.lab.kernel.rules import costs, effects, harm, paying, reactions, saves, using
from fracas.lab.kernel.rules.situation import hindrance
from fracas.lab.kernel.tables import Ability
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation

IN_TURN = Cost.ACTION | Cost.BONUS_ACTION


@jitted
def is_legal(t: Template, f: Fray, ability: Ability, again: bool) -> bool:
    """Of one that can be paid for, at targets that it can take."""
    who, cost = ability.user, cost_of(ability, again)
    if cost == Cost.LEGENDARY:
        return f.up != 1 << who and not hindering(t, f, ability)
    if cost == Cost.BONUS_ACTION and f.people[who].bonus_action:
        return False
    return not cost & IN_TURN or costs.allows(t, f, who, _takes(cost), _phase(ability, again))


@inlined
def hindering(t: Template, f: Fray, ability: Ability) -> bool:
    kinds = (Kind.NO_ACTIONS | Kind.NO_SPELLS) if ability.is_spell else Kind.NO_ACTIONS
    return hindrance(t, f, ability.user, kinds)


@inlined
def cost_of(ability: Ability, again: bool) -> int:
    return ability.repeats if again else ability.cost


@inlined
def _takes(cost: int) -> int:
    return Takes.STANDARD if cost == Cost.ACTION else Takes.NOTHING


@inlined
def _phase(ability: Ability, again: bool) -> int:
    return Phase.SPELLS if ability.is_spell and not again else Phase.NONE


@jitted
def cast(t: Template, f: Fray, row: int, again: bool, targets: int, blind: bool) -> None:
    ability = t.abilities[row]
    who, cost, is_spell = ability.user, cost_of(ability, again), ability.is_spell and not again
    tracing.begin(f, who, ability.name)
    tracing.note_name(f, who, Operation.USE, ability.name)
    if cost & IN_TURN:
        costs.take(t, f, who, _takes(cost), _phase(ability, again))
        f.about_to_cast &= ~bit_if(is_spell, who)
        f.people[who].bonus_action |= cost == Cost.BONUS_ACTION and t.counts_actions
    if not again:
        paying.pay(t, f, ability)
    if is_spell:
        if cost & IN_TURN and f.people[who].engaged and reactions.interrupted(t, f, who, f.present):
            return
        effects.end_those(t, f, who, Kind.ENDS_ON_ATTACKING)
        if t.can_counter & t.others[who] and using.countered(t, f, ability):
            return
    if ability.hp_cost and not again:
        harm.take(t, f, who, k.NONE, ability.hp_cost, ability.hp_cost, False, 0)
    if again or ability.test == k.NONE or saves.passes(t, f, ability):
        using.play(t, f, Doing(row, ability.steps, ability.facts, 0, k.NONE, k.NONE), targets, blind, again)
