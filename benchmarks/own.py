"""Games of one's own: `python -m benchmarks.own [speed|strength|limits|check]`. `speed` needs open_spiel."""

import json
import statistics
import sys
import time
from collections.abc import Iterator

from benchmarks.harness import BOARDGEN, REPEATS, against_import, report, run
from boardgen.config.model import Layout
from boardgen.games.loading import load, loads
from boardgen.playtest.runner import PlayJob, play_job
from boardgen.playtest.tally import Tally

PEERS = {
    "tic-tac-toe": ("tic_tac_toe", 20_000),
    "four-in-a-row": ("connect_four", 8000),
    "reversi": ("othello", 500),
    "breakthrough": ("breakthrough", 2000),
    "clobber": ("clobber", 5000),
    "draughts": ("checkers", 600),
}
TACTICS = (*PEERS, "five-in-a-row", "fox-and-hounds", "halma")
SHELF = (*TACTICS, "snakes-and-ladders", "ludo", "royal-game-of-ur", "dino-dash", "treasure-hunt", "orchard-rescue")
STRENGTH_GAMES = 100  # in each seat


def timed(layout: Layout, bots: str, games: int) -> tuple[Tally, float]:
    """With the CPU seconds that they took, on this thread."""
    play_job(PlayJob(layout, bots, range(0)))  # compiles, and works out the tables
    began = time.thread_time()
    tally = play_job(PlayJob(layout, bots, range(games), detail=False)).tally
    return tally, time.thread_time() - began


def their_seconds(name: str, games: int) -> float:
    """Each game is one call, in which OpenSpiel's own loop runs its own random bots."""
    import pyspiel

    game, bots = pyspiel.load_game(name), [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    began = time.thread_time()
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    whole = time.thread_time() - began

    over = game.new_initial_state()
    pyspiel.evaluate_bots(over, bots, 0)
    began = time.thread_time()
    for seed in range(games):
        game.new_initial_state()
        pyspiel.evaluate_bots(over, bots, seed)
    return whole - (time.thread_time() - began)  # less what the calls cost with no game to play


def speed() -> None:
    ratios = []
    for name, (peer, games) in PEERS.items():
        rounds = [(timed(load(name), "random", games)[1], their_seconds(peer, games)) for _ in range(REPEATS)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        ratios.append(theirs / ours)
        detail = f"{games / ours:,.0f} against {games / theirs:,.0f} games a second"
        report(f"random {name}, times OpenSpiel", ratios[-1], at_least=1, detail=detail)
    report("geometric mean", statistics.geometric_mean(ratios), at_least=2)


def strength() -> None:
    for name in TACTICS:
        shares = {}
        for rival in ("random", "greedy"):
            first, second = (
                timed(load(name), bots, STRENGTH_GAMES)[0] for bots in (f"expert,{rival}", f"{rival},expert")
            )
            shares[rival] = 50 * (first.wins(0) + second.wins(1)) / STRENGTH_GAMES
        report(
            f"{name}: expert's % from random",
            shares["random"],
            at_least=90,
            detail=f"{shares['greedy']:.1f} from greedy",
        )


def largest_boards() -> Iterator[tuple[str, Layout]]:
    armies = [
        {"pieces": {"man": [rows]}, "goal": [goal]} for rows, goal in (("A1:Z6", "A26:Z26"), ("A21:Z26", "A1:Z1"))
    ]
    games = {
        "five in a row": ({"place": "anywhere"}, [{"reserve": {"man": 338}}] * 2, {"line": 5}),
        "156 queens each": ({"step": "any", "onto": "either"}, armies, {"quiet": 40}),
        "156 jumpers each": ({"jump": "any", "chain": True}, armies, {"reach": "one"}),
        "156 walkers each": ({"walk": 12, "onto": "either"}, armies, {"reach": "one"}),
    }
    for name, (move, players, end) in games.items():
        config = {"game": "own", "board": {"size": "26x26"}, "pieces": {"man": {"moves": [move]}}, "players": players}
        yield name, loads(json.dumps(config | {"end": end}))


def limits() -> None:
    for name, layout in largest_boards():
        for bots, games in (("random", 4), ("expert", 1)):
            tally, seconds = timed(layout, bots, games)
            report(f"26x26, {name}: microseconds for a turn by {bots}", 1e6 * seconds / tally.turns)


def check() -> None:
    timed(load(SHELF[0]), "casual", 1)
    for name in SHELF:
        slowest = against_import(f"check {name}", [run([*BOARDGEN, "check", name], ok=(0, 1))], at_most=5)
        report(f"check {name}: megabytes", slowest.peak_megabytes, at_most=1000)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, strength, limits, check)}
    for part in sys.argv[1:] or parts:
        parts[part]()
