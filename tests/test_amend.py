"""Amending an amount gives the fight that the right amount would have given."""

import re

import pytest
from helpers import Game
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas import Refused

CAST = "add Ada pc hp=12 resist=fire; add Grik hp=14 vulnerable=cold; add Mog"
NAMES = st.sampled_from(("Ada", "Grik", "Mog"))
AMOUNTS = st.integers(0, 30)
HARM = st.tuples(
    st.sampled_from(("damage {} {}", "damage {} {} fire", "damage {} {} cold", "heal {} {}")), NAMES, AMOUNTS
)
OTHER = ("temp {} {}", "set {} hp={}/30", "set {} max_hp=1{}", "set {} resist=cold", "stabilise {}", "set {} status=up")
DEEDS = st.lists(HARM | HARM | st.tuples(st.sampled_from(OTHER), NAMES, AMOUNTS), min_size=1, max_size=12)


def sheets(game):
    return [
        (who.hp, who.max_hp, who.temp_hp, who.damage, who.status, who.death_saves) for who in game.view().combatants
    ]


def play(rules, deeds):
    """With the entry of each damage or healing, by its place among the deeds; and the places of those refused."""
    game, entries, refused = Game(f"rules {rules}; {CAST}"), {}, set()
    for index, (form, name, amount) in enumerate(deeds):
        before = len(game.view().log)
        try:
            game.do(form.format(name, amount))
        except Refused:
            refused.add(index)
        else:
            if re.search("takes|is healed", game.told[0] if game.told else ""):
                entries[index] = before + 1
    return game, entries, refused


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.sampled_from(("5e", "osr", "freeform")), DEEDS, st.lists(st.tuples(st.integers(0), AMOUNTS), max_size=3))
@pytest.mark.sweep
def test_amending_agrees_with_playing_the_right_amounts_from_the_start(rules, deeds, corrections):
    game, entries, refused = play(rules, deeds)
    right = list(deeds)
    for which, amount in corrections if entries else ():
        index = list(entries)[which % len(entries)]
        game.do(f"amend {entries[index]} {amount}")
        right[index] = (*right[index][:2], amount)
        assert sheets(game) == sheets(play(rules, [each for at, each in enumerate(right) if at not in refused])[0])


@pytest.mark.parametrize(
    ("commands", "hp", "status"),
    [
        ("damage Grik 5; damage Grik 12; amend 3 0", 0, "dead"),
        ("damage Grik 12; damage Grik 5; amend 3 2", 1, "up"),
        ("damage Grik 5; flee Grik; amend 3 1", 7, "fled"),
        ("damage Grik 5; set Grik status=dead; amend 3 1", 0, "dead"),
        ("damage Grik 5; damage Grik 1\namend 3 0", 7, "up"),
        ("damage Grik 5; dice auto; damage Grik 2d1; reroll gm; amend 3 0", 6, "up"),
    ],
)
def test_what_came_after_is_counted_in_full(commands, hp, status):
    game = Game(f"add Grik hp=8; {commands}")
    assert (game["Grik"].hp, game["Grik"].status) == (hp, status)


def test_death_saves_stand_while_their_cause_does():
    game = Game("system passive; add Ada pc hp=8; damage Ada 9; start; roll 1; next; roll 5")
    assert game.do("amend 4 10")["Ada"].status == "dead"
    assert (game.do("amend 4 3")["Ada"].status, game["Ada"].hp) == ("up", 5)
    assert game.do("amend 4 8")["Ada"].status == "dead"


def test_healing_in_a_simultaneous_step_still_comes_in_time():
    game = Game("system wfrp1; add Ada pc; add Grik hp=8; start; damage Grik 9")
    entry = len(game.view().log) - 1
    game.do(f"heal Grik 3; next; amend {entry} 20")
    assert (game["Grik"].hp, game["Grik"].status) == (3, "up")
