"""The dovetail joint, as flat outlines.

Every jointed edge has a tab and a socket, mirrored about its middle, so that any edge mates any edge. The outlines
here are nominal: a part is drawn with them and then shrunk by half the gap all round.
"""

import math
from collections.abc import Iterable

import shapely

from boardgen.core.board import Direction
from boardgen.theme.art.shapes import Shape, polygon, union

HEIGHT = 2.0
"""Of a tab, and of the floor under a pocket."""
LENGTH = 3.0
NECK = 4.0
FLANK = math.radians(30)
FOOT_CHAMFER = 0.4
"""Round the bottom of every mating edge, against elephant's foot."""
_OFFSET = 5.0
_LEAST_CORNER = 6.5  # from the middle of a socket
_SOCKET_SHOULDER = 0.1
_LEAST_GAP = 0.02  # or spaces that meet at a corner would share an edge, which no slicer accepts

Edge = tuple[float, float, Direction]
"""The middle of an edge, and the way that it faces."""


def offset(pitch: float) -> float:
    """From the middle of an edge to the middle of its tab. On a short edge it keeps the socket from the corner."""
    return min(_OFFSET, pitch / 2 - _LEAST_CORNER)


def inset(gap: float) -> float:
    """How far each part stands back from the nominal outline."""
    return max(gap, _LEAST_GAP) / 2


def socket_half_width(gap: float) -> float:
    """At its widest, after shrinking."""
    return NECK / 2 + (LENGTH + inset(gap)) * math.tan(FLANK) + inset(gap) / math.cos(FLANK)


def corner_post(pitch: float, gap: float) -> float:
    """What is left between a socket and the corner beside it, at the foot."""
    chamfers = FOOT_CHAMFER + FOOT_CHAMFER / math.tan(FLANK)
    return pitch / 2 - inset(gap) - offset(pitch) - socket_half_width(gap) - chamfers


def on_edge(edge: Edge, *points: tuple[float, float]) -> Shape:
    """A polygon from points given as (along the edge, out from it)."""
    x, y, facing = edge
    out_x, out_y = facing.step
    return polygon(*((x + along * out_y + out * out_x, y - along * out_x + out * out_y) for along, out in points))


def _dovetail(edge: Edge, middle: float, reach: float) -> Shape:
    neck, head = NECK / 2, NECK / 2 + LENGTH * math.tan(FLANK)
    # The root runs a little past the edge, so that no rounding error can leave a crack there.
    root, behind = neck - math.tan(FLANK) * LENGTH / 10, -reach / 10
    return on_edge(
        edge, (middle - root, behind), (middle + root, behind), (middle + head, reach), (middle - head, reach)
    )


def tab(edge: Edge, pitch: float) -> Shape:
    return _dovetail(edge, offset(pitch), LENGTH)


def socket(edge: Edge, pitch: float) -> Shape:
    return _dovetail(edge, -offset(pitch), -LENGTH)


def over_tab(edge: Edge, pitch: float, gap: float) -> Shape:
    """Covers a tab, from the part's own side outwards."""
    middle, half = offset(pitch), socket_half_width(gap)
    return _strip(edge, middle - half, middle + half, -inset(gap), LENGTH)


def round_socket(edge: Edge, pitch: float, gap: float, depth: float) -> Shape:
    """Covers a socket and the wall behind it, to this depth."""
    middle, half = -offset(pitch), round(socket_half_width(gap) + _SOCKET_SHOULDER, 2)
    return _strip(edge, middle - half, middle + half, -depth, 0)


def _strip(edge: Edge, first: float, last: float, inner: float, outer: float) -> Shape:
    return on_edge(edge, (first, inner), (last, inner), (last, outer), (first, outer))


def shrunk(nominal: Shape, gap: float) -> Shape:
    return shapely.set_precision(nominal, 1e-6).buffer(-inset(gap), join_style="mitre").simplify(1e-4)


def jointed(body: Shape, edges: Iterable[Edge], pitch: float, gap: float) -> Shape:
    """The footprint of a part whose nominal outline is `body`, with a joint on each of these edges."""
    edges = list(edges)
    tabs = union(*(tab(edge, pitch) for edge in edges))
    sockets = union(*(socket(edge, pitch) for edge in edges))
    return shrunk(union(body, tabs) - sockets, gap)
