"""Binary STL files."""

import io
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from trimesh import Trimesh

_HEADER = b"boardgen, in millimetres".ljust(80)
_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
_NOISE = 1e-7


def load(data: bytes) -> "Trimesh":
    """As a slicer sees it: corners are the same only if they are so in 32 bits."""
    import trimesh

    return trimesh.load_mesh(io.BytesIO(data), file_type="stl")


def triangles(data: bytes) -> NDArray[np.float32]:
    return np.frombuffer(data, _RECORD, offset=len(_HEADER) + 4)["corners"]


def from_triangles(corners: NDArray[np.floating]) -> bytes:
    """Without those that collapse at the pole of a sphere, and in an order that depends on the shape alone."""
    corners = corners.astype(np.float32).reshape(-1, 3)
    points, faces = np.unique(np.where(abs(corners) < _NOISE, 0, corners), axis=0, return_inverse=True)
    faces = faces.reshape(-1, 3)
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    faces = np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
    records = np.zeros(len(faces), _RECORD)
    records["corners"] = ordered = points[faces[np.lexsort(faces.T[::-1])]].astype(float)
    normals = np.cross(ordered[:, 1] - ordered[:, 0], ordered[:, 2] - ordered[:, 0])
    records["normal"] = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30) + 0.0
    return _HEADER + len(records).to_bytes(4, "little") + records.tobytes()
