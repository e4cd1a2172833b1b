"""Modules, borders, tiles, figures, flowers, signs, trays and boxes."""

from boardgen.media.printing.recipes import RIDGE, Level, Ridge, Slab
from boardgen.media.printing.solids.engraving import engravable
from boardgen.media.printing.solids.forms import Plane, prisms
from boardgen.media.printing.solids.kernel import Solid
from boardgen.media.printing.solids.polyhedron import Polyhedron
from boardgen.media.printing.solids.terraces import terraces
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.shapes import polygon, union

_RIDGE_ROOT, _RIDGE_CREST, _RIDGE_SLOPE = 0.3, 0.2, 1.1


def make(slab: Slab) -> Solid | Polyhedron:
    body = terraced(slab)
    return body.solid().fuse(*map(_ridge, slab.ridges)) if slab.ridges else body


def terraced(slab: Slab) -> Polyhedron:
    """All but its ridges."""
    face = slab.outline - union(*(level.area for level in slab.levels)) if slab.pictures else slab.outline
    pictures = Level(engravable(slab.pictures, face), slab.height - ENGRAVING)
    holes = union(*(level.area for level in slab.levels if not level.height))
    foot = slab.outline.buffer(-slab.foot_chamfer, join_style="mitre") - holes
    underside = Level(engravable(slab.underside, foot), slab.underside_depth)
    levels = [Level(slab.outline, slab.height), *slab.levels, pictures]
    return Polyhedron([*terraces(slab.outline, [each for each in levels if each.area], slab.foot_chamfer, underside)])


def _ridge(ridge: Ridge) -> Solid:
    x, y, facing = ridge.wall
    (east, north), half = facing.step, ridge.length / 2
    root = _RIDGE_CREST + _RIDGE_SLOPE * (RIDGE + _RIDGE_ROOT)
    section = polygon((-_RIDGE_ROOT, -root), (RIDGE, -_RIDGE_CREST), (RIDGE, _RIDGE_CREST), (-_RIDGE_ROOT, root))
    start = Plane((x - north * half, y + east * half, ridge.height), (east, north, 0), (north, -east, 0))
    return prisms(section, start, ridge.length)[0]
