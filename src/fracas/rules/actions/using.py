"""Play an ability that has been paid for, whether someone used it or a trigger set it off."""

import re
from functools import lru_cache

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.ability import Ability, Act, PutOn, Saving, damage_in, every_step
from fracas.model.combatant import UNARMED, Combatant, Weapon
from fracas.model.errors import Refused
from fracas.model.events import Noted
from fracas.model.notation import ability_text
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.rules.abilities.figures import Figures, spell_attack
from fracas.rules.abilities.modifiers import typed
from fracas.rules.abilities.situation import Situation, holds
from fracas.rules.actions import sifting
from fracas.rules.actions.aiming import Aim, times_of
from fracas.rules.combat import landing, lasting
from fracas.rules.combat.landing import Impact, Playing
from fracas.rules.combat.strike import Manner, strike
from fracas.rules.engine.weapons import find_weapon
from fracas.rules.space.reach import out_of_reach
from fracas.rules.turns import effects, holding

ANSWERS = ("halve", "reduce", "succeed", "reroll", "survive", "counter", "counter by level", "stop", "tip")
ANY_WEAPON = "any weapon"
FAR = 1_000  # feet, for a ranged attack that gives no range
COUNTER_DC = 10  # and the level of the spell


def acts_of(ability: Ability, *kinds: str) -> list[Act]:
    return [step for step in every_step(ability.steps) if isinstance(step, Act) and step.kind in kinds]


def only_answers(ability: Ability) -> bool:
    """Whether it can do nothing but change something as it happens."""
    return bool(ability.trigger and (ability.modifiers or acts_of(ability, *ANSWERS)))


def attacks(ability: Ability) -> bool:
    return bool(ability.attack or acts_of(ability, "attack with"))


def is_violent(ability: Ability) -> bool:
    return attacks(ability) or bool(damage_in(tuple(every_step(ability.steps))))


@lru_cache(maxsize=4096)
def takes_an_amount(ability: Ability) -> bool:
    return bool(re.search(r"\bamount\b", ability_text(replace(ability, note=""))))


def play(state: State, ability: Ability, doing: do.Doing, aim: Aim, how: do.Using, again: bool = False) -> Rule[None]:
    source = doing.source
    if ability.concentration and not again and ability.trigger != "when I hit":
        yield from effects.break_concentration(state, source)
    if ability.lasts and not again:
        yield from lasting.put_on(state, doing, PutOn(ability.name, ability.lasts), [source])
    if state.memory.holders and is_violent(ability):
        yield from holding.when_violent(state, source)
    if len([who for who in state.those(aim.targets) if not who.hidden] or aim.targets) == 1:
        doing = replace(doing, facts=(*doing.facts, "alone"))
    targets = yield from sifting.taken(state, ability, doing, aim)
    if ability.times and targets:
        count = times_of(state.combatants[source], ability, doing)
        targets = sorted((targets[each % len(targets)] for each in range(count)), key=targets.index)
    if attacks(ability):
        yield from _attack(state, ability, doing, (yield from _in_sight(state, targets)) if aim.blind else targets, how)
    elif ability.times:
        for target in targets:
            if not state.combatants[target].gone:
                yield from landing.land(state, [Playing(doing, ability.steps)], [target])
    elif targets or aim.blind:
        yield from landing.land(state, [Playing(doing, ability.steps)], targets)
    elif not aim.targets:
        own = tuple(step for step in ability.steps if not isinstance(step, Saving) and step.on_self)
        yield from landing.land(state, [Playing(doing, own)], [])
    yield from landing.show_note(state, source, ability)


def _in_sight(state: State, caught: list[str]) -> Rule[list[str]]:
    """An attack roll at one who merely stands in the area would give them away."""
    for who in state.those(caught):
        if who.hidden:
            yield Noted(f"{who} is hidden, so is not attacked unless you name them.", secret=True)
    return [who.id for who in state.those(caught) if not who.hidden]


def _attack(state: State, ability: Ability, doing: do.Doing, targets: list[str], how: do.Using) -> Rule[None]:
    manner = Manner(typed(how.edge, how.flat, how.bonus, how.dice), reacting=bool(ability.trigger))
    swings = [step for step in ability.steps if isinstance(step, Act) and step.kind == "attack with"]
    others = tuple(step for step in ability.steps if step not in swings)
    if swings:
        yield from landing.land(state, [Playing(doing, others)], targets)
    for target_id in targets:
        if not swings and not state.combatants[target_id].gone:
            yield from _own_attack(state, ability, doing, state.combatants[target_id], manner)
        for swing in swings:
            who, target = state.combatants[doing.source], state.combatants[target_id]
            if not target.gone and holds(state, who, swing.when, Situation(frozenset(doing.facts), target.id)):
                yield from strike(state, who, target, weapon_named(state, who, target, swing.word), manner)


def weapon_named(state: State, who: Combatant, target: Combatant, name: str) -> Weapon:
    """The GM rules on an attack that is not on the sheet."""
    if name == ANY_WEAPON:
        reaching = [each for each in who.weapons if not out_of_reach(state, who, target, each)]
        return (reaching or who.weapons or [UNARMED])[0]
    try:
        return find_weapon(who, name)
    except Refused:
        return UNARMED


def as_a_weapon(who: Combatant, ability: Ability, doing: do.Doing) -> Weapon:
    bonus = Figures(who, doing).number(ability.bonus) if ability.bonus else spell_attack(who)
    return Weapon(ability.name, bonus, range=(ability.range or FAR) if ability.attack == "ranged" else 0, rider=ability)


def _own_attack(state: State, ability: Ability, doing: do.Doing, target: Combatant, manner: Manner) -> Rule[None]:
    who = state.combatants[doing.source]
    hit = yield from strike(state, who, target, as_a_weapon(who, ability, doing), replace(manner, doing=doing))
    if not hit and ability.half_on_miss:
        yield from landing.land(
            state, [Playing(doing, tuple(damage_in(ability.steps)))], [target.id], Impact(halved=True)
        )
