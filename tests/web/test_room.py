"""The display, the pieces that the pages are built from, and arranging the map."""

import pytest
from browsing import violations
from PIL import Image
from playwright.sync_api import expect
from served import PHONE, TV
from test_pictures import FOUR, MILL, Stage

from fracas import Fight
from fracas.books.catalog import rule_sets
from fracas.home.books import usual_conditions
from fracas.language.grammar import VERBS

OVERFLOWING = """[...document.querySelectorAll("html, .fitted")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)
    .map((box) => box.className)"""
# A word that is broken has a box on each of two lines.
BROKEN_WORDS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    for (let node; (node = walker.nextNode()); )
        for (const word of node.data.matchAll(/[a-z]+/gi)) {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            if (range.getClientRects().length > 1 && !node.parentElement.closest(".for-readers")) broken.push(word[0]);
        }
    return broken;
}"""


def in_both_schemes(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert violations(page) == []


def test_every_condition_and_deed_has_an_icon_of_its_own(served, visit):
    page = visit(f"{served.origin}/static/sample/sample.html")
    expect(page.locator(".play-card")).to_have_count(6)
    in_both_schemes(page)
    names = {name for rules in rule_sets() for name in usual_conditions(rules)}
    names |= {name for name, verb in VERBS.items() if verb.deed} - {"effect"}  # whose icon is the plain tag
    plain = """async (names) => {
        const { icon } = await import("/static/components/icons.js");
        return names.filter((name) => icon(name).dataset.icon === "condition");
    }"""
    assert len(names) > 30 and page.evaluate(plain, [*sorted(names), "constructor"]) == ["constructor"]


def test_the_display_says_who_is_next_and_shows_the_dice(served, visit):
    cast = 'system passive\nadd Ada pc hp=9 init=5 attack="sword +5 2d6"\nadd Grik hp=50 ac=10\nstart\ndice Ada typed'
    with Fight.create("den", cast, seed=1) as fight:
        page = visit(served.links("den").table, TV)
        expect(page.locator(".tv-next")).to_have_text("Next: Grik")
        fight.do("Ada: attack Grik")
        expect(page.locator(".tv-aside")).to_have_text("Waiting for Ada")
        expect(page.locator(".tv-next")).to_have_text("Next: Grik")
        fight.do("roll Ada nat 17\nroll Ada nat 2 6")
        for die in ("d20: 17", "d6: 2", "d6: 6"):
            expect(page.get_by_role("img", name=die)).to_be_visible()
        expect(page.locator(".tv-verdict")).to_have_text("Hit")
        fight.do("next")
        expect(page.locator(".tv-next")).to_have_text("Next: Ada, in round 2")
        expect(page.locator("#order [data-next] b")).to_have_text("Ada")
        in_both_schemes(page)


def test_a_card_is_dealt_in_motion_unless_motion_is_reduced(served, visit):
    def count_animations(page):
        page.add_init_script(
            'window.moved = []; addEventListener("animationstart", (e) => moved.push(e.animationName))'
        )

    with Fight.create("den", f"system savage-cards\n{FOUR}", seed=1) as fight:
        moving, still = (visit(served.links("den").table, TV, before=count_animations, motion=True) for _ in range(2))
        still.emulate_media(reduced_motion="reduce")
        fight.do("start")
        for page in (moving, still):
            expect(page.locator(".sys-hand")).to_have_count(3)
        for _ in range(100):
            if moving.evaluate("moved").count("deal") == 3:
                break
            moving.wait_for_timeout(100)
        assert (moving.evaluate("moved").count("deal"), still.evaluate("moved").count("deal")) == (3, 0)


def test_a_crowd_with_long_names_fits_the_display_whole(served, visit):
    names = 'add "Sir Bartholomew Fitzwilliam" pc hp=9 zone=Lane\nadd Wolfeschlegelsteinhausen hp=9 zone=Loft'
    with Fight.create("mill", f"{MILL}\n{names}\nadd 200 Zib hp=2 zone=Yard\nsystem players-first\nstart") as fight:
        page = visit(served.links("mill").table, TV, before=lambda page: page.emulate_media(reduced_motion="reduce"))
        expect(page.locator("#order b", has_text="Zib")).to_have_text("Zib 1–\u2060200")
        fight.do("remove Zib 21-200")
        expect(page.locator("#order b", has_text="Zib")).to_have_text("Zib 1–\u206020")
        for width, height in (TV, (1280, 720), (1024, 768)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
            assert (page.evaluate(OVERFLOWING), page.evaluate(BROKEN_WORDS)) == ([], [])


def test_zones_are_arranged_by_dragging_and_by_keys(visit, served):
    stage = Stage(visit, served)
    page, button = stage.page, stage.button

    def box(name):
        return next(zone.box for zone in stage.fight.view().zones if zone.name == name)

    def carry_out():
        expect(page.locator("body[data-sent]")).to_be_attached()
        return stage.carry_out()

    def drag(handle, across, down):
        at, whole = handle.bounding_box(), page.locator(".map-plan").bounding_box()
        x, y = at["x"] + at["width"] / 2, at["y"] + at["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + whole["width"] * across / 100, y + whole["height"] * down / 100, steps=3)
        page.mouse.up()
        return carry_out()

    stage.begin(f"{FOUR}\nzone Hall\nzone Yard\nborder Hall Yard\nplace all Hall")
    button("Arrange").click()
    assert drag(button("Arrange Hall"), -3, 50) == 'arrange "Hall" 2 20 40 80, "Yard" 55 10 40 80'
    assert drag(stage.thing("Yard").locator(".map-corner"), -10, -40) == 'arrange "Yard" 55 10 30 40'
    button("Arrange Yard").focus()
    for key in ("ArrowRight", "Shift+ArrowDown"):
        page.keyboard.press(key)
    carry_out()
    assert box("Yard") == [57, 10, 30, 42]
    expect(button("Arrange Yard")).to_be_focused()
    in_both_schemes(page)

    page.keyboard.press("Escape")
    stage.thing("Bo").drag_to(stage.thing("Yard"))
    assert stage.carry_out() == 'place "Bo" "Yard"'
    button("Arrange").click()
    button("Lay out afresh").click()
    stage.carry_out()
    assert box("Yard") is None


def test_the_border_form_shows_the_border_and_a_refused_area_stays_open(visit, served):
    stage = Stage(visit, served)
    page, button = stage.page, stage.button
    zones = "zone Hall\nzone Yard\nzone Loft\nborder Hall Yard difficult\nborder Hall Loft move=blocked sight=cover"
    stage.begin(f"{FOUR}\n{zones}\nplace all Hall")
    button("Border").click()
    for end, zone, move, sight in [
        ("To", "Yard", "difficult", "clear"),
        ("To", "Loft", "blocked", "cover"),
        ("From", "Yard", "open", "clear"),
    ]:
        page.get_by_label(end, exact=True).select_option(zone)
        expect(page.get_by_label("Moving")).to_have_value(move)
        expect(page.get_by_label("Sight")).to_have_value(sight)
    expect(page.locator(".map-form")).to_contain_text("no border yet")

    button("Area").click()
    page.evaluate("window.refusing = true")
    page.get_by_label("Damage").fill("8d")
    button("Hit them").click()
    expect(page.get_by_label("Damage")).to_have_value("8d")


def test_no_label_is_small_on_a_phone_and_two_can_be_given_the_ark(visit, served):
    stage = Stage(visit, served, size=PHONE)
    stage.begin(f"{MILL}\nsystem physical\noption object=ark\nstart", "Dov")
    stage.page.get_by_label("Who gets the ark").select_option(label="Cyra")
    stage.page.get_by_label("Bearer 2").select_option(label="Dov")
    stage.button("Hand over").click()
    stage.carry_out()
    expect(stage.page.locator(".system-picture")).to_contain_text("Held by Cyra and Dov")
    stage.show("table", compact=True)
    sizes = """[...document.querySelectorAll(".map-ground *:not(.for-readers)")]
        .filter((each) => [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE))
        .map((each) => parseFloat(getComputedStyle(each).fontSize))"""
    assert min(stage.page.evaluate(sizes)) >= 12


def test_the_zones_lie_over_the_gms_picture_on_every_page(served, visit, tmp_path):
    Image.new("RGB", (600, 300), "green").save(tmp_path / "field.png")
    Fight.create("den", f"{FOUR}\nzone Hall\nplace all Hall\narrange Hall 50 0 50 100\nstart").close()
    links = served.links("den")
    page, display = visit(links.gm), visit(links.table, TV)
    page.get_by_role("button", name="Arrange", exact=True).click()
    page.get_by_role("button", name="Picture of the map").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "field.png")
    for each in (page, display):
        expect(each.locator(".map-picture")).to_have_js_property("naturalWidth", 600)
        each.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        whole, zone = (each.locator(part).bounding_box() for part in (".map-picture", ".map-zone"))
        assert whole["width"] == pytest.approx(2 * whole["height"], abs=2)
        assert zone["x"] == pytest.approx(whole["x"] + whole["width"] / 2, abs=2)
    in_both_schemes(display)
