"""Measure the risk of each change, in the time that a GM will wait."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import ceil, inf
from time import monotonic

from msgspec import Struct

from fracas.lab import tally
from fracas.lab.arena import arena_of, fight_seed, under
from fracas.lab.compiler.guard import check_covered
from fracas.lab.engines import Engines, NotReady, why_not_fast
from fracas.lab.reports.measures import Estimate, Z, share
from fracas.lab.reports.plan import Plan
from fracas.lab.setup import Setup
from fracas.lab.uncovered import Uncovered
from fracas.model.errors import Illegal
from fracas.model.state import State

COUNTS = {"all_pcs_drop": tally.ALL_DROPS, "any_pc_drops": tally.ANY_DROPS, "any_pc_dies": tally.ANY_DEATHS}
SECONDS = 90  # for a search, after which it only finishes what it has begun
FIRST_SECONDS = 30  # while the kernel compiles, since it will soon do better
# Shares of a confirmation's fights. A look stops at the first that tells it from the target.
STAGES = {"table": (0.05, 0.1, 0.2), "fast": (0.02, 0.08, 0.3)}
FRESH = 10  # the dice of confirmations are numbered from here, past those of the stages
# The confirmations that the time has to be enough for, a search costing about two. One sound answer beats three rough.
AT_LEAST, WITH_ALL = 4, 12
FIRST_PART, LATER_PARTS = 50, 300  # fights at the table between looks at the clock
FAST_FIGHTS, TABLE_MARGIN, FEWEST = 25_000, 0.02, 40


class OutOfTime(Exception):
    pass


class Risk(Struct, frozen=True):
    risk: float
    interval: list[float]
    fights: int
    engine: str


@dataclass
class Seen:
    """Of one change, on all the dice so far."""

    arena: State
    engine: str
    count: int = 0
    fights: int = 0
    stage: int = 0

    @property
    def estimate(self) -> Estimate:
        return share(self.count, self.fights) or Estimate(0, 0, 1)


def _risk(seen: Seen, totals: list[int], column: int) -> Risk:
    found = share(totals[column], totals[tally.FIGHTS])
    assert found is not None
    return Risk(found.value, [found.low, found.high], totals[tally.FIGHTS], seen.engine)


def _why(cause: Uncovered | NotReady) -> str:
    return f"The fast engine does not play {cause}." if isinstance(cause, Uncovered) else str(cause)


class Trials:
    def __init__(
        self, setup: Setup, plan: Plan, measure: str, target: float, engines: Engines, progress: Callable[[float], None]
    ) -> None:
        self.setup, self.plan, self.target, self.engines, self.progress = setup, plan, target, engines, progress
        self.column, self.trouble = COUNTS[measure], cache(why_not_fast)
        self.seen: dict[str, Seen] = {}
        self.deadline, self.allowed, self.confirmed = inf, float(SECONDS), 0
        self.causes: dict[str, None] = {}  # for which the table engine played
        self.sizes = {"fast": plan.fights or FAST_FIGHTS}  # of a confirmation

    def as_it_is(self) -> Risk:
        """At the table a few fights will do, unless they can't tell it from the target."""
        start, seen = monotonic(), self._seen("")
        if seen.engine == "fast":
            self._try_the_kernel(seen)
        share_of_size = 1 if seen.engine == "fast" else STAGES["table"][-1]
        found = _risk(seen, self._play(seen, share_of_size, 0), self.column)
        self.deadline = (monotonic() if seen.engine == "fast" else start) + self.allowed  # compiling is left out
        undecided = found.interval[0] - TABLE_MARGIN <= self.target <= found.interval[1] + TABLE_MARGIN
        return self.confirm("") if seen.engine == "table" and undecided else found

    def look(self, commands: str) -> Estimate:
        """On the dice that every change shares. Raises OutOfTime, or Refused if the change can't be made."""
        if commands not in self.seen:
            self._check_the_time()
        seen = self._seen(commands)
        while seen.stage < len(STAGES[seen.engine]) and seen.estimate.low <= self.target <= seen.estimate.high:
            self._check_the_time()
            self._play(seen, STAGES[seen.engine][seen.stage], 1 + seen.stage)
            seen.stage += 1
        return seen.estimate

    def confirm(self, commands: str) -> Risk:
        """On dice that nothing has used, since the search favours whatever was lucky on its own."""
        seen = self._seen(commands)
        self.confirmed += 1
        return _risk(seen, self._play(seen, 1, FRESH + self.confirmed), self.column)

    def engine_for(self, commands: str) -> str:
        return self._seen(commands).engine

    def _try_the_kernel(self, seen: Seen) -> None:
        """Before anything is planned, since the engine decides how many fights there is time for."""
        try:
            self.engines.fast(seen.arena, 0, lambda _: self.progress(0))
        except (Uncovered, NotReady) as cause:
            self._leave_to_table(seen, _why(cause))
        if self.engines.compiler:
            self.allowed = FIRST_SECONDS

    def _check_the_time(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfTime

    def _size_at_the_table(self, arena: State) -> int:
        each = self.engines.seconds_at_the_table(arena) / min(2, self.engines.threads)  # a look is too short for more
        if self.plan.fights:
            self.allowed = max(self.allowed, WITH_ALL * self.plan.fights * each)
            return self.plan.fights
        for_the_margin = Z * Z * self.target * (1 - self.target) / TABLE_MARGIN**2
        wanted = max(500, 100 * ceil(for_the_margin / 100))
        return max(FEWEST, min(wanted, round(self.allowed / AT_LEAST / each)))

    def _seen(self, commands: str) -> Seen:
        if commands not in self.seen:
            arena = under(arena_of(self.setup.state(commands), self.plan.spend)[0], self.plan.systems[0])
            self.seen[commands] = seen = Seen(arena, self.plan.engine or "fast")
            try:
                if seen.engine == "fast":
                    check_covered(arena)
            except Uncovered as cause:
                self._leave_to_table(seen, _why(cause))
            if seen.engine == "fast" and self.trouble():
                self._leave_to_table(seen, self.trouble())
            if self.engines.compiler:
                seen.engine = "table"
        return self.seen[commands]

    def _leave_to_table(self, seen: Seen, why: str) -> None:
        if self.plan.engine == "fast":
            self.seen = {commands: each for commands, each in self.seen.items() if each is not seen}
            raise Illegal(why) from None
        seen.engine, self.causes[why] = "table", None

    def _play(self, seen: Seen, share_of_size: float, dice: int) -> list[int]:
        if seen.engine not in self.sizes:
            self.sizes[seen.engine] = self._size_at_the_table(seen.arena)
        try:
            totals = self._in_parts(seen, ceil(share_of_size * self.sizes[seen.engine]), dice)
        except (Uncovered, NotReady) as cause:  # some of it shows only when it is compiled or played
            self._leave_to_table(seen, _why(cause))
            return self._play(seen, share_of_size, dice)
        seen.count, seen.fights = seen.count + totals[self.column], seen.fights + totals[tally.FIGHTS]
        return totals

    def _in_parts(self, seen: Seen, fights: int, dice: int) -> list[int]:
        """A machine that has grown busy gives fewer fights than were planned, and so a wider interval."""
        play, size = (self.engines.fast, fights) if seen.engine == "fast" else (self.engines.table, FIRST_PART)
        totals = [0] * tally.TOTALS
        end = inf if self.plan.fights else monotonic() + self.allowed / 3
        while (done := totals[tally.FIGHTS]) < fights and (not done or monotonic() < end):
            self.engines.seed = fight_seed(self.plan.seed % 2**64, (dice + 1) * tally.NUMBERS_BELOW + done)
            part = play(seen.arena, min(size, fights - done), lambda _: self.progress(self._share_done()))
            totals, size = tally.merged(totals, part), LATER_PARTS
        return totals

    def _share_done(self) -> float:
        return min(1, max(0.01, 1 - (self.deadline - monotonic()) / self.allowed))
