"""The post and the bore that a pointer turns on, in mm. The pointer touches only the post's tip."""

import math

POST_RADIUS = 3.0
TIP_RADIUS = 0.8
BORE_RADIUS = 3.4
BORE_HEIGHT = 7.0
"""To where its conical roof starts."""
ROOF = math.radians(40)
"""From the vertical."""
HOVER = 2.5
"""Between the pad and the pointer: more than the pointer can dip before its bore meets the post."""


def roof_height(radius: float) -> float:
    """Above the bottom of the pointer."""
    return BORE_HEIGHT + (BORE_RADIUS - radius) / math.tan(ROOF)
