"""Modules, borders, tiles, figures, flowers, signs, trays and boxes."""

from typing import TYPE_CHECKING

from boardgen.media.printing.recipes import Level, Slab
from boardgen.media.printing.solids.engraving import engravable
from boardgen.media.printing.solids.polyhedron import Polyhedron
from boardgen.media.printing.solids.terraces import terraces
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.shapes import union

if TYPE_CHECKING:
    from boardgen.media.printing.solids.kernel import Solid


def make(slab: Slab) -> "Solid | Polyhedron":
    if not slab.ridges:
        return terraced(slab)
    from boardgen.media.printing.solids.ridges import with_ridges

    return with_ridges(terraced(slab), slab.ridges)


def terraced(slab: Slab) -> Polyhedron:
    """All but its ridges."""
    face = slab.outline - union(*(level.area for level in slab.levels)) if slab.pictures else slab.outline
    pictures = Level(engravable(slab.pictures, face), slab.height - ENGRAVING)
    holes = union(*(level.area for level in slab.levels if not level.height))
    foot = slab.outline.buffer(-slab.foot_chamfer, join_style="mitre") - holes
    underside = Level(engravable(slab.underside, foot), slab.underside_depth)
    levels = [Level(slab.outline, slab.height), *slab.levels, pictures]
    return Polyhedron([*terraces(slab.outline, [each for each in levels if each.area], slab.foot_chamfer, underside)])
