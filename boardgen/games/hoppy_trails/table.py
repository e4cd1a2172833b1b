"""Hoppy Trails, set up."""

from boardgen.core.board import Direction
from boardgen.core.table import Form, Piece, Placement, Side, Table, Tray, Usage
from boardgen.games.hoppy_trails.config import ARROWS, HoppyTrails
from boardgen.games.setting import TRAY_CAPACITY, heading, nearest_edge, set_table
from boardgen.games.supply import with_coverage


def table(layout: HoppyTrails, usage: Usage) -> Table:
    log = Piece(Form.BLOCK, "log", layout.palette.log, prize="flower")
    placements = [Placement(log, cell) for cell in layout.board.logs]
    sides, trays = [], []
    for seat, player in enumerate(layout.players):
        facing = heading([player.start], [player.home])
        placements += [
            Placement(Piece(Form.TILE, "start", player.colour, seat, tuple(Direction)), player.start, facing),
            Placement(Piece(Form.TILE, "home", player.colour, seat), player.home, facing),
            Placement(Piece(Form.FIGURE, "frog", player.colour, seat), player.start, facing),
        ]
        sides.append(nearest_edge(layout.board.map, player.start, facing.turned(2)))
        trays.append(Tray("flower", TRAY_CAPACITY, seat, filled=layout.flowers_of(seat)))
    return with_coverage(set_table(layout, sides, placements, _loose(layout, usage), trays), usage)


def _loose(layout: HoppyTrails, usage: Usage) -> dict[Piece, int]:
    palette = layout.palette
    spun = {sector.tile for sector in layout.spinner}
    tiles = [
        Piece(Form.TILE, "trail", palette.tile, design=face, arrows=arrows)
        for face, arrows in ARROWS.items()
        if face in spun
    ]
    if layout.rules.leaps or layout.rules.rescue or any(space.to for space in layout.spaces):
        tiles.append(Piece(Form.TILE, "trail", palette.leap, design="leap", arrows=tuple(Direction)))
    sectors = tuple(
        Side(str(sector), sector.tile, ARROWS[sector.tile], token="flower" if sector.flower else None)
        for sector in layout.spinner
    )

    # Only the tile under a frog cannot be taken back, so one of a kind more than there are frogs never runs out.
    seats = range(len(layout.players))
    fewest_tiles = len(seats) + 1 if usage else 1
    fewest_flowers = sum(map(layout.flowers_of, seats)) + layout.rules.home_bonus
    return {
        **{tile: max(usage.get(tile.face, 0), fewest_tiles) for tile in tiles},
        Piece(Form.TOKEN, "flower", palette.flower): max(usage.get("flower", 0), fewest_flowers, 1),
        Piece(Form.SPINNER, "spinner", palette.spinner, sides=sectors): 1,
    }
