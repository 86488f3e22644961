"""Troika! and Warhammer by mouse and by thumb, with no sum done at the table."""

from random import Random

import pytest
from browsing import press, violations
from playwright.sync_api import expect
from served import PHONE, snapshot_of
from test_gm_screen import row, screen
from test_using_abilities import open_ability, pick

from fracas.fight.snapshots import offers_to_the_gm

SHOWN = """async (revision) => {
    const { state } = await import(new URL("state.js", document.querySelector("script[src$='gm.js']").src));
    for (let tries = 0; state.snapshot.revision <= revision; tries++) {
        if (tries > 1000) throw new Error(`nothing happened: ${state.refusal}`);
        await new Promise((next) => setTimeout(next, 20));
    }
    await new Promise(requestAnimationFrame);
}"""
ADA = {
    "troika": {"Stamina": "20", "Skill": "6", "Luck": "9", "Armour": "1", "Attack": "sword +2"},
    "wfrp1": {"Wounds": "3", "WS": "75", "S": "6", "T": "3", "I": "40", "Attack": "sword"},
    "wfrp2": {"Wounds": "3", "WS": "75", "S": "65", "T": "30", "Ag": "40", "Attack": "sword"},
}


def throw(page, ask, dice):
    names = ("tens", "units") if ask["pad"] == [100] else (f"die {at + 1}" for at in range(len(ask["pad"])))
    for name in names:
        faces = page.get_by_role("group", name=f"{ask['who']}, {name}").first.get_by_role("button")
        faces.nth(dice.randrange(min(10, ask["pad"][0]))).click()


def one_step(page, fight, seen, dice, struck):
    """`struck` has the turns in which the attack has been made."""
    details = seen["details"]
    if ask := next(iter(details["asks"]), None):
        if ask["kind"] == "roll":
            return throw(page, ask, dice)
        return press(page, "Let Fracas draw" if ask["kind"] == "token" else ask["options"][0])
    if calls := [each for each in details["call_outs"] if each["who"] == "Ada"]:
        call = dice.choice(calls)
        return press(page, f"Ada: {call['ability']}?")
    attacks = [each for who in seen["view"]["up"][:1] for each in offers_to_the_gm(fight, who) if each.verb == "attack"]
    if not attacks or seen["turn"] in struck:
        return page.locator("#next").click()
    struck.add(seen["turn"])
    row(page, attacks[0].actor).first.click()
    page.locator(f'[data-card="{attacks[0].weapon}"]').click()
    return row(page, attacks[0].target).first.click()


@pytest.mark.parametrize(("rules", "dice"), [("troika", "typed"), ("wfrp1", "typed"), ("wfrp2", "auto")])
def test_a_whole_fight_by_mouse(served, visit, rules, dice):
    fight, page = screen(served, visit, f"system {rules}\nrules {rules}\ndice {dice}\nadd Orc")
    page.keyboard.press("a")
    for label, value in ({"Name, or search the library": "Ada"} | ADA[rules]).items():
        page.get_by_label(label, exact=True).fill(value)
    for label in ("Player character", "Shield"):
        page.get_by_label(label).check()
    expect(page.get_by_label("Armour class")).to_have_count(0)
    assert violations(page) == []
    press(page, "Add Ada")
    expect(row(page, "Ada")).to_be_visible()
    luck, struck = Random(1), set()
    for _ in range(120):
        seen = snapshot_of(fight)
        if any(who["status"] != "up" for who in seen["view"]["combatants"]):
            break
        one_step(page, fight, seen, luck, struck)
        page.evaluate(SHOWN, seen["revision"])
    view = fight.view()
    assert "dead" in [who.status for who in view.combatants]
    assert "derived" not in str(view.log)


def test_the_game_s_own_conditions_stats_and_tests(served, visit):
    fight, page = screen(served, visit, "system players-first\nrules troika\ndice typed\nparty Heroes\nadd Orc\nstart")
    row(page, "Orc").click()
    press(page, "Condition")
    press(page, "cover 2")
    press(page, "Edit")
    page.get_by_label("Skill", exact=True).fill("9")
    press(page, "Save")
    expect(page.locator("#sheet")).to_contain_text("Skill9")
    assert fight.view().combatants[-1].effects == ["cover 2"]

    phone = visit(served.links("test").players["Thief"], PHONE, touch=True)
    expect(phone.locator(".character")).to_contain_text("17/17 Stamina")
    row(page, "Thief").click()
    press(page, "Test Luck")
    for die, face in (("die 1", "6"), ("die 2", "5")):
        phone.get_by_role("group", name=f"Thief, {die}").get_by_role("button", name=face).tap()
    expect(phone.locator(".character")).to_contain_text("Luck 11")


def test_a_whole_old_school_fight_by_mouse(served, visit):
    cast = 'add Bo pc like="cleric 6"\nadd Cy pc like="magic-user 3"\nadd Di pc like="fighter 9"'
    foes = "add Skeleton\nadd Goblin\nadd Ghoul"
    fight, page = screen(served, visit, f"system players-first\nrules osr\n{cast}\n{foes}\nstart")
    for who, verb, name, target in (("Bo", "Use", "turn undead", "Skeleton"), ("Cy", "Cast", "sleep", "Goblin")):
        open_ability(page, who, name)
        pick(page, "Targets", target)
        press(page, f"{verb} {name}")
        expect(page.locator("#log")).to_contain_text(f"{name} on {target}")
    _, _, _, skeleton, goblin, _ = fight.view().combatants
    assert (skeleton.status, goblin.effects) == ("dead", ["asleep"])
    luck, struck = Random(1), set()
    for _ in range(120):
        seen = snapshot_of(fight)
        if len({who["side"] for who in seen["view"]["combatants"] if who["status"] == "up"}) == 1:
            break
        one_step(page, fight, seen, luck, struck)
        page.evaluate(SHOWN, seen["revision"])
    assert len({who.side for who in fight.view().combatants if who.status == "up"}) == 1
