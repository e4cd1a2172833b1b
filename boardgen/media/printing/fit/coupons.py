"""The test pieces: the kit's own joint and tile outlines, with as little plastic behind them as will hold."""

from boardgen.core.board import Direction
from boardgen.media.printing import joint
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art.icons import tile_blank
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import Shape, box, moved, union

_NUMBER_HEIGHT = 5.0
_STRIP, _STRIP_HEIGHT = (20.0, 7.6), 2.4  # wide enough that the socket does not spring open
_NUMBER_PLACE = (5.5, -3.8)  # behind the tab, beside the socket
_BLANK_HEIGHT = 3.0
_WALL, _FLOOR, _RIB = 1.2, 0.8, 2.0
_PAD, _PAD_HEIGHT = 7.6, 1.4
_POCKET_DEPTH = 1.8
_LEDGE = 1.4


def joint_half(number: int, joints: joint.Joints) -> Slab:
    """Two of these mate."""
    width, depth = _STRIP
    edge = (0.0, 0.0, Direction.NORTH)
    body = box(-width / 2, -depth, width / 2, 0)
    outline = joints.footprint(body, [joints.hook(edge)], [joints.hook(joint.opposite(edge))])
    numeral = moved(text_outline(str(number), _NUMBER_HEIGHT), *_NUMBER_PLACE)
    return Slab(outline, _STRIP_HEIGHT, pictures=numeral, foot_chamfer=joints.chamfer)


def blank(number: int, pocket: float, gap: float) -> Slab:
    """A tile's rim. A cross keeps it square, carries its number, and lets a finger hook it out of a deep pocket."""
    outline = tile_blank(pocket - 2 * gap)
    hollow = _grown(outline, -_WALL)
    cross = union(box(-pocket, -_RIB / 2, pocket, _RIB / 2), box(-_RIB / 2, -pocket, _RIB / 2, pocket))
    round_the_pad = hollow - box(-_PAD / 2, -_PAD / 2, _PAD / 2, _PAD / 2)
    windows = _grown(_grown(round_the_pad - cross, -_FLOOR - joint.FOOT_CHAMFER), _FLOOR)  # and no slivers of them
    levels = Level(_grown(outline, 1) - hollow, _BLANK_HEIGHT), Level(round_the_pad, _FLOOR), Level(windows, 0)
    numeral = text_outline(str(number), min(_NUMBER_HEIGHT, pocket - 2 * gap - 4 * _WALL))
    return Slab(outline, _PAD_HEIGHT, levels, numeral, foot_chamfer=joint.FOOT_CHAMFER)


def pocket_frame(pocket: float) -> Slab:
    """One pocket. Its floor is a ledge, so that a tight blank can be pushed out from below."""
    hole = tile_blank(pocket)
    return Slab(_grown(hole, _WALL), _FLOOR + _POCKET_DEPTH, (Level(hole, _FLOOR), Level(_grown(hole, -_LEDGE), 0)))


def _grown(shape: Shape, distance: float) -> Shape:
    return shape.buffer(distance, join_style="mitre")
