"""Double clicks, a network that comes and goes, and a replay's buttons: nothing is done twice, and nothing is lost."""

import time

import pytest
from playwright.sync_api import expect
from served import LAPTOP, PHONE

from fracas import Fight
from fracas.fight.api import ledger_of, present_state
from fracas.home import catalog
from fracas.lab.replay import replay

CAST = """system passive
option auto_hit=true
option count_actions=false
add Ada pc init=4 hp=20 attack="sword +5 3"
add Bo pc init=3 hp=20 attack="axe +5 4"
add Grik hp=90 attack="club +1 1"
start"""
GAPS = (0.03, 0.12, 0.2, 0.3)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hp(fight, name):
    return next(who.hp for who in fight.view(log=0).combatants if who.name == name)


def click_twice(page, target, gap):
    """The gap is really waited. The events are stamped with it too, so that a busy machine can't stretch it."""
    time.sleep(0.5)  # since any click before
    expect(target).to_be_enabled()
    box, session, began = target.bounding_box(), page.context.new_cdp_session(page), time.time()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
    for after in (0, gap):
        time.sleep(after)
        for type in ("mousePressed", "mouseReleased"):
            session.send("Input.dispatchMouseEvent", {"type": type, "timestamp": began + after, **place})
    page.evaluate("""async () => (await import("/static/shared/server.js")).send("why")""")  # commands go in order


def test_a_double_click_on_the_gm_screen_acts_once(served, visit):
    fight = Fight.create("den", CAST)
    page = visit(served.links("den").gm, double_clicks=True)
    offers = page.locator("#turn")
    for gap in GAPS:
        before = hp(fight, "Grik")
        click_twice(page, offers.get_by_role("button", name="attack Grik"), gap)
        assert hp(fight, "Grik") == before - 3
        click_twice(page, page.locator("#next"), gap)
        assert fight.view().up == ["Bo"]
        expect(offers).to_contain_text("Bo is up")
        click_twice(page, button(offers, "done"), gap)
        assert fight.view().up == ["Grik"]
        click_twice(page, page.locator("#undo"), gap)
        assert fight.view().up == ["Bo"]
        expect(page.locator("#remark")).to_have_text("That double click counted once.")
        fight.do("next\nnext")
        expect(offers).to_contain_text("Ada is up")
    before = hp(fight, "Grik")
    click_twice(page, offers.get_by_role("button", name="attack Grik"), 0.5)
    assert hp(fight, "Grik") == before - 6
    page.locator("[data-card]").click()
    click_twice(page, page.locator('.gm-row[data-name="Grik"]'), GAPS[0])
    assert hp(fight, "Grik") == before - 9


def test_a_double_tap_on_a_phone_acts_once(served, visit):
    fight = Fight.create("den", f"{CAST}\nremove Bo\nGrik: standing none\naway Grik")
    page = visit(served.links("den").players["Ada"], PHONE, double_clicks=True)
    for round, gap in enumerate(GAPS, 1):
        expect(page.locator(".now")).to_contain_text(f"Round {round}")
        click_twice(page, page.locator('[data-attack="sword"]'), gap)
        click_twice(page, page.locator('[data-target="Grik"]'), gap)
        click_twice(page, page.locator("#done"), gap)
        assert (hp(fight, "Grik"), fight.view().round) == (90 - 3 * round, round + 1)


def test_a_press_that_comes_too_late_is_not_dropped_in_silence(served, visit):
    fight = Fight.create("den", CAST)
    page = visit(served.links("den").gm)
    expect(page.locator("#next")).to_be_enabled()
    page.evaluate(
        """() => [1, 2].map(() =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "n", bubbles: true})))"""
    )
    expect(page.locator("#remark")).to_have_text("That turn is already over. Nothing more was done.")
    assert fight.view().up == ["Bo"]


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("who", ["gm", "Ada"])
def test_a_command_that_got_no_answer_is_accounted_for(served, visit, who, arrives):
    fight, links = Fight.create("den", CAST), served.links("den")
    page = visit(*((links.gm, LAPTOP) if who == "gm" else (links.players[who], PHONE)))
    end_turn = page.locator("#next" if who == "gm" else "#done")

    def lose(route):
        if arrives:
            headers = {"Authorization": route.request.headers["authorization"], "Content-Type": "application/json"}
            route.fetch(url=route.request.url.replace(served.origin, served.local), headers=headers)
        route.abort()

    expect(end_turn).to_be_enabled()
    page.route("**/api/commands*", lose)
    end_turn.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("can't be reached")
    if not arrives:
        end_turn.press("Enter")
        expect(page.locator(".refusal")).to_contain_text("That was not sent")
    page.unroute_all(behavior="wait")
    said = page.locator("#told" if who == "gm" else "#verdict")
    expect(said).to_contain_text("” counted." if arrives else "did not count")
    expect(page.get_by_text("can't be reached")).to_have_count(0)
    assert fight.view().up == ["Bo" if arrives else "Ada"]
    if not arrives:
        end_turn.press("Enter")
        expect(page.locator("#log")).to_contain_text("Bo is up")
        expect(page.get_by_text("did not count")).to_have_count(0)


def test_any_other_error_of_the_network_clears_too(served, visit):
    Fight.create("den", CAST).close()
    screen, lab = visit(served.links("den").gm), visit(f"{served.home}/lab")
    controls = {screen: button(screen, "Players"), lab: button(lab, "Compare")}
    for page, control in controls.items():
        expect(control).to_be_visible()
        page.route("**/*", lambda request: request.abort("internetdisconnected"))
        control.click()
        expect(page.locator(".refusal")).to_contain_text("can't be reached")
        page.unroute("**/*")
        expect(page.get_by_text("can't be reached")).to_have_count(0)


def test_a_replay_is_stepped_through_and_dropped_only_on_purpose(served, visit):
    arena = Fight(seed=1)
    arena.do(catalog.examples()["crypt"])
    fight = replay(present_state(arena), "random", 1, 0, "bots")
    whole, page = ledger_of(fight).head.length, visit(served.links("bots").gm)

    def command(text):
        page.locator("#command").fill(text)
        page.keyboard.press("Enter")
        page.locator("#command").blur()

    def stands_at(step):
        for _ in range(400):
            if fight.revision() and ledger_of(fight).head.cursor == step:
                break
            page.wait_for_timeout(50)
        assert (ledger_of(fight).head.cursor, ledger_of(fight).head.length) == (step, whole)

    button(page, "Start").press("Enter")
    stands_at(1)
    button(page, "Next step").press("Enter")
    stands_at(2)
    page.keyboard.press("n")
    stands_at(3)
    command("next")
    stands_at(4)
    page.once("dialog", lambda asked: asked.dismiss())
    command("add Zed")
    page.keyboard.press("u")
    stands_at(3)

    page.once("dialog", lambda asked: asked.accept())
    with page.expect_response("**/lab/replay*"):
        command("add Zed")
    page.keyboard.press("u")
    expect(button(page, "Redo")).to_be_enabled()
    expect(page.locator("#next")).to_have_text("Next turn")
