"""What the names in a system's formulas mean for one combatant or side."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from fracas.dice.formula import bind, exact
from fracas.dice.notation import Call, Name, Node, Number, parse_formula, walk
from fracas.model.combatant import FLAGS, Combatant, seen_or_all
from fracas.model.events import Noted, Remembered
from fracas.model.links import borrowed_effects
from fracas.model.marks import MENTION
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.stats import SYNONYMS, WEAPON_INITIATIVE, stat, word
from fracas.model.text import number

OF_A_SIDE: dict[str, Callable[[list[Number]], Number]] = {
    "best": max,
    "worst": min,
    "sum": sum,
    "mean": lambda values: exact(Fraction(sum(values)) / len(values)),
    "count": lambda values: sum(map(bool, values)),
}

FACTS: dict[str, Callable[[State, Combatant], float]] = {
    "round": lambda state, who: state.round,
    "party": lambda state, who: who.in_party,
    "foes": lambda state, who: not who.in_party,
    "hp": lambda state, who: who.hp or 0,
    "max_hp": lambda state, who: who.max_hp or 0,
    "damage": lambda state, who: who.damage,
    "holds": lambda state, who: who.id in state.memory.holders and _held_fully(state),
    "spell_level": lambda state, who: _spell_level(_order(state, who)),
    "disadvantage": lambda state, who: at_disadvantage(state, who) or who.words.get("init_roll") == "disadvantage",
    "advantage": lambda state, who: who.stats.get("advantage", who.words.get("init_roll") == "advantage"),
}


ABOUT_A_WORD = ("given", "has", "declared")  # functions whose argument is a name, not a number
SPELL_LEVEL = re.compile(r"\b(?:spell|level|cast) ([0-9])\b|\b([0-9])(?:st|nd|rd|th)\b")


def _held_fully(state: State) -> bool:
    return state.system.object is not None and len(state.memory.holders) >= state.system.object.bearers


def _order(state: State, who: Combatant) -> str:
    """What it declared, as plain lower-case words."""
    order = state.declared.get(who.id)
    return " ".join(re.findall(r"[^\W_]+", MENTION.sub("", order.text).casefold())) if order else ""


def _spell_level(order: str) -> int:
    found = SPELL_LEVEL.search(order)
    return int(found[1] or found[2]) if found else 0


def at_disadvantage(state: State, who: Combatant) -> bool:
    return state.system.surprise == "disadvantage" and "surprised" in who.flags


def initiative_edge(state: State, members: list[Combatant]) -> int:
    """1 if all who share a roll have advantage on it, -1 if all have disadvantage, and 0 for both or neither."""
    if state.system.surprise != "disadvantage" and not any("init_roll" in who.words for who in members):
        return 0
    seen = seen_or_all(members)
    better = all(who.words.get("init_roll") == "advantage" for who in seen)
    worse = all(FACTS["disadvantage"](state, who) for who in seen)
    return int(better) - int(worse)


class Reader:
    """Reads formulas against one state, and keeps track of the stats that it had to derive."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.derived: dict[tuple[str, str], str] = {}
        self.sums: dict[tuple[object, ...], tuple[Number, list[Combatant]]] = {}
        self._sides: dict[str, list[Combatant]] = {}

    def side(self, name: str) -> list[Combatant]:
        """Those who count toward a side's numbers. An empty name is everyone outside the party."""
        if name not in self._sides:
            members = [
                who
                for who in self.state.combatants.values()
                if (who.side == name if name else not who.in_party) and who.standing and not who.scenery
            ]
            self._sides[name] = members if self.state.system.count_hidden else seen_or_all(members)
        return self._sides[name]

    def bound(self, formula: str, who: Combatant | None, group: list[Combatant] | None = None, **given: Number) -> Node:
        """With no `who`, a bare stat is the best of the `group`."""
        if who and (names := _only_stats(formula)) is not None and not (given or self.state.system.tables):
            typed = tuple(map(who.stats.get, names))
            if None not in typed:
                return _with_stats(formula, typed)
        if group is None:
            group = self.side(who.side) if who else []
        return bind(parse_formula(formula), _Scope(self, who, group, given))

    def value(
        self, formula: str, who: Combatant | None, group: list[Combatant] | None = None, **given: Number
    ) -> Number:
        if who and formula in FACTS:
            return exact(FACTS[formula](self.state, who))
        if (
            who
            and formula in who.stats
            and _only_stats(formula) == (formula,)
            and not (given or self.state.system.tables)
        ):
            return exact(who.stats[formula])
        node = self.bound(formula, who, group, **given)
        return node if isinstance(node, int | Fraction) else 0

    def tell_derived(self) -> Rule[None]:
        told = set(self.state.memory.told)
        news = {f"{who} {name}": (who, name, value) for (who, name), value in self.derived.items()}
        news = {key: each for key, each in news.items() if key not in told}
        if not news:
            return
        kinds: dict[str, dict[str, None]] = {}
        for who, name, value in news.values():
            kinds.setdefault(f"{name} {value}", {})[self.state.combatants[who].kind] = None
        found = "; ".join(f"{derived} for {', '.join(names)}" for derived, names in kinds.items())
        yield Noted(f"Not given, so derived: {found}.", secret=True)
        yield Remembered(replace(self.state.memory, told=(*self.state.memory.told, *news)))


@lru_cache(maxsize=1024)
def _only_stats(formula: str) -> tuple[str, ...] | None:
    """The names in a formula such as `d20 + init`, which is the same for all who have the same stats."""
    parts = walk(parse_formula(formula))
    names = tuple(part.name for part in parts if isinstance(part, Name))
    special = any(name in FACTS or name in FLAGS or name in SYNONYMS or name == "hd" for name in names)
    return None if special or any(isinstance(part, Call) for part in parts) else names


@lru_cache(maxsize=4096)
def _with_stats(formula: str, values: tuple[float, ...]) -> Node:
    return bind(parse_formula(formula), _Stats(dict(zip(_only_stats(formula) or (), values, strict=True))))


class _Stats:
    def __init__(self, stats: dict[str, float]) -> None:
        self.stats = stats

    def value(self, name: str) -> Node:
        return exact(self.stats[name])

    def call(self, call: Call) -> Node:
        return call


class _Scope:
    def __init__(self, reader: Reader, who: Combatant | None, group: list[Combatant], given: dict[str, Number]) -> None:
        self.reader, self.who, self.group, self.given = reader, who, group, given

    def value(self, name: str) -> Node:
        if name in self.given:
            return self.given[name]
        who, name = self.who, SYNONYMS.get(name, name)
        if who is None:
            return self.call(Call("best", (Name(name),)))
        if name in FACTS:
            return exact(FACTS[name](self.reader.state, who))
        if name in FLAGS and name not in who.stats:
            return int(name in who.flags)
        if name == "hd":
            return parse_formula(self.word(who, name))
        if table := self.reader.state.system.tables.get(name):
            return bind(parse_formula(table.get(self.word(who, name), table.get("other", "0"))), self)
        value = stat(who, name)
        if name not in who.stats and name != WEAPON_INITIATIVE:
            self.reader.derived[who.id, name] = number(value)
        return exact(value)

    def word(self, who: Combatant, name: str) -> str:
        if (found := word(who, name)) and name not in who.words:
            self.reader.derived[who.id, name] = found
        return found

    def call(self, call: Call) -> Node:
        if call.name in OF_A_SIDE:
            # A side is summed once, not once for each member. Keeping the group keeps its id from being reused.
            key = call, id(self.group), *self.given.items()
            if key not in self.reader.sums:
                self.reader.sums[key] = self.of_group(call), self.group
            return self.reader.sums[key][0]
        if self.who is None:
            return self.call(Call("best", (call,)))
        named = call.args[0].name if isinstance(call.args[0], Name) else ""
        if call.name == "given":
            return int(named in self.who.stats or named in self.who.words)
        words, state = named.replace("_", " "), self.reader.state
        if call.name == "declared":
            return int(f" {words} " in f" {_order(state, self.who)} ")
        borrowed = {label.casefold() for label, _ in borrowed_effects(state, self.who.id)}
        spellings = (words, named.replace("_", "-"))
        return int(any(state.has_effect(self.who.id, label) or label in borrowed for label in spellings))

    def of_group(self, call: Call) -> Number:
        found = [
            bind(call.args[0], _Scope(self.reader, who, self.group, self.given)) if call.args else 1
            for who in self.group
        ]
        values = [value if isinstance(value, int | Fraction) else 0 for value in found]
        return OF_A_SIDE[call.name](values) if values else 0
