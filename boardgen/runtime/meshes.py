"""Reads a stranger's STL, OBJ or 3MF as bare triangles in millimetres, within limits.

trimesh is not used here: it cannot stop at a limit, and it logs tracebacks for damaged files.
"""

import io
import math
import re
import stat
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

import numpy as np
from manifold3d import triangulate
from numpy.typing import NDArray

from boardgen.core.errors import BadValueError
from boardgen.core.theme import MESH_SUFFIXES

Triangles = NDArray[np.float64]

MAX_MEGABYTES = 100
MAX_TRIANGLES = 1_000_000
MAX_COPIES = 10_000
MAX_MILLIMETRES = 2000
Y_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
"""Stands up triangles that were modelled with y up."""

_MEGABYTE = 2**20
_MAX_NESTING = 20
_MAX_CORNERS = 10_000
_STL_HEADER = 84
STL_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
_NOT_TEXT = bytes([0, *range(128, 256)])  # names and comments may be in any encoding; the numbers are ASCII
_UNITS = {"micron": 0.001, "millimeter": 1.0, "centimeter": 10.0, "inch": 25.4, "foot": 304.8, "meter": 1000.0}
_LESS = "Export less of it, or a coarser mesh."
_AGAIN = "Export it again as STL, 3MF or OBJ."


def read_triangles(path: Path) -> Triangles:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadValueError("this is not a file", "Name an STL, 3MF or OBJ file.")
        if path.suffix.lower() not in MESH_SUFFIXES:
            raise BadValueError("its name does not end in .stl, .3mf or .obj", _AGAIN)
        _limit(status.st_size / _MEGABYTE, MAX_MEGABYTES, "MiB")
        data = path.read_bytes()
    except OSError as error:
        raise BadValueError(f"cannot be read ({error.strerror})", "Check the file's name.") from error
    triangles = triangles_in(data, path.suffix)
    _limit(triangles.max(), MAX_MILLIMETRES, "mm across", "Export it in millimetres.")
    return triangles


def triangles_in(data: bytes, suffix: str) -> Triangles:
    """Moved so that the corner of their bounding box is at the origin."""
    _limit(len(data) / _MEGABYTE, MAX_MEGABYTES, "MiB")
    kind = suffix.lower().removeprefix(".")
    damaged = BadValueError(f"this is not a readable {kind.upper()} file", _AGAIN)
    try:
        with np.errstate(all="ignore"):
            triangles = {"stl": _read_stl, "obj": _read_obj, "3mf": _read_3mf}[kind](data)
    except BadValueError:
        raise
    except (
        ValueError, LookupError, TypeError, OverflowError, EOFError, OSError, RuntimeError,
        zipfile.BadZipFile, zlib.error, expat.ExpatError,
    ) as error:  # fmt: skip
        raise damaged from error
    if not len(triangles) or triangles.shape[1:] != (3, 3) or not np.isfinite(triangles).all():
        raise damaged
    _limit(len(triangles), MAX_TRIANGLES, "triangles")
    return triangles - triangles.min(axis=(0, 1))


def _limit(amount: float, limit: int, unit: str, fix: str = _LESS) -> None:
    if amount > limit:
        raise BadValueError(f"the mesh is past the limit of {limit:,} {unit}", fix)


def _read_stl(data: bytes) -> Triangles:
    count = int.from_bytes(data[_STL_HEADER - 4 : _STL_HEADER], "little")
    room, spare = divmod(len(data) - _STL_HEADER, STL_RECORD.itemsize)
    # Only its length tells a binary file, since many begin with "solid" as text files do.
    if count <= room:
        if not count and not spare:  # a program that writes as it goes may never fill it in
            count = room
        _limit(count, MAX_TRIANGLES, "triangles")
        return np.frombuffer(data, STL_RECORD, count, _STL_HEADER)["corners"].astype(np.float64)
    text = data.translate(None, _NOT_TEXT).lower()
    _limit(text.count(b"vertex") / 3, MAX_TRIANGLES, "triangles")
    if not re.search(rb"end\s*solid", text):
        raise ValueError("cut short")
    corners = re.finditer(rb"vertex\s+(\S+)\s+(\S+)\s+(\S+)\s+(?=vertex|end\s*loop)", text)
    return np.fromiter((float(number) for corner in corners for number in corner.groups()), float).reshape(-1, 3, 3)


def _read_obj(data: bytes) -> Triangles:
    text = data.translate(None, _NOT_TEXT)
    _limit(text.count(b"\nf "), MAX_TRIANGLES, "triangles")
    vertices: list[tuple[float, float, float]] = []
    faces: list[list[int]] = []
    for line in re.finditer(rb"^[ \t]*([vf])[ \t]([^#\n]*)", re.sub(rb"\\\r?\n", b" ", text), re.MULTILINE):
        words = line[2].split(maxsplit=_MAX_CORNERS)
        if line[1] == b"v":
            vertices.append((float(words[0]), float(words[1]), float(words[2])))
            _limit(len(vertices), 3 * MAX_TRIANGLES, "vertices")
            continue
        _limit(len(words), _MAX_CORNERS, "corners to a face")
        numbers = [int(word.partition(b"/")[0]) for word in words]
        corners = [number - 1 if number > 0 else len(vertices) + number for number in numbers]
        faces += [corners] if len(corners) == 3 else _triangulated(corners, vertices)
        _limit(len(faces), MAX_TRIANGLES, "triangles")
    return np.array(vertices)[np.array(faces, np.uint32)]


def _triangulated(corners: list[int], vertices: list[tuple[float, float, float]]) -> list[list[int]]:
    """The top of a grid is concave, so a plain fan of triangles would roof its pockets."""
    points = np.array([vertices[corner] for corner in corners])
    if not np.isfinite(points).all():
        raise ValueError("not a place")
    points -= points[0]
    moments = points[:-1].T @ points[1:]
    normal = (moments - moments.T)[[1, 2, 0], [2, 0, 1]]
    axis = int(np.abs(normal).argmax())
    flat = points[:, [(axis + 1) % 3, (axis + 2) % 3]] * (math.copysign(1, normal[axis]), 1)
    return [[corners[index] for index in triangle] for triangle in triangulate([flat]).tolist()]


_Key = tuple[str, str]
"""A model file in the package, and an object's id in it. The id "" is the file's build."""


@dataclass
class _Object:
    vertices: list[tuple[float, float, float]] = field(default_factory=list)
    faces: list[tuple[int, int, int]] = field(default_factory=list)
    children: list[tuple[_Key, NDArray[np.float64]]] = field(default_factory=list)


def _read_3mf(data: bytes) -> Triangles:
    """Nested components multiply, so that a few bytes could exhaust memory: they are counted before being made."""
    objects: dict[_Key, _Object] = {}
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        models = [entry for entry in package.infolist() if entry.filename.lower().endswith(".model")]
        _limit(sum(entry.file_size for entry in models) / _MEGABYTE, MAX_MEGABYTES, "MiB, unpacked")
        texts = {}
        for entry in models:
            with package.open(entry) as member:
                texts[entry.filename] = member.read(entry.file_size)
    _limit(sum(text.count(b"<triangle ") for text in texts.values()), MAX_TRIANGLES, "triangles")
    for name, text in texts.items():
        _parse_model(name, text, objects)
    waiting = [(key, np.eye(4), 0) for key in objects if not key[1]]
    copies: list[tuple[_Key, NDArray[np.float64]]] = []
    while waiting:
        key, placement, nesting = waiting.pop()
        copies.append((key, placement))
        _limit(nesting, _MAX_NESTING, "levels of nested objects")
        _limit(len(copies) + len(waiting) + len(objects[key].children), MAX_COPIES, "objects")
        waiting += [(child, matrix @ placement, nesting + 1) for child, matrix in objects[key].children]
    _limit(sum(len(objects[key].faces) for key, _ in copies), MAX_TRIANGLES, "triangles")
    meshes = {
        key: np.array(found.vertices)[np.array(found.faces, np.uint32)] for key, found in objects.items() if found.faces
    }
    return np.concatenate([meshes[key] @ matrix[:3, :3] + matrix[3, :3] for key, matrix in copies if key in meshes])


def _parse_model(name: str, text: bytes, objects: dict[_Key, _Object]) -> None:
    current, unit = _Object(), 1.0

    def start(tag: str, values: dict[str, str]) -> None:
        nonlocal current, unit
        match tag.rpartition(":")[2]:
            case "vertex":
                current.vertices.append((float(values["x"]), float(values["y"]), float(values["z"])))
            case "triangle":
                current.faces.append((int(values["v1"]), int(values["v2"]), int(values["v3"])))
            case "model":
                unit = _UNITS[values.get("unit", "millimeter")]
            case "object" | "build":
                _limit(len(objects), MAX_COPIES, "objects")
                current = objects[name, values.get("id", "")] = _Object()
            case "component" | "item" as role:
                _limit(len(current.children), MAX_COPIES, "objects")
                matrix = np.eye(4)
                if "transform" in values:
                    matrix[:, :3] = np.array(values["transform"].split(), float).reshape(4, 3)
                matrix[:, :3] *= unit if role == "item" else 1.0
                # Bambu Studio keeps each object in a file of its own.
                file = next((value for key, value in values.items() if key.endswith(":path")), name)
                current.children.append(((file.lstrip("/"), values["objectid"]), matrix))

    def refuse_doctype(*_: object) -> None:
        raise ValueError("3MF forbids a DTD")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse_doctype
    parser.Parse(text, True)
