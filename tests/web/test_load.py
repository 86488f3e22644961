"""What the server does and does not do while tables are idle or busy. It is counted, never timed."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from starlette.websockets import WebSocketDisconnect
from test_api import CAST, snapshot, table

from fracas import Fight
from fracas.fight.ledger import Ledger
from fracas.home.access import Access
from fracas.home.library import open_library
from fracas.model.creature import Creature
from fracas.store import shelves
from fracas.store.database import Database
from fracas.web import live

__all__ = ["table"]
STUCK = 60  # seconds, which only a failing test ever waits


class Statements(list):
    """All the SQL that has been run."""

    def __init__(self, monkeypatch):
        self.polls, run = threading.Semaphore(0), Database.run

        def noted(database, sql, *values):
            self.append(sql)
            if "data_version" in sql:
                self.polls.release()
            return run(database, sql, *values)

        monkeypatch.setattr(Database, "run", noted)

    def after_polls(self, count):
        self.clear()
        self.polls = threading.Semaphore(0)
        for _ in range(count):
            assert self.polls.acquire(timeout=STUCK)
        return list(self)


def test_idle_tables_cost_one_query_between_them_and_a_change_stirs_only_its_own(table, monkeypatch):
    monkeypatch.setattr(live, "POLL", 0.01)
    monkeypatch.setattr("fracas.web.app.make_rounds", lambda *since: None)
    others = [Fight.create(f"t{number}", CAST) for number in range(5)]
    with ExitStack() as stack:
        screens = [
            stack.enter_context(table.client.websocket_connect(f"ws://localhost/api/live?fight={each.name}"))
            for each in others
        ]
        for screen in screens:
            screen.send_text(table.tokens["gm"])
            snapshot(screen)
        statements = Statements(monkeypatch)
        spells = (set(statements.after_polls(10)) for _ in range(20))  # the last room may still be settling
        assert {"PRAGMA data_version"} in spells
        updated, update = [], live.Room._update
        monkeypatch.setattr(live.Room, "_update", lambda room, *rest: updated.append(room) or update(room, *rest))
        others[3].do("damage Grik 1")
        assert snapshot(screens[3])["undo"] == "damage Grik 1"
        assert {room.fight.name for room in updated} == {"t3"}


def test_a_busy_table_takes_one_thread_however_many_wait_for_it(table, monkeypatch):
    Fight.create("other", CAST).close()
    real, reached, go_on = Ledger.work_out, threading.Event(), threading.Event()
    waiting, run = threading.Semaphore(0), live.Room.run

    def slow(ledger, *rest):
        if ledger.log.name == "night":
            reached.set()
            assert go_on.wait(STUCK)
        return real(ledger, *rest)

    with table.watch("Bo") as phone, ThreadPoolExecutor(61) as pool:
        snapshot(phone)
        monkeypatch.setattr(Ledger, "work_out", slow)
        monkeypatch.setattr(live.Room, "run", lambda *arguments: waiting.release() or run(*arguments))
        try:
            sent = [pool.submit(table.ask, "gm", "commands", {"text": "damage Grik 1"}) for _ in range(60)]
            assert reached.wait(STUCK) and all(waiting.acquire(timeout=STUCK) for _ in sent)
            headers = {"Authorization": f"Bearer {table.tokens['gm']}"}
            assert table.client.post("/api/commands?fight=other", json={"text": "next"}, headers=headers).is_success
            Access().revoke("night", "Bo")
            with pytest.raises(WebSocketDisconnect):
                snapshot(phone)
            assert not any(each.done() for each in sent)
        finally:
            go_on.set()
    assert table.fight.view().combatants[2].hp == 4321 - 60


def offers(table, text, who="gm"):
    headers = {"Authorization": f"Bearer {table.tokens[who]}"}
    reply = table.client.get("/api/private/completions", params={"fight": "night", "text": text}, headers=headers)
    return [each["word"] for each in reply.json()]


def test_completion_reads_the_library_only_where_a_creature_can_follow(table, monkeypatch):
    statements = Statements(monkeypatch)
    assert offers(table, "damage G") == ["Grik"]
    assert "system" in offers(table, "sys") and "troika" in offers(table, "system tro")
    assert offers(table, "party H") == ["Heroes"] and offers(table, "add Gob", "Ada") == []
    assert [sql for sql in statements if "creatures" in sql] == []
    assert "Goblin" in offers(table, "add 3 gob")


def test_completion_reads_only_the_creatures_that_it_offers(table, monkeypatch):
    names = ["Zib 1 2", "Zib 13", "Zub Lord", "Élan", *(f"Zob {number:04}" for number in range(500))]
    with open_library(write=True) as library:
        library.creatures.keep([Creature(name, source="Mine") for name in names])
        for goblin in library.creatures.named("Goblin", books=True):
            library.creatures.remove(shelves.Card.of(goblin))
    read, near = [], shelves.names_near
    monkeypatch.setattr(shelves, "names_near", lambda *rest: (read.append(each) or each for each in near(*rest)))
    assert offers(table, "add zo")[:50] == names[4:54] and len(read) == 50
    for text, expected in (("zub l", ["Zub Lord"]), ("ZUBL", ["Zub Lord"]), ("zib12", ["Zib 1 2"]), ("él", ["Élan"])):
        assert [word for word in offers(table, f"add {text}") if word in names] == expected
    assert "Goblin" not in offers(table, "add gob")
