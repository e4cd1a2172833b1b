"""The engine's speed and memory: `python -m benchmarks.engine [speed|memory]`.

It needs a C compiler for the baseline, and `pip install open_spiel` for the comparison with OpenSpiel.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import BOARDGEN, report, run
from boardgen import simulate

ROUNDS = 5
HOPPY_GAMES, FROG_GAMES, CHECKERS_GAMES = 1_000_000, 100_000, 500


def turns_a_second(game: str, games: int, workers: int) -> float:
    result = simulate(game, games=games, workers=workers).to_json()
    return result["turns"] / result["seconds"]


def compare(name: str, ours: Callable[[], float], theirs: Callable[[], float], at_least: float) -> None:
    """The two take turns, so that a busy spell on the machine slows both."""
    rates = [(ours(), theirs()) for _ in range(ROUNDS)]
    first, second = (statistics.median(each) / 1e6 for each in zip(*rates, strict=True))
    ratio = statistics.median(mine / other for mine, other in rates)
    report(name, ratio, at_least=at_least, detail=f"{first:.1f} against {second:.1f} million a second")


def checkers_moves_a_second() -> float:
    import pyspiel

    game = pyspiel.load_game("chinese_checkers")
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(game.num_players())]
    moves, began = 0, time.perf_counter()
    for seed in range(CHECKERS_GAMES):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        moves += state.move_number()
    return moves / (time.perf_counter() - began)


def speed() -> None:
    def one_worker() -> float:
        return turns_a_second("hoppy-trails", HOPPY_GAMES, 1)

    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder, "hoppy_limit")
        run(["cc", "-O3", "-march=native", "-o", baseline, Path(__file__).with_name("hoppy_limit.c")])
        compare(
            "random Hoppy Trails, of the C baseline",
            one_worker,
            lambda: float(run([baseline, str(HOPPY_GAMES)]).stdout.split()[0]),
            at_least=0.7,
        )
    compare("two workers, times one", lambda: turns_a_second("hoppy-trails", 2 * HOPPY_GAMES, 2), one_worker, 1.7)
    try:
        compare(
            "random Frog Rush, times OpenSpiel's chinese_checkers",
            lambda: turns_a_second("frog-rush", FROG_GAMES, 1),
            checkers_moves_a_second,
            at_least=2,
        )
    except ImportError:
        print("random Frog Rush against OpenSpiel: not measured; pip install open_spiel")


def memory() -> None:
    """The records, some 50 GB of them, go to the null device."""
    simulate("hoppy-trails", games=1)  # compiling would raise the first peak
    few, many = (
        run([*BOARDGEN, "simulate", "hoppy-trails", "--games", str(games), "--record", os.devnull])
        for games in (100_000, 10_000_000)
    )
    detail = f"{many.peak_megabytes:.0f} against {few.peak_megabytes:.0f} MB; {many.seconds:.0f} s"
    ratio = many.peak_megabytes / few.peak_megabytes
    report("memory to record 10 million games, times 100,000", ratio, at_most=1.1, detail=detail)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("speed", "memory"):
        {"speed": speed, "memory": memory}[part]()
