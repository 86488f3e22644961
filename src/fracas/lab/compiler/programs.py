"""Turn formulas into postfix programs, with all that can't change in a fight worked out beforehand."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from fracas.dice.formula import bind, plain_dice
from fracas.dice.notation import Call, Dice, Name, Node, Op, parse_formula, walk
from fracas.initiative.scope import FACTS, OF_A_SIDE, Reader
from fracas.lab.compiler.guard import check_fields
from fracas.lab.compiler.survey import Survey
from fracas.lab.compiler.vocabulary import Vocabulary
from fracas.lab.kernel import instructions as op
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.template import Template
from fracas.lab.routines import A_SPELL, order_text, routines
from fracas.lab.uncovered import Uncovered
from fracas.model.combatant import Combatant
from fracas.model.meaning import plain_name
from fracas.model.state import Declaration
from fracas.model.stats import SYNONYMS, word

SIGNS = {
    "+": op.ADD, "-": op.SUBTRACT, "*": op.MULTIPLY, "/": op.DIVIDE,
    "<": op.LESS, "<=": op.AT_MOST, ">": op.MORE, ">=": op.AT_LEAST, "==": op.EQUAL, "!=": op.UNEQUAL,
}  # fmt: skip
CALLS = {"min": op.LEAST, "max": op.GREATEST, "abs": op.ABS, "floor": op.FLOOR, "ceil": op.CEIL, "pool": op.POOL}
GATHERINGS = {"best": op.BEST, "worst": op.WORST, "sum": op.SUM, "mean": op.MEAN, "count": op.COUNT}
GIVEN = {"score": 0, "turn": 1, "roll": 0, "target": 1}
# Of the facts that a formula can name, those that may be read once. Hit points are, for one who has none.
STEADY = {"party", "foes", "max_hp", "advantage", "hp", "damage"}


class Programs:
    def __init__(self, template: Template, survey: Survey, words: Vocabulary) -> None:
        self.template, self.survey, self.words, self.reader = template, survey, words, Reader(survey.state)
        self.index = {who: index for index, who in enumerate(survey.state.combatants)}
        self.orders = _orders(survey)
        self.known: dict[Node, int] = {}
        self.code: list[list[int]] = []
        self.work = 0

    def of(self, formula: str, who: Combatant | None, group: list[Combatant], *given: str) -> int:
        """`group` is all who might be standing on that side, and `given` the names that the caller will fill in."""
        return self.add(_Unknowns(self, who, group, given).bind(parse_formula(formula))) if formula else k.NONE

    def add(self, node: Node) -> int:
        if node not in self.known:
            t, program, start = self.template, len(self.known), len(self.code)
            check_fields([part for part in walk(node) if isinstance(part, Dice)])
            plain = plain_dice(node)
            if plain and abs(plain[2]) + 2 * plain[0] * plain[1] <= k.LARGEST:
                start = k.NONE
            elif self._emit(node, 0) > k.STACK:
                raise Uncovered("a formula so deeply nested")
            else:
                self._put(op.STOP)
            if program >= k.PROGRAMS or len(self.code) > k.CODE:
                raise Uncovered("formulas so long")
            t.start[program], t.rolls[program] = start, _rolls(node)
            if plain and start == k.NONE:
                t.count[program], t.sides_of[program], t.bonus[program] = plain
            else:
                for at in range(start, len(self.code)):
                    t.code[at][:] = self.code[at]
            self.known[node] = program
        return self.known[node]

    def _put(self, *words: int) -> int:
        if max(map(abs, words)) > k.LARGEST:
            raise Uncovered("a formula with very large numbers or very fine fractions")
        self.code.append([*words, 0, 0, 0, 0][:5])
        return len(self.code) - 1

    def _emit(self, node: Node, depth: int) -> int:
        """Returns the deepest that the stack gets."""
        if isinstance(node, int | Fraction):
            self._put(op.NUMBER, node.numerator, node.denominator)
        elif isinstance(node, Dice):
            self._put(op.DICE, node.count, node.sides, node.keep, node.explodes)
        elif isinstance(node, Name):
            self._put(*map(int, node.name.split()))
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
        if _rolls(test) == k.SOMETIMES:
            raise Uncovered("an `if` whose test only sometimes has dice")
        if _rolls(test):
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


def _orders(survey: Survey) -> dict[int, Reader]:
    """For each kind of order that bots may give, the fight as it would be if all had given that."""
    state, declare = survey.state, survey.state.system.declare
    texts: dict[int, Callable[[Combatant], str]] = {}
    if declare and not declare.optional:
        texts[k.USUAL_ORDER] = lambda who: order_text(state, next(iter(routines(state, who)), ()))
    if declare and declare.choices and state.zones:
        texts[k.HOLDING_BACK] = lambda who: declare.choices[-1]
    if declare and declare.spells and survey.abilities:
        texts[k.CASTING] = lambda who: A_SPELL
    return {
        kind: Reader(replace(state, declared={who.id: Declaration(text(who)) for who in survey.people}))
        for kind, text in texts.items()
    }


def _rolls(node: Node) -> int:
    parts = walk(node)
    if not any(isinstance(part, Dice) or (isinstance(part, Call) and part.name == "pool") for part in parts):
        return k.NEVER
    return k.SOMETIMES if any(isinstance(part, Call) and part.name in ("if", "pool") for part in parts) else k.ALWAYS


class _Unknowns:
    """As `initiative.scope`, but what may change is left as a Name that spells the instruction that fetches it."""

    def __init__(
        self, programs: Programs, who: Combatant | None, group: list[Combatant], given: tuple[str, ...]
    ) -> None:
        self.programs, self.who, self.group, self.given = programs, who, group, given

    def bind(self, node: Node) -> Node:
        self.programs.work += 1
        if self.programs.work > 10 * k.CODE:
            raise Uncovered("formulas so long")
        return bind(_with_pools(node), self)

    def value(self, name: str) -> Node:
        if name in self.given:
            return Name(f"{op.GIVEN} {GIVEN[name]}")
        who, name, survey = self.who, SYNONYMS.get(name, name), self.programs.survey
        system, stats = survey.state.system, survey.rules.stats
        if who is None:
            return self.call(Call("best", (Name(name),)))
        if name == "round":
            return Name(f"{op.ROUND}")
        if name in ("hp", "max_hp", "damage") and who.hp is not None:
            most = self._own(op.MAX_HP) if survey.shifts_maximums else who.max_hp or 0
            return {"hp": self._own(op.HP), "max_hp": most, "damage": Op("-", most, self._own(op.HP))}[name]
        if name == "spell_level":
            return self._by_order(name)
        if name == "holds":
            return self._own(op.HOLDS)
        if name == "disadvantage" and who.words.get("init_roll") == name:
            return 1
        if name in ("surprised", "disadvantage"):
            applies = "surprised" in who.flags and (name == "surprised" or system.surprise == "disadvantage")
            return self._own(op.SURPRISED) if applies else 0
        if name != "hd" and (table := system.tables.get(name)):
            return self.bind(parse_formula(table.get(word(who, name), table.get("other", "0"))))
        follows_maximum = name == "level" and name not in who.stats and survey.shifts_maximums
        if (name in FACTS and name not in STEADY) or follows_maximum or (name in stats and stats[name].wears):
            raise Uncovered(f"`{name}` in a formula")
        return self.programs.reader.bound(name, who)

    def call(self, call: Call) -> Node:
        if call.name == "pool" or call.name in OF_A_SIDE:
            found = self._pool(call) if call.name == "pool" else self._of_group(call)
            if isinstance(found, Call) and any(map(_rolls, found.args)):
                raise Uncovered(f"dice inside `{call.name.replace('pool', 'dice')}`")
            return found
        if self.who is None:
            return self.call(Call("best", (call,)))
        if call.name not in ("given", "has", "declared"):
            raise Uncovered(f"`{call.name}` in a formula")
        named = call.args[0].name if isinstance(call.args[0], Name) else ""
        if call.name == "has":
            return self._has(plain_name(named.replace("_", " ")))
        formula = f"{call.name}({named})"
        return self._by_order(formula) if call.name == "declared" else self.programs.reader.bound(formula, self.who)

    def _has(self, label: str) -> Node:
        survey = self.programs.survey
        if label in map(plain_name, survey.lent_labels()):
            raise Uncovered(f"a ward or an aura that the system reads, such as {label}")
        if label not in map(plain_name, survey.labels):
            return 0
        return Name(f"{self._own(op.BEARS).name} {self.programs.words.labels(label).bit_length() - 1}")

    def _by_order(self, formula: str) -> Node:
        """Of one that reads what they have declared."""
        total: Node = 0
        for kind, reader in self.programs.orders.items():
            if known := reader.bound(formula, self.who):
                gave_it = Name(f"{self._own(op.DECLARED).name} {kind}")
                term = gave_it if known == 1 else Op("*", known, gave_it)
                total = Op("+", total, term) if total else term
        return total

    def _own(self, code: int) -> Name:
        assert self.who is not None
        return Name(f"{code} {self.programs.index[self.who.id]}")

    def _pool(self, call: Call) -> Node:
        args = tuple(map(self.bind, call.args))
        return (
            bind(Call("dice", args), self)
            if all(isinstance(arg, int | Fraction) for arg in args)
            else Call("pool", args)
        )

    def _of_group(self, call: Call) -> Node:
        pairs: list[Node] = []
        for who in self.group:
            value = _Unknowns(self.programs, who, self.group, self.given).bind(call.args[0]) if call.args else 1
            pairs += [k.NONE if isinstance(self.group, Alone) else self.programs.index[who.id], value]
        return Call(call.name, tuple(pairs))


class Alone(list[Combatant]):
    """A group that counts whether or not it is standing."""


def _with_pools(node: Node) -> Node:
    """`bind` takes `dice` of anything that is not yet a number for no dice at all."""
    if isinstance(node, Op):
        return Op(node.sign, _with_pools(node.left), _with_pools(node.right))
    if isinstance(node, Call):
        return Call("pool" if node.name == "dice" else node.name, tuple(map(_with_pools, node.args)))
    return node
