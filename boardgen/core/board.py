"""Cells, rectangles and maps."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from boardgen.core.errors import BadValueError

MAX_SIDE = 26
HOLE = "."

_CELL = re.compile(r"([A-Za-z]{1,9}) ?([0-9]{1,9})")
_SEPARATORS = re.compile(r"[,;\s]+")


class Direction(IntEnum):
    """Clockwise from the top of the map."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @property
    def step(self) -> tuple[int, int]:
        return ((0, 1), (1, 0), (0, -1), (-1, 0))[self]

    def turned(self, quarters: int) -> "Direction":
        """This direction after some quarter turns clockwise."""
        return Direction((self + quarters) % 4)


class Cell(NamedTuple):
    """A place on the board, counted from 0: A1 is (0, 0), at the bottom left."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"

    @classmethod
    def parse(cls, text: str) -> "Cell":
        match = _CELL.fullmatch(text.strip())
        if not match or int(match[2]) == 0:
            raise BadValueError(f"{text[:40]!r} is not a cell", "Write a letter and then a number from 1, such as C3.")
        if len(match[1]) > 1 or int(match[2]) > MAX_SIDE:
            raise BadValueError(
                f"{text.strip()} is past the limit of {MAX_SIDE}×{MAX_SIDE} spaces", "Use a cell from A1 to Z26."
            )
        return cls(ascii_uppercase.index(match[1].upper()), int(match[2]) - 1)

    def moved(self, columns: int, rows: int) -> "Cell":
        return Cell(self.column + columns, self.row + rows)

    def towards(self, direction: Direction, distance: int = 1) -> "Cell":
        columns, rows = direction.step
        return self.moved(columns * distance, rows * distance)


def rectangle(corner: Cell, opposite: Cell) -> Iterator[Cell]:
    """Every cell between two corners, bottom row first."""
    left, right = sorted((corner.column, opposite.column))
    bottom, top = sorted((corner.row, opposite.row))
    return (Cell(column, row) for row in range(bottom, top + 1) for column in range(left, right + 1))


def straight_run(first: Cell, last: Cell) -> Iterator[Cell]:
    """Every cell from one to another in the same row or column."""
    if first.column != last.column and first.row != last.row:
        corner = Cell(last.column, first.row)
        raise BadValueError(f"{first}:{last} is not in one row or column", f"Split it where it turns, as at {corner}.")
    return iter(sorted(rectangle(first, last), reverse=last < first))


Span = Callable[[Cell, Cell], Iterator[Cell]]


def parse_cells(text: str, span: Span = rectangle) -> list[Cell]:
    """Read cells and ranges, such as `F1, E2:G2`. A cell that is named twice comes twice."""
    joined = re.sub(r" ?: ?", ":", " ".join(text.split()))
    joined = re.sub(r"(?<![A-Za-z0-9])([A-Za-z]) (?=[0-9])", r"\1", joined)
    cells: list[Cell] = []
    for word in filter(None, _SEPARATORS.split(joined)):
        first, colon, last = word.partition(":")
        cells.extend(span(Cell.parse(first), Cell.parse(last if colon else first)))
        if len(cells) > MAX_SIDE**2:
            raise BadValueError(f"more cells than the limit of {MAX_SIDE}×{MAX_SIDE}", "Name each cell once.")
    return cells


def name_runs(path: Sequence[Cell]) -> list[str]:
    """A path with each straight run of three or more as a range, which `straight_run` reads back."""
    names: list[str] = []
    start = 0
    while start < len(path):
        end = start
        while end + 1 < len(path) and _runs_on(path[start], path[end + 1], end + 1 - start, path[end]):
            end += 1
        end = end if end - start > 1 else start
        names.append(f"{path[start]}:{path[end]}" if end > start else str(path[start]))
        start = end + 1
    return names


def _runs_on(first: Cell, cell: Cell, steps: int, previous: Cell) -> bool:
    return any(cell == first.towards(way, steps) == previous.towards(way) for way in Direction)


def name_cells(cells: Iterable[Cell]) -> str:
    return ", ".join(map(str, cells))


class Terrain(StrEnum):
    """What a space is. The value is its character in a map."""

    POND = "~"
    LOG = "L"
    SHORE = "S"
    ROCK = "R"
    BENCH = "B"


@dataclass(frozen=True)
class Board:
    """A map: one string a row, top row first, all of one length."""

    lines: tuple[str, ...]
    ragged: bool = field(default=False, compare=False)
    """Whether short rows were filled out with holes, which the maker should be told."""

    @classmethod
    def from_spaces(cls, columns: int, rows: int, spaces: Mapping[Cell, Terrain]) -> "Board":
        return cls(
            tuple(
                "".join(spaces.get(Cell(column, row), HOLE) for column in range(columns))
                for row in reversed(range(rows))
            )
        )

    @property
    def columns(self) -> int:
        return len(self.lines[0])

    @property
    def rows(self) -> int:
        return len(self.lines)

    @cached_property
    def spaces(self) -> Mapping[Cell, Terrain]:
        """Every space that exists, bottom row first."""
        return {
            Cell(column, row): Terrain(mark)
            for row, line in enumerate(reversed(self.lines))
            for column, mark in enumerate(line)
            if mark != HOLE
        }

    @property
    def holes(self) -> tuple[Cell, ...]:
        return tuple(cell for cell in rectangle(Cell(0, 0), Cell(self.columns - 1, self.rows - 1)) if cell not in self)

    def cells_of(self, terrain: Terrain) -> tuple[Cell, ...]:
        return tuple(cell for cell, found in self.spaces.items() if found is terrain)

    def __contains__(self, cell: Cell) -> bool:
        return cell in self.spaces

    def __str__(self) -> str:
        return "\n".join(self.lines) + "\n"
