"""Those who come in together: a saved party, and the waves of a prepared encounter."""

from fracas.model import commands as do
from fracas.model import limits
from fracas.model.errors import Illegal
from fracas.model.events import Noted, WavesSet
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import listed, name_key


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
    yield WavesSet((*state.waves, job))
    yield Noted(f"Planned for round {job.round}: {job.text}", secret=True)


def bring_waves(state: State) -> Rule[None]:
    """As the round begins, so that they take part in its order."""
    if due := [each for each in state.waves if each.round <= state.round]:
        yield WavesSet(tuple(each for each in state.waves if each.round > state.round))
        yield from (job for each in due for job in each.jobs)
