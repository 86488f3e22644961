"""What labels mean, worked by hand with real dice."""

import pytest
from helpers import Game

from fracas import Fight
from fracas.fight.api import ledger_of

ARMS = 'attack="sword +0 1d6" attack="bow +0 1d6 range 80"'


def duel(more=""):
    return Game(f"system players-first; add Ada pc hp=30 ac=10 {ARMS}; add Grik hp=30 ac=10 {ARMS}; start; {more}")


def dice_asked(game):
    return ledger_of(game.fight).state.waiting[0].asks[0].dice


@pytest.mark.parametrize(
    ("label", "own", "sword", "bow"),
    [
        ("blinded", "2d20kl1", "2d20kh1", "2d20kh1"),
        ("charmed", "d20", "d20", "d20"),
        ("deafened", "d20", "d20", "d20"),
        ("frightened", "2d20kl1", "d20", "d20"),
        ("grappled", "d20", "d20", "d20"),
        ("incapacitated", "d20", "d20", "d20"),
        ("Invisible", "2d20kh1", "2d20kl1", "2d20kl1"),
        ("paralysed", "d20", "2d20kh1", "2d20kh1"),
        ("PARALYZED", "d20", "2d20kh1", "2d20kh1"),
        ("petrified", "d20", "2d20kh1", "2d20kh1"),
        ("poisoned", "2d20kl1", "d20", "d20"),
        ("prone", "2d20kl1", "2d20kh1", "2d20kl1"),
        ("restrained", "2d20kl1", "2d20kh1", "2d20kh1"),
        ("stunned", "d20", "2d20kh1", "2d20kh1"),
        ("unconscious", "2d20kl1", "2d20kh1", "d20"),
        ("exhaustion 3", "2d20kl1", "d20", "d20"),
        ("dodging", "d20", "2d20kl1", "2d20kl1"),
    ],
)
def test_each_condition_on_attacks_by_and_against_its_bearer(label, own, sword, bow):
    assert dice_asked(duel(f"effect Ada {label}; attack Grik with sword")) == own
    assert dice_asked(duel(f"effect Grik {label}; attack Grik with sword")) == sword
    assert dice_asked(duel(f"effect Grik {label}; attack Grik with bow")) == bow


def test_typed_advantage_cancels_any_number_of_disadvantages():
    assert dice_asked(duel("effect Ada poisoned; effect Ada prone; attack Grik adv")) == "d20"


def test_a_roll_says_why_and_so_does_its_preview():
    game = duel("effect Grik prone; effect Ada blessed")
    [offer] = [line for line in game.do("options").told if "attack Grik with sword" in line]
    assert "advantage: prone" in offer and "+1d4: blessed" in offer
    [line] = game.do("attack Grik; roll Ada nat 2 3 1").told
    assert "+1d4: blessed; advantage: prone" in line and "a miss" in line


def test_added_dice_that_are_left_out_are_rolled_and_the_log_says_so():
    assert "Fracas rolled the added ones" in duel("effect Ada blessed; attack Grik; roll Ada nat 2").log


def test_the_editions_differ_on_exhaustion():
    assert dice_asked(duel("effect Ada exhaustion 2; attack Grik")) == "d20"
    assert dice_asked(duel("option edition=2024; effect Ada exhaustion 2; attack Grik")) == "d20 - 4"


def test_an_empty_turn_says_why_offers_only_done_and_refuses_no_attack():
    game = duel("effect Grik stunned; next")
    assert game.up == "Grik" and "stunned" in game.told[-1]
    assert [line for line in game.do("options").told if not line.startswith("#")] == ["Grik: done"]
    assert "stunned" in "".join(game.do("attack Ada; roll Grik nat 15; roll Grik nat 4").log.splitlines()[-5:])
    assert game["Ada"].hp == 26


def test_prone_lasts_until_its_bearer_stands():
    game = duel("effect Ada prone; next; next")
    assert "Ada: stand" in game.do("options").told
    assert game.do("stand")["Ada"].effects == []


def test_one_who_is_down_is_unconscious():
    game = duel("damage Ada 30; next; attack Ada; roll Grik nat 2 12; roll Grik nat 1 1")
    assert "critical" in game.log and game["Ada"].death_saves == [0, 2]


def test_an_immunity_keeps_off_what_an_ability_brings_but_not_what_the_gm_types():
    game = duel('set Grik immune=poisoned; set Ada ability="spit: save con 10 or poisoned 1 minute"; use spit on Grik')
    assert (game.asked, game["Grik"].effects) == ("", [])
    assert game.do("effect Grik poisoned")["Grik"].effects == ["poisoned"]


@pytest.mark.parametrize(("rules", "label"), [("5e", "stunned"), ("osr", "asleep"), ("osr", "held")])
def test_the_incapacitated_do_not_flee(rules, label):
    game = Game(f"rules {rules}; system players-first; add Ada pc; add 2 Zib hp=5 morale=2; start")
    game.do(f"effect Zib 1 {label}; morale foes; roll Zib 12")
    assert [game[f"Zib {each}"].status for each in (1, 2)] == ["up", "fled"]


def test_a_meaning_reaches_those_who_have_the_label_already_and_is_undone():
    game = duel("effect Ada heartened; meaning heartened = resist cold; damage Ada 9 cold")
    assert game["Ada"].hp == 26
    assert game.do("undo 2; damage Ada 9 cold")["Ada"].hp == 21


def test_a_line_that_cannot_be_read_names_the_clause_and_the_nearest():
    refusal = duel().refused("meaning heartened = +2 atacks")
    assert "+2 atacks" in refusal and "+2 attacks" in refusal


def test_freedom_of_movement_keeps_off_only_what_is_magic():
    fight = Fight(seed=1)
    fight.do(
        """system players-first
        add Ada pc hp=30 wis=1 con=1 source=none
        add Hag hp=30 spell_dc=40 spell_slots=4/3 knows="hold person" source=none
        set Hag ability="sting: free, save con 40 or paralyzed"
        effect Ada unfettered
        start
        next
        Hag: cast hold person on Ada"""
    )
    assert fight.view().combatants[0].effects == ["unfettered"]
    fight.do("Hag: use sting on Ada")
    assert fight.view().combatants[0].effects == ["unfettered", "paralyzed"]
