"""The three parts of a kit, each written by its own medium."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from boardgen.kit.edition import Edition
from boardgen.media.output import Drafted, Written, save
from boardgen.runtime.pool import Pool, cores, result_of
from boardgen.runtime.progress import Progress, silent
from boardgen.theme.art import fonts

T = TypeVar("T")


def in_its_font(work: Callable[..., T], edition: Edition, *arguments: object) -> T:
    with fonts.using(edition.table.theme.font):
        return work(edition, *arguments)


def _print(edition: Edition, folder: Path, progress: Progress) -> Written:
    from boardgen.media.printing.writer import write_print

    printed = edition.printed
    return write_print(
        printed.layout, printed.table, folder,
        parts=edition.parts, have=edition.have, workers=edition.workers, progress=progress,
    )  # fmt: skip


def _paper(edition: Edition, progress: Progress) -> Drafted:
    from boardgen.media.paper.playtest_report import playtest_report
    from boardgen.media.paper.writer import paper_files

    printed, verdict = edition.printed, edition.printed.verdict
    files, written = paper_files(printed.layout, printed.table, printed.rulebook, progress)
    files["playtest.pdf"] = playtest_report(printed.layout, printed.table, verdict.playtest, verdict.findings)
    return files, written


def _lego(edition: Edition, progress: Progress) -> Drafted:
    from boardgen.media.lego.writer import lego_files

    return lego_files(edition.named.layout, edition.named.table, edition.named.rulebook, progress)


@dataclass(frozen=True)
class _InMemory:
    """A medium that makes its files before it writes any, so that another process can make them."""

    draft: Callable[[Edition, Progress], Drafted]

    def __call__(self, edition: Edition, folder: Path, progress: Progress) -> Written:
        return save(self.draft(edition, progress), folder)


Writer = Callable[[Edition, Path, Progress], Written]
MEDIA: dict[str, Writer] = {"print": _print, "paper": _InMemory(_paper), "lego": _InMemory(_lego)}


@contextmanager
def writers(edition: Edition, media: list[str]) -> Iterator[dict[str, Writer]]:
    """The writer of each medium. Each spare core starts at once on one of the later ones, the last first."""
    chosen = {name: MEDIA[name] for name in media}
    with ExitStack() as processes:
        for name in media[:0:-1][: (edition.workers or cores()) - 1]:
            if isinstance(medium := chosen[name], _InMemory):
                chosen[name] = processes.enter_context(_started(name, medium, edition))
        yield chosen


@contextmanager
def _started(name: str, medium: _InMemory, edition: Edition) -> Iterator[Writer]:
    with Pool() as pool:
        started = pool.submit(in_its_font, medium.draft, edition, silent)

        def draft(edition: Edition, progress: Progress) -> Drafted:
            return result_of(started, lambda: progress(f"Finishing the {name} files", 0, None))

        yield _InMemory(draft)
