"""All that one hit carries: the weapon's dice, its rider, what modifiers add, and the traits that it sets off."""

from collections.abc import Callable

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.dice.formula import doubled
from fracas.dice.notation import Dice, reparse, terms, write
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.ability import Ability, Act, AnyStep
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.rules.abilities import triggers
from fracas.rules.abilities.situation import Situation, figures_for, holds, in_force
from fracas.rules.combat import defences, harm, landing, wounding
from fracas.rules.combat.exchange import Hit
from fracas.rules.combat.landing import Impact, Playing
from fracas.rules.combat.portions import Portion
from fracas.rules.turns import effects

Wound = Callable[[State, Hit, bool], Rule[int]]


def land(
    state: State,
    hit: Hit,
    facts: frozenset[str],
    margin: int | None,
    wound: Wound,
    doing: do.Doing | None,
    reacting: bool,
) -> Rule[bool]:
    """False if a reaction turned it after all. With `doing`, it is an ability's attack and has no dice of its own."""
    who, target, rider = hit.who, hit.target, hit.weapon.rider
    facts |= {hit.weapon.damage_type, *(["critical"] if hit.critical else [])}
    facts |= {harm.ON_THE + hit.place} if hit.place else set()
    lessening = yield from defences.as_hit(state, target.id, Situation(facts, who.id), margin)
    if lessening is None:
        return False
    situation = Situation(facts, target.id)
    rides = rider is not None and (doing is not None or holds(state, who, rider.when, situation))
    steps = rider.steps if rider and rides else ()
    own = () if doing else (yield from _own_dice(state, hit, wound, reacting, bool(steps)))
    playing = [Playing(replace(doing or do.Doing(who.id, hit.weapon.name), facts=tuple(sorted(facts))), steps)]
    added, used = _added(state, hit, situation) if own or doing else ((), ())
    yield from triggers.use_up(state, used)
    for found in triggers.due(state, who.id, "when I hit", situation):
        yield from triggers.fire(state, found)
        joining = joining_steps(found.ability)
        if found.ability.concentration:
            yield from effects.break_concentration(state, who.id)
        playing.append(Playing(found.doing, joining, found.ability.name, apart=found.call is not None))
        yield from triggers.rest_of(found, joining)
    halved, least = bool(in_force(state, who, situation, "half damage")), rule_set_of(state).damage.least
    twice = bool(in_force(state, who, situation, "double damage"))
    impact = Impact(own, added, facts, hit.critical, halved, least if own else 0, tuple(lessening), reacting, twice)
    yield from landing.land(state, playing, [target.id], impact)
    if rider and rides and not doing and (rider.note or rider.by_hand) and not state.combatants[target.id].gone:
        yield from landing.show_note(state, who.id, rider)
    return True


def _own_dice(state: State, hit: Hit, wound: Wound, reacting: bool, has_steps: bool) -> Rule[tuple[Portion, ...]]:
    """Where the rules settle damage another way, that comes first and the rest is added to it."""
    dice = wounding.dice_of(state, hit)
    if not dice and has_steps and not rule_set_of(state).weapons:
        return ()  # such as a net
    if not (dice and wound is wounding.by_dice):
        dice = str((yield from wound(state, hit, reacting)))
    return (Portion(dice, hit.weapon.damage_type),)


def _added(state: State, hit: Hit, situation: Situation) -> tuple[tuple[Portion, ...], tuple[str, ...]]:
    """With the keys of the effects that add them."""
    who, target, portions, used = hit.who, hit.target, [], []
    mine = in_force(state, who, situation, "damage", "critical dice")
    theirs = in_force(state, target, situation.towards(who.id), "attackers damage")
    for bearer, held in (*((who, each) for each in mine), *((target, each) for each in theirs)):
        figures, modifier = figures_for(state, bearer, held.effect), held.modifier
        if modifier.kind != "critical dice":
            node = reparse(figures.dice(modifier.amount))
            portions.append(Portion(write(doubled(node) if hit.critical else node), modifier.word, held.why))
        elif hit.critical and hit.weapon.damage and (dice := terms(reparse(hit.weapon.damage))):
            count = min(limits.DICE, figures.number(modifier.amount))
            portions += [Portion(write(Dice(count, dice[0].sides)), "", held.why)] if count > 0 else []
        used += [held.effect.key] if held.effect else []
    return tuple(portions), tuple(used)


def joining_steps(ability: Ability) -> tuple[AnyStep, ...]:
    """The steps that are part of the hit itself. One that takes others, or attacks again, comes after it."""
    if ability.attack or ability.whom not in ("", "attacker", "enemy", "creature"):
        return ()
    return tuple(step for step in ability.steps if not (isinstance(step, Act) and step.kind == "attack with"))
