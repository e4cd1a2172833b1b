"""The edits that the page can ask for. Each says which keys change, and to what."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, PlainValidator, StrictBool, StrictInt, StrictStr

from boardgen.config.edit import REMOVE
from boardgen.config.keys import as_spelt, key_name, value_at
from boardgen.config.model import Layout
from boardgen.config.section import KeyPath, Review, Section
from boardgen.config.sections.players import Player, seated
from boardgen.config.values import spelling
from boardgen.core.board import MAX_SIDE, Cell, Terrain
from boardgen.core.errors import InputError
from boardgen.games import game_of
from boardgen.games.editing import Brush, Marker
from boardgen.studio.tools import Tool, tools_of, unused_name
from boardgen.studio.writing import Changes, cell_list, map_changes

_DEEPEST_KEY = 4
_NEW_NOTE = "Write your rule here."

NamedCell = Annotated[Cell, PlainValidator(lambda text: Cell.parse(str(text)))]
Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
Name = Annotated[StrictStr, Field(min_length=1, max_length=100)]
Key = Annotated[tuple[StrictInt | Name, ...], Field(min_length=1, max_length=_DEEPEST_KEY)]
Scalar = StrictBool | StrictInt | StrictStr | FiniteFloat


class Order(BaseModel):
    """A request's body, or a part of one."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Paint(Order):
    action: Literal["paint"]
    tool: str
    cells: Annotated[list[NamedCell], Field(min_length=1, max_length=4 * MAX_SIDE**2)]
    erase: bool = False

    def changes(self, layout: Layout, written: Any) -> Changes:
        tool = _tool(layout, self.tool)
        match tool.declared:
            case Brush(terrain=terrain):
                return _repainted(layout, written, dict.fromkeys(self.cells, terrain))
            case Marker(many=False):
                return {tool.key: str(self.cells[-1])}
        if self.erase:
            return _holding(tool, (cell for cell in tool.cells if cell not in self.cells))
        return _holding(tool, (*tool.cells, *(cell for cell in self.cells if cell in layout.board.map)))


class Move(Order):
    action: Literal["move"]
    tool: str
    source: NamedCell
    target: NamedCell

    def changes(self, layout: Layout, written: Any) -> Changes:
        tool = _tool(layout, self.tool)
        if isinstance(tool.declared, Brush):
            return _repainted(layout, written, {self.source: Terrain.POND, self.target: tool.declared.terrain})
        if self.target in tool.cells:
            return {}
        return _holding(tool, (self.target if cell == self.source else cell for cell in tool.cells))


class Resize(Order):
    """Columns come and go at the right, and rows at the top, so that every cell keeps its name."""

    action: Literal["resize"]
    columns: Side
    rows: Side

    def changes(self, layout: Layout, written: Any) -> Changes:
        board = layout.board.map
        cells = [Cell(column, row) for column in range(self.columns) for row in range(self.rows)]
        spaces = {
            cell: board.spaces.get(cell) if cell.column < board.columns and cell.row < board.rows else Terrain.POND
            for cell in cells
        }
        changes = map_changes(layout, written, self.columns, self.rows, spaces)
        markers = [tool for tool in tools_of(layout) if isinstance(tool.declared, Marker)]
        taken = {cell for tool in markers for cell in tool.cells}
        free = [cell for cell in cells if spaces[cell] not in (None, Terrain.LOG) and cell not in taken]

        def brought_in(cell: Cell) -> Cell:
            if cell in spaces or not free:
                return cell
            free.sort(key=lambda other: abs(complex(*other) - complex(*cell)))
            return free.pop(0)

        for tool in markers:
            if value_at(written, tool.key):  # Those that are left to default follow the board by themselves.
                changes |= _holding(tool, map(brought_in, tool.cells))
        return changes


class Set(Order):
    action: Literal["set"]
    key: Key
    value: Scalar | Annotated[list[Scalar], Field(max_length=MAX_SIDE**2)]

    def changes(self, layout: Layout, written: Any) -> Changes:
        _check_key(layout, self.key)
        return {self.key: self.value}


class Remove(Order):
    action: Literal["remove"]
    key: Key

    def changes(self, layout: Layout, written: Any) -> Changes:
        _check_key(layout, self.key)
        return {self.key: REMOVE}


class Add(Order):
    """One more entry in a list or mapping."""

    action: Literal["add"]
    key: Key

    def changes(self, layout: Layout, written: Any) -> Changes:
        editor, entries = game_of(layout).editor(), value_at(layout, self.key)
        if self.key == ("players",):
            *_, new = seated((*layout.players, Player()), layout.STOCK_PLAYERS, layout.language, Review())
            return {("players", len(entries)): {"name": new.name, **editor.new_player(layout)}}
        if editor.regions and self.key == editor.regions.key:
            return {(*self.key, unused_name(editor.regions.noun, list(entries))): []}
        if isinstance(entries, dict):
            number = next(number for number in range(1, len(entries) + 2) if number not in entries)
            return {(*self.key, str(number)): number}
        if self.key == ("house_rules",):
            return {(*self.key, len(entries)): _NEW_NOTE}
        raise InputError(f"Nothing can be added to {key_name(self.key)}.")


class Rename(Order):
    action: Literal["rename"]
    key: Key
    name: Name

    def changes(self, layout: Layout, written: Any) -> Changes:
        parent, old = self.key[:-1], str(self.key[-1])
        entries = value_at(layout, parent)
        if not isinstance(entries, dict) or as_spelt(entries, old) is None:
            raise InputError(f"{key_name(self.key)} cannot be renamed.")
        if as_spelt(entries, self.name) is not None:
            raise InputError(f"{key_name(parent)} already has {self.name}. Choose another.")
        value = value_at(layout, self.key)
        changes: Changes = {(*parent, self.name): cell_list(value) if isinstance(value, tuple) else value}
        changes[self.key] = REMOVE
        regions = game_of(layout).editor().regions
        if regions and parent == regions.key:
            users = (("players", seat, key) for seat in range(len(layout.players)) for key in regions.named_by)
            changes |= {path: self.name for path in users if spelling(value_at(layout, path)) == spelling(old)}
        return changes


Edit = Annotated[Paint | Move | Resize | Set | Remove | Add | Rename, Field(discriminator="action")]


def _tool(layout: Layout, name: str) -> Tool:
    if tool := next((tool for tool in tools_of(layout) if tool.id == name), None):
        return tool
    raise InputError("This config no longer has that tool. Choose another.")


def _holding(tool: Tool, cells: Iterable[Cell]) -> Changes:
    wanted = tuple(dict.fromkeys(cells))
    if wanted == tool.cells:
        return {}
    if not isinstance(tool.declared, Marker):
        return {tool.key: cell_list(wanted)}
    return {tool.key: [str(cell) for cell in wanted] if tool.declared.many else str(wanted[0])}


def _repainted(layout: Layout, written: Any, painted: dict[Cell, Terrain | None]) -> Changes:
    board = layout.board.map
    return map_changes(layout, written, board.columns, board.rows, {**board.spaces, **painted})


def _check_key(layout: Layout, key: KeyPath) -> None:
    holder = value_at(layout, key[:-1])
    if not (key[-1] in holder.options() if isinstance(holder, Section) else as_spelt(holder, key[-1]) is not None):
        raise InputError(f"This config has no key {key_name(key)}.")
