"""Past each limit of docs/language.md comes a refusal, under a cap on memory and on time."""

import subprocess
import sys

import pytest

from fracas import Fight

MEMORY, SECONDS = 1_000_000_000, 20  # far above what a refusal takes, so they stop only a runaway
CAST = "add Ada pc hp=9\nadd Grik hp=9"


def lines(form, count):
    return "\n".join(form.format(number) for number in range(count))


PAST = {
    "combatants": ("add 999 Zib", "1,000"),
    "a billion combatants": ("add 1000000000 Zib", "1,000"),
    "dice": ("damage Grik 1001d6", "1,000 dice"),
    "a billion dice": ("damage Grik 1000000000d6", "1,000 dice"),
    "sides": ("damage Grik d1000001", "1,000,000"),
    "number": (f"damage Grik {'9' * 300}", "1,000,000,000"),
    "nesting": (f"damage Grik {'(' * 150}1{')' * 150}", "deep"),
    "bytes": ("#" * 1_000_001, "1 MB"),
    "lines": ("why\n" * 10_001, "10,000"),
    "line": (f"ask {'a' * 2_000}", "2,000"),
    "name": (f"add {'a' * 61}", "60"),
    "zones": (lines("zone Z{}", 501), "500"),
    "fixtures": (f"zone Hall\n{lines('fixture F{} in Hall', 2_001)}", "2,000"),
    "waves": ("wave 2: add Zib\n" * 201, "200"),
    "effects": (f"add 98 Zib\n{lines('effect all mark{}', 51)}", "5,000"),
    "stats": (lines("set Ada own{}=1", 101), "100"),
    "attacks": (lines('set Ada attack="axe{} +1 d6"', 101), "100"),
    "counters": (lines("counter Ada c{} 1", 101), "100"),
    "swings": ("start\nforce Ada: attack Grik x21", "20"),
    "orders": (f"Ada: queue {'attack Grik; ' * 21}", "20"),
    "attacks in a line": (f"add 998 Zib\nstart\nforce Zib: attack {'Ada, ' * 50}Grik", "10,000"),
    "waiting": ("dice typed\n" + "damage Grik d6\n" * 2 + "damage Grik 1\n" * 9_999, "10,000"),
}


def capped(*arguments, stdin=""):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    command = [sys.executable, "-m", "fracas", *map(str, arguments)]
    limit = cap if sys.platform == "linux" else None
    run = subprocess.run(command, input=stdin, text=True, capture_output=True, check=False, preexec_fn=limit)
    assert run.returncode in (1, 2) and run.stderr.startswith("fracas: "), run.stderr[-500:]
    return run.stderr


@pytest.mark.parametrize("name", PAST)
def test_commands(name):
    fight, (text, limit) = Fight.create("night", CAST), PAST[name]
    before = fight.export()
    assert limit in capped("do", "night", "-", stdin=text).rpartition("): ")[2]
    assert fight.export() == before


@pytest.mark.parametrize(
    ("arguments", "size", "limit"),
    [
        (("restore",), 4_000_000_000, "256 MB"),
        (("import",), 4_000_000_000, "30 MB"),
        (("systems", "add"), 10**9, "0.1 MB"),
        (("compare",), 10**9, "1 MB"),
    ],
)
def test_files(arguments, size, limit, tmp_path):
    with (path := tmp_path / "huge.txt").open("wb") as file:
        file.truncate(size)  # which takes no room
    assert limit in capped(*arguments, path)
