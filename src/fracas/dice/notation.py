"""Read and write dice notation, and the formulas of system files, which are dice notation with names in it."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NoReturn

from msgspec import Struct

from fracas.model import limits
from fracas.model.errors import Malformed

Number = int | Fraction


class Dice(Struct, frozen=True):
    count: int
    sides: int
    keep: int = 0  # so many of the highest, or below 0 of the lowest
    explodes: bool = False
    reroll: tuple[int, int] | None = None  # the lowest and the highest face that is rolled again
    rerolls_once: bool = False
    least: int = 0  # that a die counts as

    @property
    def ordinary(self) -> bool:
        """Whether each die counts for the first face that it shows."""
        return not (self.explodes or self.reroll or self.least)


class Name(Struct, frozen=True):
    name: str


class Call(Struct, frozen=True):
    name: str
    args: "tuple[Node, ...]"


class Op(Struct, frozen=True):
    sign: str
    left: "Node"
    right: "Node"


Node = int | Fraction | Dice | Name | Call | Op

COMPARISONS = ("<=", ">=", "==", "!=", "<", ">")
LEVELS = (COMPARISONS, ("+", "-"), ("*", "/"))  # loosest first
SIGNS_AS_PRINTED = str.maketrans("×÷−–", "*/--")
EXAMPLE = "Write dice like d8, 2d6+1, 4d6kh3 or d6*10."

TOKEN = re.compile(
    r"\s*(?:(?P<dice>(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)"
    r"(?:(?P<reroll>ro|rr)(?P<which>[<>]?)(?P<face>[0-9]+))?(?:mi(?P<least>[0-9]+))?"
    r"(?P<bang>!(?!=))?(?:(?P<keep>kh|kl|k|dl|dh)(?P<kept>[0-9]*))?)(?![a-wyz_])"
    r"|(?P<number>[0-9]+(?:\.[0-9]+)?)|(?P<sign><=|>=|==|!=|[-+*/(),<>]|x(?=\s*[0-9(]))|(?P<name>[a-z_][a-z0-9_]*))"
)


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Node:
    """`d20 + best(init)`, as a tree. Raises Malformed."""
    if len(text) > limits.FORMULA:
        raise Malformed(f"Dice and formulas may be at most {limits.FORMULA} characters long.")
    node = _Parser(text).whole()
    if sum(term.count for term in terms(node)) > limits.DICE:
        raise Malformed(f"One roll may have at most {limits.DICE:,} dice.")
    return node


@lru_cache(maxsize=4096)
def reparse(text: str) -> Node:
    """Read back what `write` wrote. Stats and critical hits may have taken it past the limits on what people type."""
    return _Parser(text, typed=False).whole()


def parse_dice(text: str) -> Node:
    """`2d6 + 1`, as a tree: a formula with no names in it. Raises Malformed."""
    node = parse_formula(text)
    if any(isinstance(part, Name | Call) or (isinstance(part, Op) and part.sign in COMPARISONS) for part in walk(node)):
        raise Malformed(f"'{text}' is not a number or dice. {EXAMPLE}")
    return node


def walk(node: Node) -> list[Node]:
    """Every part of a formula, left to right."""
    if isinstance(node, Op):
        return [node, *walk(node.left), *walk(node.right)]
    if isinstance(node, Call):
        return [node, *(part for arg in node.args for part in walk(arg))]
    return [node]


def terms(node: Node) -> list[Dice]:
    return [part for part in walk(node) if isinstance(part, Dice)]


def write(node: Node, shown: list[str] | None = None, level: int = 0) -> str:
    """The text that parses back to `node`; or with `shown`, the same with those words in place of the dice."""
    if isinstance(node, Dice):
        return _write_dice(node) if shown is None else shown.pop(0)
    if isinstance(node, Name):
        return node.name
    if isinstance(node, Call):
        return f"{node.name}({', '.join(write(arg, shown) for arg in node.args)})"
    if not isinstance(node, Op):
        return str(node) if node.denominator == 1 and (node >= 0 or level < 2) else f"({node})"
    own = next(index for index, signs in enumerate(LEVELS) if node.sign in signs)
    sign, right = node.sign, node.right
    if own == 1 and isinstance(right, int | Fraction) and right < 0:
        sign, right = "-" if sign == "+" else "+", -right
    text = f"{write(node.left, shown, own)} {sign} {write(right, shown, own + 1)}"
    return f"({text})" if own < level else text


def _write_dice(dice: Dice) -> str:
    which = "kh" if dice.keep > 0 else "kl"
    keep = f"{which}{abs(dice.keep)}" if dice.keep else ""
    least = f"mi{dice.least}" if dice.least else ""
    bang = "!" if dice.explodes else ""
    return f"{dice.count if dice.count != 1 else ''}d{dice.sides}{_write_reroll(dice)}{least}{bang}{keep}"


def _write_reroll(dice: Dice) -> str:
    if dice.reroll is None:
        return ""
    (low, high), how = dice.reroll, "ro" if dice.rerolls_once else "rr"
    if low == high:
        return f"{how}{low}"
    return f"{how}<{high + 1}" if low == 1 else f"{how}>{low - 1}"


class _Parser:
    def __init__(self, text: str, typed: bool = True) -> None:
        self.text, self.typed = text.strip(), typed
        self.tokens: list[re.Match[str]] = []
        source, at = self.text.lower().translate(SIGNS_AS_PRINTED), 0
        while at < len(source):
            if not (token := TOKEN.match(source, at)):
                self.fail(f"'{source[at:].strip()}' makes no sense there")
            self.tokens.append(token)
            at = token.end()
        self.tokens.reverse()
        self.depth = 0

    def fail(self, cause: str) -> NoReturn:
        raise Malformed(f"Can't read '{self.text}': {cause}. {EXAMPLE}")

    def take(self, *signs: str) -> str:
        sign = (self.tokens[-1]["sign"] or "").replace("x", "*") if self.tokens else ""
        if sign not in signs:
            return ""
        self.tokens.pop()
        return sign

    def whole(self) -> Node:
        node = self.level(0)
        if self.tokens:
            self.fail(f"'{self.tokens[-1][0].strip()}' makes no sense there")
        return node

    def level(self, index: int) -> Node:
        if index == len(LEVELS):
            return self.atom()
        node = self.level(index + 1)
        while sign := self.take(*LEVELS[index]):
            node = Op(sign, node, self.level(index + 1))
        return node

    def atom(self) -> Node:
        self.depth += 1
        if self.typed and self.depth > limits.NESTING:
            self.fail(f"it is nested more than {limits.NESTING} deep")
        node = self.signed()
        self.depth -= 1
        return node

    def signed(self) -> Node:
        if sign := self.take("+", "-"):
            node = self.atom()
            if sign == "+":
                return node
            return -node if isinstance(node, int | Fraction) else Op("-", 0, node)
        if self.take("("):
            return self.closed(self.level(0))
        if not self.tokens:
            self.fail("it ends too soon")
        token = self.tokens.pop()
        if token["dice"]:
            return self.dice(token)
        if token["number"]:
            value = Fraction(token["number"])
            if self.typed and value > limits.NUMBER:
                self.fail(f"numbers stop at {limits.NUMBER:,}")
            return int(value) if value.denominator == 1 else value
        if not token["name"]:
            self.fail(f"'{token['sign']}' makes no sense there")
        if not self.take("("):
            return Name(token["name"])
        args = [] if self.tokens and self.tokens[-1]["sign"] == ")" else [self.level(0)]
        while self.take(","):
            args.append(self.level(0))
        return self.closed(Call(token["name"], tuple(args)))

    def closed(self, node: Node) -> Node:
        if not self.take(")"):
            self.fail("a bracket is not closed")
        return node

    def dice(self, token: re.Match[str]) -> Dice:
        count = int(token["count"] or 1)
        sides = 100 if token["sides"] == "%" else int(token["sides"])
        if self.typed and count > limits.DICE:
            raise Malformed(f"One roll may have at most {limits.DICE:,} dice.")
        if count < 1 or not 1 <= sides <= limits.SIDES:
            self.fail(f"it takes at least one die, of 1 to {limits.SIDES:,} sides")
        if token["bang"] and sides == 1:
            self.fail("a d1 would explode for ever")
        keep = 0
        if how := token["keep"]:
            named = int(token["kept"] or 1)
            kept = count - named if how[0] == "d" else named
            if not 1 <= kept <= count:
                self.fail(f"it can keep from 1 to {count} of its dice")
            keep = -kept if how in ("kl", "dh") else kept
        least = int(token["least"] or 0)
        if least > sides:
            self.fail(f"a d{sides} can't count as {least}")
        if token["bang"] and (token["reroll"] or least):
            self.fail("a die that explodes takes no `ro`, `rr` or `mi`")
        return Dice(
            count, sides, keep, bool(token["bang"]), self.rerolled(token, sides), token["reroll"] == "ro", least
        )

    def rerolled(self, token: re.Match[str], sides: int) -> tuple[int, int] | None:
        if not token["reroll"]:
            return None
        face = int(token["face"])
        low, high = {"<": (1, face - 1), ">": (face + 1, sides), "": (face, face)}[token["which"]]
        if not 1 <= low <= high <= sides:
            self.fail(f"a d{sides} has no such face to roll again")
        if token["reroll"] == "rr" and (low, high) == (1, sides):
            self.fail("it would be rolled again for ever")
        return low, high
