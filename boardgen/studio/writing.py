"""Putting changes into a config's text, in the form that the maker chose."""

from collections.abc import Iterable, Mapping
from typing import Any

from boardgen.config.edit import REMOVE, rewrite
from boardgen.config.keys import as_spelt, value_at
from boardgen.config.model import UNPLACED, Layout, Source
from boardgen.config.section import KeyPath, Section
from boardgen.core.board import HOLE, Board, Cell, Terrain, rectangle
from boardgen.core.errors import InputError
from boardgen.games import game_of

Changes = dict[KeyPath, Any]

_MAP = ("board", "map")
_SHORTEST_RECTANGLE = 3


def cell_list(cells: Iterable[Cell]) -> list[str]:
    """As few rectangles as a greedy choice finds, so that a moat reads `A5:J5`."""
    left = set(cells)
    words: list[str] = []
    for corner in sorted(left, key=lambda cell: (cell.row, cell.column)):
        if corner not in left:
            continue
        far = corner
        for step in ((1, 0), (0, 1)):
            while left.issuperset(rectangle(corner, far.moved(*step))):
                far = far.moved(*step)
        block = list(rectangle(corner, far))
        left.difference_update(block)
        words += [f"{corner}:{far}"] if len(block) >= _SHORTEST_RECTANGLE else map(str, block)
    return words


def map_changes(
    layout: Layout, written: Any, columns: int, rows: int, spaces: Mapping[Cell, Terrain | None]
) -> Changes:
    """What makes this the board. A space that goes also leaves its regions."""
    old = layout.board.map
    new = Board.from_spaces(columns, rows, {cell: terrain for cell, terrain in spaces.items() if terrain})
    if new.lines == old.lines:
        return {}
    if not "".join(new.lines).strip(HOLE):
        raise InputError("A board needs at least one space.")
    editor = game_of(layout).editor()
    changes: Changes = {}
    if editor.shorthand and value_at(written, _MAP) is None:
        if (columns, rows) != (old.columns, old.rows):
            changes[editor.shorthand.size] = f"{columns}x{rows}"
        for terrain, key in editor.shorthand.lists.items():
            cells = _cells_of(new, terrain)
            # A list's default depends on the other keys, so one that is in use is spelt out.
            if cells != _cells_of(old, terrain) or (cells and value_at(written, key) is None):
                changes[key] = cell_list(cells)
    else:
        changes[_MAP] = str(new)
    if editor.regions:
        gone = {cell for cell in old.spaces if not spaces.get(cell)}
        for name, members in value_at(layout, editor.regions.key).items():
            if any(cell in gone for cell in members):
                changes[(*editor.regions.key, name)] = cell_list(cell for cell in members if cell not in gone)
    return changes


def rewritten(source: Source, layout: Layout, written: Any, changes: Changes) -> Source:
    """Lists and open mappings replace their defaults whole, so one that is not in the text goes in with its change."""
    steps: Changes = {}
    for path, value in changes.items():
        whole = next((path[:end] for end in range(1, len(path)) if _is_unwritten(layout, written, path[:end])), None)
        if whole is None:
            steps[path] = value
        elif value is not REMOVE or len(path) == len(whole) + 1:
            if whole not in steps:
                steps[whole] = _spelt_out(layout, whole)
            _change(steps[whole], path[len(whole) :], value)
    return Source(rewrite(source.text, steps, source.syntax), source.syntax) if steps else source


def _cells_of(board: Board, terrain: Terrain | None) -> list[Cell]:
    wanted = HOLE if terrain is None else terrain.value
    rows = enumerate(reversed(board.lines))
    return [Cell(column, row) for row, line in rows for column, mark in enumerate(line) if mark == wanted]


def _is_unwritten(layout: Layout, written: Any, path: KeyPath) -> bool:
    value, typed = value_at(layout, path), value_at(written, path)
    if isinstance(value, Section):
        return False
    return not isinstance(typed, list if isinstance(value, tuple) else dict) or len(typed) != len(value)


def _spelt_out(layout: Layout, path: KeyPath) -> Any:
    value = value_at(layout, path)
    if isinstance(value, dict):
        return {str(key): cell_list(item) if isinstance(item, tuple) else item for key, item in value.items()}
    data = value_at(layout.to_data(), path)
    if path == ("players",):  # A list of cells is left to follow the board, as it did.
        return [
            {
                key: item
                for key, item in player.items()
                if not isinstance(item, list) and item not in ("", str(UNPLACED))
            }
            for player in data
        ]
    return data


def _change(data: Any, path: KeyPath, value: Any) -> None:
    holder = value_at(data, path[:-1])
    key = as_spelt(holder, path[-1])
    if value is REMOVE:
        del holder[key]
    elif key is None and isinstance(holder, list):
        holder.append(value)
    else:
        holder[path[-1] if key is None else key] = value
