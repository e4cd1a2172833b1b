"""The scenic designs that only the pond's own things have: its creatures, its furniture and its plants."""

from itertools import cycle, product

from boardgen.media.lego import catalogue as parts
from boardgen.media.lego import colours as lego
from boardgen.media.lego.catalogue import BRICKS, PLATES, TILES, Mould
from boardgen.media.lego.colours import NEUTRAL, SHADE, LegoColour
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
_PLINTHS = (
    ((parts.ROUND_PLATE, lego.WHITE),),
    ((PLATES[1, 1], lego.BLACK),),
    ((parts.FLOWER, lego.YELLOW),),
    ((parts.ROUND_PLATE, lego.BRIGHT_PINK),) * 2,
)
_BASES = (
    (),
    ((parts.JUMPER, lego.BLACK),),
    ((parts.ROUND_PLATE, lego.WHITE),) * 2,
    ((parts.SMALL_JUMPER, lego.WHITE),),
)


def frog(look: Look) -> Builder:
    """Among trails it has a narrow plinth, which lifts it over the dots on a tile."""
    frog, colour = Builder(seen_from_the_north=True), look.colour
    for part, plinth_colour in (_PLINTHS if look.is_roomy else _BASES)[look.seat]:
        frog.stack(plinth_colour.as_(NEUTRAL), part)
    if look.is_moulded:
        frog.add(parts.FROG, colour, level=frog.top, turns=2)
        return frog
    level = frog.stack(colour, parts.WIDE_ROUND_BRICK if colour in parts.WIDE_ROUND_BRICK.made_in else BRICKS[2, 2]).top
    for x in (-0.5, 0.5):
        frog.add(parts.EYE, lego.YELLOW if colour == lego.WHITE else lego.WHITE, x, 0.5, level)
    return frog


def stork(look: Look) -> Builder:
    """Its beak reaches over the next space, so it is held higher than any frog on a bench."""
    stork, colour = Builder(seen_from_the_north=True), look.colour
    stork.stack(lego.RED, parts.ROUND_BRICK).stack(colour, parts.WIDE_ROUND_PLATE, parts.WIDE_ROUND_BRICK)
    stork.step()
    stork.add(TILES[1, 2], lego.BLACK, 0, -0.5, 7)
    stork.add(parts.SMALL_JUMPER, colour, 0, 0.5, 7)
    stork.step()
    stork.stack(colour, parts.ROUND_BRICK, parts.ROUND_PLATE, y=0.5)
    stork.add(PLATES[1, 2], lego.RED, 0, 1, 12, turns=1)
    stork.step()
    return stork.stack(lego.BLACK, parts.ROUND_PLATE, y=0.5).stack(colour, parts.DOT, y=0.5).cast(SHADE)


def log(look: Look) -> Builder:
    """It stands on one stud, like any piece, with sawn ends and one flower to pluck."""
    log, bark = Builder(), look.colour
    log.add(PLATES[2, 4], bark)
    log.step()
    log.add(BRICKS[2, 2], bark, level=1)
    for x in (-1.5, 1.5):
        log.add(BRICKS[1, 2], lego.MEDIUM_NOUGAT, x, 0, 1, turns=1)
    log.step()
    log.add(parts.JUMPER, bark, level=4)
    log.add(TILES[1, 2], bark, -1.5, 0, 4, turns=1)
    log.add(parts.DOT, lego.LIME, 1.5, -0.5, 4)
    log.add(parts.ROUND_PLATE, bark, 1.5, 0.5, 4)
    log.add(parts.DOT, lego.MEDIUM_NOUGAT, 1.5, 0.5, 5)
    if look.prize:
        log.add(*look.prize, level=5)
    return log.cast(SHADE)


def rock(stripe: LegoColour) -> Builder:
    """It is capped on the board, where light and dark caps alternate."""
    rock = Builder()
    rock.add(PLATES[2, 2], stripe)
    for x, y in product((-0.5, 0.5), repeat=2):
        rock.add(parts.ROUND_PLATE, lego.LIGHT_BLUISH_GREY if x == y else lego.DARK_BLUISH_GREY, x, y, 1)
    rock.step()
    rock.add(parts.WIDE_ROUND_PLATE, lego.DARK_BLUISH_GREY, level=2)
    return rock


def stool(wood: LegoColour, cushion: LegoColour) -> Builder:
    """A bench that has only its own space to stand on."""
    stool = Builder()
    stool.add(PLATES[2, 2], wood)
    stool.step()
    for x, y in product((-0.5, 0.5), repeat=2):
        stool.add(parts.ROUND_BRICK, lego.REDDISH_BROWN, x, y, 1)
    stool.step()
    stool.add(PLATES[2, 2], wood, level=4)
    stool.add(parts.JUMPER, cushion, level=5)
    return stool


def bench(wood: LegoColour, cushion: LegoColour | None) -> Builder:
    """Four studs wide, with its back behind its middle. With a cushion, a frog can sit on it."""
    bench = Builder(seen_from_the_north=True)
    for x in (-1.5, 1.5):
        bench.add(parts.ROUND_BRICK, lego.REDDISH_BROWN, x, 0.5)
        bench.add(parts.ROUND_BRICK, lego.REDDISH_BROWN, x, -1.5)
        bench.add(PLATES[1, 3], lego.REDDISH_BROWN, x, -0.5, 3, turns=1)
    bench.step()
    bench.add(PLATES[2, 4], wood, level=4)
    bench.add(PLATES[1, 4], wood, 0, -1.5, 4)
    bench.step()
    if cushion:
        bench.add(parts.JUMPER, cushion, level=5)
        for x in (-1.5, 1.5):
            bench.add(TILES[1, 2], wood, x, 0, 5, turns=1)
    else:
        for y in (-0.5, 0.5):
            bench.add(TILES[1, 4], wood, 0, y, 5)
    for x, level in product((-1.5, 1.5), (5, 6)):
        bench.add(parts.ROUND_PLATE, lego.REDDISH_BROWN, x, -1.5, level)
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
    patch.add(
        PLATES[depth, width], lego.DARK_GREEN if lego.DARK_GREEN in PLATES[depth, width].made_in else lego.DARK_TAN
    )
    for index in range(count):
        layer, place = divmod(index, width * depth)
        if place == 0:
            patch.step()
        patch.add(flower, blossom, place % width - (width - 1) / 2, (depth - 1) / 2 - place // width, 1 + layer)
    return patch


def nest() -> Builder:
    """Woven walls round a stud for each eaten frog."""
    nest = Builder()
    nest.add(PLATES[8, 8], lego.DARK_TAN)
    nest.step()
    for east, north in NEST_PLACES:
        nest.add(parts.JUMPER, lego.TAN, east, north, 1)
    walls = [(0, 3.5, 0), (3.5, 0, 1), (0, -3.5, 0), (-3.5, 0, 1)]
    for x, y, turns in walls:
        nest.add(PLATES[1, 6], lego.REDDISH_BROWN, x, y, 1, turns)
    nest.step()
    twigs = cycle((lego.MEDIUM_NOUGAT, lego.DARK_TAN, lego.MEDIUM_NOUGAT, lego.REDDISH_BROWN))
    for (x, y, turns), along in product(walls, (-2.5, -1.5, 1.5, 2.5)):
        nest.add(parts.ROUND_PLATE, next(twigs), x + along * (1 - turns), y + along * turns, 2)
    nest.step()
    for x, y, turns in walls:
        nest.add(PLATES[1, 4], lego.REDDISH_BROWN, x, y, 3, turns)
    nest.step()
    for x, y, turns in walls:
        nest.add(TILES[1, 2], lego.MEDIUM_NOUGAT, x, y, 4, turns)
    return nest


def reeds(green: LegoColour) -> Builder:
    """Two bulrushes and a shoot."""
    reeds = Builder()
    reeds.add(parts.WIDE_ROUND_PLATE, lego.DARK_GREEN)
    stalks = {(-0.5, 0.5): 2, (0.5, -0.5): 1}
    for (x, y), joints in stalks.items():
        for joint in range(joints):
            reeds.add(parts.CONE, green, x, y, 1 + 3 * joint)
    reeds.add(parts.CONE, green, 0.5, 0.5, 1)
    reeds.step()
    for (x, y), joints in stalks.items():
        reeds.add(parts.ROUND_BRICK, lego.REDDISH_BROWN, x, y, 1 + 3 * joints)
    return reeds


def boulder() -> Builder:
    boulder = Builder()
    boulder.add(PLATES[2, 3], lego.DARK_BLUISH_GREY)
    boulder.add(parts.WIDE_ROUND_BRICK, lego.LIGHT_BLUISH_GREY, -0.5, 0, 1)
    boulder.add(BRICKS[1, 1], lego.DARK_BLUISH_GREY, 1, 0.5, 1)
    boulder.add(parts.DOT, lego.LIGHT_BLUISH_GREY, 1, -0.5, 1)
    boulder.step()
    boulder.add(TILES[1, 2], lego.DARK_BLUISH_GREY, 0.5, 0.5, 4)
    boulder.add(TILES[1, 2], lego.LIGHT_BLUISH_GREY, -0.5, -0.5, 4)
    boulder.add(parts.DOT, lego.LIME, -1, 0.5, 4)
    return boulder


def toadstool() -> Builder:
    return Builder().stack(lego.TAN, parts.ROUND_BRICK).stack(lego.RED, parts.WIDE_ROUND_PLATE, parts.DISC)


def bush(berry: LegoColour) -> Builder:
    bush = Builder().stack(lego.LIME, parts.WIDE_ROUND_PLATE)
    bush.stack(lego.LIME, parts.ROUND_PLATE, x=-0.5, y=0.5).stack(berry, parts.DOT, x=-0.5, y=0.5)
    bush.add(parts.DOT, berry, 0.5, -0.5, 1)
    bush.add(parts.ROUND_PLATE, lego.GREEN, 0.5, 0.5, 1)
    return bush


def tree() -> Builder:
    """A trunk of two studs under a crown of six."""
    tree = Builder().stack(lego.REDDISH_BROWN, *[parts.WIDE_ROUND_BRICK] * 3).stack(lego.DARK_GREEN, PLATES[4, 4])
    x: float
    y: float
    tree.step()
    for x, y in ((0, 2), (2, 0), (0, -2), (-2, 0)):
        tree.add(parts.WIDE_ROUND_BRICK, lego.GREEN, x, y, 10)
    tree.add(parts.WIDE_ROUND_BRICK, lego.GREEN, level=10)
    for x, y in product((-1.5, 1.5), repeat=2):
        tree.add(parts.ROUND_BRICK, lego.BRIGHT_GREEN, x, y, 10)
    tree.step()
    for x, y in product((-1, 1), repeat=2):
        tree.add(parts.WIDE_ROUND_BRICK, lego.BRIGHT_GREEN, x, y, 13)
    for x, y in ((0.5, 2.5), (2.5, -0.5), (-0.5, -2.5), (-2.5, 0.5)):
        tree.add(parts.DOT, lego.RED, x, y, 13)
    tree.step()
    tree.add(parts.WIDE_ROUND_BRICK, lego.LIME, level=16)
    for x, y in ((1.5, 0.5), (-0.5, -1.5)):
        tree.add(parts.DOT, lego.RED, x, y, 16)
    return tree
