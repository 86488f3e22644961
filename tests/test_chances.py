"""The chances shown before a roll, against the real rules played with every face; and a whole multiattack."""

import pytest

from fracas import Fight
from fracas.books.catalog import rule_set_of
from fracas.dice.rolling import throw
from fracas.fight.api import ledger_of
from fracas.fight.hands import hand_of
from fracas.fight.prospects import aiming_of
from fracas.model import commands as do
from fracas.model.errors import Refused
from fracas.model.questions import Result
from fracas.rules.actions.attack import preview
from fracas.rules.combat.hitting import MECHANISMS

D20 = 'add Ada pc hp=9 attack="axe +5 1d8"\nadd Zib hp=9 ac=15'
TROIKA = "rules troika\nadd Ada pc hp=9 skill=7 attack=sword\nadd Zib hp=9 skill=5 attack=club"
WARHAMMER = "rules wfrp2\nadd Ada pc hp=9 ws=41 attack=sword\nadd Zib hp=9 ws=30"


def state_of(setup):
    with Fight.create("odds", f"system players-first\n{setup}\nstart", seed=1) as fight:
        return ledger_of(fight).state


def prospects(state, kind=None, name="", edge=0, who="ada"):
    return {each.name: each for each in aiming_of(state, state.combatants[who], kind, name, edge).prospects}


class NeedsFace(Exception):
    pass


def share_that_hit(state, swing, faces=()):
    left = iter(faces)

    def face(sides):
        if (found := next(left, None)) is None:
            raise NeedsFace(sides)
        return found

    rule, results = MECHANISMS[rule_set_of(state).attacks.mechanism](state, swing), None
    try:
        while True:
            thrown = [throw(each.dice, face) for each in rule.send(results)]
            results = [Result(float(total), faces=shown) for total, shown, _ in thrown]
    except StopIteration as end:
        return any(hit.who.id == swing.who.id for hit in end.value.hits)
    except NeedsFace as need:
        [sides] = need.args
        return sum(share_that_hit(state, swing, (*faces, each)) for each in range(1, sides + 1)) / sides


@pytest.mark.parametrize(
    ("setup", "edge"),
    [
        (D20, 0),
        (f"{D20}\neffect Ada blessed", 1),
        (f"{D20}\neffect Ada poisoned\neffect Zib shielded", 0),
        (f"{D20}\nset Zib ac=40", 0),
        (f"{D20}\nset Zib ac=1", -1),
        (f'{D20}\nset Zib ac=40\nset Ada trait="keen: critical on 18"', 0),
        (f"rules osr\n{D20}", 0),
        (TROIKA, 0),
        (f"{TROIKA}\nset Zib skill=19", 0),
        (f"{TROIKA}\nset Zib surprised", 1),
        (WARHAMMER, 0),
        (WARHAMMER, -1),
    ],
)
def test_the_chance_to_hit_is_the_share_of_all_faces_that_hit(home, setup, edge):
    state = state_of(setup)
    [roll] = prospects(state, edge=edge)["Zib"].rolls
    assert 0 < roll.chance < 1
    assert roll.chance == pytest.approx(share_that_hit(state, preview(state, do.Attack("ada", "zib", edge=edge))))


def test_a_ruling_has_no_chance(home):
    assert prospects(state_of(f"rules freeform\n{D20}"))["Zib"].rolls[0].chance is None


def test_a_save_has_its_chance_to_fail_and_an_area_says_whom_it_takes(home):
    cast = "add Ada pc hp=9 spell_dc=15 spell_slots=1/1/1 knows=fireball\nadd 3 Zib hp=9 dex=14"
    labels = "effect Zib 2 restrained\neffect Zib 3 paralyzed"
    found = prospects(state_of(f"{cast}\n{labels}\nzone Hall\nplace all Hall"), "ability", "fireball")
    rolls = [found[f"Zib {number}"].rolls[0] for number in (1, 2, 3)]
    assert [each.chance for each in rolls] == pytest.approx([0.6, 1 - 0.4**2, 1])
    assert [each.reasons for each in rolls] == [[], ["disadvantage: restrained"], ["fails: paralyzed"]]
    assert found["Hall"].takes == ["Ada", "Zib 1", "Zib 2", "Zib 3"]


DRAGON = 'system players-first\nadd Wyrm like="adult red dragon" pc\nadd Ogre hp=900 ac=1\nadd Rat hp=1 ac=1\nstart'


def swings(told):
    return [line.split(" with ")[1].split(":")[0] for line in told if " attacks " in line]


def test_a_multiattack_is_one_step_and_makes_the_swings_on_its_card(home):
    with Fight.create("lair", DRAGON, seed=1) as fight:
        state = ledger_of(fight).state
        whole = hand_of(state, state.combatants["wyrm"]).plays[0]
        assert (whole.figures, whole.swings) == (["Bite", "Claw ×2"], (3, 3))
        assert swings(fight.do("multiattack Ogre")) == ["Bite (1 of 3)", "Claw (2 of 3)", "Claw (3 of 3)"]
        fight.do("undo")
        assert fight.view().combatants[1].hp == 900
        with pytest.raises(Refused, match="its own number"):
            fight.do("multiattack Ogre x2")


def test_the_rest_of_a_multiattack_is_kept_when_its_target_falls(home):
    with Fight.create("lair", f"option auto_hit=true\n{DRAGON}", seed=1) as fight:
        assert swings(fight.do("multiattack Rat")) == ["Bite (1 of 3)"]
        state = ledger_of(fight).state
        assert hand_of(state, state.combatants["wyrm"]).plays[0].swings == (2, 3)
        assert swings(fight.do("multiattack Ogre")) == ["Claw (2 of 3)", "Claw (3 of 3)"]


def test_a_multiattack_with_real_dice_asks_for_each_swing_in_turn(home):
    with Fight.create("lair", f"{DRAGON}\ndice typed", seed=1) as fight:
        fight.do("multiattack Ogre")
        assert [len(swings(fight.do("roll nat 1"))) for _ in range(3)] == [1, 1, 1]
        assert fight.view().asks == []


@pytest.mark.parametrize("like", ["wizard 20", "cleric 20", "paladin 20", "monk 20", "lich", "vampire", "ghoul"])
def test_every_card_can_be_aimed(home, like):
    state = state_of(f'add Ada pc like="{like}"\nadd Zib hp=9\nzone Hall\nplace all Hall')
    plays = hand_of(state, state.combatants["ada"]).plays
    rolls = [roll for play in plays for each in prospects(state, play.kind, play.name).values() for roll in each.rolls]
    assert rolls and all(0 <= each.chance <= 1 + 1e-9 for each in rolls)


def test_a_shield_can_be_called_out_against_a_multiattack(home):
    cast = 'add Wyrm pc attack="claw +5 4 x2"\nadd Zib hp=50 ac=14 spell_slots=1 knows=shield\ndice typed'
    with Fight.create("lair", f"system players-first\n{cast}\nstart", seed=1) as fight:
        for line in ("multiattack Zib", "roll 15", "Zib: cast shield", "roll 16"):
            fight.do(line)
        assert (fight.view().combatants[1].hp, fight.view().asks) == (50, [])
