"""The turn on the GM screen: how many inputs things take, and whole fights by one device."""

import re

import pytest
from browsing import press, violations
from playwright.sync_api import expect
from served import snapshot_of
from test_gm_screen import inputs, row, screen

LAIR = """system players-first
    add Ada pc like="wizard 8"
    add Wyrm like="adult red dragon" pc
    add 5 Zib hp=300 ac=19 dex=14 attack="sting +3 1d4" """
MAP = "zone Gate\nzone Hoard\nborder Gate Hoard\nplace party Gate\nplace foes Hoard"
ZIBS = [f"Zib {number}" for number in range(1, 6)]
SETTLED = """async (revision) => {
    const { state } = await import("/static/gm/state.js");
    const waits = () => state.snapshot.revision < revision || document.querySelector("#turn[aria-busy=true]");
    for (let tries = 0; waits(); tries++) {
        if (tries > 1000) throw new Error(`nothing happened: ${state.refusal}`);
        await new Promise((next) => setTimeout(next, 20));
    }
}"""


def card(page, name):
    return page.locator(f'[data-card="{name}"]')


def hurt(fight):
    return [who.name for who in fight.view().combatants if who.damage]


def test_a_whole_multiattack_takes_two_clicks_with_its_chance_shown_first(served, visit):
    fight, page = screen(served, visit, f"{LAIR}\nstart\nAda: done\neffect Zib 2 prone")
    with fight:
        expect(page.locator("#turn h2")).to_have_text("Wyrm is up")
        expect(card(page, "Multiattack").get_by_label("3 of 3 left")).to_be_visible()
        targets = page.locator(".gm-target")
        expect(targets.nth(0)).to_have_text("Zib 1 80% to hit")  # 5 or more on the die
        expect(targets.nth(1)).to_have_text("Zib 2 96% to hit advantage: prone")
        assert inputs(page, card(page, "Multiattack"), row(page, "Zib 1")) == 2
        expect(page.locator("#log")).to_contain_text("Zib 1 with Claw (3 of 3)")
        assert inputs(page, "u") == 1
        expect(row(page, "Zib 1")).to_contain_text("300/300")
        assert inputs(page, targets.nth(1)) == 1
        expect(page.locator("#log")).to_contain_text("Zib 2 with Claw (3 of 3)")

        press(page, "Disadvantage")
        expect(row(page, "Zib 1")).to_contain_text("64%")
        page.keyboard.press("Escape")
        row(page, "Zib 3").click()
        expect(page.locator("#selection h2")).to_have_text("Zib 3")
        assert hurt(fight) == ["Zib 2"]


def test_a_fireball_on_five_takes_seven_clicks_and_a_breath_on_a_zone_two(served, visit):
    fight, page = screen(served, visit, f"{LAIR}\nstart")
    with fight:
        expect(card(page, "fireball").get_by_label("3 of 3 left")).to_be_visible()
        assert inputs(page, card(page, "fireball"), *(row(page, each) for each in ZIBS), page.locator("#play")) == 7
        expect(card(page, "fireball").get_by_label("2 of 3 left")).to_be_visible()
        assert hurt(fight) == ZIBS

        fight.do("undo")
        fight.do(f"{MAP}\nAda: done")
        hoard = page.locator('.zone-map [data-kind="zone"][data-name="Hoard"]')
        expect(hoard).to_be_visible()
        assert inputs(page, card(page, "Fire Breath"), hoard.get_by_text("Hoard").first) == 2
        expect(card(page, "Fire Breath").get_by_label("0 of 1 left")).to_be_visible()
        assert hurt(fight) == ZIBS


def test_a_target_is_picked_on_the_map_and_a_legendary_action_needs_no_force(served, visit):
    fight, page = screen(served, visit, f"{LAIR}\n{MAP}\nstart")
    with fight:
        card(page, "magic missile").click()
        page.locator('.zone-map [data-kind="token"][data-name="Zib 4"]').click()
        expect(page.locator('.gm-target[aria-pressed="true"]')).to_contain_text(["Zib 4"])
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert violations(page) == []
        page.keyboard.press("g")
        expect(row(page, "Zib 4")).not_to_contain_text("300/300")
        fight.do("next")
        press(page.get_by_role("group", name="Wyrm, legendary"), "Wing Attack")
        expect(page.locator("#turn h2")).to_have_text("Wyrm, out of turn")
        press(page.locator("#targets"), "Hoard")
        expect(page.locator("#log")).to_contain_text("Wyrm uses Wing Attack")
        expect(page.locator("#turn h2")).to_have_text("Zib 1 is up")


def test_a_foe_with_only_a_counter_has_a_button_for_its_legendary_attack(served, visit):
    cast = 'add Ada pc hp=90 ac=1\nadd Wyrm hp=50 source=none attack="tail +30 3 x2"\ncounter Wyrm legendary 1'
    fight, page = screen(served, visit, f"system players-first\n{cast}\nstart")
    with fight:
        legend = page.get_by_role("group", name="Wyrm, legendary")
        expect(legend.get_by_role("button")).to_have_text(["tail"])
        press(legend, "tail")
        page.locator("#targets .gm-target").first.click()
        expect(page.locator("#log")).to_contain_text("Wyrm takes a legendary action (0 left).")
        expect(page.locator("#turn h2")).to_have_text("Ada is up")
        expect(legend).to_have_count(0)


def test_a_condition_takes_three_clicks_and_its_icon_gives_the_rule_and_the_time(served, visit):
    fight, page = screen(served, visit, f"{LAIR}\nstart")
    with fight:
        opener, dialog = page.get_by_role("button", name="Condition", exact=True), page.locator("#dialog")
        assert inputs(page, row(page, "Zib 1"), opener, dialog.get_by_role("button", name="prone")) == 3
        expect(row(page, "Zib 1").locator('.chip [data-icon="prone"]')).to_be_visible()
        opener.click()
        dialog.get_by_label("Or until").select_option(index=1)
        dialog.get_by_label("Rounds").fill("3")
        expect(dialog.get_by_label("Or until")).to_have_value("")
        expect(dialog).to_contain_text("apply it for 3 rounds")
        press(dialog, "poisoned")
        tip = re.compile("poisoned · 3 rounds\n.*disadvantage")
        expect(row(page, "Zib 1").locator(".chip").last).to_have_attribute("title", tip)


def test_a_saved_party_is_fighting_six_goblins_six_clicks_from_home(served, visit):
    page = visit(served.home)
    page.get_by_role("button", name="New empty fight").click()
    expect(page.locator("#round")).to_have_text("Not started")
    dialog = page.locator("#dialog")
    clicks = inputs(
        page,
        page.get_by_role("button", name="Heroes"),
        page.get_by_role("button", name="Add combatants"),
        dialog.get_by_role("button", name="6", exact=True),
        dialog.locator(".gm-found button", has=page.get_by_text("Goblin", exact=True)).first,
        page.get_by_role("button", name="Start", exact=True),
    )
    assert 1 + clicks == 6
    expect(page.locator("#round")).to_have_text("Round 1")
    expect(page.locator('.gm-row[data-name^="Goblin"]')).to_have_count(6)
    expect(page.locator('.gm-row[data-side="party"]')).to_have_count(4)


def test_a_big_group_is_one_row_whose_members_can_each_be_picked(served, visit):
    fight, page = screen(served, visit, f"{LAIR}\nadd 20 Rat hp=9\nstart")
    with fight:
        expect(page.locator(".gm-fold")).to_contain_text(["Rat ×20"])
        expect(page.locator(".gm-row")).to_have_count(7)
        inputs(page, page.locator('.gm-member[data-name="Rat 12"]'), "4", "Enter")
        expect(page.get_by_role("button", name="Rat 12, 5/9")).to_be_visible()
        assert violations(page) == []
        page.get_by_role("button", name="Rat ×20").click()
        expect(row(page, "Rat 12")).to_contain_text("5/9")


def test_the_stat_block_has_a_books_parts_and_marks_what_is_not_played(served, visit):
    fight, page = screen(served, visit, f"{LAIR}\nstart")
    with fight:
        row(page, "Wyrm").click()
        block = page.locator("#sheet")
        expect(block.locator("h3")).to_have_text(["Actions", "Features", "Legendary actions"])
        expect(block.locator(".printed-scores div").first).to_have_text("str27+8")
        expect(block).to_contain_text("Dex +6, Con +13")
        expect(block.locator("[data-by-hand]")).to_contain_text(["Detect"])
        press(block, "Tail")
        row(page, "Zib 5").click()
        expect(page.locator("#log")).to_contain_text("Wyrm attacks Zib 5 with Tail")


def test_the_next_one_s_hit_points_are_in_sight_after_a_stat_block_was_read_to_its_end(served, visit):
    marks = "\n".join(f"effect Dov mark{number} 9 rounds" for number in range(60))  # so that his is long at once
    cast = f'add Cyra pc like="wizard 9" init=50\nadd Dov pc like="cleric 9"\nstart\n{marks}'
    fight, page = screen(served, visit, cast)
    with fight:
        press(page.locator("#sheet"), "cone of cold")
        expect(page.locator(".gm-harm")).not_to_be_in_viewport()
        press(page, "Next turn")
        expect(page.locator("#sheet")).to_contain_text("bless")
        expect(page.locator(".gm-harm")).to_be_in_viewport()


def test_the_selection_follows_the_turn_within_a_group_and_after_a_delay(served, visit):
    fight, page = screen(served, visit, f"{LAIR}\nstart")
    with fight:
        press(page, "done")
        expect(page.locator("#selection h2")).to_have_text("Wyrm")
        press(page, "delay")
        expect(page.locator("#selection h2")).to_have_text("Zib 1")
        press(page, "Act with Zib 3")
        expect(page.locator("#turn h2")).to_have_text("Zib 3 is up")


def test_a_move_that_waits_for_the_next_round_says_so(served, visit):
    cast = "add Ada pc init=9\nadd Bo pc init=5\nadd Zib init=1"
    fight, page = screen(served, visit, f"system passive\n{cast}\nstart\nnext")
    with fight:
        row(page, "Ada").click()
        page.keyboard.press("]")
        expect(page.locator("#remark")).to_contain_text("Ada has acted")


def test_the_rounds_die_is_asked_for_in_plain_words(served, visit):
    fight, page = screen(served, visit, "system hazard-die\nadd Ada pc\nadd Zib\ndice typed\nstart")
    with fight:
        expect(page.locator("#asks label")).to_have_text(" The round's die (d6)")
        expect(page.locator("#asks input")).to_have_attribute("placeholder", "the total")


class Mouse:
    def __init__(self, page):
        self.page = page

    def push(self, control, shortcut):
        control.click()

    def amount(self, number):
        for digit in str(number):
            press(self.page.get_by_role("group", name="Digits"), digit)
        press(self.page, "Enter")

    def play(self):
        self.page.locator("#play").click()

    def next(self):
        self.page.locator("#next").click()


class Keyboard:
    def __init__(self, page):
        self.page = page

    def push(self, control, shortcut):
        """The shortcut, and from there the arrows, or Tab where they go no further."""
        keys, wanted = self.page.keyboard, control.element_handle()
        keys.press(shortcut)
        focused = "(e) => e === document.activeElement"
        for _ in range(60):
            if wanted.evaluate(focused):
                return keys.press("Enter")
            before = self.page.evaluate_handle("document.activeElement")
            keys.press("ArrowRight")
            if before.evaluate(focused):
                keys.press("Tab")
        raise AssertionError(f"no key reaches {control}")

    def amount(self, number):
        self.page.keyboard.type(f"{number}\n")

    def play(self):
        self.page.keyboard.press("g")

    def next(self):
        self.page.keyboard.press("n")


def take_a_step(page, hand, seen, spells, acted):
    """Answer, cast, attack, close in or end the turn, by what the page offers."""
    if ask := next(iter(seen["details"]["asks"]), None):
        if ask["kind"] == "amount":
            return hand.amount(12)
        return hand.push(page.locator("#asks button").first, "r")
    turn = (seen["turn"], *seen["view"]["up"])
    if seen["view"]["stage"] == "ready" or turn in acted:
        return hand.next()
    acted.add(turn)
    if spells and card(page, spells[0]).count():
        hand.push(card(page, spells.pop(0)), "f")
        page.evaluate(SETTLED, 0)
        hand.push(page.locator(".gm-target").first, "h")
        if page.locator("#play").count():
            hand.play()
        return None
    if page.locator(".gm-target").count():
        return hand.push(page.locator(".gm-target").first, "h")
    charges = page.locator("#turn").get_by_role("button", name="charge")
    return hand.push(charges.first, "m") if charges.count() else hand.next()


DUEL = 'add Ada pc hp=40 attack="axe +9 2d8"\nadd 2 Zib hp=12 attack="club +1 1d4"'
FIGHTS = {
    "5e": ('add Ada pc like="wizard 5" hp=90\nadd 2 Orc', ["fire bolt", "magic missile", "fireball"]),
    "zones": (f"{DUEL}\n{MAP}", []),
    "osr": ('rules osr\nadd Ada pc like="fighter 9"\nadd 2 Goblin', []),
    "freeform": ("rules freeform\nadd Ada pc hp=40\nadd 2 Zib hp=12", []),
    "troika": ("rules troika\nadd Ada pc hp=40 skill=12 attack=sword\nadd Orc", []),
    "wfrp1": ("rules wfrp1\nadd Ada pc hp=30 ws=80 s=8 t=5 attack=sword\nadd Orc", []),
    "wfrp2": ("rules wfrp2\nadd Ada pc hp=30 ws=80 s=80 t=50 attack=sword\nadd Orc", []),
}


@pytest.mark.parametrize("device", [Mouse, Keyboard])
@pytest.mark.parametrize("name", FIGHTS)
def test_a_whole_fight_by_one_device(served, visit, name, device):
    cast, spells = FIGHTS[name]
    fight, page = screen(served, visit, f"system individual\n{cast}")
    with fight:
        other = "keydown" if device is Mouse else "mousedown"
        page.evaluate("(type) => { window.strays = 0; addEventListener(type, () => window.strays++, true); }", other)
        hand, left, acted = device(page), list(spells), set()
        for _ in range(80):
            if page.locator("#ending").count():
                break
            seen = snapshot_of(fight)
            take_a_step(page, hand, seen, left, acted)
            page.evaluate(SETTLED, seen["revision"] + 1)
        hand.push(page.get_by_role("button", name="End it here"), "r")
        expect(page.locator("#round")).to_have_text("Fight over")
        assert page.evaluate("window.strays") == 0
        log = "\n".join(fight.do("log 999"))
        assert all(f"casts {each}" in log for each in spells)
        assert name != "zones" or "charges" in log
