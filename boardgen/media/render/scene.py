"""A Scene as a Figure. A space is one unit wide, and A1's centre is the origin."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import shapely
from shapely.ops import substring

from boardgen.core.board import Cell, Direction, rectangle
from boardgen.core.rulebook import Picture, Sign
from boardgen.core.table import Arrow, Highlight, Mark, Piece, Placement, Scene, Side, Zone
from boardgen.media.render import markings
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint, mixed, paled
from boardgen.media.render.markings import square
from boardgen.media.render.pictures import TILES, Pictures
from boardgen.theme.art import fonts
from boardgen.theme.art.shapes import box, disc, moved, rounded, union

RIM = 0.62
"""The width of the bank that carries the coordinates."""

_HEAT = "#C2270B"
_CHOICE = "#FFE45C"
_REED_SPACING = 5
# A piece shrinks on a tile whose face matters, so that the arrows show.
_ON_A_TILE = 0.76
_ON_A_TILE_CLOSE_UP = 0.6
_ON_A_TRACK = 0.84
_ARROW_WIDTH = 0.075
_ARROW_CLEARANCE = 0.27  # from a space's centre, so that an arrow does not cover the piece there


def draw_scene(scene: Scene, pictures: Pictures | None = None, *, coordinates: bool = True) -> Figure:
    """With its bottom left corner on the origin."""
    table, is_whole = scene.table, scene.window is None
    pictures = pictures or Pictures(table)
    low, high = scene.window or (Cell(0, 0), Cell(table.board.columns - 1, table.board.rows - 1))
    shown = set(rectangle(low, high))
    # A window has its coordinates on two sides only, to leave more room for the picture.
    near = far = 0.6
    if coordinates:
        near, far = (0.5 + RIM, 0.5 + RIM) if is_whole else (0.98, far)
    bounds = (low.column - near, low.row - near, high.column + far, high.row + far)

    placements = [placement for placement in table.placements if placement.cell in shown]
    occupied = {placement.cell for placement in placements if placement.piece.form not in TILES}
    highlights = [highlight for highlight in scene.highlights if highlight.cell in shown]
    dots = [highlight for highlight in highlights if highlight.mark is Mark.CHOICE and highlight.cell not in occupied]
    frames = [highlight for highlight in highlights if highlight not in dots]

    items: list[Item] = [Paint(rounded(box(*bounds), 0.25), pictures.land), *ground(scene, pictures, low, high)]
    for highlight in highlights:
        items += _dot(highlight) if highlight in dots else _frame(highlight)
    items += _standing(placements, pictures, _ON_A_TILE if is_whole else _ON_A_TILE_CLOSE_UP)
    for arrow in scene.arrows:
        items += _arrow(arrow)
    for highlight in frames:
        items += _cross(highlight.cell) if highlight.mark is Mark.BLOCKED else ()
        items += _badge(highlight.label, highlight.cell.column + 0.33, highlight.cell.row + 0.33)
    if coordinates:
        sides = Direction if is_whole else (Direction.SOUTH, Direction.WEST)
        items += coordinates_of(pictures, low, high, sides, (near + 0.5) / 2, 0.38 if is_whole else 0.3)
    return Figure(tuple(items), bounds).scaled(1)


def picture_of(subject: Picture, pictures: Pictures) -> Figure:
    """One unit high, except that a Scene is a unit a space."""
    match subject:
        case Piece():
            return pictures.portrait(subject)
        case Side():
            return pictures.side(subject)
        case Sign():
            return pictures.sign(subject)
        case Scene():
            return draw_scene(subject, pictures, coordinates=False)
        case Zone():
            items = markings.outlined(square(Cell(0, 0), 0.14), subject, pictures.table)
            corners = [(-0.28, 0.28), (0.28, -0.28), (0.28, 0.28), (-0.28, -0.28)]
            items += [pictures.emblem(seat).at(*at, 0.5) for seat, at in zip(subject.seats, corners, strict=False)]
            return Figure(tuple(items))
    half = fonts.advance(subject, bold=True) * 0.6 / 2
    return Figure((Label(subject, 0, 0, 0.6, bold=True),), (-half, -0.5, half, 0.5))


def ground(scene: Scene, pictures: Pictures, low: Cell, high: Cell) -> Iterator[Item]:
    """All that pieces stand on, between two corners. The spaces are pale enough to save ink and to show every piece."""
    table = scene.table
    cells = [cell for cell in rectangle(low, high) if cell in table.board]
    for cell in rectangle(low, high):  # scenery, so far from the board that nobody takes it for a piece
        is_remote = not any(near in table.board for near in rectangle(cell.moved(-1, -1), cell.moved(1, 1)))
        if is_remote and (cell.column + 2 * cell.row) % _REED_SPACING == 0:
            yield pictures.scenery().at(*cell, 0.9)
    line = mixed(paled(pictures.pond, 0.6), INK, 0.2)
    for parity, light in enumerate((0.87, 0.92)):
        chequers = [square(cell) for cell in cells if sum(cell) % 2 == parity]
        yield Paint(shapely.GeometryCollection(chequers), paled(pictures.pond, light), line)
    yield Paint(union(*map(square, cells)), stroke=mixed(pictures.pond, INK, 0.6), width=0.035)
    # What runs on out of view is cut off, but a goal's emblems may overhang the board's own edge.
    left, bottom = (0.5 if place else 0.8 for place in low)
    right, top = 0.5 + 0.3 * (high.column + 1 == table.board.columns), 0.5 + 0.3 * (high.row + 1 == table.board.rows)
    view, shown = (low.column - left, low.row - bottom, high.column + right, high.row + top), set(cells)
    yield Figure(tuple(markings.under_tiles(table, pictures, shown)), view, clipped=True).at()
    for cell in cells if scene.heat else ():
        yield Paint(square(cell), mixed(WHITE, _HEAT, scene.heat.get(cell, 0)), line)
    for placement in table.placements:
        if placement.piece.form in TILES and placement.cell in shown:
            yield pictures.on_board(placement.piece, placement.facing, placement.flipped).at(*placement.cell)
    yield Figure(tuple(markings.over_tiles(table, pictures, shown)), view, clipped=True).at()


def _standing(placements: Iterable[Placement], pictures: Pictures, on_a_tile: float) -> Iterator[Item]:
    """Every piece that is no tile. Those on one space stand in a ring, and equal ones are drawn once and counted."""
    room = {cell: _ON_A_TRACK for track in pictures.table.tracks for cell in track.cells}
    crowds: dict[Cell, Counter[Placement]] = defaultdict(Counter)
    for placement in placements:
        if placement.piece.form not in TILES:
            crowds[placement.cell][placement] += 1
        elif not placement.piece.pips:
            room[placement.cell] = on_a_tile
    for cell, crowd in crowds.items():
        is_alone = len(crowd) == 1
        size = room.get(cell, 1) if is_alone else 0.92 / math.sqrt(len(crowd))
        reach = 0 if is_alone else 0.55 - size / 2
        for index, (placement, count) in enumerate(crowd.items()):
            bearing = math.pi * (0.9 + 2 * index / len(crowd))
            x, y = cell.column + reach * math.cos(bearing), cell.row + reach * math.sin(bearing)
            count_badge = _badge(f"×{count}" if count > 1 else "", 0.25, -0.3)
            picture = pictures.on_board(placement.piece, placement.facing, placement.flipped)
            yield Figure((picture.at(), *count_badge)).at(x, y, size)


def _dot(highlight: Highlight) -> Iterator[Item]:
    yield Paint(disc(*highlight.cell, 0.3 if highlight.label else 0.23), _CHOICE, INK, 0.035, dash=(0.06, 0.08))
    if highlight.label:
        yield Label(highlight.label, *highlight.cell, 0.36 if len(highlight.label) < 2 else 0.28, bold=True)


def _frame(highlight: Highlight) -> Iterator[Item]:
    frame = rounded(square(highlight.cell, 0.05), 0.1)
    if highlight.mark is Mark.CHOICE:
        yield Paint(frame, _CHOICE, INK, 0.035, dash=(0.08, 0.09))
    elif highlight.mark is Mark.FOCUS:
        yield Paint(frame, stroke=INK, width=0.1)
        yield Paint(frame, stroke=_CHOICE, width=0.055)


def _cross(cell: Cell) -> Iterator[Item]:
    cross = moved(shapely.MultiLineString([[(-0.2, -0.2), (0.2, 0.2)], [(-0.2, 0.2), (0.2, -0.2)]]), *cell)
    yield Paint(cross, stroke=WHITE, width=0.19)
    yield Paint(cross, stroke=_HEAT, width=0.1)


def _arrow(arrow: Arrow) -> Iterator[Item]:
    legs = [(start, end) for start, end in pairwise(arrow.path) if start != end]
    if not legs:
        return
    routes = [markings.flight(*leg) for leg in legs] if arrow.airborne else [list(arrow.path)]
    lines = [shapely.LineString(route) for route in routes]
    parts = [] if arrow.airborne else [disc(*cell, 0.1) for cell in arrow.path[1:-1]]
    for line in lines:
        start = _ARROW_CLEARANCE if line is lines[0] else 0.12
        end = line.length - (0.2 if line is lines[-1] else 0.1)
        shaft = substring(line, start, end - 0.15).buffer(_ARROW_WIDTH / 2, quad_segs=3)
        parts += [markings.arrowhead(line, end), shaft]
    whole = union(*parts)
    yield Paint(whole, stroke=WHITE, width=0.07)
    yield Paint(whole, INK)


def _badge(text: str, x: float, y: float) -> Iterator[Item]:
    if text := fonts.drawable(text):
        size = 0.3
        reach = max(fonts.advance(text, bold=True) * size / 2 - 0.12, 0.001)
        yield Paint(shapely.LineString([(x - reach, y), (x + reach, y)]).buffer(0.2), WHITE, INK, 0.03)
        yield Label(text, x, y, size, bold=True)


def coordinates_of(
    pictures: Pictures, low: Cell, high: Cell, sides: Iterable[Direction], offset: float, size: float
) -> Iterator[Item]:
    """The names of the columns and rows between two corners, along some of their sides."""
    for side in sides:
        across, up = side.step
        corner = high if across + up > 0 else low
        for column in range(low.column, high.column + 1) if up else ():
            yield from pictures.coordinate(str(Cell(column, 0))[0], column, column, corner.row + up * offset, size)
        for row in range(low.row, high.row + 1) if across else ():
            narrowed = size * (0.9 if row >= 9 else 1)
            yield from pictures.coordinate(str(row + 1), row, corner.column + across * offset, row, narrowed)
