"""Removing a fight loses nothing, and leaves no way into another."""

import errno
import os
import re

import pytest
from helpers import fracas

from fracas import Fight, Refused, StorageError
from fracas.home import catalog, copies, safekeeping
from fracas.home.access import Access
from fracas.home.library import open_library


def test_a_removed_fight_can_be_brought_back():
    with Fight.create('a/b: "c"?', "add Ada pc hp=9\nstart") as fight:
        fight.do("damage Ada 2")
        whole, tokens = fight.export(), Access().tokens(fight.name)
    [kept] = re.findall(r'fracas restore "(.*)"', fracas("remove", 'a/b: "c"?'))
    assert catalog.stored_fights() == []
    assert [Access().visitor_with(each) for each in (tokens.table, tokens.join, tokens.players["Ada"])] == [None] * 3
    fracas("restore", kept)
    assert Fight.open('a/b: "c"?').export() == whole


def test_a_fight_stays_if_its_export_can_t_be_kept(home):
    Fight.create("night", "add Ada pc")
    (home / "removed").touch()
    assert "Nothing was changed" in fracas("remove", "night", status=1)
    assert Fight.open("night").view().combatants


def test_an_export_that_fills_the_disk_is_not_listed_as_a_removed_fight(monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    Fight.create("night", "add Ada pc")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space"):
        safekeeping.put_away("night")
    assert copies.removed_fights() == [] and Fight.open("night").view().combatants


def test_a_removed_fight_that_is_no_longer_text_is_named_as_damaged_and_kept():
    Fight.create("night", "add Ada pc")
    path = safekeeping.put_away("night")
    path.write_bytes(path.read_bytes().replace(b"Ada", b"A\xffa"))
    with pytest.raises(StorageError, match="damaged"):
        copies.bring_back(path.name)
    assert path.exists()


def test_a_party_keeps_its_wounds():
    Fight.create("first", "add Ada pc hp=9\ndamage Ada 2")
    with open_library(write=True) as library:
        library.save_party_of_fight("Us", "first")
    with pytest.raises(Refused, match="Us carries its wounds"):
        safekeeping.put_away("first")
    Fight.create("second", "party Us\nstart\ndamage Ada 1")
    safekeeping.put_away("first")
    assert Fight.create("third", "party Us").view().combatants[0].hp == 6


def test_an_open_fight_never_writes_to_one_that_has_taken_its_id(tmp_path):
    Fight.create("old")
    safekeeping.back_up(copy := tmp_path / "copy.db")
    lost = Fight.create("lost", "add Grik hp=9")
    safekeeping.go_back_to(copy)
    other = Fight.create("other", "add Grik hp=9")
    with pytest.raises(StorageError, match="no longer a fight called 'lost'"):
        lost.do("damage Grik 1")
    Fight.create("lost", "add Grik hp=50")
    assert lost.do("damage Grik 1") == ["Grik takes 1 damage: 49/50 hp."]
    assert other.view().combatants[0].hp == 9


def test_an_open_fight_notices_a_restored_one_that_looks_the_same_to_players(tmp_path, clock):
    idle = Fight.create("night", "add Grik hp=90\ndamage Grik 1")
    safekeeping.back_up(copy := tmp_path / "copy.db")
    idle.do("set Grik ac=11")
    safekeeping.go_back_to(copy)
    Fight.open("night").do("set Grik ac=12")
    assert idle.view().combatants[0].ac == 12
