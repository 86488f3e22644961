"""The traits and reactions that change a hit as it comes: a higher armour class, less damage, not dropping."""

from fracas.model.ability import Ability, AnyStep, PutOn, Saving
from fracas.model.combatant import Combatant
from fracas.model.events import Noted
from fracas.model.marks import private
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.rules.abilities import triggers
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.meanings import Held, meaning_of
from fracas.rules.abilities.modifiers import armour_added
from fracas.rules.abilities.natural import rolled
from fracas.rules.abilities.situation import Situation, holds
from fracas.rules.abilities.triggers import Due
from fracas.rules.combat import lasting, proving, saves


def as_hit(state: State, who_id: str, situation: Situation, margin: int | None) -> Rule[list[Due] | None]:
    """None if the hit is turned, or else those that will lessen its damage.

    `margin` is by how much the roll beat their armour, or None if no armour could have stopped it.
    """
    if not state.abilities:
        return []

    def turns(found: Due) -> bool:
        return margin is not None and _guard(state, found, situation) > margin

    for found in triggers.due(state, who_id, "when hit", situation, turns):
        if (guard := _guard(state, found, situation)) <= 0:
            continue
        turned = turns(found)
        yield from triggers.fire(state, found)
        yield from triggers.rest_of(found, (yield from _put_on_self(state, found)))
        if turned:
            yield Noted(f"So it misses {state.combatants[who_id]}.", (who_id,))
            return None
        margin = None if margin is None else margin - guard
    lessening, tested = [], False
    for found in triggers.due(state, who_id, "when hit", situation):
        if _guard(state, found, situation) > 0:  # it had its chance above
            continue
        if tested and found.ability.test:  # a blow is dodged or parried, never both
            continue
        tested |= bool(found.ability.test)
        yield from triggers.fire(state, found)
        if not (yield from proving.passes(state, found.ability, found.doing)):
            continue
        played = yield from _put_on_self(state, found)
        yield from triggers.rest_of(found, (*played, *found.acts("halve", "reduce", "stop")))
        if found.acts("stop"):
            yield Noted(f"So it does {state.combatants[who_id]} no harm.", (who_id,))
            return None
        lessening.append(found)
    return lessening


def own_effects(ability: Ability) -> tuple[PutOn, ...]:
    own = ability.whom in ("", "self")
    return tuple(step for step in ability.steps if isinstance(step, PutOn) and (own or step.on_self))


def _guard(state: State, found: Due, situation: Situation) -> int:
    """What it would add to its owner's armour class."""
    who = state.combatants[found.doing.source]
    modifiers = list(found.ability.modifiers)
    for step in own_effects(found.ability):
        if not state.has_effect(who.id, step.label) and (meaning := meaning_of(state, step.label)):
            modifiers += meaning.modifiers
    return armour_added(state, who, [Held(each, "") for each in modifiers if holds(state, who, each.when, situation)])


def _put_on_self(state: State, found: Due) -> Rule[tuple[AnyStep, ...]]:
    """At once, so that they count against this very hit and the next ray of the same spell."""
    steps = own_effects(found.ability)
    for step in steps:
        yield from lasting.put_on(state, found.doing, step, [found.doing.source])
    return steps


def as_damaged(state: State, who_id: str, dealt: dict[str, int], situation: Situation) -> Rule[dict[str, int]]:
    """For those that lessen damage, or put on a resistance to it. The others wait until it has been taken."""
    for found in triggers.due(state, who_id, "when damaged", situation):
        if comes_first(found):
            yield from triggers.fire(state, found)
            played = yield from _put_on_self(state, found)
            yield from triggers.rest_of(found, (*played, *found.acts("halve", "reduce")))
            dealt = yield from lessened(state, dealt, [found])
    return dealt


def comes_first(found: Due) -> bool:
    return bool(found.acts("halve", "reduce") or (found.ability.chosen and own_effects(found.ability)))


def lessened(state: State, dealt: dict[str, int], lessening: list[Due]) -> Rule[dict[str, int]]:
    for found in lessening:
        who = state.combatants[found.doing.source]
        for step in found.acts("halve", "reduce"):
            total = sum(dealt.values())
            if step.kind == "halve":
                dealt = scaled(dealt, total // 2)
                continue
            less, working = yield from rolled(who, Figures(who, found.doing).amount(step), found.ability.name)
            yield Noted(f"{who} takes less damage{private(f', by {working}', who.id)}.", (who.id,))
            dealt = scaled(dealt, max(0, total - max(0, less)))
    return dealt


def scaled(dealt: dict[str, int], total: int) -> dict[str, int]:
    """Each type keeps its proportion, and the first takes what rounding leaves."""
    whole, first = sum(dealt.values()), next(iter(dealt))
    shares = {damage_type: amount * total // whole if whole else 0 for damage_type, amount in dealt.items()}
    return shares | {first: shares[first] + total - sum(shares.values())}


def as_dropping(state: State, who: Combatant, situation: Situation) -> Rule[int]:
    """The hit points at which something keeps them, or 0."""
    for found in triggers.due(state, who.id, "when dropping", situation):
        yield from triggers.fire(state, found)
        if not (stays := found.acts("survive")):
            yield from triggers.rest_of(found)
            continue
        tests = tuple(each for each in found.ability.steps if isinstance(each, Saving))
        passed = True
        for test in tests:
            passed &= (yield from saves.against(state, found.doing, test, [who]))[who.id].passed
        if passed:
            yield from triggers.rest_of(found, (*stays, *tests))
            return max(1, min(who.max_hp or 1, Figures(who, found.doing).number(stays[0].amount)))
    return 0
