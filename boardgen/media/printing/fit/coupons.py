"""The test pieces: the kit's own joint and tile outlines, with as little plastic behind them as will hold."""

import numpy as np
import shapely
import trimesh
from manifold3d import CrossSection, Manifold, OpType

from boardgen.core.board import Direction
from boardgen.media.printing import joint
from boardgen.theme.art.icons import tile_blank
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import Shape, box, moved, polygons, union

_NUMBER_HEIGHT, _NUMBER_RISE = 5.0, 0.6
_STRIP, _STRIP_HEIGHT = (20.0, 7.6), 2.4  # wide enough that the socket does not spring open
_NUMBER_PLACE = (5.5, -3.8)  # behind the tab, beside the socket
_BLANK_HEIGHT = 3.0
_WALL, _FLOOR, _RIB = 1.2, 0.8, 2.0
_NUMBER_PAD = 7.0
_POCKET_DEPTH = 1.8
_LEDGE = 1.4
_CHAMFER_STEPS = 2


def joint_half(number: int, joints: joint.Joints) -> trimesh.Trimesh:
    """Two of these mate."""
    width, depth = _STRIP
    edge = (0.0, 0.0, Direction.NORTH)
    body = box(-width / 2, -depth, width / 2, 0)
    outline = joints.footprint(body, [joints.hook(edge)], [joints.hook(joint.opposite(edge))])
    numeral = moved(text_outline(str(number), _NUMBER_HEIGHT), *_NUMBER_PLACE)
    strip = _footed(outline, _STRIP_HEIGHT, joints.chamfer)
    return _mesh(strip + _prism(numeral, _STRIP_HEIGHT / 2, _STRIP_HEIGHT + _NUMBER_RISE))


def blank(number: int, pocket: float, gap: float) -> trimesh.Trimesh:
    """A tile's rim. A cross keeps it square, carries its number, and lets a finger hook it out of a deep pocket."""
    outline = tile_blank(pocket - 2 * gap)
    hollow = outline.buffer(-_WALL, join_style="mitre")
    cross = union(box(-pocket, -_RIB / 2, pocket, _RIB / 2), box(-_RIB / 2, -pocket, _RIB / 2, pocket))
    windows = hollow - cross - _square(_NUMBER_PAD)
    # A sliver of a window would print badly.
    windows = windows.buffer(-_FLOOR, join_style="mitre").buffer(_FLOOR, join_style="mitre") & hollow
    rim = _footed(outline, _BLANK_HEIGHT, joint.FOOT_CHAMFER) - _prism(hollow, _FLOOR, 2 * _BLANK_HEIGHT)
    if not windows.is_empty:
        rim -= _prism(windows.buffer(-joint.FOOT_CHAMFER, join_style="mitre"), -1, 2 * _FLOOR)
    size = min(_NUMBER_HEIGHT, pocket - 2 * gap - 3 * _WALL)
    return _mesh(rim + _prism(text_outline(str(number), size), _FLOOR / 2, _FLOOR + _NUMBER_RISE))


def pocket_frame(pocket: float) -> trimesh.Trimesh:
    """One pocket. Its floor is a ledge, so that a tight blank can be pushed out from below."""
    top, hole = _FLOOR + _POCKET_DEPTH, tile_blank(pocket)
    frame = _prism(hole.buffer(_WALL, join_style="mitre"), 0, top) - _prism(hole, _FLOOR, 2 * top)
    return _mesh(frame - _prism(hole.buffer(-_LEDGE), -1, top))


def _square(side: float) -> Shape:
    return box(-side / 2, -side / 2, side / 2, side / 2)


def _prism(shape: Shape, bottom: float, top: float) -> Manifold:
    rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(polygons(shape))]
    return Manifold.extrude(CrossSection(rings), top - bottom).translate((0, 0, bottom))


def _footed(outline: Shape, height: float, chamfer: float) -> Manifold:
    """With a bottom chamfer, as the steps that a slicer makes of it."""
    step = chamfer / _CHAMFER_STEPS
    steps = [
        _prism(outline.buffer((number + 0.5) * step - chamfer, join_style="mitre"), number * step, height / 2)
        for number in range(_CHAMFER_STEPS)
    ]
    return Manifold.batch_boolean([*steps, _prism(outline, chamfer, height)], OpType.Add)


def _mesh(solid: Manifold) -> trimesh.Trimesh:
    mesh = solid.as_original().simplify(1e-4).to_mesh()
    return trimesh.Trimesh(np.array(mesh.vert_properties), np.array(mesh.tri_verts), process=False)
