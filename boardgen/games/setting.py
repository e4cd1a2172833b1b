"""Setting a table: the steps that every game's `table` takes."""

from collections import Counter
from collections.abc import Mapping, Sequence

from boardgen.config.model import Layout
from boardgen.core.board import Board, Cell, Direction
from boardgen.core.table import Form, Piece, Placement, Seat, Table, Tray
from boardgen.theme.resolving import theme_of

TRAY_CAPACITY = 12


def set_table(
    layout: Layout,
    sides: Sequence[Direction],
    placements: Sequence[Placement],
    loose: Mapping[Piece, int],
    trays: Sequence[Tray],
) -> Table:
    """The box holds what is placed, or as many as `loose` counts, unless the config's `supply` says otherwise."""
    placements = [*_markers(layout), *placements]
    needed = dict(loose)
    for piece, placed in Counter(placement.piece for placement in placements).items():
        needed[piece] = max(placed, loose.get(piece, 0))
    chosen = {face: count for face, count in layout.supply if count is not None}
    return Table(
        title=layout.title,
        board=layout.board.map,
        seats=tuple(Seat(player.name, player.colour, side) for player, side in zip(layout.players, sides, strict=True)),
        stock={piece: chosen.get(piece.face, count) for piece, count in needed.items()},
        placements=tuple(placements),
        trays=tuple(trays),
        palette=dict(layout.palette),
        theme=theme_of(layout),
    )


def _markers(layout: Layout) -> list[Placement]:
    markers = []
    for number, space in enumerate(layout.spaces, 1):
        special, leads, colour = space.special(), space.leads, space.colour or layout.palette.log
        for cell in space.cells:
            face = f"marker-{number}-to-{leads[cell]}".lower() if leads else f"marker-{number}"
            marker = Piece(Form.MARKER, "marker", colour, design=face, special=special, leads_to=leads.get(cell))
            markers.append(Placement(marker, cell))
    return markers


def heading(origin: Sequence[Cell], goal: Sequence[Cell]) -> Direction:
    """The direction that leads most nearly from one group of cells to another."""
    east, north = (
        sum(cell[axis] for cell in goal) / len(goal) - sum(cell[axis] for cell in origin) / len(origin)
        for axis in (0, 1)
    )
    return max(Direction, key=lambda direction: direction.step[0] * east + direction.step[1] * north)


def nearest_edge(board: Board, cell: Cell, preferred: Direction) -> Direction:
    gaps = (board.rows - 1 - cell.row, board.columns - 1 - cell.column, cell.row, cell.column)
    return min(Direction, key=lambda edge: (gaps[edge], edge != preferred))
