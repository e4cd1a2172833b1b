"""Frogs and the stork. Each stands on one stud."""

from boardgen.media.lego.catalogue import (
    BRICKS,
    DOT,
    EYE,
    FLOWER,
    FROG,
    JUMPER,
    PLATES,
    ROUND_BRICK,
    ROUND_PLATE,
    SMALL_JUMPER,
    TILES,
    WIDE_ROUND_BRICK,
    WIDE_ROUND_PLATE,
)
from boardgen.media.lego.colours import BLACK, BRIGHT_PINK, NEUTRAL, RED, SHADE, WHITE, YELLOW, LegoColour
from boardgen.media.lego.model import Builder

# What each seat's frogs stand on, so that colour is not the only sign of whose they are.
_PLINTHS = (((ROUND_PLATE, WHITE),), ((PLATES[1, 1], BLACK),), ((FLOWER, YELLOW),), ((ROUND_PLATE, BRIGHT_PINK),) * 2)
_BASES = ((), ((JUMPER, BLACK),), ((ROUND_PLATE, WHITE),) * 2, ((SMALL_JUMPER, WHITE),))


def frog(colour: LegoColour, seat: int, *, moulded: bool, on_plinth: bool) -> Builder:
    """A plinth is narrow, and lifts it over the dots on a trail tile."""
    frog = Builder(seen_from_the_north=True)
    under = (_PLINTHS if on_plinth else _BASES)[seat]
    for level, (part, plinth_colour) in enumerate(under):
        frog.add(part, plinth_colour.as_(NEUTRAL), level=level)
    level = len(under)
    if moulded:
        frog.add(FROG, colour, level=level, turns=2)
        return frog
    frog.add(WIDE_ROUND_BRICK if colour in WIDE_ROUND_BRICK.made_in else BRICKS[2, 2], colour, level=level)
    for x in (-0.5, 0.5):
        frog.add(EYE, YELLOW if colour == WHITE else WHITE, x, 0.5, level + 3)
    return frog


def stork(colour: LegoColour) -> Builder:
    """Its beak reaches over the next space, so it is held higher than any frog on a bench."""
    stork = Builder(seen_from_the_north=True)
    stork.add(ROUND_BRICK, RED)
    stork.add(WIDE_ROUND_PLATE, colour, level=3)
    stork.add(WIDE_ROUND_BRICK, colour, level=4)
    stork.step()
    stork.add(TILES[1, 2], BLACK, 0, -0.5, 7)
    stork.add(SMALL_JUMPER, colour, 0, 0.5, 7)
    stork.step()
    stork.add(ROUND_BRICK, colour, 0, 0.5, 8)
    stork.add(ROUND_PLATE, colour, 0, 0.5, 11)
    stork.add(PLATES[1, 2], RED, 0, 1, 12, turns=1)
    stork.step()
    stork.add(ROUND_PLATE, BLACK, 0, 0.5, 13)
    stork.add(DOT, colour, 0, 0.5, 14)
    return stork.cast(SHADE)
