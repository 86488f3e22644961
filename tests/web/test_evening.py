"""A whole evening in real browsers, with all that one phone receives kept and searched for secrets."""

import json

from browsing import press_by_keyboard
from playwright.sync_api import expect
from served import PHONE, TV
from test_phone import tap_attack

from fracas import Fight
from fracas.home.library import open_library
from fracas.model.creature import Encounter

PLAYERS = ("Ada", "Bo", "Cy", "Di", "Ed")
GROUND = "system players-first\noption auto_hit=true\nzone Gate\nzone Yard\nzone Oubliette hidden\nborder Gate Yard"
RAID = "\n".join(
    (
        GROUND,
        "border Yard Oubliette\nfixture Deadfall in Yard hidden",
        *(f'add {name} pc zone=Gate hp=20 attack="sword +5 4" attack="bow +5 2 range 60"' for name in PLAYERS),
        'add Vampire source=none alias="Old man" zone=Yard hp=987654 ac=876543 note="fears garlic"',
        'wave 2: add 2 Stalker hidden zone=Yard hp=765432 attack="garrotte +654321 3 range 60"',
    )
)
SECRETS = ("Vampire", "Stalker", "garrotte", "garlic", "Oubliette", "Deadfall", "987654", "876543", "765432", "654321")


class Wire:
    """Between one phone and the server: it keeps every message, and can go dead as a sleeping phone's socket does."""

    def __init__(self):
        self.heard, self.replies, self.asleep = [], [], False

    def tap(self, page):
        page.on("requestfinished", lambda request: self.replies.append(request.response()))
        page.route_web_socket("**/api/live*", self._relay)

    def _relay(self, socket):
        dead = False

        def pass_on(message):
            nonlocal dead
            self.heard.append(message)
            if not (dead := dead or self.asleep):
                socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    def everything(self):
        bodies = (reply.text() for reply in self.replies if "/api/" in reply.url and "characters" not in reply.url)
        return "\n".join([*self.heard, *bodies])


def command(gm, text):
    gm.locator("#command").fill(text)
    gm.locator("#command").press("Enter")
    expect(gm.locator("#command")).to_have_value("")


def test_an_evening(served, visit):
    with open_library(write=True) as library:
        library.keep_encounter(Encounter("Raid", RAID))
    gm = visit(served.home, motion=True)
    gm.get_by_role("button", name="Raid", exact=False).filter(has_not_text="mill").click()
    expect(gm.locator("#next")).to_contain_text("Start")
    links, wire, phones = served.links("Raid"), Wire(), {}
    for name in PLAYERS:
        phones[name] = visit(
            links.join, PHONE, touch=True, motion=True, before=wire.tap if name == "Bo" else lambda page: None
        )
        press_by_keyboard(phones[name], name)
    display, ada, bo = visit(links.table, TV, motion=True), phones["Ada"], phones["Bo"]
    old_man = gm.locator('.gm-row[data-name="Vampire"]')

    gm.locator("#next").click()
    press_by_keyboard(ada, "Move")
    ada.get_by_role("button", name="Charge Old man").press("Enter")
    expect(old_man).to_contain_text("987650")
    tap_attack(bo, "bow", "Old man")
    expect(old_man).to_contain_text("987648")
    for phone in phones.values():
        expect(phone.locator("h1")).to_have_text("Your turn")
        phone.locator("#done").press("Enter")
    expect(old_man.get_by_label("up now")).to_be_visible()

    command(gm, "damage Bo 19")
    expect(bo.locator(".character")).to_contain_text("1/20")
    expect(gm.locator("#undo")).to_contain_text("damage Bo 19")
    gm.locator("#undo").click()
    expect(bo.locator(".character")).to_contain_text("20/20")

    wire.asleep = True
    gm.locator("#next").click()
    expect(gm.locator('.gm-row[data-name="Stalker B"]')).to_contain_text("hidden")
    command(gm, "force Stalker A: attack Bo")
    expect(bo.locator("#stale")).to_be_visible()
    wire.asleep = False
    expect(bo.locator(".character")).to_contain_text("17/20")
    expect(bo.locator("#stale")).to_be_hidden()
    expect(display.locator("body")).to_contain_text("from something")

    served.stop()
    expect(ada.locator("#stale")).to_be_visible()
    with Fight.open("Raid") as terminal:
        terminal.do("damage Vampire 987648")
        seed = str(json.loads(terminal.export())["first"]["seed"])
    served.start()
    for page in (bo, display):
        expect(page.locator("body")).to_contain_text("Old man dies")
    expect(old_man.get_by_label("up now")).to_have_count(0)
    command(gm, "end")
    expect(gm.locator("#round")).to_have_text("Fight over")
    expect(bo.locator("body")).to_contain_text("The fight is over")

    received = wire.everything()
    assert "Bo takes 3 damage from something" in received
    assert [secret for secret in (*SECRETS, seed, served.home[-24:]) if secret in received] == []
