"""Turn faces into a total, whether they come from the seeded dice or from real ones."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product

from fracas.dice.formula import FUNCTIONS, exact, operate
from fracas.dice.notation import Call, Dice, Name, Node, Number, Op, reparse, terms, write
from fracas.dice.words import in_words
from fracas.model import limits
from fracas.model.errors import Illegal
from fracas.model.text import number

MOST_TOTALS = 50_000  # past this many combinations, a typed total is only checked against the extremes


def throw(dice: str, face: Callable[[int], int]) -> tuple[Number, tuple[int, ...], str]:
    """The total, the faces and the working. `face(sides)` gives the next die."""
    faces: list[int] = []
    shown: list[str] = []

    def one(term: Dice) -> int:
        faces.append(last := face(term.sides))
        if term.reroll:
            last = rerolled(term, last)
        total = max(last, term.least)
        for _ in range(limits.EXPLOSIONS if term.explodes else 0):
            if last != term.sides:
                break
            faces.append(last := face(term.sides))
            total += last
        return total

    def rerolled(term: Dice, last: int) -> int:
        assert term.reroll is not None
        low, high = term.reroll
        for _ in range(1 if term.rerolls_once else limits.REROLLS):
            if not low <= last <= high:
                break
            faces.append(last := face(term.sides))
        if low <= last <= high and not term.rerolls_once:
            return high + 1 if high < term.sides else low - 1
        return last

    def whole(term: Dice) -> int:
        values = [one(term) for _ in range(term.count)]
        total = sum(sorted(values, reverse=term.keep > 0)[: abs(term.keep)] if term.keep else values)
        each = f"[{' '.join(map(str, values))}]"
        if 1 < len(values) <= 20:
            shown.append(f"{total} of {each}" if term.keep else each)
        else:
            shown.append(str(total))
        return total

    node = reparse(dice)
    total = _evaluate(node, whole)
    return total, tuple(faces), write(node, shown)


def read_faces(dice: str, faces: tuple[int, ...]) -> tuple[Number, tuple[int, ...], str]:
    """As `throw`, with the faces of real dice. Raises Illegal if those dice cannot show them."""
    left: Iterator[int] = iter(faces)
    node = reparse(dice)
    wanted = sum(term.count for term in terms(node))
    more = ", and one more each time that a die explodes" if any(term.explodes for term in terms(node)) else ""
    if any(term.reroll for term in terms(node)):
        more += ", and straight after each that is rolled again, its new face"
    miscount = Illegal(f"That roll takes {wanted} face{'s' if wanted != 1 else ''}{more}, not {len(faces)}.")

    def face(sides: int) -> int:
        if (value := next(left, None)) is None:
            raise miscount
        if not 1 <= value <= sides:
            raise Illegal(f"A d{sides} shows 1 to {sides}, not {value}.")
        return value

    result = throw(dice, face)
    if len(result[1]) != len(faces):
        raise miscount
    return result


def check_total(dice: str, total: float) -> Number:
    """The exact value of a typed total. Raises Illegal if those dice cannot give it."""
    totals, complete = _totals(dice)
    low, high = min(totals), max(totals)
    if not complete and low <= total <= high:
        return exact(total)
    for possible in totals:
        if abs(possible - total) < 0.01:  # thirds are typed as 0.33
            return possible
    span = "" if low <= total <= high else f": it gives {number(float(low))} to {number(float(high))}"
    raise Illegal(
        f"{in_words(dice)} can't total {number(total)}{span}. To give the faces alone, put `nat` before them."
    )


@lru_cache(maxsize=4096)
def maximum(dice: str) -> Number:
    """Every die at its highest face, and none exploding."""
    return _evaluate(reparse(dice), lambda term: (abs(term.keep) or term.count) * _span(term)[1])


@lru_cache(maxsize=4096)
def average(dice: str) -> Number:
    """As a stat block gives it: as if every die that is kept showed its mean."""
    return _evaluate(reparse(dice), lambda term: (abs(term.keep) or term.count) * _mean(term))


def _span(term: Dice) -> tuple[int, int]:
    """The least and the most that one die counts for, without exploding."""
    lowest, highest = 1, term.sides
    if term.reroll and not term.rerolls_once:
        low, high = term.reroll
        lowest, highest = high + 1 if low == 1 else 1, low - 1 if high == term.sides else term.sides
    return max(lowest, term.least), max(highest, term.least)


def _mean(term: Dice) -> Fraction:
    def sum_of(low: int, high: int) -> int:
        raised = max(0, min(high, term.least) - low + 1)
        return raised * term.least + sum(range(low + raised, high + 1))

    every = sum_of(1, term.sides)
    if term.reroll is None:
        return Fraction(every, term.sides)
    low, high = term.reroll
    kept, again = every - sum_of(low, high), high - low + 1
    if term.rerolls_once:
        return Fraction(kept, term.sides) + Fraction(again * every, term.sides**2)
    return Fraction(kept, term.sides - again)


@lru_cache(maxsize=4096)
def fixed(dice: str) -> Number | None:
    """The value of an amount that has no dice in it."""
    return None if terms(reparse(dice)) else maximum(dice)


def _evaluate(node: Node, value: Callable[[Dice], Number]) -> Number:
    if isinstance(node, Dice):
        return value(node)
    if isinstance(node, Op):
        return operate(node.sign, _evaluate(node.left, value), _evaluate(node.right, value))
    if isinstance(node, Call):
        return exact(FUNCTIONS[node.name][0](*(_evaluate(arg, value) for arg in node.args)))
    assert not isinstance(node, Name), "formulas are bound before they are rolled"
    return node


@lru_cache(maxsize=256)
def _totals(dice: str) -> tuple[frozenset[Number], bool]:
    """Every total that the dice can give; or if they are too many, some that span the rest, and False."""
    complete = True

    def extremes(groups: list[set[Number]]) -> list[set[Number]]:
        nonlocal complete
        size = 1
        for group in groups:
            size *= len(group)
        complete &= size <= MOST_TOTALS
        return groups if size <= MOST_TOTALS else [{min(group), max(group)} for group in groups]

    def totals(node: Node) -> set[Number]:
        nonlocal complete
        if isinstance(node, Dice):
            kept = abs(node.keep) or node.count
            lowest, highest = _span(node)
            top = highest * (limits.EXPLOSIONS + 1 if node.explodes else 1) * kept
            if top > MOST_TOTALS:
                complete = False
                return set[Number]((kept * lowest, top))
            return _of_exploding(node.sides, kept, top) if node.explodes else {*range(kept * lowest, top + 1)}
        if isinstance(node, Op):
            return {operate(node.sign, a, b) for a, b in product(*extremes([totals(node.left), totals(node.right)]))}
        if isinstance(node, Call):
            found = totals(node.args[0])
            if node.name in ("min", "max"):
                for arg in node.args[1:]:
                    found = {FUNCTIONS[node.name][0](*pair) for pair in product(*extremes([found, totals(arg)]))}
                return found
            groups = extremes([found, *map(totals, node.args[1:])])
            return {exact(FUNCTIONS[node.name][0](*args)) for args in product(*groups)}
        assert not isinstance(node, Name)
        return {node}

    found = frozenset(totals(reparse(dice)))
    return found, complete


def _of_exploding(sides: int, count: int, top: int) -> set[Number]:
    """Each die stops on 1 to sides - 1, after any number of top faces."""
    return {top, *(total for total in range(count, top) if (total - count) % sides <= count * (sides - 2))}
