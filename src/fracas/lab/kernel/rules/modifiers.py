"""What modifies a roll, and the roll itself."""

from fracas.lab.kernel import dice, formulas
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import members
from fracas.lab.kernel.codes import Kind, Purpose
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import NO_ARMOUR, Armour, Roll, Situation
from fracas.lab.kernel.rules import figures, jobs, triggers
from fracas.lab.kernel.rules.meanings import giver, held
from fracas.lab.kernel.rules.situation import in_force
from fracas.lab.kernel.tables import Modifier
from fracas.lab.kernel.template import Template

OWN = Kind.ATTACKS | Kind.ADVANTAGE | Kind.DISADVANTAGE | Kind.CRITICAL_ON
GUARDS = Kind.AC | Kind.LEAST_AC
AGAINST = (
    Kind.ATTACKERS | Kind.ATTACKERS_ADVANTAGE | Kind.ATTACKERS_DISADVANTAGE | Kind.EXPOSED | Kind.ALWAYS_HIT | GUARDS
)
OF_SAVES = Kind.SAVES | Kind.SAVE_ADVANTAGE | Kind.SAVE_DISADVANTAGE | Kind.FAILS_SAVES
ADVANTAGES = Kind.ADVANTAGE | Kind.ATTACKERS_ADVANTAGE | Kind.SAVE_ADVANTAGE
DISADVANTAGES = Kind.DISADVANTAGE | Kind.ATTACKERS_DISADVANTAGE | Kind.SAVE_DISADVANTAGE


@inlined
def begin(roll: Roll, who: int, bonus: int) -> None:
    roll.who, roll.bonus, roll.critical_on = who, bonus, 20
    roll.dice = roll.spares = roll.used = roll.armour = 0
    roll.advantage = roll.disadvantage = roll.fails = roll.exposed = roll.sure = False


@inlined
def edge_of(roll: Roll) -> int:
    return int(roll.advantage) - int(roll.disadvantage)


@jitted
def for_attack(t: Template, f: Fray, roll: Roll, target: int, facts: int) -> None:
    who, theirs = roll.who, Situation(facts, roll.who, 0)
    barred = ADVANTAGES if in_force(t, f, target, theirs, Kind.ELUSIVE) else 0
    for at in members(in_force(t, f, who, Situation(facts, target, 0), OWN & ~barred)):
        _add(t, f, roll, who, at)
    armour = NO_ARMOUR
    for at in members(in_force(t, f, target, theirs, AGAINST & ~barred)):
        if held(t, f, target, at).kind & GUARDS:
            armour = with_guard(t, target, armour, held(t, f, target, at))
        else:
            _add(t, f, roll, target, at)
    roll.armour += armour.added + armour.to_least


@inlined
def with_guard(t: Template, who: int, armour: Armour, guard: Modifier) -> Armour:
    if guard.kind == Kind.AC:
        return Armour(armour.added + guard.number, armour.to_least)
    return Armour(armour.added, max(armour.to_least, guard.number - t.sheets[who].ac))


@inlined
def for_save(t: Template, f: Fray, roll: Roll, stat: int, also: int, situation: Situation) -> None:
    for at in members(in_force(t, f, roll.who, situation, OF_SAVES)):
        if held(t, f, roll.who, at).stat in (0, stat, also):
            _add(t, f, roll, roll.who, at)


@jitted
def _add(t: Template, f: Fray, roll: Roll, bearer: int, at: int) -> None:
    modifier = held(t, f, bearer, at)
    if modifier.kind == Kind.FAILS_SAVES:
        roll.fails = True
    elif modifier.kind == Kind.CRITICAL_ON:
        roll.critical_on = min(roll.critical_on, modifier.number)
    elif modifier.when_needed:
        last = jobs.room(f, roll.spares, k.AT_ONCE)
        roll.spare[last], roll.spare_effect[last], roll.spares = f.held[bearer, at], giver(f, bearer, at), last + 1
    else:
        roll.advantage |= modifier.kind & ADVANTAGES != 0
        roll.disadvantage |= modifier.kind & DISADVANTAGES != 0
        roll.exposed |= modifier.kind == Kind.EXPOSED
        roll.sure |= modifier.kind == Kind.ALWAYS_HIT
        roll.bonus += modifier.number
        roll.used |= giver(f, bearer, at)
        if modifier.dice != k.NONE:
            last = jobs.room(f, roll.dice, k.AT_ONCE)
            roll.added[last], roll.dice = modifier.dice, last + 1


@inlined
def roll_d20(t: Template, f: Fray, roll: Roll, purpose: int) -> int:
    """The total. It leaves the face that counted in `roll.face`."""
    key, edge = dice.key_of(t, roll.who, purpose), edge_of(roll)
    dice.begin(f, key)
    roll.face = dice.next_die(f, 20)
    if edge:
        roll.face = dice.kept(roll.face, dice.next_die(f, 20), edge > 0)
    total = roll.face + roll.bonus + added_dice(t, f, roll)
    dice.end(f, key)
    return total


@inlined
def added_dice(t: Template, f: Fray, roll: Roll) -> int:
    total = 0
    for at in range(roll.dice):
        total += formulas.next_part(t, f, roll.added[at], k.AS_WRITTEN)
    return total


@jitted
def rolled_apart(t: Template, f: Fray, roll: Roll) -> int:
    key = dice.key_of(t, roll.who, Purpose.ADDED_DICE)
    dice.begin(f, key)
    total = added_dice(t, f, roll)
    dice.end(f, key)
    return total


@jitted
def make_up(t: Template, f: Fray, roll: Roll, short: int) -> int:
    added = 0
    for at in range(roll.spares):
        spare = t.modifiers[roll.spare[at]]
        if 0 < short - added <= spare.most:
            added += amount_of(t, f, roll.who, spare)
            triggers.use_up(t, f, roll.spare_effect[at])
    return added


@inlined
def amount_of(t: Template, f: Fray, who: int, modifier: Modifier) -> int:
    return modifier.number if modifier.dice == k.NONE else figures.rolled(t, f, who, modifier.dice, modifier.purpose, 0)
