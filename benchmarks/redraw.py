"""The GM screen after a command, with 200 combatants against 20. It needs Chromium, and fails past a limit."""

import os
import shutil
import statistics
import sys
import tempfile
import time
from itertools import product
from string import ascii_lowercase

import tables
from measure import Ratio
from playwright.sync_api import Browser, sync_playwright

from fracas import Fight
from fracas.home.access import Access

FEW, MANY, MOST, TURNS = 20, 200, 10, 21
MAP = "zone Gate\nzone Yard\nborder Gate Yard\nplace party Gate\nplace foes Yard"
# Sends a command, and resolves once its snapshot, its cards and their chances have all been painted.
REDRAWN = """async (text) => {
    const { state, run } = await import("/static/gm/state.js");
    const { revision } = state.snapshot;
    const drawn = new Promise((resolve) =>
        addEventListener("redraw", function check() {
            if (state.snapshot.revision === revision || !document.querySelector("#turn[aria-busy=false]")) return;
            removeEventListener("redraw", check);
            resolve();
        }),
    );
    if (!(await run(text))) throw new Error(state.refusal);
    await drawn;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""


def cast(count: int) -> str:
    """No two foes are of a kind, so none folds away, and every one is a target of whoever is up."""
    names = ["Zib" + "".join(letters) for letters in product(ascii_lowercase, repeat=2)][: count - 1]
    foes = "\n".join(f"add {name} hp=900 ac=12" for name in names)
    return f'system players-first\nadd Ada pc hp=900 attack="bow +5 1d8 range 90"\n{foes}'


class Screen:
    def __init__(self, browser: Browser, port: int, name: str, commands: str) -> None:
        Fight.create(name, f"{commands}\nstart", seed=1).close()
        self.page = browser.new_page(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
        self.page.goto(f"http://127.0.0.1:{port}/gm/{Access().gm_token()}/fight?name={name}")
        self.page.wait_for_selector("#turn[aria-busy=false]")
        self.meter = self.page.context.new_cdp_session(self.page)
        self.meter.send("Performance.enable", {"timeDomain": "threadTicks"})
        self.work, self.waits = list[float](), list[float]()

    def _worked(self) -> float:
        """Seconds of processor time in the page's main thread: script, style, layout and paint."""
        metrics = self.meter.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    def command(self) -> None:
        worked, start = self._worked(), time.perf_counter()
        self.page.evaluate(REDRAWN, "damage Zibaa 1")
        self.waits.append(time.perf_counter() - start)
        self.work.append(self._worked() - worked)


def measure(browser: Browser, port: int, where: str, more: str) -> list[Ratio]:
    few, many = (Screen(browser, port, f"{where} {count}", f"{cast(count)}\n{more}") for count in (FEW, MANY))
    for _ in range(TURNS):
        few.command()
        many.command()
    for each in (few, many):
        each.page.close()
    sizes, median = f"with {MANY} combatants, against {FEW}, {where}", statistics.median
    return [
        Ratio(f"The page's work {sizes}", median(few.work), median(many.work), MOST),
        Ratio(f"From the command to the paint {sizes}", median(few.waits), median(many.waits), MOST),
    ]


def main() -> int:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome", "chromium-headless-shell")
    path = os.environ.get("FRACAS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["FRACAS_HOME"] = home
        with tables.server() as server, sync_playwright() as playwright:
            quiet = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
            browser = playwright.chromium.launch(executable_path=path, args=quiet)
            ratios = [
                *measure(browser, server.port, "with no map", ""),
                *measure(browser, server.port, "on a map", MAP),
            ]
    print("| What | Median times | Ratio | Limit |\n| --- | --- | --- | --- |", *ratios, sep="\n")
    return int(not all(each.holds for each in ratios))


if __name__ == "__main__":
    sys.exit(main())
