"""A game's kernels, loaded from the store or compiled. One process compiles while the others wait."""

import functools
from collections.abc import Callable, Iterable, Mapping
from types import ModuleType
from typing import Any

import numba
import numpy as np

from boardgen.engine.compiling import Specialiser
from boardgen.runtime import machine_code
from boardgen.runtime.locks import locked
from boardgen.runtime.progress import COMPILING, Progress
from boardgen.runtime.resources import cache_dir

Entries = Mapping[Callable[..., Any], tuple[Any, ...]]
"""The shared functions that Python calls, each with its arguments' NumPy types; `[type]` for an array."""

_kept_alive: list[Any] = []


def load(
    name: str, verbs: ModuleType, entries: Entries, sources: Iterable[ModuleType], progress: Progress
) -> dict[Callable[..., Any], Callable[..., Any]]:
    """The machine code of each entry. It checks no types: call it with exactly the arguments declared."""
    arguments = repr([(function.__name__, types) for function, types in entries.items()])
    key = machine_code.key_of((module.__file__ for module in sources), name, arguments)
    results = machine_code.fetch(key)
    if results is None:
        waiting = functools.partial(progress, COMPILING, 0, len(entries))
        with locked(cache_dir("locks") / machine_code.MEMO.name_of(key), waiting):
            if (results := machine_code.fetch(key)) is None:
                machine_code.keep(key, results := _compile(verbs, entries, progress))
        progress(COMPILING, len(entries), len(entries))
    _kept_alive.extend(results)
    return {function: result.entry_point for function, result in zip(entries, results, strict=True)}


def _compile(verbs: ModuleType, entries: Entries, progress: Progress) -> list[Any]:
    specialiser, results = Specialiser(verbs), []
    for done, (function, types) in enumerate(entries.items()):
        progress(COMPILING, done, len(entries))
        results.append(specialiser.compile(function, tuple(map(_numba_type, types))))
    return results


def _numba_type(declared: Any) -> Any:
    if isinstance(declared, list):
        return numba.types.Array(_numba_type(*declared), 1, "C")
    return numba.from_dtype(np.dtype(declared))
