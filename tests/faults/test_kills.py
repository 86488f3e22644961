"""Writers that are killed at random moments, and writers that work at once."""

import re
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from random import Random

import httpx
import pytest
from effort import TIMES
from served import Served

from fracas import Fight
from fracas.home.access import Access

HP, BLOWS = 10**8, 20
# It loads first and then says so, so that a kill falls in the command and not in Python's start.
READY_CLI = "import sys; from fracas.cli import main; print(flush=True); main()"


def command(number):
    """Its first and last lines name it, and the blows between make it slow enough to be caught half done."""
    return "\n".join([f"damage Grik {number}", *["damage Mog 1"] * BLOWS, f"heal Ada {number}"])


@pytest.fixture
def fight(home):
    with Fight.create("night", f"add Ada pc hp={HP}\nadd Grik hp={HP}\nadd Mog hp={HP}") as fight:
        yield fight
    with closing(sqlite3.connect(home / "fracas.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def applied():
    """The numbers of the commands in the fight, having checked that each is there whole and once."""
    with Fight.open("night") as fight:
        view = fight.view()
    log = "\n".join(view.log)
    begun, ended = (list(map(int, re.findall(words, log))) for words in (r"Grik takes (\d+)", r"healed for (\d+)"))
    assert begun == ended and set(Counter(begun).values()) <= {1}
    assert [who.hp for who in view.combatants[1:]] == [HP - sum(begun), HP - BLOWS * len(begun)]
    return set(begun)


def cli(number):
    run = subprocess.Popen(
        [sys.executable, "-u", "-c", READY_CLI, "do", "night", command(number)], stdout=subprocess.PIPE
    )
    run.stdout.readline()
    return run


def sender(server):
    headers = {"Authorization": f"Bearer {Access().gm_token()}"}
    client = httpx.Client(base_url=server.local, headers=headers, trust_env=False, verify=False, timeout=60)

    def send(number):
        body = {"text": command(number), "key": str(number)}
        while (reply := client.post("/api/commands?fight=night", json=body)).status_code == 429:
            time.sleep(0.1)
        reply.raise_for_status()

    return send


def test_killing_the_command_line(fight):
    dice, acknowledged, window = Random(1), set(), 0.05
    for number in range(1, 20 * TIMES + 1):
        run = cli(number)
        time.sleep(dice.uniform(0, window))
        run.kill()
        done = bool(run.communicate()[0])
        acknowledged |= {number} if done else set()
        window *= 0.8 if done else 1.25  # so that about half are caught, on a machine of any speed
        assert acknowledged <= applied()
    assert 0 < len(acknowledged) < 20 * TIMES


def test_killing_the_server(fight):
    dice, server, numbers, acknowledged, unanswered = Random(2), Served(), count(1), set(), []
    for _ in range(20 * TIMES):
        server.start()
        send = sender(server)
        for number in unanswered or [next(numbers)]:  # as a page does, which must not do it twice
            send(number)
            acknowledged.add(number)
        killer = threading.Timer(dice.uniform(0, 0.1), server.stop)
        killer.start()
        with suppress(httpx.TransportError):
            for number in numbers:
                unanswered = [number]
                send(number)
                acknowledged.add(number)
        killer.join()
        assert acknowledged <= applied() <= {*acknowledged, *unanswered}


def test_the_server_and_several_command_lines_at_once(fight):
    server, numbers = Served(), range(1, 36 * TIMES + 1)
    server.start()
    send = sender(server)

    def write(number):
        if number % 2:
            send(number)
            send(number)
        else:
            run = cli(number)
            assert run.communicate()[0] and run.returncode == 0

    try:
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(write, numbers))
    finally:
        server.stop()
    assert applied() == set(numbers)
