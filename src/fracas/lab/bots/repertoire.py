"""Which of someone's abilities a bot can play, and how freely it spends them."""

from functools import lru_cache

from fracas.lab.arena import SPEND
from fracas.lab.bots.worth import SHARES, Appraiser
from fracas.lab.policy import LASTING, WORTH_A_SLOT
from fracas.model.ability import AREAS, Ability, Act, PutOn, every_step
from fracas.model.combatant import Combatant
from fracas.model.state import State
from fracas.model.uses import CARRIED, pool_of, slot_name, slots_of
from fracas.rules.actions.aiming import needs_a_target
from fracas.rules.actions.casting import IN_TURN
from fracas.rules.actions.using import is_violent, takes_an_amount

VALUED = ("damage", "heal", "temp", "dies", "drops", "attack with")


def usable(state: State, appraiser: Appraiser, who: Combatant) -> list[Ability]:
    """Those that it weighs as something to do."""
    return [
        each
        for each in state.abilities_of(who)
        if each.played and not (each.trigger or each.is_trait or each.takes or _is_a_hazard(each))
        if _has_worth(appraiser, each) and not _banishes(appraiser, each)
    ]


def presettable(state: State, who: Combatant) -> list[Ability]:
    """Of reactions only the first, since one can be set. What the rules give everyone is left as the GM set it."""
    chosen = [each for each in state.abilities_of(who) if each.trigger and each.chosen and each.played]
    own = [each for each in chosen if not each.of_the_rules and not takes_an_amount(each)]
    reactions = sorted((each for each in own if each.cost == "reaction"), key=lambda each: each.trigger != "when hit")
    return [*(each for each in own if each.cost != "reaction"), *reactions[:1]]


def may_spend(state: State, who: Combatant, ability: Ability) -> bool:
    """Of what only a rest gives back. Under `half`, a bot keeps half of its slots, and of each kind of use."""
    spending = state.options.get(SPEND, "all")
    if spending == "all" or not (pools := [who.uses[name] for name in carried(who, ability)]):
        return True
    return spending == "half" and 2 * sum(each.left for each in pools) > sum(each.most for each in pools)


def carried(who: Combatant, ability: Ability) -> list[str]:
    """The names of the uses that it could spend, and that only a rest gives back."""
    names = map(slot_name, slots_of(who)) if ability.needs_slot else [pool_of(ability)]
    return [name for name in names if name in who.uses and who.uses[name].per in CARRIED]


@lru_cache(maxsize=4096)
def is_hostile(ability: Ability) -> bool:
    return ability.whom in ("enemy", "area", "all enemies") or needs_a_target(ability) or is_violent(ability)


@lru_cache(maxsize=4096)
def heals(ability: Ability) -> bool:
    return any(isinstance(step, Act) and step.kind == "heal" for step in every_step(ability.steps))


def takes_the_turns_slot(ability: Ability) -> bool:
    """A bot casts at most one spell with a slot in a turn."""
    return ability.needs_slot and ability.level is not None and ability.cost in IN_TURN


def keenness(ability: Ability, again: bool) -> float:
    """What its worth is multiplied by."""
    factor = (LASTING if ability.repeats and not again else 1) / max(1, ability.legendary)
    return factor / WORTH_A_SLOT if ability.needs_slot and not again else factor


def unplayed(state: State) -> list[tuple[Combatant, Ability]]:
    """What bots leave out, once for each kind, the weightiest first. A choice among variants counts as played."""
    appraiser, found = Appraiser(state), []
    for who in {each.kind_key: each for each in reversed(state.combatants.values()) if not each.gone}.values():
        played = {*usable(state, appraiser, who), *presettable(state, who)}
        names = {each.name.partition(" (")[0] for each in played}
        for ability in state.abilities_of(who):
            by_itself = ability.is_trait and ability.played and (state.zones or not _needs_a_map(ability))
            idle = ability.takes or ability.of_the_rules or ability.name.partition(" (")[0] in names
            if not (by_itself or idle or " (" in ability.name):
                found.append((who, ability))
    return sorted(found, key=lambda each: -_weight(each[1]))


def _is_a_hazard(ability: Ability) -> bool:
    """It lies in wait, and who walks into it is for the GM to say. A bot would use it in every turn, at no cost."""
    return ability.repeats == "free" and not ability.concentration


def _banishes(appraiser: Appraiser, ability: Ability) -> bool:
    """It puts a target beyond all harm, which bots would go on attacking."""
    labels = (step.label for step in every_step(ability.steps) if isinstance(step, PutOn) and not step.on_self)
    return any((it.kind, it.word) == ("immune", "all") for label in labels for it in appraiser.modifiers_of(label))


def _has_worth(appraiser: Appraiser, ability: Ability) -> bool:
    steps = every_step(ability.steps)
    return not takes_an_amount(ability) and any(
        (isinstance(step, Act) and step.kind in VALUED)
        or (
            isinstance(step, PutOn)
            and (step.damage or any(it.kind in SHARES for it in appraiser.modifiers_of(step.label)))
        )
        for step in steps
    )


def _needs_a_map(trait: Ability) -> bool:
    return bool(trait.trigger) and (trait.whom in AREAS or trait.trigger == "at enemy turn start")


def _weight(ability: Ability) -> int:
    """A spell's level. What is no spell but is rationed, or has figures, is taken for a middling one."""
    if ability.level is not None:
        return ability.level
    return 5 if ability.limit or ability.steps or ability.cost in ("legendary", "lair") else 1
