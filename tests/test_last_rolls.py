"""The dice that the display draws are those of the players' log, and no others."""

import pytest

from fracas import Fight
from fracas.fight.snapshots import snapshots
from fracas.fight.visitor import Visitor

CAST = """system players-first
add Ada pc hp=90 ac=2 attack="sword +5 2d6+3"
add Grik hp=90 ac=10 attack="axe +4 1d8"
add Imp hidden attack="claw +4 1d4"
start
dice typed"""


@pytest.fixture
def fight():
    fight = Fight(seed=1)
    fight.do(CAST)
    return fight


def rolls(fight):
    shown = snapshots(fight, [Visitor("table", "", "")])[0].details.rolls
    assert all(each.text in fight.view("table").log for each in shown)
    return [([(die.sides, die.face, die.kept) for die in each.faces], each.total, each.verdict) for each in shown]


def test_an_attack_with_advantage_and_its_damage(fight):
    fight.do("effect Grik restrained\nAda: attack Grik\nroll Ada nat 4 17\nroll Ada nat 2 6")
    assert rolls(fight) == [([(20, 4, False), (20, 17, True)], "22", "hit"), ([(6, 2, True), (6, 6, True)], "11", "")]
    fight.do("undo")
    assert rolls(fight) == []


def test_of_a_foe_only_the_totals(fight):
    fight.do("next\nGrik: attack Ada\nroll Grik nat 10\nroll Grik nat 7")
    assert rolls(fight) == [([], "14", "hit"), ([], "7", "")]


def test_nothing_of_a_hidden_foe_or_a_secret_roll(fight):
    # Each total is 2, which the players' line has only by chance.
    fight.do('rename Ada "Ada 2"')
    fight.do('set Imp attack="claw +0 1d4"\nnext\nImp: attack "Ada 2"\nroll Imp nat 2\nroll Imp nat 2')
    fight.do("dice auto\nroll 1d1+1 secret")
    assert "Something attacks Ada" in "".join(fight.view("table").log)
    assert rolls(fight) == []
    fight.do("reveal Imp")
    assert rolls(fight) == []


def test_they_last_for_some_lines_however_much_is_done_in_secret(fight):
    fight.do("Ada: attack Grik\nroll Ada nat 2")
    for _ in range(40):
        fight.do("effect Imp marked\nclear Imp all")
    assert rolls(fight) == [([(20, 2, True)], "7", "miss")]
    fight.do("next\n" * 8)
    assert rolls(fight) == []


def after_a_spell(spell, orcs, first=""):
    fight = Fight(seed=1)
    fight.do(f'system players-first\nadd Ada pc like="wizard 9"\n{first}\nadd {orcs} Orc source=none hp=20\nstart')
    fight.do(f"force Ada: cast {spell} on {'Imp, ' * bool(first)}Orc 1-{orcs}")
    return fight


@pytest.mark.parametrize("orcs", [2, 5, 20])
def test_a_spell_on_many_shows_its_damage_until_play_moves_on(orcs):
    fight = after_a_spell("fireball", orcs)
    [(faces, total, _)] = rolls(fight)
    assert [sides for sides, _, _ in faces] == [6] * 8 and int(total) == sum(face for _, face, _ in faces)
    fight.do("next\n" * 8)
    assert rolls(fight) == []


def test_with_no_damage_each_of_the_last_saves_has_its_own_roll():
    fight = Fight(seed=1)
    fight.do(f"{CAST}\nsave Grik, Imp, Ada dex 12\nroll Grik nat 3\nroll Imp nat 1\nroll Ada nat 13")
    assert rolls(fight) == [([], "3", "failed"), ([(20, 13, True)], "13", "made")]


def test_a_hidden_target_makes_no_difference():
    with_imp = after_a_spell("fireball", 5, "add Imp hidden source=none hp=9")
    assert rolls(with_imp) == rolls(after_a_spell("fireball", 5)) != []
