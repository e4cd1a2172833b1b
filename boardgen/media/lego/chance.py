"""Spinning and rolling in bricks: tokens to draw from a bag, or LEGO's own die."""

from collections.abc import Iterator, Sequence
from itertools import product

from boardgen.core.board import Direction
from boardgen.core.table import CUBE_FACES, Side
from boardgen.media.lego.builder import Builder
from boardgen.media.lego.catalogue import BRICKS, DIE, DIE_CORE, DIE_FRAME, DOT, FLOWER, PLATES, ROUND_PLATE, TILES
from boardgen.media.lego.colours import BLACK, BLUE, WHITE, LegoColour, alike, showing_on
from boardgen.media.lego.model import UPRIGHT, Pose, Rotation, rotated
from boardgen.media.lego.scheme import SIDE_MARKS, Scheme

Spot = tuple[float, float]

_LEFT, _AHEAD, _RIGHT, _BELOW = _TRAIL_SPOTS = (-1, 0.5), (0, 0.5), (1, 0.5), (0, -0.5)
_EXITS = {Direction.WEST: _LEFT, Direction.NORTH: _AHEAD, Direction.EAST: _RIGHT}
_ALL_SPOTS = (_LEFT, (1, -0.5), _RIGHT, (-1, -0.5), _AHEAD, _BELOW)  # in the order that pips fill them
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
_PLAIN_SIZES = ((2, 2), (1, 2), (2, 3), (1, 3), (1, 4), (2, 4), (1, 6), (2, 6))
_PLAIN_CAPS = (PLATES[1, 1], TILES[1, 1], ROUND_PLATE, FLOWER, DOT, BRICKS[1, 1])


def tokens(side: Side, scheme: Scheme) -> Iterator[Builder]:
    """Each shape that a bag's tokens could have. All in one bag are alike, so that none can be found by touch."""
    if scheme.has_plain_bag:  # its colour says what it is, and a blank stands where others have a flower
        for size, family, cap in product(_PLAIN_SIZES, (BRICKS, PLATES), _PLAIN_CAPS):
            token = Builder().add(family[size], scheme.of_side(side))
            if any(other.token for other in scheme.bag):
                colour = scheme.of_face(side.token) if side.token else scheme.blank
                token.add(cap, colour, (1 - size[1]) / 2, (size[0] - 1) / 2)
            yield token
        return
    spots: Sequence[Spot]
    base, spots = PLATES[2, 3], _TRAIL_SPOTS if all(other.arrows for other in scheme.bag) else _ALL_SPOTS
    if any(other.pips > len(spots) for other in scheme.bag):
        base, spots = PLATES[2, 6], _MANY_SPOTS
    ground, marks = _face(side, scheme, spots, BLACK)
    token = Builder().add(base, ground)
    for x, y in spots:
        token.add(DOT, marks.get((x, y), ground), x, y, 1)
    yield token


def die_can_show(sides: Sequence[Side]) -> bool:
    return CUBE_FACES % len(sides) == 0 and all(not side.arrows and side.pips <= len(_DIE_SPOTS) for side in sides)


def die_face(side: Side, scheme: Scheme) -> Builder:
    ground, marks = _face(side, scheme, _DIE_SPOTS, BLUE)  # black pips would be lost against the frame
    face = Builder()
    for x, y in _DIE_SPOTS:
        face.add(DOT if (x, y) in marks else TILES[1, 1], marks.get((x, y), ground), x, y, 0)
    return face


def die(sides: Sequence[Side], scheme: Scheme) -> Builder:
    """Faces that are fewer than six are repeated evenly."""
    die = Builder().add(DIE, BLACK)
    for index, rotation in enumerate(_DIE_SIDES):
        on_side = Pose((0, 0, DIE_FRAME)).of(Pose(rotated(rotation, (0, 0, DIE_CORE)), rotation))
        die.steps.append([brick.moved(on_side) for brick in die_face(sides[index % len(sides)], scheme).bricks])
    return die


def _face(
    side: Side, scheme: Scheme, spots: Sequence[Spot], pip: LegoColour
) -> tuple[LegoColour, dict[Spot, LegoColour]]:
    """Its ground, and the spots that differ from that."""
    if side.icon == "number":
        return WHITE, dict.fromkeys(spots[: side.pips], pip)
    ground = scheme.of_side(side)
    if side.arrows:
        marks: dict[Spot, LegoColour] = {_EXITS[way]: showing_on(ground) for way in side.arrows if way in _EXITS}
        return ground, marks | ({_BELOW: scheme.of_face(side.token)} if side.token else {})
    if side.icon in SIDE_MARKS:
        ground, ink, count = SIDE_MARKS[side.icon]
        return ground, dict.fromkeys([spot for spot in spots if spot[1] > 0][:count], ink)
    # Where the colours have run out, dots tell apart the words that share one.
    earlier = {other for other in scheme.bag[: scheme.bag.index(side)] if alike(scheme.of_side(other), ground)}
    return ground, dict.fromkeys(spots[: len(earlier)], showing_on(ground))
