"""A creature and a spell through their whole lives, on the library's page."""

from browsing import press, violations
from playwright.sync_api import expect
from test_fetching import server  # noqa: F401

from fracas import Fight
from fracas.home import books


def answer(page, name):
    page.get_by_role("alertdialog").get_by_role("button", name=name, exact=True).click()


def fill(within, **boxes):
    for label, text in boxes.items():
        within.get_by_label(label.replace("_", " "), exact=True).fill(text)


def told(page, news):
    expect(page.locator(".library-news")).to_have_text(news)


def test_a_creature_s_whole_life(served, visit):
    page = visit(f"{served.home}/library")
    press(page, "New creature")
    fill(page, Name="Bog <i>Hag", Hit_points="plenty", Armour_class="14", Challenge="1/2")
    press(page, "Add attack")
    fill(page, Attack="claw", To_hit="+5", Damage="2d6+1")
    press(page, "Add ability")
    fill(page, Ability="Wail", What_it_does="area, 3d6 psychic, recharg 5")
    expect(page.get_by_label("What it does")).to_have_attribute("aria-invalid", "true")
    fill(page, What_it_does="area, 3d6 psychic")
    page.get_by_text("Clauses to add").click()
    press(page, "recharge 5")
    expect(page.locator(".understood")).to_contain_text("comes back on a d6 of 5 or more")
    press(page, "Save")
    expect(page.get_by_label("Hit points", exact=True)).to_be_focused()
    expect(page.get_by_text("Give a whole number.")).to_be_visible()
    assert violations(page) == []
    page.go_back()
    answer(page, "Stay")
    fill(page, Hit_points="31")
    page.keyboard.press("Enter")
    told(page, "Saved Bog <i>Hag.")

    with Fight.create("fen", 'add Ada pc hp=99 ac=1\nadd "Bog <i>Hag" first\nstart') as fight:
        assert "psychic" in " ".join(fight.do("use wail on Ada"))
    served.stop()
    served.start()
    page.reload()
    expect(page.locator("#preview")).to_contain_text("claw +5 2d6+1")
    press(page, "Edit")
    expect(page.get_by_label("Challenge", exact=True)).to_have_value("1/2")
    other = visit(page.url)
    fill(other, Hit_points="50")
    press(other, "Save")
    told(other, "Saved Bog <i>Hag.")
    press(page, "Remove attack 1")
    press(page, "Save")
    expect(page.get_by_role("alertdialog")).to_contain_text("has been changed since you opened it")
    answer(page, "Save mine anyway")
    told(page, "Saved Bog <i>Hag.")
    expect(page.locator("#preview dd").nth(1)).to_have_text("31")
    expect(page.locator("#preview")).not_to_contain_text("claw")

    press(page, "Copy")
    page.locator(".creature-form").get_by_label("Rules", exact=True).select_option("troika")
    fill(page, Skill="8")
    expect(page.get_by_role("group", name="stat 1").get_by_label("Value")).to_have_value("14")
    press(page, "Save")
    told(page, "Saved Bog <i>Hag copy.")
    page.get_by_label("Search the library").fill("bog")
    expect(page.locator("#count")).to_have_text("1–2 of 2")
    assert violations(page) == []
    page.locator(".library-rows button").first.press("ArrowDown")
    expect(page.locator("#preview")).to_contain_text("Stamina31")
    with page.expect_download() as download:
        press(page, "Export 2 as CSV")
    assert "Bog <i>Hag copy,troika" in download.value.path().read_text(encoding="utf-8-sig")
    press(page, "Remove")
    answer(page, "Remove")
    expect(page.locator("#count")).to_have_text("1–1 of 1")


def test_a_spell_s_whole_life(served, visit):
    page = visit(f"{served.home}/library?spells=1", scheme="dark")
    press(page, "New spell")
    fill(page, Name="rime", What_it_does="cantrip, 1 enemy, 7 cold")
    expect(page.locator("#preview")).to_contain_text("The target takes 7 cold damage.")
    assert violations(page) == []
    press(page, "Cancel")
    answer(page, "Stay")
    press(page, "Save")
    told(page, "Saved rime.")
    assert violations(page) == []
    with Fight.create("fen", "add Ada pc knows=rime first\nadd Grik hp=20\nstart\ncast rime on Grik") as fight:
        assert [who.hp for who in fight.view().combatants if who.name == "Grik"] == [13]
    served.stop()
    served.start()
    page.reload()
    for way, news in (("Edit", "Saved rime."), ("Copy", "Saved rime copy.")):
        press(page, way)
        fill(page, What_it_does=f"cantrip, 1 enemy, 9 cold, note: {way}")
        press(page, "Save")
        told(page, news)
    press(page, "Remove")
    answer(page, "Remove")
    told(page, "Removed rime copy.")
    assert [books.line_of(each) for each in books.search("rime", "5e", "")] == [
        "rime: cantrip, 1 enemy, 9 cold, note: Edit"
    ]


def test_importing_paging_and_going_back_to_the_original(server, served, visit, tmp_path):  # noqa: F811
    (folder := tmp_path / "Fen" / ".settings").mkdir(parents=True)
    (folder / "old.csv").write_text("name,hp\nStray,1")
    (folder.parent / "map.png").write_bytes(b"\x89PNG")
    (folder.parent / "more.csv").write_text("name,hp\nNixie,2")
    (folder.parent / "zibs.csv").write_text("name,hp\n" + "".join(f"Zib {n},5\n" for n in range(60)))
    page = visit(f"{served.home}/library?import=1")
    page.get_by_label("Web address").fill(server.url)
    press(page, "Fetch")
    expect(page.get_by_text("A hosted Fracas fetches only the SRD")).to_be_visible()
    page.locator("#folder").set_input_files(folder.parent)
    expect(page.locator("#report")).to_have_text("Read 61 creatures. 61 new.")
    assert violations(page) == []
    press(page, "See them in the library")
    expect(page.get_by_label("Source", exact=True)).to_have_value("Fen")
    press(page, "Next page")
    expect(page.locator("#count")).to_have_text("51–61 of 61")
    press(page, "Edit")
    fill(page, Hit_points="6")
    press(page, "Save")
    expect(page.locator("#preview .library-title button")).to_have_count(4)
    press(page, "Original")
    answer(page, "Go back")
    told(page, "Zib 49 is as it came.")
    expect(page.locator("#preview dd")).to_have_text("5")
    press(page, "Remove all from Fen")
    answer(page, "Remove them")
    told(page, "Removed 61 from Fen.")
