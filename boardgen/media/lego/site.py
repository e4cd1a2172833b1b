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
from boardgen.media.lego.model import Brick
from boardgen.media.lego.paving import Mask, Plot, spread

FAR = 12
"""Distances from the spaces are counted no further than this."""

# What one more baseplate costs beyond its area, in studs. The smallest is out of production.
_COST_OF_A_BASEPLATE = {16: 400, 32: 300, 48: 300}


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
        return min(sites, key=lambda site: site.width * site.depth + site.cost_of_baseplates)

    @property
    def cost_of_baseplates(self) -> int:
        return len(self.baseplates) * _COST_OF_A_BASEPLATE[self.baseplate]

    @property
    def baseplates(self) -> list[Plot]:
        side = self.baseplate
        return [Plot(x, y, side, side) for y in range(0, self.depth, side) for x in range(0, self.width, side)]

    @property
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

    def seams_under(self, bricks: Iterable[Brick]) -> set[frozenset[Plot]]:
        """Each two baseplates that one of these bricks lies across."""
        seams = set()
        for brick in bricks if len(self.baseplates) > 1 else ():
            beneath = filter(Plot.under([brick]).meets, self.baseplates)
            seams |= set(map(frozenset, combinations(beneath, 2)))
        return seams


def ruler_plots(site: Site, gap: int) -> Iterator[tuple[int, Plot]]:
    """Each column's number and plot on the south side, then each row's on the west, `gap` studs from the spaces."""
    for column in range(site.board.columns):
        yield column, Plot(site.middle(Cell(column, 0)).x, site.pond.y - 1 - gap, 2, 1)
    for row in range(site.board.rows):
        yield row, Plot(site.pond.x - 1 - gap, site.middle(Cell(0, row)).y, 1, 2)
