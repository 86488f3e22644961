"""Work out beforehand all in a system's formula that can't change in a fight."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from fracas.dice.formula import bind
from fracas.dice.notation import Call, Dice, Name, Node, Op, parse_formula, walk
from fracas.initiative.scope import FACTS, OF_A_SIDE, Reader
from fracas.lab.compiler.survey import Survey
from fracas.lab.compiler.vocabulary import Vocabulary
from fracas.lab.kernel import instructions as op
from fracas.lab.kernel import layout as k
from fracas.lab.routines import A_SPELL, order_text, routines
from fracas.lab.uncovered import Uncovered
from fracas.model.combatant import Combatant
from fracas.model.meaning import plain_name
from fracas.model.state import Declaration
from fracas.model.stats import SYNONYMS, word

GIVEN = {"score": 0, "turn": 1, "roll": 0, "target": 1}  # the place of each among what the kernel gives
# Of the facts that a formula can name, those that may be read once. Hit points are, for one who has none.
STEADY = {"party", "foes", "max_hp", "advantage", "hp", "damage"}
TOO_LONG = "formulas so long"
MOST_WORK = 10 * k.CODE  # formulas bound in one arena, since tables and groups may multiply them


def fetching(*instruction: int) -> Name:
    """What may change stays in a formula as a name, which spells the instruction that fetches it."""
    return Name(" ".join(map(str, instruction)))


def instruction_of(name: Name) -> list[int]:
    return [int(each) for each in name.name.split()]


class Binder:
    """What all the formulas of one arena share."""

    def __init__(self, survey: Survey, words: Vocabulary) -> None:
        self.survey, self.words, self.reader = survey, words, Reader(survey.state)
        self.index = {who: index for index, who in enumerate(survey.state.combatants)}
        self.orders = _orders(survey)
        self.work = 0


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


def rolls(node: Node) -> int:
    parts = walk(node)
    if not any(isinstance(part, Dice) or (isinstance(part, Call) and part.name == "pool") for part in parts):
        return k.NEVER
    return k.SOMETIMES if any(isinstance(part, Call) and part.name in ("if", "pool") for part in parts) else k.ALWAYS


class Unknowns:
    """As `initiative.scope`, but what may change is left to be fetched."""

    def __init__(self, binder: Binder, who: Combatant | None, group: list[Combatant], given: tuple[str, ...]) -> None:
        self.binder, self.who, self.group, self.given = binder, who, group, given

    def bind(self, node: Node) -> Node:
        self.binder.work += 1
        if self.binder.work > MOST_WORK:
            raise Uncovered(TOO_LONG)
        return bind(_with_pools(node), self)

    def value(self, name: str) -> Node:
        if name in self.given:
            return fetching(op.GIVEN, GIVEN[name])
        who, name, survey = self.who, SYNONYMS.get(name, name), self.binder.survey
        system, stats = survey.state.system, survey.rules.stats
        if who is None:
            return self.call(Call("best", (Name(name),)))
        if name == "round":
            return fetching(op.ROUND)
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
        return self.binder.reader.bound(name, who)

    def call(self, call: Call) -> Node:
        if call.name == "pool" or call.name in OF_A_SIDE:
            found = self._pool(call) if call.name == "pool" else self._of_group(call)
            if isinstance(found, Call) and any(rolls(arg) != k.NEVER for arg in found.args):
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
        return self._by_order(formula) if call.name == "declared" else self.binder.reader.bound(formula, self.who)

    def _has(self, label: str) -> Node:
        survey = self.binder.survey
        if label in map(plain_name, survey.lent_labels()):
            raise Uncovered(f"a ward or an aura that the system reads, such as {label}")
        if label not in map(plain_name, survey.labels):
            return 0
        return self._own(op.BEARS, self.binder.words.label_place(label))

    def _by_order(self, formula: str) -> Node:
        """Of one that reads what they have declared."""
        total: Node = 0
        for kind, reader in self.binder.orders.items():
            if known := reader.bound(formula, self.who):
                gave_it = self._own(op.DECLARED, kind)
                term = gave_it if known == 1 else Op("*", known, gave_it)
                total = Op("+", total, term) if total else term
        return total

    def _own(self, code: int, *more: int) -> Name:
        assert self.who is not None
        return fetching(code, self.binder.index[self.who.id], *more)

    def _pool(self, call: Call) -> Node:
        args = tuple(map(self.bind, call.args))
        if all(isinstance(arg, int | Fraction) for arg in args):
            return bind(Call("dice", args), self)
        return Call("pool", args)

    def _of_group(self, call: Call) -> Node:
        pairs: list[Node] = []
        for who in self.group:
            value = Unknowns(self.binder, who, self.group, self.given).bind(call.args[0]) if call.args else 1
            pairs += [k.NONE if isinstance(self.group, Alone) else self.binder.index[who.id], value]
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
