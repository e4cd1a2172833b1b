"""Whole `check` and `replay` commands, with the code compiled: `python -m benchmarks.judging`."""

import tempfile
from pathlib import Path

from benchmarks.harness import BOARDGEN, REPEATS, Run, against_import, only_compiled_code, report, run
from boardgen.games.loading import bundled_names, load

SMALL_PONDS = ("4x4", "5x4", "5x5")
REPLAYED_GAMES = 3000


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def timed(title: str, *arguments: str | Path, at_most: float | None) -> Run:
            runs = (run([*BOARDGEN, *arguments], only_compiled_code(folder), ok=(0, 1)) for _ in range(REPEATS))
            return against_import(title, runs, at_most)

        record = folder / "games.jsonl"
        run([*BOARDGEN, "simulate", "frog-rush", "--games", str(REPLAYED_GAMES), "--record", record])
        run([*BOARDGEN, "replay", "frog-rush", record])
        for game in ("hoppy-trails", "frog-rush", "dino-dash"):
            run([*BOARDGEN, "check", game, "--json"])
        timed("check of the stock pond", "check", "hoppy-trails", at_most=2)
        timed("check of the stock Frog Rush board", "check", "frog-rush", at_most=8)
        for size in SMALL_PONDS:
            (config := folder / f"{size}.yaml").write_text(f"game: hoppy-trails\nboard: {{size: {size}}}\n")
            timed(f"check of a {size} pond", "check", config, at_most=2.5 if size == "5x4" else None)
        timed(f"replay of {REPLAYED_GAMES:,} random Frog Rush games", "replay", "frog-rush", record, at_most=1.5)
        for game in (name for name in bundled_names() if load(name).game == "own"):
            peak = timed(f"check of {game}", "check", game, at_most=5).peak_megabytes
            report(f"check of {game}, MB", peak, at_most=1000)


if __name__ == "__main__":
    main()
