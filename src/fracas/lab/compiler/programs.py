"""Turn formulas into postfix programs."""

from fractions import Fraction

from fracas.dice.formula import plain_dice
from fracas.dice.notation import Call, Dice, Name, Node, Op, parse_formula, terms
from fracas.lab.compiler.guard import check_fields
from fracas.lab.compiler.survey import Survey
from fracas.lab.compiler.tables import fill
from fracas.lab.compiler.unknowns import TOO_LONG, Binder, Unknowns, instruction_of, rolls
from fracas.lab.compiler.vocabulary import Vocabulary
from fracas.lab.kernel import instructions as op
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.template import Template
from fracas.lab.uncovered import Uncovered
from fracas.model import limits
from fracas.model.combatant import Combatant

SIGNS = {
    "+": op.ADD, "-": op.SUBTRACT, "*": op.MULTIPLY, "/": op.DIVIDE,
    "<": op.LESS, "<=": op.AT_MOST, ">": op.MORE, ">=": op.AT_LEAST, "==": op.EQUAL, "!=": op.UNEQUAL,
}  # fmt: skip
CALLS = {"min": op.LEAST, "max": op.GREATEST, "abs": op.ABS, "floor": op.FLOOR, "ceil": op.CEIL, "pool": op.POOL}
GATHERINGS = {"best": op.BEST, "worst": op.WORST, "sum": op.SUM, "mean": op.MEAN, "count": op.COUNT}


class Programs:
    def __init__(self, template: Template, survey: Survey, words: Vocabulary) -> None:
        self.template, self.binder = template, Binder(survey, words)
        self.index = self.binder.index
        self.known: dict[Node, int] = {}
        self.code: list[list[int]] = []

    def of(self, formula: str, who: Combatant | None, group: list[Combatant], *given: str) -> int:
        """`group` is all who might be standing on that side, and `given` the names that the caller will fill in."""
        return self.add(Unknowns(self.binder, who, group, given).bind(parse_formula(formula))) if formula else k.NONE

    def add(self, node: Node) -> int:
        if node not in self.known:
            _check_dice(terms(node))
            t, program = self.template, len(self.known)
            if program >= k.PROGRAMS:
                raise Uncovered(TOO_LONG)
            plain = plain_dice(node)
            if plain and _fits(*plain):
                t.start[program] = k.NONE
                t.count[program], t.sides_of[program], t.bonus[program] = plain
            else:
                t.start[program] = self._write(node)
            t.rolls[program], self.known[node] = rolls(node), program
        return self.known[node]

    def _write(self, node: Node) -> int:
        """Returns where its instructions start."""
        start = len(self.code)
        if self._emit(node, 0) > k.STACK:
            raise Uncovered("a formula so deeply nested")
        self._put(op.STOP)
        if len(self.code) > k.CODE:
            raise Uncovered(TOO_LONG)
        for at in range(start, len(self.code)):
            fill(self.template.code[at], self.code[at])
        return start

    def _put(self, *instruction: int) -> int:
        if max(map(abs, instruction)) > k.LARGEST:
            raise Uncovered(k.TOO_LARGE)
        self.code.append([*instruction, *[0] * (k.INSTRUCTION - len(instruction))])
        return len(self.code) - 1

    def _emit(self, node: Node, depth: int) -> int:
        """Returns the deepest that the stack gets."""
        if isinstance(node, int | Fraction):
            self._put(op.NUMBER, node.numerator, node.denominator)
        elif isinstance(node, Dice):
            self._put(op.DICE, node.count, node.sides, node.keep, node.explodes)
        elif isinstance(node, Name):
            self._put(*instruction_of(node))
        elif isinstance(node, Op):
            return self._apply(SIGNS[node.sign], (node.left, node.right), depth)
        elif node.name == "if":
            return self._branch(node, depth)
        elif node.name in GATHERINGS:
            return self._gather(node, depth)
        else:
            return self._apply(CALLS[node.name], node.args, depth)
        return depth + 1

    def _apply(self, code: int, args: tuple[Node, ...], depth: int) -> int:
        deepest = self._emit(args[0], depth)
        for arg in args[1:]:
            deepest = max(deepest, self._emit(arg, depth + 1))
            self._put(code)
        if len(args) == 1:
            self._put(code)
        return deepest

    def _branch(self, call: Call, depth: int) -> int:
        """Both branches are rolled if the test itself is, as at the table."""
        test, yes, no = call.args
        if rolls(test) == k.SOMETIMES:
            raise Uncovered("an `if` whose test only sometimes has dice")
        if rolls(test) == k.ALWAYS:
            deepest = max(self._emit(arg, depth + index) for index, arg in enumerate(call.args))
            self._put(op.CHOOSE)
            return deepest
        deepest, fork = self._emit(test, depth), self._put(op.JUMP_IF_ZERO)
        deepest, leap = max(deepest, self._emit(yes, depth)), self._put(op.JUMP)
        self.code[fork][1] = len(self.code)
        deepest = max(deepest, self._emit(no, depth))
        self.code[leap][1] = len(self.code)
        return deepest

    def _gather(self, call: Call, depth: int) -> int:
        """Its arguments are pairs: who has to be standing, and what they add."""
        deepest = max(self._emit(0, depth), self._emit(0, depth + 1))
        for who, value in zip(call.args[::2], call.args[1::2], strict=True):
            assert isinstance(who, int)
            skip = self._put(op.JUMP_IF_OUT, 0, who) if who != k.NONE else None
            deepest = max(deepest, self._emit(value, depth + 2))
            self._put(op.GATHER, GATHERINGS[call.name])
            if skip is not None:
                self.code[skip][1] = len(self.code)
        self._put(op.GATHERED, GATHERINGS[call.name])
        return deepest


def _check_dice(dice: list[Dice]) -> None:
    """A level or a slot can take them past what anyone may type, and so past the kernel's room for them."""
    check_fields(dice)
    if any(each.count > limits.DICE for each in dice):
        raise Uncovered(f"more than {limits.DICE:,} dice in one roll")


def _fits(count: int, sides: int, bonus: int) -> bool:
    """Even as a critical."""
    return abs(bonus) + 2 * count * sides <= k.LARGEST
