"""Steps, and the bots' turns in them, on the short way."""

from fracas.lab import tally
from fracas.lab.kernel import dice, formulas, harm, morale, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import either, first, has, members, nth, size
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation

ALL_ACT, ONE_AT_RANDOM, THE_FIRST = range(3)  # who of a step takes it
WHO_BITS = k.MOST.bit_length()
WHO_MASK = (1 << WHO_BITS) - 1


@inlined
def able(f: Fray) -> int:
    return f.taking & ~f.skipping


@jitted
def take_step(t: Template, f: Fray, step: int, together: bool, pick: int) -> int:
    """Returns those who took it."""
    up = step & able(f)
    if t.morale_in_phase:
        up = _check_morale(t, f, up)
    if pick and up:
        up = 1 << (any_of(t, f, up, t.pick_key) if pick == ONE_AT_RANDOM else first(up))
    if up & f.down and t.death_saves:
        harm.death_saves(t, f, up & f.down)
    f.at_once = step if together else 0
    left = up & f.standing
    while left and not f.over:
        who = first(left if t.groups == 1 else _earliest(t, left))
        _take_turn(t, f, who)
        left &= f.standing & ~(1 << who)
    if f.falling:
        _drop_the_falling(t, f)
    return up


@inlined
def any_of(t: Template, f: Fray, among: int, key: int) -> int:
    return nth(t, among, dice.die(f, key, size(among)) - 1)


@inlined
def _earliest(t: Template, left: int) -> int:
    return left & t.group[0] or left & t.group[1] or left


@jitted
def _check_morale(t: Template, f: Fray, up: int) -> int:
    for side in range(1, t.sides):
        if up & t.side_members[side]:
            morale.check_if_due(t, f, side)
    harm.decide(t, f)
    return up & able(f)


@jitted
def _drop_the_falling(t: Template, f: Fray) -> None:
    fallen, dead = f.falling, f.doomed
    f.falling = f.doomed = 0
    harm.drop(t, f, fallen, dead)


@inlined
def note_turn(t: Template, f: Fray, who: int) -> None:
    f.acted |= 1 << who
    f.acted_this_round |= 1 << who
    f.foe_run = either(bool(t.is_foe[who]), f.foe_run + 1, 0)
    f.outcome[tally.FOE_RUN] = max(f.outcome[tally.FOE_RUN], f.foe_run)
    tracing.note(f, who, Operation.TURN, k.NONE, 0)


@inlined
def side_first(t: Template, who: int) -> int:
    return either(bool(t.is_foe[who]), tally.FOES_FIRST, tally.PARTY_FIRST)


@inlined
def pick_up(f: Fray, who: int) -> None:
    f.holder = who
    tracing.note(f, who, Operation.PICK_UP, k.NONE, 0)


@inlined
def _take_turn(t: Template, f: Fray, who: int) -> None:
    if has(t.fighters, who):
        if not f.acted:
            f.outcome[tally.FIRST] = tally.NEITHER if harm.simultaneous(t, f) else side_first(t, who)
        note_turn(t, f, who)
        if t.has_object and f.holder == k.NONE and not f.mishap:
            pick_up(f, who)
    swings, blow = t.swings[who], t.first_swing[who]
    if swings == 1 and not t.elaborate:
        enemies = f.standing & ~f.falling & t.enemies[who]
        if enemies:
            harm.strike(t, f, who, aim(t, f, who, enemies), blow)
    elif swings:
        _swing(t, f, who, swings, blow)


@jitted
def _swing(t: Template, f: Fray, who: int, swings: int, blow: int) -> None:
    times = 1
    if t.swings_program[who] != k.NONE:
        times = max(1, formulas.whole(formulas.value(t, f, t.swings_program[who])))
    for swing in range(swings * times):
        if t.aims and has(f.declared, who):
            target = f.aimed[who]
            if not has(f.standing, target):
                return
        else:
            enemies = f.standing & ~f.falling & t.enemies[who]
            if not enemies:
                return
            target = aim(t, f, who, enemies)
        harm.strike(t, f, who, target, blow + swing % swings)
        if f.over:
            return


@inlined
def aim(t: Template, f: Fray, who: int, enemies: int) -> int:
    if not t.focus:
        return any_of(t, f, enemies, k.OWN_KEYS * who + k.TO_AIM)
    weakest = (2 * k.ENDLESS) << WHO_BITS  # hit points, and below them whose they are, so that it takes no branch
    for each in members(enemies):
        weakest = min(weakest, f.hp[each] << WHO_BITS | each)
    return weakest & WHO_MASK
