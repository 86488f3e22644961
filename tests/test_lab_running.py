"""The verdict that follows an encounter while it is being built."""

import time
from itertools import islice
from pathlib import Path

import pytest

from fracas import Fight, Refused
from fracas.home.encounters import rehearse
from fracas.home.library import open_library
from fracas.lab import compiling
from fracas.lab.balancing import applying
from fracas.lab.engines import Engines, NotReady, at_the_table
from fracas.lab.reports import running
from fracas.lab.setup import setup_of
from fracas.web.verdicts import Verdicts

# One blow decides it, and the foe's lands half the time. Ada's always does.
EVEN = """system players-first
add Ada pc hp=1 ac=11 attack="poke +99 1" source=none
add Grik first hp=1 ac=1 attack="axe +0 1" source=none
"""
HOPELESS = EVEN.replace("axe +0", "axe +99").replace("hp=1 ac=1 ", "hp=900 ac=1 ")


@pytest.fixture
def few_fights(monkeypatch):
    monkeypatch.setattr(running, "usual_count", lambda arena: 300)
    monkeypatch.setattr(running, "STEP", -1)  # so that each step is the least that it can be


def until(verdicts, stage):
    return next(each for each in islice(verdicts, 1000) if each.stage == stage)


def test_without_numba_it_says_so_and_the_figures_grow_closer(monkeypatch, few_fights):
    monkeypatch.setattr(running, "_trouble", lambda: "The fast engine needs Numba.")
    verdicts = running.ever_closer(EVEN)
    rough, settled = until(verdicts, "rough"), until(verdicts, "settled")
    assert rough.remark.startswith("First figures") and rough.fights < settled.fights == 300
    assert "needs Numba" in rough.engine and settled.remark == "From 300 fights, give or take 6 points."
    assert settled.chances[2].title == "All drop" and settled.chances[2].share == pytest.approx(0.51, abs=0.1)
    monkeypatch.setattr(running, "STEP", 1000)
    assert next(running.ever_closer(EVEN)) == settled


def test_a_saved_party_that_will_join_by_its_names_is_in_the_verdict(monkeypatch, few_fights):
    monkeypatch.setattr(running, "_trouble", lambda: "The fast engine needs Numba.")
    ada = 'add Ada pc hp=900 ac=11 attack="poke +99 1" source=none'
    with open_library(write=True) as library:
        library.save_party("Owls", rehearse(ada))
    assert until(running.ever_closer(EVEN), "rough").chances[2].share == 0


def test_an_encounter_is_balanced_for_the_saved_party_that_will_join(monkeypatch):
    def advise(setup, *_):
        raise Refused(f"Ada has {setup.state().combatants['ada'].hp}")

    monkeypatch.setattr(applying, "advise", advise)
    Fight.create("Ford", "add Ada pc hp=900\nstart\ndamage Ada 1").close()
    with open_library(write=True) as library:
        library.save_party_of_fight("Owls", "Ford")
    with pytest.raises(Refused, match="Ada has 899"):
        applying.remedies_for(EVEN, None, None)


def test_while_the_kernel_compiles_it_says_so_and_afterwards_begins_again(monkeypatch, few_fights):
    compiled = []

    def fast(engines, arena, fights, played, sample):
        if not compiled:
            engines.compiler = Path("lock")
            raise NotReady
        return at_the_table(arena, engines.tactic, engines.seed, 0, sample, 0, fights)[0]

    monkeypatch.setattr(running, "_trouble", str)
    monkeypatch.setattr(running, "FAST_FIGHTS", 400)
    monkeypatch.setattr(Engines, "fast", fast)
    monkeypatch.setattr(compiling, "under_way", lambda lock: not compiled)
    verdicts = running.ever_closer(EVEN)
    assert until(verdicts, "rough").engine == until(verdicts, "standing in").engine == running.COMPILING
    compiled.append(True)
    settled = until(verdicts, "settled")
    assert (settled.engine, settled.fights) == ("", 400)


@pytest.mark.parametrize(
    ("commands", "said"),
    [("", "Add a party"), ("party Heroes", "Add a foe"), (f"{EVEN}zone Hall", "a zone to start in for Ada and Grik")],
)
def test_it_says_what_is_lacking(commands, said):
    verdict = next(running.ever_closer(commands))
    assert verdict.stage == "none" and said in verdict.remark


def test_each_tab_gets_the_verdict_on_what_it_sent_last():
    verdicts = Verdicts()

    def all_drop(tab, commands):
        while not (verdict := verdicts.latest(tab, commands)).chances or verdict.fights < 200:
            assert verdict.stage != "none"
            time.sleep(0.05)
        return verdict.chances[2].share

    try:
        verdicts.latest("one", EVEN.replace("add Grik", "add 900 Grik").replace("hp=1 ", "hp=99999 "))
        assert 0.35 < all_drop("one", EVEN) < 0.65
        assert all_drop("other", HOPELESS) == 1
        assert all_drop("one", EVEN) < 0.65
        assert all_drop("one", HOPELESS) == 1
    finally:
        verdicts.stop()


def test_the_lab_stores_nothing_for_an_encounter_that_is_given_as_text(home):
    assert len(setup_of("add Ada pc hp=3\nadd Grik hp=3", 1).state().combatants) == 2
    assert not home.exists()
