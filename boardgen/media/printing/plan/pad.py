"""The spinner's lily pad. Its sectors run clockwise from the north."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boardgen.core.table import Side
from boardgen.media.printing import pivot
from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plan.sizes import PLATE
from boardgen.media.printing.recipes import Slab, Spinner
from boardgen.theme.art import icons
from boardgen.theme.art.shapes import Shape, around, disc, moved, polygon, rounded, stroke, turned, union

USUAL, SMALLEST = 120.0, 85.0
_POINTER = 38.0
_ICON, _SMALLEST_ICON = 18.0, float(icons.SMALLEST["side"])
_RIM = 2.5
_SWEEP_CLEARANCE = 1.5
_VEIN, _BESIDE_VEIN = 1.0, 0.9
_BLOOM = 22.0
_NICK, _CLEFT = 2.5, 15.0
_RIM_CORNERS = 96


def least_diameter(sectors: int) -> float:
    """At which the icons are still large enough to print."""
    needed = _inner_radius(_SMALLEST_ICON, sectors) + _SMALLEST_ICON + _RIM
    return max(SMALLEST, math.ceil(2 * needed))


def _inner_radius(icon: float, sectors: int) -> float:
    """How near the middle an icon can lie between two veins."""
    if sectors < 3:
        return 0.0
    half_angle = math.pi / sectors
    return (icon / 2 + (_VEIN / 2 + _BESIDE_VEIN) / math.cos(half_angle)) / math.tan(half_angle)


@dataclass(frozen=True)
class Pad:
    sides: Sequence[Side]
    radius: float

    @classmethod
    def fitted(cls, sides: Sequence[Side], room: float) -> "Pad":
        """It shrinks for a small bed, and grows for many sectors."""
        return cls(sides, min(math.floor(room), max(USUAL, least_diameter(len(sides)))) / 2)

    @property
    def icon(self) -> float:
        size = max(_SMALLEST_ICON, _ICON * min(1, 2 * self.radius / USUAL))
        while size > _SMALLEST_ICON and _inner_radius(size, len(self.sides)) + size + _RIM > self.radius:
            size = max(_SMALLEST_ICON, size - 0.5)
        return size

    @property
    def icon_radius(self) -> float:
        return self.radius - _RIM - self.icon / 2

    @property
    def pointer_radius(self) -> float:
        return round(min(_POINTER, self.icon_radius - self.icon / 2 - _SWEEP_CLEARANCE), 1)

    def first_sector(self) -> Matrix:
        """The turn that aims the pointer at the middle of the first sector."""
        cos, sin = math.cos(math.pi / len(self.sides)), math.sin(math.pi / len(self.sides))
        return np.array([[cos, sin, 0, 0], [-sin, cos, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])

    def recipe(self) -> Spinner:
        count = len(self.sides)
        pictures = [
            turned(moved(icons.side_icon(side, self.icon), 0, self.icon_radius), -360 * (index + 0.5) / count)
            for index, side in enumerate(self.sides)
        ]
        bloom = icons.flower(_BLOOM, centre=False) - disc(0, 0, pivot.POST_RADIUS + 1.5)
        outline = self._outline()
        vein = stroke([(0, _BLOOM / 2 + 2.5), (0, self.radius)], _VEIN)
        veins = around(vein, count) & outline.buffer(-1.2, quad_segs=2) if count > 1 else union()
        return Spinner(Slab(outline, PLATE, pictures=union(*pictures, bloom, veins)))

    def _outline(self) -> Shape:
        """Nicked at the end of each vein, with a lily pad's one deep cleft where the icons leave room."""
        count, radius = len(self.sides), self.radius
        circle = _circle(radius)
        nick = polygon((0, radius - _NICK), (-2 * _NICK, radius + 1), (2 * _NICK, radius + 1))
        cleft = polygon((0, radius - _CLEFT), (-_CLEFT / 3, radius + 1), (_CLEFT / 3, radius + 1))
        has_room = _inner_radius(self.icon + _CLEFT, count) < self.icon_radius
        return rounded(circle - union(around(nick, count), cleft) if has_room else circle, 2.0).simplify(0.02)


def _circle(radius: float) -> Shape:
    angles = (2 * math.pi * step / _RIM_CORNERS for step in range(_RIM_CORNERS))
    return polygon(*((radius * math.sin(angle), radius * math.cos(angle)) for angle in angles))
