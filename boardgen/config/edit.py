"""Change values in a config's text. Everything else, comments and key order included, stays as it was typed."""

import json
import re
from collections.abc import Mapping
from enum import Enum
from typing import Any

from boardgen.config import toml_reader
from boardgen.config.document import UnreadableError
from boardgen.config.encoding import clean
from boardgen.config.keys import as_spelt
from boardgen.config.model import Syntax
from boardgen.config.section import KeyPath
from boardgen.config.values import spelling
from boardgen.config.yaml_reader import Node, parse_tree
from boardgen.core.errors import ConfigError


class _Change(Enum):
    REMOVE = "remove"


REMOVE = _Change.REMOVE
_INDENT = "  "
_BARE = re.compile(r"[^\W_](?:[\w+.:-]| (?=\w))*(?<!:)")
_READ_AS_OTHER = re.compile(r"(?i:null|true|false|yes|no|on|off|y|n)|[0-9._:eE+-]+|0[xo].*")
_SHORTHAND = {"printer": "preset"}


def rewrite(text: str, changes: Mapping[KeyPath, Any], syntax: Syntax = "yaml") -> str:
    """Set each path to its value, or take it out with REMOVE. An index one past a list's end appends."""
    try:
        text = clean(text)
        if syntax == "toml":
            import tomlkit

            return tomlkit.dumps(_changed(tomlkit.parse(toml_reader.repair(text)), changes))
        for path, value in changes.items():
            tree = parse_tree(text, json=syntax == "json")
            text = _Splice(tree.text, syntax == "json").change(tree.root, path, value)
        return text
    except UnreadableError as error:
        raise ConfigError("config", [error.fault]) from error


def to_yaml(data: Mapping[str, Any]) -> str:
    return "".join(f"{_flow(key)}:{_block(value, '')}\n" for key, value in data.items())


def _flow(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_key(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, str) and _BARE.fullmatch(value) and ": " not in value and not _READ_AS_OTHER.fullmatch(value):
        return value
    return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value, ensure_ascii=False)


def _key(key: object) -> str:
    return str(key) if str(key).isdecimal() else _flow(key)


def _block(value: Any, indent: str) -> str:
    """A value as it follows the colon of a key at this indent."""
    inner = f"\n{indent}{_INDENT}"
    if isinstance(value, str) and "\n" in value:
        return " |" + "".join(inner + row for row in value.splitlines())
    if isinstance(value, Mapping) and not all(str(key).isdecimal() for key in value):
        return "".join(f"{inner}{_key(key)}:{_block(item, indent + _INDENT)}" for key, item in value.items())
    if isinstance(value, list | tuple) and any(isinstance(item, Mapping) or " " in str(item) for item in value):
        return "".join(f"{inner}- {_flow(item)}" for item in value)
    return " " + _flow(value)


def _changed(data: Any, changes: Mapping[KeyPath, Any]) -> Any:
    """Apply changes to nested mappings and lists, in place."""
    for (*parents, last), value in changes.items():
        holder = data
        for step in parents:
            key = _key_to_write(holder, step)
            if isinstance(holder, Mapping) and not isinstance(holder.get(key), Mapping | list):
                short = holder.get(key) if step in _SHORTHAND else None
                holder[key] = {_SHORTHAND[str(step)]: str(short)} if short else {}  # type: ignore[index]
            holder = holder[key]
        key = _key_to_write(holder, last)
        if value is REMOVE:
            if isinstance(holder, list) or key in holder:
                del holder[key]
        elif isinstance(holder, list) and key == len(holder):
            holder.append(value)
        else:
            holder[key] = value
    return data


def _key_to_write(holder: Any, step: str | int) -> Any:
    if (key := as_spelt(holder, step)) is not None:
        return key
    return str(step) if isinstance(holder, Mapping) else step


class _Splice:
    """One change to YAML or JSON text."""

    def __init__(self, text: str, json_syntax: bool) -> None:
        self.text = text if text.endswith("\n") else text + "\n"
        self.json = json_syntax

    def change(self, node: Node, path: KeyPath, value: Any, parent: Node | None = None) -> str:
        if not path:
            return self.replace(node, value, parent)
        step = path[0] if isinstance(node.value, list) else spelling(str(path[0]))
        if child := node.children.get(step):
            if value is not REMOVE or len(path) > 1:
                return self.change(child, path[1:], value, node)
            if node.style == "block" and len(node.children) > 1:
                return self.remove(node, child)
        elif node.style == "block" or node.children:
            return self.text if value is REMOVE else self.append(node, path, value)
        key = spelling(node.key.value) if node.key else "value"
        whole = json.loads(json.dumps({key: node.value}))
        return self.replace(node, _changed(whole, {(key, *path): value})[key], parent, as_read=True)

    def replace(self, node: Node, value: Any, parent: Node | None, *, as_read: bool = False) -> str:
        value = numbers_restored(value) if as_read else value
        if node.style == "block" and isinstance(value, list) and isinstance(node.value, list) and value:
            return self.replace_items(node, value)
        end = self.end_of(node)
        in_block = parent is not None and parent.style == "block"
        multi_line = node.style in ("block", "|", ">") or (isinstance(value, str) and "\n" in value)
        if not (in_block and node.key and (multi_line or (not node.style and not node.value))):
            return self.text[: node.start] + self.inline(value) + self.text[end:]
        after_colon = self.text.index(":", node.key.end) + 1
        comment = re.compile(r"[^#\n]*?( +#.*)").match(self.text, after_colon)
        head, newline, body = _block(value, " " * self.column(node.key.start)).partition("\n")
        kept = comment[1] if comment else ""
        end = max(end, self.text.index("\n", after_colon))
        return self.text[:after_colon] + head + kept + newline + body + self.text[end:]

    def replace_items(self, node: Node, items: list[Any]) -> str:
        """Item by item, so that the comments between them stay."""
        changes: dict[KeyPath, Any] = {(index,): item for index, item in enumerate(items)}
        changes |= {(index,): REMOVE for index in reversed(range(len(items), len(node.value)))}
        start, end = node.start - self.column(node.start), self.line_end(self.end_of(node))
        return self.text[:start] + rewrite(self.text[start:end], changes) + self.text[end:]

    def append(self, node: Node, path: KeyPath, value: Any) -> str:
        for step in reversed(path[1:]):
            value = {step: value}
        end = self.end_of(list(node.children.values())[-1]) if node.children else len(self.text) - 1
        if node.style == "flow":
            key = (
                ""
                if isinstance(node.value, list)
                else (json.dumps(str(path[0])) if self.json else _key(path[0])) + ": "
            )
            return f"{self.text[:end]}, {key}{self.inline(value)}{self.text[end:]}"
        indent = " " * self.column(node.start)
        entry = f"- {_flow(value)}" if isinstance(node.value, list) else f"{_key(path[0])}:{_block(value, indent)}"
        end = self.line_end(end)
        return f"{self.text[:end]}{indent}{entry}\n{self.text[end:]}"

    def remove(self, node: Node, child: Node) -> str:
        start = child.key.start if child.key else self.text.rindex("-", 0, child.start)
        end = self.line_end(self.end_of(child))
        if self.text[start - self.column(start) : start].strip():  # the first key after a dash
            return self.text[:start] + self.text[end:].lstrip(" ")
        return self.text[: start - self.column(start)] + self.text[end:]

    def inline(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False) if self.json else _flow(value)

    def end_of(self, node: Node) -> int:
        """Just after a node's last character: the parser's own mark runs on over blank lines."""
        if node.style == "block" and node.children:
            return max(map(self.end_of, node.children.values()))
        if node.key and not node.style and not node.value:
            return self.text.index(":", node.key.end) + 1
        return len(self.text[: node.end].rstrip())

    def column(self, position: int) -> int:
        return position - self.text.rfind("\n", 0, position) - 1

    def line_end(self, position: int) -> int:
        return self.text.index("\n", position) + 1


def numbers_restored(value: Any) -> Any:
    """The reader keeps numbers as text; written back as they are, they would gain quotes."""
    if isinstance(value, dict):
        return {key: numbers_restored(item) for key, item in value.items()}
    if isinstance(value, list):
        return [numbers_restored(item) for item in value]
    plain = isinstance(value, str) and re.fullmatch(r"true|false|(0|[1-9][0-9]{0,8})(\.[0-9]{0,5}[1-9])?", value)
    return json.loads(value) if plain else value
