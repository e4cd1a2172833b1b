"""Editing a config's text. An edit says what is meant, and changes only the lines that it concerns."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from boardgen.config.document import Source, UnreadableError, faults_of
from boardgen.config.edit.editor import indent_of
from boardgen.config.edit.toml import TomlEditor
from boardgen.config.edit.yaml import YamlEditor
from boardgen.config.reading import LINE_END, read_document
from boardgen.config.section import KeyPath


class Set(NamedTuple):
    """A list or mapping is changed item by item, so those that stay keep their comments."""

    path: KeyPath
    value: Any


class Insert(NamedTuple):
    """Into a list, so that the item gets the index that ends the path."""

    path: KeyPath
    value: Any


class Remove(NamedTuple):
    path: KeyPath


class Rename(NamedTuple):
    path: KeyPath
    name: str


Edit = Set | Insert | Remove | Rename


def edited(source: Source, edits: Iterable[Edit]) -> Source:
    with faults_of(source.label):
        before = read_document(source).text
        editor_type = TomlEditor if source.syntax == "toml" else YamlEditor
        editor = editor_type(before.removesuffix("\n") + "\n", source.syntax)
        for edit in edits:
            editor.spell_out(edit.path[:-1])
            match edit:
                case Set(path, value):
                    editor.set(path, value)
                case Insert(path, value):
                    editor.insert(path, value)
                case Remove(path):
                    editor.discard(path)
                case Rename(path, name) if editor.node_at(path):
                    editor.rename(path, name)
        editor.read()
        after = editor.text if before.endswith("\n") else editor.text.removesuffix("\n")
        data = read_document(replace(source, text=after)).data
    restored = replace(source, text=_with_original_lines(source.text, before, after))
    try:
        if read_document(restored).data == data:
            return restored
    except UnreadableError:  # new lines can leave the width of a tab in doubt
        pass
    return replace(source, text=after)


def _with_original_lines(original: str, before: str, after: str) -> str:
    """Reading mends tabs, line ends and the like. Old lines go back as they were typed, and new ones follow suit."""
    if original == before:
        return after
    typed, old, new = LINE_END.split(original), before.split("\n"), after.split("\n")
    indents = {indent_of(mended): indent_of(line) for mended, line in zip(old, typed, strict=False) if mended.strip()}
    lines = [indents.get(indent_of(line), indent_of(line)) + line.lstrip() for line in new]
    for first, second, count in SequenceMatcher(None, old, new).get_matching_blocks():
        lines[second : second + count] = typed[first : first + count]
    line_end = LINE_END.search(original)
    return (line_end[0] if line_end else "\n").join(lines)
