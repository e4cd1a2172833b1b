"""Where the flower beds and nests go, and a site with room for them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from boardgen.config.sections.lego import Lego
from boardgen.core.board import Direction
from boardgen.core.table import Table, Tray
from boardgen.media.lego.designs import furniture
from boardgen.media.lego.paving import Plot, plots_within
from boardgen.media.lego.pieces import WIDE
from boardgen.media.lego.rulers import ruler_plots
from boardgen.media.lego.site import Site


@dataclass(frozen=True)
class TrayPlot:
    tray: Tray
    plot: Plot
    facing: Direction


def ruler_gap(pitch: int) -> int:
    """Wide spaces have room for their markers under a tile's edge. Beside narrow ones, a bench's back comes first."""
    return -1 if pitch == WIDE else 1


def plan_site(table: Table, pitch: int, options: Lego) -> tuple[Site, list[TrayPlot]]:
    """The smallest site whose bank has room for every tray."""
    sites = (Site.around(table.board, pitch, border, options.baseplate) for border in count(options.border))
    return next((site, plots) for site in sites if (plots := _tray_plots(table, site)) is not None)


def _tray_plots(table: Table, site: Site) -> list[TrayPlot] | None:
    free = (site.distance > 0) & ~site.mask(*(plot for _, plot in ruler_plots(site, ruler_gap(site.pitch))))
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
        if tray.holds == "flower":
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
