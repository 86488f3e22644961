"""Carry out the jobs that a command has led to, each before those that were waiting."""

from fracas.lab import tally
from fracas.lab.kernel import harm as short_way
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing
from fracas.lab.kernel.bits import first, size
from fracas.lab.kernel.codes import Chore
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Doing, Job
from fracas.lab.kernel.rules import dying, effects, harm, landing, morale, saves, status, taking, using
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation
from fracas.model import limits

UNTIDY = k.MOST // 2  # effects, with those that have ended, past which they are closed up


@inlined
def finish(t: Template, f: Fray) -> None:
    """Every command ends with this."""
    if f.first_job != k.NONE or f.stirred or f.effect_count > UNTIDY:
        _finish(t, f)
    f.amounts_count = 0
    tracing.begin(f, k.NONE, 0)


@jitted
def _finish(t: Template, f: Fray) -> None:
    waiting = f.first_job
    while waiting != k.NONE and not f.crowded:
        job, f.first_job = f.jobs[waiting], k.NONE
        waiting = job.next
        _carry_out(t, f, job)
        if f.first_job != k.NONE:
            f.jobs[f.last_job].next, waiting = waiting, f.first_job
    f.first_job, f.job_count, f.depth = k.NONE, 0, 0
    if f.effect_count > UNTIDY and f.effect_count > size(f.lasting):
        effects.close_up(t, f)
    if f.stirred:
        decide(t, f)
    f.over |= f.crowded


@inlined
def _carry_out(t: Template, f: Fray, job: Job) -> None:
    f.depth = 0
    tracing.begin(f, k.NONE, 0)
    if job.chore == Chore.SET_OFF or job.chore == Chore.LAND:
        _go_on(t, f, job)
    elif job.chore == Chore.KEEP_CONCENTRATION:
        saves.keep_concentration(t, f, job.members, job.amounts)
    elif job.chore == Chore.EFFECT_SAVES:
        saves.shake_off(t, f, job.members, job.flag)
    elif job.chore == Chore.DEATH_SAVES:
        dying.death_saves(t, f, job.members)
    elif job.chore == Chore.RECHARGE:
        taking.recharge(t, f, job.members)
    elif job.chore == Chore.DAMAGE:
        tracing.begin(f, k.NONE, job.name)
        harm.damage(t, f, job)
    elif job.chore == Chore.CRITICAL:
        dying.settle_critical(t, f, first(job.members), job.number)
    elif job.chore == Chore.MORALE_DUE:
        morale.check_if_due(t, f, job.members)
    elif job.chore == Chore.MORALE:
        morale.check(t, f, job.members, k.ENDLESS)
    elif job.chore == Chore.SUCCUMB and job.members & ~f.gone:
        status.kill(t, f, first(job.members))
    elif job.chore == Chore.RISK_OBJECT and f.holder == first(job.members):
        short_way.risk_the_object(t, f)


@inlined
def _go_on(t: Template, f: Fray, job: Job) -> None:
    doing = Doing(job.ability, job.steps, job.facts, job.damage, job.other, job.amounts)
    ability = t.abilities[job.ability]
    tracing.begin(f, ability.user, ability.name)
    if job.chore == Chore.LAND:
        f.depth = job.number
        landing.other_steps(t, f, doing, job.members)
        return
    tracing.note_name(f, ability.user, Operation.USE, ability.name)
    if job.number < limits.CHAIN:
        f.depth = job.number + 1
        using.set_off(t, f, doing, job.members)


@inlined
def decide(t: Template, f: Fray) -> None:
    """The foes are not beaten while anyone is still to come."""
    f.stirred = False
    party, foes = f.standing & t.fighters & t.party, (f.standing & t.fighters & ~t.party) | (t.to_come & ~f.present)
    if not (party and foes):
        f.over, f.outcome[tally.ENDING] = True, short_way.ending(party != 0, foes != 0)
