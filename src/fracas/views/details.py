"""The parts of `Details`. What players get is made from their view, so it can hold no more than that does."""

import re
from typing import Literal

from fracas.books.catalog import rule_set_of
from fracas.books.rule_set import RuleSet
from fracas.model.combatant import FOES, GM, PARTY
from fracas.model.details import Ask, AskKind, Declared, GameStat, Label, LogEntry, Planned, Wait
from fracas.model.questions import Question
from fracas.model.view import AskView, View, WaitView
from fracas.views.fight import dice_of
from fracas.views.wording import Eyes

GROUPS = {PARTY: "the party", FOES: "the foes", "all": "everyone", GM: "the GM", "round": "the round", "bag": "the bag"}
YES_OR_NO = (("accept", "decline"), ("hit", "miss"), ("pass", "fail"))
SUITS = ("hearts", "diamonds", "clubs", "spades")
ON_A_PAD = re.compile(r"(?:([12]?)d(3|6|10)|1?d(100))(?: ?[-+] ?[0-9]+)?")
SHOWN = 5  # waves, and lines that wait their turn

# A fight stores its log, its questions and its steps' labels as words, so they are read back here, and only here.
QUOTING = re.compile(r"(.+? (?:asks for|request|undoes|redoes)|Planned for round \d+): (.*)")
WITH_ACTOR = re.compile(r'"([^"]+)": (.*)')
FOR_A_TERMINAL = " Say it aloud, or type it after `choose`."
FOR_THE_PARSER = re.compile(r' (?:source="[^"]*"|wave=\d+)|"')


def plain(command: str) -> str:
    """A command for reading, less what the pages add for the parser's sake."""
    return FOR_THE_PARSER.sub("", command)


def readable(text: str) -> str:
    """An actor whom the words have named already is left out of the command."""
    if ": " not in text or not (quoting := QUOTING.fullmatch(text)):
        return text
    lead, command = quoting.groups()
    if (acted := WITH_ACTOR.fullmatch(command)) and acted[1] in lead:
        command = acted[2]
    return f"{lead}: {plain(command)}"


def log_entries(view: View, entries: int, undos: list[tuple[int, str]]) -> list[LogEntry]:
    """The view's log, whose last entry has the number `entries`, with the undos in their places."""
    first = entries - len(view.log) + 1
    placed = [(number, LogEntry(str(number), number, readable(text))) for number, text in enumerate(view.log, first)]
    for index, (after, text) in enumerate(undos):
        if first - 1 <= after <= entries:
            placed.append((after, LogEntry(f"undo {index}", None, readable(text))))
    return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]


def ask(eyes: Eyes, question: Question, seen: AskView, ask_id: str, *, of_one: bool) -> Ask:
    yes, no = next((pair for pair in YES_OR_NO if set(pair) == set(seen.options)), (None, None))
    group: Literal["gm", "group"] = "gm" if seen.who == GM else "group"
    return Ask(
        id=ask_id,
        mine=False,
        kind=kind_of(question),
        who=seen.who,
        to="one" if of_one else group,
        whom=seen.who if of_one else GROUPS.get(seen.who, seen.who),
        text=seen.text,
        question=readable(seen.text.replace(FOR_A_TERMINAL, "").replace("`", "")),
        dice=dice_of(eyes, question),
        pad=_pad(eyes, question),
        options=seen.options,
        several=seen.several,
        all_or_none=[each for each in seen.options if seen.several and each in ("all", "none")],
        any_words=seen.any_words,
        passes_turn=question.kind == "name",
        yes=yes,
        no=no,
    )


def _pad(eyes: Eyes, question: Question) -> list[int]:
    """Only under rules that roll a die or two for everything, and add figures that nobody should have to."""
    found = question.kind == "roll" and rule_set_of(eyes.state).tests and ON_A_PAD.fullmatch(dice_of(eyes, question))
    return [int(found[2] or found[3])] * int(found[1] or 1) if found else []


def game_stats(rules: RuleSet) -> list[GameStat]:
    return [GameStat(name, each.label, each.yes_or_no, bool(each.tested)) for name, each in rules.stats.items()]


def kind_of(question: Question) -> AskKind:
    match question.kind:
        case "draw":
            return "token" if question.purpose == "token" else "card"
        case "wait" if question.purpose == "ask":
            return "questions"
        case "wait":
            return "order" if question.members else "open call"
        case "name":
            return "choice"
        case kind:
            return kind


def wait(seen: WaitView) -> Wait:
    if seen.who == GROUPS[GM]:
        return Wait(seen.who, "gm", seen.what, seen.since, seen.due)
    return Wait(seen.who, "party" if seen.who == GROUPS[PARTY] else "one", seen.what, seen.since, seen.due)


def planned(eyes: Eyes) -> list[Planned]:
    """For the GM. Waves are called off a round at a time, so each round is one item."""
    if not eyes.gm:
        return []
    state = eyes.state
    found = [Planned("From the next round", None, [state.next_system.name])] if state.next_system else []
    waves = sorted(state.waves, key=lambda each: each.round)[:SHOWN]
    for number in dict.fromkeys(wave.round for wave in waves):
        found.append(
            Planned(f"In round {number}", number, [plain(each.text) for each in waves if each.round == number])
        )
    if state.held:
        found.append(Planned("Waits its turn", None, [plain(line.text) for line in state.held[:SHOWN]]))
    return found


def label(text: str) -> Label:
    rank, _, suit = text.partition(" of ")
    suit = suit if suit in SUITS else ""
    if "joker" in rank.casefold():
        rank = "joker"
    elif not (suit or rank.isdecimal()):
        rank = ""
    return Label(rank, suit, bool(re.fullmatch(r"[-−0-9. ]+", text)), bool(re.search(r"[0-9]", text)))


def declared(view: View) -> list[Declared]:
    found = []
    for who in view.combatants:
        verb, _, what = (who.declared or "").partition(":")[0].partition(" ")
        if verb in ("cast", "use"):
            found.append(Declared(who.name, verb, what))
    return found
