"""Keeps compiled kernels on disk.

Numba's own cache notices edits to one file only, and runs damaged machine code. This one is keyed on every source
file that went in, checks a digest before loading, and lets one process compile while the others wait.
"""

import contextlib
import hashlib
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import filelock
import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from boardgen.engine.compiling import Specialiser
from boardgen.runtime.cache import read_sealed, sealed
from boardgen.runtime.progress import Progress
from boardgen.runtime.resources import cache_dir

COMPILING = "Compiling the rules (first run only)"

Entries = Mapping[Callable[..., Any], tuple[Any, ...]]
"""The shared functions that Python calls, each with its arguments' NumPy types; `[type]` for an array."""

_LOCK_POLL_SECONDS = 0.1
_kept_alive: list[Any] = []


def load(
    name: str, verbs: ModuleType, entries: Entries, sources: Iterable[ModuleType], progress: Progress
) -> dict[Callable[..., Any], Callable[..., Any]]:
    """The machine code of each entry. It checks no types: call it with exactly the arguments declared."""
    path = cache_dir("engine") / f"{name}-{_key(entries, sources)}.kernels"
    results = _read(path)
    if results is None:
        with _turn_to_compile(path, lambda: progress(COMPILING, 0, len(entries))):
            results = _read(path) or _compile(path, verbs, entries, progress)
        progress(COMPILING, len(entries), len(entries))
    _kept_alive.extend(results)
    return {function: result.entry_point for function, result in zip(entries, results, strict=True)}


def _key(entries: Entries, sources: Iterable[ModuleType]) -> str:
    machine = cpu_target.target_context.codegen().magic_tuple()
    arguments = [(function.__name__, types) for function, types in entries.items()]
    versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__, numba.config.BOUNDSCHECK)
    digest = hashlib.sha256(repr((versions, machine, arguments)).encode())
    for module in sources:
        digest.update(Path(str(module.__file__)).read_bytes())
    return digest.hexdigest()[:24]


@contextlib.contextmanager
def _turn_to_compile(path: Path, waiting: Callable[[], None]) -> Iterator[None]:
    lock = filelock.FileLock(path.with_suffix(".lock"))
    try:
        while True:
            waiting()
            try:
                lock.acquire(timeout=_LOCK_POLL_SECONDS)
            except filelock.Timeout:
                continue
            except (OSError, NotImplementedError):
                pass  # With no lock, the worst case is compiling twice.
            break
        yield
    finally:
        lock.release()


def _compile(path: Path, verbs: ModuleType, entries: Entries, progress: Progress) -> list[Any]:
    specialiser, results = Specialiser(verbs), []
    for done, (function, types) in enumerate(entries.items()):
        progress(COMPILING, done, len(entries))
        with global_compiler_lock:
            results.append(specialiser.compile(function, tuple(map(_numba_type, types))))
    with global_compiler_lock:
        payload = serialize.dumps([result._reduce() for result in results])
    # A write that is cut short fails the digest, and costs only another compile.
    with contextlib.suppress(OSError):
        path.write_bytes(sealed(payload))
    return results


def _numba_type(declared: Any) -> Any:
    if isinstance(declared, list):
        return numba.types.Array(_numba_type(*declared), 1, "C")
    return numba.from_dtype(np.dtype(declared))


def _read(path: Path) -> list[Any] | None:
    if (payload := read_sealed(path)) is None:
        return None
    with global_compiler_lock:
        return [CompileResult._rebuild(cpu_target.target_context, *parts) for parts in pickle.loads(payload)]
