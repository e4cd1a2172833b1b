"""The lie of the land: which baseplates, and where the spaces are on them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from boardgen.core.board import Board, Cell
from boardgen.media.lego.catalogue import BASEPLATES
from boardgen.media.lego.paving import Mask, Plot, spread

Seam = tuple[Plot, Plot]
"""A baseplate, and the one to its east or north."""

FAR = 12
"""Distances from the spaces are counted no further than this."""

# What one more baseplate costs beyond its area, in studs. The smallest is out of production.
_EXTRA_COST = {16: 400, 32: 300, 48: 300}


@dataclass(frozen=True)
class Site:
    """Studs are counted from the south-west corner of the first baseplate."""

    board: Board
    pitch: int
    baseplate: int
    width: int
    depth: int
    on_odd_studs: bool = False
    """The spaces then lie across the seams between baseplates."""

    @classmethod
    def around(cls, board: Board, pitch: int, border: int, baseplate: str) -> "Site":
        def on(side: int) -> "Site":
            width, depth = (side * math.ceil((n * pitch + 2 * border) / side) for n in (board.columns, board.rows))
            return cls(board, pitch, side, width, depth)

        sites = [on(side) for side in BASEPLATES if baseplate in ("auto", f"{side}x{side}")]
        return min(sites, key=lambda site: len(site.baseplates) * (site.baseplate**2 + _EXTRA_COST[site.baseplate]))

    @property
    def baseplates(self) -> list[Plot]:
        side = self.baseplate
        return [Plot(x, y, side, side) for y in range(0, self.depth, side) for x in range(0, self.width, side)]

    @cached_property
    def pond(self) -> Plot:
        """The rectangle round all the spaces."""
        width, depth = self.board.columns * self.pitch, self.board.rows * self.pitch
        x, y = ((spare // 2) | self.on_odd_studs for spare in (self.width - width, self.depth - depth))
        return Plot(x, y, width, depth)

    def plot(self, cell: Cell) -> Plot:
        return Plot(self.pond.x + cell.column * self.pitch, self.pond.y + cell.row * self.pitch, self.pitch, self.pitch)

    def middle(self, cell: Cell) -> Plot:
        """The 2×2 studs of a space on which a piece stands."""
        x, y, _, _ = self.plot(cell)
        inset = (self.pitch - 2) // 2
        return Plot(x + inset, y + inset, 2, 2)

    def between(self, one: Cell, other: Cell) -> Plot | None:
        """The studs from one space's middle to the next one's; None unless they are neighbours with a gap."""
        first, second = sorted((one, other))
        x, y, _, _ = self.middle(first)
        gaps = {
            first.moved(1, 0): Plot(x + 2, y, self.pitch - 2, 2),
            first.moved(0, 1): Plot(x, y + 2, 2, self.pitch - 2),
        }
        return gaps.get(second) if self.pitch > 2 else None

    def mask(self, *plots: Plot) -> Mask:
        mask = np.zeros((self.depth, self.width), np.bool_)
        for plot in plots:
            mask[plot.area] = True
        return mask

    @cached_property
    def distance(self) -> NDArray[np.int_]:
        """From each stud to the nearest space, as a king walks: 0 on a space."""
        reached = self.mask(*map(self.plot, self.board.spaces))
        distance = np.zeros(reached.shape, np.int_)
        for _ in range(FAR):
            distance += ~reached
            reached = spread(reached, 1)
        return distance

    @cached_property
    def seams(self) -> list[Seam]:
        pairs = combinations(self.baseplates, 2)
        return [(one, other) for one, other in pairs if math.dist(one, other) == self.baseplate]

    def tied_by(self, plots: Iterable[Plot]) -> set[Seam]:
        return {seam for plot in plots for seam in self.seams if plot.meets(seam[0]) and plot.meets(seam[1])}

    def rulers(self, gap: int) -> Iterator[tuple[int, Plot]]:
        """Each column's number and plot on the south side, then each row's on the west, `gap` studs from the spaces."""
        for column in range(self.board.columns):
            yield column, Plot(self.middle(Cell(column, 0)).x, self.pond.y - 1 - gap, 2, 1)
        for row in range(self.board.rows):
            yield row, Plot(self.pond.x - 1 - gap, self.middle(Cell(0, row)).y, 1, 2)


def across(seam: Seam, along: int, reach: int) -> Plot:
    """For a tie, some way along a seam: it covers a square of `reach` studs on each side."""
    before, (x, y, _, _) = seam
    return (
        Plot(x - reach, y + along, 2 * reach, reach) if before.y == y else Plot(x + along, y - reach, reach, 2 * reach)
    )
