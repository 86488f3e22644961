"""The exact chance of each total that some dice can give."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product
from math import prod

from fracas.dice.formula import FUNCTIONS, exact, operate
from fracas.dice.notation import Call, Dice, Name, Node, Number, Op, reparse

Spread = dict[Number, float]
MOST_CASES = 20_000  # in any one sum


class TooWide(Exception):
    """The dice explode or are rolled again, or have too many cases to count."""


@lru_cache(maxsize=1024)
def spread(dice: str) -> Spread:
    """Raises TooWide. The result is shared, so it is not to be changed."""
    return _of(reparse(dice))


def combined(parts: Iterable[Spread], total: Callable[..., Number]) -> Spread:
    """Of `total` over independent rolls."""
    each = [part.items() for part in parts]
    if prod(map(len, each)) > MOST_CASES:
        raise TooWide
    found: Spread = defaultdict(float)
    for case in product(*each):
        found[total(*(value for value, _ in case))] += prod(chance for _, chance in case)
    return dict(found)


def _of(node: Node) -> Spread:
    if isinstance(node, Dice):
        return _of_dice(node)
    if isinstance(node, Op):
        return combined((_of(node.left), _of(node.right)), lambda left, right: operate(node.sign, left, right))
    if isinstance(node, Call):
        return combined(map(_of, node.args), lambda *args: exact(FUNCTIONS[node.name][0](*args)))
    assert not isinstance(node, Name), "formulas are bound before they are rolled"
    return {node: 1.0}


def _of_dice(dice: Dice) -> Spread:
    if not dice.ordinary or (dice.count * dice.sides) ** 2 > 10 * MOST_CASES:
        raise TooWide
    one: Spread = dict.fromkeys(range(1, dice.sides + 1), 1 / dice.sides)
    if dice.keep:
        return combined([one] * dice.count, lambda *faces: sum(sorted(faces, reverse=dice.keep > 0)[: abs(dice.keep)]))
    total: Spread = {0: 1.0}
    for _ in range(dice.count):
        total = combined((total, one), lambda left, right: left + right)
    return total
