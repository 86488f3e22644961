"""Setting the bot up in a browser, and sharing one fight between it and the pages."""

import pytest
from browsing import violations
from people import Person, settled
from playwright.sync_api import expect
from stand_in import BOT, TOKEN, until

from fracas import Fight


@pytest.fixture
def served(stand_in, served):
    """Started after the stand-in, so that it is pointed there."""
    return served


def test_from_a_token_to_a_shared_fight(stand_in, served, visit):
    Fight.create("den", 'system players-first\nadd Ada pc hp=20 attack="sword +50 3"\nadd Grik hp=50\nstart').close()
    page = visit(f"{served.home}/discord")
    for token, told in (
        ("1234", "That is not a bot's token"),
        (f"{TOKEN}x", "Discord refuses"),
        (TOKEN, "Connected as"),
    ):
        page.get_by_label("The bot's token").fill(token)
        page.get_by_role("button", name="Connect").click()
        expect(page.get_by_text(told)).to_be_visible()
    expect(page.get_by_label("The bot's token")).to_have_value("")
    assert f"client_id={BOT}" in page.get_by_role("link", name="Invite the bot").get_attribute("href")

    served.stop()
    until(lambda: not stand_in.connected)
    served.start()
    until(lambda: stand_in.connected)
    screen = visit(served.links("den").gm)
    screen.get_by_role("button", name="By post").click()
    screen.get_by_role("button", name="Discord").click()
    screen.get_by_role("button", name="Get a pairing code").click()
    Person(stand_in, 0, "Gwen").slash("pair", code=screen.locator(".pairing-code code").inner_text())
    ada = Person(stand_in, 1, "<b>Alice")
    ada.slash("claim", character="Ada")
    expect(screen.get_by_text("<b>Alice")).to_be_visible()
    assert violations(screen) == []
    ada.slash("attack", target="Grik")
    expect(screen.locator("#log")).to_contain_text("Ada attacks Grik")
    settled("den")

    page.reload()
    page.get_by_role("button", name="Free Ada").click()
    expect(page.get_by_text("not claimed")).to_be_visible()
    assert violations(page) == []
    assert TOKEN not in page.content()
    assert "can only look" in ada.slash("done")
    page.get_by_role("button", name="Erase the token").click()
    page.get_by_role("button", name="Erase", exact=True).click()
    expect(page.get_by_text("Not running")).to_be_visible()
    until(lambda: not stand_in.connected)
