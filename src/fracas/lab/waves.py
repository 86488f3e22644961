"""Those who come in an arena's waves."""

from math import floor

from msgspec.structs import replace

from fracas.dice.rolling import average
from fracas.model import commands as do
from fracas.model.errors import Illegal
from fracas.model.state import State
from fracas.rules.book import RULES
from fracas.rules.engine.attempt import attempt

UNSEEN = ("hidden", "lurking")


def as_bots_meet_them(arena: State) -> tuple[do.Wave, ...]:
    """In the open, and with the average of any hit dice."""
    state, waves = arena, []
    for wave in sorted(arena.waves, key=lambda each: each.round):
        jobs = []
        for job in wave.jobs:
            if isinstance(job, do.Add):
                job = _in_the_open(state, job)
                state = _after(state, job)
            if not _reveals(job):
                jobs.append(job)
        if jobs:
            waves.append(replace(wave, jobs=tuple(jobs)))
    return tuple(waves)


def with_arrivals(arena: State) -> tuple[State, dict[str, int]]:
    """As if all had come, and the round in which each does."""
    state, rounds = arena, dict[str, int]()
    for wave in arena.waves:
        for job in wave.adds:
            state = _after(state, job)
            rounds |= dict.fromkeys(state.combatants.keys() - arena.combatants.keys() - rounds.keys(), wave.round)
    for who in state.those(rounds):  # by then, any questions about the foes are over
        state.combatants[who.id] = replace(who, veiled=False)
    return state, rounds


def _reveals(job: do.AnyJob) -> bool:
    return isinstance(job.job if isinstance(job, do.OnArrivals) else job, do.Reveal)


def _in_the_open(state: State, job: do.Add) -> do.Add:
    traits = replace(job.traits, flags={flag: on for flag, on in job.traits.flags.items() if flag not in UNSEEN})
    for who in list(_after(state, job).combatants.values())[len(state.combatants) :]:
        if who.hp_dice:
            traits = replace(traits, hp=str(max(1, floor(average(who.hp_dice)))))
    return replace(job, traits=traits)


def _after(state: State, job: do.AnyJob) -> State:
    try:
        done = attempt(state, RULES[type(job)], job, {})
    except Illegal:  # the table would drop it too
        return state
    state = done.state
    for each in done.then:
        state = _after(state, each)
    return state
