"""TOML. `tomllib` gives the values and the syntax errors; the places, which it does not keep, are found here."""

import functools
import re
import tomllib
from contextlib import suppress
from typing import Any

from boardgen.config.document import (
    MAX_DEPTH,
    MAX_VALUES,
    Document,
    Node,
    UnreadableError,
    repeated_key,
    too_deep,
    too_many_values,
)
from boardgen.config.values import spelling

_WORD = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DOTTED = rf"(?P<key>{_WORD}(?:[ \t]*+\.[ \t]*+{_WORD})*+)[ \t]*+"
_STRING = r'''"""(?:\\[\s\S]|[^\\])*?"{3,5}|\'\'\'[\s\S]*?'{3,5}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+\''''
_CURLY = r"[“”„]{3}[\s\S]{0,4000}?[“”]{3}|[“”„][^“”\n]*+[”“]|‘[^‘\n]{0,2000}?’(?!\w)"
_LOOSE = r"[0-9]++(?:,[0-9]++(?: ?[a-z]++)?|(?:\.[0-9]++)? ?(?:mm|cm|in))|(?!true|false)(?i:true|false)"
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_SYNTAX_FIX = 'Check the brackets here, write decimals with a point, and put "quotes" round text and cells.'


@functools.lru_cache(maxsize=8)
def read_toml(text: str) -> Document:
    text = re.sub(rf"(?m){_STRING}|#.*|(?P<curly>{_CURLY})|= *+(?P<loose>{_LOOSE})(?= *+(?:#|$))", _mended, text)
    root = _Places(text).find()  # first, since it holds the limits
    try:
        _fill(root, tomllib.loads(text, parse_float=str))
    except RecursionError:
        raise too_deep(None) from None
    except ValueError as error:
        line = re.search(r" \(at line (\d+).*", str(error))
        cause = f"this is not valid TOML: {str(error)[: line.start() if line else None]}"
        raise UnreadableError(cause, _SYNTAX_FIX, int(line[1]) if line else text.count("\n")) from error
    return Document(root, text)


def _mended(match: re.Match[str]) -> str:
    """Outside strings and comments, straighten curly quotes and quote a number with a decimal comma or a unit."""
    if match["curly"]:
        return re.sub(r"^[“”„‘’]+|[“”„‘’]+$", lambda quotes: quotes[0].translate(_STRAIGHT_QUOTES), match[0])
    return f'= "{match["loose"]}"' if match["loose"] else match[0]


def _fill(node: Node, value: Any) -> None:
    node.value = value
    for step, item in value.items() if type(value) is dict else enumerate(value) if type(value) is list else ():
        if child := node.children.get(spelling(step) if isinstance(step, str) else step):
            _fill(child, item)


class _Places:
    """Goes as far as the text is sound."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = self.count = 0

    def find(self) -> Node:
        table = root = Node({}, 1, style="table")
        with suppress(SyntaxError):
            while True:
                self.pairs(table)
                heading = self.take(rf"(\[\[?)[ \t]*+{_DOTTED}\]\]?")
                holder, key = self.holder(root, heading, "parent")
                table = self.node("table", heading.start("all"), holder)
                table.start = self.at
                if heading[2] == "[[":
                    tables = holder.children.get(spelling(key.value))
                    tables = tables or self.add(holder, key, self.node("tables", table.lead, holder))
                    tables.children[len(tables.children)] = table
                else:
                    self.add(holder, key, table)
        return root

    def take(self, pattern: str) -> re.Match[str]:
        if not (match := re.compile(rf"(?:[\s,]|#.*)*+(?P<all>{pattern})").match(self.text, self.at)):
            raise SyntaxError
        self.at = match.end()
        return match

    def node(self, style: str, start: int, holder: Node) -> Node:
        node = Node(None, self.text.count("\n", 0, start) + 1, start, self.at, style, start, depth=holder.depth + 1)
        self.count += 1
        if node.depth > MAX_DEPTH or self.count > MAX_VALUES:
            raise (too_deep if node.depth > MAX_DEPTH else too_many_values)(node.line)
        return node

    def holder(self, table: Node, match: re.Match[str], style: str) -> tuple[Node, Node]:
        """The table that a dotted key leads to, and the key's last word."""
        words = re.compile(_WORD).finditer(self.text, *match.span("key"))
        *parents, last = (Node(word[0], None, *word.span()) for word in words)
        for key in parents:
            inner = table.children.get(spelling(key.value))
            table = inner or self.add(table, key, self.node(style, match.start("all"), table))
            if table.style == "tables":
                table = table.children[len(table.children) - 1]
        return table, last

    def add(self, holder: Node, key: Node, node: Node) -> Node:
        if (first := holder.children.get(spelling(key.value))) and (first.style, node.style) != ("parent", "table"):
            fault = repeated_key(key.value, first.line, node.line)
            raise UnreadableError(fault.cause, fault.fix, fault.line)
        node.key, node.children = key, first.children if first else node.children
        holder.children[spelling(key.value)] = node
        return node

    def pairs(self, table: Node) -> None:
        with suppress(SyntaxError):
            while True:
                pair = self.take(f"{_DOTTED}=")
                holder, key = self.holder(table, pair, "dotted")
                self.add(holder, key, self.value(holder)).lead = pair.start("all")
                table.end = self.at

    def value(self, holder: Node) -> Node:
        token = self.take(rf"[\[{{]|{_STRING}|[^\s,\]}}#]++(?: [0-9][^\s,\]}}#]*+)?")
        opening = token["all"]
        quotes = opening[:3] if opening[3:4] == "\n" else opening[0] if opening[0] in "\"'" else ""
        node = self.node("flow" if opening in "[{" else quotes, token.start("all"), holder)
        if opening == "{":
            self.pairs(node)
        with suppress(SyntaxError):
            while opening == "[":
                node.children[len(node.children)] = self.value(node)
        node.end = self.take(r"[\]}]").end() if node.style == "flow" else self.at
        return node
