"""Turned and extruded forms."""

from collections.abc import Sequence

import cadquery as cq

from boardgen.media.printing.solids.terraces import rings
from boardgen.theme.art.shapes import Point, Shape, polygons

Vector = tuple[float, float, float]


def turned_profile(points: Sequence[Point], at: Vector = (0, 0, 0)) -> cq.Shape:
    """Points of (radius, height), from the bottom up, spun about the vertical."""
    outline = [(0, points[0][1]), *points, (0, points[-1][1])]
    return spun(cq.Workplane("XZ").polyline(list(dict.fromkeys(outline)))).translate(at)


def spun(profile: cq.Workplane) -> cq.Shape:
    """Its seam is off the axes, where other faces would meet it."""
    return profile.close().revolve(360, (0, 0, 0), (0, 1, 0), clean=False).val().rotate((0, 0, 0), (0, 0, 1), -97)


def prisms(shape: Shape, plane: cq.Plane, way: Vector | cq.Vector) -> list[cq.Shape]:
    """A picture drawn on a plane, swept this way."""
    solids = []
    for polygon in polygons(shape):
        outer, *holes = (
            cq.Wire.makePolygon([plane.toWorldCoords(point) for point in ring], close=True) for ring in rings(polygon)
        )
        solids.append(cq.Solid.extrudeLinear(cq.Face.makeFromWires(outer, holes), cq.Vector(way)))
    return solids


def level(height: float) -> cq.Plane:
    return cq.Plane((0, 0, height), (1, 0, 0), (0, 0, 1))


def facing_south(y: float) -> cq.Plane:
    """Its axes are x and z."""
    return cq.Plane((0, y, 0), (1, 0, 0), (0, -1, 0))
