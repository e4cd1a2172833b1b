"""The `board` keys, and the `spaces` keys for the special ones on it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from boardgen.config.section import KeyPath, Review, Section
from boardgen.config.sections.theme import Art
from boardgen.config.values import AnyColour, Cells, Reader, Size, choice, list_of, nearest, scalar, spelling, text
from boardgen.core.board import Board, Cell, Terrain, parse_cells
from boardgen.core.errors import BadValueError
from boardgen.core.table import Special

MAX_KINDS = 8
SPACE_LIST = list_of("kinds of special space", 0, MAX_KINDS)
TWIN: Literal["twin"] = "twin"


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


class BoardSection(Section):
    map: Board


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
        size, blocks = (board.columns, board.rows), board.cells_of(Terrain.LOG)
        return self.model_copy(update={"map": board, "size": size, self.BLOCKS[0]: blocks, "holes": board.holes})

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


def _read_destination(value: object) -> Cell | str:
    word = scalar(value)
    if spelling(word) == TWIN:
        return TWIN
    if nearest(word, [TWIN]):
        raise BadValueError(f"{word!r} is not a cell", "Did you mean twin?")
    cells = parse_cells(spelling(word).replace("_", " "))
    if len(cells) != 1:
        raise BadValueError("a space leads to one cell", "Give one, such as E3, or write twin.")
    return cells[0]


_DESTINATION_SCHEMA = {"type": "string", "pattern": "^([A-Za-z][0-9]{1,2}|twin)$", "examples": [TWIN]}
Destination = Annotated[Cell | Literal["twin"], Reader(_read_destination, _DESTINATION_SCHEMA, str)]
TurnEffect = Annotated[Literal["again", "miss"], choice("again", "miss", aliases={"skip": "miss", "extra": "again"})]


class Space(Section):
    """A kind of special space. Each game adds the effects that are its own."""

    EFFECTS: ClassVar[str]
    """The game's effects, as a fix lists them."""
    WHERE: ClassVar[str] = "a space of plain pond"
    NAMES_DIFFER: ClassVar[bool] = True

    name: Annotated[str, text(40)] = Field(default_factory=str)
    """What the rules sheet calls it."""
    cells: Cells = Field(default_factory=tuple)
    """Where it lies, on plain pond."""
    to: Destination | None = None
    """The cell that it carries a frog to; or twin, for two cells that lead to each other."""
    turn: TurnEffect | None = None
    """again for another turn at once, or miss to skip the next."""
    art: Art | None = None
    """An icon's name or a picture's file, in place of the effect's own picture."""
    colour: AnyColour | None = None
    """The colour of its markers."""

    @property
    def leads(self) -> dict[Cell, Cell]:
        """Where each of its cells carries a frog."""
        if isinstance(self.to, Cell):
            return dict.fromkeys(self.cells, self.to)
        return dict(zip(self.cells, reversed(self.cells), strict=True)) if self.to else {}

    def special(self) -> Special:
        """The same, as plain data for a table."""
        return Special(self.name, self.cells, tuple(self.leads.items()), self.to == TWIN, self.turn, art=self.art)


def check_spaces(spaces: Sequence[Space], claims: Claims, not_plain: Mapping[Cell, str]) -> None:
    """Refuse what contradicts the board or itself. `not_plain` says what each cell is, like `holds a log`."""
    review = claims.review
    kind_at: dict[Cell, int] = {}

    def plain(path: KeyPath, cell: Cell, claim: str) -> None:
        if claims.exists(path, cell) and cell in not_plain:
            review.refuse(path, f"{claim} {cell}, which {not_plain[cell]}", f"Choose {spaces[0].WHERE}.", cell)

    for index, space in enumerate(spaces):
        path, name = ("spaces", index), space.name or "the space"
        _check_kind(space, spaces[:index], path, review)
        for cell in space.cells:
            plain((*path, "cells"), cell, f"{name} is on")
            if kind_at.setdefault(cell, index) != index:
                cause = f"{name} and {spaces[kind_at[cell]].name} are both on {cell}"
                review.refuse((*path, "cells"), cause, "Move one, or give one kind both effects.", cell)
        if isinstance(space.to, Cell):
            plain((*path, "to"), space.to, f"{name} leads to")


def _check_kind(space: Space, earlier: Sequence[Space], path: KeyPath, review: Review) -> None:
    name, cells = space.name or "the space", space.cells
    if not space.name:
        review.refuse((*path, "name"), "the space has no name", "Give it one, like `name: Whirlpool`.")
    elif space.NAMES_DIFFER and any(spelling(other.name) == spelling(name) for other in earlier):
        review.refuse((*path, "name"), f"two kinds of space are named {name}", "Give each its own name.")
    if not cells:
        review.refuse((*path, "cells"), f"{name} has no cells", "List some, like `cells: [B5]`, or remove it.")
    elif twice := [cell for place, cell in enumerate(cells) if cell in cells[:place]]:
        review.refuse((*path, "cells"), f"{name} lists {twice[0]} twice", "Name each cell once.", twice[0])
    elif space.to == TWIN and len(cells) != 2:
        cause = f"twin needs exactly two cells, and {name} has {len(cells)}"
        review.refuse((*path, "to"), cause, "List two cells, or name the one that they all lead to.", *cells)
    elif isinstance(space.to, Cell) and space.to in cells:
        cause = f"{name} on {space.to} leads to itself"
        review.refuse((*path, "to"), cause, "Lead it to another cell, or write twin for a pair.", space.to)
    if not (space.to or space.special().has_effect):
        review.refuse(path, f"{name} has no effect", f"Give it {space.EFFECTS}.", *cells)
