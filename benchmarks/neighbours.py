"""How long the heaviest work that the limits allow holds up another table on the same server.

Run it with the Python in .venv, perhaps with the names of the rows to run. It fails if one is over the limit.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import httpx
import tables
from tables import Table
from websockets.asyncio.client import connect

from fracas import Fight
from fracas.home.access import Access

MOST = 0.5  # seconds
HEAVY = "heavy"
ARMED = 'hp=99999999 ac=12 attack="sword +5 1d8"'
CROWD = f"add Ada pc {ARMED}\nadd 999 Zib {ARMED}"
MAP = f"zone Hall\nadd 6 Hero pc zone=Hall {ARMED}\nadd 994 Zib zone=Hall {ARMED} init=99\nstart"
BLOWS = "damage Zib 1\n" * 90  # nearly all the events that a step may have
Work = Callable[[], object]


def lines(form: str, count: int) -> str:
    return "".join(f"{form.format(number)}\n" for number in range(count))


class Neighbour:
    """The GM of the heavy table. Each method gives work that is ready to be timed."""

    def __init__(self, port: int, home: Path) -> None:
        self.home, self.output, self.token = home, home / "output", Access().gm_token()
        headers = {"Authorization": f"Bearer {self.token}"}
        self.client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}/api", headers=headers, trust_env=False, timeout=900
        )

    def fight(self, *steps: str) -> None:
        self.client.post("/private/fights/remove", json={"name": HEAVY})
        with Fight.create(HEAVY, seed=1) as fight:
            for step in steps:
                fight.do(step)

    def sends(self, text: str, refused: bool = False) -> Work:
        def send() -> None:
            reply = self.client.post(f"/commands?fight={HEAVY}", json={"text": text})
            assert "too much work" in reply.text if refused else reply.is_success, reply.text[:300]

        return send

    def asks(self, route: str, body: dict[str, str] | None = None, content: bytes | None = None) -> Work:
        method = "GET" if body is None and content is None else "POST"
        return lambda: self.client.request(method, f"/private/{route}", json=body, content=content).raise_for_status()

    def types(self, *arguments: str | Path, text: str = "") -> Work:
        command = [sys.executable, "-m", "fracas", *map(str, arguments)]

        def run() -> None:
            with self.output.open("wb") as output:
                subprocess.run(command, input=text.encode(), check=True, stdout=output)

        return run


def rows(gm: Neighbour) -> Iterator[tuple[str, str, tuple[str, ...], Work]]:
    """Its name, what it is, the steps of a fresh heavy fight, and the work."""
    started, long = (CROWD, "start"), (CROWD, "start", *[BLOWS] * 6)
    fixtures, export = lines("fixture F{} in Hall", 2_000), gm.home / "heavy.json"
    yield "nothing", "Nothing", (), lambda: time.sleep(3)
    yield "refused", "10,000 `next` among 1,000, which is refused", started, gm.sends("next\n" * 10_000, refused=True)
    yield "next", "1,500 `next` among 1,000", started, gm.sends("next\n" * 1_500)
    bag = ("system troika", *started)
    yield "troika", "875 `next` among 1,000 under `troika`, a step of 35 MB", bag, gm.sends("next\n" * 875)
    undone = (gm.sends("undo"), gm.sends("redo"), gm.asks("fights/remove", {"name": HEAVY}))
    what = "Undoing and redoing that step, and removing its fight"
    yield "troika-undo", what, (*bag, "next\n" * 875), lambda: [work() for work in undone]
    yield "fixtures", "2,000 `fixture` lines", ("zone Hall",), gm.sends(fixtures)
    yield (
        "terminal",
        "2,000 `fixture` lines, from a terminal",
        ("zone Hall",),
        gm.types("do", HEAVY, "-", text=fixtures),
    )
    yield "options", "`options` on a map with 994 foes up", (MAP,), gm.sends("options")
    yield "dice", "900,000 dice", (CROWD,), gm.sends("heal Ada 1000d6\n" * 900)
    yield "blows", "90 blows to each of 999", started, gm.sends(BLOWS)
    yield "effects", "5 effects on each of 1,000", started, gm.sends(lines("effect all mark{}", 5))
    arming = [f'set Zib attack="axe{number} +1 d6"' for number in range(99)]
    yield (
        "attacks",
        "99 attacks given to each of 999, which is refused",
        started,
        gm.sends("\n".join(arming), refused=True),
    )
    armed = " ".join(line.removeprefix("set Zib ") for line in arming[:70])
    yield "line", "70 attacks given to each of 999 in one line", started, gm.sends(f"set Zib {armed}")
    yield "transcript", "A transcript of 540,000 blows", long, gm.asks(f"transcript?fight={HEAVY}&secrets=true")
    yield "post", "A post of 540,000 blows", long, gm.asks(f"post?fight={HEAVY}")
    yield "undo", "Undoing 540,000 blows, and going on", long, lambda: (gm.sends("undo 6")(), gm.sends("next")())
    yield "remove", "Removing a fight of 540,000 blows", long, gm.asks("fights/remove", {"name": HEAVY})
    yield (
        "export",
        "Exporting and restoring 540,000 blows, from a terminal",
        long,
        lambda: (gm.types("export", HEAVY)(), gm.types("restore", gm.output.rename(export), "--name", "restored")()),
    )
    preview = {"text": "next\n" * 1_500, "by": "gm"}
    yield "preview", "A preview of 1,500 `next` among 1,000", started, gm.asks(f"preview?fight={HEAVY}", preview)
    encounter = lines("zone Z{}", 500) + lines("add Imp{}x hp=1d8", 1_000) + lines("place Imp{}x Z1", 1_000) + "start"
    (file := gm.home / "biggest.fracas").write_text(encounter)
    yield (
        "new",
        "A new fight of 500 zones and 1,000 foes, from a terminal",
        (),
        gm.types("new", "biggest", "--from", file),
    )
    sheet = "name,hp,ac,attack\n" + lines("Beast {}x,9,12,bite +3 1d6", 20_000)
    yield "import", "Importing 20,000 creatures", (), gm.asks("library?file=beasts.csv", content=sheet.encode())


async def watch(port: int, token: str) -> None:
    """The heavy table has a screen too, whose views the server has to make."""
    async with connect(f"ws://127.0.0.1:{port}/api/live?fight={HEAVY}", proxy=None, max_size=None) as screen:
        await screen.send(token)
        while True:
            await screen.recv(decode=False)


async def measure(port: int, home: Path, wanted: list[str]) -> bool:
    table, gm, held = Table(port, "light", 7), Neighbour(port, home), True
    every = {row[0]: row for row in rows(gm)}
    if unknown := [name for name in wanted if name not in every]:
        print(f"There is no row called '{unknown[0]}'. The rows are: {' '.join(every)}", file=sys.stderr)
        return False
    print("| Row | One table's work | It took | The other's longest delay |\n| --- | --- | --- | --- |")
    async with AsyncExitStack() as stack:
        await table.sit_down(stack)
        for name, what, steps, work in (every[name] for name in wanted or every):
            await asyncio.to_thread(gm.fight, *steps)
            screen = asyncio.create_task(watch(port, gm.token))
            start, delays = time.perf_counter(), []
            working = asyncio.create_task(asyncio.to_thread(work))
            while not working.done():
                delays.append(await table.command())
                await asyncio.sleep(0.02)  # within a link's rate
            await working
            taken = time.perf_counter() - start
            for _ in range(40):  # while the heavy table's view is being made
                delays.append(await table.command())
                await asyncio.sleep(0.02)
            screen.cancel()
            with suppress(asyncio.CancelledError):
                await screen
            held &= max(delays) <= MOST
            verdict = " MISSED" if max(delays) > MOST else ""
            print(f"| `{name}` | {what} | {taken:.1f} s | {max(delays) * 1000:.0f} ms |{verdict}", flush=True)
    return held


def main() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["FRACAS_HOME"] = home
        with tables.server() as server:
            return int(not asyncio.run(measure(server.port, Path(home), sys.argv[1:])))


if __name__ == "__main__":
    sys.exit(main())
