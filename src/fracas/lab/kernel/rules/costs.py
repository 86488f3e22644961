"""The two actions of a turn, and the phases of a side's."""

from fracas.lab.kernel import formulas
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has
from fracas.lab.kernel.codes import Kind, Takes
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules.situation import hindrance
from fracas.lab.kernel.template import Template


@inlined
def counted(t: Template, f: Fray, who: int) -> bool:
    return t.counts_actions and has(f.up, who)


@inlined
def has_extra_action(t: Template, f: Fray, who: int) -> bool:
    return f.people[who].borne & t.extra_action != 0 or hindrance(t, f, who, Kind.EXTRA_ACTION)


@jitted
def allows(t: Template, f: Fray, who: int, cost: int, phase: int) -> bool:
    """Whether they are up and on their feet, its phase has not passed, and they have the actions for it."""
    if not has(f.up & f.standing, who) or k.NONE < t.phase_at[phase] < f.phase:
        return False
    if cost == Takes.NOTHING or not t.counts_actions:
        return True
    person, formula, extra = f.people[who], t.sheets[who].actions, int(has_extra_action(t, f, who))
    allowed = 2 if formula == k.NONE else formulas.whole(formulas.value(t, f, formula))
    enough = allowed + extra - person.actions >= (2 if cost == Takes.BOTH else 1)
    return enough and (cost == Takes.MOVE or person.standard <= extra)


@inlined
def take(t: Template, f: Fray, who: int, cost: int, phase: int) -> None:
    f.acting = who
    enter(t, f, phase)
    if cost != Takes.NOTHING and t.counts_actions:
        f.people[who].actions += 2 if cost == Takes.BOTH else 1
        f.people[who].standard += int(cost != Takes.MOVE)


@inlined
def enter(t: Template, f: Fray, phase: int) -> None:
    f.phase = max(f.phase, t.phase_at[phase])
