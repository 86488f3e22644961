"""The manual in a browser: Help opens it, it can be searched, and its first fight can be played as it is written."""

import re
from pathlib import Path

import httpx
from browsing import violations
from first_fight import Walk
from playwright.sync_api import expect
from served import PHONE

from fracas import Fight

GETTING_STARTED = Path(__file__).parents[2] / "docs/getting-started.md"


def opened_by(page, name):
    with page.expect_popup() as popup:
        page.get_by_role("link", name=name).click()
    return popup.value.locator("h1")


def test_getting_started_word_for_word(served, visit):
    walk = Walk(visit(served.home), scan=lambda link: visit(link, PHONE, touch=True), picture=lambda name, what: None)
    phone = walk.all_the_way()
    assert walk.named == re.findall(r"\*\*(.+?)\*\*", GETTING_STARTED.read_text(encoding="utf-8"))
    with Fight.open("Fight") as fight:
        assert "Cyra casts burning hands on Goblin 1 and Goblin 2 (3 level 1 slots left)." in fight.view().log

    phone.get_by_role("button", name="More").click()
    expect(opened_by(phone, "How to play")).to_have_text("Playing")
    walk.gm.keyboard.press("?")
    expect(opened_by(walk.gm, "Open the manual")).to_have_text("The GM screen")
    walk.gm.goto(f"{served.home}/parties")
    walk.gm.set_viewport_size({"width": 1024, "height": 768})
    assert walk.gm.get_by_role("navigation").bounding_box()["height"] < 60  # one row, on a tablet
    expect(opened_by(walk.gm, "Help")).to_have_text("Parties")


def test_anyone_can_read_and_search_the_manual(served, visit):
    page = visit(f"{served.origin}/help/playing", PHONE, "dark")
    assert page.evaluate("document.querySelector('img').naturalWidth") > 0
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    search, found = page.get_by_role("searchbox"), page.get_by_role("region", name="Search results")
    search.fill("xyzzy: ^~")
    expect(found).to_contain_text("Nothing was found")
    search.fill("firewal")
    expect(found.get_by_role("link")).to_have_text(["A phone can't connect"])
    assert violations(page) == []
    found.get_by_role("link").click()
    expect(page.locator("h1")).to_have_text("Troubleshooting")

    page.goto(f"{served.origin}/help/reference/commands/")
    expect(page.locator("article")).not_to_contain_text("\\|")
    missing = httpx.get(f"{served.local}/help/nowhere/", trust_env=False)
    assert (missing.status_code, "No such page" in missing.text) == (404, True)
