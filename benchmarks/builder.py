"""How soon the encounter builder has a verdict, and what that costs typing and a table. It needs Chromium.

It fails past a limit.
"""

import os
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import tables
from playwright.sync_api import Browser, sync_playwright

from fracas import Fight
from fracas.home import catalog
from fracas.home.access import Access
from fracas.home.library import open_library
from fracas.model.creature import Encounter

TURNS, MOST_SECONDS, MOST_SLOWER = 9, 2, 3
CASTERS = "".join(f'add {each.title()} pc like="{each} 5"\n' for each in ("fighter", "cleric", "wizard", "bard"))
ENCOUNTERS = {
    "Weapons only (Ambush)": catalog.examples()["ambush"],
    "A map (Mill)": catalog.examples()["mill"],
    "Four characters of level 5, against a mage and goblins": f"{CASTERS}add 5 Goblin\nadd Mage source=srd\n",
    "The dragon fight, with goblins": "add 3 Goblin\n" + Path(__file__).with_name("dragon.fracas").read_text("utf-8"),
}
# Types a count. Gives the seconds until the page has new figures, and until it has the last.
CHANGE = """async (count) => {
    const until = async (selector) => {
        while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
        return (performance.now() - start) / 1000;
    };
    const box = document.querySelector("input[name=count]"), start = performance.now();
    box.value = count;
    box.dispatchEvent(new Event("input"));
    const key = (performance.now() - start) / 1000;
    return [key, await until(".figures:not([data-old])"), await until(".verdict[data-stage=settled]")];
}"""


@contextmanager
def playing(port: int, delays: list[float]) -> Iterator[None]:
    """A table on the same server sends commands 50 ms apart, and notes how long each takes."""
    over, headers = threading.Event(), {"Authorization": f"Bearer {Access().gm_token()}"}

    def play() -> None:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, trust_env=False, timeout=60) as client:
            while not over.wait(0.05):
                start = time.perf_counter()
                client.post("/api/commands?fight=table", json={"text": "damage Hero 1 1"}).raise_for_status()
                delays.append(time.perf_counter() - start)

    (thread := threading.Thread(target=play)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def measure(browser: Browser, port: int, name: str) -> tuple[str, bool]:
    page = browser.new_page(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
    page.goto(f"http://127.0.0.1:{port}/gm/{Access().gm_token()}/encounters?edit={name}")
    page.wait_for_selector(".verdict[data-stage=settled]", timeout=1_800_000)  # the kernel may have to be compiled
    if slow := page.locator(".verdict [data-tone=warn]").all_inner_texts():
        raise SystemExit(slow[0])
    times, busy, idle = [], list[float](), list[float]()
    for turn in range(TURNS):
        with playing(port, busy):
            times.append(page.evaluate(CHANGE, str(2 + turn % 2 * 2)))
        with playing(port, idle):
            time.sleep(1)
    page.close()
    (keys, firsts, lasts), median = zip(*times, strict=True), statistics.median
    slower = median(busy) / median(idle)
    row = (
        f"| {name} | {median(firsts):.2f} s / {max(firsts):.2f} s | {median(lasts):.1f} s "
        f"| {1000 * median(keys):.0f} ms "
        f"| {1000 * median(busy):.1f} ms / {1000 * median(idle):.1f} ms | {slower:.2f} |"
    )
    return row, max(firsts) <= MOST_SECONDS and slower <= MOST_SLOWER


def main() -> int:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome", "chromium-headless-shell")
    path = os.environ.get("FRACAS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["FRACAS_HOME"] = home
        Fight.create("table", tables.CAST, seed=1).close()
        with open_library(write=True) as library:
            for name, commands in ENCOUNTERS.items():
                library.keep_encounter(Encounter(name, commands))
        with tables.server() as server, sync_playwright() as playwright:
            quiet = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
            browser = playwright.chromium.launch(executable_path=path, args=quiet)
            rows = [measure(browser, server.port, name) for name in ENCOUNTERS]
    print("| Encounter | First figures, median / worst | All 20,000 | The key | A table, during / after | Ratio |")
    print("| --- | --- | --- | --- | --- | --- |", *(row for row, _ in rows), sep="\n")
    return int(not all(holds for _, holds in rows))


if __name__ == "__main__":
    sys.exit(main())
