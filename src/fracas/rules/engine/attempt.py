"""Drive a rule. At the table that is done on a copy of the state, with answers from people or the seeded dice."""

from collections.abc import Callable, Container
from typing import Any, ClassVar, Protocol

from msgspec import Struct
from msgspec.structs import replace

from fracas.dice import keyed
from fracas.dice.notation import Number, reparse, terms, write
from fracas.dice.rolling import check_total, read_faces, throw
from fracas.model import limits
from fracas.model.apply import ASSIGN, apply
from fracas.model.commands import AnyJob
from fracas.model.errors import Illegal
from fracas.model.events import AnyEvent, Rolled
from fracas.model.marks import private
from fracas.model.questions import Answer, Question, Result
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import number


class Driver(Protocol):
    """What answers a rule's questions, and records the kinds of event that it minds. The others are just applied."""

    state: State

    @property
    def minded(self) -> Container[type]: ...

    def record(self, event: AnyEvent) -> None: ...

    def answers(self, questions: list[Question]) -> list[Result] | None: ...


class Attempt(Struct):
    """If there are `asks`, the rule did not finish and the rest is to be thrown away."""

    minded: ClassVar[Container[type]] = ASSIGN

    state: State
    given: dict[str, Answer] = {}  # by the question's id
    events: list[AnyEvent] = []
    then: list[AnyJob] = []
    asks: list[Question] = []
    asked: dict[str, int] = {}  # how often, by the key of the dice

    def record(self, event: AnyEvent) -> None:
        apply(self.state, event)
        self.events.append(event)

    def answers(self, questions: list[Question]) -> list[Result] | None:
        questions = [_numbered(question, self.asked) for question in questions]
        given = [_answer(self.state, question, self.given) for question in questions]
        taken = {answer.option for each, answer in zip(questions, given, strict=True) if each.one_deck and answer}
        self.asks = [_without(each, taken) for each, answer in zip(questions, given, strict=True) if answer is None]
        if self.asks:
            return None
        return results_of(self, questions, [answer for answer in given if answer], taken)


def drive(rule: Rule[object], driver: Driver) -> list[AnyJob] | None:
    """Run a rule to its end, and give the jobs that follow from it. Gives None if a question gets no answer.

    The table and the lab's bots both run every rule through here.
    """
    then: list[AnyJob] = []
    item: Any
    for item in rule:
        while (kind := type(item)) is list:
            if (results := driver.answers(item)) is None:
                return None
            try:
                item = rule.send(results)
            except StopIteration:
                return then
        if kind in driver.minded:
            driver.record(item)
        elif kind in ASSIGN:
            ASSIGN[kind](driver.state, item)
        else:
            then.append(item)
    return then


def attempt(
    state: State, rule_for: Callable[[State, Any], Rule[object]], job: AnyJob, answers: dict[str, Answer]
) -> Attempt:
    run = Attempt(state.copy(), answers)
    run.then = drive(rule_for(run.state, job), run) or []
    return run


def results_of(run: Attempt, questions: list[Question], answers: list[Answer], taken: set[str | None]) -> list[Result]:
    """Roll or draw for each empty answer. `taken` has the cards that others have drawn by hand."""
    results = []
    for question, answer in zip(questions, answers, strict=True):
        results.append(_result(run, question if answer.option else _without(question, taken), answer))
        taken.add(results[-1].option)
    return results


def fit(question: Question, answer: Answer) -> None:
    """Raises Illegal unless that is a possible answer."""
    if answer.option is not None:
        if not question.any_words and not set(answer.option.split("\n")) <= set(question.options):
            raise Illegal(f"The choices are {', '.join(question.options)}.")
    elif answer.faces is not None:
        if not question.dice:
            raise Illegal("That question has no dice. Give a plain number.")
        _read_faces(question, answer.faces, lambda sides: 1)
    elif answer.total is not None:
        if question.kind == "roll":
            check_total(question.dice, answer.total)
        elif not 0 <= answer.total <= limits.NUMBER or answer.total != int(answer.total):
            raise Illegal(f"An amount is a whole number from 0 to {limits.NUMBER:,}.")
    elif not question.dice and question.kind != "draw":
        raise Illegal("There are no dice to roll for that.")


def _numbered(question: Question, asked: dict[str, int]) -> Question:
    key = f"{question.roller}/{question.purpose}"
    asked[key] = asked.get(key, 0) + 1
    return replace(question, id=f"{key}/{asked[key]}")


def _without(question: Question, taken: set[str | None]) -> Question:
    """A draw from one deck, less the cards that others have drawn."""
    if not question.one_deck:
        return question
    left = [
        each for each in zip(question.options, question.counts, question.names, strict=True) if each[0] not in taken
    ]
    options, counts, names = zip(*left, strict=True)
    return replace(question, options=options, counts=counts, names=names)


def _answer(state: State, question: Question, answers: dict[str, Answer]) -> Answer | None:
    if (answer := answers.get(question.id)) is not None:
        try:
            fit(question, answer)
        except Illegal:
            pass  # the GM has changed the dice since
        else:
            return answer
    return None if _for_a_person(state, question) else Answer()


def _for_a_person(state: State, question: Question) -> bool:
    if question.kind not in ("roll", "draw"):
        return True
    if question.seeded:
        return False
    if question.for_gm or question.reacting or not question.members:
        return state.dice == "typed"
    return any(state.rolls_real_dice(who) for who in state.those(question.members))


def _result(run: Attempt, question: Question, answer: Answer) -> Result:
    if question.kind == "draw":
        return _draw(run, question, answer)
    if question.kind == "choice":
        return Result(option=answer.option or "")
    key = f"{question.roller}/{question.purpose}"
    occurrence = run.state.rolls.get(key, 0)
    faces, sums, whose = None, "", "real dice"
    if answer.total is not None:
        total = float(check_total(question.dice, answer.total)) if question.kind == "roll" else answer.total
    else:
        seeded = keyed.faces(run.state.seed, key, occurrence)
        if answer.faces is None:
            exact, faces, sums = throw(question.dice, seeded)
        else:
            exact, faces, sums, whose = _read_faces(question, answer.faces, seeded)
        total = float(exact)
    working = number(total)
    if sums not in ("", working):
        owner = question.members[0] if question.members and not question.for_gm else ""
        working = private(f"{sums} = ", owner) + working
    run.record(
        Rolled(
            key, occurrence, question.purpose, question.who, question.members, question.dice, total, faces, working,
            typed=answer != Answer(), secret=question.secret, retold=question.retold,
        )
    )  # fmt: skip
    if question.retold and answer != Answer():
        working += f" ({whose})"
    return Result(total, working, faces=faces)


def _read_faces(
    question: Question, faces: tuple[int, ...], seeded: Callable[[int], int]
) -> tuple[Number, tuple[int, ...], str, str]:
    """With whose dice they were. One d20 of two is the one that was kept. Fracas rolls added dice that are missing."""
    if not question.d20:
        return (*read_faces(question.dice, faces), "real dice")
    first, *added = terms(reparse(question.dice))
    sides = [term.sides for term in added for _ in range(term.count)]
    dice = question.dice
    if first.count == 2 and len(faces) == 1:
        dice, first = dice.replace(write(first), "d20", 1), replace(first, count=1)
    missing = sides[len(faces) - first.count :] if len(faces) >= first.count else []
    whose = "real dice, and Fracas rolled the added ones" if missing else "real dice"
    total, read, sums = read_faces(dice, (*faces, *map(seeded, missing)))
    return total, read if dice == question.dice else (faces[0], *read), sums, whose


def _draw(run: Attempt, question: Question, answer: Answer) -> Result:
    """Whether a hidden option comes up is settled by dice of its own, so the open ones fall as they would alone."""
    state, key = run.state, f"{question.roller}/{question.purpose}"
    hidden_key, first_hidden = f"{key}/hidden", len(question.options) - question.hidden_options
    if answer.option is not None:
        index = question.options.index(answer.option)
    else:
        turn = state.rolls.get(key, 0) + state.rolls.get(hidden_key, 0)
        open_count = sum(question.counts[:first_hidden])
        ticket = keyed.faces(state.seed, hidden_key, turn)(sum(question.counts))
        if ticket <= open_count:
            ticket = keyed.faces(state.seed, key, state.rolls.get(key, 0))(open_count)
        index = 0
        while (ticket := ticket - question.counts[index]) > 0:
            index += 1
    secret = index >= first_hidden
    key = hidden_key if secret else key
    run.record(
        Rolled(
            key, state.rolls.get(key, 0), question.purpose, question.who, question.members,
            working=question.names[index], option=question.options[index],
            typed=answer.option is not None, secret=secret or question.secret,
        )
    )  # fmt: skip
    return Result(option=question.options[index], working=question.names[index])
