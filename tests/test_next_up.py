"""Who the pages say is next is who comes up."""

import pytest

from fracas import Fight
from fracas.fight.snapshots import snapshots
from fracas.fight.visitor import Visitor
from fracas.initiative.catalog import shipped_ids

CAST = "add Ada pc hp=20 dex=16\nadd Bo pc hp=20\nadd 2 Zib hp=9\nadd Grik hp=9 dex=8"


def next_up(fight, role="table"):
    return snapshots(fight, [Visitor(role, "", "")])[0].details.next_up


@pytest.mark.parametrize("twist", ["", "set Ada surprised", "set Grik surprised"])
@pytest.mark.parametrize("system", sorted(shipped_ids()))
def test_whoever_is_named_comes_up(system, twist):
    for seed in range(3):
        fight = Fight(seed=seed)
        fight.do(f"system {system}\n{CAST}\n{twist}\nstart")
        for _ in range(12):
            before, said = fight.view(), next_up(fight)
            if before.asks or before.props.phases:
                break
            fight.do("next")
            after = fight.view()
            if said and said.who and after.up:
                assert (sorted(said.who), said.next_round) == (sorted(after.up), after.round > before.round)


@pytest.mark.parametrize(("system", "named"), [("passive", ["Ada"]), ("savage-cards", [])])
def test_on_the_last_turn_of_a_round(system, named):
    fight = Fight(seed=1)
    fight.do(f"system {system}\nadd Ada pc init=5\nadd Grik\nstart\nnext")
    assert (next_up(fight).who, next_up(fight).next_round) == (named, True)


def test_a_hidden_foe_is_never_next_for_the_table():
    fight = Fight(seed=1)
    fight.do("system passive\nadd Imp hidden init=9\nadd Ada pc init=5\nadd Grik\nstart\nnext\nnext")
    assert (next_up(fight, "gm").who, next_up(fight).who) == (["Imp"], ["Ada"])
