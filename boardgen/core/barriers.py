"""What the proofs and findings share: finding the wall between two parts of a board, and naming cells."""

from collections.abc import Callable, Collection, Iterable, Sequence

from boardgen.core.board import Board, Cell, name_cells

Steps = Sequence[tuple[int, int]]
ORTHOGONAL: Steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
ALL_WAYS: Steps = (*ORTHOGONAL, (1, 1), (1, -1), (-1, -1), (-1, 1))

_SHORT_LIST = 3
_MOST_CELLS_NAMED = 8


def distance(cell: Cell, other: Cell) -> int:
    return abs(cell.column - other.column) + abs(cell.row - other.row)


def flood(seeds: Iterable[Cell], steps: Steps, passable: Callable[[Cell], bool]) -> set[Cell]:
    """The seeds, and every passable cell that steps join to them."""
    reached = set(seeds)
    frontier = list(reached)
    while frontier:
        cell = frontier.pop()
        for step in steps:
            neighbour = cell.moved(*step)
            if neighbour not in reached and passable(neighbour):
                reached.add(neighbour)
                frontier.append(neighbour)
    return reached


def connected(cells: Iterable[Cell]) -> list[frozenset[Cell]]:
    """The groups that hold together along edges, in the order of their least cells."""
    left, groups = set(cells), []
    for seed in sorted(left):
        if seed in left:
            groups.append(frozenset(flood([seed], ORTHOGONAL, left.__contains__)))
            left -= groups[-1]
    return groups


def wall_round(board: Board, inside: Collection[Cell], outside: Iterable[Cell], steps: Steps) -> list[Cell]:
    """The cells that touch `inside` on the side of `outside`. Obstacles in the midst of `inside` are left out."""

    def beyond(cell: Cell) -> bool:
        return 0 <= cell.column < board.columns and 0 <= cell.row < board.rows and cell not in inside

    far_side = flood(outside, steps, beyond)
    return sorted(cell for cell in far_side if any(cell.moved(*step) in inside for step in steps))


def enclosing_rectangle(cells: Sequence[Cell]) -> tuple[str, bool]:
    """Its name, such as `D3:H3`, and whether the cells fill it."""
    columns, rows = [cell.column for cell in cells], [cell.row for cell in cells]
    low, high = Cell(min(columns), min(rows)), Cell(max(columns), max(rows))
    return f"{low}:{high}", len(cells) == (high.column - low.column + 1) * (high.row - low.row + 1)


def some_cells(cells: Sequence[Cell]) -> str:
    """`A1, A2 and A3`; a longer list is named as a rectangle if it is one, and cut short if it must be."""
    if len(cells) > _SHORT_LIST and (rectangle := enclosing_rectangle(cells))[1]:
        return rectangle[0]
    if len(cells) > _MOST_CELLS_NAMED:
        shown = _MOST_CELLS_NAMED - 2
        return f"{name_cells(cells[:shown])} and {len(cells) - shown} more"
    return listed([str(cell) for cell in cells])


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
