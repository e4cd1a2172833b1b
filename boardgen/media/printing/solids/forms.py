"""Forms that the figures are carved from. Each holds itself up as it prints."""

import math
from collections.abc import Sequence

import cadquery as cq

from boardgen.media.printing.solids.terraces import rings
from boardgen.theme.art.shapes import Point, Shape, polygons

Vector = tuple[float, float, float]

LEAN = math.radians(38)
"""From the vertical. It leaves room for a mesh's facets to stay within 45°."""


def carving_depth(scale: float) -> float:
    """Of a figure's eyes and mouth before it is scaled, so that they stay engravings at any size."""
    return min(0.55, 0.7 / scale)


def turned_profile(points: Sequence[Point], at: Vector = (0, 0, 0)) -> cq.Shape:
    """Points of (radius, height), from the bottom up, spun about the vertical."""
    outline = [(0, points[0][1]), *points, (0, points[-1][1])]
    return spun(cq.Workplane("XZ").polyline(list(dict.fromkeys(outline)))).translate(at)


def round_base(diameter: float, height: float) -> cq.Shape:
    """Bevelled above and below."""
    radius, bevel = diameter / 2, height / 4
    foot = radius - bevel * math.tan(LEAN)
    return turned_profile([(foot, 0), (radius, bevel), (radius, height - bevel), (radius - bevel, height)])


def spun(profile: cq.Workplane) -> cq.Shape:
    """Its seam is at the back, away from any face."""
    return profile.close().revolve(360, (0, 0, 0), (0, 1, 0), clean=False).val().rotate((0, 0, 0), (0, 0, 1), -97)


def drop(radius: float, centre: Vector, tail: float = 1.4) -> cq.Shape:
    """A ball whose underside runs out in a cone, cut off `tail` radii below its centre."""
    shoulder = radius * math.cos(LEAN), -radius * math.sin(LEAN)
    stub = shoulder[0] - (tail * radius + shoulder[1]) * math.tan(LEAN)
    profile = cq.Workplane("XZ").polyline([(0, -tail * radius), (stub, -tail * radius), shoulder])
    return spun(profile.threePointArc((radius, 0), (0, radius))).translate(centre)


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


def both_sides(shape: cq.Shape) -> list[cq.Shape]:
    return [shape, shape.mirror("YZ")]
