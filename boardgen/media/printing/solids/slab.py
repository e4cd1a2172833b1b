"""Modules, borders, tiles, flowers, signs and trays."""

import math

import cadquery as cq

from boardgen.media.printing.recipes import Level, Scoop, Slab
from boardgen.media.printing.solids.engraving import engravable
from boardgen.media.printing.solids.polyhedron import polyhedron
from boardgen.media.printing.solids.terraces import terraces
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.shapes import union

_ID_DEPTH = 0.6
_BOWL_CORNER = 1.4


def make(slab: Slab) -> cq.Shape:
    face = slab.outline - union(*(level.area for level in slab.levels)) if slab.pictures else slab.outline
    pictures = Level(engravable(slab.pictures, face), slab.height - ENGRAVING)
    foot = slab.outline.buffer(-slab.foot_chamfer, join_style="mitre")
    underside = Level(engravable(slab.underside, foot), _ID_DEPTH)
    levels = [Level(slab.outline, slab.height), *slab.levels, pictures]
    solid = polyhedron(terraces(slab.outline, [each for each in levels if each.area], slab.foot_chamfer, underside))
    return solid.cut(*map(_hollow, slab.scoops)) if slab.scoops else solid


def _hollow(scoop: Scoop) -> cq.Shape:
    left, front, right, back = scoop.bounds
    length, width = (right - left, back - front) if scoop.along_x else (back - front, right - left)
    height = scoop.rim - scoop.floor + 1
    plan = cq.Workplane().rect(length, width).extrude(height, both=True).edges("|Z").fillet(_BOWL_CORNER)
    # The curve runs a little past the ends, so that it crosses them instead of grazing them.
    half, radius = length / 2 + 0.3, scoop.radius
    bend, rise = half - radius * (1 - math.sqrt(0.5)), radius * (1 - math.sqrt(0.5))
    profile = (
        cq.Workplane("XZ")
        .moveTo(0, 0)
        .lineTo(half - radius, 0)
        .threePointArc((bend, rise), (half, radius))
        .lineTo(half, height + radius)
        .lineTo(0, height + radius)
        .mirrorY()
        .extrude(width, both=True)
    )
    hollow = plan.intersect(profile).val()
    hollow = hollow.rotate((0, 0, 0), (0, 0, 1), 0 if scoop.along_x else 90)
    return hollow.translate(((left + right) / 2, (front + back) / 2, scoop.floor))
