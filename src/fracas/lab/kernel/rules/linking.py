"""Making and breaking links, and who is within reach of whom."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing
from fracas.lab.kernel.bits import earliest, has, members, size, with_bit
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules.meanings import bearing
from fracas.lab.kernel.tables import Person, Weapon
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation


@jitted
def engage(t: Template, f: Fray, who: int, target: int, at_reach: bool) -> None:
    mine, theirs = f.people[who], f.people[target]
    if not has(mine.links, target):
        f.clock += 1
        f.linked_at[who, target] = f.linked_at[target, who] = f.clock
    mine.links, theirs.links = mine.links | 1 << target, theirs.links | 1 << who
    mine.engaged, theirs.engaged = mine.engaged | 1 << target, theirs.engaged | 1 << who
    mine.holds_off = with_bit(mine.holds_off, target, at_reach)
    theirs.holds_off &= ~(1 << who)
    mine.at_reach = with_bit(mine.at_reach, target, at_reach)
    theirs.at_reach = with_bit(theirs.at_reach, who, at_reach)
    tracing.note(f, who, Operation.ENGAGE, target, int(at_reach))
    follow_links(t, f, 1 << who | 1 << target)


@jitted
def unlink(t: Template, f: Fray, who: int, others: int) -> None:
    for other in members(others):
        _let_go(f.people[other], 1 << who)
    _let_go(f.people[who], others)
    follow_links(t, f, others | 1 << who)


@inlined
def _let_go(person: Person, others: int) -> None:
    person.links &= ~others
    person.engaged &= ~others
    person.at_reach &= ~others
    person.holds_off &= ~others


@inlined
def follow_links(t: Template, f: Fray, changed: int) -> None:
    """Wards and auras come and go with them."""
    if t.lending:
        for who in members(changed & ~t.fixtures):
            bearing(t, f, who)


@inlined
def at_reach(f: Fray, who: int, other: int) -> bool:
    return has(f.people[who].at_reach, other)


@jitted
def melee_of(f: Fray, who: int) -> int:
    """It leaves them in `f.queue` too, in the order in which they were found."""
    found, at = 1 << who, 0
    f.queue[0] = who
    while at < size(found):
        each = f.queue[at]
        while f.people[each].engaged & ~found:
            other = earliest(f.people[each].engaged & ~found, f.linked_at[each])
            f.queue[size(found)] = other
            found |= 1 << other
        at += 1
    return found


@inlined
def in_zone(f: Fray, zone: int, among: int) -> int:
    return among & f.occupants[zone + 1]


@inlined
def within(distance: int, most: int) -> bool:
    return 0 <= distance <= most


@inlined
def within_reach(t: Template, f: Fray, who: int, weapon: Weapon) -> int:
    """All whom it can strike."""
    person = f.people[who]
    if person.zone == k.NONE:  # there is no map, or it is a lair
        return f.present
    if not weapon.ranged:
        facing = person.at_reach if weapon.reach else person.engaged & ~person.at_reach
        return facing | in_zone(f, person.zone, ~f.standing)
    found = 0
    for zone in range(t.zones):
        if within(t.in_sight[person.zone, zone], weapon.zones):
            found |= in_zone(f, zone, f.present)
    return found


@jitted
def first_reaching(t: Template, f: Fray, who: int, target: int, or_ranged: bool) -> int:
    """Of their weapons, or NONE."""
    for each in range(t.sheets[who].weapons, t.sheets[who].bare_hands):
        weapon = t.weapons[each]
        at_hand = (or_ranged or not weapon.ranged) and not f.people[who].broken & weapon.bit
        if at_hand and has(within_reach(t, f, who, weapon), target):
            return each
    return k.NONE
