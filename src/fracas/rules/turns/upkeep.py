"""What someone's conditions and abilities do as their turn starts and ends."""

from typing import NamedTuple

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.ability import Ability, Act, Trigger
from fracas.model.combatant import Combatant, Counter
from fracas.model.events import Changed, Noted
from fracas.model.links import opponents
from fracas.model.rule import Rule, ask_all, roll_of
from fracas.model.state import State
from fracas.model.zones import ZONE_FEET
from fracas.rules.abilities import triggers
from fracas.rules.abilities.situation import Situation, hindrance
from fracas.rules.abilities.triggers import Due
from fracas.rules.turns import swings

AURA: Trigger = "at enemy turn start"


class Aura(NamedTuple):
    owner: Combatant
    ability: Ability


def refilled(counters: dict[str, Counter]) -> dict[str, Counter]:
    return {name: each.full() if each.per == "turn" else each for name, each in counters.items()}


def as_turns_start(state: State, starting: tuple[str, ...]) -> Rule[None]:
    for who in state.those(starting):
        if who.standing and (why := hindrance(state, who, "no actions")):
            yield Noted(f"{who} is {why}, and can do nothing this turn.", (who.id,))
    if not state.abilities:
        return
    for who_id in starting:
        yield from _own_triggers(state, state.combatants[who_id])
    if any(each.trigger == AURA for each in state.abilities.values()):
        yield from _auras(state, state.those(starting))
    if recharging := tuple(who.id for who in state.those(starting) if _awaiting_recharge(who)):
        yield do.Recharge(recharging)


def _own_triggers(state: State, who: Combatant) -> Rule[None]:
    def matters(found: Due) -> bool:
        steps = found.ability.steps
        return who.damage > 0 or not steps or not all(isinstance(each, Act) and each.kind == "heal" for each in steps)

    if who.harmed_by or who.reaction_spent or who.uses != refilled(who.uses):
        yield Changed(replace(who, harmed_by=(), reaction_spent=False, uses=refilled(who.uses)))
    if who.parries:
        yield from swings.pay_for_parries(state, state.combatants[who.id])
    rises = False
    for found in triggers.due(state, who.id, "at turn start", Situation(frozenset(who.harmed_by)), matters):
        rises |= found.ability.even_at_zero
        yield from triggers.fire(state, found)
        yield from triggers.rest_of(found)
    if who.lingers and not who.standing and not rises:
        yield do.Land(do.Doing(who.id, ""), (who.id,), (Act("dies"),))


def _auras(state: State, starting: list[Combatant]) -> Rule[None]:
    auras = [
        Aura(owner, ability)
        for owner in state.combatants.values()
        if owner.standing
        for ability in state.abilities_of(owner)
        if ability.trigger == AURA
    ]
    standing = [who for who in starting if who.standing]
    if state.zones:
        for who in standing:
            yield from _set_off_auras(state, auras, who)
    else:
        yield from _remind_of_auras(auras, standing)


def _set_off_auras(state: State, auras: list[Aura], who: Combatant) -> Rule[None]:
    """An enemy's aura reaches those whom it engages, and the whole of its zone if it has the range."""
    engaged = {each.id for each in opponents(state, who.id)}
    enemies = dict.fromkeys(owner.id for owner, _ in auras if owner.side != who.side)
    for enemy in enemies:
        in_zone = state.combatants[enemy].zone == who.zone
        for found in triggers.due(state, enemy, AURA, Situation(other=who.id)):
            fills_zone = (found.ability.range or 0) >= ZONE_FEET
            if enemy in engaged or (in_zone and fills_zone):
                yield from triggers.fire(state, found)
                yield from triggers.rest_of(found)


def _remind_of_auras(auras: list[Aura], starting: list[Combatant]) -> Rule[None]:
    """With no map nobody knows who is near, so the GM is only reminded, once for each kind of creature."""
    sides = {who.side for who in starting}
    hostile = [aura for aura in auras if any(side != aura.owner.side for side in sides)]
    one_of_each = {(aura.owner.kind, aura.ability.name): aura for aura in hostile}
    for owner, ability in one_of_each.values():
        yield Noted(f"For anyone who starts near {owner}: `{owner}: use {ability.name} on NAMES`.", secret=True)


def as_turns_end(state: State, ending: list[str]) -> Rule[None]:
    for who in state.those(ending):
        yield from triggers.set_off(state, who.id, "at turn end", Situation(frozenset(who.harmed_by)))


def _awaiting_recharge(who: Combatant) -> list[str]:
    return [name for name, each in who.uses.items() if each.per == "recharge" and not each.left and who.standing]


def recharge(state: State, job: do.Recharge) -> Rule[None]:
    """Whether a foe's breath is back is the GM's secret."""
    due = [(who, name) for who in state.those(job.who) for name in _awaiting_recharge(who)]
    asked = [
        replace(roll_of(who, "recharge", "d6", f"recharge {name}", True), secret=not who.in_party) for who, name in due
    ]
    for (owner, name), result in zip(due, (yield from ask_all(asked)), strict=True):
        who = state.combatants[owner.id]
        back = result.total >= who.uses[name].recharge
        if back:
            yield Changed(replace(who, uses=who.uses | {name: who.uses[name].full()}))
        told = f"{who}'s {name} {'is back' if back else 'is still spent'}: {result.working}."
        yield Noted(told, (who.id,), secret=not who.in_party)
