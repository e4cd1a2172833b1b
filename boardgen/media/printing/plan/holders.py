"""Bowls and troughs, each with a ledge in front for a name or a picture. The origin is at the front left corner."""

import itertools
import math
from dataclasses import dataclass, field

import numpy as np

from boardgen.core.table import Kind
from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plan.planned import placed
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.theme.art.shapes import Shape, box

FLOOR = 1.6
WALL = 1.6
PLINTH = 1.0
"""How far a tray's base reaches beyond its walls."""
EDGE = WALL + PLINTH
NAME_LEDGE, PICTURE_LEDGE = 11.0, 18.0
_RIM = 12.0
_SCOOP = 9.0
_ELBOW_ROOM = 0.5  # between neighbours in a bowl
_SPARE_WIDTH, _SPARE_DEPTH = 2.3, 1.8
_HEAP = 2  # flowers, one on another
_TROUGH_PROUD = 10.0
_TROUGH_PLAY, _TILE_PLAY, _FINGER = 1.0, 0.2, 4.0
_TROUGH_STEP = 5  # tiles: most changes to a layout then leave the supply tray as it was


@dataclass(frozen=True)
class Holder:
    width: float
    length: float
    """Inside, as is the width."""
    rim: float
    ledge: float
    scoop: float
    slots: tuple[Matrix, ...] = field(compare=False)
    """A place for everything that it can hold, bottom layer first."""

    @property
    def size(self) -> tuple[float, float]:
        """Outside."""
        return self.width + 2 * EDGE, self.ledge + self.length + WALL + EDGE

    @property
    def hollow(self) -> Shape:
        return box(EDGE, self.ledge + WALL, EDGE + self.width, self.ledge + WALL + self.length)


def bowl(
    kind: Kind, count: int, sizes: Sizes, room: tuple[float, float], ledge: float, base: float, length: float = 0
) -> Holder:
    """For `count` pieces, or as many as fit the room, and at least one.

    `base` is the height of its ledge. It is twice as wide as it is long, unless a length is given.
    """
    step, height = round(sizes.width_of(kind) + _ELBOW_ROOM, 1), sizes.height_of(kind)
    heaped = kind is Kind.FLOWER
    layers = _HEAP if heaped else 1
    rim = max(_RIM, base + 2 * WALL, FLOOR + layers * height + WALL if heaped else 0)
    ends = 2 * _SCOOP + _SPARE_WIDTH
    most_columns = max(1, int((room[0] - 2 * EDGE - ends) / step))
    most_rows = max(1, int((room[1] - ledge - WALL - EDGE - _SPARE_DEPTH) / step))
    needed = math.ceil(count / layers)
    most_rows = max(1, int((length - _SPARE_DEPTH) / step)) if length else most_rows
    rows = most_rows if length else min(most_rows, max(1, round(math.sqrt(needed / 2))))
    columns = min(most_columns, math.ceil(needed / rows))
    rows = min(most_rows, math.ceil(needed / columns))
    width, length = round(columns * step + ends, 1), max(length, round(rows * step + _SPARE_DEPTH, 1))
    left, front = EDGE + (ends + step) / 2, ledge + WALL + (length - (rows - 1) * step) / 2
    slots = tuple(
        placed(left + column * step, front + row * step, FLOOR + layer * height)
        for layer, row, column in itertools.product(range(layers), range(rows), range(columns))
    )
    return Holder(width, length, round(rim, 1), ledge, _SCOOP, slots)


def trough(count: int, sizes: Sizes, room: tuple[float, float]) -> Holder:
    """For `count` tiles on edge, or as many as fit the room, and at least one."""
    step = sizes.tile_height + _TILE_PLAY
    most = max(1, int((room[1] - PICTURE_LEDGE - WALL - EDGE - _FINGER) / step))
    capacity = min(most, math.ceil(count / _TROUGH_STEP) * _TROUGH_STEP)
    width, length = round(sizes.tile + _TROUGH_PLAY, 1), round(capacity * step + _FINGER, 1)
    face_forwards = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]], dtype=float)
    back = PICTURE_LEDGE + WALL + length - _TILE_PLAY
    slots = tuple(
        placed(EDGE + width / 2, back - index * step, FLOOR + sizes.tile / 2) @ face_forwards
        for index in range(capacity)
    )
    rim = round(FLOOR + sizes.tile - _TROUGH_PROUD, 1)
    return Holder(width, length, rim, PICTURE_LEDGE, 0.0, slots)
