import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from fracas import Fight, Refused, StorageError
from fracas.store.database import FORMAT, Database

SETUP = 'dice typed\nsystem passive\nadd Ada pc init=1 attack="sword +5 1d8"\nadd Grik hp=500 ac=10\nstart'


def hp(fight):
    return fight.view().combatants[1].hp


def test_an_open_question_and_the_undo_history_survive_a_restart():
    with Fight.create("Night", SETUP) as fight:
        for _ in range(70):  # across two checkpoints
            fight.do("damage Grik 1")
        fight.do("undo 10")
    with Fight.open("night") as fight:
        fight.do("redo")
        fight.do("attack Grik\nnext")
        fight.do("roll Ada 15")
        before = fight.view()
    with Fight.open("NIGHT") as fight:
        assert fight.view() == before
        fight.do("roll Ada 8")
        assert (hp(fight), fight.view().up) == (431, ["Grik"])
        fight.do("undo 40")
        assert hp(fight) == 476


def test_writers_take_turns_and_see_each_other():
    Fight.create("shared", SETUP).close()

    def hit(_):
        with Fight.open("shared") as fight:
            for _ in range(15):
                fight.do("damage Grik 1")

    watcher = Fight.open("shared")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(hit, range(4)))
    assert hp(watcher) == 440


def test_a_failed_commit_leaves_the_fight_as_it_was(monkeypatch):
    fight, run = Fight.create("full", SETUP), Database.run

    def full(self, sql, *values):
        if sql == "COMMIT":
            raise sqlite3.OperationalError("database or disk is full")
        return run(self, sql, *values)

    with monkeypatch.context() as patch:
        patch.setattr(Database, "run", full)
        with pytest.raises(StorageError, match="disk is full"):
            fight.do("damage Grik 7")
    assert hp(fight) == 500
    fight.do("damage Grik 1")
    assert hp(Fight.open("full")) == 499


def test_a_bad_encounter_stores_nothing_and_a_name_is_never_replaced():
    with pytest.raises(Refused):
        Fight.create("night", "add Ada\nwhat")
    with pytest.raises(StorageError, match="no fight"):
        Fight.open("night")
    exported = Fight.create("night", SETUP).export()
    for again in (lambda: Fight.create("Night"), lambda: Fight.restore(exported)):
        with pytest.raises(StorageError, match="already"):
            again()


def test_export_and_restore_keep_the_dice_and_the_redo():
    fight = Fight()
    for command in ("add Ada pc\nadd Grik hp=500", "damage Grik 10d10", "undo"):
        fight.do(command)
    copy = Fight.restore(fight.export(), "copy")
    for command in ("redo", "damage Grik 10d10"):
        assert copy.do(command) == fight.do(command)
    assert copy.view() == fight.view()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: "[1, 2]", "not a Fracas export"),
        (lambda text: text.replace('"version":', '"version":0.', 1), "damaged.*version"),
        (lambda text: "add Ada pc", "not a Fracas export"),
        (lambda text: json.dumps(json.loads(text) | {"version": FORMAT + 1}), "newer"),
        (lambda text: json.dumps(json.loads(text) | {"cursor": 9}), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"steps": json.loads(text)["steps"][::-1]}), "damaged"),
    ],
)
def test_a_spoiled_export_is_named_as_such(spoil, words):
    fight = Fight()
    fight.do("add Grik hp=5")
    fight.do("damage Grik 1")
    with pytest.raises(StorageError, match=words):
        Fight.restore(spoil(fight.export()), "copy")
    with pytest.raises(StorageError):
        Fight.open("copy")


def test_a_newer_damaged_or_foreign_database_is_left_alone(home):
    Fight.create("night").close()
    path = home / "fracas.db"
    for pragma, words in (
        (f"user_version = {FORMAT + 1}", "newer"),
        ("application_id = 7", "not a Fracas database"),
        ("", "damaged"),
    ):
        if pragma:
            with closing(sqlite3.connect(path)) as connection:
                connection.execute(f"PRAGMA {pragma}")
        else:
            path.write_bytes(b"scribble" * 600)
        before = path.read_bytes()
        with pytest.raises(StorageError, match=words):
            Fight.create("other")
        assert path.read_bytes() == before
