"""Whether foes stand or run, on the short way."""

from fracas.lab.kernel import formulas, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import first, has, members, size
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation
from fracas.rules.combat.morale import FIRST_DEATH, HALF

MOST_PASSES = 2  # after which a kind fights to the death


@inlined
def after_losses(t: Template, f: Fray, lost: int) -> None:
    if t.morale_at_deaths:
        for who in members(lost & ~t.party):
            check_if_due(t, f, t.side[who])


@jitted
def check_if_due(t: Template, f: Fray, side: int) -> None:
    from_side = t.side_members[side] & t.fighters
    while True:
        out = from_side & ~f.standing
        due = HALF if 2 * size(out) >= size(from_side) else FIRST_DEATH
        shaken = out & ~t.down & ~t.stable if due == HALF else out & f.dead
        if not shaken or f.side_checks[side] >= due:
            return
        f.side_checks[side] = due
        _check(t, f, from_side & f.standing & t.has_morale)
        if not t.morale_at_deaths:  # with which those who have just fled may call for the next check at once
            return


@jitted
def _check(t: Template, f: Fray, left: int) -> None:
    while left:
        lead = first(left)
        kind = left & t.kin[lead]
        left &= ~kind
        if f.kind_passes[t.kind[lead]] >= MOST_PASSES:
            continue
        running = those_who_run(t, f, kind)
        if running != kind:
            f.kind_passes[t.kind[lead]] += 1
        f.standing &= ~running
        f.taking &= ~running
        if f.holder != k.NONE and has(running, f.holder):
            f.holder = k.NONE
        tracing.note_each(f, running, Operation.FLED)


@jitted
def those_who_run(t: Template, f: Fray, kind: int) -> int:
    lead, running = first(kind), 0
    total = formulas.roll(t, f, t.morale_dice, t.morale_key[lead], k.AS_WRITTEN)[0]
    tracing.note(f, lead, Operation.MORALE, k.NONE, total)
    for who in members(kind):
        if total > t.morale[who if has(t.has_morale, who) else lead]:
            running |= 1 << who
    return running
