"""Spells, items and other deeds that Fracas records, and whose results are commands."""

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.events import Declared, Noted
from fracas.model.rule import Rule, forbid
from fracas.model.state import State
from fracas.rules import phases, turns

TOLD = {"cast": "casts", "use": "uses", "provoke": "tries to"}


def cast(state: State, job: do.Cast) -> Rule[None]:
    who = turns.check_able(state, job)
    order = state.declared.get(who.id)
    if job.verb == "cast":
        phases.check(state, job, phases.SPELLS)
        if state.system.declare and state.system.declare.spells and not (order and order.spell == "declared"):
            causes = {"lost": "was hit first, and has lost the spell", "cast": "has already cast this round's spell"}
            forbid(job, f"{who} {causes.get(order.spell if order else '', 'declared no spell before the roll')}.")
    if (yield from turns.step_in(state, who)):
        yield job
        return
    if job.verb == "cast":
        yield from phases.enter(state, who.id, phases.SPELLS)
        if order and order.spell:
            yield Declared(who.id, replace(order, spell="cast"))
    yield Noted(f"{who} {TOLD[job.verb]} {job.text}.", (who.id,))
    yield from job.commands


def spoil_spell(state: State, who: str) -> Rule[None]:
    """One who is hurt between declaring a spell and casting it loses it."""
    if (order := state.declared.get(who)) and order.spell == "declared":
        yield Declared(who, replace(order, spell="lost", commands=()))
        caster = state.combatants[who]
        yield Noted(f"{caster} is hit before casting, and loses the spell.", (who,))
