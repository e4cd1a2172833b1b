"""The guide's figures: a plate with its labels, a filament's swatch, and the map of the board."""

import io
from collections.abc import Sequence
from typing import Any

import shapely
from reportlab.lib import colors
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable
from shapely import affinity

from boardgen.core.colours import Colour
from boardgen.media.printing.part import PartKind
from boardgen.media.printing.plates.picture import Picture, label_point
from boardgen.media.printing.plates.plate import Plate
from boardgen.media.render.pdf import BOLD, INK, REGULAR, drawable, text_width
from boardgen.theme.art.shapes import polygons

_MAPPED = (PartKind.GRID, PartKind.BORDER)
_SWATCH = 9.0
_LARGEST_MAP_SCALE = 2.0  # points a millimetre


class Swatch(Flowable):
    def __init__(self, colour: Colour) -> None:
        super().__init__()
        self.colour, self.width, self.height = colour, 2 * _SWATCH, _SWATCH

    def draw(self) -> None:
        self.canv.setFillColor(colors.HexColor(self.colour.hex))
        self.canv.setStrokeColor(INK)
        self.canv.setLineWidth(0.4)
        self.canv.roundRect(0, 0, self.width, self.height, 2, fill=1)


class PlateFigure(Flowable):
    def __init__(self, picture: Picture, width: float, height: float) -> None:
        super().__init__()
        self.picture = picture
        self.scale = min(width / picture.size[0], height / picture.size[1])
        self.width, self.height = (side * self.scale for side in picture.size)

    def draw(self) -> None:
        self.canv.drawImage(ImageReader(io.BytesIO(self.picture.jpeg)), 0, 0, self.width, self.height)
        for words, x, y in self.picture.labels:
            _chip(self.canv, x * self.scale, self.height - y * self.scale, 6.5, words)


class BoardMap(Flowable):
    """The modules and borders from above, each with its id and its plate."""

    def __init__(self, plates: Sequence[Plate], width: float, height: float) -> None:
        super().__init__()
        numbers: dict[Any, list[int]] = {}
        for plate in plates:
            for survey in plate.contents:
                if survey.part.kind in _MAPPED:
                    numbers.setdefault(survey, []).append(plate.number)
        self.pieces = [
            (survey, [*matrix[0, :2], *matrix[1, :2], *matrix[:2, 3]], on_plates)
            for survey, on_plates in numbers.items()
            for matrix in survey.part.placements
        ]
        self.outlines = [affinity.affine_transform(survey.outline, matrix) for survey, matrix, _ in self.pieces]
        if self.pieces:
            self.left, self.front, right, back = shapely.total_bounds(self.outlines)
            self.scale = min(width / (right - self.left), height / (back - self.front), _LARGEST_MAP_SCALE)
            self.width, self.height = (right - self.left) * self.scale, (back - self.front) * self.scale
            self.hAlign = "CENTER"

    def draw(self) -> None:
        for (survey, matrix, _), outline in zip(self.pieces, self.outlines, strict=True):
            colour = colors.HexColor(survey.bands[-1].colour.hex)
            self._fill(outline, colors.Whiter(colour, 0.14))
            self._fill(affinity.affine_transform(survey.face, matrix), colors.Whiter(colour, 0.38))
            self._fill(outline, None)
        size = max(5.0, min(10.0, 7 * self.scale))
        for (survey, _, numbers), outline in zip(self.pieces, self.outlines, strict=True):
            x, y = label_point(outline)
            unbroken = numbers[-1] - numbers[0] == len(numbers) - 1
            several = f"{numbers[0]}–{numbers[-1]}" if unbroken else ", ".join(map(str, numbers))
            where = f"plate {numbers[0]}" if len(numbers) == 1 else f"plates {several}"
            name = survey.part.label or survey.part.name
            _chip(self.canv, (x - self.left) * self.scale, (y - self.front) * self.scale, size, name, where)

    def _fill(self, shape: shapely.Geometry, colour: colors.Color | None) -> None:
        """With no colour, its outline."""
        path = self.canv.beginPath()
        for ring in shapely.get_rings(polygons(shape)) if not shape.is_empty else ():
            first, *rest = ((shapely.get_coordinates(ring) - (self.left, self.front)) * self.scale).tolist()
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            path.close()
        self.canv.setFillColor(colour or INK)
        self.canv.setStrokeColor(INK)
        self.canv.setLineWidth(0.6)
        self.canv.drawPath(path, fill=int(colour is not None), stroke=int(colour is None))


def _chip(canvas: Canvas, x: float, y: float, size: float, name: str, detail: str = "") -> None:
    """A name, and a smaller line under it, on a white label that is centred on a point."""
    small = 0.7 * size
    width = max(text_width(name, size, BOLD), text_width(detail, small)) + 0.7 * size
    height = 1.35 * size + (1.1 * small if detail else 0)
    canvas.setFillColor(colors.white)
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.3)
    canvas.roundRect(x - width / 2, y - height / 2, width, height, size / 3, fill=1)
    canvas.setFillColor(INK)
    canvas.setFont(BOLD, size)
    canvas.drawCentredString(x, y + height / 2 - 1.04 * size, drawable(name))
    if detail:
        canvas.setFont(REGULAR, small)
        canvas.drawCentredString(x, y - height / 2 + 0.45 * small, detail)
