"""A player makes a character from the join link, and changes their own."""

import json

import pytest
from served import snapshot_of
from sheet_samples import beyond_paladin, compendium
from test_api import table

from fracas import Fight, Refused
from fracas.dice.words import in_words
from fracas.home.library import open_library

__all__ = ["table"]


def who(fight, name):
    return next(each for each in fight.view().combatants if each.name == name)


def names(character):
    return [each.name for each in character.abilities]


def test_a_new_sheet_keeps_wounds_spent_slots_and_what_no_sheet_gives():
    fight = Fight(seed=1)
    fight.do('system players-first\nadd Ada pc like="wizard 4" seat=2\nadd Cy pc like="wizard 5"\nadd Zib hp=90\nstart')
    fight.do("damage Ada 5\nAda: cast magic missile on Zib")
    fight.do('set Ada like="wizard 5"')
    ada, fresh = who(fight, "Ada"), who(fight, "Cy")
    assert (ada.hp, ada.max_hp, names(ada)) == (fresh.hp - 5, fresh.hp, names(fresh))
    assert (ada.spell_slots, ada.stats["seat"]) == ({"1": [3, 4], "2": [3, 3], "3": [2, 2]}, 2)
    fight.do('set Ada like="fighter 5" max_hp=50\nadd Di pc like="fighter 5" seat=2')
    ada, fresh = who(fight, "Ada"), who(fight, "Di")
    assert (ada.hp, ada.spell_slots, ada.stats) == (45, {}, fresh.stats)
    assert (ada.attacks, names(ada)) == (fresh.attacks, names(fresh))
    with pytest.raises(Refused, match="Only the GM"):
        fight.do('set Ada like="wizard 20"', by="Ada")


def test_the_join_link_makes_a_character_beside_the_party_and_the_gm_can_undo_it(table):
    table.fight.do("zone Hall\nzone Yard\nplace foes Hall\nplace party Yard")
    form = table.ask("join", "character").json()
    assert {"name": "wizard", "highest": 20} in form["classes"]
    wanted = {"name": " Old  Mo'ri ", "calling": "wizard", "level": 5, "figures": {"hp": 33, "ac": 17}}
    assert table.ask("join", "character", wanted).json()["name"] == "Old Mo'ri"
    made = who(table.fight, "Old Mo'ri")
    assert (made.hp, made.ac, made.zone, "fireball" in names(made)) == (33, 17, "Yard", True)
    assert "Old Mo'ri" in table.ask("join", "characters").json()["names"]
    table.fight.do("undo")
    assert table.ask("join", "characters").json()["names"] == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("wanted", "said"),
    [
        ({"name": " "}, "a name"),
        ({"name": 'Cy" hp=900'}, "quotation"),
        ({"name": "x" * 61}, "at most 60"),
        ({"name": "party"}, "something else"),
        ({"name": "ada"}, "can't be used"),
        ({"name": "Grik"}, "can't be used"),
        ({"name": "Cy", "calling": "goblin"}, "no such class"),
        ({"name": "Cy", "calling": "wizard", "level": 21}, "1 to 20"),
        ({"name": "Cy", "figures": {"hp": 0}}, "Hit points runs from 1"),
        ({"name": "Cy", "figures": {"at": 30}}, "Only the GM"),
    ],
)
def test_a_bad_character_is_refused_and_nothing_changes(table, wanted, said):
    before = table.fight.revision()
    assert said in table.ask("join", "character", wanted).json()["error"]
    assert table.fight.revision() == before


def test_a_player_changes_only_their_own_and_not_in_the_middle_of_a_fight(table):
    wanted = {"name": "Grik", "calling": "cleric", "level": 3}
    assert "only the GM" in table.ask("Ada", "character").json()["why_not"]
    assert "only the GM" in table.ask("Ada", "character", wanted).json()["error"]
    assert table.ask("Bo", "character", wanted).json()["name"] == "Bo"  # who had no sheet
    assert "bless" in names(who(table.fight, "Bo")) and who(table.fight, "Grik").hp == 4321
    table.fight.do("damage Ada 4\nend")
    assert "Nothing is different" in table.ask("Ada", "character", {}).json()["error"]
    table.ask("Ada", "character", {"figures": {"hp": 30}})
    assert (who(table.fight, "Ada").hp, who(table.fight, "Ada").max_hp) == (26, 30)


def test_an_import_is_one_character_and_takes_the_place_of_nothing_of_the_gms(table):
    def send(holder, text):
        return table.ask(holder, "character/import", content=text).json()

    assert "No stat block" in send("join", "Dear diary")["error"]
    assert send("join", compendium())["error"]
    assert "2 creatures" in send("join", "name,hp,ac\nCy,9,12\nDi,8,13")["error"]
    made = send("join", json.dumps(beyond_paladin()).replace(beyond_paladin()["data"]["name"], "Goblin"))
    assert "divine smite" in names(who(table.fight, made["name"]))
    with open_library() as library:
        assert "players" not in [each.source for each in library.creatures.named("Goblin", books=True)]
    assert send("Bo", json.dumps(beyond_paladin(6)))["name"] == "Bo"
    assert who(table.fight, "Bo").max_hp > who(table.fight, "Goblin").max_hp


@pytest.mark.parametrize(
    ("rules", "some_class", "figure"), [("osr", "magic-user", "ac"), ("troika", "", "skill"), ("wfrp2", "", "ws")]
)
def test_each_game_offers_its_own_classes_and_figures(table, rules, some_class, figure):
    table.fight.do(f"rules {rules}")
    form = table.ask("join", "character").json()
    classes = [each["name"] for each in form["classes"]]
    assert some_class in classes if some_class else classes == []
    figures = {each["name"]: 12 for each in form["figures"]}
    assert table.ask("join", "character", {"name": "Cy", "calling": some_class, "figures": figures}).is_success
    made = who(table.fight, "Cy")
    assert (made.hp, made.ac if figure == "ac" else made.stats[figure]) == (12, 12)


def test_the_faces_of_cards_are_a_players_own_and_only_a_player_has_a_token(table):
    table.fight.do('set Ada ability="mend: 1 ally, heal 1d8+3, 2/day"\nset Bo, Grik ability="hex: 1/day"')
    faces = [(each["who"], each["name"], each["figures"], each["most"]) for each in table.ask("Ada", "faces").json()]
    assert faces == [("Ada", "sword", ["+5", "d8"], None), ("Ada", "mend", ["d8+3"], 2)]
    assert table.ask("join", "character/picture", content=b"x").status_code == 403


def test_a_character_is_taken_once_its_page_has_been_opened(table):
    assert table.ask("join", "characters").json()["taken"] == []
    with table.watch("Bo") as phone:
        phone.receive_json()
    assert table.ask("join", "characters").json()["taken"] == ["Bo"]


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("2d20kl1 + 5", "d20 with disadvantage + 5"),
        ("2d20kh1 + d4 - 1", "d20 with advantage + d4 - 1"),
        ("4d6kh3", "4d6 (keep the highest 3)"),
        ("2d6ro<3 + 4", "2d6 (roll any 1 or 2 again, once) + 4"),
        ("2d6mi3", "2d6 (each counts as at least 3)"),
        ("d6!", "d6 (roll and add another for each 6)"),
    ],
)
def test_a_roll_is_put_in_words(dice, words):
    assert in_words(dice) == words


def test_an_open_roll_lists_its_dice_unless_they_are_a_foes_secret(home):
    cast = 'system passive\ndice typed\nadd Ada pc init=9 attack="axe +5 d8"\nadd Zib ac=9 attack="paw +1 d4"\nstart'
    with Fight.create("den", f"{cast}\neffect Ada poisoned\nAda: attack Zib") as fight:
        [ask] = snapshot_of(fight, "table")["details"]["asks"]
        assert ask["roll"]["words"] == "d20 with disadvantage + 5" and "kl1" not in ask["question"]
        assert [each["sides"] for each in ask["roll"]["dice"]] == [20, 20]
        fight.do("roll 6\nnext\nZib: attack Ada")
        assert [each["roll"] for each in snapshot_of(fight, "table")["details"]["asks"]] == [None]
