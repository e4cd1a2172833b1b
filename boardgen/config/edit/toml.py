"""Editing TOML, with tomlkit."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable

from boardgen.config.edit.editor import Editor
from boardgen.config.section import KeyPath, as_spelt, value_at
from boardgen.config.writing import has_rows, inline


class TomlEditor(Editor):
    _tree: tomlkit.TOMLDocument | None = None
    """It holds the changes since the text was last read."""

    def read(self) -> None:
        if self._tree is not None:
            self.text, self._tree = tomlkit.dumps(self._tree), None
        super().read()

    def replace(self, path: KeyPath, value: Any) -> None:
        is_literal = self.document.trail(path)[-1].style == "'''"
        holder, key = self._holder_of(path)
        holder[key] = value if isinstance(holder, AoT) else _item(value, holder, is_literal)

    def add(self, path: KeyPath, value: Any) -> None:
        holder, _ = self._holder_of(path)
        has_heading = isinstance(holder, AoT) or (len(path) == 1 and isinstance(value, Mapping))
        item: Any = {str(key): _item(inner) for key, inner in value.items()} if has_heading else _item(value, holder)
        if isinstance(holder, InlineTable) and holder:
            item.trivia.indent = " "  # after the comma
        if isinstance(path[-1], int):
            holder.insert(path[-1], item)
        else:
            holder[path[-1]] = item

    def remove(self, path: KeyPath) -> None:
        siblings = self.document.trail(path)[-2].value
        holder, key = self._holder_of(path)
        del holder[key]
        if len(path) > 1 and len(siblings) == 1:  # a table that only its keys imply has gone with the last of them
            self.set(path[:-1], type(siblings)())

    def rename(self, path: KeyPath, name: str) -> None:
        holder, key = self._holder_of(path)
        holder[name] = holder.pop(key)

    def _holder_of(self, path: KeyPath) -> tuple[Any, Any]:
        self.changing(path)
        if self._tree is None:
            self._tree = tomlkit.parse(self.text)
        holder = value_at(self._tree, path[:-1])
        return holder, as_spelt(holder, path[-1])


def _item(value: Any, holder: object = None, is_literal: bool = False) -> Any:
    if has_rows(value) and not isinstance(holder, InlineTable | Array):
        quotes = "'''" if is_literal else '"""'
        return tomlkit.value(f"{quotes}\n{value}{quotes}")
    return tomlkit.value(inline(value, "toml"))
