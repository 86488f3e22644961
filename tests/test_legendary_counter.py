"""A foe with only a counter of legendary actions, and how the log words what is forced."""

import pytest

from fracas import Fight, Refused

CAST = """system passive
add Ada pc hp=90 ac=1 init=9 attack="axe +5 1"
add Bo pc hp=90 init=5
add Wyrm hp=50 ac=1 init=1 source=none attack="tail +30 3 x2"
counter Wyrm legendary 2
start"""


@pytest.fixture
def fight():
    fight = Fight(seed=3)
    fight.do(CAST)
    return fight


def left(fight):
    return fight.view().combatants[2].counters["legendary"][0]


def test_each_attack_out_of_turn_spends_one_until_none_is_left(fight):
    assert "Wyrm takes a legendary action (1 left)." in fight.do("Wyrm: attack Ada")
    assert (left(fight), fight.view().combatants[0].hp, fight.view().up) == (1, 87, ["Ada"])
    assert "Wyrm takes a legendary action." in fight.view("table").log
    fight.do("Wyrm: attack Ada")
    with pytest.raises(Refused, match="no legendary action left"):
        fight.do("Wyrm: attack Ada")
    fight.do("next\nnext\nWyrm: attack Ada")
    assert (fight.view().up, left(fight)) == (["Wyrm"], 2)


def test_an_attack_that_waits_for_real_dice_spends_only_one(fight):
    fight.do("dice typed\nWyrm: attack Ada")
    fight.do("roll 40")
    assert (left(fight), fight.view().combatants[0].hp) == (1, 87)


@pytest.mark.parametrize(
    ("before", "command", "by", "said"),
    [
        ("effect Wyrm stunned", "Wyrm: attack Ada", "gm", "no legendary action"),
        ("dice auto", "Wyrm: multiattack Ada", "gm", "not Wyrm's turn"),
        ('set Wyrm ability="swipe: attack with tail, legendary 2"', "Wyrm: attack Ada", "gm", "not Wyrm's turn"),
        ("counter Bo legendary 3", "Bo: attack Wyrm", "Bo", "not Bo's turn"),
    ],
)
def test_the_counter_allows_nothing_else(fight, before, command, by, said):
    fight.do(before)
    with pytest.raises(Refused, match=said):
        fight.do(command, by)


def test_what_is_forced_is_logged_in_words_that_only_the_gm_reads(fight):
    assert fight.do("force Wyrm: attack Ada")[0].startswith("Forced by the GM: Wyrm's attack.")
    assert left(fight) == 2
    assert fight.do("force turn Bo")[0] == "Forced by the GM: Bo's turn. It is not Bo's turn."
    assert fight.do("force damage Bo 1")[0] == "Forced by the GM: what follows."
    assert not any("Bo's turn" in line for line in fight.view("table").log)
