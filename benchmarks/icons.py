"""Make icons drawn at random into figures: each must be sound and stand, or be refused with a reason.

python -m benchmarks.icons [COUNT [SEED [SHEET.png]]]
python -m benchmarks.icons build: what a photo and three icons add to a first build
"""

import math
import random
import resource
import sys
import tempfile
from pathlib import Path

import numpy as np
import shapely
from trimesh import Trimesh

import boardgen
from benchmarks.harness import BOARDGEN, only_compiled_code, report, run
from boardgen.games import game_of
from boardgen.media.printing import stl
from boardgen.media.printing.plan.pieces import plan_piece
from boardgen.media.printing.plan.planned import Style
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.recipes import Slab
from boardgen.media.printing.worker import Failure, make
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint
from boardgen.media.render.to_pdf import png
from boardgen.theme.icon_set import icon_names
from tests.theme.pictures import photo

_OWN_ART = """theme: {frog: rocket, flower: star, log: meteor, pond: {name: galaxy}}
players: [{name: Mia, art: mia.jpg}, {name: Tom}]"""
_LEAST_TILT = 20.0
_COLUMNS, _CELL = 20, (24.0, 33.0)


def tilt(mesh: Trimesh) -> float:
    """The degrees that a figure, printed flat and stood on its edge, can be tipped any way and still right itself."""
    floor = mesh.bounds[0, 1]
    foot = shapely.MultiPoint(mesh.vertices[mesh.vertices[:, 1] < floor + 0.01][:, [0, 2]]).convex_hull
    x, y, z = mesh.center_mass
    if foot.area == 0 or not foot.contains(below := shapely.Point(x, z)):
        return 0.0
    return math.degrees(math.atan2(foot.exterior.distance(below), y - floor))


def figure_of(name: str) -> tuple[str, list[Item]]:
    """`sound`, or what is wrong; and its picture."""
    try:
        layout = boardgen.loads(f'game: hoppy-trails\nplayers: [{{art: "{name}"}}, {{}}]')
    except boardgen.ConfigError as error:
        return f"refused: {error.faults[0].cause}", []
    table = game_of(layout).table(layout)
    recipe = plan_piece(table.piece("frog", 0), Style(table, Sizes.of(layout.grid, layout.kit), layout.printer)).recipe
    assert isinstance(recipe, Slab)
    if isinstance(made := make(recipe), Failure):
        result = f"FAULTY: {made.cause}"
    else:
        degrees = tilt(stl.load(made.stl))
        result = "sound" if degrees >= _LEAST_TILT else f"FAULTY: falls over at {degrees:.0f}°"
    return result, [Paint(recipe.outline, INK if result == "sound" else "#C2270B"), Paint(recipe.pictures, WHITE)]


def main(many: str = "200", seed: str = "0", sheet: str = "") -> int:
    count, results, items = int(many), [], list[Item]()
    for index, name in enumerate(random.Random(int(seed)).sample(icon_names(), count)):
        result, picture = figure_of(name)
        results.append(result)
        if result != "sound":
            print(f"{name}: {result}", flush=True)
        x, y = np.multiply(_CELL, (index % _COLUMNS + 0.5, -(index // _COLUMNS) - 0.85))
        items.append(Figure((*picture, Label(name[:16], 0, -2.2, 2.4))).at(x, y))
    if sheet:
        bounds = (0, -math.ceil(count / _COLUMNS) * _CELL[1], _COLUMNS * _CELL[0], 0)
        Path(sheet).write_bytes(png(Figure(tuple(items), bounds).scaled(4)))
    report("icons that give a sound standing figure, %", 100 * results.count("sound") / count, at_least=95)
    return int(any(result.startswith("FAULTY") for result in results))


def _cpu_seconds(command: list[str], env: dict[str, str] | None = None) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run(command, env)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def added_to_a_build() -> None:
    """Own art also makes some pieces plainer, and so quicker. `show` does the tracing alone."""
    yardstick = _cpu_seconds([sys.executable, "-c", "import cadquery"])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "mia.jpg").write_bytes(photo(size=(3000, 4000)))
        for verb, *flags in (["show"], ["build", "--workers", "1", "-o", str(folder / "kit")]):
            seconds = []
            for looks in ("", _OWN_ART):
                (config := folder / "game.yaml").write_text(f"game: hoppy-trails\n{looks}")
                seconds.append(_cpu_seconds([*BOARDGEN, verb, str(config), *flags], only_compiled_code(folder)))
            stock, own = seconds
            added, detail = (own - stock) / yardstick, f"{own:.1f} less {stock:.1f}, against {yardstick:.1f} CPU s"
            report(f"what own art adds to {verb} / import cadquery", added, at_most=1, detail=detail)


if __name__ == "__main__":
    arguments = sys.argv[1:]
    if arguments == ["build"]:
        added_to_a_build()
    else:
        sys.exit(main(*arguments))
