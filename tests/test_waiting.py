"""Open questions, lines sent together, and whose dice are real."""

from helpers import Game

CAST = 'system passive; add Ada pc init=2 hp=20 ac=10 attack="sword +5 1d8"; add Grik hp=20 ac=10 attack="axe +4 1d6"'


def test_lines_wait_behind_a_question():
    game = Game(f"{CAST}; start; attack Grik\nnext\ndamage Ada 1")
    assert (game.up, game["Ada"].hp) == ("Ada", 20)
    assert (game.do("roll Ada 15; roll Ada 4").up, game["Ada"].hp, game["Grik"].hp) == ("Grik", 19, 16)


def test_lines_wait_behind_a_question_that_is_like_an_open_one():
    game = Game(f"{CAST}; damage Grik d6; damage Grik d6\ndamage Ada 1")
    assert game["Ada"].hp == 20
    assert (game.do("roll Grik 2; roll Grik 3")["Grik"].hp, game["Ada"].hp) == (15, 19)


def test_answers_sent_with_their_question():
    game = Game(f"{CAST}; start; attack Grik\nnext\nroll Ada 15\nroll Ada 4")
    assert (game.up, game["Grik"].hp) == ("Grik", 16)
    assert game.do("undo")["Grik"].hp == 20
    game.refused("attack Grik\nroll Ada 99")
    game.refused("attack Grik\nnxet")


def test_a_waiting_line_that_has_become_illegal_is_dropped_with_a_notice():
    game = Game(f"{CAST}; start; attack Grik\nheal Mog 1\nnext; roll Ada 6")
    assert game.up == "Grik"
    assert "Not done: heal Mog 1." in game.log


def test_nothing_is_committed_until_the_last_answer_and_an_edit_can_cancel_it():
    game = Game(f"{CAST}; start; attack Grik; roll Ada 15")
    assert "attacks" not in game.log
    assert game.do("set Grik ac=16").asked == ""  # run again, it is a miss
    game.do("attack Grik; remove Grik")
    assert (game.asked, "Ada's attack is dropped" in game.log) == ("", True)


def test_cancel():
    game = Game(f"{CAST}; start; attack Grik\nnext; cancel")
    assert (game.asked, game.up) == ("", "Ada")
    assert "order" in Game("add Ada pc; start").refused("cancel")


def test_allies_in_a_step_roll_at_once_but_each_does_one_thing():
    game = Game(f'{CAST}; add Bo pc attack="bow +1 1d4"; system side; start; roll party 6, foes 1')
    game.do("attack Grik", by="Ada").do("attack Grik", by="Bo")
    assert game.asked == "Ada, Bo"
    game.refused("attack Grik", by="Ada")
    assert "Ada or Bo" in game.refused("roll 12")
    assert game.do("roll 12; roll 3", by="Bo")["Grik"].hp == 17


def test_whose_dice_are_real():
    assert Game("add Ada pc; add Bo pc; add Grik; start", dice="players").asked == "Ada, Bo"
    assert (
        Game("add Ada pc; add Bo pc; add Grik; dice Bo auto; dice Grik typed; start", dice="players").asked
        == "Ada, Grik"
    )
    assert Game("add Ada pc; add Grik; start; roll Ada 9; dice auto").asked == ""


def test_roll_alone_gives_the_seeded_dice():
    cast = "add Ada pc; add Bo pc; add 3 Zib; start"
    assert Game(f"{cast}; roll").do("why").told == Game(cast, dice="auto").do("why").told


def test_a_typed_total_stays_a_total():
    assert "Ada, initiative: 17 (real dice)." in Game("add Ada pc init=2; start; roll Ada 17").log


def test_undo_then_another_target_gives_the_same_roll():
    game = Game(f"{CAST}; add Mog hp=20 ac=10; start", dice="auto")
    first = game.do("attack Grik").told
    assert [line.replace("Mog", "Grik") for line in game.do("undo").do("attack Mog").told] == first


def test_reroll_replays_the_last_step_in_the_open():
    game = Game("add Grik hp=100000; damage Grik 1d10000", dice="auto")
    seen = [game["Grik"].hp, game.do("reroll gm")["Grik"].hp, game.do("reroll gm")["Grik"].hp]
    assert len(set(seen)) == 3
    assert min(seen) >= 90_000
    assert game.text().count("The GM rerolls") == 2
    assert game.do("undo")["Grik"].hp == seen[1]


def test_reroll_of_a_place_in_the_order():
    game = Game("add Ada pc; add Bo pc; add Grik; start; roll Ada 19, Bo 10, Grik 5; reroll Grik")
    assert game.do("roll Grik 15").order == "Ada | Grik | Bo"


def test_declared_orders_survive_a_request_or_a_cancel_before_them():
    game = Game(f"{CAST}; add Bo pc; system we-go; start; Grik: declare attack Ada").do(
        "declare damage Grik 2", by="Bo"
    )
    assert "Did you mean Grik?" in game.refused("declare attack Gork", by="Ada")
    assert "no attack called" in game.refused("declare attack Grik with axe", by="Ada")
    assert game.do("declare attack Grik", by="Ada").do("cancel").asked == "Grik"
    assert (game.do("roll Grik 5; next; accept")["Grik"].hp, game.round) == (18, 2)
