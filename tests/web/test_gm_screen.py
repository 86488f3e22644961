"""The GM's fight screen, in a real browser."""

from browsing import press, violations
from playwright.sync_api import expect

from fracas import Fight
from fracas.home import catalog


def screen(served, visit, commands):
    fight = Fight.create("test", commands, seed=1)
    page = visit(f"{served.home}/fight?name=test")
    expect(page.locator("#next")).to_be_visible()
    return fight, page


def row(page, name):
    return page.locator(f'.gm-row[data-name="{name}"]')


def inputs(page, *steps):
    """Press each key and click each element, and give the number of keys and clicks that the page got."""
    page.evaluate("() => { window.got = 0; document.onkeydown = document.onmousedown = () => { window.got++; }; }")
    for step in steps:
        page.keyboard.press(step) if isinstance(step, str) else step.click()
    return page.evaluate("() => window.got")


def test_a_big_fight_fits_the_screen_and_takes_few_inputs(served, visit):
    fight, page = screen(served, visit, catalog.examples()["mill"])
    with fight:
        assert inputs(page, "a", "6", "g", "o", "b", "Enter") <= 7
        expect(page.locator('.gm-row[data-name^="Goblin"]')).to_have_count(6)
        expect(page.locator("#dialog")).to_be_hidden()
        assert inputs(page, page.locator("#next")) == 1
        expect(page.locator("#round")).to_have_text("Round 1")
        assert inputs(page, "n") == 1
        expect(row(page, "Chief").get_by_label("up now")).to_be_visible()

        assert inputs(page, row(page, "Chief"), "7", "Enter") == 3
        expect(row(page, "Chief")).to_contain_text("32/39")
        assert inputs(page, row(page, "Sniper"), "c", "p", "r", "2", "Enter") == 6
        expect(row(page, "Sniper")).to_contain_text("prone · 2 rounds")
        expect(page.locator("#undo")).to_contain_text("prone")

        expect(page.locator(".gm-row")).to_have_count(17)
        for part in [*page.locator(".gm-row").all(), page.locator("#sheet dl").first, page.locator("#log p").last]:
            expect(part).to_be_in_viewport(ratio=0.9)
        assert page.evaluate("() => document.documentElement.scrollHeight") == 768
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert violations(page) == []

        row(page, "Bandit 1").click()
        page.get_by_role("checkbox", name="Select Bandit 2").check()
        inputs(page, "3", "Enter")
        for name in ("Bandit 1", "Bandit 2"):
            expect(row(page, name)).to_contain_text("8/11")
        page.locator("#undo").click()
        expect(row(page, "Bandit 2")).to_contain_text("11/11")

        fight.do("damage Chief 2", by="Ada")
        expect(page.locator("#asks")).to_contain_text("Ada")
        assert inputs(page, "y") == 1
        expect(row(page, "Chief")).to_contain_text("30/39")

        row(page, "Chief").click()
        page.locator("#turn").get_by_role("button", name="move Yard").click()
        expect(page.locator("#selection header")).to_contain_text("Yard")

        inputs(page, "/", "h", "e", "a", "Tab")
        expect(page.locator("#command")).to_have_value("heal ")
        page.keyboard.type("Nobody 3\n")
        expect(page.locator("#told")).to_contain_text("Nobody")
        expect(page.locator("#command")).to_have_value("heal Nobody 3")

        served.stop()
        expect(page.locator(".banner")).to_contain_text("Out of date")


def test_a_newcomer_runs_a_fight_with_no_commands(served, visit):
    fight, page = screen(served, visit, "")
    with fight:
        for name, pc in (("Ada", True), ("Grik", False)):
            press(page, "+ Add")
            page.get_by_label("Name, or search").fill(name)
            page.get_by_label("Hit points").fill("20")
            page.get_by_label("Player character").set_checked(pc)
            press(page, f"Add {name}")
            expect(page.locator("#dialog")).to_be_hidden()

        page.locator("#system").click()
        page.locator("#dialog").get_by_role("combobox", name="Dice", exact=True).select_option("typed")
        expect(page.locator("#undo")).to_contain_text("dice")
        expect(page.locator(".gm-systems")).to_be_visible()
        assert violations(page) == []
        press(page, "Close")
        press(page, "Start")
        page.locator("#asks").get_by_label("Ada").fill("5")
        page.locator("#asks").get_by_label("Grik").fill("15")
        page.keyboard.press("Enter")
        names = page.locator(".gm-name")
        expect(names).to_have_text(["Grik", "Ada"])
        row(page, "Ada").drag_to(row(page, "Grik"), target_position={"x": 150, "y": 3})
        expect(names).to_have_text(["Ada", "Grik"])
        row(page, "Ada").click()
        press(page, "↓ Later")
        expect(names).to_have_text(["Grik", "Ada"])

        press(page, "Edit")
        page.get_by_label("Hit points").fill("9/30")
        page.get_by_label("Attack", exact=True).fill("axe +4 1d8")
        press(page, "Save")
        expect(row(page, "Ada")).to_contain_text("9/30")
        expect(page.locator("#sheet")).to_contain_text("axe")
        press(page, "Edit")
        page.get_by_label("Maximum").fill("40")
        press(page, "Save")
        expect(row(page, "Ada")).to_contain_text("19/40")  # the damage taken stays

        press(page, "Attack")
        page.get_by_role("combobox", name="Attacker").select_option("Ada")
        page.locator("#dialog").get_by_role("checkbox", name="Grik").check()
        page.locator("#dialog").get_by_role("button", name="Attack").click()
        expect(page.locator("#dialog")).to_contain_text("It is not Ada's turn")
        press(page, "Do it anyway")
        expect(page.locator("#asks")).to_contain_text("Ada")
        press(page, "Let Fracas roll")
        expect(page.locator("#undo")).to_contain_text("roll")

        press(page, "Players")
        old = served.links("test").join
        expect(page.get_by_role("textbox", name="Join link")).to_have_value(old)
        press(page, "Revoke Join")
        expect(page.get_by_role("textbox", name="Join link")).not_to_have_value(old)
        press(page, "Close")

        press(page, "Save or end")
        page.get_by_label("Name of the party").fill("Heroes")
        press(page, "Save party")
        expect(page.locator("#dialog")).to_contain_text("Saved the party Heroes")
        press(page, "End the fight")
        expect(page.locator("#round")).to_have_text("Fight over")


def test_orders_tokens_and_cards_go_into_the_one_form(served, visit):
    for system, typed, logged in (
        ("we-go", "hold the door", "Ada has declared"),
        ("troika", "Ada", "Ada is up"),
        ("savage-cards", "KS\t2H", "Ada is up"),
    ):
        Fight.create(system, f"add Ada pc hp=9\nadd Grik hp=9\nsystem {system}\ndice typed\nstart", seed=1).close()
        page = visit(f"{served.home}/fight?name={system}")
        expect(page.locator("#asks")).to_be_visible()
        inputs(page, "r", *("Tab" if key == "\t" else key for key in typed), "Enter")
        expect(page.locator("#undo")).to_contain_text(typed.split()[-1])
        expect(page.locator("#log p").last).to_contain_text(logged)


def test_the_rarer_commands_and_the_other_buttons(served, visit):
    fight, page = screen(served, visit, "system passive\nadd Ada pc hp=20 init=5\nadd Grik hp=20\nstart")
    dialog, grik = page.locator("#dialog"), row(page, "Grik")

    def more(title, **given):
        press(page, "More")
        part = dialog.locator("form", has=page.get_by_role("button", name=title, exact=True))
        for name, value in given.items():
            part.locator(f"[name={name}]").fill(str(value))
        part.get_by_role("button").click()
        expect(dialog).to_be_hidden()

    grik.click()
    more("Damage, half on a save", amount="8 fire", dc=0)
    expect(grik).to_contain_text("16/20")
    more("Amend", entry=len(fight.view().log), amount=10)
    expect(grik).to_contain_text("10/20")
    more("Give a counter", label="legendary", most=3)
    expect(page.locator("#notes")).to_contain_text("3/3")
    fight.do("zone Hall\nplace all Hall")
    expect(page.locator(".map-zone")).to_have_count(1)
    more("Measure the range")
    expect(page.locator("#told")).to_contain_text("Grik to Ada: in the same zone")
    more("React every turn")
    expect(grik).to_contain_text("interrupt")
    more("Set their dice")
    expect(page.locator("#log")).to_contain_text("Grik rolls real dice")
    more("Plan a wave", round=3, count=4, kind="Archer")
    expect(page.locator("#log")).to_contain_text("Planned for round 3")
    assert fight.view().log[-1].endswith('zone="Hall"')
    more("Swap places")
    expect(page.locator(".gm-name")).to_have_text(["Grik", "Ada"])
    more("Provoke", what="climb")
    expect(page.locator("#log")).to_contain_text("Grik manages to climb")
    for button, shown in (("Heal", "12/20"), ("Temp", "+2")):
        page.locator("#amount").fill("2")
        press(page, button)
        expect(grik).to_contain_text(shown)
    press(page, "Hide")
    expect(grik).to_contain_text("hidden")
    press(page, "Reveal")
    expect(grik).not_to_contain_text("hidden")
    press(page, "More")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []
    press(page, "Close")
    press(page, "Remove")
    expect(grik).to_have_count(0)


def test_several_effects_expire_and_the_system_changes(served, visit):
    cast = "system hazard-die\nadd Ada pc hp=9\nadd Grik hp=7\ndice typed\n"
    fight, page = screen(
        served, visit, f"{cast}effect Ada blessed\neffect Ada on fire\neffect Ada slowed\nstart\nroll 3"
    )
    page.get_by_label("blessed", exact=True).check()
    page.get_by_label("on fire", exact=True).check()
    page.get_by_role("button", name="Choose these").click()
    expect(row(page, "Ada").locator(".chip")).to_have_text(["slowed"])
    page.locator("#system").click()
    page.get_by_role("button", name="Players first").click()
    page.get_by_role("button", name="Use this system").click()
    expect(page.locator("#log")).to_contain_text("From the next round")
    fight.do("next\nnext")
    expect(page.locator("#system")).to_have_text("System: Players first")


PAIR = "add Ada pc hp=9\nadd Grik hp=9\n"


def test_a_spell_is_declared_for_one_caster(served, visit):
    fight, page = screen(served, visit, f"{PAIR}add Bo pc hp=9\nsystem bx\nstart")
    with fight:
        page.get_by_label("Their order").fill("cast sleep")
        page.get_by_label("Who declares").select_option("Bo")
        press(page, "Enter")
        expect(row(page, "Bo")).to_contain_text("cast sleep")
        row(page, "Grik").click()
        page.get_by_label("Their order").fill("retreat")
        page.keyboard.press("Enter")
        expect(row(page, "Grik")).to_contain_text("retreat")
        assert [who.declared for who in fight.view().combatants] == [None, "retreat", "cast sleep"]
        assert violations(page) == []


def test_a_typed_number_answers_the_open_question_unless_someone_was_picked(served, visit):
    fight, page = screen(served, visit, f"{PAIR}system players-first\nrules freeform\nstart")
    with fight:
        press(page, "attack Grik")
        press(page, "hit")
        expect(page.locator("#asks")).to_contain_text("How much damage")
        inputs(page, "5", "Enter")
        expect(row(page, "Grik")).to_contain_text("4/9")
        expect(row(page, "Ada")).to_contain_text("9/9")

        fight.do("rules 5e\ndice typed\nsave Ada dex 12")
        expect(page.locator("#asks input.roll")).to_be_visible()
        inputs(page, row(page, "Grik"), "1", "Enter")
        expect(row(page, "Grik")).to_contain_text("3/9")


def test_the_end_is_offered_when_no_foe_stands_or_is_on_the_way(served, visit):
    fight, page = screen(served, visit, f"{PAIR}system players-first\nwave 2: add Mog hp=1\nstart\ndamage Grik 9")
    with fight:
        expect(page.locator("#ending")).to_have_count(0)
        fight.do("next\ndamage Mog 1")
        press(page, "End it here")
        expect(page.locator("#round")).to_have_text("Fight over")
        press(page, "Save the party")
        expect(page.get_by_label("Name of the party")).to_be_focused()


def test_a_newcomer_gets_the_stats_that_the_system_reads(served, visit):
    fight, page = screen(served, visit, "add Ada pc hp=9\nsystem troika\ndice typed")
    with fight:
        inputs(page, "a", "2", "Z", "i", "b")
        page.get_by_label("Tokens", exact=True).fill("3")
        page.keyboard.press("Enter")
        expect(row(page, "Zib 2")).to_be_visible()
        assert fight.view().combatants[-1].stats["tokens"] == 3
        fight.do("start\ndraw foes")
        expect(page.locator(".gm-band.now")).to_contain_text("one of these")


def test_a_flag_that_the_system_reads_is_a_tick(served, visit):
    fight, page = screen(served, visit, "system lamps")
    with fight:
        inputs(page, "a", "Z", "i", "b")
        page.get_by_label("Darkvision").check()
        page.get_by_label("Initiative bonus").fill("-1")
        page.keyboard.press("Enter")
        expect(row(page, "Zib")).to_be_visible()
        [zib] = fight.view().combatants
        assert (zib.flags, zib.stats) == (["darkvision"], {"init": -1})


def test_the_selection_follows_a_turn_that_a_pasted_post_ends(served, visit):
    fight, page = screen(served, visit, f"{PAIR}system players-first\nstart")
    with fight:
        inputs(page, "v", *"!done")
        press(page, "Apply")
        expect(page.locator("#selection h2")).to_have_text("Grik")


def test_a_map_is_drawn_from_the_keyboard(served, visit):
    fight, page = screen(served, visit, PAIR)
    with fight:
        press(page, "Add zone")
        for count, name in enumerate(("Great hall", "Yard"), 1):
            inputs(page, *name, "Enter")
            expect(page.locator("#undo")).to_contain_text(name)
            assert len(fight.view().zones) == count
        page.keyboard.press("Escape")
        expect(page.locator(".map-form")).to_have_count(0)
        expect(page.locator(".map-border")).to_have_count(1)

        assert violations(page) == []
        for side, zone in (("party", "Great hall"), ("foes", "Yard")):
            offer = page.get_by_role("form", name=f"Place {side}")
            offer.get_by_label("Zone").select_option(zone)
            offer.get_by_role("button").click()
        expect(page.locator("#unplaced")).to_have_count(0)
        assert [who.zone for who in fight.view().combatants] == ["Great hall", "Yard"]


def test_a_party_joins_rested_and_picks_fast_or_slow_from_a_menu(served, visit):
    Fight.create("earlier", "party Heroes\nadd Grik hp=9\nstart\ndamage Fighter 5").close()
    fight, page = screen(served, visit, "add Grik hp=9\nsystem fast-slow")
    with fight:
        press(page, "+ Add")
        page.get_by_label("Fully rested").check()
        press(page, "Add Heroes")
        expect(row(page, "Fighter")).to_contain_text("28/28")
        press(page, "Start")
        page.locator("#asks").get_by_label("Thief").select_option("fast")
        press(page, "Enter")
        expect(row(page, "Thief")).to_contain_text("fast")


def test_conditions_come_even_if_the_first_request_for_them_fails(served, visit):
    fight = Fight.create("test", "system passive\nadd Grik\nstart")

    def drop_one(page):
        page.route("**/catalog*", lambda route: route.abort(), times=1)

    page = visit(f"{served.home}/fight?name=test", before=drop_one)
    expect(row(page, "Grik").get_by_label("up now")).to_be_visible()
    page.keyboard.press("c")
    press(page, "prone")
    expect(row(page, "Grik")).to_contain_text("prone")
    fight.close()


def test_an_alias_is_given_by_mouse_and_marked_in_the_order(served, visit):
    fight, page = screen(served, visit, "add Ada pc")
    with fight:
        press(page, "+ Add")
        page.get_by_label("Name, or search").fill("Strahm")
        page.get_by_label("Players know them as").fill("Old priest")
        page.keyboard.press("Enter")
        expect(row(page, "Strahm")).to_contain_text("as Old priest")
        row(page, "Strahm").click()
        press(page, "Edit")
        page.get_by_label("Players know them as").fill("Tall man")
        page.keyboard.press("Enter")
        expect(row(page, "Strahm")).to_contain_text("as Tall man")
        fight.do("start")
        assert [who.name for who in fight.view("table").combatants if who.side == "foes"] == ["Tall man"]


def test_going_back_from_no_selection_takes_the_last(served, visit):
    fight, page = screen(served, visit, "add Ada pc\nadd Bo pc\nadd Cy pc")
    with fight:
        page.keyboard.press("k")
        expect(page.locator("#selection h2")).to_have_text("Cy")


def test_a_rare_command_is_for_all_who_are_selected_or_is_not_offered(served, visit):
    fight, page = screen(served, visit, "add Ada pc\nadd Grik alias=Shape\nadd Snag alias=Shadow")
    with fight:
        for name in ("Grik", "Snag"):
            page.get_by_role("checkbox", name=f"Select {name}").check()
        expect(row(page, "Snag")).to_contain_text("as Shadow")
        press(page, "More")
        expect(page.get_by_role("button", name="Flee")).to_be_visible()
        for name in ("Reroll", "Swap places"):
            expect(page.get_by_role("button", name=name)).to_have_count(0)
        press(page, "Show the true name")
        expect(page.locator("#order")).not_to_contain_text("as Sha")


def test_a_count_that_is_no_number_is_not_taken_for_one(served, visit):
    fight, page = screen(served, visit, "add Ada pc")
    with fight:
        page.keyboard.press("a")
        page.get_by_label("How many").fill("2-3")
        page.get_by_label("Name, or search the library").fill("gobl")
        for way in (page.get_by_role("button", name="as typed"), page.locator('.gm-found [aria-current="true"]')):
            way.click()
            expect(page.get_by_label("How many")).to_be_focused()
        page.get_by_label("How many").fill("2")
        way.click()
        expect(page.locator(".gm-row .gm-name")).to_have_text(["Ada", "Goblin 1", "Goblin 2"])


def test_the_screen_works_in_a_browser_that_refuses_storage(served, visit):
    refusing = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused'); } });"
    with Fight.create("test", "add Ada pc\nadd Grik\nstart", seed=1):
        page = visit(f"{served.home}/fight?name=test", before=lambda page: page.add_init_script(refusing))
        press(page, "By post")
        with page.expect_request("**/*format=bbcode*"):
            page.get_by_label("Format").select_option("bbcode")
