import os
import shutil

import pytest
from browsing import COUNT_REQUESTS
from playwright.sync_api import sync_playwright
from served import HOST, Served

# A test can click one place twice faster than a hand would, which the pages take for a double click.
# They forget the last click when something is typed.
EACH_CLICK_IS_MEANT = """addEventListener("pointerdown", () => dispatchEvent(new Event("input")), true);"""
# Milliseconds by which every reply is late. A test that fails with some looks at a page without waiting for it.
LAG = int(os.environ.get("FRACAS_LAG", "0"))


@pytest.fixture
def served(home):
    server = Served()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def browser():
    """A real Chromium, in which the test host is this machine and no other name is anything."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("FRACAS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"]
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=path, args=[*quiet, rules])
        yield browser
        browser.close()


def slow_down(page):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", {"latency": LAG, **unlimited})


@pytest.fixture
def visit(browser, served):
    """Open a link on a device of its own. A script error, or a request to anywhere else, fails the test.

    Nothing moves unless a test asks for `motion`, since drawing it takes a quarter of a test's time.
    """
    contexts, faults = [], []

    def open_page(
        url, size=(1366, 768), scheme="light", touch=False, before=lambda page: None, double_clicks=False, motion=False
    ):
        viewport = {"width": size[0], "height": size[1]}
        reduced = "no-preference" if motion or double_clicks else "reduce"
        device = browser.new_context(viewport=viewport, color_scheme=scheme, has_touch=touch, reduced_motion=reduced)
        contexts.append(device)
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        own = (served.origin, "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.add_init_script(COUNT_REQUESTS)
        if LAG:
            slow_down(page)
        if not double_clicks:
            page.add_init_script(EACH_CLICK_IS_MEANT)
        before(page)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
