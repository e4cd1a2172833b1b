"""Turns Python functions into a game's machine code."""

import dis
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

from numba.core import types
from numba.core.registry import CPUDispatcher

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing and raise nothing, so they need neither reference counts nor division checks.
_OPTIONS = {"nopython": True, "nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _with_distinct_records(flags: Any) -> Any:
    """No call passes one record twice. Knowing that, LLVM need not read the rules again after each write to a state."""
    flags.noalias = True
    return flags


class _Kernel(CPUDispatcher):  # type: ignore[misc, unused-ignore]
    """Compiled once, where Numba would compile again for each constant and each width of integer passed to it."""

    def __init__(self, function: Callable[..., Any], targetoptions: dict[str, Any]) -> None:
        super().__init__(function, targetoptions=targetoptions)
        self._compiler._customize_flags = _with_distinct_records

    def get_call_template(self, args: Any, kws: Any) -> Any:
        widened = tuple(types.int64 if isinstance(arg, types.Integer) else types.unliteral(arg) for arg in args)
        return super().get_call_template(widened, kws)


def kernel(function: Function) -> Function:
    """Compile a function for other kernels to call. Calling it from Python would crash."""
    return cast(Function, _Kernel(function, targetoptions={**_OPTIONS, "no_cpython_wrapper": True}))


def inline(function: Function) -> Function:
    """A kernel that is always merged into its caller."""
    options = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, _Kernel(function, targetoptions=options))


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
        entry = self._copies[function] = _Kernel(self._copy(function), targetoptions=dict(_OPTIONS))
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
