"""The signs of the rules, which are the same in every theme. Each is one outline, centred on the origin."""

from collections.abc import Iterable

from boardgen.core.board import Direction
from boardgen.core.table import Piece
from boardgen.core.theme import File
from boardgen.runtime.resources import bundled
from boardgen.theme.art import shapes
from boardgen.theme.art.shapes import NOTHING, Shape, box, curve, disc, moved, polygon, ring, stroke, turned, union
from boardgen.theme.art.sizing import sunk

SQUARE = 20.0
"""The side of the square that a sign is drawn in."""
TILE = 22.0
"""The width of a tile at the stock pitch. Faces are drawn at this size and scaled."""

_CORNER_CUT = 4.0
_NOTCH_RADIUS = 1.8
_HEAD_BASE, _HEAD_TIP, _HEAD_HALF_WIDTH = 6.3, 9.8, 3.3
_SHAFT = 2.4
_CORNER_MARK = 6.3  # from the centre, along each axis
_MOST_PIPS_IN_A_ROW = 4


def _sized(shape: Shape, size: float, drawn_at: float = SQUARE) -> Shape:
    return shapes.scaled(shapes.tidied(shape), size / drawn_at)


def pips(count: int, size: float) -> Shape:
    """Dots as on a die, from 1 to 6."""
    diagonal, other, sides = [(-1, -1), (1, 1)], [(-1, 1), (1, -1)], [(-1, 0), (1, 0)]
    places = [(0, 0)] * (count % 2) + (diagonal + other + sides)[: count - count % 2]
    radius = 3.6 if count == 1 else 2.5
    return _sized(union(*(disc(6.4 * x, 6.4 * y, radius) for x, y in places)), size)


def jump(size: float) -> Shape:
    """An arrow that arches over whatever stands in the lower half of its square."""
    arch = stroke(curve((-9.0, 4.2), (-6.5, 10.6), (4.0, 10.6), (6.6, 5.2), segments=14), 2.0)
    return _sized(union(arch, polygon((3.8, 4.2), (9.7, 6.8), (8.9, 0.6))), size)


def effect(name: str, size: float) -> Shape:
    """The sign of an effect: `to`, `again`, `miss`, `forward`, `back`, `draw` or `safe`."""
    return sunk(File(f"{name}.svg", (bundled("templates") / "signs" / f"{name}.svg").read_bytes()), size, size)


def arrowheads(directions: Iterable[Direction]) -> Shape:
    head = polygon((-_HEAD_HALF_WIDTH, _HEAD_BASE), (_HEAD_HALF_WIDTH, _HEAD_BASE), (0, _HEAD_TIP))
    return union(*(turned(head, -90 * direction) for direction in directions))


def trail(directions: tuple[Direction, ...], stem: float = 6.6) -> Shape:
    """A track from the entry edge that forks to each exit."""
    bend = [(0, -stem), *curve((0, -4.2), (0, 0), (4.2, 0), segments=6), (_HEAD_BASE, 0)]
    east = stroke(bend, _SHAFT)
    ahead = stroke([(0, -stem), (0, _HEAD_BASE)], _SHAFT)
    shafts = {Direction.EAST: east, Direction.WEST: shapes.mirrored(east)}
    return union(arrowheads(directions), shapes.filleted(union(*(shafts.get(way, ahead) for way in directions)), 0.45))


def corner_marks(face: str) -> Shape:
    """A figure hides an arrow but only one of two neighbouring corners, so each kind of tile is marked in two."""
    mark = {
        "straight": disc(0, 0, 1.4),
        "turn": stroke([(-1.1, -1.1), (1.1, 1.1)], 1.5),
        "any": union(box(-1.6, -0.55, 1.6, 0.55), box(-0.55, -1.6, 0.55, 1.6)),
        "left": box(-1.2, -1.2, 1.2, 1.2),
        "right": ring(0.7, 1.8),
    }.get(face, NOTHING)
    return shapes.pair(moved(mark, _CORNER_MARK, -_CORNER_MARK))


def points(count: int) -> Shape:
    """Dots, because the eye of a small 6 or 9 cannot be printed."""

    def row(dots: int, y: float, radius: float, spacing: float) -> Shape:
        return union(*(disc((index - (dots - 1) / 2) * spacing, y, radius) for index in range(dots)))

    if count == 0:
        return ring(1.2, 2.6)
    if count > _MOST_PIPS_IN_A_ROW:
        return union(row(count // 2, 1.5, 0.9, 3), row(count - count // 2, -1.5, 0.9, 3))
    return row(count, 0, 1.9, 5.2) if count < _MOST_PIPS_IN_A_ROW else row(count, 0, 1.5, 4.2)


def tile_blank(size: float = TILE, *, notched: bool = False) -> Shape:
    """A tile's outline, with its corners cut. The notch marks the edge by which a frog enters."""
    half = TILE / 2
    blank = shapes.around(polygon((0, 0), (half - _CORNER_CUT, half), (half, half - _CORNER_CUT)), 4).convex_hull
    return _sized(blank - disc(0, -half, _NOTCH_RADIUS) if notched else blank, size, TILE)


def has_entry(piece: Piece) -> bool:
    """Whether it matters which way round a tile is laid."""
    return 0 < len(piece.arrows) < len(Direction)
