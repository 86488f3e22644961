"""A real server on loopback, with tables of viewers."""

import asyncio
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from typing import NamedTuple

import httpx
import msgspec
from measure import Ratio, compare
from websockets.asyncio.client import ClientConnection, connect

from fracas import Fight
from fracas.fight.ledger import LOG
from fracas.home.access import Access

CAST = "add 5 Hero pc hp=100000 ac=12\nadd 12 Zib hp=9 ac=12\nstart"


class Hurt(msgspec.Struct):
    damage: int | None


class View(msgspec.Struct):
    combatants: list[Hurt]


class Snapshot(msgspec.Struct):
    view: View


class Message(msgspec.Struct):
    """Only what is checked is decoded, since these viewers take their time from the server's machine."""

    snapshot: Snapshot | None = None


MESSAGE = msgspec.json.Decoder(Message)


class Server(NamedTuple):
    port: int
    pid: int


@contextmanager
def server() -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen(
        [sys.executable, "-m", "fracas", "serve", "--no-browser", "--port", str(port)], stdout=subprocess.PIPE
    ) as process:
        assert process.stdout is not None
        process.stdout.readline()  # it is listening by the time that it prints
        try:
            yield Server(port, process.pid)
        finally:
            process.kill()


class Table:
    """The GM, the display and five players, or the first few of those."""

    def __init__(self, port: int, name: str, viewers: int) -> None:
        with Fight.create(name, CAST, seed=1) as fight:
            for _ in range(LOG):  # so that each snapshot has all the log that it can hold
                fight.do("damage Hero 2 1")
        tokens = Access().tokens(name)
        self.port, self.name, self.damage = port, name, 0
        self.player = tokens.players["Hero 1"]
        self.tokens = [tokens.gm, tokens.table, *tokens.players.values()][:viewers]
        self.sockets: list[ClientConnection] = []

    async def sit_down(self, stack: AsyncExitStack) -> None:
        self.client = await stack.enter_async_context(httpx.AsyncClient(trust_env=False, timeout=60))
        self.sockets = []
        for token in self.tokens:
            address = f"ws://127.0.0.1:{self.port}/api/live?fight={self.name}"
            self.sockets.append(
                await stack.enter_async_context(connect(address, proxy=None, open_timeout=60, max_queue=None))
            )
            await self.sockets[-1].send(token)
        await self._all_have_seen()

    async def command(self) -> float:
        """Returns the seconds until every viewer had the result."""
        start = time.perf_counter()
        self.damage += 1
        reply = await self.client.post(
            f"http://127.0.0.1:{self.port}/api/commands",
            json={"text": "damage Hero 1 1"},
            headers={"Authorization": f"Bearer {self.player}"},
        )
        reply.raise_for_status()
        await self._all_have_seen()
        return time.perf_counter() - start

    async def _all_have_seen(self) -> None:
        async with asyncio.timeout(60):
            for viewer in self.sockets:
                while (snapshot := MESSAGE.decode(await viewer.recv(decode=False)).snapshot) is None:
                    pass
                assert snapshot.view.combatants[0].damage == self.damage, "an update was lost"


def fan_out(port: int) -> Ratio:
    with asyncio.Runner() as runner:
        stack, one, seven = AsyncExitStack(), Table(port, "one", 1), Table(port, "seven", 7)
        for table in (one, seven):
            runner.run(table.sit_down(stack))
        what = "A command reaching 7 viewers, against 1"
        ratio = compare(what, lambda: runner.run(one.command()), lambda: runner.run(seven.command()), 3, 150)
        runner.run(stack.aclose())
    return ratio
