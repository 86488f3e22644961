"""The first fight of docs/getting-started.md, click by click. Its pictures and its test both come from this walk."""

import re
from collections.abc import Callable

from playwright.sync_api import Locator, Page, expect


class Walk:
    """`named` gathers all that was pressed or filled in, in order, which the page has in bold."""

    def __init__(self, gm: Page, scan: Callable[[str], Page], picture: Callable[[str, Page | Locator], None]) -> None:
        self.gm, self.scan, self.picture = gm, scan, picture
        self.named: list[str] = []

    def press(self, within: Page | Locator, words: str) -> None:
        self.named.append(words)
        text = within.get_by_text(re.compile(rf"^\s*{words}(\s*$|:)", re.IGNORECASE))
        showing = text.locator("xpath=ancestor-or-self::*[self::button or self::a or @data-name]")
        called = within.get_by_role("button", name=re.compile(rf"^{words}\b"))
        showing.or_(called).locator("visible=true").first.click()

    def box(self, within: Page | Locator, label: str) -> Locator:
        self.named.append(label)
        return within.get_by_label(label, exact=True)

    def all_the_way(self) -> Page:
        """Returns the player's phone."""
        self.picture("home", self.gm)
        self.make_a_party()
        self.set_up()
        phone = self.let_a_phone_in()
        self.cast_a_spell()
        self.attack_from(phone)
        self.run_the_foes()
        return phone

    def make_a_party(self) -> None:
        gm = self.gm
        self.press(gm, "Parties")
        self.press(gm, "New party")
        self.box(gm, "Name of the party").fill("Owls")
        cyra, ada = gm.locator(".member-form").nth(0), gm.locator(".member-form").nth(1)
        self.box(cyra, "Name").fill("Cyra")
        self.box(cyra, "Class or sheet").select_option(label="Wizard")
        self.box(cyra, "Level").fill("3")
        self.press(gm, "Add a member")
        ada.get_by_label("Name", exact=True).fill("Ada")
        ada.get_by_label("Class or sheet").select_option(label="Fighter")
        ada.get_by_label("Level", exact=True).fill("3")
        self.picture("party", gm)
        self.press(gm, "Save")
        expect(gm.get_by_text("Wizard 3")).to_be_visible()

    def set_up(self) -> None:
        gm, dialog = self.gm, self.gm.get_by_role("dialog")
        self.press(gm, "Fights")
        self.press(gm, "New empty fight")
        expect(gm.get_by_text("Who is fighting?")).to_be_visible()
        self.press(gm, "Owls")
        expect(gm.get_by_text("Ready when you are")).to_be_visible()
        self.press(gm, "Add combatants")
        self.box(dialog, "How many").fill("4")
        self.box(dialog, "Name, or search the library").fill("goblin")
        self.press(dialog, "Add 4 Goblin")
        self.press(gm, "Pick a system")
        self.press(dialog, "Players first")
        self.press(dialog, "Use this system")
        expect(dialog).to_be_hidden()
        self.picture("ready", gm)

    def let_a_phone_in(self) -> Page:
        gm, dialog = self.gm, self.gm.get_by_role("dialog")
        self.press(gm, "Players")
        link = dialog.get_by_label("Join link").input_value()
        self.picture("players", dialog)
        phone = self.scan(link)
        self.press(phone, "Ada")
        expect(phone.get_by_text("Fighter 3")).to_be_visible()
        self.press(dialog, "Close")
        return phone

    def cast_a_spell(self) -> None:
        gm, targets = self.gm, self.gm.locator("#targets")
        self.press(gm, "Start")
        self.press(gm.locator("#cards"), "Burning hands")
        expect(gm.locator("#play")).to_be_visible()
        self.press(targets, "Goblin 1")
        self.press(targets, "Goblin 2")
        expect(targets.locator('.gm-target[aria-pressed="true"]')).to_have_count(2)
        self.picture("aiming", gm)
        self.press(gm, "Cast burning hands")
        expect(gm.get_by_text(re.compile("Goblin 2.* takes")).first).to_be_visible()
        self.picture("result", gm)
        self.press(gm.locator("#turn"), "Done")

    def attack_from(self, phone: Page) -> None:
        self.press(phone, "Longsword")
        expect(phone.get_by_role("button", name="Goblin 3")).to_be_visible()
        self.picture("attack", phone)
        self.press(phone, "Goblin 3")
        expect(self.gm.get_by_text(re.compile("Ada attacks Goblin 3")).first).to_be_visible()
        self.press(phone, "End turn")

    def run_the_foes(self) -> None:
        gm = self.gm
        expect(gm.locator("#turn h2")).to_contain_text("Goblin")
        self.press(gm.locator("#targets"), "Ada")
        expect(gm.locator("#undo")).to_contain_text("attack")
        self.press(gm, "Next turn")
        expect(gm.locator("#round")).to_have_text("Round 2")
        self.press(gm.locator("#order"), "Goblin 4")
        gm.keyboard.type("3")
        gm.keyboard.press("Enter")
        expect(gm.locator("#undo")).to_contain_text("damage")
        self.press(gm.locator(".gm-top"), "Undo")
        expect(gm.locator("#undo")).to_contain_text("next")
        self.press(gm, "Save or end")
        self.press(gm, "End the fight")
        expect(gm.locator("#round")).to_have_text("Fight over")
