"""The three parts of a kit, each written by its own medium, and the processes that share the work."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from boardgen.config.model import Layout
from boardgen.games import game_of
from boardgen.kit.edition import Edition
from boardgen.kit.manifest import Manifest
from boardgen.media.output import Drafted, Written, save
from boardgen.runtime.pool import Pool, cores, result_of
from boardgen.runtime.progress import Progress, silent
from boardgen.theme.art import fonts

if TYPE_CHECKING:
    from boardgen.media.printing.make import Modeller

T = TypeVar("T")

_YIELDING = 5
"""The plates wait for the solids and nothing waits for the other media, so those take what time is left."""


def in_its_font(work: Callable[..., T], edition: Edition, *arguments: object) -> T:
    with fonts.using(edition.table.theme.font):
        return work(edition, *arguments)


def _print(edition: Edition, folder: Path, modeller: "Modeller | None", progress: Progress) -> Written:
    from boardgen.media.printing.writer import write_print

    printed = edition.printed
    return write_print(
        printed.layout, printed.table, folder,
        parts=edition.parts, have=edition.have, modeller=modeller, progress=progress,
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


_IN_MEMORY = {"paper": _paper, "lego": _lego}
"""These make their files before they write any, so another process can make them."""
MEDIA = ("print", *_IN_MEMORY)


class Workshop(ExitStack):
    """Writes the media of one build. Leaving the block stops its processes."""

    def __init__(self, media: Sequence[str], workers: int | None) -> None:
        super().__init__()
        self._media, self._workers, self._spare_cores = media, workers, (workers or cores()) - 1
        self._modeller: Modeller | None = None
        self._pools: dict[str, Pool] = {}
        self._started: dict[str, Future[Drafted]] = {}

    def __enter__(self) -> Self:
        if "print" in self._media:
            from boardgen.media.printing.make import Modeller

            self._modeller = self.enter_context(Modeller(self._workers))
        # Each spare core takes one of the later media, the last first.
        handed_out = self._media[:0:-1][: self._spare_cores]
        self._pools = {name: self.enter_context(Pool(niceness=_YIELDING)) for name in handed_out}
        return self

    def prepare(self, layout: Layout, have: Sequence[Manifest], parts: frozenset[str] | None) -> None:
        """Start what owes nothing to the playtest: most of the solids, and compiling the rasteriser."""
        if not self._spare_cores or game_of(layout).prove(layout):
            return
        if "lego" in self._pools:
            self._pools["lego"].submit(_load_rasteriser)
        if self._modeller:
            self._modeller.get_ready()  # first, so that its imports run beside these
            from boardgen.media.printing.writer import early_parts
            from boardgen.theme.resolving import theme_of
            from boardgen.theme.words.names import settle

            with fonts.using(theme_of(layout).font):
                self._modeller.start(early_parts(settle(layout).layout, have, parts))

    def start(self, edition: Edition) -> None:
        """Hand out the later media. While solids are being made, all of them, so that the plates can start soonest."""
        shared = next(iter(self._pools.values()), None) if self._modeller and self._modeller.is_busy else None
        for name in self._media[:0:-1]:
            if pool := self._pools.get(name, shared):
                self._started[name] = pool.submit(in_its_font, _IN_MEMORY[name], edition, silent)

    def write(self, name: str, edition: Edition, folder: Path, progress: Progress) -> Written:
        if name == "print":
            return in_its_font(_print, edition, folder, self._modeller, progress)
        if started := self._started.get(name):
            return save(result_of(started, lambda: progress(f"Finishing the {name} files", 0, None)), folder)
        return save(in_its_font(_IN_MEMORY[name], edition, progress), folder)


def _load_rasteriser() -> None:
    from boardgen.media.render.shaded import machine_code

    machine_code()
