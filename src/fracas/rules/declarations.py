"""Orders that are given before the round is played."""

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.errors import Illegal
from fracas.model.events import Declared, Locked, Noted
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask_all, find, forbid
from fracas.model.state import Order, State
from fracas.model.text import listed

# Where only spells and retreats have to be declared, any other order is taken for a spell.
NOT_SPELLS = ("retreat", "withdraw", "withdrawal", "flee", "run", "move", "attack", "fight", "wait", "nothing", "none")


def gather(state: State) -> Rule[None]:
    """Waits until everyone has declared. No answer is ever given: `declare` takes the question away."""
    declare = state.system.declare
    assert declare is not None
    verbs = ("declare", "next")
    if declare.optional:
        yield [Question("wait", "all", "declare", "all", declare.prompt, verbs=verbs)]
    yield from ask_all(
        [
            Question(
                "wait",
                who.id,
                "declare",
                str(who),
                declare.prompt,
                (who.id,),
                options=declare.choices,
                verbs=verbs,
                secret=not who.in_party,
            )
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
    first = job.text.split()[0].casefold().strip(",.:") if job.text.strip() else ""
    if rules.choices and first not in rules.choices:
        raise Illegal(f"Under {state.system.id}, an order begins with {listed(rules.choices, 'or')}.")
    spell = rules.spells and first not in NOT_SPELLS
    yield Declared(who.id, Order(job.text, job.commands if rules.carry_out else (), "declared" if spell else ""))
    how = (" a command" if job.commands else " in words") if rules.carry_out else " a spell" * spell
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
            yield Declared(who, replace(order, commands=()))
            yield from order.commands
