"""Under every system and rule set, each question has a button or a menu, and what they offer is accepted."""

from itertools import cycle
from random import Random

import pytest

from fracas import Fight
from fracas.books.catalog import rule_sets
from fracas.bot.moves import asked_of, moves_of
from fracas.fight import remote
from fracas.fight.api import ledger_of
from fracas.fight.snapshots import snapshots
from fracas.fight.visitor import Visitor
from fracas.home import catalog
from fracas.post.pairing import pcs_of

CAST = """add Ada pc hp=200 attack="sword +5 1d6" source=none
add "Old Bram" pc hp=200 source=none
add Dog owner=Ada side=party hp=90 source=none
add 2 Grik hp=500 attack="club +1 1d4" source=none
dice typed"""
GAMES = list(zip((each.id for each in catalog.systems()), cycle(each.id for each in rule_sets())))


def picked(moves, dice):
    """An answer if one is due, and most often something that brings the end of the round nearer."""
    moves = [each for each in moves if each.command not in ("end", "undo")]
    moves = [each for each in moves if not (each.typing and each.command.startswith(("roll", "draw")))]
    ends = [each for each in moves if {"done", "next", "start", "pass"} & {*each.command.split()}]
    answers = [each for each in moves if each.ask]
    return dice.choice(ends if ends and dice.random() < 0.7 and not answers else answers or moves) if moves else None


@pytest.mark.parametrize(("system", "rules"), GAMES)
def test_a_round_by_its_moves(system, rules):
    dice, fight = Random(system), Fight(seed=1)
    fight.do(f"rules {rules}\nsystem {system}\n{CAST}" + dice.choice(("", "\nzone Lane\nplace all Lane")))
    with ledger_of(fight).reading() as ledger:
        people = [*(Visitor("player", "", each) for each in pcs_of(ledger)), Visitor("gm", "", "")]
    for _, person in zip(range(300), cycle(people)):
        [seen] = snapshots(fight, [person])
        if seen.view.round > 1:
            return
        moves = moves_of(fight, seen, person.role == "gm")
        assert {each.id for each in asked_of(seen)} <= {each.ask for each in moves}
        if any(each.kind == "open call" for each in seen.details.asks) and dice.random() < 0.5:
            moves = [each for each in moves if not each.ask]
        if move := picked(moves, dice):
            target = "Ada" if "Grik" in move.command else "Grik 1"
            typed = {"words": f" attack {target}", "total": " 1", None: ""}[move.typing]
            remote.send(fight, person, move.command + typed, "", seen.turn, move.ask)
    pytest.fail("the round never ends")
