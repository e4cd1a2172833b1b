"""The scenic designs that only the pond's own things have: its creatures, its furniture and its plants."""

from itertools import cycle, product

from boardgen.media.lego.catalogue import (
    BRICKS,
    CONE,
    DISC,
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
    Mould,
)  # fmt: skip
from boardgen.media.lego.colours import (
    BLACK,
    BRIGHT_GREEN,
    BRIGHT_PINK,
    DARK_BLUISH_GREY,
    DARK_GREEN,
    DARK_TAN,
    GREEN,
    LIGHT_BLUISH_GREY,
    LIME,
    MEDIUM_NOUGAT,
    NEUTRAL,
    RED,
    REDDISH_BROWN,
    SHADE,
    TAN,
    WHITE,
    YELLOW,
    LegoColour,
)  # fmt: skip
from boardgen.media.lego.designs import Look
from boardgen.media.lego.model import Builder

ROCK_LEVELS = 4
BENCH_LEVELS = 6
"""How high each holds a frog, in plates."""

BED_SIZE = (8, 4)
BED_STUDS = tuple((x - 2.5, y) for y in (0.5, -0.5) for x in (0, 2, 4, 1, 3, 5))
NEST_SIZE = (8, 8)
NEST_PLACES = tuple(product((-2, 0, 2), repeat=2))

_PATCH_SIZES = ((2, 4), (4, 4), (4, 6), (4, 8), (6, 8))
# What each seat's frogs stand on, so that colour is not the only sign of whose they are.
_PLINTHS = (((ROUND_PLATE, WHITE),), ((PLATES[1, 1], BLACK),), ((FLOWER, YELLOW),), ((ROUND_PLATE, BRIGHT_PINK),) * 2)
_BASES = ((), ((JUMPER, BLACK),), ((ROUND_PLATE, WHITE),) * 2, ((SMALL_JUMPER, WHITE),))


def frog(look: Look) -> Builder:
    """Among trails it has a narrow plinth, which lifts it over the dots on a tile."""
    frog, colour = Builder(seen_from_the_north=True), look.colour
    for part, plinth_colour in (_PLINTHS if look.is_roomy else _BASES)[look.seat]:
        frog.stack(plinth_colour.as_(NEUTRAL), part)
    if look.is_moulded:
        frog.add(FROG, colour, level=frog.top, turns=2)
        return frog
    level = frog.stack(colour, WIDE_ROUND_BRICK if colour in WIDE_ROUND_BRICK.made_in else BRICKS[2, 2]).top
    for x in (-0.5, 0.5):
        frog.add(EYE, YELLOW if colour == WHITE else WHITE, x, 0.5, level)
    return frog


def stork(look: Look) -> Builder:
    """Its beak reaches over the next space, so it is held higher than any frog on a bench."""
    stork, colour = Builder(seen_from_the_north=True), look.colour
    stork.stack(RED, ROUND_BRICK).stack(colour, WIDE_ROUND_PLATE, WIDE_ROUND_BRICK)
    stork.step()
    stork.add(TILES[1, 2], BLACK, 0, -0.5, 7)
    stork.add(SMALL_JUMPER, colour, 0, 0.5, 7)
    stork.step()
    stork.stack(colour, ROUND_BRICK, ROUND_PLATE, y=0.5)
    stork.add(PLATES[1, 2], RED, 0, 1, 12, turns=1)
    stork.step()
    return stork.stack(BLACK, ROUND_PLATE, y=0.5).stack(colour, DOT, y=0.5).cast(SHADE)


def log(look: Look) -> Builder:
    """It stands on one stud, like any piece, with sawn ends and one flower to pluck."""
    log, bark = Builder(), look.colour
    log.add(PLATES[2, 4], bark)
    log.step()
    log.add(BRICKS[2, 2], bark, level=1)
    for x in (-1.5, 1.5):
        log.add(BRICKS[1, 2], MEDIUM_NOUGAT, x, 0, 1, turns=1)
    log.step()
    log.add(JUMPER, bark, level=4)
    log.add(TILES[1, 2], bark, -1.5, 0, 4, turns=1)
    log.add(DOT, LIME, 1.5, -0.5, 4)
    log.add(ROUND_PLATE, bark, 1.5, 0.5, 4)
    log.add(DOT, MEDIUM_NOUGAT, 1.5, 0.5, 5)
    if look.prize:
        log.add(*look.prize, level=5)
    return log.cast(SHADE)


def rock(stripe: LegoColour) -> Builder:
    """It is capped on the board, where light and dark caps alternate."""
    rock = Builder()
    rock.add(PLATES[2, 2], stripe)
    for x, y in product((-0.5, 0.5), repeat=2):
        rock.add(ROUND_PLATE, LIGHT_BLUISH_GREY if x == y else DARK_BLUISH_GREY, x, y, 1)
    rock.step()
    rock.add(WIDE_ROUND_PLATE, DARK_BLUISH_GREY, level=2)
    return rock


def stool(wood: LegoColour, cushion: LegoColour) -> Builder:
    """A bench that has only its own space to stand on."""
    stool = Builder()
    stool.add(PLATES[2, 2], wood)
    stool.step()
    for x, y in product((-0.5, 0.5), repeat=2):
        stool.add(ROUND_BRICK, REDDISH_BROWN, x, y, 1)
    stool.step()
    stool.add(PLATES[2, 2], wood, level=4)
    stool.add(JUMPER, cushion, level=5)
    return stool


def bench(wood: LegoColour, cushion: LegoColour | None) -> Builder:
    """Four studs wide, with its back behind its middle. With a cushion, a frog can sit on it."""
    bench = Builder(seen_from_the_north=True)
    for x in (-1.5, 1.5):
        bench.add(ROUND_BRICK, REDDISH_BROWN, x, 0.5)
        bench.add(ROUND_BRICK, REDDISH_BROWN, x, -1.5)
        bench.add(PLATES[1, 3], REDDISH_BROWN, x, -0.5, 3, turns=1)
    bench.step()
    bench.add(PLATES[2, 4], wood, level=4)
    bench.add(PLATES[1, 4], wood, 0, -1.5, 4)
    bench.step()
    if cushion:
        bench.add(JUMPER, cushion, level=5)
        for x in (-1.5, 1.5):
            bench.add(TILES[1, 2], wood, x, 0, 5, turns=1)
    else:
        for y in (-0.5, 0.5):
            bench.add(TILES[1, 4], wood, 0, y, 5)
    for x, level in product((-1.5, 1.5), (5, 6)):
        bench.add(ROUND_PLATE, REDDISH_BROWN, x, -1.5, level)
    bench.step()
    bench.add(PLATES[1, 4], cushion or wood, 0, -1.5, 7)
    bench.add(TILES[1, 4], wood, 0, -1.5, 8)
    return bench


def flower_bed(edging: LegoColour, soil: LegoColour) -> Builder:
    bed = Builder()
    bed.add(PLATES[4, 8], soil)
    bed.step()
    for x, y in product((-2, 2), (-1.5, 1.5)):
        bed.add(TILES[1, 4], edging, x, y, 1)
    for end in (-3.5, 3.5):
        bed.add(TILES[1, 2], edging, end, 0, 1, turns=1)
    return bed


def flower_patch(flower: Mould, blossom: LegoColour, count: int) -> Builder:
    """The flowers that nobody has yet. They stack when the largest plate is full."""
    depth, width = next((size for size in _PATCH_SIZES if size[0] * size[1] >= count), _PATCH_SIZES[-1])
    patch = Builder()
    patch.add(PLATES[depth, width], DARK_GREEN if DARK_GREEN in PLATES[depth, width].made_in else DARK_TAN)
    for index in range(count):
        layer, place = divmod(index, width * depth)
        if place == 0:
            patch.step()
        patch.add(flower, blossom, place % width - (width - 1) / 2, (depth - 1) / 2 - place // width, 1 + layer)
    return patch


def nest() -> Builder:
    """Woven walls round a stud for each eaten frog."""
    nest = Builder()
    nest.add(PLATES[8, 8], DARK_TAN)
    nest.step()
    for east, north in NEST_PLACES:
        nest.add(JUMPER, TAN, east, north, 1)
    walls = [(0, 3.5, 0), (3.5, 0, 1), (0, -3.5, 0), (-3.5, 0, 1)]
    for x, y, turns in walls:
        nest.add(PLATES[1, 6], REDDISH_BROWN, x, y, 1, turns)
    nest.step()
    twigs = cycle((MEDIUM_NOUGAT, DARK_TAN, MEDIUM_NOUGAT, REDDISH_BROWN))
    for (x, y, turns), along in product(walls, (-2.5, -1.5, 1.5, 2.5)):
        nest.add(ROUND_PLATE, next(twigs), x + along * (1 - turns), y + along * turns, 2)
    nest.step()
    for x, y, turns in walls:
        nest.add(PLATES[1, 4], REDDISH_BROWN, x, y, 3, turns)
    nest.step()
    for x, y, turns in walls:
        nest.add(TILES[1, 2], MEDIUM_NOUGAT, x, y, 4, turns)
    return nest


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
    return Builder().stack(TAN, ROUND_BRICK).stack(RED, WIDE_ROUND_PLATE, DISC)


def bush(berry: LegoColour) -> Builder:
    bush = Builder().stack(LIME, WIDE_ROUND_PLATE)
    bush.stack(LIME, ROUND_PLATE, x=-0.5, y=0.5).stack(berry, DOT, x=-0.5, y=0.5)
    bush.add(DOT, berry, 0.5, -0.5, 1)
    bush.add(ROUND_PLATE, GREEN, 0.5, 0.5, 1)
    return bush


def tree() -> Builder:
    """A trunk of two studs under a crown of six."""
    tree = Builder().stack(REDDISH_BROWN, *[WIDE_ROUND_BRICK] * 3).stack(DARK_GREEN, PLATES[4, 4])
    x: float
    y: float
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
