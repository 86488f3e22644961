"""Which weapons a bot swings, and what it declares."""

from fracas.books.catalog import rule_set_of
from fracas.books.weapons import lacks_a_row
from fracas.dice.rolling import average
from fracas.model.combatant import UNARMED, Combatant, Weapon
from fracas.model.state import State
from fracas.rules.combat.hitting import to_hit
from fracas.rules.turns.phases import MELEE, MISSILES, SPELLS

Routine = tuple[Weapon, ...]
QUESTIONS = 2  # that the party asks before it acts
USUAL_AC = 14
A_SPELL = "cast a spell"  # as an order. Which one is settled when the turn comes.


def usable(state: State, who: Combatant) -> list[Weapon]:
    rules = rule_set_of(state)
    if rules.weapons:
        return [weapon for weapon in who.weapons if not lacks_a_row(weapon, rules)] if who.weapons else [UNARMED]
    return [weapon for weapon in who.weapons if weapon.damage or state.system.weapon_damage]


def routines(state: State, who: Combatant) -> list[Routine]:
    """The swings of one attack action, for each weapon that could begin it. The most damaging is first."""

    def worth(*weapons: Weapon) -> float:
        chances = (min(19, max(1, 21 + to_hit(who, each) - USUAL_AC)) for each in weapons)
        return sum(chance * usual_damage(each) for chance, each in zip(chances, weapons, strict=True))

    weapons = sorted(usable(state, who), key=worth, reverse=True)
    found: list[Routine] = []
    for first in weapons:
        if state.system.swings:  # which says how often the one weapon is swung
            found.append((first,))
            continue
        others = [each for each in weapons if each is not first and bool(each.range) == bool(first.range)]
        swings = [each for each in (first, *others) for _ in range(each.swings)]
        found.append(tuple(swings[: max(first.swings, int(who.stats.get("multiattack", 0)))]))
    return sorted(found, key=lambda routine: worth(*routine), reverse=True)


def can_swing(who: Combatant, weapon: Weapon) -> bool:
    """Not if it has shattered."""
    return weapon is UNARMED or weapon in who.weapons


def usual_damage(weapon: Weapon) -> float:
    return sum(weapon.row) / len(weapon.row) if weapon.row else float(average(weapon.damage or "1"))


def phase_of(state: State, who: Combatant, routine: Routine) -> int:
    """In a side's step, those of an earlier phase go first, or they would miss it."""
    phases, name = state.system.phases, MISSILES if routine and routine[0].range else MELEE
    if (order := state.declared.get(who.id)) and order.spell:
        name = SPELLS
    return phases.index(name) if name in phases else len(phases)


def order_text(state: State, routine: Routine) -> str:
    """The weapon's name is in it, since a system may read `heavy` or `light` there."""
    declare = state.system.declare
    if declare and declare.choices:
        return declare.choices[0]
    return f"fight with {routine[0].name}" if routine else "wait"
