"""Play by post, in a browser."""

import re
import time

from browsing import press, violations
from fastapi.testclient import TestClient
from playwright.sync_api import expect
from served import PHONE

from fracas import Fight
from fracas.post.posts import status_post
from fracas.post.webhook import set_webhook, write_post
from fracas.web import app
from fracas.web.addresses import Addresses

CAST = """system passive
option auto_hit=true
add Ada pc init=4 hp=20 attack="sword +5 3"
add Bo pc init=3 hp=20 attack="axe +5 4"
add Grik hp=30
add Stalker hidden init=-3
start"""


def test_the_gm_copies_pastes_and_stops_waiting(served, visit):
    fight = Fight.create("night", CAST)
    page = visit(served.links("night").gm)
    press(page, "By post")
    page.get_by_label("Format").select_option("bbcode")
    expect(page.get_by_label("Message 1")).to_have_value(status_post(Fight.open("night"), "bbcode").messages[0])
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    with page.expect_download() as download:
        press(page, "GM's transcript")
    assert "Stalker" in download.value.path().read_text(encoding="utf-8")

    press(page, "Paste")
    page.get_by_label("The post").press("Control+v")
    expect(page.locator("#preview")).to_contain_text("Nothing in it is marked")
    page.get_by_label("The post").fill("<img src=x> Ada swings.\n!attack Grik\n!done")
    expect(page.locator("#preview code")).to_have_text(["attack Grik", "done"])
    fight.do("Bo: queue attack Grik")
    press(page, "Waiting")
    expect(page.locator("#queued")).to_contain_text("Bo attack Grik")
    press(page, "Clear Bo's queued turn")
    expect(page.locator("#queued")).to_have_count(0)
    press(page, "Paste")  # which has kept the post
    expect(page.locator("#preview code")).to_have_text(["attack Grik", "done"])
    assert violations(page) == []
    press(page, "Apply")
    expect(page.locator("#log")).to_contain_text("Bo is up")
    assert "Ada joins" not in status_post(Fight.open("night"), "text").messages[0]

    page.keyboard.press("b")
    press(page, "Waiting")
    page.get_by_label("Deadline").select_option("2 days")
    expect(page.locator("#waits")).to_contain_text("until")
    page.get_by_label("Bo's standing order").fill("attack foes")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("Bo leaves a standing order")
    press(page, "Post")
    press(page, "Waiting")
    expect(page.get_by_label("Bo's standing order")).to_have_value("attack foes")
    press(page, "Stop waiting for Bo")
    expect(page.locator("#waits")).to_contain_text("The GM")
    assert (fight.view().combatants[2].hp, violations(page)) == (23, [])
    press(page, "Webhook")
    page.get_by_label("The webhook's address").fill(served.local)
    press(page, "Save")
    expect(page.locator("dialog .refusal")).to_contain_text("not the address of a Discord webhook")
    assert violations(page) == []
    press(page, "Close")
    page.keyboard.press("u")
    expect(page.locator("#log .undone")).to_have_text("The GM undoes: timeout Bo.")


def test_the_post_tab_keeps_up_and_counts_only_a_whole_copy(served, visit):
    fight = Fight.create("night", CAST)
    page = visit(served.links("night").gm)
    press(page, "By post")
    expect(page.get_by_label("Message 1")).to_have_value(re.compile("Ada is up"))
    fight.do("timeout Ada")
    expect(page.get_by_label("Message 1")).to_have_value(re.compile("Bo is up"))

    fight.do("damage Bo 0\n" * 60)
    page.get_by_label("Format").select_option("discord")
    press(page, "Copy 1 of 2")
    fight.do("damage Ada 7")
    expect(page.get_by_label("Message 2")).to_have_value(re.compile("Ada takes 7"))
    assert "The fight begins" in status_post(fight, "text").messages[0]
    with page.expect_response("**/bookmark*"):
        press(page, "Copy 2 of 2")
    fight.do("damage Ada 1")
    expect(page.get_by_label("Message 1")).to_have_value(re.compile("Ada takes 1"))
    expect(page.locator(".gm-message")).to_have_count(1)
    expect(page.get_by_role("button", name="Copy", exact=True)).to_be_visible()

    fight.do("damage Bo 0\n" * 60)
    press(page, "Copy 1 of 2")
    fight.do("undo")
    expect(page.locator("#dialog")).to_contain_text("The fight has moved on since you began to copy")


def test_a_reply_that_is_pasted_again_is_warned_of(served, visit):
    Fight.create("night", CAST).close()
    page = visit(served.links("night").gm)
    expect(page.locator("#next")).to_be_visible()
    page.keyboard.press("v")
    page.get_by_label("The post").fill("!attack Grik\n!done")
    press(page, "Apply")
    expect(page.locator("#dialog")).to_be_hidden()
    page.keyboard.press("v")
    page.get_by_label("The post").fill("!attack Grik\n!done")
    expect(page.locator("#preview")).to_contain_text("The same commands were applied for Ada in the last step")
    expect(page.get_by_role("button", name="Apply anyway")).to_be_visible()


def test_a_player_catches_up_and_queues_a_turn(served, visit):
    fight = Fight.create("night", CAST)
    page = visit(served.links("night").players["Bo"], PHONE)
    link = page.url
    expect(page.locator("#news")).to_contain_text("The fight begins.")
    press(page, "Plan")
    page.get_by_label("First").select_option(label="attack Grik")
    page.get_by_label("Or else").select_option(label="attack any foe")
    assert violations(page) == []
    with page.expect_response("**/bookmark*"):
        press(page, "Queue my turn")
    expect(page.locator(".character")).to_contain_text("attack Grik, else attack foes")
    expect(page.locator("#news")).to_have_count(0)
    page.close()
    fight.do("done", by="Ada")
    page = visit(link, PHONE)
    expect(page.locator("#news li").first).to_have_text("Bo is up.")
    expect(page.locator("#news")).to_contain_text("Bo attacks Grik")


def test_a_running_server_applies_deadlines_and_sends_posts(discord, clock, monkeypatch):
    monkeypatch.setattr(app, "ROUNDS_EVERY", 0.05)
    fight = Fight.create("night", f"{CAST}\ndeadline 1 hour")
    set_webhook(fight, discord.url, {}, local_too=True)
    with TestClient(app.create_app(Addresses.of(7331))):
        write_post(fight, now=True)
        eventually(lambda: discord.messages)
        assert (len(discord.messages), fight.view().up) == (1, ["Ada"])
        clock.now += 3600
        eventually(lambda: fight.view().up == ["Bo"])


def eventually(holds):
    for _ in range(600):
        if holds():
            return
        time.sleep(0.1)
    raise AssertionError("it never came true")
