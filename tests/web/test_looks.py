"""The three pages at their fullest and their emptiest, at each size of screen."""

import pytest
from browsing import violations
from playwright.sync_api import expect
from served import PHONE, TV

from fracas import Fight

SMALL_LAPTOP, TABLET = (1280, 720), (820, 1180)
WIZARD, OGRE = "Seraphina Thistlewood-Montgomery", "Grukthar the Unspeakably Flatulent"
MAP = "zone Lane\nzone Yard\nborder Lane Yard\n"


def crowd(mapped):
    """Thirty, just after a fireball on five."""
    near, far = ("zone=Lane", "zone=Yard") if mapped else ("", "")
    return f"""{MAP * mapped}add "{WIZARD}" pc like="wizard 9" init=30 {near}
        add "{OGRE}" like=ogre {far}
        add 4 bugbear {far}
        add 24 goblin {near}
        start
        "{WIZARD}": cast fireball on Bugbear, "{OGRE}\""""


def check(page, sizes):
    for size, scheme in zip(sizes, ("dark", "light", "dark"), strict=False):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


@pytest.mark.parametrize("mapped", [False, True])
def test_a_crowd_with_long_names(served, visit, mapped):
    Fight.create("mill", crowd(mapped), seed=4).close()
    links = served.links("mill")
    gm = visit(links.gm)
    expect(gm.locator("#result li")).to_have_count(5)
    expect(gm.locator("#cards")).to_contain_text("ireball")
    check(gm, [SMALL_LAPTOP, TABLET])

    display = visit(links.table)
    expect(display.locator("h1")).to_contain_text(WIZARD)
    check(display, [TV, TABLET])

    phone = visit(links.players[WIZARD], PHONE)
    expect(phone.locator(".hand").first).to_be_visible()
    check(phone, [PHONE])
    phone.get_by_role("button", name="Map" if mapped else "Fight", exact=True).click()
    expect(phone.locator(".map-token" if mapped else "#order li")).to_have_count(30)
    check(phone, [PHONE, TABLET])


def test_a_large_result_leaves_room_for_the_log_and_the_damage_box(served, visit):
    Fight.create("mill", crowd(mapped=True), seed=4).close()
    page = visit(served.links("mill").gm)
    expect(page.locator("#result li")).to_have_count(5)
    for width, height in (SMALL_LAPTOP, (1440, 900), (1680, 1050)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#log")).to_be_in_viewport(ratio=0.99)
        assert page.locator("#log").bounding_box()["height"] >= 150
        expect(page.locator("#result li").nth(1)).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".gm-harm")).to_be_in_viewport(ratio=0.99)


def test_an_empty_fight_has_no_blank_panel(served, visit):
    with Fight.create("mill") as fight:
        gm, display = visit(served.links("mill").gm), visit(served.links("mill").table)
        expect(gm.locator("#order")).to_have_text("Nobody is here yet.")
        expect(gm.locator("#log")).to_have_text("All that happens will be logged here.")
        check(gm, [SMALL_LAPTOP])
        fight.do(MAP)
        expect(gm.locator("#log .gm-vacant")).to_have_count(0)
        expect(display.locator(".map-zone")).to_have_count(2)
        expect(display.locator(".tv-news")).to_be_hidden()
        check(display, [TV])
