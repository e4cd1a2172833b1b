"""Mend the slips that YAML would refuse or, worse, misread. Every line keeps its number."""

import re

from boardgen.config.document import MAX_DEPTH, MAX_VALUES, too_deep

_SKIPPED = re.compile(r"""\s+|#.*|"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'|[-?](?=\s)|[&*!][^\s,\[\]{}]*""")
_CURLY = re.compile(r"(?:[“„”«](.{0,2000}?)[”“»\"]|[‘‚](.{0,2000}?)[’‘'])(?= *(?:$|[,:\]}]|(?<= )#))", re.MULTILINE)
_BARE_HEX = re.compile(r"(: +)(#[0-9A-Fa-f]{6})(?= *(?:$|[,}]|(?<= )#))", re.MULTILINE)
_DECIMAL_COMMA = re.compile(r"([0-9]+,[0-9]+ *[a-z]*?)(?= *[,}])")
_BLOCK_HEADER = re.compile(r"([|>])([+-]?)([1-9]?)([+-]? *(?:#.*)?\n)")
_PLAIN = re.compile(r"(?:[^\n:# ]|:(?=\S)|(?<! )#| +(?=[^ #\n]))++")
_PLAIN_IN_BRACKETS = re.compile(r"(?:[^\n:#,\[\]{} ]|:(?=[^\s,\[\]{}])|(?<! )#| +(?=[^ #\n]))++")
_MOST_TOKENS = 8 * MAX_VALUES  # the parser refuses a longer file anyway


def repair(text: str) -> str:
    """Straighten curly quotes round a value, quote `#3F8E43` and `{gap: 0,2}`, and let a map's first row be inset."""
    pieces: list[str] = []
    brackets: list[str] = []
    position = 0
    while position < len(text) and len(pieces) < _MOST_TOKENS:
        piece, position = _next_piece(text, position, brackets, pieces[-1] if pieces else "")
        pieces.append(piece)
    return "".join(pieces) + text[position:]


def _next_piece(text: str, at: int, brackets: list[str], previous: str) -> tuple[str, int]:
    letter = text[at]
    if match := _SKIPPED.match(text, at):
        return match[0], match.end()
    if match := _BARE_HEX.match(text, at):
        return f'{match[1]}"{match[2]}"', match.end()
    if match := _CURLY.match(text, at):
        return "'" + (match[1] or match[2] or "").replace("'", "''") + "'", match.end()
    if letter in "[{":
        brackets.append(letter)
        if len(brackets) > MAX_DEPTH:
            raise too_deep(text.count("\n", 0, at) + 1)
    elif letter in "]}":
        del brackets[-1:]
    elif letter == ":" and previous.endswith(('"', "'")):
        pass
    elif brackets[-1:] == ["{"] and (match := _DECIMAL_COMMA.match(text, at)):
        return f'"{match[1]}"', match.end()
    elif not brackets and (match := _BLOCK_HEADER.match(text, at)):
        return _block(text, match)
    elif match := (_PLAIN_IN_BRACKETS if brackets else _PLAIN).match(text, at):
        return match[0], match.end()
    return letter, at + 1


def _block(text: str, header: re.Match[str]) -> tuple[str, int]:
    """YAML takes a block's margin from its first row, which in a map pasted from `show` is the most inset."""
    opening = text[text.rfind("\n", 0, header.start()) + 1 : header.start()]
    parent = len(opening) - len(opening.lstrip(" -")) if ":" in opening else opening.rfind("-")
    body = re.compile(rf"(?: *\n| {{{parent + 1},}}.*\n?)*+").match(text, header.end())
    assert body
    insets = [len(row) - len(row.lstrip()) for row in body[0].split("\n") if row.strip() and row.lstrip()[0] != "#"]
    margin = header[3]
    if not margin and insets and insets[0] > min(insets) and min(insets) - parent <= 9:
        margin = str(min(insets) - parent)
    return header[1] + header[2] + margin + header[4] + body[0], body.end()
