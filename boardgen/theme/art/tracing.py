"""From a picture's pixels to its outline and the marks inside it."""

import re
from dataclasses import dataclass

import contourpy
import numpy as np
import shapely

from boardgen.core.errors import BadValueError
from boardgen.core.theme import TRACING, File
from boardgen.theme.art.reading import Pixels, scan
from boardgen.theme.art.shapes import NOTHING, Shape, extent, filleted, moved, polygons, scaled, union

_GRID, _LARGEST_TRACING = 10_000, 2**20
# Lengths are shares of the picture's longer side.
_TOLERANCE = 0.001
_SPECK = 0.012
_DUST = 0.04
_STRAY = 0.12  # how far from the rest a small mark may lie
_WIDEST_LINE = 0.11
_GAPS = (0.012, 0.025, 0.05)  # half the width of the gaps that a hand leaves in an outline
_MOST_INK_IN_LINES = 0.55  # of the area that they enclose


@dataclass(frozen=True)
class Drawing:
    body: Shape
    """The outline, filled."""
    marks: Shape = NOTHING
    """What is engraved in it."""

    @property
    def face(self) -> Shape:
        return self.body - self.marks

    def moved(self, x: float, y: float) -> "Drawing":
        return Drawing(moved(self.body, x, y), moved(self.marks, x, y))

    def scaled(self, factor: float) -> "Drawing":
        return Drawing(scaled(self.body, factor), scaled(self.marks, factor))

    def centred(self) -> "Drawing":
        left, bottom, right, top = self.body.bounds
        return self.moved(-(left + right) / 2, -(bottom + top) / 2)

    def fitted(self, width: float, height: float) -> "Drawing":
        """Centred, and as large as fits."""
        left, bottom, right, top = self.body.bounds
        return self.centred().scaled(min(width / (right - left), height / (top - bottom)))


def trace(file: File) -> Drawing:
    """Centred, with a longer side of 1. A line drawing is filled in, and its inner lines become its marks."""
    kept = _from_svg(file.data) if file.data.startswith(TRACING) and file.suffix == ".svg" else None
    return kept or _from_svg(as_svg(_traced(file), "")) or Drawing(NOTHING)


def as_svg(drawing: Drawing, identity: str) -> bytes:
    """A file that holds the drawing alone. Every drawing has been through one, so it reads back exactly."""
    paths = []
    for shape, colour in ((drawing.body, "#000"), (drawing.marks, "#fff")):
        for part in polygons(shapely.set_precision(shape, 1 / _GRID) if not identity else shape):
            rings = (np.rint(shapely.get_coordinates(ring)[:-1] * (_GRID, -_GRID)) for ring in shapely.get_rings(part))
            path = "".join(f"M{' '.join(map(str, ring.astype(int).flat))}Z" for ring in rings)
            paths.append(f'<path fill="{colour}" d="{path}"/>\n')
    head = f'data-stands-for="{identity}" xmlns="http://www.w3.org/2000/svg" viewBox="-5100 -5100 10200 10200">\n'
    return TRACING + f"{head}{''.join(paths)}</svg>\n".encode()


def _from_svg(data: bytes) -> Drawing | None:
    """None if it has been edited, so that it is traced like any other picture."""
    shapes: dict[bytes, list[Shape]] = {b"000": [], b"fff": []}
    try:
        for colour, path in re.findall(rb'<path fill="#(000|fff)" d="M([-\d MZ]+)Z"/>', data[:_LARGEST_TRACING]):
            rings = [np.array(ring.split(), float).reshape(-1, 2) / (_GRID, -_GRID) for ring in path.split(b"ZM")]
            shapes[colour].append(shapely.Polygon(rings[0], rings[1:]))
    except ValueError:
        return None
    body, marks = map(shapely.MultiPolygon, shapes.values())
    is_whole = data.count(b"<") == 2 + len(body.geoms) + len(marks.geoms)
    return Drawing(body, marks) if is_whole and body.area and body.is_valid and marks.is_valid else None


def _traced(file: File) -> Drawing:
    found = scan(file)
    ink = _contours(found.ink)
    painted = _without_strays(ink if found.painted is None else _contours(found.painted))
    if painted.is_empty:
        raise BadValueError("the picture is blank, but for specks", "Draw an outline, with a dark pen on plain paper.")
    size = extent(painted)
    painted = painted.simplify(_TOLERANCE * size)
    ink = painted if found.painted is None else ink.simplify(_TOLERANCE * size)
    line = 2 * ink.area / max(ink.length, 1)
    enclosed = _enclosed(painted, size) if line < _WIDEST_LINE * size else painted
    if ink.area < _MOST_INK_IN_LINES * enclosed.area and line < _WIDEST_LINE * size:
        drawing = Drawing(enclosed, ink & enclosed.buffer(-1.5 * line - 0.004 * size, quad_segs=3))
    else:
        body = _filled(painted) if found.painted is None else painted
        drawing = Drawing(body, (body - ink) & body.buffer(-0.005 * size, quad_segs=2))
    marks = union(*(mark for mark in polygons(drawing.marks) if extent(mark) > _SPECK * size))
    return Drawing(drawing.body, marks).fitted(1, 1)


def strays(file: File) -> Shape:
    """What `trace` leaves out for lying apart, dust aside, in the units of the drawing that it gives."""
    if file.data.startswith(TRACING):
        return NOTHING
    found = scan(file)
    painted = _contours(found.ink if found.painted is None else found.painted)
    kept = _without_strays(painted)
    left, bottom, right, top = kept.bounds
    apart = union(*(part for part in polygons(painted - kept.envelope) if extent(part) > _DUST * extent(kept)))
    return scaled(moved(apart, -(left + right) / 2, -(bottom + top) / 2), 1 / extent(kept))


def _contours(pixels: Pixels) -> Shape:
    generator = contourpy.contour_generator(z=np.pad(pixels[::-1], 1), fill_type=contourpy.FillType.OuterOffset)
    areas = [np.split(points, offsets[1:-1]) for points, offsets in zip(*generator.filled(0.5, 2), strict=True)]
    return union(*(shapely.Polygon(rings[0], rings[1:]).simplify(0.2).buffer(0) for rings in areas))


def _without_strays(shape: Shape) -> Shape:
    """Dust, and the odd dot or signature far from the drawing, would make the figure itself smaller."""
    parts = sorted(polygons(shape), key=lambda part: -part.convex_hull.area)
    largest = parts[0].convex_hull.area
    main = shapely.GeometryCollection([part for part in parts if part.convex_hull.area > 0.06 * largest]).convex_hull
    size = extent(main)
    return union(*(part for part in parts if extent(part) > _SPECK * size and main.distance(part) < _STRAY * size))


def _filled(shape: Shape) -> Shape:
    return union(*(shapely.Polygon(part.exterior) for part in polygons(shape)))


def _enclosed(lines: Shape, size: float) -> Shape:
    """What the lines go round, even where they do not quite meet."""
    enclosed = _filled(lines)
    for gap in _GAPS:
        grown = enclosed.buffer(gap * size, quad_segs=3)
        holes = [shapely.Polygon(ring) for part in polygons(grown) for ring in part.interiors]
        rooms = [hole.buffer(1.3 * gap * size) for hole in holes if hole.area > 0.1 * enclosed.area]
        if rooms:
            enclosed = _filled(filleted(union(enclosed, *rooms), 0.5 * gap * size))
    return enclosed
