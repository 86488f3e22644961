"""Joining, a player's phone and the shared display."""

import subprocess
import sys

from browsing import press_by_keyboard, violations
from playwright.sync_api import expect
from served import PHONE, TV, snapshot_of

from fracas import Fight
from fracas.home import catalog
from fracas.home.access import Access

MARKUP = "<img src=x onerror=alert(1)>"
YARD = """system players-first
    option count_actions=false
    zone Lane
    zone Yard
    border Lane Yard
    fixture Cart in Yard
    add Ada pc zone=Lane hp=20 ac=15 attack="sword +5 1d8+3"
    add Grik zone=Yard hp=20 ac=10
    start"""
OMEN = """extends = "hazard-die"
name = "Omens"
die.faces = [{ text = "Name an omen.", ask = "party" }, { text = "Name an omen.", ask = "party" }]"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_attack(page, weapon, target):
    page.locator(f'[data-attack="{weapon}"]').press("Enter")
    page.get_by_role("group", name="Targets").get_by_role("button", name=target).press("Enter")


def check_both_schemes(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []


def test_a_player_joins_fights_and_outlives_the_server(served, visit):
    setup = f"""add Ada pc hp=20 ac=15 attack="sword +5 1d8+3"
        add "{MARKUP}" hp=20 ac=10
        dice players
        start"""
    with Fight.create("den", setup, seed=1) as fight:
        page = visit(served.links("den").join, PHONE, touch=True)
        expect(button(page, "Ada")).to_be_visible()
        check_both_schemes(page)
        button(page, "Ada").tap()
        page.get_by_label("Ada: initiative").fill("40")
        check_both_schemes(page)
        press_by_keyboard(page, "Total")
        expect(page.get_by_role("alert")).to_contain_text("can't total 40")
        page.get_by_label("Ada: initiative").fill("20")
        press_by_keyboard(page, "Total")
        expect(page.locator("h1")).to_have_text("Your turn")

        tap_attack(page, "sword", MARKUP)
        press_by_keyboard(page, "15")
        page.get_by_label("damage").fill("11")
        press_by_keyboard(page, "Total")
        press_by_keyboard(page, "Fight")
        expect(page.locator("#order li", has_text=MARKUP)).to_contain_text("bloodied")
        expect(page.locator("img")).to_have_count(0)

        press_by_keyboard(page, "Health")
        page.get_by_label("Hit points for Ada").fill("6")
        served.stop()
        expect(page.locator("#stale")).to_be_visible()
        fight.do("effect Ada blessed 3 rounds")
        served.start()
        expect(page.locator("#stale")).to_be_hidden()
        expect(page.locator(".character")).to_contain_text("blessed")
        expect(page.get_by_label("Hit points for Ada")).to_have_value("6")
        press_by_keyboard(page, "Damage")
        expect(page.locator(".character")).to_contain_text("14/20")

        # Alone, Ada is up again at once. The second tap comes as soon as the page shows that.
        fight.do(f'remove "{MARKUP}"')
        expect(page.locator("#order li")).to_have_count(1)
        page.evaluate("""async () => {
            const [first, second] = [1, 2].map(() => new MouseEvent("click", {bubbles: true, detail: 1}));
            const shows = (part, text) => document.querySelector(part).textContent.includes(text);
            done.dispatchEvent(first);
            while (!shows(".now", "Round 2")) await new Promise(requestAnimationFrame);
            const {send} = await import("/static/shared/server.js");
            await send("why");  // commands go in order, so the first tap has had its reply
            done.dispatchEvent(second);
        }""")
        press_by_keyboard(page, "Health")
        page.get_by_label("Hit points for Ada").fill("1")
        press_by_keyboard(page, "Heal")
        expect(page.locator(".character")).to_contain_text("15/20")
        assert fight.view().round == 2

        fight.do("remove Ada")
        expect(page.locator("h1")).to_contain_text("no longer")


def test_a_crowded_map_on_a_phone_and_the_display(served, visit):
    crowd = "\nadd 8 Rat zone=Yard hp=2\nadd Pip henchman owner=Ada zone=Lane hp=5"
    with Fight.create("mill", catalog.examples()["mill"] + crowd + "\nstart", seed=1) as fight:
        while "Ada" not in fight.view().up:
            fight.do("next")
        links, loaded = served.links("mill"), []
        page = visit(
            links.players["Ada"],
            PHONE,
            before=lambda page: page.on("requestfinished", lambda each: loaded.append(each)),
        )
        expect(page.locator(".character")).to_have_count(2)
        assert 10_000 < sum(each.sizes()["responseBodySize"] for each in loaded) < 100_000
        press_by_keyboard(page, "Move")
        press_by_keyboard(page, "Go to Yard")
        expect(page.locator(".character").first).to_contain_text("in Yard")
        press_by_keyboard(page, "React")
        check_both_schemes(page)
        press_by_keyboard(page, "Evade")
        expect(page.locator(".character").first).to_contain_text("reaction: evade")
        press_by_keyboard(page, "Map")
        expect(page.locator(".map-ground")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]

        display = visit(links.table, TV)
        fight.do("damage Chief 25")
        expect(display.locator("#order li", has_text="Chief")).to_contain_text("bloodied")
        assert display.locator("#order li").count() >= 17
        overflowing = """[...document.querySelectorAll("html, .fitted")]
            .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)
            .map((box) => box.className)"""
        assert display.evaluate(overflowing) == []
        check_both_schemes(display)


def test_each_kind_of_question_is_answered_from_a_phone(served, visit):
    page = visit(served.origin, PHONE)

    def sit_down(system, more=""):
        fight = Fight.create(system, f"system {system}\nadd Ada pc hp=9\nadd Grik hp=7\n{more}\nstart", seed=1)
        page.goto(served.links(system).players["Ada"])
        return fight

    with sit_down("fast-slow"):
        press_by_keyboard(page, "fast")
        expect(page.locator(".character")).to_contain_text("declared: fast")
    for system in ("we-go", "bx"):
        with sit_down(system):
            page.locator(".ask input").fill("hold the door")
            press_by_keyboard(page, "Declare")
            expect(page.locator(".character")).to_contain_text("declared: hold the door")
    with sit_down("speed-factor"):
        press_by_keyboard(page, "Attack Grik")
        expect(page.locator(".character")).to_contain_text("declared: attack Grik")
    with Fight.create("map", "system we-go\nzone Hall\nzone Yard\nadd Ada pc\nadd Grik\nplace all Hall\nstart"):
        page.goto(served.links("map").players["Ada"])
        page.get_by_label("Or pick one").select_option(label="Engage Grik")
        press_by_keyboard(page, "Do that")
        expect(page.locator(".character")).to_contain_text("declared: engage Grik")
    with sit_down("savage-cards", "dice Ada typed"):
        page.get_by_label("draw a card").fill("AS")
        press_by_keyboard(page, "Drawn")
        expect(page.locator("#log")).to_contain_text("Ada")
        expect(page.locator(".ask")).to_have_count(0)
    with sit_down("query"):
        page.locator(".ask input").fill("Is it armed?")
        press_by_keyboard(page, "Ask")
        expect(page.locator("#log")).to_contain_text("Is it armed?")
    with sit_down("popcorn", "add Zib hp=7") as fight:
        fight.do("pass Ada")
        press_by_keyboard(page, "End turn")
        press_by_keyboard(page, "Grik")
        expect(page.locator("h1")).to_have_text("Grik is up")


def test_the_party_answers_in_its_own_words(served, visit, tmp_path):
    house = tmp_path / "omen.toml"
    house.write_text(OMEN)
    subprocess.run([sys.executable, "-m", "fracas", "systems", "add", house], check=True)
    with Fight.create("omen", "system omen\nadd Ada pc hp=9\nadd Grik hp=7\nstart", seed=1):
        links = served.links("omen")
        page, display = visit(links.players["Ada"], PHONE), visit(links.table, TV)
        expect(display.locator("header")).to_have_text("Round 1Waiting for the partyName an omen.")
        page.get_by_label("Name an omen.", exact=True).fill(f"Crows, {MARKUP}")
        press_by_keyboard(page, "Send")
        expect(page.locator("#log")).to_contain_text(f"Crows, {MARKUP}")
        expect(page.locator("img")).to_have_count(0)


def test_several_options_are_ticked(served, visit):
    """No rule yet puts such a choice to a player, so the form is given the GM's."""
    fight = Fight(seed=1)
    fight.do("system hazard-die\nadd Ada pc hp=9\nadd Grik hp=7\ndice typed")
    fight.do("effect Ada blessed\neffect Ada on fire\neffect Ada slowed\nstart\nroll 3")
    page = visit(served.origin, PHONE)
    page.evaluate(
        """async (snapshot) => {
            const {asks} = await import("/static/phone/asks.js");
            const run = (text) => (window.sent = text);
            document.body.replaceChildren(...asks({...snapshot, you: "Ada"}, {run}));
        }""",
        snapshot_of(fight),
    )
    page.get_by_label("blessed").check()
    page.get_by_label("on fire").check()
    press_by_keyboard(page, "Choose these")
    fight.do(page.evaluate("sent"))
    assert [who.effects for who in fight.view().combatants if who.name == "Ada"] == [["slowed"]]


def test_a_reaction_is_kept_for_every_turn(served, visit):
    with Fight.create("yard", YARD, seed=1) as fight:
        page = visit(served.links("yard").players["Ada"], PHONE)
        press_by_keyboard(page, "React")
        page.get_by_label("Keep it for every turn").check()
        press_by_keyboard(page, "Evade")
        expect(page.locator(".character")).to_contain_text("reaction: evade")
        while fight.view().round < 3:
            fight.do("next")
        expect(page.locator(".now")).to_contain_text("Round 3")
        expect(page.locator(".character")).to_contain_text("reaction: evade")


def test_it_takes_two_touches_to_act_on_the_map(served, visit):
    with Fight.create("yard", YARD, seed=1) as fight:
        page = visit(served.links("yard").players["Ada"], PHONE, touch=True)
        character, before = page.locator(".character"), fight.view().log

        def tap(target):
            page.wait_for_timeout(650)  # or it would be the second half of a double tap
            target.tap()

        def thing(name):
            return page.locator(".map-ground").get_by_role("button", name=name)

        tap(button(page, "Map"))
        tap(thing("Yard"))
        check_both_schemes(page)
        tap(button(page, "Cancel"))
        expect(button(page, "Go to Yard")).to_have_count(0)
        assert fight.view().log == before

        tap(thing("Yard"))
        tap(button(page, "Go to Yard"))
        expect(character).to_contain_text("in Yard")
        tap(thing("Cart"))
        tap(button(page, "Approach Cart"))
        expect(page.locator('[data-name="Cart"]')).to_contain_text("Ada")
        fight.do("place Ada Yard")  # away from the cart, she could also charge, so there is a choice to make
        expect(page.locator('[data-name="Cart"]')).not_to_contain_text("Ada")
        tap(thing("Grik"))
        tap(page.locator(".map-chooser").get_by_role("button", name="engage Grik").first)
        expect(character).to_contain_text("fighting Grik")

        fight.do("next")
        expect(page.locator(".map-ground button")).to_have_count(0)


def test_the_display_names_a_side_and_fits_a_long_order(served, visit):
    with Fight.create("rats", "system query\nadd Ada pc hp=9\nadd 16 Rat hp=2\nstart", seed=1) as fight:
        display = visit(served.links("rats").table, TV)
        expect(display.locator("#log")).to_contain_text("may ask questions")
        fight.do("act\nnext")
        expect(display.locator("h1")).to_have_text("The foes are up")
        last = display.locator("#order li").nth(16)
        expect(last).to_be_in_viewport(ratio=1)
        assert last.evaluate("(row) => parseFloat(getComputedStyle(row).fontSize)") >= 36


def test_a_revoked_link_shows_nothing_of_the_fight(served, visit):
    with Fight.create("yard", YARD, seed=1):
        links = served.links("yard")
        pages = [visit(links.players["Ada"], PHONE), visit(links.table, TV), visit(links.join, PHONE)]
        for page in pages:
            expect(page.locator("body")).to_contain_text("Ada")
        Access().revoke("yard", "all")
        for page in pages:
            expect(page.locator("h1")).to_have_text("This link no longer works")
            expect(page.locator("body")).not_to_contain_text("Ada")
        check_both_schemes(pages[0])
        pages[0].reload()
        expect(pages[0].locator("h1")).to_have_text("This link no longer works")
        expect(pages[0].locator("body")).to_contain_text("revoked")
        check_both_schemes(pages[0])


def test_a_turn_shows_as_ended_though_a_hidden_foe_is_next(served, visit):
    with Fight.create("den", "system passive\nadd Ada pc init=3\nadd Imp hidden init=2\nadd Grik\nstart") as fight:
        page = visit(served.links("den").players["Ada"], PHONE, touch=True)
        expect(page.locator("h1")).to_have_text("Your turn")
        press_by_keyboard(page, "End turn")
        expect(page.locator("h1")).to_have_text("Waiting for the GM")
        expect(button(page, "End turn")).to_be_disabled()
        assert (fight.view().up, fight.view("Ada").up) == (["Imp"], ["Ada"])
        fight.do("next")
        expect(page.locator("h1")).to_have_text("Grik is up")
        expect(page.locator("header")).to_contain_text("Waiting for the GM")
        fight.do("undo 2")
        expect(page.locator("h1")).to_have_text("Your turn")


def test_a_phone_loads_little(served, visit):
    Fight.create("yard", f'{YARD}\nset Ada knows="fire bolt, shield" spell_slots=4', seed=1).close()
    page = visit(served.links("yard").players["Ada"], PHONE)
    expect(page.locator('[data-attack="sword"]')).to_contain_text("+5")
    press_by_keyboard(page, "Map")
    expect(page.locator("[data-movable]")).to_be_visible()  # the map's last script has come
    sizes = page.evaluate("performance.getEntries().map((each) => each.encodedBodySize ?? 0)")
    assert 10_000 < sum(sizes) < 40_000
