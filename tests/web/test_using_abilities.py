"""Abilities by mouse on the GM screen and by thumb on a phone."""

import pytest
from browsing import violations
from playwright.sync_api import expect
from served import PHONE
from test_gm_screen import row
from test_phone import button, check_both_schemes

from fracas import Fight

LAIR = """system players-first
    option count_actions=false
    add Ada pc like="wizard 8" hp=200
    add Bo pc like="cleric 8" hp=200
    add Cy pc like="paladin 8" hp=200
    add Wyrm like="adult red dragon"
    add 2 Zib hp=200 ac=5 attack="sting +30 1d4" """
MAP = "zone Gate\nzone Hoard\nborder Gate Hoard\nplace party Gate\nplace foes Hoard"


@pytest.fixture
def fight(home):
    with Fight.create("lair", f"{LAIR}\nstart", seed=1) as fight:
        yield fight


@pytest.fixture
def gm(fight, served, visit):
    return visit(f"{served.home}/fight?name=lair")


@pytest.fixture
def phone(fight, served, visit):
    return lambda name, **more: visit(served.links("lair").players[name], PHONE, touch=True, **more)


def who(fight, name):
    return next(each for each in fight.view().combatants if each.name == name)


def ability(page, name):
    return page.locator(f'[data-ability="{name}"]')


def pick(page, group, *names):
    for name in names:
        page.get_by_role("group", name=group).get_by_role("button", name=name).click()


def open_ability(gm, owner, name):
    row(gm, owner).click()
    button(ability(gm, name), name).click()


def tap_ability(page, name):
    ability(page, name).tap()


def fits(page):
    return page.evaluate("[...document.querySelectorAll('html, .dock, .choices')].every((e) => e.scrollWidth <= 360)")


def test_the_gm_sees_abilities_and_casts_on_several_at_a_higher_level(fight, gm):
    row(gm, "Ada").click()
    expect(ability(gm, "arcane recovery")).to_contain_text("1/1 · by hand")
    expect(ability(gm, "fireball")).not_to_contain_text("by hand")
    open_ability(gm, "Ada", "fireball")
    expect(button(gm, "Cast fireball")).to_be_disabled()
    pick(gm, "Slot", "Level 4")
    pick(gm, "Targets", "Zib 1", "Zib 2")
    assert violations(gm) == []
    button(gm, "Cast fireball").click()
    expect(gm.locator("#log")).to_contain_text("Ada casts fireball at level 4 on Zib 1 and Zib 2")
    expect(gm.get_by_label("Level 4 slots: 1 of 2")).to_be_visible()
    assert who(fight, "Zib 1").hp < 200 and who(fight, "Zib 2").hp < 200
    assert violations(gm) == []


def test_the_gm_breathes_on_a_zone_and_may_do_it_again_anyway(fight, gm):
    fight.do(f"{MAP}\nnext")
    open_ability(gm, "Wyrm", "Fire Breath")
    pick(gm, "Targets", "Zib 1", "Gate")
    expect(gm.locator("#log")).to_contain_text("which takes Ada, Bo and Cy")
    expect(ability(gm, "Fire Breath")).to_contain_text("0/1")
    before = who(fight, "Ada").hp
    open_ability(gm, "Wyrm", "Fire Breath")
    expect(gm.locator("#targets")).to_contain_text("It returns on a 5 or more")
    pick(gm, "Targets", "Gate")
    button(gm, "Do it anyway").click()
    expect(button(gm, "Put down")).to_be_hidden()
    assert who(fight, "Ada").hp < before < 200


def test_the_gm_takes_a_legendary_action_off_turn_with_real_dice_and_calls_out_a_shield(fight, gm):
    fight.do("dice typed")
    open_ability(gm, "Wyrm", "Tail Attack")
    pick(gm, "Targets", "Bo", "Ada")
    pick(gm, "Targets", "Bo")
    button(gm, "Use Tail Attack").click()
    expect(gm.locator(".gm-asks")).to_contain_text("Ada")
    gm.keyboard.type(f"{who(fight, 'Ada').ac + 4}\n")
    button(gm, "Ada: shield?").click()
    expect(gm.locator("#call-outs")).to_be_hidden()
    expect(ability(gm, "Wing Attack")).to_contain_text("2/3")
    ada = who(fight, "Ada")
    assert (ada.hp, ada.effects, ada.spell_slots["1"], fight.view().asks) == (200, ["shielded"], [3, 4], [])


def test_the_gm_presets_a_reaction_reads_a_condition_stands_up_and_rests(fight, gm):
    fight.do("effect Ada prone\ndamage Bo 9\nAda: cast magic missile on Zib 1")
    row(gm, "Ada").click()
    pick(gm, "Preset shield", "Preset always")
    expect(button(ability(gm, "shield"), "Preset always")).to_have_attribute("aria-pressed", "true")
    assert who(fight, "Ada").reaction == "shield"
    pick(gm, "Preset shield", "When called out")
    expect(ability(gm, "shield")).not_to_contain_text("preset")
    expect(gm.locator("#effects")).to_contain_text("disadvantage on attacks")
    expect(gm.locator("#targets")).to_contain_text("disadvantage: prone")
    button(gm, "stand up").click()
    expect(gm.locator("#effects")).to_be_hidden()
    button(gm, "Rest").click()
    pick(gm, "The party", "Long rest")
    expect(gm.get_by_label("Level 1 slots: 4 of 4")).to_be_visible()
    assert who(fight, "Bo").hp == 200


def test_an_empty_turn_says_why_and_offers_only_done(fight, gm, phone):
    fight.do(f"{MAP}\neffect Ada, Bo paralyzed")
    page = phone("Ada")
    expect(page.locator(".now")).to_contain_text("Ada is paralyzed, and can't act")
    expect(page.locator(".character")).to_contain_text("fails dex saves")
    expect(page.locator(".groups button")).to_have_text(["Health", "More"])
    button(page, "End turn").tap()
    expect(gm.locator(".gm-empty-turn")).to_have_text(["Bo is paralyzed, and can't act.Done"])
    row(gm, "Bo").click()
    expect(gm.locator(".gm-verbs button, .gm-offers:not([role]) button, .gm-target")).to_have_text(["done"])
    button(gm, "Done").click()
    expect(gm.locator(".gm-empty-turn")).to_have_count(0)


def test_a_player_casts_on_allies_on_a_zone_and_for_an_amount(fight, phone):
    fight.do(f"{MAP}\ndamage Bo 30")
    bo = phone("Bo")
    tap_ability(bo, "bless")
    pick(bo, "Slot", "Level 2")
    expect(bo.locator(".menu")).to_contain_text("Up to 4.")
    pick(bo, "Targets", "Ada", "Cy")
    assert fits(bo)
    check_both_schemes(bo)
    button(bo, "Cast bless").tap()
    expect(bo.get_by_label("Level 2 slots: 2 of 3")).to_be_visible()
    ada = phone("Ada")
    tap_ability(ada, "fire bolt")
    expect(ada.get_by_role("group", name="Targets")).to_contain_text("+1d4: blessed")
    button(ada, "Close").tap()
    check_both_schemes(ada)
    ability(ada, "ice storm").tap()
    pick(ada, "Targets", "Hoard")
    button(ada, "Cast ice storm").tap()
    expect(ada.locator(".told")).to_contain_text("which takes Wyrm, Zib 1 and Zib 2")
    cy = phone("Cy")
    tap_ability(cy, "lay on hands")
    pick(cy, "Targets", "Bo")
    cy.get_by_label("Amount").fill("12")
    button(cy, "Use lay on hands").tap()
    expect(bo.locator(".character")).to_contain_text("182/200")


def test_a_player_with_real_dice_casts_presets_and_calls_out_and_gets_nothing_of_a_foes(fight, phone):
    received = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", received.append))
        page.on("requestfinished", lambda sent: "/api/" in sent.url and received.append(sent.response().text()))

    fight.do("dice players\neffect Ada prone")
    page = phone("Ada", before=listen)
    button(page, "Stand up").tap()
    expect(button(page, "Stand up")).to_be_hidden()
    tap_ability(page, "fire bolt")
    pick(page, "Targets", "Wyrm", "Zib 1")
    button(page, "Cast fire bolt").tap()
    for roll, total in (("attack", "15"), ("damage", "11")):
        page.locator(".ask").get_by_label(roll).fill(total)
        button(page, "Total").tap()
    expect(page.locator(".ask")).to_have_count(0)
    assert who(fight, "Zib 1").hp == 189

    tap_ability(page, "counterspell")
    pick(page, "Preset counterspell", "Preset always")
    expect(page.locator(".character")).to_contain_text("reaction: counterspell")
    fight.do("next")
    fight.do("Zib 1: attack Ada")
    expect(button(page, "Shield?")).to_be_visible()
    assert fits(page)
    button(page, "Shield?").tap()
    expect(page.locator(".character")).to_contain_text("shielded")
    expect(button(page, "Shield?")).to_be_hidden()

    button(page, "More").tap()
    button(page, "Ask for a long rest").tap()
    expect(page.locator(".told")).to_contain_text("rest long")
    fight.do("accept")
    expect(page.get_by_label("Level 1 slots: 4 of 4")).to_be_visible()
    everything = "".join(received)
    assert "fireball" in everything and '"cards"' in everything
    assert [each.name for each in who(fight, "Wyrm").abilities if each.name in everything] == []
