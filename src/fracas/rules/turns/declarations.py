"""Orders that are given before the round is played."""

import re

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.errors import Illegal
from fracas.model.events import Declared, Locked, Noted
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask_all, find, forbid
from fracas.model.state import Declaration, State
from fracas.model.text import listed
from fracas.rules.engine.weapons import find_weapon

# Where only spells and retreats have to be declared, any other order is taken for a spell.
RETREATS = ("retreat", "withdraw", "withdrawal", "flee", "run")
NOT_SPELLS = ("move", "attack", "shoot", "charge", "fight", "wait", "nothing", "none")  # as the first word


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
    commands = job.commands if rules.carry_out else ()
    for command in commands:
        if isinstance(command, do.Attack | do.Charge) and command.weapon:
            find_weapon(who, command.weapon)
    words = re.findall(r"\w+", job.text.casefold())
    first = words[0] if words else ""
    if rules.choices and first not in rules.choices:
        raise Illegal(f"Under {state.system.id}, an order begins with {listed(rules.choices, 'or')}.")
    spell = rules.spells and first not in NOT_SPELLS and not set(words) & set(RETREATS)
    yield Declared(who.id, Declaration(job.text, commands, "declared" if spell else "", job.planned))
    how = " a spell" if spell else ""
    if rules.carry_out:
        how = " a command" if job.commands or job.planned else " in words"
    yield Noted(f"{who} has declared{how}.", secret=not who.in_party or who.hidden)
    if rules.secret and not state.locked and all(each.in_party for each in state.undeclared):
        yield Locked()


def announce(state: State) -> Rule[None]:
    for who in state.combatants.values():
        if order := state.declared.get(who.id):
            yield Noted(f"{who}'s order: {order.text}", (who.id,), secret=not who.in_party)


def carry_out(state: State) -> Rule[None]:
    """Do the orders that are commands, for those who have just come up."""
    for who in state.turns.up:
        if (order := state.declared.get(who)) and order.commands:
            yield Declared(who, replace(order, commands=()))
            yield do.CarryOutOrder(order.commands)


def spoil_spell(state: State, who: str) -> Rule[None]:
    """One who is hurt between declaring a spell and casting it loses it."""
    if (order := state.declared.get(who)) and order.spell == "declared":
        yield Declared(who, replace(order, spell="lost", commands=()))
        yield Noted(f"{state.combatants[who]} is hit before casting, and loses the spell.", (who,))
