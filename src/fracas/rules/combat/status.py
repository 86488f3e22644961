"""Dropping, dying, fleeing and getting up, with all that follows from each."""

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.model import commands as do
from fracas.model.combatant import Combatant, Status
from fracas.model.events import Changed, EffectEnded, FallingSet, Meant, Noted, Placed, StatusChanged
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.rules.abilities import triggers
from fracas.rules.space.linking import unlink
from fracas.rules.turns import effects, holding, taking


def change(state: State, who: Combatant, status: Status) -> Rule[None]:
    if who.id in state.falling:
        yield FallingSet({key: value for key, value in state.falling.items() if key != who.id})
    if status == who.status:
        return
    yield StatusChanged(who.id, status)
    if status == "dead" and who.abilities:
        yield from triggers.set_off(state, who.id, "on death")
    now = state.combatants[who.id]
    if not now.standing and state.memory.holders:
        yield from holding.let_go(state, who.id)
    if now.gone or (who.standing and not now.standing):
        if state.links:
            yield from unlink(state, who.id)
        if now.reaction:
            yield Changed(replace(now, reaction=None))
    if not now.takes_turns:
        yield from leave(state, now)
    elif not now.standing:
        yield from effects.break_concentration(state, who.id)
    if now.takes_turns and not who.takes_turns and state.places.get(who.id) == ():
        yield Placed({who.id: None})
    if now.gone and not who.in_party and rule_set_of(state).morale.at_losses:
        yield do.MoraleDue(who.side)


def put_in(state: State, who: Combatant, status: Status) -> Rule[None]:
    """The GM's word. Nobody stands with 0 hit points, and the dead have none."""
    yield Meant(who.id, do.Deed("status", word=status))
    if status == "up" and who.hp == 0 and not rule_set_of(state).zero.fights_on:
        yield Changed(replace(who, hp=1))
    elif status == "dead" and who.hp:
        yield Changed(replace(who, hp=0))
    yield from change(state, state.combatants[who.id], status)


def leave(state: State, who: Combatant) -> Rule[None]:
    """Tidy up after one who will take no more turns."""
    if state.effects:
        yield from effects.break_concentration(state, who.id)
    if state.memory.holders:
        yield from holding.let_go(state, who.id)
    if state.links:
        yield from unlink(state, who.id)
    yield from taking.withdraw(state, who.id)
    if state.effects:
        yield from effects.stop_waiting_for(state, who.id)
        for effect in [each for each in state.effects.values() if each.escape and each.source == who.id]:
            yield EffectEnded(effect.key, "nothing holds them")


def drop(state: State, who: Combatant, status: Status) -> Rule[None]:
    """At once, or when a simultaneous step ends."""
    if not state.simultaneous:
        yield from change(state, who, status)
    elif state.falling.get(who.id) not in (status, "dead"):
        yield FallingSet(state.falling | {who.id: status})
        yield Noted(f"{who} will drop when this step ends.", (who.id,))


def drop_the_falling(state: State) -> Rule[None]:
    falling = state.falling
    yield FallingSet({})
    for who in state.those(falling):
        yield from change(state, who, falling[who.id])
