"""An arrow with a round tail, sized so that it balances on the post."""

from boardgen.media.printing import pivot
from boardgen.media.printing.recipes import Pointer
from boardgen.media.printing.solids.forms import level, prisms
from boardgen.media.printing.solids.kernel import Solid, turned_profile
from boardgen.theme.art.shapes import Shape, box, disc, filleted, polygon, rounded, union

_THICKNESS = 4.0
_SHAFT = 1.8  # half its width
_ROOF_FLAT = 0.3
_HALVINGS = 24


def make(pointer: Pointer) -> Solid:
    shoulder = pivot.HUB_HEIGHT - pivot.HUB_RADIUS
    hub = turned_profile([(pivot.HUB_RADIUS, 0), (pivot.HUB_RADIUS, shoulder)], dome=pivot.HUB_RADIUS)
    flare = pivot.BORE_RADIUS - pivot.LIP_RADIUS
    bore = [
        (pivot.BORE_RADIUS, -0.6),  # a mouth that guides the barbs in, and takes up elephant's foot
        (pivot.LIP_RADIUS, 0.4),
        (pivot.LIP_RADIUS, pivot.LIP_HEIGHT),
        (pivot.BORE_RADIUS, pivot.LIP_HEIGHT + flare),
        (pivot.BORE_RADIUS, pivot.BORE_HEIGHT),
        (_ROOF_FLAT, pivot.roof_height(_ROOF_FLAT)),
    ]
    (arrow,) = prisms(_balanced(pointer.radius), level(0), _THICKNESS)
    return arrow.fuse(hub).cut(turned_profile(bore))


def _outline(radius: float, tail: float) -> Shape:
    head, tail_at = 0.42 * radius, -0.66 * radius
    arrowhead = polygon(
        (0, radius + 0.4), (-head / 2, radius - head), (0, radius - 0.85 * head), (head / 2, radius - head)
    )
    arrow = union(rounded(arrowhead, 0.5), box(-_SHAFT, tail_at, _SHAFT, radius - 0.7 * head), disc(0, tail_at, tail))
    return filleted(arrow, 0.3).simplify(0.02)


def _balanced(radius: float) -> Shape:
    """The hub and its bore are round, so the pointer balances when its flat outline does."""
    light, heavy = _SHAFT, radius / 3
    for _ in range(_HALVINGS):
        tail = (light + heavy) / 2
        outline = _outline(radius, tail)
        # The shaft crosses the hub on both sides, so the part of it inside the hub cancels out.
        light, heavy = (tail, heavy) if outline.centroid.y > 0 else (light, tail)
    return outline
