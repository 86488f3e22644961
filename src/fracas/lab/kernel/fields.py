"""How the kernel's records are declared. A class gives the types of its fields, and from them comes NumPy's layout."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Protocol, SupportsIndex, TypeVar, get_type_hints, overload

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Packed = NDArray[np.void]  # records, laid out as the kernel reads them

# These say what a whole number stands for. Any but a mask may be NONE.
Who = int  # a combatant, by its place on the roster
Mask = int  # a set of combatants, each a bit
Key = int  # a roller and a purpose, by its place in `Template.key`
Program = int  # a compiled formula
Facts = int  # a set of facts and damage types, each a bit
Labels = int  # a set of labels, each a bit
Effects = int  # a set of the effects that there are, each a bit
Steps = int  # a set of an ability's steps, each a bit
When = int  # the first of some clauses, all of which have to hold
ByWho = int  # a row of `Template.by_who`, which has a number for each combatant
Name = int  # for the trace, by its place in `Template.names`


class Array(Protocol[T]):
    def __getitem__(self, at: SupportsIndex, /) -> T: ...
    @overload
    def __setitem__(self, at: SupportsIndex, value: T, /) -> None: ...
    @overload
    def __setitem__(self, at: slice, values: Sequence[T], /) -> None: ...


class Grid(Protocol[T]):
    @overload
    def __getitem__(self, at: int, /) -> Array[T]: ...
    @overload
    def __getitem__(self, at: tuple[SupportsIndex, ...], /) -> T: ...
    def __setitem__(self, at: tuple[SupportsIndex, ...], value: T, /) -> None: ...


SINGLE: dict[type, type] = {int: np.int64, bool: np.bool_, float: np.float64}


def of(kind: Any, *shape: int) -> np.dtype[Any]:
    """An array of numbers or of records. Numba has no arrays of booleans in a record, so those are bytes."""
    is_number = issubclass(kind, np.generic)
    return np.dtype((kind if is_number else layout_of(kind), shape))


@cache
def layout_of(record: Any) -> np.dtype[Any]:
    hints = get_type_hints(record, include_extras=True)
    return np.dtype([(name, _field(hint)) for name, hint in hints.items()], align=True)


def _field(hint: Any) -> Any:
    if hasattr(hint, "__metadata__"):
        return hint.__metadata__[0]
    return SINGLE.get(hint) or layout_of(hint)
