"""The art in colour. Each figure is drawn in the art's square of 20 and fills the unit square."""

import functools
import math

import shapely
from shapely import affinity

from boardgen.core.table import Side
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Paint, mixed, paled, readable_on
from boardgen.theme.art import creatures, icons
from boardgen.theme.art.creatures import SQUARE
from boardgen.theme.art.shapes import (
    Shape,
    around,
    box,
    disc,
    ellipse,
    moved,
    pair,
    polygon,
    rounded,
    stroke,
    turned,
    union,
)

PINK = "#F55A74"
GOLD = "#FFD23F"
LEAF = "#5FA55A"
_ORANGE = "#F0642D"
_BULRUSH = "#7A4A2B"
_HEADGEAR = (GOLD, "#C9EE8A", "#3A4248", "#FF9FB5")
_LINE = 0.55

drawn_once = functools.lru_cache(maxsize=512)


def in_square(*items: Item, scale: float = 1, lift: float = 0) -> Figure:
    return Figure((Figure(items).at(0, lift, scale / SQUARE),))


def inked(shape: Shape, fill: str, width: float = _LINE) -> Paint:
    return Paint(shape, fill, INK, width)


@drawn_once
def frog(colour: str, seat: int | None) -> Figure:
    """With a white edge, so that it stands out on a tile of its own colour."""
    drawing = creatures.frog()
    hat = [] if seat is None else [inked(moved(icons.emblem(seat, 9.6), 0, 11.3), _HEADGEAR[seat])]
    return in_square(
        Paint(union(drawing.body, *(each.shape for each in hat)), WHITE, WHITE, 2.2),
        inked(drawing.haunches, mixed(colour, INK, 0.14)),
        inked(drawing.trunk, colour),
        Paint(drawing.belly, mixed(colour, "#FFFBE0", 0.72)),
        inked(drawing.arms, colour),
        inked(drawing.head, colour),
        Paint(drawing.cheeks, mixed(colour, "#FFB3B3", 0.75)),
        inked(drawing.eyes, WHITE, 0.35),
        Paint(drawing.pupils, INK),
        Paint(drawing.glints, WHITE),
        Paint(shapely.LineString(drawing.smile), stroke=INK if paled(colour, 0.25) == colour else WHITE, width=0.7),
        *hat,
        scale=0.78 if hat else 0.92,
        lift=-0.1 if hat else 0,
    )


@drawn_once
def stork(colour: str) -> Figure:
    drawing = creatures.stork()
    legs = union(*(stroke(leg, 1.0) for leg in drawing.legs))
    return in_square(
        Paint(union(drawing.body, drawing.beak, legs), WHITE, WHITE, 1.8),
        inked(legs, _ORANGE, 0.35),
        inked(drawing.body, colour),
        inked(drawing.beak, _ORANGE, 0.45),
        inked(drawing.wing, readable_on(colour), 0.4),
        Paint(drawing.eye, readable_on(colour)),
        Paint(ellipse(1.1, 6.6, 0.8, 0.55), mixed(colour, PINK, 0.45)),
        scale=0.94,
    )


@drawn_once
def flower(colour: str) -> Figure:
    veins = around(stroke([(0, 4.4), (0, 6.6)], 1.1), 5)
    petals = inked(icons.flower(SQUARE, centre=False), colour, 0.7)
    return in_square(petals, Paint(veins, mixed(colour, WHITE, 0.55)), inked(disc(0, 0, 2.9), GOLD, 0.6), scale=0.95)


@drawn_once
def log(colour: str, blossom: str | None) -> Figure:
    """Lying across its space, with a flower unless it has been turned over."""
    trunk = union(box(-7, -6.6, 7, 6.6), pair(ellipse(7, 0, 2.8, 6.6)), stroke([(-4.4, 5), (-5.4, 7.8)], 2.6))
    furrows = ((-7.6, -2, 3.8), (0, 3, 4.4), (-6, 1.6, 0), (-7.6, -4, -3.8), (-2, 3, -4.2))
    bark = shapely.MultiLineString([[(left, y), (right, y)] for left, right, y in furrows])
    grain = mixed(colour, INK, 0.5)
    items: list[Item] = [
        inked(trunk, colour),
        Paint(bark, stroke=grain, width=0.6),
        inked(ellipse(7, 0, 2.8, 6.6), mixed(colour, "#FFE9C2", 0.78)),
        Paint(ellipse(7, 0, 1.3, 3.5), stroke=grain, width=0.45),
    ]
    if blossom:
        items += [Paint(moved(icons.flower(11.4, centre=False), -2, -0.2), WHITE), flower(blossom).at(-2, -0.2, 10.4)]
    return in_square(*items, scale=0.92)


@drawn_once
def reeds() -> Figure:
    whole = icons.reeds(SQUARE)
    return in_square(Paint(whole, LEAF), Paint(rounded(whole & box(-5, -1.6, 6, 9), 1.2), _BULRUSH))


@drawn_once
def lily_pad() -> Figure:
    return in_square(Paint(icons.lily_pad(SQUARE), paled(LEAF, 0.68), LEAF, 0.6))


@drawn_once
def emblem(seat: int, colour: str) -> Figure:
    badge = Paint(disc(0, 0, 9.4), WHITE, WHITE, 2.4), inked(disc(0, 0, 9.2), colour, 0.9)
    return in_square(*badge, Paint(icons.emblem(seat, 12.5), readable_on(colour)))


@drawn_once
def sign(side: Side, blossom: str, ink: str = INK) -> Figure:
    """A side's icon, with nothing behind it."""
    icon, bloom = icons.side_parts(side, SQUARE)
    return in_square(Paint(icon, ink), Paint(bloom, blossom, INK, 0.5))


def _wedge(start: float, end: float, radius: float) -> Shape:
    """Between two bearings, in degrees clockwise from the top."""
    steps = math.ceil((end - start) / 3)
    bearings = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    rim = [(radius * math.sin(bearing), radius * math.cos(bearing)) for bearing in bearings]
    return polygon(*rim) if end - start >= 360 else polygon((0, 0), *rim)


@drawn_once
def spinner(sides: tuple[Side, ...], colour: str, blossom: str, *, pointer: str | None = None) -> Figure:
    """A lily pad. The first sector is at the top, and the others follow clockwise. `pointer` is a colour."""
    sweep = 360 / len(sides)
    # An icon's inner corners stay within its own sector.
    slope = math.tan(math.radians(min(sweep, 90) / 2))
    size = min(4.2, (8.9 * slope - 0.12) / (0.5 + 1.06 * slope))
    items: list[Item] = [inked(_wedge(0, 360, 9.9), colour, 0.14)]
    for index, side in enumerate(sides):
        wedge = _wedge((index - 0.5) * sweep, (index + 0.5) * sweep, 9.3)
        icon = Figure((sign(side, blossom).at(0, 8.9 - size * 0.56, size),))
        items += [inked(wedge, paled(colour, 0.88 if index % 2 else 0.96), 0.09), icon.at(degrees=-index * sweep)]
    if pointer:
        needle = union(polygon((0, 4.4), (1.2, 2.2), (0.45, 2.3), (0.45, -2), (-0.45, -2), (-0.45, 2.3), (-1.2, 2.2)))
        items.append(inked(turned(union(needle, disc(0, -2, 0.9), disc(0, 0, 1.1)), -sweep), pointer, 0.14))
    return in_square(*items, inked(disc(0, 0, 0.3), WHITE, 0.1))


@drawn_once
def die(sides: tuple[Side, ...], colour: str) -> Figure:
    """A cube seen from a corner, with up to three different faces showing."""
    different = list(dict.fromkeys(reversed(sides)))
    across = 0.866 * 0.49
    # Each face's matrix takes the square of 20 to its rhombus.
    matrices = (
        (across, -across, 0.245, 0.245, 0, 4.9),
        (across, 0, -0.245, 0.49, -10 * across, -2.45),
        (across, 0, 0.245, 0.49, 10 * across, -2.45),
    )
    items: list[Item] = []
    for index, (matrix, shade) in enumerate(zip(matrices, (0, 0.06, 0.14), strict=True)):
        icon = icons.side_icon(different[(2 - index) % len(different)], 15)
        items.append(inked(affinity.affine_transform(box(-10, -10, 10, 10), matrix), mixed(colour, INK, shade), 0.45))
        items.append(Paint(affinity.affine_transform(icon, matrix), readable_on(colour)))
    return in_square(*items)
