"""What editing is in any syntax: a new value is reached by as few small changes as will do."""

from abc import ABC, abstractmethod
from difflib import SequenceMatcher
from typing import Any

from boardgen.config.document import Node, Source, Syntax
from boardgen.config.reading import read_document
from boardgen.config.section import KeyPath, as_spelt
from boardgen.config.writing import numbers_restored

_MOST_SINGLE_CHANGES = 40


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


class Editor(ABC):
    """Each change rewrites the text, which is read afresh when next needed, so that no position is ever stale.

    A change to a list moves none of the items before it. So a list is changed from the back, on one reading.
    """

    def __init__(self, text: str, syntax: Syntax) -> None:
        self.text, self.syntax = text, syntax
        self.read()

    @abstractmethod
    def replace(self, path: KeyPath, value: Any) -> None:
        """Write a value in place of the one that is there."""

    @abstractmethod
    def add(self, path: KeyPath, value: Any) -> None:
        """Write a new key at the end of its mapping, or a new item at its index."""

    @abstractmethod
    def remove(self, path: KeyPath) -> None: ...

    @abstractmethod
    def rename(self, path: KeyPath, name: str) -> None: ...

    def read(self) -> None:
        self.document = read_document(Source(self.text, self.syntax))
        self._last_change: KeyPath = ()

    def changing(self, path: KeyPath) -> list[Node]:
        """Each change starts with this, on a path that has just been looked up. It gives the path's nodes."""
        self._last_change = path
        return self.document.trail(path)

    def trail(self, path: KeyPath) -> list[Node]:
        if self._last_change and (self.document.aliases or not _is_earlier_item(path, self._last_change)):
            self.read()
        return self.document.trail(path)

    def node_at(self, path: KeyPath) -> Node | None:
        nodes = self.trail(path)
        return nodes[-1] if len(nodes) > len(path) else None

    def spell_out(self, path: KeyPath) -> None:
        """What stands on this path only by a YAML alias or merge is written in full, so that it alone changes."""
        if not (self.document.aliases or "<<" in self.text):
            return
        _, *nodes = trail = self.trail(path)
        node, written, missing = trail[-1], path[: len(nodes)], path[len(nodes) :]
        if node.style == "alias":
            self.replace(written, numbers_restored(node.value))
        elif missing and isinstance(node.value, dict) and (key := as_spelt(node.value, missing[0])) is not None:
            self.add((*written, key), numbers_restored(node.value[key]))

    def set(self, path: KeyPath, value: Any) -> None:
        node = self.node_at(path)
        if node is None:
            self._set_missing(path, value)
        elif numbers_restored(node.value) == numbers_restored(value):
            return
        elif node.children and isinstance(node.value, dict) and isinstance(value, dict):
            self._set_keys(path, node.value, value)
        elif node.children and isinstance(node.value, list) and isinstance(value, list | tuple):
            self._set_items(path, node, list(value))
        else:
            self.replace(path, value)

    def insert(self, path: KeyPath, value: Any) -> None:
        if path[-1] and path == self._last_change:  # the item before it has not moved
            self.add(path, value)
        elif (holder := self.node_at(path[:-1])) and isinstance(holder.value, list) and holder.children:
            self.add((*path[:-1], min(int(path[-1]), len(holder.children))), value)
        else:
            self.set(path[:-1], [value])

    def discard(self, path: KeyPath) -> None:
        if self.node_at(path):
            self.remove(path)

    def _set_missing(self, path: KeyPath, value: Any) -> None:
        holder, step = self.node_at(path[:-1]), path[-1]
        if holder is None:
            self._set_missing(path[:-1], {step: value})
        elif isinstance(step, int) and isinstance(holder.value, list):
            self.add((*path[:-1], len(holder.children)), value)
        elif isinstance(step, str) and isinstance(holder.value, dict):
            self.add(path, value)
        else:
            self.replace(path[:-1], {step: value})

    def _set_keys(self, path: KeyPath, old: dict[str, Any], new: dict[str, Any]) -> None:
        for key, item in new.items():
            self.spell_out((*path, str(key)))
            self.set((*path, str(key)), item)
        for key in old:
            if as_spelt(new, key) is None:
                self.discard((*path, key))
        if not new:
            self.set(path, {})

    def _set_items(self, path: KeyPath, node: Node, value: list[Any]) -> None:
        old, new = ([repr(item) for item in numbers_restored(items)] for items in (node.value, value))
        if node.is_one_line and max(len(old), len(new)) > _MOST_SINGLE_CHANGES:
            self.replace(path, value)
            return
        changes = [span for tag, *span in SequenceMatcher(None, old, new, False).get_opcodes() if tag != "equal"]
        if len(old) == len(new):
            changes = [[0, len(old), 0, len(new)]]
        for start, end, first, last in reversed(changes):
            kept = min(end - start, last - first)
            for item in reversed(value[first + kept : last]):
                self.insert((*path, end), item)
            for index in reversed(range(start + kept, end)):
                self.discard((*path, index))
            for offset in reversed(range(kept)):
                self.set((*path, start + offset), value[first + offset])


def _is_earlier_item(path: KeyPath, other: KeyPath) -> bool:
    """Whether it lies before the other in one list. The first item does not count: its comments depend on the next."""
    for step, others in zip(path, other, strict=False):
        if step != others:
            return isinstance(step, int) and isinstance(others, int) and 0 < step < others
    return False
