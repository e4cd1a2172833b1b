"""Changing a config in the form that its maker chose. The studio and `tune` both come through here."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from boardgen.config.document import Source, Syntax
from boardgen.config.edit import Edit, Insert, Remove, Set, edited
from boardgen.config.files import NamedFile
from boardgen.config.maps import parse_map, redrawn
from boardgen.config.model import UNPLACED, Layout
from boardgen.config.reading import read_document
from boardgen.config.schema import schema_at
from boardgen.config.section import KeyPath, Section, key_name, value_at
from boardgen.config.validation import Reading
from boardgen.config.values import cells_in
from boardgen.core.board import Board, Cell, rectangle
from boardgen.core.errors import InputError, MachineError
from boardgen.games import game_of
from boardgen.games.loading import json_schema, read

MAP = ("board", "map")
_SHORTEST_RECTANGLE = 3
_MOST_MERGED = 8
_NO_VALUE = ("", "null", "~")

game_schema = functools.cache(json_schema)


def changed(reading: Reading, edits: Iterable[Edit]) -> Reading:
    """After edits whose paths are the layout's keys, whether or not the text has them yet."""
    source = reading.source
    for holder, run in itertools.groupby(edits, key=lambda edit: edit.path[:-1]):
        if isinstance(reading.written(holder), list):  # nothing needs writing out, so one reading serves them all
            source = edited(source, (edit._replace(path=reading.as_typed(edit.path)) for edit in run))
            continue
        for edit in run:
            source = _applied(reading, source, edit)
    return reading if source.text == reading.source.text else read(source)


def _applied(reading: Reading, source: Source, edit: Edit) -> Source:
    """Whatever holds the key is written out first, if it stands there as one word or only by default."""
    layout, path = reading.drawable_layout(), edit.path
    for depth in range(1, len(path)):
        holder, typed = path[:depth], reading.as_typed(path[:depth])
        schema, written = schema_at(game_schema(layout.game), holder), value_at(read_document(source).data, typed)
        if isinstance(written, list if isinstance(path[depth], int) else dict):
            last = isinstance(written, dict) and len(written) == 1 and depth == len(path) - 1
            if isinstance(edit, Remove) and last and "properties" not in schema:
                return edited(source, [Set(typed, {})])  # left bare, it would mean the default
        elif path[depth:] == (schema.get("shortFor"),):
            return _applied(reading, source, edit._replace(path=holder))
        elif isinstance(edit, Remove) and ("shortFor" in schema or ("properties" not in schema and path[depth + 1 :])):
            return source
        elif "properties" not in schema:
            source = edited(source, [Set(typed, entries(reading, holder))])  # it replaces its default whole
        elif "shortFor" in schema and isinstance(written, str) and written not in _NO_VALUE:
            source = edited(source, [Set(typed, {schema["shortFor"]: written})])
    return edited(source, [edit._replace(path=reading.as_typed(path))])


def entries(reading: Reading, path: KeyPath) -> Any:
    """A list or an open mapping as it is written, faults and all, or else as its default would be."""
    layout, written = reading.drawable_layout(), reading.written(path)
    value, schema = value_at(layout, path) or (), schema_at(game_schema(layout.game), path)
    if isinstance(written, list if "items" in schema else dict):
        return written
    if isinstance(value, dict):
        return {str(key): cell_list(item) if isinstance(item, tuple) else item for key, item in value.items()}
    if any(isinstance(item, Section) for item in value):
        return [{} for _ in value]
    if isinstance(written, str) and written not in _NO_VALUE and "items" in schema:
        return [written] if {"maxLength", "suffixes"} & schema["items"].keys() else _words(written)
    return value_at(layout.to_data(), path) or []


def _words(text: str) -> list[str]:
    return [word.strip() for word in re.split("[,;]", text) if word.strip()]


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


def cell_edits(reading: Reading, path: KeyPath, old: Sequence[Cell], new: Sequence[Cell]) -> list[Edit]:
    """For a list of cells. An item that is not concerned stays as typed, and one that moves keeps its place."""
    items, gone, come = reading.written(path), set(old) - set(new), [cell for cell in new if cell not in old]
    items = _words(items) if isinstance(items, str) else items
    if not isinstance(items, list):
        return [Set(path, cell_list(new))]
    groups = [[item] for item in items]
    for index, cells in enumerate(map(cells_in, items)):
        if gone.intersection(cells):
            groups[index] = cell_list(cell for cell in cells if cell not in gone)
    emptied = [index for index, group in enumerate(groups) if not group]
    while come and emptied:
        pairs = ((index, cell) for index in emptied for cell in come)
        index, cell = min(pairs, key=lambda pair: abs(complex(*pair[1]) - complex(*cells_in(items[pair[0]])[0])))
        groups[index] = [str(cell)]
        emptied.remove(index)
        come.remove(cell)
    node = reading.document.trail(reading.as_typed(path))[-1]
    if node.is_one_line:
        return [Set(path, _merged([word for group in groups for word in group], come))]
    edits: list[Edit] = [Insert((*path, len(items)), word) for word in reversed(cell_list(come))]
    for index, group in reversed(list(enumerate(groups))):
        edits += [Insert((*path, index + 1), word) for word in reversed(group[1:])]
        if group[:1] != [items[index]]:
            edits.append(Set((*path, index), group[0]) if group else Remove((*path, index)))
    return edits


def _merged(words: list[Any], come: list[Cell]) -> list[Any]:
    """A stroke arrives a few cells at a time. They join the last items where that makes the list shorter."""
    starts = range(len(words), max(0, len(words) - _MOST_MERGED) - 1 if come else len(words) - 1, -1)
    tails = ((start, [cells_in(word) for word in words[start:]]) for start in starts)
    return min(([*words[:start], *cell_list(sum(tail, come))] for start, tail in tails if all(tail)), key=len)


def board_edits(reading: Reading, new: Board) -> list[Edit]:
    """What makes this the board. A space that goes also leaves its regions."""
    layout = reading.drawable_layout()
    old, editor, written = layout.board.map, game_of(layout).editor(), reading.written(MAP)
    if new.lines == old.lines:
        return []
    if not new.spaces:
        raise InputError("A board needs at least one space.")
    edits: list[Edit] = []
    if editor.cell_lists and written is None:
        if (new.columns, new.rows) != (old.columns, old.rows):
            edits.append(Set(("board", "size"), f"{new.columns}x{new.rows}"))
        for terrain, key in editor.cell_lists.items():
            before, after = (board.cells_of(terrain) if terrain else board.holes for board in (old, new))
            # A list's default depends on the other keys, so one that is in use is spelt out.
            if before != after or (after and reading.written(key) is None):
                edits += cell_edits(reading, key, before, after)
    elif isinstance(written, list) and written and all(isinstance(row, str) and row.strip() for row in written):
        rows = redrawn(written, old, new)
        edits += [Insert((*MAP, 0), row) for row in reversed(rows[: max(0, len(rows) - len(written))])]
        edits += [*[Remove((*MAP, 0))] * (len(written) - len(rows)), Set(MAP, rows)]
    else:
        typed = isinstance(written, str) and re.search("[~.]", written)
        edits.append(Set(MAP, "\n".join(redrawn(written.split("\n"), old, new)) if typed else str(new)))
    if regions := editor.regions:
        for name, members in value_at(layout, regions.key).items():
            if not all(cell in new for cell in members):
                edits += cell_edits(reading, (*regions.key, name), members, [cell for cell in members if cell in new])
    return edits


def brought_to(reading: Reading, wanted: Mapping[KeyPath, Any]) -> Reading:
    """With the fewest edits that give these keys these values, as `to_data` has them. Faulty keys are left alone.

    One default can follow from another key, as the Starts follow the pond's size, so it is read after each edit.
    """
    tries: Counter[KeyPath] = Counter()
    faulty = {fault.key for fault in reading.faults if not fault.cells}

    def next_difference(data: dict[str, Any]) -> tuple[KeyPath, Any, Any] | None:
        for key, value in wanted.items():
            for path, old, new in differences(value_at(data, key), value, key):
                if tries[path] < 2 and key_name(path) not in faulty and new not in ("", str(UNPLACED)):
                    return path, old, new
        return None

    while difference := next_difference(reading.drawable_layout().to_data()):
        path, old, new = difference
        schema = schema_at(game_schema(reading.drawable_layout().game), path)
        tries[path] += 1
        edits: list[Edit] = [Remove(path) if new is None else Set(path, new)]
        if path == MAP:
            edits = board_edits(reading, parse_map(str(new)))
        elif new and tries[path] == 1 and schema.get("format") == "cells":
            # Where their order counts, the second try writes them one by one.
            edits = cell_edits(reading, path, [*map(Cell.parse, old or ())], [*map(Cell.parse, new)])
        reading = changed(reading, edits)
    return reading


def differences(old: Any, new: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any, Any]]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new | old:
            yield from differences(old.get(key), new.get(key), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and isinstance(new[0], dict):
        for index, entries in enumerate(zip(old, new, strict=True)):
            yield from differences(*entries, (*path, index))
    else:
        yield path, old, new


def write_changes(text: str, old: Layout, new: Layout, syntax: Syntax = "yaml") -> str:
    """`text`, which reads as `old`, with the fewest edits that make it read as `new`."""
    reading = brought_to(read(replace(old.source, text=text, syntax=syntax)), {(): new.to_data()})
    if reading.faults or reading.layout != new:
        raise MachineError("The changes could not be written into the config's text, so it was left as it is.")
    return reading.source.text


def with_files_named(source: Source, file_as: Callable[[NamedFile], str]) -> str:
    """The text, with the path that `file_as` gives in place of each that it names: for a copy in another folder."""
    reading, edits = read(source), []
    for path, file in reversed(reading.drawable_layout().files.items()):
        typed = reading.as_typed(path)
        edits.append(Set(typed[: len(reading.document.trail(typed)) - 1], file_as(file)))
    return edited(source, edits).text
