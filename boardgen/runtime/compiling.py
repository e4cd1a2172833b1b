"""Turns Python functions into machine code, once. The marks here cost nothing until something is compiled."""

import dis
import inspect
from collections.abc import Callable, Iterable, Mapping
from types import FunctionType, ModuleType
from typing import Any, TypeVar

from boardgen.runtime.locks import locked
from boardgen.runtime.native import MEMO, ObjectCode, Signature, functions_of, key_of
from boardgen.runtime.progress import COMPILING, Progress, silent
from boardgen.runtime.resources import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])
Entries = Mapping[Callable[..., Any], Signature]
"""The functions that Python calls."""
Kernels = Mapping[Callable[..., Any], Callable[..., int]]
"""The machine code of each entry."""

_inlined: set[Callable[..., Any]] = set()
_instructions: set[Callable[..., Any]] = set()


def kernel(function: Function) -> Function:
    """Marks a function as compiled. Whatever a kernel calls is compiled too."""
    return function


def inline(function: Function) -> Function:
    """A kernel that is always merged into its caller."""
    _inlined.add(function)
    return function


def instruction(emit: Callable[..., Any]) -> Callable[..., int]:
    """A kernel written in LLVM's own terms. Callers leave out its first argument, the builder."""
    _instructions.add(emit)
    return emit


def load(
    entries: Entries,
    sources: Iterable[ModuleType],
    progress: Progress = silent,
    *,
    overrides: Mapping[ModuleType, ModuleType] | None = None,
    exact: bool = True,
) -> Kernels:
    """From the store, or compiled by one process while the others wait.

    A call into a module in `overrides` goes to its override, where that has the function. Unless it is `exact`,
    arithmetic may be reordered for speed, and so round differently from one machine to another.
    """

    def report(done: int = 0) -> None:
        progress(COMPILING, done, len(entries))

    arguments = repr([(function.__name__, types) for function, types in entries.items()])
    key = key_of((module.__file__ for module in sources), arguments, exact)
    if (compiled := MEMO.get(key)) is None:
        with locked(cache_dir("locks") / MEMO.name_of(key), report):
            compiled = MEMO.remembered(key, lambda: _compile(entries, overrides or {}, exact, report))
        report(len(entries))
    return dict(zip(entries, functions_of(compiled, entries.values()), strict=True))


def _compile(
    entries: Entries, overrides: Mapping[ModuleType, ModuleType], exact: bool, report: Callable[[int], None]
) -> ObjectCode:
    from boardgen.runtime import machine_code

    program, compiled = machine_code.Program(exact), dict[Any, Any]()
    merged = {module: ModuleType(override.__name__) for module, override in overrides.items()}

    def translated(value: Any) -> Any:
        if not isinstance(value, FunctionType):
            return merged.get(value, value) if isinstance(value, ModuleType) else value
        if value not in compiled:
            compiled[value] = (
                machine_code.instruction(value)
                if value in _instructions
                else program.kernel(_with_globals(value, translated), value in _inlined)
            )
        return compiled[value]

    for module, override in overrides.items():
        for name, default in inspect.getmembers(module, inspect.isfunction):
            setattr(merged[module], name, translated(getattr(override, name, default)))
    return program.object_code({translated(entry): signature for entry, signature in entries.items()}, report)


def _with_globals(function: FunctionType, translated: Callable[[Any], Any]) -> FunctionType:
    used = {each.argval for each in dis.get_instructions(function) if each.opname == "LOAD_GLOBAL"}
    names = function.__globals__
    return FunctionType(function.__code__, names | {name: translated(names[name]) for name in used & names.keys()})
