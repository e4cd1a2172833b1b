"""A maker's 3D model as one upright solid, and its outline from the front."""

import contextlib
import functools
from collections.abc import Iterator

import numpy as np
from manifold3d import Manifold, ManifoldError, Mesh64, OpType
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from boardgen.core.errors import BadValueError
from boardgen.core.theme import TRACING, File
from boardgen.runtime.meshes import STL_RECORD, Y_UP, Triangles, triangles_in

_SIZE = 30.0  # about a figure's, so that the tolerances below are in its millimetres
_WELD, _DETAIL, _THINNEST = 1e-5, 0.015, 0.01
_SPECK = 0.01  # of the volume
_ON_THE_GROUND = 0.3
_PIXELS, _MARGIN = 400, 8
_REPAIR = "Repair it in your slicer or modelling program, and export it again."


@functools.lru_cache(maxsize=4)
def solid_of(file: File) -> Manifold:
    """Standing on z = 0, and of no particular size. Raises BadValueError if it is damaged, open or in pieces."""
    triangles = _upright(file).astype(np.float64)
    if np.ptp(triangles, axis=(0, 1)).min() <= _THINNEST / _SIZE * triangles.max():
        raise BadValueError("the mesh is flat", "Give it some thickness, or use a picture.")
    triangles *= _SIZE / triangles.max()
    # Shells may overlap, or be inside out. A hollow's inner shell is filled.
    whole = Manifold.batch_boolean(list(_shells(_closed(triangles))), OpType.Add)
    if whole.volume() < _THINNEST:
        raise BadValueError("the mesh encloses nothing", _REPAIR)
    bodies = [body for body in whole.decompose() if body.volume() > _SPECK * whole.volume()]
    ground = min((body.bounding_box()[2] for body in bodies), default=0)
    if not bodies or any(body.bounding_box()[2] > ground + _ON_THE_GROUND for body in bodies):
        raise BadValueError("the mesh is in pieces that do not touch", "Join them, or export the figure alone.")
    return Manifold.batch_boolean(bodies, OpType.Add).translate((0, 0, -ground)).as_original().simplify(_DETAIL)


def as_stl(file: File) -> bytes:
    """Its triangles and nothing else, which give the same solid."""
    triangles = _upright(file)
    records = np.zeros(len(triangles), STL_RECORD)
    records["corners"] = triangles
    header = TRACING + f'data-stands-for="{file.identity}"'.encode()
    return header.ljust(80) + len(records).to_bytes(4, "little") + records.tobytes()


def _upright(file: File) -> NDArray[np.float32]:
    """In an STL's precision, whatever the file's."""
    triangles = triangles_in(file.data, file.suffix)
    if file.suffix == ".obj" and triangles.any():  # modelling programs often write it with y up
        triangles = triangles * (_SIZE / triangles.max())
        turned = triangles @ Y_UP
        triangles = max(triangles, turned - turned.min(axis=(0, 1)), key=_footing)
    return triangles.astype(np.float32)


def silhouette(file: File) -> NDArray[np.bool_]:
    """From the front, or from the side if that shows much more, with row 0 on top."""
    mesh = solid_of(file).to_mesh64()
    points = np.array(mesh.vert_properties)
    width, depth, _ = np.ptp(points, axis=0)
    points = points[:, [int(depth > 1.3 * width), 2]] * (1, -1)
    points = (points - points.min(axis=0)) * (_PIXELS / np.ptp(points, axis=0).max()) + _MARGIN
    image = Image.new("1", tuple((points.max(axis=0) + _MARGIN).astype(int).tolist()))
    draw = ImageDraw.Draw(image)
    for corners in points[np.array(mesh.tri_verts)].reshape(-1, 6).tolist():
        draw.polygon(corners, fill=1)
    return np.array(image)


def _footing(triangles: Triangles) -> tuple[float, float]:
    """The area on which it would stand, and failing that, its height."""
    level = triangles[triangles[:, :, 2].max(axis=1) < _THINNEST]
    area = np.abs(np.cross(level[:, 1] - level[:, 0], level[:, 2] - level[:, 0])[:, 2]).sum() / 2
    return round(float(area) / _SIZE), float(triangles[:, :, 2].max())


def _closed(triangles: Triangles) -> Manifold:
    import trimesh

    corners = triangles.reshape(-1, 3)
    first, place = trimesh.grouping.unique_rows(np.rint(corners / _WELD).astype(np.int64))
    faces = place.reshape(-1, 3)
    mesh = trimesh.Trimesh(corners[first], faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)], process=False)
    _, uses = np.unique(mesh.edges_sorted @ np.array([len(first), 1]), return_counts=True)
    if loose := int((uses % 2).sum()):
        raise BadValueError(f"the mesh is open: {loose:,} of its edges border a hole", _REPAIR)
    with contextlib.suppress(ManifoldError):
        return _solid(mesh.vertices, mesh.faces)
    # Each face is a node as it is and another turned over, linked to the neighbours that then agree with it.
    count, pairs = len(mesh.faces), trimesh.grouping.group_rows(mesh.edges_sorted, require_count=2).reshape(-1, 2)
    clash = mesh.edges[pairs[:, 0], 0] == mesh.edges[pairs[:, 1], 0]
    one, other = (pairs // 3).T
    links = np.vstack([np.c_[one, other + count * clash], np.c_[one + count, other + count * ~clash]])
    sides = trimesh.graph.connected_component_labels(links, 2 * count).reshape(2, count, 1)
    try:
        return _solid(mesh.vertices, np.where(sides[0] > sides[1], mesh.faces[:, ::-1], mesh.faces))
    except ManifoldError:
        raise BadValueError("the mesh is not a closed solid", _REPAIR) from None


def _shells(solid: Manifold) -> Iterator[Manifold]:
    """Each closed surface, facing outwards. `decompose` would leave a hollow with the surface round it."""
    import trimesh

    mesh = solid.to_mesh64()
    points, faces = np.array(mesh.vert_properties), np.array(mesh.tri_verts, np.int64)
    labels = trimesh.graph.connected_component_labels(trimesh.geometry.faces_to_edges(faces), len(points))[faces[:, 0]]
    for group in trimesh.grouping.group(labels):
        used, own = np.unique(faces[group], return_inverse=True)
        shell = _solid(points[used], own.reshape(-1, 3))
        yield shell if shell.volume() > 0 else _solid(points[used], own.reshape(-1, 3)[:, ::-1])


def _solid(vertices: NDArray[np.float64], faces: NDArray[np.integer]) -> Manifold:
    return Manifold(Mesh64(np.array(vertices, np.float64, order="C"), np.array(faces, np.uint64, order="C")))
