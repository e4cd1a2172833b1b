"""Keeping and calling compiled code. A run that compiles nothing needs only LLVM's loader, and not Numba."""

import ctypes
import functools
import itertools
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
MEMO = Memo(
    "machine code",
    ("runtime/compiling.py", "runtime/machine_code.py", "runtime/native.py"),
    ("numba", "llvmlite", "numpy"),
)

Signature = Sequence[Any]
"""The NumPy type of each argument; `[type]` for an array, `[[type]]` for one of two dimensions, and so on."""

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
    """They release the GIL, and check no bounds."""
    machine = target_machine()
    loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    loader.add_object_file(llvm.ObjectFileRef.from_data(compiled.code))
    loader.finalize_object()
    _kept_alive.append(loader)
    addresses = map(loader.get_function_address, compiled.symbols)
    return [_function_at(*each) for each in zip(addresses, signatures, strict=True)]


def _function_at(address: int, signature: Signature) -> Callable[..., int]:
    """Numba's convention: places for the result and for an exception, then the arguments. It returns a status."""
    passers, words = zip(*map(_passing, signature), strict=True)
    place = ctypes.POINTER(ctypes.c_int64)
    function = ctypes.CFUNCTYPE(ctypes.c_int32, place, place, *itertools.chain(*words))(address)

    def call(*arguments: Any) -> int:
        result, exception = ctypes.c_int64(), ctypes.c_int64()
        passed = [word for passer, each in zip(passers, arguments, strict=True) for word in passer(each)]
        if function(result, exception, *passed) > 0:
            raise RuntimeError("compiled code raised an exception")
        return result.value

    return call


def element_and_dimensions(declared: Any) -> tuple[np.dtype[Any], int]:
    dimensions = 0
    while isinstance(declared, list):
        (declared,), dimensions = declared, dimensions + 1
    return np.dtype(declared), dimensions


def _passing(declared: Any) -> tuple[Callable[[Any], tuple[Any, ...]], list[Any]]:
    """What turns an argument into machine words, and their types."""
    element, dimensions = element_and_dimensions(declared)
    if dimensions:
        return functools.partial(_array, element, dimensions), [ctypes.c_int64] * (5 + 2 * dimensions)
    if element.names:
        return lambda record: (np.frombuffer(record, np.uint8).ctypes.data,), [ctypes.c_int64]
    if element == np.float64:
        return lambda number: (float(number),), [ctypes.c_double]
    return lambda number: (int(number),), [ctypes.c_int64]


def _array(element: np.dtype[Any], dimensions: int, array: Any) -> tuple[int, ...]:
    if array.dtype != element or array.ndim != dimensions or not array.flags.c_contiguous:
        raise TypeError(f"compiled code needs a contiguous {dimensions}-dimensional array of {element}")
    return 0, 0, array.size, array.itemsize, array.ctypes.data, *array.shape, *array.strides
