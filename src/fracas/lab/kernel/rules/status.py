"""Dropping, dying, fleeing and getting up, with all that follows from each."""

from fracas.lab import tally
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing
from fracas.lab.kernel.bits import earliest, has, with_bit
from fracas.lab.kernel.codes import Chore, Status, Trigger
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import CALM
from fracas.lab.kernel.rules import effects, jobs, linking, taking, triggers
from fracas.lab.kernel.rules.meanings import bearing
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation


@inlined
def mark(t: Template, f: Fray, who: int, status: int) -> None:
    """Only the record of it."""
    f.people[who].status = status
    f.standing = with_bit(f.standing, who, status == Status.UP)
    f.down = with_bit(f.down, who, status == Status.DOWN)
    f.stable = with_bit(f.stable, who, status == Status.STABLE)
    f.dead = with_bit(f.dead, who, status == Status.DEAD)
    f.gone = with_bit(f.gone, who, status == Status.DEAD or status == Status.FLED)
    f.taking = f.standing | ((t.party | t.lingering) & (f.down | f.stable))


@jitted
def change(t: Template, f: Fray, who: int, status: int) -> None:
    person, stood = f.people[who], has(f.standing, who)
    f.falling &= ~(1 << who)
    if status == person.status:
        return
    if stood and has(t.heroes, who):
        f.outcome[tally.ANY_DROPPED] = 1
        f.outcome[tally.DROPPED_EARLY] |= not has(f.acted, who)
    mark(t, f, who, status)
    f.successes[who], f.failures[who], f.stirred = 0, 0, True
    tracing.note(f, who, Operation.UP + status - Status.UP, k.NONE, 0)
    bearing(t, f, who)
    linking.follow_links(t, f, person.links)
    if status == Status.DEAD and has(t.gifted, who):
        triggers.set_off(t, f, who, Trigger.ON_DEATH, CALM)
    if status == Status.UP:
        return
    if f.holder == who:
        f.holder = k.NONE
    if stood or has(f.gone, who):
        linking.unlink(t, f, who, person.links)
        taking.drop_reaction(f, who)
    effects.break_concentration(t, f, who)
    if not has(f.taking, who):
        taking.end_turn(t, f, who)
        effects.stop_waiting_for(t, f, who)
    if t.morale_at_deaths and has(f.gone & ~t.party, who):
        jobs.later(f, Chore.MORALE_DUE, t.side_members[t.side[who]])


@inlined
def kill(t: Template, f: Fray, who: int) -> None:
    f.hp[who] = 0
    change(t, f, who, Status.DEAD)


@jitted
def drop(t: Template, f: Fray, who: int, status: int) -> None:
    """At once, or for one who is standing when a simultaneous step ends."""
    person = f.people[who]
    if not (has(f.standing, who) and taking.simultaneous(t, f)):
        change(t, f, who, status)
    elif not has(f.falling, who):
        f.clock += 1
        f.falling, f.fell_at[who], person.falls_to = f.falling | 1 << who, f.clock, status
    elif person.falls_to != Status.DEAD:
        person.falls_to = status


@jitted
def drop_the_falling(t: Template, f: Fray) -> None:
    while f.falling:
        who = earliest(f.falling, f.fell_at)
        change(t, f, who, f.people[who].falls_to)
