"""Queued turns, standing orders and the deadline. `fight.stand_in` carries them out."""

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.events import DeadlineSet, Declared, Noted, Planned
from fracas.model.plan import written
from fracas.model.rule import Rule, find_all
from fracas.model.state import State
from fracas.model.text import duration
from fracas.rules.engine import waiting
from fracas.rules.turns import taking


def set_orders(state: State, job: do.SetOrders) -> Rule[None]:
    if state.stage == "over":
        raise Illegal("The fight is over.")
    for who in find_all(state, job.who):
        plan = state.plan(who.id)
        if state.stage == "declare" and (order := state.declared.get(who.id)) and order.planned:
            yield Declared(who.id, None)
        if job.standing:
            yield Planned(who.id, replace(plan, standing=job.orders))
            yield about(who, f"{who} {'leaves a' if job.orders else 'has no'} standing order.")
        else:
            yield Planned(who.id, replace(plan, queued=job.orders))
            yield about(who, f"{who} {'queues a turn' if job.orders else 'has no turn queued'}.")


def set_away(state: State, job: do.SetAway) -> Rule[None]:
    henchmen = [who for who in state.combatants.values() if who.player in job.who and who.id not in job.who]
    for who in find_all(state, job.who) + henchmen:
        yield Planned(who.id, replace(state.plan(who.id), away=job.away))
        yield about(who, f"{who} is {'away, and will not be waited for' if job.away else 'back'}.")


def set_deadline(state: State, job: do.SetDeadline) -> Rule[None]:
    yield DeadlineSet(job.seconds)
    yield Noted(f"Players have {duration(job.seconds)} to act." if job.seconds else "There is no deadline.")


def time_out(state: State, job: do.TimeOut) -> Rule[None]:
    if not (late := [who for who in find_all(state, job.who) if is_awaited(state, who.id)]):
        raise Illegal("The fight is not waiting for them.")
    if taking.unpicked(state):
        late = late[:1]
    for who in late:
        yield about(who, f"{who} misses the deadline.")
        if who.id in state.turns.up and state.plan(who.id).left is None:
            yield from play_for(state, who, absent=True)


def is_awaited(state: State, who: str) -> bool:
    return who in state.turns.up or any(who in each.members and not each.for_gm for each in waiting.awaited(state))


def play_for(state: State, who: Combatant, absent: bool) -> Rule[None]:
    """Begin the turn of one who is up, by their queued turn or, if they are `absent`, their standing order."""
    plan = state.plan(who.id)
    orders = plan.standing if absent else plan.queued
    if not who.standing or has_acted(state, who.id):
        yield Planned(who.id, replace(plan, left=(), absent=True))
        yield about(who, f"{who}'s turn is ended for them.")
        return
    yield Planned(who.id, replace(plan, queued=plan.queued if absent else (), left=orders, absent=absent))
    if orders:
        yield about(who, f"{who}'s {'standing order' if absent else 'queued turn'}: {written(orders)}.")
    else:
        yield about(who, f"{who} has no standing order, so the turn is skipped.")


def has_acted(state: State, who: str) -> bool:
    """A readied action is no turn to play. Where orders are carried out, one of their own was their action."""
    order, declare = state.declared.get(who), state.system.declare
    rolling = any(isinstance(task.jobs[0], do.Action) and task.jobs[0].actor == who for task in state.waiting)
    ordered = order and not order.planned and declare and declare.carry_out
    return bool(who in state.turns.acted or rolling or ordered or (state.step and state.step.aside))


def about(who: Combatant, text: str) -> Noted:
    return Noted(text, (who.id,), secret=not who.in_party)
