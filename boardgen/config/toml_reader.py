"""TOML. `tomllib` gives the values and the syntax errors, and tomlkit the lines."""

import functools
import re
import tomllib
from typing import Any

from boardgen.config.document import MAX_DEPTH, Document, Node, UnreadableError, check_limits, repeated_key, too_deep
from boardgen.config.section import values_in
from boardgen.config.values import spelling

_MARK = "\ufdd0{}\ufdd1"  # between noncharacters, which no text holds
_TOO_DOTTED = rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}"""  # tomllib would take minutes
_STRING = r'''"""(?:\\[\s\S]|[^\\])*?"{3,5}|\'\'\'[\s\S]*?'{3,5}|"(?>(?:[^"\\\n]|\\.)*)"|'[^'\n]*+\''''
_CURLY = r"[“”„]{3}[\s\S]{0,4000}?[“”]{3}|[“”„][^“”\n]*+[”“]|‘[^‘\n]{0,2000}?’(?!\w)"
_LOOSE = r"[0-9]++(?:,[0-9]++(?: ?[a-z]++)?|(?:\.[0-9]++)? ?(?:mm|cm|in))|(?!true|false)(?i:true|false)"
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_SYNTAX_FIX = 'Check the brackets here, write decimals with a point, and put "quotes" round text and cells.'


@functools.lru_cache(maxsize=8)
def read_toml(text: str) -> Document:
    slips = rf"(?P<curly>{_CURLY})|= *+(?P<loose>{_LOOSE})(?= *+(?:#|$))|(?P<deep>{_TOO_DOTTED})"
    text = re.sub(rf"(?m){_STRING}|#.*|{slips}", _mended, text)
    try:
        data = tomllib.loads(text, parse_float=str)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        line = re.search(r" \(at line (\d+).*", str(error))
        cause = f"this is not valid TOML: {str(error)[: line.start() if line else None]}"
        raise UnreadableError(cause, _SYNTAX_FIX, int(line[1]) if line else text.count("\n")) from error
    for count, (path, _) in enumerate(values_in(data)):
        check_limits(len(path), count)
    return _document(text, data)


def _mended(match: re.Match[str]) -> str:
    """Outside strings and comments, straighten curly quotes and quote a number with a decimal comma or a unit."""
    if match["deep"]:
        raise too_deep(match.string.count("\n", 0, match.start()) + 1)
    if match["curly"]:
        return re.sub(r"^[“”„‘’]+|[“”„‘’]+$", lambda quotes: quotes[0].translate(_STRAIGHT_QUOTES), match[0])
    return f'= "{match["loose"]}"' if match["loose"] else match[0]


def _document(text: str, data: dict[str, Any]) -> Document:
    """tomlkit keeps no positions, but it writes the text back: so number each item, and see where the numbers land."""
    import tomlkit

    parsed, marked = tomlkit.parse(text), list[Node]()
    root = _marked(parsed, data, marked)
    for line, written in enumerate(tomlkit.dumps(parsed).split("\n"), 1):
        for number in re.findall(_MARK.format("([0-9]+)"), written):
            marked[int(number)].line = line
    faults = []
    for node in reversed(marked):
        children, node.children = node.children, {}
        for step, child in children.items():
            node.line = node.line or child.line  # a table that only a longer key implies has no line of its own
            first = node.children.setdefault(step if isinstance(step, int) else spelling(step), child)
            if first is not child:
                faults.append(repeated_key(str(step), first.line, child.line))
    return Document(root, text, faults)


def _marked(item: Any, value: Any, marked: list[Node]) -> Node:
    node = Node(value)
    if hasattr(item, "trivia"):
        item.trivia.indent += _MARK.format(len(marked))
    marked.append(node)
    if isinstance(value, str) and item.as_string()[3:4] == "\n":
        node.style = item.as_string()[:3]
    elif isinstance(value, dict):
        # Plain indexing gives a bare bool, which has no indent to mark.
        look_up = item.item if hasattr(item, "item") else item.__getitem__
        node.children = {key: _marked(look_up(key), inner, marked) for key, inner in value.items()}
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            mark = _MARK.format(len(marked))
            node.children[index] = _marked(item[index], inner, marked)
            if not isinstance(inner, dict | list) and "\n" not in str(inner):  # an array's items show no indent
                item[index] = mark
    return node
