"""A day: one party through several encounters, with rests between."""

import json

import pytest
from helpers import fracas

from fracas import Fight, Refused, compare, day
from fracas.home.catalog import examples
from fracas.lab.days import outlook, page, route
from fracas.lab.days.hit_dice import hit_dice_of
from fracas.lab.reports.plan import Plan
from fracas.lab.setup import setup_of

SURE = "system players-first\noption auto_hit=true\n"
ADA = 'add Ada pc level=2 hp=10 attack="axe +0 4"\n'
GRIK = f'{SURE}add Grik hp=8 attack="club +0 4"\n'  # who strikes once, if he takes two blows
BOLT = 'ability="Bolt: level 1, 1 enemy, 8 fire"'


def column(found, key, inner=None):
    return [each[key][inner] if inner else each[key] for each in found["encounters"]]


def test_wounds_carry_until_the_party_falls():
    found = day([ADA + GRIK, GRIK, "none", GRIK, GRIK], days=3)
    assert column(found, "before", "hp") == [1, 0.6, 0.2, None]
    assert column(found, "left", "hp") == [0.6, 0.2, None, None]
    assert column(found, "gets_there") == [1, 1, 1, 0]
    assert column(found, "all_pcs_drop") == [0, 0, 1, None]
    assert (found["gets_through"], found["all_pcs_drop"]) == (0, 1)
    assert "Most wipes come in fight 3, encounter 3, which the party begins with 20% of" in found["summary"][0]


def test_a_long_rest_gives_all_hit_points_back():
    found = day([ADA + GRIK, GRIK, "Long rest", GRIK], days=1)
    assert column(found, "before", "hp") == [1, 0.6, 1] and found["gets_through"] == 1


@pytest.mark.parametrize(
    ("how", "store", "before"),
    [
        (f"spell_slots=1 {BOLT}", "slots", [1, 0, 0, 1]),
        (BOLT.replace("level 1", "1/day"), "uses", [1, 0, 0, 1]),
        (BOLT.replace("level 1", "1/short rest"), "uses", [1, 0, 1, 1]),
        (BOLT.replace("level 1", "1/never"), "uses", [1, 0, 0, 0]),
    ],
)
def test_each_rest_gives_back_what_it_does_at_the_table(how, store, before):
    ada = f'add Ada pc hp=99 attack="axe +0 4" {how}\n'
    found = day([ada + GRIK, GRIK, "short", GRIK, "long", GRIK], days=1)
    assert column(found, "before", store) == before
    assert column(found, "rounds") == [2 - each for each in before]


def test_what_is_held_back_is_spent_in_the_last_fight_before_a_long_rest():
    ada = f'add Ada pc hp=99 attack="axe +0 4" spell_slots=1 {BOLT}\n'
    assert column(day([ada + GRIK, GRIK, "long", GRIK, GRIK], days=1, spend="none"), "rounds") == [2, 1, 2, 1]


def test_a_foe_s_ability_of_the_same_name_is_not_the_party_s():
    ada = f'add Ada pc hp=99 attack="axe +0 1" {BOLT.replace("level 1, ", "")}\n'
    found = day([ada + GRIK, f'{GRIK}set Grik ability="Bolt: 1 enemy, 1 fire"'], days=1)
    assert column(found, "rounds") == [1, 1]


def test_a_short_rest_spends_hit_dice_that_would_not_be_wasted():
    """6 down is worth a d6. Only a 1 or a 2 leaves enough for the second, so the mean healed is 4.5 with the cap."""
    found = day([ADA + GRIK.replace("+0 4", "+0 6"), "short", GRIK], days=1_500)
    healed = (sum(min(6, first + second) for first in (1, 2) for second in range(1, 7)) / 6 + 3 + 4 + 5 + 6) / 6
    assert found["encounters"][1]["before"]["hp"] == pytest.approx((4 + healed) / 10, abs=0.012)
    assert found["encounters"][1]["before"]["hit_dice"] == pytest.approx(1 / 3, abs=0.025)
    scratched = day([ADA + GRIK.replace("+0 4", "+0 3"), "short", GRIK], days=5)
    assert scratched["encounters"][1]["before"] == {"hp": 0.7, "slots": None, "uses": None, "hit_dice": 1}


@pytest.mark.parametrize(("edition", "back"), [("2014", 0.5), ("2024", 1)])
def test_a_long_rest_gives_hit_dice_back_by_the_edition(edition, back):
    first = f'option edition={edition}\nadd Ada pc level=4 hp=50/200 attack="axe +0 4"\n{GRIK}'
    assert column(day([first, "short", GRIK, "long", GRIK], days=1), "before", "hit_dice") == [1, 0, back]


@pytest.mark.parametrize(
    ("sheet", "dice"),
    [('like="fighter 8"', "8d10"), ('like="wizard 3"', "3d6"), ('like="cleric 1"', "1d8"), ("hp=16 hd=d12", "2d12")],
)
def test_the_hit_die_is_the_class_s(sheet, dice):
    state = setup_of(f"add Ada pc {sheet}", 1).state()
    assert str(hit_dice_of(state, state.combatants["ada"])) == dice


def test_old_school_rules_have_no_hit_dice_to_spend():
    found = day([f"rules osr\n{ADA}{GRIK}", "short", f"rules osr\n{GRIK}"], days=1)
    assert column(found, "before", "hp") == [1, 0.6]
    assert "Under these rules, a short rest gives back no hit points." in found["notes"]


@pytest.mark.parametrize(("blow", "rest", "dies", "rounds"), [(2, "long", 1, 2), (1, "none", 0, 2), (1, "short", 0, 1)])
def test_the_dead_stay_dead_and_the_fallen_need_a_rest(blow, rest, dies, rounds):
    """Bo is struck down in round 1, and Ada ends it in round 2, before he can fail three saves."""
    first = f'{SURE}{ADA}add Bo pc hp=1 attack="axe +0 4"\nadd Grik hp=12 attack="club +0 {blow}"'
    found = day([first, rest, GRIK.replace("+0 4", "+0 0")], days=1, tactic="focus", seed=2)
    assert (found["any_pc_dies"], column(found, "rounds")) == (dies, [2, rounds])
    assert column(found, "any_pc_dies") == [dies, 0]


def test_the_first_fight_is_the_one_that_compare_plays():
    [alone] = compare(examples()["crypt"], ["side"], fights=60, engine="table")["results"]
    [first] = day([examples()["crypt"]], days=60)["encounters"]
    assert all(first[name] == pytest.approx(alone[name]) for name in ("all_pcs_drop", "any_pc_dies", "rounds"))


def test_who_makes_way_for_the_party_and_who_joins_it():
    other = 'add Cy pc hp=50 attack="axe +0 4"\n'
    replaced, joined = (day([ADA + GRIK, own + GRIK], days=1) for own in (other, ADA + other))
    assert (column(replaced, "rounds"), column(joined, "rounds")) == ([2, 2], [2, 1])
    assert "In encounter 2, the party of encounter 1 takes the place of Cy." in replaced["notes"]
    assert "In encounter 2, the party is joined by Cy." in joined["notes"]


@pytest.mark.parametrize("name", examples())
def test_every_example_can_be_played_three_times_in_a_day(name):
    text = examples()[name]
    found = day([text, "short", text, "long", text], days=4)
    assert column(found, "fights")[1:] == [
        round(it["fights"] * (it["gets_through"] or 0)) for it in found["encounters"][:2]
    ]


def test_a_stored_fight_is_left_as_it_was():
    fight = Fight(seed=1)
    fight.do(f"{ADA}{GRIK}damage Ada 4")
    before = fight.export()
    assert column(day([fight, fight], days=1), "before", "hp") == [0.6, 0.2] and fight.export() == before


@pytest.mark.parametrize(
    ("parts", "more", "cause"),
    [
        ([], {}, "needs an encounter"),
        (["short", ADA + GRIK], {}, "'short' is out of place"),
        ([ADA + GRIK, "short", "long", GRIK], {}, "'long' is out of place"),
        ([ADA + GRIK, "long"], {}, "can't end with one"),
        ([ADA + GRIK] * 21, {}, "at most 20"),
        ([GRIK, ADA + GRIK], {}, "In encounter 1: The lab needs a party"),
        ([ADA + GRIK, f"rules osr\n{GRIK}"], {}, "In encounter 2: Its rules are osr"),
        ([ADA + GRIK, f"{GRIK}add Ada hp=1"], {}, "Ada is a foe there"),
        ([ADA + GRIK, f"zone Hall\n{GRIK}place Grik Hall"], {}, "no PC on it"),
        ([ADA + GRIK], {"days": 0}, "number of days"),
        ([ADA + GRIK], {"system": "all"}, "one system"),
        ([ADA + GRIK], {"spend": "most"}, "not 'most'"),
    ],
)
def test_a_day_that_cannot_be_played_says_why(parts, more, cause):
    with pytest.raises(Refused, match=cause):
        day(parts, **more)


def test_progress_can_stop_it():
    def stop(name, done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        day([ADA + GRIK, GRIK], days=10**9, progress=stop)


def test_names_stay_text_in_the_report():
    legs = route.legs_of([0, 1], lambda part, number: ("<img src=x>", setup_of(ADA + GRIK, 1)))
    body = page.body(outlook.run(route.route_of(legs, Plan()), Plan(fights=1)))
    assert "&lt;img" in body and "<img" not in body


def test_on_the_command_line_with_any_number_of_cores(tmp_path):
    words = "day", "crypt", "short-rest", "crypt", "--days", 130
    one, two = (json.loads(fracas(*words, "--json", "--threads", each)) for each in (1, 2))
    assert one == two and column(one, "rest_before") == ["none", "short"]
    printed = fracas(*words, "--html", tmp_path / "day.html")
    assert printed.startswith(one["summary"][0]) and "2. crypt, after a short rest" in printed
    assert "<svg" in (tmp_path / "day.html").read_text(encoding="utf-8")
    assert "no file, prepared encounter or example called 'shrot'" in fracas("day", "crypt", "shrot", "crypt", status=1)
