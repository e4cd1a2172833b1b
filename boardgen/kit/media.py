"""The three parts of a kit, each written by its own medium."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from boardgen.config.model import Layout
from boardgen.core.table import Table
from boardgen.games import game_of
from boardgen.kit.verdict import Verdict
from boardgen.media.output import Drafted, Written, save
from boardgen.runtime.pool import Pool, cores, result_of
from boardgen.runtime.progress import Progress, silent

if TYPE_CHECKING:
    from boardgen.core.rulebook import Rulebook


@dataclass(frozen=True)
class Order:
    """All that a medium needs to write its files."""

    layout: Layout
    verdict: Verdict
    parts: frozenset[str] | None
    workers: int | None

    @cached_property
    def table(self) -> Table:
        return game_of(self.layout).table(self.layout, self.verdict.usage)

    @cached_property
    def rulebook(self) -> "Rulebook":
        return game_of(self.layout).rulebook(self.layout, self.verdict.usage)


def _print(order: Order, folder: Path, progress: Progress) -> Written:
    from boardgen.media.printing.writer import write_print

    return write_print(order.layout, order.table, folder, parts=order.parts, workers=order.workers, progress=progress)


def _paper(order: Order, progress: Progress) -> Drafted:
    from boardgen.media.paper.playtest_report import playtest_report
    from boardgen.media.paper.writer import paper_files

    files, written = paper_files(order.layout, order.table, order.rulebook, progress)
    files["playtest.pdf"] = playtest_report(order.layout, order.table, order.verdict.playtest, order.verdict.findings)
    return files, written


def _lego(order: Order, progress: Progress) -> Drafted:
    from boardgen.media.lego.writer import lego_files

    return lego_files(order.layout, order.table, order.rulebook, progress)


@dataclass(frozen=True)
class _InMemory:
    """A medium that makes its files before it writes any, so that another process can make them."""

    draft: Callable[[Order, Progress], Drafted]

    def __call__(self, order: Order, folder: Path, progress: Progress) -> Written:
        return save(self.draft(order, progress), folder)


Writer = Callable[[Order, Path, Progress], Written]
MEDIA: dict[str, Writer] = {"print": _print, "paper": _InMemory(_paper), "lego": _InMemory(_lego)}


@contextmanager
def writers(order: Order, media: list[str]) -> Iterator[dict[str, Writer]]:
    """The writer of each medium. Each spare core starts at once on one of the later ones, the last first."""
    chosen = {name: MEDIA[name] for name in media}
    with ExitStack() as processes:
        for name in media[:0:-1][: (order.workers or cores()) - 1]:
            if isinstance(medium := chosen[name], _InMemory):
                chosen[name] = processes.enter_context(_started(name, medium, order))
        yield chosen


@contextmanager
def _started(name: str, medium: _InMemory, order: Order) -> Iterator[Writer]:
    with Pool() as pool:
        started = pool.submit(medium.draft, order, silent)

        def draft(order: Order, progress: Progress) -> Drafted:
            return result_of(started, lambda: progress(f"Finishing the {name} files", 0, None))

        yield _InMemory(draft)
