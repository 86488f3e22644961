"""A party that is made and changed by its form, and then taken into fights."""

import dataclasses

import pytest
from msgspec.structs import replace

from fracas import Fight
from fracas.fight.remote import Stale
from fracas.home import descriptions
from fracas.home.encounters import start_encounter
from fracas.home.forms import Mistakes
from fracas.home.library import open_library
from fracas.home.parties import editing, sheets
from fracas.home.parties.editing import MemberForm, PartyForm
from fracas.model.creature import Encounter

pytestmark = pytest.mark.usefixtures("home")


def sheet(name="Owls"):
    with open_library() as library:
        return sheets.sheet(library, library.parties.find(name))


def form_of(party, **changes):
    """As the page fills it in. `changes` are by member."""
    members = [
        MemberForm(
            name=each.name, was=each.name, calling=each.calling if each.ready_made else "",
            level=str(each.level or ""), figures={name: str(it) for name, it in each.figures.items()},
            hp=str(each.hp) if each.hp is not None else "", left={it.name: str(it.left) for it in each.supplies},
            dead=each.dead, owner=each.owner, picture=each.picture,
        )
        for each in party.members
    ]  # fmt: skip
    members = [dataclasses.replace(each, **changes.get(each.name, {})) for each in members]
    return PartyForm(party.name, party.rules, members, was=party.name, version=party.version)


def save(form):
    with open_library(write=True) as library:
        editing.save(library, form)


def owls():
    ada, bo = MemberForm("Ada", calling="wizard", level="3"), MemberForm("Bo", calling="fighter", level="3")
    save(PartyForm("Owls", "5e", [ada, bo]))
    return {each.name: each.figures["hp"] for each in sheet().members}


def joining(name="next", commands="party Owls"):
    with Fight.create(name, commands) as fight:
        return {who.name: who for who in fight.view().combatants}


def test_hit_points_and_slots_set_by_hand_go_to_the_next_fight_and_then_give_way_to_it():
    most = owls()
    save(form_of(sheet(), Ada={"hp": "5", "left": {"level 1 slots": "1"}}))
    with Fight.create("den", "system players-first\nparty Owls\nadd Grik hp=50\nstart") as fight:
        assert fight.view().combatants[0].hp == 5
        fight.do("Ada: cast magic missile on Grik\ndamage Ada 2")
        ada = sheet().members[0]
        assert (ada.hp, ada.supplies[0].name, ada.supplies[0].left) == (3, "level 1 slots", 0)
        save(form_of(sheet(), Ada={"hp": "9"}))
        fight.do("damage Bo 4")  # which says nothing of Ada
        assert [each.hp for each in sheet().members] == [9, most["Bo"] - 4]
        fight.do("undo")
    assert [who.hp for who in joining().values()] == [9, most["Bo"]]


def test_a_fight_that_was_prepared_ahead_hears_of_a_change_as_it_starts():
    owls()
    with Fight.create("ahead", "party Owls\nadd Grik") as fight:
        save(form_of(sheet(), Bo={"hp": "2"}))
        fight.do("start")
        assert next(who.hp for who in fight.view().combatants if who.name == "Bo") == 2


@pytest.mark.parametrize("rested", [False, True])
def test_raising_the_dead(rested):
    owls()
    Fight.create("den", "party Owls\nadd Grik\nstart\ndamage Bo 999").close()
    if rested:
        with open_library(write=True) as library:
            library.parties.rest(library.parties.find("Owls"))
    assert sheet().members[1].dead
    save(form_of(sheet()))
    assert list(joining("without")) == ["Ada"]
    save(form_of(sheet(), Bo={"dead": False, "hp": "1"}))
    assert (joining()["Bo"].hp, joining("again")["Bo"].status) == (1, "up")


def test_a_new_level_brings_a_new_sheet_and_keeps_the_wound():
    most = owls()
    Fight.create("den", "party Owls\nadd Grik\nstart\ndamage Ada 6").close()
    save(form_of(sheet(), Ada={"level": "5", "figures": {}, "hp": "", "left": {}}))
    ada = sheet().members[0]
    assert "Fireball" in map(str.title, ada.abilities)
    assert ada.figures["hp"] > most["Ada"]
    assert joining()["Ada"].hp == ada.hp == ada.figures["hp"] - 6


def test_a_short_rest_gives_back_only_what_it_should():
    owls()
    before = sheet()
    spent = {each.name: {"hp": "4", "left": {it.name: "0" for it in each.supplies}} for each in before.members}
    save(form_of(before, **spent))
    with open_library(write=True) as library:
        editing.short_rest(library, library.parties.find("Owls"))
    left = {it.name: it.left for each in sheet().members for it in each.supplies}
    assert (left["second wind"], left["level 1 slots"]) == (1, 0)
    assert [each.hp for each in sheet().members] == [4, 4]


@pytest.mark.parametrize("example", ["ambush", "barge", "barrow", "crypt", "duel", "mill", "tollhouse"])
def test_a_party_that_was_saved_from_a_fight_is_the_same_after_its_form(example):
    with start_encounter(example) as fight, open_library(write=True) as library:
        saved = library.save_party_of_fight("Owls", fight.name)
        library.parties.keep(replace(saved, rules=""), {})  # as an earlier Fracas stored it
    save(form_of(sheet()))
    with open_library() as library:
        assert replace(library.parties.find("Owls"), rules="") == replace(saved, rules="")


def test_every_mistake_is_named_by_its_box_and_nothing_is_stored():
    owls()
    before = sheet()
    form = form_of(
        before,
        Ada={"hp": "500", "figures": {"ac": "high"}, "left": {"level 1 slots": "9"}, "more": 'knows="firebowl"'},
        Bo={"name": "ada", "level": "21", "owner": "Nobody"},
    )
    form.name = "heroes"
    with pytest.raises(Mistakes) as refused:
        save(form)
    assert set(refused.value.fields) == {
        "name", "0.hp", "0.figures.ac", "0.left.level 1 slots", "0.more", "1.name", "1.level", "1.owner",
    }  # fmt: skip
    assert sheet() == before


def test_a_form_that_another_or_a_fight_has_overtaken_is_refused_until_the_gm_insists():
    owls()
    mine = form_of(sheet(), Ada={"hp": "1"})
    Fight.create("den", "party Owls\nadd Grik\nstart\ndamage Bo 3").close()
    with pytest.raises(Stale, match="Owls has been changed"):
        save(mine)
    mine.version = None
    save(mine)
    assert sheet().members[0].hp == 1


def test_a_party_that_an_encounter_calls_for_keeps_its_name():
    owls()
    with open_library(write=True) as library:
        library.keep_encounter(Encounter("Raid", 'party "owls" rested\nadd Grik'))
        library.keep_encounter(Encounter("Other", "party Night Owls\nadd Grik"))
    form = form_of(sheet())
    form.name = "Larks"
    with pytest.raises(Mistakes, match=r"as Owls: Raid\.$"):
        save(form)
    form.copy = True
    save(form)
    assert [each.name for each in sheet("Larks").members] == [each.name for each in sheet().members]


def test_a_card_leaves_out_a_wave_that_was_called_off():
    commands = "add 2 Orc\nadd 3 Wolf wave=2\nadd Ogre wave=3\nwave 2: none"
    assert descriptions.encounter(commands) == "2 Orc, Ogre"
