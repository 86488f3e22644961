"""The pages replace nothing without asking, and take the right one of two creatures with one name."""

import pytest
from browsing import press, violations
from playwright.sync_api import expect
from sheet_samples import XML_PALADIN

from fracas import Fight
from fracas.home import catalog
from fracas.home.library import open_library
from fracas.model.creature import Creature, Encounter


def hit_points(name):
    with open_library() as library:
        return [each.hp for each in library.creatures.named(name)]


def importer(served):
    return f"{served.home}/library?import=1"


def choose(page, name, data):
    page.locator("#files").set_input_files({"name": name, "mimeType": "", "buffer": data})


@pytest.mark.parametrize("what", ["party", "encounter"])
def test_saving_under_a_name_in_use_asks_first(served, visit, what):
    def kept():
        with open_library() as library:
            return str(library.parties.find("owls") if what == "party" else library.encounter("owls"))

    with Fight.create("old", "add Ada pc"), Fight.create("new", "add Zed pc"), open_library(write=True) as library:
        library.save_party_of_fight("Owls", "old")
        library.keep_encounter(Encounter("Owls", "add Ada pc"))
    page = visit(served.links("new").gm)
    press(page, "Save or end")
    page.get_by_label(f"Name of the {what}").fill("owls")
    press(page, f"Save {what}")
    expect(page.locator("#dialog")).to_contain_text(f"You already have the {what} Owls")
    press(page, "Keep the old one")
    expect(page.locator("#dialog")).to_contain_text("Nothing was saved.")
    assert "Ada" in kept()
    press(page, f"Save {what}")
    press(page, "Replace it")
    expect(page.locator("#dialog")).to_contain_text(f"Saved the {what} owls.")
    assert "Zed" in kept() and "Ada" not in kept()


def test_a_pasted_creature_replaces_another_only_when_told_to(served, visit):
    def paste(rows):
        page.get_by_label("Paste a stat block").fill(f"name,hp,ac\n{rows}")
        press(page, "Import")

    page = visit(importer(served))
    paste("Bogle,9,13")
    expect(page.locator("#report")).to_contain_text("1 new")
    paste("Bogle,4,13\nNixie,2,11")
    expect(page.get_by_text("You already have Bogle")).to_be_visible()
    assert violations(page) == []
    press(page, "Keep the old")
    assert (hit_points("Bogle"), hit_points("Nixie")) == ([9], [2])
    press(page, "Import")
    press(page, "Replace")
    expect(page.locator("#report")).to_contain_text("Replaced the earlier Bogle")
    assert hit_points("Bogle") == [4]


def test_so_does_a_house_system(served, visit):
    page = visit(importer(served))
    choose(page, "ours.toml", b'score = "d12"')
    expect(page.locator("#report")).to_contain_text("Added the house system ours.")
    choose(page, "ours.toml", b'score = "d8"')
    expect(page.get_by_text("You already have the house system ours.")).to_be_visible()
    assert catalog.find_system("ours").score == "d12"
    press(page, "Replace")
    expect(page.locator("#report")).to_contain_text("Replaced the house system ours.")
    assert catalog.find_system("ours").score == "d8"


def test_a_file_s_encoding_can_be_chosen(served, visit):
    page, sheet = visit(importer(served)), "name,hp,ac\nВолк,9,13\n".encode("cp1251")
    choose(page, "wolves.csv", sheet)
    expect(page.locator("#report")).to_contain_text("Windows-1252. If 'Âîëê' is garbled, choose its File encoding")
    page.get_by_label("File encoding").select_option("cp1251")
    choose(page, "wolves.csv", sheet)
    expect(page.locator("#preview h2")).to_have_text("Волк")
    page.get_by_label("Paste a stat block").fill("name,hp,ac\nОрк,9,13")  # pasted text has no encoding to choose
    press(page, "Import")
    expect(page.locator("#preview h2")).to_have_text("Орк")


@pytest.mark.parametrize(("rules", "twin"), [("5e", "osr"), ("osr", "5e")])
def test_the_add_form_takes_the_same_twin_as_add_unless_another_is_clicked(served, visit, rules, twin):
    with open_library(write=True) as library:
        library.creatures.keep([Creature("Ghoul", twin, "Old book", hp=77)])
    with Fight.create("typed", f"rules {rules}\nadd Ghoul") as typed:
        usual = typed.view().combatants[0].hp
    with Fight.create("den", f"rules {rules}") as fight:
        page = visit(served.links("den").gm)
        for count, way in enumerate(("Enter", "click"), 1):
            press(page, "+ Add")
            page.get_by_label("Name, or search").fill("Ghoul")
            expect(page.locator(".gm-found [aria-current=true]")).to_contain_text(f"{rules} · starter")
            if way == "Enter":
                page.keyboard.press("Enter")
            else:
                page.get_by_role("button", name="Old book").click()
            expect(page.locator(".gm-row")).to_have_count(count)
            expect(page.locator("#dialog")).to_be_hidden()
        assert sorted(who.hp for who in fight.view().combatants) == [usual, 77]


def test_a_party_through_its_whole_life(served, visit):
    def command(text, shown):
        page.locator("#command").fill(text)
        page.keyboard.press("Enter")
        expect(page.locator("#log")).to_contain_text(shown)

    def start_the_raid(name):
        page.goto(served.home)
        page.get_by_role("button", name="Raid ").filter(has_text="Grik").click()
        page.wait_for_url(f"{served.home}/fight?name={name}", wait_until="commit")

    Fight.create("draft", "system passive\nadd Ada pc hp=20\nadd Bo pc hp=9\nadd Grik").close()
    page = visit(served.links("draft").gm)
    press(page, "Save or end")
    for what, name in (("party", "Owls"), ("encounter", "Raid")):
        page.get_by_label(f"Name of the {what}").fill(name)
        press(page, f"Save {what}")
        expect(page.locator("#dialog")).to_contain_text(f"Saved the {what} {name}.")
    start_the_raid("Raid")
    start_the_raid("Raid+2")  # prepared ahead
    page.goto(served.links("Raid").gm)
    for text, shown in (("start", "Round 1"), ("damage Ada 7", "13/20"), ("damage Bo 99", "Bo dies"), ("end", "over")):
        command(text, shown)
    served.stop()
    served.start()
    page.goto(served.links("Raid 2").gm)
    command("start", "Ada comes to this fight with 13 of 20 hit points.")
    page.goto(served.home)
    owls = page.get_by_role("listitem").filter(has_text="Owls").locator(".chip")
    expect(owls).to_have_text(["Ada 13/20", "Bo dead"])
    press(page, "Rest Owls")
    press(page, "Rest")
    expect(owls).to_have_text(["Ada 20/20", "Bo dead"])
    start_the_raid("Raid+3")
    expect(page.locator("#order")).to_contain_text("20/20")
    expect(page.locator("#order")).not_to_contain_text("Bo")


def test_a_character_joins_the_party_that_is_named(served, visit):
    page = visit(importer(served))
    page.get_by_label("Party for players' characters").fill("Owls")
    choose(page, "hedda.xml", XML_PALADIN.encode())
    expect(page.locator("#report")).to_contain_text("The party Owls is now Hedda Vorn 49/49")
    choose(page, "hedda-6.xml", XML_PALADIN.replace(">49<", ">58<").encode())
    press(page, "Replace")
    expect(page.locator("#report")).to_contain_text("The party Owls is now Hedda Vorn 58/58")
