"""What a module or a border is, wherever it lies: named marks on a lattice of quarter pitches.

Two parts of one grid are interchangeable when their patterns are equal, so a manifest records each part's.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from boardgen.core.board import Cell, Direction

STEPS = 4
"""To a pitch."""


@dataclass(frozen=True)
class Pattern:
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
        return sorted((x, y) for mark, x, y in self.marks if mark == name)

    def cells(self, name: str, steps: int = STEPS) -> frozenset[Cell]:
        """The squares of this side that hold a mark, or have it at their south-west corner."""
        return frozenset(Cell(x // steps, y // steps) for x, y in self.points(name))

    def moved(self, columns: int, rows: int) -> "Pattern":
        return Pattern(frozenset((name, x + STEPS * columns, y + STEPS * rows) for name, x, y in self.marks))

    def turned(self, facing: Direction) -> "Pattern":
        """About the origin, so that its north points this way."""
        east, north = facing.step
        return Pattern(frozenset((name, north * x + east * y, north * y - east * x) for name, x, y in self.marks))

    @property
    def corner(self) -> Cell:
        return Cell(min(x for _, x, _ in self.marks) // STEPS, min(y for _, _, y in self.marks) // STEPS)

    def at_origin(self) -> "Pattern":
        return self.moved(-self.corner.column, -self.corner.row)

    def standard(self) -> tuple["Pattern", Direction, Cell]:
        """The same pattern whichever way it lies, and the turn and then the move that take it back here."""
        options = [(self.turned(Direction(-facing % 4)).at_origin(), facing) for facing in Direction]
        pattern, facing = min(options, key=lambda option: (sorted(option[0].marks), option[1]))
        here, there = self.corner, pattern.turned(facing).corner
        return pattern, facing, here.moved(-there.column, -there.row)


def middle(cell: Cell, side: Direction | None = None) -> tuple[int, int]:
    """Of a space, or of one of its edges."""
    east, north = (0, 0) if side is None else side.step
    return STEPS * cell.column + 2 + 2 * east, STEPS * cell.row + 2 + 2 * north


def corner(crossing: Cell) -> tuple[int, int]:
    return STEPS * crossing.column, STEPS * crossing.row
