"""Compare two things in one run, taking turns so that a busy machine slows both alike."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple


class Ratio(NamedTuple):
    what: str
    base: float  # seconds
    other: float
    most: float

    @property
    def holds(self) -> bool:
        return self.other / self.base <= self.most

    def __str__(self) -> str:
        times = f"{self.other * 1000:.2f} ms / {self.base * 1000:.2f} ms"
        return (
            f"| {self.what} | {times} | {self.other / self.base:.2f} | {self.most:g} |{'' if self.holds else ' MISSED'}"
        )


def compare(what: str, base: Callable[[], object], other: Callable[[], object], most: float, turns: int) -> Ratio:
    """The median time of each."""
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(turns):
        for work, taken in zip((base, other), times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return Ratio(what, statistics.median(times[0]), statistics.median(times[1]), most)
