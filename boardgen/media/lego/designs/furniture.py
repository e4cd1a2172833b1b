"""What holds pieces: rocks and benches to sit on, flower beds, the flower patch and the stork's nest."""

from itertools import cycle, product

from boardgen.media.lego.catalogue import (
    JUMPER,
    PLATES,
    ROUND_BRICK,
    ROUND_PLATE,
    TILES,
    WIDE_ROUND_PLATE,
    Mould,
)
from boardgen.media.lego.colours import (
    DARK_BLUISH_GREY,
    DARK_GREEN,
    DARK_TAN,
    LIGHT_BLUISH_GREY,
    MEDIUM_NOUGAT,
    REDDISH_BROWN,
    TAN,
    LegoColour,
)
from boardgen.media.lego.model import Builder

ROCK_LEVELS = 4
BENCH_LEVELS = 6
"""How high each holds a frog, in plates."""

BED_SIZE = (8, 4)
BED_STUDS = tuple((x - 2.5, y) for y in (0.5, -0.5) for x in (0, 2, 4, 1, 3, 5))
NEST_SIZE = (8, 8)
NEST_PLACES = tuple(product((-2, 0, 2), repeat=2))

_PATCH_SIZES = ((2, 4), (4, 4), (4, 6), (4, 8), (6, 8))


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
