"""For the GM: each target of one card, with the chance of each roll and what modifies it."""

from typing import Literal

from fracas.fight.cards import card_of
from fracas.fight.hands import attack_plays, refusal, targets_of
from fracas.model import commands as do
from fracas.model.ability import AREAS, Ability, Saving, damage_in
from fracas.model.combatant import GM, Combatant
from fracas.model.hand import Aiming, PlayKind, Prospect, Roll
from fracas.model.rule import HOW_TO_FORCE
from fracas.model.sheet import Target
from fracas.model.state import State
from fracas.rules.abilities.modifiers import EDGES, typed
from fracas.rules.abilities.paying import doing_of
from fracas.rules.actions import aiming, attack, using
from fracas.rules.combat import chances, saves
from fracas.rules.combat.exchange import Swing
from fracas.rules.combat.strike import Manner, swing_of
from fracas.rules.space import reach


def aiming_of(state: State, who: Combatant, kind: PlayKind | None, name: str, edge: int) -> Aiming | None:
    """With no kind, it is their first attack that can be made. None if they have no such card."""
    if kind == "ability":
        ability = next((each for each in state.abilities_of(who) if each.name == name), None)
        return Aiming(who.name, kind, name, _of_an_ability(state, who, ability, edge)) if ability else None
    plays = [each for each in attack_plays(state, who) if not kind or (each.kind, each.name) == (kind, name)]
    if not plays:
        return None
    play = min(plays, key=lambda each: bool(each.why_not))
    weapon = None if play.kind == "multiattack" else play.name
    prospects = [_of_an_attack(state, who, each, weapon, edge) for each in targets_of(state, who)]
    return Aiming(who.name, play.kind, play.name, prospects)


def _of_an_attack(state: State, who: Combatant, target: Combatant, weapon: str | None, edge: int) -> Prospect:
    """`weapon` is None for all the swings of a multiattack."""
    names = [each.name for each in attack.routine(state, who, target)] if weapon is None else [weapon]
    jobs = [do.Attack(who.id, target.id, name, edge) for name in dict.fromkeys(names)]
    kind: Literal["ally", "enemy"] = "ally" if target.side == who.side else "enemy"
    rolls = [_attack_roll(state, attack.preview(state, job)) for job in jobs]
    return Prospect(target.name, kind, refusal(state, jobs[0]), rolls, [])


def _attack_roll(state: State, swing: Swing) -> Roll:
    reasons, ground = list(swing.modifiers.reasons), reach.ground(state, swing.who, swing.target, swing.weapon)
    if ground.edge or ground.bonus:
        reasons.append(f"{EDGES[ground.edge] if ground.edge else f'{ground.bonus:+}'}: a shot into a melee")
    if swing.cover:
        reasons.append("cover")
    if swing.who.aiming:
        reasons.append("advantage: aiming")
    return Roll("attack", swing.weapon.name, chances.to_hit(state, swing), reasons)


def _of_an_ability(state: State, who: Combatant, ability: Ability, edge: int) -> list[Prospect]:
    people = {each.name: each for each in state.combatants.values()}
    zones = {each.name: each.id for each in state.zones.values()}

    def prospect(target: Target) -> Prospect:
        is_zone = target.kind == "zone"
        rolls = [] if is_zone else _rolls(state, who, ability, people[target.name], edge)
        spot = zones[target.name] if is_zone else people[target.name].id
        takes = _caught(state, who, ability, spot) if zones and ability.whom in AREAS and not target.why_not else []
        return Prospect(target.name, target.kind, target.why_not.removesuffix(HOW_TO_FORCE), rolls, takes)

    return [prospect(each) for each in card_of(state, who, ability, GM).targets]


def _caught(state: State, who: Combatant, ability: Ability, spot: str) -> list[str]:
    how = do.Using(ability.name, (spot,))
    aim = aiming.aim(state, do.Cast(who.id, "use", ability.name, using=how), how, ability, doing_of(who, ability))
    return [each.name for each in state.those(aim.targets)]


def _rolls(state: State, who: Combatant, ability: Ability, target: Combatant, edge: int) -> list[Roll]:
    doing = doing_of(who, ability)
    weapons = [using.weapon_named(state, who, target, each.word) for each in using.acts_of(ability, "attack with")]
    swings = [swing_of(state, who, target, each, Manner(typed(edge))) for each in dict.fromkeys(weapons)]
    if ability.attack and not swings:
        own = using.as_a_weapon(who, ability, doing)
        swings = [swing_of(state, who, target, own, Manner(typed(edge), doing=doing))]
    rolls = [_attack_roll(state, each) for each in swings]
    for index, step in enumerate(ability.steps):
        if isinstance(step, Saving):
            types = tuple(each.word for each in damage_in(ability.steps[:index]))
            save, situation = saves.called_for(state, doing, step, types)
            chance, modifiers = chances.to_fail(state, target, save, situation)
            reasons = [f"fails: {modifiers.fails}"] if modifiers.fails else list(modifiers.reasons)
            rolls.append(Roll("save", save.stat if save.dc is None else f"{save.stat} {save.dc}", chance, reasons))
    return rolls
