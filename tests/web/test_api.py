"""The server without a browser: who may do what, and commands that come twice or late."""

import json
import re
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient
from helpers import fracas
from served import route
from starlette.websockets import WebSocketDisconnect

from fracas import Fight
from fracas.home.access import Access
from fracas.web import guard, live
from fracas.web.addresses import Addresses
from fracas.web.app import ROUTERS, STATIC, create_app

CAST = """system wfrp-effective
add Ada pc hp=20 i=60 a=3 attack="sword +5 1d8"
add Bo pc hp=9 i=10
add Grik hp=4321 i=20 ac=10 note="fears goats"
add Stalker hidden i=5
start"""


class Table:
    def __init__(self, client):
        self.client, self.fight = client, Fight.create("night", CAST, seed=1)
        tokens = Access().tokens("night")
        self.tokens = {"gm": tokens.gm, "table": tokens.table, "join": tokens.join, **tokens.players}

    def ask(self, who, path, body=None, **more):
        headers = {"Authorization": f"Bearer {self.tokens.get(who, who)}"} | more.pop("headers", {})
        method = "GET" if body is None and "content" not in more else "POST"
        return self.client.request(method, f"{route(path)}?fight=night", json=body, headers=headers, **more)

    @contextmanager
    def watch(self, who):
        with self.client.websocket_connect("ws://localhost/api/live?fight=night") as socket:
            socket.send_text(self.tokens.get(who, who))
            yield socket


def snapshot(socket):
    while (message := socket.receive_json())["type"] != "view":
        pass
    return message["snapshot"]


@pytest.fixture
def table():
    with TestClient(create_app(Addresses.of(7331)), base_url="http://localhost") as client:
        yield Table(client)


def test_without_a_link_nothing_is_shown_and_each_link_has_its_own_routes(table):
    routes = [(each.path, each.methods) for router in ROUTERS for each in router.routes]
    theirs = {"x" * 24: [], "table": ["view", "transcript"], "join": ["characters"]}
    theirs["Ada"] = ["view", "transcript", "commands", "completions", "sheet", "faces", "news", "bookmark"]
    for who, allowed in theirs.items():
        for path, methods in routes:
            if who in ("join", "Ada") and "/character" in path and not path.endswith("characters"):
                continue  # theirs too, but with other bodies: see test_own_characters.py
            for method in methods:
                body = (
                    {"text": "help", "name": "Ada", "fight": "night", "entries": 0, "undos": 0}
                    if method == "POST"
                    else None
                )
                headers = {"Authorization": f"Bearer {table.tokens.get(who, who)}"}
                reply = table.client.request(method, f"{path}?fight=night&text=&who=Ada", json=body, headers=headers)
                assert reply.status_code in ((200,) if path in map(route, allowed) else (401, 403)), (
                    who,
                    path,
                )
    assert table.client.get(f"/gm/{table.tokens['Ada']}").status_code == 404


def test_a_player_s_link_opens_only_its_own_fight_and_character(table):
    Fight.create("other", "add Zed pc").close()
    other = table.client.get("/api/view?fight=other", headers={"Authorization": f"Bearer {table.tokens['Ada']}"})
    assert other.json()["fight"] == "night"
    assert table.ask("Bo", "commands", {"text": "done Ada"}).status_code == 422
    table.fight.do("rename Ada Adah")
    assert table.ask("Ada", "view").json()["you"] == "Adah"
    table.fight.do("remove Adah")
    assert table.ask("Ada", "view").status_code == 404


def test_a_command_that_comes_twice_or_late_is_done_once(table):
    turn = table.ask("Ada", "view").json()["turn"]
    sent = [table.ask("Ada", "commands", {"text": "done", "key": key, "turn": turn}) for key in ("a", "a", "b")]
    assert [reply.status_code for reply in sent] == [200, 200, 409]  # though Ada is up again
    assert [step.when for step in table.fight.view().steps[:3]] == ["past", "now", "ahead"]
    table.fight.do("dice typed\nattack Grik")
    seen = table.ask("Ada", "view").json()
    answers = [table.ask("Ada", "commands", {"text": "roll 8", "ask": seen["ask_ids"][0]}) for _ in range(2)]
    assert ([reply.status_code for reply in answers], seen["my_asks"]) == ([200, 409], [0])
    assert table.ask("Bo", "view").json()["my_asks"] == []


def test_a_change_from_elsewhere_is_pushed_and_a_hidden_one_is_not(table):
    with table.watch("Bo") as phone, table.watch("gm") as laptop:
        first, _ = snapshot(phone), snapshot(laptop)
        table.fight.do("damage Stalker 3")
        assert snapshot(laptop)["undo"] == "damage Stalker 3"
        table.fight.do("damage Bo 1")
        second = snapshot(phone)
    assert (second["revision"], second["view"]["combatants"][1]["hp"]) == (first["revision"] + 1, 8)
    assert [word for word in ("Stalker", "4321", "goats") if word in json.dumps([first, second])] == []


def test_links_last_until_they_are_revoked(table):
    before = json.loads(fracas("links", "night", "--port", 9000, "--json"))
    assert before["players"]["Ada"] == f"http://127.0.0.1:9000/player/{table.tokens['Ada']}"
    with table.watch("Ada") as phone:
        snapshot(phone)
        after = json.loads(fracas("links", "night", "--port", 9000, "--revoke", "ada", "--json"))
        with pytest.raises(WebSocketDisconnect) as closed:
            snapshot(phone)
    assert closed.value.code == live.GONE
    assert [key for key in before if before[key] != after[key]] == ["join", "players"]
    assert (table.ask("Ada", "view").status_code, table.ask("Bo", "view").status_code) == (401, 200)


def test_host_origin_and_headers(table):
    assert table.ask("gm", "view", headers={"Host": "evil.example"}).status_code == 403
    assert table.ask("gm", "view", headers={"Host": "192.168.1.5"}).status_code == 403  # without --lan
    assert table.ask("gm", "commands", {"text": "next"}, headers={"Origin": "http://evil.example"}).status_code == 403
    with pytest.raises(WebSocketDisconnect):
        table.client.websocket_connect("ws://localhost/api/live", headers={"Origin": "null"}).__enter__()
    headers = table.ask("gm", "view", headers={"Origin": "http://localhost"}).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert (headers["referrer-policy"], headers["cache-control"]) == ("no-referrer", "no-store")
    assert Addresses(7331, True, "", "").answers_to("192.168.1.5:7331")


def test_size_rate_and_connections_are_bounded(table, monkeypatch):
    assert table.ask("Ada", "commands", {"text": "x" * guard.MOST_BODY}).status_code == 413
    assert table.ask("Ada", "commands", {"text": 5}).status_code == 422
    monkeypatch.setattr(live, "MOST_ON_A_LINK", 1)
    with table.watch("Bo") as first:
        snapshot(first)
        with table.watch("Bo") as second, pytest.raises(WebSocketDisconnect):
            snapshot(second)
    monkeypatch.setattr(guard, "BURST", 2)
    monkeypatch.setattr(guard, "PER_SECOND", 0)
    assert [table.ask("Bo", "view").status_code for _ in range(3)] == [200, 200, 429]
    assert table.ask("gm", "view").status_code == 200


def test_preparing(table):
    assert table.ask("gm", "library", content=b"Name,HP,AC\nBogle,9,13").json()["names"] == ["Bogle"]
    assert table.ask("gm", "parties", {"name": "Owls", "fight": "night"}).status_code == 200
    assert table.ask("gm", "encounters", {"name": "night", "fight": "night"}).status_code == 200
    assert table.ask("gm", "fights", {"encounter": "night"}).json() == {"name": "night 2"}
    assert table.ask("gm", "shelves").json()["parties"][1] == {"name": "Owls", "members": ["Ada 20/20", "Bo 9/9"]}
    assert table.ask("gm", "links/join.svg").text.count("<path") > 0


def test_the_api_document_has_the_shape_of_a_snapshot(table):
    whole = table.client.get("/api/openapi.json").json()
    shapes = whole["components"]["schemas"]
    assert set(shapes["Snapshot"]["properties"]) == set(table.ask("Ada", "view").json()) - {"details"}  # not public
    assert set(re.findall(r"#/components/schemas/(\w+)", json.dumps(whole))) == set(shapes)
    assert list(whole["paths"]) == ["/api/view", "/api/commands"]


def test_a_script_keeps_its_lines_and_is_fetched_only_once(table):
    source = (STATIC / "shared/dom.js").read_text(encoding="utf-8").split("\n")
    reply = table.client.get("/static/shared/dom.js")
    code = ["" if line.lstrip().startswith(("/**", "*", "//")) else line.lstrip() for line in source]
    assert reply.text.split("\n") == code != source
    assert table.client.get(reply.url, headers={"If-None-Match": reply.headers["etag"]}).status_code == 304
