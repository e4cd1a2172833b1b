"""A part as a printer lays it down: thin walls, and layers that start in mid-air."""

from collections.abc import Iterator

import numpy as np
from manifold3d import CrossSection, JoinType
from trimesh import Trimesh

from boardgen.media.printing.inspection.body import manifold
from boardgen.media.printing.standards import LEAST_WALL

LAYER = 0.2
_LARGEST_LOSS = 1.0  # mm²
_RADIUS = LEAST_WALL / 2 - 0.002  # a wall of exactly the least thickness passes
_SEGMENTS, _MITRE_LIMIT = 24, 2.0
_HAIR = 0.01
_NO_AREA = 1e-6


class Layers:
    """Slices through the middle of each layer. Layers between which nothing changes share one slice."""

    def __init__(self, mesh: Trimesh) -> None:
        self.heights = np.arange(LAYER / 2, mesh.bounds[1, 2], LAYER) + 1e-4  # off any face that lies at a round height
        shaped = mesh.triangles[abs(mesh.face_normals[:, 2]) > 1e-3][:, :, 2]
        changes = np.zeros(len(self.heights) + 2, dtype=int)
        np.add.at(changes, np.searchsorted(self.heights, shaped.min(axis=1)), 1)
        np.add.at(changes, np.searchsorted(self.heights, shaped.max(axis=1)) + 1, -1)
        solid = manifold(mesh)
        self.slices: list[CrossSection] = []
        for height, changed in zip(self.heights, changes.cumsum(), strict=False):
            self.slices.append(solid.slice(height) if changed or not self.slices else self.slices[-1])

    def at(self, index: int) -> CrossSection:
        return self.slices[index] if 0 <= index < len(self.slices) else CrossSection()

    def distinct(self) -> Iterator[tuple[int, CrossSection]]:
        return ((index, each) for index, each in enumerate(self.slices) if each is not self.at(index - 1))

    def place(self, index: int, patch: CrossSection) -> str:
        left, front, right, back = patch.bounds()
        return f"({(left + right) / 2:.1f}, {(front + back) / 2:.1f}, {self.heights[index]:.1f})"


def mid_air_faults(layers: Layers) -> list[str]:
    return [
        f"a layer starts in mid-air at {layers.place(index, island)}"
        for index, section in layers.distinct()
        for island in (section.decompose() if index else ())
        if island.area() > _NO_AREA and (island ^ layers.at(index - 1)).is_empty()
    ]


def _opened(section: CrossSection) -> CrossSection:
    """What a disc as wide as the least wall can reach."""
    core = section.simplify(_HAIR / 10).offset(-_RADIUS, JoinType.Round, _MITRE_LIMIT, _SEGMENTS)
    return core.offset(_RADIUS + _HAIR, JoinType.Round, _MITRE_LIMIT, _SEGMENTS)


def _thin_patch(island: CrossSection, reached: CrossSection) -> CrossSection | None:
    lost = max((island - reached).decompose(), key=CrossSection.area, default=None)
    is_split = sum(each.area() > _HAIR for each in (island ^ reached).decompose()) > 1
    return lost if lost is not None and (is_split or lost.area() > _LARGEST_LOSS) else None


def thin_faults(layers: Layers, *, crests: bool = True) -> list[str]:
    """Opening a slice with the disc must split nothing and lose no patch over 1 mm².

    Any rounded shape ends in a crest that is narrow for one layer. It is no wall if the next layer is stout there.
    """
    faults = []
    for index, section in layers.distinct():
        for island in section.decompose():
            reached = _opened(island)
            patch = _thin_patch(island, reached)
            if patch is not None and crests and layers.at(index + 1) is not section:
                patch = _thin_patch(island, reached + _opened(layers.at(index - 1)) + _opened(layers.at(index + 1)))
            if patch is not None:
                faults.append(f"it is thinner than {LEAST_WALL:g} mm at {layers.place(index, patch)}")
    return faults
