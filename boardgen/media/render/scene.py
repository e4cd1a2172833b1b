"""A Scene as a Figure. A space is one unit wide, and A1's centre is the origin."""

import math
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

import shapely
from shapely.ops import substring

from boardgen.core.board import Cell, rectangle
from boardgen.core.table import TILE_KINDS, Arrow, Highlight, Kind, Mark, Placement, Scene, Table, Zone
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint, darkened, mixed, paled
from boardgen.media.render.pictures import Pictures
from boardgen.theme.art import fonts
from boardgen.theme.art.shapes import Point, Shape, box, curve, disc, moved, polygon, polygons, rounded, turned, union

RIM = 0.62
"""The width of the bank that carries the coordinates."""

_HEAT = "#C2270B"
_CHOICE = "#FFE45C"
_REED_SPACING = 5
_PIN = 0.48
# A piece shrinks on a tile whose face matters, so that the arrows show.
_ON_A_TILE = 0.76
_ON_A_TILE_CLOSE_UP = 0.6
_ARROW_WIDTH = 0.075
_ARROWHEAD = polygon((0.02, 0), (-0.26, 0.16), (-0.2, 0), (-0.26, -0.16))
_ARROW_CLEARANCE = 0.27  # from a space's centre, so that an arrow does not cover the piece there


def draw_scene(
    scene: Scene,
    pictures: Pictures | None = None,
    *,
    cell: float = 1,
    coordinates: bool = True,
    zones: Sequence[Zone] = (),
) -> Figure:
    """`cell` is the width of a space in the result."""
    table = scene.table
    pictures = pictures or Pictures(table)
    low, high = scene.window or (Cell(0, 0), Cell(table.board.columns - 1, table.board.rows - 1))
    shown = set(rectangle(low, high))
    # A window has its coordinates on two sides only, to leave more room for the picture.
    near = 0.5 + (0.1 if not coordinates else RIM if scene.window is None else 0.48)
    far = near if scene.window is None else 0.6
    bounds = (low.column - near, low.row - near, high.column + far, high.row + far)
    highlights = [each for each in scene.highlights if each.cell in shown]
    placements = [each for each in table.placements if each.cell in shown]
    occupied = {each.cell for each in placements if each.piece.kind not in TILE_KINDS}
    dotted = [each for each in highlights if each.mark is Mark.CHOICE and each.cell not in occupied]
    framed = [each for each in highlights if each not in dotted]
    telling = {each.cell for each in placements if each.piece.kind in TILE_KINDS - {Kind.GROUND}}
    shrunk = _ON_A_TILE if scene.window is None else _ON_A_TILE_CLOSE_UP
    items = [
        Paint(rounded(box(*bounds), 0.25), pictures.land),
        *scenery(pictures, low, high),
        *water(scene, pictures, low, high),
        *(on_board(each, pictures) for each in placements if each.piece.kind in TILE_KINDS),
        *(item for zone in zones for item in _zone(zone, pictures)),
        *links(placements, shown - {arrow.path[-1] for arrow in scene.arrows}),
        *(item for each in dotted for item in _dot(each)),
        *(item for each in framed for item in _frame(each)),
        *(
            on_board(each, pictures, shrunk if each.cell in telling else 1)
            for each in placements
            if each.piece.kind not in TILE_KINDS
        ),
        *(item for each in framed if each.mark is Mark.BLOCKED for item in _cross(each.cell)),
        *(item for arrow in scene.arrows for item in _arrow(arrow)),
        *(item for each in framed for item in _badge(each.label, each.cell.column + 0.33, each.cell.row + 0.33)),
    ]
    if coordinates:
        items += _coordinates(pictures, low, high, (near + 0.5) / 2, all_round=scene.window is None)
    return Figure(tuple(items), bounds).scaled(cell)


def square(cell: Cell, inset: float = 0) -> Shape:
    half = 0.5 - inset
    return box(cell.column - half, cell.row - half, cell.column + half, cell.row + half)


def water(scene: Scene, pictures: Pictures, low: Cell, high: Cell) -> Iterator[Item]:
    """The spaces between two corners, chequered, pale enough to save ink and to show every piece."""
    cells = [cell for cell in rectangle(low, high) if cell in scene.table.board]
    colour = pictures.pond
    line = mixed(paled(colour, 0.6), INK, 0.2)
    for parity, light in enumerate((0.87, 0.92)):
        plain = [square(cell) for cell in cells if sum(cell) % 2 == parity and not scene.heat]
        yield Paint(shapely.GeometryCollection(plain), paled(colour, light), line)
    if scene.heat:
        yield from (Paint(square(cell), mixed(WHITE, _HEAT, scene.heat.get(cell, 0)), line) for cell in cells)
    yield Paint(union(*map(square, cells)), stroke=mixed(colour, INK, 0.6), width=0.035)


def scenery(pictures: Pictures, low: Cell, high: Cell) -> Iterator[Item]:
    """Where the board is far enough away that nobody takes it for a piece."""
    for cell in rectangle(low, high):
        remote = not any(near in pictures.table.board for near in rectangle(cell.moved(-1, -1), cell.moved(1, 1)))
        if remote and (cell.column + 2 * cell.row) % _REED_SPACING == 0:
            yield pictures.scenery().at(*cell, 0.9)


def on_board(placement: Placement, pictures: Pictures, scale: float = 1) -> Item:
    return pictures.on_board(placement.piece, placement.facing, placement.flipped).at(*placement.cell, scale)


def zone_outline(area: Shape, zone: Zone, table: Table) -> list[Item]:
    colour = table.seats[zone.seats[0]].colour.hex if len(zone.seats) == 1 else WHITE
    return [Paint(area, stroke=INK, width=0.13), Paint(area, stroke=colour, width=0.075)]


def _zone(zone: Zone, pictures: Pictures) -> Iterator[Item]:
    """Its emblems are pinned on its outline, at the outermost corner, where no space could be."""
    board, area = pictures.table.board, union(*map(square, sorted(zone.cells)))
    yield from zone_outline(area, zone, pictures.table)
    middle = ((board.columns - 1) / 2, (board.rows - 1) / 2)
    outlines = [part.exterior.simplify(0) for part in polygons(area)]
    corners = sorted((point, index) for index, outline in enumerate(outlines) for point in outline.coords)
    corner, index = max(corners, key=lambda each: math.dist(each[0], middle))
    start = outlines[index].project(shapely.Point(corner))
    for place, seat in enumerate(zone.seats):
        pin = outlines[index].interpolate((start + place * _PIN * 1.05) % outlines[index].length)
        yield pictures.emblem(seat).at(pin.x, pin.y, _PIN)


def links(placements: Sequence[Placement], shown: Container[Cell]) -> Iterator[Item]:
    """A dotted line from each marker to the space that it leads to."""
    markers = {each.cell: each.piece for each in placements if each.piece.leads_to}
    for cell, piece in markers.items():
        if (end := piece.leads_to) is None or end not in shown:
            continue
        is_twin = end in markers and markers[end].leads_to == cell
        if is_twin and end < cell:
            continue
        colour, line = darkened(piece.colour.hex, 0.5), shapely.LineString(_flight(cell, end))
        stop = line.length - (0.5 if end in markers else 0.2)
        yield Paint(substring(line, 0.5, max(stop - 0.12, 0.51)), stroke=colour, width=0.07, dash=(0.001, 0.15))
        if end not in markers:
            yield Paint(disc(*end, 0.2), stroke=colour, width=0.055)
        heads = [_arrowhead(line, stop), *([_arrowhead(line.reverse(), stop)] if is_twin else [])]
        yield Paint(union(*heads), colour, WHITE, 0.015)


def _arrowhead(line: Shape, distance: float) -> Shape:
    tip, behind = line.interpolate(distance), line.interpolate(distance - 0.2)
    return moved(turned(_ARROWHEAD, math.degrees(math.atan2(tip.y - behind.y, tip.x - behind.x))), tip.x, tip.y)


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


def _flight(start: Cell, end: Cell) -> list[Point]:
    """An arc that bows upwards, or to the right on a flight up or down the page."""
    across, up = end.column - start.column, end.row - start.row
    length = math.hypot(across, up)
    bow = min(0.45 * length, 1.0) / length * (1 if (across, -up) > (0, 0) else -1)
    control = (start.column + across / 2 - up * bow, start.row + up / 2 + across * bow)
    return curve(start, control, end, segments=16)


def _arrow(arrow: Arrow) -> Iterator[Item]:
    legs = [(start, end) for start, end in pairwise(arrow.path) if start != end]
    if not legs:
        return
    lines = [_flight(*leg) for leg in legs] if arrow.airborne else [[(float(x), float(y)) for x, y in arrow.path]]
    shafts, heads = [], []
    for index, points in enumerate(lines):
        line = shapely.LineString(points)
        start, end = (0.12 if index else _ARROW_CLEARANCE), line.length - (0.1 if index < len(lines) - 1 else 0.2)
        heads.append(_arrowhead(line, end))
        shafts.append(substring(line, start, end - 0.15).buffer(_ARROW_WIDTH / 2, quad_segs=3))
    steps = [] if arrow.airborne else [disc(*cell, 0.1) for cell in arrow.path[1:-1]]
    whole = union(*shafts, *heads, *steps)
    yield Paint(whole, stroke=WHITE, width=0.07)
    yield Paint(whole, INK)
    yield from _badge(arrow.label, *shapely.LineString(lines[0]).interpolate(0.5, normalized=True).coords[0])


def _badge(text: str, x: float, y: float) -> Iterator[Item]:
    if text := fonts.drawable(text):
        size = 0.3
        reach = max(fonts.advance(text, bold=True) * size / 2 - 0.12, 0.001)
        yield Paint(shapely.LineString([(x - reach, y), (x + reach, y)]).buffer(0.2), WHITE, INK, 0.03)
        yield Label(text, x, y, size, bold=True)


def _coordinates(pictures: Pictures, low: Cell, high: Cell, offset: float, *, all_round: bool) -> Iterator[Item]:
    size = 0.38 if all_round else 0.3
    sides = 2 if all_round else 1
    for column in range(low.column, high.column + 1):
        for y in (low.row - offset, high.row + offset)[:sides]:
            yield from pictures.coordinate(str(Cell(column, 0))[0], column, column, y, size)
    for row in range(low.row, high.row + 1):
        for x in (low.column - offset, high.column + offset)[:sides]:
            yield from pictures.coordinate(str(row + 1), row, x, row, size * (0.9 if row >= 9 else 1))
