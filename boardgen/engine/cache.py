"""A game's kernels, loaded from the store or compiled. One process compiles while the others wait."""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from boardgen.engine.compiling import Entries, compile_game
from boardgen.runtime.locks import locked
from boardgen.runtime.native import MEMO, functions_of, key_of
from boardgen.runtime.progress import COMPILING, Progress
from boardgen.runtime.resources import cache_dir


def load(
    name: str, verbs: ModuleType, entries: Entries, sources: Iterable[ModuleType], progress: Progress
) -> dict[Callable[..., Any], Callable[..., int]]:
    """The machine code of each entry."""

    def report(done: int = 0) -> None:
        progress(COMPILING, done, len(entries))

    arguments = repr([(function.__name__, types) for function, types in entries.items()])
    key = key_of((module.__file__ for module in sources), name, arguments)
    if (compiled := MEMO.get(key)) is None:
        with locked(cache_dir("locks") / MEMO.name_of(key), report):
            compiled = MEMO.remembered(key, lambda: compile_game(verbs, entries, report))
        report(len(entries))
    return dict(zip(entries, functions_of(compiled, entries.values()), strict=True))
