"""Whom the fight is waiting for, as everyone at the table may know it."""

from msgspec import Struct

from fracas.model.combatant import GM
from fracas.model.state import State
from fracas.model.view import StepView
from fracas.views.fight import open_questions
from fracas.views.order import who_is_up
from fracas.views.wording import Eyes


class Wait(Struct, frozen=True):
    key: str  # the same for as long as this wait lasts
    who: str
    what: str
    ids: tuple[str, ...] = ()  # the players' characters in it


def waits(state: State, steps: list[StepView]) -> list[Wait]:
    """The GM's is one wait however many foes act in it, so its length tells nothing of hidden ones.

    `steps` are those of the table's view.
    """
    if not state.running:
        return []
    eyes, found = Eyes(state, "table"), {}
    up, questions = who_is_up(eyes), open_questions(eyes)
    turn = f"{state.marker.round}.{sum(step.when != 'ahead' for step in steps)}"
    for question in questions:
        players = [] if question.for_gm else [who for who in eyes.seen(question.members) if who.player != GM]
        if players:
            ids = tuple(who.id for who in players)
            name = eyes.name(players[0]) if len(ids) == 1 else "the party"
            # A roll in one's own turn is part of that turn.
            key = " ".join((turn, *ids))
            if players[0] not in up or len(ids) > 1:
                key += f" {question.purpose}"
            found[" ".join(ids)] = Wait(key, name, eyes.say(question.text), ids)
    ruled_on = {who for each in questions if each.for_gm and each.options[:1] != ("accept",) for who in each.members}
    if state.system.declare and state.system.declare.carry_out:  # what is left of an order is the GM's to settle
        ruled_on |= set(state.declared)
    for who in up:
        if who.player != GM and who.id not in ruled_on and state.plan(who.id).left is None:
            found.setdefault(who.id, Wait(f"{turn} {who.id}", eyes.name(who), "", (who.id,)))
    for_gm = any(who.player == GM for who in up) or any(each.for_gm for each in questions)
    return [*found.values(), Wait(GM, "the GM", "")] if for_gm or not found else list(found.values())
