"""Pictures on planes, and the prisms that they sweep out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgen.media.printing.solids.facets import Facet, Loop, sides
from boardgen.media.printing.solids.kernel import Solid, Vector, solid_of
from boardgen.media.printing.solids.polyhedron import Polyhedron
from boardgen.media.printing.solids.terraces import rings
from boardgen.theme.art.shapes import Point, Shape, polygons


class Plane(NamedTuple):
    origin: Vector
    x_axis: Vector
    normal: Vector

    def in_space(self, points: Sequence[Point]) -> NDArray[np.float64]:
        return np.array(points) @ np.array([self.x_axis, np.cross(self.normal, self.x_axis)]) + self.origin


def prisms(shape: Shape, plane: Plane, length: float) -> list[Solid]:
    """A picture drawn on a plane, swept along its normal, or against it for a negative length."""

    def loop(ring: Sequence[Point], height: float) -> Loop:
        return [(x, y, z) for x, y, z in (plane.in_space(ring) + np.multiply(plane.normal, height)).tolist()]

    solids = []
    for polygon in polygons(shape):
        lows, highs = ([loop(ring, height) for ring in rings(polygon)] for height in sorted((0, length)))
        walls: list[Facet] = [
            [[low_start, low_end, high_end, high_start]]
            for low, high in zip(lows, highs, strict=True)
            for (low_start, low_end), (high_start, high_end) in zip(sides(low), sides(high), strict=True)
        ]
        solids.append(solid_of(Polyhedron([highs, [low[::-1] for low in lows], *walls])))
    return solids


def level(height: float) -> Plane:
    return Plane((0, 0, height), (1, 0, 0), (0, 0, 1))


def facing_south(y: float) -> Plane:
    """Its axes are x and z."""
    return Plane((0, y, 0), (1, 0, 0), (0, -1, 0))
