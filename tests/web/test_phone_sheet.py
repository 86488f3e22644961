"""The phone as a character sheet that plays, by thumb alone."""

import io
import json

from browsing import hold
from PIL import Image
from playwright.sync_api import expect
from served import PHONE
from sheet_samples import beyond_paladin
from test_phone import button, check_both_schemes, tap_attack

from fracas import Fight

CRYPT = """system players-first
    zone Stair
    zone Crypt
    border Stair Crypt
    add Ada pc like="wizard 5" hp=60 zone=Stair attack="bow +5 1d8+2 piercing range 80"
    set Ada knows="healing word"
    add 2 Zib hp=90 ac=10 zone=Crypt attack="sling +30 1d4 range 30" """
BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes;"


def who(fight, name):
    return next(each for each in fight.view().combatants if each.name == name)


def card(page, name):
    return page.locator(f'[data-ability="{name}"]')


def roll(page, *faces):
    for number, face in enumerate(faces, 1):
        button(page.get_by_role("group", name=f"Ada, die {number}"), str(face)).tap()


def target(page, name):
    return page.get_by_role("group", name="Targets").get_by_role("button", name=name)


def spills(page):
    """What runs off the side, and any button too small for a thumb."""
    return page.evaluate("""() => [...document.querySelectorAll("button, input, select, h1")]
        .map((each) => [each, each.getBoundingClientRect()])
        .filter(([each, box]) => box.width && (box.left < 0 || box.right > innerWidth
            || (each.matches("button") && Math.min(box.width, box.height) < 43.5)))
        .map(([each]) => each.outerHTML.slice(0, 90))""")


def test_a_whole_turn_by_thumb_with_nothing_typed(served, visit):
    with Fight.create("crypt", f"{CRYPT}\nstart\ndice players\ndamage Ada 20\neffect Ada poisoned", seed=1) as fight:
        watch = "window.typed = 0; addEventListener('input', (event) => window.typed += event.isTrusted, true);"
        link = served.links("crypt").players["Ada"]
        page = visit(link, PHONE, touch=True, before=lambda page: page.add_init_script(watch))
        expect(card(page, "fireball")).to_contain_text("8d6 fire")
        check_both_schemes(page)

        button(page, "Move").tap()
        button(page, "Go to Crypt").tap()
        expect(page.locator(".character")).to_contain_text("in Crypt")

        page.locator('[data-attack="bow"]').tap()
        expect(target(page, "Zib 1")).to_contain_text("disadvantage: poisoned")
        target(page, "Zib 1").tap()
        expect(page.locator(".ask")).to_contain_text("d20 with disadvantage + 5")
        assert "kl1" not in page.locator("body").text_content() and spills(page) == []
        check_both_schemes(page)
        roll(page, 2)
        page.get_by_role("button", name="d20: 2").tap()  # a slip of the thumb, taken back
        roll(page, 20, 12)
        expect(page.locator(".ask")).to_contain_text("d8 + 2")
        roll(page, 7)
        expect(page.locator(".ask")).to_have_count(0)
        assert who(fight, "Zib 1").hp == 90 - 9

        expect(card(page, "fireball")).to_have_attribute("data-spent", "")  # her action is used
        card(page, "healing word").tap()
        target(page, "Ada").tap()
        button(page, "Level 2 (3)").tap()
        assert spills(page) == []
        button(page, "Cast healing word").tap()
        roll(page, 4, 4)
        expect(page.get_by_label("Level 2 slots: 2 of 3")).to_be_visible()
        healed = 40 + 8 + who(fight, "Ada").stats["spell_mod"]
        assert who(fight, "Ada").hp == healed

        button(page, "End turn").tap()
        expect(page.locator("h1")).to_contain_text("are up")
        expect(page.locator(".now")).to_contain_text("You are next")
        fight.do("Zib 1: attack Ada")
        expect(page.locator(".told")).to_contain_text("Zib 1 attacks Ada")
        check_both_schemes(page)
        button(page, "Shield?").tap()
        expect(page.locator(".character")).to_contain_text("shielded")
        expect(page.get_by_label("Level 1 slots: 3 of 4")).to_be_visible()
        expect(button(page, "Shield?")).to_be_hidden()
        assert page.evaluate("typed") == 0


def test_a_die_that_is_rolled_again_gets_another_box_and_quick_taps_all_count(served, visit):
    cast = 'system players-first\noption auto_hit=true\nadd Ada pc attack="maul +5 2d6ro<3+d4!"\nadd Zib hp=90'
    with Fight.create("den", f"{cast}\nstart\ndice players\nAda: attack Zib") as fight:
        page = visit(served.links("den").players["Ada"], PHONE, touch=True, double_clicks=True)
        expect(page.locator(".ask")).to_contain_text("2d6 (roll any 1 or 2 again, once) + d4 (roll and add another")
        roll(page, 1, 1, 5, 4, 4, 2)
        expect(page.locator(".ask")).to_have_count(0)
        assert who(fight, "Zib").hp == 90 - (1 + 5 + 4 + 4 + 2)


def test_a_queued_plan_casts(served, visit):
    with Fight.create("crypt", f"{CRYPT}\nstart\nnext", seed=1) as fight:
        page = visit(served.links("crypt").players["Ada"], PHONE, touch=True)
        button(page, "Plan").tap()
        page.get_by_label("First").select_option(label="cast magic missile")
        button(page, "Queue my turn").tap()
        expect(page.get_by_role("alert")).to_have_text("Pick a target for magic missile.")
        for name in ("Zib 1", "Zib 2"):
            page.get_by_role("checkbox", name=name).tap()
        page.get_by_role("combobox", name="Slot").select_option("2")
        page.get_by_label("Or else").select_option(label="attack Zib 1")
        check_both_schemes(page)
        button(page, "Queue my turn").tap()
        expect(page.locator(".character")).to_contain_text("Queued")
        assert "casts magic missile at level 2 on Zib 1 and Zib 2" in " ".join(fight.do("next"))


def test_a_tap_shows_that_it_is_on_its_way_and_the_phone_buzzes_on_its_turn(served, visit):
    with Fight.create("crypt", f"{CRYPT}\nstart", seed=1) as fight:
        link = served.links("crypt").players["Ada"]
        page = visit(link, PHONE, touch=True, before=lambda page: page.add_init_script(BUZZES))
        release = hold(page, "**/api/commands*")
        tap_attack(page, "bow", "Zib 1")
        expect(page.locator("#sending")).to_have_text("On its way…")
        expect(target(page, "Zib 1")).to_have_attribute("aria-busy", "true")
        release()
        expect(page.locator("#sending")).to_be_empty()

        def next_round(number):
            fight.do("next")
            expect(page.locator("h1")).to_contain_text("are up")
            fight.do("next")
            expect(page.locator(".now")).to_contain_text(f"Round {number}")
            fight.do(f"effect Ada mark{number}")
            expect(page.locator(".character")).to_contain_text(f"mark{number}")
            return page.evaluate("buzzes")

        assert next_round(2) == 1
        button(page, "More").tap()
        page.get_by_label("Buzz on my turn").uncheck()
        page.reload()
        assert next_round(3) == 0


def test_a_player_makes_a_character_gains_a_level_and_imports_a_sheet(served, visit):
    with Fight.create("inn", "add Ada pc") as fight:
        links = served.links("inn")
        page = visit(links.join, PHONE, touch=True)
        button(page, "Make a character").tap()
        page.get_by_label("Name").fill("ada")
        page.get_by_role("combobox", name="Class").select_option("cleric")
        page.get_by_label("Level").select_option("3")
        page.get_by_label("Hit points").fill("25")
        button(page, "Join the fight").tap()
        expect(page.locator("form")).to_contain_text("That name can't be used")
        check_both_schemes(page)
        page.get_by_label("Name").fill("Brin")
        button(page, "Join the fight").tap()
        expect(page.locator(".character")).to_contain_text("Cleric 3")
        expect(page.locator(".character")).to_contain_text("25/25")

        def edit():
            button(page, "More").tap()
            button(page, "My character").tap()

        edit()
        page.get_by_role("combobox", name="Class").select_option("cleric")
        page.get_by_role("combobox", name="Level").select_option("5")
        check_both_schemes(page)
        button(page, "Save").tap()
        expect(page.get_by_label("Level 3 slots: 2 of 2")).to_be_visible()
        expect(page.locator(".character-form")).to_have_count(0)

        edit()
        for text, shown in (("Dear diary", "No stat block"), (json.dumps(beyond_paladin()), "Your sheet is saved")):
            file = {"name": "brin.json", "mimeType": "", "buffer": text.encode()}
            page.get_by_label("Or import a sheet").set_input_files(file)
            expect(page.locator(".dock")).to_contain_text(shown)
        expect(card(page, "lay on hands")).to_be_visible()
        assert [each.name for each in fight.view().combatants] == ["Ada", "Brin"]

        other = visit(links.join, PHONE, touch=True)
        expect(other.locator(".seat")).to_have_text(["Ada", "Brintaken"])
        other.get_by_role("button", name="Brin").tap()
        check_both_schemes(other)
        button(other, "Yes, I play Brin").tap()
        expect(other.locator(".character")).to_contain_text("Brin")

        other.goto(links.players["Ada"])  # whom the GM gave only a name
        button(other, "Fill in my sheet").tap()
        other.get_by_label("Hit points").fill("9")
        button(other, "Save").tap()
        expect(other.locator(".character")).to_contain_text("9/9")


def test_a_player_gives_their_own_token_a_picture_even_in_a_fight(served, visit):
    Image.new("RGB", (60, 80), "teal").save(portrait := io.BytesIO(), "PNG")
    with Fight.create("crypt", f"{CRYPT}\nadd Bo pc zone=Stair\nstart", seed=1) as fight:
        page = visit(served.links("crypt").players["Ada"], PHONE, touch=True)
        button(page, "More").tap()
        button(page, "My character").tap()
        box = page.get_by_label("A picture for your token")
        box.set_input_files({"name": "ada.png", "mimeType": "image/png", "buffer": b"no picture"})
        expect(page.get_by_role("alert")).to_contain_text("not a picture")
        box.set_input_files({"name": "ada.png", "mimeType": "image/png", "buffer": portrait.getvalue()})
        expect(page.locator(".character img")).to_have_js_property("naturalWidth", 60)
        assert [each.name for each in fight.view().combatants if each.picture] == ["Ada"]
        button(page, "Remove the picture").tap()
        expect(page.locator("img")).to_have_count(0)


def test_with_large_text_nothing_runs_off_the_edge(served, visit):
    with Fight.create("crypt", f'{CRYPT}\nrename "Zib 1" "Archchancellor Throgmorton the Unwashed"\nstart', seed=1):
        page = visit(served.links("crypt").players["Ada"], PHONE, touch=True)
        page.evaluate("document.documentElement.style.fontSize = '150%'")
        for opener in (button(page, "More"), button(page, "Move")):
            opener.tap()
            expect(page.locator(".menu button").first).to_be_visible()
            assert spills(page) == []
            expect(page.locator("#done")).to_be_in_viewport(ratio=1)


def test_a_part_that_fails_to_load_says_so_and_can_be_tried_again(served, visit):
    with Fight.create("crypt", f"{CRYPT}\nstart", seed=1):
        page = visit(served.links("crypt").players["Ada"], PHONE, touch=True)
        page.route("**/menus.js", lambda route: route.abort(), times=1)
        button(page, "Health").tap()
        with page.expect_navigation():
            button(page, "This part did not load. Try again").tap()
        button(page, "Health").tap()
        expect(page.get_by_label("Hit points for Ada")).to_be_visible()
