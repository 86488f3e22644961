"""Questions about the foes: those that are counted, and those that a perk allows."""

from msgspec.structs import replace

from fracas.initiative.questions import end_questions
from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.events import Noted, Remembered
from fracas.model.rule import Rule, find, find_all, forbid
from fracas.model.state import State
from fracas.model.text import counted, listed


def ask(state: State, job: do.Ask) -> Rule[None]:
    if state.system.question_perks:
        yield from _use_perk(state, job)
        return
    _check_open(state)
    asker = find(state, job.who) if job.who else None
    if asker and not (asker.in_party and asker.standing):
        forbid(job, f"{asker} can't ask: the questions are for those of the party who are standing.")
    yield Remembered(replace(state.memory, questions=state.memory.questions + 1))
    yield Noted(f"Question {state.memory.questions}{f', from {asker}' if asker else ''}: {job.text}")


def act(state: State, job: do.Act) -> Rule[None]:
    _check_open(state)
    if not job.who:
        yield from end_questions(state)
        return
    acting = find_all(state, job.who)
    for who in acting:
        if not who.in_party or who.id in state.memory.alone or not state.has_turn(who) or who.apart:
            raise Illegal(f"{who} has no first turn to take alone.")
    yield Remembered(replace(state.memory, alone=(*state.memory.alone, *(who.id for who in acting))))
    yield Noted(f"{listed(map(str, acting))} will not wait for more answers.")


def _check_open(state: State) -> None:
    if state.system.mechanism != "questions":
        raise Illegal(f"Questions are not counted under {state.system.id}. They are under `system query`.")
    if not state.veils_foes:
        raise Illegal("The time for questions is over.")
    if state.stage != "turns":
        raise Illegal("The questions have not begun." + (" The GM has still to roll." if state.running else ""))


def _questions_left(state: State, who: Combatant) -> int:
    perks = sum(perk.startswith("question") for perk in who.words.get("perks", "").split(","))
    return perks - state.memory.asked_by.get(who.id, 0)


def offer_perks(state: State) -> Rule[None]:
    if not state.system.question_perks:
        return
    for who in state.combatants.values():
        if left := _questions_left(state, who):
            yield Noted(f"{who} may `ask` {counted(left, 'question')} about the foes, in this round.", (who.id,))


def _use_perk(state: State, job: do.Ask) -> Rule[None]:
    askers = state.those((job.who,)) if job.who else state.combatants.values()
    able = [who for who in askers if _questions_left(state, who) > 0]
    if not able:
        raise Illegal("There is no question perk left to use. `perks=question` gives one.")
    if state.round > 1 or state.stage == "over":
        forbid(job, "A perk's question is asked as the fight starts, in the first round.")
    used = state.memory.asked_by
    yield Remembered(replace(state.memory, asked_by=used | {able[0].id: used.get(able[0].id, 0) + 1}))
    yield Noted(f"{able[0]} uses a perk to ask: {job.text}")
