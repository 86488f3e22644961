"""Which traits and reactions a moment sets off. None of them ever makes the fight wait for a yes or no."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.ability import Ability, Act, AnyStep, Trigger
from fracas.model.combatant import Combatant
from fracas.model.effect import Effect
from fracas.model.events import CalledSet, EffectEnded, Noted
from fracas.model.links import linked
from fracas.model.meaning import plain_name
from fracas.model.rule import Rule
from fracas.model.state import Call, State
from fracas.model.uses import is_preset
from fracas.model.zones import ENGAGED
from fracas.rules.abilities import paying
from fracas.rules.abilities.meanings import GRANTED
from fracas.rules.abilities.situation import CALM, Situation, hindrance, holds, in_force

FOR_THE_FALLEN: tuple[Trigger, ...] = ("on death", "when dropping", "when hit", "when damaged", "when failing a save")


class Due(NamedTuple):
    """An ability whose trigger has come, and that can be paid for."""

    ability: Ability
    doing: do.Doing
    other: str
    call: Call | None = None
    effect: Effect | None = None  # that grants it
    near: tuple[str, ...] = ()  # those beside its owner, who may be about to die and lose its links

    def acts(self, *kinds: str) -> tuple[Act, ...]:
        """Its steps of those kinds, less any that hang on a save."""
        return tuple(step for step in self.ability.steps if isinstance(step, Act) and step.kind in kinds)


def due(
    state: State,
    who_id: str,
    trigger: Trigger,
    situation: Situation,
    matters: Callable[[Due], bool] | None = None,
) -> Iterator[Due]:
    """One at a time, since each may spend what the next needs. A preset is passed over unless it `matters`."""
    if not state.abilities:
        return
    for ability, effect in _with_trigger(state, state.combatants[who_id], trigger):
        who = state.combatants[who_id]
        call = _call_for(state, who, ability, situation.other)
        if not (_is_able(state, who, ability) and (call or not ability.chosen or is_preset(who, ability))):
            continue
        if ability.in_melee and "melee" not in situation.facts:
            continue
        if not holds(state, who, ability.when, situation, effect):
            continue
        level = effect.slot if effect else 0
        doing = paying.doing_of(who, ability, call.level if call else level)
        inherited = sorted(each for each in situation.facts if each not in ("magic", "spell", "magical"))
        doing = replace(doing, facts=(*doing.facts, *inherited), damage=situation.damage)
        found = Due(ability, doing, situation.other, call, effect, tuple(linked(state, who_id, "ally", *ENGAGED)))
        wanted = matters is None or (call and call.regardless) or matters(found)
        if wanted and not paying.lack(state, who, ability, doing):
            yield found


def _with_trigger(state: State, who: Combatant, trigger: Trigger) -> list[tuple[Ability, Effect | None]]:
    found: list[tuple[Ability, Effect | None]] = [(each, None) for each in state.abilities_of(who)]
    if state.effects:
        for held in in_force(state, who, CALM, "grants"):
            if granted := state.abilities.get(plain_name(held.modifier.word) + GRANTED):
                found.append((granted, held.effect))
    return [(ability, effect) for ability, effect in found if ability.trigger == trigger]


def _call_for(state: State, who: Combatant, ability: Ability, other: str) -> Call | None:
    mine = (each for each in state.called if each.who == who.id and each.name == plain_name(ability.name))
    return next((each for each in mine if each.other in ("", other)), None)


def _is_able(state: State, who: Combatant, ability: Ability) -> bool:
    if ability.cost == "reaction":
        silenced = ability.level is not None and hindrance(state, who, "no spells")
        return who.standing and not silenced
    if ability.test:
        return who.standing and not hindrance(state, who, "no reactions")
    if who.status == "fled":
        return False
    return who.standing or ability.trigger in FOR_THE_FALLEN or (ability.even_at_zero and not who.gone)


def fire(state: State, found: Due) -> Rule[None]:
    """Announce it and pay for it. Its caller plays what changes the moment, and hands the rest to `rest_of`."""
    who, ability = state.combatants[found.doing.source], found.ability
    if found.call:
        yield CalledSet(tuple(each for each in state.called if each != found.call))
    left = yield from paying.pay(state, ability, found.doing)
    yield Noted(f"{paying.announced(who, ability, found.doing)}{left}.", (who.id,))
    if found.effect:
        yield from use_up(state, (found.effect.key,))


def rest_of(found: Due, played: tuple[AnyStep, ...] = ()) -> Rule[None]:
    """The job for its other steps and its note, if it has any."""
    ability = replace(found.ability, steps=tuple(each for each in found.ability.steps if each not in played))
    if ability.steps or ability.attack or ability.lasts or ability.note or ability.by_hand:
        yield do.SetOff(found.doing, ability, found.other, found.near)


def set_off(state: State, who_id: str, trigger: Trigger, situation: Situation = CALM) -> Rule[None]:
    """For a moment that nothing can change."""
    for found in due(state, who_id, trigger, situation):
        yield from fire(state, found)
        yield from rest_of(found)


def use_up(state: State, keys: tuple[str, ...]) -> Rule[None]:
    """End those of these effects that are good for one use."""
    for key in dict.fromkeys(keys):
        if effect := state.effects.get(key):
            once = in_force(state, state.combatants[effect.on], CALM, "ends once used")
            if any(each.effect and each.effect.key == key for each in once):
                yield EffectEnded(key, "it is used")
