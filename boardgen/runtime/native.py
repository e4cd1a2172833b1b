"""Keeping and calling compiled code. A run that compiles nothing needs only LLVM's loader, and not Numba."""

import ctypes
import functools
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numpy as np

from boardgen.runtime.cache import Memo

# Numba's own cache notices edits to one file only, and runs damaged machine code, so ours goes in the one store.
MEMO = Memo("machine code", ("runtime/machine_code.py", "runtime/native.py"), ("numba", "llvmlite", "numpy"))

Signature = Sequence[Any]
"""The NumPy type of each argument; `[type]` for an array."""

_kept_alive: list[Any] = []


@dataclass(frozen=True)
class ObjectCode:
    code: bytes
    symbols: tuple[str, ...]
    """Of the functions that Python may call."""


def key_of(files: Iterable[object], *more: object) -> tuple[object, ...]:
    """For code that was compiled from these source files, on this machine."""
    sources = [Path(str(file)).read_bytes() for file in files]
    return sys.version, _host(), os.environ.get("NUMBA_BOUNDSCHECK"), sources, more


@functools.cache
def _host() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def target_machine() -> Any:
    triple, cpu, features = _host()
    return llvm.Target.from_triple(triple).create_target_machine(cpu, features, opt=3, jit=True)


def functions_of(compiled: ObjectCode, signatures: Iterable[Signature]) -> list[Callable[..., int]]:
    """They release the GIL and check no types: call each with exactly the arguments declared."""
    machine = target_machine()
    loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    loader.add_object_file(llvm.ObjectFileRef.from_data(compiled.code))
    loader.finalize_object()
    _kept_alive.append(loader)
    addresses = map(loader.get_function_address, compiled.symbols)
    return [_function_at(*each) for each in zip(addresses, signatures, strict=True)]


def _function_at(address: int, signature: Signature) -> Callable[..., int]:
    """Numba's convention: places for the result and for an exception, then the arguments. It returns a status."""
    passers = [_array if isinstance(kind, list) else _record if np.dtype(kind).names else _number for kind in signature]
    words = sum(_ARRAY_WORDS if isinstance(kind, list) else 1 for kind in signature)
    place = ctypes.POINTER(ctypes.c_int64)
    function = ctypes.CFUNCTYPE(ctypes.c_int32, place, place, *[ctypes.c_int64] * words)(address)

    def call(*arguments: Any) -> int:
        result, exception = ctypes.c_int64(), ctypes.c_int64()
        passed = [word for passer, each in zip(passers, arguments, strict=True) for word in passer(each)]
        if function(result, exception, *passed) > 0:
            raise RuntimeError("compiled code raised an exception")
        return result.value

    return call


_ARRAY_WORDS = 7


def _array(array: Any) -> tuple[int, ...]:
    return 0, 0, len(array), array.itemsize, array.ctypes.data, len(array), array.itemsize


def _record(record: Any) -> tuple[int]:
    return (np.frombuffer(record, np.uint8).ctypes.data,)


def _number(number: Any) -> tuple[int]:
    return (int(number),)
