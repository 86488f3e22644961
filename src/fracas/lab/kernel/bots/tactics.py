"""What a bot strikes with, and at whom."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import turns
from fracas.lab.kernel.bits import size
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import taking
from fracas.lab.kernel.tables import Routine
from fracas.lab.kernel.template import Template


@inlined
def enemies(t: Template, f: Fray, who: int) -> int:
    return f.standing & ~f.falling & t.enemies[who]


@inlined
def is_whole(t: Template, f: Fray, who: int, routine: Routine) -> bool:
    """Whether they still have the weapons for it."""
    sheet, broken = t.sheets[who], f.people[who].broken
    if routine.last_resort:
        return size(broken) == sheet.bare_hands - sheet.weapons
    return not routine.needs & broken


@inlined
def best_routine(t: Template, f: Fray, who: int) -> int:
    for each in range(t.sheets[who].routines, t.sheets[who].routines_end):
        if is_whole(t, f, who, t.routines[each]):
            return each
    return k.NONE


@inlined
def swings(t: Template, f: Fray, who: int, routine: int) -> int:
    """How many."""
    if routine == k.NONE:
        return 0
    if not t.repeats_a_swing:
        return t.routines[routine].weapons_end - t.routines[routine].weapons
    return max(0, taking.swings_with(t, f, who, t.weapons[weapon_of(t, routine, 0)]) - f.people[who].parried)


@inlined
def weapon_of(t: Template, routine: int, swing: int) -> int:
    return t.listed[t.routines[routine].weapons + (0 if t.repeats_a_swing else swing)]


@inlined
def shoots(t: Template, routine: int) -> bool:
    return t.weapons[weapon_of(t, routine, 0)].ranged


@jitted
def target(t: Template, f: Fray, who: int, among: int) -> int:
    return turns.aim(t, f, who, among)
