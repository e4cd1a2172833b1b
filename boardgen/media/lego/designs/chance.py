"""Spinning and rolling in bricks: tokens to draw from a bag, or LEGO's own die."""

from collections.abc import Mapping, Sequence

from boardgen.core.board import Direction
from boardgen.core.table import CUBE_FACES, Side
from boardgen.media.lego.catalogue import DIE, DIE_CORE, DIE_FRAME, DOT, PLATES, TILES
from boardgen.media.lego.colours import BLACK, BLUE, GREEN, RED, WHITE, LegoColour
from boardgen.media.lego.model import UPRIGHT, Builder, Pose, Rotation, rotated
from boardgen.media.lego.scheme import Scheme, showing_on

Spot = tuple[float, float]

_LEFT, _AHEAD, _RIGHT = (-1, 0.5), (0, 0.5), (1, 0.5)
_BELOW_LEFT, _BELOW, _BELOW_RIGHT = (-1, -0.5), (0, -0.5), (1, -0.5)
_EXITS = {Direction.WEST: _LEFT, Direction.NORTH: _AHEAD, Direction.EAST: _RIGHT}
_TRAIL_SPOTS = (_LEFT, _AHEAD, _RIGHT, _BELOW)
_ALL_SPOTS = (_LEFT, _BELOW_RIGHT, _RIGHT, _BELOW_LEFT, _AHEAD, _BELOW)  # in the order that pips fill them
_DIE_SPOTS = ((-0.5, 0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, -0.5))
_DIE_SIDES: tuple[Rotation, ...] = (
    ((1, 0, 0), (0, -1, 0), (0, 0, -1)),
    ((1, 0, 0), (0, 0, 1), (0, -1, 0)),
    ((0, 0, -1), (0, 1, 0), (1, 0, 0)),
    ((1, 0, 0), (0, 0, -1), (0, 1, 0)),
    ((0, 0, 1), (0, 1, 0), (-1, 0, 0)),
    UPRIGHT,
)


def token(side: Side, sides: Sequence[Side], scheme: Scheme) -> Builder:
    """Every token of a bag has the same parts in the same places, so that none can be found by touch."""
    spots = _TRAIL_SPOTS if all(each.arrows for each in sides) else _ALL_SPOTS
    if side.arrows:
        ground = scheme.of_face(side.icon)
        marks: Mapping[Spot, LegoColour] = {_EXITS[direction]: showing_on(ground) for direction in side.arrows}
        marks = {**marks, _BELOW: scheme.of_face("flower")} if side.token else marks
    else:
        ground, marks = _face(side, spots, BLACK)
    token = Builder()
    token.add(PLATES[2, 3], ground)
    for spot in spots:
        token.add(DOT, marks.get(spot, ground), *spot, level=1)
    return token


def die_can_show(sides: Sequence[Side]) -> bool:
    return CUBE_FACES % len(sides) == 0 and all(not side.arrows and side.pips <= len(_DIE_SPOTS) for side in sides)


def die_face(side: Side) -> Builder:
    ground, marks = _face(side, _DIE_SPOTS, BLUE)  # black pips would be lost against the frame
    face = Builder()
    for spot in _DIE_SPOTS:
        face.add(DOT if spot in marks else TILES[1, 1], marks.get(spot, ground), *spot)
    return face


def die(sides: Sequence[Side]) -> Builder:
    """Faces that are fewer than six are repeated evenly."""
    die = Builder()
    die.add(DIE, BLACK)
    for index, rotation in enumerate(_DIE_SIDES):
        die.step()
        x, y, z = rotated(rotation, (0, 0, DIE_CORE))
        on_side = Pose((x, y, z + DIE_FRAME), rotation)
        face = die_face(sides[index % len(sides)]).model("face", "")
        die.put(*(brick.moved(on_side) for brick in face.bricks))
    return die


def _face(side: Side, spots: Sequence[Spot], pip: LegoColour) -> tuple[LegoColour, dict[Spot, LegoColour]]:
    """Pips for a number, a green face with two eyes for a leapfrog, and a red beak on white for the stork."""
    top = [spot for spot in spots if spot[1] > 0]
    if side.pips:
        return WHITE, dict.fromkeys(spots[: side.pips], pip)
    if side.icon == "leapfrog":
        return GREEN, dict.fromkeys(top[:2], WHITE)
    return WHITE, dict.fromkeys(top, RED)
