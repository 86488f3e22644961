"""Play an ability that has been paid for, whether someone used it or a trigger set it off."""

import re
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from fracas.dice.formula import d20
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.ability import AREAS, Ability, Act, PutOn, Saving, damage_in, every_step
from fracas.model.combatant import UNARMED, Combatant, Weapon
from fracas.model.effect import effect_key
from fracas.model.errors import Refused
from fracas.model.events import Noted
from fracas.model.links import linked
from fracas.model.notation import ability_text
from fracas.model.rule import Rule, ask, find, roll_of
from fracas.model.state import State
from fracas.model.text import private
from fracas.model.zones import ENGAGED, ZONE_FEET
from fracas.rules.abilities import triggers
from fracas.rules.abilities.figures import Figures, spell_attack, spell_mod
from fracas.rules.abilities.modifiers import typed
from fracas.rules.abilities.situation import Situation, holds
from fracas.rules.actions import sifting
from fracas.rules.actions.aiming import Aim, times_of
from fracas.rules.combat import landing, lasting, saves
from fracas.rules.combat.landing import Impact, Playing
from fracas.rules.combat.strike import Manner, strike
from fracas.rules.engine.weapons import find_weapon
from fracas.rules.space.reach import out_of_reach
from fracas.rules.turns import effects, holding

ANSWERS = ("halve", "reduce", "succeed", "reroll", "survive", "counter", "counter by level", "stop", "tip")
ANY_WEAPON = "any weapon"
FAR = 1_000  # feet, for a ranged attack that gives no range
COUNTER_DC = 10  # and the level of the spell


def marker(who: Combatant, ability: Ability) -> str:
    """The key of the effect by which an ability stays on its user."""
    return effect_key(who.id, ability.name)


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


def set_off(state: State, job: do.SetOff) -> Rule[None]:
    if job.depth >= limits.CHAIN:
        cause = f"at most {limits.CHAIN} triggers may set each other off in a row"
        yield Noted(f"{job.ability.name} goes no further: {cause}.", secret=True)
    else:
        yield from _at_depth(_set_off(state, job), job.depth + 1)


def land_later(state: State, job: do.Land) -> Rule[None]:
    return _at_depth(landing.land_later(state, job), job.depth)


def _at_depth(rule: Rule[None], depth: int) -> Rule[None]:
    """The same rule, with whatever it sets off marked as that far down a chain of triggers."""
    answer = None
    with suppress(StopIteration):
        while True:
            item = rule.send(answer)
            answer = yield replace(item, depth=depth) if isinstance(item, do.SetOff | do.Land) else item


def _set_off(state: State, job: do.SetOff) -> Rule[None]:
    who, ability = find(state, job.doing.source), job.ability
    at_the_other = ability.trigger in ("when I hit", "at enemy turn start", "when an enemy casts") or attacks(ability)
    around = ability.whom in AREAS and ability.trigger != "at enemy turn start"
    if around and not state.zones:
        yield Noted(f"Say whom it takes: `{who}: use {ability.name} on NAMES`.", secret=True)
        return
    if around:
        targets = _around(state, who, ability, job.near)
    elif ability.whom in ("attacker", "enemy", "creature") or (at_the_other and ability.whom != "self"):
        targets = (job.other,) if job.other in state.combatants else ()
        if not targets:
            yield Noted(f"Nobody is known to have set it off. Say `{who}: use {ability.name} on NAME`.", secret=True)
            return
    else:
        targets = (who.id,)
    yield from play(state, ability, job.doing, Aim(targets, blind=around), do.Using(ability.name))


def _around(state: State, who: Combatant, ability: Ability, were_near: tuple[str, ...]) -> tuple[str, ...]:
    """`were_near` are those beside one who has died, and so lost its links."""
    near = {*linked(state, who.id, "ally", *ENGAGED), *were_near}
    wide = (ability.range or 0) >= ZONE_FEET
    return tuple(
        each.id
        for each in state.combatants.values()
        if (each.id in near or (wide and each.zone == who.zone)) and each.id != who.id and not each.gone
        if ability.whom == "area" or (each.side == who.side) == (ability.whom == "all allies")
    )


def countered(state: State, doing: do.Doing) -> Rule[bool]:
    """Give the caster's enemies their chance. A preset is not wasted on a cantrip, and nobody answers the unseen."""
    caster = state.combatants[doing.source]
    if caster.hidden or not any(each.trigger == "when an enemy casts" for each in state.abilities.values()):
        return False
    situation = Situation(frozenset(doing.facts), caster.id)
    for enemy in [each for each in state.combatants.values() if each.side != caster.side and each.abilities]:
        for found in triggers.due(
            state, enemy.id, "when an enemy casts", situation, lambda it: bool(doing.slot or it.call)
        ):
            yield from triggers.fire(state, found)
            answers = tuple(step for step in found.ability.steps if counters(step))
            yield from triggers.rest_of(found, answers)
            for step in answers:
                if (yield from _stops(state, found.doing, step, doing)):
                    yield Noted(f"{caster}'s {doing.name} is countered.", (caster.id,))
                    return True
    return False


def counters(step: Act | PutOn | Saving) -> bool:
    return any(isinstance(each, Act) and each.kind.startswith("counter") for each in every_step((step,)))


def _stops(state: State, answer: do.Doing, step: Act | PutOn | Saving, spell: do.Doing) -> Rule[bool]:
    caster, who = state.combatants[spell.source], state.combatants[answer.source]
    if isinstance(step, Saving):
        return not (yield from saves.against(state, answer, step, [caster]))[caster.id].passed
    if not (isinstance(step, Act) and step.kind == "counter by level") or answer.slot >= spell.slot:
        return True
    dc = COUNTER_DC + spell.slot
    result = yield from ask(roll_of(who, "check", d20(0, spell_mod(who)), f"check to counter {spell.name}", True))
    yield Noted(f"{who} tries to counter it: {result.working}{private(f', needing {dc}', who.id)}.", (who.id,))
    return result.total >= dc
