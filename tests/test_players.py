"""What a player may do."""

import pytest
from helpers import Game

CAST = (
    'system passive; add Ada pc init=3 hp=20 attack="sword +5 1d8"; add Pip henchman owner=Ada init=2 hp=5;'
    "add Bo pc init=1 hp=20; add Grik hp=1 ac=1; start"
)


@pytest.mark.parametrize(
    "command",
    [
        "next", "end", "add Mog", "remove Grik", "set Ada ac=30", "set Bo hp=1", "heal Bo 3", "Bo: attack Grik", "redo",
        "force attack Grik", "hide Grik", "system side", "swap Ada Bo", "amend last 1", "reroll Ada", "undo", "flee Bo",
        "Bo: damage Ada 1", "dice auto", "accept",
    ],
)  # fmt: skip
def test_all_else_is_the_gm_s(command):
    assert "line 1" in Game(CAST).refused(command, by="Ada")


def test_a_player_runs_their_own_characters():
    game = Game(CAST).do("damage Ada 5; heal Ada 1; temp Pip 2; effect Pip prone; set Pip hp=4; done; done", by="ada")
    assert (game["Ada"].hp, game["Pip"].hp, game["Pip"].effects, game.up) == (16, 4, ["prone"], "Bo")


def test_only_pcs_send_and_view():
    game = Game(CAST)
    for name in ("Grik", "Pip", "table", "party", ""):
        assert "no PC" in game.refused("done", by=name)


def test_harm_to_another_is_a_request_that_holds_nothing_up():
    game = Game(CAST).do("damage Bo 4; effect Grik cursed; done", by="Ada")
    assert (game["Bo"].hp, game.up, game.asked) == (20, "Pip", "gm, gm")
    game.refused("choose accept", by="Ada")
    game.do("accept; decline")
    assert (game["Bo"].hp, game["Grik"].effects, game.asked) == (16, [], "")


def test_a_player_answers_only_their_own_questions():
    game = Game("add Ada pc; add Bo pc; add Grik; start")
    game.refused("roll Bo 3", by="Ada")
    game.refused("roll Grik 3", by="Ada")
    assert game.do("roll", by="Ada").asked == "Bo, Grik"


def test_undo_of_one_s_own_last_step_if_it_showed_no_dice():
    game = Game(CAST, dice="auto").do("damage Ada 5", by="Ada")
    game.refused("undo", by="Bo")
    assert game.do("undo", by="Ada")["Ada"].hp == 20
    game.do("attack Grik", by="Ada").refused("undo", by="Ada")


def test_once_a_player_has_rolled_the_line_stands():
    game = Game(f"{CAST}; option auto_hit=true", dice="auto")
    game.refused("attack Grik\nattack Grik")  # the GM's are all or nothing
    game.refused("attack Grik\ndnoe", by="Ada")
    game.do("attack Grik\nattack Grik\ndone", by="Ada")
    assert (game["Grik"].status, game.up) == ("dead", "Pip")
    assert "Not done: attack Grik. Grik is dead." in game.told
