"""The scenic designs of the pond's own creatures and things."""

from boardgen.media.lego import catalogue as parts
from boardgen.media.lego import colours as lego
from boardgen.media.lego.catalogue import BRICKS, PLATES, Mould
from boardgen.media.lego.colours import NEUTRAL, SHADE, LegoColour
from boardgen.media.lego.designs import Look, drawn
from boardgen.media.lego.model import Builder

ROCK_LEVELS = 4
BENCH_LEVELS = 6
"""How high each holds a frog, in plates."""

BED_SIZE = (8, 4)
BED_STUDS = tuple((x - 2.5, y) for y in (0.5, -0.5) for x in (0, 2, 4, 1, 3, 5))
NEST_SIZE = (8, 8)
NEST_PLACES = 9

_PATCH_SIZES = ((2, 4), (4, 4), (4, 6), (4, 8), (6, 8))
# What each seat's frogs stand on, so that colour is not the only sign of whose they are.
_PLINTHS = (
    ((parts.ROUND_PLATE, lego.WHITE),),
    ((PLATES[1, 1], lego.BLACK),),
    ((parts.FLOWER, lego.YELLOW),),
    ((parts.ROUND_PLATE, lego.NAMED["Bright Pink"]),) * 2,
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
    return drawn("stork", body=look.colour).cast(SHADE)


def log(look: Look) -> Builder:
    log = drawn("log", bark=look.colour).cast(SHADE)
    if look.prize:
        log.add(*look.prize, level=5)
    return log


def flower_patch(flower: Mould, blossom: LegoColour, count: int) -> Builder:
    """The flowers that nobody has yet. They stack when the largest plate is full."""
    depth, width = next((size for size in _PATCH_SIZES if size[0] * size[1] >= count), _PATCH_SIZES[-1])
    base = PLATES[depth, width]
    patch = Builder().stack(lego.DARK_GREEN if lego.DARK_GREEN in base.made_in else lego.NAMED["Dark Tan"], base)
    for index in range(count):
        layer, place = divmod(index, width * depth)
        if place == 0:
            patch.step()
        patch.add(flower, blossom, place % width - (width - 1) / 2, (depth - 1) / 2 - place // width, 1 + layer)
    return patch
