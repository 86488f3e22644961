"""A fight in the middle of a round, and bots who take it up there. Only the table engine can."""

from msgspec import Struct
from msgspec.structs import replace

from fracas.lab import tally
from fracas.lab.arena import AFRESH, arena_of, fight_seed, fighters
from fracas.lab.bots.bout import Bout
from fracas.lab.bots.choices import Bots
from fracas.lab.reports.verdict import Caveats, stakes_of
from fracas.model import commands as do
from fracas.model.combatant import Counter
from fracas.model.errors import Illegal
from fracas.model.questions import Question
from fracas.model.state import State
from fracas.rules.actions.plans import has_acted


class Position(Struct, frozen=True):
    arena: State
    finished: tuple[str, ...]  # those who are up, but have had their action
    caveats: Caveats
    notes: list[str]


def position_of(state: State, spend: str = "") -> Position:
    """Raises Illegal if there is nothing left to play, or bots can't play it."""
    _check_undecided(state)
    arena, notes = arena_of(state, spend)
    caveats = stakes_of(state, arena).caveats
    finished: tuple[str, ...] = ()
    if state.running and not state.next_system:
        arena = _in_mid_round(arena, state)
        notes = [each for each in notes if each != AFRESH]
        finished = tuple(who for who in state.turns.up if has_acted(state, who))
    if state.waiting:
        notes.append("What waits for a roll or an answer is left out.")
    return Position(arena, finished, caveats, notes + caveats.notes)


def _check_undecided(state: State) -> None:
    sides = {who.in_party for who in fighters(state)}
    standing = {who.in_party for who in fighters(state) if who.standing and who.id not in state.falling}
    if state.stage == "over":
        raise Illegal("The fight is over.")
    if state.running and len(sides) == 2 and len(standing) < 2:
        raise Illegal("No foe is standing." if True in standing else "Nobody of the party is standing.")


def _in_mid_round(arena: State, state: State) -> State:
    """The arena counts this round as its first."""

    def shifted(counter: Counter) -> Counter:
        if not (spent := counter.spent_in):
            return counter
        return replace(counter, spent_in=(spent[0] - state.round + 1, spent[1]))

    combatants = {
        key: replace(
            arena.combatants[key], status=who.status, spent=who.spent,
            uses={name: shifted(each) for name, each in who.uses.items()},
        )
        for key, who in state.combatants.items()
    }  # fmt: skip
    return replace(
        arena, combatants=combatants, falling=state.falling, stage=state.stage, round=1, places=state.places,
        order=state.order, at=state.at, turns=state.turns, memory=state.memory, declared=state.declared,
        locked=state.locked,
    )  # fmt: skip


def play_on(position: Position, tactic: str, seed: int, start: int, stop: int) -> list[int]:
    """On the lab's dice and never the fight's, so that the odds know nothing of the rolls to come."""
    totals, bots = [0] * tally.TOTALS, Bots(position.arena, tactic)
    for number in range(start, stop):
        tally.add_up(totals, bots.play_out(_TakenUp(position, fight_seed(seed, number))), number)
    return totals


class _TakenUp(Bout):
    def __init__(self, position: Position, seed: int) -> None:
        super().__init__(position.arena, seed)
        self.finished = position.finished

    def send(self, job: do.AnyJob) -> Question | None:
        if isinstance(job, do.Start) and self.state.running:
            return super().send(do.EndTurns(self.finished)) if self.finished else None
        return super().send(job)
