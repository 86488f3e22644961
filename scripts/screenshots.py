"""Make the README's pictures anew, from a seeded fight on a real server in Chromium.

`python scripts/screenshots.py [FOLDER]` writes them to `docs/pictures`, or there. Your own fights are not touched.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

import httpx
from environment import CHROMIUMS, ROOT
from playwright.sync_api import Browser, sync_playwright

from fracas import Fight
from fracas.home.access import Access
from fracas.web.addresses import Addresses

NAME, SEED = "The old mill", 4
SCENE = """zone Lane
zone Yard
zone Mill floor
border Lane Yard
border Yard Mill floor sight=cover
fixture Cart in Yard cover
add Ada pc like="fighter 5" zone=Lane
add Bram pc like="cleric 5" zone=Lane
add Cyra pc like="wizard 5" zone=Lane
add 2 bugbear zone="Mill floor"
add ogre zone=Yard
add goblin zone="Mill floor"
add 2 wolf zone=Yard
dice typed
start
roll Ada nat 19
roll Cyra nat 17
roll Bram nat 14
roll Bugbear nat 9
roll Ogre nat 4
roll Goblin nat 6
roll Wolf nat 3
dice auto
Ada: charge Ogre
effect Ogre prone
next
Cyra: cast fireball on Bugbear, Goblin
next"""


class Shot(NamedTuple):
    file: str
    link: str
    width: int
    height: int
    scheme: Literal["light", "dark"]
    scale: float = 1
    has_news: bool = False  # a phone that is new to the fight starts with its log


@contextmanager
def serving() -> Iterator[Addresses]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    serve = [sys.executable, "-m", "fracas", "serve", "--port", str(port), "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.DEVNULL) as server:
        try:
            while not _answers(port):
                if server.poll() is not None:
                    sys.exit("The server did not start.")
                time.sleep(0.1)
            yield Addresses.of(port)
        finally:
            server.kill()


def _answers(port: int) -> bool:
    try:
        return httpx.get(f"http://127.0.0.1:{port}", trust_env=False).is_success
    except httpx.TransportError:
        return False


def take(browser: Browser, shot: Shot, folder: Path) -> None:
    page = browser.new_page(
        viewport={"width": shot.width, "height": shot.height},
        color_scheme=shot.scheme,
        device_scale_factor=shot.scale,
        reduced_motion="reduce",
    )
    page.goto(shot.link)
    page.locator(".avatar").first.wait_for()
    if shot.has_news:
        page.get_by_role("button", name="Got it").click()
    page.wait_for_load_state("networkidle")
    page.screenshot(path=folder / shot.file)
    page.close()


def main(folder: Path) -> None:
    with Fight.create(NAME, seed=SEED) as fight:
        for line in SCENE.splitlines():
            fight.do(line)
    with serving() as addresses, sync_playwright() as playwright:
        links = addresses.links(Access().tokens(NAME))
        path = os.environ.get("FRACAS_CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUMS)), None)
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
        for shot in (
            Shot("gm-screen.png", links.gm, 1920, 1000, "dark"),
            Shot("phone.png", links.players["Bram"], 360, 720, "light", 1.5, has_news=True),
            Shot("display.png", links.table, 1280, 720, "dark"),
        ):
            take(browser, shot, folder)
            print(folder / shot.file)
        browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRACAS_HOME"] = scratch
        main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs/pictures")
