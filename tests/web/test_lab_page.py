"""The Lab page, in a browser."""

import pytest
from browsing import violations
from playwright.sync_api import expect

from fracas import Fight, compare, day
from fracas.home import catalog


def test_a_run_is_cancelled_and_another_is_read_and_stepped_through(served, visit):
    Fight.create("crypt", catalog.examples()["crypt"] + "\nstart", seed=1)
    table = visit(served.links("crypt").gm)
    page = visit(served.links("crypt").gm)
    page.get_by_role("button", name="Lab").click()
    page.get_by_label("Fights").fill("1000000000")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_label("Progress")).to_be_visible()
    table.keyboard.press("n")
    expect(table.locator("#undo")).to_have_text("Undo: next")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("alert")).to_have_text("The run was stopped.")

    page.get_by_label("Fights").fill("2000")
    page.get_by_label("More, with options").fill("side:ties=party")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".findings")).to_contain_text("The deadliest system is", timeout=180_000)
    expect(page.locator(".verdict")).to_contain_text("Under side, a PC")
    expect(page.locator("figure", has_text="Party wins").locator("circle")).to_have_count(7)
    expect(page.locator("figure", has_text="Damage dealt").locator("rect.foes").first).to_be_visible()
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []
    for name, begins in (("Report", "<!doctype"), ("CSV", "system,fights"), ("JSON", "{")):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        assert download.value.path().read_text(encoding="utf-8").startswith(begins)
    page.get_by_role("button", name="Step through it").click()
    page.get_by_role("button", name="Redo").click()
    expect(page.locator("#round")).to_have_text("Round 1")


def test_a_fight_gets_a_verdict_beside_a_variant_and_is_balanced(served, visit):
    Fight.create(
        "duel", 'add Ada pc hp=9 attack="axe +5 1d8"\nadd "<i>Grik" hp=3d8 attack="club +5 1d8"', seed=1
    ).close()
    page = visit(served.links("duel").gm)
    page.get_by_role("button", name="Lab").click()
    page.get_by_role("button", name="None").click()
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("alert")).to_have_text("Tick a system to play it under.")
    page.get_by_label("its own").check()
    page.get_by_label("Fights").fill("5000")
    page.get_by_label("Variants").fill("set Ada hp=30")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".verdict")).to_contain_text("With set Ada hp=30 under individual, a PC", timeout=180_000)
    expect(page.locator("figure", has_text="With what").first).to_contain_text("<i>Grik: club")
    expect(page.get_by_label("Under the system").locator("option")).to_have_count(1)

    page.get_by_role("button", name="Balance").click()
    page.get_by_label("should be, in %").fill("80")
    page.get_by_role("button", name="Find changes").click()
    expect(page.locator(".verdict")).to_contain_text("brings it to about 80%", timeout=180_000)
    expect(page.locator(".report pre").first).to_contain_text('set "<i>Grik" hp=')
    assert violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="JSON").click()
    assert '"suggestions"' in download.value.path().read_text(encoding="utf-8")


def test_the_last_report_and_its_form_outlast_going_back_a_cancelled_run_and_a_restart(served, visit):
    page = visit(f"{served.home}/lab")
    page.get_by_label("Encounter").select_option(label="crypt")
    page.get_by_role("button", name="None").click()
    page.get_by_label("troika", exact=True).check()
    page.get_by_label("Fights").fill("30")
    page.get_by_label("Variants").fill("remove Robber 1")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".verdict")).to_contain_text("With remove Robber 1 under troika", timeout=180_000)
    verdict = page.locator(".verdict").text_content()

    page.get_by_label("Fights").fill("1000000000")
    page.get_by_role("button", name="Compare").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".lab-notice")).to_contain_text("This report is of other choices")
    expect(page.locator(".verdict")).to_be_visible()
    page.get_by_role("button", name="Put them back").click()
    expect(page.get_by_label("Fights")).to_have_value("30")

    served.stop()
    served.start()
    page.reload()
    page.get_by_label("Fight to open").select_option("longest")
    page.get_by_role("button", name="Step through it").click()
    expect(page.locator("#round")).to_have_text("Not started")
    page.go_back()
    expect(page.locator(".verdict")).to_have_text(verdict)
    expect(page.get_by_label("Encounter").locator(":checked")).to_have_text("crypt")
    expect(page.get_by_label("Variants")).to_have_value("remove Robber 1")
    expect(page.locator("#ticked")).to_have_text("1 ticked: troika")
    expect(page.get_by_text("This report is of other choices")).to_have_count(0)


def test_the_address_names_an_encounter_and_back_brings_the_form_as_it_was_left(served, visit):
    page = visit(f"{served.home}/lab?encounter=Mill&system=popcorn")
    expect(page.get_by_label("Encounter").locator(":checked")).to_have_text("mill")
    expect(page.locator("#ticked")).to_have_text("Its own, and 1 ticked: popcorn")
    page.get_by_label("Encounter").select_option(label="crypt")
    page.get_by_role("link", name="Systems").click()
    page.go_back()
    expect(page.get_by_label("Encounter").locator(":checked")).to_have_text("crypt")
    assert violations(page) == []
    page.goto(f"{served.home}/lab?encounter=gone")
    expect(page.get_by_role("alert")).to_contain_text("There is no encounter called gone")


def test_a_day_is_planned_and_played(served, visit):
    page = visit(f"{served.home}/lab")
    page.get_by_role("button", name="A day").click()
    page.get_by_label("First encounter").select_option(label="ambush")
    page.get_by_label("Number 2", exact=True).select_option(label="crypt")
    page.get_by_label("Days").fill("20")
    page.get_by_role("button", name="Play the day").click()
    expect(page.get_by_role("alert")).to_contain_text("In crypt: Its rules are")
    page.get_by_role("button", name="Add another").click()
    page.get_by_label("Number 3", exact=True).select_option(label="mill")
    page.get_by_label("Rest before number 3").select_option("long")
    page.get_by_role("button", name="Remove number 2").click()
    page.get_by_role("button", name="Play the day").click()
    expected = day([catalog.examples()["ambush"], "long", catalog.examples()["mill"]], days=20)["summary"][0]
    expect(page.locator(".verdict")).to_contain_text(expected.partition(" Most wipes")[0], timeout=180_000)
    expect(page.get_by_role("rowheader").last).to_have_text("2. mill, after a long rest")
    assert violations(page) == []
    page.reload()
    expect(page.get_by_label("Rest before number 2")).to_have_value("long")


def test_the_ticked_systems_are_named_and_the_fight_is_a_click_away(served, visit):
    Fight.create("crypt", catalog.examples()["crypt"], seed=1).close()
    page = visit(served.links("crypt").gm)
    page.get_by_role("button", name="Lab").click()
    expect(page.locator("#ticked")).to_contain_text("6 ticked: individual, side")
    page.get_by_label("bx", exact=True).check()
    page.get_by_role("button", name="None").click()
    expect(page.locator(".lab-systems :checked")).to_have_count(0)
    page.get_by_label("troika", exact=True).check()
    expect(page.locator("#ticked")).to_have_text("1 ticked: troika")
    page.get_by_role("link", name="crypt").click()
    expect(page.locator("#round")).to_have_text("Not started")


@pytest.mark.parametrize("name", catalog.examples())
def test_every_example_on_offer_can_be_compared(name):
    assert compare(catalog.examples()[name], ["side"], fights=2, engine="table")["results"]


def test_removing_a_day_s_encounters_keeps_the_focus(served, visit):
    page = visit(f"{served.home}/lab")
    page.get_by_role("button", name="A day").click()
    page.get_by_role("button", name="Add another").click()
    page.get_by_role("button", name="Remove number 2").press("Enter")
    expect(page.get_by_role("button", name="Remove number 3")).to_have_count(0)
    expect(page.get_by_role("button", name="Remove number 2")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Add another")).to_be_focused()
