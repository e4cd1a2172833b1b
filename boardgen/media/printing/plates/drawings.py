"""The guide's figures: the cost, a plate as it will look on the bed, a filament's swatch, and the map of the board."""

import io
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from PIL.Image import Image
from reportlab.platypus import Flowable

from boardgen.config.sections.printing import Printer
from boardgen.core.colours import Colour
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plan.planned import transformed
from boardgen.media.printing.plates.packing import Rectangle
from boardgen.media.printing.plates.plate import Plate
from boardgen.media.printing.plates.survey import survey
from boardgen.media.printing.preview import copies_of
from boardgen.media.render.figure import INK, WHITE, Figure, Label, Paint, mixed, row
from boardgen.media.render.pdf import BOLD, Jpeg, text_width
from boardgen.media.render.shaded import Canvas, Frame, Item, Mesh, Rgb, View
from boardgen.media.render.to_pdf import FigureFlowable
from boardgen.theme.art.shapes import box, rounded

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
_GUTTER, _TINT, _ACCENT = 6.0, "#EEF6F1", "#1D6B4F"
_LARGEST_MAP_SCALE = 2.0  # points a millimetre
_BOX_FACES = [
    (0, 1, 3), (0, 3, 2), (4, 6, 7), (4, 7, 5), (0, 4, 5), (0, 5, 1),
    (2, 3, 7), (2, 7, 6), (0, 2, 6), (0, 6, 4), (1, 5, 7), (1, 7, 3),
]  # fmt: skip


@dataclass(frozen=True)
class Picture:
    image: Image
    labels: Sequence[tuple[str, float, float]] = ()
    """Words, and their places in pixels from the top left."""

    @cached_property
    def thumbnail(self) -> bytes:
        self.image.reduce(_THUMBNAIL_REDUCTION).save(png := io.BytesIO(), "PNG", compress_level=1)
        return png.getvalue()


def draw_plate(plate: Plate) -> Picture:
    def slab(zone: Rectangle, bottom: float, top: float, colour: Rgb) -> Item:
        corners = [(x, y, z) for x in zone[::2] for y in zone[1::2] for z in (bottom, top)]
        return Item(Mesh(corners, _BOX_FACES), colour)

    width, depth = plate.printer.bed
    is_pale = any(surveyed.bands[-1].colour.lightness > _PALE_FILAMENT for surveyed in plate.contents)
    items = [slab((0, 0, width, depth), -_BED_THICKNESS, 0, _DARK_BED if is_pale else _PALE_BED)]
    items += [slab(zone, 0, _ZONE_THICKNESS, _EXCLUDED) for zone in plate.printer.excluded]
    anchors = []
    if plate.tower:
        items.append(slab(plate.tower, 0, _ZONE_THICKNESS, _TOWER))
        anchors.append(("tower", (*shapely.box(*plate.tower).centroid.coords[0], 0.0)))
    bed = len(items)
    for surveyed in plate.contents:
        colours = tuple(band.colour for band in surveyed.bands)
        swap = surveyed.part.swap_height if len(colours) > 1 else None
        printed = replace(surveyed.part, colours=colours, swap_height=swap, accents=surveyed.accents, reused=())
        items += copies_of(printed, [copy.matrix for copy in plate.copies if copy.survey is surveyed])
    for copy in plate.copies:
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
    places = frame.project([point for _, point in anchors]).tolist()
    labels = [(words, x, y) for (words, _), (x, y) in zip(anchors, places, strict=True)]
    return Picture(Canvas(frame).draw(items).image(), labels)


def label_point(outline: shapely.Geometry) -> tuple[float, float]:
    """The middle of a shape, or its roomiest place where the middle is not well inside it."""
    centre, edge = shapely.maximum_inscribed_circle(outline, 1.0).coords
    middle = outline.centroid
    roomy = outline.contains(middle) and outline.boundary.distance(middle) > 0.7 * np.hypot(*np.subtract(centre, edge))
    return middle.coords[0] if roomy else centre


def swatch(colour: Colour) -> Flowable:
    return FigureFlowable(Figure.of([Paint(rounded(box(0, 0, 18, 9), 2), colour.hex, INK, 0.4)], 18, 9))


def large_numbers(numbers: Sequence[tuple[str, str]], width: float) -> Flowable:
    """A row of them, each over what it counts."""
    step = (width + _GUTTER) / len(numbers) - _GUTTER
    cards = []
    for number, words in numbers:
        card = Paint(rounded(box(0, _GUTTER, step, 56), 5), _TINT)
        labels = Label(number, step / 2, 37, 18, _ACCENT, bold=True), Label(words, step / 2, 18, 8.5)
        cards.append(Figure.of([card, *labels], step, 56))
    return FigureFlowable(row(cards, _GUTTER))


class Photo(Flowable):
    """A picture, as large as fits a box, with its labels."""

    def __init__(self, picture: Picture, width: float, height: float) -> None:
        super().__init__()
        self.picture, self.scale = picture, min(width / picture.image.width, height / picture.image.height)
        self.width, self.height = (side * self.scale for side in picture.image.size)
        self.hAlign = "CENTER"

    def draw(self) -> None:
        self.picture.image.save(jpeg := io.BytesIO(), "JPEG", quality=_JPEG_QUALITY, subsampling=0)
        self.canv.drawImage(Jpeg(jpeg.getvalue()), 0, 0, self.width, self.height)
        labels = self.picture.labels
        chips = [_chip(6.5, words).at(x * self.scale, self.height - y * self.scale) for words, x, y in labels]
        FigureFlowable(Figure.of(chips, self.width, self.height)).drawOn(self.canv, 0, 0)


def board_map(
    parts: Sequence[Part], printer: Printer, source: Callable[[Part], str], width: float, height: float
) -> Flowable | None:
    """The modules and borders from above, each with its id and where it comes from."""
    mapped = [survey(part, printer) for part in parts if part.kind in _MAPPED]
    copies = [(surveyed, matrix) for surveyed in mapped for matrix in surveyed.part.placements]
    if not copies:
        return None
    outlines = [transformed(surveyed.outline, matrix) for surveyed, matrix in copies]
    left, front, right, back = shapely.total_bounds(outlines)
    scale = min(width / (right - left), height / (back - front), _LARGEST_MAP_SCALE)
    # Borders are narrow, so they say where they come from only if that differs.
    alike = len({source(part) for part in parts if part.kind is PartKind.BORDER}) == 1
    paints, chips = [], []
    for (surveyed, matrix), outline in zip(copies, outlines, strict=True):
        part = surveyed.part
        colour = _MAP_GREY if part.colour.lightness > _PALE_FILAMENT else part.colour.hex
        paints.append(Paint(outline, mixed(WHITE, colour, 0.14)))
        paints.append(Paint(transformed(surveyed.face(printer.layer), matrix), mixed(WHITE, colour, 0.5)))
        paints.append(Paint(outline, stroke=INK, width=0.6 / scale))
        where = "" if alike and part.kind is PartKind.BORDER else source(part)
        chip = _chip(max(5.0, min(10.0, 7 * scale)), part.label or part.description, where)
        chips.append(chip.at(*label_point(outline), 1 / scale))
    return FigureFlowable(Figure((*paints, *chips), (left, front, right, back)).scaled(scale))


def _chip(size: float, name: str, detail: str = "") -> Figure:
    """A name, and a smaller line under it, on a white label round the origin."""
    small = 0.7 * size
    x = (max(text_width(name, size, BOLD), text_width(detail, small)) + small) / 2
    y = (1.35 * size + (1.1 * small if detail else 0)) / 2
    card = Paint(rounded(box(-x, -y, x, y), size / 3), WHITE, INK, 0.3)
    return Figure((card, Label(name, 0, y - 0.68 * size, size, bold=True), Label(detail, 0, 0.8 * small - y, small)))
