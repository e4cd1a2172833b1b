"""Compiling with Numba, and keeping the machine code. Every private name of Numba's that boardgen needs is here.

Numba's own cache notices edits to one file only, and runs damaged machine code, so ours goes in the one store.
"""

import pickle
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numba
from numba.core import serialize, types
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target

from boardgen.runtime.cache import Memo

MEMO = Memo("machine code", ("runtime/machine_code.py",), ("numba", "llvmlite", "numpy"))

# Bare kernels allocate nothing and raise nothing, so they need neither reference counts nor division checks.
_BARE = {"nopython": True, "nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def key_of(files: Iterable[object], *more: object) -> tuple[object, ...]:
    """For code that was compiled from these source files, on this machine."""
    machine = cpu_target.target_context.codegen().magic_tuple()
    return sys.version, machine, numba.config.BOUNDSCHECK, [Path(str(file)).read_bytes() for file in files], more


def keep(key: object, results: list[Any]) -> None:
    with global_compiler_lock:
        MEMO.put(key, serialize.dumps([result._reduce() for result in results]))


def fetch(key: object) -> list[Any] | None:
    if (payload := MEMO.get(key)) is None:
        return None
    with global_compiler_lock:
        return [CompileResult._rebuild(cpu_target.target_context, *parts) for parts in pickle.loads(payload)]


class BareKernel(CPUDispatcher):  # type: ignore[misc, unused-ignore]
    """Compiled once, where Numba would compile again for each constant and each width of integer passed to it."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        super().__init__(function, targetoptions=_BARE | options)
        self._compiler._customize_flags = _with_distinct_records

    def get_call_template(self, args: Any, kws: Any) -> Any:
        widened = tuple(types.int64 if isinstance(arg, types.Integer) else types.unliteral(arg) for arg in args)
        return super().get_call_template(widened, kws)


def _with_distinct_records(flags: Any) -> Any:
    """No call passes one record twice. Knowing that, LLVM need not read the rules again after each write to a state."""
    flags.noalias = True
    return flags


def array_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """A loop over arrays that Python calls, compiled on first use. It may call only what is in its own file."""
    dispatcher = numba.njit(nogil=True, fastmath=True, error_model="numpy")(function)
    dispatcher._cache = _InTheStore(function)
    return dispatcher


class _InTheStore(NullCache):  # type: ignore[misc, unused-ignore]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._key = lambda signature: key_of([function.__code__.co_filename], function.__name__, str(signature))

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        return (fetch(self._key(signature)) or [None])[0]

    def save_overload(self, signature: Any, result: Any) -> None:
        keep(self._key(signature), [result])
