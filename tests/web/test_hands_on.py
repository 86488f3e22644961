"""Whole moments of play on the GM screen, a phone and the display, with real keys and clicks."""

import re

import pytest
from browsing import violations
from playwright.sync_api import expect
from served import PHONE, TV

from fracas import Fight

CHAPEL = """system players-first
    zone Gate
    zone Nave
    border Gate Nave
    add Ada pc zone=Gate hp=20 ac=15 attack="bow +5 1d8 range 80"
    add Bo pc zone=Gate hp=4/20
    add 3 Zib zone=Nave hp=20 ac=12"""
BAG = "system troika\nrules freeform\ndice typed\nadd Ada pc hp=9\nadd Bo pc hp=9\nadd 2 Zib hp=7\nstart"


@pytest.fixture
def table(served, visit):
    """Start a fight, and give it with its GM screen."""
    fights = []

    def begin(commands):
        fights.append(Fight.create("test", commands, seed=1))
        page = visit(served.links("test").gm)
        expect(page.locator("#next")).to_be_visible()
        return fights[0], page

    yield begin
    for fight in fights:
        fight.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def row(page, name):
    return page.locator(f'.gm-row[data-name="{name}"]')


def zone(page, name):
    return page.locator(f'.map-zone[data-name="{name}"] > .map-name')


def type_in(page, label, text):
    page.get_by_label(label).focus()
    page.keyboard.type(text)


def test_a_number_typed_after_aiming_an_area_is_for_the_area(table):
    _, page = table(f"{CHAPEL}\nstart")
    row(page, "Ada").click()
    button(page, "Area").click()
    zone(page, "Nave").click()
    page.keyboard.type("d1+4\n")
    expect(row(page, "Zib 3")).to_contain_text("15/20")
    expect(page.locator(".map-form")).to_have_count(0)
    button(page, "Area").click()
    page.locator("#log").click()
    page.keyboard.type("2\n")
    expect(row(page, "Zib 3")).to_contain_text("13/20")
    expect(page.locator(".map-form")).to_have_count(0)
    expect(row(page, "Ada")).to_contain_text("20/20")

    button(page, "Area").click()
    page.locator("#log").click()
    page.keyboard.press("Escape")
    expect(page.locator(".map-form")).to_have_count(0)


def test_a_zone_is_renamed_and_a_wave_called_off(table):
    fight, page = table(f'{CHAPEL}\nadd 2 "Orc" wave=2 source="starter"\nwave 3: add Imp')
    button(page, "Rename").click()
    page.keyboard.type("Nave")
    page.keyboard.press("Tab")
    page.keyboard.type("Bell tower\n")
    expect(zone(page, "Bell tower")).to_be_visible()
    expect(page.locator("#undo")).to_have_text("Undo: rename Nave Bell tower")
    expect(page.locator("#ahead span")).to_have_text(["In round 2: add 2 Orc", "In round 3: add Imp"])
    button(page, "Call off round 2").click()
    expect(page.locator("#ahead span")).to_have_text(["In round 3: add Imp"])
    assert fight.view().notices == ["In round 3: add Imp"]


def test_an_attack_takes_two_keys_and_counts_as_an_action(table, served, visit):
    _, page = table(f"{CHAPEL}\nstart\ndamage Zib 1 20")
    phone = visit(served.links("test").players["Ada"], PHONE)
    row(page, "Zib 2").click()
    expect(page.locator("#selection header")).to_contain_text("AC 12")
    page.keyboard.press("t")
    expect(page.locator("dialog fieldset label")).to_have_text(["Bo", "Zib 2", "Zib 3"])
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("Ada attacks Zib 2")
    row(page, "Ada").click()
    expect(page.locator("#turn header")).to_contain_text(re.compile("Ada is up.*1 action used"))
    expect(phone.locator(".now")).to_contain_text("1 action used")


def test_a_player_aims_a_spell_and_sees_the_ruling(table, served, visit):
    _, page = table(f"{CHAPEL}\nstart")
    phone = visit(served.links("test").players["Ada"], PHONE)
    button(phone, "More").click()
    button(phone, "Cast a spell").click()
    type_in(phone, "Spell", "fireball")
    type_in(phone, "Amount", "6 fire\n")
    expect(phone.get_by_label("Effect")).to_be_focused()
    assert violations(phone) == []
    phone.get_by_label("Effect").select_option(label="damage everyone in Nave")
    button(phone, "Cast").click()
    expect(page.locator("#asks")).to_contain_text("Ada asks for: cast fireball: area Nave 6 fire")
    page.keyboard.press("y")
    expect(row(page, "Zib 3")).to_contain_text("14/20")
    expect(phone.locator(".told")).to_contain_text("Zib 3 takes fire damage")

    row(page, "Bo").click()
    button(page, "cast a spell").click()
    page.keyboard.type("cure")
    page.get_by_label("Effect").select_option(label="heal Bo")
    page.locator("dialog").get_by_label("Amount").click()
    page.keyboard.type("5\n")
    expect(row(page, "Bo")).to_contain_text("9/20")


def test_a_real_bag_is_drawn_by_buttons_and_blows_are_ruled_by_keys(table, served, visit):
    fight, page = table(BAG)
    display = visit(served.links("test").table, TV)
    expect(display.locator("h1")).to_have_text("Waiting for the bag")
    button(page, "foes").click()
    expect(display.locator("h1")).to_have_text("One of the foes is up")
    expect(button(page, "attack Ada")).to_be_visible()
    expect(button(page, "↓ Later")).to_have_count(0)
    for key, then in (("x", "a miss"), ("y", "How much")):
        button(page, "attack Ada").click()
        expect(button(page, "hit")).to_be_visible()
        page.keyboard.press(key)
        expect(page.locator("main")).to_contain_text(then)
    page.keyboard.type("3\n")
    expect(row(page, "Ada")).to_contain_text("6/9")
    fight.do("damage Zib 2 7")
    page.keyboard.press("n")
    button(page, "Ada").click()
    expect(page.locator(".gm-band")).to_have_text(["foes", "party · now", "Not up yet", "Out of the order"])
    fight.do("add Pip henchman\nnext")
    for token, then in (("end", "Round 2"), ("henchmen", "Pip is up.")):
        button(page, token).click()
        expect(page.locator("#log")).to_contain_text(then)


def test_surprise_is_set_by_a_button_and_a_refused_roll_is_typed_over(table):
    _, page = table("system wfrp-effective\ndice players\nadd Ada pc i=30\nadd Zib i=40")
    button(page, "System: WFRP Effective Initiative").click()
    expect(page.locator("dialog")).to_contain_text("It reads: i, a, alert.")
    page.keyboard.press("Escape")
    row(page, "Ada").click()
    button(page, "Surprised").click()
    expect(row(page, "Ada")).to_contain_text("surprised")
    page.keyboard.press("n")
    for asked, typed in (("surprise test", "77"), ("penalty", "2"), ("can't total", "20")):
        expect(page.locator("#screen")).to_contain_text(asked)
        page.keyboard.type(f"{typed}\n")
    expect(page.locator("#log")).to_contain_text("surprise penalty: 20")


def test_everyone_sees_death_saves_and_the_dead_come_last(table, served, visit):
    harm = "damage Bo 5\ndamage Bo 1\ndamage Zib 1 20\neffect Ada blessed concentration Ada\neffect Ada prone"
    _, page = table(f"{CHAPEL}\nstart\nnext\n{harm}")
    expect(row(page, "Bo")).to_contain_text("down ✗")
    expect(row(page, "Ada").locator(".chip")).to_have_text(["blessed", "prone"])
    phone = visit(served.links("test").players["Ada"], PHONE)
    phone.get_by_role("button", name="Fight", exact=True).click()
    expect(phone.locator("#order b")).to_have_text(["Zib 2", "Zib 3", "Ada", "Bo", "Zib 1"])
    expect(phone.locator("#order")).to_contain_text("Bo✗")
    expect(phone.locator("h1")).to_have_text("Zib 2–\u20603 are up")


def test_the_fights_own_system_is_in_sight_and_ticked_in_the_lab(table):
    _, page = table("system year-zero\nadd Ada pc hp=9\nadd Zib hp=7")
    page.keyboard.press("s")
    expect(button(page, "Year Zero cards ✓")).to_be_in_viewport()
    page.keyboard.press("Escape")
    button(page, "Lab").click()
    expect(page.get_by_label("its own")).to_be_checked()
