"""Carry out jobs, keep those that wait for an answer, and move the fight on."""

from collections.abc import Callable

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model import limits
from fracas.model.apply import apply
from fracas.model.combatant import GM
from fracas.model.errors import Forcible, Illegal, Refused
from fracas.model.events import AnyEvent, Forced, Noted, Rolled, WaitingSet
from fracas.model.marks import mention, private
from fracas.model.rule import HOW_TO_FORCE
from fracas.model.state import Line, State, Task
from fracas.model.text import counted
from fracas.rules import permissions
from fracas.rules.book import RULES, check
from fracas.rules.engine import replies, waiting
from fracas.rules.engine.attempt import attempt
from fracas.rules.rounds import flow


class Play:
    """The work of one step, on a copy of the state that only it changes, and only through `apply`.

    Drop it after a refusal, and nothing has changed.
    """

    def __init__(self, state: State) -> None:
        self.before = state
        self.state = state.copy()
        self.events: list[AnyEvent] = []
        self.rolled = False  # has any die been cast that players could see?
        self.work = 0  # rules run, events and tens of dice, toward `limits.WORK`
        self._chained = 0

    def send(self, jobs: list[do.AnyJob], by: str, text: str) -> None:
        """Do the jobs of one line. Raises Illegal if any of them could not be done first."""
        jobs = [permissions.permit(self.state, job, by, text) for job in jobs]
        for job in jobs:
            waiting.check_free(self.state, job)
            check(self.state, job)
        if len(self.state.waiting) >= limits.WAITING:
            raise Illegal(f"{limits.WAITING} commands are already waiting for answers. Answer or `cancel` some.")
        if jobs[0].forced:
            about = permissions.concerns(jobs[0])
            hidden = any(who.hidden for who in self.state.those(about))
            self.record(Forced(self._overruled(jobs[0]), public=bool(about) and not hidden))
        if isinstance(jobs[0], do.Request):
            self.record(Noted(f"{mention(by)} asks for: {text}"))
        if isinstance(jobs[0], do.End):
            self._wait_for((), ())
        self._wait_for((*self.state.waiting, Task(tuple(jobs), by)), self.state.held)
        self._settle(newest_first=True)

    def _overruled(self, job: do.AnyJob) -> str:
        """What is forced, and what the rules had against it."""
        what = f"{waiting.describe(job)}." if isinstance(job, do.Action) else ""
        try:
            check(self.state, replace(job, forced=False))
        except Forcible as refusal:
            return f"{what} {refusal.cause.removesuffix(private(HOW_TO_FORCE))}".strip()
        return what or "what follows."

    def reply(self, reply: do.Reply, by: str) -> None:
        if by == GM and isinstance(reply, do.Roll) and waiting.only_for_optional_orders(self.state):
            self.send([do.Next()], by, "next")  # picking up the dice closes the declarations
            if reply == do.Roll() and not waiting.awaited(self.state):
                return  # the seeded dice have rolled the order already
        if isinstance(reply, do.Cancel):
            self._cancel(by)
        else:
            self._wait_for(replies.answer(self.state, reply, by), self.state.held)
            self.rolled |= not isinstance(reply, do.Choose)
        self._settle()

    def _cancel(self, by: str) -> None:
        tasks, notice = replies.cancel(self.state, by)
        self._wait_for(tasks, self.state.held)
        self.record(notice)
        if by == GM and self.state.held:
            self.record(Noted(f"So {counted(len(self.state.held), 'line')} behind it will not be done.", secret=True))
            self.hold(())

    def record(self, event: AnyEvent) -> None:
        apply(self.state, event)
        self.events.append(event)

    def all_or_nothing(self, action: Callable[[], object]) -> Refused | None:
        """Do it, or else leave no trace of it and give the refusal."""
        state, count = self.state, len(self.events)
        self.state = state.copy()
        try:
            action()
        except Refused as refusal:
            self.state = state
            del self.events[count:]
            return refusal
        return None

    def hold(self, lines: tuple[Line, ...]) -> None:
        """Make these the lines that wait behind the open questions."""
        self._wait_for(self.state.waiting, lines)

    def _wait_for(self, tasks: tuple[Task, ...], held: tuple[Line, ...]) -> None:
        """This changes many times in a step, and only the last matters: `finish` records that."""
        apply(self.state, WaitingSet(tasks, held))

    def _settle(self, newest_first: bool = False) -> None:
        """Run every task that can go on, then the flow of turns, until only questions are left."""
        tasks, first_round = list(self.state.waiting), self.state.round
        if newest_first:
            tasks[-1:] = self._run(tasks[-1])
        while True:
            progress = len(self.events)
            tasks = [left for task in tasks for left in self._run(task)]
            if tasks and len(self.events) != progress:
                continue  # what one task did may have changed what another asks
            if any(map(waiting.blocks, tasks)) or not (job := flow.upkeep(self.state)):
                break
            tasks += self._run(Task((job,)))
            if self.state.round - first_round > limits.EMPTY_ROUNDS:
                raise Illegal(f"Under {self.state.system.id}, nobody would ever get a turn. Change the system first.")
        self._wait_for(tuple(tasks), self.state.held)

    def finish(self) -> tuple[AnyEvent, ...]:
        if (self.state.waiting, self.state.held) != (self.before.waiting, self.before.held):
            self.events.append(WaitingSet(self.state.waiting, self.state.held))
        return tuple(self.events)

    def _run(self, task: Task) -> list[Task]:
        """Do as many of a task's jobs as need no answer, and return what is left of it."""
        jobs, answers = list(task.jobs), task.answers
        apart: list[Task] = []
        while jobs:
            if isinstance(job := jobs[0], do.CarryOutOrder):
                jobs[:1] = job.jobs
                continue
            if isinstance(job, do.Request) and (len(jobs) > 1 or task.by != job.player):
                apart += self._run(Task((job,), job.player))
                del jobs[0]
                continue
            if isinstance(job, do.SetOff) and job.depth and not self._may_chain():
                del jobs[0]
                continue
            try:
                run = attempt(self.state, RULES[type(job)], job, answers)
            except Illegal as refusal:
                self.record(Noted(f"{waiting.describe(jobs.pop(0))} is dropped. {refusal.cause}", secret=task.by == GM))
                answers = {}
                continue
            rolls = [event for event in run.events if isinstance(event, Rolled)]
            self.rolled |= any(map(self._open, rolls))
            self.work += 1 + len(run.events) + sum(len(roll.faces or ()) for roll in rolls) // 10
            if run.asks:
                return [*apart, replace(task, jobs=tuple(jobs), answers=answers, asks=tuple(run.asks))]
            self.state = run.state
            self.events += run.events
            jobs[:1], answers = run.then, {}
        return apart

    def _may_chain(self) -> bool:
        """A chain is short, but in a crowd each link may set off many more."""
        self._chained += 1
        if self._chained == limits.CHAINED + 1:
            self.record(
                Noted(f"{limits.CHAINED:,} triggers have set each other off. The rest are dropped.", secret=True)
            )
        return self._chained <= limits.CHAINED

    def _open(self, roll: Rolled) -> bool:
        return not roll.secret and not self.state.unseen(roll.members)
