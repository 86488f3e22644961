"""The Discord bot on a failing disk, killed at its worst moments, and sent what none of its own buttons would send."""

import re
import subprocess
import sys
from itertools import count
from random import Random

import pytest
from effort import TIMES
from failing import MOST_STATEMENTS, disk_error, failing_at
from mutating import mutated
from people import Person, parts, seat, settled
from stand_in import CHANNEL, TOKEN, until

from fracas import Fight
from fracas.bot import answering, setting_up
from fracas.bot.answering import Asker
from fracas.bot.client import BROKEN
from fracas.fight.api import ledger_of
from fracas.post import pairing
from fracas.store import channels

DEN = """system players-first
dice players
zone Lane
add Ada pc like="wizard 5" zone=Lane
add Bram pc hp=20 zone=Lane attack="bow +5 2" source=none
add 30 Zib hp=900 zone=Lane source=none
start"""
SMALL = "add Ada pc hp=20 source=none\nadd Grik hp=9000 source=none\nstart"
IDS = ["", "/", "-1", "0", "1", "99", "²", "x", "more", "move", "menu", "faces", "total", "words", "done", "claim"]
WORDS = [
    "", ",", ";", ":", "#", '"', "'", "\n", "\x1b", "=", "-1", "0", "1000d1000000", "9" * 30, "all", "foes", "gm",
    "Ada", "Zib 1", "Zib 1-3", "Lane", "fireball", "shield", "attack", "İ", "🐉" * 60, "@everyone", "*" * 2_000,
]  # fmt: skip


@pytest.mark.parametrize("slash", ["pair", "claim", "do"])
def test_the_answer_is_true_whichever_statement_fails(slash):
    fight = Fight.create("den", SMALL)
    pairing.pair(pairing.new_code(fight), "1", "table", "gm", "Gwen")
    boxes = {"code": pairing.new_code(fight), "character": "Ada", "command": "damage Grik 1"}
    first, outcomes = pairing.all_channels()["den"], set()
    for doomed in range(MOST_STATEMENTS):
        before = pairing.all_channels(), fight.view()
        with failing_at(doomed) as failed:
            asker = Asker("gm" if slash == "do" else "9", "Alice", "1", "table", str(doomed))
            answer = answering.to_slash(asker, slash, boxes)
        changed = (pairing.all_channels(), fight.view()) != before
        assert (answer.refused, "Nothing was changed" in answer.messages[0].text) == (not changed, not changed), failed
        if not failed:
            break
        outcomes.add(changed)
        with ledger_of(fight).writing() as ledger:
            channels.keep(ledger.log, first)
    assert outcomes == {False, True} and not failed


def test_a_message_that_cannot_be_noted_as_sent_is_not_sent_again(stand_in, bot, monkeypatch):
    fight = Fight.create("den", SMALL)
    seat(stand_in, "den")
    keep, failures = channels.keep, count()

    def failing(log, channel):
        if posts and next(failures) < 2:
            raise disk_error()
        keep(log, channel)

    posts = []
    stand_in.on_posting = posts.append
    monkeypatch.setattr(channels, "keep", failing)
    fight.do("damage Ada 3")
    settled("den")
    assert next(failures) > 2 and ["Ada takes 3" in each["content"] for each in posts] == [True]


@pytest.mark.skipif(sys.platform == "win32", reason="a killed process's files are let go of late there")
def test_killing_the_bot(stand_in):
    """By turns: when a command is done but its news is not posted, and when that is posted but not yet noted."""
    fight, gm, said = Fight.create("den", SMALL), Person(stand_in, 0, "Gwen"), stand_in.channels[CHANNEL]
    setting_up.keep_token(TOKEN)
    pairing.pair(pairing.new_code(fight), CHANNEL, "table", gm.id, "Gwen")
    lives = 2 * TIMES
    for number in range(1, lives + 2):
        with subprocess.Popen([sys.executable, "-m", "fracas", "discord"], stdout=subprocess.DEVNULL) as alone:
            try:
                until(lambda: stand_in.connected)
                settled("den")
                if number > lives:
                    break
                if number % 2:
                    stand_in.too_many = 10**6
                    gm.slash("do", command=f"heal Ada {number}")
                    until(lambda: stand_in.too_many < 10**6)
                else:
                    stand_in.on_posting = lambda body, alone=alone: (alone.kill(), alone.wait(10))
                    gm.send("do", command=f"heal Ada {number}")
                    until(lambda alone=alone: alone.poll() is not None)
            finally:
                alone.kill()
        assert pairing.pairing_of(fight).waiting == 1
        stand_in.too_many, stand_in.on_posting = 0, None
        until(lambda: not stand_in.connected)
    for told in (fight.view().log, [each["content"] for each in said]):
        assert re.findall(r"healed for (\d+)", "\n".join(told)) == [str(each + 1) for each in range(lives)]


def answered(it):
    until(lambda: it.messages or (it.response and it.response["type"] in (8, 9)), "an answer")
    assert BROKEN.messages[0].text not in [each["content"] for each in it.messages]
    assert it.response["type"] in (8, 9) or it.private


@pytest.mark.parametrize("seed", range(TIMES))
def test_mutated_presses_and_boxes(stand_in, bot, caplog, seed):
    dice, fight = Random(seed), Fight.create("den", DEN, seed=seed)
    people = [*seat(stand_in, "den", "Ada"), Person(stand_in, 9, "looker")]
    for person in people:
        person.slash("options")
        for part in parts(person.last) * 4:
            values = [each["value"] for each in part.get("options", ())]
            picks = [values[-1], *dice.choices(values, k=dice.choice((0, 0, 1)))] if values else []
            pressed, *picked = (
                "/".join(mutated(each.split("/"), IDS, dice))[:100] for each in (part["custom_id"], *picks)
            )
            box = {"type": 1, "components": [{"type": 4, "custom_id": "typed", "value": dice.choice(WORDS)[:500]}]}
            kind, data = dice.choice(
                [(3, {"component_type": part["type"], "values": picked})] * 3 + [(5, {"components": [box]})]
            )
            answered(stand_in.interact(person.user, CHANNEL, kind, data | {"custom_id": pressed}, person.last))

    def value(box):
        if "choices" in box:
            return dice.choice(box["choices"])["value"]
        words = " ".join(dice.choices(WORDS, k=dice.choice((1, 1, 2, 3))))
        number = dice.choice((1, 9) if "min_value" in box else (0, -1, 3, 2**53))
        return {3: words[:6_000], 4: number, 5: dice.random() < 0.5, 6: people[1]}[box["type"]]

    for _ in range(80):
        person, command = dice.choice((*people, *people[:2])), dice.choice(stand_in.commands)
        known = command.get("options", [])
        boxes = {each["name"]: value(each) for each in known if each["required"] or dice.random() < 0.4}
        if focused := [each["name"] for each in known if each.get("autocomplete") and each["name"] in boxes]:
            others = dict(boxes)
            person.complete(command["name"], box := dice.choice(focused), others.pop(box), **others)
        answered(person.send(command["name"], **boxes))
    settled("den")
    assert [each.getMessage() for each in caplog.records if each.exc_info] == []
    assert Fight.restore(fight.export(), "copy").view() == fight.view()


def test_the_limits_of_an_answer_and_of_the_news(stand_in, bot):
    fight = Fight.create("den", f"{SMALL}\nrename Grik {'G' * 60}")
    [gm] = seat(stand_in, "den")
    said = stand_in.channels[CHANNEL]
    earlier = len(said)
    fight.do("heal Ada 1\n" * 310)
    settled("den")
    first, *told = "\n".join(each["content"] for each in said[earlier:]).split("\n")
    assert (first.startswith("*10 lines are left out"), len(told)) == (True, 300)
    assert "at most 2,000 characters" in gm.slash("do", command=f"ask {'a' * 5_996}")
    fight.do(f"damage {'G' * 60} 1\n" * 400)
    it = gm.send("do", command="log 700")
    until(lambda: it.messages and it.messages[-1]["components"])
    assert (len(it.messages), "messages are left out" in it.messages[-2]["content"]) == (12, True)
