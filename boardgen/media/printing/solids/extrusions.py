"""From shapely's outlines to CadQuery's solids."""

import cadquery as cq
import numpy as np
import shapely
from cadquery import func
from numpy.typing import ArrayLike, NDArray

from boardgen.theme.art.shapes import Shape, polygons

Ring = NDArray[np.float64]

_SHORTEST_SIDE = 0.02


def level(height: float) -> cq.Plane:
    return cq.Plane(origin=(0, 0, height))


def prisms(shape: Shape, plane: cq.Plane, length: float) -> list[cq.Shape]:
    """A picture drawn on a plane, extruded along its normal, or against it for a negative length."""
    faces = (func.face(*(_wire(ring, plane) for ring in _rings(polygon))) for polygon in polygons(shape))
    return [func.extrude(face, plane.zDir * length) for face in faces]


def chamfered_prism(outline: Shape, height: float, chamfer: float) -> cq.Shape:
    """An outline extruded up from the bed, with a chamfer round its foot.

    `.faces("<Z").chamfer()` gives the same solid, but takes five times as long and fails at a short edge.
    """
    if not chamfer:
        return prisms(outline, level(0), height)[0]
    bed, shoulder = level(0), level(chamfer)
    rings = [_without_short_sides(ring, chamfer) for ring in _rings(polygons(outline)[0])]
    feet = [_drawn_in(ring, chamfer) for ring in rings]
    above = func.extrude(func.face(*(_wire(ring, shoulder) for ring in rings)), (0, 0, height - chamfer))
    sole = func.face(*(_wire(foot, bed) for foot in feet))
    bevels = []
    for ring, foot in zip(rings, feet, strict=True):
        for end in range(len(ring)):
            corners = (*foot[end - 1], 0), (*foot[end], 0), (*ring[end], chamfer), (*ring[end - 1], chamfer)
            bevels.append(func.face(func.polygon(*corners)))
    solid: cq.Shape = func.solid(sole, *bevels, *above.faces("not <Z"))
    return solid


def in_space(points: ArrayLike, plane: cq.Plane) -> Ring:
    """`plane.toWorldCoords`, for many points at once."""
    return np.asarray(points) @ np.array([plane.xDir.toTuple(), plane.yDir.toTuple()]) + plane.origin.toTuple()


def _wire(ring: Ring, plane: cq.Plane) -> cq.Wire:
    return func.polygon(*map(tuple, in_space(ring, plane).tolist()))


def _rings(polygon: Shape) -> list[Ring]:
    return [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(polygon)]


def _directions(ring: Ring) -> Ring:
    """Of the side that starts at each corner."""
    sides = np.roll(ring, -1, axis=0) - ring
    return sides / np.linalg.norm(sides, axis=1, keepdims=True)


def _drawn_in(ring: Ring, distance: float) -> Ring:
    """The same corners, with every side moved to its left."""
    after = _directions(ring)[:, ::-1] * (-1, 1)
    before = np.roll(after, 1, axis=0)
    mitres = (before + after) / (1 + (before * after).sum(axis=1, keepdims=True))
    return ring + distance * mitres


def _without_short_sides(ring: Ring, chamfer: float) -> Ring:
    """A chamfer would turn a short side inside out, so such a side loses its blunter corner."""
    while True:
        along, foot = _directions(ring), _drawn_in(ring, chamfer)
        lengths = ((np.roll(foot, -1, axis=0) - foot) * along).sum(axis=1)
        shortest = int(lengths.argmin())
        if lengths[shortest] > _SHORTEST_SIDE:
            return ring
        straightness = (along * np.roll(along, 1, axis=0)).sum(axis=1)
        blunter = max(shortest, (shortest + 1) % len(ring), key=lambda corner: straightness[corner])
        ring = np.delete(ring, blunter, axis=0)
