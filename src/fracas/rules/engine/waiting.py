"""What may still be done while a question is open."""

from fracas.model import commands as do
from fracas.model.errors import Illegal
from fracas.model.marks import mention, private
from fracas.model.questions import Question
from fracas.model.state import State, Task
from fracas.model.text import listed

MOVES_THE_TURN = (
    do.Start,
    do.Next,
    do.Turn,
    do.Done,
    do.Delay,
    do.Resume,
    do.Trigger,
    do.Swap,
    do.Put,
    do.Pass,
    do.NextPhase,
)


def blocks(task: Task) -> bool:
    """A player's request holds nothing up."""
    return not isinstance(task.jobs[0], do.Request)


def awaited(state: State) -> list[Question]:
    return [question for task in state.waiting if blocks(task) for question in task.asks]


def ends_a_wait(state: State, verb: str) -> bool:
    """Whether such a command is what an open question waits for, and so need not wait behind it."""
    return any(verb in question.verbs for question in awaited(state))


def only_for_optional_orders(state: State) -> bool:
    """Whether the round waits for nothing but declarations that nobody has to make."""
    declare = state.system.declare
    optional = declare is not None and declare.optional and state.stage == "declare"
    return optional and all(question.kind == "wait" for question in awaited(state))


def check_free(state: State, job: do.AnyJob) -> None:
    """Raises Illegal, saying what is awaited, if the job has to wait for an open question."""
    questions = awaited(state)
    if not questions or isinstance(job, do.Declare) or ends_a_wait(state, type(job).__name__.lower()):
        return
    if isinstance(job, do.Done):
        # Being refused on account of a hidden foe's roll would tell a player that it is there.
        questions = [each for each in questions if state.shows(each) or set(each.members) & set(job.who)]
    elif isinstance(job, do.React) and not job.in_turn:
        return
    elif isinstance(job, do.Action) and not isinstance(job, MOVES_THE_TURN):
        mine = [task for task in state.waiting if blocks(task) and _holds_up(state, task, job.actor)]
        questions = [question for task in mine for question in task.asks]
    elif not isinstance(job, MOVES_THE_TURN):
        return
    if questions:
        raise Illegal(f"Still waiting for {_summary(state, questions)}.{_hint(questions[0])}")


def describe(job: do.AnyJob) -> str:
    if isinstance(job, do.Request):
        return f"{mention(job.player)}'s request ({job.text})"
    if isinstance(job, do.Add):
        return f"The arrival of {job.name}"
    if isinstance(job, do.Action):
        return f"{mention(job.actor)}'s {job.verb if isinstance(job, do.Cast) else type(job).__name__.lower()}"
    names = {
        do.KeepConcentration: "concentration save",
        do.DeathSaves: "death save",
        do.EffectSaves: "save",
        do.Recharge: "recharge",
        do.SetOff: "trait or reaction",
        do.Land: "save",
        do.CarryOutFace: "face of the die",
    }
    return f"The {names.get(type(job), 'command') if isinstance(job, do.Chore) else 'command'}"


def _holds_up(state: State, task: Task, actor: str) -> bool:
    """Allies in one step may all be rolling at once, but each does one thing at a time."""
    job = task.jobs[0]
    if isinstance(job, do.Action):
        return any(isinstance(each, do.Action) and each.actor == actor for each in task.jobs)
    return not state.turns.up or any(actor in each.members and not each.for_gm for each in task.asks)


def _summary(state: State, questions: list[Question]) -> str:
    seen = [f"{each.who} ({each.text})" for each in questions if state.shows(each)]
    unseen = listed((f"{each.who} ({each.text})" for each in questions if not state.shows(each)), most=6)
    if not seen:
        return "the GM" + private(f": {unseen}")
    return listed(seen, most=6) + private(f"; also {unseen}" if unseen else "")


def _hint(question: Question) -> str:
    hints = {
        "roll": " Answer with `roll WHO TOTAL`, or `roll` to have it rolled.",
        "amount": " Answer with `roll AMOUNT`.",
        "draw": " Answer with `draw WHO`, or `draw` to have it drawn.",
        "name": " Answer with `pass NAME`.",
        "choice": f" Answer with `choose {'|'.join(question.options)}`.",
    }
    return private(hints.get(question.kind, ""))
