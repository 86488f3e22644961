"""What an ability costs besides an action."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing
from fracas.lab.kernel.codes import Cost, Kind, Per
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules.situation import hindrance
from fracas.lab.kernel.tables import Ability, Counter
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation


@inlined
def with_lowest_slot(t: Template, f: Fray, row: int) -> int:
    """The ability as it would be used now, or NONE if no slot will do."""
    ability = t.abilities[row]
    if not ability.needs_slot:
        return row
    for level in range(ability.slot, k.SLOT_LEVELS):
        cast = t.by_who[ability.by_slot, level]
        if cast != k.NONE and f.counters[t.listed[t.abilities[cast].prices_end - 2]].left:  # its last price
            return cast
    return k.NONE


@inlined
def left_in(f: Fray, counter: Counter) -> int:
    return counter.left if counter.spent_in in (k.NONE, _now(f, counter)) else counter.most


@inlined
def _now(f: Fray, counter: Counter) -> int:
    return f.round if counter.per == Per.ROUND else f.step_began


@inlined
def lack(t: Template, f: Fray, ability: Ability) -> bool:
    who, person = ability.user, f.people[ability.user]
    for at in range(ability.prices, ability.prices_end, 2):
        if left_in(f, f.counters[t.listed[at]]) < t.listed[at + 1]:
            return True
    if f.hp[who] < ability.hp_cost or (ability.forgoes and person.parries >= t.sheets[who].attacks):
        return True
    if ability.cost != Cost.REACTION:
        return False
    return person.reaction_spent or person.used != 0 or hindrance(t, f, who, Kind.NO_REACTIONS)


@jitted
def pay(t: Template, f: Fray, ability: Ability) -> None:
    who, person = ability.user, f.people[ability.user]
    for at in range(ability.prices, ability.prices_end, 2):
        counter = f.counters[t.listed[at]]
        counter.left = max(0, left_in(f, counter) - t.listed[at + 1])
        if counter.per == Per.ANY_TURN or counter.per == Per.ROUND:
            counter.spent_in = _now(f, counter)
        if counter.slot:
            tracing.note(f, who, Operation.SPEND, k.NONE, counter.slot)
    person.reaction_spent |= ability.cost == Cost.REACTION
    if ability.forgoes:
        person.parries = t.sheets[who].attacks if ability.forgoes_all else person.parries + 1
