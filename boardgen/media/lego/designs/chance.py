"""Spinning and rolling in bricks: tokens to draw from a bag, or LEGO's own die."""

from collections.abc import Sequence

from boardgen.core.board import Direction
from boardgen.core.table import CUBE_FACES, Side
from boardgen.media.lego.catalogue import DIE, DIE_CORE, DIE_FRAME, DOT, PLATES, TILES
from boardgen.media.lego.colours import BLACK, BLUE, WHITE, LegoColour
from boardgen.media.lego.matching import alike, showing_on
from boardgen.media.lego.model import UPRIGHT, Builder, Pose, Rotation, rotated
from boardgen.media.lego.scheme import SIDE_MARKS, Scheme

Spot = tuple[float, float]

_LEFT, _AHEAD, _RIGHT = (-1, 0.5), (0, 0.5), (1, 0.5)
_BELOW_LEFT, _BELOW, _BELOW_RIGHT = (-1, -0.5), (0, -0.5), (1, -0.5)
_EXITS = {Direction.WEST: _LEFT, Direction.NORTH: _AHEAD, Direction.EAST: _RIGHT}
_TRAIL_SPOTS = (_LEFT, _AHEAD, _RIGHT, _BELOW)
_ALL_SPOTS = (_LEFT, _BELOW_RIGHT, _RIGHT, _BELOW_LEFT, _AHEAD, _BELOW)  # in the order that pips fill them
_MANY_SPOTS = tuple((x - 2.5, y) for x in range(6) for y in (0.5, -0.5))
_DIE_SPOTS = ((-0.5, 0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, -0.5))
_DIE_SIDES: tuple[Rotation, ...] = (
    ((1, 0, 0), (0, -1, 0), (0, 0, -1)),
    ((1, 0, 0), (0, 0, 1), (0, -1, 0)),
    ((0, 0, -1), (0, 1, 0), (1, 0, 0)),
    ((1, 0, 0), (0, 0, -1), (0, 1, 0)),
    ((0, 0, 1), (0, 1, 0), (-1, 0, 0)),
    UPRIGHT,
)


def side_token(side: Side, sides: Sequence[Side], scheme: Scheme) -> Builder:
    """Every token of a bag has the same parts in the same places, so that none can be found by touch."""
    spots: Sequence[Spot]
    base, spots = PLATES[2, 3], _TRAIL_SPOTS if all(other.arrows for other in sides) else _ALL_SPOTS
    if any(other.pips > len(spots) for other in sides):
        base, spots = PLATES[2, 6], _MANY_SPOTS
    ground, marks = _face(side, sides, scheme, spots, BLACK)
    token = Builder().stack(ground, base)
    for x, y in spots:
        token.add(DOT, marks.get((x, y), ground), x, y, 1)
    return token


def die_can_show(sides: Sequence[Side]) -> bool:
    return CUBE_FACES % len(sides) == 0 and all(not side.arrows and side.pips <= len(_DIE_SPOTS) for side in sides)


def die_face(side: Side, sides: Sequence[Side], scheme: Scheme) -> Builder:
    ground, marks = _face(side, sides, scheme, _DIE_SPOTS, BLUE)  # black pips would be lost against the frame
    face = Builder()
    for spot in _DIE_SPOTS:
        face.add(DOT if spot in marks else TILES[1, 1], marks.get(spot, ground), *spot)
    return face


def die(sides: Sequence[Side], scheme: Scheme) -> Builder:
    """Faces that are fewer than six are repeated evenly."""
    die = Builder()
    die.add(DIE, BLACK)
    for index, rotation in enumerate(_DIE_SIDES):
        die.step()
        x, y, z = rotated(rotation, (0, 0, DIE_CORE))
        on_side = Pose((x, y, z + DIE_FRAME), rotation)
        face = die_face(sides[index % len(sides)], sides, scheme).model("face", "")
        die.put(*(brick.moved(on_side) for brick in face.bricks))
    return die


def _face(
    side: Side, sides: Sequence[Side], scheme: Scheme, spots: Sequence[Spot], pip: LegoColour
) -> tuple[LegoColour, dict[Spot, LegoColour]]:
    """Its ground, and the spots that differ from that."""
    if side.icon == "number":
        return WHITE, dict.fromkeys(spots[: side.pips], pip)
    ground = scheme.of_side(side)
    if side.arrows:
        marks = {_EXITS[direction]: showing_on(ground) for direction in side.arrows if direction in _EXITS}
        return ground, marks | ({_BELOW: scheme.of_face(side.token)} if side.token else {})
    if side.icon in SIDE_MARKS:
        ground, ink, count = SIDE_MARKS[side.icon]
        return ground, dict.fromkeys([spot for spot in spots if spot[1] > 0][:count], ink)
    # Where the colours have run out, dots tell apart the words that share one.
    earlier = {other for other in sides[: sides.index(side)] if alike(scheme.of_side(other), ground)}
    return ground, dict.fromkeys(spots[: len(earlier)], showing_on(ground))
