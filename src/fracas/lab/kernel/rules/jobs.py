"""Put a job off until the one in hand is done. `book` carries them out."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.codes import Chore
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Doing, Job


@jitted
def later(f: Fray, chore: int, members: int) -> Job:
    """The caller fills in the rest."""
    at = room(f, f.job_count, k.JOBS)
    job = f.jobs[at]
    job.chore, job.members, job.next, f.job_count = chore, members, k.NONE, at + 1
    if f.first_job == k.NONE:
        f.first_job = at
    else:
        f.jobs[f.last_job].next = at
    f.last_job = at
    return job


@jitted
def go_on_later(f: Fray, chore: int, doing: Doing, members: int) -> None:
    job = later(f, chore, members)
    job.ability, job.steps, job.facts, job.damage, job.other, job.amounts = doing
    job.number = f.depth


@jitted
def damage_later(f: Fray, members: int, dice: int, damage_type: int, facts: int, name: int) -> None:
    job = later(f, Chore.DAMAGE, members)
    job.damage, job.number, job.facts, job.name = dice, damage_type, facts, name


@inlined
def new_amounts(f: Fray) -> int:
    at = room(f, f.amounts_count, k.JOBS)
    f.amounts_count = at + 1
    return at


@inlined
def room(f: Fray, count: int, most: int) -> int:
    """Where one more goes. With no room it takes the last place, and the whole run is thrown away."""
    if count < most:
        return count
    f.crowded = True
    return most - 1
