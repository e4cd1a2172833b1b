"""From a recipe to the bytes of its STL and STEP files. The same recipe always gives the same bytes."""

import importlib
import io
import re
import tempfile
from pathlib import Path

import cadquery as cq
from cadquery import func

from boardgen.media.printing import stl
from boardgen.media.printing.recipes import Recipe

_DEFLECTION, _TURN = 0.04, 0.35  # mm, and radians from one facet to the next
_TIME_STAMP = re.compile(rb"(FILE_NAME\('[^']*',\s*)'[^']*'")
_RUNNING_NUMBER = re.compile(rb"'Open CASCADE STEP translator [0-9.]+ [0-9.]+'")

func.setThreads(1)  # parts are shared among processes, and threads only add to the work


def model(recipe: Recipe) -> cq.Solid:
    module = importlib.import_module(f"{__package__}.{type(recipe).__name__.lower()}")
    solids: list[cq.Solid] = module.make(recipe).Solids()
    if len(solids) != 1:
        raise ValueError(f"it came out as {len(solids)} solids")
    return solids[0]


def stl_bytes(solid: cq.Solid) -> bytes:
    with tempfile.TemporaryDirectory(prefix="boardgen-") as folder:
        path = Path(folder) / "part.stl"
        if not solid.exportStl(str(path), _DEFLECTION, _TURN, relative=False, parallel=False):
            raise OSError(f"cannot write {path}")
        return stl.from_triangles(stl.triangles(path.read_bytes()))


def exported(recipe: Recipe) -> tuple[bytes, bytes]:
    """As BREP, the kernel's own format, in which it waits to be written as STEP; and as STL."""
    solid, brep = model(recipe), io.BytesIO()
    solid.exportBin(brep)
    return brep.getvalue(), stl_bytes(solid)


def step_bytes(brep: bytes) -> bytes:
    with tempfile.TemporaryDirectory(prefix="boardgen-") as folder:
        path = Path(folder) / "part.step"
        cq.Shape.importBin(io.BytesIO(brep)).exportStep(str(path), write_pcurves=False)
        text = path.read_bytes()
    if not text.rstrip().endswith(b"END-ISO-10303-21;"):
        raise OSError(f"cannot write {path}")
    text = _TIME_STAMP.sub(rb"\1'2000-01-01T00:00:00'", text, count=1)
    return _RUNNING_NUMBER.sub(b"'boardgen part'", text)
