"""From a picture's pixels to its outline and the marks inside it."""

import re
from dataclasses import dataclass

import contourpy
import numpy as np
import shapely

from boardgen.core.errors import BadValueError
from boardgen.core.theme import TRACING, File
from boardgen.theme.art import shapes
from boardgen.theme.art.reading import Pixels, Tones, scan
from boardgen.theme.art.shapes import NOTHING, Shape, box, extent, filled, filleted, moved, polygons, scaled, union

_GRID, _LARGEST_TRACING = 10_000, 2**20
# Lengths are shares of the picture's longer side.
_TOLERANCE = 0.001
_SPECK = 0.012
_DUST = 0.04
_CRAYON_GAP, _BURR, _FLECK = 0.006, 0.014, 0.06
_WANDER = 0.03  # how far inside the colouring-in an outline may lie
_STRAY = 0.12  # how far from the rest a small mark may lie
_GRASS = 0.18  # of the height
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
    if kept is None:
        exact = _traced(file)
        on_the_grid = Drawing(*(shapely.set_precision(shape, 1 / _GRID) for shape in (exact.body, exact.marks)))
        kept = _from_svg(as_svg(on_the_grid, file.identity))
    if kept is None:
        raise BadValueError("the picture is too busy to have an outline", "Use a simpler drawing.")
    return kept


def as_svg(drawing: Drawing, identity: str) -> bytes:
    """A file that holds the drawing alone. Every drawing has been through one, so it reads back exactly."""
    paths = []
    for shape, colour in ((drawing.body, "#000"), (drawing.marks, "#fff")):
        for part in polygons(shape):
            rings = (np.rint(shapely.get_coordinates(ring)[:-1] * (_GRID, -_GRID)) for ring in shapely.get_rings(part))
            path = "".join(f"M{' '.join(map(str, ring.astype(int).flat))}Z" for ring in rings)
            paths.append(f'<path fill="{colour}" d="{path}"/>\n')
    head = f'data-stands-for="{identity}" xmlns="http://www.w3.org/2000/svg" viewBox="-5100 -5100 10200 10200">\n'
    return TRACING + f"{head}{''.join(paths)}</svg>\n".encode()


def _from_svg(data: bytes) -> Drawing | None:
    """None if it has been edited, so that it is traced like any other picture."""
    parts: dict[bytes, list[Shape]] = {b"000": [], b"fff": []}
    try:
        for colour, path in re.findall(rb'<path fill="#(000|fff)" d="M([-\d MZ]+)Z"/>', data[:_LARGEST_TRACING]):
            rings = [np.array(ring.split(), float).reshape(-1, 2) / (_GRID, -_GRID) for ring in path.split(b"ZM")]
            parts[colour].append(shapely.Polygon(rings[0], rings[1:]))
    except ValueError:
        return None
    body, marks = map(shapely.MultiPolygon, parts.values())
    is_whole = data.count(b"<") == 2 + len(body.geoms) + len(marks.geoms)
    return Drawing(body, marks) if is_whole and body.area and body.is_valid and marks.is_valid else None


def _traced(file: File) -> Drawing:
    found = scan(file)
    painted, _ = _figure_and_strays(found)
    if painted.is_empty:
        raise BadValueError("the picture is blank, but for specks", "Draw an outline, with a dark pen on plain paper.")
    size = extent(painted)
    painted = painted.simplify(_TOLERANCE * size)
    ink = painted if found.painted is None else _contours(found.ink).simplify(_TOLERANCE * size)
    line = 2 * ink.area / max(ink.length, 1)
    is_lifted = found.strays is not None
    enclosed = _enclosed(painted, size) if line < _WIDEST_LINE * size or is_lifted else painted
    if is_lifted:
        body, ink = _without_burrs(enclosed, size), filleted(ink, _CRAYON_GAP * size)
        lines = polygons(_inner_lines(ink, body, min(line, 0.02 * size), size))
        # A fleck that is neither long enough for a line nor round enough for an eye is left from the colouring-in.
        drawing = Drawing(body, union(*(mark for mark in lines if extent(mark) > _FLECK * size or shapes.is_dot(mark))))
    elif ink.area < _MOST_INK_IN_LINES * enclosed.area and line < _WIDEST_LINE * size:
        drawing = Drawing(enclosed, _inner_lines(ink, enclosed, line, size))
    else:
        body = filled(painted) if found.painted is None else painted
        drawing = Drawing(body, (body - ink) & body.buffer(-0.005 * size, quad_segs=2))
    marks = union(*(mark for mark in polygons(drawing.marks) if extent(mark) > _SPECK * size))
    return Drawing(drawing.body, marks).fitted(1, 1)


def strays(file: File) -> Shape:
    """What `trace` leaves out for lying apart, dust aside, in the units of the drawing that it gives."""
    if file.data.startswith(TRACING):
        return NOTHING
    kept, apart = _figure_and_strays(scan(file))
    left, bottom, right, top = kept.bounds
    noticed = union(*(part for part in polygons(apart - kept.envelope) if extent(part) > _DUST * extent(kept)))
    return scaled(moved(noticed, -(left + right) / 2, -(bottom + top) / 2), 1 / extent(kept))


def _contours(pixels: Pixels) -> Shape:
    generator = contourpy.contour_generator(z=np.pad(pixels[::-1], 1), fill_type=contourpy.FillType.OuterOffset)
    areas = [np.split(points, offsets[1:-1]) for points, offsets in zip(*generator.filled(0.5, 2), strict=True)]
    return union(*(shapely.Polygon(rings[0], rings[1:]).simplify(0.2).buffer(0) for rings in areas))


def _figure_and_strays(found: Tones) -> tuple[Shape, Shape]:
    """Dust, and the odd dot or signature far from the drawing, would make the figure itself smaller."""
    painted = _contours(found.ink if found.painted is None else found.painted)
    parts = sorted(polygons(painted), key=lambda part: -part.convex_hull.area)
    largest = parts[0].convex_hull.area
    main = shapely.GeometryCollection([part for part in parts if part.convex_hull.area > 0.06 * largest]).convex_hull
    size = extent(main)
    if found.strays is not None:  # a crayon's strokes are one patch
        patches = polygons(filleted(painted.simplify(0.5), _CRAYON_GAP * size))
        figure = union(*(patch for patch in patches if extent(patch) > _DUST * size / 2)) or painted
        return _off_the_grass(figure), _contours(found.strays)
    kept = union(*(part for part in parts if extent(part) > _SPECK * size and main.distance(part) < _STRAY * size))
    return kept, painted - kept


def _off_the_grass(figure: Shape) -> Shape:
    """Without a line that it was drawn standing on, which runs out well beyond it on both sides."""
    left, bottom, right, top = figure.bounds
    first, _, last, _ = (figure & box(left, bottom + _GRASS * (top - bottom), right, top)).bounds
    if min(first - left, right - last) < 0.7 * _GRASS * (right - left):
        return figure
    # Most of the line's top edge is lower than its tufts.
    heights = []
    for start, end in ((left, first), (last, right)):
        cuts = [figure & box(x, bottom, x + 1, top) for x in np.linspace(start, end - 1, 9)]
        heights.append(np.median([cut.bounds[3] for cut in cuts if cut]))
    slope, level = np.polyfit([(left + first) / 2, (last + right) / 2], heights, 1)
    level += 0.012 * (top - bottom)
    above = figure & shapes.polygon(
        (first, level + slope * first), (last, level + slope * last), (last, top), (first, top)
    )
    return union(*(part for part in polygons(above) if part.bounds[3] > bottom + _GRASS * (top - bottom)))


def _enclosed(lines: Shape, size: float) -> Shape:
    """What the lines go round, even where they do not quite meet. The space between two legs is too narrow to count."""
    enclosed = filled(lines)
    for gap in (share * size for share in _GAPS):
        grown = enclosed.buffer(gap, quad_segs=3)
        holes = [shapely.Polygon(ring) for part in polygons(grown) for ring in part.interiors]
        rooms = [hole for hole in holes if hole.area > 0.05 * enclosed.area and not hole.buffer(-gap / 2).is_empty]
        if rooms:
            room = union(*rooms).buffer(1.3 * gap)
            corners = filleted(union(enclosed, room), gap / 2) & room.buffer(gap)
            enclosed = filled(union(enclosed, room, corners))
    return enclosed


def _without_burrs(body: Shape, size: float) -> Shape:
    """Where a crayon went over the line. A thin part that is long is a limb, and stays."""
    core = shapes.rounded(body, _BURR * size)
    limbs = [part for part in polygons(body - core.buffer(0.004 * size)) if extent(part) > 4 * _BURR * size]
    return union(core, body & union(*limbs).buffer(0.01 * size)).simplify(2 * _TOLERANCE * size) or body


def _inner_lines(ink: Shape, body: Shape, line: float, size: float) -> Shape:
    """Without the outline, or what is left of it where it wanders inwards."""
    inside = body.buffer(-1.5 * line - 0.004 * size, quad_segs=3)
    near, deep = (inside.buffer(-share * _WANDER * size, quad_segs=3) for share in (0.3, 1))
    whole = [part for part in polygons(ink) if extent(part) < 0.25 * size and near.contains(part.centroid)]
    return union(*whole, *(part for part in polygons(ink & inside) if part.intersects(deep))) & inside
