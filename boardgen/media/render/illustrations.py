"""A theme's outlines in colour, as the printed pieces look. Each figure fills the unit square."""

import functools
import math

from shapely import affinity

from boardgen.core.board import Direction
from boardgen.core.rulebook import Sign
from boardgen.core.table import Piece, Side
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint, lightness, mixed, paled, readable_on
from boardgen.theme.art import icons, shapes
from boardgen.theme.art.artwork import Artwork, Drawing
from boardgen.theme.art.icons import SQUARE
from boardgen.theme.art.shapes import Shape, box, curve, disc, pair, polygon, stroke, union

STOCK_PITCH = 25.0
_DIAL = 100.0
_GOLD = "#F5B800"
_LINE = 0.5
_PALE = 0.8  # the lightness above which a piece's engraving is drawn dark
_PUPIL = 0.09  # of a figure's height
_DEPTH = (0.75, 0.4)  # how far a figure's back shows behind its face

drawn_once = functools.lru_cache(maxsize=512)


def in_square(*items: Item, scale: float = 1) -> Figure:
    """What is drawn in a square of 20."""
    return Figure((Figure(items).at(scale=scale / SQUARE),))


def inked(shape: Shape, fill: str, width: float = _LINE) -> Paint:
    return Paint(shape, fill, INK, width)


def _engraved(drawing: Drawing, colour: str, line: float) -> list[Item]:
    marks = mixed(colour, WHITE, 0.86) if lightness(colour) < _PALE else mixed(colour, INK, 0.8)
    return [inked(drawing.body, colour, line), Paint(drawing.marks, marks)]


@drawn_once
def meeple(art: Artwork, piece: Piece) -> Figure:
    """With a white edge, so that it stands out on a tile of its own colour."""
    drawing, colour = art.figure(piece).fitted(18, 18).moved(-_DEPTH[0] / 2, -_DEPTH[1] / 2), piece.colour.hex
    layers = [shapes.moved(drawing.body, _DEPTH[0] * share, _DEPTH[1] * share) for share in (0, 0.5, 1)]
    block = union(*layers).simplify(0.04)
    body = Paint(block, WHITE, WHITE, 1.6), inked(block, mixed(colour, INK, 0.4), 0.4), inked(drawing.body, colour, 0.4)
    # Eyes read as eyes when they are white with dark pupils, whatever the piece's colour.
    pupils = union(*(part for part in shapes.polygons(drawing.face) if shapes.extent(part) < _PUPIL * 2 * 18))
    dark = mixed(colour, INK, 0.85)
    if lightness(colour) >= 0.9:
        return in_square(*body, Paint(drawing.marks, dark), Paint(pupils, colour))
    whites = Paint(drawing.marks, mixed(colour, WHITE, 0.92), mixed(colour, INK, 0.55), 0.16)
    return in_square(*body, whites, Paint(pupils, dark))


@drawn_once
def token(art: Artwork, role: str, colour: str) -> Figure:
    return in_square(*_engraved(art.drawing(role, SQUARE), colour, 0.7), scale=0.94)


@drawn_once
def counter(art: Artwork, piece: Piece) -> Figure:
    """A disc, from above."""
    colour = piece.colour.hex
    rim = Paint(disc(0.3, -0.5, 8.4), mixed(colour, INK, 0.4), INK, _LINE)
    face = Paint(art.disc_face(piece, SQUARE), mixed(colour, readable_on(colour), 0.8))
    return in_square(rim, inked(disc(0, 0, 8.4), colour), Figure((face,)).at(scale=0.84))


@drawn_once
def block(art: Artwork, role: str, colour: str, _blossom: str | None) -> Figure:
    face = Paint(art.picture(role, 14), mixed(colour, readable_on(colour), 0.6))
    return in_square(inked(shapes.rounded(box(-9.2, -9.2, 9.2, 9.2), 1.5), colour), face)


@drawn_once
def log(art: Artwork, role: str, colour: str, blossom: str | None) -> Figure:
    """With its flower, unless it has been turned over."""
    drawing = art.drawing(role, SQUARE)
    items: list[Item] = [inked(drawing.body, colour), Paint(drawing.marks, mixed(colour, readable_on(colour), 0.55))]
    if blossom:
        bloom = art.drawing("flower", SQUARE).scaled(0.52).moved(-1.2, drawing.body.centroid.y)
        items += [Paint(bloom.body, WHITE, WHITE, 1.4), *_engraved(bloom, blossom, 0.4)]
    return in_square(*items, scale=0.9)


@drawn_once
def tile(art: Artwork, piece: Piece, ink: str, facing: Direction) -> Figure:
    face = Figure((inked(art.tile_outline(piece), piece.colour.hex), Paint(art.tile_face(piece), ink)))
    return Figure((face.at(0, 0, 1 / STOCK_PITCH, -90 * facing * icons.has_entry(piece)),))


@drawn_once
def emblem(art: Artwork, seat: int, colour: str) -> Figure:
    badge = Paint(disc(0, 0, 9.4), WHITE, WHITE, 2.4), inked(disc(0, 0, 9.2), colour, 0.9)
    return in_square(*badge, Paint(art.emblem(seat, 12.5), readable_on(colour)))


@drawn_once
def side_icon(art: Artwork, side: Side, blossom: str, ink: str = INK) -> Figure:
    """A side's icon, with nothing behind it."""
    icon, bloom = art.side_parts(side, SQUARE)
    return in_square(Paint(icon, ink), Paint(bloom, blossom, INK, 0.5))


@drawn_once
def sign(art: Artwork, name: Sign) -> Figure:
    match name:
        case Sign.WIN:
            bowl = polygon((0, 9), *curve((6, 9), (6.5, 0), (1.2, -1.5)), (1.2, -5.5), (5, -7), (5, -9.5), (0, -9.5))
            handle = stroke(curve((5.5, 7), (11, 8), (10, 1), (3.5, 0.8)), 1.4)
            return in_square(inked(pair(union(bowl, handle)), _GOLD, 0.6), Label("★", 0, 4, 7.5, WHITE))
        case Sign.LOSE:
            frown = union(pair(disc(3.2, 2.6, 1.2)), stroke(curve((-4, -4.6), (0, -0.2), (4, -4.6)), 1.2))
            return in_square(inked(disc(0, 0, 9), "#BFD4E6", 0.7), Paint(frown, INK))
        case Sign.MISS:  # a sleeper
            shut = pair(stroke(curve((1.2, 0), (3, -2), (4.8, 0)), 0.9))
            snore = stroke([(5.5, 9.3), (9.3, 9.3), (5.5, 5.2), (9.3, 5.2)], 1.1)
            return in_square(
                inked(disc(0, -1.8, 7.6), "#FFE9A8", 0.7), Paint(union(shut, disc(0, -5.2, 1.2), snore), INK)
            )
        case Sign.FINISH:
            checks = [box(x, y, x + 4, y + 4) for x in range(-7, 9, 4) for y in (-3, 1, 5) if (x + y) % 8 == 6]
            pole = stroke([(-7.3, -9.3), (-7.3, 9.3)], 1.3)
            return in_square(inked(box(-7, -3, 9, 9), WHITE), Paint(union(pole, *checks), INK))
        case Sign.POINT:
            return in_square(inked(disc(0, 0, 8.6), _GOLD, 0.6), Label("★", 0, 0, 15, WHITE))
        case Sign.CLOCK:
            return token(art, "clock", "#F0784A")
    return in_square(Paint(icons.effect(name.name.lower(), 17), INK))


def _wedge(start: float, end: float, radius: float) -> Shape:
    """Between two bearings, in degrees clockwise from the top."""
    steps = math.ceil((end - start) / 3)
    bearings = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    rim = [(radius * math.sin(bearing), radius * math.cos(bearing)) for bearing in bearings]
    return polygon(*rim) if end - start >= 360 else polygon((0, 0), *rim)


@drawn_once
def spinner(art: Artwork, sides: tuple[Side, ...], colour: str, blossom: str, *, pointer: str | None = None) -> Figure:
    """The first sector is at the top, and the others follow clockwise. `pointer` is a colour."""
    sweep = 360 / len(sides)
    # An icon's inner corners stay within its own sector.
    slope = math.tan(math.radians(min(sweep, 90) / 2))
    size = min(4.2, (8.5 * slope - 0.12) / (0.5 + 1.06 * slope))
    items: list[Item] = [inked(art.drawing("spinner", _DIAL).scaled(19.8 / _DIAL).body, colour, 0.14)]
    for index, side in enumerate(sides):
        wedge = _wedge((index - 0.5) * sweep, (index + 0.5) * sweep, 8.8)
        icon = Figure((side_icon(art, side, blossom).at(0, 8.5 - size * 0.56, size),))
        items += [inked(wedge, paled(colour, 0.88 if index % 2 else 0.96), 0.09), icon.at(degrees=-index * sweep)]
    if pointer:
        needle = union(polygon((0, 4.4), (1.2, 2.2), (0.45, 2.3), (0.45, -2), (-0.45, -2), (-0.45, 2.3), (-1.2, 2.2)))
        items.append(inked(shapes.turned(union(needle, disc(0, -2, 0.9), disc(0, 0, 1.1)), -sweep), pointer, 0.14))
    return in_square(*items, inked(disc(0, 0, 0.3), WHITE, 0.1))


@drawn_once
def die(art: Artwork, sides: tuple[Side, ...], colour: str) -> Figure:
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
        icon = art.side_icon(different[(2 - index) % len(different)], 15)
        items.append(inked(affinity.affine_transform(box(-10, -10, 10, 10), matrix), mixed(colour, INK, shade), 0.45))
        items.append(Paint(affinity.affine_transform(icon, matrix), readable_on(colour)))
    return in_square(*items)
