"""What is drawn on a board and is no piece: tracks, goals, and where special spaces lead. A space is one unit wide."""

import functools
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

import shapely
from shapely.ops import substring

from boardgen.core.board import Cell
from boardgen.core.rulebook import Sign
from boardgen.core.table import Table, Zone
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint, darkened, mixed, paled
from boardgen.media.render.pictures import Pictures
from boardgen.theme.art import shapes
from boardgen.theme.art.shapes import Point, Shape, box, disc, polygon, rounded, union

_ROAD, _KERB = "#FFF4D2", "#8C7440"
_PIN = 0.48
_ARROWHEAD = polygon((0.02, 0), (-0.26, 0.16), (-0.2, 0), (-0.26, -0.16))
_CHEVRON = polygon((0.1, 0), (-0.07, 0.12), (-0.07, -0.12))
_STOP = rounded(box(-0.43, -0.43, 0.43, 0.43), 0.16)
_DASH = shapely.LineString([(-0.05, 0), (0.05, 0)])
_LONGEST_STRIDE = 1.5  # between two spaces of a track that touch, if only at a corner
_RUNG, _BEND = 0.24, 1.5  # the spaces from one to the next


def square(cell: Cell, inset: float = 0) -> Shape:
    half = 0.5 - inset
    return box(cell.column - half, cell.row - half, cell.column + half, cell.row + half)


def flight(start: Cell, end: Cell) -> list[Point]:
    """An arc that bows upwards, or to the right on a flight up or down the page."""
    across, up = end.column - start.column, end.row - start.row
    length = math.hypot(across, up)
    bow = min(0.45 * length, 1.0) / length * (1 if (across, -up) > (0, 0) else -1)
    control = (start.column + across / 2 - up * bow, start.row + up / 2 + across * bow)
    return shapes.curve(start, control, end, segments=16)


def arrowhead(line: Shape, distance: float) -> Shape:
    tip, behind = line.interpolate(distance), line.interpolate(distance - 0.2)
    degrees = math.degrees(math.atan2(tip.y - behind.y, tip.x - behind.x))
    return shapes.moved(shapes.turned(_ARROWHEAD, degrees), tip.x, tip.y)


def under_tiles(table: Table, pictures: Pictures, shown: Collection[Cell]) -> Iterator[Item]:
    """Each track as a road, with a flag at its end. A space that only one player starts on or uses has their colour."""
    strides = shapely.MultiLineString([stride for stride in _strides(table, shown) if _is_short(stride)])
    users = _seats_on((track.cells, track.seats) for track in table.tracks)
    owners = _seats_on((goal.cells, goal.seats) for goal in table.goals) | users
    owners |= _seats_on((track.cells[:1], track.seats) for track in table.tracks)
    yield Paint(strides, stroke=_KERB, width=0.5)
    yield from (_mark(_STOP, None, _KERB, 0.05).at(*cell) for cell in sorted(users.keys() & shown))
    yield Paint(strides, stroke=_ROAD, width=0.45)
    for cell in sorted(owners.keys() & shown):
        colour = _colour(table, owners[cell], "")
        if cell in users:
            yield _mark(_STOP, paled(colour, 0.8) if colour else _ROAD).at(*cell)
        elif colour:
            yield Paint(square(cell, 0.02), paled(colour, 0.86))
    for track in table.tracks:
        yield pictures.sign(Sign.FINISH).at(*track.cells[-1], 0.56)
        if len(track.cells) > 1:
            head = _mark(_ARROWHEAD, darkened(_colour(table, track.seats, _KERB), 0.55))
            yield _along(head, track.cells[0], track.cells[1], 0.25, scale=1.7)


def over_tiles(table: Table, pictures: Pictures, shown: Collection[Cell]) -> Iterator[Item]:
    """Which way the tracks run, the goals, the links, and each space's number."""
    for stride, seats in _strides(table, shown).items():
        colour = darkened(_colour(table, seats, _KERB), 0.45)
        if _is_short(stride):
            yield _along(_mark(_CHEVRON, colour, WHITE, 0.02), *stride, math.dist(*stride) / 2)
        else:
            yield from _dotted(*stride, colour, clearance=0.3)
    for goal in table.goals:
        yield from _goal(goal, table, pictures)
    numbers = _numbers(table)
    yield from _links(table, numbers)
    if all(len(numbers[cell]) == 1 for cell in numbers):  # or else players count differently
        for cell in sorted(numbers.keys() & shown):
            (number,), x, y = numbers[cell], cell.column - 0.3, cell.row + 0.32
            yield _mark(_DASH, None, _ROAD, 0.23).at(x, y)
            yield Label(str(number), x, y, 0.22 if number < 100 else 0.16, bold=True)


def outlined(area: Shape, goal: Zone, table: Table) -> list[Item]:
    return [Paint(area, stroke=INK, width=0.13), Paint(area, stroke=_colour(table, goal.seats, WHITE), width=0.075)]


def _colour(table: Table, seats: Sequence[int], shared: str) -> str:
    return table.seats[seats[0]].colour.hex if len(seats) == 1 < len(table.seats) else shared


@functools.cache
def _mark(shape: Shape, fill: str | None, stroke: str | None = None, width: float = 0) -> Figure:
    """One figure for all the spaces that have it, so that its path is worked out once."""
    return Figure((Paint(shape, fill, stroke, width),))


def _along(figure: Figure, start: Cell, end: Cell, distance: float = 0, *, scale: float = 1) -> Item:
    """With its x axis on the line from one space to another."""
    angle = math.atan2(end.row - start.row, end.column - start.column)
    x, y = start.column + distance * math.cos(angle), start.row + distance * math.sin(angle)
    return figure.at(x, y, scale, math.degrees(angle))


def _seats_on(areas: Iterable[tuple[Iterable[Cell], Sequence[int]]]) -> dict[Cell, list[int]]:
    found: dict[Cell, list[int]] = defaultdict(list)
    for cells, seats in areas:
        for cell in set(cells):
            found[cell] += seats
    return found


def _numbers(table: Table) -> dict[Cell, set[int]]:
    numbers = defaultdict(set)
    for track in table.tracks:
        for number, cell in enumerate(track.cells, 1):
            numbers[cell].add(number)
    return numbers


def _strides(table: Table, shown: Collection[Cell]) -> dict[tuple[Cell, Cell], list[int]]:
    """Each step of a track that is in view, with the seats that take it."""
    strides: dict[tuple[Cell, Cell], list[int]] = defaultdict(list)
    for track in table.tracks:
        for start, end in pairwise(track.cells):
            if start in shown or end in shown or not _is_short((start, end)):
                strides[start, end] += track.seats
    return strides


def _is_short(stride: tuple[Cell, Cell]) -> bool:
    return math.dist(*stride) < _LONGEST_STRIDE


def _goal(goal: Zone, table: Table, pictures: Pictures) -> Iterator[Item]:
    """Its emblems are pinned on its outline, at the outermost corner, where no space could be."""
    area = union(*map(square, sorted(goal.cells)))
    yield from outlined(area, goal, table)
    if len(goal.seats) == len(table.seats):
        return
    middle = ((table.board.columns - 1) / 2, (table.board.rows - 1) / 2)
    outlines = {corner: part.exterior for part in shapes.polygons(area) for corner in part.simplify(0).exterior.coords}
    corner = max(sorted(outlines), key=lambda corner: math.dist(corner, middle))
    outline = outlines[corner]
    start = outline.project(shapely.Point(corner))
    for place, seat in enumerate(goal.seats):
        pin = outline.interpolate((start + place * _PIN * 1.05) % outline.length)
        yield pictures.emblem(seat).at(pin.x, pin.y, _PIN)


def _links(table: Table, numbers: dict[Cell, set[int]]) -> Iterator[Item]:
    """From each marker to where it leads: a ladder on along a track, a snake back, and otherwise a dotted line."""
    markers = {placement.cell: placement.piece for placement in table.placements if placement.piece.leads_to}
    for start, marker in markers.items():
        end, colour = marker.leads_to, marker.colour.hex
        if end is None or end == start:
            continue
        is_twin = end in markers and markers[end].leads_to == start
        if is_twin or start not in numbers or end not in numbers or len(table.tracks) > 1:
            yield from _dotted(start, end, darkened(colour, 0.5), 0.5 if end in markers else 0.2, twin=is_twin)
            continue
        design = _ladder if min(numbers[end]) > min(numbers[start]) else _snake
        yield _along(design(math.dist(start, end), colour), start, end)


def _dotted(start: Cell, end: Cell, colour: str, clearance: float, *, twin: bool = False) -> Iterator[Item]:
    """Twins share one line, and each draws its own arrowhead."""
    line = shapely.LineString(flight(start, end))
    stop = line.length - clearance
    if not twin or start < end:
        yield Paint(substring(line, 0.5, max(stop - 0.12, 0.51)), stroke=colour, width=0.07, dash=(0.001, 0.15))
    if clearance < 0.3:
        yield Paint(disc(*end, clearance), stroke=colour, width=0.055)
    yield Paint(arrowhead(line, stop), colour, WHITE, 0.015)


@functools.lru_cache(maxsize=256)
def _ladder(length: float, colour: str) -> Figure:
    """From the origin's space along the x axis."""
    foot, top = 0.42, length + 0.05
    rungs = max(round((top - foot) / _RUNG), 1)
    lines = [[(foot, y), (top, y)] for y in (-0.13, 0.13)]
    for rung in range(rungs):
        x = foot + (rung + 0.5) * (top - foot) / rungs
        lines.append([(x, -0.13), (x, 0.13)])
    frame = shapely.MultiLineString(lines)
    return Figure((Paint(frame, stroke=mixed(colour, INK, 0.7), width=0.09), Paint(frame, stroke=colour, width=0.05)))


@functools.lru_cache(maxsize=256)
def _snake(length: float, colour: str) -> Figure:
    """It comes out of the origin's space, and tapers to a point on the x axis."""
    bends, steps = max(round(length / _BEND), 1), max(round(12 * length), 24)
    left, right, spots = [], [], []
    for step in range(steps + 1):
        along = step / steps
        x, y = 0.42 + along * (length - 0.4), 0.07 * min(length, 2.5) * math.sin(2 * math.pi * bends * along)
        girth = 0.13 * (1 - along**3)
        left.append((x, y + girth))
        right.append((x, y - girth))
        spots.append(disc(x, y, girth / 3))
    body = Paint(polygon(*left, *reversed(right)), colour, mixed(colour, INK, 0.7), 0.025)
    return Figure((body, Paint(union(*spots[2:-2:3]), paled(colour, 0.92))))
