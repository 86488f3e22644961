"""Whether foes stand or run."""

from fracas.lab.kernel import morale as short_morale
from fracas.lab.kernel.bits import bit_if, first, has, members, size
from fracas.lab.kernel.codes import Kind, Status
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import jitted
from fracas.lab.kernel.rules import status
from fracas.lab.kernel.rules.situation import hindrance
from fracas.lab.kernel.template import Template
from fracas.rules.combat.morale import FIRST_DEATH, HALF


@jitted
def check_if_due(t: Template, f: Fray, side_members: int) -> None:
    side, counted = t.side[first(side_members)], side_members & t.fighters & f.present
    due = HALF if 2 * size(counted & ~f.standing) >= size(counted) else FIRST_DEATH
    if counted & (f.gone if due == HALF else f.dead) and f.side_checks[side] < due:
        f.side_checks[side] = due
        check(t, f, counted & t.has_morale, short_morale.MOST_PASSES)


@jitted
def check(t: Template, f: Fray, among: int, most_passes: int) -> None:
    """A kind with no score holds."""
    if not t.has_morale:
        return
    able = running = 0
    for who in members(among & f.standing):
        able |= bit_if(not hindrance(t, f, who, Kind.NO_ACTIONS), who)
    left = able
    while left:
        lead = first(left)
        kind = left & t.kin[lead]
        left &= ~kind
        if f.kind_passes[t.kind[lead]] < most_passes:
            running |= short_morale.those_who_run(t, f, kind) if has(t.has_morale, lead) else 0
            f.kind_passes[t.kind[lead]] += int(kind & ~running != 0)
    while able:
        kind = able & t.kin[first(able)]
        able &= ~kind
        for who in members(kind & running):
            status.change(t, f, who, Status.FLED)
