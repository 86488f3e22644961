"""Whether foes stand or run, on the short way."""

from fracas.lab.kernel import dice, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import first, has, size
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.records import Fray, Template
from fracas.lab.trace import Operation
from fracas.rules.combat.morale import FIRST_DEATH, HALF


@inlined
def after_losses(t: Template, f: Fray, lost: int) -> None:
    lost &= ~t.party
    while t.morale_at_deaths and lost:
        check_if_due(t, f, t.side[first(lost)])
        lost &= lost - 1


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
def _check(t: Template, f: Fray, members: int) -> None:
    while members:
        lead = first(members)
        kind = members & t.kin[lead]
        members &= ~kind
        if f.kind_passes[t.kind[lead]] >= 2:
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
    total = dice.roll(t, f, t.morale_dice, t.morale_key[lead], k.AS_WRITTEN)[0]
    tracing.note(f, lead, Operation.MORALE, k.NONE, total)
    while kind:
        who = first(kind)
        kind &= kind - 1
        if total > t.morale[who if has(t.has_morale, who) else lead]:
            running |= 1 << who
    return running
