"""From shapely's outlines to CadQuery's solids."""

import functools

import cadquery as cq
import numpy as np
import shapely
from cadquery import func
from numpy.typing import ArrayLike, NDArray

from boardgen.theme.art.shapes import Shape, polygons

Ring = NDArray[np.float64]

_SHORTEST_SIDE = 0.02
_FLAT = 1e-3  # mm


def level(height: float) -> cq.Plane:
    return cq.Plane(origin=(0, 0, height))


def prisms(shape: Shape, plane: cq.Plane, length: float) -> list[cq.Shape]:
    """A picture drawn on a plane, extruded along its normal, or against it for a negative length."""
    return [func.extrude(face, plane.zDir * length) for face in _faces(shape, plane)]


def sunk(body: cq.Shape, picture: Shape, height: float, depth: float) -> cq.Shape:
    """Sink a picture that lies clear of the edges of the body's level faces: down, or up for a negative depth.

    `body.cut()` gives the same solid, but it tests every face, and takes four times as long.
    """
    if picture.is_empty:
        return body
    before, mouths = _level_faces(body, height), _faces(picture, level(height))
    after = func.compound(before).cut(func.compound(mouths)).Faces()
    added = [face for face in after if face not in before]
    for mouth in mouths:
        added += func.extrude(mouth, (0, 0, -depth)).reverse().remove(mouth).Faces()
    first, *others = (face for face in before if face not in after)
    return cq.Shape.remove(body, *others).replace(first, *added)  # a compound's own `remove` ignores faces


@functools.lru_cache(maxsize=4)  # every tile starts from the same one
def chamfered_prism(outline: Shape, height: float, chamfer: float) -> cq.Shape:
    """An outline extruded up from the bed, with a chamfer round its foot. Work on a copy of it.

    `.faces("<Z").chamfer()` gives the same solid, but takes five times as long and fails at a short edge.
    """
    if not chamfer:
        return prisms(outline, level(0), height)[0]
    bed, shoulder = level(0), level(chamfer)
    rings = [_without_short_sides(ring, chamfer) for ring in _rings(polygons(outline)[0])]
    feet = [_drawn_in(ring, chamfer) for ring in rings]
    section = func.face(*(_wire(ring, shoulder) for ring in rings))
    above = func.extrude(section, (0, 0, height - chamfer)).remove(section)
    sole = func.face(*(_wire(foot, bed) for foot in feet))
    bevels = []
    for ring, foot in zip(rings, feet, strict=True):
        for end in range(len(ring)):
            corners = (*foot[end - 1], 0), (*foot[end], 0), (*ring[end], chamfer), (*ring[end - 1], chamfer)
            bevels.append(func.face(func.polygon(*corners)))
    solid: cq.Shape = func.solid(sole, *bevels, *above.Faces())
    return solid


def in_space(points: ArrayLike, plane: cq.Plane) -> Ring:
    """`plane.toWorldCoords`, for many points at once."""
    return np.asarray(points) @ np.array([plane.xDir.toTuple(), plane.yDir.toTuple()]) + plane.origin.toTuple()


def _level_faces(body: cq.Shape, height: float) -> list[cq.Face]:
    boxes = ((face, face.BoundingBox()) for face in body.Faces())
    return [face for face, box in boxes if abs(box.zmin - height) < _FLAT and box.zlen < _FLAT]


def _faces(shape: Shape, plane: cq.Plane) -> list[cq.Face]:
    return [func.face(*(_wire(ring, plane) for ring in _rings(polygon))) for polygon in polygons(shape)]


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
