"""A player's tray: a hollow in a bay of the bank, with a rim round it and their name in front.

It is drawn as its player sees it: the edge of the board runs along y = 0, and the bank lies below.
"""

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote, unquote

from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plan.holders import FLOOR
from boardgen.media.printing.plan.planned import Planned, placed
from boardgen.media.printing.plan.sizes import TOKEN, Sizes
from boardgen.media.printing.recipes import Level
from boardgen.theme.art.shapes import Shape, box, curve, pair, polygon, union

_SHAPES = ((3, 2), (3, 1), (2, 2), (2, 1))  # columns and rows of tokens, the roomiest first
_HEAP = 2  # tokens, one on another, where the bed has room
_STEP = TOKEN + 0.4
_CORNER, _MARGIN = 6.0, 1.6  # of the hollow, so that even a square token clears its corners
_RIM, _SHOULDER, _LEDGE = 1.2, 3.6, 10.6
_BEHIND = 1.0  # the rim stands back from the coordinates, so that they show over it
_FLARE = 12.0
_PAST_A_NEIGHBOUR = 0.4
_MARK = re.compile(r"tray-([1-4])-([1-3])x([12])x([1-9])-(.{0,999})")


@dataclass(frozen=True)
class Bay:
    seat: int
    columns: int
    rows: int
    layers: int
    name: str

    @classmethod
    def options(cls, seat: int, name: str, capacity: int) -> Iterator["Bay"]:
        """The best first. The later ones are for small beds."""
        for columns, rows in _SHAPES:
            if rows == 1 or capacity > _HEAP * columns:
                yield cls(seat, columns, rows, min(9, math.ceil(capacity / (columns * rows))), name)

    @classmethod
    def parse(cls, mark: str) -> "Bay | None":
        if not (found := _MARK.fullmatch(mark)):
            return None
        number, columns, rows, layers = map(int, found.groups()[:4])
        return cls(number - 1, columns, rows, layers, unquote(found[5]))

    @property
    def mark(self) -> str:
        """What a border's pattern calls it."""
        return f"tray-{self.seat + 1}-{self.columns}x{self.rows}x{self.layers}-{quote(self.name)}"

    @property
    def width(self) -> float:
        return self.columns * _STEP + 2 * (_MARGIN + _RIM + _SHOULDER)

    def least_run(self, sizes: Sizes) -> int:
        """The spaces along which it flares into the bank."""
        return math.ceil((self.width + _FLARE) / sizes.pitch)

    def name_line(self, sizes: Sizes) -> float:
        """The y of the middle of the ledge."""
        return float(self._hollow(sizes).bounds[1]) - _RIM - _LEDGE / 2

    def ground(self, sizes: Sizes, run: float) -> Shape:
        """What it adds to a stretch of the bank that is this long. Past the stretch's ends it stays clear."""
        shore, side = -sizes.pitch / 2, self.width / 2
        front = self.name_line(sizes) - _LEDGE / 2
        body = _round_cornered(box(-side, front, side, shore - _PAST_A_NEIGHBOUR), _CORNER + 2)
        if (flare := min(_FLARE, run / 2 - side - 1)) < _RIM:
            neck = min(run / 2 - 1, side - _CORNER - 2)
            return union(body, box(-neck, shore - _RIM, neck, shore + _RIM))
        sweep = curve((side + flare, shore), (side, shore), (side, shore - _FLARE), segments=6)
        return union(body, pair(polygon((0, shore + _RIM), (side + flare, shore + _RIM), *sweep, (0, shore - _FLARE))))

    def levels(self, sizes: Sizes) -> list[Level]:
        hollow = self._hollow(sizes)
        rim = _round_cornered(hollow.envelope.buffer(_RIM, join_style="mitre"), _CORNER + _RIM)
        height = FLOOR + max(self.layers * sizes.tile_height, sizes.tile_height + FLOOR)
        return [Level(rim, round(height, 3)), Level(hollow, FLOOR)]

    def slots(self, sizes: Sizes, token: Planned) -> Iterator[Matrix]:
        """For its copies, bottom layer first."""
        back = self._hollow(sizes).bounds[3] - _MARGIN
        for layer, row, column in itertools.product(range(self.layers), range(self.rows), range(self.columns)):
            x, y = (column - (self.columns - 1) / 2) * _STEP, back - (row + 0.5) * _STEP
            yield placed(x, y, FLOOR + layer * token.size[2]) @ token.centred

    def _hollow(self, sizes: Sizes) -> Shape:
        side, back = self.columns * _STEP / 2 + _MARGIN, -sizes.pitch / 2 - _BEHIND - _RIM
        return _round_cornered(box(-side, back - self.rows * _STEP - 2 * _MARGIN, side, back), _CORNER)


def _round_cornered(rectangle: Shape, radius: float) -> Shape:
    return rectangle.buffer(-radius).buffer(radius, quad_segs=6)
