"""Turns Python functions into a game's machine code. The marks here cost nothing until something is compiled."""

import dis
import inspect
from collections.abc import Callable, Mapping
from types import FunctionType, ModuleType
from typing import Any, TypeVar

from boardgen.engine import verbs as any_game
from boardgen.runtime.native import ObjectCode, Signature

Function = TypeVar("Function", bound=Callable[..., Any])
Entries = Mapping[Callable[..., Any], Signature]
"""The functions that Python calls."""

_inlined: set[Callable[..., Any]] = set()
_instructions: set[Callable[..., Any]] = set()


def kernel(function: Function) -> Function:
    """Marks a function of a game as compiled. Whatever a kernel calls is compiled too."""
    return function


def inline(function: Function) -> Function:
    """A kernel that is always merged into its caller."""
    _inlined.add(function)
    return function


def instruction(emit: Callable[..., Any]) -> Callable[..., int]:
    """A kernel written in LLVM's own terms. Callers leave out its first argument, the builder."""
    _instructions.add(emit)
    return emit


def compile_game(verbs: ModuleType, entries: Entries, report: Callable[[int], None]) -> ObjectCode:
    """Compile one game's copy of the shared code, in which `verbs` is that game's module of verbs."""
    from boardgen.runtime import machine_code

    program, compiled = machine_code.Program(), dict[Any, Any]()

    def translated(value: Any) -> Any:
        if not isinstance(value, FunctionType):
            return game if value is any_game else value
        if value not in compiled:
            compiled[value] = (
                machine_code.instruction(value)
                if value in _instructions
                else program.kernel(_with_globals(value, translated), value in _inlined)
            )
        return compiled[value]

    game = ModuleType(verbs.__name__)
    for name, default in inspect.getmembers(any_game, inspect.isfunction):
        setattr(game, name, translated(getattr(verbs, name, default)))
    return program.object_code({translated(entry): signature for entry, signature in entries.items()}, report)


def _with_globals(function: FunctionType, translated: Callable[[Any], Any]) -> FunctionType:
    used = {each.argval for each in dis.get_instructions(function) if each.opname == "LOAD_GLOBAL"}
    names = function.__globals__
    return FunctionType(function.__code__, names | {name: translated(names[name]) for name in used & names.keys()})
