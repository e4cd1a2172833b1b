"""Nests outlines on as few beds as it can. It knows nothing of parts, colours or meshes.

Slicers move a plate's bounding box to the middle of the bed when they open it. So a plate is written centred, and
an arrangement that stays clear of the excluded zones and leaves room for the tower once centred is preferred.
"""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from boardgen.media.printing.standards import BED_MARGIN as MARGIN

Rectangle = tuple[float, float, float, float]
"""Left, front, right, back."""
Cells = NDArray[np.bool_]

GAP = 2.0
TOWER = 60.0

_TRIALS = 24
_FULL = 0.88  # of a bed: only equal squares cover more, and the first trial finds that
_PLACEMENTS = 600  # over all the trials of one packing, so that a large kit stays quick
_TOWER_PLACES = 40  # tried along each side of the bed
_GATHERING_STEP = 1.2
_EDGE_STEP = 0.1
_ROUNDING = 1e-3


@dataclass(frozen=True)
class Surface:
    width: float
    depth: float
    excluded: tuple[Rectangle, ...] = ()


@dataclass(frozen=True)
class Spot:
    """Where an outline goes: turned anticlockwise about its origin, then moved."""

    index: int
    quarters: int
    x: float
    y: float

    def placed(self, outline: shapely.Geometry) -> shapely.Geometry:
        turn = 1j**self.quarters
        matrix = np.array([[turn.real, turn.imag], [-turn.imag, turn.real]])
        return shapely.transform(outline, lambda points: points @ matrix + (self.x, self.y))


@dataclass(frozen=True)
class Arrangement:
    spots: tuple[Spot, ...]
    tower: Rectangle | None
    centred: bool


def cells_of(shape: shapely.Geometry) -> Cells:
    """Every cell that a shape touches, bottom row first, with the shape in the middle of them."""
    left, bottom, right, top = shape.bounds
    size = np.array([math.ceil(right - left - _ROUNDING), math.ceil(top - bottom - _ROUNDING)])
    origin = (np.array([left + right, bottom + top]) - size) / 2
    edge = shapely.get_coordinates(shapely.segmentize(shape.boundary, _EDGE_STEP)) - origin
    columns, rows = np.clip(edge.astype(int), 0, size - 1).T
    on_edge = np.zeros(size[::-1], bool)
    on_edge[rows, columns] = True
    # A run of cells between two edges is all inside or all outside, so its first cell speaks for it.
    begins = np.roll(on_edge, 1, axis=1)
    begins[:, 0] = True
    rows, columns = np.nonzero(begins)
    inside = shapely.contains_xy(shape, columns + 0.5 + origin[0], rows + 0.5 + origin[1])
    return on_edge | inside[begins.cumsum() - 1].reshape(on_edge.shape)


def bits_of(cells: Cells, stride: int) -> int:
    padded = np.pad(cells, ((0, 0), (0, stride - cells.shape[1])))
    return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")


@dataclass(frozen=True, eq=False)
class Stencil:
    """One outline, one way round, as a bitmap of 1 mm cells in one integer, so that one `&` tries every position."""

    cells: Cells
    columns: int
    rows: int

    @cached_property
    def bits(self) -> int:
        return bits_of(self.cells, self.columns)

    @cached_property
    def _on_the_sheet(self) -> int:
        rows, columns = self.rows - self.cells.shape[0] + 1, self.columns - self.cells.shape[1] + 1
        return bits_of(np.ones((rows, columns), bool), self.columns) if min(rows, columns) > 0 else 0

    @cached_property
    def _blocks(self) -> list[tuple[int, int, int]]:
        """Rectangles that cover the cells, as width, height and first bit; the largest, which rule out most, first."""
        rows, edges = np.nonzero(np.diff(np.pad(self.cells, ((0, 0), (1, 1))), axis=1))
        ending: dict[tuple[int, int, int], int] = {}
        for row, start, end in zip(rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True):
            ending[row, start, end] = ending.pop((row - 1, start, end), 0) + 1
        blocks = [
            (end - start, height, (row - height + 1) * self.columns + start)
            for (row, start, end), height in ending.items()
        ]
        return sorted(blocks, key=lambda block: -block[0] * block[1])

    def lowest_place(self, room: dict[tuple[int, int], int]) -> int | None:
        """The first bit at which it lies on free cells. `room` has where each size of block fits, from 1×1 up."""

        def room_for(width: int, height: int) -> int:
            if (width, height) not in room:
                # A block is two overlapping smaller ones. Powers of two make those common to many blocks.
                if height > 1:
                    part = 1 << (height - 1).bit_length() - 1
                    half, shift = room_for(width, part), (height - part) * self.columns
                else:
                    part = 1 << (width - 1).bit_length() - 1
                    half, shift = room_for(part, 1), width - part
                room[width, height] = half & half >> shift
            return room[width, height]

        places = self._on_the_sheet
        for width, height, first in self._blocks:
            if not places:
                break
            places &= room_for(width, height) >> first
        return (places & -places).bit_length() - 1 if places else None


class Packer:
    """Packs any choice of some outlines on one kind of bed."""

    def __init__(self, outlines: Sequence[shapely.Geometry], bed: Surface) -> None:
        self._outlines, self._bed = outlines, bed
        self._columns, self._rows = (max(1, int(side - 2 * MARGIN + GAP)) for side in (bed.width, bed.depth))
        self._stencils = [self._turns_of(outline) for outline in outlines]
        self._areas = [int(turns[0].cells.sum()) for turns in self._stencils]
        self._zones = shapely.union_all([shapely.box(*zone).buffer(GAP / 2) for zone in bed.excluded])
        left, right, back = MARGIN, bed.width - MARGIN, bed.depth - MARGIN
        places = _TOWER_PLACES if min(right, back) - TOWER >= MARGIN else 0
        corners = np.meshgrid(np.linspace(left, right - TOWER, places), np.linspace(MARGIN, back - TOWER, places))
        x, y = (values.ravel() for values in corners)
        squares = shapely.box(x, y, x + TOWER, y + TOWER)
        # The back left first, where Bambu Studio puts the tower on an open-frame printer.
        squares = squares[np.argsort(np.hypot(x - left, y + TOWER - back), kind="stable")]
        self._towers = squares[~shapely.intersects(squares, self._zones)]
        # Places to keep for the tower. Packing starts at the front left, so centring moves parts away from there.
        distances = shapely.bounds(self._towers)[:, :2].sum(axis=1)
        self._reserved = self._towers[[distances.argmin(), distances.argmax()]] if len(distances) else []
        self._tower_surrounds = shapely.box(*(shapely.bounds(self._towers) + np.array([-1, -1, 1, 1]) * 0.9 * GAP).T)

    def fits(self, index: int, *, tower: bool) -> bool:
        if tower:
            return any(self._place(index, self._empty(square), 0) for square in self._reserved)
        return self._alone(index) is not None

    def least_beds(self, copies: Sequence[int], *, tower: bool) -> int:
        """It is not worth searching for a packing with fewer."""
        # Each has a share of the gaps.
        room = (self._bed.width - 2 * MARGIN + GAP) * (self._bed.depth - 2 * MARGIN + GAP)
        return math.ceil(sum(self._areas[index] for index in copies) / max(_FULL * room - tower * TOWER**2, 1))

    def pack(self, copies: Sequence[int], *, tower: bool) -> list[Arrangement]:
        """Each of `copies` is an outline's index, and must fit."""
        reserved: list[shapely.Geometry | None] = [None]
        if tower:
            kinds = sorted(set(copies))
            reserved = [at for at in self._reserved if all(self._place(index, self._empty(at), 0) for index in kinds)]
            if not reserved:
                return [bed for index in kinds for bed in self.pack([index] * copies.count(index), tower=True)]
        best: list[Arrangement] = []
        perfect = (max(1, self.least_beds(copies, tower=tower)), 0)
        for trial, (order, turn) in enumerate(self._orders(copies)):
            square = reserved[trial % len(reserved)]
            beds = self._first_fit(order, turn, self._empty(square))
            if best and len(beds) > len(best):
                continue
            found = [self._centre(spots, square) for spots in beds]
            best = min(best or found, found, key=_cost)
            if _cost(best) <= perfect:
                break
        return best

    def gathered(self, bed: Arrangement) -> Arrangement:
        """A bed that is far from full, as a square in the middle: the nozzle travels less, over the flattest part."""
        order = [spot.index for spot in bed.spots]
        side = math.sqrt(sum(self._areas[index] for index in order))
        while len(order) > 1 and (side := side * _GATHERING_STEP) < min(self._columns, self._rows):
            beds = self._first_fit(order, 0, bits_of(np.ones((int(side), int(side)), bool), self._columns))
            if len(beds) == 1:
                gathered = self._centre(beds[0], shapely.box(*bed.tower) if bed.tower else None)
                if gathered.centred:
                    return gathered
        return bed

    def _turns_of(self, outline: shapely.Geometry) -> dict[int, Stencil]:
        cells = cells_of(outline.buffer(GAP / 2))
        turns: dict[int, Stencil] = {}
        for quarters in range(4):
            turned = np.rot90(cells, -quarters)
            if not any(np.array_equal(turned, other.cells) for other in turns.values()):
                turns[quarters] = Stencil(turned, self._columns, self._rows)
        return turns

    def _empty(self, tower: shapely.Geometry | None) -> int:
        free = np.ones((self._rows, self._columns), bool)
        for zone in [*self._bed.excluded, *([tower.bounds] if tower else [])]:
            left, front = (max(0, math.floor(side - MARGIN)) for side in zone[:2])
            right, back = (max(0, math.ceil(side - MARGIN + GAP)) for side in zone[2:])
            free[front:back, left:right] = False
        return bits_of(free, self._columns)

    def _orders(self, copies: Sequence[int]) -> Iterator[tuple[list[int], int]]:
        """The largest first, by three measures and then by seeded chance, each with a rule for choosing a turn."""
        chance = random.Random(0)
        shapes = {index: self._stencils[index][0].cells.shape for index in sorted(set(copies))}
        measures = [
            {index: float(rows * columns) for index, (rows, columns) in shapes.items()},
            {index: float(max(shape)) for index, shape in shapes.items()},
            {index: float(self._areas[index]) for index in shapes},
        ]
        for trial in range(max(2, min(_TRIALS, _PLACEMENTS // len(copies)))):
            size = measures[trial % len(measures)]
            if trial >= len(measures):
                size = {index: value * (0.5 + chance.random()) for index, value in size.items()}
            yield [index for _, index in sorted((-size[index], index) for index in copies)], trial // 2

    def _first_fit(self, order: list[int], turn: int, empty: int) -> list[list[Spot]]:
        beds: list[list[Spot]] = []
        free: list[int] = []
        first_open = dict.fromkeys(order, 0)  # beds only fill, so one that had no room for an outline never will
        for index in order:
            for number in range(first_open[index], len(beds) + 1):
                fresh = number == len(beds)
                if fresh:
                    beds.append([])
                    free.append(empty)
                if found := self._place(index, free[number], turn):
                    beds[number].append(found[0])
                    free[number] &= ~found[1]
                    break
                if fresh:  # it fits only to within a cell
                    beds[number], free[number] = self._alone(index) or [], 0
                first_open[index] = number + 1
        return beds

    def _place(self, index: int, free: int, turn: int) -> tuple[Spot, int] | None:
        options, room = [], {(1, 1): free}
        for quarters, stencil in self._stencils[index].items():
            if (bit := stencil.lowest_place(room)) is not None:
                row, column = divmod(bit, self._columns)
                top, favour = row + stencil.cells.shape[0], (quarters - turn // 3) % 4
                # Lying low, starting low, or all the same way round, which is how corners nest.
                ranks = ((top, column, favour), (favour, top, column), (row, column, favour))
                options.append((ranks[turn % 3], quarters, bit))
        if not options:
            return None
        _, quarters, bit = min(options)
        stencil = self._stencils[index][quarters]
        middle = np.array(divmod(bit, self._columns)) + np.array(stencil.cells.shape) / 2 + MARGIN - GAP / 2
        return self._spot(index, quarters, middle[1], middle[0]), stencil.bits << bit

    def _spot(self, index: int, quarters: int, x: float, y: float) -> Spot:
        """With the middle of its bounding box at a point."""
        left, front, right, back = self._outlines[index].bounds
        middle = complex(left + right, front + back) / 2 * 1j**quarters
        return Spot(index, quarters, float(x - middle.real), float(y - middle.imag))

    def _alone(self, index: int) -> list[Spot] | None:
        """An exact place on an empty bed: the middle, or else a corner."""
        bed = self._bed
        for across, along in ((0, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)):
            for quarters in range(4):
                left, front, right, back = Spot(index, quarters, 0, 0).placed(self._outlines[index]).bounds
                spare_x, spare_y = bed.width - 2 * MARGIN - (right - left), bed.depth - 2 * MARGIN - (back - front)
                spot = self._spot(
                    index, quarters, (bed.width + across * spare_x) / 2, (bed.depth + along * spare_y) / 2
                )
                placed = spot.placed(self._outlines[index])
                if min(spare_x, spare_y) > -_ROUNDING and not any(
                    placed.intersects(shapely.box(*zone).buffer(-_ROUNDING)) for zone in bed.excluded
                ):
                    return [spot]
        return None

    def _centre(self, spots: list[Spot], tower: shapely.Geometry | None) -> Arrangement:
        left, front, right, back = shapely.total_bounds([spot.placed(self._outlines[spot.index]) for spot in spots])
        x, y = float(self._bed.width - left - right) / 2, float(self._bed.depth - front - back) / 2
        centred = tuple(replace(spot, x=spot.x + x, y=spot.y + y) for spot in spots)
        open_towers = np.arange(len(self._towers) if tower else 0)
        for spot in centred if tower or self._bed.excluded else ():
            outline = spot.placed(self._outlines[spot.index])
            shapely.prepare(outline)
            open_towers = open_towers[~shapely.intersects(outline, self._tower_surrounds[open_towers])]
            blocked = math.hypot(x, y) > _ROUNDING and outline.intersects(self._zones)
            if blocked or (tower and not len(open_towers)):
                return Arrangement(tuple(spots), tower.bounds if tower else None, centred=False)
        return Arrangement(centred, self._towers[open_towers[0]].bounds if tower else None, centred=True)


def _cost(beds: list[Arrangement]) -> tuple[int, int]:
    return len(beds), sum(not bed.centred for bed in beds)
