"""A drawing made fit to print at one size: no specks, and no stroke or gap that a nozzle cannot make. Millimetres."""

from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from boardgen.theme.art.shapes import NOTHING, Shape, extent, filleted, polygons, rounded, stroke, union
from boardgen.theme.art.tracing import Drawing

Points: TypeAlias = NDArray[np.complex128]

FINEST = 0.8
"""Two lines of a 0.4 nozzle."""

_LINE = FINEST + 0.08  # leaves room for the corners of a polygon
_GROOVE = _LINE + 0.08  # a widened line is a row of beads, and must not part between them
_RADIUS = FINEST / 2 + 0.015
_TOLERANCE = 0.02
_NUDGE = 0.001
_COMPLEX = np.array([1, 1j])
_SPECK = 0.35
_MOST_ENGRAVED = 0.6  # of a body, by lines that had to be widened
_TINY = 9.0  # in a smaller picture, widened marks would blot out the shape itself
_ROUNDS = 4
_CORNER = 3.0  # the way round a point of 39°, against the way across it


def flat(drawing: Drawing) -> Shape:
    """As one shape, to be sunk into a face. It may be in several pieces."""
    body = _sound(thickened(_without_specks(drawing.body), _LINE))
    marks = drawing.marks if extent(body) > _TINY else rounded(drawing.marks, _RADIUS)
    return body - engraving(body, marks)


def solid(drawing: Drawing, limb: float = _LINE) -> Drawing:
    """In one piece, to be extruded. No part of its outline is thinner than `limb`."""
    apart = _without_specks(drawing.body)
    whole = thickened(_joined(thickened(apart, limb), limb), limb)
    body = _sound(whole)
    # What was filled in between two parts is engraved, so that they still look apart.
    seams = rounded(body - apart.buffer(_TOLERANCE), 0.15) if len(polygons(apart)) > 1 else NOTHING
    return Drawing(body, engraving(body, union(drawing.marks, seams)))


def engraving(body: Shape, marks: Shape) -> Shape:
    """The marks, wide enough to show and with a wall all round them."""
    inside = body.buffer(-_LINE, quad_segs=4)
    marks = _without_specks(marks)
    widened = thickened(marks, _GROOVE) & inside
    if widened.area > _MOST_ENGRAVED * body.area and widened.area > 1.5 * marks.area:
        widened = marks & inside  # a scribble, of which only the broad parts are kept
    # Where a wall and a groove compete for room, the wall wins.
    walls = _sound(thickened(_without_specks(body - rounded(widened, _RADIUS), FINEST * 0.6), _LINE))
    return rounded(inside.buffer(_TOLERANCE * 2) - walls, _RADIUS - 0.01).simplify(_TOLERANCE)


def thickened(shape: Shape, width: float) -> Shape:
    """With every thin stroke widened about its middle line. Corners stay as they are."""
    if shape.is_empty:
        return shape
    # Among the triangles of the outline's points, a small one with a side that cuts across the shape is in a stroke.
    rings = shapely.get_rings(shapely.get_parts(shape.segmentize(width / 3)))
    coordinates, ring = shapely.get_coordinates(rings, return_index=True)
    is_repeat = np.append(np.diff(ring), 1) != 0  # a ring ends on its first point
    coordinates, ring = coordinates[~is_repeat], ring[~is_repeat]
    # GEOS can fail to triangulate points that are exactly in line.
    coordinates += np.random.default_rng(0).uniform(-_NUDGE, _NUDGE, coordinates.shape)
    triangles = shapely.delaunay_triangles(shapely.multipoints(coordinates))
    corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3] @ _COMPLEX
    others, centres = np.roll(corners, 1, axis=1), corners.mean(axis=1)
    sides, lengths = np.abs(corners - others), shapely.length(rings)
    lengths[lengths < 3.2 * width] = np.inf  # a dot has no corners
    across = _way_round(coordinates @ _COMPLEX, ring, lengths, corners, others) > _CORNER * sides
    spans = across.any(axis=1) & (sides.max(axis=1) < 0.95 * width)
    spans &= shapely.contains_xy(shape, centres.real, centres.imag)
    middles = (corners + others)[np.arange(len(corners)), (sides * across).argmax(axis=1)][spans] / 2
    if not len(middles):
        return shape
    discs = shapely.buffer(shapely.points(middles.real, middles.imag), width / 2 * 1.03, quad_segs=4)
    return union(shape, *discs).simplify(_TOLERANCE)


def _way_round(
    points: Points, ring: NDArray[np.intp], lengths: NDArray[np.float64], start: Points, end: Points
) -> NDArray[np.float64]:
    """How far apart pairs of an outline's points are along it: endlessly, if they are not on one ring."""
    along, order = np.cumsum(np.abs(points - np.roll(points, 1))), np.argsort(points)
    one, other = (order[np.searchsorted(points[order], each)] for each in (start, end))
    apart, length = np.abs(along[one] - along[other]), lengths[ring[one]]
    return np.where((ring[one] == ring[other]) & np.isfinite(length), np.minimum(apart, length - apart), np.inf)


def _sound(shape: Shape) -> Shape:
    """Closing a thin gap can leave a thin bridge, and widening that a thin gap, so the two take turns."""
    for _ in range(_ROUNDS):
        closed = union(shape, filleted(shape, _RADIUS)).simplify(_TOLERANCE / 2)
        shape = thickened(closed, _LINE)
        if shape.area - closed.area < 0.01:
            break
    return rounded(shape, _RADIUS - 0.03).simplify(_TOLERANCE)


def _without_specks(shape: Shape, speck: float = _SPECK) -> Shape:
    parts = polygons(shape)
    smallest = min(speck, max(map(extent, parts), default=0))
    return union(*(part for part in parts if extent(part) >= smallest and part.area > 1e-3))


def _joined(shape: Shape, width: float) -> Shape:
    """Near parts are fused along their length, and far ones get a bridge."""
    if len(parts := polygons(shape)) > 1:
        radius = 0.045 * extent(shape)
        own_clefts = union(*(filleted(part, radius) for part in parts))
        between = rounded(filleted(shape, radius) - own_clefts, _TOLERANCE)
        shape = union(shape, between.buffer(4 * _TOLERANCE, quad_segs=1))
    whole, *rest = sorted(polygons(shape), key=lambda part: -part.area)
    while rest:
        nearest = rest.pop(int(np.argmin(shapely.distance(whole, rest))))
        whole = union(whole, nearest, stroke(shapely.shortest_line(whole, nearest).coords, 1.2 * width))
    return whole
