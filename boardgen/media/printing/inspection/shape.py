"""Will a part print? It must be one closed body, with no thin wall, steep overhang or layer in mid-air."""

import math
from collections.abc import Iterator

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType
from shapely import affinity
from trimesh import Trimesh, graph

from boardgen.media.printing.inspection.assembly import manifold
from boardgen.media.printing.standards import DEEPEST_ROOF, LEAST_WALL, LONGEST_BRIDGE, STEEPEST_OVERHANG
from boardgen.theme.art.shapes import Shape, polygons, union

LAYER = 0.2
_LARGEST_LOSS = 1.0  # mm²
_RADIUS = LEAST_WALL / 2 - 0.002  # a wall of exactly the least thickness passes
_SEGMENTS, _MITRE_LIMIT = 24, 2.0
_HAIR = 0.01
_NO_AREA, _SLIVER = 1e-6, 1e-8  # mm²
_ON_THE_BED = 1e-3
_ROUNDING = 0.02  # mm
_ROUNDING_DEGREES = 0.2
_BRIDGE_ANGLES = sorted(range(0, 180, 15), key=lambda degrees: degrees % 90)  # the likeliest first
_BRIDGE_SPACING = 0.4


def shape_faults(mesh: Trimesh) -> list[str]:
    if faults := body_faults(mesh):
        return faults
    layers = Layers(mesh)
    return [*overhang_faults(mesh, layers), *mid_air_faults(layers), *thin_faults(layers)]


def body_faults(mesh: Trimesh) -> list[str]:
    if not (len(mesh.faces) and mesh.is_volume):
        return ["it is not a closed volume"]
    faults = []
    if (bodies := len(manifold(mesh).decompose())) != 1:
        faults.append(f"it is {bodies} bodies")
    if slivers := int((mesh.area_faces < _SLIVER).sum()):
        faults.append(f"{slivers} of its triangles have no area")
    if abs(mesh.bounds[0, 2]) > _ON_THE_BED:
        faults.append(f"its lowest point is at z = {mesh.bounds[0, 2]:.2f}, not on the bed")
    return faults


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
        return ((index, section) for index, section in enumerate(self.slices) if section is not self.at(index - 1))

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
    is_split = sum(piece.area() > _HAIR for piece in (island ^ reached).decompose()) > 1
    return lost if lost is not None and (is_split or lost.area() > _LARGEST_LOSS) else None


def thin_faults(layers: Layers) -> list[str]:
    """Opening a slice with the disc must split nothing and lose no patch over 1 mm².

    Any rounded shape ends in a crest that is narrow for one layer. It is no wall if the next layer is stout there.
    """
    faults = []
    for index, section in layers.distinct():
        for island in section.decompose():
            reached = _opened(island)
            patch = _thin_patch(island, reached)
            if patch is not None and layers.at(index + 1) is not section:
                patch = _thin_patch(island, reached + _opened(layers.at(index - 1)) + _opened(layers.at(index + 1)))
            if patch is not None:
                faults.append(f"it is thinner than {LEAST_WALL:g} mm at {layers.place(index, patch)}")
    return faults


def overhang_faults(mesh: Trimesh, layers: Layers) -> list[str]:
    """None may pass 45°, except short bridges and the roofs of engravings."""
    leaning = mesh.face_normals[:, 2] < -math.sin(math.radians(STEEPEST_OVERHANG + _ROUNDING_DEGREES))
    steep = np.flatnonzero(leaning & (mesh.triangles[:, :, 2].max(axis=1) > _ROUNDING))
    if not len(steep):
        return []
    pairs = mesh.face_adjacency[np.isin(mesh.face_adjacency, steep).all(axis=1)]
    supports = _Supports(layers)
    faults = []
    for patch in graph.connected_components(pairs, nodes=steep, engine="scipy"):
        triangles = mesh.triangles[patch]
        corners = np.unique(triangles.reshape(-1, 3), axis=0)
        shadow = shapely.union_all(shapely.make_valid(shapely.polygons(triangles[:, :, :2])), grid_size=1e-5)
        if not (_is_engraved(shadow, corners, supports) or _is_bridge(shadow, corners, supports)):
            x, y, z = corners.mean(axis=0)
            faults.append(f"it overhangs by more than {STEEPEST_OVERHANG:g}° at ({x:.1f}, {y:.1f}, {z:.1f})")
    return faults


class _Supports:
    def __init__(self, layers: Layers) -> None:
        self._layers = layers
        self._shapes: dict[int, Shape] = {}

    def under(self, height: float) -> Shape:
        """The last layer below this height, or the first of all."""
        section = self._layers.at(max(0, math.floor(height / LAYER - 0.5 - 1e-3)))
        if id(section) not in self._shapes:
            self._shapes[id(section)] = _shape(section)
        return self._shapes[id(section)]


def _shape(section: CrossSection) -> Shape:
    islands = (island.to_polygons() for island in section.decompose())
    rings = (sorted(island, key=lambda ring: -shapely.Polygon(ring).area) for island in islands)
    return union(*(shapely.Polygon(outer, holes).buffer(0) for outer, *holes in rings))


def _is_engraved(shadow: Shape, corners: np.ndarray, supports: _Supports) -> bool:
    if corners[:, 2].max() <= DEEPEST_ROOF + _ROUNDING:
        foot = union(*(shapely.Polygon(island.exterior) for island in polygons(supports.under(0))))
        if foot.buffer(_ROUNDING).contains(shadow):
            return True
    # In a wall, a roof is as narrow as the engraving is deep, and nowhere far from that wall.
    reach = DEEPEST_ROOF + _ROUNDING
    is_narrow = shadow.buffer(-reach / 2).is_empty
    return is_narrow and all(supports.under(z).dwithin(shapely.Point(x, y), reach) for x, y, z in corners)


def _is_bridge(shadow: Shape, corners: np.ndarray, supports: _Supports) -> bool:
    """Level, and in some direction every strand is short and rests on both ends."""
    if np.ptp(corners[:, 2]) > _ROUNDING:
        return False
    for degrees in _BRIDGE_ANGLES:
        roof, piers = (affinity.rotate(shape, degrees, (0, 0)) for shape in (shadow, supports.under(corners[0, 2])))
        left, front, right, back = roof.bounds
        rows = np.linspace(front, back, max(3, int((back - front) / _BRIDGE_SPACING)))[1:-1]
        strands = shapely.get_parts(roof & shapely.MultiLineString([[(left - 1, y), (right + 1, y)] for y in rows]))
        ends = shapely.points(shapely.get_coordinates(strands))
        if shapely.length(strands).max() <= LONGEST_BRIDGE + _ROUNDING and piers.dwithin(ends, LAYER).all():
            return True
    return False
