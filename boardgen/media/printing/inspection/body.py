"""Is it one closed body that lies on the bed?"""

from typing import TYPE_CHECKING

import numpy as np
from manifold3d import Manifold, Mesh64

from boardgen.media.printing.part import Facets

if TYPE_CHECKING:
    from trimesh import Trimesh

_SLIVER = 1e-8  # mm²
_ROUNDING = 1e-3


def manifold(mesh: Facets) -> Manifold:
    return Manifold(Mesh64(np.array(mesh.vertices, dtype=np.float64), np.array(mesh.faces, dtype=np.uint64)))


def body_faults(mesh: "Trimesh") -> list[str]:
    if not (len(mesh.faces) and mesh.is_volume):
        return ["it is not a closed volume"]
    faults = []
    if (bodies := len(manifold(mesh).decompose())) != 1:
        faults.append(f"it is {bodies} bodies")
    if slivers := int((mesh.area_faces < _SLIVER).sum()):
        faults.append(f"{slivers} of its triangles have no area")
    if abs(mesh.bounds[0, 2]) > _ROUNDING:
        faults.append(f"its lowest point is at z = {mesh.bounds[0, 2]:.2f}, not on the bed")
    return faults
