"""How well the bots play the stock games: `python -m benchmarks.strength [GAME ...]`."""

import sys

from benchmarks.harness import report
from boardgen.config.model import Layout
from boardgen.games import GAMES
from boardgen.games.loading import load
from boardgen.playtest.runner import play
from boardgen.playtest.statistics import share

GAMES_A_FIGURE = 2000
UNSEARCHING = "expert*0.0001"
"""Its budget runs out before the first imagined game, which leaves the move that appeals most."""

_OVER_GREEDY = {"hoppy-trails": 65, "frog-rush": 60}


def duel(layout: Layout, bot: str, rival: str, at_least: float | None = None) -> None:
    """Half the games in each seat, with the same spins and rolls in both halves."""
    games = range(GAMES_A_FIGURE // 2)
    wins = sum(play(layout, bots, games).wins(seat) for seat, bots in enumerate(((bot, rival), (rival, bot))))
    low, high = share(wins, GAMES_A_FIGURE).interval()
    report(
        f"  {bot} from {rival}, %", 100 * wins / GAMES_A_FIGURE, at_least=at_least, detail=f"{low:.1%} to {high:.1%}"
    )


def first_seat(layout: Layout, bot: str) -> float:
    result = play(layout, bot, range(GAMES_A_FIGURE)).to_json()
    print(
        f"  {bot} against itself: first seat {result['win_share'][0]:.1%}, {result['mean_turns']:.1f} turns, "
        f"{result['endings']['home']:.1%} home, {result['tie_rate']:.1%} shared",
        flush=True,
    )
    return 100 * result["win_share"][0]


def main(*games: str) -> None:
    for game in games or GAMES:
        layout = load(game)
        print(layout.title)
        duel(layout, "greedy", "random", at_least=90)
        duel(layout, "greedy", "casual")
        duel(layout, "expert", "random", at_least=95)
        duel(layout, "expert", "greedy", at_least=_OVER_GREEDY.get(game))
        duel(layout, "expert", UNSEARCHING)
        first_seat(layout, "greedy")
        usual, deeper = first_seat(layout, "expert"), first_seat(layout, "expert*8")
        report("  shift of the seat shares at 8 times the budget, points", abs(deeper - usual), at_most=5)


if __name__ == "__main__":
    main(*sys.argv[1:])
