"""A solid from flat faces that already share their corners. It needs no CAD kernel, so it is fast and exact."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from boardgen.media.printing import stl
from boardgen.media.printing.solids.facets import Corner, Facet, Loop, sides
from boardgen.media.printing.solids.step import step_file


@dataclass(frozen=True)
class Polyhedron:
    facets: Sequence[Facet]

    @cached_property
    def normals(self) -> list[Corner]:
        return [_normal(facet[0]) for facet in self.facets]

    def step(self) -> bytes:
        return step_file(self.facets, self.normals)

    def stl(self) -> bytes:
        normals = np.array(self.normals)
        # Each facet is seen along the axis that it faces most, which is turned to be the last.
        turns = (abs(normals).argmax(axis=1)[:, None] + (1, 2, 3)) % 3
        seen = list(map(_polygon, self.facets, turns.tolist()))
        pieces, owners = shapely.get_parts(shapely.constrained_delaunay_triangles(seen), return_index=True)
        turned = shapely.get_coordinates(pieces, include_z=True).reshape(-1, 4, 3)[:, :3]
        corners = np.take_along_axis(turned, turns.argsort(axis=1)[owners, None], axis=2)
        facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) * normals[owners]
        return stl.from_triangles(np.where(facing.sum(axis=1)[:, None, None] < 0, corners[:, ::-1], corners))


def _polygon(facet: Facet, axes: Sequence[int]) -> shapely.Polygon:
    outline, *holes = (np.array(loop)[:, axes] for loop in facet)
    return shapely.Polygon(outline, holes)


def _normal(loop: Loop) -> Corner:
    """Newell's method."""
    x = y = z = 0.0
    for (ax, ay, az), (bx, by, bz) in sides(loop):
        x += (ay - by) * (az + bz)
        y += (az - bz) * (ax + bx)
        z += (ax - bx) * (ay + by)
    return x, y, z
