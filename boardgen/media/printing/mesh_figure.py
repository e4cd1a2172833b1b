"""A maker's 3D model, scaled and stood on a base. No CAD makes it, so it has no STEP file."""

import math
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold

from boardgen.core.errors import InputError
from boardgen.core.theme import File
from boardgen.media.printing import stl
from boardgen.media.printing.standards import LEAST_WALL
from boardgen.runtime.cache import Memo
from boardgen.theme.art.meshes import solid_of

BASE_HEIGHT = 2.0
_LEAST_BASE = 0.7  # of the figure's greatest width: any more would hide a tile's arrows
_RIM, _SEGMENTS = 0.6, 64
_NOTCH, _NOTCH_DEGREES = 1.6, 40
_SINKING = (0.3, 0.6, 1.0, 1.5, 2.0, 3.0)  # into the base, tried in turn
_NECK = 12.0  # mm² where it meets the base
_TOLERANCES = (0.005, 0.02, 0.05)
_NUDGE = 2e-3
_TIP = 10  # layers: any point is thin for a few
_FIGURES = Memo(
    "mesh figures",
    ("media/printing/mesh_figure.py", "media/printing/inspection/*.py", "theme/art/meshes.py", "runtime/meshes.py"),
    ("manifold3d", "trimesh"),
)


@dataclass(frozen=True)
class MeshFigure:
    """Upright, as it is printed, with the middle of its base at the origin."""

    stl: bytes
    bounds: tuple[float, float, float, float, float]
    """Left, front, right, back and top."""
    needs_supports: bool
    is_frail: bool
    """Whether some of it is thinner than any other part may be."""


def mesh_figure(file: File, width: float, height: float, lean: float, notches: int = 0) -> MeshFigure:
    """As large as fits this width, any way round, and height. It stays up on a table that is tilted by `lean`.

    Notches in the front of its base tell apart the seats that share a model.
    """
    sizes = width, height, lean, notches
    return _FIGURES.remembered((file.digest, *sizes), lambda: _inspected(file, _stood(file, *sizes)))


def _stood(file: File, width: float, height: float, lean: float, notches: int) -> Manifold:
    solid, rim = solid_of(file), _RIM + (_NOTCH if notches else 0)
    left, front, _, right, back, top = solid.bounding_box()
    solid = solid.translate((-(left + right) / 2, -(front + back) / 2, 0))
    scale = min((width / 2 - rim) / _reach(solid), (height - BASE_HEIGHT + _SINKING[0]) / top)
    solid = solid.scale((scale,) * 3)
    # A model that ends in a point or a curve is sunk until it is held.
    depths = [depth for depth in _SINKING if depth < scale * top / 3] or [scale * top / 3]
    sunk = next((depth for depth in depths if solid.slice(depth).area() >= _NECK), depths[-1])
    solid = solid.translate((0, 0, BASE_HEIGHT - sunk)).trim_by_plane((0, 0, 1), BASE_HEIGHT / 4)
    x, y, z = stl.load(_stl(solid)).center_mass
    feet = _reach(solid.trim_by_plane((0, 0, -1), -BASE_HEIGHT))
    radius = min(width / 2, max(_LEAST_BASE * width / 2, feet + rim, math.hypot(x, y) + z * math.tan(lean) + _RIM))
    base = Manifold.cylinder(BASE_HEIGHT, radius, radius - _RIM / 2, _SEGMENTS)
    notch = Manifold.cylinder(3 * BASE_HEIGHT, _NOTCH, _NOTCH, 4).translate((0, -radius, -BASE_HEIGHT))
    for number in range(notches):
        base -= notch.rotate((0, 0, (number - (notches - 1) / 2) * _NOTCH_DEGREES))
    return solid + base


def _reach(solid: Manifold) -> float:
    return float(np.hypot(*np.array(solid.to_mesh64().vert_properties)[:, :2].T).max())


def _inspected(file: File, solid: Manifold) -> MeshFigure:
    from boardgen.media.printing.inspection import shape

    solid = max(solid.decompose(), key=lambda body: body.volume())
    for tolerance in _TOLERANCES:  # STL's rounding can collapse the smallest triangles
        data = _stl(solid.as_original().simplify(tolerance))
        if not (faults := shape.body_faults(mesh := stl.load(data))):
            layers = shape.Layers(mesh)
            (left, front, _), (right, back, top) = mesh.bounds.tolist()
            needs_supports = bool(shape.mid_air_faults(layers) or shape.overhang_faults(mesh, layers))
            spikes = sum(any(island.area() < LEAST_WALL**2 for island in layer.decompose()) for layer in layers.slices)
            is_frail = spikes > _TIP or bool(shape.thin_faults(layers))
            return MeshFigure(data, (left, front, right, back, top), needs_supports, is_frail)
    raise InputError(
        f"{file.name} cannot be made into a figure: {faults[0]}.\n    Repair or remesh it, and export it again."
    )


def _stl(solid: Manifold) -> bytes:
    import trimesh

    mesh = solid.to_mesh64()
    points, faces = np.array(mesh.vert_properties), np.array(mesh.tri_verts, np.int64)
    # Where a solid touches itself along an edge, STL would weld the two sides. So each is drawn back a little.
    _, place, twins = np.unique(points.astype(np.float32), axis=0, return_inverse=True, return_counts=True)
    inward = np.zeros_like(points)
    np.add.at(inward, faces, points[faces].mean(axis=1, keepdims=True) - points[faces])
    touching = twins[place] > 1
    points[touching] += (
        _NUDGE * inward[touching] / np.maximum(np.linalg.norm(inward[touching], axis=1), _NUDGE)[:, None]
    )
    # A triangle whose corners lie on one line is given a hair's breadth. Only the bottom must stay where it is.
    flat = trimesh.triangles.area(points.astype(np.float32)[faces]) < _NUDGE**2
    loose = np.unique(faces[flat])
    points[loose] += _NUDGE * np.random.default_rng(0).uniform(-1, 1, (len(loose), 3)) * (points[loose, 2:] > 0)
    return stl.from_triangles(points[faces])
