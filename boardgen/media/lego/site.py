"""The lie of the land: which baseplates, where the spaces are on them, and the paving of an area with plates."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from boardgen.core.board import Board, Cell
from boardgen.media.lego.catalogue import BASEPLATES, STUD, Mould
from boardgen.media.lego.colours import LegoColour
from boardgen.media.lego.model import Brick, Pose, bounds_of

Mask = NDArray[np.bool_]
"""One value a stud, indexed [y, x]."""

_STRIP_WORTH = 0.1  # one strip leaves room only for another
_WORTH_ON_A_SEAM = 0.2

FAR = 12
"""Distances from the spaces are counted no further than this."""

# What one more baseplate costs beyond its area, in studs. The smallest is out of production.
_EXTRA_COST = {16: 400, 32: 300, 48: 300}


class Plot(NamedTuple):
    """A rectangle of studs, from its south-west corner."""

    x: int
    y: int
    width: int
    depth: int

    @property
    def area(self) -> tuple[slice, slice]:
        return slice(self.y, self.y + self.depth), slice(self.x, self.x + self.width)

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.depth / 2

    @classmethod
    def under(cls, bricks: Iterable[Brick]) -> "Plot":
        """The studs that some bricks cover, wholly or in part."""
        (west, south, _), (east, north, _) = bounds_of(bricks)
        x, y = max(math.floor(west / STUD), 0), max(math.floor(south / STUD), 0)
        return cls(x, y, math.ceil(east / STUD) - x, math.ceil(north / STUD) - y)

    def meets(self, other: "Plot") -> bool:
        return -self.width < self.x - other.x < other.width and -self.depth < self.y - other.y < other.depth

    def grown(self, studs: int) -> "Plot":
        x, y = max(self.x - studs, 0), max(self.y - studs, 0)
        return Plot(x, y, self.x + self.width + studs - x, self.y + self.depth + studs - y)


Seam = tuple[Plot, Plot]
"""A baseplate, and the one to its east or north."""


class Paver(NamedTuple):
    part: Mould
    colour: LegoColour
    plot: Plot

    def brick(self, level: float) -> Brick:
        return Brick(self.part, self.colour, Pose.at(*self.plot.middle, level, self.plot.depth > self.plot.width))


def pave(area: Mask, parts: Iterable[Mould], colour: LegoColour, beneath: Sequence[Paver] = ()) -> list[Paver]:
    """Cover exactly `area` with few, large parts, whose seams avoid those beneath. A 1×1 must exist in the colour."""
    by_size = {size: part for part in parts if colour in part.made_in for size in part.footprints}
    under = np.full(area.shape, -1)
    for index, paver in enumerate(beneath):
        under[paver.plot.area] = index
    by_rows = _by_rows(area, by_size, under)
    by_columns = [Plot(y, x, depth, width) for x, y, width, depth in _by_rows(area.T, by_size, under.T)]
    laid = min(_merged(by_rows, by_size), _merged(by_columns, by_size), key=len)
    pavers = (Paver(by_size[plot.width, plot.depth], colour, plot) for plot in laid)
    # Largest first: the small ones are then easy to place, in the gaps.
    return sorted(pavers, key=lambda paver: (-paver.part.area, paver.part.name))


def _by_rows(area: Mask, by_size: Mapping[tuple[int, int], Mould], under: NDArray[np.int_]) -> list[Plot]:
    """Lay the part that is worth most on the first bare stud, again and again."""
    sizes = [(part.area * (_STRIP_WORTH if part.width == 1 else 1), *size) for size, part in by_size.items()]
    sizes.sort(key=lambda size: -size[0])
    seam_to_east, seam_to_north = _seams_after(area, under), _seams_after(area.T, under.T).T
    bare = area.copy()
    laid = []
    for y, x in np.argwhere(area).tolist():
        if not bare[y, x]:
            continue
        choices, best = [], 0.0
        for worth, width, depth in sizes:
            if worth <= best:
                break
            plot = Plot(x, y, width, depth)
            if np.count_nonzero(bare[plot.area]) == width * depth:
                for edge in (seam_to_east[plot.area][:, -1], seam_to_north[plot.area][-1]):
                    worth *= 1 - (1 - _WORTH_ON_A_SEAM) * np.count_nonzero(edge) / len(edge)
                choices.append((worth, plot))
                best = max(best, worth)
        _, plot = max(choices, key=lambda choice: choice[0])
        bare[plot.area] = False
        laid.append(plot)
    return laid


def _merged(laid: list[Plot], by_size: Mapping[tuple[int, int], Mould]) -> list[Plot]:
    """One part in place of two that lie side by side, wherever there is one of that size."""
    at = {plot[:2]: plot for plot in laid}
    for corner in list(at):
        while corner in at:
            x, y, width, depth = at[corner]
            east, north = at.get((x + width, y)), at.get((x, y + depth))
            if east and east.depth == depth and (width + east.width, depth) in by_size:
                at[corner] = Plot(x, y, width + at.pop(east[:2]).width, depth)
            elif north and north.width == width and (width, depth + north.depth) in by_size:
                at[corner] = Plot(x, y, width, depth + at.pop(north[:2]).depth)
            else:
                break
    return list(at.values())


def _seams_after(area: Mask, under: NDArray[np.int_]) -> Mask:
    """Studs with a seam beneath them on their east side, where the area goes on across it."""
    seams = np.zeros_like(area)
    seams[:, :-1] = (under[:, :-1] != under[:, 1:]) & area[:, 1:]
    return seams


def spread(area: Mask, studs: int) -> Mask:
    """An area and everything within some studs of it, as a king walks."""
    window = (2 * studs + 1,) * 2
    return np.asarray(sliding_window_view(np.pad(area, studs), window).any(axis=(2, 3)))


def beside(area: Mask) -> Mask:
    """The studs that share an edge with an area."""
    padded = np.pad(area, 1)
    return np.asarray(padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:])


def plots_within(area: Mask, width: int, depth: int) -> list[Plot]:
    """Every plot of a size that lies wholly in an area."""
    if depth > area.shape[0] or width > area.shape[1]:
        return []
    fits = sliding_window_view(sliding_window_view(area, depth, 0).all(axis=2), width, 1).all(axis=2)
    return [Plot(x, y, width, depth) for y, x in np.argwhere(fits).tolist()]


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
