"""Outlines as bitmaps of 1 mm cells, each held in one Python integer, so that one `&` tries every position at once."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

Cells = NDArray[np.bool_]

_EDGE_STEP = 0.1
_ROUNDING = 1e-3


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
    """One outline, one way round, for a sheet of `columns` by `rows` cells."""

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

    def lowest_place(self, free: int) -> int | None:
        """The first bit at which the stencil lies wholly on free cells."""
        room = {(1, 1): free}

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
