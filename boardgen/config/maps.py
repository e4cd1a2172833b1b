"""Reading a map as people type or paste it."""

import re
import unicodedata
from contextlib import suppress
from string import ascii_uppercase
from typing import Any

from boardgen.config.values import Reader, scalar, shown
from boardgen.core.board import HOLE, MAX_SIDE, Board, Terrain
from boardgen.core.errors import BadValueError

_LOOKALIKES = str.maketrans({"˜": "~", "∼": "~", "⁓": "~", "·": HOLE, "•": HOLE, "\t": " "})
_NUMBERED_ROW = re.compile(r"([0-9]{1,3})[ |]*(.*?)(?: +\1)?")
_MARKS = "1234ACD*+!→↗↑↖←↙↓↘"  # `show` puts a piece, a goal, a marker or a track's way after the space's character
_MARKED_CELL = re.compile(rf"\S[{_MARKS}B]?")  # B is also a bench
_LONGEST_LINE = 400
_USE_DOTS = f"Write {HOLE} wherever there is no space, and put each row on its own line under `map: |`."


def board_map(*terrains: Terrain, key: str = "") -> Any:
    """The annotation for a map that may hold these terrains. `key` explains them, if their own names will not do."""

    def read(value: object) -> Board:
        text = "\n".join(map(scalar, value)) if isinstance(value, list | tuple) else scalar(value) and str(value)
        try:
            return parse_map(text, terrains, key)
        except BadValueError as error:
            rows = ["".join(row.upper().split())[:MAX_SIDE] for row in text.split("\n") if row.strip()][:MAX_SIDE]
            error.usable = re.sub(f"[^{''.join(terrains)}{HOLE}\n]", Terrain.POND, "\n".join(rows))
            raise

    return Reader(read, {"type": "string", "format": "map"}, str)


def redrawn(rows: list[str], old: Board, new: Board) -> list[str]:
    """A map's rows as they were typed, with only what differs changed. Rows come and go at the top."""
    typed = [index for index, row in enumerate(rows) if row.strip() and not _is_column_letters(row.upper())]
    first = re.match(r"( *)\S( *)", rows[typed[0]])
    margin, gap = first.groups() if first else ("", "")
    result, spaced = list(rows), len(rows[typed[0]].split()) >= old.columns > 1
    for index, before, after in zip(typed[: old.rows][::-1], old.lines[::-1], new.lines[::-1], strict=False):
        row = rows[index]
        places = [mark.start() for mark in re.finditer(r"(?<!\S)[^\s\d|]" if spaced else r"[^\s\d|]", row)]
        for place, was, mark in zip(places, before, after, strict=False):
            row = row if was == mark else row[:place] + mark + row[place + 1 :]
        if len(after) < min(len(places), old.columns):
            row = row[: places[len(after)]].rstrip()
        elif after[len(places) :].strip(HOLE) or len(after) > old.columns:
            row = gap.join([row.rstrip(), *after[len(places) :]])
        result[index] = row
    top, added = typed[0], new.rows - old.rows
    result[top : top + max(0, -added)] = [margin + gap.join(line) for line in new.lines[: max(0, added)]]
    with suppress(BadValueError):
        if parse_map("\n".join(result)) == new:
            return result
    # What is left is a map with a fault, which stays to be mended, or one whose coordinates no longer hold.
    return result if (old.columns, old.rows) == (new.columns, new.rows) else [*new.lines]


def parse_map(text: str, terrains: tuple[Terrain, ...] = tuple(Terrain), key: str = "") -> Board:
    """Short rows end in holes. Spaces between cells and the coordinates from `show` are passed over."""
    plain = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES)).upper()
    rows = {index: line.rstrip() for index, line in enumerate(plain.split("\n")) if line.strip()}
    if len(rows) > MAX_SIDE + 2 or any(len(line) > _LONGEST_LINE for line in rows.values()):
        raise _too_large(0)
    rows = {index: line for index, line in rows.items() if not _is_column_letters(line)}
    numbered = bool(rows) and all(line.lstrip()[0] in "0123456789" for line in rows.values())
    rows = _without_row_numbers(rows) if numbered else _without_gaps(rows)

    marks = [*terrains, HOLE]
    for index, line in rows.items():
        if strange := next((mark for mark in line if mark not in marks), None):
            key = key or ", ".join(f"{terrain.value} for {terrain.name.lower()}" for terrain in terrains)
            cause = f"{shown(strange)} has no meaning in this map"
            raise BadValueError(cause, f"Use {key} and {HOLE} for no space.", row=index)
        if len(line) > MAX_SIDE or len(rows) > MAX_SIDE:
            raise _too_large(index)
    if not any(line.strip(HOLE) for line in rows.values()):
        raise BadValueError("the map has no spaces", "Draw the pond with ~, one line a row.", row=0)
    width = max(map(len, rows.values()))
    return Board(tuple(line.ljust(width, HOLE) for line in rows.values()), ragged=len(set(map(len, rows.values()))) > 1)


def _too_large(row: int) -> BadValueError:
    return BadValueError(f"the map is past the limit of {MAX_SIDE}×{MAX_SIDE} spaces", "Make it smaller.", row=row)


def _is_column_letters(line: str) -> bool:
    return ascii_uppercase.startswith(line.replace(" ", ""))


def _without_row_numbers(rows: dict[int, str]) -> dict[int, str]:
    cells = {}
    for expected, (index, line) in zip(range(len(rows), 0, -1), rows.items(), strict=True):
        match = _NUMBERED_ROW.fullmatch(line.strip())
        if not match or int(match[1]) != expected:
            cause = f"this should be row {expected}: rows count up from 1 at the bottom"
            raise BadValueError(cause, "Correct the row numbers, or remove them.", row=index)
        words = match[2].split()
        if len(words) > 1 and not all(_MARKED_CELL.fullmatch(word) for word in words):
            raise _unclear_gap(index)
        marked = len(words) > 1 or (len(match[2]) == 2 and match[2][1] in _MARKS)
        cells[index] = "".join(word[0] for word in words) if marked else match[2]
    return cells


def _without_gaps(rows: dict[int, str]) -> dict[int, str]:
    margin = min((len(line) - len(line.lstrip()) for line in rows.values()), default=0)
    gap = next((found[1] for line in rows.values() if (found := re.search(r"\S( +)\S", line))), "")
    for index, line in rows.items():
        if line[margin:] != gap.join(line.replace(" ", "")):
            raise _unclear_gap(index)
    return {index: line.replace(" ", "") for index, line in rows.items()}


def _unclear_gap(row: int) -> BadValueError:
    return BadValueError("a blank in this row could be a hole or only a gap", _USE_DOTS, row=row)
