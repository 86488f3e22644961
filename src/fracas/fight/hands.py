"""For the GM: everything that someone could play, each as a card."""

from typing import Literal

from fracas.fight.cards import card_of
from fracas.model import commands as do
from fracas.model.ability import AREAS, Ability, Saving, damage_in, every_step
from fracas.model.combatant import GM, UNARMED, Combatant, Weapon
from fracas.model.errors import Refused
from fracas.model.hand import Hand, Play, Score
from fracas.model.notation import weapon_text
from fracas.model.rule import HOW_TO_FORCE
from fracas.model.state import State
from fracas.model.stats import ABILITIES, modifier
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.paying import doing_of
from fracas.rules.actions import attack, costs, legendary, using
from fracas.rules.book import check
from fracas.rules.combat import lasting
from fracas.rules.engine import waiting
from fracas.rules.turns.swings import swings_with
from fracas.views.wording import Eyes

MULTIATTACK = "Multiattack"


def hand_of(state: State, who: Combatant) -> Hand:
    abilities = [_ability(state, who, each) for each in state.abilities_of(who)]
    scores = [_score(who, name) for name in ABILITIES if name in who.stats]
    return Hand(who.name, [*attack_plays(state, who), *abilities], scores)


def _score(who: Combatant, name: str) -> Score:
    save = who.stats.get(f"{name}_save")
    return Score(name, int(who.stats[name]), modifier(who, name), None if save is None else int(save))


def targets_of(state: State, who: Combatant) -> list[Combatant]:
    """Whom an attack could be meant for. Enemies come first, and of each side those who stand."""
    others = [each for each in state.combatants.values() if each.id != who.id and not each.gone]
    others = [each for each in others if "lair" not in each.flags]
    return sorted(others, key=lambda each: (each.side == who.side, not each.standing))


def refusal(state: State, job: do.Attack) -> str:
    """Why it can't be made now, or nothing."""
    if condition := costs.hindering(state, job):
        return f"{state.combatants[job.actor].name} is {condition}."
    try:
        waiting.check_free(state, job)
        check(state, job)
    except Refused as refused:
        return Eyes(state, "gm").say(refused.cause).removesuffix(HOW_TO_FORCE)
    return ""


def attack_plays(state: State, who: Combatant) -> list[Play]:
    enemies = [each for each in targets_of(state, who) if each.side != who.side]
    plays = [_weapon(state, who, each, enemies) for each in who.weapons or (UNARMED,)]
    target, why_not = _open_to(state, who, "", enemies)
    swings = attack.routine(state, who, target) if target else []
    begun = who.spent.swung if attack.has_swing_left(state, who) else ()
    if len(begun) + len(swings) < 2:
        return plays
    names = [each.name or "attack" for each in swings]
    figures = [name if names.count(name) == 1 else f"{name} ×{names.count(name)}" for name in dict.fromkeys(names)]
    whole = Play(
        kind="multiattack",
        name=MULTIATTACK,
        text=", ".join(figures),
        figures=figures,
        does=_does(swings[0]),
        swings=(len(swings), len(begun) + len(swings)),
        why_not=why_not,
    )
    return [whole, *plays]


def _open_to(state: State, who: Combatant, weapon: str, enemies: list[Combatant]) -> tuple[Combatant | None, str]:
    """The first enemy that can be attacked so; or else the first of all, and why not."""
    refusals = []
    for each in enemies:
        if not (why_not := refusal(state, do.Attack(who.id, each.id, weapon))):
            return each, ""
        refusals.append(why_not)
    return (enemies[0], refusals[0]) if enemies else (None, "No enemy is left.")


def _does(weapon: Weapon) -> Literal["melee", "ranged"]:
    return "ranged" if weapon.range else "melee"


def _weapon(state: State, who: Combatant, weapon: Weapon, enemies: list[Combatant]) -> Play:
    most = swings_with(state, who, weapon)
    swung = who.spent.swung.count(weapon.name) if attack.has_swing_left(state, who) else 0
    figures = ("" if weapon.bonus is None else f"{weapon.bonus:+}", _amount(weapon.damage, weapon.damage_type))
    return Play(
        kind="attack",
        name=weapon.name,
        text=weapon_text(weapon).removeprefix(weapon.name).strip(),
        figures=[each for each in figures if each],
        damage_type=weapon.damage_type,
        does=_does(weapon),
        swings=(max(0, most - swung), most) if most > 1 else None,
        why_not=_open_to(state, who, weapon.name, enemies)[1],
        legendary=legendary.is_one(state, do.Attack(who.id, "", weapon.name)),
    )


def _amount(dice: str, word: str) -> str:
    return f"{dice.replace(' ', '')} {word}".strip()


def _ability(state: State, who: Combatant, ability: Ability) -> Play:
    card, doing = card_of(state, who, ability, GM), doing_of(who, ability)
    figures, steps = Figures(who, doing), tuple(every_step(ability.steps))
    harms = damage_in(steps)
    heals = using.acts_of(ability, "heal")
    shown = [f"{using.as_a_weapon(who, ability, doing).bonus:+}"] if ability.attack else []
    for step in [each for each in steps if isinstance(each, Saving)][:1]:
        save = lasting.save_of(figures, step.stat, step.dc)
        shown.append(save.stat if save.dc is None else f"{save.stat} {save.dc}")
    if not card.takes_amount:
        shown += [_amount(figures.amount(each), each.word) for each in (harms or heals)[:1]]
    return Play(
        kind="ability",
        name=ability.name,
        text=card.text,
        figures=shown,
        damage_type=harms[0].word if harms else "",
        does=_ability_does(ability, bool(heals) and not harms),
        why_not=card.why_not.removesuffix(HOW_TO_FORCE),
        card=card,
    )


def _ability_does(ability: Ability, heals: bool) -> Literal["melee", "area", "heal", "spell", "feature"]:
    if heals:
        return "heal"
    if ability.whom in AREAS:
        return "area"
    if ability.level is not None:
        return "spell"
    return "melee" if using.attacks(ability) else "feature"
