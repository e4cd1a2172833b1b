"""The lie of the land: which baseplates, where the spaces are on them, and where the trays go."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from boardgen.config.sections.lego import Lego
from boardgen.core.board import Board, Cell, Direction
from boardgen.core.table import Kind, Table, Tray
from boardgen.media.lego.catalogue import BASEPLATES
from boardgen.media.lego.designs import furniture
from boardgen.media.lego.paving import Mask, Plot, plots_within, spread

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
        return Plot((self.width - width) // 2, (self.depth - depth) // 2, width, depth)

    def plot(self, cell: Cell) -> Plot:
        return Plot(self.pond.x + cell.column * self.pitch, self.pond.y + cell.row * self.pitch, self.pitch, self.pitch)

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


@dataclass(frozen=True)
class TrayPlot:
    tray: Tray
    plot: Plot
    facing: Direction


def plan_site(table: Table, pitch: int, options: Lego) -> tuple[Site, list[TrayPlot]]:
    """The smallest site whose bank has room for every tray."""
    sites = (Site.around(table.board, pitch, border, options.baseplate) for border in count(options.border))
    return next((site, plots) for site in sites if (plots := _tray_plots(table, site)) is not None)


def _tray_plots(table: Table, site: Site) -> list[TrayPlot] | None:
    free = site.distance > 0
    placed = []
    for tray, (width, depth), facing, target in _wishes(table, site):
        size = (depth, width) if facing in (Direction.EAST, Direction.WEST) else (width, depth)
        # On even studs, a tray leaves no strips of one stud to be paved round it.
        plots = [plot for plot in plots_within(free, *size) if plot.x % 2 == plot.y % 2 == 0]
        if not plots:
            return None
        plot = min(plots, key=lambda plot: math.dist(plot.middle, target))
        free[plot.area] = False
        placed.append(TrayPlot(tray, plot, facing))
    return placed


def _wishes(table: Table, site: Site) -> Iterator[tuple[Tray, tuple[int, int], Direction, tuple[float, float]]]:
    """A flower bed belongs in front of its owner, and nests at the corners of the board."""
    pond = site.pond
    middle_x, middle_y = pond.middle
    corners = [(-1, 1), (1, -1), (1, 1), (-1, -1)]
    for tray in table.trays:
        if tray.holds is Kind.FLOWER:
            side = Direction.SOUTH if tray.seat is None else table.seats[tray.seat].side
            east, north = side.step
            reach = furniture.BED_SIZE[1]
            target = (middle_x + east * (pond.width / 2 + reach), middle_y + north * (pond.depth / 2 + reach))
            yield tray, furniture.BED_SIZE, side.turned(2), target
        else:
            for index in range(math.ceil(tray.capacity / len(furniture.NEST_PLACES))):
                east, north = corners[index % len(corners)]
                target = (middle_x + east * pond.width / 2, middle_y + north * pond.depth / 2)
                yield tray, furniture.NEST_SIZE, Direction.NORTH, target
