"""How often `tune` mends a spoilt layout: `python -m benchmarks.mending [GAME] [TRIALS]`.

Each trial spoils a bundled config that passes with one to three seeded changes, until `check` has a finding. The
spoiling knows nothing of the changes that `tune` can make. A mend counts only if the judge of `check` then has no
finding on a seed of our own.
"""

import random
import sys
import time
from typing import Any

import boardgen
from benchmarks.harness import report
from boardgen.config.model import Layout
from boardgen.core.board import Board, Cell, Terrain
from boardgen.core.errors import ConfigError
from boardgen.games.findings import Criterion, Style
from boardgen.games.loading import from_data, loads
from boardgen.kit.verdict import quick_findings
from boardgen.playtest.arena import QUICK_EXPERT, Arena
from boardgen.playtest.gauges import read_gauges
from boardgen.playtest.judge import criteria_of, judge
from boardgen.playtest.runner import play

TRIALS = 10
"""For each game."""
WANTED_SHARE = 0.9
REFEREE_SEED = 987_654
HEART = """
game: hoppy-trails
board:
  map: |
    .~~~...~~~.
    ~~~~~.~~~~~
    ~~L~~~~~L~~
    ~~~~~~~~~~~
    ~~~~~L~~~~~
    .~~~~~~~~~.
    ..~~~~~~~..
    ...~~L~~...
    ....~~~....
    .....~.....
players: [{name: Ada}, {name: Ben}, {name: Cleo}]
"""

Data = dict[str, Any]


def spoil_pond(data: Data, board: Board, rng: random.Random) -> None:
    player, spaces = rng.choice(data["players"]), dict(board.spaces)
    cell = rng.choice(board.cells_of(Terrain.POND))
    match rng.choice(["log", "start", "home", "flowers", "sector", "bonus"]):
        case "log":
            spaces |= {rng.choice(board.cells_of(Terrain.LOG)): Terrain.POND, cell: Terrain.LOG}
            data["board"]["map"] = str(Board.from_spaces(board.columns, board.rows, spaces))
        case "start" | "home" as key:
            player[key] = str(cell)
        case "flowers":
            player["flowers"] = rng.randint(0, 8)
        case "sector":
            data["spinner"][rng.randrange(len(data["spinner"]))] = rng.choice(["straight", "left", "any+flower"])
        case _:
            data["rules"]["home_bonus"] = rng.randint(0, 8)


def spoil_banks(data: Data, board: Board, rng: random.Random) -> None:
    player, spaces = rng.choice(data["players"]), dict(board.spaces)
    frog = rng.randrange(len(player["start"]))
    match rng.choice(["frog", "frog", "count", "bench", "face", "ties"]):
        case "frog":
            player["start"][frog] = str(rng.choice(list(spaces)))
        case "count":
            del player["start"][frog]
        case "bench":
            bank = [Cell.parse(cell) for cell in data["board"]["banks"][player["to"]]]
            spaces[rng.choice(bank)] = rng.choice([Terrain.SHORE, Terrain.BENCH])
            data["board"]["map"] = str(Board.from_spaces(board.columns, board.rows, spaces))
        case "face":
            data["die"][rng.randrange(len(data["die"]))] = rng.choice([1, 6, "stork"])
        case _:
            data["rules"]["finisher_wins_ties"] = False


SPOILERS = {
    "hoppy-trails": (spoil_pond, ("hoppy-trails",)),
    "frog-rush": (spoil_banks, ("frog-rush", "stork-escape", "frog-rush", "triple-trouble")),
}
GLANCES = {"hoppy-trails": (QUICK_EXPERT, 120), "frog-rush": ("greedy", 2000)}


def spoilt(game: str, trial: int) -> tuple[str, int, Layout]:
    spoil, names = SPOILERS[game]
    rng, name, changes = random.Random(f"{game} {trial}"), names[trial % len(names)], 1 + trial // len(names) % 3
    while True:
        layout = boardgen.load(name)
        try:
            for _ in range(changes):
                spoil(data := layout.to_data(), layout.board.map, rng)
                layout = from_data(data)
        except ConfigError:
            continue
        if quick_findings(layout) or is_flawed(layout):
            return name, changes, layout


def is_flawed(layout: Layout) -> bool:
    """A first glance saves the judging of most of the layouts that the changes did not spoil."""
    bot, games = GLANCES[layout.game]
    glance = play(layout, bot, range(games), REFEREE_SEED, detail=False)
    suspect = any(gauge.grades(0.5)[0] for gauge in read_gauges(criteria_of(layout), {Style.EXPERT: glance}))
    return suspect and has_finding(layout, criteria_of(layout))


def has_finding(layout: Layout, must_meet: list[Criterion] | None = None) -> bool:
    return any(gauge.severity for gauge in judge(layout, REFEREE_SEED, Arena(), must_meet).gauges)


def mends(label: str, layout: Layout) -> bool:
    began = time.process_time()
    tuning = boardgen.tune(layout)
    seconds = time.process_time() - began
    passed = tuning.mended and bool(tuning.before) and not has_finding(tuning.layout)
    codes = ", ".join(f"{finding.code} ({finding.severity})" for finding in tuning.before)
    changes = "; ".join(change.text for change in tuning.changes)
    result = "mended" if passed else "NOT MENDED"
    print(
        f"{label}: {codes}: {result}, {tuning.spent:,} games, {seconds:.0f} CPU s. {changes}. {tuning.summary}",
        flush=True,
    )
    return passed


def main() -> None:
    games, trials = sys.argv[1:2] or [*SPOILERS, "heart"], int(sys.argv[2]) if sys.argv[2:] else TRIALS
    for game in games:
        if game == "heart":
            report("hearts for three mended", mends("heart", loads(HEART)), at_least=1)
            continue
        cases = (spoilt(game, trial) for trial in range(trials))
        mended = sum(mends(f"{name} with {changes} changed", layout) for name, changes, layout in cases)
        report(f"{game} layouts mended of {trials}", mended, at_least=WANTED_SHARE * trials)


if __name__ == "__main__":
    main()
