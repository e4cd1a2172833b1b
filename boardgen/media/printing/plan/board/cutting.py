"""Cutting a map into modules: for the fewest plates, and only then for few and equal modules."""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from boardgen.core.barriers import connected
from boardgen.core.board import Cell, Direction
from boardgen.media.printing.plan.board.cells import Group, bounds, extent, merged, tied
from boardgen.media.printing.plan.sizes import BETWEEN_PARTS, Bed, Sizes

_SEAMS = 2  # the most that are allowed for across a plate
_EFFORT = 8000  # spaces times cuts tried
_COMPACT, _LEAST_SPACES = 165.0, 3.4  # the longest that a part is made for a box, in mm or else in spaces

Ties = tuple[tuple[Cell, Cell], ...]
"""Pairs of spaces that must be in one module."""


@dataclass(frozen=True)
class Cutter:
    pitch: float
    tabs: float
    """What the joints add to a module's length."""
    bed: Bed
    """What the modules are printed on."""
    room: Bed
    """What each must fit."""

    @classmethod
    def of(cls, sizes: Sizes, bed: Bed, *, boxed: bool) -> "Cutter":
        room = bed
        if boxed:
            longest, (long, short) = max(_COMPACT, _LEAST_SPACES * sizes.pitch), bed.boxed.squarest
            room = Bed(((min(long, longest), min(short, longest)),), bed.height)
        return cls(sizes.pitch, 2 * sizes.joints.length, bed, room)

    def fits(self, cells: Group) -> bool:
        return self.room.fits(*(spaces * self.pitch + self.tabs for spaces in extent(cells)))

    def plates(self, modules: Iterable[Group]) -> int:
        """Judged by nesting whole spaces, largest module first, which is quick enough to try on every cut."""
        lost = self.tabs + _SEAMS * (self.tabs + BETWEEN_PARTS)
        columns, rows = (max(0, int((side - lost) / self.pitch)) for side in self.bed.squarest)
        beds: list[int] = []
        for module in sorted(modules, key=len, reverse=True):
            places = _places(_turns(module), columns, rows)
            for index, bed in enumerate(beds):
                if (place := next((bits for bits in places if not bits & bed), None)) is not None:
                    beds[index] |= place
                    break
            else:
                beds.append(places[0] if places else -1)
        return len(beds)


@functools.lru_cache(maxsize=64)
def cut(cutter: Cutter, cells: Group, ties: Ties = ()) -> list[Group] | None:
    """None if the ties make a module too large."""
    if not cells:
        return []

    @functools.cache
    def joined_area(first: Group, second: Group) -> float | None:
        return math.prod(extent(first | second)) if cutter.fits(first | second) else None

    def rank(modules: list[Group]) -> tuple[int, ...]:
        slivers = sum(min(extent(module)) == 1 for module in modules)
        return cutter.plates(modules), slivers, len(modules), len(set(map(_turns, modules))), max(map(len, modules))

    starts = [tied(blocks, ties) for blocks in _blocks(cutter, cells)]
    starts += [tied((frozenset([cell]) for cell in cells), ties)] if ties else []
    options = [merged(blocks, joined_area) for blocks in starts if all(map(cutter.fits, blocks))]
    return min(options, key=rank, default=None)


def _blocks(cutter: Cutter, cells: Group) -> Iterator[list[Group]]:
    """The pieces that straight cuts leave, for each way to cut. The fewest and evenest come first."""
    left, bottom, right, top = bounds(cells)
    grids: set[tuple[tuple[int, ...], ...]] = set()
    for window in cutter.room.windows:
        longest = [max(1, int((side - cutter.tabs) / cutter.pitch + 1e-6)) for side in window]
        for columns, rows in itertools.permutations(longest):
            grids.update(itertools.product(_lines(left, right, columns), _lines(bottom, top, rows)))

    def evenness(grid: tuple[tuple[int, ...], ...]) -> tuple[object, ...]:
        widths = [[end - start for start, end in itertools.pairwise(lines)] for lines in grid]
        return math.prod(map(len, widths)), sum(max(parts) - min(parts) for parts in widths), grid

    @functools.cache
    def within(columns: tuple[int, int], rows: tuple[int, int]) -> list[Group]:
        return connected(cells & {Cell(column, row) for column in range(*columns) for row in range(*rows)})

    for grid in sorted(grids, key=evenness)[: _EFFORT // len(cells)]:
        yield [block for spans in itertools.product(*map(itertools.pairwise, grid)) for block in within(*spans)]


def _lines(start: int, end: int, longest: int) -> Iterator[tuple[int, ...]]:
    """Ways to cut a length, ends included: evenly, or into equal parts and a rest at either end."""
    length = end - start
    fewest = math.ceil(length / longest)
    for count in range(fewest, min(length, fewest + (fewest > 1)) + 1):
        yield tuple(start + math.ceil(length * index / count) for index in range(count + 1))
        for part in range(2, longest + 1):
            if 1 < (rest := length - part * (count - 1)) <= longest:
                yield *range(start, end - rest + 1, part), end
                yield start, *range(start + rest, end + 1, part)


@functools.lru_cache(maxsize=1024)
def _turns(cells: Group) -> frozenset[Group]:
    """Each way round, at the origin."""
    turns = set()
    for _ in Direction:
        left, _, _, top = bounds(cells)
        turns.add(cells := frozenset(Cell(top - 1 - row, column - left) for column, row in cells))
    return frozenset(turns)


@functools.lru_cache(maxsize=1024)
def _places(turns: frozenset[Group], columns: int, rows: int) -> list[int]:
    """Every way to lie on a bed, as a bit for each of the bed's spaces; those nearest its front come first."""
    places = set()
    for turn in turns:
        width, depth = extent(turn)
        bits = sum(1 << cell.row * columns + cell.column for cell in turn)
        places |= {bits << y * columns + x for y in range(rows - depth + 1) for x in range(columns - width + 1)}
    return sorted(places, key=lambda bits: (bits & -bits, bits))
