"""Moving between zones, and getting into a melee and out of it. Each command returns whether the rules allow it."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing
from fracas.lab.kernel.bits import bit_if, has, members
from fracas.lab.kernel.codes import Border, Phase, Takes
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import attack, costs, linking, reactions
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation
from fracas.rules.combat.strike import CHARGING


@inlined
def _is_free_to_leave(t: Template, f: Fray, who: int, leaving: int) -> bool:
    return not (f.people[who].engaged or (t.sticky_links and leaving))


@jitted
def move(t: Template, f: Fray, who: int, zone: int) -> bool:
    person, cost = f.people[who], Takes.MOVE
    if not linking.within(t.by_open_ways[person.zone, zone], t.sheets[who].stride):
        if t.border[person.zone, zone] != Border.DIFFICULT:
            return False
        cost = Takes.BOTH
    if not (_is_free_to_leave(t, f, who, person.links) and costs.allows(t, f, who, cost, Phase.MOVEMENT)):
        return False
    costs.take(t, f, who, cost, Phase.MOVEMENT)
    _arrive(t, f, who, zone)
    return True


@inlined
def _arrive(t: Template, f: Fray, who: int, zone: int) -> None:
    if f.people[who].links:
        linking.unlink(t, f, who, f.people[who].links)
    if zone != f.people[who].zone:
        f.occupants[f.people[who].zone + 1] &= ~(1 << who)
        f.occupants[zone + 1] |= 1 << who
        f.people[who].zone = zone
        tracing.note(f, who, Operation.MOVE, k.NONE, zone)


@jitted
def engage(t: Template, f: Fray, who: int, target: int, at_reach: bool) -> bool:
    """The target is a standing enemy in the same zone."""
    person, leaving = f.people[who], 0
    linked = has(person.engaged, target)
    if linked and (at_reach or not linking.at_reach(f, who, target)):
        return False
    if not (person.engaged and has(linking.melee_of(f, who), target)):
        leaving = person.links & ~f.people[target].links
        if not _is_free_to_leave(t, f, who, leaving):
            return False
    if not costs.allows(t, f, who, Takes.MOVE, Phase.MOVEMENT):
        return False
    costs.take(t, f, who, Takes.MOVE, Phase.MOVEMENT)
    if not linked:
        linking.unlink(t, f, who, leaving)
        _close_with(t, f, who, target, at_reach)
        return True
    provokes = t.closing_provokes and has(f.people[target].holds_off, who)
    if not (provokes and reactions.interrupted(t, f, who, 1 << target)):
        linking.engage(t, f, who, target, False)
    return True


@jitted
def _close_with(t: Template, f: Fray, who: int, target: int, at_reach: bool) -> bool:
    if reactions.evades(t, f, target, who):
        return False
    linking.engage(t, f, who, target, at_reach)
    return True


@jitted
def disengage(t: Template, f: Fray, who: int) -> bool:
    if not (f.people[who].links and costs.allows(t, f, who, Takes.MOVE, Phase.MOVEMENT)):
        return False
    costs.take(t, f, who, Takes.MOVE, Phase.MOVEMENT)
    if not reactions.interrupted(t, f, who, f.present):
        linking.unlink(t, f, who, f.people[who].links)
    return True


@jitted
def open_to_a_charge(t: Template, f: Fray, who: int, enemies: int) -> int:
    here, found = f.people[who].zone, 0
    if here == k.NONE or f.people[who].links or not costs.allows(t, f, who, Takes.BOTH, Phase.MOVEMENT):
        return 0
    for target in members(enemies):
        there = f.people[target].zone
        found |= bit_if((there == here or t.border[here, there] == Border.OPEN) and not f.people[target].links, target)
    for guard in members(f.reacting & t.defenders):
        ally = f.people[guard].ally
        if ally != k.NONE and f.people[guard].zone == f.people[ally].zone and reactions.holds(t, f, guard):
            found &= ~(1 << ally)
    return found


@jitted
def charge(t: Template, f: Fray, who: int, target: int, row: int) -> None:
    """At one who is open to it."""
    tracing.begin(f, who, t.weapons[row].name)
    costs.take(t, f, who, Takes.BOTH, Phase.MOVEMENT)
    _arrive(t, f, who, f.people[target].zone)
    if _close_with(t, f, who, target, t.weapons[row].reach):
        attack.swing(t, f, who, target, row, CHARGING if t.charging == k.NONE else 0, True)
