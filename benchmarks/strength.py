"""How well the bots play: `python -m benchmarks.strength [stock|held-out|plain|steady ...]`.

The held-out boards had no part in fitting the bots.
"""

import itertools
import statistics
import sys
from collections.abc import Iterable
from unittest.mock import patch

from benchmarks.boards import banks, boards, pond
from benchmarks.harness import report
from boardgen.config.model import Layout
from boardgen.engine.state import Tuning
from boardgen.games.frog_rush import engine as frog_rush
from boardgen.games.hoppy_trails import engine as hoppy_trails
from boardgen.games.loading import load
from boardgen.playtest.gauges import seat_share
from boardgen.playtest.runner import play, shared_engine
from boardgen.playtest.statistics import share

GAMES_A_FIGURE = 20_000
HELD_OUT_BOARDS, GAMES_A_HELD_OUT_BOARD = 20, 500
STEADY_GAMES = 1000

_OVER_GREEDY = {"hoppy-trails": 77, "frog-rush": 82}
_DRAWN = {"hoppy-trails": pond, "frog-rush": banks}


def duel(layouts: Iterable[Layout], bot: str, rival: str, games: int, at_least: float | None = None) -> None:
    """So many games on each board, half in each seat, with the same spins and rolls in both halves."""
    wins, played = 0.0, 0
    for layout in layouts:
        for seat, bots in enumerate(((bot, rival), (rival, bot))):
            tally = play(layout, bots, range(games // 2), detail=False)
            wins, played = wins + tally.wins(seat), played + tally.finished
    low, high = share(wins, played).interval()
    report(f"  {bot} from {rival}, %", 100 * wins / played, at_least=at_least, detail=f"{low:.1%} to {high:.1%}")


def stock() -> None:
    for game, target in _OVER_GREEDY.items():
        print(game)
        layouts = [load(game)]
        duel(layouts, "greedy", "random", GAMES_A_FIGURE, at_least=90)
        duel(layouts, "greedy", "casual", GAMES_A_FIGURE)
        duel(layouts, "expert", "random", GAMES_A_FIGURE, at_least=95)
        duel(layouts, "expert", "greedy", GAMES_A_FIGURE, at_least=target)


def held_out() -> None:
    for game, draw in _DRAWN.items():
        print(f"{game}, {HELD_OUT_BOARDS} held-out boards")
        duel(itertools.islice(boards(draw), HELD_OUT_BOARDS), "expert", "greedy", GAMES_A_HELD_OUT_BOARD)


def plain() -> None:
    """The same boards for a search with no margins and no network, and with Frog Rush's budget doubled."""
    with (
        patch.object(hoppy_trails, "_FOR_TWO", Tuning()),
        patch.object(frog_rush.FrogRushEngine, "tuning", Tuning()),
        patch.object(frog_rush, "EXPERT_BUDGET", 2 * frog_rush.EXPERT_BUDGET),
    ):
        print("With a plain search:")
        shared_engine.cache_clear()
        held_out()
    shared_engine.cache_clear()


def steady(games: int = STEADY_GAMES) -> None:
    """How far the seat shares of ten held-out boards move at eight times the budget. Luck adds to the figure."""
    shifts = []
    for draw, (seed, players) in itertools.product(_DRAWN.values(), enumerate((2, 2, 2, 2, 3))):
        layout = next(boards(draw, seed, players=players))
        usual, deeper = (
            [100 * seat_share(tally, seat).value for seat in range(players)]
            for tally in (play(layout, bot, range(games), detail=False) for bot in ("expert", "expert*8"))
        )
        shifts.append(statistics.mean(abs(one - other) for one, other in zip(usual, deeper, strict=True)))
        print(
            f"  {layout.game} {seed}:",
            *(f"{a:.1f} to {b:.1f};" for a, b in zip(usual, deeper, strict=True)),
            flush=True,
        )
    report("shift at 8 times the budget, points", statistics.mean(shifts), at_most=2, detail=f"worst {max(shifts):.1f}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("stock", "held-out", "plain", "steady"):
        {"stock": stock, "held-out": held_out, "plain": plain, "steady": steady}[part]()
