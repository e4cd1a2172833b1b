"""Modules, borders, tiles, figures, tokens, scenery, trays and boxes: extrude the outline, cut the steps, engrave."""

import cadquery as cq
from cadquery import func

from boardgen.media.printing.recipes import Level, Ridge, Slab
from boardgen.media.printing.solids.engraving import engravable
from boardgen.media.printing.solids.extrusions import chamfered_prism, level, prisms
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.shapes import polygons, union

_SAME = 1e-4  # mm: faces as near as this are one, since outlines are rounded as they are laid out


def make(slab: Slab) -> cq.Shape:
    if (count := len(polygons(slab.outline))) != 1:
        raise ValueError(f"its outline is in {count} pieces")
    body = chamfered_prism(slab.outline, slab.top, slab.foot_chamfer)
    if cuts := [*_above_the_steps(slab), *map(_bar, slab.grooves)]:
        body = body.cut(*cuts, tol=_SAME)
    if slab.ridges:
        body = body.fuse(*map(_bar, slab.ridges), tol=_SAME)
    if engravings := _engravings(slab):
        # They lie flush with a face and cross no other, so glue halves the time.
        body = func.cut(body, func.compound(engravings), glue="partial")
    return body


def _above_the_steps(slab: Slab) -> list[cq.Shape]:
    """The air over each level, but for where a later level is higher."""
    steps = [Level(slab.outline.envelope.buffer(1, join_style="mitre"), slab.height), *slab.levels]
    cuts = []
    for index, step in enumerate(steps):
        if step.height < slab.top:
            higher = union(*(later.area for later in steps[index + 1 :] if later.height > step.height))
            cuts += prisms(step.area - higher, level(step.height or -1), slab.top + 2)
    return cuts


def _engravings(slab: Slab) -> list[cq.Shape]:
    face = slab.outline - union(*(step.area for step in slab.levels))
    holes = union(*(step.area for step in slab.levels if not step.height))
    sole = slab.outline.buffer(-slab.foot_chamfer, join_style="mitre") - holes
    return [
        *prisms(engravable(slab.pictures, face), level(slab.height), -ENGRAVING),
        *prisms(engravable(slab.underside, sole), level(0), slab.underside_depth),
    ]


def _bar(ridge: Ridge) -> cq.Shape:
    """Its section, extruded along its wall."""
    x, y, facing = ridge.wall
    out = cq.Vector(*facing.step, 0)
    along = out.cross(cq.Vector(0, 0, 1))
    start = cq.Plane(cq.Vector(x, y, ridge.height) - along * (ridge.length / 2), xDir=out, normal=along)
    return prisms(ridge.section, start, ridge.length)[0]
