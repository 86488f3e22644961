"""Numba's settings."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit, types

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
