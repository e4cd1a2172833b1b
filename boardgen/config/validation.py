"""From a document to a layout, or to all of its faults at once."""

import copy
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from boardgen.config.document import Document, tidy_path
from boardgen.config.keys import as_spelt, key_name, value_at
from boardgen.config.maps import MapError
from boardgen.config.model import FORMAT, Layout
from boardgen.config.section import KeyPath, Review, Section, section_in
from boardgen.config.values import nearest, read_choice, read_whole, spelling, suggest
from boardgen.core.errors import BadValueError, Fault

_MOST_ROUNDS = 4  # each round mends the keys of one level
_MOST_FAULTS = 50


class Validation:
    """Sets each bad value aside and goes on, so that one run finds every fault that does not hide behind another."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.faults = list(document.faults)
        self.review = Review()
        self._bad_paths: list[KeyPath] = []

    def layout(self, games: Mapping[str, type[Layout]]) -> Layout | None:
        layout_type = self._layout_type(games)
        layout = self._read(layout_type) if layout_type else None
        if layout is None:
            return None
        layout = layout.resolved(self.review)
        if not any(map(_shapes_the_board, self._bad_paths)):
            layout = layout.with_board_resolved(self.review)
        self.add_conflicts()
        return layout

    def add_conflicts(self) -> None:
        for conflict in self.review.conflicts:
            if tidy_path(conflict.path) not in self._bad_paths:
                self._add(conflict.path, conflict.cause, conflict.fix, cells=tuple(map(str, conflict.cells)))
        self.review.conflicts.clear()

    def sorted_faults(self) -> list[Fault]:
        faults = sorted(dict.fromkeys(self.faults), key=lambda fault: fault.line or 0)
        if len(faults) > _MOST_FAULTS:
            faults[_MOST_FAULTS:] = [Fault("there are more faults below these", "Mend these first.")]
        return faults

    def _add(self, path: KeyPath, cause: str, fix: str, row: int | None = None, cells: tuple[str, ...] = ()) -> None:
        key = key_name(tuple(step if isinstance(step, int) else step[:40] for step in path))
        self.faults.append(Fault(cause, fix, self.document.line_of(path, row), key, cells))

    def _layout_type(self, games: Mapping[str, type[Layout]]) -> type[Layout] | None:
        data = self.document.data
        start_with = f"Start with `game: {next(iter(games))}`, or run `boardgen new`."
        if not isinstance(data, Mapping):
            self.faults.append(Fault("a config is keys and values, and this is not", start_with, 1))
            return None
        top = {spelling(str(key)): value for key, value in data.items()}
        if (version := _format_of(top)) > FORMAT:
            self._add(("format",), f"format {version} was made by a newer boardgen", "Upgrade boardgen to open it.")
            return None
        if "game" not in top:
            near = nearest("game", top)
            fix = f"Did you mean game, not {near}?" if near else start_with
            self.faults.append(Fault("the key `game` is missing", fix, self.document.line_of((near or "",)) or 1))
            return None
        try:
            return games[read_choice(top["game"], games)]
        except BadValueError as error:
            self._add(("game",), error.cause, error.fix)
            return None

    def _read(self, layout_type: type[Layout]) -> Layout | None:
        data = self.document.data
        for _ in range(_MOST_ROUNDS):
            try:
                return layout_type.model_validate(data)
            except ValidationError as failure:
                data = copy.deepcopy(data)
                errors = failure.errors(include_url=False, include_input=False)
            for error in errors[: _MOST_FAULTS + 1]:
                self._set_aside(error, data, layout_type)
            if len(errors) > _MOST_FAULTS:
                break
        return None

    def _set_aside(self, error: ErrorDetails, data: Any, layout_type: type[Layout]) -> None:
        path = tuple(step for step in error["loc"] if step != "[key]")
        if isinstance(value_at(data, path[:-1]), str):  # a section given by its one word
            path = path[:-1]
        if error["type"] == "extra_forbidden":
            key, known = str(path[-1]), _section_at(layout_type, path[:-1]).options()
            owner = _owner_of(key, layout_type)
            self._add(path, "unknown key", f"It belongs under `{owner}`." if owner else suggest(key, known))
            meant = nearest(key, known)
            if meant and not owner and _rename(data, path, meant):
                self.document.lines[(*path[:-1], meant)] = self.document.line_of(path) or 1
                return
            if owner:
                self._bad_paths.append((*owner.split("."), key))
        else:
            cause = error.get("ctx", {}).get("error")
            if isinstance(cause, BadValueError):
                self._add(path, cause.cause, cause.fix, cause.row if isinstance(cause, MapError) else None)
            else:
                self._add(path, error["msg"].lower(), "Compare it with what `boardgen new` writes.")
        self._bad_paths.append(tidy_path(path))
        _remove(data, path)


def _format_of(top: Mapping[str, Any]) -> int:
    try:
        return read_whole(top.get("format", FORMAT), 0, 10**30)
    except BadValueError:
        return FORMAT  # the key's own check reports it


def _shapes_the_board(path: KeyPath) -> bool:
    """Whether the board's contradictions would be false ones once this value is set aside."""
    if path[:1] == ("board",):
        return path[1:2] not in (("stork",), ("holes",))
    return path[:1] == ("players",) and (len(path) < 3 or path[2] in ("from", "to"))


def _section_at(section: type[Section], path: KeyPath) -> type[Section]:
    for step in path:
        if isinstance(step, str):
            section = section_in(section.options()[step]) or section
    return section


def _owner_of(key: str, layout_type: type[Layout]) -> str | None:
    """The one section that has this key: a sign of a lost indent."""
    sections = {name: section_in(annotation) for name, annotation in layout_type.options().items()}
    owners = [name for name, section in sections.items() if section and key in section.options()]
    return owners[0] if len(owners) == 1 and owners[0] not in ("supply", "palette") else None


def _find(data: Any, path: KeyPath) -> tuple[Any, Any]:
    """The deepest mapping on this path, and its key as the maker spelt it."""
    found: tuple[Any, Any] = (None, None)
    for step in path:
        if isinstance(data, dict):
            key = as_spelt(data, step)
            if key is None:
                return None, None
            found, data = (data, key), data[key]
        elif isinstance(data, list | tuple) and isinstance(step, int):
            data = data[step]
    return found


def _remove(data: Any, path: KeyPath) -> None:
    mapping, key = _find(data, path)
    if mapping is not None:
        del mapping[key]


def _rename(data: Any, path: KeyPath, meant: str) -> bool:
    mapping, key = _find(data, path)
    if mapping is None or meant in (spelling(str(other)) for other in mapping):
        return False
    mapping[meant] = mapping.pop(key)
    return True
