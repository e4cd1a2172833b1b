"""A 5×5 grid module to STL: ours, OpenSCAD's and a `cqgridfinity` baseplate.

Needs `openscad`, and `pip install cqgridfinity`, either here or for the Python named by GRIDFINITY_PYTHON.
Neither Python model is charged for its imports, and OpenSCAD is not charged for its start-up.
"""

import os
import sys
import tempfile
from pathlib import Path

import trimesh

from benchmarks.harness import median_seconds, report, run
from boardgen.core.board import Cell, rectangle
from boardgen.games.loading import load
from boardgen.media.printing.plan.board.cells import Pattern, corner, middle, straight_edges
from boardgen.media.printing.plan.board.parts import module
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.solids.export import model, stl_bytes

_GRIDFINITY = """
import statistics, sys, time
from cqgridfinity import GridfinityBaseplate

def once():
    started = time.perf_counter()
    GridfinityBaseplate(5, 5).render().val().exportStl(sys.argv[1], 0.04, 0.35, relative=False)
    return time.perf_counter() - started

print(statistics.median(once() for _ in range(3)))
"""


def main() -> None:
    stock = load("hoppy-trails")
    sizes = Sizes.of(stock.grid, stock.kit)
    cells = frozenset(rectangle(Cell(0, 0), Cell(4, 4)))
    hooks = (("hook", corner(crossing)) for crossing in straight_edges(cells))
    pattern = Pattern.of([*hooks, *(("space", middle(cell)) for cell in cells)])
    with tempfile.TemporaryDirectory() as name:
        ours, theirs, empty = (Path(name) / each for each in ("ours.stl", "theirs.stl", "empty.scad"))
        seconds = median_seconds(lambda: ours.write_bytes(stl_bytes(model(module(pattern, sizes, "A")))))
        print(f"our module: {seconds:.2f} s")

        empty.write_text("cube(1);")
        start_up = median_seconds(lambda: run(["openscad", "-o", theirs, empty]))
        scad = median_seconds(lambda: run(["openscad", "-o", theirs, Path(__file__).with_suffix(".scad")])) - start_up
        volumes = [trimesh.load_mesh(each).volume for each in (ours, theirs)]
        if abs(volumes[0] / volumes[1] - 1) > 0.01:
            raise SystemExit(f"The two models differ: {volumes[0]:.0f} and {volumes[1]:.0f} mm³.")
        report("times as fast as OpenSCAD", scad / seconds, at_least=2, detail=f"{scad:.2f} s")

        baseplate = float(run([os.environ.get("GRIDFINITY_PYTHON", sys.executable), "-c", _GRIDFINITY, theirs]).stdout)
        report("times as fast as cqgridfinity", baseplate / seconds, at_least=4, detail=f"{baseplate:.2f} s")


if __name__ == "__main__":
    main()
