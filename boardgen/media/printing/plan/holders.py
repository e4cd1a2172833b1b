"""Compartments for loose pieces, and racks of them: what trays and boxes are made of."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from boardgen.media.printing.plan.planned import UPRIGHT, Contents, Planned, placed
from boardgen.media.printing.plan.sizes import FLOOR, Size

WALL = 1.0
FINGER = 12.0
PLAY = 0.5
"""Beside a piece."""
_TILE_PLAY = 0.1
_WIDTHS = 24  # that are tried for a rack
_ROUNDING = 1e-6

Bounds = tuple[float, ...]
"""Left, front, right and back."""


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

    def contents_in(self, hollow: Bounds) -> Contents:
        left, _, right, back = hollow
        return [(part, placed((left + right) / 2, back, FLOOR) @ slot) for part, slot in self.contents]


def troughs(tiles: Sequence[Planned], longest: float, *, finger: float = FINGER) -> list[Holder]:
    """For tiles on edge, facing the front, with room for a finger before them."""
    width, _, thickness = tiles[0].size
    step = thickness + _TILE_PLAY
    finger = min(finger, longest - step - PLAY)
    most = max(1, int((longest - finger - PLAY) / step + _ROUNDING))
    share = math.ceil(len(tiles) / math.ceil(len(tiles) / most))
    inside = _up(width + 2 * PLAY), _up(share * step + finger + PLAY), width
    holders = []
    for first in range(0, len(tiles), share):
        batch = enumerate(tiles[first : first + share])
        contents = [(tile, placed(0, -PLAY - index * step, width / 2) @ UPRIGHT) for index, tile in batch]
        holders.append(Holder(*inside, contents, is_trough=True))
    return holders


def bins(parts: list[Planned], height: float, room: Size, finger: float, size: Sequence[float] = ()) -> list[Holder]:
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
    longest_first = sorted(range(len(sizes)), key=lambda index: -sizes[index][1])
    rows = _first_fit({index: sizes[index][0] for index in longest_first}, room[0], gap)
    areas = _first_fit({number: sizes[row[0]][1] for number, row in enumerate(rows)}, room[1], gap)
    return [[rows[number] for number in area] for area in areas]


def _first_fit(lengths: dict[int, float], room: float, gap: float) -> list[list[int]]:
    """Each length goes in the first line that has room for it."""
    lines: list[list[int]] = []
    for index, length in lengths.items():
        for line in lines:
            if sum(lengths[other] + gap for other in line) + length <= room + _ROUNDING:
                line.append(index)
                break
        else:
            lines.append([index])
    return lines


@dataclass(frozen=True)
class Rack:
    """Rows of compartments that fill a rectangle. The origin is at the front left corner of its inside."""

    rows: tuple[tuple[Holder, ...], ...]
    """From the back."""
    least: Size = (0.0, 0.0)

    @property
    def inside(self) -> Size:
        widths = [sum(holder.width + WALL for holder in row) - WALL for row in self.rows]
        length = sum(row[0].length + WALL for row in self.rows) - WALL
        return _up(max([self.least[0], *widths])), _up(max(self.least[1], length))

    @property
    def hollows(self) -> list[tuple[Holder, Bounds]]:
        """What is spare goes to the front row, and to the bins of each row."""
        (width, back), hollows = self.inside, []
        for row in self.rows:
            front = 0.0 if row is self.rows[-1] else back - row[0].length
            wideners = [holder for holder in row if not holder.is_trough] or list(row)
            spare, left = (width + WALL - sum(holder.width + WALL for holder in row)) / len(wideners), 0.0
            for holder in row:
                right = left + holder.width + spare * (holder in wideners)
                hollows.append((holder, tuple(round(line, 3) for line in (left, front, right, back))))
                left = right + WALL
            back = front - WALL
        return hollows

    @property
    def contents(self) -> Contents:
        return [copy for holder, hollow in self.hollows for copy in holder.contents_in(hollow)]


def racked(choices: Sequence[Sequence[Holder]], room: Size, least: Size = (0.0, 0.0)) -> list[Rack]:
    """The fewest and smallest racks that hold one of these sets of compartments. The first is at least so large."""
    options = []
    for holders in choices:
        sizes = [(holder.width, holder.length) for holder in holders]
        narrowest = max(least[0], *(width for width, _ in sizes))
        for step in range(_WIDTHS + 1):
            areas = shelved(sizes, (narrowest + (room[0] - narrowest) * step / _WIDTHS, room[1]), WALL)
            rows = (tuple(tuple(holders[index] for index in row) for row in area) for area in areas)
            options.append([Rack(rack, (0.0, 0.0) if number else least) for number, rack in enumerate(rows)])

    def plastic(rack: Rack) -> float:
        walls = sum(right - left + back - front for _, (left, front, right, back) in rack.hollows)
        return math.prod(rack.inside) + FINGER * walls

    return min(options, key=lambda racks: (len(racks), round(sum(map(plastic, racks)))))
