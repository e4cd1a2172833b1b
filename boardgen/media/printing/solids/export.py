"""The kernel's solids as STL and STEP files. The same solid always gives the same bytes."""

import re
import tempfile
from pathlib import Path

from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.Interface import Interface_Static
from OCP.Message import Message, Message_Gravity
from OCP.STEPControl import STEPControl_AsIs, STEPControl_Writer
from OCP.StlAPI import StlAPI_Writer
from OCP.TopoDS import TopoDS_Shape

from boardgen.media.printing import stl

_DEFLECTION, _TURN = 0.04, 0.35  # mm, and radians from one facet to the next
_TIME_STAMP = re.compile(rb"(FILE_NAME\('[^']*',\s*)'[^']*'")
_RUNNING_NUMBER = re.compile(rb"'Open CASCADE STEP translator [0-9.]+ [0-9.]+'")

for _printer in Message.DefaultMessenger_s().Printers():  # or every STEP file prints statistics
    _printer.SetTraceLevel(Message_Gravity.Message_Fail)


def stl_bytes(shape: TopoDS_Shape) -> bytes:
    BRepMesh_IncrementalMesh(shape, _DEFLECTION, False, _TURN, False)
    writer = StlAPI_Writer()
    writer.ASCIIMode = False
    with tempfile.TemporaryDirectory(prefix="boardgen-") as folder:
        path = Path(folder) / "part.stl"
        if not writer.Write(shape, str(path)):
            raise OSError(f"cannot write {path}")
        return stl.from_triangles(stl.triangles(path.read_bytes()))


def step_bytes(shape: TopoDS_Shape) -> bytes:
    writer = STEPControl_Writer()
    Interface_Static.SetIVal_s("write.surfacecurve.mode", 0)  # each edge once, and not again on each of its faces
    writer.Transfer(shape, STEPControl_AsIs)
    with tempfile.TemporaryDirectory(prefix="boardgen-") as folder:
        path = Path(folder) / "part.step"
        writer.Write(str(path))
        text = path.read_bytes()
    if not text.rstrip().endswith(b"END-ISO-10303-21;"):
        raise OSError(f"cannot write {path}")
    text = _TIME_STAMP.sub(rb"\1'2000-01-01T00:00:00'", text, count=1)
    return _RUNNING_NUMBER.sub(b"'boardgen part'", text)
