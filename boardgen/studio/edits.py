"""The edits that the page can ask for. Each gives the config as it reads afterwards."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, FiniteFloat, PlainValidator, StrictBool, StrictInt, StrictStr

from boardgen.config.edit import Edit, Insert, Remove, Rename, Set
from boardgen.config.model import Layout
from boardgen.config.schema import schema_at
from boardgen.config.section import KeyPath, as_spelt, key_name, value_at
from boardgen.config.validation import Reading
from boardgen.config.values import spelling
from boardgen.core.board import MAX_SIDE, Board, Cell, Direction, Terrain
from boardgen.core.errors import InputError
from boardgen.games import game_of
from boardgen.games.editing import Tool, Use
from boardgen.games.rewriting import board_edits, brought_to, cell_edits, changed, entries, game_schema
from boardgen.studio.guards import Body

_SHORTEST_RUN = 3
_DEEPEST_KEY = 6
_MOST_AT_ONCE = 100
_PLAYERS = ("players",)

NamedCell = Annotated[Cell, PlainValidator(lambda text: Cell.parse(str(text)))]
Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
Name = Annotated[StrictStr, Field(min_length=1, max_length=100)]
Key = Annotated[tuple[StrictInt | Name, ...], Field(min_length=1, max_length=_DEEPEST_KEY)]
Scalar = StrictBool | StrictInt | StrictStr | FiniteFloat
Plain = Scalar | Annotated[list[Scalar], Field(max_length=MAX_SIDE**2)]
Entry = Plain | dict[Name, Plain | list[dict[Name, Plain]]]
"""As deep as a kind of piece, with its moves."""


class Stroke(Body):
    action: Literal["paint"]
    tool: str
    cells: Annotated[list[NamedCell], Field(min_length=1, max_length=4 * MAX_SIDE**2)]
    erase: bool = False

    def applied(self, reading: Reading, layout: Layout) -> Reading:
        tool = _tool(layout, self.tool)
        if tool.use is Use.BRUSH:
            return _repainted(reading, layout.board.map, dict.fromkeys(self.cells, tool.terrain))
        if tool.use in (Use.MARKER, Use.TARGET):
            return changed(reading, [Set(tool.key, str(self.cells[-1]))])
        if self.erase:
            cells = [cell for cell in tool.cells if cell not in self.cells]
        elif tool.use is Use.PATH:
            cells = self.cells
        else:
            cells = [*tool.cells, *(cell for cell in self.cells if cell in layout.board.map)]
        return changed(reading, _holding(reading, tool, cells))


class Move(Body):
    action: Literal["move"]
    tool: str
    source: NamedCell
    target: NamedCell

    def applied(self, reading: Reading, layout: Layout) -> Reading:
        tool = _tool(layout, self.tool)
        if self.target in tool.cells:  # It would swallow one of its own kind.
            return reading
        if tool.use is Use.BRUSH:
            return _repainted(reading, layout.board.map, {self.source: Terrain.POND, self.target: tool.terrain})
        cells = (self.target if cell == self.source else cell for cell in tool.cells)
        return changed(reading, _holding(reading, tool, cells))


class Resize(Body):
    """Columns come and go at the right, and rows at the top, so that every cell keeps its name."""

    action: Literal["resize"]
    columns: Side
    rows: Side

    def applied(self, reading: Reading, layout: Layout) -> Reading:
        old = layout.board.map
        lines = ["~" * self.columns] * self.rows + [line.ljust(self.columns, "~")[: self.columns] for line in old.lines]
        board = Board(tuple(lines[-self.rows :]))
        edits = board_edits(reading, board)
        tools = game_of(layout).editor().tools(layout)
        taken = {cell for tool in tools if tool.use not in (Use.REGION, Use.PATH) for cell in tool.cells}
        free = [cell for cell in board.spaces if cell not in taken]

        def brought_in(cell: Cell) -> Cell:
            if (cell.column < self.columns and cell.row < self.rows) or not free:
                return cell
            free.sort(key=lambda other: abs(complex(*other) - complex(*cell)))
            return free.pop(0)

        # Those that are left to default follow the board by themselves.
        for tool in (tool for tool in tools if tool.use is not Use.BRUSH and reading.written(tool.key)):
            if tool.use is Use.PATH:
                edits += _holding(reading, tool, filter(board.__contains__, tool.cells))
            elif tool.use is not Use.REGION or tool.optional:
                edits += _holding(reading, tool, map(brought_in, tool.cells))
        return changed(reading, edits)


class SetValue(Body):
    action: Literal["set"]
    key: Key
    value: Entry

    def applied(self, reading: Reading, layout: Layout) -> Reading:
        is_named = schema_at(game_schema(layout.game), self.key[:-1]).get("additionalProperties")
        _check_key(reading, layout, self.key[:-1] if is_named and isinstance(self.key[-1], str) else self.key)
        return changed(reading, [Set(self.key, self.value)])


class RemoveValue(Body):
    action: Literal["remove"]
    key: Key

    def applied(self, reading: Reading, layout: Layout) -> Reading:
        _check_key(reading, layout, self.key)
        after = changed(reading, [Remove(self.key)])
        if self.key[:-1] != _PLAYERS:
            return after
        staying = [seat for seat in range(len(entries(reading, _PLAYERS))) if seat != self.key[-1]]
        return _with_players_as_they_were(after, layout, staying)


class AddEntry(Body):
    """One more entry at the end of a list. A player needs no value."""

    action: Literal["add"]
    key: Key
    value: Entry | None = None

    def applied(self, reading: Reading, layout: Layout) -> Reading:
        if "items" not in _check_key(reading, layout, self.key) or (self.value is None and self.key != _PLAYERS):
            raise InputError(f"Nothing can be added to {key_name(self.key)}.")
        count = len(entries(reading, self.key))
        place = (*self.key, count)
        if self.value is not None:
            return changed(reading, [Insert(place, self.value)])
        keys = game_of(layout).editor().new_player(layout.model_copy(update={"players": layout.players[:count]}))
        name = value_at(changed(reading, [Insert(place, keys)]).layout, (*place, "name"))
        after = changed(reading, [Insert(place, {"name": name or f"Player {count + 1}", **keys})])
        return _with_players_as_they_were(after, layout, range(count))


class RenameEntry(Body):
    action: Literal["rename"]
    key: Key
    name: Name

    def applied(self, reading: Reading, layout: Layout) -> Reading:
        parent, old = self.key[:-1], str(self.key[-1])
        _check_key(reading, layout, self.key)
        if not schema_at(game_schema(layout.game), parent).get("additionalProperties"):
            raise InputError(f"{key_name(self.key)} cannot be renamed.")
        if spelling(self.name) != spelling(old) and as_spelt(entries(reading, parent), self.name) is not None:
            raise InputError(f"{key_name(parent)} already has {self.name}. Choose another.")
        edits: list[Edit] = [Rename(self.key, self.name)]
        regions = game_of(layout).editor().regions
        if regions and parent == regions.key and spelling(self.name) != spelling(old):
            seats = range(min(len(layout.players), len(entries(reading, _PLAYERS))))
            paths: list[KeyPath] = [(*_PLAYERS, seat, key) for seat in seats for key in regions.named_by]
            users = [path for path in paths if spelling(value_at(layout, path)) == spelling(old)]
            edits += [Set(path, self.name) for path in users]
            # One default can go by another's name, as a home is opposite its start.
            others = [path for path in paths if path not in users and any(path[1] == user[1] for user in users)]
            edits += [Set(path, value_at(layout, path)) for path in others if reading.written(path) is None]
        return changed(reading, edits)


OneEdit = Stroke | Move | Resize | SetValue | RemoveValue | AddEntry | RenameEntry


class Several(Body):
    """Edits that make sense only together, such as a clock and the face that makes it tick."""

    action: Literal["several"]
    edits: Annotated[list[Annotated[OneEdit, Field(discriminator="action")]], Field(max_length=_MOST_AT_ONCE)]

    def applied(self, reading: Reading, layout: Layout) -> Reading:
        for edit in self.edits:
            reading = edit.applied(reading, reading.layout or layout)
        return reading


EditRequest = Annotated[OneEdit | Several, Field(discriminator="action")]


def _tool(layout: Layout, name: str) -> Tool:
    if tool := next((tool for tool in game_of(layout).editor().tools(layout) if tool.id == name), None):
        return tool
    raise InputError("This config no longer has that tool. Choose another.")


def _holding(reading: Reading, tool: Tool, cells: Iterable[Cell]) -> list[Edit]:
    wanted = tuple(dict.fromkeys(cells))
    if wanted == tool.cells:
        return []
    if not wanted and tool.optional:
        return [Remove(tool.key)]
    if tool.use in (Use.MARKER, Use.TARGET):
        return [Set(tool.key, str(cell)) for cell in wanted]
    if tool.use is Use.PATH:
        return [Set(tool.key, _runs(wanted))]
    return cell_edits(reading, tool.key, tool.cells, wanted)


def _runs(path: Sequence[Cell]) -> list[str]:
    """A path as a maker would write it: `A1:G1, G2, G3:A3`. The longest straight stretch is shortened first."""
    start, end = 0, min(len(path), 1)
    for direction in Direction:
        first = 0
        for last in range(1, len(path)):
            if path[last] != path[last - 1].towards(direction):
                first = last
            elif last + 1 - first > end - start:
                start, end = first, last + 1
    if end - start < _SHORTEST_RUN:
        return [str(cell) for cell in path]
    return [*_runs(path[:start]), f"{path[start]}:{path[end - 1]}", *_runs(path[end:])]


def _repainted(reading: Reading, board: Board, painted: Mapping[Cell, Terrain | None]) -> Reading:
    spaces = {cell: terrain for cell, terrain in {**board.spaces, **painted}.items() if terrain}
    return changed(reading, board_edits(reading, Board.from_spaces(board.columns, board.rows, spaces)))


def _with_players_as_they_were(reading: Reading, before: Layout, seats: Iterable[int]) -> Reading:
    """Defaults go by seat and by the number of players, so those that would now be others are written out."""
    players = before.to_data()["players"]
    wanted: dict[KeyPath, Any] = {(*_PLAYERS, now): players[was] for now, was in enumerate(seats) if was < len(players)}
    return brought_to(reading, wanted)


def _check_key(reading: Reading, layout: Layout, key: KeyPath) -> Mapping[str, Any]:
    """Its schema, if it is an option, or an entry that is there."""
    schema = game_schema(layout.game)
    for depth, step in enumerate(key):
        listed = "properties" in schema or as_spelt(entries(reading, key[:depth]), step) is not None
        if not listed or not (schema := dict(schema_at(schema, (step,)))):
            raise InputError(f"This config has no key {key_name(key)}.")
    return schema
