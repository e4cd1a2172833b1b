"""The frugal style's pieces, of plain bricks and plates. Each keeps within a space of 2×2 studs."""

from collections.abc import Sequence
from dataclasses import replace

from boardgen.core.board import Direction
from boardgen.core.table import Piece, Side
from boardgen.media.lego.catalogue import (
    BRICKS,
    CONE,
    DOT,
    FLOWER,
    PLATE,
    PLATES,
    ROUND_BRICK,
    ROUND_PLATE,
    TILES,
    Mould,
)
from boardgen.media.lego.colours import ANY, BLACK, DARK_BLUISH_GREY, NEUTRAL, RED, LegoColour
from boardgen.media.lego.model import Brick, Builder, Pose
from boardgen.media.lego.scheme import Scheme, showing_on

SMALL = (PLATES[1, 1], TILES[1, 1], ROUND_PLATE, FLOWER, DOT, BRICKS[1, 1])
"""What can sit on one stud as a dot of colour."""
TOKEN_BASES = tuple(
    family[size]
    for size in ((2, 2), (1, 2), (2, 3), (1, 3), (1, 4), (2, 4), (1, 6), (2, 6))
    for family in (BRICKS, PLATES)
)

_BACK, _FRONT, _LEFT, _RIGHT = -0.5, 0.5, -0.5, 0.5
# Each seat's body and head: a step, a tower, a wall and a stump.
_FIGURES = (
    (BRICKS[1, 2], PLATES[1, 1]),
    (BRICKS[1, 1], BRICKS[1, 1]),
    (BRICKS[1, 2], BRICKS[1, 2]),
    (BRICKS[1, 1], PLATES[1, 1]),
)
# Their bodies from the feet up: squat, tall, on one leg and on a stilt. None grips more than two of a space's four
# studs, so each lifts off and leaves the plate where it was.
_CARRIERS = (
    (BRICKS[1, 2],),
    (BRICKS[1, 2], BRICKS[1, 2]),
    (BRICKS[1, 1], BRICKS[1, 2]),
    (BRICKS[1, 1], BRICKS[1, 1], PLATES[1, 2]),
)
# No size that a trail tile has.
_FLAT = (*SMALL[1:-1], *(family[1, length] for length in (3, 4, 6) for family in (TILES, PLATES)), PLATES[2, 3])


def figure(colour: LegoColour, seat: int) -> Builder:
    """Narrow enough to be picked out of a row."""
    figure = Builder(seen_from_the_north=True)
    body, head = _FIGURES[seat]
    figure.add(body, colour, _LEFT * (body.length == 1), _BACK)
    figure.add(head, showing_on(colour).as_(NEUTRAL), _LEFT * (head.length == 1), _BACK, body.height // PLATE)
    return figure


def carrier(colour: LegoColour, seat: int, *, eyes: bool) -> Builder:
    """A figure that carries a tile on its two studs."""
    figure, level, pale = Builder(seen_from_the_north=True), 0, showing_on(colour).as_(NEUTRAL)
    for part in _CARRIERS[seat]:
        figure.add(part, colour, _LEFT * (part.length == 1), _FRONT, level)
        level += part.height // PLATE
    if not eyes:
        figure.add(PLATES[1, 2], pale, 0, _FRONT, level)
    for x in (_LEFT, _RIGHT) if eyes else ():
        figure.add(ROUND_PLATE, pale, x, _FRONT, level, or_else=[PLATES[1, 1]])
    return figure


def stork(colour: LegoColour, *, beak: bool) -> Builder:
    """Taller than any figure."""
    stork = Builder(seen_from_the_north=True)
    stork.add(BRICKS[1, 2], colour, 0, _BACK)
    stork.add(BRICKS[1, 1], colour, _LEFT, _BACK, 3)
    stork.add(BRICKS[1, 1], colour, _LEFT, _BACK, 6)
    if beak:
        stork.add(PLATES[1, 2], RED.as_(NEUTRAL), _LEFT, 0, 9, turns=1, or_else=[TILES[1, 2]])
    else:
        stork.add(BRICKS[1, 1], BLACK.as_(NEUTRAL), _LEFT, _BACK, 9)
    return stork


def rider(piece: Piece, colour: LegoColour) -> Builder:
    """A trail tile, which rides on a figure. The way back is always closed, so a bar may point both ways."""
    rider, arrows = Builder(), set(piece.arrows)
    sideways = arrows & {Direction.WEST, Direction.EAST}
    if sideways and Direction.NORTH in arrows:
        rider.add(PLATES[2, 2], colour, or_else=[TILES[2, 2], BRICKS[2, 2]])
    elif sideways:
        rider.add(PLATES[1, 2], colour, 0, _FRONT, or_else=[TILES[1, 2], BRICKS[1, 2]] if len(sideways) == 2 else [])
    else:
        rider.add(PLATES[1, 2], colour, _LEFT, 0, turns=1, or_else=[TILES[1, 2], BRICKS[1, 2]])
    if len(arrows) == len(sideways) == 1:
        rider.add(
            PLATES[1, 1], showing_on(colour).as_(NEUTRAL), piece.arrows[0].step[0] / 2, _FRONT, 1, or_else=SMALL[1:]
        )
    return rider


def seat_tile(piece: Piece, colour: LegoColour) -> Builder:
    """A Start is a plate, and a Home a brick."""
    tile = Builder()
    if piece.arrows:
        tile.add(PLATES[2, 2], colour)
    else:
        tile.add(BRICKS[2, 2], colour)
    return tile


def log(bark: LegoColour, blossom: LegoColour) -> Builder:
    log = Builder()
    log.add(BRICKS[1, 2], bark, 0, _FRONT)
    log.add(PLATES[1, 1], blossom, _LEFT, _FRONT, 3, or_else=SMALL[1:])
    return log


def token(side: Side, sides: Sequence[Side], scheme: Scheme, base: Mould, cap: Mould) -> Builder:
    """Its colour says what it is. Where some have a flower on top, the others have a blank, to feel the same."""
    token = Builder()
    token.add(base, scheme.of_side(side))
    if any(each.token for each in sides):
        colour = scheme.of_face("flower") if side.token else scheme.blank
        token.add(cap, colour, (1 - base.length) / 2, (base.width - 1) / 2, base.height // PLATE)
    return token


def flower(colour: LegoColour) -> Brick:
    """Any small flat part: it is only counted."""
    return _loose(colour, PLATES[1, 1], *_FLAT)


def trail_brick() -> Brick:
    """It closes a space that a frog has left. A wide one must not look like a Home."""
    brick = _loose(DARK_BLUISH_GREY, BRICKS[1, 1], ROUND_BRICK, CONE, BRICKS[1, 2])
    wide = Brick(BRICKS[2, 2], brick.colour.as_(NEUTRAL), Pose())
    return replace(brick, stand_ins=(*brick.stand_ins, (wide,)))


def _loose(colour: LegoColour, part: Mould, *others: Mould) -> Brick:
    colour = colour.as_(ANY)
    return Brick(part, colour, Pose(), tuple((Brick(other, colour, Pose()),) for other in others))
