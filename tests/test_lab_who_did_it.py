"""Who did it, and the slots that a fight costs, on fights with no luck in them."""

import pytest
from helpers import fracas

from fracas import compare
from fracas.lab.kernel import run

SURE = "system players-first\noption auto_hit=true death_saves=false area_targets=all\n"
# Ada fells Zib 1 in round 2 with 1 to spare, and so takes 4, 2 and 2.
BRAWL = f'{SURE}add Ada pc hp=20 attack="axe +0 4"\nadd 2 Zib hp=7 attack="knife +0 2"'
SKIRMISH = 'add 3 Hero pc hp=12 ac=15 attack="sword +5 1d8+3"\nadd 4 Zib hp=7 ac=14 attack="knife +4 1d6+2"'


def result(text, **more):
    return compare(text, ["players-first"], **{"fights": 3, "tactic": "focus"} | more)["results"][0]


def parts(text, **more):
    return {each["name"]: each for each in result(text, **more)["who_did_it"]["combatants"]}


@pytest.mark.parametrize("engine", ["fast", "table"])
def test_damage_is_what_was_lost_by_each_and_to_each_weapon(engine):
    found = result(BRAWL, engine=engine)
    ada, one, two = found["who_did_it"]["combatants"]
    assert (ada["dealt_with"], ada["taken_from"], ada["falls"]) == ({"axe": 14}, {"knife": 8}, 0)
    assert [(it["dealt"], it["taken"], it["falls"], it["falls_first"]) for it in (one, two)] == [
        (2, 7, 1, 1),
        (6, 7, 1, 0),
    ]
    assert [(it["who"], it["name"], it["dealt"]) for it in found["who_did_it"]["abilities"]] == [
        ("Ada", "axe", 14),
        ("Zib", "knife", 8),
    ]
    assert found["slots_spent"] is None and "slot" not in found["verdict"]


def test_what_is_resisted_is_not_dealt():
    found = parts(f'{SURE}add Ada pc hp=3 attack="torch +0 8 fire"\nadd Zib hp=99 resist=fire attack="claw +0 5"')
    assert (found["Ada"]["dealt"], found["Ada"]["taken"], found["Ada"]["falls_first"]) == (4, 3, 1)


def test_all_whom_one_breath_fells_are_first():
    cast = 'add 2 Mage pc hp=5\nadd Ada pc hp=6 attack="axe +0 1"'
    found = parts(f'{SURE}{cast}\nadd Wyrm hp=99 attack="bite +0 1" ability="Breath: area, 5 fire, 1/day"')
    assert [found[name]["falls_first"] for name in ("Mage 1", "Mage 2", "Ada")] == [1, 1, 0]
    assert (found["Ada"]["falls"], found["Wyrm"]["dealt_with"]) == (1, {"Breath": 15, "bite": 1})


def test_a_wave_has_its_part():
    found = parts(f'{BRAWL}\nwave 2: add Rat source=none hp=9 attack="teeth +0 1"')
    assert found["Rat"]["taken"] == 9 and found["Rat"]["dealt"] == found["Ada"]["taken_from"]["teeth"] > 0


def test_one_who_is_raised_and_felled_again_falls_once_and_the_healer_has_the_credit():
    cast = 'add Bo pc hp=2\nadd Cy pc hp=99 attack="mace +0 1" ability="mend: 1 ally, heal 5, 1/day"'
    found = parts(f'{SURE}option death_saves=true\n{cast}\nadd Zib hp=3 attack="club +0 2"')
    assert (found["Cy"]["healing"], found["Bo"]["taken"], found["Bo"]["falls"]) == (2, 4, 1)


@pytest.mark.parametrize(("spend", "slots"), [("all", 3), ("half", 2), ("none", 0)])
def test_the_verdict_counts_the_party_s_slots_alone(spend, slots):
    mage = 'hp=900 spell_slots=2,1 attack="staff +0 1" ability="Zap: level 1, 9 fire" ability="Jab: 5 fire, 1/day"'
    found = result(f"{SURE}add Ada pc {mage}\nadd Zib {mage}", spend=spend, fights=1)
    assert (
        found["slots_spent"] == slots and f"of its hit points and {slots}.0 of its 3 spell slots." in found["verdict"]
    )


def test_it_depends_on_neither_the_engine_nor_the_room_for_a_trace(monkeypatch):
    fast, table = (result(SKIRMISH, fights=450, engine=each)["who_did_it"] for each in ("fast", "table"))
    assert fast == table and fast["fights"] == 400
    assert sum(each["dealt"] - each["taken"] for each in fast["combatants"]) == pytest.approx(0)
    few = result(SKIRMISH, engine="fast")
    monkeypatch.setattr(run.layout, "TRACE_ROWS", 5)
    assert result(SKIRMISH, engine="fast") == few


def test_in_the_terminal(tmp_path):
    (file := tmp_path / "brawl.fracas").write_text(BRAWL.replace("hp=20", "hp=5"))
    printed = fracas("compare", file, "--systems", "players-first", "--fights", 2, "--tactic", "focus")
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert {"Ada 7.0 5.0 100% 100%", "Zib: knife 5.0", "Zib's knife does 100% of the foes' damage."} <= set(lines)
    assert "Of the party, Ada most often falls first, in 100% of fights." in lines
