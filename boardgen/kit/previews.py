"""Parts of a kit to look at, without building it."""

from typing import TYPE_CHECKING

from boardgen.core.errors import FailedCheckError
from boardgen.core.findings import UNPRINTABLE
from boardgen.kit.edition import Edition
from boardgen.runtime.progress import Progress

if TYPE_CHECKING:
    from boardgen.media.render.shaded import Item
    from boardgen.media.render.sheet import Sheet


def rules(edition: Edition) -> "Sheet":
    from boardgen.media.render.sheet import Sheet, rules_sheet

    printed = edition.printed
    sheet = rules_sheet(printed.rulebook, printed.layout.language, printed.layout.paper)
    return Sheet(sheet.data, [*printed.warnings, *sheet.warnings])


def model(edition: Edition, progress: Progress) -> list["Item"]:
    from boardgen.media.printing.writer import set_up_meshes

    if unprintable := [finding for finding in edition.verdict.findings if finding.code == UNPRINTABLE]:
        raise FailedCheckError("\n".join(f"{finding.message} {finding.hint}" for finding in unprintable))
    return set_up_meshes(edition.printed.layout, edition.printed.table, progress)
