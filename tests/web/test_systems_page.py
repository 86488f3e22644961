"""The Systems page, in a browser."""

import re
import tomllib
from pathlib import Path

from browsing import press, violations
from playwright.sync_api import expect

from fracas import Fight
from fracas.dice.formula import FUNCTIONS
from fracas.home import house
from fracas.home.systems.editing import text_of
from fracas.initiative.catalog import find_system, house_ids, shipped_ids
from fracas.initiative.scope import ABOUT_A_WORD, FACTS, OF_A_SIDE

MANUAL = Path(__file__).parents[2] / "docs/house-systems.md"
NOTED = '# From my notebook.\nname = "Noted"\nscore = "d6"  # a d8 was too swingy\n'


def box(within, label):
    return within.get_by_label(label, exact=True)


def settle(page):
    expect(page.locator(".editor")).to_have_attribute("aria-busy", "false")


def save(page):
    press(page, "Save")
    expect(page.locator("#state")).to_have_text("Saved")


def begin(page, served, name, short_name, start_from=""):
    page.goto(f"{served.home}/systems")
    if start_from:
        page.get_by_role("link", name=start_from, exact=True).click()
    page.get_by_role("link", name="Start from this one" if start_from else "New system").click()
    box(page, "Name").fill(name)
    box(page, "Short name").fill(short_name)


def test_the_manuals_three_examples_are_made_with_no_toml_typed(served, visit):
    page = visit(f"{served.home}/systems")
    begin(page, served, "The quietest side", "quietest")
    box(page, "Who rolls").select_option(label="Each side as one")
    box(page, "Score").fill("sum(noise)")
    box(page, "Who goes first").select_option(label="The lowest")
    press(page, "Add a tie-break")
    box(page, "Tie-break 1").select_option(label="They roll off")
    box(page, "The order is settled").select_option(label="Again each round")
    expect(page.locator(".cast")).to_contain_text("noise")
    expect(page.locator(".step")).to_have_count(2)
    save(page)

    begin(page, served, "The wounded are slower", "wounded", "Individual")
    box(page, "Score").press("End")
    box(page, "Score").press_sequentially(" - floor($penalty * damage / max_hp)", delay=20)
    expect(box(page, "Score")).to_have_accessible_description(re.compile("no option for .penalty"))
    box(page, "The order is settled").select_option(label="Again each round")
    box(page, "Name of a new option").fill("Penalty")
    press(page, "Add option")
    page.keyboard.type("What losing every hit point would take off the roll.")
    box(page, "Its default").fill("10")
    save(page)

    begin(page, served, "The dragon's die", "dragon", "Individual")
    box(page, "Roll a die each round").check()
    box(page, "Roll it only if").fill("count(boss)")
    box(page, "It says").fill("The dragon circles.")
    for words in ("The dragon speaks.", "The dragon dives, and the foes go first.", "Fire washes over the party."):
        press(page, "Add a face")
        page.keyboard.insert_text(words)
    box(box(page, "Face 2"), "Waits for").select_option(label="The GM")
    box(box(page, "Face 3"), "Goes first").select_option(label="The foes")
    box(box(page, "Face 4"), "Damage").fill("2d6")
    box(box(page, "Face 4"), "Falls on").select_option(label="The party")
    save(page)
    expect(page.locator(".happening").first).to_contain_text("The round's d4 shows")
    press(page, "What can go in: Score")
    offered = {each.partition("(")[0] for each in page.locator(".piece").all_text_contents()}
    assert offered >= {*FUNCTIONS, *ABOUT_A_WORD, *FACTS, *OF_A_SIDE}
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []

    examples = re.findall(r"```toml\n# (\w+)\.toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert len(examples) == 3
    assert {name: tomllib.loads(text_of(name)) for name in house_ids()} == {
        name: tomllib.loads(text) for name, text in examples
    }


def test_a_system_is_added_checked_played_edited_copied_and_removed(served, visit, tmp_path):
    page = visit(f"{served.home}/systems")
    page.get_by_label("Search the systems").fill("moldvay")
    expect(page.get_by_role("link", name="Side", exact=True)).to_be_visible()
    expect(page.get_by_role("link", name="Popcorn")).to_have_count(0)
    assert violations(page) == []
    (tmp_path / "Noted.toml").write_text(NOTED.replace('"d6"', '"d6 + flor(dex)"'), encoding="utf-16")
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Add a file").click()
    chooser.value.set_files(tmp_path / "Noted.toml")
    press(page, "Save")
    expect(box(page, "Score")).to_be_focused()
    expect(box(page, "Score")).to_have_accessible_description(re.compile("Did you mean floor"))
    box(page, "Score").fill("d6 +")
    press(page, "What can go in: Score")
    press(page, "level")
    save(page)
    assert text_of("noted") == NOTED.replace('"d6"', '"d6 + level"')
    with Fight.create("night", "system noted\nadd Ada pc level=20\nadd Grik hp=7\nstart", seed=1) as fight:
        assert fight.view().order == [["Ada"], ["Grik"]]

    served.stop()
    served.start()
    page.reload()
    other = visit(page.url)
    box(other, "TOML").fill(text_of("noted") + 'order = "lowest"\n')
    expect(box(other, "Who goes first")).to_have_value("lowest")
    save(other)
    box(page, "In one line").fill("Veterans first.")
    page.once("dialog", lambda asked: asked.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="All systems").click(no_wait_after=True)
    press(page, "Save")
    expect(page.get_by_role("alertdialog")).to_contain_text("noted has been changed since you opened it")
    assert find_system("noted").order == "lowest"
    press(page, "Save mine anyway")
    expect(page.locator("#state")).to_have_text("Saved")

    page.get_by_role("link", name="All systems").click()
    page.get_by_role("link", name="Noted", exact=True).click()
    expect(page.locator(".rule")).to_have_text("Veterans first.")
    press(page, "Check")
    expect(page.locator(".check")).to_contain_text("It passes", timeout=180_000)
    assert violations(page) == []
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.path().read_text(encoding="utf-8") == text_of("noted")
    page.get_by_role("link", name="Copy").click()
    save(page)
    assert text_of("noted-copy") == text_of("noted").replace('"Noted"', '"Noted (copy)"')
    house.add('extends = "noted"', "heir.toml")
    page.get_by_role("link", name="All systems").click()
    press(page, "Remove Noted")
    expect(page.get_by_role("alertdialog")).to_contain_text("stop working: the system heir")
    press(page.get_by_role("alertdialog"), "Remove")
    page.get_by_role("link", name="Mend heir").click()
    expect(box(page, "TOML")).to_have_accessible_description(re.compile("no system called 'noted'"))
    assert house_ids() == ["heir", "noted-copy"]


OPEN_IN_THE_FORM = """async (text) => {
    const load = (name) => import(`/static/${name}.js`);
    const [{ Work }, { systemForm }, { nameOf }, { fetchFrom }] = await Promise.all(
        ["systems/work", "systems/form", "systems/tables", "shared/server"].map(load),
    );
    const work = new Work({ id: "mine", text, version: "" }, (window.format ??= await fetchFrom("systems/format")));
    await work.settle();
    const { placed } = systemForm(work);
    const unplaced = (value, path) =>
        typeof value === "object" && !(Array.isArray(value) && typeof value[0] !== "object")
            ? Object.entries(value).flatMap(([key, each]) => unplaced(each, [...path, value.map ? Number(key) : key]))
            : [nameOf(path)].filter((name) => !placed.has(name));
    work.reshape(work.tables);
    await work.settle();
    return [work.draft.value.text, work.mistakes, unplaced(work.tables, [])];
}"""


def test_every_shipped_system_has_a_control_for_each_key_and_comes_back_the_same(served, visit):
    page = visit(f"{served.home}/systems?new=1")
    settle(page)
    for name in shipped_ids():
        assert page.evaluate(OPEN_IN_THE_FORM, text_of(name)) == [text_of(name), {}, []], name
    assert page.evaluate(OPEN_IN_THE_FORM, "colour = 3")[2] == ["colour"]


def test_each_mechanism_starts_sound_and_going_back_loses_nothing(served, visit):
    page = visit(f"{served.home}/systems?new=1&from=wfrp-effective")
    for mechanism in ("A test", "A bag", "Cards", "Picks", "Questions", "A score"):
        page.get_by_role("radio", name=re.compile(f"^{mechanism}")).check()
        settle(page)
        expect(page.locator(".sample ol > li").first).to_be_visible()
    for key in ("score", "turns", "surprise", "surprise_test", "options"):
        assert tomllib.loads(box(page, "TOML").input_value())[key] == find_system("wfrp-effective").source[key]
    for _ in range(6):
        press(page, "Undo")
    expect(box(page, "TOML")).to_have_value('extends = "wfrp-effective"\nname = "My WFRP Effective Initiative"\n')

    box(page, "Name of a new option").fill("pace of play")
    press(page, "Add option")
    option = box(page, "Option pace_of_play")
    option.get_by_label("It takes").select_option(label="One of a list")
    box(option, "Its values").fill("")
    box(option, "Its values").press_sequentially("brisk, backward", delay=30)
    option.get_by_text("What each value changes").click()
    box(option, "Something that backward changes").select_option(label="Who goes first")
    box(option, "Who goes first").select_option(label="The lowest")
    save(page)
    assert tomllib.loads(text_of("my-wfrp-effective-initiative"))["options"] == {
        "pace_of_play": {"values": ["brisk", "backward"], "sets": {"backward": {"order": "lowest"}}}
    }
