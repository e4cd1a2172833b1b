"""The print plan: every part's dimensions and place, worked out without CAD."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardgen.config.model import Grid
    from boardgen.config.printers import Printer
    from boardgen.findings import Finding
    from boardgen.table import Table


def unprintable(table: "Table", grid: "Grid", printer: "Printer") -> list["Finding"]:
    """Why this kit cannot be printed, if it cannot."""
    from boardgen.printing.plan.limits import findings

    return findings(table, grid, printer)
