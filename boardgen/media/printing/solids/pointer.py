"""An arrow with a flower for a tail, sized so that it balances on the post."""

import cadquery as cq

from boardgen.media.printing import pivot
from boardgen.media.printing.recipes import Pointer
from boardgen.media.printing.solids.forms import level, prisms, spun, turned_profile
from boardgen.theme.art import icons
from boardgen.theme.art.shapes import Shape, box, filleted, moved, polygon, rounded, turned, union

THICKNESS = 5.0
_HUB, _HUB_SHOULDER, _HUB_TOP = 5.2, 8.0, 13.2
_SHAFT = 2.2  # half its width
_ROOF_FLAT = 0.3
_HALVINGS = 24


def make(pointer: Pointer) -> cq.Shape:
    dome = (
        cq.Workplane("XZ")
        .polyline([(0, 0), (_HUB, 0), (_HUB, _HUB_SHOULDER)])
        .tangentArcPoint((0, _HUB_TOP), relative=False)
    )
    bore = [
        (pivot.BORE_RADIUS, -1),
        (pivot.BORE_RADIUS, pivot.BORE_HEIGHT),
        (_ROOF_FLAT, pivot.roof_height(_ROOF_FLAT)),
    ]
    (arrow,) = prisms(_balanced(pointer.radius), level(0), (0, 0, THICKNESS))
    return arrow.fuse(spun(dome)).cut(turned_profile(bore))


def _outline(radius: float, tail: float) -> Shape:
    head, tail_at = 0.36 * radius, -0.55 * radius
    arrowhead = polygon(
        (0, radius + 0.4), (-head / 2, radius - head), (0, radius - 0.8 * head), (head / 2, radius - head)
    )
    flower = moved(turned(icons.flower(tail, centre=False), 180), 0, tail_at)
    arrow = union(rounded(arrowhead, 0.5), box(-_SHAFT, tail_at, _SHAFT, radius - 0.7 * head), flower)
    return filleted(arrow, 0.3).simplify(0.03)


def _balanced(radius: float) -> Shape:
    """The hub and its bore are round, so the pointer balances when its flat outline does."""
    light, heavy = 2 * _SHAFT, radius
    for _ in range(_HALVINGS):
        tail = (light + heavy) / 2
        outline = _outline(radius, tail)
        # The shaft crosses the hub on both sides, so the part of it inside the hub cancels out.
        light, heavy = (tail, heavy) if outline.centroid.y > 0 else (light, tail)
    return outline
