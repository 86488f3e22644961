"""How many attacks someone has in a turn."""

from msgspec.structs import replace

from fracas.books.catalog import find_rule_set
from fracas.initiative.scope import Reader
from fracas.model.combatant import UNARMED, Combatant, Weapon
from fracas.model.events import Changed, Noted
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import counted
from fracas.rules.abilities.game_stats import figure


def swings_with(state: State, who: Combatant, weapon: Weapon) -> int:
    if state.system.swings:
        return max(1, int(Reader(state).value(state.system.swings, who)))
    stat = "" if weapon.range else find_rule_set(state.rules).attacks.swings
    return max(weapon.swings, figure(state, who, stat)) if stat in who.stats else weapon.swings


def pay_for_parries(state: State, who: Combatant) -> Rule[None]:
    """As their turn starts. What one turn can't pay is owed by the next."""
    lost = min(who.parries, swings_with(state, who, UNARMED))
    yield Changed(replace(who, parries=who.parries - lost, spent=replace(who.spent, parried=lost)))
    yield Noted(f"Parrying has cost {who} {counted(lost, 'attack')} of this turn.", (who.id,))


def all_parried(state: State, who: Combatant) -> bool:
    spent = who.spent
    return bool(spent.parried) and spent.parried + len(spent.swung) >= swings_with(state, who, UNARMED)
