"""`amend ENTRY to NAME` leaves everyone as if it had been dealt to them in the first place."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas import Fight, Refused

CAST = """add Ada pc hp=30 init=20 source=none
add Bo pc hp=12 resist=fire init=15 source=none
add Cy pc hp=20 vulnerable=cold init=10 source=none
add Ogre hp=40 init=5 source=none
add 2 Zib hp=7 init=1 source=none
start"""


def fight_of(*lines):
    fight = Fight(seed=1)
    for line in (CAST, *lines):
        fight.do(line)
    return fight


def sheets(fight):
    return {who.name: (who.hp, who.temp_hp, who.status) for who in fight.view().combatants}


def entry_of(fight, words):
    return next(number for number, line in enumerate(fight.view().log, 1) if words in line)


def test_the_wrong_goblin_gets_up_and_the_right_one_dies():
    fight = fight_of("damage Zib 1 9", "next", "next")
    assert fight.do(f"amend {entry_of(fight, 'Zib 1 takes')} to Zib 2")[0].endswith("9 damage, from Zib 1: 7/7 hp.")
    assert (sheets(fight)["Zib 1"], sheets(fight)["Zib 2"]) == ((7, 0, "up"), (0, 0, "dead"))
    fight.do("undo")
    assert (sheets(fight)["Zib 1"], sheets(fight)["Zib 2"]) == ((0, 0, "dead"), (7, 0, "up"))


def test_it_meets_the_new_targets_resistance_and_comes_before_their_later_healing():
    fight = fight_of("damage Ada 10 fire", "heal Bo 3", "temp Bo 4")
    fight.do(f"amend {entry_of(fight, 'Ada takes')} to Bo")
    assert (sheets(fight)["Ada"], sheets(fight)["Bo"]) == ((30, 0, "up"), (10, 4, "up"))


def test_a_magical_blow_stays_magical_among_those_who_resist_alike():
    fight = fight_of(
        'add 2 Wraith hp=20 resist="nonmagical slashing" source=none', "damage Wraith 1 8 slashing magical"
    )
    fight.do("amend last to Wraith 2")
    assert (sheets(fight)["Wraith 1"][0], sheets(fight)["Wraith 2"][0]) == (20, 12)


@pytest.mark.parametrize(
    ("lines", "target", "cause"),
    [
        (["damage Ogre 5"], "Ogre", "already Ogre's"),
        (["damage Zib 1 9", "damage Ogre 5"], "Zib 1", "was dead or not in the fight"),
        (["damage Ogre 5", "add Imp hp=9 source=none"], "Imp", "was dead or not in the fight"),
        (["damage Ogre 5"], "Zib", "could be"),
    ],
)
def test_a_move_that_would_do_nothing_is_refused(lines, target, cause):
    fight = fight_of(*lines)
    before = fight.view()
    with pytest.raises(Refused, match=cause):
        fight.do(f"amend last to {target}")
    assert fight.view() == before


def test_players_hear_nothing_of_the_hidden_end_of_a_move():
    fight, twin = fight_of("add Lurker hidden hp=30 source=none", "damage Ada 6"), fight_of("damage Ada 6")
    fight.do("amend last to Lurker")
    twin.do("amend last 0")
    assert fight.view("Ada") == twin.view("Ada")


WHO = st.sampled_from(["Ada", "Bo", "Cy"])
DEED = st.tuples(st.sampled_from(["damage {} {}", "damage {} {} fire", "damage {} {} cold", "heal {} {}"]), WHO)
FIX = st.tuples(st.integers(0, 4), WHO | st.integers(1, 2))


@settings(max_examples=60, deadline=None)
@given(st.lists(DEED, min_size=5, max_size=5), st.lists(st.tuples(FIX, WHO), min_size=1, max_size=4))
def test_any_moves_and_amendments_come_to_the_fight_as_it_should_have_been_played(deeds, fixes):
    meant = [[line, who, 2] for line, who in deeds]
    fight = fight_of("temp Cy 3")
    first = len(fight.view().log) + 1
    fight.do("\n".join(line.format(who, amount) for line, who, amount in meant))
    for (index, change), grazed in fixes:
        if change != meant[index][1]:
            fight.do(f"amend {first + index} {'to ' * isinstance(change, str)}{change}")
            meant[index][1 if isinstance(change, str) else 2] = change
        fight.do(f"heal {grazed} 1")
        meant.append(["heal {} {}", grazed, 1])
    assert sheets(fight) == sheets(fight_of("temp Cy 3", *(line.format(who, amount) for line, who, amount in meant)))
