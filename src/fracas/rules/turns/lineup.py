"""Keep this round's steps in line with the places, so that nobody gains or loses a turn by a change."""

from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from fracas.model.events import OrderSet
from fracas.model.order import FIRST, MAIN, Place, Rank, Step
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.rules.turns import taking

BY_RANK = attrgetter("rank")


def line_up(state: State, seats: Sequence[tuple[str, Place]]) -> list[Step]:
    """One step for each set of equal places."""
    if len({place.rank for _, place in seats}) == len(seats):  # as is usual, no two are level
        return sorted([Step((who,), place.rank, place.nudge, place.label) for who, place in seats], key=BY_RANK)
    groups: dict[tuple[Rank, float], list[tuple[str, Place]]] = {}
    for who, place in seats:
        group = groups.setdefault((place.rank, place.nudge), [])
        if group and group[-1][0] == who:  # a second turn at the same count comes just after
            group = groups.setdefault((place.rank, place.nudge + len(groups) / 1e6), [])
        group.append((who, place))
    return [_step_of(state, key, group) for key, group in sorted(groups.items(), key=itemgetter(0))]


def _step_of(state: State, key: tuple[Rank, float], group: list[tuple[str, Place]]) -> Step:
    if len(group) == 1:
        return Step((group[0][0],), key[0], key[1], group[0][1].label)
    label = next((place for who, place in group if not state.combatants[who].hidden), group[0][1]).label
    return Step(tuple([who for who, _ in group]), *key, label, together=len({place.team for _, place in group}) > 1)


def reseat(state: State, ids: Sequence[str], moves_the_turn: bool = False) -> Rule[None]:
    """Fit into this round those whose places are new.

    A newcomer acts if its place has not passed. Anyone else keeps as many turns as they had left, and goes next if
    their new place has passed.
    """
    now, moving = state.step, set(ids)
    frontier = now.key if now else ((FIRST - 1,), 0.0)
    is_open = bool(now and state.turns.up and not now.pick and not now.aside)
    ahead = state.order[state.at + 1 :]
    # Whoever cuts in only borrows the place of those who wait to carry on, so nobody joins them by having it.
    cut_short = bool(ahead and ahead[0].carries_on and ahead[0].key == frontier)
    left = dict.fromkeys((*state.turns.delayed, *(who for step in state.order for who in step.who)), 0)
    for who in (*state.turns.up, *(who for step in ahead for who in step.who)):
        left[who] = left.get(who, 0) + 1

    leaving, joining, seats = [], [], []
    for who in ids:
        places = state.places[who]
        if who in left:
            due = list(places[-left[who] :]) if left[who] else []
        else:
            due = [place for place in places if place.key > frontier or (is_open and place.key == frontier)]
        if who in state.turns.up:
            if moves_the_turn and due and due[0].key > frontier:
                leaving.append(who)
            else:
                due = due[1:]
        elif due and is_open and due[0].key == frontier and not cut_short and state.has_turn(state.combatants[who]):
            joining.append(who)
            due = due[1:]
        overdue = {"rank": frontier[0], "nudge": frontier[1]}
        seats += [(who, place if place.key > frontier else replace(place, **overdue)) for place in due]

    yield OrderSet(state.at + 1, _merged(state, without(ahead, moving), line_up(state, seats)))
    if joining:
        yield from taking.join_step(state, joining)
    if leaving:
        yield from leave_step(state, leaving)


def _merged(state: State, steps: list[Step], more: list[Step]) -> tuple[Step, ...]:
    by_key = {step.key: index for index, step in enumerate(steps) if not (step.pick or step.carries_on)}
    for step in more:
        if step.key not in by_key:
            steps.append(step)
            continue
        same = steps[by_key[step.key]]
        steps[by_key[step.key]] = taking.with_members(state, same, same.who + step.who)
    return tuple(sorted(steps, key=lambda step: step.key))


def without(steps: Iterable[Step], ids: set[str]) -> list[Step]:
    thinned = (replace(step, who=tuple(who for who in step.who if who not in ids)) for step in steps)
    return [step for step in thinned if step.who]


def leave_step(state: State, ids: Sequence[str]) -> Rule[None]:
    """Take these out of the current step, as if it had not been theirs. Their turns stay open."""
    now = state.order[state.at]
    thinned = replace(now, who=tuple(who for who in now.who if who not in ids))
    yield OrderSet(state.at, (thinned, *state.order[state.at + 1 :]))
    yield from taking.step_out(state, ids)


def cut_in(state: State, ids: Sequence[str], label: str, aside: bool = False) -> Rule[None]:
    """Give these a step now. Those who were up carry on after it."""
    now = state.step or Step((), (MAIN,))
    together = state.simultaneous
    waiting = tuple(who for who in state.turns.up if aside or who not in ids)
    steps = [Step(tuple(ids), now.rank, now.nudge, label, together, aside=aside, carries_on=together)]
    if waiting:
        steps.append(replace(now, who=waiting, together=together, carries_on=True))
    if state.turns.up:
        yield from leave_step(state, state.turns.up)
    yield OrderSet(state.at + 1, (*steps, *state.order[state.at + 1 :]))
    yield from taking.begin_step(state, state.at + 1, state.with_turns(ids))


def bring_forward(state: State, ids: Sequence[str]) -> Rule[None]:
    """Those of these who still have a turn in this round take it now."""
    up, ahead = state.turns.up, list(state.order[state.at + 1 :])
    due = [who for who in ids if who in up]
    for index, step in enumerate(ahead):
        if coming := {
            who.id for who in state.those(step.who) if who.id in ids and who.id not in due and state.has_turn(who)
        }:
            due += [who for who in step.who if who in coming]
            ahead[index] = replace(step, who=tuple(who for who in step.who if who not in coming))
    if up and due and set(due) != set(up):
        yield OrderSet(state.at + 1, tuple(step for step in ahead if step.who))
        yield from cut_in(state, due, "")
