"""Dropping, dying, fleeing and getting up, with all that follows from each."""

from fracas.lab import tally
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing
from fracas.lab.kernel.bits import earliest, has
from fracas.lab.kernel.codes import Chore, Status, Trigger
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import CALM
from fracas.lab.kernel.records import Fray, Template
from fracas.lab.kernel.rules import effects, jobs, linking, taking, triggers
from fracas.lab.kernel.rules.meanings import bearing
from fracas.lab.trace import Operation


@inlined
def mark(t: Template, f: Fray, who: int, status: int) -> None:
    """Only the record of it."""
    bit = 1 << who
    f.people[who].status = status
    f.standing = f.standing & ~bit | int(status == Status.UP) << who
    f.down = f.down & ~bit | int(status == Status.DOWN) << who
    f.stable = f.stable & ~bit | int(status == Status.STABLE) << who
    f.dead = f.dead & ~bit | int(status == Status.DEAD) << who
    f.gone = f.gone & ~bit | int(status == Status.DEAD or status == Status.FLED) << who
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
