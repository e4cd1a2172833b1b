"""The `spaces` keys: kinds of special space, and what may contradict them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from boardgen.config.claims import Claims
from boardgen.config.section import KeyPath, Review, Section
from boardgen.config.sections.theme import Art
from boardgen.config.values import AnyColour, Cells, Reader, choice, list_of, nearest, scalar, spelling, text
from boardgen.core.board import Cell, parse_cells
from boardgen.core.errors import BadValueError
from boardgen.core.table import Special

MAX_KINDS = 8
SPACE_LIST = list_of("kinds of special space", 0, MAX_KINDS)
TWIN: Literal["twin"] = "twin"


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
