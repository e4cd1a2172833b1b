"""A plate's files and picture, made once for each arrangement."""

from dataclasses import dataclass

from boardgen.media.printing.plates.memo import MEMO
from boardgen.media.printing.plates.picture import Picture, draw_plate
from boardgen.media.printing.plates.plate import Plate
from boardgen.media.printing.plates.threemf import packages


@dataclass(frozen=True)
class Products:
    picture: Picture
    packages: dict[str, bytes]
    """3MF, by flavour."""


def products_of(plate: Plate) -> Products:
    def make() -> Products:
        picture = draw_plate(plate)
        return Products(picture, packages(plate, picture.thumbnail))

    printer = plate.printer
    parts = [(each.digest, each.name, each.part.label, each.bands, count) for each, count in plate.contents.items()]
    places = [copy.matrix.tolist() for copy in plate.copies]
    return MEMO.remembered(
        ("products", printer.bed, printer.excluded, printer.layer, plate.swap, plate.tower, parts, places), make
    )
