"""Push each screen its whole view when it connects, and whenever that view changes."""

import asyncio
from collections import OrderedDict
from contextlib import suppress

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from fracas.model.errors import Refused
from fracas.table.access import Access, Pass
from fracas.table.remote import RemoteFight

BEAT = 2.0  # seconds, by which a sleeping phone finds that its socket has died
POLL = 0.25  # seconds, for changes made from the command line
MOST_ON_A_LINK = 20
MOST_OPEN = 200  # fights that nobody is watching
GONE = 4401  # the link is wrong or revoked, so connecting again is no use
BUSY = 1013


class Screen:
    """Only the latest view waits to be sent, so a slow phone holds nobody up and costs no memory."""

    def __init__(self, token: str, holder: Pass) -> None:
        self.token, self.holder = token, holder
        self.revision, self.latest = -1, b""
        self.changed = asyncio.Event()
        self.gone = False


class Room:
    """One fight and the screens that are watching it."""

    def __init__(self, fight: RemoteFight, access: Access) -> None:
        self.fight, self.access = fight, access
        self.screens: list[Screen] = []
        self.stirred = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def admit(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.stirred.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        while self.screens:
            self.stirred.clear()
            with suppress(Refused):  # the database is busy or failing, and the next command will say so
                for screen in await run_in_threadpool(self._update, list(self.screens)):
                    screen.changed.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL):
                    await self.stirred.wait()

    def _update(self, screens: list[Screen]) -> list[Screen]:
        for screen in screens:  # first, so that a revoked link gets no view, and hears of a fight that is removed
            screen.gone |= self.access.pass_of(screen.token) is None
        revisions = self.fight.revisions()
        behind = [each for each in screens if not each.gone and each.revision != revisions[each.holder.role]]
        for screen, snapshot in zip(
            behind, self.fight.snapshots([each.holder for each in behind]) if behind else (), strict=True
        ):
            screen.revision = snapshot.revision if snapshot else revisions[screen.holder.role]
            screen.latest = msgspec.json.encode({"type": "view", "snapshot": snapshot})
        return behind + [each for each in screens if each.gone]


class Rooms:
    def __init__(self, access: Access) -> None:
        self.access = access
        self._rooms: OrderedDict[str, Room] = OrderedDict()

    async def of(self, fight: str) -> Room:
        """Raises Refused if there is no such fight."""
        key = " ".join(fight.casefold().split())
        if key not in self._rooms:
            opened = await run_in_threadpool(RemoteFight.open, fight)
            self._rooms.setdefault(key, Room(opened, self.access))
        self._rooms.move_to_end(key)
        if len(self._rooms) > MOST_OPEN:
            for idle in [name for name, room in self._rooms.items() if not room.screens and name != key][:-MOST_OPEN]:
                del self._rooms[idle]
        return self._rooms[key]

    async def serve(self, socket: WebSocket, fight: str) -> None:
        """The first message is the link's token, which keeps it out of any proxy's log."""
        await socket.accept()
        with suppress(WebSocketDisconnect, RuntimeError):
            try:
                async with asyncio.timeout(5):
                    token = (await socket.receive()).get("text") or ""
                holder = await run_in_threadpool(self.access.pass_of, token)
                room = await self.of(holder.fight or fight) if holder and holder.role != "join" else None
            except TimeoutError:
                await socket.close(BUSY)
                return
            except Refused:
                holder = room = None
            if holder is None or room is None:
                await socket.close(GONE)
            elif sum(each.token == token for each in room.screens) >= MOST_ON_A_LINK:
                await socket.close(BUSY)
            else:
                await _show(socket, room, Screen(token, holder))


async def _show(socket: WebSocket, room: Room, screen: Screen) -> None:
    room.admit(screen)
    closed = asyncio.ensure_future(socket.receive())  # a screen has nothing more to say but goodbye
    closed.add_done_callback(lambda _: screen.changed.set())
    try:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT):
                    await screen.changed.wait()
            if closed.done() or screen.gone:
                await socket.close(GONE if screen.gone else 1000)
                return
            news = screen.changed.is_set()
            screen.changed.clear()
            await socket.send_text(screen.latest.decode() if news else '{"type":"beat"}')
    finally:
        closed.cancel()
        room.screens.remove(screen)
