"""Print the lab's rows of docs/benchmarks.md. It needs a C compiler, for the yardstick.

Give it the path of another C program that plays the reference fight, to measure against that.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fracas.home.catalog import examples
from fracas.lab.api import state_of
from fracas.lab.reports.comparison import run
from fracas.lab.reports.plan import Plan
from fracas.model.state import State

HERE = Path(__file__).parent
TURNS = 9  # many short ones, so that both sides of a ratio meet the same load
CHECKED = 1_000_000  # fights
REFERENCE = (HERE / "reference.fracas").read_text(encoding="utf-8")
DRAGON = (HERE / "dragon.fracas").read_text(encoding="utf-8")


class Row(NamedTuple):
    what: str
    encounter: str
    system: str
    fights: int
    least: float
    engine: str = "fast"


ROWS = (
    Row("The reference fight", REFERENCE, "individual", 2_000_000, 0.4),
    *(Row(f"The same under `{each}`", REFERENCE, each, 1_000_000, 0.2) for each in ("side", "we-go", "troika")),
    Row("The dragon fight", DRAGON, "individual", 100_000, 0.01),
    Row("The Mill, with its map", examples()["mill"], "split-side", 100_000, 0.018),
    Row("The reference fight on `table`", REFERENCE, "individual", 1_000, 1 / 3000, "table"),
)


def disagreement(yardstick: Path, state: State) -> str:
    """A yardstick that played some other fight would measure nothing."""
    theirs = json.loads(subprocess.check_output([yardstick, str(CHECKED)]))
    [ours] = run(state, Plan(("individual",), CHECKED, engine="fast")).results
    for name in ("party_wins", "rounds"):
        found = ours[name]
        if not found or abs(found.value - theirs[name]) > 1.5 * (found.high - found.low):  # four standard errors
            return f"The yardstick's {name} is {theirs[name]}, and the lab's is {found}."
    return ""


def rate(row: Row, threads: int = 1, clock: Callable[[], float] = time.process_time) -> float:
    state = state_of(row.encounter, 1)
    start = clock()
    run(state, Plan((row.system,), row.fights, engine=row.engine, threads=threads))
    return row.fights / (clock() - start)


def report(what: str, rates: list[tuple[float, float]], least: float) -> bool:
    """Returns whether it missed."""
    ratio = statistics.median(mine / theirs for mine, theirs in rates)
    medians = " / ".join(f"{statistics.median(each):,.0f}" for each in zip(*rates, strict=True))
    shown = [f"{each:.2g}" if each > 0.01 else f"1/{1 / each:,.0f}" for each in (ratio, least)]
    print(f"| {what} | {medians} | {shown[0]} | {shown[1]} |{' MISSED' if ratio < least else ''}", flush=True)
    return ratio < least


def main(source: Path) -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        yardstick = Path(folder) / "yardstick"
        subprocess.run(["cc", "-O2", "-o", yardstick, source], check=True)
        if problem := disagreement(yardstick, state_of(REFERENCE, 1)):
            sys.exit(problem)

        def in_c() -> float:
            return float(json.loads(subprocess.check_output([yardstick, "1000000"]))["fights_per_cpu_second"])

        print("| What | Median fights a second | Median ratio | At least |\n| --- | --- | --- | --- |")
        for row in ROWS:
            missed |= report(row.what, [(rate(row), in_c()) for _ in range(TURNS)], row.least)
    threads = [(rate(ROWS[0], 2, time.perf_counter), rate(ROWS[0], 1, time.perf_counter)) for _ in range(TURNS)]
    return int(report("Two threads against one, by the clock", threads, 1.7) or missed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else HERE / "yardstick.c"))
