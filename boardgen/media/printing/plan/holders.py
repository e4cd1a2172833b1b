"""Compartments for loose pieces, and racks of them: what trays and boxes are made of."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plan.planned import UPRIGHT, Planned, placed
from boardgen.theme.art.shapes import Shape, box

FLOOR, WALL = 0.8, 1.0
FINGER = 12.0
PLAY = 0.5
"""Beside a piece."""
_TILE_PLAY = 0.1
_WIDTHS = 24  # that are tried for a rack
_ROUNDING = 1e-6

Size = tuple[float, float]
Contents = list[tuple[Planned, Matrix]]


@dataclass(frozen=True, eq=False)
class Holder:
    width: float
    length: float
    """Inside, as is the width."""
    height: float
    """Of what it holds."""
    contents: Contents
    """From the middle of its floor's back edge, bottom layer first."""
    is_trough: bool = False


def troughs(tiles: Sequence[Planned], longest: float) -> list[Holder]:
    """For tiles on edge, facing the front, with room for a finger before them."""
    width, _, thickness = tiles[0].size
    step = thickness + _TILE_PLAY
    finger = min(FINGER, longest - step - PLAY)
    most = max(1, int((longest - finger - PLAY) / step + _ROUNDING))
    each = math.ceil(len(tiles) / math.ceil(len(tiles) / most))
    holders = []
    for first in range(0, len(tiles), each):
        batch = enumerate(tiles[first : first + each])
        contents = [(tile, placed(0, -PLAY - index * step, width / 2) @ UPRIGHT) for index, tile in batch]
        holders.append(Holder(_up(width + 2 * PLAY), _up(each * step + finger + PLAY), width, contents, is_trough=True))
    return holders


def bins(
    parts: Sequence[Planned],
    height: float,
    room: Size,
    *,
    finger: float = FINGER,
    size: tuple[float, float, float] | None = None,
) -> list[Holder]:
    """For parts as they are printed, in piles up to this height. `size` is each one's, if they stand otherwise."""
    width, length, tall = size or map(max, zip(*(part.size for part in parts), strict=True))
    width, length = width + PLAY, length + PLAY
    finger = max(0.0, min(finger, room[1] - length - PLAY))
    layers = min(len(parts), max(1, int(height / tall + _ROUNDING)))
    piles = math.ceil(len(parts) / layers)
    rows = min(piles, max(1, int((room[1] - finger - PLAY) / length + _ROUNDING)))
    columns = min(math.ceil(piles / rows), max(1, int((room[0] - PLAY) / width + _ROUNDING)))
    rows = min(rows, math.ceil(piles / columns))
    slots = [
        placed((column - (columns - 1) / 2) * width, -PLAY / 2 - (row + 0.5) * length, layer * tall)
        for layer, row, column in itertools.product(range(layers), range(rows), range(columns))
    ]
    inside = _up(columns * width + PLAY), _up(rows * length + finger + PLAY), layers * tall
    return [
        Holder(*inside, [(part, slot @ part.centred) for part, slot in zip(parts[first:], slots, strict=False)])
        for first in range(0, len(parts), len(slots))
    ]


def _up(length: float) -> float:
    return math.ceil(length * 10 - _ROUNDING) / 10


def shelved(sizes: Sequence[Size], room: Size, gap: float) -> list[list[list[int]]]:
    """Rectangles by their index, in rows, on as many areas of this size as they need. The longest go first."""
    rows: list[list[int]] = []
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index][1]):
        width = sizes[index][0] - _ROUNDING
        if row := next((row for row in rows if sum(sizes[each][0] + gap for each in row) + width <= room[0]), None):
            row.append(index)
        else:
            rows.append([index])
    areas: list[list[list[int]]] = []
    for row in rows:
        length = sizes[row[0]][1] - _ROUNDING
        if area := next((a for a in areas if sum(sizes[each[0]][1] + gap for each in a) + length <= room[1]), None):
            area.append(row)
        else:
            areas.append([row])
    return areas


@dataclass(frozen=True)
class Rack:
    """Rows of compartments that fill a rectangle. The origin is at the front left corner of its inside."""

    rows: tuple[tuple[Holder, ...], ...]
    """From the back."""
    least: Size = (0.0, 0.0)

    @property
    def inside(self) -> Size:
        widths = [sum(each.width + WALL for each in row) - WALL for row in self.rows]
        length = sum(row[0].length + WALL for row in self.rows) - WALL
        return _up(max([self.least[0], *widths])), _up(max(self.least[1], length))

    @property
    def hollows(self) -> list[tuple[Holder, Shape]]:
        """What is spare goes to the front row, and to the bins of each row."""
        (width, back), hollows = self.inside, []
        for row in self.rows:
            front = 0.0 if row is self.rows[-1] else back - row[0].length
            wideners = [each for each in row if not each.is_trough] or list(row)
            spare, left = (width + WALL - sum(each.width + WALL for each in row)) / len(wideners), 0.0
            for each in row:
                right = left + each.width + spare * (each in wideners)
                hollows.append((each, box(*(round(line, 3) for line in (left, front, right, back)))))
                left = right + WALL
            back = front - WALL
        return hollows

    @property
    def contents(self) -> Contents:
        return [
            (part, placed(hollow.centroid.x, hollow.bounds[3], FLOOR) @ slot)
            for holder, hollow in self.hollows
            for part, slot in holder.contents
        ]


def racked(choices: Sequence[Sequence[Holder]], room: Size, least: Size = (0.0, 0.0)) -> list[Rack]:
    """The fewest and smallest racks that hold one of these sets of compartments. The first is at least so large."""
    options = []
    for holders in choices:
        sizes = [(each.width, each.length) for each in holders]
        narrowest = max(least[0], *(width for width, _ in sizes))
        for step in range(_WIDTHS + 1):
            areas = shelved(sizes, (narrowest + (room[0] - narrowest) * step / _WIDTHS, room[1]), WALL)
            rows = (tuple(tuple(holders[index] for index in row) for row in area) for area in areas)
            options.append([Rack(each, (0.0, 0.0) if number else least) for number, each in enumerate(rows)])

    def plastic(rack: Rack) -> float:
        return math.prod(rack.inside) + 2 * FINGER * sum(hollow.length for _, hollow in rack.hollows) / 4

    return min(options, key=lambda racks: (len(racks), round(sum(map(plastic, racks)))))
