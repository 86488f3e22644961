"""Fetching, from a server on this machine that serves pages of Open5e's shape."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from helpers import fracas

from fracas import StorageError
from fracas.library import fetching

STALL = "stall"


def monster(name):
    bite = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
    return {
        "slug": name.lower(), "name": name, "armor_class": 12, "hit_points": 9, "hit_dice": "2d8", "dexterity": 14,
        "actions": [{"name": "Bite", "desc": bite}], "document__slug": "test", "document__title": "Test Tome",
    }  # fmt: skip


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        server, page = self.server, int(parse_qs(urlsplit(self.path).query).get("page", ["1"])[0])
        server.asked.append(page)
        trouble = server.troubles[page].pop(0) if server.troubles.get(page) else 200
        if trouble == STALL:
            server.over.wait()
            return
        following = f"{server.link}?page={server.after(page)}" if server.after(page) else None
        results = [monster(f"Snapper{page}{each}") for each in "ab"]
        body = json.dumps({"count": 6, "next": following, "previous": None, "results": results}).encode()
        self.send_response(trouble)
        self.send_header("Retry-After", "7")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Pages) as server:
        server.url = server.link = f"http://127.0.0.1:{server.server_port}/v1/monsters/"
        server.asked, server.troubles, server.pauses, server.over = [], {}, [], threading.Event()
        server.after = lambda page: page + 1 if page < 3 else None
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield server
        server.over.set()
        server.shutdown()


def fetch(server, monkeypatch):
    """The progress that was reported."""
    monkeypatch.setattr(fetching.time, "sleep", server.pauses.append)
    progress = []
    list(fetching.documents_at(server.url, "", "", lambda *told: progress.append(told)))
    return progress


def test_one_command_follows_the_pages_and_a_second_adds_nothing(server):
    assert "6 new" in fracas("library", "fetch", server.url)
    assert "6 already there" in fracas("import", server.url)
    assert "Snapper3b (5e, Test Tome)" in fracas("library", "show", "snapper3b")


def test_errors_a_rate_limit_and_silence_are_tried_again(server, monkeypatch):
    monkeypatch.setattr(fetching, "TIMEOUT", 2)
    server.troubles = {1: [429], 3: [STALL]}
    assert fetch(server, monkeypatch) == [(2, 6), (4, 6), (6, 6)]
    assert (server.asked, server.pauses) == ([1, 1, 2, 3, 3], [7, 1])


def test_it_gives_up_after_four_tries(server, monkeypatch):
    server.troubles = {2: [503] * 9}
    with pytest.raises(StorageError, match="503"):
        fetch(server, monkeypatch)
    assert server.asked == [1, 2, 2, 2, 2]


def test_the_pages_before_a_failure_are_kept(server):
    server.troubles = {3: [404]}
    assert "404" in fracas("import", server.url, status=1)
    assert (server.asked, fracas("library", "--source", "Test Tome").count("Snapper")) == ([1, 2, 3], 4)


def test_pages_that_go_round_in_a_circle(server, monkeypatch):
    server.after = lambda page: 2
    with pytest.raises(StorageError, match="without end"):
        fetch(server, monkeypatch)


def test_a_link_is_followed_on_the_first_server_whatever_it_says(server, monkeypatch):
    server.link = server.url.replace("http:", "https:")  # which this server does not speak
    assert fetch(server, monkeypatch)[-1] == (6, 6)


def test_an_answer_that_is_too_large(server, monkeypatch):
    monkeypatch.setattr(fetching, "MOST_BYTES", 100)
    with pytest.raises(StorageError, match="larger"):
        fetch(server, monkeypatch)
