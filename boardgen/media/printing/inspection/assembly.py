"""Does each part fit the printer, does the set-up game go together, and does it pack into its box?"""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from manifold3d import Manifold, Mesh64

from boardgen.media.printing.part import Facets, Matrix, Part, moved
from boardgen.media.printing.plan.sizes import Bed

_TOUCHING = 1e-3  # mm
_LEAST_CLASH = 0.05  # mm³, which is more than 32-bit corners can cause


def manifold(mesh: Facets) -> Manifold:
    return Manifold(Mesh64(np.array(mesh.vertices, dtype=np.float64), np.array(mesh.faces, dtype=np.uint64)))


def bed_faults(mesh: Facets, bed: Bed) -> list[str]:
    width, depth, height = mesh.extents
    if bed.fits(width, depth) and height <= bed.height + _TOUCHING:
        return []
    return [f"at {width:.1f}×{depth:.1f}×{height:.1f} mm it does not fit the printer"]


def clash_faults(parts: Sequence[Part]) -> list[str]:
    """No two parts may intersect, on the table or in the box."""
    solids = {part: manifold(part.mesh) for part in parts}
    on_table = _clashes([(part, place) for part in parts for place in part.placements], solids)
    in_box = _clashes([(part, place) for part in parts for place in part.packed], solids)
    return on_table + [f"in the box, {fault}" for fault in in_box]


def _clashes(copies: Sequence[tuple[Part, Matrix]], solids: Mapping[Part, Manifold]) -> list[str]:
    if not copies:
        return []
    corners = np.array([moved(np.array([*product(*part.mesh.bounds.T)]), placement) for part, placement in copies])
    lows, highs = corners.min(axis=1) + _TOUCHING, corners.max(axis=1) - _TOUCHING
    seen, faults = set(), []
    for index, (part, placement) in enumerate(copies):
        near = np.flatnonzero(((lows[:index] < highs[index]) & (highs[:index] > lows[index])).all(axis=1))
        for other, other_placement in (copies[number] for number in near.tolist()):
            relative = (np.linalg.inv(other_placement) @ placement)[:3].round(9) + 0.0
            if (pairing := (part, other, relative.tobytes())) not in seen:
                seen.add(pairing)
                volume = (solids[other] ^ solids[part].transform(relative)).volume()
                if volume > _LEAST_CLASH:
                    faults.append(f"{part.name} and {other.name} overlap by {volume:.2f} mm³")
    return faults
