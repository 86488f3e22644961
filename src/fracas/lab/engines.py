"""Play many fights on every core, a batch at a time, so that memory does not grow with their number."""

import os
import queue
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from math import ceil
from pathlib import Path
from time import monotonic, sleep
from typing import Any, Self, TypeVar

from fracas.lab import compiling, tally
from fracas.lab.arena import fight_seed, quicker
from fracas.lab.bots.choices import Bots
from fracas.lab.bots.tracing import trace_at_the_table
from fracas.lab.deeds import Deed, Sample
from fracas.lab.worker import Worker
from fracas.model.state import State

PAIRED = 20  # one fight in so many is played again with a quicker party
FAST_BATCH, TABLE_BATCH, SLOW_BATCH = 25_000, 50, 8
LEAST_FAST_BATCH = 250  # to which a short run is cut, so that it has every core
GET_FAST = 'Install Fracas again from its folder, as ".[fast]".'
WAIT = "FRACAS_WAIT_FOR_FAST"  # in the environment, for a script that wants the same figures every time
GLANCE = 0.25  # seconds between looks at the compiler
PILOT_SECONDS, PILOT_FIGHTS = 1, 20
T = TypeVar("T")


class NotReady(Exception):
    """The kernel is not compiled. Its words are a note for the report."""


class _NowReady(Exception):
    pass


def afresh_once_compiled(work: Callable[[], T]) -> T:
    """If the kernel gets ready while the table engine stands in, it is quicker to begin again than to go on."""
    while True:
        with suppress(_NowReady):
            return work()


def why_not_fast() -> str:
    """Nothing, if the fast engine can be had."""
    if find_spec("numba") is None:
        return f"The fast engine needs Numba. {GET_FAST}"
    try:
        import_module("fracas.lab.kernel.run")
    except Exception as error:  # a NumPy that is too new or a missing DLL can raise nearly anything
        cause = compiling.in_brief(error)
        return f"The fast engine needs Numba, which is installed but does not load: {cause}. {GET_FAST}"
    return ""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batch_for(arena: State) -> int:
    """Fights at the table between reports of progress. Abilities make one take many times as long."""
    return SLOW_BATCH if arena.abilities else TABLE_BATCH


def usual_count(*arenas: State) -> int:
    """Of days, or of fights for the odds, which only the table engine plays."""
    return 300 if any(arena.abilities for arena in arenas) else 1_000


def at_the_table(
    arena: State, tactic: str, seed: int, paired: int, wanted: Sample, start: int, stop: int
) -> tuple[list[int], Counter[Deed]]:
    totals, bots, quicker_bots = [0] * tally.TOTALS, Bots(arena, tactic), Bots(quicker(arena), tactic)
    sample = Sample(wanted.everyone, wanted.size)
    for number in range(start, stop):
        own = fight_seed(seed, number)
        if number < sample.size:
            rows, outcome = trace_at_the_table(arena, tactic, own)
            sample.add(rows)
        else:
            outcome = bots.play(own)
        tally.add_up(totals, outcome, number)
        if number < paired:
            tally.add_pair(totals, outcome[tally.ENDING], quicker_bots.play(own)[tally.ENDING])
    return totals, sample.counts


class Engines:
    """The totals are sums of whole numbers, so they don't depend on which thread played what."""

    def __init__(self, threads: int, tactic: str, seed: int, pairs: bool = True, patient: bool = False) -> None:
        """One that is `patient` waits for the compiler."""
        self.threads, self.tactic, self.seed, self.pairs = threads, tactic, seed, pairs
        self.patient = patient or bool(os.environ.get(WAIT))
        self.compiler: Path | None = None  # its lock, if the table engine is standing in while it works
        self._not_ready = ""
        self._packed: tuple[State | None, Any] = None, None
        self._awaited: compiling.Call | None = None
        self.pool = ThreadPoolExecutor(threads)
        self.workers: list[Worker] = []
        self.idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for worker in self.workers:
            worker.stop()
        self.pool.shutdown(cancel_futures=True)

    def fast(self, arena: State, fights: int, played: Callable[[int], None], sample: Sample | None = None) -> list[int]:
        """The first fights are added to `sample`. Raises Uncovered, or NotReady."""
        from fracas.lab.compiler.templates import templates_of
        from fracas.lab.kernel.run import play_many, trace_in_the_kernel

        if arena is not self._packed[0]:  # a search looks at one arena several times running
            self._packed = arena, templates_of([arena, quicker(arena)] if self.pairs else [arena], self.tactic)
        templates = self._packed[1]
        self._get_ready(partial(play_many, templates, 0, 0, 0, 0), lambda: played(0))
        batch = partial(play_many, templates, self.seed, paired=self._paired(fights))
        size = min(FAST_BATCH, max(LEAST_FAST_BATCH, ceil(fights / self.threads)))
        totals = added(self._batches(batch, fights, size), played)
        if sample:
            for number in range(min(fights, sample.size)):
                try:
                    sample.add(trace_in_the_kernel(templates, self.seed, number)[0])
                except OverflowError:  # too long for the kernel's notebook, and to skip it would favour short fights
                    sample.add(trace_at_the_table(arena, self.tactic, fight_seed(self.seed, number))[0])
                    played(fights)
        return totals

    def _paired(self, fights: int) -> int:
        return ceil(fights / PAIRED) if self.pairs else 0

    def _get_ready(self, call: compiling.Call, waiting: Callable[[], None]) -> None:
        if not self._not_ready and (lock := compiling.lock_for(call)):
            failure = compiling.failure(lock)
            compiling.start(call, lock, hurry=self.patient)
            if self.patient:
                while compiling.under_way(lock):
                    waiting()
                    sleep(GLANCE)
                call()  # if that compile failed, this one shows how
            elif failure:
                self._not_ready = f"The fast engine failed to compile: {failure}. The table engine was used instead."
            else:
                self.compiler, self._awaited = lock, call
                self._not_ready = "The fast engine is compiled once, in the background. It goes on if you leave."
        if self._not_ready:
            raise NotReady(self._not_ready)

    def _look_at_the_compiler(self) -> None:
        if self.compiler and self._awaited and not compiling.under_way(self.compiler):
            call, self._awaited = self._awaited, None
            if not compiling.lock_for(call):
                raise _NowReady

    def seconds_at_the_table(self, arena: State) -> float:
        """For one fight on one core, by a few fights' time, since a map or a spell can make it many times more."""
        bots, start, fights = Bots(arena, self.tactic), monotonic(), 0
        while not fights or (fights < PILOT_FIGHTS and monotonic() - start < PILOT_SECONDS):
            bots.play(fights)
            fights += 1
        return max(1e-6, monotonic() - start) / fights

    def table(
        self, arena: State, fights: int, played: Callable[[int], None], sample: Sample | None = None
    ) -> list[int]:
        sample, totals = sample or Sample(arena, 0), [0] * tally.TOTALS
        wanted = Sample(sample.everyone, sample.size)
        batch = partial(at_the_table, arena, self.tactic, self.seed, self._paired(fights), wanted)
        for more, deeds in self.shared_out(batch, fights, batch_for(arena)):
            totals = tally.merged(totals, more)
            sample.counts.update(deeds)
            played(totals[tally.FIGHTS])
        return totals

    def shared_out(self, batch: Callable[[int, int], T], count: int, size: int) -> Iterator[T]:
        """What `batch` makes of each range of the numbers below `count`, in any order. It has to bear pickling."""
        if self.threads > 1 and count > 4 * size:  # or it is over before a process has started
            while len(self.workers) < min(self.threads, count // size):
                self.workers.append(Worker())
                self.idle.put(self.workers[-1])

        def in_a_worker(start: int, stop: int) -> T:
            worker = self.idle.get()
            try:
                return worker.call(batch, start, stop)
            finally:
                self.idle.put(worker)

        return self._batches(in_a_worker if self.workers else batch, count, size)

    def _batches(self, batch: Callable[[int, int], T], count: int, size: int) -> Iterator[T]:
        starts = iter(range(0, count, size))
        running: set[Future[T]] = set()
        while True:
            for start in islice(starts, 2 * self.threads - len(running)):
                running.add(self.pool.submit(batch, start, min(count, start + size)))
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (each.result() for each in done)
            self._look_at_the_compiler()


def added(batches: Iterator[list[int]], played: Callable[[int], None]) -> list[int]:
    totals = [0] * tally.TOTALS
    for each in batches:
        totals = tally.merged(totals, each)
        played(totals[tally.FIGHTS])
    return totals
