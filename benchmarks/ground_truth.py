"""The expert against the exact solver on small ponds: `python -m benchmarks.ground_truth [PONDS]`."""

import functools
import itertools
import random
import statistics
import sys
from collections.abc import Iterator

import numpy as np

from benchmarks.harness import report
from boardgen.config.model import Layout
from boardgen.core.board import Cell
from boardgen.engine import batch
from boardgen.engine.moves import Choice
from boardgen.games.loading import from_data
from boardgen.kit.verdict import check, quick_findings
from boardgen.playtest.match import Match
from boardgen.playtest.solver import Solver

SPACES = range(14, 19)
GAMES_A_SEAT = 150
CONTESTED = 0.9
"""A pond that one seat wins more often than this tests little, and is left out."""

_SIZES = ((4, 4), (5, 3), (5, 4), (6, 3), (4, 5), (7, 3))
_TILES = ("straight", "straight", "turn", "turn", "any", "any", "left", "right")
_LEAPS = ({1: 1, 2: 2}, {1: 1, 2: 2}, {2: 1, 3: 2}, {1: 1}, {1: 2, 2: 3})


def draft(seed: int) -> Layout | None:
    luck = random.Random(seed)
    columns, rows = luck.choice(_SIZES)
    cells = [Cell(column, row) for column in range(columns) for row in range(rows)]
    luck.shuffle(cells)
    spaces = min(luck.choice(SPACES), len(cells))
    routes, closed = (cells[0:2], cells[2:4]), list(map(str, cells[spaces:]))
    if any(abs(start.column - home.column) + abs(start.row - home.row) < 3 for start, home in routes):
        return None
    logs = luck.randint(0, min(2, len(closed)))
    return from_data(
        {
            "game": "hoppy-trails",
            "board": {"size": f"{columns}x{rows}", "logs": closed[:logs], "holes": closed[logs:]},
            "players": [{"start": str(start), "home": str(home)} for start, home in routes],
            "spinner": [luck.choice(_TILES) + "+flower" * (luck.random() < 0.4) for _ in range(luck.randint(4, 8))],
            "rules": {
                "starting_flowers": luck.randint(0, 3),
                "home_bonus": luck.randint(1, 4),
                "leaps": luck.choice(_LEAPS),
                "spin_first": luck.random() < 0.75,
            },
        }
    )


def contested_ponds() -> Iterator[tuple[int, Layout, Solver, float]]:
    """Each with its seed, its solver and the first seat's exact share."""
    for seed in itertools.count():
        if (layout := draft(seed)) and not quick_findings(layout):
            solver = Solver(layout)
            exact = solver.value(solver.engine.new_state())[0]
            if max(exact, 1 - exact) <= CONTESTED:
                yield seed, layout, solver, exact


def shortfall(layout: Layout, solver: Solver, seat: int) -> float:
    """How much less than a perfect player the expert wins in this seat, against a perfect player.

    That is the mean sum of what its moves give away, which the solver knows exactly, so luck adds little noise.
    """
    given_away = 0.0
    for game in range(GAMES_A_SEAT):
        match = Match(layout, game=game)
        while not match.over:
            if match.needs_chance:
                match.roll()
            elif match.player == seat:
                given_away += solver.value(match.state)[seat]
                match.play(match.suggest("expert"))
                given_away -= solver.value(match.state)[seat]
            else:
                match.play(max(match.choices(), key=functools.partial(_value_after, match, solver)))
    return given_away / GAMES_A_SEAT


def _value_after(match: Match, solver: Solver, choice: Choice) -> float:
    state = np.array([match.state])[0]
    match.engine.kernels()[batch.play](match.engine.rules, state, choice.code)
    return solver.value(state)[match.player]


def main(ponds: str = "32") -> None:
    errors, shortfalls = [], []
    print("seed  spaces  exact  check  shortfall by seat")
    for seed, layout, solver, exact in itertools.islice(contested_ponds(), int(ponds)):
        found = check(layout).to_json()["playtest"]["win_share"][0]
        first, second = (100 * shortfall(layout, solver, seat) for seat in range(2))
        errors.append(100 * abs(found - exact))
        shortfalls += [first, second]
        spaces = str(layout.board.map).count("~")
        print(f"{seed:4}  {spaces:6}  {exact:5.1%}  {found:5.1%}  {first:4.1f}  {second:4.1f}", flush=True)
    report("check's error in points, mean", statistics.mean(errors), at_most=5, detail=f"worst {max(errors):.1f}")
    report("expert's shortfall in points, mean", statistics.mean(shortfalls), at_most=5)
    report("expert's shortfall in points, worst", max(shortfalls), at_most=5)


if __name__ == "__main__":
    main(*sys.argv[1:])
