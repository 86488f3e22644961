"""The verdict on a fight, and variants of it side by side."""

import csv
import io
import json

import pytest
from helpers import fracas

from fracas import Fight, Refused, compare
from fracas.lab import tally
from fracas.lab.reports import comparison, report
from fracas.lab.reports.measures import chance
from fracas.lab.reports.plan import Plan
from fracas.lab.reports.summary import deadliest
from fracas.lab.setup import setup_of

SKIRMISH = """add 3 Hero pc level=2 hp=12 ac=15 init=2 attack="sword +5 1d8+3"
add 4 Zib cr=0.25 hp=7 ac=14 attack="knife +4 1d6+2"
"""
SURE = "system players-first\noption auto_hit=true\n"
DUEL = f'{SURE}add Ada pc hp=1 attack="axe +0 1"\nadd Grik hp=1 attack="club +0 1"'
RIDDLE = 'ability="Riddle: note: It asks a riddle."'


def first(text, **more):
    return compare(text, ["individual"], **{"fights": 1, "engine": "table"} | more)["results"][0]


def test_the_verdict_on_a_fight_with_no_luck_in_it():
    """Ada needs three blows, and so takes two of 3."""
    text = f'{SURE}add Ada pc level=1 hp=10 attack="axe +0 4"\nadd Grik cr=0.25 hp=12 attack="club +0 3"'
    assert compare(text, fights=5, engine="table")["verdict"] == (
        "Under players-first, a PC drops in 0% of fights, a PC dies before the end in 0%, and all drop in 0%. "
        "It lasts 3.0 rounds and costs the party 60% of its hit points. "
        "The rulebook rates it low: 50 XP, where low allows 50."
    )
    assert compare(text.replace("hp=10", "hp=8/10"), fights=1)["results"][0]["hp_spent"] == pytest.approx(0.6)


@pytest.mark.parametrize("engine", ["fast", "table"])
@pytest.mark.parametrize(("blow", "more", "dies"), [(19, "", 0), (20, "", 1), (1, "\nadd Bo pc hp=1 status=dead", 0)])
def test_dropping_is_not_dying_and_the_dead_do_not_die_again(engine, blow, more, dies):
    text = f'{SURE}add Ada pc hp=10 attack="axe +0 1"\nadd Grik hp=99 attack="club +0 {blow}"{more}'
    found = first(text, fights=5, engine=engine)
    assert (found["all_pcs_drop"], found["any_pc_dies"]) == (1, dies)


def test_both_engines_count_the_same_deaths():
    fast, table = (first(SKIRMISH, fights=150, engine=each) for each in ("fast", "table"))
    assert 0 < fast["any_pc_dies"] == table["any_pc_dies"] < fast["any_pc_drops"]


def test_a_rare_thing_is_not_rounded_away():
    shown = [chance(count, 10_000) for count in (0, 1, 120, 4_000, 9_999, 10_000)]
    assert shown == ["0%", "under 0.1%", "1.2%", "40%", "over 99.9%", "100%"]


@pytest.mark.parametrize(
    ("more", "total", "difficulty"),
    [
        ("", 200, "low"),
        ("add 2 Zib", 300, "low"),
        ("add 3 Zib", 350, "moderate"),
        ("wave 30: add 2 Grik cr=1 hp=1", 600, "high"),
        ("add Grik cr=2 hp=1", 650, "beyond high"),
        ("add Pit lair\nadd Dog henchman hp=3\nset Zib 1 status=dead", 150, "low"),
    ],
)
def test_the_rulebook_s_difficulty(more, total, difficulty):
    budgets = {"low": 300, "moderate": 450, "high": 600}
    assert first(SKIRMISH + more)["xp"] == {"total": total, "difficulty": difficulty, "budgets": budgets}


def test_no_difficulty_is_guessed():
    found = compare(f"{SKIRMISH}add Grik hp=3\nadd Ada pc hp=3 level=21", ["side"], fights=1, engine="table")
    assert found["results"][0]["xp"] is None and "rulebook" not in found["verdict"]
    needs = "The rulebook's XP difficulty needs a `level` from 1 to 20 for Ada, and a `cr` from 0 to 30 for Grik."
    assert needs in found["notes"]
    assert "XP" not in json.dumps(compare(f"rules osr\n{SKIRMISH}", ["side"], fights=1, engine="table"))


@pytest.mark.parametrize(
    ("more", "named", "errs"),
    [
        (f"set Zib {RIDDLE}", "Zib's Riddle. So the fight is more dangerous", "too safe"),
        (f"wave 30: add Grik hp=1 {RIDDLE}", "Grik's Riddle. So the fight is more dangerous", "too safe"),
        (f"set Hero {RIDDLE}", "Hero's Riddle. So the fight is safer", "too deadly"),
        (f"set all {RIDDLE}", "Zib's Riddle; Hero's Riddle. With the foes'", "either way"),
    ],
)
def test_what_was_not_played_is_in_the_headline(more, named, errs):
    found = first(SKIRMISH + more)
    assert f"Not played: {named}" in found["verdict"] and found["errs"] == errs
    assert found["not_played"][0]["abilities"] == ["Riddle"]


def test_so_is_an_attack_with_no_damage_and_one_who_has_no_attack():
    found = first(f'{SKIRMISH}add Grik hp=9 attack="net +5" attack="club +1 1"\nadd Boss hp=200\nadd Pit lair')
    assert "Not played: Grik's net; Boss's attacks (none is given). So the fight is more dangerous" in found["verdict"]


@pytest.mark.parametrize("ending", ["", "start"])
def test_a_variant_is_the_encounter_with_its_commands_appended_on_the_same_dice(ending):
    text = f"{SKIRMISH.replace('hp=7', 'hp=2d6')}system side\n{ending}\n"
    vary = ["remove Zib 4", 'add Zib note="a; b" ; set Hero hp=9', "set Zib 1 ac=14"]
    found = compare(text, vary=vary, fights=2_000)
    assert [each["variant"] for each in found["results"]] == ["", vary[0], vary[1].replace(" ;", ";"), vary[2]]
    for each, added in zip(found["results"], ["", vary[0], vary[1].replace(" ; ", "\n"), ""], strict=True):
        alone = compare(text + added, ["side"], fights=2_000)["results"][0]
        assert (each["system"], each["fights_by_hp_left"]) == ("side", alone["fights_by_hp_left"])
    assert [note for note in found["notes"] if "nothing" in note] == [
        "`set Zib 1 ac=14` changes nothing that the bots play."
    ]


def test_the_deadliest_system_and_variant_are_named_with_any_that_tie():
    found = compare(DUEL, ["side:ties=party", "players-first"], vary=["set Ada hp=99"], fights=2_000)["summary"]
    assert found[1].startswith("The deadliest system is side:ties=party, where all the PCs drop in 4")
    assert found[1].endswith("The safest is players-first, with 0%.")
    assert compare(DUEL, vary=["set Ada hp=99", "set Grik hp=9", "set Grik hp=99"], fights=2_000)["summary"][-1] == (
        "The deadliest variant is `set Grik hp=9` or `set Grik hp=99`, where all the PCs drop in 100% of fights. "
        "The safest is `set Ada hp=99` or the encounter as it is, with 0%."
    )


def test_varying_a_fight_leaves_it_as_it_was():
    fight = Fight(seed=1)
    fight.do(f"{SKIRMISH}dice typed\nstart")
    before = fight.export()
    found = compare(fight, ["side", "troika"], vary=["add Ogre source=none hp=9d10 attack='fist +9 9'"], fights=500)
    assert [each["system"] for each in found["results"]] == ["side", "troika"] * 2
    assert found["results"][2]["party_wins"] < found["results"][0]["party_wins"] / 2
    assert fight.export() == before


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        (["remove Zib 1; remove Zob"], "With `remove Zob`: "),
        (["remove Zib"], "With `remove Zib`: The lab needs a party and foes"),
        ([" ; "], "needs a command"),
        (["add Zib"] * 51, "At most 50"),
    ],
)
def test_a_bad_variant_is_named(vary, cause):
    with pytest.raises(Refused, match=cause):
        compare(SKIRMISH, vary=vary)


def test_a_variant_stays_text_in_a_report():
    setup = setup_of(SKIRMISH, 1)
    found = comparison.run(setup.state(), Plan(fights=1), variants=setup.variants(['add "<img src=x>" hp=1']))
    assert "<code>add &quot;&lt;img" in report.body(found) and "<img" not in report.body(found)


def test_variants_on_the_command_line(tmp_path):
    (file := tmp_path / "skirmish.fracas").write_text(SKIRMISH)
    vary, few = ["remove Zib 4", "add Zib"], ("--fights", 20, "--engine", "table")
    lines = fracas("compare", file, "--vary", *vary, *few).splitlines()
    assert lines[:3] == [each["verdict"] for each in compare(SKIRMISH, vary=vary, fights=20)["results"]]
    rows = csv.DictReader(io.StringIO(fracas("compare", file, "--vary", vary[0], "--vary", vary[1], "--csv", *few)))
    assert [row["variant"] for row in rows] == ["", *vary]
    assert "goes after --vary" in fracas("compare", file, "add Zib", status=2)


def test_a_rare_wipe_is_not_rounded_to_none_in_the_summary():
    def totals(wipes):
        found = [0] * tally.TOTALS
        found[tally.FIGHTS], found[tally.ALL_DROPS] = 100_000, wipes
        return found

    assert deadliest({"side": totals(40), "popcorn": totals(0)}, "system") == [
        "The deadliest system is side, where all the PCs drop in under 0.1% of fights. The safest is popcorn, with 0%."
    ]


def test_what_is_not_played_goes_by_each_rows_own_system():
    text = f'{DUEL}\nadd Zib hp=1 hd=d6 attack="knife +0"'
    systems = ["individual", "holmes-movement:damage=hit-die"]
    for order in (systems, systems[::-1]):
        results = compare(text, order, fights=1, engine="table")["results"]
        assert {each["system"]: each["errs"] for each in results} == {systems[0]: "too safe", systems[1]: None}
