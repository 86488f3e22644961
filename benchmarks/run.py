"""Print the table of docs/benchmarks.md. Run it with the Python in .venv; it fails if a ratio is over its limit."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import Ratio, compare

from fracas import Fight

FRACAS = Path(sys.executable).with_name("fracas")
ARMED = 'hp=100000000 ac=12 attack="sword +5 1d8+3"'


def skirmish(name: str, size: int, system: str = "individual") -> Fight:
    setup = f"system {system}\noption group_alike=false\nadd {size // 2} Hero pc {ARMED}\nadd {size // 2} Zib {ARMED}"
    return Fight.create(name, f"{setup}\nstart", seed=1)


def turn_of(fight: Fight) -> Callable[[], None]:
    """Two stored commands: a blow, and the next turn."""

    def turn() -> None:
        fight.do("damage Zib 1 1d8+3")
        fight.do("next")

    return turn


def battlefield(name: str, zones: int) -> Callable[[], None]:
    """A ring of zones, each with cover and a pair of enemies. A turn has a shot over a border, and a melee."""
    armed = f'{ARMED} attack="bow +5 1d6 range 90"'
    lines = ["option group_alike=false count_actions=false", *(f"zone Z{each}" for each in range(zones))]
    for each in range(zones):
        lines += [f"border Z{each} Z{(each + 1) % zones}", f"fixture Rock in Z{each} cover"]
        lines += [f"add Hero{each} pc zone=Z{each} {armed}", f"add Zib{each} zone=Z{each} {armed}"]
    fight = Fight.create(name, "\n".join([*lines, "foes: react interrupt always", "start"]), seed=1)
    up = fight.view(log=0).up[0]

    def turn() -> None:
        nonlocal up
        number, enemy = int(up.lstrip("HeroZib")), "Zib" if up.startswith("Hero") else "Hero"
        fight.do(f"attack {enemy}{(number + 1) % zones} with bow")
        for command in (f"engage {enemy}{number}", f"attack {enemy}{number}", f"place {up} Z{number}"):
            fight.do(command)
        up = fight.do("next")[-1].removesuffix(" is up.")

    return turn


def process(*command: str | Path) -> Callable[[], object]:
    return lambda: subprocess.run(command, check=True, capture_output=True)


def ratios() -> Iterator[Ratio]:
    short, long = skirmish("short", 16), skirmish("long", 16)
    for fight, steps in ((short, 100), (long, 10_000)):
        for _ in range(steps // 2):
            turn_of(fight)()
    yield compare("Two stored commands at step 10,000, against step 100", turn_of(short), turn_of(long), 1.5, 48)
    do_short, do_long = process(FRACAS, "do", "short", "next"), process(FRACAS, "do", "long", "next")
    yield compare("`fracas do` at step 10,000, against step 100", do_short, do_long, 1.5, 32)
    bare = process(sys.executable, "-c", "import typer, sqlite3")
    yield compare('`fracas do`, against `python -c "import typer, sqlite3"`', bare, do_short, 2.5, 32)
    for system in ("individual", "troika"):
        few, many = skirmish(f"few {system}", 100, system), skirmish(f"many {system}", 1000, system)
        what = f"Two stored commands with 1,000 combatants, against 100, under `{system}`"
        yield compare(what, turn_of(few), turn_of(many), 12, 100)
    what = "Five stored commands with 100 zones and 200 combatants, against 10 and 20"
    yield compare(what, battlefield("small map", 10), battlefield("large map", 100), 12, 100)


def main() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["FRACAS_HOME"] = home
        print("| What | Median times | Ratio | Limit |\n| --- | --- | --- | --- |")
        missed = 0
        for ratio in ratios():
            print(ratio, flush=True)
            missed += not ratio.holds
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
