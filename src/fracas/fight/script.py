"""Play the lines of one `do`, holding back those that are behind an open question."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from fracas.fight import amending, queries
from fracas.fight.history import History
from fracas.fight.outcome import Played
from fracas.fight.stand_in import StandIn
from fracas.language.sentences import Sentence, sentence_of
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import GM
from fracas.model.errors import Forcible, Illegal, Malformed, Refused
from fracas.model.events import Noted
from fracas.model.log import LogStep
from fracas.model.state import Call, Line, State
from fracas.rules.actions.casting import call_in
from fracas.rules.engine import waiting
from fracas.rules.play import Play
from fracas.store import pictures
from fracas.views.fight import eyes_of, roster_of

ANSWERS = ("roll", "draw", "choose", "accept", "decline", "cancel", "declare")
SETTING_OFF = ("attack", "charge")  # a reaction in the line after one of these is for that line
NAMING = ("add", "rename", "reveal")


class CalledOut(Exception):
    """A line names a reaction, which belongs in something that has already been played. `fight.calling` does that."""

    def __init__(self, call: Call, line: Sentence) -> None:
        self.call, self.line = call, line


class Script:
    """It chooses which line goes next. `Play` has the state, and `Supplies` what is to be written with it."""

    def __init__(self, history: History, state: State, sender: str, callers: Sequence[Sentence], lenient: bool) -> None:
        """`callers` are the lines that may call out a reaction. If `lenient`, a line that is refused is left out."""
        self._history, self._sender, self._lenient = history, sender, lenient
        self._callers = {id(line) for line in callers}
        self._play = Play(state)
        self._stand_in = StandIn(self._play)
        self._chores: list[Callable[[], None]] = []
        self._held: dict[str, Sentence] = {}  # by their text, which is all that the state keeps
        self._told: list[str] = []
        self._acted = False
        self._work = 0  # besides that of the rules

    def run(self, lines: list[Sentence]) -> Played:
        if self._sender != GM:
            if len(lines) > limits.PLAYER_LINES:
                raise Malformed(f"A player may send at most {limits.PLAYER_LINES} commands together.")
            self._check_may_wait(lines[1:])  # before any dice are rolled
        if left := self._play_what_can_go(deque(lines)):
            self._hold(left)
        play = self._play
        events = play.finish() if self._acted else None
        return Played(play.state, events, play.rolled, self._told, tuple(self._chores))

    def _play_what_can_go(self, lines: deque[Sentence]) -> list[Sentence]:
        """Returns the rest. A question holds lines up only once one of these lines has opened or answered one."""
        holding, verb = False, ""
        while lines:
            held_up = holding and waiting.awaited(self._play.state)
            if not held_up or self._answers(lines[0]):
                verb = lines[0].verb
                holding |= self._send(lines.popleft())
            elif (index := self._answer_early((line, self._sender) for line in lines)) is not None:
                del lines[index]
            else:
                if verb in SETTING_OFF:
                    self._call_out_now(lines[0])
                break
            self._release()
            while self._acted and self._stand_in.play_on():
                self._release()
        return list(lines)

    def _call_out_now(self, line: Sentence) -> None:
        """A reaction can't wait behind the dice that it is meant to answer. Raises CalledOut if the line is one."""
        if id(line) not in self._callers or line.verb not in ("cast", "use"):
            return
        with suppress(Refused):  # it is tried again in its turn
            first = line.commands(roster_of(self._play.state, self._sender))[0]
            if isinstance(first, do.Cast) and (call := call_in(self._play.state, first, self._sender)):
                raise CalledOut(call, line)

    def _send(self, line: Sentence) -> bool:
        """One of the sender's own lines. Returns whether it opened or answered a question."""
        before, answers = self._blocking(), self._answers(line)
        if self._lenient or (self._sender != GM and self._play.rolled):
            self._do_or_drop(line, self._sender)  # a refusal would throw away a roll that they could learn from it
        else:
            try:
                self._do(line, self._sender)
            except Refused as refusal:
                raise for_sender(refusal, self._play.state, self._sender, line) from None
        after = self._blocking()
        return answers or len(after) > len(before) or any(jobs not in before for jobs in after)

    def _do(self, line: Sentence, by: str) -> None:
        play = self._play
        self._count_work(by)
        commands = line.commands(roster_of(play.state, by))
        first = commands[0]
        if isinstance(first, do.Query):
            self._told += queries.answer(self._history, play.state, first, by)
            self._work += len(play.state.combatants)  # an answer may take a whole view
            return
        if isinstance(first, do.Undo | do.Reroll):
            raise _not_alone(line)
        if isinstance(first, do.Cast) and id(line) in self._callers and (call := call_in(play.state, first, by)):
            raise CalledOut(call, line)
        if isinstance(first, do.SetOrders) and by == GM:
            self._stand_in.check_orders(first)
        self._acted, round_now = True, play.state.round
        if jobs := [each for each in commands if isinstance(each, do.Job)]:
            play.send([self._filled_in(job) for job in jobs] if by == GM else jobs, by, line.text)
        for command in commands:
            if isinstance(command, do.TimeOut):
                self._stand_in.note_late(command.who, round_now)
            elif isinstance(command, do.Reply):
                play.reply(command, by)
            elif isinstance(command, do.Remark):
                self._remark(command.text, by)

    def _filled_in(self, job: do.AnyJob) -> do.AnyJob:
        """With what only the log or the library knows."""
        if isinstance(job, do.Amend):
            return amending.fill_in(self._history, self._play.state, job, self._play.events)
        if isinstance(job, do.SetPicture) and job.picture:
            return replace(job, missing=not pictures.find(self._history.log.database, job.picture))
        if not (
            isinstance(job, do.Add | do.AddParty | do.Wave | do.Start) or (isinstance(job, do.Set) and job.traits.like)
        ):
            return job
        from fracas.fight.supplies import Supplies  # the library is slow to load, and most commands need none of it

        return Supplies(self._history.log, self._history.cursor, self._chores).fill_in(self._play.state, job)

    def _remark(self, text: str, by: str) -> None:
        """The log is no place for a player's, since their order may be sealed."""
        if by == GM:
            self._play.record(Noted(text, secret=True))
        elif by == self._sender:
            self._told.append(text)

    def _try(self, line: Sentence, by: str) -> Refused | None:
        return self._play.all_or_nothing(lambda: self._do(line, by))

    def _do_or_drop(self, line: Sentence, by: str) -> None:
        if (refusal := self._try(line, by)) and not (self._lenient and line.verb == "roll"):
            self._play.record(Noted(f"Not done: {line.text}. {refusal.cause}", secret=by == GM))

    def _count_work(self, by: str) -> None:
        """For players only what they are told counts, since the rest would show them how much is hidden."""
        work = self._work + self._play.work if by == GM else 0
        if len(self._told) + work > limits.WORK:
            raise Illegal("That is too much work for one step. Send these commands in parts.")
        self._work += len(self._play.state.labels) // 10  # a line costs more for everyone who has ever joined

    # Lines behind an open question

    def _blocking(self) -> list[tuple[do.AnyJob, ...]]:
        return [task.jobs for task in self._play.state.waiting if waiting.blocks(task)]

    def _answers(self, line: Sentence) -> bool:
        return line.verb in ANSWERS or waiting.ends_a_wait(self._play.state, line.verb)

    def _answer_early(self, lines: Iterable[tuple[Sentence, str]]) -> int | None:
        """Let the first answer among these lines past the others, if it fits an open question. Returns its place."""
        sent = list(lines)
        self._work += len(sent) // 20
        for index, (line, by) in enumerate(sent):
            if line.verb in ANSWERS:
                return None if self._try(line, by) else index
        return None

    def _hold(self, lines: list[Sentence]) -> None:
        if self._sender == GM:
            self._check_may_wait(lines)
        held = []
        for line in lines:
            if line.verb in queries.VERBS:
                self._send(line)
            else:
                held.append(Line(self._sender, line.text))
        self._play.hold((*self._play.state.held, *held))

    def _release(self) -> None:
        play = self._play
        while held := play.state.held:
            if waiting.awaited(play.state):
                index = self._answer_early((self._sentence(each), each.by) for each in held)
                if index is None:
                    return
                play.hold(held[:index] + held[index + 1 :])
            else:
                play.hold(held[1:])
                if held[0].by == GM or held[0].by in play.state.combatants:
                    self._do_or_drop(self._sentence(held[0]), held[0].by)

    def _sentence(self, line: Line) -> Sentence:
        if line.text not in self._held:
            self._held[line.text] = sentence_of(line.text)
        return self._held[line.text]

    def _check_may_wait(self, lines: list[Sentence]) -> None:
        """Refuse now too many lines, or what could never be a command. An earlier line may yet add a name."""
        state, by = self._play.state, self._sender
        most = limits.LINES if by == GM else limits.PLAYER_LINES
        if sum(line.by == by for line in state.held) + len(lines) > most:
            raise Illegal(f"At most {most:,} of your lines may wait behind open questions. Answer those first.")
        roster, naming = roster_of(state, by), any(line.verb in NAMING for line in lines)
        for line in lines:
            self._count_work(by)
            try:
                if isinstance(line.commands(roster)[0], do.Undo | do.Reroll):
                    raise _not_alone(line)
            except Malformed as refusal:
                if not (naming and line.verb):
                    raise for_sender(refusal, state, by, line) from None
            except Refused:
                self._work += len(roster.named)  # it has looked for the nearest name


def sentences_in(step: LogStep) -> list[Sentence]:
    return [sentence_of(text, number) for number, text in enumerate(step.text.split("\n"), 1)]


def _not_alone(line: Sentence) -> Malformed:
    return Malformed(f"Send `{line.verb}` by itself, not with other commands.")


def for_sender(refusal: Refused, state: State, by: str, line: Sentence) -> Refused:
    """The refusal with its line, and with nothing in it that the sender may not know."""
    kind = Illegal if isinstance(refusal, Forcible) and by != GM else type(refusal)
    return kind(eyes_of(state, by).say(refusal.cause).strip(), line.number, line.text)
