"""Whole fights in Discord, through the real library."""

import pytest
from people import Person, labels, pair, pinged, seat, settled
from stand_in import CHANNEL, TOKEN, StandIn, point_at, until

from fracas import Fight
from fracas.bot import setting_up
from fracas.bot.moves import GROUPS, OTHER
from fracas.bot.running import Bot
from fracas.post.courier import make_rounds

RAID = """system players-first
dice players
zone Lane
zone Yard
border Lane Yard
add Ada pc zone=Lane hp=60 ac=5 attack="sword +5 1d8+3" source=none
add Bram pc zone=Lane hp=40 attack="bow +5 1d6+3 range 80" source=none
add Cyra pc zone=Lane like="wizard 5"
add 2 Zib zone=Yard hp=12 ac=10 attack="club +30 2" source=none
add Chief zone=Yard hp=70 ac=10 attack="axe +30 3" source=none"""

SIMPLE = """system players-first
option auto_hit=true
add Ada pc hp=20 attack="sword +5 3 x2" source=none
add Bram pc hp=20 attack="bow +5 2" source=none
add Grik hp=50 attack="club +1 1" source=none"""

USUAL_MENUS = {*GROUPS.values(), OTHER}


def who(fight, name):
    return next(each for each in fight.view().combatants if each.name == name)


def test_a_zone_fight_from_start_to_end_with_a_restart(stand_in, bot, clock):
    fight, said = Fight.create("raid", RAID, seed=3), stand_in.channels[CHANNEL]
    gm, ada, bram, cyra = Person(stand_in, 0, "Gwen"), *(Person(stand_in, n, f"p{n}") for n in (1, 2, 3))
    pair(gm, "raid")
    [status] = said
    ada.press("Claim a character", status)
    assert "You play Ada" in ada.press("Ada")
    assert bram.complete("claim", "character") == ["Bram", "Cyra"]
    bram.slash("claim", character="bram")
    gm.slash("assign", character="Cyra", player=cyra)
    gm.slash("do", command="deadline 24 hours")
    gm.press("Start the fight")
    settled("raid")
    call = said[-1]
    assert pinged(call) == {ada.id, bram.id, cyra.id}

    ada.press("Move Yard", call)
    ada.press("Engage Zib 1")
    ada.press("React interrupt")
    ada.press("End my turn", call)
    assert bram.complete("attack", "target", "zi") == ["Zib 1", "Zib 2"]
    assert "attack on Zib 2" in bram.slash("attack", target="Zib 2")
    bram.press("Enter my dice", typing="15")
    bram.slash("roll", faces="4")
    assert who(fight, "Zib 2").hp == 12 - 7
    bram.slash("done")
    assert cyra.complete("cast", "spell", "magic") == ["magic missile"]
    cyra.slash("react", reaction="shield", when="always")
    cyra.slash("cast", spell="magic missile", on="Zib 2")
    cyra.roll_all()
    assert (who(fight, "Zib 2").status, who(fight, "Cyra").spell_slots["1"]) == ("dead", [3, 4])
    cyra.press("End my turn")
    bram.slash("queue", commands="attack Chief")
    settled("raid")
    assert [pinged(each) for each in said[said.index(call) + 1 :] if pinged(each)] == [{gm.id}]

    bot.stop()
    until(lambda: not stand_in.connected)
    bot.start()
    until(lambda: stand_in.connected)
    assert stand_in.syncs == 1
    assert "That turn is already over" in cyra.press("End my turn", call)

    gm.press("My options", call)
    gm.slash("do", command="Zib 1: disengage")  # which Ada has been waiting for
    settled("raid")
    assert any("interrupt" in each["content"] for each in said[-3:])
    gm.slash("do", command="Chief: move Lane")
    gm.press("Next")
    settled("raid")
    assert (fight.view().round, fight.view().up) == (2, ["Ada", "Cyra"])
    assert pinged(said[-1]) == {ada.id, cyra.id}
    assert any("Bram attacks Chief" in each["content"] for each in said[-3:])

    cyra.slash("cast", spell="fireball", on="Yard")
    assert "Enter a total" in labels(cyra.last)
    cyra.press("Enter a total", typing="30")
    ada.slash("options")
    ada.roll_all()
    cyra.slash("done")
    clock.now += 25 * 3600  # and Ada never comes back
    make_rounds()
    settled("raid")
    assert pinged(said[-1]) == {gm.id}
    gm.slash("do", command="damage Chief 99")
    gm.press("End the fight")
    settled("raid")
    assert [each.status for each in fight.view().combatants if each.side == "foes"] == ["dead"] * 3
    assert "the fight is over" in status["content"]
    told = "\n".join(each["content"] for each in said).replace("\\", "").replace("\u200b", "")
    since_the_start = fight.view("table").log[fight.view("table").log.index("The fight begins.") :]
    assert [line for line in since_the_start if line not in told] == []
    assert stand_in.intents == 1  # servers, which is not privileged


def test_a_doubled_press_counts_once_and_a_fresh_button_again(stand_in, bot):
    fight = Fight.create("den", SIMPLE)
    gm, ada = seat(stand_in, "den", "Ada")
    gm.slash("do", command="start")
    ada.slash("options")
    panel = ada.last
    twice = [ada.click("Attack Grik with sword", panel) for _ in range(2)]
    assert ["counted already" in ada.read(each) for each in twice] == [False, True]
    assert who(fight, "Grik").hp == 47
    ada.press("Attack Grik with sword")
    assert who(fight, "Grik").hp == 44
    gm.slash("options")
    undo, old = next(each for each in labels(gm.last) if each.startswith("Undo")), gm.last
    fight.do("damage Grik 1")
    assert "Nothing was changed" in gm.press(undo, old)
    twice = [gm.click("Next", old) for _ in range(2)]
    assert [gm.read(each) for each in twice]
    assert (fight.view().round, fight.view().up, who(fight, "Grik").hp) == (1, ["Grik"], 43)


def test_nobody_acts_for_another_or_as_the_gm(stand_in, bot):
    fight = Fight.create("den", SIMPLE)
    gm, ada, bram = seat(stand_in, "den", "Ada", "Bram")
    stranger = Person(stand_in, 9, "stranger")
    gm.slash("do", command="start")
    settled("den")
    call, gms_own, before = stand_in.channels[CHANNEL][-1], gm.last, fight.export()
    assert "someone else's" in bram.press("Attack Grik with sword", call)
    assert "someone else's" in bram.press("Next", gms_own)
    for slash, boxes in [
        ("attack", {"target": "Grik", "who": "Ada"}), ("attack", {"target": "Ada", "who": "Grik"}),
        ("done", {"who": "Ada"}), ("queue", {"commands": "attack Grik", "who": "Ada"}), ("do", {"command": "next"}),
        ("do", {"command": "force Ada: done"}), ("do", {"command": "set Grik hp=1"}), ("do", {"command": "undo"}),
        ("assign", {"character": "Ada", "player": bram}), ("claim", {"character": "Ada"}),
        ("claim", {"character": "gm"}), ("pair", {"code": ""}), ("pair", {"code": "AAAAA-AAAAA"}),
    ]:  # fmt: skip
        bram.slash(slash, **boxes)
        stranger.slash(slash, **boxes)
    assert "can only look" in stranger.press("End my turn", call)
    assert stranger.complete("attack", "target") == []
    assert "Grik" in stranger.slash("status")
    assert "50/50" in gm.slash("status")
    assert "50" not in ada.slash("status").split("Waiting")[0]
    assert fight.export() == before

    gm.slash("assign", character="Ada", player=stranger)
    assert "can only look" in ada.slash("done")
    stranger.slash("done")
    assert fight.view().up == ["Bram"]


def everything_heard(lurker, monkeypatch, home):
    monkeypatch.setenv("FRACAS_HOME", str(home))
    with StandIn() as discord:
        point_at(discord.address, monkeypatch.setattr)
        setting_up.keep_token(TOKEN)
        (running := Bot()).start()
        until(lambda: discord.connected)
        fight = Fight.create("raid", RAID.replace("dice players", "dice auto") + lurker, seed=5)
        gm, *players = seat(discord, "raid", "Ada", "Bram", "Cyra")
        looker = Person(discord, 9, "looker")
        gm.slash("do", command="start")
        for _ in range(2):
            for player in players:
                settled("raid")
                for slash, box in [("attack", "target"), ("cast", "on"), ("cast", "spell"), ("done", "who")]:
                    player.complete(slash, box)
                for typed in ("attack ", "attack St", "move ", "look "):
                    player.complete("do", "command", typed)
                player.slash("attack", target="Stalker")
                player.slash("do", command="look Stalk")
                player.slash("status")
                looker.slash("claim", character="Stalker")
                player.slash("options")
                player.press(next(each for each in labels(player.last) if each.startswith(("Attack", "Move"))))
                settled("raid")
                player.press("End my turn")
            settled("raid")
            if lurker:
                gm.slash("do", command="damage Stalker 1d4")
                gm.slash("do", command="Stalker: done")
                assert "Stalker" in gm.slash("status")
                settled("raid")
            gm.slash("do", command="next")
        settled("raid")
        running.stop()
        assert (fight.view().round, discord.broken) == (3, [])
    whom = [CHANNEL, looker.id, *(each.id for each in players)]
    return {each: [(how, body) for how, to, body in discord.heard if to == each] for each in whom}


def test_twin_fights_send_the_same_bytes(monkeypatch, tmp_path, clock):
    lurker = '\nadd Stalker hidden zone=Lane hp=30 attack="knife +4 1d4" source=none'
    plain, haunted = (everything_heard(each, monkeypatch, tmp_path / str(len(each))) for each in ("", lurker))
    assert min(map(len, plain.values())) > 10
    assert plain == haunted


def test_a_crowd_with_long_names_breaks_no_limit_and_a_429_loses_nothing(stand_in, bot):
    def name(number):
        return f"@everyone **{'🐉' * 20} `the` _long_ {'x' * 3} <@1> n{number:02}"

    adding = [
        f"""add "{name(n)}" {"pc" if n < 30 else ""} hp=20 attack="{"w" * 50} +5 1" source=none""" for n in range(100)
    ]
    fight = Fight.create("*" * 60, "\n".join(["system players-first", "option auto_hit=true", *adding]))
    gm, first = seat(stand_in, fight.name, name(0))
    stand_in.too_many = 7  # more than discord.py tries by itself
    stand_in.drop_replies = 1
    gm.slash("do", command="start")
    gm.slash("do", command="damage foes 3")
    settled(fight.name)
    said = stand_in.channels[CHANNEL]
    assert stand_in.too_many == stand_in.drop_replies == 0
    told = "\n".join(each["content"] for each in said[1:]).replace("\\", "").replace("\u200b", "")
    log = fight.view("table").log
    assert [line for line in log[log.index("The fight begins.") :] if told.count(line) != 1] == []
    assert all(
        pinged(each) <= {first.id} and "@everyone" not in each["content"] and "<@1>" not in each["content"]
        for each in said
    )

    first.slash("options")
    offered = set()
    for _ in range(3):
        offered |= {each for each in labels(first.last) if each.startswith("Attack")}
        first.press("More…")
    first.slash("options")
    assert len(first.last["components"][0]["components"][0]["options"]) == 25
    assert len(offered) == 70
    assert first.complete("attack", "target", "n99") == [name(99)]
    assert len(first.complete("attack", "target")) == 25
    first.slash("attack", target=name(99))
    assert who(fight, name(99)).hp == 16
    for person in (gm, first, Person(stand_in, 9, "looker")):
        person.slash("status")
        person.slash("options")
        person.complete("do", "command", f'attack "{name(99)}", ')


@pytest.mark.parametrize(
    "system", ["individual", "troika", "popcorn", "we-go", "savage-cards", "query", "fast-slow", "bx"]
)
def test_other_systems_can_be_played_by_their_buttons_alone(stand_in, bot, system):
    fight = Fight.create("den", SIMPLE.replace("players-first", system) + "\ndice players", seed=1)
    people = seat(stand_in, "den", "Ada", "Bram")
    gm, *players = people
    gm.slash("do", command="start")
    wanted = ["Roll for me", "Draw for me", "Stop asking", "Declare", "End my turn"]
    declared = set()
    for _ in range(25):
        if fight.view().round > 1:
            break
        for person in (*players, gm):
            person.slash("options")
            there, menus = (
                labels(person.last),
                [each for row in person.last["components"] for each in row["components"] if each["type"] == 3],
            )
            asked = [menu["options"][0]["label"] for menu in menus if menu["placeholder"] not in USUAL_MENUS]
            found = asked + [each for start in wanted for each in there if each.startswith(start)]
            found = [each for each in found if not (person in declared and each.startswith("Declare"))]
            if label := next(iter(found or (["Next"] if person is gm else [])), None):
                person.press(label, typing="attack Grik" if label.startswith("Declare") else None)
                declared |= {person} if label.startswith("Declare") else set()
                break
    assert fight.view().round > 1
