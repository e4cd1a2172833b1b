"""The exact value of a small layout under perfect play."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from boardgen.config.model import Layout
from boardgen.core.errors import InputError
from boardgen.engine import expectimax
from boardgen.engine.expectimax import ENTRY, FRAME, JOB, PAUSED, SOLVED
from boardgen.engine.state import Record, new_record
from boardgen.games import game_of
from boardgen.runtime.compiling import compiled
from boardgen.runtime.progress import Progress, silent

SOLVING = "Solving positions"
UNTIMED_FROM = 200
"""A `max_turns` of this or more is taken as no limit. Under it, the turn is part of each position."""

_TABLE_SIZES = (1 << 18, 1 << 21, 1 << 24)  # the last is 400 MB
_STACK_BYTES = 100_000_000
_STEPS_BETWEEN_REPORTS = 500_000


@dataclass(frozen=True)
class Solution:
    win_share: tuple[float, ...]
    positions: int

    def to_json(self) -> dict[str, Any]:
        return {"win_share": list(self.win_share), "positions": self.positions}


def solve(layout: Layout, progress: Progress = silent) -> Solution:
    """Each seat's share of the wins between perfect players. A layout that is too large raises `InputError`."""
    solver = Solver(layout, progress)
    shares = solver.value(solver.engine.new_state())
    return Solution(tuple(round(share, 6) for share in shares), solver.positions)


class Solver:
    """Values any state of one layout, keeping what it has learnt from one call to the next."""

    def __init__(self, layout: Layout, progress: Progress = silent) -> None:
        self.engine = engine = game_of(layout).engine(layout)
        if reason := engine.unsolvable():
            raise InputError(f"{reason} `boardgen check` estimates the same figure for any layout.")
        self._solve = compiled(expectimax.solve, progress)
        self._progress = progress
        self._job = new_record(JOB)
        self._job["timed"] = layout.rules.max_turns < UNTIMED_FROM
        if not self._job["timed"]:
            engine.lift_turn_limit()
        deepest = _STACK_BYTES // engine.STATE.itemsize
        self._states, self._frames = np.zeros(deepest, engine.STATE), np.zeros(deepest, FRAME)
        self._table = np.zeros(_TABLE_SIZES[0], ENTRY)
        self.positions = 0

    def value(self, state: Record) -> tuple[float, float]:
        """The two seats' win shares from here on."""
        self._states[0] = state
        self._job["depth"] = -1
        while True:
            work = (self.engine.rules, self._job, self._states, self._frames, self._table, _STEPS_BETWEEN_REPORTS)
            status, self.positions = self._solve(*work), int(self._job["positions"])
            if status == SOLVED:
                return float(self._frames[0]["first"]), float(self._frames[0]["second"])
            if status == PAUSED:
                self._progress(SOLVING, self.positions, None)
            elif larger := [size for size in _TABLE_SIZES if size > len(self._table)]:
                self._table, self._job["positions"], self._job["depth"] = np.zeros(larger[0], ENTRY), 0, -1
            else:
                raise InputError(
                    f"The solver stopped at its limit, after {self.positions:,} positions. "
                    "Try fewer spaces, or rules that leave fewer choices."
                )
