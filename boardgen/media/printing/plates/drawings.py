"""The guide's figures: the cost, a plate with its labels, a filament's swatch, and the map of the board."""

import io
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import shapely
from reportlab.lib import colors
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable
from shapely import affinity

from boardgen.config.sections.printer import Printer
from boardgen.core.colours import Colour
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plates.picture import JPEG_QUALITY, Picture, label_point
from boardgen.media.printing.plates.survey import survey
from boardgen.media.render.pdf import ACCENT, BOLD, INK, TINT, draw_text, text_width
from boardgen.theme.art.shapes import polygons

if TYPE_CHECKING:
    from PIL.Image import Image

_MAPPED = (PartKind.GRID, PartKind.BORDER)
_SWATCH, _GUTTER = 9.0, 6.0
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


class Figures(Flowable):
    """A row of large numbers, each over what it counts."""

    def __init__(self, figures: Sequence[tuple[str, str]], width: float) -> None:
        super().__init__()
        self.figures, self.width, self.height = figures, width, 56.0

    def draw(self) -> None:
        step = (self.width + _GUTTER) / len(self.figures)
        for index, (number, words) in enumerate(self.figures):
            middle = (index + 0.5) * step - _GUTTER / 2
            self.canv.setFillColor(TINT)
            self.canv.roundRect(index * step, _GUTTER, step - _GUTTER, self.height - _GUTTER, 5, stroke=0, fill=1)
            self.canv.setFillColor(ACCENT)
            draw_text(self.canv, number, middle, 30, 18, BOLD, anchor="middle")
            self.canv.setFillColor(INK)
            draw_text(self.canv, words, middle, 15, 8.5, anchor="middle")


class Illustration(Flowable):
    def __init__(self, image: "Image", width: float, height: float) -> None:
        super().__init__()
        self.jpeg = io.BytesIO()
        image.convert("RGB").save(self.jpeg, "JPEG", quality=JPEG_QUALITY, subsampling=0)
        scale = min(width / image.width, height / image.height)
        self.width, self.height, self.hAlign = image.width * scale, image.height * scale, "CENTER"

    def draw(self) -> None:
        self.canv.drawImage(ImageReader(io.BytesIO(self.jpeg.getvalue())), 0, 0, self.width, self.height)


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
    """The modules and borders from above, each with its id and where it comes from."""

    def __init__(
        self, parts: Sequence[Part], printer: Printer, source: Callable[[Part], str], width: float, height: float
    ) -> None:
        super().__init__()
        surveys = [survey(part, printer) for part in parts if part.kind in _MAPPED]
        self.pieces = [
            (each, [*matrix[0, :2], *matrix[1, :2], *matrix[:2, 3]], source(each.part))
            for each in surveys
            for matrix in each.part.placements
        ]
        self.outlines = [affinity.affine_transform(piece.outline, matrix) for piece, matrix, _ in self.pieces]
        if self.pieces:
            self.left, self.front, right, back = shapely.total_bounds(self.outlines)
            self.scale = min(width / (right - self.left), height / (back - self.front), _LARGEST_MAP_SCALE)
            self.width, self.height = (right - self.left) * self.scale, (back - self.front) * self.scale
            self.hAlign = "CENTER"

    def draw(self) -> None:
        for (piece, matrix, _), outline in zip(self.pieces, self.outlines, strict=True):
            colour = colors.HexColor(piece.bands[-1].colour.hex)
            self._fill(outline, colors.Whiter(colour, 0.14))
            self._fill(affinity.affine_transform(piece.face, matrix), colors.Whiter(colour, 0.38))
            self._fill(outline, None)
        size = max(5.0, min(10.0, 7 * self.scale))
        # Borders are narrow, so they say where they come from only if that differs.
        alike = len({where for piece, _, where in self.pieces if piece.part.kind is PartKind.BORDER}) == 1
        for (piece, _, source), outline in zip(self.pieces, self.outlines, strict=True):
            x, y = label_point(outline)
            name = piece.part.label or piece.part.description
            where = "" if alike and piece.part.kind is PartKind.BORDER else source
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
    draw_text(canvas, name, x, y + height / 2 - 1.04 * size, size, BOLD, anchor="middle")
    if detail:
        draw_text(canvas, detail, x, y - height / 2 + 0.45 * small, small, anchor="middle")
