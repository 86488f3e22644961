"""With everyone's dice real, every question under every system is answered from the GM's panel or a phone."""

from collections import Counter
from contextlib import suppress

import pytest
from playwright.sync_api import expect
from safari15 import as_safari_15
from served import PHONE

from fracas import Fight, Refused
from fracas.fight.api import ledger_of, present_state
from fracas.initiative.catalog import shipped_ids
from fracas.model.questions import Answer
from fracas.rules.engine.attempt import fit

CAST = """dice typed
add Ada pc hp=900 ac=10 attack="sword +5 1d8"
add "Round Robin" pc hp=900 ac=10
add 2 Zib hp=900 ac=10 attack="club +3 1d6"
add Stalker hidden hp=900"""
# What sets off the questions that no system asks by itself, and who sends it.
TROUBLE = [
    ("damage Zib 1, Zib 2 8d6 fire save dex 12", "gm"),
    ("effect Ada dazed 1d4 rounds", "gm"),
    ("force Ada: attack Zib 1", "gm"),
    ("damage Zib 1 3", "Ada"),
    ("rules freeform", "gm"),
    ("force Ada: attack Zib 1", "gm"),
    ("save Zib 1 dex 12", "gm"),
]
ON_BOTH = {
    "roll for a combatant", "roll for a side", "draw for a combatant", "choice", "name for a combatant",
    "declaration from a list", "declaration in words", "declaration by anyone", "questions about the foes",
}  # fmt: skip
ON_THE_GM_SCREEN = ON_BOTH | {
    "roll for a kind", "roll for the round", "roll for the GM", "draw for a kind", "draw for the bag",
    "name for the GM", "amount for the GM", "request", "ruling", "choice of several", "choice in words",
}  # fmt: skip
NOTE_REVISIONS = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({data}) => {
            window.revision = JSON.parse(data).snapshot?.revision ?? window.revision;
        });
    }
};"""


def kind_of(question, ask, view):
    if question.kind == "wait":
        if "ask" in question.verbs:
            return "questions about the foes"
        if ask.who == "all":
            return "declaration by anyone"
        return "declaration from a list" if ask.options else "declaration in words"
    if question.kind == "choice":
        if ask.several or ask.any_words:
            return "choice of several" if ask.several else "choice in words"
        return {"accept": "request", "hit": "ruling", "pass": "ruling"}.get(ask.options[0], "choice")
    whom = {"gm": "the GM", "round": "the round", "bag": "the bag", "party": "a side", "foes": "a side"}
    whom |= {who.name: "a combatant" for who in view.combatants}
    return f"{question.kind} for {whom.get(ask.who, 'a kind')}"


class Table:
    """A GM's screen and Ada's phone. Each lacks what Safari 15 does."""

    def __init__(self, served, visit):
        def prepare(page):
            as_safari_15(page)
            page.add_init_script(NOTE_REVISIONS)

        self.served, self.met, self.die = served, Counter(), Counter()
        self.pages = {"gm": visit(served.origin, before=prepare), "Ada": visit(served.origin, PHONE, before=prepare)}

    def sit_down(self, system):
        self.system, self.fight = system, Fight.create(system, f"system {system}\n{CAST}", seed=1)
        self.pages["gm"].goto(self.served.links(system).gm)
        self.pages["Ada"].goto("about:blank")

    def page(self, who):
        page = self.pages[who]
        if page.url == "about:blank":
            page.goto(self.served.links(self.system).players[who])
        page.evaluate(
            """async (wanted) => {
                for (let tries = 0; window.revision !== wanted && tries < 2000; tries++) {
                    await new Promise((go) => setTimeout(go, 10));
                }
            }""",
            self.fight.revision(who),
        )
        return page

    def press(self, page, control):
        def is_command(reply):
            return "/api/commands" in reply.url and not reply.request.post_data_json["text"].startswith("options")

        with page.expect_response(is_command) as sent:
            control.press("Enter")
        assert sent.value.ok, (self.system, sent.value.request.post_data, sent.value.text())

    def open_questions(self):
        return [each for task in present_state(self.fight).waiting for each in task.asks]

    def play_to(self, round):
        for _ in range(200):
            self.answer_all()
            if self.fight.view(log=0).round >= round:
                return
            page = self.page("gm")
            self.press(page, page.locator("#next"))
        raise AssertionError(f"{self.system} never reached round {round}")

    def answer_all(self):
        for _ in range(50):
            if not (questions := self.open_questions()):
                return
            state, view = present_state(self.fight), self.fight.view(log=0)
            # The last first, where the order is free: an answer must reach its own question, and not just the oldest.
            index = len(questions) - 1 if len({each.who for each in view.asks}) == len(questions) else 0
            question, ask = questions[index], view.asks[index]
            kind, ada = kind_of(question, ask, view), ledger_of(self.fight).sender("Ada")
            hers = state.may_answer(ada, question) or kind == "declaration by anyone"
            who = "Ada" if hers and self.met["Ada", kind] <= self.met["gm", kind] else "gm"
            self.met[who, kind] += 1
            if who == "gm":
                self.on_the_panel(self.page(who), index, question, ask, kind)
            else:
                self.on_the_phone(self.page(who), question, ask, kind)
            left = self.open_questions()
            if question.kind not in ("wait", "draw", "name"):
                assert question not in left, (self.system, ask)
            if len(questions) > 1 and question.kind == "roll":
                assert all(each in left for each in questions if each != question), (self.system, ask)
        raise AssertionError(f"{self.system} keeps asking {ask}")

    def number(self, question):
        """Each possible total in turn, so that a round's die shows every face. An attack hits."""
        possible = []
        for total in range(1, 130):
            with suppress(Refused):
                fit(question, Answer(total=total))
                possible.append(total)
        self.die[self.system, question.purpose] += 1
        turn = -2 if question.purpose == "attack" else self.die[self.system, question.purpose] - 1
        return str(possible[turn % len(possible)])

    def words(self, question):
        if question.kind in ("roll", "amount"):
            return self.number(question)
        return question.names[0] if question.kind == "draw" else "hold the door"

    def on_the_panel(self, page, index, question, ask, kind):
        panel = page.locator("#asks")
        row = panel.locator(".gm-questions > *").nth(index)
        if kind == "draw for the bag":
            self.press(page, row.get_by_role("button").first)
        elif kind == "choice of several":
            row.get_by_role("checkbox").first.check()
            self.press(page, row.get_by_role("button", name="Choose these"))
        elif ask.kind == "choice" and not ask.any_words:
            self.press(page, row.get_by_role("button").first)
        else:
            if kind == "declaration by anyone":
                row.get_by_label("Who declares").select_option("Zib 1")
            if kind == "declaration from a list":
                row.locator("select").select_option(ask.options[0])
            else:
                row.locator("input").fill(self.words(question))
            self.press(page, panel.get_by_role("button", name="Enter", exact=True))
        if kind in ("declaration by anyone", "questions about the foes") and self.open_questions():
            self.press(self.page("gm"), panel.get_by_role("button").last)

    def on_the_phone(self, page, question, ask, kind):
        part = page.locator(".ask").last
        if ask.options and kind != "declaration by anyone":
            self.press(page, part.get_by_role("button").first)
        else:
            part.locator("input").fill(self.words(question))
            self.press(page, part.locator("input"))


@pytest.mark.sweep
def test_every_kind_of_question_is_answered_under_every_system(served, visit):
    table = Table(served, visit)
    for system in shipped_ids():
        table.sit_down(system)
        with table.fight as fight:
            faces = len(fight.view().props.faces)
            table.play_to(1)
            fight.do("effect Ada blessed")  # for a round's die to end
            table.play_to(max(2, faces))
            for command, by in TROUBLE if system in ("individual", "side", "hazard-die") else TROUBLE[:1]:
                fight.do(command, by)
                table.answer_all()
            expect(table.page("gm").locator(".refusal, #asks")).to_have_count(0)
    assert {kind for who, kind in +table.met if who == "gm"} == ON_THE_GM_SCREEN
    assert {kind for who, kind in +table.met if who == "Ada"} == ON_BOTH


def test_fracas_rolls_for_the_round_and_the_gm_when_asked_to(served, visit):
    table = Table(served, visit)
    table.sit_down("combat-die")
    for command in ("start", "damage Ada 8d6 fire"):
        table.fight.do(command)
        [asked], page = table.open_questions(), table.page("gm")
        table.press(page, page.get_by_role("button", name="Let Fracas roll"))
        assert asked not in table.open_questions()
        table.answer_all()


def test_a_number_in_the_second_of_two_boxes_never_answers_the_first(served, visit):
    table = Table(served, visit)
    table.sit_down("passive")
    for command in ("start", "damage Ada 8d6 fire", "damage Zib 1 4d6"):
        table.fight.do(command)
    before, page = table.open_questions(), table.page("gm")
    page.locator("#asks input").nth(1).fill("12")
    page.keyboard.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("Answer the earlier one first")
    assert table.open_questions() == before


@pytest.mark.parametrize("form", ["{}", '"{}"', "the {}", "The {}"])
def test_the_round_and_the_gm_are_rollers_however_they_are_written(form):
    fight = Fight(seed=1)
    fight.do(f"system hazard-die\n{CAST}\nstart")
    assert "shows 2" in fight.do(f"roll {form.format('round')} 2")[0]
    fight.do("damage Ada 8d6 fire")
    assert "880/900" in fight.do(f"roll {form.format('GM')} 20")[-1]


def test_a_name_that_begins_like_a_roller_is_still_a_name():
    fight = Fight(seed=1)
    fight.do('dice typed\nadd "Round Robin" pc\nadd "The Bag" pc\nadd "GM Bob" pc\nstart')
    fight.do("roll Round Robin 3, The Bag 9, gm bob nat 5")
    assert fight.view().order == [["The Bag"], ["GM Bob"], ["Round Robin"]]


def test_a_d100_on_a_phone_is_tens_and_units_and_two_noughts_are_100(served, visit):
    cast = "rules wfrp2\nsystem players-first\nadd Ada pc hp=12\nadd Zib hp=12 source=none"
    with Fight.create("den", f"{cast}\nstart\ndice players\nAda: attack Zib") as fight:
        page = visit(served.links("den").players["Ada"], PHONE, touch=True)
        for part, face in (("tens", "00"), ("units", "0")):
            page.get_by_role("group", name=f"Ada, {part}").get_by_role("button", name=face, exact=True).tap()
        expect(page.locator(".ask")).to_have_count(0)
        assert '"faces":[100]' in fight.export()
