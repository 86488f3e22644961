"""Naming who goes next."""

from msgspec.structs import replace

from fracas.initiative.picks import yet_to_act
from fracas.model import commands as do
from fracas.model.errors import Illegal
from fracas.model.events import Noted, Remembered
from fracas.model.marks import mention
from fracas.model.rule import Rule, find, not_running
from fracas.model.state import State
from fracas.model.text import listed


def pass_to(state: State, job: do.Pass) -> Rule[None]:
    if state.system.mechanism != "picks" or state.system.picks.by != "last":
        raise Illegal(f"Nobody names the next to act under {state.system.id}. `done` ends a turn.")
    if state.stage != "turns":
        raise not_running(state)
    who, waiting = find(state, job.to), yet_to_act(state)
    seen = [each for each in waiting if not each.hidden]
    if who not in waiting and seen:
        raise Illegal(f"{who} has no turn left in this round. Pass to {listed(map(str, seen), 'or')}.")
    if not who.takes_turns or (state.places.get(who.id) and who.apart):
        raise Illegal(
            f"{who} can't be named: {'it has a fixed place' if who.takes_turns else 'it is out of the fight'}."
        )
    yield Remembered(replace(state.memory, named=who.id))
    passer = state.turns.up[0] if state.turns.up else ""
    if passer and not state.combatants[passer].hidden:
        start = "" if who in waiting else ", to start the next round"
        yield Noted(f"{mention(passer)} passes to {who}{start}.", (who.id,))
    if state.turns.up:
        yield do.EndTurns(state.turns.up)


def passers(state: State) -> do.Ids:
    """Those who may say `pass` now."""
    return state.turns.up or tuple(
        who for task in state.waiting for each in task.asks if each.kind == "name" for who in each.members
    )
