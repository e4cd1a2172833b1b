"""Putting pieces on a board without contradiction."""

from collections.abc import Sequence

from boardgen.config.section import KeyPath, Review
from boardgen.core.board import Board, Cell


class Claims:
    """Hands out a board's spaces, and refuses one that is missing or taken."""

    def __init__(self, board: Board, review: Review) -> None:
        self.board = board
        self.review = review
        self.taken: dict[Cell, str] = {}
        if board.ragged:
            review.notes.append("The map's rows differ in length, so the short ones end in holes on the right.")

    def exists(self, path: KeyPath, cell: Cell) -> bool:
        board = self.board
        if cell.column >= board.columns or cell.row >= board.rows:
            corner = Cell(board.columns - 1, board.rows - 1)
            self.review.refuse(path, f"{cell} is off the board", f"Choose a cell from A1 to {corner}.", cell)
        elif cell not in board:
            self.review.refuse(path, f"{cell} is a hole in the board", "Choose a cell where there is a space.", cell)
        return cell in board

    def claim(self, path: KeyPath, cell: Cell, piece: str) -> None:
        if cell in self.taken:
            self.review.refuse(path, f"{piece} and {self.taken[cell]} are both on {cell}", "Move one of them.", cell)
        elif self.exists(path, cell):
            self.taken[cell] = piece

    def nearest_free(self, column: float, row: float, among: Sequence[Cell]) -> Cell | None:
        free = (cell for cell in among if cell not in self.taken)
        return min(free, key=lambda cell: (cell.column - column) ** 2 + (cell.row - row) ** 2, default=None)
