"""Make the manual's pictures anew, on a real server in Chromium: a seeded fight, and the walk of `first_fight`.

`python scripts/screenshots.py [FOLDER]` writes them to `docs/pictures`, or there. Your own fights are not touched.
"""

import io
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
from first_fight import Walk
from PIL import Image
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from fracas import Fight
from fracas.home.access import Access
from fracas.web.addresses import Addresses

HOST = "table.test"  # so that no picture has an address of this machine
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
    name: str
    link: str
    width: int
    height: int
    scheme: Literal["light", "dark"]
    has_news: bool = False  # a phone that is new to the fight starts with its log


@contextmanager
def serving() -> Iterator[Addresses]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    origin = f"http://{HOST}:{port}"
    serve = [sys.executable, "-m", "fracas", "serve", "--port", str(port), "--no-browser", "--public-url", origin]
    with subprocess.Popen(serve, stdout=subprocess.DEVNULL) as server:
        try:
            while not _answers(port):
                if server.poll() is not None:
                    sys.exit("The server did not start.")
                time.sleep(0.1)
            yield Addresses.of(port, public_url=origin)
        finally:
            server.kill()


def _answers(port: int) -> bool:
    try:
        return httpx.get(f"http://127.0.0.1:{port}", trust_env=False).is_success
    except httpx.TransportError:
        return False


def save(what: Page | Locator, file: Path) -> None:
    page = what if isinstance(what, Page) else what.page
    page.wait_for_timeout(1000)  # for what the page fetches after it has drawn
    Image.open(io.BytesIO(what.screenshot())).convert("RGB").save(file, quality=75, method=6)
    print(file)


def visit(browser: Browser, shot: Shot) -> Page:
    page = browser.new_page(
        viewport={"width": shot.width, "height": shot.height},
        color_scheme=shot.scheme,
        reduced_motion="reduce",
    )
    page.goto(shot.link)
    return page


def picture_the_first_fight(browser: Browser, addresses: Addresses, folder: Path) -> None:
    Walk(
        visit(browser, Shot("", addresses.home(Access().gm_token()), 1280, 760, "light")),
        scan=lambda link: visit(browser, Shot("", link, 360, 680, "light")),
        picture=lambda name, what: save(what, folder / f"first-{name}.webp"),
    ).all_the_way()


def picture_the_mill(browser: Browser, addresses: Addresses, folder: Path) -> None:
    with Fight.create(NAME, seed=SEED) as fight:
        for line in SCENE.splitlines():
            fight.do(line)
    links = addresses.links(Access().tokens(NAME))
    for shot in (
        Shot("gm-screen", links.gm, 1920, 1000, "dark"),
        Shot("phone", links.players["Bram"], 360, 720, "light", has_news=True),
        Shot("display", links.table, 1280, 720, "dark"),
    ):
        page = visit(browser, shot)
        page.locator(".avatar").first.wait_for()
        if shot.has_news:
            page.get_by_role("button", name="Got it").click()
        save(page, folder / f"{shot.name}.webp")
        page.close()


def main(folder: Path) -> None:
    with serving() as addresses, sync_playwright() as playwright:
        path = os.environ.get("FRACAS_CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUMS)), None)
        only_here = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking", "--no-proxy-server", only_here]
        )
        picture_the_first_fight(browser, addresses, folder)
        picture_the_mill(browser, addresses, folder)
        browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRACAS_HOME"] = scratch
        main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs/pictures")
