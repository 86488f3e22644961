"""Work a formula out as far as it will go without rolling. Nothing is ever executed."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, Protocol

from msgspec.structs import replace

from fracas.dice.notation import Call, Dice, Name, Node, Number, Op, write
from fracas.model import limits

SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: Fraction(a) / b if b else 0,  # a missing stat is 0, and must not stop the fight
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}

# Each with the fewest and the most arguments that it takes.
FUNCTIONS: dict[str, tuple[Callable[..., Any], int, int]] = {
    "min": (min, 2, 20),
    "max": (max, 2, 20),
    "abs": (abs, 1, 1),
    "floor": (math.floor, 1, 1),
    "ceil": (math.ceil, 1, 1),
    "if": (lambda test, yes, no: yes if test else no, 3, 3),
}

LARGEST = 10**15  # floats are exact up to here


class Scope(Protocol):
    """What the names in a formula mean."""

    def value(self, name: str) -> Node: ...

    def call(self, call: Call) -> Node: ...


def exact(value: float | Fraction) -> Number:
    number: Number = int(value)
    if number != value:
        fraction = Fraction(value).limit_denominator(10_000) if isinstance(value, float) else value
        number = int(fraction) if fraction.denominator == 1 else fraction
    if -LARGEST <= number <= LARGEST:
        return number
    return LARGEST if number > 0 else -LARGEST


def operate(sign: str, left: Number, right: Number) -> Number:
    return exact(SIGNS[sign](left, right))


def bind(node: Node, scope: Scope) -> Node:
    """`d20 + init` becomes `d20 + 2`, and `10 + init` becomes 12."""
    if isinstance(node, Name):
        return scope.value(node.name)
    if isinstance(node, Op):
        return _fold(node.sign, bind(node.left, scope), bind(node.right, scope))
    if not isinstance(node, Call):
        return node
    if node.name == "dice":
        return _so_many_dice(*(bind(arg, scope) for arg in node.args))
    if node.name not in FUNCTIONS:
        return scope.call(node)
    if node.name == "if" and isinstance(test := bind(node.args[0], scope), int | Fraction):
        return bind(node.args[1 if test else 2], scope)
    args = tuple(bind(arg, scope) for arg in node.args)
    if all(isinstance(arg, int | Fraction) for arg in args):
        return exact(FUNCTIONS[node.name][0](*args))
    return Call(node.name, args)


def _so_many_dice(count: Node, sides: Node) -> Node:
    if not isinstance(count, int | Fraction) or not isinstance(sides, int | Fraction) or count < 1 or sides < 1:
        return 0
    return Dice(min(int(count), limits.DICE), min(int(sides), limits.SIDES))


def _fold(sign: str, left: Node, right: Node) -> Node:
    if isinstance(right, int | Fraction):
        if isinstance(left, int | Fraction):
            return operate(sign, left, right)
        if sign in ("+", "-"):
            return plus(left, right if sign == "+" else -right)
    if sign == "+" and isinstance(left, int | Fraction):
        return plus(right, left)
    return Op(sign, left, right)


def plus(node: Node, bonus: Number) -> Node:
    """Add a number, keeping one modifier at the end."""
    if isinstance(node, int | Fraction):
        return exact(node + bonus)
    if isinstance(node, Op) and node.sign in ("+", "-") and isinstance(node.right, int | Fraction):
        return plus(node.left, exact(bonus + (node.right if node.sign == "+" else -node.right)))
    return Op("+", node, bonus) if bonus else node


def plain_dice(node: Node) -> tuple[int, int, int] | None:
    """The count, sides and modifier, if it is no more than `2d6 + 1` or a whole number."""
    if isinstance(node, int):
        return 0, 0, node
    if isinstance(node, Dice):
        return None if node.keep or not node.ordinary else (node.count, node.sides, 0)
    if (
        isinstance(node, Op)
        and node.sign in ("+", "-")
        and isinstance(node.right, int)
        and (left := plain_dice(node.left))
    ):
        return left[0], left[1], left[2] + (node.right if node.sign == "+" else -node.right)
    return None


def with_dice(node: Node, change: Callable[[Dice], Node]) -> Node:
    if isinstance(node, Op):
        return Op(node.sign, with_dice(node.left, change), with_dice(node.right, change))
    if isinstance(node, Call):
        return Call(node.name, tuple(with_dice(arg, change) for arg in node.args))
    return change(node) if isinstance(node, Dice) else node


def doubled(node: Node) -> Node:
    """Twice as many dice, for a critical hit."""

    def twice(dice: Dice) -> Node:
        return Op("+", dice, dice) if dice.keep else replace(dice, count=dice.count * 2)

    return with_dice(node, twice)


def rolled_twice(node: Node, keep_high: bool) -> Node:
    """Advantage or disadvantage."""

    def twice(dice: Dice) -> Node:
        if dice.count == 1:
            return replace(dice, count=2, keep=1 if keep_high else -1)
        return Call("max" if keep_high else "min", (dice, dice))

    return with_dice(node, twice)


def signed_term(amount: int) -> str:
    """` + 2` or ` - 2`, to follow dice, and nothing for 0."""
    if not amount:
        return ""
    return f" + {amount}" if amount > 0 else f" - {-amount}"


@lru_cache(maxsize=256)
def d20(edge: int, bonus: int) -> str:
    """`edge` is 1 for advantage, and -1 for disadvantage."""
    return write(plus(Dice(2 if edge else 1, 20, edge), bonus))
