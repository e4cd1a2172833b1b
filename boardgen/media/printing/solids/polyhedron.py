"""A solid from flat faces that already share their corners. No boolean or sewing is needed, so it is fast and exact."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from OCP.BRep import BRep_Builder
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeEdge
from OCP.Geom import Geom_Plane
from OCP.gp import gp_Dir, gp_Pnt
from OCP.TopoDS import TopoDS_Face, TopoDS_Shape, TopoDS_Shell, TopoDS_Solid, TopoDS_Vertex, TopoDS_Wire

from boardgen.media.printing.solids.kernel import Solid

Corner = tuple[float, float, float]
Loop = Sequence[Corner]
Facet = Sequence[Loop]
"""Its outline, anticlockwise from outside the solid, then its holes, clockwise."""

_TOLERANCE = 1e-4


@dataclass(frozen=True)
class Polyhedron:
    facets: Sequence[Facet]

    def solid(self) -> Solid:
        return Solid(_joined(self.facets))

    def triangles(self) -> NDArray[np.float64]:
        """Three corners for each, anticlockwise from outside. The kernel's mesher would take ten times as long."""
        normals = np.array([_normal(facet[0]) for facet in self.facets])
        # Each facet is seen along the axis that it faces most, which is turned to be the last.
        turns = (abs(normals).argmax(axis=1)[:, None] + (1, 2, 3)) % 3
        seen = [
            shapely.polygons(outline, holes or None)
            for facet, (u, v, w) in zip(self.facets, turns.tolist(), strict=True)
            for outline, *holes in [[shapely.linearrings([(at[u], at[v], at[w]) for at in loop]) for loop in facet]]
        ]
        pieces, owners = shapely.get_parts(shapely.constrained_delaunay_triangles(seen), return_index=True)
        turned = shapely.get_coordinates(pieces, include_z=True).reshape(-1, 4, 3)[:, :3]
        corners = np.take_along_axis(turned, turns.argsort(axis=1)[owners, None], axis=2)
        facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) * normals[owners]
        return np.where(facing.sum(axis=1)[:, None, None] < 0, corners[:, ::-1], corners)


def _joined(facets: Sequence[Facet]) -> TopoDS_Solid:
    builder = BRep_Builder()
    vertices: dict[Corner, TopoDS_Vertex] = {}
    awaiting_twin: dict[tuple[Corner, Corner], TopoDS_Shape] = {}

    def vertex(corner: Corner) -> TopoDS_Vertex:
        if corner not in vertices:
            vertices[corner] = TopoDS_Vertex()
            builder.MakeVertex(vertices[corner], gp_Pnt(*corner), _TOLERANCE)
        return vertices[corner]

    def edge(start: Corner, end: Corner) -> TopoDS_Shape:
        if (end, start) in awaiting_twin:
            return awaiting_twin.pop((end, start)).Reversed()
        made = awaiting_twin[start, end] = BRepBuilderAPI_MakeEdge(vertex(start), vertex(end)).Edge()
        builder.UpdateEdge(made, _TOLERANCE)
        return made

    shell = TopoDS_Shell()
    builder.MakeShell(shell)
    for facet in facets:
        face = TopoDS_Face()
        builder.MakeFace(face, Geom_Plane(gp_Pnt(*facet[0][0]), gp_Dir(*_normal(facet[0]))), _TOLERANCE)
        for loop in facet:
            wire = TopoDS_Wire()
            builder.MakeWire(wire)
            for start, end in itertools.pairwise([*loop, loop[0]]):
                builder.Add(wire, edge(start, end))
            wire.Closed(True)
            builder.Add(face, wire)
        builder.Add(shell, face)
    if awaiting_twin:
        raise ValueError(f"its faces do not close, at {next(iter(awaiting_twin))[0]}")
    shell.Closed(True)
    solid = TopoDS_Solid()
    builder.MakeSolid(solid)
    builder.Add(solid, shell)
    return solid


def _normal(loop: Loop) -> Corner:
    """Newell's method."""
    x = y = z = 0.0
    for (ax, ay, az), (bx, by, bz) in itertools.pairwise([*loop, loop[0]]):
        x += (ay - by) * (az + bz)
        y += (az - bz) * (ax + bx)
        z += (ax - bx) * (ay + by)
    return x, y, z
