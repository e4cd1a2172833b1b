"""The largest input that each limit allows must work, under a cap on time and memory.

python -m benchmarks.largest [hoppy-trails] [frog-rush] [own] [photo] [mesh]
"""

import functools
import io
import json
import math
import random
import sys
import tempfile
from pathlib import Path

import numpy as np
import trimesh
from manifold3d import CrossSection, Manifold
from PIL import Image

from benchmarks import features
from benchmarks.harness import BOARDGEN, capped, compile_everything, import_seconds, only_compiled_code, report, run

SECONDS, MEGABYTES = 120, 2000

_TILES = ("straight", "turn", "any", "left", "right")
_NAMES = [{"name": f"{'Wilhelmina ' * 4:.39}{seat}"} for seat in range(4)]
_ROUTES = [{"from": start, "to": home} for start, home in ("ad", "bc", "cb", "da")]
_SHARED = {"title": f"{'The Great Pond ' * 6:.80}", "grid": {"pitch": 60}, "house_rules": ["word " * 200] * 200}
LARGEST = {
    "hoppy-trails": {
        "board": {"size": "26x26", "logs": [f"{column}{row}" for column in "CFILORUX" for row in range(3, 25, 3)]},
        "players": _NAMES,
        "spinner": ([tile + flower for tile in _TILES for flower in ("", "+flower")] * 3)[:24],
        "rules": {
            "max_turns": 10_000,
            "starting_flowers": 99,
            "leaps": {far: min(99, 4 * far) for far in range(1, 26)},
        },
        "supply": dict.fromkeys((*_TILES, "leap", "flower"), 500),
    },
    "frog-rush": {
        "board": {
            "map": [mark * 26 for mark in f"BRS{'~' * 20}SRB"],
            "banks": {"a": ["A1:L3"], "b": ["O1:Z3"], "c": ["A24:L26"], "d": ["O24:Z26"]},
        },
        "players": [name | route for name, route in zip(_NAMES, _ROUTES, strict=True)],
        "die": [1, 2, 3, 4, 5, 6, "leapfrog", "stork"] * 3,
        "rules": {"max_turns": 10_000, "hop_share": True, "stork_escape": True},
    },
    "own": features.race(features.LARGE, random.Random(0))
    | {
        "board": {"size": "26x26", "track": features.winding_track(26, 26)},
        "players": _NAMES,
        "die": [*range(1, 13), *range(2, 13), "clock"],
        "cards": [{"text": f"{number} {'word ' * 40}"[:200], "points": 1, "count": 3} for number in range(32)],
        "clock": {"name": "volcano", "ticks": 40},
    },
}


def game(name: str, folder: Path) -> list[str | Path]:
    (folder / "largest.json").write_text(json.dumps({"game": name} | _SHARED | LARGEST[name]))
    return ["build", folder / "largest.json", "-o", folder / "kit", "--force"]


def photo(folder: Path) -> list[str | Path]:
    """Of 250 megapixels."""
    job = features.job_for("trace", features.USUAL)
    (folder / "photo.json").write_text(json.dumps(job.config))
    for name, content in job.files.items():
        Image.open(io.BytesIO(content)).resize((13_600, 18_300), Image.Resampling.NEAREST).save(folder / name)
    return ["show", folder / "photo.json"]


def mesh(folder: Path) -> list[str | Path]:
    """A grid of nearly a million triangles, most of them in its rounded corners."""
    pocket = Manifold.extrude(CrossSection.square((19, 19)).offset(5, quality=2400), 4).translate((6.5, 6.5, 2))
    space = (Manifold.cube((32, 32, 5)) - pocket).to_mesh()
    triangles = space.vert_properties[space.tri_verts]
    side = math.isqrt(1_000_000 // len(triangles))
    grid = np.concatenate([triangles + np.array((32 * x, 32 * y, 0)) for x in range(side) for y in range(side)])
    trimesh.Trimesh(**trimesh.triangles.to_kwargs(grid), process=False).export(folder / "grid.stl")
    return ["measure", folder / "grid.stl"]


JOBS = {name: functools.partial(game, name) for name in LARGEST} | {"photo": photo, "mesh": mesh}


def main(names: list[str]) -> None:
    compile_everything()
    yardstick = import_seconds()
    for name in names or JOBS:
        with tempfile.TemporaryDirectory() as folder:
            command = capped([*BOARDGEN, *JOBS[name](Path(folder))], SECONDS, MEGABYTES)
            done = run(command, only_compiled_code(Path(folder)))
        detail = f"{done.seconds:.1f} s; {done.cpu_seconds:.1f} CPU s; {done.peak_megabytes:.0f} MB"
        report(f"the largest {name} / import cadquery", done.seconds / yardstick, detail=detail)


if __name__ == "__main__":
    main(sys.argv[1:])
