"""The GM's first page."""

from browsing import violations
from playwright.sync_api import expect

from fracas import Fight
from fracas.home import catalog
from fracas.home.library import open_library
from fracas.model.creature import Encounter

NEWT = "Bog Newt: AC 7, HD 2, hp 9, #AT 1, D 1d6, MV 90' (30'), Save F2, ML 8"


def test_preparing_and_starting_a_fight_in_one_click(served, visit):
    with Fight.create("den", "add Ada pc hp=20\nadd Grik hp=7\ndamage Ada 6"), open_library(write=True) as library:
        library.save_party_of_fight("Heroes", "den")
    page = visit(served.home)
    expect(page.get_by_role("link", name="den")).to_be_visible()
    expect(page.get_by_text("Ada 14/20")).to_be_visible()
    page.get_by_role("button", name="Rest Heroes").click()
    page.get_by_role("button", name="Rest", exact=True).click()
    expect(page.get_by_text("Ada 20/20")).to_be_visible()

    page.goto(f"{served.home}/library")
    page.get_by_label("Search the library").fill("goblin")
    expect(page.locator("#preview h2")).to_contain_text("Goblin")
    page.get_by_role("link", name="Import").click()
    page.get_by_label("Paste a stat block").fill(NEWT)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#report")).to_contain_text("ascending")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []
    page.get_by_role("button", name="AC is descending").click()
    expect(page.locator("#preview h2")).to_have_text("Bog Newt")
    expect(page.locator("#preview dd").first).to_have_text("7 [12]")

    page.goto(served.home)
    page.get_by_role("button", name="mill A raid").click()
    page.wait_for_url(f"{served.home}/fight?name=mill", wait_until="commit")
    assert {each.name for each in catalog.stored_fights()} == {"den", "mill"}

    with open_library(write=True) as library:
        library.keep_encounter(Encounter("Cellar", "add 3 Rat hp=2"))
    page.goto(served.home)
    page.get_by_role("button", name="Cellar 3 Rat").click()
    page.wait_for_url(f"{served.home}/fight?name=Cellar", wait_until="commit")
    page.goto(served.home)
    page.get_by_label("Name of the new fight").fill("Road")
    page.get_by_role("button", name="New empty fight").click()
    page.wait_for_url(f"{served.home}/fight?name=Road", wait_until="commit")


def test_dropping_files(served, visit):
    page = visit(f"{served.home}/library")
    expect(page.locator("#preview h2")).to_be_visible()
    dragged = page.evaluate_handle(
        """() => {
            const dragged = new DataTransfer();
            dragged.items.add(new File(["name,hp,ac\\nMire Toad,9,12\\n"], "toads.csv"));
            dragged.items.add(new File(["A shopping list"], "notes.txt"));
            return dragged;
        }"""
    )
    page.dispatch_event("main", "dragover", {"dataTransfer": dragged})
    expect(page.get_by_text("Drop to import")).to_be_visible()
    page.dispatch_event("main", "drop", {"dataTransfer": dragged})
    expect(page.locator("#preview h2")).to_have_text("Mire Toad")
    expect(page.locator("#report")).to_contain_text("notes.txt")


def test_adding_a_house_system(served, visit):
    page = visit(f"{served.home}/library?import=1")
    for text, told in ((b'score = "d20 +"', "Can't read"), (b'score = "d12"', "Added the house system twelve.")):
        page.locator("#files").set_input_files({"name": "twelve.toml", "mimeType": "", "buffer": text})
        expect(page.locator("#report")).to_contain_text(told)
    assert catalog.find_system("twelve").score == "d12"
