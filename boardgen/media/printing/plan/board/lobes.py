"""Where the bank is wider than half a pitch: a player's tray, a swell, or a mound with the theme's scenery in it.

They are drawn as seen from outside: the edge of the board runs along y = 0, and the bank lies below.
"""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote, unquote

import shapely

from boardgen.core.table import Form
from boardgen.media.printing.part import Job, Matrix, PartKind
from boardgen.media.printing.plan.board.bank import Run
from boardgen.media.printing.plan.jobs import own_art
from boardgen.media.printing.plan.planned import UPRIGHT, Planned, Style, placed
from boardgen.media.printing.plan.sizes import FLOOR, TOKEN, Sizes
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art.shapes import Shape, box, curve, pair, polygon, union

APART = 0.3
"""Between a lobe and anything else."""
SWELLS, MOUNDS = ("swell-low", "swell-high"), ("scenery-tall", "scenery-low")
"""Their marks. A mound's is the role of what stands in it."""
_REACH = dict(zip((*SWELLS, *MOUNDS), (1.6, 3.2, 6.5, 6.5), strict=True))
_SCENERY = dict(zip(MOUNDS, ((34.0, 26.0), (22.0, 22.0)), strict=True))  # height and width
_MOUND, _MOUND_HEIGHT, _PAST_THE_SHORE = 4.6, 1.6, 3.4
_DEEPEST_HOLE = 4.4
_SEGMENTS = 6

_SHAPES = ((3, 2), (3, 1), (2, 2), (2, 1))  # of a tray: columns and rows of tokens, the roomiest first
_HEAP = 2  # tokens, one on another, where the bed has room
_STEP = TOKEN + 0.4
_CORNER, _MARGIN = 6.0, 1.6  # of the hollow, so that even a square token clears its corners
_RIM, _SHOULDER, _LEDGE = 1.2, 3.6, 10.6
_BEHIND = 1.0  # the rim stands back from the coordinates, so that they show over it
_FLARE = 12.0
_PAST_A_NEIGHBOUR = 0.4
BAY = re.compile(r"tray-([1-4])-([1-3])x([12])x([1-9])-(.{0,999})")


@dataclass(frozen=True)
class Lobe:
    """A swell or a mound. It starts and ends on the straight edge, so that any border goes beside any other."""

    mark: str
    """What a border's pattern calls it."""
    run: Run
    sizes: Sizes

    @cached_property
    def drawn(self) -> Shape:
        shore, side = -self.sizes.pitch / 2, self.sizes.pitch / 2 - 0.6
        shares = [step / _SEGMENTS * 2 - 1 for step in range(_SEGMENTS + 1)]
        arc = [(side * share, shore - _REACH[self.mark] * (1 - share**2)) for share in shares]
        swell = polygon((-side, shore + 1), *arc, (side, shore + 1))
        return union(swell, self._disc(_MOUND + 1.6)) if self.mark in MOUNDS else swell

    @property
    def levels(self) -> list[Level]:
        if self.mark not in MOUNDS:
            return []
        # The peg is square, and turns on its corners.
        hole = (self.sizes.face / math.sqrt(2) + self.sizes.clearance / 4) / math.cos(math.pi / 16)
        top = self.sizes.tile_height + _MOUND_HEIGHT
        return [Level(self._disc(_MOUND), top), Level(self._disc(hole), top - _hole_depth(self.sizes))]

    @cached_property
    def ground(self) -> Shape:
        return self.run.on_table(self.drawn)

    @cached_property
    def claim(self) -> Shape:
        """A box round what stands out from the bank."""
        return self.corridor(-self.drawn.bounds[1])

    def corridor(self, reach: float) -> Shape:
        """As wide as it, from the bank's edge out to this far from the board."""
        left, _, right, _ = self.drawn.bounds
        return self.run.on_table(box(left, -reach, right, -self.sizes.pitch / 2 - APART - 0.05))

    @cached_property
    def elbow_room(self) -> Shape:
        """What a mound's scenery sweeps as it turns. Anything else has none."""
        return self.run.on_table(self._disc(_SCENERY.get(self.mark, (0, 0))[1] / 2))

    def _disc(self, radius: float) -> Shape:
        return shapely.Point(0, -self.sizes.pitch / 2 - _PAST_THE_SHORE).buffer(radius, quad_segs=4)


@dataclass(frozen=True)
class Bay(Lobe):
    """A player's tray: a hollow with a rim round it, and their name in front."""

    seat: int
    columns: int
    rows: int
    layers: int
    name: str
    width: float

    @classmethod
    def of(cls, mark: str, run: Run, sizes: Sizes) -> "Bay":
        ((*figures, name),) = BAY.findall(mark)
        number, columns, rows, layers = map(int, figures)
        return cls(mark, run, sizes, number - 1, columns, rows, layers, unquote(name), _bay_width(columns))

    @property
    def name_line(self) -> float:
        """The y of the middle of the ledge."""
        return float(self._hollow.bounds[1]) - _RIM - _LEDGE / 2

    @cached_property
    def drawn(self) -> Shape:
        """Past the ends of its run it stays clear of the bank."""
        shore, side, end = -self.sizes.pitch / 2, self.width / 2, len(self.run.edges) * self.sizes.pitch / 2
        body = _round_cornered(box(-side, self.name_line - _LEDGE / 2, side, shore - _PAST_A_NEIGHBOUR), _CORNER + 2)
        if (flare := min(_FLARE, end - side - 1)) < _RIM:
            neck = min(end - 1, side - _CORNER - 2)
            return union(body, box(-neck, shore - _RIM, neck, shore + _RIM))
        sweep = curve((side + flare, shore), (side, shore), (side, shore - _FLARE), segments=6)
        return union(body, pair(polygon((0, shore + _RIM), (side + flare, shore + _RIM), *sweep, (0, shore - _FLARE))))

    @property
    def levels(self) -> list[Level]:
        rim = _round_cornered(self._hollow.envelope.buffer(_RIM, join_style="mitre"), _CORNER + _RIM)
        height = FLOOR + max(self.layers * self.sizes.tile_height, self.sizes.tile_height + FLOOR)
        return [Level(rim, round(height, 3)), Level(self._hollow, FLOOR)]

    def slots(self, token: Planned) -> Iterator[Matrix]:
        """For its copies, on the table, bottom layer first."""
        back = self._hollow.bounds[3] - _MARGIN
        for layer, row, column in itertools.product(range(self.layers), range(self.rows), range(self.columns)):
            x, y = (column - (self.columns - 1) / 2) * _STEP, back - (row + 0.5) * _STEP
            yield self.run.placement @ placed(x, y, FLOOR + layer * token.size[2]) @ token.centred

    @cached_property
    def _hollow(self) -> Shape:
        side, back = self.columns * _STEP / 2 + _MARGIN, -self.sizes.pitch / 2 - _BEHIND - _RIM
        return _round_cornered(box(-side, back - self.rows * _STEP - 2 * _MARGIN, side, back), _CORNER)


def bay_options(seat: int, name: str, capacity: int, pitch: float) -> Iterator[tuple[str, int]]:
    """The mark of each, and the spaces along which it flares into the bank. The later ones are for small beds."""
    for columns, rows in _SHAPES:
        if rows == 1 or capacity > _HEAP * columns:
            layers, spaces = min(9, math.ceil(capacity / (columns * rows))), (_bay_width(columns) + _FLARE) / pitch
            yield f"tray-{seat + 1}-{columns}x{rows}x{layers}-{quote(name)}", math.ceil(spaces)


def _bay_width(columns: int) -> float:
    return columns * _STEP + 2 * (_MARGIN + _RIM + _SHOULDER)


def _round_cornered(rectangle: Shape, radius: float) -> Shape:
    return rectangle.buffer(-radius).buffer(radius, quad_segs=6)


def _hole_depth(sizes: Sizes) -> float:
    return min(_DEEPEST_HOLE, sizes.tile_height + _MOUND_HEIGHT - FLOOR)


def scenery(lobes: Sequence[Lobe], style: Style) -> Iterator[Planned]:
    """A flat picture on a peg for each mound. They all face south."""
    table, sizes = style.table, style.sizes
    half, length = sizes.face / 2, _hole_depth(sizes) - 0.4
    peg = pair(polygon((0, 1), (half, 1), (half, 0.6 - length), (half - 0.6, -length), (0, -length)))
    hole = 0, -sizes.pitch / 2 - _PAST_THE_SHORE, sizes.tile_height + _MOUND_HEIGHT, 1
    # Low scenery has another colour than the bank's, if some plate has one already.
    accents = [tile.colour for tile in table.pieces(Form.TILE) if tile.seat is None and table.stock[tile]]
    accents += [table.palette["pointer"] for piece in table.stock if piece.sides and not piece.is_cube]
    for role, colour in zip(MOUNDS, (table.palette["border"], [table.palette["border"], *accents][-1]), strict=True):
        if holes := [lobe.run.placement @ hole for lobe in lobes if lobe.mark == role]:
            drawing = style.art.scenery(role, *_SCENERY[role])
            slab = Slab(union(drawing.body, peg).simplify(0.05), sizes.face, pictures=drawing.marks)
            job = Job(" ".join([role, *own_art([table.theme.picture(role)])]), {"peg": sizes.face})
            words = f"{role.removeprefix('scenery-').capitalize()} scenery"
            part = Planned(role, PartKind.SCENERY, words, len(holes), (colour,), job=job, recipe=slab)
            part.placements.extend(placed(x, y + half, z) @ UPRIGHT for x, y, z, _ in holes)
            yield style.engraved(part)
