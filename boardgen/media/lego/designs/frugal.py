"""The frugal style's pieces, of plain bricks and plates. Each keeps within a space of 2×2 studs."""

from collections.abc import Sequence
from dataclasses import replace

from boardgen.core.board import Direction
from boardgen.core.table import Side
from boardgen.media.lego.catalogue import BRICKS, CONE, DOT, FLOWER, PLATES, ROUND_BRICK, ROUND_PLATE, TILES, Mould
from boardgen.media.lego.colours import ANY, BLACK, DARK_BLUISH_GREY, NEUTRAL, RED, WHITE, LegoColour
from boardgen.media.lego.designs import Look, plain
from boardgen.media.lego.matching import alike, showing_on
from boardgen.media.lego.model import Brick, Builder, Pose
from boardgen.media.lego.scheme import Scheme

SMALL = (PLATES[1, 1], TILES[1, 1], ROUND_PLATE, FLOWER, DOT, BRICKS[1, 1])
"""What can sit on one stud as a dot of colour."""
TOKEN_BASES = tuple(
    family[size]
    for size in ((2, 2), (1, 2), (2, 3), (1, 3), (1, 4), (2, 4), (1, 6), (2, 6))
    for family in (BRICKS, PLATES)
)

_FRONT, _LEFT, _RIGHT = 0.5, -0.5, 0.5
# Each seat's body from the feet up: squat, tall, on one leg and on a stilt. None grips more than two of a space's four
# studs, so each lifts off and leaves the plate where it was. Every piece covers the front left stud, so all can stack.
_BODIES = (
    (BRICKS[1, 2],),
    (BRICKS[1, 2], BRICKS[1, 2]),
    (BRICKS[1, 1], BRICKS[1, 2]),
    (BRICKS[1, 1], BRICKS[1, 1], PLATES[1, 2]),
)
# No size that a trail tile has.
_FLAT = (*SMALL[1:-1], *(family[1, length] for length in (3, 4, 6) for family in (TILES, PLATES)), PLATES[2, 3])


def _body(look: Look) -> Builder:
    body = Builder(seen_from_the_north=True)
    for part in _BODIES[look.seat]:
        body.stack(look.colour, part, x=_LEFT * (part.length == 1), y=_FRONT)
    return body


def figure(look: Look) -> Builder:
    """Its pale cap sets it off from a space of its own colour. Where a tile has to ride on it, that has two studs."""
    figure, cap = _body(look), showing_on(look.colour).as_(NEUTRAL)
    if look.has_trails:
        figure.stack(cap, PLATES[1, 2], y=_FRONT)
    elif not (look.is_roomy and look.is_one_of_many):  # a crowd is easier to read in plain colours
        figure.stack(cap, PLATES[1, 1], x=_LEFT, y=_FRONT)
    return plain.crested(figure, look, _LEFT, _FRONT)


def frog(look: Look) -> Builder:
    """A wide mouth, under two eyes on which a tile can ride."""
    mouth = BLACK if alike(look.colour, RED) else RED
    frog = _body(look).stack(mouth.as_(NEUTRAL), PLATES[1, 2], y=_FRONT).stack(look.colour, PLATES[1, 2], y=_FRONT)
    level = frog.stack(WHITE.as_(NEUTRAL), PLATES[1, 2], y=_FRONT).top
    for x in (_LEFT, _RIGHT):
        frog.add(ROUND_PLATE, BLACK.as_(NEUTRAL), x, _FRONT, level, or_else=SMALL[: 1 if look.has_trails else -1])
    return frog


def _neck(look: Look) -> Builder:
    neck = Builder(seen_from_the_north=True).stack(look.colour, BRICKS[1, 2], y=_FRONT)
    return neck.stack(look.colour, BRICKS[1, 1], BRICKS[1, 1], x=_LEFT, y=_FRONT)


def tower(look: Look) -> Builder:
    return _neck(look).stack(BLACK.as_(NEUTRAL), BRICKS[1, 1], x=_LEFT, y=_FRONT)


def stork(look: Look) -> Builder:
    stork = _neck(look)
    stork.add(PLATES[1, 2], RED.as_(NEUTRAL), 0, _FRONT, stork.top, or_else=[TILES[1, 2]])
    return stork


def disc(look: Look) -> Builder:
    return plain.crested(Builder().stack(look.colour, BRICKS[1, 2], y=_FRONT), look, _LEFT, _FRONT)


def token(look: Look) -> Builder:
    token, part = Builder(), plain.TOKENS[look.kind % len(plain.TOKENS)]
    token.add(part, look.colour, _LEFT, _FRONT, or_else=[BRICKS[1, 1]] if part.plates > 1 else [PLATES[1, 1]])
    return token


def marker(look: Look) -> Builder:
    return plain.marker(look, on_four_studs=True)


def tile(look: Look) -> Builder:
    """A trail tile, which rides on a figure. The way back is always closed, so a bar may point both ways."""
    rider, colour, arrows = Builder(), look.colour, set(look.piece.arrows)
    sideways = arrows & {Direction.WEST, Direction.EAST}
    if not arrows or (sideways and Direction.NORTH in arrows):
        rider.add(PLATES[2, 2], colour, or_else=[TILES[2, 2], BRICKS[2, 2]])
    elif sideways:
        rider.add(PLATES[1, 2], colour, 0, _FRONT, or_else=[TILES[1, 2], BRICKS[1, 2]] if len(sideways) == 2 else [])
    else:
        rider.add(PLATES[1, 2], colour, _LEFT, 0, turns=1, or_else=[TILES[1, 2], BRICKS[1, 2]])
    if len(arrows) == len(sideways) == 1:
        side = look.piece.arrows[0].step[0] / 2
        rider.add(PLATES[1, 1], showing_on(colour).as_(NEUTRAL), side, _FRONT, 1, or_else=SMALL[1:])
    return rider


def seat_tile(look: Look) -> Builder:
    """A Home is a brick. A Start is low, and pale where its figure stands, or the two would look like one."""
    if not look.piece.arrows:
        return Builder().stack(look.colour, BRICKS[2, 2])
    return Builder().stack(look.colour, PLATES[2, 2]).stack(showing_on(look.colour).as_(NEUTRAL), PLATES[2, 2])


def block(look: Look) -> Builder:
    """One that holds no token fills its space, and is too tall to be taken for a piece."""
    if not look.prize:
        return Builder().stack(look.colour, BRICKS[2, 2], BRICKS[2, 2])
    log = Builder().stack(look.colour, BRICKS[1, 2], y=_FRONT)
    log.add(PLATES[1, 1], look.prize[1], _LEFT, _FRONT, 3, or_else=SMALL[1:])
    return log


def side_token(side: Side, sides: Sequence[Side], scheme: Scheme, base: Mould, cap: Mould) -> Builder:
    """Its colour says what it is. Where some have a flower on top, the others have a blank, to feel the same."""
    token = Builder()
    token.add(base, scheme.of_side(side))
    if any(other.token for other in sides):
        colour = scheme.of_face(side.token) if side.token else scheme.blank
        token.add(cap, colour, (1 - base.length) / 2, (base.width - 1) / 2, base.plates)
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
