"""The `board` keys."""

from typing import ClassVar, Self

from pydantic import Field

from boardgen.config.claims import Claims
from boardgen.config.model import BoardSection
from boardgen.config.section import Review
from boardgen.config.values import Cells, Size
from boardgen.core.board import Board, Cell, Terrain, rectangle


class SizedBoard(BoardSection):
    """A map, or a size with holes and blocked spaces."""

    BLOCKS: ClassVar[tuple[str, str]]
    """The key that lists the blocked spaces, and what a fault calls one."""

    size: Size
    """Columns x rows, up to 26x26."""
    holes: Cells = Field((), exclude=True)
    """Cells with no space. D3:H3 is a rectangle."""

    def resolved(self, review: Review) -> Self:
        board = self._from_map(review) if self.given("map") else self._from_size(review)
        everywhere = rectangle(Cell(0, 0), Cell(board.columns - 1, board.rows - 1))
        return self.model_copy(
            update={
                "map": board,
                "size": (board.columns, board.rows),
                self.BLOCKS[0]: board.cells_of(Terrain.LOG),
                "holes": tuple(cell for cell in everywhere if cell not in board),
            }
        )

    def _from_map(self, review: Review) -> Board:
        for key in filter(self.given, ("size", self.BLOCKS[0], "holes")):
            review.refuse(("board", key), f"the board has both a map and {key}", f"Remove {key}: the map says it all.")
        return self.map

    def _from_size(self, review: Review) -> Board:
        (columns, rows), (key, noun) = self.size, self.BLOCKS
        claims = Claims(Board(("~" * columns,) * rows), review)
        spaces = dict(claims.board.spaces)
        for hole in self.holes:
            if claims.exists(("board", "holes"), hole):
                spaces.pop(hole, None)

        blocks = getattr(self, key)
        if not self.given(key):  # the stock ones belong to the stock size
            blocks = () if self.given("size") else [cell for cell in blocks if cell in spaces]
        claims = Claims(Board.from_spaces(columns, rows, spaces), review)
        for cell in blocks:
            claims.claim(("board", key), cell, noun)
        return Board.from_spaces(columns, rows, spaces | dict.fromkeys(claims.taken, Terrain.LOG))
