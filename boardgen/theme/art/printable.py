"""A drawing made fit to print at one size: no specks, and no stroke or gap that a nozzle cannot make. Millimetres."""

from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from boardgen.theme.art.shapes import (
    Shape,
    disc,
    extent,
    filled,
    filleted,
    is_dot,
    moved,
    polygons,
    rounded,
    stroke,
    union,
)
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
_EYE = 1.3  # the least that reads at arm's length
_FEATURE = 8.0  # the largest mark that may be moved to make it fit
_SHORTEST = 1.8
_TINY = 9.0  # in a smaller picture, widened marks would blot out the shape itself
_ROUNDS = 4
_CORNER = 3.0  # the way round a point of 39°, against the way across it


def flat(drawing: Drawing) -> Shape:
    """As one shape, to be sunk into a face. It may be in several pieces."""
    body = _sound(_clear_of_its_limbs(_without_specks(drawing.body)))
    grooves = polygons(engraving(body, drawing.marks, _GROOVE)) if extent(body) > _TINY else []
    # Half a face is worse than none: unless each eye has a groove of its own, only the broad marks are kept.
    eyes = [mark.centroid for mark in sorted(polygons(drawing.marks), key=_rank)[:2] if not _rank(mark)[0]]
    nearest = {min(grooves, key=eye.distance) for eye in eyes if any(eye.distance(near) < 0.5 for near in grooves)}
    if not grooves or len(nearest) < len(eyes):
        grooves = [engraving(body, rounded(drawing.marks, _RADIUS), _GROOVE)]
    return body - union(*grooves)


def _clear_of_its_limbs(shape: Shape) -> Shape:
    """Thickened. Where an arm then lies just under the chin, the chin gives way, or the two would be fused."""
    wide = thickened(shape, _LINE)
    broad = rounded(shape, _LINE)
    for cleft in polygons(filleted(wide, _RADIUS) - wide.buffer(_TOLERANCE)) if wide.area > 1.1 * shape.area else ():
        left, bottom, right, top = cleft.bounds
        above, below = (moved(cleft.centroid, 0, step).intersects(broad) for step in (_LINE, -_LINE))
        if above and not below and right - left > max(top - bottom, _LINE):
            wide -= union(*(moved(cleft.buffer(0.1), 0, step) for step in (0.1, 0.3, 0.5))) & broad.buffer(0.1)
    return wide


def solid(drawing: Drawing, limb: float = _LINE) -> Drawing:
    """In one piece, to be extruded. No part of its outline is thinner than `limb`."""
    limbs = thickened(_without_specks(drawing.body), limb)
    body = _sound(thickened(_joined(limbs, limb), limb))
    # What was filled in between two parts or two legs is engraved, so that they still look apart.
    seams = [seam for seam in polygons(body - limbs.buffer(2 * _TOLERANCE)) if extent(seam) > 1.5 * _SHORTEST]
    return Drawing(body, engraving(body, union(drawing.marks, *seams)))


def engraving(body: Shape, marks: Shape, dot: float = _EYE) -> Shape:
    """The marks, wide enough to show and with a wall all round them.

    Where they compete for room, the small ones win, since those are the eyes and the mouth.
    """
    room, grooves = body.buffer(-_LINE, quad_segs=4), []
    for mark in sorted(polygons(_without_specks(marks, _SPECK / 2)), key=_rank):
        groove = _groove(mark, dot)
        if groove and extent(mark) < _FEATURE:
            groove = _nudged(groove, room)
        # A line that is cut short may leave a stub, which would look like a stray dot.
        shortest = min(_SHORTEST, 0.6 * extent(groove))
        parts = polygons(filleted(rounded(groove & room, _RADIUS - 0.01), _TOLERANCE))  # rounding can leave a pinhole
        if kept := union(*(part for part in parts if extent(part) > shortest)).simplify(_TOLERANCE):
            grooves.append(kept)
            room -= kept.buffer(_LINE, quad_segs=4)
    return union(*grooves)


def _rank(mark: Shape) -> tuple[bool, float]:
    """Dots from the largest, and then lines from the shortest."""
    is_line = extent(mark) > _FEATURE / 2 or not is_dot(mark)
    return is_line, extent(mark) if is_line else -mark.convex_hull.area


def _groove(mark: Shape, dot: float) -> Shape:
    """One mark, widened. An island in it stays if it is large enough to print, and a scribble keeps its broad parts."""
    if extent(mark) < dot:
        return disc(mark.centroid.x, mark.centroid.y, dot / 2)
    if extent(mark) < 2 * _GROOVE + _LINE and not _rank(mark)[0]:
        return thickened(mark.convex_hull, _GROOVE)
    wide = thickened(mark, _GROOVE)
    surroundings = wide.envelope.buffer(3 * _LINE, join_style="mitre")
    walls = _sound(thickened(_without_specks(surroundings - rounded(wide, _RADIUS), FINEST * 0.6), _LINE))
    return filled(wide) - walls


def _nudged(groove: Shape, room: Shape) -> Shape:
    """Moved as little as will make it fit, and otherwise to where most of it does."""
    if (groove - room).area < 0.03 * groove.area:
        return groove
    near = room & groove.envelope.buffer(1)
    steps = [0j, *(reach * 1j ** (turn / 3) for reach in (0.15, 0.3, 0.5, 0.75) for turn in range(12))]
    tries = [moved(groove, step.real, step.imag) for step in steps]
    fits = shapely.area(shapely.intersection(tries, near)) / groove.area
    return tries[int(np.argmax(fits - 0.12 * np.abs(steps)))]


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
    one, other = (order[np.searchsorted(points[order], ends)] for ends in (start, end))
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
