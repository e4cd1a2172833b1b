"""YAML, and JSON as its subset. Every scalar stays text, so `No`, `007` and `1.10` reach their keys as typed."""

import functools
import re
from dataclasses import replace
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from boardgen.config.document import Document, Node, UnreadableError, check_limits, repeated_key
from boardgen.config.values import spelling
from boardgen.core.errors import Fault

MAX_EXPANDED = 100_000
_TAB_WIDTHS = (2, 4, 8)
_FREE_TEXT_KEYS = ("title", "name", "house_rules")
_SYNTAX_FIX = 'Check the indents and brackets here, and put "quotes" round text that holds : # [ { or *.'
_NUMBER_SIGN = re.compile(r" +#[0-9]")
_ANCHOR_OR_TAG = re.compile(r"(?:[&!][^\s,\]}]*(?: +(?=[^\s#]))?)*")
_TO_CONTENT = re.compile(r"(?:\s|#.*|[&!]\S*)*")
_COLON = re.compile(r"(?: *:)?")

# YAML would refuse or misread some ordinary typing. The signs in it are hidden from the parser behind Unicode's
# noncharacters, and put back in the values, so a match inside a string or a comment does no harm.
_SIGNS, _MASKS = ":#,[]{} ", "".join(map(chr, range(0xFDD0, 0xFDD8)))
_HIDE, _SHOW = str.maketrans(_SIGNS, _MASKS), str.maketrans(_MASKS, _SIGNS)
_CURLY = r"""(?:[“„”«][^\n“„”«»]{0,2000}?[”“»"]|[‘‚][^\n‘‚]{0,2000}?[’‘'])"""
_SLIPS = re.compile(
    r"(?m)(?<=: )( *+)(#[0-9A-Fa-f]{6}(?= *(?:$|[,}]|(?<= )#))|[0-9]++,[0-9]++(?= *[a-z]* *[,}]))"
    rf"|(?:^|(?<=[:,\[{{-]))( *+)({_CURLY})(?= *(?:$|[,:\]}}]|(?<= )#))"
)
_BLOCK = re.compile(r"(?m)^( *+)(\w[^\n:]*+: +[|>][+-]? *(?:#.*)?\n)((?:\1 +\S.*\n?)+)")


@functools.lru_cache(maxsize=8)  # an edit reads the text that the last one wrote
def read_yaml(text: str, *, json: bool = False) -> Document:
    """YAML forbids tabs in indents. Read them at each usual width, and accept only one meaning."""
    if json:
        text = re.sub(r"(?m)^([ \t]*)//", r"\1# ", text)
    readings, errors = [], []
    for variant in dict.fromkeys(_without_tabs(text, width) for width in _TAB_WIDTHS[: 1 if json else None]):
        try:
            readings.append(_Builder(variant, json).build())
        except UnreadableError as error:
            if "limit" in error.fault.cause:
                raise
            errors.append(error)
    if not readings:
        raise errors[0]
    # A width that swallows a key into the map above it is not the one that was meant.
    most = max(reading.root.size for reading in readings)
    readings = [reading for reading in readings if reading.root.size == most]
    if len(readings) > 1 and len({repr(reading.data).replace(" ", "") for reading in readings}) > 1:
        line = text.count("\n", 0, text.index("\t")) + 1
        raise UnreadableError("the meaning depends on how wide a tab is", "Indent with spaces alone.", line)
    return readings[0]


def _without_tabs(text: str, width: int) -> str:
    return re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(width), text).replace("\t", " ")


def _masked(text: str) -> str:
    """Allows `colour: #3F8E43`, `{gap: 0,2}`, curly quotes, and a map from `show`, whose first row is inset."""

    def level(block: re.Match[str]) -> str:
        insets = [len(row) - len(row.lstrip()) for row in block[3].splitlines() if row.lstrip()[0] != "#"] or [0]
        rows, margin = block[3], min(insets)
        return block[1] + block[2] + re.sub(rf"\A( {{{margin}}}) (?= *[^ #])", rf"\1{_MASKS[-1]}", rows)

    text = _SLIPS.sub(lambda slip: (slip[1] or slip[3] or "") + (slip[2] or slip[4]).translate(_HIDE), text)
    return _BLOCK.sub(level, text)


class _Builder:
    """Builds nodes from the parser's events, so that each limit stops the work as soon as it is passed."""

    def __init__(self, text: str, json: bool) -> None:
        self.text, self.json = _masked(text), json
        self.stream = YAML(typ="safe", pure=True).parse(self.text)
        self.document = Document(Node({}, 1, 0, len(text.rstrip()), "block"), text)
        self.anchors: dict[str, Node] = {}
        self.written = self.expanded = 0

    def build(self) -> Document:
        try:
            starts = (event for event in self.stream if isinstance(event, events.DocumentStartEvent))
            roots = [root for _ in starts if (root := self.node(next(self.stream), 0)).value != ""]
        except MarkedYAMLError as error:
            unclosed = error.context_mark and re.search("flow|quoted|simple key", error.context or "")
            mark = error.context_mark if unclosed else error.problem_mark
            cause = f"this is not valid {'JSON' if self.json else 'YAML'}: {error.problem}"
            raise UnreadableError(cause, _SYNTAX_FIX, mark.line + 1 if mark else None) from error
        except (YAMLError, ValueError, OverflowError, AssertionError) as error:  # ruamel's, for odd escapes
            raise UnreadableError(f"this is not valid YAML: {error}", _SYNTAX_FIX) from error
        if len(roots) > 1:
            raise UnreadableError("a second document starts here", "Remove the --- above it.", roots[1].line)
        return replace(self.document, root=roots[0]) if roots else self.document

    def node(self, event: Any, depth: int) -> Node:
        line, lead, end = event.start_mark.line + 1, event.start_mark.index, event.end_mark.index
        if isinstance(event, events.AliasEvent):
            if not (target := self.anchors.get(event.anchor)):
                raise UnreadableError(f"*{event.anchor[:40]} refers to nothing above it", _SYNTAX_FIX, line)
            node = Node(target.value, line, lead, end, "alias", lead, size=target.size, depth=target.depth)
            self.document.aliases.append((node, target))
            return self.counted(node, depth)
        node = self.counted(Node(None, line, self.past(_ANCHOR_OR_TAG, lead), end, lead=lead), depth)
        if event.tag and not str(event.tag).startswith("tag:yaml.org"):
            raise UnreadableError("a value starts with !", 'Put it in "quotes".', line)
        if isinstance(event, events.ScalarEvent):
            self.scalar(node, event)
        else:
            self.collection(node, event, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def past(self, pattern: re.Pattern[str], position: int) -> int:
        return match.end() if (match := pattern.match(self.text, position)) else position

    def counted(self, node: Node, depth: int) -> Node:
        self.written += 1
        self.expanded += node.size
        check_limits(depth + node.depth, self.written, node.line)
        if self.expanded > MAX_EXPANDED:
            cause = f"the aliases expand past the limit of {MAX_EXPANDED:,} nodes"
            raise UnreadableError(cause, "Write the values out.", node.line)
        return node

    def scalar(self, node: Node, event: Any) -> None:
        # JSON writes an emoji as two escapes.
        node.value = event.value.translate(_SHOW).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        node.style = event.style or ""
        node.end = node.start + len(self.text[node.start : node.end].rstrip())
        if not node.style and re.fullmatch(_CURLY, node.value):
            node.value, node.style = node.value[1:-1], '"'
        elif not node.style and self.json and node.value == "null":
            node.value = None

    def collection(self, node: Node, opening: Any, depth: int) -> None:
        items = []
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            items.append(self.node(event, depth))
        node.style = "flow" if opening.flow_style else "block"
        node.size += sum(item.size for item in items)
        node.depth = 1 + max((item.depth for item in items), default=0)
        if isinstance(opening, events.SequenceStartEvent):
            node.value, node.children = [item.value for item in items], dict(enumerate(items))
            for item, above in zip(items, [node.start, *(item.end for item in items)], strict=False):
                item.lead = item.lead if opening.flow_style else self.past(_TO_CONTENT, above)
        else:
            node.value = {}
            for key, value in zip(items[::2], items[1::2], strict=True):
                self.pair(node, key, value)
        node.end = max(event.end_mark.index if opening.flow_style else 0, items[-1].end if items else 0)

    def pair(self, mapping: Node, key: Node, value: Node) -> None:
        if not isinstance(key.value, str):
            raise UnreadableError("a key must be a word", _SYNTAX_FIX, key.line)
        if value.lead == value.end:  # the parser puts a missing value at whatever comes next
            value.start = value.end = self.past(_COLON, key.end)
        name = spelling(key.value)
        if first := mapping.children.get(name):
            self.document.faults.append(repeated_key(key.value, first.line, key.line))
            return
        mapping.children[name] = replace(value, key=key, line=key.line, lead=key.lead)
        if key.value != "<<":
            mapping.value[key.value] = value.value
        else:
            for merged in value.value if isinstance(value.value, list) else [value.value]:
                if not isinstance(merged, dict):
                    raise UnreadableError("<< can only merge keys and values", "Give it a mapping's alias.", key.line)
                mapping.value = merged | mapping.value
        for text in (value, *value.children.values()) if name in _FREE_TEXT_KEYS else ():
            if not text.style and text.value and _NUMBER_SIGN.match(self.text, text.end):
                cause = "the # here could be part of the text or start a comment"
                self.document.faults.append(Fault(cause, 'Put the text in "quotes".', text.line))
