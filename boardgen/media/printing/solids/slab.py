"""Modules, borders, tiles, figures, flowers, signs, trays and boxes."""

import cadquery as cq

from boardgen.media.printing.recipes import RIDGE, Level, Ridge, Slab
from boardgen.media.printing.solids.engraving import engravable
from boardgen.media.printing.solids.forms import prisms
from boardgen.media.printing.solids.polyhedron import polyhedron
from boardgen.media.printing.solids.terraces import terraces
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.shapes import polygon, union

_RIDGE_ROOT, _RIDGE_CREST, _RIDGE_SLOPE = 0.3, 0.2, 1.1


def make(slab: Slab) -> cq.Shape:
    face = slab.outline - union(*(level.area for level in slab.levels)) if slab.pictures else slab.outline
    pictures = Level(engravable(slab.pictures, face), slab.height - ENGRAVING)
    holes = union(*(level.area for level in slab.levels if not level.height))
    foot = slab.outline.buffer(-slab.foot_chamfer, join_style="mitre") - holes
    underside = Level(engravable(slab.underside, foot), slab.underside_depth)
    levels = [Level(slab.outline, slab.height), *slab.levels, pictures]
    solid = polyhedron(terraces(slab.outline, [each for each in levels if each.area], slab.foot_chamfer, underside))
    return solid.fuse(*map(_ridge, slab.ridges)) if slab.ridges else solid


def _ridge(ridge: Ridge) -> cq.Shape:
    x, y, facing = ridge.wall
    out = cq.Vector(*facing.step, 0)
    along = out.cross(cq.Vector(0, 0, 1))
    root = _RIDGE_CREST + _RIDGE_SLOPE * (RIDGE + _RIDGE_ROOT)
    section = polygon((-_RIDGE_ROOT, -root), (RIDGE, -_RIDGE_CREST), (RIDGE, _RIDGE_CREST), (-_RIDGE_ROOT, root))
    start = cq.Plane(cq.Vector(x, y, ridge.height) - along * (ridge.length / 2), out, along)
    return prisms(section, start, along * ridge.length)[0]
