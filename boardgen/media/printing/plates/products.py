"""A plate's files, with its picture."""

from boardgen.media.printing.plates.drawings import draw_plate
from boardgen.media.printing.plates.plate import Plate
from boardgen.media.printing.plates.threemf import Credits, packages


def packages_of(plate: Plate, credits: Credits) -> dict[str, bytes]:
    return packages(plate, credits, draw_plate(plate).thumbnail)
