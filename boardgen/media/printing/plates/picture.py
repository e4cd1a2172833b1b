"""A plate as it will look on the bed."""

import io
import itertools
from dataclasses import dataclass

import numpy as np
import shapely

from boardgen.media.printing.plates.packing import Rectangle
from boardgen.media.printing.plates.plate import Plate
from boardgen.media.render.shaded import Canvas, Frame, Item, Mesh, Rgb, View

SIZE = (540, 420)  # 200 dots an inch in the guide
_CLOSE_UP, _CLOSE_UP_BORDER = 0.5, 0.15  # a few small parts are shown without the whole bed
_CLOSEST = 70.0  # mm across
_THUMBNAIL_REDUCTION = 2
JPEG_QUALITY = 88
_BED_THICKNESS, _ZONE_THICKNESS = 3.0, 0.2
_PALE_BED, _DARK_BED = (214, 208, 194), (104, 110, 116)
_PALE_FILAMENT = 0.72
_TOWER, _EXCLUDED = (168, 174, 180), (70, 70, 70)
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
    meshes = {survey: Mesh(survey.part.mesh.vertices, survey.part.mesh.faces) for survey in plate.contents}
    for copy in plate.copies:
        lower, upper = copy.survey.bands[0], copy.survey.bands[-1]
        items.append(Item(meshes[copy.survey], lower.colour.rgb, copy.matrix, (lower.top, upper.colour.rgb)))
        if label := copy.survey.part.label:
            anchors.append((label, (*label_point(copy.spot.placed(copy.survey.outline)), lower.top)))
    points = Frame.around(items[-len(plate.copies) :], SIZE).points
    extent = np.ptp(points, axis=0)
    if plate.tower or not plate.centred or max(extent[0] / width, extent[1] / depth) > _CLOSE_UP:
        view = View(azimuth=0, elevation=58, perspective=0.2)
        frame = Frame.around(items, SIZE, view, margin=0.015, trim=True)
    else:
        reach = np.array([1.0, 1.0, 0.0]) * max(_CLOSE_UP_BORDER * extent.max(), (_CLOSEST - extent.max()) / 2)
        corners = np.array(list(itertools.product(*zip(points.min(0) - reach, points.max(0) + reach, strict=True))))
        frame = Frame.around(corners, SIZE, View(azimuth=0, elevation=50), margin=0.0)
    image = Canvas(frame).draw(items).image()
    jpeg, thumbnail = io.BytesIO(), io.BytesIO()
    image.save(jpeg, "JPEG", quality=JPEG_QUALITY, subsampling=0)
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
    is_pale = any(each.bands[-1].colour.lightness > _PALE_FILAMENT for each in plate.contents)
    return _DARK_BED if is_pale else _PALE_BED
