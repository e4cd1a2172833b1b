"""Scenic pieces that look like nothing in particular, for where a theme has replaced the pond's."""

from itertools import product

from boardgen.media.lego.catalogue import (
    BRICKS,
    CONE,
    DISC,
    JUMPER,
    PLATES,
    ROUND_BRICK,
    ROUND_PLATE,
    TILES,
    WIDE_ROUND_BRICK,
    WIDE_ROUND_PLATE,
    Mould,
)
from boardgen.media.lego.colours import LIGHT_BLUISH_GREY, NEUTRAL, SHADE, LegoColour
from boardgen.media.lego.designs.furniture import NEST_PLACES
from boardgen.media.lego.model import Builder
from boardgen.media.lego.scheme import showing_on

_BODIES = (ROUND_BRICK, BRICKS[1, 1], ROUND_BRICK, BRICKS[1, 1])
_HEADS = ((CONE,), (ROUND_BRICK,), (WIDE_ROUND_PLATE, DISC), (JUMPER, ROUND_PLATE))


def _column(colour: LegoColour, *parts: Mould, start: int = 0, builder: Builder | None = None) -> Builder:
    """Parts on one another's middle stud or studs. One that was never made in the colour is white or black."""
    column, level = builder or Builder(), start
    for part in parts:
        column.add(part, colour if colour in part.made_in else showing_on(colour).as_(NEUTRAL), level=level)
        level += part.height // PLATES[1, 1].height
    return column


def pawn(colour: LegoColour, seat: int) -> Builder:
    """A pointed, a round, a wide and a square head, for the four seats."""
    body = _BODIES[seat] if colour in _BODIES[seat].made_in else BRICKS[1, 1]
    return _column(colour, body, *_HEADS[seat])


def tower(colour: LegoColour) -> Builder:
    """What stands for the stork: wider and taller than any pawn."""
    tower = _column(colour, ROUND_BRICK, WIDE_ROUND_PLATE)
    tower.add(WIDE_ROUND_PLATE, showing_on(colour).as_(NEUTRAL), level=4)
    tower.step()
    return _column(colour, WIDE_ROUND_BRICK, WIDE_ROUND_PLATE, DISC, start=5, builder=tower)


def obstacle(colour: LegoColour, flower: Mould, blossom: LegoColour) -> Builder:
    """What stands for a log."""
    obstacle = _column(colour, WIDE_ROUND_PLATE, WIDE_ROUND_BRICK, JUMPER)
    obstacle.add(flower, blossom, level=5)
    return obstacle


def block(colour: LegoColour) -> Builder:
    """What stands for a rock, under its cap."""
    return _column(colour, BRICKS[2, 2])


def podium(colour: LegoColour) -> Builder:
    """What stands for a bench, and is as high."""
    podium = _column(colour, WIDE_ROUND_BRICK)
    podium.add(PLATES[2, 2], showing_on(colour).as_(NEUTRAL), level=3)
    podium.step()
    return _column(colour, PLATES[2, 2], JUMPER, start=4, builder=podium)


def pen(colour: LegoColour) -> Builder:
    """What stands for the nest."""
    pen = Builder()
    pen.add(PLATES[8, 8], LIGHT_BLUISH_GREY)
    pen.step()
    for east, north in NEST_PLACES:
        pen.add(JUMPER, LIGHT_BLUISH_GREY, east, north, 1)
    pen.step()
    for side, turns in product((-3.5, 3.5), (0, 1)):
        pen.add(TILES[1, 4], colour, side * turns, side * (1 - turns), 1, turns)
    return pen.cast(SHADE)


def spire(colour: LegoColour) -> Builder:
    return _column(colour, JUMPER, ROUND_BRICK, ROUND_BRICK, CONE)


def mound(colour: LegoColour) -> Builder:
    return _column(colour, WIDE_ROUND_PLATE, WIDE_ROUND_PLATE, DISC)
