"""A recipe to the bytes of its STL and STEP files. The same recipe always gives the same bytes."""

import importlib
import re
import tempfile
from pathlib import Path

from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.Interface import Interface_Static
from OCP.Message import Message, Message_Gravity
from OCP.STEPControl import STEPControl_AsIs, STEPControl_Writer
from OCP.StlAPI import StlAPI_Writer

from boardgen.media.printing import stl
from boardgen.media.printing.recipes import Recipe
from boardgen.media.printing.solids.kernel import Solid
from boardgen.media.printing.solids.polyhedron import Polyhedron

_DEFLECTION, _TURN = 0.04, 0.35  # mm, and radians from one facet to the next
_TIME_STAMP = re.compile(rb"(FILE_NAME\('[^']*',\s*)'[^']*'")
_RUNNING_NUMBER = re.compile(rb"'Open CASCADE STEP translator [0-9.]+ [0-9.]+'")

for _printer in Message.DefaultMessenger_s().Printers():  # or every STEP file prints statistics
    _printer.SetTraceLevel(Message_Gravity.Message_Fail)


def model(recipe: Recipe) -> Solid | Polyhedron:
    made: Solid | Polyhedron = importlib.import_module(f"{__package__}.{type(recipe).__name__.lower()}").make(recipe)
    if isinstance(made, Polyhedron):
        return made
    if len(bodies := made.bodies()) != 1:
        raise ValueError(f"it came out as {len(bodies)} solids")
    return bodies[0]


def stl_bytes(solid: Solid | Polyhedron) -> bytes:
    if isinstance(solid, Polyhedron):
        return stl.from_triangles(solid.triangles())
    BRepMesh_IncrementalMesh(solid.shape, _DEFLECTION, False, _TURN, False)
    writer = StlAPI_Writer()
    writer.ASCIIMode = False
    with tempfile.TemporaryDirectory(prefix="boardgen-") as folder:
        path = Path(folder) / "part.stl"
        if not writer.Write(solid.shape, str(path)):
            raise OSError(f"cannot write {path}")
        return stl.from_triangles(stl.triangles(path.read_bytes()))


def step_bytes(solid: Solid | Polyhedron) -> bytes:
    writer = STEPControl_Writer()
    Interface_Static.SetIVal_s("write.surfacecurve.mode", 0)  # each edge once, and not again on each of its faces
    writer.Transfer((solid.solid() if isinstance(solid, Polyhedron) else solid).shape, STEPControl_AsIs)
    with tempfile.TemporaryDirectory(prefix="boardgen-") as folder:
        path = Path(folder) / "part.step"
        writer.Write(str(path))
        text = path.read_bytes()
    if not text.rstrip().endswith(b"END-ISO-10303-21;"):
        raise OSError(f"cannot write {path}")
    text = _TIME_STAMP.sub(rb"\1'2000-01-01T00:00:00'", text, count=1)
    return _RUNNING_NUMBER.sub(b"'boardgen part'", text)
