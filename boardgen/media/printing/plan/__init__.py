"""The print plan: every part's dimensions and place, worked out without CAD."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardgen.config.sections.grid import Grid
    from boardgen.config.sections.printer import Printer
    from boardgen.core.findings import Finding
    from boardgen.core.table import Table


def unprintable(table: "Table", grid: "Grid", printer: "Printer") -> list["Finding"]:
    """Why this kit cannot be printed, if it cannot."""
    from boardgen.media.printing.plan.limits import findings

    return findings(table, grid, printer)
