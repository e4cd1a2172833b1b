"""Parts of a kit to look at, without building it."""

import functools
from typing import TYPE_CHECKING

from boardgen.config.model import Layout
from boardgen.core.errors import FailedCheckError
from boardgen.core.findings import UNPRINTABLE
from boardgen.kit.spec import KitSpec
from boardgen.runtime.progress import Progress

if TYPE_CHECKING:
    from boardgen.media.render.shaded import Item
    from boardgen.media.render.sheet import Sheet


def as_printed(layout: Layout) -> Layout:
    """In the colours of its spools, with the names that the players then have."""
    return _with_spools(layout) if layout.printer.spools else layout


@functools.lru_cache(maxsize=8)
def _with_spools(layout: Layout) -> Layout:
    from boardgen.media.printing.spools import with_spools

    return with_spools(layout)


def rules(spec: KitSpec) -> "Sheet":
    """The `rules.pdf` that `build` would write."""
    from boardgen.media.render.sheet import Sheet, rules_sheet

    printed = spec.printed
    sheet = rules_sheet(printed.rulebook, printed.layout.language, printed.layout.paper)
    return Sheet(sheet.data, [*printed.warnings, *sheet.warnings])


def model(spec: KitSpec, progress: Progress) -> list["Item"]:
    """The set-up game, in the meshes that `build` would write."""
    from boardgen.media.printing.writer import set_up_meshes

    if unprintable := [finding for finding in spec.verdict.findings if finding.code == UNPRINTABLE]:
        raise FailedCheckError("\n".join(f"{finding.message} {finding.hint}" for finding in unprintable))
    return set_up_meshes(spec.printed.layout, spec.printed.table, progress, have=spec.have)
