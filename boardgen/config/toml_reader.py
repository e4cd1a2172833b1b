"""TOML, with the lines that `tomllib` does not keep."""

import re
import tomllib
from collections import Counter
from typing import Any

from boardgen.config.document import (
    MAX_DEPTH,
    MAX_VALUES,
    Document,
    UnreadableError,
    repeated_key,
    too_deep,
    too_many_values,
)
from boardgen.config.section import KeyPath
from boardgen.config.values import spelling

_WORD = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_DOTTED = rf"{_WORD}(?: *+\. *+{_WORD})*+"
_STRING = r'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+\''''
_TOKEN = re.compile(
    rf"^[ \t]*+(?:(?P<open>\[\[?) *+(?P<table>{_DOTTED}) *+\]\]?[ \t]*+(?=#|$)"
    rf"|(?P<key>{_DOTTED})[ \t]*+=)|{_STRING}|#.*",
    re.MULTILINE,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_WORD}[ \t]*+){{{MAX_DEPTH}}}[=\]]")
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_SYNTAX_FIX = 'Check the brackets here, write decimals with a point, and put "quotes" round text and cells.'


def read_toml(text: str) -> Document:
    if long_key := _LONG_KEY.search(text):  # tomllib takes quadratic time over these
        raise too_deep(text.count("\n", 0, long_key.start()) + 1)
    text = repair(text)
    document = Document({})
    _index(text, document)
    try:
        document.data = tomllib.loads(text, parse_float=str)
    except RecursionError:
        raise too_deep(None) from None
    except ValueError as error:
        if document.faults:
            first = document.faults[0]
            raise UnreadableError(first.cause, first.fix, first.line) from error
        line = re.search(r" \(at line (\d+).*", str(error))
        cause = f"this is not valid TOML: {str(error)[: line.start() if line else None]}"
        raise UnreadableError(cause, _SYNTAX_FIX, int(line[1]) if line else text.count("\n")) from error
    if _count(document.data, 0) > MAX_VALUES:
        raise too_many_values(None)
    return document


def repair(text: str) -> str:
    """Outside strings and comments, straighten curly quotes and quote a number with a decimal comma or a unit."""

    def mend(match: re.Match[str]) -> str:
        if match["curly"]:
            return re.sub(r"^[“”„‘’]+|[“”„‘’]+$", lambda quotes: quotes[0].translate(_STRAIGHT_QUOTES), match[0])
        return f'= "{match["loose"]}"' if match["loose"] else match[0]

    curly = r"[“”„]{3}[\s\S]{0,4000}?[“”]{3}|[“”„][^“”\n]*+[”“]|‘[^‘\n]{0,2000}?’(?!\w)"
    loose = r"[0-9]++(?:,[0-9]++(?: ?[a-z]++)?|(?:\.[0-9]++)? ?(?:mm|cm|in))|(?i:true|false)"
    return re.sub(rf"(?m){_STRING}|#.*|(?P<curly>{curly})|= *+(?P<loose>{loose})(?= *+(?:#|$))", mend, text)


def _index(text: str, document: Document) -> None:
    table: KeyPath = ()
    entries: Counter[KeyPath] = Counter()
    line, counted = 1, 0
    for match in _TOKEN.finditer(text):
        if not (name := match["table"] or match["key"]):
            continue
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        steps: KeyPath = tuple(spelling(word) for word in re.findall(_WORD, name))
        if match["open"] == "[[":
            document.lines.setdefault(steps, line)
            entries[steps] += 1
            steps = (*steps, entries[steps] - 1)
        if match["open"]:
            table = steps
        path = table if match["open"] else (*table, *steps)
        if path in document.lines:
            document.faults.append(repeated_key(name, document.lines[path], line))
        document.lines.setdefault(path, line)
        if re.compile(r""" *(\"\"\"|''')\n""").match(text, match.end()):
            document.blocks.add(path)
        if len(document.lines) > MAX_VALUES:
            raise too_many_values(line)


def _count(value: Any, depth: int) -> int:
    if depth > MAX_DEPTH:
        raise too_deep(None)
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(_count(item, depth + 1) for item in inner)
