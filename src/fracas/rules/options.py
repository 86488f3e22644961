"""What someone can do now: every likely command, less those that the one legality check refuses."""

from collections.abc import Iterator
from itertools import islice

from fracas.model import commands as do
from fracas.model import limits
from fracas.model.ability import Ability
from fracas.model.combatant import GM, Combatant
from fracas.model.errors import Refused
from fracas.model.links import linked
from fracas.model.meaning import plain_name
from fracas.model.state import State
from fracas.model.uses import is_preset
from fracas.rules import permissions
from fracas.rules.actions.aiming import needs_a_target
from fracas.rules.actions.attack import preview
from fracas.rules.actions.costs import hindering
from fracas.rules.actions.moving import stride
from fracas.rules.actions.using import takes_an_amount
from fracas.rules.book import check
from fracas.rules.combat.reactions import PRESETS
from fracas.rules.engine import waiting
from fracas.rules.space import paths


def options(state: State, who: Combatant, by: str) -> tuple[list[do.AnyJob], int]:
    """With how many were tried. Past `limits.OPTIONS` the rest go untried, but for those that have no target."""
    tried = [*islice(_likely(state, who, by == GM), limits.OPTIONS), *_without_a_target(who)]
    hindered = state.meanings or who.abilities
    return [job for job in tried if not (hindered and hindering(state, job)) and _accepted(state, job, by)], len(tried)


def reasons(state: State, job: do.AnyJob) -> str:
    """What would modify an attack's roll."""
    if not isinstance(job, do.Attack):
        return ""
    plain = not (state.meanings or state.abilities) and state.combatants[job.target].standing
    return "" if plain else "; ".join(preview(state, job).modifiers.reasons)


def _accepted(state: State, job: do.AnyJob, by: str) -> bool:
    try:
        waiting.check_free(state, permissions.permit(state, job, by, ""))
        check(state, job)
    except Refused:
        return False
    return True


def _likely(state: State, who: Combatant, for_gm: bool) -> Iterator[do.AnyJob]:
    actor = who.id
    others = [
        each for each in state.combatants.values() if each.id != actor and not each.gone and (for_gm or not each.hidden)
    ]
    enemies = [each for each in others if each.side != who.side and "lair" not in each.flags]
    allies = [each.id for each in others if each.side == who.side and each.zone == who.zone]
    if state.meanings:
        yield do.Stand(actor)
    for enemy in enemies:
        yield from (do.Attack(actor, enemy.id, weapon) for weapon in [each.name for each in who.weapons] or [""])
    for ability in state.abilities_of(who):
        yield from _uses(state, who, ability, others, for_gm)
    if who.zone:
        near = paths.distances(state, who.zone, paths.can_be_crossed, for_gm, stride(who))
        fixtures = [
            each.id for each in state.fixtures.values() if each.zone == who.zone and (for_gm or not each.hidden)
        ]
        yield from (do.Charge(actor, each.id) for each in enemies if each.zone in near)
        yield from (
            do.Engage(actor, each.id, reach) for each in enemies if each.zone == who.zone for reach in (False, True)
        )
        yield do.Disengage(actor)
        yield from (do.Move(actor, zone) for zone in near if for_gm or not state.zones[zone].hidden)
        yield from (do.Approach(actor, each) for each in fixtures + allies)
        yield from (
            do.Interact(actor, each) for each in fixtures + allies if each in linked(state, actor, "fixture", "ally")
        )
        for preset in PRESETS.values():
            named = allies if preset.names_an_ally else [""]
            yield from (do.React(actor, preset.name, ally, in_turn=True) for ally in named)
    yield from (do.Pass(each.id) for each in (*others, who) if state.system.mechanism == "picks")


def _uses(state: State, who: Combatant, ability: Ability, others: list[Combatant], for_gm: bool) -> Iterator[do.AnyJob]:
    """One target at a time. What is preset or called out is offered as a preset."""
    name, verb = plain_name(ability.name), "use" if ability.level is None else "cast"
    if ability.trigger and ability.chosen and not is_preset(who, ability):
        yield do.React(who.id, name)
    if ability.is_trait or ability.trigger or (ability.takes and state.running):
        return
    targets: list[do.Ids] = [()]
    if needs_a_target(ability) and ability.whom != "all enemies":
        targets = [(each.id,) for each in others if each.side != who.side and not each.scenery]
    elif ability.whom in ("ally", "creature") and ability.does_something:
        targets += [(each.id,) for each in others if each.side == who.side]
    if ability.whom == "area":
        targets += [(zone.id,) for zone in state.zones.values() if for_gm or not zone.hidden]
    amount = 1 if takes_an_amount(ability) else None
    yield from (do.Cast(who.id, verb, ability.name, using=do.Using(name, each, amount=amount)) for each in targets)


def _without_a_target(who: Combatant) -> list[do.AnyJob]:
    spell, item = do.Cast(who.id, "cast", "a spell"), do.Cast(who.id, "use", "an item")
    return [spell, item, do.Aim(who.id), do.Delay(who.id), do.Done((who.id,))]
