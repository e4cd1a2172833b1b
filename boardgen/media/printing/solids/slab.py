"""Modules, borders, tiles, figures, tokens, scenery, trays and boxes: extrude the outline, cut the steps, engrave."""

import cadquery as cq

from boardgen.media.printing.recipes import Level, Ridge, Slab
from boardgen.media.printing.solids.engraving import engravable
from boardgen.media.printing.solids.extrusions import chamfered_prism, level, prisms, sunk
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.shapes import polygons, union

_SAME = 1e-4  # mm: faces as near as this are one, since outlines are rounded as they are laid out


def make(slab: Slab) -> cq.Shape:
    if (count := len(polygons(slab.outline))) != 1:
        raise ValueError(f"its outline is in {count} pieces")
    body = chamfered_prism(slab.outline, slab.top, slab.foot_chamfer).copy()
    inner = [ridge for ridge in slab.ridges if slab.outline.contains(ridge.tip)]
    # A boolean's time goes by the faces that it starts with, so the cuts are one, and the pictures come last.
    if outer := [ridge for ridge in slab.ridges if ridge not in inner]:
        body = body.fuse(*map(_bar, outer), tol=_SAME)
    if cuts := [*_above_the_steps(slab), *map(_bar, slab.grooves)]:
        body = body.cut(*cuts, tol=_SAME)
    if inner:
        body = body.fuse(*map(_bar, inner), tol=_SAME)
    return _engraved(body, slab)


def _above_the_steps(slab: Slab) -> list[cq.Shape]:
    """The air over each level, but for where a later level is higher."""
    steps = [Level(slab.outline.envelope.buffer(1, join_style="mitre"), slab.height), *slab.levels]
    cuts = []
    for index, step in enumerate(steps):
        higher = union(*(later.area for later in steps[index + 1 :] if later.height > step.height))
        # A cut that ends flush with what is there crosses fewer faces.
        before = steps[index - 1]
        is_sunk_in_it = index > 0 and before.height > step.height and before.area.buffer(_SAME).covers(step.area)
        if depth := (before.height if is_sunk_in_it else slab.top) - step.height:
            cuts += prisms(step.area - higher, level(step.height), depth)
    return cuts


def _engraved(body: cq.Shape, slab: Slab) -> cq.Shape:
    grooves = [groove.footprint for groove in slab.grooves]
    face = slab.outline - union(*(step.area for step in slab.levels), *grooves)
    body = sunk(body, engravable(slab.pictures, face), slab.height, ENGRAVING)
    holes = union(*(step.area for step in slab.levels if not step.height), *grooves)
    sole = slab.outline.buffer(-slab.foot_chamfer, join_style="mitre") - holes
    return sunk(body, engravable(slab.underside, sole), 0, -slab.underside_depth)


def _bar(ridge: Ridge) -> cq.Shape:
    """Its section, extruded along its wall."""
    x, y, facing = ridge.wall
    out = cq.Vector(*facing.step, 0)
    along = out.cross(cq.Vector(0, 0, 1))
    start = cq.Plane(cq.Vector(x, y, ridge.height) - along * (ridge.length / 2), xDir=out, normal=along)
    return prisms(ridge.section, start, ridge.length)[0]
