"""Masks of bits, and the processor's instructions that Numba has no word for."""

from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from fracas.lab.kernel.fields import Array
from fracas.lab.kernel.jit import inlined
from fracas.lab.kernel.layout import LANES
from fracas.lab.kernel.template import Template


def _size(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, given: builder.ctpop(given[0])


def _first(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, given: builder.cttz(
        given[0], context.get_constant(types.boolean, False)
    )


def _call(builder: Any, name: str, *given: Any) -> Any:
    kind = ir.FunctionType(given[0].type, [each.type for each in given])
    return builder.call(builder.module.declare_intrinsic(name, fnty=kind), given)


def _likely(typing: Any, test: Any) -> Any:
    return types.boolean(types.boolean), lambda context, builder, signature, given: _call(
        builder, "llvm.expect.i1", given[0], context.get_constant(types.boolean, True)
    )


def _rarely(typing: Any, test: Any) -> Any:
    return types.boolean(types.boolean), lambda context, builder, signature, given: _call(
        builder, "llvm.expect.i1", given[0], context.get_constant(types.boolean, False)
    )


def _either(typing: Any, test: Any, yes: Any, no: Any) -> Any:
    """`yes if test else no`, with no branch, for a test that is as hard to foresee as a die."""

    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        chosen = builder.select(*given)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), build


def _deposit(typing: Any, bits: Any, mask: Any) -> Any:
    return types.int64(types.int64, types.int64), lambda context, builder, signature, given: _call(
        builder, "llvm.x86.bmi.pdep.64", *given
    )


def _count_below(typing: Any, numbers: Any, start: Any, limit: Any) -> Any:
    """Of LANES 16-bit numbers from `start`, in one comparison."""

    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        row, data = ir.VectorType(given[2].type, LANES), builder.bitcast(given[0], given[2].type.as_pointer())
        loaded = builder.load(builder.bitcast(builder.gep(data, [given[1]]), row.as_pointer()), align=2)
        limits = builder.insert_element(row(None), given[2], given[2].type(0))
        limits = builder.shuffle_vector(limits, limits, ir.VectorType(ir.IntType(32), LANES)(None))
        below = builder.icmp_signed("<", loaded, limits)
        return builder.ctpop(builder.zext(builder.bitcast(below, ir.IntType(LANES)), given[1].type))

    return types.int64(numbers, types.int64, types.int16), build


class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    """What lets `for` go through the bits of a mask, lowest first. It points at those that are left."""

    def __init__(self) -> None:
        super().__init__("members", types.int64)


def _members(typing: Any, mask: Any) -> Any:
    return _Members()(types.int64), lambda context, builder, signature, given: cgutils.alloca_once_value(
        builder, given[0]
    )


def _next_member(context: Any, builder: Any, signature: Any, given: Any, result: Any) -> None:
    left = builder.load(given[0])
    result.set_valid(builder.icmp_signed("!=", left, left.type(0)))
    result.yield_(builder.cttz(left, context.get_constant(types.boolean, False)))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), given[0])


register_model(_Members)(lambda known, kind: models.PrimitiveModel(known, kind, ir.IntType(64).as_pointer()))
lower_builtin("iternext", _Members)(iternext_impl(RefType.UNTRACKED)(_next_member))

members: Callable[[int], Iterable[int]] = intrinsic(_members)
size: Callable[[int], int] = intrinsic(_size)
first: Callable[[int], int] = intrinsic(_first)
likely: Callable[[bool], bool] = intrinsic(_likely)
rarely: Callable[[bool], bool] = intrinsic(_rarely)
either: Callable[[bool, int, int], int] = intrinsic(_either)
deposit: Callable[[int, int], int] = intrinsic(_deposit)
count_below: Callable[[Any, int, int], int] = intrinsic(_count_below)


@inlined
def has(mask: int, who: int) -> bool:
    return (mask >> who) & 1 == 1


@inlined
def bit_if(test: bool, place: int) -> int:
    """That bit or none, with no branch."""
    return int(test) << place


@inlined
def with_bit(mask: int, place: int, is_set: bool) -> int:
    return mask & ~(1 << place) | bit_if(is_set, place)


@inlined
def nth_by_table(t: Template, mask: int, index: int) -> int:
    """A byte at a time."""
    base = first(mask)
    mask >>= base
    while index >= size(mask & 255):
        index -= size(mask & 255)
        mask >>= 8
        base += 8
    return base + t.nth_bit[mask & 255, index & 7]


@inlined
def nth_at_once(t: Template, mask: int, index: int) -> int:
    return first(deposit(1 << index, mask))


HAS_DEPOSIT = "+bmi2" in (get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES)
nth = nth_at_once if HAS_DEPOSIT else nth_by_table


@inlined
def earliest(among: int, stamps: Array[int]) -> int:
    """For a set whose order matters."""
    found = first(among)
    for each in members(among):
        if stamps[each] < stamps[found]:
            found = each
    return found
