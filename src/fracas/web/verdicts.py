"""The lab's work for the encounter builder. It is done in processes of low priority, so that no table waits for it."""

import threading
from dataclasses import dataclass, field
from time import monotonic

from fracas.lab.balancing.advice import Goal
from fracas.lab.balancing.applying import Balancing, remedies_for
from fracas.lab.reports.running import RunningVerdict, next_verdict, warm_up
from fracas.lab.worker import Worker
from fracas.model.errors import Illegal, Refused

PATIENCE = 150  # seconds for which a tab is remembered. A browser lets one that is out of sight ask once a minute.
STUCK = 1.5  # seconds, after which a step that nobody wants any more is not waited for
HOLD = 0.4  # seconds for which a request waits for the first figures
GLANCE = 1.0  # seconds between looks at the compiler
MOST_TABS = 8


@dataclass
class Asked:
    commands: str
    when: float
    verdict: RunningVerdict = field(default_factory=RunningVerdict)
    due: float = 0  # the time for its next step


class Verdicts:
    """One process stays loaded, and takes short steps for each tab in turn, always on the last that it sent."""

    def __init__(self) -> None:
        self._tabs: dict[str, Asked] = {}
        self._news = threading.Condition()
        self._worker: Worker | None = None
        self._step: tuple[Asked, float] | None = None  # the one in hand, and when it began

    def latest(self, tab: str, commands: str) -> RunningVerdict:
        with self._news:
            asked = self._tabs.pop(tab, None)
            if asked is None or asked.commands != commands:
                asked = Asked(commands, 0)
            asked.when, self._tabs[tab] = monotonic(), asked
            if len(self._tabs) > MOST_TABS:
                del self._tabs[next(iter(self._tabs))]
            if self._worker is None:
                self._worker = Worker()
                threading.Thread(target=self._work, args=(self._worker,), daemon=True).start()
            elif self._step and not self._wanted(self._step[0]) and monotonic() - self._step[1] > STUCK:
                self._worker.process.kill()  # the next request starts another
            self._news.notify_all()
            self._news.wait_for(lambda: asked.verdict.stage != "working" or not self._wanted(asked), HOLD)
            return asked.verdict

    def stop(self) -> None:
        with self._news:
            self._tabs.clear()
            if self._worker:
                self._worker.process.kill()
            self._news.notify_all()

    def _wanted(self, asked: Asked) -> bool:
        return any(each is asked for each in self._tabs.values())

    def _work(self, worker: Worker) -> None:
        try:
            worker.call(warm_up)
            while turn := self._next():
                tab, asked, tabs = turn
                verdict = worker.call(next_verdict, tab, asked.commands, tabs)
                pause = GLANCE if verdict.stage == "standing in" else 0
                with self._news:
                    asked.verdict, asked.due = verdict, monotonic() + pause
                    self._step = None
                    self._news.notify_all()
        except Refused:
            with self._news:
                let_down = [self._step[0]] if self._step else self._tabs.values()
                for asked in let_down:
                    asked.verdict = RunningVerdict("none", "The lab stopped before it had a verdict on this.")
        finally:
            with self._news:
                self._worker = self._step = None
                self._news.notify_all()
            worker.stop()

    def _next(self) -> tuple[str, Asked, list[str]] | None:
        """Waits until there is something to do. None once every tab has gone."""
        with self._news:
            while True:
                now = monotonic()
                self._tabs = {tab: each for tab, each in self._tabs.items() if now - each.when < PATIENCE}
                if not self._tabs:
                    return None
                open_ = {tab: it for tab, it in self._tabs.items() if it.verdict.stage not in ("settled", "none")}
                if due := [tab for tab, each in open_.items() if each.due <= now]:
                    tab = min(due, key=lambda tab: open_[tab].due)
                    self._step = open_[tab], now
                    return tab, open_[tab], list(open_)
                self._news.wait(GLANCE)


class Balancer:
    """One search at a time. It ends when the tab that asked for it stops asking."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tab, self._asked, self._status = "", 0.0, Balancing()
        self._worker: Worker | None = None

    def begin(self, tab: str, commands: str, goal: Goal) -> None:
        with self._lock:
            self.stop()
            self._tab, self._asked, self._status, self._worker = tab, monotonic(), Balancing(), Worker()
            threading.Thread(target=self._watch, args=(self._worker, commands, goal), daemon=True).start()

    def status(self, tab: str) -> Balancing:
        with self._lock:
            if tab != self._tab:
                return Balancing("stopped", summary=["It was stopped, by another search or a restart."])
            self._asked = monotonic()
            return self._status

    def stop(self, tab: str = "") -> None:
        if self._worker and tab in ("", self._tab):
            self._worker.process.kill()

    def _watch(self, worker: Worker, commands: str, goal: Goal) -> None:
        def tell(status: Balancing) -> None:
            with self._lock:
                self._status = status if worker is self._worker else self._status

        def progress(system: str, done: float) -> None:
            tell(Balancing(done=done))
            if monotonic() - self._asked > PATIENCE:
                raise Illegal("It was stopped, since nobody was looking.")

        try:
            tell(worker.call(remedies_for, commands, goal, progress=progress))
        except Refused as refusal:
            tell(Balancing("stopped", summary=[refusal.cause]))
        finally:
            worker.stop()
