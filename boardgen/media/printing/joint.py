"""The joints, as flat outlines.

Tiles have cut corners, so a solid diamond is left where four pockets meet, and every joint of the grid lies inside one.
Those joints hold in the plane, and the catches along every edge hold up and down.
The outlines here are nominal: a part is drawn with them and then shrunk by half the gap all round.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import shapely

from boardgen.media.printing.recipes import Edge, Ridge, Slab
from boardgen.media.printing.standards import LEAST_WALL
from boardgen.theme.art.icons import tile_blank
from boardgen.theme.art.shapes import Point, Shape, box, polygon, union

FOOT_CHAMFER = 0.4
"""Round the bottom of every mating edge, against elephant's foot."""
LEAST_HEIGHT = 1.2
CATCH = 0.45
"""How far a toe reaches under its neighbour: a little more than the joints let two parts draw apart."""
SPRING = 1.2
"""The thickness of the strip of wall that gives way to a toe."""
_TOE, _TOE_ROOT, _TOE_PLAY = 2.4, 0.5, 0.15
_NOTCH_HEIGHT, _LEAD_IN = 1.0, 0.4
_FULL_HEIGHT = 2.0  # the catches of a lower module are lower too
_SLIT, _LONGEST_SLIT = 0.5, 14.0
_FLANK, _LINK_FLANK = math.radians(35), math.radians(30)
_BEHIND_SOCKET = LEAST_WALL + 0.42  # the wall, and what the gap and the chamfer take from it
_WIDEST_REACH = 6.8
_LENGTH, _NECK, _GAP = 0.38, 0.54, 0.162  # of the reach
_WIDEST_GAP = 0.8
_LEAST_GAP = 0.02  # or spaces that meet at a corner would share an edge, which no slicer accepts
_ROOMY_GAP = 0.6  # which needs no chamfer
_FIRST_LAYER = 0.1  # the middle of it
_ROOT = 0.2  # a tab runs this far into its part, so that no rounding error leaves a crack
_LINK_HEAD, _BESIDE_LINK, _LINK_LENGTH = 3.2, 2.0, 0.75


def on_edge(edge: Edge, *points: Point) -> Shape:
    """A polygon from points given as (along the edge, out from it). Along is to the right, looking out."""
    x, y, facing = edge
    out_x, out_y = facing.step
    return polygon(*((x + right * out_y + out * out_x, y - right * out_x + out * out_y) for right, out in points))


def _along(edge: Edge, distance: float) -> Edge:
    """The point this far to the right, looking out."""
    x, y, facing = edge
    return x + distance * facing.step[1], y - distance * facing.step[0], facing


def opposite(edge: Edge) -> Edge:
    """The same point, on the neighbour's edge."""
    return edge[0], edge[1], edge[2].turned(2)


@dataclass(frozen=True)
class Joints:
    """The joints of one grid. Each method draws a tab; the neighbour's socket is the same outline."""

    pitch: float
    pocket: float
    gap: float
    catch: float = 0.0
    """How far a toe reaches; 0 where the edges are plain."""
    module_height: float = _FULL_HEIGHT

    @property
    def inset(self) -> float:
        """How far each part stands back from the nominal outline."""
        return max(self.gap, _LEAST_GAP) / 2

    @cached_property
    def reach(self) -> float:
        """From a crossing to the tips of the diamond that a joint may fill."""
        corner = shapely.get_coordinates(tile_blank(self.pocket)).sum(axis=1).max()
        return round(min(_WIDEST_REACH, self.pitch - float(corner) - math.sqrt(2) * _BEHIND_SOCKET), 2)

    @property
    def length(self) -> float:
        """How far a tab stands out from a module."""
        return round(_LENGTH * self.reach, 2)

    @property
    def widest_gap(self) -> float:
        """Past which the tabs slip out."""
        return min(_WIDEST_GAP, _GAP * self.reach)

    @property
    def chamfer(self) -> float:
        """As much of the usual one as the gap needs and a tab's neck can spare."""
        spare = (_NECK * self.reach * math.cos(_FLANK) - self.gap - LEAST_WALL) / 2 + _FIRST_LAYER / 2
        return round(max(0.0, min(FOOT_CHAMFER, _ROOMY_GAP - self.gap, spare)), 2)

    def _outer_flank(self) -> list[Point]:
        neck, lean = _NECK * self.reach, math.tan(_FLANK)
        rise = (self.reach - neck) / (1 + lean)
        return [(neck - _ROOT * lean, -_ROOT), (self.reach - rise, rise), (self.reach - self.length, self.length)]

    def hook(self, crossing: Edge) -> Shape:
        """Half of an S. Both neighbours have the same half, so any edge mates any other."""
        lean = math.tan(_FLANK)
        return on_edge(crossing, *self._outer_flank(), (-self.length * lean, self.length), (_ROOT * lean, -_ROOT))

    def claws(self, middle: Edge) -> Shape:
        """One at each end of a single space's edge, for modules that share no crossing."""
        claw = [*self._outer_flank(), (0, self.length), (0, -_ROOT)]
        return union(*(on_edge(middle, *((way * (x - self.pitch / 2), y) for x, y in claw)) for way in (-1, 1)))

    @property
    def _link_head(self) -> float:
        return min(_LINK_HEAD, (self.pitch / 2 - self.length) / 2 - _BESIDE_LINK)

    @property
    def longest_tab(self) -> float:
        return max(self.length, _LINK_LENGTH * self._link_head)

    def link(self, crossing: Edge) -> Shape:
        """A dovetail from one border into the next, to the right of the crossing and clear of a hook there."""
        middle, head, length = (self.pitch / 2 + self.length) / 2, self._link_head, _LINK_LENGTH * self._link_head
        root = head - (length + _ROOT) * math.tan(_LINK_FLANK)
        ends = ((-root, -_ROOT), (root, -_ROOT), (head, length), (-head, length))
        return on_edge(crossing, *((middle + right, out) for right, out in ends))

    def footprint(self, body: Shape, tabs: Iterable[Shape], sockets: Iterable[Shape]) -> Shape:
        nominal = shapely.set_precision(union(body - union(*sockets), *tabs), 1e-4)
        # Opened a little more than is needed, which also rids it of the hairs that rounding leaves.
        shrunk = nominal.simplify(1e-3).buffer(-self.inset - _LEAST_GAP, join_style="mitre")
        return shrunk.buffer(_LEAST_GAP, join_style="mitre").simplify(1e-3)

    def with_catches(self, slab: Slab, middles: Sequence[Edge], wall: float = SPRING) -> Slab:
        """In the middle of each space's edge, a toe on the left reaches into a notch under the neighbour's wall.

        The neighbour's toe does the same on the right, so neither part can rise or sink. A toe is sloped underneath to
        be pressed in, and on top to be pulled out. A notch goes right through the spring of a wall this thick.
        """
        face, scale = self.inset, min(1.0, self.module_height / _FULL_HEIGHT)
        root, tip, lead_in, top = -face - _TOE_ROOT, face + self.catch, _LEAD_IN * scale, _NOTCH_HEIGHT * scale
        toe = polygon((root, 0), (tip - lead_in, 0), (tip, lead_in), (face, top - _TOE_PLAY), (root, top - _TOE_PLAY))
        notch = box(-(face + min(wall, SPRING) + _SLIT / 2), -1, 1, top)
        length = _TOE + 2 * self.gap + 0.6  # of a notch, which lets the parts shift as far as the joints do
        offset = (_TOE + length) / 4 + 0.3
        toes = tuple(Ridge(_along(edge, -offset), _TOE, 0, toe) for edge in middles if self.catch)
        notches = tuple(Ridge(_along(edge, offset), length, 0, notch) for edge in middles if self.catch)
        return replace(slab, ridges=toes, grooves=notches, foot_chamfer=self.chamfer)

    def slits(self, middles: Iterable[Edge], wall: float) -> Shape:
        """They let a module's wall bend, along its layers, as the toes are pressed past.

        Of a wall that is slightly thicker than the spring they take the rest, which would be too thin to print.
        """
        face, spring = self.inset, min(wall, SPRING)
        behind = spring + _SLIT if not spring + _SLIT < wall + 0.1 < spring + _SLIT + 1 else wall + 0.1
        half = min(_LONGEST_SLIT / 2, self.pitch / 2 - max(x for x, _ in self._outer_flank()) - face - 1)
        corners = (-half, -face - spring), (half, -face - spring), (half, -face - behind), (-half, -face - behind)
        return union(*(on_edge(edge, *corners) for edge in middles))
