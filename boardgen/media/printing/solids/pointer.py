"""An arrow with a round tail, sized so that it balances on the pin."""

import cadquery as cq

from boardgen.media.printing import pivot
from boardgen.media.printing.recipes import Pointer
from boardgen.media.printing.solids.extrusions import level, prisms
from boardgen.theme.art.shapes import Shape, box, disc, filleted, polygon, rounded, union

_THICKNESS = 4.0
_SHAFT = 1.8  # half its width
_ROOF_FLAT = 0.3
_HALVINGS = 24
_SEAM = -97  # degrees: off the axes, where other faces would meet it


def make(pointer: Pointer) -> cq.Shape:
    (arrow,) = prisms(_balanced(pointer.radius), level(0), _THICKNESS)
    hub = (
        cq.Workplane("XZ")
        .lineTo(pivot.HUB_RADIUS, 0)
        .vLineTo(pivot.HUB_HEIGHT - pivot.HUB_RADIUS)
        .tangentArcPoint((0, pivot.HUB_HEIGHT), relative=False)
    )
    flare = pivot.BORE_RADIUS - pivot.LIP_RADIUS
    bore = (
        cq.Workplane("XZ")
        .moveTo(0, -0.6)
        .hLineTo(pivot.BORE_RADIUS)  # a mouth that guides the barbs in, and takes up elephant's foot
        .lineTo(pivot.LIP_RADIUS, 0.4)
        .vLineTo(pivot.LIP_HEIGHT)
        .line(flare, flare)
        .vLineTo(pivot.BORE_HEIGHT)
        .lineTo(_ROOF_FLAT, pivot.roof_height(_ROOF_FLAT))
        .hLineTo(0)
    )
    return arrow.fuse(_revolved(hub)).cut(_revolved(bore))


def _revolved(profile: cq.Workplane) -> cq.Shape:
    return profile.close().revolve(360, (0, 0), (0, 1)).findSolid().rotate((0, 0, 0), (0, 0, 1), _SEAM)


def _outline(radius: float, tail: float) -> Shape:
    head, tail_at = 0.42 * radius, -0.66 * radius
    arrowhead = polygon(
        (0, radius + 0.4), (-head / 2, radius - head), (0, radius - 0.85 * head), (head / 2, radius - head)
    )
    arrow = union(rounded(arrowhead, 0.5), box(-_SHAFT, tail_at, _SHAFT, radius - 0.7 * head), disc(0, tail_at, tail))
    return filleted(arrow, 0.3).simplify(0.04)


def _balanced(radius: float) -> Shape:
    """The hub and its bore are round, so the pointer balances when its flat outline does."""
    light, heavy = _SHAFT, radius / 3
    for _ in range(_HALVINGS):
        tail = (light + heavy) / 2
        outline = _outline(radius, tail)
        # The shaft crosses the hub on both sides, so the part of it inside the hub cancels out.
        light, heavy = (tail, heavy) if outline.centroid.y > 0 else (light, tail)
    return outline
