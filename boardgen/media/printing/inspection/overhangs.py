"""Faces that lean too far to print without support."""

import math

import numpy as np
import shapely
from manifold3d import CrossSection
from shapely import affinity
from trimesh import Trimesh, graph

from boardgen.media.printing.inspection.layers import LAYER, Layers
from boardgen.media.printing.standards import DEEPEST_ROOF, LONGEST_BRIDGE, STEEPEST_OVERHANG
from boardgen.theme.art.shapes import Shape, polygons, union

_ROUNDING = 0.02  # mm
_ROUNDING_DEGREES = 0.2
_BRIDGE_ANGLES = range(0, 180, 15)
_BRIDGE_SPACING = 0.4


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
    islands = (each.to_polygons() for each in section.decompose())
    rings = (sorted(each, key=lambda ring: -shapely.Polygon(ring).area) for each in islands)
    return union(*(shapely.Polygon(outer, holes).buffer(0) for outer, *holes in rings))


def _is_engraved(shadow: Shape, corners: np.ndarray, supports: _Supports) -> bool:
    if corners[:, 2].max() <= DEEPEST_ROOF + _ROUNDING:
        foot = union(*(shapely.Polygon(each.exterior) for each in polygons(supports.under(0))))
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
        roof, piers = (affinity.rotate(each, degrees, (0, 0)) for each in (shadow, supports.under(corners[0, 2])))
        left, front, right, back = roof.bounds
        rows = np.linspace(front, back, max(3, int((back - front) / _BRIDGE_SPACING)))[1:-1]
        strands = shapely.get_parts(roof & shapely.MultiLineString([[(left - 1, y), (right + 1, y)] for y in rows]))
        ends = shapely.points(shapely.get_coordinates(strands))
        if shapely.length(strands).max() <= LONGEST_BRIDGE + _ROUNDING and piers.dwithin(ends, LAYER).all():
            return True
    return False
