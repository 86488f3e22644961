"""`cast` and `use`: an ability of the actor's own is played, and anything else is recorded."""

from msgspec.structs import replace

from fracas.books.lookup import find_ability
from fracas.model import commands as do
from fracas.model.ability import Ability, Cost
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.events import Changed, Declared, Noted
from fracas.model.meaning import plain_name
from fracas.model.rule import Rule, find, forbid
from fracas.model.state import Call, State
from fracas.model.uses import still_lasting
from fracas.rules.abilities import paying
from fracas.rules.actions import aiming, attack, costs, countering, using
from fracas.rules.combat import harm, proving
from fracas.rules.turns import effects, holding, phases, taking

TOLD = {"cast": "casts", "use": "uses", "provoke": "manages to"}
IN_TURN: tuple[Cost, ...] = ("action", "bonus action")


def cast(state: State, job: do.Cast) -> Rule[None]:
    if job.using:
        yield from _use(state, job, job.using)
        return
    who = taking.check_able(state, job)
    cost: costs.Cost = "nothing" if job.verb == "provoke" else "standard"
    if (yield from _take_action(state, job, who, cost, job.verb == "cast")) and not (yield from _spoilt(state, job)):
        yield Noted(f"{who} {TOLD[job.verb]} {job.text}.", (who.id,))
        if not job.commands and job.verb != "provoke" and not state.unwatched:
            yield from _hint(state, who, job.text)
        yield from job.commands


def _take_action(state: State, job: do.Cast, who: Combatant, cost: costs.Cost, is_spell: bool) -> Rule[bool]:
    order = state.declared.get(who.id)
    if is_spell and state.system.declare and state.system.declare.spells and not (order and order.spell == "declared"):
        causes = {"lost": "was hit first, and has lost the spell", "cast": "has already cast this round's spell"}
        forbid(job, f"{who} {causes.get(order.spell if order else '', 'declared no spell before the roll')}.")
    if not (yield from costs.take(state, job, who, cost, phases.SPELLS if is_spell else "")):
        return False
    if is_spell and order and order.spell:
        yield Declared(who.id, replace(order, spell="cast"))
    return True


def _spoilt(state: State, job: do.Cast) -> Rule[bool]:
    deed = job.text if job.verb == "provoke" else f"{job.verb} {job.text}"
    return attack.interrupted(state, state.combatants[job.actor], deed)


def _hint(state: State, who: Combatant, text: str) -> Rule[None]:
    name = text.casefold().split(" on ")[0].split(" at ")[0]
    if found := find_ability(state.rules, state.edition, name):
        slots = " spell_slots=4/3/2" if found.needs_slot and not who.uses else ""
        yield Noted(f'To have that played and not only recorded: `set {who} knows="{found.name}"{slots}`.', secret=True)


def ability_named(state: State, who: Combatant, name: str) -> Ability:
    for ability in state.abilities_of(who):
        if plain_name(ability.name) == name:
            return ability
    raise Illegal(f"{who} no longer has {name}.")


def _use(state: State, job: do.Cast, how: do.Using) -> Rule[None]:
    who = find(state, job.actor)
    ability = ability_named(state, who, how.name)
    lasting = None if how.level else still_lasting(state, who, ability)
    cost = ability.repeats if lasting and ability.repeats else ability.cost
    in_turn = state.running and cost in IN_TURN and not ability.trigger
    _check_usable(state, job, who, ability, cost, in_turn)
    doing = paying.doing_of(who, ability, lasting.slot if lasting else _level(ability, how), how.amount or 0)
    _check_amount(ability, how)
    if not lasting and (lack := paying.lack(state, who, ability, doing)):
        forbid(job, lack)
    aim = aiming.Aim() if job.commands else aiming.aim(state, job, how, ability, doing)
    if state.memory.mishap and using.is_violent(ability):
        holding.check_truce(state, job)
    is_spell = ability.level is not None and not lasting
    if in_turn and not (yield from _take_turn_cost(state, job, who, cost, is_spell)):
        return
    left = "" if lasting else (yield from paying.pay(state, ability, doing))
    if in_turn and is_spell and (yield from _spoilt(state, job)):
        return
    told = f"{who} uses {ability.name} again" if lasting else paying.announced(who, ability, doing)
    yield Noted(f"{told}{aim.told}{left}.", (who.id,))
    if ability.takes and state.running:
        yield Noted(f"{ability.name} takes longer than a turn, and is played as if that time had passed.", secret=True)
    if is_spell:
        yield from effects.end_those(state, state.combatants[who.id], "ends on attacking", "they cast a spell")
        if (yield from countering.countered(state, doing)):
            return
    if ability.hp_cost and who.in_party and not lasting:
        cost_paid = harm.Blow(ability.hp_cost, ability.hp_cost, cause=ability.name)
        yield from harm.take(state, state.combatants[who.id], cost_paid)
    if not (lasting or (yield from proving.passes(state, ability, doing))):
        return
    if job.commands:
        yield from job.commands
    elif not using.only_answers(ability):
        yield from using.play(state, ability, doing, aim, how, again=lasting is not None)


def _check_usable(state: State, job: do.Cast, who: Combatant, ability: Ability, cost: Cost, in_turn: bool) -> None:
    if ability.always_on:
        raise Illegal(f"{ability.name} is always on, so there is nothing to use.")
    if ability.only_a_pool:
        raise Illegal(f"{ability.name} is spent by other abilities. `spend {who} {ability.name}` takes one by hand.")
    plain_test = ability.test == plain_name(ability.name)  # as luck is
    if using.only_answers(ability) and not (job.commands or plain_test):
        preset = f" `react {ability.name}` presets it." if ability.chosen else " It goes off by itself."
        raise Illegal(f"Nothing has just set off {ability.name}, which is for {ability.trigger}.{preset}")
    if in_turn:
        taking.check_able(state, job)
    elif not who.standing and ability.trigger != "on death":
        forbid(job, f"{who} is {who.status}, and can't act.")
    if cost == "legendary" and state.turns.up == (who.id,):
        forbid(job, f"A legendary action comes after another's turn, and this is {who}'s own.")
    if cost == "legendary" and (why := costs.hindering(state, job)):
        forbid(job, f"{who} is {why}, and can take no legendary action.")
    if cost == "bonus action" and who.spent.bonus_action and costs.counted(state, who):
        forbid(job, f"{who} has used this turn's bonus action.")


def _level(ability: Ability, how: do.Using) -> int:
    if how.level and not (ability.level or ability.slot):
        raise Illegal(f"{ability.name} takes no slot, so it has no level to choose.")
    if how.level and how.level < (ability.level or 1):
        raise Illegal(f"{ability.name} needs a slot of level {ability.level} or more.")
    if how.level and ability.own_slot and how.level != (ability.level or 1):
        raise Illegal(f"{ability.name} takes a slot of level {ability.level or 1}, and no higher one.")
    if how.level and not ability.needs_slot and how.level != (ability.cast_at or ability.level):
        raise Illegal(f"{ability.name} takes no slot, and is always cast at level {ability.cast_at or ability.level}.")
    return how.level


def _check_amount(ability: Ability, how: do.Using) -> None:
    if using.takes_an_amount(ability) and how.amount is None:
        raise Illegal(f"Say how much, as in `use {ability.name} on NAME for 5`.")
    if how.amount is not None and not using.takes_an_amount(ability):
        raise Illegal(f"{ability.name} takes no amount. Leave out `for {how.amount}`.")
    if (how.edge or how.bonus or how.dice or how.flat) and not using.attacks(ability):
        raise Illegal(f"{ability.name} makes no attack roll, so there is nothing to add that to.")


def _take_turn_cost(state: State, job: do.Cast, who: Combatant, cost: Cost, is_spell: bool) -> Rule[bool]:
    if not (yield from _take_action(state, job, who, "standard" if cost == "action" else "nothing", is_spell)):
        return False
    who = state.combatants[who.id]
    if cost == "bonus action" and costs.counted(state, who):
        yield Changed(replace(who, spent=replace(who.spent, bonus_action=True)))
    return True


def call_in(state: State, job: do.Cast, by: str) -> Call | None:
    """The reaction that a command calls out, if it does. Raises Illegal if that can't be paid for."""
    how, who = job.using, state.combatants[job.actor]
    if not how or job.forced or job.commands or len(how.targets) > 1 or not who.played_by(by):
        return None
    ability = ability_named(state, who, how.name)
    if not (ability.trigger and ability.chosen):
        return None
    _check_amount(ability, how)
    if lack := paying.lack(state, who, ability, paying.doing_of(who, ability, _level(ability, how)), as_of_now=False):
        raise Illegal(lack)
    return Call(who.id, how.name, how.level, next((each for each in how.targets if each != who.id), ""))
