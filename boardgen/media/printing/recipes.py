"""Each kind of solid as plain data: all that the CAD needs, and so all that the part cache is keyed by.

A recipe is made by the module of the same name in `solids`.
"""

from dataclasses import dataclass
from functools import cached_property

import shapely

from boardgen.core.board import Direction
from boardgen.media.printing import pivot
from boardgen.theme.art.shapes import NOTHING, Shape, polygon

DIE = 20.0
_BEAD = polygon((-0.3, -1.08), (0.5, -0.2), (0.5, 0.2), (-0.3, 1.08))

Edge = tuple[float, float, Direction]
"""A point on a part's edge, and the way that the edge faces."""
Bounds = tuple[float, float, float, float, float]
"""Left, front, right, back and top, as it is printed."""


@dataclass(frozen=True)
class Level:
    """An area with a flat top. It may reach beyond the outline. With no height, it is a hole."""

    area: Shape
    height: float


@dataclass(frozen=True)
class Ridge:
    """A level bar along a wall. Unless it has another section, it is a bead for another to snap over."""

    wall: Edge
    length: float
    height: float
    section: Shape = _BEAD
    """Its x runs out from the wall, and its y up from `height`."""

    @property
    def tip(self) -> shapely.Point:
        (x, y, facing), out = self.wall, self.section.bounds[2]
        return shapely.Point(x + out * facing.step[0], y + out * facing.step[1])

    @property
    def footprint(self) -> Shape:
        (x, y, facing), (root, _, tip, _) = self.wall, self.section.bounds
        across = shapely.LineString([(x + out * facing.step[0], y + out * facing.step[1]) for out in (root, tip)])
        return across.buffer(self.length / 2, cap_style="flat")


@dataclass(frozen=True)
class Slab:
    """Anything that is flat underneath and stepped on top, which is nearly every part."""

    outline: Shape
    height: float
    levels: tuple[Level, ...] = ()
    """Areas that are higher or lower than `height`. A later one covers an earlier one."""
    pictures: Shape = NOTHING
    """Sunk into what is left at `height`."""
    underside: Shape = NOTHING
    """Sunk into the bottom, as seen from above."""
    underside_depth: float = 0.4
    foot_chamfer: float = 0.0
    ridges: tuple[Ridge, ...] = ()
    grooves: tuple[Ridge, ...] = ()
    """Ridges that are cut out, and not joined on."""

    @property
    def top(self) -> float:
        return max([self.height, *(level.height for level in self.levels)])

    @cached_property
    def bounds(self) -> Bounds:
        tips = [ridge.tip for ridge in self.ridges]
        left, front, right, back = shapely.total_bounds([self.outline, *tips]).tolist()
        return left, front, right, back, self.top


@dataclass(frozen=True)
class Trunk:
    """A cylinder that lies along x on a flat, with a picture raised on top."""

    length: float
    radius: float
    height: float
    """To the top of its picture."""
    picture: Shape

    @property
    def bounds(self) -> Bounds:
        return -self.length / 2, -self.radius, self.length / 2, 1.4 * self.radius, self.height


@dataclass(frozen=True)
class Spinner:
    """A dial with a slot for its pin."""

    pad: Slab

    @property
    def bounds(self) -> Bounds:
        """With its pointer on."""
        return *self.pad.bounds[:4], self.pad.height + pivot.HOVER + pivot.HUB_HEIGHT


@dataclass(frozen=True)
class Pointer:
    radius: float

    @property
    def bounds(self) -> Bounds:
        half_width = max(pivot.HUB_RADIUS, self.radius / 4)
        return -half_width, -self.radius, half_width, self.radius, pivot.HUB_HEIGHT


@dataclass(frozen=True)
class Die:
    faces: tuple[Shape, ...]
    """Six pictures."""

    @property
    def bounds(self) -> Bounds:
        return -DIE / 2, -DIE / 2, DIE / 2, DIE / 2, DIE


@dataclass(frozen=True)
class Statue:
    """A maker's own 3D model, upright on its base. It is a mesh already, so no CAD makes it."""

    stl: bytes
    bounds: Bounds


def pin(dial: float) -> Slab:
    """The pivot for a dial of this thickness."""
    return Slab(pivot.pin_outline(dial), pivot.THICKNESS)


Recipe = Slab | Trunk | Spinner | Pointer | Die | Statue
