"""Keeps the renderer's compiled loops in boardgen's cache.

Numba runs whatever machine code it finds there, so each file is sealed with a digest, and one that fails it is removed.
"""

import contextlib
import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

from boardgen.runtime.resources import cache_dir

_COMPILED = "*.nb[ic]"


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls, on first use."""

    @functools.cache
    def compiled() -> Any:
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_sound_folder())
        try:
            return numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")(function)
        finally:
            numba.config.CACHE_DIR = before

    def call(*arguments: Any) -> Any:
        dispatcher = compiled()
        if dispatcher.overloads:
            return dispatcher(*arguments)
        try:
            result = dispatcher(*arguments)
        except OSError:  # compiled, but with no room to keep it
            return dispatcher(*arguments)
        if dispatcher.stats.cache_misses:
            with contextlib.suppress(OSError):
                for path in Path(dispatcher.stats.cache_path).glob(f"*.{function.__name__}-{_COMPILED}"):
                    _seal_of(path).write_bytes(_digest(path))
        return result

    return call


@functools.cache
def _sound_folder() -> Path:
    folder = cache_dir("shaded")
    for path in list(folder.rglob(_COMPILED)):
        with contextlib.suppress(OSError):
            if not _seal_of(path).is_file() or _seal_of(path).read_bytes() != _digest(path):
                path.unlink()
    return folder


def _seal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.sha256")


def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()
