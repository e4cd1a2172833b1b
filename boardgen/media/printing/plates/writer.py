"""Writes `plates/` and `printing.pdf`."""

from collections.abc import Sequence
from pathlib import Path

from boardgen.config.model import Layout
from boardgen.core.table import Table
from boardgen.media.output import Written
from boardgen.media.printing.part import Part
from boardgen.media.printing.plates.grouping import plan_plates
from boardgen.media.printing.plates.guide import write_guide
from boardgen.media.printing.plates.memo import MEMO
from boardgen.media.printing.plates.packing import TOWER
from boardgen.media.printing.plates.plate import Plate
from boardgen.media.printing.plates.products import products_of
from boardgen.runtime.progress import Progress, silent


def write_plates(
    layout: Layout, table: Table, parts: Sequence[Part], folder: Path, progress: Progress = silent
) -> Written:
    plates = plan_plates(parts, layout.printer, progress)
    pictures = {}
    for done, plate in enumerate(plates):
        progress("Writing the plates", done, len(plates))
        products = products_of(plate)
        pictures[plate] = products.picture
        for flavour, package in products.packages.items():
            path = folder / plate.file(flavour)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(package)
    write_guide(layout, table, pictures, folder / "printing.pdf")
    progress("Writing the plates", len(plates), len(plates))
    MEMO.forget_oldest()
    return Written({"plates": [plate.to_json() for plate in plates]}, _warnings(plates))


def _warnings(plates: list[Plate]) -> list[str]:
    return [
        f"Plate {plate.number} has no room for a purge tower of {TOWER:g}×{TOWER:g} mm, so its filament is swapped "
        f"by hand at layer {plate.swap.layer}."
        for plate in plates
        if plate.swap and plate.printer.colours == "multi"
    ]
