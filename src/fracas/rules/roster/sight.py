"""Coming into the players' sight, and going out of it."""

from collections.abc import Iterable

from msgspec.structs import replace

from fracas.model.combatant import Combatant
from fracas.model.events import Changed, Noted
from fracas.model.marks import private
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.rules.roster import labels
from fracas.rules.turns import taking


def appear(state: State, who: Combatant) -> Rule[None]:
    label = who.name
    if not state.in_hidden_zone(who):
        yield from labels.number_revealed(state, who)
        yield from labels.give_alias(state, who.id)
    was = private(f" (was {label})") if state.combatants[who.id].name != label else ""
    yield from taking.show_marker(state, state.turns.up)
    yield Noted(f"{who}{was} appears.", (who.id,))


def follow_zones(state: State, ids: Iterable[str]) -> Rule[None]:
    """Whoever is in a hidden zone is hidden with it."""
    for who in state.those(ids):
        if who.veiled != state.veils(who):
            yield Changed(replace(who, veiled=not who.veiled))
            if not state.combatants[who.id].hidden:
                yield from appear(state, state.combatants[who.id])
