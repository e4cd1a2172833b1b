"""The LEGO kit, with its PDFs, no picture cached, and without the playtest: `python -m benchmarks.lego`."""

import sys
import tempfile
from pathlib import Path

from benchmarks.harness import REPEATS, Run, against_import, compile_everything, only_compiled_code, report, run
from boardgen.runtime.pool import collect_garbage_seldom

USAGE = {"straight": 15, "turn": 15, "any": 10, "leap": 18, "flower": 24}
CONFIGS = {
    "hoppy-trails": "game: hoppy-trails",
    "frog-rush": "game: frog-rush",
    "26x26": "game: hoppy-trails\nboard: {size: 26x26, logs: [F6, F21, U6, U21]}",
}


def build(name: str) -> None:
    collect_garbage_seldom()  # as the command does
    from boardgen.games import game_of
    from boardgen.games.loading import loads
    from boardgen.media.lego.writer import lego_files
    from boardgen.media.output import save

    layout = loads(CONFIGS[name])
    game = game_of(layout)
    with tempfile.TemporaryDirectory() as folder:
        written = save(lego_files(layout, game.table(layout, USAGE), game.rulebook(layout, USAGE)), Path(folder))
    print(written.manifest["lego"]["total"])


def timed(name: str) -> Run:
    """A whole process, its imports included. It prints the number of parts."""
    with tempfile.TemporaryDirectory() as folder:
        return run([sys.executable, "-m", "benchmarks.lego", name], only_compiled_code(Path(folder)))


def main() -> None:
    compile_everything()
    stock, _, large = (
        against_import(f"LEGO kit, {name}", map(timed, [name] * REPEATS), at_most=None if name == "26x26" else 2)
        for name in CONFIGS
    )
    ratio = (large.seconds / int(large.stdout)) / (stock.seconds / int(stock.stdout))
    report(
        "26×26 time a part / stock", ratio, at_most=1, detail=f"{int(large.stdout)} against {int(stock.stdout)} parts"
    )


if __name__ == "__main__":
    build(sys.argv[1]) if sys.argv[1:] else main()
