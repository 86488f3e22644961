"""Uploading a picture on the GM screen, and which links can fetch it."""

import httpx
from browsing import violations
from helpers import picture_file
from playwright.sync_api import expect
from served import PHONE

from fracas import Fight
from fracas.home.access import Access
from fracas.home.pictures import MOST_BYTES, keep_picture

CAST = "add Ada pc hp=20 init=50 source=none\nadd 2 Zib hp=9 source=none"


def test_a_link_fetches_only_the_pictures_that_it_is_shown(served):
    seen, lurker, masked, ground, elsewhere = (
        keep_picture(picture_file(colour), "token") for colour in ("red", "blue", "green", "grey", "white")
    )
    fight = Fight.create("Ford", f"{CAST}\nadd Imp hidden source=none\nadd Hag alias=Crone source=none")
    fight.do(f"picture Zib {seen}\npicture Imp {lurker}\npicture Hag {masked}\npicture map {ground}")
    Fight.create("Other", f"{CAST}\npicture Zib {elsewhere}")
    links = served.links("Ford")

    def fetched(link, key):
        got = httpx.get(f"{link.replace(served.origin, served.local)}?picture={key}", trust_env=False)
        return got.status_code, {name: text for name, text in got.headers.items() if name != "date"}, got.content

    for link in (links.table, links.players["Ada"]):
        assert [fetched(link, key)[1]["content-type"] for key in (seen, ground)] == ["image/webp"] * 2
        assert (never := fetched(link, "0" * 20))[0] == 404
        assert [fetched(link, key) for key in (lurker, masked, elsewhere)] == [never] * 3
    assert [fetched(link, seen)[0] for link in (links.join, f"{served.local}/player/none")] == [404, 404]
    assert fetched(f"{served.home}/fight", lurker)[0] == 200
    fight.do("reveal Imp\nhide Zib")
    assert [fetched(links.table, key)[0] for key in (lurker, seen)] == [200, 404]

    player = {"Authorization": f"Bearer {Access().tokens('Ford').players['Ada']}"}
    sent = httpx.post(f"{served.local}/api/private/pictures", content=picture_file(), headers=player, trust_env=False)
    assert sent.status_code == 403


def test_the_gm_gives_a_kind_a_picture_after_two_files_that_will_not_do(served, visit):
    fight = Fight.create("Ford", f"{CAST}\nstart")
    page = visit(f"{served.home}/fight?name=Ford")
    page.locator(".gm-row", has_text="Zib 1").click()
    page.get_by_role("button", name="Picture of Zib 1").click()
    dialog = page.get_by_role("dialog")

    def choose(data):
        dialog.locator("[type=file]").set_input_files({"name": "zib.png", "mimeType": "image/png", "buffer": data})

    choose(b"a shopping list")
    expect(dialog.get_by_role("alert")).to_contain_text("not a picture")
    choose(picture_file() + bytes(MOST_BYTES + 5_000_000))
    expect(dialog.get_by_role("alert")).to_contain_text("A picture may be at most 20 MB")
    assert violations(page) == []
    choose(picture_file("green"))
    expect(dialog).to_be_hidden()
    assert [bool(who.picture) for who in fight.view().combatants] == [False, True, True]

    page.get_by_role("button", name="Picture of Zib 1").click()
    expect(dialog.locator("img")).to_have_js_property("naturalWidth", 40)
    phone = visit(served.links("Ford").players["Ada"], size=PHONE)
    load = "async (src) => { const it = Object.assign(new Image(), { src }); await it.decode(); return it.width }"
    assert phone.evaluate(load, fight.view("Ada").combatants[1].picture) == 40

    dialog.get_by_role("button", name="Remove the picture").click()
    expect(dialog).to_be_hidden()
    assert not any(who.picture for who in fight.view().combatants)
