"""Orders that are given before the round is played."""

from fracas.model import commands as do
from fracas.model.errors import Illegal
from fracas.model.events import Declared, Locked, Noted
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask_all, find, forbid
from fracas.model.state import Order, State


def gather(state: State) -> Rule[None]:
    """Waits until everyone has declared. No answer is ever given: `declare` takes the question away."""
    declare = state.system.declare
    assert declare is not None
    yield from ask_all(
        [
            Question("wait", who.id, "declare", str(who), declare.prompt, (who.id,), secret=not who.in_party)
            for who in state.undeclared
        ]
    )


def declare(state: State, job: do.Declare) -> Rule[None]:
    who, rules = find(state, job.actor), state.system.declare
    if rules is None:
        raise Illegal(f"Nothing is declared under {state.system.id}. `ready TEXT` prepares an action.")
    if state.stage != "declare":
        raise Illegal("Orders are given as a round begins, and this is not that time.")
    if not who.standing:
        raise Illegal(f"{who} is {who.status}, and can't act.")
    if state.locked and not who.in_party and who.id in state.declared:
        forbid(job, "The foes' orders are locked, because the players' have been shown.")
    yield Declared(who.id, Order(job.text, job.commands if rules.carry_out else ()))
    how = (" a command" if job.commands else " in words") if rules.carry_out else ""
    yield Noted(f"{who} has declared{how}.", secret=not who.in_party or who.hidden)
    if rules.secret and not state.locked and all(each.in_party for each in state.undeclared):
        yield Locked()


def announce(state: State) -> Rule[None]:
    for who in state.combatants.values():
        if order := state.declared.get(who.id):
            yield Noted(f"{who}'s order: {order.text}", (who.id,), secret=not who.in_party)


def carry_out(state: State) -> Rule[None]:
    """Do the orders that are commands, for those who have just come up."""
    for who in state.turns.up if state.declared else ():
        if (order := state.declared.get(who)) and order.commands:
            yield Declared(who, Order(order.text))
            yield from order.commands
