"""Kernels: Python functions that Numba compiles, and whose machine code it keeps between runs."""

import functools
import hashlib
import inspect
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import numba
import numpy as np
from numba import types
from numba.extending import lower_builtin, overload, type_callable

from boardgen.runtime.cache import Memo
from boardgen.runtime.locks import locked
from boardgen.runtime.progress import COMPILING, Progress, silent
from boardgen.runtime.resources import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

_MACHINE_CODE = Memo("machine code", ("runtime/compiling.py",), ("numba", "llvmlite", "numpy"))
_overloads: dict[Any, Any] = {}  # what Numba knows each marked function by
_games: dict[Any, dict[str, Any]] = {}  # the verbs of each type of rules
_imported: dict[Path, bytes] = {}  # as each file was then, for it may be edited before its kernels are compiled
_loaded: dict[tuple[Any, ...], Any] = {}
_configuring = threading.Lock()


def kernel(function: Function) -> Function:
    """Marks a function that compiled code may call."""
    return _mark(function, lambda arguments: function, forceinline=False)


def inline(function: Function) -> Function:
    """A kernel that is always merged into its caller."""
    return _mark(function, lambda arguments: function, forceinline=True)


def pasted(function: Function) -> Function:
    """A large kernel with one caller, compiled as part of it, since Numba optimises a callee again at each level."""
    return numba.njit(inline="always")(function)


def verb(function: Function) -> Function:
    """A kernel that each game may replace with its own. The type of its first argument, the rules, tells the game."""
    return _mark(function, lambda arguments: _games[arguments[0]].get(function.__name__, function), forceinline=True)


def add_game(rules: np.dtype[Any], modules: Sequence[ModuleType]) -> None:
    """Say which modules hold the verbs for this type of rules."""
    _games[numba.from_dtype(rules)] = {name: value for module in modules for name, value in vars(module).items()}


def instruction(emit: Callable[..., Any]) -> Callable[..., int]:
    """A kernel in LLVM's own terms, which gives a whole number. Callers leave out its first argument, the builder."""

    def typer(*arguments: Any) -> Any:
        return types.int64(*_widened(arguments))

    typer.__signature__ = inspect.signature(functools.partial(emit, None))  # type: ignore[attr-defined]
    type_callable(emit)(lambda context: typer)
    lower_builtin(emit, types.VarArg(types.Any))(lambda context, builder, signature, values: emit(builder, *values))
    return emit


def _mark(function: Function, meaning: Callable[[Sequence[Any]], Any], **options: Any) -> Function:
    """Tell Numba what a call means. A bare `overload` would compile the body again for each kind of caller."""
    path = Path(inspect.getfile(function))
    _imported[path] = path.read_bytes()
    _overloads[function] = lambda: None
    overload(_overloads[function], jit_options=options, strict=False)(lambda *arguments: _renamed(function, arguments))

    def typer(context: Any) -> Any:
        return functools.wraps(function)(lambda *kinds: _specialised(context, meaning(kinds), _widened(kinds))[1])

    def call(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
        callee = _specialised(context.typing_context, meaning(signature.args), signature.args)
        return context.get_function(*callee)(builder, values)

    type_callable(function)(typer)
    lower_builtin(function, types.VarArg(types.Any))(call)
    return function


def _widened(arguments: Sequence[Any]) -> tuple[Any, ...]:
    """So that a kernel is compiled once, and not for each constant and each width of integer that it is given."""
    return tuple(types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind) for kind in arguments)


@functools.cache
def _specialised(context: Any, function: Any, arguments: tuple[Any, ...]) -> tuple[Any, Any]:
    """A kernel's type and signature, for which it is compiled."""
    kind = context.resolve_value_type(_overloads[function])
    return kind, kind.get_call_type(context, arguments, {})


def _renamed(function: Any, arguments: tuple[Any, ...]) -> FunctionType:
    """Numba's symbols name a record by a serial number, so two games that were cached apart could swap their code."""
    copy = FunctionType(function.__code__, function.__globals__)
    copy.__qualname__ = f"{function.__name__}_{hashlib.sha256(repr(arguments).encode()).hexdigest()[:12]}"
    return copy


def compiled(function: Callable[..., Any], progress: Progress = silent, *, exact: bool = True) -> Callable[..., Any]:
    """A kernel for Python to call, which releases the GIL and checks no bounds. Its first call loads or compiles it.

    Unless it is `exact`, arithmetic may be reordered for speed.
    """

    def run(*values: Any) -> Any:
        key = function, *(getattr(value, "dtype", type(value)) for value in values)
        if key not in _loaded:
            _loaded[key] = load(function, values, progress, exact=exact)
        return _loaded[key](*values)

    return run


def load(
    function: Callable[..., Any], values: Sequence[Any], progress: Progress = silent, *, exact: bool = True
) -> Any:
    """The machine code for arguments like these: from the cache, or compiled by one process while the others wait."""
    arguments = _widened([numba.typeof(value) for value in values])
    verbs = _games.get(arguments[0], {})
    function = verbs.get(function.__name__, function)
    settings = repr(arguments), exact, sys.version, os.environ.get("NUMBA_BOUNDSCHECK")
    name = _MACHINE_CODE.name_of((function.__name__, _sources([function, *verbs.values()]), settings))[:32]
    folder = cache_dir("compiled") / name
    checksum = folder.with_suffix(".sha256")
    with locked(cache_dir("locks") / name, lambda: progress(COMPILING, 0, None)):
        # Numba runs whatever it finds, so a folder that is damaged or half written must go.
        if not (checksum.exists() and checksum.read_bytes() == _checksum_of(folder)):
            progress(COMPILING, 0, None)
            shutil.rmtree(folder, ignore_errors=True)
        entry = _cached_in(folder, _renamed(function, arguments), fastmath=not exact)
        entry.compile(arguments)
        entry.disable_compile()
        if entry.stats.cache_misses:
            checksum.write_bytes(_checksum_of(folder))
    return entry


def _sources(values: Iterable[Any]) -> dict[str, bytes]:
    """Every file of kernels beside these. Numba notices an edit only in the file of the one that it caches."""
    kernels = [value for value in values if inspect.isfunction(value) and value in _overloads]
    sources = {}
    for folder in sorted({Path(inspect.getfile(function)).parent for function in kernels}):
        for path in sorted(folder.glob("*.py")):
            text = _imported.get(path) or path.read_bytes()
            if f"from {__name__} import".encode() in text:
                sources[str(path)] = text
    return sources


def _checksum_of(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.glob("*/*")))).digest()


def _cached_in(folder: Path, function: FunctionType, **options: Any) -> Any:
    with _configuring:
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            return numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function)
        finally:
            numba.config.CACHE_DIR = usual
