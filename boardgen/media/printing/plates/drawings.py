"""The guide's figures: the cost, a plate as it will look on the bed, a filament's swatch, and the map of the board."""

import io
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from PIL.Image import Image
from reportlab.lib import colors
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable
from shapely import affinity

from boardgen.config.sections.printer import Printer
from boardgen.core.colours import Colour
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plates.packing import Rectangle
from boardgen.media.printing.plates.plate import Plate
from boardgen.media.printing.plates.survey import survey
from boardgen.media.render import shaded
from boardgen.media.render.pdf import ACCENT, BOLD, INK, TINT, draw_text, text_width
from boardgen.media.render.shaded import Frame, Item, Mesh, Rgb, View
from boardgen.theme.art.shapes import polygons

_SIZE = (540, 420)  # 200 dots an inch in the guide
_CLOSE_UP, _CLOSE_UP_BORDER = 0.5, 0.15  # a few small parts are shown without the whole bed
_CLOSEST = 70.0  # mm across
_THUMBNAIL_REDUCTION = 2
_JPEG_QUALITY = 88
_BED_THICKNESS, _ZONE_THICKNESS = 3.0, 0.2
_PALE_BED, _DARK_BED = (214, 208, 194), (104, 110, 116)
_PALE_FILAMENT = 0.72
_TOWER, _EXCLUDED = (168, 174, 180), (70, 70, 70)
_MAPPED = (PartKind.GRID, PartKind.BORDER)
_MAP_GREY = "#7C868E"  # for a part so pale that its tints would not show
_SWATCH, _GUTTER = 9.0, 6.0
_LARGEST_MAP_SCALE = 2.0  # points a millimetre
_BOX_FACES = [
    (0, 1, 3), (0, 3, 2), (4, 6, 7), (4, 7, 5), (0, 4, 5), (0, 5, 1),
    (2, 3, 7), (2, 7, 6), (0, 2, 6), (0, 6, 4), (1, 5, 7), (1, 7, 3),
]  # fmt: skip


@dataclass(frozen=True)
class Picture:
    jpeg: bytes
    thumbnail: bytes
    """PNG."""
    size: tuple[int, int]
    labels: tuple[tuple[str, float, float], ...]
    """Words, and their places in pixels from the top left."""


def draw_plate(plate: Plate) -> Picture:
    def slab(zone: Rectangle, bottom: float, top: float, colour: Rgb) -> Item:
        corners = [(x, y, z) for x in zone[::2] for y in zone[1::2] for z in (bottom, top)]
        return Item(Mesh(corners, _BOX_FACES), colour)

    width, depth = plate.printer.bed
    items = [slab((0, 0, width, depth), -_BED_THICKNESS, 0, _bed_colour(plate))]
    items += [slab(zone, 0, _ZONE_THICKNESS, _EXCLUDED) for zone in plate.printer.excluded]
    anchors = []
    if plate.tower:
        items.append(slab(plate.tower, 0, _ZONE_THICKNESS, _TOWER))
        anchors.append(("tower", (*shapely.box(*plate.tower).centroid.coords[0], 0.0)))
    bodies = {survey: [(Mesh(*body[1:]), body.colour) for body in survey.bodies()] for survey in plate.contents}
    bed = len(items)
    for copy in plate.copies:
        items += [Item(mesh, colour.rgb, copy.matrix) for mesh, colour in bodies[copy.survey]]
        if label := copy.survey.part.label:
            anchors.append((label, (*label_point(copy.spot.placed(copy.survey.outline)), copy.survey.bands[0].top)))
    points = Frame.around(items[bed:], _SIZE).points
    extent = np.ptp(points, axis=0)
    if plate.tower or not plate.centred or max(extent[0] / width, extent[1] / depth) > _CLOSE_UP:
        view = View(azimuth=0, elevation=58, perspective=0.2)
        frame = Frame.around(items, _SIZE, view, margin=0.015, trim=True)
    else:
        reach = np.array([1.0, 1.0, 0.0]) * max(_CLOSE_UP_BORDER * extent.max(), (_CLOSEST - extent.max()) / 2)
        corners = np.array(list(itertools.product(*zip(points.min(0) - reach, points.max(0) + reach, strict=True))))
        frame = Frame.around(corners, _SIZE, View(azimuth=0, elevation=50), margin=0.0)
    image = shaded.Canvas(frame).draw(items).image()
    jpeg, thumbnail = io.BytesIO(), io.BytesIO()
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    image.reduce(_THUMBNAIL_REDUCTION).save(thumbnail, "PNG")
    places = frame.project([point for _, point in anchors]).tolist()
    labels = tuple((words, x, y) for (words, _), (x, y) in zip(anchors, places, strict=True))
    return Picture(jpeg.getvalue(), thumbnail.getvalue(), frame.size, labels)


def label_point(outline: shapely.Geometry) -> tuple[float, float]:
    """The middle of a shape, or its roomiest place where the middle is not well inside it."""
    centre, edge = shapely.maximum_inscribed_circle(outline, 1.0).coords
    middle = outline.centroid
    roomy = outline.contains(middle) and outline.boundary.distance(middle) > 0.7 * np.hypot(*np.subtract(centre, edge))
    return middle.coords[0] if roomy else centre


def _bed_colour(plate: Plate) -> tuple[int, int, int]:
    is_pale = any(surveyed.bands[-1].colour.lightness > _PALE_FILAMENT for surveyed in plate.contents)
    return _DARK_BED if is_pale else _PALE_BED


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
    def __init__(self, image: Image, width: float, height: float) -> None:
        super().__init__()
        self.jpeg = io.BytesIO()
        image.convert("RGB").save(self.jpeg, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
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
            (surveyed, [*matrix[0, :2], *matrix[1, :2], *matrix[:2, 3]], source(surveyed.part))
            for surveyed in surveys
            for matrix in surveyed.part.placements
        ]
        self.outlines = [affinity.affine_transform(piece.outline, matrix) for piece, matrix, _ in self.pieces]
        if self.pieces:
            self.left, self.front, right, back = shapely.total_bounds(self.outlines)
            self.scale = min(width / (right - self.left), height / (back - self.front), _LARGEST_MAP_SCALE)
            self.width, self.height = (right - self.left) * self.scale, (back - self.front) * self.scale
            self.hAlign = "CENTER"

    def draw(self) -> None:
        for (piece, matrix, _), outline in zip(self.pieces, self.outlines, strict=True):
            filament = piece.part.colour
            colour = colors.HexColor(_MAP_GREY if filament.lightness > _PALE_FILAMENT else filament.hex)
            self._fill(outline, colors.Whiter(colour, 0.14))
            self._fill(affinity.affine_transform(piece.face, matrix), colors.Whiter(colour, 0.5))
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
