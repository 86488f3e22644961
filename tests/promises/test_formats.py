"""What was stored in each released format opens whole, and can be played on.

A `format-N` folder was written once, by the first release of that format. Never edit or regenerate it: migrate.
"""

import json
import shutil
from pathlib import Path
from random import Random

import pytest
from helpers import fracas

from fracas import Fight
from fracas.conformance.players import random_answer
from fracas.home import catalog
from fracas.home.access import Access
from fracas.initiative.placing import MECHANISMS
from fracas.post.pairing import pairings
from fracas.post.posts import status_post
from fracas.post.webhook import webhook_status
from fracas.store.database import FORMAT

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))


def expected(folder):
    return json.loads((folder / "expected.json").read_bytes())


def as_then(now, then):
    """`now`, without the keys that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def assert_shows(fight, views):
    assert as_then({viewer: fight.view(viewer).as_dict() for viewer in views}, views) == views


@pytest.fixture
def database(folder, home):
    home.mkdir()
    shutil.copy(folder / "fracas.db", home)


def test_today_s_format_has_its_folder_with_each_mechanism():
    assert [each.name for each in FOLDERS] == [f"format-{number}" for number in range(1, FORMAT + 1)]
    views = [each["gm"] for folder in FOLDERS for each in expected(folder)["views"].values()]
    assert {each["props"]["mechanism"] for each in views} == set(MECHANISMS)
    assert any(each["zones"] and each["asks"] for each in views)


@pytest.mark.parametrize("way", ["database", "export"])
@pytest.mark.parametrize(
    ("folder", "name"), [pytest.param(f, name, id=f"{f.name} {name}") for f in FOLDERS for name in expected(f)["views"]]
)
def test_a_fight_opens_as_it_was_and_plays_on(folder, name, way, request):
    if way == "database":
        request.getfixturevalue("database")
        fight = Fight.open(name)
    else:
        fight = Fight.restore((folder / f"{name.replace(' ', '-')}.export.json").read_text(encoding="utf-8"))
    views = expected(folder)["views"][name]
    assert_shows(fight, views)

    steps = json.loads(fight.export())["cursor"]
    fight.do(f"undo {steps}")
    assert fight.view().combatants == []
    fight.do(f"redo {steps}")
    assert_shows(fight, views)

    dice = Random(name)
    for _ in range(200):
        if (view := fight.view(log=0)).round >= views["gm"]["round"] + 2:
            break
        fight.do(random_answer(dice, view, view.asks[0]) if view.asks else "next")
    now = fight.view()
    assert now.round >= views["gm"]["round"] + 2 and now.log[: len(views["gm"]["log"])] == views["gm"]["log"]
    assert Fight.restore(fight.export(), "copy").view() == now


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
class TestTheRest:
    def test_links_and_posts(self, folder, database):
        links = expected(folder)["links"]
        assert {role: Access().visitor_with(token).role for role, token in links.items()} == {
            role: role for role in links
        }
        fight = Fight.open("by post")
        assert (webhook_status(fight).waiting, webhook_status(fight).users["Ada"]) == (1, "123456789012345678")
        [post] = status_post(fight, "text").messages
        assert "Zib 1 takes damage" in post and "asks for" not in post  # which had been posted

    def test_the_library(self, folder, database):
        for creature in expected(folder)["creatures"]:
            assert as_then(json.loads(fracas("library", "show", creature["name"], "--json")), [creature]) == [creature]
        assert "skeleton" not in fracas("library", "--rules", "osr").casefold()
        assert fracas("encounter", "show", "Ford") == (folder / "ford.fracas").read_text(encoding="utf-8")
        [zoe] = [who for who in Fight.open("house").view().combatants if who.name == "Zoë"]
        assert Fight.create("later", "party Waders").view().combatants[0].hp == zoe.hp < zoe.max_hp

    def test_files(self, folder):
        fracas("systems", "add", folder / "wary.toml")
        fracas("new", "ford", "--from", folder / "ford.fracas")
        assert "Round 1." in fracas("do", "ford", "start") and catalog.find_system("wary").die
        then = [each for each in expected(folder)["creatures"] if each["source"] == "Fen notes"]
        assert as_then(json.loads(fracas("import", folder / "library.csv", "--json")), then) == then


@pytest.mark.parametrize("folder", FOLDERS[:1])
def test_labels_stay_mere_words_in_a_fight_of_format_1(folder, database):
    fight = Fight.open("by post")
    fight.do("dice typed\neffect Zib 2 paralysed\ndamage Zib 2 4 save dex 10 half")
    assert "Zib 2" in [ask.who for ask in fight.view().asks]
    fight.do("undo")
    fight.do("dice typed\noption conditions=rules\neffect Zib 2 paralysed\ndamage Zib 2 4 save dex 10 half")
    assert "Zib 2" not in [ask.who for ask in fight.view().asks]


@pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda folder: folder.name)
def test_a_book_can_be_added(folder):
    fracas("books", "add", folder / "fen.txt")
    assert "1d8 acid" in fracas("books", "bog bolt")


@pytest.mark.parametrize("folder", FOLDERS[3:], ids=lambda folder: folder.name)
def test_a_channel_and_hit_points_set_by_hand(folder, database):
    [pairing] = pairings()
    assert (pairing.fight, pairing.gm, pairing.players) == ("in a channel", "Gwen", {"Ada": "Alice"})
    Fight.open("in a channel").do("undo 2")  # so that only the GM's word is left
    assert Fight.create("later", "party Larks").view().combatants[0].hp == 5
