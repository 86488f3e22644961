"""What the pages are told of abilities: cards, reactions that could be called out, and empty turns."""

import pytest
from served import snapshot_of
from test_api import table

from fracas import Fight
from fracas.fight.snapshots import sheet_for, snapshots
from fracas.fight.visitor import Visitor
from fracas.views.options import quoted

__all__ = ["table"]
GM, ADA = Visitor("gm", "", ""), Visitor("player", "", "ada")
CAVE = """system players-first
    add Ada pc hp=90 ac=12 level=5 spell_dc=15 spell_slots=2/1/1 attack="staff +30 1d6"
    set Ada knows="fire bolt, magic missile, bless, shield, spiritual weapon, divine smite, fireball"
    add Ogre hp=300 ac=5 attack="club +30 1d4" attack="twig -30 1d4" trait="shimmer: attackers have disadvantage"
    start"""


@pytest.fixture
def fight(home):
    with Fight.create("cave", CAVE, seed=1) as fight:
        yield fight


def cards(fight, who="Ada", visitor=GM):
    return {card.name: card for card in sheet_for(fight, visitor, who).cards}


def call_outs(fight, visitor=GM):
    return [(each.who, each.ability, each.higher) for each in snapshots(fight, [visitor])[0].details.call_outs]


def test_a_card_has_the_slots_that_are_left_and_the_targets_that_each_takes(fight):
    fight.do("Ada: cast bless at level 2")
    found = cards(fight)
    assert [(each.level, each.left, each.most_targets) for each in found["bless"].levels] == [(1, 2, 3), (3, 1, 5)]
    assert [each.rays for each in found["magic missile"].levels] == [3, 5]
    assert [(each.name, each.kind) for each in found["bless"].targets] == [("Ada", "self"), ("Ogre", "enemy")]
    assert (found["bless"].needs_target, found["fireball"].needs_target) == (False, True)
    fight.do("Ada: cast fireball on Ogre")
    assert "no slot left of level 3" in cards(fight)["fireball"].why_not


def test_a_spell_that_lasts_is_offered_again_with_no_slot(fight):
    fight.do("Ada: cast spiritual weapon on Ogre")
    assert [each.level for each in cards(fight)["spiritual weapon"].levels] == [0, 3]


def test_a_players_reasons_give_no_trait_of_a_foe_away(fight):
    fight.do("effect Ogre restrained")
    assert cards(fight)["fire bolt"].targets[0].reasons == ["disadvantage: shimmer", "advantage: restrained"]
    assert cards(fight, visitor=ADA)["fire bolt"].targets[0].reasons == ["advantage: restrained"]
    assert "shimmer" not in str(snapshots(fight, [ADA]))


def test_a_player_gets_only_their_own_cards_and_no_hidden_target(table):
    table.fight.do('set Ada knows="fire bolt"\nset Bo knows=bless\nset Grik knows=bless\nadd Lurker hidden hp=3')

    def get(holder, who):
        headers = {"Authorization": f"Bearer {table.tokens[holder]}"}
        return table.client.get("/api/private/sheet", params={"fight": "night", "who": who}, headers=headers)

    assert "Lurker" in get("gm", "Ada").text
    assert "fire bolt" in get("Ada", "Ada").text and "Lurker" not in get("Ada", "Ada").text
    assert {(get("Ada", who).status_code, get("Ada", who).text) for who in ("Bo", "Grik", "Lurker")} == {
        (404, get("Ada", "Nobody").text)
    }
    assert get("table", "Ada").status_code == 403


@pytest.mark.parametrize("path", ["hand", "aiming"])
def test_the_turns_cards_and_chances_are_the_gms_alone(table, path):
    def status(holder, who):
        headers = {"Authorization": f"Bearer {table.tokens[holder]}"}
        asked = {"fight": "night", "who": who}
        return table.client.get(f"/api/private/{path}", params=asked, headers=headers).status_code

    assert [status(holder, "Ada") for holder in ("gm", "Ada", "table")] == [200, 403, 403]
    assert status("gm", "Nobody") == 404


@pytest.mark.parametrize("like", ["wizard 20", "cleric 20", "paladin 20", "monk 20", "bard 20", "druid 20"])
def test_every_card_that_says_it_can_be_used_can(home, like):
    setup = f'system players-first\nadd Ada pc like="{like}"\nadd Ogre hp=900\nstart'
    with Fight.create("all", setup, seed=1) as fight:
        usable = [card for card in cards(fight, visitor=ADA).values() if card.command and not card.why_not]
        assert len(usable) > 3
        for card in usable:
            on = f" on {quoted(card.targets[0].name)}" if card.needs_target else ""
            level = f" at level {card.levels[-1].level}" if card.levels[-1].level else ""
            told = fight.do(f"{card.command}{on}{level}{' for 1' if card.takes_amount else ''}")
            assert card.name in str(told) and "only recorded" not in str(told)
            fight.do("undo")


def test_a_reaction_is_offered_only_straight_after_what_it_answers(fight):
    assert call_outs(fight) == []
    fight.do("Ada: attack Ogre")
    assert call_outs(fight, ADA) == [("Ada", "divine smite", [2, 3])]
    fight.do("Ada: use divine smite")
    assert call_outs(fight) == []
    fight.do("next\nOgre: attack Ada with twig")
    assert call_outs(fight) == []
    fight.do("Ogre: attack Ada with club")
    assert call_outs(fight) == call_outs(fight, ADA) == [("Ada", "shield", [])]
    assert snapshot_of(fight, "table")["details"]["call_outs"] == []
    fight.do("damage Ogre 1")
    assert call_outs(fight) == []


def test_a_foes_reaction_is_offered_to_the_gm_alone_unless_it_has_gone_off(fight):
    fight.do('set Ogre ability="grit: when failing a save, succeed instead, preset, 3/day" dex=1 spell_dc=9')
    fight.do('set Ada spell_dc=40 ability="trip: 1 enemy, save dex or prone"')
    fight.do("Ada: cast fireball on Ogre")
    assert (call_outs(fight), call_outs(fight, ADA)) == ([("Ogre", "grit", [])], [])
    assert "Ogre uses grit" in str(fight.do("Ada: use trip on Ogre"))
    assert call_outs(fight) == []


def test_a_plan_can_set_the_reactions_that_the_fight_has(fight):
    def names():
        return [each.name for each in snapshots(fight, [ADA])[0].details.plannable]

    assert names() == ["shield", "divine smite"]
    fight.do("zone Hall\nplace all Hall")
    assert names() == ["interrupt", "evade", "shield", "divine smite"]
    fight.do("option flank=true")
    assert "flank" in names()
