import pytest
from helpers import Game

from fracas import Fight
from fracas.model import limits

FOUR = "system passive; add Ada pc init=4 hp=9; add Grik init=3 hp=9; add Bo pc init=2 hp=9; add Mog init=1 hp=9; start"


def test_first_last_and_fixed_counts_roll_nothing():
    game = Game("add Ada pc; add Zom last; add Zip first; add Lair at=10; start")
    assert game.asked == "Ada"
    assert game.do("roll Ada 10").order == "Zip | Ada | Lair | Zom"


def test_a_kind_shares_a_roll_and_a_newcomer_of_it_joins_the_step():
    game = Game("add Ada pc; add 2 Zib; start; roll Zib 15; roll Ada 3; done zib1; add Zib")
    assert (game.asked, game.up, game.order) == ("", "Zib 2, Zib 3", "Zib 1, Zib 2, Zib 3 | Ada")


def test_a_newcomer_who_rolls_moves_no_turn_and_holds_it():
    game = Game("add Ada pc; add Grik; start; roll Ada 15; roll Grik 3; add Mog")
    assert (game.asked, game.up) == ("Mog", "Ada")
    assert "Mog (initiative)" in game.refused("next")
    assert game.do("roll Mog 18").order == "Ada | Grik"
    assert game.do("next; next").order == "Mog | Ada | Grik"


@pytest.mark.parametrize(
    ("ties", "answers", "order"),
    [
        ("modifier", "", "Mog | Ada | Grik"),
        ("party", "", "Ada | Mog | Grik"),
        ("foes", "", "Mog | Grik | Ada"),
        ("rolloff", "roll Ada 4; roll Grik 9; roll Mog 4; roll Ada 2; roll Mog 1", "Grik | Ada | Mog"),
    ],
)
def test_ties(ties, answers, order):
    game = Game(f"option ties={ties}; add Grik; add Ada pc; add Mog init=1; start; roll Ada 9, Grik 9, Mog 9")
    assert game.do(answers).order == order


def test_surprise_skips_a_turn_or_rolls_twice():
    game = Game("system passive; add Ada pc init=5 surprised; add Grik; start")
    assert game.order == "Grik"
    assert game.do("next").order == "Ada | Grik"
    game = Game("option surprise=disadvantage; add Ada pc surprised; add Grik; start; roll Ada nat 18 4; roll Grik 9")
    assert game.order == "Grik | Ada"
    game = Game("system passive; option surprise=disadvantage; add Ada pc init=4 surprised; add Grik; start")
    assert (game.order, game.do("next; next").order) == ("Grik | Ada", "Ada | Grik")


def test_delay_and_resume_tick_nothing_twice():
    game = Game(f"{FOUR}; effect Grik burning damage 1; effect Ada burning damage 1; delay")
    assert (game.up, game["Ada"].delaying, game["Grik"].hp) == ("Grik", True, 8)
    assert game.do("resume Ada").up == "Ada"
    assert (game.do("next").up, game["Grik"].hp, game["Ada"].hp) == ("Grik", 8, 9)
    assert game.do("next; next; next").order == "Ada | Grik | Bo | Mog"


def test_a_delayed_turn_is_lost_when_the_next_comes():
    game = Game(f"{FOUR}; delay; next; next; next")
    assert (game.up, game["Ada"].delaying) == ("Ada", False)
    assert "not delaying" in game.do("next").refused("resume Ada")


def test_a_readied_action_is_not_a_turn():
    game = Game(f"{FOUR}; effect Ada dodging until start of Ada; ready shoot the door; next; trigger Ada")
    assert (game.up, game["Ada"].effects, game["Ada"].readied) == ("Ada", ["dodging"], None)
    assert game.do("next").up == "Grik"
    assert "nothing readied" in game.refused("trigger Ada")


@pytest.mark.parametrize(
    ("command", "up", "this_round", "next_round"),
    [
        ("swap Bo Mog", "Grik", "Ada | Grik | Mog | Bo", "Ada | Grik | Mog | Bo"),
        ("swap Grik Mog", "Mog", "Ada | Mog | Bo | Grik", "Ada | Mog | Bo | Grik"),
        ("swap Ada Mog", "Grik", "Ada | Grik | Mog | Bo", "Mog | Grik | Bo | Ada"),
        ("swap Ada Grik", "Grik", "Ada | Grik | Bo | Mog", "Grik | Ada | Bo | Mog"),
        ("put Mog before Bo", "Grik", "Ada | Grik | Mog | Bo", "Ada | Grik | Mog | Bo"),
        ("put Mog before Grik", "Mog", "Ada | Mog | Grik | Bo", "Ada | Mog | Grik | Bo"),
        ("put Ada after Mog", "Grik", "Ada | Grik | Bo | Mog", "Grik | Bo | Mog | Ada"),
        ("put Grik after Bo", "Bo", "Ada | Bo | Grik | Mog", "Ada | Bo | Grik | Mog"),
        ("set Mog at=13", "Grik", "Ada | Grik | Mog | Bo", "Ada | Grik | Mog | Bo"),
        ("set Mog init=9", "Grik", "Ada | Grik | Bo | Mog", "Mog | Ada | Grik | Bo"),
    ],
)
def test_reordering_gives_nobody_a_turn_more_or_less(command, up, this_round, next_round):
    game = Game(f"{FOUR}; next; {command}")
    assert (game.up, game.order) == (up, this_round)
    assert (game.do("next; next; next").round, game.order) == (2, next_round)


def test_a_swap_puts_nobody_in_the_step_of_one_who_has_cut_in():
    game = Game("system passive; add Ada pc init=6; add Bo pc init=5; add Zib init=1; start; delay; resume Ada")
    assert (game.do("swap Bo Zib").up, game.order) == ("Ada", "Ada | Zib | Bo")


def test_the_log_says_that_one_of_a_run_is_to_be_picked():
    assert Game("system alternating; add Ada pc; add 3 Zib; start").do("next").told == ["One of Zib 1-3 is up."]


def test_a_shared_step_asks_who_acts_and_then_remembers():
    game = Game("system side; add Ada pc; add Bo pc; add Grik; start; roll party 6; roll foes 1")
    assert "Ada or Bo" in game.refused("done")
    assert game.do("turn Bo; done").up == "Ada"


def test_a_new_system_waits_for_the_next_round():
    game = Game(f"{FOUR}; next; system side; option ties=party")
    assert (game.view().system, game.order) == ("passive", "Ada | Grik | Bo | Mog")
    assert game.do("next; next; next; roll party 3; roll foes 3").order == "Ada, Bo | Grik, Mog"


def test_only_end_ends_a_fight():
    game = Game(f"{FOUR}; damage foes 9; next; next")
    assert (game.round, game.order) == (2, "Ada | Bo")
    assert (game.do("end").up, game.view().stage) == ("", "over")
    assert "over" in game.refused("next")


def test_with_nobody_left_the_fight_waits_and_takes_newcomers():
    game = Game("add Grik hp=1; start; damage Grik 1", dice="auto")
    assert (game.round, game.up) == (1, "")
    assert game.do("add Mog").up == "Mog"


def test_force_is_logged():
    game = Game(f"{FOUR}; rules freeform")
    assert "`force`" in game.refused("Mog: attack Ada")
    assert "Forced by the GM: Mog's attack. It is not Mog's turn." in game.do("force Mog: attack Ada; choose miss").log
    assert "forced by the GM" in game.text()


def test_why_explains_the_order_and_the_gm_hears_of_derived_stats():
    game = Game("system split-side; add Ada pc dex=15; add Grik init=1; start; roll Ada nat 14; roll foes nat 15")
    assert "1. Ada: 14 + 2 = 16, meets the foes' 16" in game.do("why").told
    assert "derived: init 2 for Ada" in game.log
    assert "derived" not in game.text()


def test_the_log_names_a_run_of_foes_once():
    fight = Fight(seed=1)
    fight.do("system players-first\nadd Ada pc\nadd 6 Zib\nadd Grik\nremove Zib 3\nstart")
    assert fight.do("next")[-1] == "Zib 1, Zib 2, Zib 4-6 and Grik are up."


def test_the_later_of_ready_and_delay_replaces_the_earlier_and_end_clears_both():
    game = Game("system passive; add Ada pc init=3; add Bo pc init=2; add Grik; start; ready shoot; delay")
    assert (game["Ada"].readied, game["Ada"].delaying) == (None, True)
    game.do("Ada: ready duck; delay")
    assert (game["Ada"].readied, game["Ada"].delaying) == ("duck", False)
    game.do("end")
    assert (game["Ada"].readied, game["Bo"].delaying) == (None, False)


def test_a_fixed_count_makes_nobody_a_lair():
    game = Game(
        "system guerrilla; add 2 Hiro pc; add Grik hp=9 at=5; add Mog at=5; add Cave lair; add Zib; start; roll"
    )
    assert game.order.startswith("Cave") and "roll-off" in game.log  # two against two: Grik counts, and Cave does not
    while "Hiro 1" not in game.up:
        game.do("next")
    targets = [line.split()[-1] for line in game.do("options", by="Hiro 1").told if "attack" in line]
    assert targets == ["Grik", "Mog", "Zib"]


def test_a_lurking_foe_is_revealed_by_its_first_turn():
    game = Game("system passive; add Ada pc init=3; add Grik lurking init=2; start")
    assert "Grik" not in game.text()
    assert (game.do("next").view("table").up, game["Grik"].flags) == (["Grik"], [])


@pytest.mark.parametrize(
    ("system", "sheet", "dice"),
    [
        ("individual", "init=2 adv", "2d20kh1 + 2"),
        ("individual", 'init="2 dis"', "2d20kl1 + 2"),
        ("individual; option surprise=disadvantage", "init=adv surprised", "d20"),
        ("dex-check", "init_roll=advantage", "2d20kl1"),
    ],
)
def test_advantage_on_initiative(system, sheet, dice):
    assert Game(f"system {system}; add Ada pc {sheet}; start").view().asks[0].text == f"initiative ({dice})"


def test_advantage_is_worth_five_to_a_passive_score():
    assert (
        Game("system passive; add Grik init=4; add Ada pc adv; add Bo pc init=8 dis; start").order == "Ada | Grik | Bo"
    )


def test_options_for_a_horde_are_cut_short_and_say_so():
    game = Game("system players-first; zone Yard; add 6 Hiro pc zone=Yard; add 994 Zib zone=Yard; start; next")
    lines = game.do("options").told
    assert len(lines) < 3 * limits.OPTIONS and "more who are up" in lines[-1]
    assert "Zib 994: done" in game.do("options Zib 994").told
