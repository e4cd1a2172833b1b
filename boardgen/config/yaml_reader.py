"""YAML, and JSON as its subset. Every scalar stays text, so `No`, `007` and `1.10` reach their keys as typed."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from boardgen.config.document import (
    MAX_DEPTH,
    MAX_EXPANDED,
    MAX_VALUES,
    Document,
    UnreadableError,
    repeated_key,
    too_deep,
    too_many_values,
)
from boardgen.config.section import KeyPath
from boardgen.config.values import spelling
from boardgen.config.yaml_repair import repair
from boardgen.core.errors import Fault

_TAB_WIDTHS = (2, 4, 8)
_FREE_TEXT_KEYS = {"title", "name", "house_rules"}
_NUMBER_SIGN = re.compile(r" +#[0-9]")
_SYNTAX_FIX = 'Check the indents and brackets here, and put "quotes" round text that holds : # [ { or *.'


@dataclass
class Node:
    """A value and where it stands in the text."""

    value: Any
    line: int
    start: int
    end: int
    style: str = ""
    """A scalar's quote or block sign, `flow` or `block` for a collection, or `alias`."""
    children: dict[str | int, "Node"] = field(default_factory=dict)
    """By the key's `spelling`, or by index."""
    key: "Node | None" = None
    size: int = 1
    depth: int = 0


@dataclass
class Tree:
    text: str
    """The mended text, which the nodes' positions count in."""
    root: Node
    faults: list[Fault]


def read_yaml(text: str, *, json: bool = False) -> Document:
    tree = parse_tree(text, json=json)
    document = Document(tree.root.value, faults=list(tree.faults))
    _index(tree.root, (), tree.text, document)
    return document


def parse_tree(text: str, *, json: bool = False) -> Tree:
    """YAML forbids tabs in indents. Read them at each usual width, and accept only one meaning."""
    if json:
        text = re.sub(r"(?m)^([ \t]*)//", r"\1# ", text)
    if "\t" not in text:
        return _parse(text, json)
    trees, errors = [], []
    for variant in dict.fromkeys(_without_tabs(text, width) for width in _TAB_WIDTHS[: 1 if json else None]):
        try:
            trees.append(_parse(variant, json))
        except UnreadableError as error:
            if "limit" in error.fault.cause:
                raise
            errors.append(error)
    if not trees:
        raise errors[0]
    # A width that swallows a key into the map above it is not the one that was meant.
    trees = [tree for tree in trees if tree.root.size == max(each.root.size for each in trees)]
    if len({repr(tree.root.value).replace(" ", "") for tree in trees}) > 1:
        line = text.count("\n", 0, text.index("\t")) + 1
        raise UnreadableError("the meaning depends on how wide a tab is", "Indent with spaces alone.", line)
    return trees[0]


def _without_tabs(text: str, width: int) -> str:
    return re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(width), text).replace("\t", " ")


@functools.lru_cache(maxsize=4)  # an edit parses the text that was just read
def _parse(text: str, json: bool) -> Tree:
    text = repair(text)
    builder = _Builder(YAML(typ="safe", pure=True).parse(text), json)
    try:
        return Tree(text, builder.document(), builder.faults)
    except MarkedYAMLError as error:
        unclosed = error.context_mark and any(
            word in (error.context or "") for word in ("flow", "quoted", "simple key")
        )
        mark = error.context_mark if unclosed else error.problem_mark
        cause = f"this is not valid {'JSON' if json else 'YAML'}: {error.problem}"
        raise UnreadableError(cause, _SYNTAX_FIX, mark.line + 1 if mark else None) from error
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:  # ruamel's, for odd escapes and versions
        raise UnreadableError(f"this is not valid YAML: {error}", _SYNTAX_FIX) from error


class _Builder:
    """Builds nodes from the parser's events, so that each limit stops the work as soon as it is passed."""

    def __init__(self, stream: Iterator[Any], json: bool) -> None:
        self.stream = stream
        self.json = json
        self.anchors: dict[str, Node] = {}
        self.faults: list[Fault] = []
        self.written = 0
        self.expanded = 0

    def document(self) -> Node:
        roots = [
            self.node(next(self.stream), 0) for event in self.stream if isinstance(event, events.DocumentStartEvent)
        ]
        filled = [root for root in roots if root.value != ""]
        if len(filled) > 1:
            raise UnreadableError("a second document starts here", "Remove the --- above it.", filled[1].line)
        return filled[0] if filled else Node({}, 1, 0, 0, "block")

    def node(self, event: Any, depth: int) -> Node:
        line, start, end = event.start_mark.line + 1, event.start_mark.index, event.end_mark.index
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise UnreadableError(f"*{event.anchor[:40]} refers to nothing above it", _SYNTAX_FIX, line)
            node = replace(self.anchors[event.anchor], line=line, start=start, end=end, style="alias", children={})
            self.count(node, depth)
            return node
        node = Node(None, line, start, end)
        self.count(node, depth)
        if event.tag and not str(event.tag).startswith("tag:yaml.org"):
            raise UnreadableError("a value starts with !", 'Put it in "quotes".', line)
        if isinstance(event, events.ScalarEvent):
            node.style = event.style or ""
            # JSON writes an emoji as two escapes.
            node.value = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
            if self.json and not event.style and event.value == "null":
                node.value = None
        else:
            self.fill(node, event, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def count(self, node: Node, depth: int) -> None:
        self.written += 1
        self.expanded += node.size
        if depth + node.depth > MAX_DEPTH:
            raise too_deep(node.line)
        if self.written > MAX_VALUES:
            raise too_many_values(node.line)
        if self.expanded > MAX_EXPANDED:
            cause = f"the aliases expand past the limit of {MAX_EXPANDED:,} nodes"
            raise UnreadableError(cause, "Write the values out.", node.line)

    def fill(self, node: Node, opening: Any, depth: int) -> None:
        items = []
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            items.append(self.node(event, depth))
        node.style = "flow" if opening.flow_style else "block"
        node.end = max(event.end_mark.index if opening.flow_style else 0, items[-1].end if items else 0)
        node.size += sum(item.size for item in items)
        node.depth = 1 + max((item.depth for item in items), default=0)
        if isinstance(opening, events.SequenceStartEvent):
            node.value = [item.value for item in items]
            node.children = dict(enumerate(items))
        else:
            self.pair(node, items[::2], items[1::2])

    def pair(self, node: Node, keys: list[Node], values: list[Node]) -> None:
        node.value = {}
        for key, value in zip(keys, values, strict=True):
            if not isinstance(key.value, str):
                raise UnreadableError("a key must be a word", _SYNTAX_FIX, key.line)
            if key.value == "<<":
                merged = value.value if isinstance(value.value, list) else [value.value]
                if not all(isinstance(mapping, dict) for mapping in merged):
                    raise UnreadableError(
                        "<< can only merge keys and values", "Give it an alias of a mapping.", key.line
                    )
                for mapping in merged:
                    node.value = mapping | node.value
            elif (first := node.children.get(spelling(key.value))) and first.key:
                self.faults.append(repeated_key(key.value, first.key.line, key.line))
            else:
                node.value[key.value] = value.value
                node.children[spelling(key.value)] = replace(value, key=key)


def _index(node: Node, path: KeyPath, text: str, document: Document) -> None:
    document.lines[path] = (node.key or node).line
    if node.style == "|":
        document.blocks.add(path)
    if not node.style and _FREE_TEXT_KEYS.intersection(path) and node.value and _NUMBER_SIGN.match(text, node.end):
        cause = "the # here could be part of the text or start a comment"
        document.faults.append(Fault(cause, 'Put the text in "quotes".', node.line))
    for step, child in node.children.items():
        _index(child, (*path, step), text, document)
