"""Cutting a map into modules: for the fewest plates, and only then for few and equal modules."""

import bisect
import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from boardgen.core.barriers import connected
from boardgen.core.board import Cell
from boardgen.media.printing.plan.board.cells import Group, bounds, extent, merged, tied
from boardgen.media.printing.plan.sizes import Bed

_BETWEEN = 2.0  # parts on a plate
_SEAMS = 2  # the most that are allowed for across a plate
_EFFORT = 8000  # spaces times cuts tried

Tie = tuple[Cell, Cell]
"""Two spaces that must be in one module."""


@dataclass(frozen=True)
class Cutter:
    pitch: float
    tab: float
    bed: Bed
    """What the modules are printed on."""
    room: Bed
    """What each must fit."""

    def span(self, spaces: int) -> float:
        return spaces * self.pitch + 2 * self.tab

    def fits(self, cells: Group) -> bool:
        return self.room.fits(*map(self.span, extent(cells)))

    def cut(self, cells: Group, ties: Sequence[Tie] = ()) -> list[Group] | None:
        """None if the ties make a module too large."""
        return _best_cut(self, cells, tuple(ties)) if cells else []

    @property
    def capacity(self) -> tuple[int, ...]:
        """The columns and rows of spaces that a plate takes."""
        lost = self.span(0) + _SEAMS * (self.span(0) + _BETWEEN)
        return tuple(max(0, int((side - lost) / self.pitch)) for side in self.bed.squarest)

    def plates(self, modules: Iterable[Group]) -> int:
        """Judged by nesting whole spaces, largest module first, which is quick enough to try on every cut."""
        columns, rows = self.capacity
        beds: list[int] = []
        for module in sorted(modules, key=len, reverse=True):
            places = _places(_at_origin(module), columns, rows)
            for index, bed in enumerate(beds):
                if (place := next((bits for bits in places if not bits & bed), None)) is not None:
                    beds[index] |= place
                    break
            else:
                beds.append(places[0] if places else -1)
        return len(beds)

    def options(self, cells: Group, ties: Sequence[Tie]) -> Iterator[list[Group]]:
        def joined_area(first: Group, second: Group) -> float | None:
            return math.prod(extent(first | second)) if self.fits(first | second) else None

        left, bottom, right, top = bounds(cells)
        largest = [
            [max(1, int((side - self.span(0)) / self.pitch + 1e-6)) for side in window] for window in self.room.windows
        ]
        grids = {
            (across, up)
            for long, short in largest
            for columns, rows in ((long, short), (short, long))
            for across, up in itertools.product(_lines(right - left, columns), _lines(top - bottom, rows))
        }

        def evenness(grid: tuple[tuple[int, ...], tuple[int, ...]]) -> tuple[object, ...]:
            widths = [[end - start for start, end in itertools.pairwise((0, *lines))] for lines in grid]
            return math.prod(map(len, widths)), sum(max(parts) - min(parts) for parts in widths), grid

        for across, up in sorted(grids, key=evenness)[: _EFFORT // len(cells)]:
            blocks = defaultdict(list)
            for cell in cells:
                blocks[bisect.bisect(across, cell.column - left), bisect.bisect(up, cell.row - bottom)].append(cell)
            yield merged(tied((part for block in blocks.values() for part in connected(block)), ties), joined_area)
        if ties:
            yield merged(tied((frozenset([cell]) for cell in cells), ties), joined_area)


@functools.lru_cache(maxsize=64)
def _best_cut(cutter: Cutter, cells: Group, ties: tuple[Tie, ...]) -> list[Group] | None:
    def rank(modules: list[Group]) -> tuple[int, ...]:
        slivers = sum(min(extent(module)) == 1 for module in modules)
        designs = {frozenset(_turns(module)) for module in modules}
        return cutter.plates(modules), slivers, len(modules), len(designs), max(map(len, modules))

    options = {frozenset(modules): modules for modules in cutter.options(cells, ties)}
    return min((modules for modules in options.values() if all(map(cutter.fits, modules))), key=rank, default=None)


def _lines(length: int, longest: int) -> set[tuple[int, ...]]:
    """Ways to cut a length, as where each part ends: evenly, or into equal parts and a rest at either end."""
    fewest = math.ceil(length / longest)
    ways = set()
    for count in range(fewest, min(length, fewest + (fewest > 1)) + 1):
        ways.add(tuple(math.ceil(length * (index + 1) / count) for index in range(count)))
        for part in range(2, longest + 1):
            if 1 < (rest := length - part * (count - 1)) <= longest:
                parts = [part] * (count - 1)
                ways |= {tuple(itertools.accumulate(order)) for order in ([*parts, rest], [rest, *parts])}
    return ways


def _at_origin(cells: Iterable[Cell]) -> Group:
    cells = list(cells)
    left, bottom, _, _ = bounds(cells)
    return frozenset(cell.moved(-left, -bottom) for cell in cells)


@functools.lru_cache(maxsize=1024)
def _turns(cells: Group) -> list[Group]:
    turns = [_at_origin(cells)]
    while len(turns) < 4:
        turns.append(_at_origin(Cell(-cell.row, cell.column) for cell in turns[-1]))
    return turns


@functools.lru_cache(maxsize=1024)
def _places(cells: Group, columns: int, rows: int) -> list[int]:
    """Every way to lie on a bed, as a bit for each of the bed's spaces; those nearest its front come first."""
    places = set()
    for turn in _turns(cells):
        width, depth = extent(turn)
        bits = sum(1 << cell.row * columns + cell.column for cell in turn)
        places |= {bits << y * columns + x for y in range(rows - depth + 1) for x in range(columns - width + 1)}
    return sorted(places, key=lambda bits: (bits & -bits, bits))
