"""Odds that follow a stored fight. A process of low priority reads it and plays it, so no step waits for them."""

import threading
import time
from collections.abc import Callable, Iterator

from msgspec import Struct

from fracas.fight.api import Fight, present_state
from fracas.lab import tally
from fracas.lab.engines import usual_count
from fracas.lab.odds.chances import Chances
from fracas.lab.odds.position import play_on, position_of
from fracas.lab.reports.measures import MEASURES, chance
from fracas.lab.reports.plan import Plan
from fracas.lab.worker import Worker
from fracas.model.errors import Illegal, Refused
from fracas.model.state import State

GLANCE = 0.2  # seconds between looks at the fight
FEWEST = 20  # fights, below which a figure would only mislead
PATIENCE = 120  # seconds for which it goes on with nobody asking
ERRING = {
    "too safe": "It is more dangerous than this.",
    "too deadly": "It is safer than this.",
    "either way": "It may err either way.",
}


class Chance(Struct, frozen=True):
    title: str
    share: float
    text: str


class LiveOdds(Struct, frozen=True):
    revision: int | None = None  # of the GM's view, when the fight stood so
    settled: bool = False  # no more will come for that revision
    chances: list[Chance] = []
    remark: str = "Working out the odds…"  # how sure they are, or why there are none
    caveat: str = ""

    @property
    def line(self) -> str:
        return "   ".join([*(f"{each.title} {each.text}" for each in self.chances), self.remark])


class Watch:
    def __init__(self, name: str) -> None:
        self._latest, self._asked, self._worker = LiveOdds(), time.monotonic(), Worker()
        self._thread = threading.Thread(target=self._listen, args=(name,), daemon=True)
        self._thread.start()

    @property
    def going(self) -> bool:
        return self._thread.is_alive()

    def latest(self) -> LiveOdds:
        self._asked = time.monotonic()
        return self._latest

    def stop(self) -> None:
        self._worker.process.kill()

    def _listen(self, name: str) -> None:
        def hear(news: LiveOdds | None) -> None:
            self._latest = news or self._latest
            if time.monotonic() - self._asked > PATIENCE:
                raise Illegal("The odds have stopped, since nobody was looking.")

        try:
            self._worker.call(follow, name, progress=hear)
        except Refused as refusal:
            self._latest = LiveOdds(None, True, remark=refusal.cause)
        finally:
            self._worker.stop()


def follow(name: str, tell: Callable[[LiveOdds | None], None]) -> None:
    """For ever. A step drops whatever was being played. None is no news."""
    with Fight.open(name) as fight:
        while True:
            revision = fight.revision()
            figures = _ever_surer(present_state(fight), revision)
            while fight.revision() == revision:
                tell(next(figures))


def _ever_surer(state: State, revision: int) -> Iterator[LiveOdds | None]:
    """Each step has the same dice, so the odds move only when the fight does."""
    try:
        position, totals, plan = position_of(state), [0] * tally.TOTALS, Plan()
        wanted, size = usual_count(position.arena), 1
        while (done := totals[tally.FIGHTS]) < wanted:
            began, stop = time.monotonic(), min(wanted, done + size)
            totals = tally.merged(totals, play_on(position, plan.tactic, plan.seed, done, stop))
            if time.monotonic() - began < GLANCE / 2:
                size *= 2
            yield _shown(Chances(position, totals), revision, stop == wanted) if stop >= FEWEST else None
    except Refused as refusal:
        yield LiveOdds(revision, True, remark=refusal.cause)
    while True:
        time.sleep(GLANCE)
        yield None


def _shown(found: Chances, revision: int, settled: bool) -> LiveOdds:
    caveats, fights = found.position.caveats, found.fights
    chances = [Chance(MEASURES[name].title, it / fights, chance(it, fights)) for name, it in found.counts.items()]
    remark = f"{found.margin}, from {fights:,} fights{'' if settled else ' so far'}."
    if caveats.errs:
        remark += f" Not all is played. {ERRING[caveats.errs]}"
    return LiveOdds(revision, settled, chances, remark, " ".join(caveats.sentences))
