"""The reactions that can be set: each a trigger and an outcome. `docs/contributing.md` shows how to add one."""

from fracas.books.catalog import rule_set_of
from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.events import Noted
from fracas.model.links import link_between
from fracas.model.marks import private
from fracas.model.rule import Rule, find, forbid
from fracas.model.state import State
from fracas.model.zones import ENGAGED
from fracas.rules.combat.checks import checks_of
from fracas.rules.combat.reactions import Closing, Preset, Provoking, Swinging, Targeting, register
from fracas.rules.combat.strike import Manner, strike
from fracas.rules.space.reach import melee_weapon
from fracas.rules.turns import holding

FLANKING = 2


def _can_interrupt(state: State, owner: Combatant, moment: Provoking) -> bool:
    used = owner.reacted[1] if owner.reacted[0] == state.round else 0
    return (
        used < int(state.options.get("interrupts", 1))
        and moment.only in ("", owner.id)
        and state.combatants[moment.actor].standing
        and melee_weapon(state, owner, moment.actor) is not None
        and not holding.truce(state)
    )


def _interrupt(state: State, owner: Combatant, moment: Provoking) -> Rule[None]:
    actor, weapon = state.combatants[moment.actor], melee_weapon(state, owner, moment.actor)
    assert weapon is not None
    yield Noted(f"{owner} interrupts as {actor} tries to {moment.deed}.", (owner.id, actor.id))
    moment.spoiled |= yield from strike(state, owner, actor, weapon, Manner(note=", interrupting", reacting=True))


register(Preset("interrupt", Provoking, _can_interrupt, _interrupt))


def _evade(state: State, owner: Combatant, moment: Closing) -> Rule[None]:
    actor = state.combatants[moment.actor]
    caught, working = yield from checks_of(state).chase(actor, owner)
    moment.spoiled = not caught
    outcome = f"{owner} evades {actor}" if moment.spoiled else f"{actor} catches {owner}"
    yield Noted(f"{outcome}{private(working) if actor.hidden else working}.", (actor.id, owner.id))


register(Preset("evade", Closing, lambda state, owner, moment: owner.id == moment.target, _evade))


def _check_defend(state: State, job: do.React, who: Combatant) -> None:
    ally = find(state, job.ally)
    if ally.side != who.side or ally.id == who.id or ally.gone:
        raise Illegal(f"{who} can defend only an ally who is still in the fight.")
    if state.zones and link_between(state, who.id, ally.id) != "ally":
        forbid(job, f"{who} is not beside {ally}, and has to approach first.")


def _can_defend(state: State, owner: Combatant, moment: Targeting) -> bool:
    assert owner.reaction is not None
    return (
        owner.reaction.ally == moment.target
        and owner.id != moment.actor
        and owner.zone == state.combatants[moment.target].zone
        and owner.reaction.used < int(state.options.get("defends", 1))
    )


def _defend(state: State, owner: Combatant, moment: Targeting) -> Rule[None]:
    yield Noted(f"{owner} steps in front of {state.combatants[moment.target]}.", (owner.id, moment.target))
    moment.target = owner.id


register(Preset("defend", Targeting, _can_defend, _defend, names_an_ally=True, check=_check_defend))


def _check_flank(state: State, job: do.React, who: Combatant) -> None:
    if state.options.get("flank") != "true":
        raise Illegal("Flanking is not in use in this fight." + private(" `option flank=true` allows it."))


def _can_flank(state: State, owner: Combatant, moment: Swinging) -> bool:
    ally = owner.id != moment.actor and owner.side == state.combatants[moment.actor].side
    allowed = state.options.get("flank") == "true"
    return allowed and ally and moment.melee and link_between(state, owner.id, moment.target) in ENGAGED


def _flank(state: State, owner: Combatant, moment: Swinging) -> Rule[None]:
    bonus = FLANKING * rule_set_of(state).attacks.point
    if "flank" not in moment.bonuses:
        yield Noted(f"{owner} flanks {state.combatants[moment.target]}, for +{bonus}.", (owner.id,))
    moment.bonuses["flank"] = bonus


register(Preset("flank", Swinging, _can_flank, _flank, check=_check_flank))
