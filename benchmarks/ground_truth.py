"""The expert against the exact solver on small ponds that had no part in fitting it.

`python -m benchmarks.ground_truth [PONDS [GAMES]]` takes so many ponds with special spaces, and so many without. It
finds the expert's shortfall over so many games a seat, if any.
"""

import functools
import itertools
import statistics
import sys
from collections.abc import Iterator

import numpy as np

from benchmarks.boards import boards, tiny_pond
from benchmarks.harness import report
from boardgen.config.model import Layout
from boardgen.engine import verbs
from boardgen.engine.moves import Choice
from boardgen.kit.verdict import check
from boardgen.playtest.match import Match
from boardgen.playtest.solver import Solver
from boardgen.runtime.compiling import compiled

CONTESTED = 0.9
"""A pond that one seat wins more often than this tests little, and is left out."""


def contested_ponds(special: bool) -> Iterator[tuple[Layout, Solver, float]]:
    """Each with its solver and the first seat's exact share."""
    for layout in boards(tiny_pond, special=special):
        solver = Solver(layout)
        exact = solver.value(solver.engine.new_state())[0]
        if max(exact, 1 - exact) <= CONTESTED:
            yield layout, solver, exact


def shortfall(layout: Layout, solver: Solver, seat: int, games: int) -> float:
    """How much less than a perfect player the expert wins in this seat, against a perfect player.

    That is the mean sum of what its moves give away, which the solver knows exactly, so luck adds little noise.
    """
    given_away = 0.0
    for game in range(games):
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
    return given_away / games


def _value_after(match: Match, solver: Solver, choice: Choice) -> float:
    state = np.array([match.state])[0]
    compiled(verbs.play)(match.engine.rules, state, choice.code)
    return solver.value(state)[match.player]


def compare(special: bool, ponds: int, games: int) -> None:
    errors, shortfalls = [], []
    print(f"Ponds {'with' if special else 'without'} special spaces\nexact  check  shortfall by seat")
    for layout, solver, exact in itertools.islice(contested_ponds(special), ponds):
        found = check(layout).to_json()["playtest"]["win_share"][0]
        by_seat = [100 * shortfall(layout, solver, seat, games) for seat in range(2) if games]
        errors.append(100 * abs(found - exact))
        shortfalls += by_seat
        print(f"{exact:5.1%}  {found:5.1%}", *(f"{each:5.1f}" for each in by_seat), flush=True)
    report("check's error in points, mean", statistics.mean(errors), at_most=3, detail=f"worst {max(errors):.1f}")
    if games:
        report("expert's shortfall in points, mean", statistics.mean(shortfalls), at_most=5)
        report("expert's shortfall in points, worst", max(shortfalls), at_most=5)


def main(ponds: str = "24", games: str = "150") -> None:
    for special in (True, False):
        compare(special, int(ponds), int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
