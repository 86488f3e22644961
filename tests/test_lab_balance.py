"""`fracas balance`."""

import json
import re

import pytest
from helpers import fracas

from fracas import Fight, Refused, balance, compare
from fracas.lab import engines
from fracas.lab.balancing import ladders, trials
from fracas.lab.bots.choices import Bots
from fracas.lab.setup import setup_of

PARTY = 'add 3 Hero pc hp=14 ac=15 init=2 attack="sword +5 1d8+3"\n'
CAMP = f"""{PARTY}add 4 "Cave Zib" hp=2d6 ac=13 attack="knife +4 1d6+1"
add Grik hp=4d8+4 ac=14 attack="club +4 1d8+2"
"""
DUEL = 'add Ada pc hp=9 ac=11 attack="axe +5 1d8"\nadd Grik hp=3d8 ac=11 attack="club +5 1d8"\n'


def on_other_dice(encounter, found, suggestion):
    text = f"{encounter}\n{suggestion['commands']}"
    fights = 3_000 if "wave" in text else 100_000
    return compare(text, [found["system"]], seed=77, fights=fights)["results"][0][found["measure"]]


@pytest.mark.parametrize(
    ("ending", "risk", "more"),
    [("", 0.1, {}), ("start", 0.8, {"system": "side"}), ("", 0.6, {"measure": "any_pc_drops", "seed": 5})],
)
def test_each_suggestion_holds_on_other_dice(ending, risk, more):
    found = balance(CAMP + ending, risk, **more)
    assert found["reached"] and abs(found["now"]["risk"] - risk) > 0.1
    assert len({each["commands"].split()[0] for each in found["suggestions"]}) >= 2
    for each in found["suggestions"]:
        again = on_other_dice(CAMP + ending, found, each)
        assert abs(again - each["risk"]) <= 0.03 and abs(again - risk) <= 0.03, each
        assert each["interval"][0] < each["risk"] < each["interval"][1]


def test_the_slow_engine_s_suggestions_hold_too():
    found = balance(DUEL, 0.9, engine="table", fights=900)
    assert found["suggestions"]
    for each in found["suggestions"]:
        assert each["engine"] == "table" and abs(on_other_dice(DUEL, found, each) - each["risk"]) <= 0.03


def test_a_confirmation_shares_its_dice_with_nothing(monkeypatch):
    runs, fast = [], engines.Engines.fast

    def noted(self, arena, fights, played):
        runs.append((self.seed, fights))
        return fast(self, arena, fights, played)

    monkeypatch.setattr(engines.Engines, "fast", noted)
    found = balance(CAMP, 0.2, fights=5_000, engine="fast")
    confirming, seeds = [seed for seed, fights in runs if fights == 5_000], [seed for seed, _ in runs]
    assert len(confirming) > len(found["suggestions"]) > 0
    assert all(seeds.count(seed) == 1 for seed in confirming)


def test_it_says_when_nothing_reaches_the_risk_or_nothing_is_needed():
    hopeless = f'{PARTY}add Titan hp=6d4+40 ac=15 attack="fist +9 2d8+6"'
    found = balance(hopeless, 0.05)
    assert (found["reached"], found["suggestions"]) == (False, [])
    assert "No small change was found that brings it to 5%" in found["summary"][0]
    assert found["nearest"]["commands"] == "set Titan hp=46" and 0.1 < found["nearest"]["risk"] < found["now"]["risk"]
    again = balance(hopeless, round(found["now"]["risk"], 2))
    assert (again["reached"], again["suggestions"], again["nearest"]) == (True, [], None)
    assert "needs no change" in again["summary"][0]


def test_a_slow_search_stops_in_time_and_owns_up_to_it(monkeypatch):
    clock, play = [0.0], Bots.play

    def slowly(self, seed):
        clock[0] += 1.5
        return play(self, seed)

    monkeypatch.setattr(Bots, "play", slowly)
    monkeypatch.setattr(trials, "monotonic", lambda: clock[0])
    monkeypatch.setattr(engines, "monotonic", lambda: clock[0])
    found = balance(CAMP, 0.1, engine="table")
    assert found["now"]["fights"] <= trials.FEWEST
    assert trials.SECONDS < clock[0] < trials.SECONDS + 2 * 1.5 * trials.FEWEST
    assert any("ran out" in note for note in found["notes"]) and any("rough" in note for note in found["notes"])


@pytest.mark.parametrize(("harder", "ends"), [(False, [2, 8, 5]), (True, [12, 36, 15])])
def test_hit_points_stay_within_their_dice_or_else_within_a_half(harder, ends):
    state = setup_of(f"{CAMP}add Rat source=none hp=10", 1).state()
    tops = [each.at(each.rungs).commands for each in ladders.hit_points(state, harder)]
    assert [int(each) for each in re.findall(r"hp=(\d+)", tops[-1])] == ends
    assert "\n".join(tops[:-1]) == tops[-1]


@pytest.mark.parametrize("harder", [False, True])
def test_every_change_can_be_typed_into_a_fight_on_a_map(harder):
    fight = Fight(seed=1)
    fight.do(
        f'zone Old hall\n{CAMP}add 2 "O\'Zib" hidden hp=9\nplace all in Old hall\nwave 4: add Grik zone="Old hall"'
    )
    fight.do("start\ndamage Grik 3")
    setup = setup_of(fight, 1)
    state = setup.state()
    every = [*ladders.numbers(state, harder), *ladders.waves(state, harder), *ladders.hit_points(state, harder, True)]
    for ladder in filter(lambda each: each.rungs, every):
        changed = setup.state(ladder.at(ladder.rungs).commands)
        assert (changed.combatants, changed.waves) != (state.combatants, state.waves)
        assert all(who.zone and who.standing for who in changed.combatants.values())
        assert all(who.damage == 3 for who in changed.combatants.values() if who.id == "grik")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"risk": 10}, "such as 0.1"),
        ({"risk": float("nan")}, "such as 0.1"),
        ({"measure": "all_pc_drop"}, "Did you mean all_pcs_drop"),
        ({"system": "sied"}, "Did you mean side"),
        ({"system": "all"}, "one system"),
        ({"system": "side,troika"}, "one system"),
        ({"fights": 0}, "from 1 to"),
    ],
)
def test_a_bad_request_is_refused(more, cause):
    with pytest.raises(Refused, match=cause):
        balance(CAMP, **more)


def test_the_command_line(tmp_path):
    (file := tmp_path / "camp.fracas").write_text(CAMP)
    run = ("balance", file, "--risk", 0.2, "--system", "side", "--fights", 5_000)
    found, printed = json.loads(fracas(*run, "--json")), fracas(*run)
    assert found == balance(CAMP, 0.2, system="side", fights=5_000) and printed.startswith(found["summary"][0])
    assert f"\n    {found['suggestions'][0]['commands'].splitlines()[0]}\n" in printed
