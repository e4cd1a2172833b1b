"""The pin that a pointer turns on, and the pointer's bore. Sizes are in mm, and heights from the pointer's bottom.

The pin is flat and prints lying down, so that its barbs bend along their layers. It is pushed up through the dial. The
pointer touches only its tip: a lip at the mouth of the bore snaps over the barbs, which hold it when it is lifted.
"""

import math

import numpy as np
from numpy.typing import NDArray

from boardgen.theme.art.shapes import Shape, pair, polygon

LIP_RADIUS, LIP_HEIGHT = 3.4, 1.2
BORE_RADIUS = 4.2
BORE_HEIGHT = 7.0
"""To where its conical roof starts."""
ROOF = math.radians(40)
"""From the vertical."""
HOVER = 2.5
"""Between the dial and the pointer: more than the pointer can dip before its lip meets the pin."""
HUB_RADIUS, HUB_HEIGHT = 5.4, 13.6

THICKNESS, STEM, FOOT, FOOT_HEIGHT = 1.6, 7.4, 12.0, 0.8
PLAY = 0.15
"""Between the stem and its slot, both sides together."""
_TIP, _BLADE = 0.5, 1.1  # half widths
_FACETS = 0.05  # a meshed roof is this much lower than the true cone
# From its root, inside first. 8 long and 1.05 thick, it bends by 0.35 as the lip passes: a strain of under 1%.
_BARB = ((1.75, -HOVER), (1.75, 7.2), (2.65, 7.2), (3.65, 5.6), (3.65, 5.2), (2.8, 4.3), (2.8, -HOVER))


def roof_height(radius: float) -> float:
    return BORE_HEIGHT + (BORE_RADIUS - radius) / math.tan(ROOF)


def pin_outline(dial: float) -> Shape:
    """For a dial of this thickness. It stands on y = 0."""
    table, tip = -HOVER - dial, roof_height(math.hypot(_TIP, THICKNESS / 2)) - _FACETS
    blade = [(0, tip), (_TIP, tip), (_BLADE, tip - 3), (_BLADE, -HOVER)]
    stem = [(STEM / 2, -HOVER), (STEM / 2, table + FOOT_HEIGHT)]
    foot = [(FOOT / 2, table + FOOT_HEIGHT), (FOOT / 2, table), (0, table)]
    return pair(polygon(*((x, y - table) for x, y in (*blade, *_BARB, *stem, *foot)))).simplify(1e-6)


def pin_pose() -> NDArray[np.float64]:
    """Stands the pin up in the middle of its dial."""
    return np.array([[1, 0, 0, 0], [0, 0, -1, THICKNESS / 2], [0, 1, 0, 0], [0, 0, 0, 1]], dtype=float)
