"""Every picture as one outline, centred on the origin and no larger than a square of `size`.

`SMALLEST` gives the size from which no stroke or gap of a picture is under 0.8 mm.
"""

import functools
import math
from collections.abc import Iterable

from boardgen.core.board import Direction
from boardgen.core.table import Kind, Piece, Side
from boardgen.theme.art import creatures
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import (
    NOTHING,
    Shape,
    around,
    box,
    curve,
    disc,
    ellipse,
    extent,
    filleted,
    mirrored,
    moved,
    pair,
    polygon,
    ring,
    rounded,
    scaled,
    stroke,
    tidied,
    turned,
    union,
)

SQUARE = 20.0
"""The side of the square that a sign is drawn in."""
TILE = 22.0
"""The width of a tile at the stock pitch. Faces are drawn at this size and scaled."""
SMALLEST = {"tile": 16, "side": 14, "emblem": 5, "flower": 7, "frog": 15, "stork": 14, "reeds": 13, "lily_pad": 6}

_CORNER_CUT = 4.0
_NOTCH_RADIUS = 1.8
_HEAD_BASE, _HEAD_TIP, _HEAD_HALF_WIDTH = 6.3, 9.8, 3.3
_SHAFT = 2.4
_SHAFT_START = -6.6
_CORNER_MARK = 6.7  # from the centre, along each axis
_MOST_PIPS_IN_A_ROW = 4


def _sized(shape: Shape, size: float, drawn_at: float = SQUARE) -> Shape:
    return scaled(tidied(shape), size / drawn_at)


def flower(size: float, *, centre: bool = True) -> Shape:
    """Five fat petals. With `centre`, the middle is a hole."""
    petals = filleted(union(around(disc(0, 6.0, 4.0), 5), disc(0, 0, 5)), 0.5)
    return _sized(petals - disc(0, 0, 2.7) if centre else petals, size)


def frog(size: float) -> Shape:
    drawing = creatures.frog()
    lap = pair(stroke(curve((4.4, -5.0), (4.9, -7.5), (4.9, -11), segments=3), 1.15))
    features = union(pair(disc(4.3, 6.4, 2.2)), stroke(drawing.smile, 1.2), lap)
    # A pupil touches the inner rim of its eye, so that the white is one wide crescent and not a thin ring.
    return _sized(filleted(union(rounded(drawing.body - features, 0.3), pair(disc(3.5, 5.9, 1.45))), 0.3), size)


def stork(size: float) -> Shape:
    drawing = creatures.stork()
    whole = union(drawing.body, drawing.beak.buffer(0.15, quad_segs=2), *(stroke(leg, 1.3) for leg in drawing.legs))
    wing = stroke(curve((-5.4, -1.0), (-2.5, -2.2), (-0.2, 0.0), segments=5), 1.2)
    return _sized(filleted(whole, 0.3) - wing - disc(1.7, 7.7, 0.65), size, drawn_at=SQUARE + 0.6)


def reeds(size: float) -> Shape:
    """Two bulrushes between their leaves."""
    stems = union(stroke([(-1.4, -9), (-2.6, 9.2)], 1.3), stroke([(1.6, -9), (3.4, 6.4)], 1.3))
    heads = union(stroke([(-2.2, 2.9), (-2.45, 6.4)], 3.3), stroke([(2.7, 0.4), (3.05, 3.6)], 3.3))
    leaf = rounded(polygon(*curve((2, -9.6), (3.6, -2.5), (10.4, 1.6)), *curve((9.6, 0), (6, -4), (5, -9.6))), 0.4)
    return _sized(filleted(union(stems, heads, pair(leaf), box(-4, -9.65, 4, -8.2)), 0.45), size)


def lily_pad(size: float) -> Shape:
    cleft = turned(polygon((0, -0.5), (-4, 12), (4, 12)), -35)
    return _sized(rounded(disc(0, 0, 10) - cleft, 1.0), size)


def emblem(seat: int, size: float) -> Shape:
    """A seat's emblem is its frog's headgear."""
    return _sized(_emblems()[seat], size)


@functools.cache
def _emblems() -> tuple[Shape, ...]:
    crown = rounded(pair(polygon((0, -7), (7.6, -7), (10.3, 8), (3.9, 0.4), (0, 9.6))), 0.7)
    leaf = polygon(*curve((0, -1), (0, 7.5), (9.9, 7.5)), *curve((9.9, 6.8), (9.9, -1.8), (0.6, -1.8)))
    sprout = union(pair(rounded(leaf, 0.7)), stroke([(0, -6.2), (0, 0)], 3.2))
    hat = union(rounded(polygon((-4.8, -6), (-6, 8), (6, 8), (4.8, -6)), 1), stroke([(-8, -5.8), (8, -5.8)], 3.4))
    bow = union(pair(rounded(polygon((-1.5, 0), (9.9, 8.2), (9.9, -8.2)), 1.8)), disc(0, 0, 3.2))
    return tuple(filleted(shape, 0.5) for shape in (crown, sprout, hat, bow))


def pips(count: int, size: float) -> Shape:
    """Dots as on a die; a numeral for a count that a die does not have."""
    diagonal, other, sides = [(-1, -1), (1, 1)], [(-1, 1), (1, -1)], [(-1, 0), (1, 0)]
    if not 1 <= count <= 6:
        return text_outline(str(count), size * 0.7)
    places = [(0, 0)] * (count % 2) + (diagonal + other + sides)[: count - count % 2]
    radius = 3.6 if count == 1 else 2.5
    return _sized(union(*(disc(6.4 * x, 6.4 * y, radius) for x, y in places)), size)


def leapfrog(size: float) -> Shape:
    """An arrow that jumps over a frog's head."""
    jump = stroke(curve((-8.6, -1.5), (-8.0, 11.5), (5.0, 11.5), (6.6, 3.0), segments=14), 2.0)
    head = polygon((3.0, 3.0), (9.9, 4.0), (7.3, -1.8))
    face = filleted(union(ellipse(0, -5.9, 5.9, 3.8), pair(disc(3.0, -2.6, 2.5))), 0.5)
    features = union(pair(disc(3.0, -2.7, 1.05)), stroke(curve((-2.9, -6), (0, -8.4), (2.9, -6), segments=6), 1.2))
    return _sized(union(jump, head, moved(face - features, -1.3, 0)), size)


def jump(size: float) -> Shape:
    """An arrow that arches over whatever stands in the lower half of its square."""
    arch = stroke(curve((-9.0, 4.2), (-6.5, 10.6), (4.0, 10.6), (6.6, 5.2), segments=14), 2.0)
    return _sized(union(arch, polygon((3.8, 4.2), (9.7, 6.8), (8.9, 0.6))), size)


def effect(name: str, size: float) -> Shape:
    """The sign of a special space's effect: a swirl that carries, an arrow that comes round, an hourglass, a shield."""
    if name == "to":
        turns = (step / 20 for step in range(35))
        sign = stroke([_polar(0.9 + 5.1 * turn, 190 + 360 * turn) for turn in turns], 2.6)
    elif name == "again":
        arc = stroke([_polar(7, degrees) for degrees in range(55, 335, 12)], 3.4)
        sign = union(arc, turned(rounded(polygon((1.6, 0.6), (12.4, 0.6), (7, -6.8)), 0.5), 55))
    elif name == "miss":
        glass = polygon((0, 8), *curve((6, 8), (6, 2.5), (1.5, 0.6)), *curve((1.5, -0.6), (6, -2.5), (6, -8)), (0, -8))
        ends = union(stroke([(-7, 8.6), (7, 8.6)], 2.8), stroke([(-7, -8.6), (7, -8.6)], 2.8))
        sign = union(pair(glass), ends) - rounded(polygon((-4.2, 7), (4.2, 7), (0, 1.6)), 1.1)
    else:
        shield = pair(polygon(*curve((0, 10), (4, 7.6), (8.6, 7.4)), *curve((8.6, 7), (9, -5), (0, -10))))
        sign = rounded(shield, 0.6) - stroke([(-3.7, 1.4), (-0.9, -1.9), (3.8, 3.6)], 2.5)
    left, bottom, right, top = sign.bounds
    return _sized(moved(sign, -(left + right) / 2, -(bottom + top) / 2), size, extent(sign))


def _polar(radius: float, degrees: float) -> tuple[float, float]:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def arrowheads(directions: Iterable[Direction]) -> Shape:
    head = polygon((-_HEAD_HALF_WIDTH, _HEAD_BASE), (_HEAD_HALF_WIDTH, _HEAD_BASE), (0, _HEAD_TIP))
    return union(*(turned(head, -90 * direction) for direction in directions))


def trail(directions: tuple[Direction, ...]) -> Shape:
    """A track from the entry edge that forks to each exit."""
    bend = [(0, _SHAFT_START), *curve((0, -4.2), (0, 0), (4.2, 0), segments=6), (_HEAD_BASE, 0)]
    east = stroke(bend, _SHAFT)
    ahead = stroke([(0, _SHAFT_START), (0, _HEAD_BASE)], _SHAFT)
    shafts = {Direction.EAST: east, Direction.WEST: mirrored(east)}
    return union(arrowheads(directions), filleted(union(*(shafts.get(each, ahead) for each in directions)), 0.45))


def corner_marks(face: str) -> Shape:
    """A frog hides the far arrow, so each kind of tile can also be told from any one corner."""
    mark = {
        "straight": disc(0, 0, 1.4),
        "turn": stroke([(-1.1, 1.1), (1.1, -1.1)], 1.5),
        "any": union(box(-1.8, -0.6, 1.8, 0.6), box(-0.6, -1.8, 0.6, 1.8)),
        "left": box(-1.3, -1.3, 1.3, 1.3),
        "right": ring(0.8, 2.0),
    }.get(face, NOTHING)
    return around(moved(mark, _CORNER_MARK, _CORNER_MARK), 4)


def terrain(face: str, size: float) -> Shape:
    """A shore's waves, a rock or a bench, half as high as it is wide."""
    if face == "shore":
        wave = curve((-8.8, 0), (-6, 3.4), (-3, -3.4), (0, 0), segments=6)
        line = stroke(wave + [(x + 8.8, y) for x, y in wave[1:]], 1.9)
        return _sized(union(moved(line, 0, 2.3), moved(line, 0, -2.3)), size)
    if face == "rock":
        boulder = polygon((-9, -4.5), (-7.4, 1.4), (-3.4, 4.8), (1.4, 3.4), (3.6, -4.5))
        return _sized(rounded(union(boulder, polygon((5.6, -4.5), (4.8, -0.4), (8, 0.4), (10, -4.5))), 0.8), size)
    planks = union(stroke([(-7.6, 3.9), (7.6, 3.9)], 2.2), stroke([(-8.8, -0.3), (8.8, -0.3)], 2.2))
    return _sized(union(planks, pair(box(4.6, -5, 6.8, 4))), size)


def points(count: int) -> Shape:
    """Dots, because the eye of a small 6 or 9 cannot be printed."""

    def row(dots: int, y: float, radius: float, spacing: float) -> Shape:
        return union(*(disc((index - (dots - 1) / 2) * spacing, y, radius) for index in range(dots)))

    if count == 0:
        return ring(1.2, 2.6)
    if count > _MOST_PIPS_IN_A_ROW:
        return union(row(count // 2, 1.5, 0.9, 3), row(count - count // 2, -1.5, 0.9, 3))
    return row(count, 0, 1.9, 5.2) if count < _MOST_PIPS_IN_A_ROW else row(count, 0, 1.5, 4.2)


def _ground(piece: Piece) -> Shape:
    if piece.seat is None:
        return union(moved(points(piece.pips), 0, 5.4), moved(terrain(piece.face, 16), 0, -3.2))
    owner = moved(emblem(piece.seat, 6.4), 0, -0.1)
    return union(moved(points(piece.pips), 0, 6.8), owner, moved(terrain(piece.face, 12), 0, -6.8))


def tile_blank(size: float = TILE, *, notched: bool = False) -> Shape:
    """A tile's outline, with its corners cut. The notch marks the edge by which a frog enters."""
    half = TILE / 2
    blank = around(polygon((0, 0), (half - _CORNER_CUT, half), (half, half - _CORNER_CUT)), 4).convex_hull
    return _sized(blank - disc(0, -half, _NOTCH_RADIUS) if notched else blank, size, TILE)


def has_entry(piece: Piece) -> bool:
    """Whether it matters which way round a tile is laid."""
    return 0 < len(piece.arrows) < len(Direction)


@functools.lru_cache(maxsize=256)
def tile_face(piece: Piece, size: float = TILE) -> Shape:
    """What is sunk into a tile of this width, facing north."""
    if piece.kind is Kind.GROUND:
        face = _ground(piece)
    elif piece.kind is Kind.HOME:
        face = union(ring(7.7, 9.4), emblem(piece.seat or 0, 10.5))
    elif piece.kind is Kind.START:
        face = union(arrowheads(piece.arrows), emblem(piece.seat or 0, 9.5))
    elif has_entry(piece):
        face = union(trail(piece.arrows), corner_marks(piece.face))
    else:
        face = union(arrowheads(piece.arrows), ring(3.4, 5.0), disc(0, 0, 1.9))
    return _sized(face, size, TILE)


def side_parts(side: Side, size: float) -> tuple[Shape, Shape]:
    """A side's sign and its flower, apart, so that a picture can colour them."""
    if side.arrows:
        if not side.flower:
            return _sized(trail(side.arrows), size), NOTHING
        sign = moved(scaled(trail(side.arrows), 0.85), 0, 1.6)
        return _sized(sign, size), _sized(moved(flower(7.4), 6.2, -6.2), size)
    pictures = {"leapfrog": leapfrog, "stork": stork}
    return (pictures[side.icon](size) if side.icon in pictures else pips(side.pips, size)), NOTHING


def side_icon(side: Side, size: float) -> Shape:
    """What a spinner's sector or a die's face shows."""
    return union(*side_parts(side, size))
