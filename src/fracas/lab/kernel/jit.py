"""Numba's settings."""

from collections.abc import Callable
from enum import EnumType
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import typeof_impl

from fracas.lab.kernel import codes
from fracas.lab.trace import Operation

F = TypeVar("F", bound=Callable[..., Any])
# The kernel allocates nothing, so it needs no counting of references.
SETTINGS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into the kernel's way in, and made into machine code there.

    Left to itself, Numba does that for each function with all that it calls, which takes many times as long.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> "_Part":
        return self

    def set_env(self, name: str, environment: object) -> None:
        pass


class _InParts(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _Part(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def _take_codes_for_numbers() -> None:
    """Numba's own enumerations have types of their own, which it mixes with numbers only here and there."""
    own = {Operation, *(each for each in vars(codes).values() if isinstance(each, EnumType) and len(each))}
    usual = typeof_impl.dispatch(EnumType)
    typeof_impl.register(EnumType)(lambda enum, context: types.Module(enum) if enum in own else usual(enum, context))
    for enum in own:
        typeof_impl.register(enum)(lambda code, context: types.int64)


_take_codes_for_numbers()


def _compiled(function: F, **more: object) -> F:
    compiled = njit(no_cpython_wrapper=True, pipeline_class=_InParts, **SETTINGS, **more)(function)
    template = compiled.get_call_template
    # Otherwise it is compiled again for each constant that it is called with.
    compiled.get_call_template = lambda given, named: template(tuple(map(types.unliteral, given)), named)
    return cast(F, compiled)


def jitted(function: F) -> F:
    return _compiled(function, forceinline=False)  # unless told, it would take after its caller, and take minutes


def inlined(function: F) -> F:
    return _compiled(function, forceinline=True)
