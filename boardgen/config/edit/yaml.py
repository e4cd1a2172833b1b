"""Editing YAML, and JSON as its subset, by splicing the text.

Round-trip YAML libraries do not serve: they tie a comment to a position and not to its item, and refuse the slips and
faults that a config may hold while it is being worked on.
"""

import re
from typing import Any

from boardgen.config.document import Node
from boardgen.config.edit.editor import Editor, indent_of
from boardgen.config.section import KeyPath
from boardgen.config.writing import has_rows, indented, inline, key_text, numbers_restored, pair

_COMMA = re.compile(r"(?>(?:\s|#.*)*),")
_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(?:#.*)?\n")
_COMMENT_LINE = re.compile(r"[ \t]*#(?! *- )")  # but not an item that is commented out
_COLON_AND_ANCHOR = re.compile(r"( *:)?(?P<anchor>(?: +&\S+)?)")
_COMMENT_AHEAD = re.compile(r"(?:[^#\n]*?(?P<comment> +#.*))?")
_ON_LINES_BELOW = ("block", "|", ">")


class YamlEditor(Editor):
    def rename(self, path: KeyPath, name: str) -> None:
        if key := self.changing(path)[-1].key:
            self._splice(key.start, key.end, key_text(name, self.syntax))

    def replace(self, path: KeyPath, value: Any) -> None:
        parent, node = self.changing(path)[-2:]
        self._release_anchors(node.start, node.end)
        if has_rows(value) and node.style == "|" and node.value.strip():
            self._replace_rows(node, value)
            return
        head, _, body = self._as_written(parent, node, value).partition("\n")
        if node.start < node.end and not body and node.style not in _ON_LINES_BELOW:
            self._splice(node.start, node.end, head.removeprefix(" "))
            return

        # The value moves onto its key's line or off it, so all from the colon on is written anew.
        start = node.key.end if node.key else node.lead + 1
        head = (":" if node.key else "") + self._found(_COLON_AND_ANCHOR, start, "anchor") + head
        if parent.style == "flow":
            self._splice(start, node.end, head)
            return
        was_on_one_line = node.style not in _ON_LINES_BELOW and "\n" not in self.text[start : node.end]
        head += self._found(_COMMENT_AHEAD, node.end if was_on_one_line else start, "comment")
        self._splice(start, self._line_end(node.end) - 1, f"{head}\n{body}" if body else head)

    def _as_written(self, parent: Node, node: Node, value: Any) -> str:
        """As it follows a colon: on lines of its own, unless the maker had it in brackets or quotes."""
        if has_rows(value):
            opens = not (node.style in ("'", '"') and "\n" in node.value)
        else:
            opens = not isinstance(value, str) and (node.style in ("", "block") or not node.value)
        if opens and parent.style == "block" and node.key:
            return indented(value, " " * self._column(node.lead))
        return " " + inline(value, self.syntax)

    def _replace_rows(self, node: Node, rows: str) -> None:
        top = self._line_end(node.start)
        inset = len(indent_of(self.text[top:].lstrip("\n"))) - len(indent_of(node.value.lstrip("\n")))
        lines = [" " * inset + row if row else "" for row in rows.rstrip("\n").split("\n")]
        self._splice(top, node.end, "\n".join(lines))

    def add(self, path: KeyPath, value: Any) -> None:
        holder, step = self.changing(path)[len(path) - 1], path[-1]
        if holder.style == "flow":
            entry = inline(value, self.syntax) if isinstance(step, int) else pair(step, value, self.syntax)
            self._add_in_brackets(holder, step if isinstance(step, int) else len(holder.children), entry)
            return

        siblings = list(holder.children.values())
        indent = " " * self._column(siblings[0].lead) if siblings else ""
        if isinstance(step, str):
            at, entry = self._line_end(holder.end), f"{key_text(step)}:{indented(value, indent)}"
        else:
            at = self._line_end(siblings[step - 1].end) if step else self._top_of(holder, siblings[0])
            as_block = value and isinstance(value, dict) and siblings[0].style == "block"
            entry = f"- {indented(value, indent).lstrip() if as_block else inline(value)}"
        if deeper_comments := re.compile(rf"(?:{indent} +#.*\n)+").match(self.text, at):
            at = deeper_comments.end()
        self._splice(at, at, f"{indent}{entry}\n")

    def _add_in_brackets(self, holder: Node, index: int, entry: str) -> None:
        siblings = list(holder.children.values())
        if not siblings:
            self._splice(holder.start + 1, holder.start + 1, entry)
            return
        beside = siblings[max(index - 1, 0)]
        indent = self.text[self._line_start(beside.lead) : beside.lead]
        if index == 0 and self._starts_line(beside.lead):
            at = self._top_of(holder, beside)
            self._splice(at, at, f"{indent}{entry},\n")
        elif index == 0:
            self._splice(beside.lead, beside.lead, f"{entry}, ")
        elif not (self._starts_line(beside.lead) and _REST_OF_LINE.match(self.text, beside.end)):
            self._splice(beside.end, beside.end, f", {entry}")
        else:
            at, has_comma = self._line_end(beside.end), _COMMA.match(self.text, beside.end)
            self._splice(at, at, f"{indent}{entry},\n" if has_comma else f"{indent}{entry}\n")
            if not has_comma:
                self._splice(beside.end, beside.end, ",")

    def remove(self, path: KeyPath) -> None:
        parent, node = self.changing(path)[-2:]
        self._release_anchors(node.lead, node.end)
        start, end = self._span_to_remove(parent, node)
        comma = _COMMA.match(self.text, node.end)
        if comma and comma.end() > end:  # it stands on a later line
            self._splice(comma.end() - 1, comma.end(), "")
        self._splice(start, end, "")
        if not comma:
            self._drop_last_comma(parent, start)
        cannot_stand_bare = isinstance(parent.value, list) or (len(path) > 1 and not parent.key)
        if len(parent.children) == 1 and cannot_stand_bare:
            self.set(path[:-1], type(parent.value)())

    def _span_to_remove(self, parent: Node, node: Node) -> tuple[int, int]:
        if self._starts_line(node.lead) and (rest := _REST_OF_LINE.match(self.text, node.end)):
            return self._line_start(node.lead) if node.key else self._top_of(parent, node), rest.end()
        if parent.style == "block":  # the first key after a dash
            return len(self.text[: node.lead].rstrip(" ")), self._line_end(node.end) - 1
        comma = _COMMA.match(self.text, node.end)
        if comma and "\n" not in comma[0]:
            return node.lead, comma.end() + len(indent_of(self.text[comma.end() :].partition("\n")[0]))
        return node.lead, node.end

    def _drop_last_comma(self, parent: Node, gap: int) -> None:
        """That before the last item, which has just been taken from `gap`."""
        earlier = [child.end for child in parent.children.values() if child.end <= gap]
        if earlier and (comma := _COMMA.match(self.text, max(earlier))):
            is_same_line = "\n" not in self.text[comma.end() : gap]
            self._splice(comma.end() - 1, gap if is_same_line else comma.end(), "")

    def _release_anchors(self, start: int, end: int) -> None:
        """Before this span goes, its values are written in place of the aliases that refer into it."""
        for alias, target in reversed(self.document.aliases):
            if start <= target.lead < end <= alias.start:
                self._splice(alias.start, alias.end, inline(numbers_restored(alias.value)))

    def _top_of(self, holder: Node, item: Node) -> int:
        """Where an item's own comment lines start. Those above the first are the list's, unless the next has some."""
        first, *others = holder.children.values()
        next_has_some = bool(others) and self._comments_above(others[0]) < self._line_start(others[0].lead)
        return self._line_start(item.lead) if item is first and not next_has_some else self._comments_above(item)

    def _comments_above(self, node: Node) -> int:
        at = self._line_start(node.lead)
        while at and _COMMENT_LINE.match(self.text, self._line_start(at - 1)):
            at = self._line_start(at - 1)
        return at

    def _found(self, pattern: re.Pattern[str], position: int, group: str) -> str:
        match = pattern.match(self.text, position)
        return (match and match[group]) or ""

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

    def _starts_line(self, position: int) -> bool:
        return not self.text[self._line_start(position) : position].strip()

    def _column(self, position: int) -> int:
        return position - self._line_start(position)

    def _line_start(self, position: int) -> int:
        return self.text.rfind("\n", 0, position) + 1

    def _line_end(self, position: int) -> int:
        return self.text.index("\n", position) + 1
