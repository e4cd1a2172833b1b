"""The pen that the pictures are drawn with."""

import math
import operator
from collections.abc import Iterable
from typing import Any, TypeAlias

import shapely
from shapely import affinity

Shape: TypeAlias = Any
"""A shapely Polygon or MultiPolygon, which may be empty."""
Point = tuple[float, float]

NOTHING: Shape = shapely.Polygon()
# Each corner becomes a face of a solid, so curves have no more corners than a nozzle can show.
_QUARTER_SEGMENTS = 8
_CURVE_SEGMENTS = 10


def union(*shapes: Shape) -> Shape:
    return shapely.union_all(shapes) if shapes else NOTHING


def polygons(shape: Shape) -> list[Shape]:
    """The separate pieces of a shape: outlines anticlockwise, holes clockwise."""
    parts = shapely.get_parts(shapely.orient_polygons(shape))
    return [part for part in parts if part.geom_type == "Polygon" and not part.is_empty]


def filled(shape: Shape) -> Shape:
    """Without its holes."""
    return union(*(shapely.Polygon(part.exterior) for part in polygons(shape)))


def extent(shape: Shape) -> float:
    """The longer side of the box round a shape."""
    left, bottom, right, top = shape.bounds
    return max(right - left, top - bottom)


def is_dot(shape: Shape) -> bool:
    """Whether it is about as wide as it is long."""
    return bool(shape.convex_hull.area > 0.42 * (2 * shapely.minimum_bounding_radius(shape)) ** 2)


def polygon(*points: Point) -> Shape:
    return shapely.Polygon(points)


def box(left: float, bottom: float, right: float, top: float) -> Shape:
    return shapely.box(left, bottom, right, top)


def disc(x: float, y: float, radius: float) -> Shape:
    return shapely.Point(x, y).buffer(radius, quad_segs=_QUARTER_SEGMENTS)


def ring(inner: float, outer: float) -> Shape:
    return disc(0, 0, outer) - disc(0, 0, inner)


def ellipse(x: float, y: float, across: float, up: float, degrees: float = 0) -> Shape:
    return moved(turned(affinity.scale(disc(0, 0, 1), across, up), degrees), x, y)


def stroke(points: Iterable[Point], width: float) -> Shape:
    return shapely.LineString(points).buffer(width / 2, quad_segs=_QUARTER_SEGMENTS // 2)


def curve(*controls: Point, segments: int = _CURVE_SEGMENTS) -> list[Point]:
    """Points along a Bézier curve of any degree."""
    degree, points = len(controls) - 1, []
    for share in (step / segments for step in range(segments + 1)):
        weights = [math.comb(degree, i) * share**i * (1 - share) ** (degree - i) for i in range(degree + 1)]
        x, y = (sum(map(operator.mul, weights, along)) for along in zip(*controls, strict=True))
        points.append((x, y))
    return points


def moved(shape: Shape, x: float, y: float) -> Shape:
    return affinity.translate(shape, x, y)


def turned(shape: Shape, degrees: float) -> Shape:
    """Anticlockwise about the origin."""
    return affinity.rotate(shape, degrees, origin=(0, 0))


def scaled(shape: Shape, factor: float) -> Shape:
    return affinity.scale(shape, factor, factor, origin=(0, 0))


def mirrored(shape: Shape) -> Shape:
    return affinity.scale(shape, -1, 1, origin=(0, 0))


def pair(shape: Shape) -> Shape:
    """A shape and its mirror image."""
    return union(shape, mirrored(shape))


def around(shape: Shape, copies: int) -> Shape:
    return union(*(turned(shape, 360 * copy / copies) for copy in range(copies)))


def rounded(shape: Shape, radius: float) -> Shape:
    """Without its points and its parts thinner than twice the radius."""
    return shape.buffer(-radius, quad_segs=3).buffer(radius, quad_segs=3)


def filleted(shape: Shape, radius: float) -> Shape:
    """With its clefts filled where they are narrower than twice the radius."""
    return shape.buffer(radius, quad_segs=3).buffer(-radius, quad_segs=3)


def tidied(shape: Shape, tolerance: float = 0.02) -> Shape:
    """Without the tiny edges that booleans leave, which would be slivers in a mesh."""
    return shape.simplify(tolerance)
