"""The little that the parts need of Open CASCADE. CadQuery wraps the same kernel, but takes twice as long to import."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from OCP.BRep import BRep_Builder
from OCP.BRepAlgoAPI import BRepAlgoAPI_Common, BRepAlgoAPI_Cut, BRepAlgoAPI_Fuse
from OCP.BRepBuilderAPI import (
    BRepBuilderAPI_MakeEdge,
    BRepBuilderAPI_MakeFace,
    BRepBuilderAPI_MakeWire,
    BRepBuilderAPI_Transform,
)
from OCP.BRepFilletAPI import BRepFilletAPI_MakeChamfer
from OCP.BRepPrimAPI import BRepPrimAPI_MakeCone, BRepPrimAPI_MakeRevol
from OCP.GC import GC_MakeArcOfCircle
from OCP.Geom import Geom_Plane
from OCP.gp import gp, gp_Ax2, gp_Dir, gp_Pnt, gp_Trsf, gp_Vec
from OCP.TopAbs import TopAbs_EDGE, TopAbs_SOLID
from OCP.TopExp import TopExp
from OCP.TopoDS import TopoDS, TopoDS_Face, TopoDS_Shape, TopoDS_Shell, TopoDS_Solid, TopoDS_Vertex, TopoDS_Wire
from OCP.TopTools import TopTools_IndexedMapOfShape, TopTools_ListOfShape

from boardgen.media.printing.solids import export
from boardgen.media.printing.solids.facets import TOLERANCE, Corner, sides
from boardgen.media.printing.solids.polyhedron import Polyhedron
from boardgen.theme.art.shapes import Point

Vector = tuple[float, float, float]

_SEAM = (math.cos(math.radians(-97)), math.sin(math.radians(-97)))  # off the axes, where other faces would meet it


@dataclass(frozen=True)
class Solid:
    shape: TopoDS_Shape

    def fuse(self, *others: "Solid") -> "Solid":
        return self._combined(BRepAlgoAPI_Fuse(), others)

    def cut(self, *others: "Solid") -> "Solid":
        return self._combined(BRepAlgoAPI_Cut(), others)

    def intersect(self, *others: "Solid") -> "Solid":
        return self._combined(BRepAlgoAPI_Common(), others)

    def raised(self, height: float) -> "Solid":
        move = gp_Trsf()
        move.SetTranslation(gp_Vec(0, 0, height))
        return Solid(BRepBuilderAPI_Transform(self.shape, move, True).Shape())

    def chamfered(self, length: float) -> "Solid":
        """Along every edge."""
        maker = BRepFilletAPI_MakeChamfer(self.shape)
        for edge in self._each(TopAbs_EDGE):
            maker.Add(length, TopoDS.Edge(edge))
        return Solid(maker.Shape())

    def stl(self) -> bytes:
        return export.stl_bytes(self._body())

    def step(self) -> bytes:
        return export.step_bytes(self._body())

    def _body(self) -> TopoDS_Shape:
        if len(bodies := self._each(TopAbs_SOLID)) != 1:
            raise ValueError(f"it came out as {len(bodies)} solids")
        return bodies[0]

    def _each(self, kind: Any) -> list[TopoDS_Shape]:
        found = TopTools_IndexedMapOfShape()
        TopExp.MapShapes_s(self.shape, kind, found)
        return [found.FindKey(index + 1) for index in range(found.Extent())]

    def _combined(self, operation: Any, others: Sequence["Solid"]) -> "Solid":
        if not others:
            return self
        operation.SetArguments(_listed([self]))
        operation.SetTools(_listed(others))
        operation.Build()
        return Solid(operation.Shape())


def _listed(solids: Sequence[Solid]) -> TopTools_ListOfShape:
    shapes = TopTools_ListOfShape()
    for each in solids:
        shapes.Append(each.shape)
    return shapes


def solid_of(polyhedron: Polyhedron) -> Solid:
    """Its faces share their corners already, so nothing needs sewing."""
    builder = BRep_Builder()
    vertices: dict[Corner, TopoDS_Vertex] = {}
    awaiting_twin: dict[tuple[Corner, Corner], TopoDS_Shape] = {}

    def vertex(corner: Corner) -> TopoDS_Vertex:
        if corner not in vertices:
            vertices[corner] = TopoDS_Vertex()
            builder.MakeVertex(vertices[corner], gp_Pnt(*corner), TOLERANCE)
        return vertices[corner]

    def edge(start: Corner, end: Corner) -> TopoDS_Shape:
        if (end, start) in awaiting_twin:
            return awaiting_twin.pop((end, start)).Reversed()
        made = awaiting_twin[start, end] = BRepBuilderAPI_MakeEdge(vertex(start), vertex(end)).Edge()
        builder.UpdateEdge(made, TOLERANCE)
        return made

    shell = TopoDS_Shell()
    builder.MakeShell(shell)
    for facet, normal in zip(polyhedron.facets, polyhedron.normals, strict=True):
        face = TopoDS_Face()
        builder.MakeFace(face, Geom_Plane(gp_Pnt(*facet[0][0]), gp_Dir(*normal)), TOLERANCE)
        for loop in facet:
            wire = TopoDS_Wire()
            builder.MakeWire(wire)
            for start, end in sides(loop):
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
    return Solid(solid)


def turned_profile(points: Sequence[Point], dome: float = 0) -> Solid:
    """Points of (radius, height), from the bottom up, spun about the vertical. Its top is flat, or a dome so high."""
    outline = dict.fromkeys([(0, points[0][1]), *points, (0, points[-1][1] + dome)])
    *corners, top = (gp_Pnt(radius * _SEAM[0], radius * _SEAM[1], height) for radius, height in outline)
    roof = [GC_MakeArcOfCircle(corners[-1], gp_Vec(0, 0, 1), top).Value()] if dome else [corners[-1], top]
    wire = BRepBuilderAPI_MakeWire()
    for edge in (*itertools.pairwise(corners), roof, (top, corners[0])):
        wire.Add(BRepBuilderAPI_MakeEdge(*edge).Edge())
    return Solid(BRepPrimAPI_MakeRevol(BRepBuilderAPI_MakeFace(wire.Wire(), True).Face(), gp.OZ_s()).Shape())


def cone(root: Vector, way: Vector, radii: tuple[float, float], length: float) -> Solid:
    return Solid(BRepPrimAPI_MakeCone(gp_Ax2(gp_Pnt(*root), gp_Dir(*way)), *radii, length).Shape())
