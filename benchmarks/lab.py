"""`tune` as a whole command, against importing CadQuery: `python -m benchmarks.lab`."""

import tempfile
from pathlib import Path

from benchmarks.harness import BOARDGEN, against_import, compile_everything, run

LOPSIDED = """
game: hoppy-trails
players:
  - {name: Pip, start: D1, home: D6}
  - {name: Moss, start: G10, home: G1}
"""


def main() -> None:
    compile_everything()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "config.yaml")
        path.write_text(LOPSIDED)
        tune = [*BOARDGEN, "tune", path, "-o", Path(folder, "mended.yaml"), "--force"]
        against_import("tune a 10×10 pond", (run([*tune, "--seed", seed]) for seed in "012"), at_most=40)


if __name__ == "__main__":
    main()
