"""Editing TOML, with tomlkit."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable

from boardgen.config.edit.editor import Editor
from boardgen.config.keys import as_spelt, value_at
from boardgen.config.section import KeyPath
from boardgen.config.writing import has_rows, inline


class TomlEditor(Editor):
    def replace(self, path: KeyPath, value: Any) -> None:
        node = self.node_at(path)
        is_literal = node is not None and node.style == "'''"
        with self._holder_of(path) as (holder, key):
            holder[key] = value if isinstance(holder, AoT) else _item(value, holder, is_literal)

    def add(self, path: KeyPath, value: Any) -> None:
        with self._holder_of(path) as (holder, _):
            has_heading = isinstance(holder, AoT) or (len(path) == 1 and isinstance(value, Mapping))
            item: Any = (
                {str(key): _item(inner) for key, inner in value.items()} if has_heading else _item(value, holder)
            )
            if isinstance(holder, InlineTable) and holder:
                item.trivia.indent = " "  # after the comma
            if isinstance(path[-1], int):
                holder.insert(path[-1], item)
            else:
                holder[path[-1]] = item

    def remove(self, path: KeyPath) -> None:
        siblings = value_at(self.document.data, path[:-1])
        with self._holder_of(path) as (holder, key):
            del holder[key]
        if len(path) > 1 and len(siblings) == 1:  # a table that only its keys imply has gone with the last of them
            self.set(path[:-1], type(siblings)())

    def rename(self, path: KeyPath, name: str) -> None:
        with self._holder_of(path) as (holder, key):
            holder[name] = holder.pop(key)

    @contextmanager
    def _holder_of(self, path: KeyPath) -> Iterator[tuple[Any, Any]]:
        document = tomlkit.parse(self.text)
        holder = value_at(document, path[:-1])
        yield holder, as_spelt(holder, path[-1])
        self.text = tomlkit.dumps(document)


def _item(value: Any, holder: object = None, is_literal: bool = False) -> Any:
    if has_rows(value) and not isinstance(holder, InlineTable | Array):
        quotes = "'''" if is_literal else '"""'
        return tomlkit.value(f"{quotes}\n{value}{quotes}")
    return tomlkit.value(inline(value, "toml"))
