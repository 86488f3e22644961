"""The lab: its answers, its reports, and its fights played again at the table."""

import csv
import io
import json
import tracemalloc
from importlib.resources import files
from math import sqrt
from pathlib import Path

import pytest
from helpers import fracas

from fracas import Fight, Refused, compare
from fracas.fight.api import ledger_of
from fracas.home import catalog
from fracas.lab import engines, tally
from fracas.lab.api import state_of
from fracas.lab.arena import arena_of, fight_seed, under
from fracas.lab.bots.bout import Bout
from fracas.lab.bots.choices import Bots
from fracas.lab.replay import replay
from fracas.lab.reports import comparison, report
from fracas.lab.reports.measures import MEASURES
from fracas.lab.reports.plan import Plan
from fracas.model import commands as do
from fracas.model.errors import Illegal

BASELINE = Path(__file__).parents[2] / "shared/baseline"
SKIRMISH = """option death_saves=false group_alike=false
add 3 Hero pc hp=12 ac=15 init=2 attack="sword +5 1d8+3"
add 4 Zib hp=7 ac=14 attack="knife +4 1d6+2"
"""
DUEL = 'add Ada pc hp=1 ac=11 attack="axe +0 5"\nadd Grik hp=1 ac=11 attack="club +0 5"\noption death_saves=false'
UNCOVERED = f"{SKIRMISH}wave 2: remove Zib 1"
MILL, CRYPT = ((files("fracas") / f"examples/{name}.fracas").read_text() for name in ("mill", "crypt"))


def result(text, system, **more):
    return compare(text, [system], **more)["results"][0]


def near(found, measure, expected):
    """Within twice the half-width of its interval, which is about four standard errors."""
    low, high = found["intervals"][measure]
    return abs(found[measure] - expected) <= high - low


@pytest.mark.parametrize(("engine", "fights"), [("fast", 100_000), ("table", 2_000)])
def test_a_duel_whose_odds_are_known(engine, fights):
    """Each blow kills, half the time. So the first to strike wins 2 in 3, and a round decides it 3 times in 4."""
    found = result(DUEL, "individual", engine=engine, fights=fights)
    first = 21 / 40  # a tie goes to the party
    assert near(found, "party_wins", first * 2 / 3 + (1 - first) / 3)
    assert near(found, "rounds", 4 / 3) and near(found, "first_move_edge", 1 / 3)
    assert near(found, "dropped_before_acting", (1 - first) / 2)
    assert near(found, "initiative_worth", (229 / 400 - first) / 3)
    assert near(found, "swing", sqrt(found["party_wins"] * (1 - found["party_wins"])))
    assert near(found, "rolls_a_round", 2 / (4 / 3))
    assert found["hp_left"] == pytest.approx(1 - found["all_pcs_drop"]) == found["party_wins"]
    assert (found["longest_foe_run"] < 1, found["left_out"], found["numbers_to_write"]) == (True, 0, 2)


def test_intervals_hold_the_truth_19_times_in_20():
    truth, held = result(SKIRMISH, "troika", fights=4_000_000), dict.fromkeys(MEASURES, 0)
    state = state_of(SKIRMISH, 1)
    for seed in range(200):
        [found] = comparison.run(state, Plan(("troika",), 1_000, seed + 2)).results
        for name in MEASURES:
            held[name] += found[name].low <= truth[name] <= found[name].high
    assert min(held.values()) >= 180, held
    assert held["party_wins"] < 199


def test_troika_leaves_a_pc_out_of_a_third_of_rounds():
    assert near(result(SKIRMISH.replace("hp=12", "hp=9000").replace("hp=7", "hp=9000"), "troika"), "left_out", 1 / 3)


@pytest.mark.skipif(not BASELINE.is_dir(), reason="the independent simulator's figures are not here")
@pytest.mark.parametrize(("engine", "fights"), [("fast", 400_000), ("table", 400)])
@pytest.mark.sweep
def test_against_an_independent_simulator(engine, fights):
    for row in map(json.loads, (BASELINE / "expected.jsonl").read_text().splitlines()):
        text = f"{(BASELINE / 'reference.fracas').read_text()}\noption auto_hit={row['auto_hit']}"
        found = result(text, row["system"], engine=engine, fights=fights, tactic=row["tactic"])
        for measure in ("party_wins", "rounds", "dropped_before_acting", "first_move_edge"):
            if row[measure] is None:
                assert found[measure] is None
                continue
            low, high = found["intervals"][measure]
            # Four standard errors of the difference, the row being of 200,000 fights.
            assert abs(found[measure] - row[measure]) <= (high - low) * sqrt(1 + fights / 200_000), (row, measure)


def test_results_depend_on_neither_threads_nor_engine(monkeypatch):
    monkeypatch.setattr(engines, "FAST_BATCH", 7)
    state = state_of(CRYPT, 1)
    plans = [Plan(("bx",), 260, engine=engine, threads=threads) for engine in ("fast", "table") for threads in (1, 3)]
    totals = [comparison.run(state, plan).results[0].totals for plan in plans]
    assert totals[1:] == totals[:-1]


def test_memory_does_not_grow_with_the_fights():
    def peak(fights):
        tracemalloc.start()
        result(SKIRMISH, "individual", fights=fights)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(4_000_000) < 1.5 * peak(100_000)


@pytest.mark.parametrize(
    "system", [each.id for each in catalog.systems()] + ["physical:object=turkey", "physical:object=ark"]
)
@pytest.mark.parametrize(
    "text", [MILL, f"{CRYPT}\neffect Robber 1 aflame damage 1d4\nwave 2: add Rat hp=3"], ids=["map", "wave"]
)
def test_a_simulated_fight_goes_the_same_at_the_table(system, text):
    arena = under(arena_of(state_of(text, 1))[0], system)
    bots = Bots(arena, "focus")
    assert bots.play(fight_seed(1, 3))[tally.ENDING] != tally.UNFINISHED
    fight = replay(arena, "focus", 1, 3, None)
    assert fight.view().round == 0
    fight.do(f"redo {ledger_of(fight).head.length}")
    # The table plays on by itself as far as the next turn, so those who are already out may have fared worse.
    standing = {who.name: who.hp for who in fight.view().combatants if who.status == "up" and not who.effects}
    simulated = {who.name: who.hp for who in bots.bout.state.combatants.values() if who.name in standing}
    assert standing == simulated
    assert not any("is dropped" in line or "Not done" in line for line in fight.view().log)


def test_a_bot_s_illegal_command_is_not_passed_over():
    bout = Bout(arena_of(state_of(DUEL, 1))[0], 1)
    with pytest.raises(Illegal, match="has not started"):
        bout.run(do.Attack("ada", "grik", "axe"))


def test_bots_use_the_map():
    arena = under(arena_of(state_of(MILL, 1))[0], "individual")
    fight = replay(arena, "random", 1, 0, None)
    fight.do(f"redo {ledger_of(fight).head.length}")
    log = "\n".join(fight.view().log)
    assert all(words in log for words in ("moves to", "engages", "with firebolt", "will interrupt", "will evade"))


def test_a_fight_is_taken_as_it_stands_and_left_as_it_was():
    fight = Fight(seed=1)
    fight.do(f"{SKIRMISH}start\ndamage Zib 1-3 9\nhide Zib 4")
    before = fight.export()
    found = compare(fight, ["side", "side:ties=party"], fights=2_000)
    assert [each["party_wins"] > 0.99 for each in found["results"]] == [True, True]
    assert "party_wins" in found["results"][1]["too_close_to_tell"] and "too small to tell" in found["summary"][0]
    assert any("hidden fight in the open" in note for note in found["notes"])
    assert fight.export() == before


def test_the_report_says_which_engine_ran_and_what_was_derived(monkeypatch):
    found = compare(UNCOVERED, ["wfrp1"], fights=3)
    assert found["results"][0]["engine"] == "table"
    assert any(note.startswith("The fast engine does not play a wave") and "wfrp1" in note for note in found["notes"])
    assert any(note.startswith("Not given, so derived: ") and "i for" in note for note in found["notes"])
    monkeypatch.setattr(engines, "find_spec", lambda name: None)
    assert '".[fast]"' in compare(DUEL, fights=3)["notes"][-1] + compare(DUEL, fights=3)["notes"][-2]


@pytest.mark.parametrize(
    ("text", "more", "cause"),
    [
        ("add Ada pc\nadd Grik", {}, "needs hit points for Ada and Grik"),
        ("add Ada pc hp=3\nadd Grik hp=3", {}, "Nobody of the party has an attack"),
        ("add 3 goblin", {}, "needs a party and foes"),
        (f"{DUEL}\nzone Hall", {}, "no zone for"),
        (UNCOVERED, {"engine": "fast"}, "does not play a wave that"),
        (DUEL, {"systems": ["sied"]}, "Did you mean side"),
        (DUEL, {"systems": ["side:ties=coin"]}, "ties takes"),
        (DUEL, {"fights": 0}, "from 1 to"),
        (DUEL, {"tactic": "cunning"}, "Choose from: random, focus"),
    ],
)
def test_what_can_t_be_run_is_refused(text, more, cause):
    with pytest.raises(Refused, match=cause):
        compare(text, **more)


def test_a_run_reports_progress_and_can_be_stopped():
    seen = []

    def progress(system, done):
        seen.append(done)
        if done > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        compare(SKIRMISH, ["side"], fights=10**8, engine="table", progress=progress)
    assert seen[0] == 0 < seen[1] < 0.01


def test_the_command_line(tmp_path):
    file = tmp_path / "a&b.fracas"
    file.write_text(SKIRMISH)
    run = ("compare", file, "--systems", "troika,players-first", "--fights", 5_000)
    printed = json.loads(fracas(*run, "--json", "--html", tmp_path / "report.html", "--open", "worst-wipe"))
    assert printed == compare(SKIRMISH, ["troika", "players-first"], fights=5_000)
    rows = list(csv.DictReader(io.StringIO(fracas(*run, "--csv"))))
    assert [float(row["party_wins"]) for row in rows] == [each["party_wins"] for each in printed["results"]]
    assert fracas(*run).startswith(f"{printed['verdict']}\n\nThe party wins ")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "a&amp;b" in page and "<script" not in page and "http" not in page
    wipe = Fight.open(f"troika fight {printed['results'][0]['notable']['worst_wipe']}")
    wipe.do(f"redo {ledger_of(wipe).head.length}")
    assert [who.status for who in wipe.view().combatants] == ["dead"] * 3 + ["up"] * 4


def test_names_in_a_report_stay_text():
    found = comparison.run(state_of(f'{DUEL}\nadd "<img src=x>" hp=1', 1), Plan(fights=1))
    assert "&lt;img" in report.body(found) and "<img" not in report.body(found)


def test_hit_dice_in_an_encounter_are_typical_whatever_the_seed():
    text = 'add Ada pc hp=9 attack="axe +5 1d8"\nadd 5 Zib hp=2d6 attack="club +3 1d6"\nadd Grik hp=4d8'
    for seed in (1, 2):
        hit_points = [(who.hp, who.max_hp) for who in state_of(text, seed).combatants.values()]
        assert hit_points == [(each, each) for each in (9, 4, 6, 7, 8, 10, 18)]
    fight = Fight(seed=1)
    fight.do(text)
    assert [who.hp for who in state_of(fight, 1).combatants.values()] == [who.hp for who in fight.view().combatants]


def test_the_report_names_the_options_that_a_system_takes_from_the_encounter():
    systems = ["side", "savage-cards", "individual", "beat-the-number:reroll=never", "troika"]
    notes = compare(f"{DUEL}\nsystem side\noption reroll=never", systems, fights=1, engine="table")["notes"]
    assert [note for note in notes if "reroll" in note] == [
        "The encounter's reroll=never applies to side and savage-cards."
    ]


@pytest.mark.parametrize(("removed", "wins"), [("Zib 1", 1), ("Ada", 0)])
def test_a_wave_may_remove_someone(removed, wins):
    cast = 'add Ada pc hp=30 attack="axe +0 1"\nadd Bo pc hp=9\nadd Zib 1 hp=900\nadd Zib 2 hp=9 attack="club +0 1"'
    text = f"{cast}\noption auto_hit=true death_saves=false\nwave 2: remove {removed}"
    assert result(text, "players-first", engine="table", fights=5)["party_wins"] == wins
