"""Reactions that are called out after the fact: the step that one answers is played again with it, on the same dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from fracas.fight.history import History, rewind_of
from fracas.fight.outcome import Outcome, Played, as_step
from fracas.fight.script import SETTING_OFF, CalledOut, Script
from fracas.language.sentences import Sentence, sentence_of
from fracas.model import limits
from fracas.model.apply import apply
from fracas.model.combatant import GM
from fracas.model.errors import Illegal
from fracas.model.events import AnyEvent, CalledSet, Noted, Rewound
from fracas.model.marks import mention
from fracas.model.state import Call, Line, State
from fracas.rules.engine.waiting import awaited
from fracas.views.fight import view_of

NOT_AGAIN = ("undo", "redo", "reroll")


def play_step(history: History, state: State, lines: list[Sentence], by: str) -> Outcome:
    """Raises Refused."""
    text, number = "\n".join(line.text for line in lines), history.cursor + 1
    try:
        return as_step(_lapsed(_play(history, state, lines, by, first_may_call=True)), state, number, text, by)
    except CalledOut as called:
        call = called.call
    rest = (Line(by, "\n".join(line.text for line in lines[1:])),) if lines[1:] else ()
    for earlier in _earlier(history, state):
        named = replace(earlier, who=mention(call.who), members=(call.who,), reaction=call.name)
        for each in (call, replace(call, regardless=True)):
            rewind = replace(named, calls=(*earlier.calls, each))
            if _answered(each, state, _again(history, rewind)):
                rewind = replace(rewind, replays=rewind.replays + rest)
                return as_step(play_again(history, rewind), state, number, text, by, rewind)
    if awaited(state):  # what it answers may be the very roll that is open
        note = Noted(f"{mention(call.who)} calls out {call.name}, for the roll that is open.", (call.who,))
        played = _recorded(Played(state, ()), CalledSet((*state.called, replace(call, regardless=True))), note)
        return as_step(_lapsed(_then(played, history, lines[1:], by)), state, number, text, by)
    return as_step(play_lines(history, state, lines, by), state, number, text, by)


def answerable(history: History, state: State, calls: tuple[Call, ...]) -> list[Call]:
    """Those that would change something if they were called out now. Nothing is stored."""
    found: list[Call] = []
    for earlier in _earlier(history, state):
        # They are tried in halves, so that a step which sets off none of them is played again only once.
        groups, tries = [tuple(each for each in calls if each not in found)], 0
        while groups and groups[-1] and (tries := tries + 1) <= limits.CALLS_TRIED:
            group = groups.pop()
            played = _again(history, replace(earlier, calls=earlier.calls + group))
            if not any(_answered(each, state, played) for each in group):
                continue
            if len(group) > 1:
                groups += [group[len(group) // 2 :], group[: len(group) // 2]]
            elif _outcome(played.state) != _outcome(state):  # or else it has gone off already
                found += group
    return found


def _outcome(state: State) -> object:
    return state.combatants, state.effects, _asks(state)


def _asks(state: State) -> list[object]:
    return [(each.id, each.dice) for each in awaited(state)]


def play_lines(history: History, state: State, lines: list[Sentence], by: str) -> Played:
    """With no reach into earlier steps. Raises Refused."""
    return _lapsed(_play(history, state, lines, by))


def play_again(history: History, rewind: Rewound) -> Played:
    return _lapsed(_again(history, rewind))


def as_rewound(history: History, number: int) -> Rewound:
    """What it takes to play that step again."""
    step = history.step(number)
    own = (Line(step.by, step.text),)
    if earlier := rewind_of(step):
        return Rewound(earlier.state, "", replays=earlier.replays or own, calls=earlier.calls)
    return Rewound(history.log.state_at(number - 1), "", replays=own)


def can_play_again(rewind: Rewound) -> bool:
    return not any(line.verb in NOT_AGAIN for each in rewind.replays for line in _sentences(each))


def _earlier(history: History, state: State) -> Iterator[Rewound]:
    """The last step; then with it the one before, while it only answered a question or showed players nothing.

    To refuse on account of a step that they never saw would tell players that there was one.
    """
    later = Rewound(state, "", back=0)
    for number in range(history.cursor, max(0, history.cursor - limits.CALLED_BACK), -1):
        step, one = history.step(number), as_rewound(history, number)
        if not can_play_again(one):
            return
        seen = any(entry.players for entry in step.entries)
        unseen = step.by == GM and not seen and view_of(one.state, "players", []) == view_of(later.state, "players", [])
        replays, calls = one.replays + later.replays, one.calls + later.calls
        yield (later := replace(one, replays=replays, calls=calls, back=later.back + 1, seen=seen or later.seen))
        if rewind_of(step) or not (unseen or awaited(one.state)):
            return


def _again(history: History, rewind: Rewound) -> Played:
    """A reaction may leave a later line with nothing to do, such as the damage roll of what is now a miss."""
    played = Played(rewind.state, ())
    if rewind.calls:
        played = _recorded(played, CalledSet(rewind.state.called + rewind.calls))
    for each in rewind.replays:
        played = _then(played, history, _sentences(each), each.by, lenient=bool(rewind.calls))
    return played


def _answered(call: Call, before: State, played: Played) -> bool:
    """Whether it went off, or is about to once its own dice are rolled."""
    asks = _asks(played.state)
    return call not in played.state.called or bool(asks and asks != _asks(before))


def _play(
    history: History, state: State, lines: list[Sentence], by: str, lenient: bool = False, first_may_call: bool = False
) -> Played:
    """A reaction among other lines answers the nearest line before it that sets it off."""
    callers = lines if first_may_call else lines[1:]
    try:
        return Script(history, state, by, callers, lenient).run(lines)
    except CalledOut as called:
        at, call = next(index for index, line in enumerate(lines) if line is called.line), called.call
        if not at:
            raise
    if len([line for line in lines if line.verb in ("cast", "use")]) > limits.CALLS_AMONG:
        raise Illegal(f"Send at most {limits.CALLS_AMONG} `cast` and `use` lines together when one is a reaction.")
    plain = Script(history, state, by, (), lenient).run(lines[:at])
    for start in range(at - 1, max(0, at - limits.CALLED_BACK) - 1, -1):
        before = Script(history, state, by, (), lenient).run(lines[:start])
        for each in (call, replace(call, regardless=True)):
            marked = _recorded(before, CalledSet((*before.state.called, each)))
            played = _then(marked, history, lines[start:at], by, lenient=True)
            if _answered(each, plain.state, played):
                return _then(played, history, lines[at + 1 :], by, lenient)
    if lines[at - 1].verb not in SETTING_OFF:
        return _then(plain, history, lines[at:], by, lenient)
    # Its dice may be still to come, so the reaction waits for them, and lapses if they set nothing off.
    before = Script(history, state, by, (), lenient).run(lines[: at - 1])
    marked = _recorded(before, CalledSet((*before.state.called, replace(call, regardless=True))))
    return _then(marked, history, [lines[at - 1], *lines[at + 1 :]], by, lenient)


def _then(played: Played, history: History, lines: list[Sentence], by: str, lenient: bool = False) -> Played:
    """A player who has seen dice rolled can't be refused, or they would have learnt the roll for nothing."""
    if not lines:
        return played
    more = _play(history, played.state, lines, by, lenient or (played.rolled and by != GM))
    events = None if played.events is None and more.events is None else (*(played.events or ()), *(more.events or ()))
    told, chores = played.told + more.told, played.chores + more.chores
    return Played(more.state, events, played.rolled or more.rolled, told, chores)


def _lapsed(played: Played) -> Played:
    state = played.state
    if not state.called or awaited(state) or played.events is None:
        return played
    notes = [
        Noted(f"Nothing set off {mention(it.who)}'s {it.name}, so it is not spent.", (it.who,)) for it in state.called
    ]
    return _recorded(played, CalledSet(()), *notes)


def _recorded(played: Played, *events: AnyEvent) -> Played:
    state = played.state.copy()
    for event in events:
        apply(state, event)
    return replace(played, state=state, events=(*(played.events or ()), *events))


def _sentences(line: Line) -> list[Sentence]:
    return [sentence_of(text, number) for number, text in enumerate(line.text.split("\n"), 1)]
