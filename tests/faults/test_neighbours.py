"""One table's work holds up no other. The work is paused midway, so nothing here depends on speed."""

import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import msgspec
import pytest

from fracas import Fight, Refused, StorageError
from fracas.fight import changes, opening
from fracas.fight import ledger as fights
from fracas.fight.api import ledger_of
from fracas.fight.remote import Stale, send
from fracas.fight.snapshots import snapshots
from fracas.fight.visitor import Visitor
from fracas.home import catalog, safekeeping
from fracas.home.access import Access
from fracas.home.library import open_library
from fracas.model.events import Noted
from fracas.model.log import LogStep
from fracas.post import posts
from fracas.post.courier import make_rounds
from fracas.post.pasting import preview
from fracas.post.posts import news_for, status_post, transcript
from fracas.post.webhook import set_webhook, write_post
from fracas.store import backups, bulk, connections, log, records, step_json
from fracas.store.database import Database
from fracas.views import sights

CAST = "system passive\nadd Ada pc hp=900 init=9\nadd Grik hp=900\ndeadline 1h\nstart"
GM = Visitor("gm", "", "")
STUCK = 60  # seconds, which only a failing test ever waits


@pytest.fixture
def fight(clock, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0)  # so that a wait for any lock is an error
    Fight.create("other", CAST, seed=1).close()
    return Fight.create("night", CAST, seed=1)


@contextmanager
def paused(monkeypatch, owner, name, work):
    """Run the work as far as its first call of that function, and the rest of it after the block."""
    real, reached, go_on = getattr(owner, name), threading.Event(), threading.Event()

    def pausing(*arguments):
        if not reached.is_set():
            reached.set()
            go_on.wait(STUCK)
        return real(*arguments)

    monkeypatch.setattr(owner, name, pausing)
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        try:
            assert reached.wait(STUCK), future
            yield future
        finally:
            go_on.set()


def hp(name):
    with Fight.open(name) as fight:
        return fight.view().combatants[1].hp


def names():
    return sorted(each.name for each in catalog.stored_fights())


WORK = {
    "the rules": (fights, "work_out", lambda fight: fight.do("damage Grik 1")),
    "a sent command": (fights, "work_out", lambda fight: send(fight, GM, "next", "key", None, None)),
    "the views of a step": (sights, "view_of", lambda fight: fight.do("party Heroes")),
    "encoding a step": (log.FightLog, "row", lambda fight: fight.do("next")),
    "an undo": (log.FightLog, "state_at", lambda fight: fight.do("undo")),
    "a new fight": (fights, "work_out", lambda fight: Fight.create("day", CAST)),
    "a replay": (fights, "work_out", lambda fight: opening.to_be_redone("day", ledger_of(fight).state, ["next"])),
    "a restore": (log.FightLog, "row", lambda fight: Fight.restore(fight.export(), "day")),
    "a removal": (safekeeping, "export", lambda fight: safekeeping.put_away("night")),
    "a deadline": (fights, "work_out", lambda fight: make_rounds()),
    "a post": (posts.post, "post", lambda fight: write_post(fight, True)),
    "a transcript": (posts.post, "transcript", lambda fight: transcript(fight, "gm", "text")),
    "links": (log.FightLog, "state_at", lambda fight: Access().tokens("night")),
    "the hourly backup": (backups, "copy", lambda fight: fight.do("next")),
}


@pytest.mark.parametrize("name", WORK)
def test_another_table_plays_on_in_the_middle_of(name, fight, clock, discord, monkeypatch):
    owner, function, work = WORK[name]
    set_webhook(fight, discord.url, {}, local_too=True)
    clock.now += 7_200
    other = Fight.open("other")
    other.do("deadline none")
    if owner is backups:
        clock.now += 3_600
        monkeypatch.setattr(Database, "backs_up_aside", True)
    with paused(monkeypatch, owner, function, lambda: work(fight)) as working:
        other.do("damage Grik 7")
        assert hp("other") == 893
    working.result()


@pytest.mark.parametrize("text", ["options", "look Ada", "why", "log", "help", "map", "Ada: options\nwhy"])
def test_looking_needs_no_lock(text, fight, home):
    access, tokens = Access(), Access().tokens("night")
    told, ada = fight.do(text), access.visitor_with(tokens.players["Ada"])
    with ledger_of(Fight.open("night")).writing(), closing(sqlite3.connect(home / "fracas.db")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert fight.do(text) == send(fight, GM, text, "key", None, None) == told != []
        assert snapshots(fight, [GM, ada])[1].offers and preview(fight, "next", "gm").told
        assert status_post(fight, "text").messages and news_for(fight, ada).lines and fight.export()
        assert access.tokens("night") == tokens
        with pytest.raises(StorageError, match="locked"):
            fight.do(f"{text}\nnext")


def test_a_slow_step_is_not_overtaken_at_its_own_table_nor_worked_out_twice(fight, monkeypatch):
    rival, turn = Fight.open("night"), snapshots(fight, [GM])[0].turn
    with paused(monkeypatch, fights, "work_out", lambda: send(fight, GM, "next", "key", turn, None)) as working:
        for change in (lambda: rival.do("damage Grik 1"), lambda: safekeeping.put_away("night")):
            with pytest.raises(StorageError, match="locked"):
                change()
    assert send(rival, GM, "next", "key", turn, None) == working.result()
    with pytest.raises(Stale):
        send(rival, GM, "next", "another key", turn, None)
    assert rival.view().up == ["Grik"]


def test_a_step_is_refused_if_a_backup_is_restored_under_it(fight, monkeypatch):
    backup = safekeeping.back_up(None)
    fight.do("damage Grik 1")
    with paused(monkeypatch, fights, "work_out", lambda: fight.do("damage Grik 20")) as working:
        safekeeping.go_back_to(backup)
    with pytest.raises(StorageError, match="replaced meanwhile"):
        working.result()
    fight.do("damage Grik 300")
    assert hp("night") == 600


def test_a_new_fight_is_never_starved_by_others_and_its_party_follows_it(fight, monkeypatch):
    real, rivals = fights.work_out, []

    def overtaken(history, *rest):
        if history.log.name == "slow":
            rivals.append(Fight.create(f"quick {len(rivals)}"))
        return real(history, *rest)

    monkeypatch.setattr(fights, "work_out", overtaken)
    slow = Fight.create("slow", "party Heroes")
    with open_library() as library:
        assert (library.parties.find("Heroes").fights, len(rivals)) == ((ledger_of(slow).log.id,), 2)
    assert Fight.open("slow").view() == slow.view()


def test_two_tables_that_share_a_party_both_leave_their_mark_on_it(fight, monkeypatch):
    other = Fight.open("other")
    with paused(monkeypatch, sights, "view_of", lambda: fight.do("party Heroes")):
        other.do("party Heroes")
    with open_library() as library:
        assert library.parties.find("Heroes").fights == (ledger_of(other).log.id, ledger_of(fight).log.id)


def test_lines_that_would_be_too_much_to_write_at_once_are_refused_but_never_one_line(fight, monkeypatch):
    fight.do(f'add 20 Zib note="{"x" * 1_000}"')
    monkeypatch.setattr(changes, "STEP_BYTES", 10_000)
    before = fight.export()
    with pytest.raises(Refused, match="too much work"):
        fight.do("set Zib ac=11\nset Zib ac=12")
    assert fight.export() == before
    assert fight.do("set Zib ac=11") and fight.do("heal Ada 1\n" * 100, by="Ada")


def test_the_bound_on_a_step_s_size_leaves_room_for_the_lines_that_the_limits_promise():
    fight = Fight(seed=1)
    fight.do("add Ada pc\nadd 999 Zib\nstart")
    fight.do("next\n" * 1_750)
    assert fight.view(log=0).round == 876


def test_a_large_step_reads_back_whole_and_is_never_replayed(fight, monkeypatch):
    fight.do("damage Grik 1\nheal Grik 1\n" * log.LARGE_STEP)
    whole = fight.export()
    monkeypatch.setattr(step_json, "LARGE", 0)
    assert fight.export() == whole
    monkeypatch.setattr(log, "apply", None)
    assert Fight.open("night").view(log=0) == fight.view(log=0)


def test_a_large_step_is_little_to_write_and_is_copied_and_checked_like_any_other(fight, home):
    fight.do(f'add 300 Zib note="{"x" * 1_000}"')
    fight.do("set Zib ac=11\nset Zib ac=12\nset Zib ac=13\n" * 10)
    whole = fight.export()
    copy = Fight.restore(whole, "day")
    assert len(whole) > 10 * records.LARGE and copy.export() == whole.replace('"night"', '"day"')
    assert copy.do("undo") and copy.do("redo") and copy.view() == fight.view() == Fight.open("night").view()
    with closing(sqlite3.connect(home / "fracas.db")) as database, database:
        assert database.execute("SELECT max(length(step)) FROM steps").fetchone()[0] < records.LARGE
        database.execute("UPDATE steps SET step = substr(step, 1, length(step) - 1) WHERE number = 3")
    with pytest.raises(StorageError, match="damaged"):
        fight.export()


def test_a_step_whose_text_looks_like_its_own_json_reads_back():
    step = LogStep("gm", '"events":[]', (Noted('"events":[]'), Noted("two")), at=7)
    assert step_json.encode(step, None) == step_json.encode_whole(step) == msgspec.json.encode(step)


@pytest.fixture
def large(fight, monkeypatch):
    """The export of a fight of several parts."""
    for command in ["damage Grik 1"] * 40 + ["undo"]:
        fight.do(command)
    monkeypatch.setattr(bulk, "PART", 10 * bulk.ROW)
    monkeypatch.setattr(bulk, "PAUSE", 0)
    return fight.export()


def test_undone_steps_are_erased_a_few_at_a_time_and_never_come_back(large, fight, home, monkeypatch):
    monkeypatch.setattr(log, "MOST_ERASED", 0)
    twin, before = Fight(seed=1), rows(home)
    twin.do(CAST)
    fight.do("undo 39")
    for _ in range(33):  # past the old checkpoint
        assert fight.do("damage Ada 1") == twin.do("damage Ada 1")
        assert Fight.open("night").view() == twin.view()
        with pytest.raises(Refused, match="nothing to redo"):
            fight.do("redo")
    assert rows(home)[1] == before[1] and Fight.restore(fight.export(), "day").view() == twin.view()
    monkeypatch.setattr(log, "MOST_ERASED", 10**6)
    fight.do("next")
    assert rows(home)[1] == 1 + 35 + 34


def rows(home):
    with closing(sqlite3.connect(home / "fracas.db")) as database:
        tables = ("fights", "steps", "checkpoints", "undos", "links")
        return [database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]


def test_a_large_fight_comes_and_goes_in_parts_but_all_at_once(large, home, monkeypatch):
    before = rows(home)
    with paused(monkeypatch, bulk.time, "sleep", lambda: Fight.restore(large, "day")) as restoring:
        Fight.open("other").do("damage Grik 7")
        assert names() == ["night", "other"] and rows(home)[1] > before[1] + 1
    assert restoring.result().export() == large.replace('"night"', '"day"') and hp("day") == 861
    Access().tokens("day")
    with paused(monkeypatch, bulk.time, "sleep", lambda: safekeeping.put_away("day")) as removing:
        Fight.open("other").do("undo\nredo")
        assert names() == ["night", "other"] and rows(home)[1] > before[1] + 1
    assert removing.result().read_text() == large.replace('"night"', '"day"')
    assert rows(home) == [before[0], before[1] + 1, *before[2:4], 1]  # with the other's step, and the GM's link


def test_a_large_restore_that_loses_its_name_leaves_nothing(large, home, monkeypatch):
    with paused(monkeypatch, bulk.time, "sleep", lambda: Fight.restore(large, "day")) as restoring:
        Fight.create("day", CAST)
    with pytest.raises(Refused, match="already a fight"):
        restoring.result()
    assert hp("day") == 900 and rows(home)[0] == 3


def test_a_restore_that_sleeps_until_it_is_being_swept_never_stores_a_fight_with_holes(large, clock, monkeypatch):
    def sweep_one_part(seconds):
        clock.now += bulk.ABANDONED + 1
        monkeypatch.setattr(bulk.time, "sleep", sys.exit)
        with pytest.raises(SystemExit):
            safekeeping.put_away("other")
        monkeypatch.setattr(bulk.time, "sleep", float)

    pauses = iter([float, sweep_one_part])  # the first part is there for as long as the fight is
    monkeypatch.setattr(bulk.time, "sleep", lambda seconds: next(pauses)(seconds))
    with pytest.raises(StorageError):
        Fight.restore(large, "day")
    assert names() == ["night"]


def test_what_a_killed_restore_leaves_is_unseen_and_swept_later(large, home, clock, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(bulk.time, "sleep", sys.exit)
        patch.setattr(bulk, "_erase", sys.exit)
        Fight.restore(large, "day")
    Fight.restore(large, "day")
    assert (names(), rows(home)[0]) == (["day", "night", "other"], 4)
    clock.now += bulk.ABANDONED + 1
    safekeeping.put_away("other")
    assert (names(), rows(home)[0], hp("day")) == (["day", "night"], 2, 861)
