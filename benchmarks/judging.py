"""Whole `check` and `replay` commands, with the code compiled: `python -m benchmarks.judging`."""

import tempfile
from pathlib import Path

from benchmarks.harness import BOARDGEN, REPEATS, against_import, only_compiled_code, run

SMALL_PONDS = ("4x4", "5x4", "5x5")
REPLAYED_GAMES = 3000


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def timed(title: str, *arguments: str | Path, at_most: float) -> None:
            runs = (run([*BOARDGEN, *arguments], only_compiled_code(folder), ok=(0, 1)) for _ in range(REPEATS))
            against_import(title, runs, at_most)

        record = folder / "games.jsonl"
        run([*BOARDGEN, "simulate", "frog-rush", "--games", str(REPLAYED_GAMES), "--record", record])
        run([*BOARDGEN, "simulate", "hoppy-trails", "--games", "1"])
        timed("check of the stock pond", "check", "hoppy-trails", at_most=1)
        timed("check of the stock Frog Rush board", "check", "frog-rush", at_most=8)
        for size in SMALL_PONDS:
            (config := folder / f"{size}.yaml").write_text(f"game: hoppy-trails\nboard: {{size: {size}}}\n")
            timed(f"check of a {size} pond", "check", config, at_most=1.5)
        timed(f"replay of {REPLAYED_GAMES:,} random Frog Rush games", "replay", "frog-rush", record, at_most=1)


if __name__ == "__main__":
    main()
