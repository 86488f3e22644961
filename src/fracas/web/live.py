"""Push each screen its whole view when it connects, and whenever that view changes."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from fracas.fight.api import Fight
from fracas.fight.snapshots import snapshots, standing
from fracas.fight.visitor import Visitor
from fracas.home.access import Access
from fracas.home.lookout import Lookout
from fracas.model.errors import Refused
from fracas.web.threads import on_a_thread

BEAT = 2.0  # seconds, by which a sleeping phone finds that its socket has died
POLL = 0.25  # seconds, for changes made from the command line
LARGE = 500_000  # bytes of a view
MOST_ON_A_LINK = 20
MOST_OPEN = 200  # fights that nobody is watching
GONE = 4401  # the link is wrong or revoked, so connecting again is no use
BUSY = 1013

T = TypeVar("T")


class Screen:
    """Only the latest view waits to be sent, so a slow phone holds nobody up and costs no memory."""

    def __init__(self, token: str, holder: Visitor) -> None:
        self.token, self.holder = token, holder
        self.revision, self.latest = -1, b""
        self.woken = asyncio.Event()
        self.has_news = self.gone = False


class Room:
    """One fight and the screens that are watching it."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.screens: list[Screen] = []
        self.opened: set[str] = set()  # the tokens that have had a screen, since a phone that sleeps has none
        self.stirred = asyncio.Event()
        self._busy = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        """One at a time, so that requests that wait for a busy table don't take up the threads that all share."""
        async with self._busy:
            return await on_a_thread(work, *arguments)

    def admit(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.opened.add(screen.token)
        self.stirred.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_up())

    def let_out(self, screen: Screen) -> None:
        self.screens.remove(screen)
        if not self.screens:
            self.stirred.set()  # so that the task ends

    async def _keep_up(self) -> None:
        while self.screens:
            self.stirred.clear()
            try:
                for screen in await self.run(self._update, list(self.screens)):
                    screen.has_news = True
                    screen.woken.set()
                    if len(screen.latest) > LARGE:  # compressing it holds up the event loop, so let others in between
                        await asyncio.sleep(0.05)
            except Refused:  # the database is failing, and the next command will say so
                await asyncio.sleep(POLL)
            else:
                await self.stirred.wait()

    def _update(self, screens: list[Screen]) -> list[Screen]:
        withdrawn, latest = standing(self.fight, [each.token for each in screens])
        for screen in screens:  # first, so that a revoked link gets no view
            screen.gone |= screen.token in withdrawn
        behind = [each for each in screens if not each.gone and each.revision != latest[each.holder.role]]
        for screen, snapshot in zip(
            behind, snapshots(self.fight, [each.holder for each in behind]) if behind else (), strict=True
        ):
            screen.revision = snapshot.revision if snapshot else latest[screen.holder.role]
            screen.latest = msgspec.json.encode({"type": "view", "snapshot": snapshot})
        return behind + [each for each in screens if each.gone]


class Rooms:
    def __init__(self, access: Access) -> None:
        self.access, self._lookout = access, Lookout()
        self._rooms: OrderedDict[str, Room] = OrderedDict()
        self._opening: dict[str, asyncio.Future[Fight]] = {}
        self._tasks: dict[Callable[[], object], asyncio.Task[None]] = {}

    async def of(self, fight: str) -> Room:
        """Raises Refused if there is no such fight."""
        key = " ".join(fight.casefold().split())
        if key not in self._rooms:
            if key not in self._opening:  # once, however many screens come together
                self._opening[key] = on_a_thread(Fight.open, fight)
            try:
                self._rooms.setdefault(key, Room(await asyncio.shield(self._opening[key])))
            finally:
                self._opening.pop(key, None)
        self._rooms.move_to_end(key)
        if len(self._rooms) > MOST_OPEN:
            for idle in [name for name, room in self._rooms.items() if not room.screens and name != key][:-MOST_OPEN]:
                del self._rooms[idle]
        return self._rooms[key]

    def _watched(self) -> list[Room]:
        return [room for room in self._rooms.values() if room.screens]

    async def _watch(self) -> None:
        """One for all the rooms, for what the command line and the courier do."""
        seen = None
        while self._watched():
            with suppress(Refused):  # the database is failing, and the next command will say so
                if (version := await on_a_thread(self._lookout.version)) != seen:
                    await self._look_round()
                    seen = version
            await asyncio.sleep(POLL)

    async def _beat(self) -> None:
        """All screens together, on one timer."""
        while self._watched():
            await asyncio.sleep(BEAT)
            for screen in (each for room in self._watched() for each in room.screens):
                screen.woken.set()

    async def _look_round(self) -> None:
        rooms = self._watched()
        revoked = await on_a_thread(self._lookout.revoked, [each.token for room in rooms for each in room.screens])
        for screen in (each for room in rooms for each in room.screens if each.token in revoked):
            screen.gone = True
            screen.woken.set()
        revisions = await on_a_thread(self._lookout.revisions, [room.fight.name for room in rooms])
        for room in rooms:
            latest = revisions.get(room.fight.name)
            if latest and any(each.revision != latest[each.holder.role] for each in room.screens):
                room.stirred.set()

    async def serve(self, socket: WebSocket, fight: str) -> None:
        """The first message is the link's token, which keeps it out of any proxy's log."""
        await socket.accept()
        with suppress(WebSocketDisconnect, RuntimeError):
            try:
                async with asyncio.timeout(5):
                    token = (await socket.receive()).get("text") or ""
                holder = await on_a_thread(self.access.visitor_with, token)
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
                room.admit(screen := Screen(token, holder))
                for job in (self._watch, self._beat):
                    if job not in self._tasks or self._tasks[job].done():
                        self._tasks[job] = asyncio.create_task(job())
                await _show(socket, room, screen)


async def _show(socket: WebSocket, room: Room, screen: Screen) -> None:
    closed = asyncio.ensure_future(socket.receive())  # a screen has nothing more to say but goodbye
    closed.add_done_callback(lambda _: screen.woken.set())
    try:
        while True:
            await screen.woken.wait()
            screen.woken.clear()
            if closed.done() or screen.gone:
                await socket.close(GONE if screen.gone else 1000)
                return
            news, screen.has_news = screen.has_news, False
            await socket.send_text(screen.latest.decode() if news else '{"type":"beat"}')
    finally:
        closed.cancel()
        room.let_out(screen)
