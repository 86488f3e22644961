"""The start and the end of a turn, and who in a step is taking one."""

from collections.abc import Sequence

from msgspec.structs import replace

from fracas.books.catalog import has_death_saves
from fracas.model import commands as do
from fracas.model.combatant import NOTHING_SPENT, Combatant
from fracas.model.events import Changed, MarkerMoved, Noted, OrderSet, StepBegan, TurnsSet
from fracas.model.marks import mention
from fracas.model.order import Step
from fracas.model.rule import Rule, find, find_all, forbid
from fracas.model.state import Marker, State, Turns
from fracas.model.text import listed
from fracas.rules.turns import effects, passing, upkeep

NOBODY_UP = TurnsSet(Turns())


def turn(state: State, job: do.Turn) -> Rule[None]:
    who = find(state, job.actor)
    if state.naming:
        yield from passing.pass_to(state, do.Pass(who.id))
        return
    check_up(state, job, who)
    if who.id not in state.turns.up:  # forced: the GM gives them this step too
        yield from join_step(state, [who.id])
    yield from step_in(state, who)
    yield Noted(f"{who} acts.", (who.id,))


def done(state: State, job: do.Done) -> Rule[None]:
    if not (ids := [who for who in job.who if who in state.turns.up]):
        for who in find_all(state, job.who):
            check_up(state, job, who)
    if ids and unpicked(state):
        yield from step_in(state, state.combatants[ids[0]])
        yield do.EndTurns((ids[0],))  # after whatever the start of the turn brings
    else:
        yield from end_turns(state, ids)


def end_turns_now(state: State, job: do.EndTurns) -> Rule[None]:
    return end_turns(state, job.who if job.who == state.turns.up else _still_up(state, job.who))


def _still_up(state: State, ids: Sequence[str]) -> list[str]:
    return [who for who in ids if who in state.turns.up]


def check_up(state: State, job: do.Job, who: Combatant) -> None:
    if state.stage == "ready":
        forbid(job, "The fight has not started. The GM begins it with `start`.")
    elif state.stage == "over":
        forbid(job, "The fight is over.")
    elif who.id not in state.turns.up:
        forbid(job, f"{who} is {who.status}." if who.gone else f"It is not {who}'s turn.")


def check_able(state: State, job: do.Action, or_setting_up: bool = False) -> Combatant:
    """The actor, if it is up and on its feet."""
    who = find(state, job.actor)
    if who.id not in state.turns.up and not (or_setting_up and state.stage == "ready"):
        check_up(state, job, who)
    if who.status != "up":
        forbid(job, f"{who} is {who.status}, and can't act.")
    return who


def unpicked(state: State) -> bool:
    return bool(state.turns.up) and not state.turns.acting and state.order[state.at].pick


def step_in(state: State, who: Combatant, acts: bool = False) -> Rule[bool]:
    """Make `who` the one who acts. True if that started its turn, whose chores come before anything that it does."""
    turns = state.turns
    if who.id not in turns.up:
        return False
    if turns.acting or not state.order[state.at].pick:
        acted = (*turns.acted, who.id) if acts and who.id not in turns.acted else turns.acted
        if (turns.acting, turns.acted) != (who.id, acted):
            yield TurnsSet(replace(turns, acting=who.id, acted=acted))
        return False
    yield OrderSet(state.at, (replace(state.order[state.at], who=(who.id,)), *state.order[state.at + 1 :]))
    yield TurnsSet(replace(state.turns, up=(who.id,), acting=who.id))
    yield from show_marker(state, state.turns.up)
    yield from start_turns(state, [who.id])
    return True


def begin_step(state: State, index: int, with_turns: tuple[str, ...]) -> Rule[None]:
    step = state.order[index]
    up = tuple(who.id for who in state.those(step.who)) if step.aside else with_turns
    if not state.unwatched:
        yield from show_marker(state, up)
    if step.pick or step.aside or state.turns.begun:
        yield StepBegan(index, replace(state.turns, up=up, acting=""))
        yield from start_turns(state, () if step.pick or step.aside else up)
    else:
        yield StepBegan(index, Turns(up, begun=up))
        yield from _as_turns_start(state, up)


def join_step(state: State, ids: Sequence[str]) -> Rule[None]:
    """Add to those who are up."""
    if (step := state.step) is None:
        return
    who = (*step.who, *(each for each in ids if each not in step.who))
    yield OrderSet(state.at, (with_members(state, step, who), *state.order[state.at + 1 :]))
    yield TurnsSet(replace(state.turns, up=(*state.turns.up, *ids)))
    yield from show_marker(state, state.turns.up)
    if not unpicked(state):
        yield from start_turns(state, ids)


def with_members(state: State, step: Step, who: tuple[str, ...]) -> Step:
    teams = {state.places[each][0].team for each in who if state.places.get(each)}
    return replace(step, who=who, together=step.together or len(teams) > 1)


def start_turns(state: State, ids: Sequence[str]) -> Rule[None]:
    if state.turns.delayed:
        yield from _close(state, [who for who in ids if who in state.turns.delayed])
    if not (starting := _without(ids, state.turns.begun)):
        return
    yield TurnsSet(replace(state.turns, begun=state.turns.begun + starting))
    yield from _as_turns_start(state, starting)


def _as_turns_start(state: State, starting: tuple[str, ...]) -> Rule[None]:
    dying, together = [], None
    for each in starting:
        who = state.combatants[each]
        if who.status == "down" and has_death_saves(state) and not who.lingers:
            dying.append(who.id)
        if "lurking" in who.flags:
            yield do.Reveal((who.id,))
        if who.readied or who.reaction or who.counters:
            together = together if together is not None else state.simultaneous
            counters = upkeep.refilled(who.counters)
            reaction = who.reaction if who.reaction and (who.reaction.always or together) else None
            reaction = reaction and replace(reaction, used=0 if reaction.always else reaction.used, carried=together)
            yield Changed(replace(who, readied="", reaction=reaction, counters=counters))
    if state.effects:
        yield from effects.as_turns_start(state, set(starting))
    if state.abilities or state.meanings:
        yield from upkeep.as_turns_start(state, starting)
    if dying:
        yield do.DeathSaves(tuple(dying))


def end_turns(state: State, ids: Sequence[str]) -> Rule[None]:
    turns, aside = state.turns, state.at >= 0 and state.order[state.at].aside
    if turns.up == turns.begun == tuple(ids) and not (aside or state.effects or turns.delayed or state.abilities):
        yield NOBODY_UP  # as most turns end, with no other open
        for who in ids:
            if who in state.combatants and state.combatants[who].spent != NOTHING_SPENT:
                yield from _refresh(state, (who,))
        return
    yield from step_out(state, ids)
    yield from _refresh(state, _without(ids, state.turns.begun)) if aside else _close(state, ids)
    if state.turns.up and ids:
        yield Noted(f"{listed(map(mention, ids))} {'is' if len(ids) == 1 else 'are'} done.", secret=True)


def step_out(state: State, ids: Sequence[str]) -> Rule[None]:
    """Take these from those who are up, leaving their turns open."""
    turns = state.turns
    up = _without(turns.up, ids)
    yield TurnsSet(replace(turns, up=up, acting="" if turns.acting in ids else turns.acting))
    if up:
        yield from show_marker(state, up)


def _close(state: State, ids: Sequence[str]) -> Rule[None]:
    turns = state.turns
    if not (ending := [who for who in ids if who in turns.begun]):
        return
    begun, delayed, acted = (_without(each, ending) for each in (turns.begun, turns.delayed, turns.acted))
    yield TurnsSet(Turns(turns.up, turns.acting, begun, delayed, acted))
    yield from _refresh(state, ending)
    if state.effects:
        yield from effects.as_turns_end(state, set(ending))
    if state.abilities:
        yield from upkeep.as_turns_end(state, ending)


def _without(ids: Sequence[str], leaving: Sequence[str]) -> tuple[str, ...]:
    gone = set(leaving)
    return tuple([who for who in ids if who not in gone])


def _refresh(state: State, ids: Sequence[str]) -> Rule[None]:
    for each in ids:
        if (who := state.combatants.get(each)) and who.spent != NOTHING_SPENT:
            yield Changed(replace(who, spent=NOTHING_SPENT))


def lapse_carried_reactions(state: State) -> Rule[None]:
    for who in list(state.combatants.values()):
        if who.reaction and who.reaction.carried:
            yield Changed(replace(who, reaction=replace(who.reaction, carried=False) if who.reaction.always else None))


def close_forgotten(state: State) -> Rule[None]:
    """End the turns that were put back and never came again."""
    if state.turns.begun:
        yield from _close(state, [who for who in state.turns.begun if who not in state.turns.delayed])


def withdraw(state: State, who: str) -> Rule[None]:
    if who in state.turns.up:
        yield from step_out(state, [who])
    if who in state.turns.begun:
        yield from _close(state, [who])


def show_marker(state: State, up: Sequence[str]) -> Rule[None]:
    """Move the players' marker, unless only the hidden are up."""
    seen = []
    for who in up:
        if not state.combatants[who].hidden:
            seen.append(who)
    if seen and (marker := Marker(state.round, tuple(seen))) != state.marker:
        yield MarkerMoved(marker)
