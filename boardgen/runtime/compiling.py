"""Kernels: Python functions that Numba compiles, and whose machine code it keeps between runs."""

import functools
import hashlib
import inspect
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

import numba
import numpy as np
from numba import types
from numba.core.caching import UserProvidedCacheLocator
from numba.extending import lower_builtin, type_callable

from boardgen.runtime.cache import Memo
from boardgen.runtime.locks import locked
from boardgen.runtime.progress import COMPILING, Progress, silent
from boardgen.runtime.resources import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

_MACHINE_CODE = Memo("machine code", ("runtime/compiling.py",), ("numba", "llvmlite", "numpy"))
_options: dict[Any, dict[str, Any]] = {}  # of every marked function
_games: dict[Any, dict[str, Any]] = {}  # the verbs of each type of rules
_configuring = threading.Lock()


def kernel(function: Function) -> Function:
    """Marks a function that compiled code may call."""
    return _mark(function, lambda arguments: function, forceinline=False)


def inline(function: Function) -> Function:
    """A kernel that is always merged into its caller."""
    return _mark(function, lambda arguments: function, forceinline=True)


def pasted(function: Function) -> Function:
    """A large kernel with one caller, compiled as part of it, since Numba optimises a callee again at each level."""
    _options[function] = {}
    return numba.njit(inline="always")(function)


def verb(function: Function) -> Function:
    """A kernel that each game may replace with its own. The type of its first argument, the rules, tells the game."""
    return _mark(function, lambda arguments: _games[arguments[0]].get(function.__name__, function), forceinline=True)


def add_game(rules: np.dtype[Any], modules: Sequence[ModuleType]) -> None:
    """Say which modules hold the verbs for this type of rules."""
    _games[numba.from_dtype(rules)] = {name: value for module in modules for name, value in vars(module).items()}


def instruction(emit: Callable[..., Any]) -> Callable[..., int]:
    """A kernel in LLVM's own terms, which gives a whole number. Callers leave out its first argument, the builder."""
    _options[emit] = {}

    def typer(*arguments: Any) -> Any:
        return types.int64(*_widened(arguments))

    typer.__signature__ = inspect.signature(functools.partial(emit, None))  # type: ignore[attr-defined]
    type_callable(emit)(lambda context: typer)
    lower_builtin(emit, types.VarArg(types.Any))(lambda context, builder, signature, values: emit(builder, *values))
    return emit


def _mark(function: Function, meaning: Callable[[Sequence[Any]], Any], **options: Any) -> Function:
    """Tell Numba what a call means. Its `overload` would compile the body again for each kind of caller."""
    _options[function] = options

    def callee(arguments: Sequence[Any]) -> Any:
        return _specialised(meaning(arguments), _widened(arguments))

    @functools.wraps(function)
    def typer(*arguments: Any) -> Any:
        return callee(arguments).nopython_signatures[0]

    def call(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
        return context.get_function(numba.typeof(callee(signature.args)), signature)(builder, values)

    type_callable(function)(lambda context: typer)
    lower_builtin(function, types.VarArg(types.Any))(call)
    return function


def _widened(arguments: Sequence[Any]) -> tuple[Any, ...]:
    """So that a kernel is compiled once, and not for each constant and each width of integer that it is given."""
    return tuple(types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind) for kind in arguments)


@functools.cache
def _specialised(function: Any, arguments: tuple[Any, ...]) -> Any:
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, **_options[function]}
    return numba.njit(arguments, **options)(_renamed(function, arguments))


def _renamed(function: Any, arguments: tuple[Any, ...]) -> FunctionType:
    """Numba's symbols name a record by a serial number, so two games that were cached apart could swap their code."""
    copy = FunctionType(function.__code__, function.__globals__)
    copy.__qualname__ = f"{function.__name__}_{hashlib.sha256(repr(arguments).encode()).hexdigest()[:12]}"
    return copy


def compiled(
    function: Callable[..., Any], signature: Sequence[Any], progress: Progress = silent, *, exact: bool = True
) -> Callable[..., Any]:
    """A kernel for Python to call, from the cache or compiled by one process while the others wait.

    `signature` has the NumPy type of each argument: `[type]` for an array, `[[type]]` for a table, and so on. Unless it
    is `exact`, arithmetic may be reordered for speed. The result releases the GIL, and checks no bounds.
    """
    arguments = tuple(map(_numba_type, signature))
    verbs = _games.get(arguments[0], {})
    function = verbs.get(function.__name__, function)
    code = list(_sources(function, verbs, set()))
    name = _MACHINE_CODE.name_of((code, repr(arguments), exact, sys.version, os.environ.get("NUMBA_BOUNDSCHECK")))
    folder = cache_dir("compiled") / name[:32]
    seal = folder.with_suffix(".sha256")
    with locked(cache_dir("locks") / folder.name, lambda: progress(COMPILING, 0, None)):
        # Numba runs whatever it finds, so a folder that is damaged or half written must go.
        if not (seal.exists() and seal.read_bytes() == _checksum(folder)):
            progress(COMPILING, 0, None)
            shutil.rmtree(folder, ignore_errors=True)
        entry = _cached_in(folder, _renamed(function, arguments), fastmath=not exact)
        entry.compile(arguments)
        entry.disable_compile()
        if entry.stats.cache_misses:
            seal.write_bytes(_checksum(folder))
    return entry


def _numba_type(declared: Any) -> Any:
    dimensions = 0
    while isinstance(declared, list):
        (declared,), dimensions = declared, dimensions + 1
    element = numba.from_dtype(np.dtype(declared))
    return types.Array(element, dimensions, "C") if dimensions else element


def _sources(value: Any, verbs: dict[str, Any], seen: set[Any]) -> Iterator[Any]:
    """All that a kernel is compiled from: its code, its constants, and the same of whatever it calls.

    Numba by itself notices an edit only in the file of the function that it caches.
    """
    value = getattr(value, "py_func", value)
    if not isinstance(value, FunctionType):
        yield getattr(value, "__name__", value)
    elif value in _options and value not in seen:
        seen.add(value)
        names: list[str] = []
        yield value.__name__, _options[value], list(_instructions(value.__code__, names))
        modules = [value.__globals__[name] for name in names if isinstance(value.__globals__.get(name), ModuleType)]
        for scope in (value.__globals__, *map(vars, modules)):
            for name in filter(scope.__contains__, names):
                yield from _sources(scope[name], verbs, seen)
        yield from _sources(verbs.get(value.__name__), verbs, seen)


def _instructions(code: CodeType, names: list[str]) -> Iterator[Any]:
    names += code.co_names
    yield code.co_code, code.co_names
    for constant in code.co_consts:
        yield list(_instructions(constant, names)) if isinstance(constant, CodeType) else constant


def _checksum(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.glob("*")))).digest()


def _cached_in(folder: Path, function: FunctionType, **options: Any) -> Any:
    config = numba.config
    with _configuring:
        before = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(folder), f"{__name__}.{FolderLocator.__name__}"
        try:
            return numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
        finally:
            config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = before


class FolderLocator(UserProvidedCacheLocator):  # type: ignore[misc, unused-ignore]
    """The folder's name says all about the sources, so a copy of them at another path finds the same code."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return ""

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"
