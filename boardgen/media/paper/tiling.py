"""How a board at true size is shared out over sheets. Cuts run between spaces."""

import math
from dataclasses import dataclass

from boardgen.core.board import Board, Cell, rectangle


@dataclass(frozen=True)
class Patch:
    """The spaces on one sheet, between two corners."""

    number: int
    low: Cell
    high: Cell

    def __contains__(self, cell: object) -> bool:
        assert isinstance(cell, Cell)
        return self.low.column <= cell.column <= self.high.column and self.low.row <= cell.row <= self.high.row


def patches(board: Board, columns: int, rows: int) -> list[Patch]:
    """In reading order, at most this large and as even as can be. A patch with no space on it gets no sheet."""
    corners = (
        (Cell(across[0], up[0]), Cell(across[-1], up[-1]))
        for up in reversed(_shares(board.rows, rows))
        for across in _shares(board.columns, columns)
    )
    used = [(low, high) for low, high in corners if any(cell in board for cell in rectangle(low, high))]
    return [Patch(number, low, high) for number, (low, high) in enumerate(used, start=1)]


def _shares(length: int, most: int) -> list[range]:
    count = math.ceil(length / most)
    return [range(length * index // count, length * (index + 1) // count) for index in range(count)]
