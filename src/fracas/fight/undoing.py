"""`undo` and `redo`, which move a cursor on the log."""

from contextlib import suppress

from msgspec.structs import replace

from fracas.fight.calling import play_lines
from fracas.fight.history import History, step_name
from fracas.fight.outcome import Outcome, as_step
from fracas.fight.script import for_sender, sentences_in
from fracas.language.sentences import Sentence
from fracas.model import clock, limits
from fracas.model import commands as do
from fracas.model.combatant import GM
from fracas.model.errors import Illegal, Malformed, Refused
from fracas.model.log import LogStep, Undone
from fracas.model.state import State
from fracas.model.text import counted, listed
from fracas.views.fight import eyes_of, roster_of, view_of
from fracas.views.narration import narrate

NOT_YOURS = "You can undo only your own last step, while it is the latest and showed no dice. Ask the GM."


def move_cursor(history: History, length: int, state: State, lines: list[Sentence]) -> Outcome:
    """The GM's."""
    _check_count(lines)
    cursor, told, roster = history.cursor, [], roster_of(state, GM)
    for line in lines:
        try:
            [undo] = line.commands(roster)
            assert isinstance(undo, do.Undo)
            _check_move(cursor, length, undo.steps)
        except Refused as refusal:
            raise for_sender(refusal, state, GM, line) from None
        nearest = history.step(cursor if undo.steps > 0 else cursor + 1)
        more = f", and {counted(abs(undo.steps) - 1, 'more step')}" if abs(undo.steps) > 1 else ""
        told.append(f"{'Undone' if undo.steps > 0 else 'Redone'}: {step_name(nearest, GM)}{more}.")
        cursor -= undo.steps
    undone = _undone(history, state, cursor, GM) if cursor != history.cursor else None
    return Outcome(told, history.log.state_at(cursor), cursor, undone=undone)


def _check_count(lines: list[Sentence]) -> None:
    if len(lines) > limits.UNDOS:
        raise Malformed(f"At most {limits.UNDOS} of these may be sent together. Write: undo N, or redo N")


def take_back(history: History, state: State, lines: list[Sentence], by: str) -> Outcome:
    """A player's undo. Refusing it over something unseen that the GM has done since would show that they had."""
    _check_count(lines)
    cursor, later = history.cursor, list[LogStep]()
    try:
        for line in lines:
            if line.commands(roster_of(state, by)) != [do.Undo(1)]:
                raise Illegal(NOT_YOURS)
            unseen = _unseen_steps(history, cursor)
            cursor -= len(unseen)
            if not cursor or (last := history.step(cursor)).by != by or last.showed_dice:
                raise Illegal(NOT_YOURS)
            cursor, later = cursor - 1, unseen + later
    except Refused as refusal:
        raise for_sender(refusal, state, by, line) from None
    own = [step for step in history.log.steps(cursor + 1, history.cursor) if step.by == by]
    told = [f"Undone: {step_name(step, by)}." for step in reversed(own)]
    before = history.log.state_at(cursor)
    kept, after, lost = _do_again(History(history.log, cursor), before, later)
    undone = _undone(history, state, cursor, by)
    if later:
        also = f" That takes back what came of it: {listed(step_name(each, GM) for each in lost)}." if lost else ""
        deed = f"{eyes_of(state, GM).name(state.combatants[by])} undoes: {step_name(own[0], GM)}."
        undone = replace(undone, gm=deed + also)
    if not kept:
        return Outcome(told, before, cursor, undone=undone)
    events = tuple(event for step in kept for event in step.events)
    text, rolled = "\n".join(step.text for step in kept), any(step.showed_dice for step in kept)
    step = LogStep(GM, text, events, narrate(before, events), rolled, kept[-1].at)
    return Outcome(told, after, cursor + 1, step, undone)


def _unseen_steps(history: History, cursor: int) -> list[LogStep]:
    """The GM's steps up to that one of which players have seen nothing."""
    steps, state = list[LogStep](), history.log.state_at(cursor)
    while len(steps) < min(cursor, limits.UNDOS):
        step = history.step(cursor - len(steps))
        if step.by != GM or _shows(history.log.state_at(cursor - len(steps) - 1), step, state):
            break
        steps.insert(0, step)
    return steps


def _shows(before: State, step: LogStep, after: State) -> bool:
    told = any(entry.players for entry in step.entries)
    return told or view_of(before, "players", []) != view_of(after, "players", [])


def _do_again(history: History, state: State, steps: list[LogStep]) -> tuple[list[LogStep], State, list[LogStep]]:
    """Those that come out just as they did, the state after them, and the others."""
    kept, lost = [], []
    for step in steps:
        with suppress(Refused):
            played = play_lines(history, state, sentences_in(step), GM)
            again = as_step(played, state, 0, step.text, GM).step
            if again and again.entries == step.entries and not _shows(state, again, played.state):
                kept.append(replace(again, at=step.at))
                state = played.state
                continue
        lost.append(step)
    return kept, state, lost


def _undone(history: History, state: State, cursor: int, by: str) -> Undone:
    """Players hear how much they lose, but not what it was: the GM may be taking back a slip that showed a secret."""
    first, last = sorted((cursor, history.cursor))
    who = "The GM" if by == GM else eyes_of(state, by).name(state.combatants[by])
    deed = f"{who} {'undoes' if cursor < history.cursor else 'redoes'}"
    more = f", and {counted(last - first - 1, 'more step')}" if last - first > 1 else ""
    entries = history.log.entry_count(last, gm=False) - history.log.entry_count(first, gm=False)
    noun = "entry" if entries == 1 else "entries"
    players = f"{deed} {entries} {noun} of the log." if entries else ""
    return Undone(first, f"{deed}: {step_name(history.step(first + 1), GM)}{more}.", players, int(clock.now()))


def _check_move(cursor: int, length: int, steps: int) -> None:
    if not 0 <= cursor - steps <= length:
        verb, left = ("undo", cursor) if steps > 0 else ("redo", length - cursor)
        raise Illegal(f"Only {counted(left, 'step')} can be {verb}ne." if left else f"There is nothing to {verb}.")
