"""Sampled odds against exact ones. The seeds are fixed, and the bound is four standard errors."""

from collections import Counter

import icepool
import pytest
from icepool import d6, d10, d20

from fracas import Fight

FIGHTS = 1500


def agrees(count, chance, of=FIGHTS):
    return abs(count / of - chance) <= 4 * (chance * (1 - chance) / of) ** 0.5


def first_to_act(commands):
    seen = Counter()
    for seed in range(FIGHTS):
        fight = Fight(seed)
        fight.do(f"{commands}\nstart")
        seen[fight.view(log=0).up[0]] += 1
    return seen


def chance(die):
    return float(die.probability(True))


@pytest.mark.parametrize(
    ("system", "ada", "foes", "exact"),
    [
        ("split-side", "init=2", "add Grik init=2", 0.525),
        ("individual", "init=3", "add Grik init=1", chance(d20 + 3 >= d20 + 1)),
        ("individual\noption surprise=disadvantage", "surprised", "add Grik", chance(d20.lowest(2) >= d20)),
        ("side", "", "add Grik", 0.5),
        ("side\noption ties=party", "", "add Grik", chance(d6 >= d6)),
        ("beat-the-number", "", "add Grik\nadd Mog", chance(d20 > d20.highest(2))),
        ("holmes", "dex=12", "add Grik", chance(3 @ d6 < 12) + chance(3 @ d6 == 12) / 2),
        ("midlands", "dex=15", "add Grik boss", chance(d20 <= 7)),
        ("wfrp2", "ag=31", "add Grik ag=34", chance(d10 + 31 > d10 + 34)),
        ("passes", "init=5 init_dice=2", "add Grik init=8", chance(2 @ d6 + 5 > d6 + 8)),
        ("savage-cards", "cards=2", "add Grik", None),
        ("year-zero", "", "add 3 Zib", 0.25),
    ],
)
@pytest.mark.sweep
def test_the_chance_that_a_pc_goes_first(system, ada, foes, exact):
    if exact is None:  # the better of two cards, against one dealt once the spare is back
        best = icepool.Deck(range(54)).deal(2).highest(1).sum()
        exact = sum(float(best.probability(card)) * card / 53 for card in best)
    assert agrees(first_to_act(f"system {system}\nadd Ada pc {ada}\n{foes}")["Ada"], exact)


def test_under_troika_a_pc_gets_0_1_or_2_turns_alike():
    fight, turns = Fight(seed=1), Counter()
    fight.do("system troika\nadd Ada pc\nadd Grik tokens=3\nadd Stalker hidden\nstart")
    while (view := fight.view(log=0)).round <= FIGHTS:
        turns[view.round] += view.up == ["Ada"]
        fight.do("next")
    spread = Counter(turns[number] for number in range(1, FIGHTS + 1))
    assert sorted(spread) == [0, 1, 2]
    assert all(agrees(count, 1 / 3) for count in spread.values())


@pytest.mark.parametrize("system", ["savage-cards", "year-zero\noption reroll=round"])
def test_no_card_is_ever_in_two_hands(system):
    fight = Fight(seed=1)
    fight.do(f"system {system}\nadd 5 Hero pc cards=2\nadd Grik\nadd Mog\nadd Stalker hidden\nstart")
    for turn in range(400):
        fight.do("add Imp\nnext" if turn % 20 == 3 else "remove Imp\nnext" if turn % 20 == 12 else "next")
        cards = [step.label for step in fight.view(log=0).steps]
        assert len(set(cards)) == len(cards) >= 8
