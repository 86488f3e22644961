"""Those who come in together: a saved party, and the waves of a prepared encounter."""

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model import limits
from fracas.model.errors import Illegal
from fracas.model.events import Noted, WavesSet
from fracas.model.roster import TO_COME
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import listed, name_key

Aimed = do.Set | do.Reveal | do.Remove | do.PlaceIn | do.Damage


def add_party(state: State, job: do.AddParty) -> Rule[None]:
    if not job.members:
        raise Illegal(f"Nobody of the party {job.name} is alive.")
    if here := [each.name for each in job.members if name_key(each.name) in state.labels]:
        raise Illegal(f"This fight has already had {listed(here)} in it.")
    if len(state.combatants) + len(job.members) > limits.COMBATANTS:
        raise Illegal(f"A fight may have at most {limits.COMBATANTS:,} combatants.")
    if job.dead:
        yield Noted(f"Left out, having died in an earlier fight: {listed(job.dead)}.", secret=True)
    yield from job.members


def set_wave(state: State, job: do.Wave) -> Rule[None]:
    if not job.jobs:
        if not any(each.round == job.round for each in state.waves):
            raise Illegal(f"Nothing is planned for round {job.round}.")
        yield WavesSet(tuple(each for each in state.waves if each.round != job.round))
        yield Noted(f"Nothing is now planned for round {job.round}.", secret=True)
        return
    if job.round <= state.round:
        raise Illegal(f"Round {job.round} has already begun. Name a later one, or just give the command.")
    if len(state.waves) >= limits.WAVES:
        raise Illegal(f"A fight may have at most {limits.WAVES} waves planned.")
    jobs = (do.OnArrivals(each, state.entered) if _names_arrivals(each) else each for each in job.jobs)
    yield WavesSet((*state.waves, replace(job, jobs=tuple(jobs))))
    yield Noted(f"Planned for round {job.round}: {job.text}", secret=True)


def bring_waves(state: State) -> Rule[None]:
    """As the round begins, so that they take part in its order."""
    if due := [each for each in state.waves if each.round <= state.round]:
        yield WavesSet(tuple(each for each in state.waves if each.round > state.round))
        yield from (job for each in due for job in each.jobs)


def act_on_arrivals(state: State, planned: do.OnArrivals) -> Rule[None]:
    job = planned.job
    arrived = [who for who in state.combatants.values() if who.entry > planned.entered and not who.gone]

    def meant(name: str) -> list[str]:
        if not name.startswith(TO_COME):
            return [name]
        return [who.id for who in arrived if TO_COME + name_key(who.kind) == name]

    if isinstance(job, do.AddEffects):
        job = replace(job, effects=tuple(replace(each, on=who) for each in job.effects for who in meant(each.on)))
    elif isinstance(job, Aimed):
        job = replace(job, who=tuple(who for name in job.who for who in meant(name)))
    if not _targets(job):
        raise Illegal("Those whom its wave named never came, or are gone.")
    yield job


def _names_arrivals(job: do.AnyJob) -> bool:
    return any(each.startswith(TO_COME) for each in _targets(job))


def _targets(job: do.AnyJob) -> do.Ids:
    if isinstance(job, do.AddEffects):
        return tuple(each.on for each in job.effects)
    return job.who if isinstance(job, Aimed) else ()
