"""The GM's log, in rounds and turns."""

from fracas.model import events as ev
from fracas.model.state import State
from fracas.model.story import Harm, LineKind, StoryLine, StoryRound, StoryTurn

KINDS: dict[type[ev.Event], LineKind] = {
    ev.RoundBegan: "round", ev.StepBegan: "turn", ev.Rolled: "roll", ev.Damaged: "damage", ev.Healed: "healing",
    ev.StatusChanged: "fall",
}  # fmt: skip


def kind_of(event: ev.Event) -> LineKind:
    return KINDS.get(type(event), "note")


def harm_of(now: State, entry: int, event: ev.Event) -> Harm | None:
    """None for what `amend` would refuse."""
    if not isinstance(event, ev.Damaged | ev.Healed) or (isinstance(event, ev.Healed) and event.by_death_save):
        return None
    if (who := now.combatants.get(now.moved.get(entry, event.who))) is None:
        return None
    amount = now.amended.get(entry, event.amount)
    return Harm(entry, who.name, amount, isinstance(event, ev.Healed), (who.id, amount) != (event.who, event.amount))


class Chapters:
    """Takes the log's lines in order."""

    def __init__(self) -> None:
        self.rounds: list[StoryRound] = []

    def add(self, line: StoryLine, state: State) -> None:
        """`state` is as the line's event left it."""
        if not self.rounds or self.rounds[-1].number != state.round:
            self.rounds.append(StoryRound(state.round, []))
        turns = self.rounds[-1].turns
        if not turns or line.kind == "turn":
            up = [] if line.kind == "round" else state.those(state.turns.up)
            turns.append(StoryTurn([who.name for who in up], []))
        turns[-1].lines.append(line)
