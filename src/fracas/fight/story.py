"""A page of the GM's log, and the latest result. They are in no snapshot, since they take the log's events to make."""

from collections.abc import Iterator

from fracas.fight.api import Fight, ledger_of
from fracas.fight.history import played_again
from fracas.fight.ledger import Ledger
from fracas.fight.result import Gathering, has_result
from fracas.model import limits
from fracas.model.apply import apply
from fracas.model.combatant import GM
from fracas.model.events import AnyEvent
from fracas.model.log import LogStep
from fracas.model.story import StepResult, Story, StoryLine, StoryRound
from fracas.store import reading
from fracas.views.details import readable
from fracas.views.story import Chapters, harm_of, kind_of

PAGE = 120  # entries
RESULT_LASTS = 3  # steps


def story_of(fight: Fight, last: int | None = None) -> Story:
    """The page that ends at that entry, or the latest."""
    with ledger_of(fight).reading() as ledger:
        entries = ledger.log.entry_count(ledger.head.cursor, gm=True)
        last = entries if last is None else min(max(last, PAGE), entries)
        first = max(1, last - PAGE + 1)
        revision = ledger.head.revisions.get(GM, 0)
        return Story(revision, first, last, entries, PAGE, _rounds(ledger, first, last), _result(ledger))


def _told(step: LogStep, before: int) -> Iterator[tuple[AnyEvent, int, str]]:
    """Each event, with the number and the text of its entry if it has one. `before` counts the earlier entries."""
    entries = enumerate((each for each in step.entries if each.gm), before + 1)
    told = {entry.event: (number, entry.gm) for number, entry in entries}
    return ((event, *told.get(index, (0, ""))) for index, event in enumerate(step.events))


def _rounds(ledger: Ledger, first: int, last: int) -> list[StoryRound]:
    log, cursor, chapters = ledger.log, ledger.head.cursor, Chapters()
    start, end = (log.step_of_entry(first), log.step_of_entry(last)) if last else (1, 0)
    steps = list(log.steps(start, min(cursor, end + limits.CALLED_BACK)))
    state, replaced = log.state_at(start - 1), played_again(steps, start)
    undos: dict[int, list[StoryLine]] = {}
    for index, undo in enumerate(reading.undo_lines(log, gm=True)):
        undos.setdefault(undo.after, []).append(StoryLine(f"undo {index}", None, "undo", readable(undo.text)))

    def add_undos(after: int) -> None:
        for line in undos.get(after, [])[-PAGE:]:
            chapters.add(line, state)

    if first == 1:
        add_undos(0)
    for at, step in zip(range(start, end + 1), steps, strict=False):
        for event, number, text in _told(step, log.entry_count(at - 1, gm=True)):
            apply(state, event)
            if first <= number <= last:
                harm = None if at in replaced else harm_of(ledger.state, number, event)
                back = cursor - at + 1
                line = StoryLine(str(number), number, kind_of(event), readable(text), back, at in replaced, harm)
                chapters.add(line, state)
                add_undos(number)
    return chapters.rounds


def _result(ledger: Ledger) -> StepResult | None:
    log, cursor = ledger.log, ledger.head.cursor
    for at in range(cursor, max(0, cursor - RESULT_LASTS), -1):
        if any(map(has_result, (step := ledger.history.step(at)).events)):
            state, gathering = log.state_at(at - 1), Gathering(cursor - at + 1)
            for event, number, text in _told(step, log.entry_count(at - 1, gm=True)):
                gathering.follow(state, event, text, harm_of(ledger.state, number, event))
                apply(state, event)
            return gathering.result()
    return None
