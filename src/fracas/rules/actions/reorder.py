"""Changing the order by hand: delaying, readying, swapping and moving."""

from msgspec.structs import replace

from fracas.initiative.placing import mechanism
from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.events import Changed, Noted, OrderSet, Placed, Remembered, TurnsSet
from fracas.model.marks import private
from fracas.model.order import DELAYED, MAIN, READIED, Place, Step
from fracas.model.rule import Rule, find, find_all, forbid
from fracas.model.state import State
from fracas.model.text import listed
from fracas.rules.actions import costs
from fracas.rules.turns import lineup, taking


def delay(state: State, job: do.Delay) -> Rule[None]:
    who = find(state, job.actor)
    taking.check_up(state, replace(job, forced=False), who)
    step = state.order[state.at]
    if step.aside:
        raise Illegal("A readied action can't be delayed. End it with `done`.")
    if (yield from taking.step_in(state, who)):
        yield job
        return
    if who.readied:
        yield Changed(replace(state.combatants[who.id], readied=""))
        yield Noted(f"{who} gives up the readied action.", (who.id,))
    yield from lineup.leave_step(state, [who.id])
    if (yield from mechanism(state).take_back(state, step)):
        yield Noted(f"{who} delays, and the token goes back in the bag.", (who.id,))
    else:
        yield TurnsSet(replace(state.turns, delayed=(*state.turns.delayed, who.id)))
        yield Noted(f"{who} delays.", (who.id,))


def resume(state: State, job: do.Resume) -> Rule[None]:
    who = find(state, job.actor)
    _check_ordered(state, [who])
    if who.id not in state.turns.delayed:
        forbid(job, f"{who} is not delaying.")
    yield TurnsSet(replace(state.turns, delayed=tuple(each for each in state.turns.delayed if each != who.id)))
    if state.system.delay_moves and (now := state.step):
        label = "" if state.unseen(now.who) else now.label
        here = Place(now.rank, now.nudge, who.id, label, f"{who}: delayed to here", pinned=True)
        yield Placed({who.id: (replace(here, nudge=_nudge(state, here, after=False)),)})
        yield OrderSet(state.at + 1, tuple(lineup.without(state.order[state.at + 1 :], {who.id})))
    yield from lineup.cut_in(state, [who.id], DELAYED)


def ready(state: State, job: do.Ready) -> Rule[None]:
    who = find(state, job.actor)
    if not (who.id in state.turns.delayed and who.standing):  # one who delays still has the turn to do it in
        taking.check_able(state, job)
    if not (yield from costs.take(state, job, who, "standard")):
        return
    if who.id in state.turns.delayed:
        yield TurnsSet(replace(state.turns, delayed=tuple(each for each in state.turns.delayed if each != who.id)))
        yield Noted(f"{who} stops delaying.", (who.id,))
    yield Changed(replace(state.combatants[who.id], readied=job.text))
    yield Noted(f"{who} readies an action{private(f': {job.text}', who.id)}.", (who.id,))


def trigger(state: State, job: do.Trigger) -> Rule[None]:
    who = find(state, job.actor)
    _check_ordered(state, [who])
    if not who.readied:
        forbid(job, f"{who} has nothing readied. `ready TEXT` does that, on their turn.")
    if not who.standing:
        forbid(job, f"{who} is {who.status}, and can't act.")
    yield Changed(replace(who, readied=""))
    yield Noted(
        f"{who}'s readied action goes off{private(f': {who.readied}' if who.readied else '', who.id)}.", (who.id,)
    )
    yield from lineup.cut_in(state, [who.id], READIED, aside=True)


def swap(state: State, job: do.Swap) -> Rule[None]:
    one, other = find_all(state, job.one), find_all(state, job.other)
    _check_ordered(state, one + other)
    _check_different(one, other)
    if not (state.places.get(one[0].id) and state.places.get(other[0].id)):
        yield from _hand_over(state, one, other)
        return
    places: dict[str, tuple[Place, ...] | None] = {}
    for movers, others in ((one, other), (other, one)):
        for who in movers:
            theirs = _pinned(who, state.places[others[0].id][0], "swapped")
            if others[0].hidden:  # whose side, score or card the label would give away
                theirs = replace(theirs, label="")
            places[who.id] = _in_place_of_first(state, who, theirs)
    yield Placed(places)
    yield _told(one + other, f"{_names(one)} and {_names(other)} swap places.")
    yield from lineup.reseat(state, list(places), moves_the_turn=True)


def _hand_over(state: State, one: list[Combatant], other: list[Combatant]) -> Rule[None]:
    """Where turns are drawn, the only one that can be swapped is the present one."""
    giving, getting = (one, other) if one[0].id in state.turns.up else (other, one)
    if giving[0].id not in state.turns.up:
        raise Illegal(f"Neither {one[0]} nor {other[0]} has a turn to swap yet. `put A before B` gives A one.")
    yield _told(one + other, f"{_names(getting)} takes the turn from {_names(giving)}.")
    leaving = state.turns.up if taking.unpicked(state) else [who.id for who in giving]
    yield from lineup.leave_step(state, leaving)
    yield from taking.join_step(state, [who.id for who in getting if who.id not in state.turns.up])


def put(state: State, job: do.Put) -> Rule[None]:
    movers, anchors = find_all(state, job.who), find_all(state, job.beside)
    _check_ordered(state, movers + anchors)
    _check_different(movers, anchors)
    ids = [who.id for who in movers]
    cuts_in = not job.after and anchors[0].id in state.turns.up
    goes = "goes" if len(ids) == 1 else "go"
    told = _told(movers + anchors, f"{_names(movers)} now {goes} {_word(job)} {_names(anchors)}.")
    if not (anchored := state.places.get(anchors[0].id)):
        yield told
        yield from _extra_turn(state, ids, cuts_in)
        return
    place = replace(anchored[0], nudge=_nudge(state, anchored[0], job.after), team="", label="")
    cards = {who.id: own[0].card if (own := state.places.get(who.id)) else "" for who in movers}
    yield Placed(
        {
            who.id: _in_place_of_first(state, who, _pinned(who, replace(place, card=cards[who.id]), "moved"))
            for who in movers
        }
    )
    yield told
    yield from lineup.reseat(state, ids, moves_the_turn=True)
    if cuts_in:
        yield from lineup.bring_forward(state, ids)


def _extra_turn(state: State, ids: list[str], at_once: bool) -> Rule[None]:
    """Beside someone whose turn is yet to be drawn, the nearest thing is to go now or next."""
    if at_once:
        yield from lineup.cut_in(state, ids, "")
        return
    now = state.step or Step((), (MAIN,))
    yield OrderSet(state.at + 1, (Step(tuple(ids), now.rank, now.nudge), *state.order[state.at + 1 :]))


def reroll_place(state: State, job: do.RerollPlace) -> Rule[None]:
    named = find_all(state, job.who)
    _check_ordered(state, named)
    dropped, affected = mechanism(state).forget(state, named)
    if not affected:
        raise Illegal(f"There is no roll by {_names(named)} in the last step or in the order.")
    yield Remembered(replace(state.memory, scores={k: v for k, v in state.memory.scores.items() if k not in dropped}))
    yield Placed(dict.fromkeys(affected))
    yield Noted(
        f"The GM calls for a new initiative roll for {_names(named)}.", job.who, secret=any(w.hidden for w in named)
    )


def _check_ordered(state: State, named: list[Combatant]) -> None:
    if state.stage != "turns":
        raise Illegal("The fight is over." if state.stage == "over" else "There is no order yet. `start` makes one.")
    for who in named:
        if not who.takes_turns:
            raise Illegal(f"{who} is {who.status}, and has no place in the order.")


def _check_different(one: list[Combatant], other: list[Combatant]) -> None:
    if both := {who.id for who in one} & {who.id for who in other}:
        raise Illegal(
            f"{next(who for who in one if who.id in both)} is named on both sides of that. Name two different ones."
        )


def _nudge(state: State, anchor: Place, after: bool) -> float:
    """Halfway to the nearest place of the same rank."""
    way = 1 if after else -1
    gaps = [way * (p.nudge - anchor.nudge) for places in state.places.values() for p in places if p.rank == anchor.rank]
    return anchor.nudge + way * min((gap for gap in gaps if gap > 0), default=2) / 2


def _pinned(who: Combatant, place: Place, how: str) -> Place:
    return replace(place, why=f"{who}: {how} by the GM", pinned=True, passing=False)


def _in_place_of_first(state: State, who: Combatant, place: Place) -> tuple[Place, ...]:
    return tuple(sorted((place, *state.places.get(who.id, ())[1:]), key=lambda each: each.key))


def _told(named: list[Combatant], text: str) -> Noted:
    return Noted(text, secret=any(who.hidden for who in named))


def _names(named: list[Combatant]) -> str:
    return listed(map(str, named))


def _word(job: do.Put) -> str:
    return "after" if job.after else "before"
