"""The one editor of a config's text. An edit says what is meant, and changes only the lines that it concerns.

Round-trip libraries do not serve: they tie a comment to a position and not to its item, and refuse the slips and
faults that a config may hold while it is being worked on.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from boardgen.config.document import Document, Node, Source, UnreadableError, faults_of
from boardgen.config.encoding import LINE_END
from boardgen.config.keys import as_spelt
from boardgen.config.reading import read_document
from boardgen.config.section import KeyPath
from boardgen.config.writing import has_rows, indented, inline, key_text, numbers_restored, pair

_COMMA = re.compile(r"(?:\s|#.*)*+,")
_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(?:#.*)?\n")
_SCATTERED = ("table", "tables", "dotted", "parent")  # in TOML, these need not stand in one piece
_MOST_SINGLE_CHANGES = 40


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
        editor = _Editor(replace(source, text=before.removesuffix("\n") + "\n"))
        for edit in edits:
            editor.spell_out(edit.path[:-1])
            getattr(editor, type(edit).__name__.lower())(*edit)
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
    indents = {_indent(mended): _indent(line) for mended, line in zip(old, typed, strict=False) if mended.strip()}
    lines = [indents.get(_indent(line), _indent(line)) + line.lstrip() for line in new]
    for first, second, count in SequenceMatcher(None, old, new).get_matching_blocks():
        lines[second : second + count] = typed[first : first + count]
    return (found[0] if (found := LINE_END.search(original)) else "\n").join(lines)


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


class _Editor:
    """Each step splices the text and reads it afresh, so no position is ever stale."""

    def __init__(self, source: Source) -> None:
        self.text, self.syntax = source.text, source.syntax

    @property
    def document(self) -> Document:
        return read_document(Source(self.text, self.syntax))

    def set(self, path: KeyPath, value: Any) -> None:
        nodes = self.document.trail(path)
        node, missing = nodes[-1], path[len(nodes) - 1 :]
        for step in reversed(missing[1:]):
            value = {step: value}
        old, new = numbers_restored(node.value), numbers_restored(value)
        if missing and isinstance(old, list if isinstance(missing[0], int) else dict):
            self.add(nodes, len(node.children), None if isinstance(old, list) else missing[0], value)
        elif missing:
            self.replace(nodes, {missing[0]: value})
        elif old == new:
            return
        elif node.children and type(old) is type(new):
            self.set_items(path, node, value)
        elif node.style in _SCATTERED:
            self.remove(path)
            self.set(path, value)
        else:
            self.replace(nodes, value)

    def set_items(self, path: KeyPath, node: Node, value: Any) -> None:
        if isinstance(node.value, dict):
            for key, item in value.items():
                self.spell_out((*path, key))
                self.set((*path, key), item)
            for key in node.value:
                if as_spelt(value, key) is None:
                    self.remove((*path, key))
            return None if value else self.set(path, {})
        old, new = ([repr(item) for item in numbers_restored(items)] for items in (node.value, value))
        changes = [span for tag, *span in SequenceMatcher(None, old, new, False).get_opcodes() if tag != "equal"]
        spans = [[0, len(old), 0, len(new)]] if len(old) == len(new) else changes
        if max(len(old), len(new)) > _MOST_SINGLE_CHANGES and "\n" not in self.text[node.lead : node.end]:
            return self.replace(self.document.trail(path), value)
        for start, end, first, last in reversed(spans):
            for offset in range(last - first):
                (self.set if start + offset < end else self.insert)((*path, start + offset), value[first + offset])
            for index in reversed(range(start + last - first, end)):
                self.remove((*path, index))
        return None

    def insert(self, path: KeyPath, value: Any) -> None:
        nodes = self.document.trail(path[:-1])
        if len(nodes) == len(path) and isinstance(nodes[-1].value, list) and nodes[-1].children:
            self.add(nodes, min(int(path[-1]), len(nodes[-1].children)), None, value)
        else:
            self.set(path[:-1], [value])

    def rename(self, path: KeyPath, name: str) -> None:
        if len(nodes := self.document.trail(path)) > len(path) and (key := nodes[-1].key):
            self.splice(key.start, key.end, key_text(name, self.syntax))

    def remove(self, path: KeyPath) -> None:
        if len(nodes := self.document.trail(path)) <= len(path):
            return None
        parent, node = nodes[-2:]
        for step, child in node.children.items():
            if child.style in _SCATTERED or node.style in ("dotted", "parent"):
                self.remove((*path, step))
                return self.remove(path)
        self.release_anchors(node.lead, node.end)
        holder = next(each for each in reversed(nodes[:-1]) if each.style != "dotted")
        start, end, comma = node.lead, node.end, _COMMA.match(self.text, node.end)
        if self.starts_line(start) and (rest := _REST_OF_LINE.match(self.text, end)):
            start, end = self.line_start(start) if node.key else self.heading_start(parent, node), rest.end()
            if node.style == "table" and self.text.endswith("\n\n", 0, start) and self.text[end : end + 1] in "\n":
                start -= 1
        elif holder.style == "block":  # the first key after a dash
            start, end = len(self.text[:start].rstrip(" ")), self.text.index("\n", end)
        elif comma and "\n" not in comma[0]:
            end = comma.end() + len(_indent(self.text[comma.end() :].partition("\n")[0]))
        self.splice(start, end, "")
        earlier = [each.end for each in parent.children.values() if each.end <= node.lead]
        if comma and comma.end() > end:
            self.splice(comma.end() - 1 - (end - start), comma.end() - (end - start), "")
        elif not comma and earlier and (last := _COMMA.match(self.text, max(earlier))):
            self.splice(last.end() - 1, start if "\n" not in self.text[last.end() : start] else last.end(), "")
        if len(parent.children) == 1 and (isinstance(parent.value, list) or (len(path) > 1 and not parent.key)):
            self.set(path[:-1], type(parent.value)())
        return None

    def replace(self, nodes: list[Node], value: Any) -> None:
        parent, node = nodes[-2:]
        self.release_anchors(node.start, node.end)
        text, margin = self.text, self.column(node.lead)
        under_key = parent.style == "block" and node.key is not None
        as_rows = has_rows(value) and not (node.style in ("'", '"') and "\n" in node.value)
        if as_rows and self.syntax == "toml":
            quotes = node.style if len(node.style) == 3 else '"""'
            return self.splice(node.start, node.end, f"{quotes}\n{value}{quotes}")
        if as_rows and node.style == "|" and node.value.strip():
            top = self.line_end(node.start)
            inset = len(_indent(text[top:].lstrip("\n"))) - len(_indent(node.value.lstrip("\n")))
            rows = (" " * inset + row if row else "" for row in value.rstrip("\n").split("\n"))
            return self.splice(top, node.end, "\n".join(rows))
        opens = under_key and (as_rows or node.style in ("", "block") or not node.value) and not isinstance(value, str)
        head, newline, body = (
            indented(value, " " * margin) if opens or (under_key and as_rows) else " " + inline(value, self.syntax)
        ).partition("\n")
        if node.start < node.end and not body and node.style not in ("block", "|", ">"):
            return self.splice(node.start, node.end, head[1:])
        start = node.key.end if node.key else node.lead + 1
        found = re.compile(r"( *:)?((?: +&\S+)?)").match(text, start)
        assert found
        head = (":" if node.key else "") + found[2] + head
        if parent.style == "flow":
            return self.splice(start, node.end, head)
        below = node.end if node.style not in ("block", "|", ">") and "\n" not in text[start : node.end] else start
        comment = re.compile(r"(?:[^#\n]*?( +#.*))?").match(text, below)
        assert comment
        return self.splice(start, text.index("\n", node.end), head + (comment[1] or "") + newline + body)

    def add(self, nodes: list[Node], index: int, key: str | int | None, value: Any) -> None:
        """A new entry at this index of the last node."""
        holder, prefix = nodes[-1], ""
        if holder.style in ("dotted", "parent") and holder.key:
            prefix = self.text[holder.lead : holder.key.end]
            if holder.style == "parent":
                return self.splice(len(self.text), len(self.text), f"\n{prefix}]\n{pair(key, value, 'toml')}\n")
            holder, prefix = next(each for each in reversed(nodes) if each.style != "dotted"), prefix + "."
        siblings = list(nodes[-1].children.values())
        above = siblings[index - 1] if index else None
        entry = inline(value, self.syntax) if key is None else prefix + pair(key, value, self.syntax)
        if holder.style == "flow":
            return self.add_in_brackets(holder, above or next(iter(siblings), None), above is not None, entry)
        at = self.line_end(_last_end(above) if above and (key is None or prefix) else holder.end)
        if key is None and not above:
            at = self.heading_start(holder, siblings[0])
        if holder.style == "block":
            indent = " " * self.column(siblings[0].lead) if siblings else ""
            entry = indent + (f"- {entry}" if key is None else f"{key_text(key)}:{indented(value, indent)}")
            if key is None and value and isinstance(value, dict) and siblings[0].style == "block":
                entry = f"{indent}- {indented(value, indent).lstrip()}"
            if deeper := re.compile(rf"(?:{indent} +#.*\n)+").match(self.text, at):
                at = deeper.end()
        elif isinstance(value, dict) and (key is None or len(nodes) == 1):
            heading = self.text[siblings[0].lead : siblings[0].start] if key is None else f"[{key_text(key, 'toml')}]"
            at = at if key is None else len(self.text)
            entry = "\n".join(["", heading, *(pair(*each, "toml") for each in value.items())])
        return self.splice(at, at, entry + "\n")

    def add_in_brackets(self, holder: Node, beside: Node | None, after: bool, entry: str) -> None:
        if beside is None:
            self.splice(holder.start + 1, holder.start + 1, entry)
        elif self.starts_line(beside.lead) and (not after or _REST_OF_LINE.match(self.text, beside.end)):
            last = after and not _COMMA.match(self.text, beside.end)
            at = self.line_end(beside.end) if after else self.heading_start(holder, beside)
            self.splice(
                at, at, f"{self.text[self.line_start(beside.lead) : beside.lead]}{entry}{'' if last else ','}\n"
            )
            self.splice(beside.end, beside.end, "," if last else "")
        elif after:
            self.splice(beside.end, beside.end, f", {entry}")
        else:
            self.splice(beside.lead, beside.lead, f"{entry}, ")

    def spell_out(self, path: KeyPath) -> None:
        """What stands on this path only by an alias or a merge is written in full, so that it alone changes."""
        nodes = self.document.trail(path)
        node, rest = nodes[-1], path[len(nodes) - 1 :]
        if node.style == "alias":
            self.replace(nodes, numbers_restored(node.value))
        elif rest and isinstance(node.value, dict) and (key := as_spelt(node.value, rest[0])) is not None:
            self.add(nodes, len(node.children), key, numbers_restored(node.value[key]))

    def release_anchors(self, start: int, end: int) -> None:
        """Before this span goes, its values are written in place of the aliases that refer into it."""
        for alias, target in reversed(self.document.aliases):
            if start <= target.lead < end <= alias.start:
                self.splice(alias.start, alias.end, inline(numbers_restored(alias.value)))

    def heading_start(self, holder: Node, item: Node) -> int:
        """Where an item's own comment lines start. Those above the first are the list's, unless the next has some."""

        def top(node: Node) -> int:
            at = self.line_start(node.lead)
            while at and re.compile(r"[ \t]*#(?! *- )").match(self.text, self.line_start(at - 1)):
                at = self.line_start(at - 1)
            return at

        first, second, *_ = (*holder.children.values(), item)
        shared = item is first and (second is item or top(second) == self.line_start(second.lead))
        return self.line_start(item.lead) if shared else top(item)

    def splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

    def starts_line(self, position: int) -> bool:
        return not self.text[self.line_start(position) : position].strip()

    def column(self, position: int) -> int:
        return position - self.line_start(position)

    def line_start(self, position: int) -> int:
        return self.text.rfind("\n", 0, position) + 1

    def line_end(self, position: int) -> int:
        return self.text.index("\n", position) + 1


def _last_end(node: Node) -> int:
    return max([node.end, *map(_last_end, node.children.values())])
