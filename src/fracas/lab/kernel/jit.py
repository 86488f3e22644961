"""Numba's settings, and masks of bits."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.extending import intrinsic

from fracas.lab.kernel.layout import Tables

F = TypeVar("F", bound=Callable[..., Any])
# The kernel allocates nothing, so it needs no counting of references.
SETTINGS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _compiled(function: F, **more: object) -> F:
    compiled = njit(no_cpython_wrapper=True, **SETTINGS, **more)(function)
    template = compiled.get_call_template
    # Otherwise it is compiled again for each constant that it is called with.
    compiled.get_call_template = lambda given, named: template(tuple(map(types.unliteral, given)), named)
    return cast(F, compiled)


def jitted(function: F) -> F:
    return _compiled(function, forceinline=False)  # unless told, it would take after its caller, and take minutes


def inlined(function: F) -> F:
    return _compiled(function, forceinline=True)


def _size(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, given: builder.ctpop(given[0])


def _first(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, given: builder.cttz(
        given[0], context.get_constant(types.boolean, False)
    )


size: Callable[[int], int] = intrinsic(_size)
first: Callable[[int], int] = intrinsic(_first)


@inlined
def has(mask: int, who: int) -> int:
    return (mask >> who) & 1


@inlined
def nth(t: Tables, mask: int, index: int) -> int:
    base = first(mask)
    mask >>= base
    while index >= size(mask & 255):
        index -= size(mask & 255)
        mask >>= 8
        base += 8
    found: int = base + t.nth_bit[mask & 255, index & 7]
    return found
