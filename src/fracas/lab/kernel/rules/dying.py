"""The mechanisms for having no hit points left, and death saves."""

from fracas.lab.kernel import dice, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has, members
from fracas.lab.kernel.codes import Chore, Purpose, Status, Way
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import CALM
from fracas.lab.kernel.rules import jobs, modifiers, status, triggers
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation


@jitted
def at_zero(t: Template, f: Fray, who: int, past: int, critical: bool) -> None:
    if t.dying == Way.DROP:
        _by_dropping(t, f, who, past, critical)
    elif t.dying == Way.BRINK:
        status.drop(t, f, who, _becomes(t, who, past > 0))
    elif past:
        jobs.later(f, Chore.CRITICAL, 1 << who).number = past


@inlined
def _becomes(t: Template, who: int, killed: bool) -> int:
    if has(t.lingering, who):
        return Status.DOWN
    return t.party_becomes if has(t.party, who) and not killed else Status.DEAD


@inlined
def _by_dropping(t: Template, f: Fray, who: int, past: int, critical: bool) -> None:
    outright = past > 0 and past >= f.people[who].max_hp
    if has(f.standing, who):
        status.drop(t, f, who, _becomes(t, who, t.dies_outright and (outright or not t.death_saves)))
    elif t.death_saves and not has(t.lingering, who):
        status.change(t, f, who, Status.DEAD if outright else Status.DOWN)
        if not outright:
            _mark(t, f, who, 0, 2 if critical else 1)


@inlined
def as_round_ends(t: Template, f: Fray) -> None:
    if t.dying != Way.BRINK:
        return
    for who in members(f.down & ~t.lingering):
        if not f.hp[who]:
            status.change(t, f, who, Status.DEAD)


@jitted
def follow_hit_points(t: Template, f: Fray, who: int) -> None:
    if not f.hp[who] and has(f.standing, who):
        at_zero(t, f, who, 0, False)
    elif f.hp[who] and f.people[who].status != Status.FLED:
        status.change(t, f, who, Status.UP)


@jitted
def death_saves(t: Template, f: Fray, dying: int) -> None:
    dying &= f.down
    for at, who in enumerate(members(dying)):
        roll = f.rolls[at]
        modifiers.begin(roll, who, 0)
        modifiers.for_save(t, f, roll, t.death_stat, 0, CALM)
        total = modifiers.roll_d20(t, f, roll, Purpose.DEATH_SAVE)
        tracing.note(f, who, Operation.DEATH_SAVE, k.NONE, total)
        roll.short = 10 - total
    for at, who in enumerate(members(dying)):
        roll = f.rolls[at]
        triggers.use_up(t, f, roll.used)
        if roll.face == 20:
            f.hp[who] = max(1, f.hp[who])
            status.change(t, f, who, Status.UP)
        elif roll.face != 1 and roll.short <= 0:
            _mark(t, f, who, 1, 0)
        else:
            _mark(t, f, who, 0, 2 if roll.face == 1 else 1)


@jitted
def _mark(t: Template, f: Fray, who: int, successes: int, failures: int) -> None:
    f.successes[who] += successes
    f.failures[who] += failures
    if f.failures[who] >= 3 or f.successes[who] == 3:
        status.change(t, f, who, Status.DEAD if f.failures[who] >= 3 else Status.STABLE)


@jitted
def settle_critical(t: Template, f: Fray, who: int, damage: int) -> None:
    if has(f.gone, who) or f.hp[who] or (has(f.falling, who) and f.people[who].falls_to == Status.DEAD):
        return
    face = dice.die(f, t.critical_key, 100)
    tracing.note(f, who, Operation.CRITICAL, k.NONE, face)
    if face >= t.deadly_from[min(damage, k.AT_ONCE) - 1]:
        status.drop(t, f, who, Status.DEAD)
