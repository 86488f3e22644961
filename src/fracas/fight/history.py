"""A fight's log up to its cursor, for the commands that reach into it. It only reads."""

from collections.abc import Iterable

from fracas.language.sentences import verb_of
from fracas.model import limits
from fracas.model.errors import Illegal
from fracas.model.events import AnyEvent, Damaged, Declared, Healed, Rewound
from fracas.model.log import LogLine, LogStep
from fracas.model.text import counted
from fracas.store import reading
from fracas.store.log import FightLog


class History:
    def __init__(self, log: FightLog, cursor: int) -> None:
        self.log, self.cursor = log, cursor

    def step(self, number: int) -> LogStep:
        return next(self.log.steps(number, number))

    def entries(self, gm: bool, most: int) -> list[LogLine]:
        start = max(0, self.log.entry_count(self.cursor, gm=gm) - most)
        return reading.lines_after(self.log, self.cursor, gm, start)

    def event_of(self, entry: int) -> AnyEvent:
        if entry > (total := self.log.entry_count(self.cursor, gm=True)):
            raise Illegal(f"The log has only {total} entries. `log` shows them with their numbers.")
        number = self.log.step_of_entry(entry)
        if number in played_again(
            self.log.steps(number + 1, min(self.cursor, number + limits.CALLED_BACK)), number + 1
        ):
            raise Illegal(f"Entry {entry} was rerolled or played again. Amend the one that took its place.")
        return dict(self._told(number))[entry]

    def last_harm(self) -> tuple[int, AnyEvent]:
        replaced: set[int] = set()
        for number in range(self.cursor, 0, -1):
            harm = [each for each in self._told(number) if isinstance(each[1], Damaged | Healed)]
            if harm and number not in replaced:
                return harm[-1]
            replaced |= played_again([self.step(number)], number)
        raise Illegal("There has been no damage or healing to amend.")

    def _told(self, number: int) -> list[tuple[int, AnyEvent]]:
        """The events of a step that the GM was told of, with the numbers of their entries."""
        step = self.step(number)
        events = (step.events[entry.event] for entry in step.entries if entry.gm)
        return list(enumerate(events, self.log.entry_count(number - 1, gm=True) + 1))


def rewind_of(step: LogStep) -> Rewound | None:
    return step.events[0] if step.events and isinstance(step.events[0], Rewound) else None


def played_again(steps: Iterable[LogStep], first: int) -> set[int]:
    """The numbers of the steps whose place these have taken. `first` is the number of the first of them."""
    rewinds = ((number, rewind_of(step)) for number, step in enumerate(steps, first))
    return {earlier for number, rewind in rewinds if rewind for earlier in range(number - rewind.back, number)}


def step_name(step: LogStep, by: str) -> str:
    """What that sender may call it."""
    first, *rest = step.text.split("\n")
    ordered = any(isinstance(event, Declared) for event in step.events)
    if step.by != by and (ordered or any(verb_of(line) in ("queue", "standing") for line in (first, *rest))):
        return "a player's order"  # which may still be sealed
    name = f"{first} (and {counted(len(rest), 'more line')})" if rest else first
    rewind = rewind_of(step)
    return f"the reroll of {name}" if rewind and not rewind.reaction else name
