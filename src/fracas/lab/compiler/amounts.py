"""An ability's amounts as programs. Most are settled by their user's figures, but a few name what changes."""

from functools import lru_cache

from msgspec.structs import replace

from fracas.dice.formula import bind, with_dice
from fracas.dice.notation import Call, Name, Node, parse_formula, reparse, terms, walk
from fracas.lab.compiler.programs import Programs
from fracas.lab.compiler.unknowns import fetching
from fracas.lab.kernel import instructions as op
from fracas.lab.kernel.fields import Program
from fracas.lab.uncovered import Uncovered
from fracas.model.ability import Act
from fracas.model.combatant import Combatant
from fracas.model.commands import Doing
from fracas.rules.abilities.figures import Figures, tier_of

CHANGING = frozenset(("damage", "hp", "max_hp"))


@lru_cache(maxsize=4096)
def names_in(formula: str) -> frozenset[str]:
    return frozenset(part.name for part in walk(parse_formula(formula)) if isinstance(part, Name))


def steady(formula: str) -> str:
    """For an amount that is worked out just once. Raises Uncovered if it names what changes."""
    if formula and names_in(formula) & CHANGING:
        raise Uncovered(f"`{formula}` there")
    return formula


class Amounts(Figures):
    def __init__(self, programs: Programs, who: Combatant, doing: Doing | None = None) -> None:
        super().__init__(who, doing)
        self.programs = programs

    def value(self, name: str) -> Node:
        if name == "damage":
            return fetching(op.GIVEN, 0)
        if name in CHANGING and self.who.hp is not None:
            return fetching(op.HP if name == "hp" else op.MAX_HP, self.programs.index[self.who.id])
        return super().value(name)

    def to_roll(self, step: Act) -> Program:
        if not names_in(step.amount) & CHANGING:
            steady(step.more)
            return self.programs.add(reparse(self.amount(step)))
        if step.more:
            steady(step.amount)
        tier = tier_of(self.who) if step.grows else 1
        return self.programs.add(with_dice(self._changing(step.amount), lambda it: replace(it, count=it.count * tier)))

    def never_rolled(self, formula: str) -> Program:
        if not names_in(formula) & CHANGING:
            return self.programs.add(self.number(formula))
        if terms(node := self._changing(formula)):
            steady(formula)
        return self.programs.add(node)

    def _changing(self, formula: str) -> Node:
        if any(isinstance(part, Call) and part.name == "dice" for part in walk(parse_formula(formula))):
            steady(formula)
        node = bind(parse_formula(formula), self)
        return node if terms(node) else Call("floor", (node,))
