"""Hoppy Trails' compiled rules, set to a layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from boardgen.core.board import Cell, Direction
from boardgen.core.table import Form, Placement, Table
from boardgen.engine.interface import Engine
from boardgen.engine.moves import Choice
from boardgen.engine.state import MAX_CELLS, TARGET_SHIFT, VERB_MASK, Record, Tuning
from boardgen.games.hoppy_trails import heuristic, rules
from boardgen.games.hoppy_trails.config import ARROWS, HoppyTrails
from boardgen.games.hoppy_trails.rules import (
    ALL_WAYS,
    COST_MASK,
    COST_SHIFT,
    FACES,
    FLAG_BITS,
    LEAP,
    LEAP_TARGET,
    LOG_BIT,
    RESCUE,
    SPIN_TO,
    WAY_SHIFT,
)

MOST_SOLVED_SPACES = 20
EXPERT_BUDGET = 6000
# On a small pond a game is a few sharp decisions, so each can be given more.
_ROOMY_SPACES, _CRAMPED_SPACES = 64, 14
_LEAPS_ON_A_ROUTE = 4  # a way home that needs more of the most expensive leap than this counts as none
_MOST_PRIZE_CELLS = 24
# With more players, counting margins gains no more than its extra time would.
_FOR_TWO = Tuning(width=4, close_lead=1, worst_gap=2, sure_share=0.8, sure_after=0.04, drop_margin=2, expand_after=1)


class Tile(NamedTuple):
    face: str
    """`straight`, `turn`, `any`, `left`, `right` or `leap`."""
    facing: Direction = Direction.NORTH
    """The way that the frog was going when it arrived."""


@dataclass(frozen=True)
class Position:
    """A moment between two turns."""

    frogs: tuple[Cell, ...]
    """By seat. A frog's arrows are those of the tile under it, or all four where `tiles` has none."""
    flowers: tuple[int, ...]
    tiles: Mapping[Cell, Tile] = field(default_factory=dict)
    turned_logs: frozenset[Cell] = frozenset()
    player: int = 0


class HoppyTrailsEngine(Engine):
    VERBS = (rules, heuristic)
    RULES = rules.RULES
    STATE = rules.STATE
    VERB_NAMES = rules.VERBS
    FACES = FACES

    layout: HoppyTrails

    def __init__(self, layout: HoppyTrails) -> None:
        board = layout.board.map
        leaps = {far: cost for far, cost in layout.rules.leaps.items() if far < max(board.columns, board.rows)}
        padding = max(leaps, default=1)
        stride = board.columns + padding
        indices = {cell: (cell.row + padding) * stride + cell.column for cell in board.spaces}
        self._starts = [player.start for player in layout.players]
        taken = {*self._starts, *layout.board.logs}
        self._landings = [cell for cell in board.spaces if cell not in taken]
        spaces = [indices[cell] for cell in self._starts + self._landings]
        self.extra_effort = max(1, _ROOMY_SPACES / max(len(spaces), _CRAMPED_SPACES))
        self.expert_budget = EXPERT_BUDGET * self.extra_effort
        if len(layout.players) == 2:
            self.tuning = _FOR_TWO
        super().__init__(layout, [str(sector) for sector in layout.spinner], indices, (board.rows + padding) * stride)

        steps = [stride, 1, -stride, -1]
        reaches = [(SPIN_TO, 1, 0), *((LEAP, far, cost) for far, cost in leaps.items())]
        options = [
            verb + (way << WAY_SHIFT) + (cost << COST_SHIFT) + (step * far << TARGET_SHIFT)
            for verb, far, cost in reaches
            for way, step in enumerate(steps)
        ]
        self.fill(
            steps=steps,
            homes=[indices[player.home] for player in layout.players],
            home_bonus=layout.rules.home_bonus,
            log_flowers=layout.rules.log_flowers,
            spin_first=layout.rules.spin_first,
            rescue=layout.rules.rescue,
            kind_flowers=[0, *(special.points for special in self.specials)],
            flower_odds=sum(sector.flower for sector in layout.spinner) / len(layout.spinner),
            side_tile=[FACES.index(sector.tile) for sector in layout.spinner],
            side_flower=[sector.flower for sector in layout.spinner],
            arrows=[[_arrows(Tile(face, way)) for way in Direction] for face in FACES[: LEAP_TARGET + 1]],
            leaps=len(leaps),
            leap_distance=list(leaps),
            leap_cost=list(leaps.values()),
            options=options,
            never=len(spaces) + _LEAPS_ON_A_ROUTE * max(leaps.values(), default=0),
            spaces=len(spaces),
            space=spaces,
            logs=len(layout.board.logs),
            log=[indices[cell] for cell in layout.board.logs],
        )
        rows, self.rules["column"] = np.divmod(np.arange(MAX_CELLS), stride)
        self.rules["row"] = rows % (board.rows + padding)
        for seat, player in enumerate(layout.players):
            for leap in options[len(steps) :]:
                origin = indices[player.home] - (leap >> TARGET_SHIFT)
                self.rules["home_leap"][seat, origin] = leap + (origin << TARGET_SHIFT)
        self._number_prizes()

    def _number_prizes(self) -> None:
        """A prize is a portal or a gift, which works once. The bots plan for each being there or spent."""
        prizes: list[set[Cell]] = []
        for special in sorted(self.specials, key=lambda space: (not space.leads, -space.points)):
            if special.leads:
                prizes.append({cell for pair in special.leads for cell in pair})
            elif special.points > 0 or special.turn == "again":
                prizes += [{cell} for cell in special.cells]
        watched = [
            (self.indices[cell], 2 << number % rules.PRIZE_BITS)
            for number, cells in enumerate(prizes)
            for cell in sorted(cells)
        ][:_MOST_PRIZE_CELLS]
        for index, bit in watched:
            self.rules["prize"][index] = bit
            self.rules["spends"][index] |= bit
            self.rules["prizes"] |= bit

    def opening(self) -> Position:
        return Position(tuple(self._starts), tuple(map(self.layout.flowers_of, range(self.players))))

    def occupied(self) -> Sequence[Cell]:
        return self._starts

    def arrange(self, state: Record, position: Position) -> None:
        grid, indices = state["grid"], self.indices
        grid[[indices[cell] for cell in self._landings]] = sum(1 << seat * FLAG_BITS for seat in range(self.players))
        for seat, player in enumerate(self.layout.players):
            grid[indices[player.home]] = 1 << seat * FLAG_BITS
        for log in set(self.layout.board.logs) - set(position.turned_logs):
            grid[indices[log]] = 1 << LOG_BIT
        tiles = {**dict.fromkeys(position.frogs, Tile("leap")), **position.tiles}
        for cell in tiles.keys() - {player.home for player in self.layout.players}:
            tile = tiles[cell]
            grid[indices[cell]], state["tiles"][indices[cell]] = 0, FACES.index(tile.face) * 4 + tile.facing
        state["frogs"][: self.players] = [indices[cell] for cell in position.frogs]
        state["arrows"][: self.players] = [_arrows(tiles[cell]) for cell in position.frogs]
        state["scores"][: self.players] = position.flowers
        state["spent"] = np.bitwise_or.reduce(self.rules["spends"][grid == 0])
        state["player"] = position.player % self.players

    def position(self, state: Record) -> Position:
        grid, codes, indices = state["grid"], state["tiles"], self.indices
        laid = {cell: int(codes[indices[cell]]) for cell in self._landings if not grid[indices[cell]]}
        return Position(
            frogs=tuple(self.cells[index] for index in state["frogs"][: self.players].tolist()),
            flowers=tuple(state["scores"][: self.players].tolist()),
            tiles={cell: Tile(FACES[code // 4], Direction(code % 4)) for cell, code in laid.items()},
            turned_logs=frozenset(log for log in self.layout.board.logs if not grid[indices[log]]),
            player=int(state["player"]),
        )

    def describe(self, state: Record, move: int, cells: tuple[Cell, ...]) -> Choice:
        verb, origin = move & VERB_MASK, self.cells[state["frogs"][state["player"]]]
        cost = move >> COST_SHIFT & COST_MASK
        return Choice(self.VERB_NAMES[verb], cells, origin, verb in (LEAP, RESCUE), cost, move)

    def placed(self, state: Record, table: Table) -> Table:
        now = self.position(state)
        fixed = [
            replace(placed, flipped=placed.cell in now.turned_logs)
            for placed in table.placements
            if placed.piece.form is not Form.FIGURE and not (placed.piece.special and placed.cell in now.tiles)
        ]
        # A drawn position may stand a frog on a kind of tile that this box lacks.
        in_box = {piece.face: piece for piece in table.pieces(Form.TILE)}
        tiles = [
            Placement(in_box[tile.face], cell, tile.facing) for cell, tile in now.tiles.items() if tile.face in in_box
        ]
        at_set_up = [placed for placed in table.placements if placed.piece.form is Form.FIGURE]
        frogs = [
            replace(frog, cell=cell, facing=now.tiles[cell].facing if cell in now.tiles else frog.facing)
            for frog, cell in zip(at_set_up, now.frogs, strict=True)
        ]
        trays = tuple(
            tray if tray.seat is None else replace(tray, filled=now.flowers[tray.seat]) for tray in table.trays
        )
        return replace(table, placements=(*fixed, *tiles, *frogs), trays=trays)

    def unsolvable(self) -> str | None:
        spaces = len(self._starts) + len(self._landings)
        if self.players > 2:
            return f"The solver takes two players, and this board has {self.players}."
        if spaces > MOST_SOLVED_SPACES:
            return f"The solver takes up to {MOST_SOLVED_SPACES} spaces to stand on, and this board has {spaces}."
        return None


def _arrows(tile: Tile) -> int:
    return sum(1 << way.turned(tile.facing) for way in ARROWS[tile.face]) if tile.face in ARROWS else ALL_WAYS


engine = HoppyTrailsEngine
