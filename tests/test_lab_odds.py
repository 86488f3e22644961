"""The party's chances from the turn that is up."""

import json
import time

import pytest
from helpers import fracas

from fracas import Fight, Refused, compare, odds
from fracas.home import catalog
from fracas.lab.arena import arena_of, under
from fracas.lab.bots.choices import Bots
from fracas.lab.odds import chances, watching
from fracas.lab.odds.watching import Watch
from fracas.lab.reports.plan import Plan
from fracas.lab.setup import setup_of
from fracas.model import commands as do

# Each needs two blows, so whoever is a blow ahead wins.
RACE = """system passive
option auto_hit=true
add Ada pc init=2 hp=8 attack="axe +0 4"
add Grik hp=8 attack="club +0 4"
start"""


def racing(*lines):
    fight = Fight(seed=1)
    for line in (RACE, *lines):
        fight.do(line)
    return fight


@pytest.mark.parametrize(
    ("lines", "wins", "rounds"),
    [
        ((), 1, 2),
        (("next",), 0, 2),  # she let her turn go
        (("attack Grik",), 1, 2),  # and does not strike again in it
        (("attack Grik", "damage Ada 4"), 0, 1),
        (("next",) * 120, 1, 2),  # past the round at which bots give up
    ],
)
def test_it_goes_on_from_the_turn_that_is_up(lines, wins, rounds):
    found = odds(racing(*lines), fights=3)
    assert (found["party_wins"], found["all_pcs_drop"], found["rounds_left"]) == (wins, 1 - wins, rounds)


def test_it_agrees_with_odds_worked_by_hand():
    """Each hits half of the time and needs one blow. Going second wins a third."""
    fight = Fight(seed=1)
    fight.do('system passive\nadd Ada pc init=2 hp=1 attack="axe -1 1"\nadd Grik hp=1 attack="club -1 1"\nstart\nnext')
    assert odds(fight, fights=2_000)["party_wins"] == pytest.approx(1 / 3, abs=0.035)


def test_before_the_start_it_is_what_compare_gives():
    text = catalog.examples()["crypt"]
    assert (
        odds(text, fights=40)["hp_left"] == compare(text, ["side"], fights=40, engine="table")["results"][0]["hp_left"]
    )


def test_it_knows_nothing_of_the_fight_s_own_dice_and_changes_nothing():
    fights = [Fight(seed) for seed in (1, 2)]
    for each in fights:
        each.do(RACE.replace("option auto_hit=true\n", ""))
    before = fights[0].export()
    assert odds(fights[0], fights=50) == odds(fights[1], fights=50) and fights[0].export() == before


@pytest.mark.parametrize("system", [each.id for each in catalog.systems()])
def test_bots_can_take_up_any_system_at_any_step(system):
    states = []
    arena = under(arena_of(setup_of(catalog.examples()["ambush"], 1).state())[0], system)
    Bots(arena, "random").play(3, lambda state, said: isinstance(said, do.Choose) or states.append(state.copy()))
    for state in [*states[:4], *states[4 : len(states) // 2 : 7]]:
        assert chances.run(state, Plan(fights=1)).as_dict()["unfinished"] == 0


@pytest.mark.parametrize("name", ["ambush", "crypt", "mill", "tollhouse", "barrow"])
@pytest.mark.parametrize("dice", ["auto", "typed"])
def test_a_fight_has_odds_even_while_it_waits_for_real_dice(name, dice):
    fight = Fight(seed=1)
    fight.do(f"{catalog.examples()[name]}\ndice {dice}\nstart")
    found = odds(fight, fights=3)
    assert found["unfinished"] == 0 and not any("afresh" in note for note in found["notes"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("end", "is over"),
        ("damage Grik 8", "No foe is"),
        ("damage Ada 8", "Nobody of"),
        ("add Zib", "hit points for Zib"),
    ],
)
def test_with_no_odds_to_give_it_says_why(line, cause):
    with pytest.raises(Refused, match=cause):
        odds(racing(line))


def until(watch, wanted):
    for _ in range(2_400):
        if wanted(latest := watch.latest()):
            return latest
        time.sleep(0.05)
    raise AssertionError(watch.latest())


def test_a_watch_follows_each_step_and_undo():
    steps = {"look Ada": "Party wins 100%", "next": "Party wins 0%", "end": "The fight is", "undo 2": "Party wins 100%"}
    with Fight.create("race", RACE) as fight:
        watch = Watch("race")
        try:
            for line, begins in steps.items():
                fight.do(line)
                assert until(watch, lambda it: it.settled and it.revision == fight.revision()).line.startswith(begins)
        finally:
            watch.stop()
    until(watch, lambda it: not watch.going)


def test_a_step_drops_the_run_for_the_last_one():
    heard = []

    def tell(news):
        heard.extend(filter(None, [news]))
        if len(heard) == 1 and news:
            fight.do("next")
        elif news and news.settled:
            raise KeyboardInterrupt

    with Fight.create("race", RACE) as fight, pytest.raises(KeyboardInterrupt):
        watching.follow("race", tell)
    assert not heard[0].settled and [each.chances[0].share for each in heard] == [1] + [0] * (len(heard) - 1)


def test_a_watch_ends_when_nobody_looks_or_there_is_no_fight(monkeypatch):
    assert "night" in until(Watch("night"), lambda it: it.settled).remark
    Fight.create("race", RACE).close()
    monkeypatch.setattr(watching, "PATIENCE", -1)
    assert "nobody was looking" in until(Watch("race"), lambda it: it.settled).remark


def test_on_the_command_line():
    Fight.create("race", f"{RACE}\nnext").close()
    assert json.loads(fracas("odds", "race", "--fights", 5, "--json"))["all_pcs_drop"] == 1
    assert fracas("odds", "race", "--fights", 5).startswith("From here the party wins 0% of 5 fights")
    assert fracas("play", "race", stdin=b"odds\n").startswith("From here the party wins 0% of 1,000 fights")


def test_a_margin_is_never_given_as_none():
    assert "(±1)" in odds(racing(), fights=1_000)["summary"][0]
