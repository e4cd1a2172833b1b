"""The three parts of a kit, each written by its own medium, and the processes that share the work."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from boardgen.config.model import Layout
from boardgen.kit.manifest import Manifest
from boardgen.kit.spec import KitSpec
from boardgen.media.output import Drafted, Written, save
from boardgen.media.printing.make import Modeller
from boardgen.runtime.pool import Pool, cores, result_of
from boardgen.runtime.progress import Progress, silent
from boardgen.theme.art import fonts
from boardgen.theme.resolving import theme_of

T = TypeVar("T")


def in_its_font(work: Callable[..., T], spec: KitSpec, *arguments: object) -> T:
    with fonts.using(spec.table.theme.font):
        return work(spec, *arguments)


def _print(spec: KitSpec, folder: Path, modeller: Modeller | None, progress: Progress) -> Written:
    from boardgen.kit.in_play import in_play
    from boardgen.media.printing.writer import write_print

    layout, table = spec.printed.layout, spec.printed.table
    position = None if spec.parts else in_play(layout, table)
    return write_print(
        layout, table, folder, parts=spec.parts, have=spec.have, position=position, modeller=modeller, progress=progress
    )


def _paper(spec: KitSpec, progress: Progress) -> Drafted:
    from boardgen.media.paper.playtest_report import playtest_report
    from boardgen.media.paper.writer import paper_files

    printed, verdict = spec.printed, spec.printed.verdict
    files, written = paper_files(printed.layout, printed.table, printed.rulebook, progress)
    files["playtest.pdf"] = playtest_report(printed.layout, printed.table, verdict.playtest, verdict.findings)
    return files, written


def _lego(spec: KitSpec, progress: Progress) -> Drafted:
    from boardgen.media.lego.writer import lego_files

    return lego_files(spec.in_bricks.layout, spec.in_bricks.table, spec.in_bricks.rulebook, progress)


_IN_MEMORY = {"paper": _paper, "lego": _lego}
"""These make their files before they write any, so another process can make them."""
MEDIA = ("print", *_IN_MEMORY)


class MediaWriter(ExitStack):
    """Writes the media of one build. Leaving the block stops its processes.

    Half the cores model the solids. A core that is spare after that draws the later media, and this one does the rest.
    """

    def __init__(self, media: Sequence[str], workers: int | None) -> None:
        super().__init__()
        self._media, self._cores = media, workers or cores()
        self._modeller: Modeller | None = None
        self._drafts: dict[str, Future[Drafted]] = {}

    def start_solids(self, layout: Layout, have: Sequence[Manifest], parts: frozenset[str] | None) -> None:
        """Most owe nothing to the playtest, so they are modelled while it runs."""
        if "print" not in self._media:
            return
        self._modeller = self.enter_context(Modeller(math.ceil(self._cores / 2)))
        if self._cores == 1:
            return
        self._modeller.warm_up()
        from boardgen.media.printing.writer import early_parts
        from boardgen.theme.words.names import settle

        with fonts.using(theme_of(layout).font):
            if not self._modeller.start(early_parts(settle(layout).layout, have, parts)):
                self._modeller.stop()

    def start_drafts(self, spec: KitSpec, media: Sequence[str]) -> Sequence[str]:
        """Gives the order to write them in, which leaves what other processes make until last."""
        busy = 1 + (self._modeller.busy_workers if self._modeller else 0)
        if busy >= self._cores or len(media) == 1:
            return media[::-1]
        pool = self.enter_context(Pool())
        self._drafts = {name: pool.submit(in_its_font, _IN_MEMORY[name], spec, silent) for name in media[1:]}
        return media

    def write(self, name: str, spec: KitSpec, folder: Path, progress: Progress) -> Written:
        if name == "print":
            return in_its_font(_print, spec, folder, self._modeller, progress)
        if draft := self._drafts.get(name):
            return save(result_of(draft, lambda: progress("Finishing the drawings", 0, None)), folder)
        return save(in_its_font(_IN_MEMORY[name], spec, progress), folder)
