"""Squares of a lattice: where they lie, groups of them, and the patterns that say what a part of the board is."""

import functools
import heapq
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from boardgen.core.board import Cell, Direction
from boardgen.media.printing.recipes import Edge
from boardgen.theme.art.shapes import Shape, box

STEPS = 4
"""Of a pattern, to a pitch."""

Group = frozenset[Cell]
Side = tuple[Cell, Direction]


def square(cell: Cell, pitch: float) -> Shape:
    return box(*(round(line * pitch, 6) for line in (*cell, *cell.moved(1, 1))))


def edge_of(cell: Cell, side: Direction, pitch: float) -> Edge:
    east, north = side.step
    return (cell.column + (1 + east) / 2) * pitch, (cell.row + (1 + north) / 2) * pitch, side


@functools.cache
def neighbours(cell: Cell) -> tuple[Cell, ...]:
    return tuple(cell.towards(direction) for direction in Direction)


@functools.lru_cache(maxsize=1024)
def touching(cells: Group) -> Group:
    return frozenset().union(*map(neighbours, cells)) - cells


def exposed(cells: Group) -> list[Side]:
    return [(cell, side) for cell in sorted(cells) for side in Direction if neighbours(cell)[side] not in cells]


def bounds(cells: Iterable[Cell]) -> tuple[int, int, int, int]:
    """Left, bottom, right and top, as lattice lines."""
    columns, rows = zip(*cells, strict=True)
    return min(columns), min(rows), max(columns) + 1, max(rows) + 1


def extent(cells: Iterable[Cell]) -> tuple[int, int]:
    left, bottom, right, top = bounds(cells)
    return right - left, top - bottom


def crossings(cells: Iterable[Cell]) -> set[Cell]:
    """The corners of these cells. Each is named after the cell to its north-east."""
    return {Cell(column + x, row + y) for column, row in cells for x in (0, 1) for y in (0, 1)}


@functools.cache
def beyond(crossing: Cell, side: Direction) -> tuple[Cell, Cell]:
    """The two cells on one side of a crossing: left and right, looking that way."""
    around = (crossing.moved(-1, 0), crossing, crossing.moved(0, -1), crossing.moved(-1, -1))
    return around[side], around[side.turned(1)]


def straight_edges(cells: Group, among: Iterable[Cell] | None = None) -> dict[Cell, Direction]:
    """The crossings at which the outline runs straight on, and the way that it faces there."""
    return {
        crossing: side
        for crossing in (crossings(cells) if among is None else among)
        for side in Direction
        if cells.isdisjoint(beyond(crossing, side)) and cells.issuperset(beyond(crossing, side.turned(2)))
    }


def straight_lines(edges: Iterable[Side]) -> Iterator[tuple[Side, ...]]:
    """Neighbours that face the same way, left to right as seen from in front of them."""
    free = set(edges)
    for cell, side in sorted(free):
        right = side.turned(-1)
        if (cell.towards(right, -1), side) not in free:
            line = ((cell.towards(right, step), side) for step in itertools.count())
            yield tuple(itertools.takewhile(free.__contains__, line))


def tied(groups: Iterable[Group], ties: Iterable[Iterable[Cell]]) -> list[Group]:
    """With the groups joined that share a tie."""
    wholes = set(groups)
    for tie in ties:
        joined = {group for group in wholes if not group.isdisjoint(tie)}
        wholes = (wholes - joined) | {frozenset().union(*joined)}
    return sorted(wholes, key=min)


def merged(groups: Iterable[Group], cost: Callable[[Group, Group], float | None]) -> list[Group]:
    """Join groups that touch, cheapest pair first, until every pair's cost is None."""
    alive: dict[int, Group] = {}
    owners: dict[Cell, int] = {}
    numbers = itertools.count()
    offers: list[tuple[float, int, int]] = []

    def add(group: Group) -> None:
        number = next(numbers)
        for other in {owners[cell] for cell in touching(group) if cell in owners}:
            if (price := cost(alive[other], group)) is not None:
                heapq.heappush(offers, (price, other, number))
        alive[number] = group
        owners.update(dict.fromkeys(group, number))

    for group in groups:
        add(group)
    while offers:
        _, first, second = heapq.heappop(offers)
        if first in alive and second in alive:
            add(alive.pop(first) | alive.pop(second))
    return sorted(alive.values(), key=min)


@dataclass(frozen=True)
class Pattern:
    """What a module or a border is: named marks on a lattice of quarter pitches.

    Two parts of one grid are interchangeable when their standard patterns are equal, so a manifest records each part's.
    """

    marks: frozenset[tuple[str, int, int]]

    @classmethod
    def of(cls, marks: Iterable[tuple[str, tuple[int, int]]]) -> "Pattern":
        return cls(frozenset((name, x, y) for name, (x, y) in marks))

    @classmethod
    def parse(cls, text: str) -> "Pattern":
        """From `str`. Raises ValueError."""
        groups = (group.split() for group in text.split(";"))
        points = ((name, point.split(",")) for name, *points in groups for point in points)
        return cls(frozenset((name, int(x), int(y)) for name, (x, y) in points))

    def __str__(self) -> str:
        groups = defaultdict(list)
        for name, x, y in sorted(self.marks):
            groups[name].append(f"{x},{y}")
        return "; ".join(" ".join([name, *points]) for name, points in groups.items())

    def points(self, name: str) -> list[tuple[int, int]]:
        return [(x, y) for mark, x, y in self.marks if mark == name]

    def cells(self, name: str, steps: int = STEPS) -> Group:
        """The squares of this side that hold a mark, or have it at their south-west corner."""
        return frozenset(Cell(x // steps, y // steps) for x, y in self.points(name))

    @functools.cached_property
    def spaces(self) -> Group:
        return self.cells("space")

    @functools.cached_property
    def hooks(self) -> dict[Cell, Direction]:
        """Of a module: the way that each faces."""
        return straight_edges(self.spaces, sorted(self.cells("hook")))

    @property
    def corner(self) -> Cell:
        return Cell(min(x for _, x, _ in self.marks) // STEPS, min(y for _, _, y in self.marks) // STEPS)

    def moved(self, columns: int, rows: int) -> "Pattern":
        return Pattern(frozenset((name, x + STEPS * columns, y + STEPS * rows) for name, x, y in self.marks))

    def turned(self, facing: Direction) -> "Pattern":
        """About the origin, so that its north points this way."""
        east, north = facing.step
        return Pattern(frozenset((name, north * x + east * y, north * y - east * x) for name, x, y in self.marks))

    def at_origin(self) -> "Pattern":
        column, row = self.corner
        return self.moved(-column, -row)

    def standard(self) -> tuple["Pattern", Direction, Cell]:
        """The same pattern whichever way it lies, and the turn and then the move that take it back here."""
        options = [(self.turned(Direction(-facing % 4)).at_origin(), facing) for facing in Direction]
        pattern, facing = min(options, key=lambda option: sorted(option[0].marks))
        here, there = self.corner, pattern.turned(facing).corner
        return pattern, facing, here.moved(-there.column, -there.row)


def middle(cell: Cell, side: Direction | None = None) -> tuple[int, int]:
    """In a pattern: that of a space, or of one of its edges."""
    east, north = (0, 0) if side is None else side.step
    return STEPS * cell.column + 2 + 2 * east, STEPS * cell.row + 2 + 2 * north


def corner(crossing: Cell) -> tuple[int, int]:
    return STEPS * crossing.column, STEPS * crossing.row
