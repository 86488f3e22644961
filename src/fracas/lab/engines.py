"""Play many fights on every core, a batch at a time, so that memory does not grow with their number."""

import os
import queue
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from typing import Self, TypeVar

from fracas.lab import tally
from fracas.lab.arena import fight_seed, quicker
from fracas.lab.bots.choices import Bots
from fracas.lab.compiler.guard import check_covered
from fracas.lab.worker import Worker
from fracas.model.state import State

PAIRED = 20  # one fight in so many is played again with a quicker party
FAST_BATCH, TABLE_BATCH, SLOW_BATCH = 25_000, 50, 8
GET_FAST = 'Install Fracas again from its folder, as ".[fast]".'
T = TypeVar("T")


def why_not_fast() -> str:
    """Nothing, if the fast engine can be had."""
    if find_spec("numba") is None:
        return f"The fast engine needs Numba. {GET_FAST}"
    try:
        import_module("fracas.lab.kernel.run")
    except Exception as error:  # a NumPy that is too new or a missing DLL can raise nearly anything
        cause = " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__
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


def at_the_table(arena: State, tactic: str, seed: int, paired: int, start: int, stop: int) -> list[int]:
    totals, bots, quicker_bots = [0] * tally.TOTALS, Bots(arena, tactic), Bots(quicker(arena), tactic)
    for number in range(start, stop):
        outcome = bots.play(own := fight_seed(seed, number))
        tally.add_up(totals, outcome, number)
        if number < paired:
            tally.add_pair(totals, outcome[tally.ENDING], quicker_bots.play(own)[tally.ENDING])
    return totals


class Engines:
    """The totals are sums of whole numbers, so they don't depend on which thread played what."""

    def __init__(self, threads: int, tactic: str, seed: int, pairs: bool = True) -> None:
        self.threads, self.tactic, self.seed, self.pairs = threads, tactic, seed, pairs
        self.pool = ThreadPoolExecutor(threads)
        self.workers: list[Worker] = []
        self.idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for worker in self.workers:
            worker.stop()
        self.pool.shutdown(cancel_futures=True)

    def fast(self, arena: State, fights: int, played: Callable[[int], None]) -> list[int]:
        """Raises Uncovered."""
        check_covered(arena)
        from fracas.lab.compiler.systems import templates_of
        from fracas.lab.kernel.run import play_many

        templates = templates_of([arena, quicker(arena)] if self.pairs else [arena], self.tactic)
        paired = -(-fights // PAIRED) * self.pairs
        play_many(templates, self.seed, 0, 0, 0)  # any compiling happens here, where Ctrl-C can stop it
        batch = partial(play_many, templates, self.seed, paired=paired)
        return added(self._batches(batch, fights, FAST_BATCH), played)

    def table(self, arena: State, fights: int, played: Callable[[int], None]) -> list[int]:
        batch = partial(at_the_table, arena, self.tactic, self.seed, -(-fights // PAIRED) * self.pairs)
        return added(self.shared_out(batch, fights, batch_for(arena)), played)

    def shared_out(self, batch: Callable[[int, int], T], count: int, size: int) -> Iterator[T]:
        """What `batch` makes of each range of the numbers below `count`, in any order. It has to bear pickling."""
        while self.threads > 1 and count > 4 * size and len(self.workers) < min(self.threads, count // size):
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
        starts, running = iter(range(0, count, size)), set[Future[T]]()
        while running := running | {
            self.pool.submit(batch, start, min(count, start + size))
            for start in islice(starts, 2 * self.threads - len(running))
        }:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (each.result() for each in done)


def added(batches: Iterator[list[int]], played: Callable[[int], None]) -> list[int]:
    totals = [0] * tally.TOTALS
    for each in batches:
        totals = tally.merged(totals, each)
        played(totals[tally.FIGHTS])
    return totals
