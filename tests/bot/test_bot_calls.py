"""Who is pinged and when, and what the bot's answers say."""

import pytest
from people import Person, labels, pair, pinged, seat, settled
from stand_in import CHANNEL, until

from fracas import Fight
from fracas.home import safekeeping
from fracas.post import pairing

DEN = """system passive
option auto_hit=true
add Ada pc hp=20 init=3 attack="sword +5 1d6" source=none
add Bram pc hp=20 init=2 attack="bow +5 2" source=none
add Grik hp=50 init=0 attack="club +1 1" source=none"""
DOG = "add Dog owner=Ada side=party hp=5 init=1 source=none"


@pytest.fixture
def news(stand_in, bot):
    """Gives the channel's messages since it was last called."""
    said, read = stand_in.channels[CHANNEL], set()

    def since(fight="den"):
        settled(fight)
        fresh = [each for each in said if each["id"] not in read]
        read.update(each["id"] for each in fresh)
        return fresh

    return since


def pings(messages):
    return [each for message in messages for each in sorted(pinged(message))]


def test_one_who_is_up_is_called_for_a_roll_unless_they_brought_it_on(stand_in, news):
    fight = Fight.create("den", f"{DEN}\ndice players\nstart")
    gm, ada = seat(stand_in, "den", "Ada")
    news()
    gm.slash("do", command="save Ada dex 12")
    [call] = news()
    assert (pinged(call), "dex save" in call["content"]) == ({ada.id}, True)
    ada.press("Roll for me", call)
    ada.slash("attack", target="Grik")
    assert pings(news()) == []
    ada.slash("roll", faces="4")
    assert pings(news()) == []
    fight.do("undo")
    assert pings(news()) == [ada.id]


def test_an_open_request_does_not_use_up_the_gms_call(stand_in, news):
    Fight.create("den", f"{DEN}\nstart").close()
    gm, ada, bram = seat(stand_in, "den", "Ada", "Bram")
    news()
    ada.slash("do", command="damage Grik 5")
    [call] = news()
    assert call["content"].endswith(f"**The GM** <@{gm.id}>: over to you")
    assert gm.slash("options") == "**Ada asks for: damage Grik 5**"
    for person, called in ((ada, [bram.id]), (bram, [gm.id])):
        person.slash("done")
        assert pings(news()) == called
    gm.press("Decline")
    assert pings(news()) == []


def test_a_character_that_changes_hands_in_its_turn(stand_in, news):
    Fight.create("den", f"{DEN}\nstart").close()
    gm, bram = seat(stand_in, "den", "Bram")
    assert news()[-1]["content"] == "**Ada** (not claimed): your turn"
    assert gm.slash("assign", character="Ada", player=bram) == "player1 now plays Ada.\nBram is free to be claimed."
    assert pings(news()) == [bram.id]
    gm.slash("assign", character="Ada", player=bram)
    pair(Person(stand_in, 7, "another GM"), "den")
    assert news() == []


def test_players_are_called_to_declare_where_the_fight_does_not_wait_for_them(stand_in, news):
    fight = Fight.create("den", f"{DEN}\n{DOG}\nsystem bx")
    gm, ada, bram = seat(stand_in, "den", "Ada", "Bram")
    news()
    gm.slash("do", command="start")
    [call] = news()
    assert (pinged(call), "declare any spells" in call["content"]) == ({gm.id, ada.id, bram.id}, True)
    ada.press("Declare", call, typing="cast sleep")
    gm.press("Grik: declare", typing="retreat")
    assert pings(news()) == []
    assert "Ada's order: cast sleep\nGrik's order: retreat" in "\n".join(fight.do("next"))


def test_a_foes_number_is_not_taken_for_its_roll(stand_in, bot):
    fight = Fight.create("den", "system passive\nadd 2 Zib source=none\ndice typed\nstart")
    [gm] = seat(stand_in, "den")
    for answer in (lambda: gm.press("Roll for me"), lambda: gm.slash("roll", who="Zib 2")):
        gm.slash("do", command='save "Zib 2" dex 10')
        told = answer()
        assert (fight.view().asks, "dex save" in told, "real dice" in told) == ([], True, False)


def test_whose_moves_they_are(stand_in, news):
    fight = Fight.create("den", f"{DEN}\n{DOG}")
    gm, ada = seat(stand_in, "den", "Ada")
    assert ada.slash("options") == "The fight has not started."
    fight.do("start\nnext\nnext")
    assert {"Dog: attack Grik", "Dog: done"} <= set(labels(news()[-1]))
    fight.do("end")
    assert ada.slash("options") == "The fight is over."

    fight = Fight.create("road", f"{DEN}\nsystem we-go\nstart\nAda: declare attack Grik\nnext")
    pair(gm, "road")
    assert "Grik: attack Ada with club" in labels(gm.last)


def test_the_last_fights_buttons_do_not_play_the_next(stand_in, news):
    Fight.create("den", f"{DEN}\nstart").close()
    gm, ada = seat(stand_in, "den", "Ada")
    call, fight = news()[-1], Fight.create("road", f"{DEN}\nstart")
    pair(gm, "road")
    assert "already over" in ada.press("End my turn", call)
    assert fight.view().up == ["Ada"]


def test_nothing_that_is_typed_is_passed_over(stand_in, bot):
    fight = Fight.create("den", f"{DEN}\ndice players\nstart")
    _, ada = seat(stand_in, "den", "Ada")
    before = fight.export()
    assert "has no name in it" in ada.slash("attack", target=",")
    assert "has no name in it" in ada.slash("done", who=",")
    assert "no command" in ada.slash("do", command="# attack Grik")
    assert "Grik \\# b" in ada.slash("attack", target="Grik # b", edge="advantage")
    assert fight.export() == before
    ada.slash("attack", target="Grik")
    assert "goes in" in ada.slash("roll", dice="4")
    assert fight.view().asks


def test_a_restored_backup_is_told_and_its_code_is_not_good_again(stand_in, news):
    fight = Fight.create("den", f"{DEN}\nstart")
    gm, ada = seat(stand_in, "den", "Ada")
    status, code = news()[0], pairing.new_code(fight)
    backup = safekeeping.back_up(None)
    gm.slash("pair", code=code)
    fight.do("damage Ada 3")
    news()
    assert "17/20" in status["content"]
    safekeeping.go_back_to(backup)
    told = news()
    assert ("gone back to a backup" in told[0]["content"], pings(told)) == (True, [ada.id])
    assert "17/20" not in status["content"]
    assert "used" in ada.slash("pair", code=code)


def test_a_sealed_order_reaches_neither_the_channel_nor_the_gm_nor_an_onlooker(stand_in, news):
    Fight.create("den", f"{DEN}\nsystem we-go\nstart").close()
    gm, ada, bram = seat(stand_in, "den", "Ada", "Bram")
    looker = Person(stand_in, 9, "looker")
    ada.slash("options")
    ada.press("Declare", typing="tickle it")
    bram.slash("queue", commands="ask tickle")
    for person in (gm, looker):
        person.slash("status")
        person.slash("options")
    gm.slash("do", command="log")
    news()
    assert "tickle" in ada.slash("status")
    assert {to for _, to, body in stand_in.heard if b"tickle" in body} <= {ada.id, bram.id}


def test_a_late_command_that_ends_a_turn_and_is_sent_again_ends_only_one(stand_in, bot):
    fight = Fight.create("den", f"{DEN}\nstart")
    [gm] = seat(stand_in, "den")
    stand_in.down = True
    stand_in.hang_up()
    for _ in range(2):
        gm.send("do", command="next")
    stand_in.down = False
    until(lambda: sum("It has been done" in each["content"] for each in stand_in.channels[CHANNEL]) == 2)
    assert fight.view().up == ["Bram"]


@pytest.mark.parametrize(
    ("status", "code", "told"), [(400, 50_083, "locked"), (403, 160_005, "locked"), (401, 0, "Reset Token")]
)
def test_a_locked_thread_or_a_reset_token_loses_no_news(stand_in, news, status, code, told):
    fight = Fight.create("den", DEN)
    [gm] = seat(stand_in, "den")
    stand_in.refusing = {"POST": (status, code)}
    fight.do("start")
    assert told in until(lambda: pairing.pairing_of(fight).trouble)
    stand_in.refusing = {}
    gm.slash("status")
    assert sum("The fight begins" in each["content"] for each in news()) == 1


def test_a_blocked_call_still_pings_and_a_status_that_takes_no_edit_is_made_again(stand_in, news):
    fight = Fight.create("den", DEN)
    _, ada = seat(stand_in, "den", "Ada")
    news()
    stand_in.blocked_word, stand_in.refusing = "begins", {"PATCH": (400, 30_046)}
    fight.do("start")
    note, status = news()
    assert (pinged(note), "round 1" in status["content"]) == ({ada.id}, True)
    assert {(*each["contexts"], *each["integration_types"]) for each in stand_in.commands} == {(0, 0)}  # servers only
