"""Match `roll`, `draw`, `choose` and `cancel` to the open questions that they answer."""

from msgspec.structs import replace

from fracas.initiative.placing import mechanism
from fracas.model import commands as do
from fracas.model.combatant import GM
from fracas.model.errors import Ambiguous, Illegal, suggest
from fracas.model.events import Noted
from fracas.model.marks import mention
from fracas.model.questions import Answer, Question
from fracas.model.state import State, Task
from fracas.model.text import listed
from fracas.rules.engine.attempt import fit
from fracas.rules.engine.waiting import blocks, describe

Open = tuple[int, Question]  # with the index of its task


def answer(state: State, reply: do.Reply, by: str) -> tuple[Task, ...]:
    """The waiting tasks, with the reply among their answers."""
    mine = [
        (index, question)
        for index, task in enumerate(state.waiting)
        for question in task.asks
        if state.may_answer(by, question)
    ]
    if (
        isinstance(reply, do.Roll | do.Draw)
        and reply.kin
        and not any(set(reply.who) & set(each.members) for _, each in mine)
    ):
        reply = replace(reply, who=reply.kin)
    if isinstance(reply, do.Roll):
        given = _roll(state, reply, mine, by)
    elif isinstance(reply, do.Draw):
        given = _draw(state, reply, mine)
    else:
        assert isinstance(reply, do.Choose)
        given = _choose(reply, mine)
    answers = [dict(task.answers) for task in state.waiting]
    for (index, question), said in given:
        fit(question, said)
        answers[index][question.id] = said
    return tuple(replace(task, answers=said) for task, said in zip(state.waiting, answers, strict=True))


def cancel(state: State, by: str) -> tuple[tuple[Task, ...], Noted]:
    """Give up the latest job that waits. The chores behind it still have to be done."""
    tasks = list(state.waiting)
    for index in reversed(range(len(tasks))):
        task = tasks[index]
        own_request = task.by == by and not blocks(task)
        if (by == GM or own_request) and not isinstance(task.jobs[0], do.Advance | do.PlaceNewcomers):
            rest = tuple(job for job in task.jobs[1:] if not isinstance(job, do.Action))
            tasks[index : index + 1] = [Task(rest, task.by)] if rest else []
            secret = not any(map(state.shows, task.asks))
            return tuple(tasks), Noted(f"{describe(task.jobs[0])} is cancelled.", secret=secret)
    if by != GM:
        raise Illegal("You have no request to take back. Only the GM can cancel anything else.")
    if tasks:
        raise Illegal("The order can't do without its answer. Give it, or `undo`.")
    raise Illegal("Nothing is waiting, so there is nothing to cancel. `undo` takes back the last step.")


def _roll(state: State, reply: do.Roll, mine: list[Open], by: str) -> list[tuple[Open, Answer]]:
    said = Answer(reply.total, reply.faces)
    if said != Answer() and reply.who and mine and all(each[1].kind == "draw" and each[1].members for each in mine):
        card = reply.faces[0] if reply.faces else reply.total  # numbered cards are called out like rolls
        return _draw(state, do.Draw(reply.who, f"{card:g}"), mine)
    kinds = ("roll", "amount", "draw") if said == Answer() else ("roll", "amount")
    rolls = [each for each in mine if each[1].kind in kinds]
    rolls.sort(key=lambda each: each[1].kind != "roll")
    if reply.who or reply.group:
        matched = _named(reply, rolls)
        if not matched and set(reply.who) & set(state.turns.up):  # the GM typed the damage that they dealt
            matched = [each for each in rolls if each[1].for_gm][:1]
    elif said == Answer():
        matched = [each for each in rolls if each[1].dice or each[1].kind == "draw"]
    elif len(matched := rolls) > 1:
        whose = listed((question.who for _, question in rolls), "or")
        raise Ambiguous(f"Whose roll is that: {whose}? Say `roll WHO TOTAL`.")
    if not matched:
        named = reply.group or listed(map(mention, reply.who))
        raise Illegal(f"No roll is open{f' for {named}' if named else ''}{_instead(mine, by)}")
    return [(each, said) for each in matched]


def _named(reply: do.Roll, rolls: list[Open]) -> list[Open]:
    """The first open roll of each who is named: their own if they have one, else one of the GM's about them."""
    if exact := [each for each in rolls if each[1].who == reply.group]:
        return exact[:1]
    for for_gm in (False, True):
        left, found = set(reply.who), []
        for each in rolls:
            if each[1].for_gm == for_gm and left & set(each[1].members):
                left -= set(each[1].members)
                found.append(each)
        if found:
            return found
    return []


def _instead(mine: list[Open], by: str) -> str:
    if not mine:
        return "." if by == GM else " that is yours to make."
    return f". Waiting for {listed((f'{question.who} ({question.text})' for _, question in mine), most=6)}."


def _draw(state: State, reply: do.Draw, mine: list[Open]) -> list[tuple[Open, Answer]]:
    draws = [each for each in mine if each[1].kind == "draw"]
    if not draws:
        raise Illegal(f"No draw is open{_instead(mine, GM)}")
    if not reply.who and not reply.word:
        return [(each, Answer()) for each in draws]
    if draws[0][1].members:  # each has a card to draw, as against one bag for all
        if not (draws := [each for each in draws if not reply.who or set(reply.who) & set(each[1].members)]):
            raise Illegal(f"No draw is open for {listed(map(mention, reply.who))}{_instead(mine, GM)}")
        if not reply.word:
            return [(each, Answer()) for each in draws]
        if len({question.roller for _, question in draws}) > 1:
            raise Ambiguous(
                f"Whose card is that: {listed((each.who for _, each in draws), 'or')}? Say `draw WHO CARD`."
            )
    question = draws[0][1]
    for option in mechanism(state).meant_by(state, reply):
        if option in question.options:
            return [(draws[0], Answer(option=option))]
    left = listed(
        f"{name} ({count})" if count > 1 else name for name, count in zip(question.names, question.counts, strict=True)
    )
    raise Illegal(f"That can't be drawn now. What is left: {left}.")


def _choose(reply: do.Choose, mine: list[Open]) -> list[tuple[Open, Answer]]:
    wanted = reply.option.casefold()
    for each in mine:
        if each[1].kind == "amount" and wanted.isascii() and wanted.isdigit():
            return [(each, Answer(total=int(wanted)))]
    choices = [each for each in mine if each[1].kind == "choice"]
    if not choices:
        raise Illegal(f"No choice is open{_instead(mine, GM)}")
    for each in choices:
        options = each[1].options
        parts = [part.strip() for part in wanted.split(",")] if each[1].several and wanted not in options else [wanted]
        if all(fitting := [_option(part, options) for part in parts]):
            return [(each, Answer(option="\n".join(fitting)))]
    if free := [each for each in choices if each[1].any_words]:
        return [(free[0], Answer(option=reply.option))]
    every = [option for _, question in choices for option in question.options]
    raise Illegal(f"'{reply.option}' is not one of the choices. {suggest(wanted, every)}")


def _option(wanted: str, options: tuple[str, ...]) -> str:
    fitting = [each for each in options if each.casefold() == wanted]
    fitting = fitting or [each for each in options if wanted and each.casefold().startswith(wanted)]
    if len(fitting) > 1:
        raise Ambiguous(f"'{wanted}' could be {listed(fitting, 'or')}.")
    return fitting[0] if fitting else ""
