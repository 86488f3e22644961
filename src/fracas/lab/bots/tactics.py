"""What a bot strikes with, and at whom, in one bout."""

from collections.abc import Callable

from fracas.books.catalog import rule_set_of
from fracas.lab.bots.bout import Bout
from fracas.lab.routines import Routine
from fracas.model.combatant import Combatant
from fracas.rules.turns.swings import swings_with


class Tactics:
    """With `focus` the target is the one with fewest hit points, and otherwise anyone."""

    def __init__(self, bout: Bout, routines_of: Callable[[Combatant], list[Routine]], focus: bool) -> None:
        self.bout, self.routines_of, self.focus = bout, routines_of, focus
        self.swings_vary = bool(bout.state.system.swings or rule_set_of(bout.state).attacks.swings)

    def enemies(self, who: Combatant) -> list[Combatant]:
        return self.bout.state.those(self.bout.enemies_of(who.side))

    def target(self, who: Combatant, among: list[str]) -> str:
        if self.focus:
            return min(self.bout.state.those(among), key=lambda each: each.hp or 0).id
        return among[self.bout.dice.face(who.id, "target", len(among)) - 1]

    def swings(self, who: Combatant, routine: Routine) -> Routine:
        if not (routine and self.swings_vary):
            return routine
        return routine[:1] * (swings_with(self.bout.state, who, routine[0]) - who.spent.parried)
