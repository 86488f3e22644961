"""Parties, waves and prepared encounters."""

import json

import pytest
from helpers import Game, fracas

from fracas import Fight, Refused
from fracas.fight.api import ledger_of
from fracas.home.catalog import examples
from fracas.home.encounters import new_fight
from fracas.home.library import open_library
from fracas.lab.reports.plan import Plan
from fracas.model.creature import Encounter
from fracas.web import lab as lab_routes
from fracas.web.lab_runs import Wanted

PARTY = b'add Ada pc hp=20 ac=16 attack="sword +5 1d8"\nadd Pip henchman owner=Ada hp=4\nadd Bo pc hp=9\nadd Grik'
RAID = 'zone Yard\nzone Loft\nadd Ada pc zone=Yard\nadd Vampire alias="Old man" zone=Yard\nadd Imp hidden zone=Loft\n'
RAID += "wave 2: add 4 Archer hidden zone=Loft\nsystem passive\n"


def health(fight):
    return {who.name: (who.hp, who.status) for who in fight.view().combatants}


def test_hit_points_carry_from_fight_to_fight_until_a_rest():
    fracas("party", "save", "The Owls", "--from", "-", stdin=PARTY)
    first = Fight.create("first", "party the owls\nsystem passive\nstart\ndamage Ada 7\ndamage Bo 9")
    first.do("damage Pip 50")
    prepared = Fight.create("prepared", "party The Owls")
    assert health(prepared) == {"Ada": (13, "up"), "Bo": (0, "stable")}
    first.do("undo")
    second = Fight.create("second", "party The Owls\nsystem passive\nstart\nheal Ada 2")
    assert "Pip takes 1" in second.do("damage Pip 1", by="Ada")[0]  # he is still her henchman
    second.do("damage Bo 9")
    assert "The Owls: Ada 15/20, Bo dead, Pip (Ada's) 3/4" in fracas("party")
    fracas("party", "rest", "the owls")
    assert health(Fight.create("third", "party The Owls")) == {"Ada": (20, "up"), "Pip": (4, "up")}


def test_a_party_saved_from_a_fight_starts_as_it_stands_there():
    Fight.create("night", PARTY.decode() + "\ndamage Ada 5\nset Ada ac=18").close()
    fracas("party", "save", "Owls", "--from", "night")
    game = Game("party Owls")
    assert (game.names, game["Ada"].hp, game["Ada"].ac) == (["Ada", "Bo", "Pip"], 15, 18)
    assert "already had Ada" in game.refused("party Owls")
    assert "Did you mean Owls?" in game.refused("party Owl")
    assert health(Fight.create("dawn", "party Owls rested"))["Ada"] == (20, "up")


def test_a_wave_joins_the_order_of_its_round_and_players_see_nothing_coming():
    plain, game = Game("system passive; add Ada pc; start"), Game("system passive; add Ada pc")
    game.do("add 4 Archer hidden wave=3; wave 2: add Grik init=5; wave 4: add Mog; wave 4 none; start")
    assert game.view("table") == plain.view("table")
    assert game.do("next").order == "Grik | Ada"
    assert game.do("next; next").order == "Grik | Archer A, Archer B, Archer C, Archer D | Ada"
    assert "Archer" not in game.text()
    assert "already begun" in game.refused("wave 3: add Mog")
    assert "no zone" in game.refused("wave 9: add Mog zone=Attic")
    assert (game.do("next; next; next").round, "Mog" in game.names) == (4, False)


def test_a_wave_acts_on_those_whom_an_earlier_one_brings():
    game = Game("system passive; add Ada pc hp=9; add 2 Archer hidden hp=9; add 2 Archer hidden hp=9 wave=2")
    game.do("wave 2: add Pip henchman hp=9; wave 2: effect Archer blessed; wave 3: reveal archers")
    game.do("wave 3: damage foes 2; wave 3: damage party 1; start")
    while game.round < 3:
        game.do("next")
    seen = {who.name: list(who.effects) for who in game.view("table").combatants}
    assert seen == {"Ada": [], "Pip": []} | {f"Archer {each}": ["blessed"] for each in range(1, 5)}
    assert [game[name].hp for name in ("Ada", "Pip", "Archer 1", "Archer 4")] == [8, 8, 7, 7]


def test_those_yet_to_come_can_be_named_only_by_a_later_wave():
    game = Game("system passive; add Ada pc; add Grik hidden wave=3")
    assert "nobody called" in game.refused("reveal Grik")
    assert "nobody called" in game.refused("wave 2: reveal Grik")
    assert "yet to come" in game.refused("wave 4: effect Ada held concentration Grik")
    game.do("wave 4: reveal Grik; wave 3 none; start; next; next").do("done", by="Ada")
    assert (game.round, game.names) == (4, ["Ada"])
    assert any("never came" in line for line in game.view().log)
    assert not any("dropped" in line for line in game.view("table").log)


def test_a_prepared_encounter_keeps_its_secrets_and_never_touches_a_paused_fight():
    Fight.create("draft", RAID + "start\ndamage Vampire 9").close()
    fracas("encounter", "save", "Raid", "--from", "draft")
    assert fracas("encounter", "show", "raid") == RAID
    assert "Made Raid." in fracas("encounter", "start", "raid")
    paused = Fight.open("Raid")
    paused.do("start\nnext")
    before = paused.export()
    assert "Made Raid 2." in fracas("encounter", "start", "raid")
    again = Fight.open("raid 2")
    assert (paused.export(), again.view().round) == (before, 0)
    assert [who.name for who in again.view("table").combatants] == ["Ada", "Old man"]
    again.do("start\nnext\nnext\nnext")
    assert again.view().zones[1].who == ["Imp", "Archer A", "Archer B", "Archer C", "Archer D"]


def test_a_mistake_is_found_when_the_encounter_is_saved():
    assert "line 2" in fracas("encounter", "save", "x", "--from", "-", stdin=b"add Ada\nhide Adda", status=1)
    assert "No prepared" in fracas("encounter")


def test_the_latest_fight_to_start_counts_through_renames_and_new_sheets():
    fracas("party", "save", "Owls", "--from", "-", stdin=PARTY)
    old = Fight.create("old", "party Owls\nstart\ndamage Ada 7\nend")
    Fight.create("new", "party Owls\nstart\nrename Ada Adah\ndamage Adah 10").close()
    old.do("effect Bo tired")
    assert "Ada 3/20" in fracas("party", "save", "Owls", "--from", "-", stdin=PARTY)
    ahead = Fight.create("ahead", "party Owls")
    fracas("party", "rest", "Owls")
    ahead.do("start\ndamage Bo 2")
    assert "Bo 7/9" in fracas("party")


def test_wounds_carry_over_when_a_party_and_an_encounter_are_saved_from_one_fight():
    Fight.create("draft", "zone Yard\n" + PARTY.decode() + "\nplace Ada Yard\nset Bo surprised").close()
    fracas("encounter", "save", "Raid", "--from", "draft")
    fracas("party", "save", "Owls", "--from", "draft")
    fracas("encounter", "start", "raid")
    first = Fight.open("Raid")
    assert "From the party Owls" in "".join(first.view().log)
    assert "surprised" in next(who.flags for who in first.view().combatants if who.name == "Bo")
    first.do("start\ndamage Ada 7\ndamage Bo 99\nend")
    assert "Ada 13/20, Bo dead" in fracas("party")
    fracas("encounter", "start", "raid")
    second = Fight.open("Raid 2")
    assert health(second) == {"Ada": (13, "up"), "Pip": (4, "up"), "Grik": (None, "up")}
    assert second.view().zones[0].who == ["Ada"]


def test_an_encounter_with_other_pcs_and_an_example_leave_a_party_alone():
    fracas("party", "save", "Owls", "--from", "-", stdin=b"add Ada pc hp=9\nadd Bram pc hp=9\nadd Cyra pc hp=9")
    fracas("encounter", "save", "Other", "--from", "-", stdin=b"add Ada pc hp=5\nadd Zed pc hp=5")
    for name in ("Other", "ambush"):
        fracas("encounter", "start", name)
        Fight.open(name).do("start\ndamage Ada 3")
    assert "Ada 9/9" in fracas("party")


def test_hit_points_are_read_as_a_fight_starts():
    fracas("party", "save", "Owls", "--from", "-", stdin=PARTY)
    early, spare = Fight.create("early", "party Owls"), Fight.create("spare", "party Owls")
    early.do("damage Ada 1")  # a trap on the way in
    Fight.create("between", "party Owls\nstart\ndamage Ada 7\ndamage Bo 9\ndamage Pip 99\nend").close()
    assert "Ada comes to this fight with 12 of 20 hit points." in early.do("start")
    assert health(early) == {"Ada": (12, "up"), "Bo": (0, "stable")}
    assert "Ada 12/20, Bo 0/9, Pip (Ada's) dead" in fracas("party")
    wounded = Fight.create("wounded", "party Owls")
    fracas("party", "rest", "Owls")
    for fight in (wounded, spare):
        fight.do("start")
        assert health(fight) == {"Ada": (20, "up"), "Bo": (9, "up")}


def test_a_refused_step_rests_nobody():
    fracas("party", "save", "Owls", "--from", "-", stdin=PARTY)
    Fight.create("first", "party Owls\nstart\ndamage Ada 7").close()
    with pytest.raises(Refused):
        Fight.create("second").do("party Owls rested\ndamage Nobody 1")
    assert "Ada 13/20" in fracas("party")


@pytest.mark.parametrize("name", examples())
def test_an_example_is_the_same_whatever_the_library_holds(name):
    before = Fight(seed=1)
    before.do(examples()[name])
    rows = "".join(f"{who.kind},99,9,1\n" for who in ledger_of(before).state.combatants.values())
    fracas("import", "-", stdin=f"name,hp,tokens,dex\n{rows}".encode())
    after = Fight(seed=1)
    after.do(examples()[name])
    assert after.view() == before.view()
    assert Game(f'add "{before.view().combatants[-1].name}"').view().combatants[0].hp == 99


DUEL = """add Ada pc hp=20 attack="axe +0 1"
add Grik hp=8 attack="club +0 1"
option auto_hit=true
system players-first"""


@pytest.fixture
def duel(tmp_path):
    """A file with the text of the prepared encounter Duel, which Ada wins unless she comes with the Owls' wounds."""
    Fight.create("ford", f"{DUEL}\nstart\ndamage Ada 17").close()
    with open_library(write=True) as library:
        library.save_party_of_fight("Owls", "ford")
        library.keep_encounter(Encounter("Duel", DUEL))
    (file := tmp_path / "duel.fracas").write_text(DUEL)
    return file


def test_a_prepared_encounter_brings_its_party_however_it_is_started_and_a_file_never_does(duel):
    fracas("new", "by name", "--from", "duel", "--system", "side")
    fracas("new", "from a file", "--from", duel)
    fracas("play", "Duel", stdin=b"")
    hit_points = {name: health(Fight.open(name))["Ada"][0] for name in ("by name", "Duel", "from a file")}
    assert hit_points == {"by name": 3, "Duel": 3, "from a file": 20}
    assert Fight.open("by name").view().system == "side"


def test_the_lab_gives_that_party_to_the_encounter_and_not_to_a_file_of_the_same_text(duel):
    def wins(source):
        printed = fracas("compare", source, "--systems", "players-first", "--fights", 2, "--engine", "table", "--json")
        return json.loads(printed)["results"][0]["party_wins"]

    assert (wins("Duel"), wins(duel)) == (0, 1)
    _, on_the_page = lab_routes._read(Wanted(encounter="Duel"), Plan())
    assert on_the_page.state().combatants["ada"].hp == 3


def test_a_refusal_numbers_an_encounter_s_lines_as_they_were_written():
    with pytest.raises(Refused) as refusal:
        new_fight("night", "add Ada pc\nstart\nnonsense", ["add Bo pc", "system side"])
    assert (refusal.value.line, refusal.value.text) == (3, "nonsense")
