"""The tables of a template as they are being filled. Rows that are alike are kept once."""

import json
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

import numpy as np
from msgspec import Struct, structs

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables as row
from fracas.lab.kernel.fields import Array, ByWho, Mask, Name
from fracas.lab.kernel.template import Template
from fracas.lab.uncovered import Uncovered
from fracas.model.combatant import Combatant

T = TypeVar("T")
R = TypeVar("R", bound=Struct | int)
TOO_MUCH = "so many abilities and conditions"


def code_of(codes: type[IntEnum], word: str | None) -> int:
    """Raises Uncovered for a word that the kernel lacks."""
    name = (word or "none").upper().replace(" ", "_")
    if name not in codes.__members__:
        raise Uncovered(f"`{word}`")
    return codes[name]


def fill(array: Array[T], values: list[T]) -> None:
    array[: len(values)] = values


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def bits(places: Iterable[int]) -> int:
    return union(1 << place for place in places)


class Table(Generic[R]):
    def __init__(self, array: Any) -> None:
        self.array = array
        self.rows: list[R] = []
        self._known: dict[tuple[object, ...], int] = {}

    def add(self, one: R) -> int:
        return self.add_all([one])[0]

    def add_all(self, several: Iterable[R]) -> tuple[int, int]:
        """Returns the place of the first, and of the one after the last."""
        rows = list(several)
        key = tuple(map(_plain, rows))
        if key not in self._known:
            self._known[key] = len(self.rows)
            for each in rows:
                self.append(each)
        return self._known[key], self._known[key] + len(rows)

    def append(self, one: R) -> int:
        """For one that is not to be shared."""
        if len(self.rows) == len(self.array):
            raise Uncovered(TOO_MUCH)
        self.rows.append(one)
        return len(self.rows) - 1

    def write(self) -> None:
        self.array[: len(self.rows)] = list(map(_plain, self.rows))


def _plain(one: Struct | int) -> object:
    return structs.astuple(one) if isinstance(one, Struct) else one


class Tables:
    def __init__(self, t: Template, people: list[Combatant]) -> None:
        self.t, self.people = t, people
        self.abilities, self.steps = Table[row.Ability](t.abilities), Table[row.Step](t.steps)
        self.clauses, self.saves = Table[row.Clause](t.clauses), Table[row.Save](t.saves)
        self.modifiers, self.meanings = Table[row.Modifier](t.modifiers), Table[row.Meaning](t.meanings)
        self.patterns, self.effects = Table[row.Effect](t.patterns), Table[row.Effect](t.effects)
        self.weapons, self.routines = Table[row.Weapon](t.weapons), Table[row.Routine](t.routines)
        self.sheets, self.persons = Table[row.Sheet](t.sheets), Table[row.Person](t.people)
        self.parts, self.counters = Table[row.Part](t.parts), Table[row.Counter](t.counters)
        self.face_parts, self.listed = Table[row.Face](t.face_parts), Table[int](t.listed)
        self._by_who: dict[object, ByWho] = {}
        self._names = {"": 0}

    def mask(self, test: Callable[[Combatant], object]) -> Mask:
        return bits(index for index, who in enumerate(self.people) if test(who))

    def by_who(self, value: Callable[[Combatant], int]) -> ByWho:
        return self.numbers(tuple(map(value, self.people)))

    def numbers(self, values: tuple[int, ...]) -> ByWho:
        return self.fill(self.reserve(values), values)

    def reserve(self, key: object) -> ByWho:
        """A row of numbers, which is the same one for the same key."""
        if self._by_who.setdefault(key, len(self._by_who)) >= k.ROWS:
            raise Uncovered(TOO_MUCH)
        return self._by_who[key]

    def fill(self, at: ByWho, values: Iterable[int]) -> ByWho:
        fill(self.t.by_who[at], list(values))
        return at

    def name(self, text: str) -> Name:
        return self._names.setdefault(text, len(self._names))

    def write(self) -> None:
        for table in vars(self).values():
            if isinstance(table, Table):
                table.write()
        names = json.dumps([[who.id for who in self.people], list(self._names)]).encode()
        if len(names) > k.NAME_BYTES:
            raise Uncovered(TOO_MUCH)
        self.t.names[: len(names)] = np.frombuffer(names, np.uint8).tolist()
