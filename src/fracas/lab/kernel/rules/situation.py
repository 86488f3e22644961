"""The facts that `if` and `unless` test, and the modifiers that hold by them."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has, members
from fracas.lab.kernel.codes import Kind, Lately
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import CALM, Doing, Situation
from fracas.lab.kernel.rules.meanings import giver, held
from fracas.lab.kernel.tables import Clause
from fracas.lab.kernel.template import Template


@inlined
def in_force(t: Template, f: Fray, who: int, situation: Situation, kinds: int) -> int:
    """A set of their modifiers, which is good until their effects change."""
    return _in_force(t, f, who, situation, kinds) if f.people[who].kinds & kinds else 0


@jitted
def _in_force(t: Template, f: Fray, who: int, situation: Situation, kinds: int) -> int:
    found = 0
    for at in range(f.people[who].held):
        modifier = held(t, f, who, at)
        if modifier.kind & kinds and holds(t, f, who, modifier.when, situation, f.held_by[who, at]):
            found |= 1 << at
    return found


@inlined
def hindrance(t: Template, f: Fray, who: int, kinds: int) -> bool:
    return in_force(t, f, who, CALM, kinds) != 0


@inlined
def effects_with(t: Template, f: Fray, who: int, kind: int) -> int:
    found = 0
    for at in members(in_force(t, f, who, CALM, kind)):
        found |= giver(f, who, at)
    return found


@inlined
def holds(t: Template, f: Fray, who: int, when: int, situation: Situation, effect: int) -> bool:
    return when == k.NONE or _holds(t, f, who, when, situation, effect)


@jitted
def _holds(t: Template, f: Fray, who: int, when: int, situation: Situation, effect: int) -> bool:
    while when != k.NONE:
        clause = t.clauses[when]
        is_so = _is_so(f, who, clause, situation)
        if not is_so and situation.other != k.NONE:
            is_so = _is_so_of(t, f, who, situation.other, clause, effect)
        if is_so == clause.unless:
            return False
        when = clause.next
    return True


@inlined
def _is_so(f: Fray, who: int, clause: Clause, situation: Situation) -> bool:
    if clause.facts & situation.facts or clause.own_labels & f.people[who].labels:
        return True
    if clause.lately & Lately.SELF_SURPRISED and has(f.surprised, who):
        return True
    wounded = _is_wounded(f, who, clause.lately & Lately.HURT, clause.lately & Lately.BLOODIED)
    return wounded or situation.damage <= clause.damage_at_most


@inlined
def _is_so_of(t: Template, f: Fray, who: int, other: int, clause: Clause, effect: int) -> bool:
    theirs, lately = f.people[other], clause.lately
    if has(clause.others, other) or clause.other_labels & theirs.labels or clause.immunities & theirs.immunities:
        return True
    if lately & Lately.TARGET_SURPRISED and has(f.surprised, other):
        return True
    if lately & Lately.SOURCE and effect != k.NONE and f.effects[effect].source == other:
        return True
    if lately & Lately.ALLY_BESIDE_TARGET and _ally_beside(t, f, who, other):
        return True
    if clause.my_labels & theirs.borne:
        for each in members(theirs.effects):
            if t.meanings[f.effects[each].meaning].label & clause.my_labels and f.effects[each].source == who:
                return True
    wounded = _is_wounded(f, other, lately & Lately.TARGET_HURT, lately & Lately.TARGET_BLOODIED)
    return wounded or f.hp[other] <= clause.hp_at_most


@inlined
def _is_wounded(f: Fray, who: int, hurt: int, bloodied: int) -> bool:
    most = f.people[who].max_hp
    return (hurt != 0 and f.hp[who] < most) or (bloodied != 0 and 2 * f.hp[who] <= most)


@inlined
def _ally_beside(t: Template, f: Fray, who: int, target: int) -> bool:
    near = f.people[target].engaged if t.has_map else f.present
    for each in members(near & ~t.others[who] & f.standing & t.fighters & ~(1 << who | 1 << target)):
        if not f.people[each].kinds & Kind.NO_ACTIONS:
            return True
    return False


@inlined
def facing(doing: Doing, other: int) -> Situation:
    return Situation(doing.facts, other, doing.damage)
