"""The GM's log by round and turn, and the card of the latest result."""

import msgspec
from browsing import violations
from playwright.sync_api import expect

from fracas import Fight
from fracas.fight.story import PAGE, story_of

CAST = """add Ada pc hp=30 ac=12 init=90 attack="sword +5 2d6+3 slashing" source=none
add Bo pc hp=20 ac=12 init=60 source=none
add Cy pc hp=20 ac=12 init=30 source=none
add 3 Goblin hp=17 ac=13 init=5 source=none"""


def fight_of(*lines, name=None):
    fight = Fight.create(name, seed=1) if name else Fight(seed=1)
    for line in (CAST, "start", *lines):
        fight.do(line)
    return fight


def result_of(*lines):
    return msgspec.to_builtins(story_of(fight_of(*lines)).result)


def lines_of(story):
    return [line for each in story.rounds for turn in each.turns for line in turn.lines]


def faces(throws):
    return [(each["sides"], each["face"], each["kept"]) for thrown in throws for each in thrown["faces"]]


def screen(served, visit, name="Ford", **how):
    page = visit(f"{served.home}/fight?name={name}", **how)
    expect(page.locator("#log p").last).to_be_visible()
    return page


def hit_points(fight):
    return [who.hp for who in fight.view().combatants if who.side == "foes"]


def test_an_attack_has_its_dice_its_verdict_and_its_damage():
    result = result_of("dice typed", "attack Goblin 2 adv", "roll nat 4 15", "roll nat 2 6")
    [upshot] = result["upshots"]
    assert (result["title"], result["back"], result["throws"]) == ("Ada attacks", 1, [])
    assert (upshot["who"], upshot["verdict"], upshot["suffered"], upshot["hp"]) == ("Goblin 2", "hit", 11, 6)
    assert faces(upshot["throws"]) == [(20, 4, False), (20, 15, True)]
    assert faces(upshot["harm_throws"]) == [(6, 2, True), (6, 6, True)]


def test_a_blast_has_one_damage_roll_and_each_targets_own_save():
    saves = "roll Goblin 1 nat 18\nroll Goblin 2 nat 3"
    result = result_of("dice typed", "damage Goblin 1, Goblin 2 3d8 fire save dex 12", "roll nat 8 7 3", saves)
    assert faces(result["throws"]) == [(8, 8, True), (8, 7, True), (8, 3, True)]
    found = [(each["who"], faces(each["throws"]), each["verdict"], each["suffered"]) for each in result["upshots"]]
    assert found == [("Goblin 1", [(20, 18, True)], "made", 9), ("Goblin 2", [(20, 3, True)], "failed", 18)]
    assert result["title"] == "Damage"
    assert [each["after"] for each in result["upshots"]] == [[], ["dead"]]


def test_a_result_outlasts_the_turn_but_not_for_long():
    assert result_of() is None
    assert result_of("damage Bo 2", "next")["back"] == 2
    assert result_of("damage Bo 2", "next", "next", "next") is None


def test_the_log_is_in_rounds_and_turns():
    story = story_of(fight_of("damage Bo 2", "next", "next", "next", "next"))
    turns = [(each.number, turn.who) for each in story.rounds for turn in each.turns if turn.who]
    assert turns == [(1, ["Ada"]), (1, ["Bo"]), (1, ["Cy"]), (1, ["Goblin 1", "Goblin 2", "Goblin 3"]), (2, ["Ada"])]
    assert story.rounds[0].number == 0
    [line] = [each for each in lines_of(story) if each.harm]
    assert (line.harm.who, line.harm.amount, line.back) == ("Bo", 2, 5)


def test_the_pages_hold_every_entry_once_even_of_one_long_step():
    fight = fight_of("\n".join(["damage Bo 1", "heal Bo 1"] * PAGE), "next", "undo", "next")
    story, found = story_of(fight), []
    while story.first > 1:
        found = lines_of(story) + found
        story = story_of(fight, story.first - 1)
    found = [each for each in lines_of(story) if each.number < found[0].number] + found
    assert [each.text for each in found if each.number] == fight.view().log
    assert [each.text for each in found if not each.number] == ["The GM undoes: next."]


def test_a_line_that_was_played_again_cannot_be_amended():
    lines = lines_of(story_of(fight_of("attack Goblin 1 +20", "reroll Ada")))
    assert [(each.replayed, bool(each.harm)) for each in lines if each.kind == "damage"] == [
        (True, False),
        (False, True),
    ]


def test_damage_of_three_turns_ago_is_moved_to_the_right_goblin_in_at_most_four_inputs(served, visit):
    fight = fight_of("damage Goblin 1 6", "next", "damage Goblin 3 2", "next", "heal Goblin 1 1", "next", name="Ford")
    page = screen(served, visit)
    line = page.locator("#log p", has_text="Goblin 1 takes 6").get_by_role("button")
    scrolls = int(line.evaluate("(it) => it.getBoundingClientRect().top < log.getBoundingClientRect().top"))
    clicks = [line, page.get_by_role("button", name="Move to Goblin 2")]
    for each in clicks:
        each.click()
    expect(page.locator("#log")).to_contain_text("now 6 to Goblin 2")
    assert hit_points(fight) == [17, 11, 15]
    assert scrolls + len(clicks) <= 4


def test_a_line_is_amended_and_undone_to_by_keyboard(served, visit):
    fight = fight_of("damage Goblin 1 6", "next", name="Ford")
    page = screen(served, visit)
    page.locator("#log").focus()
    for key in ("ArrowUp", "ArrowUp", "Enter", "4"):
        page.keyboard.press(key)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("now 4 to Goblin 1")
    assert hit_points(fight) == [13, 17, 17]
    page.keyboard.press("Enter")
    page.get_by_role("dialog").get_by_role("button", name="Undo 3 steps").press("Enter")
    expect(page.locator("#log")).not_to_contain_text("takes")
    assert (hit_points(fight), fight.view().up) == ([17, 17, 17], ["Ada"])


def test_the_log_stays_where_it_is_read_until_the_gm_s_own_next_step(served, visit):
    fight = fight_of(*["damage Bo 1\nheal Bo 1"] * 20, name="Ford")
    page = screen(served, visit)
    log = page.locator("#log")
    log.get_by_text("The fight begins").scroll_into_view_if_needed()
    fight.do("damage Cy 3")
    expect(log.get_by_text("Cy takes 3")).to_be_attached()
    expect(log.get_by_text("Cy takes 3")).not_to_be_in_viewport()
    page.keyboard.press("n")
    expect(log.get_by_text("Bo is up")).to_be_in_viewport()


def test_the_set_up_is_folded_and_a_long_log_is_reached_from_either_end(served, visit):
    fight_of(*["damage Bo 1\nheal Bo 1"] * PAGE, "damage Cy 3", name="Ford")
    page = screen(served, visit)
    log = page.locator("#log")
    expect(log.locator("p")).to_have_count(PAGE)
    log.get_by_role("button", name="From the start").click()
    expect(log.get_by_text("Set-up")).to_be_in_viewport()
    expect(log.locator("p").first).to_be_hidden()
    log.get_by_text("Set-up").click()
    expect(log.locator("p").first).to_be_visible()
    log.get_by_role("button", name="Later").click()
    expect(log).to_contain_text(f"{PAGE + 1} to {2 * PAGE} of")
    log.get_by_role("button", name="Latest").click()
    expect(log.get_by_text("Cy takes 3")).to_be_in_viewport()


def test_the_card_shows_the_dice_and_takes_the_blow_back(served, visit):
    fight = fight_of("dice typed", "attack Goblin 2", "roll nat 15", "roll nat 2 6", name="Ford")
    page = screen(served, visit)
    card = page.locator("#result")
    for name in ("d20: 15", "d6: 2", "d6: 6"):
        expect(card.get_by_role("img", name=name)).to_be_visible()
    expect(card.get_by_role("listitem")).to_contain_text("Hit")
    expect(card.get_by_role("button", name="−11 slashing")).to_be_visible()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []
    card.get_by_role("button", name="Undo").click()
    expect(card).to_be_hidden()
    assert hit_points(fight) == [17, 17, 17]
