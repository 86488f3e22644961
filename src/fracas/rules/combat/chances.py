"""The chance that a swing hits or a save fails, before any reaction or spare die. None where it can't be counted."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.books.weapons import bare_hands
from fracas.dice.spread import Spread, TooWide, combined, spread
from fracas.model.combatant import UNARMED, Combatant
from fracas.model.effect import Save
from fracas.model.questions import Result
from fracas.model.state import State
from fracas.model.zones import COVER
from fracas.rules.abilities.modifiers import Modifiers, for_save, typed
from fracas.rules.abilities.situation import Situation
from fracas.rules.combat import hitting, opposed, percentile
from fracas.rules.combat.checks import checks_of, passed
from fracas.rules.combat.exchange import Swing
from fracas.rules.combat.saves import with_modifiers


def to_hit(state: State, swing: Swing) -> float | None:
    rules = rule_set_of(state)
    if state.options.get("auto_hit") == "true" or swing.modifiers.sure:
        return 1.0
    if swing.weapon == UNARMED:
        swing = replace(swing, weapon=bare_hands(rules))
    count = MECHANISMS.get(rules.attacks.mechanism)
    try:
        return count(state, swing) if count and swing.weapon != UNARMED else None
    except TooWide:
        return None


def to_fail(state: State, who: Combatant, save: Save, situation: Situation) -> tuple[float | None, Modifiers]:
    """With what modifies the save."""
    modifiers = for_save(state, who, (save.stat, ""), situation, typed(0, bonus=save.bonus))
    if modifiers.fails:
        return 1.0, modifiers
    checks, save = checks_of(state, save), with_modifiers(save, modifiers)
    if not (dice := checks.save(who, save, "").dice):
        return None, modifiers
    try:
        totals = spread(dice)
    except TooWide:
        return None, modifiers
    failing = (each for total, each in totals.items() if not passed(checks.short(who, save, Result(float(total)))))
    return sum(failing), modifiers


@lru_cache(maxsize=64)
def _kept(dice: str, edge: int) -> Spread:
    """The higher of two rolls for an edge of 1, and the lower for -1."""
    if not edge:
        return spread(dice)
    return combined([spread(dice)] * 2, max if edge > 0 else min)


def _added(modifiers: Modifiers) -> Spread:
    return spread(f"0 {modifiers.dice}")


def _by_d20(state: State, swing: Swing) -> float:
    short = hitting.armour_against(swing) - hitting.bonus_of(state, swing)
    sure_on = swing.modifiers.critical_on if rule_set_of(state).attacks.criticals else 20
    return sum(
        chance * more_chance
        for face, chance in _kept("d20", swing.edge).items()
        for more, more_chance in _added(swing.modifiers).items()
        if face > 1 and (face >= sure_on or face + more >= short)
    )


def _by_percentile(state: State, swing: Swing) -> float:
    most = percentile.needed(state, swing)
    return sum(
        chance * more_chance
        for roll, chance in _kept("d100", -swing.edge).items()
        for more, more_chance in _added(swing.modifiers).items()
        if roll <= most + more
    )


def _by_opposing(state: State, swing: Swing) -> float:
    mine, theirs = opposed.sides(state, swing)
    if theirs is None:
        skill = mine.bonus - swing.modifiers.armour - (COVER if swing.cover else 0)
        unaware = _throws(mine._replace(bonus=0))
        return sum(chance for each, chance in unaware if opposed.catches_unaware(each, skill))
    defences = [(each.rank, each.natural, chance) for each, chance in _throws(theirs)]
    return sum(
        chance * their_chance
        for attack, chance in _throws(mine)
        for rank, natural, their_chance in defences
        if attack.rank > rank or attack.natural == natural == opposed.FUMBLE
    )


def _throws(side: opposed.Side) -> list[tuple[opposed.Thrown, float]]:
    return [
        (opposed.Thrown(int(natural), int(natural + side.bonus + more), ""), chance * more_chance)
        for natural, chance in _kept("2d6", side.modifiers.edge).items()
        for more, more_chance in _added(side.modifiers).items()
    ]


MECHANISMS: dict[str, Callable[[State, Swing], float]] = {
    "d20": _by_d20,
    "opposed": _by_opposing,
    "percentile": _by_percentile,
}
