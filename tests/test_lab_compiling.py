"""Nobody waits for the compiler. A small function, which compiles when a test lets it, stands before the kernel."""

import importlib
import os
import subprocess
import sys
import time
from functools import partial

import pytest

from fracas import Refused, balance, compare
from fracas.lab import compiling, engines
from fracas.lab.balancing import trials
from fracas.lab.kernel import run
from fracas.lab.uncovered import Uncovered

DUEL = 'add Ada pc hp=9 ac=11 attack="axe +5 1d8"\nadd Grik hp=3d8 ac=11 attack="club +5 1d8"\n'
SLOW = """
import os, time
from pathlib import Path
from numba import njit
from numba.extending import overload

HERE = Path(__file__).parent

def held_up():
    pass

@overload(held_up)
def _():
    with (HERE / "compilers").open("a") as log:
        print(os.getpid(), file=log)
    while not (HERE / "go").exists():
        time.sleep(0.05)
    if (HERE / "broken").exists():
        raise MemoryError("no room")
    return lambda: None

@njit(cache=True)
def _compiled():
    held_up()

def call():
    _compiled()
"""


class Slow:
    def __init__(self, folder):
        self.folder, self.call = folder, importlib.import_module("slow_to_compile").call
        self.lock = compiling.lock_for(self.call)

    def finish(self):
        (self.folder / "go").touch()
        while compiling.under_way(self.lock):
            time.sleep(0.05)

    @property
    def compilers(self):
        return set((self.folder / "compilers").read_text().split())


@pytest.fixture
def slow(tmp_path, monkeypatch):
    compare(DUEL, ["side"], fights=1, engine="fast")
    (tmp_path / "slow_to_compile.py").write_text(SLOW)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{os.environ['PYTHONPATH']}")
    monkeypatch.delenv(engines.WAIT)
    found, get_ready = Slow(tmp_path), engines.Engines._get_ready
    monkeypatch.setattr(engines.Engines, "_get_ready", lambda self, _, waiting: get_ready(self, found.call, waiting))
    yield found
    found.finish()
    del sys.modules["slow_to_compile"]


def test_first_figures_come_from_the_table_and_one_compiler_serves_all(slow):
    for _ in range(2):
        found = compare(DUEL, ["side"])
        assert found["first_figures"] and found["results"][0]["engine"] == "table"
        assert 40 <= found["results"][0]["fights"] <= 1_000
    slow.finish()
    found = compare(DUEL, ["side"])
    assert (found["first_figures"], found["results"][0]["engine"], found["results"][0]["fights"]) == (
        False, "fast", 100_000,
    )  # fmt: skip
    assert len(slow.compilers) == 1 and str(os.getpid()) not in slow.compilers


def test_a_compile_outlives_the_command_and_holds_none_of_its_pipes(slow):
    program = (
        "from fracas.lab import compiling as c; from slow_to_compile import call\n"
        "c.start(call, c.lock_for(call), False)"
    )
    subprocess.run([sys.executable, "-c", program], capture_output=True, check=True, timeout=120)
    assert compiling.under_way(slow.lock)
    slow.finish()
    assert compiling.lock_for(slow.call) is None


@pytest.mark.parametrize(
    "work", [partial(compare, DUEL, ["side", "troika"], fights=200_000), partial(balance, DUEL, 0.9, fights=50_000)]
)
def test_a_long_run_moves_to_the_kernel_once_it_is_ready(slow, work):
    found = work(progress=lambda system, done: done and slow.finish())
    assert not found["first_figures"] and found == work(engine="fast")


def test_balance_gives_first_figures(slow, monkeypatch):
    monkeypatch.setattr(trials, "FIRST_SECONDS", 2)
    found = balance(DUEL, 0.9)
    assert found["first_figures"] and found["now"]["engine"] == "table"
    assert found["summary"][-1].startswith("These are first figures")


def test_whoever_insists_on_the_fast_engine_waits_and_may_leave_without_losing_the_compile(slow):
    def leave(system, done):
        if compiling.under_way(slow.lock):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        compare(DUEL, ["side"], engine="fast", progress=leave)
    assert compiling.under_way(slow.lock)
    found = compare(DUEL, ["side"], engine="fast", progress=lambda system, done: (slow.folder / "go").touch())
    assert found["results"][0]["engine"] == "fast" and len(slow.compilers) == 1


def test_a_compile_that_fails_is_reported_and_tried_again(slow):
    (slow.folder / "broken").touch()
    compare(DUEL, ["side"], fights=3)
    slow.finish()
    (slow.folder / "broken").unlink()
    found = compare(DUEL, ["side"])
    assert not found["first_figures"] and any("failed to compile" in each for each in found["notes"])
    slow.finish()
    assert compare(DUEL, ["side"], fights=3)["results"][0]["engine"] == "fast"


def test_the_table_takes_over_a_fight_that_the_kernel_gives_up_on_part_way(monkeypatch):
    compare(DUEL, ["side"], fights=1, engine="fast")

    def giving_up(templates, seed, start, stop, paired, play=run.play_many):
        if stop:
            raise Uncovered("so many effects")
        return play(templates, seed, start, stop, paired)

    monkeypatch.setattr(run, "play_many", giving_up)
    found, advice = compare(DUEL, ["side"], fights=30), balance(DUEL, 0.9, fights=40)
    assert found["results"] == compare(DUEL, ["side"], fights=30, engine="table")["results"]
    assert "The fast engine does not play so many effects: side." in found["notes"]
    assert advice["now"]["engine"] == "table" and "The fast engine does not play so many effects." in advice["notes"]
    with pytest.raises(Refused, match="does not play so many effects"):
        compare(DUEL, ["side"], engine="fast")
