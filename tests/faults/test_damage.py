"""Damaged databases and exports, backups, and migrations."""

import json
import os
import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest
from effort import TIMES
from helpers import fracas

from fracas import Fight, StorageError
from fracas.home import catalog, copies, house, safekeeping
from fracas.home.lookout import Lookout
from fracas.store import backups, database, schema

moves_an_open_file = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody do that")


@pytest.fixture
def exported(home):
    with Fight.create("night", f"{catalog.examples()['mill']}\nstart", seed=1) as fight:
        for command in ["damage Chief 1", "next"] * 20 + ["undo"]:
            fight.do(command)
        return fight.export()


def spoiled(data, dice):
    at, length = dice.randrange(len(data)), dice.choice((1, 1, 1, 8, 4096))
    flipped = bytes([data[at] ^ 1]) if length == 1 else dice.choice((bytes(length), dice.randbytes(length)))
    return data[:at] if dice.random() < 0.1 else (data[:at] + flipped + data[at + length :])[: len(data)]


def test_a_damaged_database_gives_the_true_fight_or_says_so(exported, home):
    path, dice, noticed = home / "fracas.db", Random(1), 0
    with Fight.open("night") as fight:
        view = fight.view()
    sound = path.read_bytes()
    for _ in range(300 * TIMES):
        path.write_bytes(damaged := spoiled(sound, dice))
        try:
            with Fight.open("night") as fight:
                assert (fight.view(), json.loads(fight.export())["steps"]) == (view, json.loads(exported)["steps"])
        except StorageError:
            noticed += 1
            assert path.read_bytes() == damaged
    assert noticed > 30 * TIMES


@pytest.mark.parametrize(
    "fault",
    [
        "DELETE FROM steps WHERE number = 5",
        "UPDATE steps SET entries = (SELECT entries FROM steps WHERE number = 4) WHERE number = 6",
        "UPDATE steps SET step = (SELECT step FROM steps WHERE number = 34) WHERE number = 36",
    ],
)
def test_a_step_that_is_missing_or_in_another_s_place_is_noticed(exported, home, fault):
    """As a damaged index would give it."""
    with closing(sqlite3.connect(home / "fracas.db")) as connection, connection:
        connection.execute(fault)
    with pytest.raises(StorageError, match="is damaged"):
        Fight.open("night").view()


def test_a_damaged_export_is_never_restored(exported):
    dice, view = Random(2), Fight.open("night").view()
    for number in range(200 * TIMES):
        text = spoiled(exported.encode(), dice).decode(errors="replace")
        try:
            assert Fight.restore(text, f"copy {number}").view() == view
        except StorageError as error:
            assert "damaged" in str(error) or "not a Fracas export" in str(error)
    assert len(catalog.stored_fights()) < 5 * TIMES
    assert Fight.restore(json.dumps(json.loads(exported, parse_float=float), indent=2), "spaced").view() == view


@pytest.mark.parametrize("wreck", [lambda data: b"scribble" * 900, lambda data: data[:5000], lambda data: b""])
def test_a_wrecked_database_is_named_kept_and_restored_from_a_backup(exported, home, wreck):
    fracas("backup")
    path = home / "fracas.db"
    path.write_bytes(wrecked := wreck(path.read_bytes()))
    os.utime(path, (0, 0))
    assert "is damaged" in fracas("new", "day", status=1) and path.read_bytes() == wrecked
    latest = fracas("backup", "--list").splitlines()[0]
    assert "is kept as" in fracas("backup", "--restore", latest)
    assert Fight.open("night").export() == exported
    assert not wrecked or wrecked in [each.read_bytes() for each in home.glob("damaged-*.db")]


def test_a_restore_reaches_an_open_fight_and_can_itself_be_taken_back(exported, home, tmp_path):
    fight, copy = Fight.open("night"), tmp_path / "copy.db"
    safekeeping.back_up(copy)
    fight.do("remove Chief")
    kept = safekeeping.go_back_to(copy)
    assert "Chief" in [who.name for who in fight.view().combatants]
    safekeeping.go_back_to(kept)
    assert "Chief" not in [who.name for who in fight.view().combatants]
    assert "already exists" in fracas("backup", copy, status=1)
    copy.write_bytes(copy.read_bytes()[:9000])
    assert "damaged" in fracas("backup", "--restore", copy, status=1)
    assert "Chief" not in [who.name for who in fight.view().combatants]


@moves_an_open_file
def test_what_is_open_follows_a_backup_that_takes_a_damaged_database_s_place(home):
    fight, lookout = Fight.create("night", "add Grik hp=90"), Lookout()
    backup = safekeeping.back_up(None)
    fight.do("damage Grik 20")
    with closing(sqlite3.connect(home / "fracas.db", isolation_level=None)) as connection:
        connection.execute("PRAGMA writable_schema = ON")
        connection.execute("DELETE FROM sqlite_master WHERE name = 'undos_of_a_fight'")
    seen = lookout.version()
    assert safekeeping.go_back_to(backup).name.startswith("damaged-")
    assert lookout.version() != seen
    assert fight.do("damage Grik 5") == ["Grik takes 5 damage: 85/90 hp."]
    assert lookout.revisions(["night"])["night"]["gm"] == fight.revision()
    fight.close()
    assert Fight.open("night").view().combatants[0].hp == 85


@moves_an_open_file
def test_nothing_is_written_to_a_database_that_has_been_deleted(home):
    fight = Fight.create("night", "add Grik hp=90")
    (home / "fracas.db").unlink()
    with pytest.raises(StorageError, match="moved or deleted"):
        fight.do("damage Grik 5")
    assert '"Grik"' in fight.export()


def test_a_backup_brings_back_missing_house_systems_and_changes_none(exported, home):
    for name in ("lost", "edited"):
        house.add('score = "d6"', f"{name}.toml")
    copy = safekeeping.back_up(None)
    with closing(sqlite3.connect(copy)) as backup, backup:
        backup.execute("INSERT INTO packed_systems VALUES ('../astray', 'x')")
    house.remove("lost")
    house.add('score = "d8"', "edited.toml")
    safekeeping.go_back_to(copy)
    files = {path.stem: path.read_text() for path in home.rglob("*.toml")}
    assert files == {"lost": 'score = "d6"', "edited": 'score = "d8"'}


def test_backups_rotate(clock):
    fight = Fight.create("night", "add Grik hp=9000")
    by_hand = safekeeping.back_up(None)
    for _ in range(20 * 4):
        clock.now += 6 * 3600
        fight.do("damage Grik 1")
        fight.do("damage Grik 1")
    *automatic, oldest = safekeeping.all_backups()
    assert oldest == by_hand
    assert (len(automatic), len({each.name[:8] for each in automatic})) == (
        backups.LATEST + backups.DAYS - 2,
        backups.DAYS,
    )
    safekeeping.go_back_to(automatic[0])
    assert fight.view().combatants[0].hp == 9000 - 159


def test_a_backup_from_when_the_clock_was_ahead_pushes_no_others_out(clock):
    clock.now += 400 * 86_400
    Fight.create("night", "add Grik hp=90").close()
    clock.now -= 400 * 86_400
    for seconds in [3_600] * 3 + [1] * 8:
        clock.now += seconds
        with Fight.open("night") as fight:
            fight.do("damage Grik 1")
    hours = [each.name[:11] for each in safekeeping.all_backups()]
    assert hours == ["20270209-09", "20260105-12", "20260105-11", "20260105-10"]


def test_a_backup_whose_name_only_looks_like_a_date_is_listed():
    made = safekeeping.back_up(None)
    made.rename(made.with_name("20263112-120000-mine.db"))
    assert ("20263112-120000-mine.db", "") in [(each.file, each.reason) for each in copies.backups()]


@pytest.mark.parametrize("statement", ["CREATE TABLE later (x)", "no such statement"])
def test_a_migration_has_a_backup_before_it_and_is_all_or_nothing(exported, home, monkeypatch, statement):
    today = database.FORMAT
    monkeypatch.setattr(database, "FORMAT", today + 1)
    monkeypatch.setattr(schema, "FORMAT", today + 1)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE sooner (x)", statement)))
    works = statement.startswith("CREATE")
    if works:
        assert Fight.open("night").view().round
    else:
        with pytest.raises(StorageError):
            Fight.open("night")
    [before] = [each for each in safekeeping.all_backups() if each.stem.endswith(f"format-{today}")]
    for path, migrated in ((before, False), (home / "fracas.db", works)):
        with closing(sqlite3.connect(path)) as connection:
            tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]
            assert (connection.execute("PRAGMA user_version").fetchone(), "sooner" in tables) == (
                (today + migrated,),
                migrated,
            )
