"""The plates' pictures and files, each made once for an arrangement."""

from collections.abc import Sequence

from boardgen.media.printing.plates.drawings import Picture, draw_plate
from boardgen.media.printing.plates.plate import Plate
from boardgen.media.printing.plates.project import project
from boardgen.media.printing.plates.threemf import TEMPLATE, Credits, packages
from boardgen.runtime.cache import Memo

_PRODUCTS = Memo(
    "plates", ("media/printing/plates/*.py", "media/render/shaded*.py"), ("manifold3d", "pillow", "shapely")
)


def picture_of(plate: Plate) -> Picture:
    return _PRODUCTS.remembered(("picture", _key(plate)), lambda: draw_plate(plate))


def packages_of(plate: Plate, credits: Credits) -> dict[str, bytes]:
    """3MF, by flavour."""
    key = ("packages", _key(plate), credits, TEMPLATE.read_bytes())
    return _PRODUCTS.remembered(key, lambda: packages(plate, credits, picture_of(plate).thumbnail))


def project_of(plates: Sequence[Plate], credits: Credits) -> bytes:
    keys = [(plate.name, _key(plate)) for plate in plates]
    key = ("project", plates[0].printer.preset, keys, credits, TEMPLATE.read_bytes())
    return _PRODUCTS.remembered(key, lambda: project(plates, credits, picture_of(plates[0]).thumbnail))


def _key(plate: Plate) -> object:
    printer = plate.printer
    parts = [
        (survey.digest, survey.name, survey.part.label, survey.bands, count) for survey, count in plate.contents.items()
    ]
    accents = [(one.area.wkb, one.bottom, one.top, one.colour) for survey in plate.contents for one in survey.accents]
    places = [copy.matrix for copy in plate.copies]
    return printer.bed, printer.height, printer.excluded, printer.layer, plate.swap, plate.tower, parts, accents, places
