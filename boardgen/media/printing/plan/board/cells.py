"""Merging squares of a lattice into connected pieces."""

import heapq
import itertools
from collections.abc import Callable, Iterable, Iterator

from boardgen.core.barriers import connected
from boardgen.core.board import Cell, Direction

Group = frozenset[Cell]


def neighbours(cell: Cell) -> Iterator[Cell]:
    return (cell.towards(direction) for direction in Direction)


def bounds(cells: Iterable[Cell]) -> tuple[int, int, int, int]:
    """Left, bottom, right and top, as lattice lines."""
    columns, rows = zip(*cells, strict=True)
    return min(columns), min(rows), max(columns) + 1, max(rows) + 1


def extent(cells: Iterable[Cell]) -> tuple[int, int]:
    left, bottom, right, top = bounds(cells)
    return right - left, top - bottom


def merged(groups: Iterable[Group], cost: Callable[[Group, Group], float | None]) -> list[Group]:
    """Join groups that touch, cheapest pair first, until every pair's cost is None."""
    alive = dict(enumerate(sorted(groups, key=min)))
    owners = {cell: number for number, group in alive.items() for cell in group}
    numbers = itertools.count(len(alive))
    offers: list[tuple[float, int, int]] = []

    def offer(number: int) -> None:
        touching = {owners.get(other, number) for cell in alive[number] for other in neighbours(cell)}
        for other in touching:
            if other < number and (price := cost(alive[other], alive[number])) is not None:
                heapq.heappush(offers, (price, other, number))

    for number in alive:
        offer(number)
    while offers:
        _, first, second = heapq.heappop(offers)
        if first in alive and second in alive:
            number = next(numbers)
            alive[number] = alive.pop(first) | alive.pop(second)
            owners.update(dict.fromkeys(alive[number], number))
            offer(number)
    return sorted(alive.values(), key=min)


def causeways(cells: Iterable[Cell]) -> Group:
    """Empty cells that join every island to the rest, each by its shortest way."""
    land = frozenset(cells)
    left, bottom, right, top = bounds(land)
    added: set[Cell] = set()
    while len(islands := connected(land | added)) > 1:
        came_from = {cell: cell for cell in islands[0]}
        queue = sorted(islands[0])
        for cell in queue:
            if cell not in islands[0] and (cell in land or cell in added):
                break
            for other in neighbours(cell):
                if other not in came_from and left <= other.column < right and bottom <= other.row < top:
                    came_from[other] = cell
                    queue.append(other)
        while (cell := came_from[cell]) not in islands[0]:
            added.add(cell)
    return frozenset(added)


def crossings(cells: Iterable[Cell]) -> set[Cell]:
    """The corners of these cells. Each is named after the cell to its north-east."""
    return {cell.moved(x, y) for cell in cells for x in (0, 1) for y in (0, 1)}


def beyond(crossing: Cell, side: Direction) -> tuple[Cell, Cell]:
    """The two cells on one side of a crossing: left and right, looking that way."""
    around = (crossing.moved(-1, 0), crossing, crossing.moved(0, -1), crossing.moved(-1, -1))
    return around[side], around[side.turned(1)]


def straight_edges(cells: Group) -> dict[Cell, Direction]:
    """The crossings at which the outline runs straight on, and the way that it faces there."""
    return {
        crossing: side
        for crossing in crossings(cells)
        for side in Direction
        if cells.isdisjoint(beyond(crossing, side)) and cells.issuperset(beyond(crossing, side.turned(2)))
    }


def straight_lines(edges: Iterable[tuple[Cell, Direction]]) -> Iterator[tuple[tuple[Cell, Direction], ...]]:
    """Neighbours that face the same way, left to right as seen from in front of them."""
    free = set(edges)
    for cell, side in sorted(free):
        right = side.turned(-1)
        if (cell.towards(right, -1), side) not in free:
            line = ((cell.towards(right, step), side) for step in itertools.count())
            yield tuple(itertools.takewhile(free.__contains__, line))


def exposed(cells: Group) -> list[tuple[Cell, Direction]]:
    return [(cell, side) for cell in sorted(cells) for side in Direction if cell.towards(side) not in cells]


def tied(groups: Iterable[Group], ties: Iterable[Iterable[Cell]]) -> list[Group]:
    """With the groups joined that share a tie."""
    owners = {cell: group for group in groups for cell in group}
    for tie in ties:
        whole = frozenset().union(*{owners[cell] for cell in tie})
        owners.update(dict.fromkeys(whole, whole))
    return sorted(set(owners.values()), key=min)
