"""The shape of a rule: a generator that yields events, questions and further jobs, and never rolls.

A rule makes all its checks before its first yield. Each event is applied as it is yielded, so the rule always reads
the state as it has left it.
"""

from collections.abc import Generator
from functools import lru_cache
from typing import Any, TypeVar

from fracas.model.combatant import Combatant
from fracas.model.commands import AnyJob, Job
from fracas.model.errors import Forcible, Illegal
from fracas.model.events import AnyEvent
from fracas.model.marks import mention, private
from fracas.model.questions import Question, Result
from fracas.model.state import State

T = TypeVar("T")

# A list of questions is asked at once. A job is done after this one has been committed.
Rule = Generator[AnyEvent | list[Question] | AnyJob, Any, T]
HOW_TO_FORCE = " Put `force` first to do it anyway."


def ask(question: Question) -> Rule[Result]:
    results: list[Result] = yield [question]
    return results[0]


def ask_all(questions: list[Question]) -> Rule[list[Result]]:
    results: list[Result] = (yield questions) if questions else []
    return results


def roll_of(
    who: Combatant, purpose: str, dice: str, text: str = "", retold: bool = False, reacting: bool = False
) -> Question:
    return _roll_of(who.id, purpose, dice, text or purpose, retold, reacting, False)


def roll_by(who: str, purpose: str, dice: str, text: str, reacting: bool) -> Question:
    return _roll_of(who, purpose, dice, text, False, reacting, False)


def d20_of(who: Combatant, purpose: str, dice: str, text: str, retold: bool = True, reacting: bool = False) -> Question:
    return d20_by(who.id, purpose, dice, text, retold, reacting)


def d20_by(who: str, purpose: str, dice: str, text: str, retold: bool, reacting: bool) -> Question:
    """An attack or a save: one or two d20s, and then any added dice."""
    several_dice = dice.count("d") > 1 or dice[0] == "2"  # "d20 + d4", or "2d20kh1"
    return _roll_of(who, purpose, dice, text, retold, reacting, several_dice)


@lru_cache(maxsize=4096)
def _roll_of(who: str, purpose: str, dice: str, text: str, retold: bool, reacting: bool, d20: bool) -> Question:
    return Question("roll", who, purpose, mention(who), text, (who,), dice, retold=retold, reacting=reacting, d20=d20)


def ruling(text: str, options: tuple[str, ...], about: tuple[str, ...] = ()) -> Question:
    """A choice that is the GM's to make."""
    return Question("choice", " ".join(("gm", *about[:2])), "ruling", "gm", text, about, options=options, for_gm=True)


def find(state: State, who: str) -> Combatant:
    """A job that waited for an answer may outlive its combatant."""
    try:
        return state.combatants[who]
    except KeyError:
        raise Illegal("Someone in it has been removed.") from None


def find_all(state: State, ids: tuple[str, ...]) -> list[Combatant]:
    return state.those(ids) or [find(state, ids[0])]


def forbid(job: Job, cause: str) -> None:
    """Refuse for a reason that the GM may overrule."""
    if not job.forced:
        raise Forcible(cause + private(HOW_TO_FORCE))


def not_running(state: State) -> Illegal:
    return Illegal("The fight is over." if state.stage == "over" else "The fight has not started. Say `start`.")
