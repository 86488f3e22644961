"""The Encounters page, in a browser."""

import re
from pathlib import Path

from browsing import hold, press, violations
from playwright.sync_api import expect

from fracas import Fight
from fracas.home import catalog
from fracas.home.library import open_library
from fracas.model.creature import Encounter


def line(page, name):
    return page.get_by_role("group", name=name, exact=True)


def save(page):
    press(page, "Save")
    expect(page.locator(".keeping .state")).to_have_text("Saved")


def stored():
    with open_library() as library:
        return {each.name: each.commands for each in library.encounters().values()}


def keep(name, commands):
    with open_library(write=True) as library:
        library.keep_encounter(Encounter(name, commands))


def test_an_encounter_s_whole_life(served, visit):
    page = visit(f"{served.home}/encounters")
    press(page, "New encounter")
    expect(page.locator(".verdict")).to_contain_text("Add a foe")
    page.get_by_label("Name of the encounter").fill("The ford")
    page.get_by_label("Initiative system").select_option("side")
    page.get_by_label("Search the library").fill("goblin")
    page.keyboard.press("Enter")
    press(page, "One more Goblin")
    press(page, "Details of Goblin")
    press(page, "Send more of these in a later round")
    line(page, "Goblin in round 2").get_by_label("Hidden").check()
    press(page, "Remove Heroes")
    press(page, "Ready-made characters")
    press(page, "Fighter")
    page.get_by_label("Level of all").select_option("3")
    for name in ("Bank", "Far side"):
        press(page, "Add a zone")
        page.keyboard.type(name)
    page.get_by_label("Crossing").select_option("difficult")
    line(page, "Goblin").get_by_label("Zone").select_option(label="Far side")
    expect(page.locator(".map-zone[data-name='Far side'] .map-token")).to_have_count(2)
    expect(page.locator(".verdict .figures:not([data-old])")).to_contain_text("All drop")
    assert violations(page) == []
    press(page, "Save and start")
    page.wait_for_url("**/fight?name=The+ford")
    with Fight.open("The ford") as fight:
        assert [(who.name, who.zone) for who in fight.view().combatants] == [
            ("Fighter", "Bank"), ("Goblin 1", "Far side"), ("Goblin 2", "Far side"),
        ]  # fmt: skip
    page.goto("about:blank")
    served.stop()
    served.start()

    page.goto(f"{served.home}/encounters")
    press(page, "Edit The ford")
    line(page, "Goblin").get_by_label("How many").fill("5")
    save(page)
    assert stored()["The ford"].splitlines() == [
        "system side",
        "zone Bank",
        'zone "Far side"',
        'border Bank "Far side" move=difficult',
        'add Fighter pc like="fighter 3" zone=Bank',
        'add 5 Goblin zone="Far side" source=starter',
        "wave 2: add 2 Goblin hidden zone=Bank source=starter",
    ]
    press(page, "All encounters")
    press(page, "Copy The ford")
    save(page)
    press(page, "All encounters")
    with page.expect_download() as download:
        press(page, "Download The ford 2")
    assert Path(download.value.path()).read_text(encoding="utf-8") == stored()["The ford"]
    assert violations(page) == []
    press(page, "Remove The ford")
    press(page.get_by_role("alertdialog"), "Remove")
    expect(page.get_by_role("button", name="Edit The ford", exact=True)).to_have_count(0)
    press(page, "Start The ford 2")
    page.wait_for_url("**/fight?name=The+ford+2")
    assert list(stored()) == ["The ford 2"]


def test_one_is_made_from_an_example_a_fight_or_a_file(served, visit):
    Fight.create("Cellar", "add Ada pc\nadd 2 Rat\nstart\nadd Bat").close()
    page = visit(f"{served.home}/encounters")
    press(page, "Edit a copy of mill")
    expect(page.get_by_label("At the end")).to_have_value(
        "Bandit, Chief: react interrupt always\nSniper: react evade always"
    )
    press(page, "Edit as text")
    press(page, "Edit with the form")
    expect(line(page, "Bandit")).to_be_visible()
    save(page)
    press(page, "All encounters")
    press(page, "Open its set-up")
    save(page)
    press(page, "All encounters")
    file = {"name": "Den.fracas", "mimeType": "text/plain", "buffer": "add Волк\nhowl".encode("cp1251")}
    page.get_by_label("From an encounter file").set_input_files(file)
    page.get_by_label("Its encoding").select_option("cp1251")
    press(page, "Open the file")
    expect(page.locator(".passages .refusal")).to_contain_text("'howl' is not a command")
    page.get_by_label("At the end").fill("# howl")
    save(page)
    assert stored() == {
        "My mill": catalog.examples()["mill"],
        "Cellar": "add Ada pc\nadd 2 Rat\n",
        "Den": "add Волк\n# howl\n",
    }


def test_bad_input_leaving_and_a_second_tab_lose_nothing(served, visit):
    keep("Den", "party Heroes\nadd 2 Wolf\n")
    page = visit(f"{served.home}/encounters?edit=Den")
    count = page.get_by_label("How many")
    count.fill("lots")
    press(page, "Save")
    expect(line(page, "Wolf")).to_contain_text("Give 1 to 1,000, or dice.")
    expect(count).to_be_focused()
    expect(count).to_have_value("lots")
    expect(page.locator(".verdict")).to_contain_text("until the mistake is mended")
    count.fill("3")
    press(page, "Remove Wolf")
    press(page, "Undo")
    press(page, "All encounters")
    press(page, "Stay")
    keep("Den", "add Bear\n")
    press(page, "Save")
    press(page, "Don't save")
    assert stored() == {"Den": "add Bear\n"}
    press(page, "Save")
    press(page, "Save mine anyway")
    expect(page.locator(".keeping .state")).to_have_text("Saved")
    assert stored() == {"Den": "party Heroes\nadd 3 Wolf\n"}


def test_nothing_that_is_pressed_while_the_server_is_slow_is_dropped(served, visit):
    keep("Den", "party Heroes\nadd 2 Wolf\n")
    address = f"{served.home}/encounters?edit=Den"
    page = visit(address, before=lambda page: page.route("**/encounters/rehearse*", lambda route: None))
    release = hold(page, "**/encounters/save*")
    page.get_by_label("How many").fill("3")
    expect(page.locator(".keeping .state")).to_have_text("Not saved")
    press(page, "Save")
    page.get_by_label("How many").fill("4")
    press(page, "Save")
    press(page, "All encounters")
    release()
    expect(page.get_by_role("button", name="Edit Den", exact=True)).to_be_visible()
    assert stored() == {"Den": "party Heroes\nadd 4 Wolf\n"}


def test_a_suggestion_of_balance_is_applied_with_a_click_and_can_be_undone(served, visit):
    # Ada never misses and kills one a round, so one Zib gets one blow at her, which lands half the time.
    ada = 'add Ada pc hp=1 ac=11 attack="poke +99 1" source=none'
    keep("Duel", f'{ada}\nadd 4 Zib first hp=1 ac=1 attack="axe +0 1" source=none\n')
    page = visit(f"{served.home}/encounters?edit=Duel")
    page.get_by_label("% of fights").fill("100")
    expect(page.get_by_role("button", name="Balance")).to_be_enabled(timeout=200_000)  # with the first verdict
    press(page, "Balance")
    expect(page.locator(".balance")).to_contain_text("above 0 and below 100")
    page.get_by_label("% of fights").fill("51")
    press(page, "Balance")
    page.get_by_role("button", name="Apply: Zib 2-4 left out").click(timeout=200_000)
    expect(page.get_by_label("How many")).to_have_value("1")
    expect(page.locator(".figures:not([data-old]) .chance b").last).to_have_text(re.compile("(4[5-9]|5[0-6])%"))
    press(page, "Undo")
    expect(page.get_by_label("How many")).to_have_value("4")
    expect(page.locator(".keeping .state")).to_have_text("Saved")


def test_by_keyboard_one_tab_passes_the_library_and_the_focus_stays_in_sight(served, visit):
    page = visit(f"{served.home}/encounters?new=1")
    offered, keys = page.get_by_role("list", name="Creatures to add").get_by_role("button"), page.keyboard
    second = offered.nth(1).locator("b").inner_text()
    page.get_by_label("Search the library").focus()
    for key in ("Tab", "ArrowDown", "Enter", "Tab"):
        keys.press(key)
    expect(page.get_by_role("button", name=f"One fewer {second}")).to_be_focused()
    page.set_viewport_size({"width": 1200, "height": 330})
    page.get_by_role("button", name=f"Remove {second}").press("Enter")
    expect(page.locator(".adding :focus")).to_be_in_viewport()


def test_undo_takes_back_typing_at_once_and_keeps_the_focus_when_nothing_is_left(served, visit):
    page = visit(f"{served.home}/encounters?new=1")
    expect(page.get_by_label("Rules", exact=True)).to_contain_text("(as usual)")
    page.route("**/encounters/rehearse*", lambda route: None)  # its answer would draw the page
    page.get_by_label("A line about it").fill("Mud")
    undo = page.get_by_role("button", name="Undo", exact=True)
    expect(undo).to_be_enabled()
    undo.press("Enter")
    expect(page.get_by_label("A line about it")).to_have_value("")
    expect(undo).to_be_disabled()
    expect(page.locator("button:enabled:focus")).to_have_text("Undo")
