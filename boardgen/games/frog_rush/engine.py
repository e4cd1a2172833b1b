"""Frog Rush's compiled rules, set to a layout."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from boardgen.core.board import Cell, Terrain
from boardgen.core.table import Form, Table
from boardgen.engine.interface import Engine
from boardgen.engine.moves import Choice
from boardgen.engine.state import VERB_MASK, Record, Tuning
from boardgen.games.frog_rush import evaluation, heuristic, rules
from boardgen.games.frog_rush.config import FrogRush
from boardgen.games.frog_rush.rules import EATEN, EMPTY, FAMILY_SHIFT, FROG, JUMP, MARGIN, MAX_HOP, STORK, STRIDE, WALL
from boardgen.runtime.progress import Progress

NETWORK = Path(__file__).with_name("network.txt")
EXPERT_BUDGET = 2000
_USUAL_FAMILY = 5  # each simulated move takes longer with more frogs, so a larger family gets fewer

_weights = functools.cache(np.loadtxt)
_PICTURE_FACES: dict[int | str, int] = {"leapfrog": rules.LEAPFROG_FACE, "stork": rules.STORK_FACE}


@dataclass(frozen=True)
class Position:
    """A moment between two turns."""

    frogs: tuple[tuple[Cell, ...], ...]
    """Each family's frogs on the board, by seat."""
    stork: Cell
    eaten: tuple[int, ...] = ()
    """How many each family has lost. The engine works it out: a frog that is not on the board is eaten."""
    player: int = 0


class FrogRushEngine(Engine):
    VERBS = (rules, heuristic, evaluation)
    tuning = Tuning(evaluates=True, lookahead=1, prior=0.1, drop_margin=1, exploration=0.1)
    RULES = rules.RULES
    STATE = rules.STATE
    VERB_NAMES = rules.VERBS

    layout: FrogRush

    def __init__(self, layout: FrogRush) -> None:
        spaces, banks = layout.board.map.spaces, layout.board.banks
        indices = {cell: (cell.row + MARGIN) * STRIDE + cell.column + MARGIN for cell in spaces}
        super().__init__(layout, [str(face) for face in layout.die], indices, (layout.board.map.rows + MARGIN) * STRIDE)
        self.fill(
            network=_weights(NETWORK),
            steps=rules.STEPS,
            faces=[_PICTURE_FACES.get(face, face) for face in layout.die],
            pace=sum(face for face in layout.die if isinstance(face, int)) / len(layout.die),
            stork_odds=layout.die.count("stork") / len(layout.die),
            leapfrog_odds=layout.die.count("leapfrog") / len(layout.die),
            hop_share=layout.rules.hop_share,
            stork_escape=layout.rules.stork_escape,
            straight_hops=layout.rules.straight_hops,
            finisher_wins_ties=layout.rules.finisher_wins_ties,
            family=[len(player.start) for player in layout.players],
        )
        safe = [indices[cell] for special in self.specials if special.safe for cell in special.cells]
        self.rules["safe"][safe], self.rules["shelters"] = 1, bool(safe)
        self.expert_budget = EXPERT_BUDGET * min(1, _USUAL_FAMILY / max(len(player.start) for player in layout.players))
        self._homes = [frozenset(banks[player.to]) for player in layout.players]
        for seat, player in enumerate(layout.players):
            for cell in self._homes[seat]:
                self.rules["home"][indices[cell]] |= 1 << seat
                self.rules["points"][indices[cell]] = layout.rules.points.of(spaces[cell])
                _mark(self.rules["home_rows"][seat], cell)
            benches = [indices[cell] for cell in banks[player.from_] if spaces[cell] is Terrain.BENCH]
            self.rules["benches"][seat] = len(benches)
            self.rules["bench"][seat, : len(benches)] = benches

    def prepare(self, progress: Progress) -> None:
        stork = self.layout.board.stork
        walkable = [index for cell, index in self.indices.items() if cell != stork or "stork" in self.layout.die]
        for seat in range(self.players):
            heuristic.weigh_cells(self.rules, seat, np.array(walkable))

    def opening(self) -> Position:
        return Position(tuple(tuple(player.start) for player in self.layout.players), self.layout.board.stork)

    def occupied(self) -> Sequence[Cell]:
        return [cell for player in self.layout.players for cell in player.start]

    def arrange(self, state: Record, position: Position) -> None:
        """A family's frogs that are not on the board count as eaten."""
        grid, indices = state["grid"], self.indices
        contents = {cell: FROG for family in position.frogs for cell in family} | {position.stork: WALL}
        for cell, index in indices.items():
            grid[index] = contents.get(cell, EMPTY)
            if cell not in contents:
                _mark(state["empty_rows"], cell)
        for seat, family in enumerate(position.frogs):
            if len(family) > self.rules["family"][seat]:
                raise ValueError(f"seat {seat} has only {self.rules['family'][seat]} frogs")
            first = seat << FAMILY_SHIFT
            state["frogs"][first : first + len(family)] = [indices[cell] for cell in family]
            home = [indices[cell] for cell in family if cell in self._homes[seat]]
            state["settled"][seat], state["away"][seat] = len(home), len(family) - len(home)
            state["scores"][seat] = self.rules["points"][home].sum()
        state["stork"], state["player"], state["rolling"] = indices[position.stork], position.player % self.players, 1

    def position(self, state: Record) -> Position:
        families = [
            state["frogs"][seat << FAMILY_SHIFT :][: self.rules["family"][seat]].tolist()
            for seat in range(self.players)
        ]
        return Position(
            frogs=tuple(tuple(self.cells[index] for index in family if index != EATEN) for family in families),
            stork=self.cells[state["stork"]],
            eaten=tuple(family.count(EATEN) for family in families),
            player=int(state["player"]),
        )

    def describe(self, state: Record, move: int, cells: tuple[Cell, ...]) -> Choice:
        verb = move & VERB_MASK
        origin = cells[0] if verb <= JUMP else self.cells[state["stork"]] if verb == STORK else None
        return Choice(self.VERB_NAMES[verb], cells, origin, airborne=verb in (JUMP, STORK), code=move)

    def placed(self, state: Record, table: Table) -> Table:
        now = self.position(state)
        figures = {placed.piece.seat: placed for placed in table.placements if placed.piece.form is Form.FIGURE}
        placements = [
            *(placed for placed in table.placements if placed.piece.form is not Form.FIGURE),
            *(replace(figures[seat], cell=cell) for seat, cells in enumerate(now.frogs) for cell in cells),
            replace(figures[None], cell=now.stork),
        ]
        trays = tuple(replace(tray, filled=sum(now.eaten)) for tray in table.trays)
        return replace(table, placements=tuple(placements), trays=trays)


def _mark(row_masks: Record, cell: Cell) -> None:
    row_masks[cell.row + MARGIN + MAX_HOP] |= 1 << cell.column + MARGIN


engine = FrogRushEngine
