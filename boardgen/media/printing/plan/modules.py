"""The grid: any map, split into modules that fit the bed."""

import itertools
import math
from collections.abc import Iterable
from string import ascii_uppercase

import numpy as np
import shapely

from boardgen.core.barriers import connected
from boardgen.core.board import Cell, Direction
from boardgen.core.table import Table
from boardgen.media.printing import joint
from boardgen.media.printing.part import Matrix, PartKind
from boardgen.media.printing.plan.bed import Bed
from boardgen.media.printing.plan.grouping import Group, bounds, extent, merged
from boardgen.media.printing.plan.planned import Planned, placed
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.recipes import Level, Slab
from boardgen.media.printing.standards import LEAST_WALL
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import NOTHING, Shape, box, mirrored, moved, union

_ID_HEIGHT = 6.0
_GROOVE = 1.0
_SNAP = 1e-5  # or a rounding error leaves a crack between a pocket and the notch that it meets


def span(spaces: int, pitch: float) -> float:
    """A module's length with its tabs."""
    return spaces * pitch + 2 * joint.LENGTH


def split(cells: Group, pitch: float, bed: Bed) -> list[Group]:
    """As few modules as even cuts give, with the offcuts of a ragged outline joined to their neighbours."""

    def joined_area(first: Group, second: Group) -> float | None:
        columns, rows = extent(first | second)
        return columns * rows if bed.fits(span(columns, pitch), span(rows, pitch)) else None

    largest = [tuple(max(1, int((side - span(0, pitch)) / pitch + 1e-6)) for side in each) for each in bed.windows]
    shapes = sorted({each for long, short in largest for each in ((long, short), (short, long))})
    fitting = [(columns, rows) for columns, rows in shapes if bed.fits(span(columns, pitch), span(rows, pitch))]
    options = [merged(_blocks(cells, *shape), joined_area) for shape in fitting]
    return min(options, key=lambda modules: (sum(min(extent(each)) == 1 for each in modules), len(modules)))


def _blocks(cells: Group, most_columns: int, most_rows: int) -> list[Group]:
    left, bottom, right, top = bounds(cells)
    across, up = math.ceil((right - left) / most_columns), math.ceil((top - bottom) / most_rows)

    def block(cell: Cell) -> tuple[int, int]:
        return (cell.column - left) * across // (right - left), (cell.row - bottom) * up // (top - bottom)

    return [each for _, same in itertools.groupby(sorted(cells, key=block), block) for each in connected(same)]


def square(cell: Cell, pitch: float, width: float | None = None) -> Shape:
    x, y, half = (cell.column + 0.5) * pitch, (cell.row + 0.5) * pitch, (width or pitch) / 2
    return box(*(round(each, 6) for each in (x - half, y - half, x + half, y + half)))


def edge_of(cell: Cell, side: Direction, pitch: float) -> joint.Edge:
    east, north = side.step
    return (cell.column + (1 + east) / 2) * pitch, (cell.row + (1 + north) / 2) * pitch, side


def exposed(cells: Group) -> list[tuple[Cell, Direction]]:
    return [(cell, side) for cell in sorted(cells) for side in Direction if cell.towards(side) not in cells]


def module(cells: Group, sizes: Sizes, label: str = "") -> Slab:
    pitch, gap = sizes.pitch, sizes.gap
    edges = [edge_of(cell, side, pitch) for cell, side in exposed(cells)]
    squares = [square(cell, pitch) for cell in sorted(cells)]
    low = [joint.over_tab(edge, pitch, gap) for edge in edges]
    low += [square(cell, pitch, sizes.pocket) for cell in sorted(cells)]
    if sizes.edge_wall < joint.LENGTH + gap + 2 * LEAST_WALL:
        # A socket would leave knife edges or a sliver in the wall, so the wall stops short of it.
        low += [joint.round_socket(edge, pitch, gap, (pitch - sizes.pocket) / 2) for edge in edges]
    middle = np.mean(sorted(cells), axis=0)
    marked = min(sorted(cells), key=lambda cell: math.dist(cell, middle))
    return Slab(
        outline=joint.jointed(union(*squares), edges, pitch, gap),
        height=joint.HEIGHT + sizes.depth,
        levels=(Level(shapely.union_all(low, grid_size=_SNAP), joint.HEIGHT),) if sizes.depth else (),
        pictures=NOTHING if sizes.depth else _grooves(cells, pitch),
        underside=moved(mirrored(text_outline(label, _ID_HEIGHT)), *square(marked, pitch).centroid.coords[0]),
        foot_chamfer=joint.FOOT_CHAMFER,
    )


def _grooves(cells: Group, pitch: float) -> Shape:
    """A flat grid has lines between its spaces."""
    inner = [(cell, side) for cell in sorted(cells) for side in Direction if cell.towards(side) in cells]
    long, wide = pitch / 2 - joint.LENGTH - 2 * LEAST_WALL, _GROOVE / 2
    corners = ((-long, -wide), (long, -wide), (long, wide), (-long, wide))
    return union(*(joint.on_edge(edge_of(*each, pitch), *corners) for each in inner if each[1] <= Direction.EAST))


def _standard(cells: Group, pitch: float) -> tuple[Group, Matrix]:
    """The same shape whichever way it lies, and the placement that takes it back to these cells."""
    options = []
    turned = sorted(cells)
    for facing in Direction:
        left, bottom, _, _ = bounds(turned)
        shape = sorted(cell.moved(-left, -bottom) for cell in turned)
        options.append((shape, facing, placed(0, 0, 0, facing) @ placed(left * pitch, bottom * pitch)))
        turned = [Cell(-cell.row - 1, cell.column) for cell in turned]
    shape, _, placement = min(options, key=lambda option: option[:2])
    return frozenset(shape), placement


def _letters() -> Iterable[str]:
    return ("".join(each) for length in (1, 2) for each in itertools.product(ascii_uppercase, repeat=length))


def plan_modules(table: Table, sizes: Sizes, bed: Bed) -> list[Planned]:
    designs: dict[Group, list[Matrix]] = {}
    for cells in split(frozenset(table.board.spaces), sizes.pitch, bed):
        shape, placement = _standard(cells, sizes.pitch)
        designs.setdefault(shape, []).append(placement)
    return [
        Planned(
            f"grid-{label.lower()}",
            PartKind.GRID,
            f"Grid module {label}",
            len(placements),
            (table.palette["pond"],),
            placements=tuple(placements),
            label=label,
            recipe=module(shape, sizes, label),
        )
        for label, (shape, placements) in zip(_letters(), designs.items(), strict=False)
    ]
