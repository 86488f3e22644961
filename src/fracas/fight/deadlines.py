"""Since when the fight has waited for each player, and when that runs out.

The times are kept beside the state, not in it, so a turn that undo brings back has all of its time again.
"""

from fracas.model import clock
from fracas.model.state import State
from fracas.model.view import WaitView
from fracas.rules.actions.plans import is_awaited
from fracas.views.sights import Sights
from fracas.views.waits import Wait


def timed(sights: Sights, before: dict[str, int]) -> tuple[dict[str, int], int]:
    """When each wait began, and when the first runs out."""
    now, state, current = int(clock.now()), sights.state, sights.waits
    since = {key: before.get(key, now) for key in (*(wait.key for wait in current), _setting(state), round_key(state))}
    return since, min(filter(None, (due(state, since, wait) for wait in current)), default=0)


def due(state: State, since: dict[str, int], wait: Wait) -> int | None:
    """A new deadline counts from when it was set."""
    return max(since[wait.key], since[_setting(state)]) + state.deadline if state.deadline and wait.ids else None


def wait_views(sights: Sights, since: dict[str, int], gm: bool = False) -> list[WaitView]:
    """Only the GM is told when the wait is really for a hidden foe."""
    state = sights.state
    views = [
        WaitView("the GM", "players can't see why", since[wait.key], None)
        if gm and wait.ids and not any(is_awaited(state, who) for who in wait.ids)
        else WaitView(wait.who, wait.what, since[wait.key], due(state, since, wait))
        for wait in sights.waits
    ]
    return list({each.who: each for each in views}.values())


def round_key(state: State) -> str:
    return "over" if state.stage == "over" else f"round {state.marker.round}"


def _setting(state: State) -> str:
    return f"deadline {state.deadline}"
