"""The post and the bore that a pointer turns on, in mm, with heights from the bottom of the pointer.

The pointer touches only the post's tip. A lip at the mouth of its bore snaps over two barbs, which hold it when the
spinner is turned over and are clear of it otherwise.
"""

import math

POST_RADIUS = 3.0
TIP_RADIUS = 0.8
LIP_RADIUS, LIP_HEIGHT = 3.4, 1.2
BORE_RADIUS = 4.2
BORE_HEIGHT = 7.0
"""To where its conical roof starts."""
ROOF = math.radians(40)
"""From the vertical."""
HOVER = 2.5
"""Between the pad and the pointer: more than the pointer can dip before its lip meets the post."""
HUB_RADIUS, HUB_HEIGHT = 5.4, 13.6


def roof_height(radius: float) -> float:
    return BORE_HEIGHT + (BORE_RADIUS - radius) / math.tan(ROOF)
