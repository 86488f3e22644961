"""Parties, fights and backups through their whole lives, in a browser."""

import io
import json
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from browsing import hold, press, violations
from PIL import Image
from playwright.sync_api import expect
from sheet_samples import XML_PALADIN

from fracas import Fight
from fracas.home import catalog, safekeeping
from fracas.home.encounters import rehearse
from fracas.home.library import open_library


def confirm(page, name):
    press(page.get_by_role("alertdialog"), name)


def choose(place, label, name, data):
    place.get_by_label(label, exact=True).set_input_files({"name": name, "mimeType": "", "buffer": data})


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.path().read_bytes()


def test_a_party_from_its_making_to_its_removal(served, visit):
    page = visit(served.home)
    assert violations(page) == []
    page.get_by_role("link", name="Make your party").click()
    page.get_by_label("Name of the party").fill("Owls")
    page.get_by_label("Name", exact=True).fill("<b>Ada")
    ada = page.get_by_role("region", name="<b>Ada")
    ada.get_by_label("Class or sheet").select_option("wizard")
    ada.get_by_label("Level").fill("33")
    Image.new("RGB", (9, 9), "red").save(picture := io.BytesIO(), "PNG")
    choose(ada, "Picture", "ada.png", picture.getvalue())
    expect(ada.locator("img")).to_be_visible()
    choose(page, "Import sheets", "hedda.xml", XML_PALADIN.encode())
    expect(page.get_by_role("region", name="Hedda Vorn")).to_be_visible()
    press(page, "Save")
    expect(ada.get_by_label("Level")).to_be_focused()
    expect(ada.get_by_label("Level")).to_have_accessible_description("That class has levels 1 to 20.")
    expect(ada.get_by_label("Level")).to_have_value("33")
    assert violations(page) == []
    page.keyboard.press("Backspace")
    press(page, "Cancel")
    confirm(page, "Stay")
    press(page, "Save")
    owls = page.get_by_role("region", name="Owls")
    expect(owls).to_contain_text("49/49")

    with Fight.create("den", "party Owls\nadd Grik\nstart\ndamage Hedda 999\ndamage '<b>Ada' 4") as fight:
        assert fight.view().combatants[0].picture
    served.stop()
    served.start()
    page.reload()
    expect(owls.get_by_role("listitem").nth(1)).to_contain_text("Dead")
    assert violations(page) == []

    other = visit(f"{served.home}/parties?edit=Owls")
    other.get_by_label("Name of the party").fill("Larks")
    press(page, "Edit Owls")
    press(page, "Raise from the dead")
    ada.get_by_label("Level", exact=True).fill("5")
    press(page, "Save")
    expect(owls).to_contain_text("28/32")
    expect(owls).to_contain_text("1/49")
    press(other, "Save")
    expect(other.get_by_role("alertdialog")).to_contain_text("Owls has been changed since you opened it.")
    confirm(other, "Don't save")
    expect(other.get_by_label("Name of the party")).to_have_value("Larks")
    asked = []
    other.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    other.get_by_role("link", name="Fights").click()
    expect(other.get_by_role("region", name="Parties")).to_contain_text("Hedda Vorn 1/49")
    assert asked == ["beforeunload"]

    press(page, "Copy Owls")
    press(page, "Save")
    press(page, "Long rest for Owls")
    confirm(page, "Rest")
    expect(page.get_by_role("region", name="Owls", exact=True)).to_contain_text("49/49")
    press(page, "Remove Owls")
    confirm(page, "Remove")
    expect(page.get_by_role("heading", level=2)).to_have_text(["Owls copy", "Heroes"])
    expect(page.get_by_role("button", name="New party")).to_be_focused()
    expect(owls).to_contain_text("1/49")
    choose(page, "From an encounter file", "Wrens.fracas", "add Émile pc hp=7\nadd Grik".encode("utf-16"))
    expect(page.get_by_role("region", name="Wrens")).to_contain_text("Émile")


def test_a_fight_is_exported_removed_and_brought_back(served, visit):
    Fight.create("den", "add Ada pc hp=9\ndamage Ada 2").close()
    page, phone = visit(served.home), visit(served.links("den").players["Ada"])
    expect(phone.get_by_text("Ada").first).to_be_visible()
    exported = downloaded(page, "Export den")
    press(page, "Remove den")
    confirm(page, "Remove")
    expect(phone.get_by_text("link").first).to_be_visible()
    assert catalog.stored_fights() == []
    press(page, "Bring it back")
    press(page, "Remove den")
    confirm(page, "Remove")
    expect(page.get_by_role("region", name="Welcome")).to_be_visible()

    served.stop()
    served.start()
    page.get_by_role("link", name="Backups", exact=True).click()
    choose(page, "Choose an export", "den.json", exported[:900])
    expect(page.get_by_text("damaged or cut short")).to_be_visible()
    choose(page, "Choose an export", "den.json", exported)
    expect(page.get_by_text("den is back.")).to_be_visible()
    assert violations(page) == []
    press(page, "Bring back den")
    expect(page.get_by_text("den 2 is back.")).to_be_visible()
    expect(page.get_by_role("button", name="Bring back")).to_have_count(0)
    with Fight.open("den 2") as fight:
        assert json.loads(fight.export())["steps"] == json.loads(exported)["steps"]


def test_a_backup_is_made_and_gone_back_to_and_taken_to_another_computer(served, visit, home):
    Fight.create("den", "add Ada pc").close()
    page = visit(f"{served.home}/backups")
    press(page, "Back up now")
    by_hand = page.get_by_role("listitem").filter(has_text="Made by you")
    with page.expect_download() as download:
        by_hand.get_by_role("button", name="Download").click()
    backup = download.value.path().read_bytes()
    Fight.create("later", "add Bo pc").close()
    by_hand.get_by_role("button", name="Go back to this").click()
    confirm(page, "Go back")
    expect(page.get_by_text("You are back at that backup.")).to_be_visible()
    assert [each.name for each in catalog.stored_fights()] == ["den"]

    served.stop()
    shutil.rmtree(home)
    served.start()
    page.goto(f"{served.home}/backups")
    for data in (b"a shopping list", backup[:5000]):
        choose(page, "Go back to a file", "old.db", data)
        confirm(page, "Go back")
        expect(page.get_by_text("That is no backup that Fracas can use.")).to_be_visible()
        page.reload()
    choose(page, "Go back to a file", "old.db", backup)
    confirm(page, "Go back")
    page.get_by_role("link", name="Open den").click()
    expect(page.locator("#order")).to_contain_text("Ada")


def test_going_back_waits_for_a_slow_backup(served, visit):
    Fight.create("den", "add Ada pc").close()
    backup = safekeeping.back_up(None)
    Fight.create("later", "add Bo pc").close()
    page = visit(f"{served.home}/backups")
    go_back = page.get_by_role("button", name=f"Go back to this: {backup.name}")
    expect(go_back).to_be_visible()
    release = hold(page, "**/api/private/backups*")
    press(page, "Back up now")
    go_back.click()
    confirm(page, "Go back")
    release()
    expect(page.get_by_text("You are back at that backup.")).to_be_visible()
    assert [each.name for each in catalog.stored_fights()] == ["den"]


def test_by_keyboard_the_focus_follows_and_a_henchman_stays_with_a_player_who_is_renamed(served, visit):
    with open_library(write=True) as library:
        library.save_party("Owls", rehearse("add Ada pc\nadd Bo pc\nadd Cy pc\nadd Pip henchman owner=Bo"))
    page = visit(f"{served.home}/parties?edit=Nobody")
    expect(page.get_by_role("alert").first).to_have_text("There is no party called Nobody.")
    page.get_by_role("button", name="Edit Owls").press("Enter")
    expect(page.get_by_label("Name of the party")).to_be_focused()
    names = page.get_by_label("Name", exact=True)
    for row, typed in ((0, "Bob"), (1, "Bea")):  # through Bo, and then through nothing
        names.nth(row).fill("")
        page.keyboard.type(typed)
    page.get_by_role("region", name="Cy").get_by_role("button", name="Take out").press("Enter")
    expect(page.get_by_role("button", name="Add a member")).to_be_focused()
    page.get_by_role("button", name="Save").press("Enter")
    expect(page.get_by_role("button", name="New party")).to_be_focused()
    expect(page.get_by_role("region", name="Owls")).to_contain_text("Bea's henchman")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody move an open file")
def test_play_goes_on_after_going_back_from_a_damaged_database(served, visit, home):
    Fight.create("den", "system passive\nadd Ada pc init=2\nadd Grik\nstart").close()
    table = visit(served.links("den").gm)
    expect(table.locator("#undo")).to_contain_text("Undo: system")
    backup = safekeeping.back_up(None)
    table.keyboard.press("n")
    expect(table.locator("#undo")).to_have_text("Undo: next")
    with closing(sqlite3.connect(home / "fracas.db", isolation_level=None)) as connection:
        connection.execute("PRAGMA writable_schema = ON")
        connection.execute("DELETE FROM sqlite_master WHERE name = 'undos_of_a_fight'")
    assert safekeeping.go_back_to(backup).name.startswith("damaged-")
    expect(table.locator("#undo")).to_contain_text("Undo: system")
    table.keyboard.press("n")
    expect(table.locator("#undo")).to_have_text("Undo: next")
    with Fight.open("den") as fight:
        assert fight.view().up == ["Grik"]
