"""Frog Rush, set up."""

from boardgen.core.board import Cell, Terrain
from boardgen.core.table import Form, Piece, Placement, Side, Table, Tray, Usage
from boardgen.games.frog_rush.config import Face, FrogRush
from boardgen.games.setting import heading, set_table


def table(layout: FrogRush, usage: Usage) -> Table:
    spaces = layout.board.map.spaces
    placements = [Placement(_ground(layout, cell), cell) for cell in spaces if spaces[cell] is not Terrain.POND]
    sides = []
    for seat, player in enumerate(layout.players):
        facing = heading(player.start, layout.board.banks[player.to])
        frog = Piece(Form.FIGURE, "frog", player.colour, seat)
        placements += [Placement(frog, cell, facing) for cell in player.start]
        sides.append(facing.turned(2))
    placements.append(Placement(Piece(Form.FIGURE, "stork", layout.palette.stork), layout.board.stork, sides[0]))

    die = Piece(Form.DIE, "die", layout.palette.die, sides=tuple(map(_side, layout.die)))
    # The game ends before the stork can eat a second family's last frog.
    most_eaten = sum(len(player.start) - 1 for player in layout.players) + 1
    trays = [Tray("frog", most_eaten)] if "stork" in layout.die else []
    return set_table(layout, sides, placements, {die: 1}, trays)


def _ground(layout: FrogRush, cell: Cell) -> Piece:
    """A bank tile, in the colour of the family that scores there if there is just one."""
    terrain = layout.board.map.spaces[cell]
    face, pips = terrain.name.lower(), layout.rules.points.of(terrain)
    scorers = [seat for seat, player in enumerate(layout.players) if cell in layout.board.banks[player.to]]
    if len(scorers) == 1:
        return Piece(Form.TILE, face, layout.players[scorers[0]].colour, scorers[0], pips=pips)
    return Piece(Form.TILE, face, getattr(layout.palette, face), pips=pips)


def _side(face: Face) -> Side:
    return Side(str(face), "number", pips=face) if isinstance(face, int) else Side(face, face)
