"""A simulated fight as a real one, to be stepped through at the table."""

from fracas.fight.api import Fight, fight_of, ledger_of
from fracas.fight.opening import to_be_redone
from fracas.lab.arena import fight_seed
from fracas.lab.bots.bout import Said
from fracas.lab.bots.choices import Bots
from fracas.model import commands as do
from fracas.model.log import Bookmark
from fracas.model.state import State
from fracas.store import reading
from fracas.views.options import command_for, quoted
from fracas.views.wording import Eyes

REPLAY = "Replay"  # the reader whose bookmark is where the bots stopped


def replay(arena: State, tactic: str, seed: int, number: int, name: str | None) -> Fight:
    """It is played through and then undone, so each `redo` is its next step. With no name it is not stored."""
    start, commands = arena.copy(), []
    start.seed = fight_seed(seed % 2**64, number)
    Bots(arena, tactic).play(start.seed, lambda state, said: commands.append(_words(state, said)))
    fight = fight_of(to_be_redone(name, start, commands), Fight)
    with ledger_of(fight).writing():
        reading.keep_bookmark(ledger_of(fight).log, REPLAY, _end_of(fight))
    return fight


def is_replay(fight: Fight) -> bool:
    """It is one until somebody takes it over, after which its log ends elsewhere."""
    with ledger_of(fight).reading():
        return reading.bookmarks(ledger_of(fight).log).get(REPLAY) == _end_of(fight)


def _end_of(fight: Fight) -> Bookmark:
    return Bookmark(ledger_of(fight).log.entry_count(ledger_of(fight).head.length, gm=False))


def _words(state: State, said: Said) -> str:
    match said:
        case do.Start() | do.Next() | do.Act():
            return type(said).__name__.lower()
        case do.Choose():
            return f"choose {said.option}"
        case do.Ask():
            return f"ask {said.text}"
        case do.Holder():
            return f"holder {', '.join(quoted(who.name) for who in state.those(said.who))}"
        case do.Pass():
            return f"pass {quoted(state.combatants[said.to].name)}"
        case do.Declare():
            return f"{quoted(state.combatants[said.actor].name)}: declare {said.text}"
        case do.React() if not said.in_turn:
            return f"{quoted(state.combatants[said.actor].name)}: react {said.name} {'off' if said.off else 'always'}"
        case do.Cast() if said.using and len(said.using.targets) > 1:
            others = ", ".join(quoted(who.name) for who in state.those(said.using.targets[1:]))
            return f"{command_for(Eyes(state, 'gm'), said.actor, said)}, {others}"
        case do.EndTurns():
            return command_for(Eyes(state, "gm"), said.who[0], do.Done(said.who))
    assert isinstance(said, do.Action)
    return command_for(Eyes(state, "gm"), said.actor, said)
