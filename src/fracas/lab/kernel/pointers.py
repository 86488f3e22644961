"""The records as Numba sees them, in which an array is a bare pointer.

Its own arrays carry their shape about, and allow for an index below 0. That makes the kernel slower, both to run and
to compile.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from fracas.lab.kernel.fields import layout_of

R = TypeVar("R")
BYTES = ir.IntType(8).as_pointer()


class _Items(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any, each: int, count: int) -> None:
        self.item, self.each, self.size = item, each, each * count  # in bytes
        super().__init__(f"{count} of {item}")

    @property
    def mangling_args(self) -> tuple[str, tuple[int]]:
        return "items", (self._code,)


@register_model(_Items)
class _ItemsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, known: Any, kind: _Items) -> None:
        super().__init__(known, kind, BYTES)

    def load_from_data_pointer(self, builder: Any, pointer: Any, align: int | None = None) -> Any:
        return builder.bitcast(pointer, BYTES)


class _Record(types.Record):  # type: ignore[misc]
    def __init__(self, fields: list[tuple[str, dict[str, Any]]], layout: np.dtype[Any]) -> None:
        self.layout = layout
        super().__init__(fields, layout.itemsize, aligned=True)

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.layout


register_model(_Record)(models.RecordModel)


def _type_of(layout: np.dtype[Any]) -> Any:
    if layout.subdtype:
        item, (count, *more) = layout.subdtype
        each = np.dtype((item, tuple(more)))
        return _Items(_type_of(each), each.itemsize, count)
    if not layout.fields:
        return from_dtype(layout)
    fields = [(name, {"type": _type_of(kind), "offset": offset}) for name, (kind, offset, *_) in layout.fields.items()]
    return _Record(fields, layout)


def _item_at(items: Any, index: Any) -> Any:
    if not isinstance(items, _Items):
        return None
    for _ in index if isinstance(index, types.BaseTuple) else [index]:
        items = items.item
    return items


def _nothing_set(items: Any, index: Any, value: Any) -> Any:
    return types.none if isinstance(items, _Items) else None


def _address(context: Any, builder: Any, signature: Any, given: Any) -> tuple[Any, Any]:
    """With the type of what is there."""
    kind, index, pointer = signature.args[0], signature.args[1], given[0]
    indexes = [(given[1], index)]
    if isinstance(index, types.BaseTuple):
        indexes = list(zip(cgutils.unpack_tuple(builder, given[1]), index, strict=True))
    for value, its_type in indexes:
        offset = builder.mul(context.cast(builder, value, its_type, types.int64), ir.IntType(64)(kind.each))
        pointer, kind = builder.gep(pointer, [offset], inbounds=True), kind.item
    return builder.bitcast(pointer, context.get_data_type(kind).as_pointer()), kind


def _get(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    pointer, kind = _address(context, builder, signature, given)
    return context.unpack_value(builder, kind, pointer)


def _set(context: Any, builder: Any, signature: Any, given: Any) -> None:
    pointer, kind = _address(context, builder, signature, given)
    if isinstance(kind, types.Record):
        cgutils.raw_memcpy(builder, pointer, given[2], ir.IntType(64)(1), kind.size)
    else:
        context.pack_value(builder, kind, context.cast(builder, given[2], signature.args[2], kind), pointer)


type_callable(operator.getitem)(lambda context: _item_at)
type_callable(operator.setitem)(lambda context: _nothing_set)
lower_builtin(operator.getitem, _Items, types.Any)(_get)
lower_builtin(operator.setitem, _Items, types.Any, types.Any)(_set)


def record_at(record: Callable[[], R]) -> Callable[[int], R]:
    """For jitted code, which is given the address of one."""
    kind = _type_of(layout_of(record))

    def at(typing: Any, address: Any) -> Any:
        return kind(address), lambda context, builder, signature, given: builder.inttoptr(
            given[0], context.get_value_type(kind)
        )

    return cast(Callable[[int], R], intrinsic(at))
