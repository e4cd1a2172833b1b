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
_RADIUS = FINEST / 2 + 0.015
_TOLERANCE = 0.02
_SPECK = 0.35
_MOST_ENGRAVED = 0.6  # of a body, by lines that had to be widened
_ROUNDS = 4
_CORNER = 3.0  # the way round a point of 39°, against the way across it


def flat(drawing: Drawing) -> Shape:
    """As one shape, to be sunk into a face. It may be in several pieces."""
    body = _sound(thickened(_without_specks(drawing.body), _LINE))
    return body - engraving(body, drawing.marks)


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
    widened = thickened(marks, _LINE) & inside
    if widened.area > _MOST_ENGRAVED * body.area and widened.area > 1.5 * marks.area:
        widened = marks & inside  # a scribble, of which only the broad parts are kept
    # Where a wall and a groove compete for room, the wall wins.
    walls = _sound(thickened(_without_specks(body - rounded(widened, _RADIUS), FINEST * 0.6), _LINE))
    return rounded(inside.buffer(_TOLERANCE * 2) - walls, _RADIUS - 0.01).simplify(_TOLERANCE)


def thickened(shape: Shape, width: float) -> Shape:
    """With every thin stroke widened about its middle line. Corners stay as they are."""
    if shape.is_empty:
        return shape
    # Among the triangles of the outline's points, one that spans a stroke has that stroke's width as its longest side.
    outline = shape.segmentize(width / 3)
    corners = shapely.get_coordinates(shapely.delaunay_triangles(outline)).reshape(-1, 4, 2)[:, :3] @ np.array([1, 1j])
    sides = np.abs(corners - np.roll(corners, 1, axis=1))
    rows, longest = np.arange(len(corners)), sides.argmax(axis=1)
    ends, chords, centres = (
        (corners[rows, longest], corners[rows, longest - 1]),
        sides.max(axis=1),
        corners.mean(axis=1),
    )
    spans = (chords < 0.95 * width) & shapely.contains_xy(shape, centres.real, centres.imag)
    spans &= _way_round(outline, *ends, shortest_ring=3.2 * width) > _CORNER * chords
    middles = (ends[0] + ends[1])[spans] / 2
    if not len(middles):
        return shape
    discs = shapely.buffer(shapely.points(middles.real, middles.imag), width / 2 * 1.03, quad_segs=4)
    return union(shape, *discs).simplify(_TOLERANCE)


def _way_round(outline: Shape, start: Points, end: Points, shortest_ring: float) -> NDArray[np.float64]:
    """How far apart pairs of an outline's points are along it. A dot has no corners: all are far apart."""
    rings = shapely.get_rings(shapely.get_parts(outline))
    coordinates, ring = shapely.get_coordinates(rings, return_index=True)
    points = coordinates @ np.array([1, 1j])
    along, order = np.cumsum(np.abs(points - np.roll(points, 1))), np.argsort(points)
    one, other = (order[np.searchsorted(points[order], each)] for each in (start, end))
    apart, length = np.abs(along[one] - along[other]), shapely.length(rings)[ring[one]]
    return np.where((ring[one] == ring[other]) & (length > shortest_ring), np.minimum(apart, length - apart), np.inf)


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
    if len(polygons(shape)) > 1:
        shape = union(shape, filleted(shape, 0.045 * extent(shape)))
    whole, *rest = sorted(polygons(shape), key=lambda part: -part.area)
    while rest:
        nearest = rest.pop(int(np.argmin(shapely.distance(whole, rest))))
        whole = union(whole, nearest, stroke(shapely.shortest_line(whole, nearest).coords, 1.2 * width))
    return whole
