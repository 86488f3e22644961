"""Whether an attack may be made on a map, what it costs, and the reactions around it."""

from fracas.lab.kernel import dice, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import first, has, size
from fracas.lab.kernel.codes import Phase, Purpose, Takes
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import NOTHING
from fracas.lab.kernel.rules import costs, linking, reactions, strike, taking
from fracas.lab.kernel.tables import Weapon
from fracas.lab.kernel.template import Template


@inlined
def attack(t: Template, f: Fray, who: int, target: int, row: int) -> None:
    """It does nothing if the rules would refuse it. The target is within reach."""
    person, weapon = f.people[who], t.weapons[row]
    cost = Takes.NOTHING if _goes_on(t, f, who, weapon) else Takes.STANDARD
    phase = Phase.MISSILES if weapon.ranged else Phase.MELEE
    if _all_parried(t, f, who) or not costs.allows(t, f, who, cost, phase):
        return
    tracing.begin(f, who, weapon.name)
    costs.take(t, f, who, cost, phase)
    if weapon.ranged and person.engaged and reactions.interrupted(t, f, who, person.engaged):
        person.swung = person.swings_allowed = 0
    else:
        swing(t, f, who, target, row, 0, False)


@inlined
def _all_parried(t: Template, f: Fray, who: int) -> bool:
    person, bare_hands = f.people[who], t.weapons[t.sheets[who].bare_hands]
    return person.parried > 0 and person.parried + person.swung >= taking.swings_with(t, f, who, bare_hands)


@jitted
def swing(t: Template, f: Fray, who: int, target: int, row: int, bonus: int, charging: bool) -> None:
    weapon = t.weapons[row]
    if t.has_map:
        _count_swing(t, f, who, weapon)
        if weapon.ranged and t.shots_stray:
            target = _strays(t, f, who, target)
    if f.reacting & t.defenders:
        target = reactions.defend(t, f, who, target)
    if t.flanking and not weapon.ranged:
        bonus += reactions.flank(t, f, who, target)
    strike.strike(t, f, who, target, row, bonus, charging, NOTHING)


@inlined
def _strays(t: Template, f: Fray, who: int, target: int) -> int:
    melee = linking.melee_of(f, target)
    others = size(melee & ~(1 << who))
    if others < 2:
        return target
    face = dice.die(f, dice.key_of(t, who, Purpose.STRAY), others)
    for at in range(size(melee)):
        face -= int(f.queue[at] != who)
        if not face:
            return f.queue[at]
    return target


@inlined
def _goes_on(t: Template, f: Fray, who: int, weapon: Weapon) -> bool:
    if not 0 < f.people[who].swung < f.people[who].swings_allowed:
        return False
    return f.swung_with[who, first(weapon.bit)] < taking.swings_with(t, f, who, weapon)


@inlined
def _count_swing(t: Template, f: Fray, who: int, weapon: Weapon) -> None:
    person, sheet, allowed = f.people[who], t.sheets[who], taking.swings_with(t, f, who, weapon)
    by_the_system = t.swings_program[who] != k.NONE
    if not (person.swung or by_the_system or sheet.multiattack != k.NONE or allowed > 1):
        return
    allowed = (allowed if by_the_system else max(allowed, sheet.multiattack)) - person.parried
    if not _goes_on(t, f, who, weapon):
        if not (has(f.up, who) and (allowed > 1 or person.swung or person.parried)):
            return
        person.swung, person.swings_allowed = 0, allowed
        for each in range(sheet.bare_hands - sheet.weapons + 1):
            f.swung_with[who, each] = 0
    person.swung += 1
    f.swung_with[who, first(weapon.bit)] += 1
