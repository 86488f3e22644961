"""The main path in a stock Firefox: from the home page, through a turn on a phone, to the display.

Playwright drives only its own build of Firefox, so this goes through Mozilla's Marionette.
"""

import json
import socket

import pytest
from environment import find_firefox
from helpers import picture_file
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from served import HOST

from fracas import Fight
from fracas.home.library import open_library
from fracas.model.creature import Encounter

RAID = """system players-first
option auto_hit=true
add Ada pc like="wizard 5"
add Bo pc hp=20 attack="sword +5 4" source=none
add 2 Zib hp=60 attack="sting +3 1d4" source=none"""
# The test host is this machine. Whatever else Firefox asks for goes to a port that refuses it.
PREFERENCES = {
    "network.dns.localDomains": HOST,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.no_proxies_on": HOST,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
}
# Script errors are kept, and each click is meant: see conftest.py.
WATCH = """const page = window.wrappedJSObject ?? window;
    page.faults = new page.Array();
    page.addEventListener("error", (event) => page.faults.push(event.message));
    page.addEventListener("unhandledrejection", (event) => page.faults.push(String(event.reason)));
    page.addEventListener("pointerdown", () => page.dispatchEvent(new page.Event("input")), true);"""


class Tab:
    def __init__(self, firefox, link):
        self.firefox, self.handle = firefox, firefox.open("window")["handle"]
        firefox.switch_to_window(self.handle)
        firefox.set_window_rect(width=1366, height=850)
        firefox.navigate(link)
        self.watch()

    def watch(self):
        self.firefox.execute_script(WATCH, sandbox=None)

    def _until(self, selector, text, then):
        def attempt(firefox):
            for each in firefox.find_elements(By.CSS_SELECTOR, selector):
                if text.casefold() in each.get_property("textContent").casefold():
                    return then(each) is not False
            return False

        self.firefox.switch_to_window(self.handle)
        redrawn = (errors.StaleElementException, errors.ElementClickInterceptedException)
        Wait(self.firefox, timeout=30, ignored_exceptions=redrawn).until(
            attempt, message=f"No {selector} with '{text}'"
        )

    def shows(self, selector, text=""):
        self._until(selector, text, lambda each: each.rect["height"] > 0)

    def click(self, selector, text=""):
        self._until(selector, text, lambda each: each.is_enabled() and each.click())

    def type(self, selector, keys):
        self._until(selector, "", lambda each: each.send_keys(keys))

    def faults(self):
        self.firefox.switch_to_window(self.handle)
        return json.loads(self.firefox.execute_script("return JSON.stringify(window.faults)", sandbox=None))


@pytest.fixture
def firefox(tmp_path):
    if not (path := find_firefox()):
        pytest.skip("There is no Firefox here. scripts/test installs Debian's when run as root.")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        ports = dict.fromkeys(("network.proxy.http_port", "network.proxy.ssl_port"), refusing.getsockname()[1])
        log = str(tmp_path / "firefox.log")
        browser = Marionette(
            bin=path, port=port, headless=True, prefs=PREFERENCES | ports, gecko_log=log, workspace=str(tmp_path)
        )
        try:
            browser.start_session()
            yield browser
        finally:
            browser.cleanup()


def test_the_main_path(served, firefox, tmp_path):
    with open_library(write=True) as library:
        library.keep_encounter(Encounter("Sortie", RAID))
    gm = Tab(firefox, served.home)
    gm.click("button", "Sortie")
    gm.shows("#next", "Start")
    gm.watch()
    links, fight = served.links("Sortie"), Fight.open("Sortie")
    display, phone = Tab(firefox, links.table), Tab(firefox, links.join)
    phone.click("button", "Bo")
    phone.shows(".character", "20/20")
    phone.watch()

    gm.click("#next")
    gm.click('[data-card="fireball"]')
    gm.click('.gm-row[data-name="Zib 1"]')
    gm.click("#play")
    gm.shows("#result .rolled")
    burnt = fight.view().combatants[2].damage
    assert burnt > 0
    gm.click("#result .result-wound")
    gm.click("#dialog button", "Zib 2")
    gm.shows("#log", f"now {burnt} to Zib 2")

    phone.shows("h1", "Your turn")
    phone.click('[data-attack="sword"]')
    phone.click('[aria-label="Targets"] button', "Zib 1")
    gm.shows('.gm-row[data-name="Zib 1"]', "56/60")
    assert [who.damage for who in fight.view().combatants] == [0, 0, 4, burnt]

    gm.type("#command", f"damage Bo 19{Keys.ENTER}")
    phone.shows(".character", "1/20")
    gm.click("#undo", "damage Bo")
    phone.shows(".character", "20/20")

    (file := tmp_path / "zib.png").write_bytes(picture_file("green"))
    gm.click('.gm-row[data-name="Zib 1"]')
    gm.click('[aria-label="Picture of Zib 1"]')
    gm.type('#dialog [type="file"]', str(file))
    display.shows(".avatar img")
    Wait(firefox, timeout=30).until(lambda _: firefox.execute_script("return document.images[0].naturalWidth == 40"))

    gm.click("#next")
    gm.shows("#turn h2", "Zib 1")
    display.shows("h1", "Zib")
    assert [each.faults() for each in (gm, phone, display)] == [[], [], []]
