"""Scenery for the bank."""

from itertools import product

from boardgen.media.lego.catalogue import (
    BRICKS,
    CONE,
    DISC,
    DOT,
    FLOWER,
    PLATES,
    ROUND_BRICK,
    ROUND_PLATE,
    TILES,
    WIDE_ROUND_BRICK,
    WIDE_ROUND_PLATE,
)
from boardgen.media.lego.colours import (
    BRIGHT_GREEN,
    DARK_BLUISH_GREY,
    DARK_GREEN,
    GREEN,
    LIGHT_BLUISH_GREY,
    LIME,
    RED,
    REDDISH_BROWN,
    TAN,
    WHITE,
    LegoColour,
)
from boardgen.media.lego.model import Builder


def reeds(green: LegoColour) -> Builder:
    """Two bulrushes and a shoot."""
    reeds = Builder()
    reeds.add(WIDE_ROUND_PLATE, DARK_GREEN)
    stalks = {(-0.5, 0.5): 2, (0.5, -0.5): 1}
    for (x, y), joints in stalks.items():
        for joint in range(joints):
            reeds.add(CONE, green, x, y, 1 + 3 * joint)
    reeds.add(CONE, green, 0.5, 0.5, 1)
    reeds.step()
    for (x, y), joints in stalks.items():
        reeds.add(ROUND_BRICK, REDDISH_BROWN, x, y, 1 + 3 * joints)
    return reeds


def boulder() -> Builder:
    boulder = Builder()
    boulder.add(PLATES[2, 3], DARK_BLUISH_GREY)
    boulder.add(WIDE_ROUND_BRICK, LIGHT_BLUISH_GREY, -0.5, 0, 1)
    boulder.add(BRICKS[1, 1], DARK_BLUISH_GREY, 1, 0.5, 1)
    boulder.add(DOT, LIGHT_BLUISH_GREY, 1, -0.5, 1)
    boulder.step()
    boulder.add(TILES[1, 2], DARK_BLUISH_GREY, 0.5, 0.5, 4)
    boulder.add(TILES[1, 2], LIGHT_BLUISH_GREY, -0.5, -0.5, 4)
    boulder.add(DOT, LIME, -1, 0.5, 4)
    return boulder


def toadstool() -> Builder:
    toadstool = Builder()
    toadstool.add(ROUND_BRICK, TAN)
    toadstool.add(WIDE_ROUND_PLATE, RED, level=3)
    toadstool.step()
    toadstool.add(DISC, RED, level=4)
    return toadstool


def bush(blossom: LegoColour) -> Builder:
    bush = Builder()
    bush.add(WIDE_ROUND_PLATE, LIME)
    bush.add(ROUND_PLATE, LIME, -0.5, 0.5, 1)
    bush.add(FLOWER, blossom, -0.5, 0.5, 2)
    bush.add(FLOWER, blossom, 0.5, -0.5, 1)
    bush.add(FLOWER, WHITE, 0.5, 0.5, 1)
    return bush


def tree() -> Builder:
    """A trunk of two studs under a crown of six."""
    tree = Builder()
    x: float
    y: float
    for level in (0, 3, 6):
        tree.add(WIDE_ROUND_BRICK, REDDISH_BROWN, level=level)
    tree.add(PLATES[4, 4], DARK_GREEN, level=9)
    tree.step()
    for x, y in ((0, 2), (2, 0), (0, -2), (-2, 0)):
        tree.add(WIDE_ROUND_BRICK, GREEN, x, y, 10)
    tree.add(WIDE_ROUND_BRICK, GREEN, level=10)
    for x, y in product((-1.5, 1.5), repeat=2):
        tree.add(ROUND_BRICK, BRIGHT_GREEN, x, y, 10)
    tree.step()
    for x, y in product((-1, 1), repeat=2):
        tree.add(WIDE_ROUND_BRICK, BRIGHT_GREEN, x, y, 13)
    for x, y in ((0.5, 2.5), (2.5, -0.5), (-0.5, -2.5), (-2.5, 0.5)):
        tree.add(DOT, RED, x, y, 13)
    tree.step()
    tree.add(WIDE_ROUND_BRICK, LIME, level=16)
    for x, y in ((1.5, 0.5), (-0.5, -1.5)):
        tree.add(DOT, RED, x, y, 16)
    return tree
