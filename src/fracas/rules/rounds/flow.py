"""From `start` to `end`: the stages of a round, and moving from each step to the next."""

from msgspec.structs import replace

from fracas.initiative.placing import mechanism, place
from fracas.initiative.questions import end_questions, match_veil
from fracas.model import commands as do
from fracas.model.combatant import seen_or_all
from fracas.model.errors import Illegal
from fracas.model.events import (
    Changed,
    MarkerMoved,
    Noted,
    OrderSet,
    Placed,
    Remembered,
    RoundBegan,
    StageSet,
    SystemSet,
    TurnsSet,
)
from fracas.model.order import MAIN, Place
from fracas.model.rule import Rule, forbid, not_running
from fracas.model.state import Marker, State, Turns
from fracas.rules.combat import dying, round_die, status, upper_hand
from fracas.rules.roster import arrivals
from fracas.rules.turns import asking, declarations, effects, lineup, phases, taking

ADVANCE = do.Advance()


def upkeep(state: State) -> do.AnyJob | None:
    """What the fight has to do by itself before anyone can act, if anything."""
    if state.stage != "turns":
        return ADVANCE if state.running else None
    if len(state.places) < len(state.combatants):
        return do.PlaceNewcomers()
    return ADVANCE if not state.turns.up and (state.falling or not idle(state)) else None


def idle(state: State) -> bool:
    """With nobody who could ever act, rounds would go by for ever."""
    drawn = state.system.mechanism == "bag"  # under any other, all who take turns get one
    for who in state.combatants.values():
        if (who.status == "up" or who.takes_turns) and (not drawn or mechanism(state).could_act(state, who)):
            return False
    return True


def start(state: State, job: do.Start) -> Rule[None]:
    if state.running:
        raise Illegal("The fight has already started. `next` moves it on.")
    if state.stage == "over":
        forbid(job, "The fight is over. `undo` takes back the `end`.")
    if not state.combatants:
        raise Illegal("There is nobody here to fight. Add someone first, as in `add Ada pc`.")
    yield from arrivals.catch_up(state, job)
    yield Noted("The fight begins.")
    yield from asking.offer_perks(state)
    yield from _begin_round(state, fresh=True)


def end(state: State, job: do.End) -> Rule[None]:
    if not state.running:
        raise Illegal("The fight is already over." if state.stage == "over" else "The fight has not started.")
    yield TurnsSet(Turns())
    for who in list(state.combatants.values()):
        if who.readied or who.aiming:
            yield Changed(replace(who, readied="", aiming=False))
    yield from status.drop_the_falling(state)
    yield StageSet("over")
    yield from match_veil(state)
    yield Noted("The fight is over.")


def next_turn(state: State, job: do.Next) -> Rule[None]:
    if not state.running:
        raise not_running(state)
    able = seen_or_all(state.those(state.turns.up))
    if state.stage == "declare":
        yield from _close_declarations(state)
    elif state.veils_foes and not able and not idle(state):
        yield from end_questions(state)
    elif taking.unpicked(state) and (len(able) == 1 or state.system.mechanism != "bag"):
        yield do.Done((able[0].id,))  # only a token can go unused
    elif state.turns.up:
        yield from taking.end_turns(state, state.turns.up)
    else:
        yield from _end_round(state)


def begin_round(state: State, job: do.BeginRound) -> Rule[None]:
    if state.running:
        yield from _begin_round(state, fresh=False)


def _begin_round(state: State, fresh: bool) -> Rule[None]:
    if state.next_system:
        yield SystemSet(state.next_system, None, state.options)
        fresh = True
    yield RoundBegan(state.round + 1)
    yield from open_round(state, fresh)
    if state.waves:
        yield from arrivals.bring_waves(state)


def open_round(state: State, fresh: bool) -> Rule[None]:
    """Forget as much of the order as the system settles again. `fresh` forgets all."""
    memory = state.memory
    if fresh or state.system.reroll == "round":
        stale, scores = list(state.places), {}
    else:
        stale = [who for who, places in state.places.items() if not places or places[0].passing]
        scores = {key: score for key, score in memory.scores.items() if not score.passing}
    if stale:
        yield Placed(dict.fromkeys(stale))
    if (kept := memory.for_a_new_order() if fresh else replace(memory, scores=scores, face=None)) != memory:
        yield Remembered(kept)
    if fresh:
        yield from match_veil(state)
    if state.system.declare or state.system.die or not _any_seen(state):
        # Otherwise players hear of the round with its first turn that they can see.
        yield MarkerMoved(Marker(state.round))
    yield StageSet("declare") if state.system.declare else _after_declaring(state)


def _any_seen(state: State) -> bool:
    return any(who.id in state.places and not who.hidden for who in state.combatants.values())


def _after_declaring(state: State) -> StageSet:
    return StageSet("die" if state.system.die else "order")


def _close_declarations(state: State) -> Rule[None]:
    yield _after_declaring(state)
    yield from declarations.announce(state)


def advance(state: State, job: do.Advance) -> Rule[None]:
    if state.stage != "turns" or state.turns.up or len(state.places) < len(state.combatants):
        return _next_stage(state, job)
    order, system = state.order, state.system
    for index in range(state.at + 1, len(order)):
        if up := state.with_turns(order[index].who):
            break
    else:
        return _next_step(state, len(order), ())
    after_a_tie = state.falling or (state.at >= 0 and order[state.at].together)
    if after_a_tie or order[index].rank[0] > MAIN or system.mechanism == "bag" or system.phases or state.declared:
        return _next_step(state, index, up)
    return taking.begin_step(state, index, up)  # as most steps begin, with nothing to settle before or after


def _next_stage(state: State, job: do.Advance) -> Rule[None]:
    if state.stage == "declare":
        yield from declarations.gather(state)
        yield from _close_declarations(state)
    elif state.stage == "die":
        yield from round_die.roll(state)
        yield StageSet("order")
    elif state.stage == "order":
        yield from mechanism(state).open_round(state)
        if len(state.places) < len(state.combatants):
            yield from _place_missing(state)
        yield OrderSet(0, tuple(lineup.line_up(state, _seats(state))))
        yield StageSet("turns")
    elif len(state.places) < len(state.combatants):  # they came while this job waited
        yield from place_newcomers(state, job)


def _seats(state: State) -> list[tuple[str, Place]]:
    # The dead keep a step in case they are raised, which bots never do.
    lean, places = state.unwatched and "simultaneous" not in state.system.ties, state.places
    return [
        (key, place)
        for key, who in state.combatants.items()
        if not (lean and who.status == "dead") and key in places
        for place in places[key]
    ]


def place_newcomers(state: State, job: do.Chore) -> Rule[None]:
    if state.stage == "turns":
        yield from lineup.reseat(state, (yield from _place_missing(state)))


def _place_missing(state: State) -> Rule[list[str]]:
    missing = [who for who in state.combatants.values() if who.id not in state.places]
    if missing:
        places = yield from place(state, missing)
        yield Placed(dict(places))
    return [who.id for who in missing]


def _next_step(state: State, index: int, up: tuple[str, ...]) -> Rule[None]:
    """`index` is that of the next step in which anyone has a turn, or else just past the last."""
    order, steps = state.order, len(state.order)
    step_is_over = not (index < steps and order[index].carries_on)
    if step_is_over and state.at >= 0 and order[state.at].together:
        yield from taking.lapse_carried_reactions(state)
    if state.falling and step_is_over:
        yield from status.drop_the_falling(state)
        return
    drawn_next = index == steps or order[index].rank[0] > MAIN
    if (drawn_next or state.system.mechanism == "bag") and idle(state):
        return
    if drawn_next and mechanism(state).finds_steps(state):
        if not (step := (yield from mechanism(state).next_step(state))):
            return
        index = next((i for i in range(state.at + 1, index) if order[i].rank[0] > MAIN), index)
        yield OrderSet(index, (step, *order[index:]))
        up = state.with_turns(step.who)
    elif index == steps:
        yield from _end_round(state)
        return
    yield from taking.begin_step(state, index, up)
    if state.system.phases:
        yield from phases.begin(state)
    if state.declared:
        yield from declarations.carry_out(state)


def _end_round(state: State) -> Rule[None]:
    yield from taking.close_forgotten(state)
    for who in list(state.combatants.values()):
        if "surprised" in who.flags:
            yield Changed(replace(who, flags=tuple(flag for flag in who.flags if flag != "surprised")))
    if state.effects:
        yield from effects.as_round_ends(state)
    yield from dying.as_round_ends(state)
    yield from upper_hand.as_round_ends(state)
    yield do.BeginRound()
