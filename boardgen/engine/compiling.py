"""Turns Python functions into a game's machine code."""

import dis
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

from boardgen.runtime.machine_code import BareKernel

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function for other kernels to call. Calling it from Python would crash."""
    return cast(Function, BareKernel(function, no_cpython_wrapper=True))


def inline(function: Function) -> Function:
    """A kernel that is always merged into its caller."""
    return cast(Function, BareKernel(function, no_cpython_wrapper=True, forceinline=True))


class Specialiser:
    """Makes one game's copy of the shared code, in which `verbs` is that game's module of verbs.

    Shared code is any undecorated function. Each copy is named after the game. Numba's `overload` would give two
    games' code the same symbol names, and the linker would then mix them up when both came from the cache.
    """

    def __init__(self, verbs: ModuleType) -> None:
        self._verbs = verbs
        self._copies: dict[FunctionType, Any] = {}

    def compile(self, function: Any, argument_types: tuple[Any, ...]) -> Any:
        """Numba's `CompileResult` for a shared function that Python may call."""
        entry = self._copies[function] = BareKernel(self._copy(function))
        entry.compile(argument_types)
        return entry.overloads[argument_types]

    def _copy(self, function: FunctionType) -> FunctionType:
        names = {**function.__globals__, "verbs": self._verbs}
        for name in (each.argval for each in dis.get_instructions(function) if each.opname == "LOAD_GLOBAL"):
            if isinstance(callee := names.get(name), FunctionType):
                if callee not in self._copies:
                    self._copies[callee] = kernel(self._copy(callee))
                names[name] = self._copies[callee]
        copy = FunctionType(function.__code__, names)
        copy.__qualname__ = f"{self._verbs.__name__}.{function.__name__}"
        return copy
