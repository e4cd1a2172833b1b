"""The types of config values. Each reads what people really type, and refuses what is ambiguous."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from boardgen.core.board import MAX_SIDE, Cell, Span, name_runs, parse_cells, rectangle, straight_run
from boardgen.core.colours import COLOUR_NAMES, Colour
from boardgen.core.errors import BadValueError

_NUMBER = r"[+-]?(?:[0-9]{1,30}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30})(?:e[+-]?[0-9]{1,2})?"
_MILLIMETRES_PER = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4}
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_SHOWN_LENGTH = 40
AMERICAN = {"color": "colour", "colors": "colours", "license": "licence"}


@dataclass(eq=False)
class Reader:
    """The annotation for a value: how it is read, how a JSON Schema describes it, and how it is written back."""

    read: Callable[[Any], Any]
    schema: dict[str, Any]
    write: Callable[[Any], Any] = lambda value: value

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        writer = core_schema.plain_serializer_function_ser_schema(self.write)
        return core_schema.no_info_plain_validator_function(self.read, serialization=writer)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return dict(self.schema)


class Several(Reader):
    """The annotation for a list or a mapping, which is read as a whole before each item is read by its own type."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self.read, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return handler(schema) | self.schema


def shown(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= _SHOWN_LENGTH else text[:_SHOWN_LENGTH] + "…")


def spelling(word: str) -> str:
    """A word without the differences that nobody means: case, spaces, hyphens, and American spelling."""
    plain = re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", word).casefold()).strip("_")
    return AMERICAN.get(plain, plain) or word


def nearest(word: str, known: Iterable[str]) -> str | None:
    by_spelling = {spelling(name): name for name in known}
    matches = difflib.get_close_matches(spelling(word[:_SHOWN_LENGTH]), by_spelling, n=1, cutoff=0.7)
    return by_spelling[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    names = list(known)
    near = nearest(word, names)
    return f"Did you mean {near}?" if near else f"Use one of: {', '.join(names)}."


def scalar(value: object) -> str:
    if isinstance(value, Mapping | list | tuple):
        raise BadValueError(
            f"one value is needed here, not {'keys and values' if isinstance(value, Mapping) else 'a list'}",
            'If it is text with a colon or brackets in it, put it in "quotes".',
        )
    if value is None or not str(value).strip():
        raise BadValueError(
            "there is no value", 'Give one, or remove the key. A value that starts with # needs "quotes".'
        )
    return str(value).strip()


def _plain(value: object) -> str:
    return re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", scalar(value))).lower()


def read_choice(value: object, known: Iterable[str], aliases: Mapping[str, str] | None = None) -> str:
    names = list(known)
    meanings = {name: name for name in names} | dict(aliases or {})
    squeezed = {spelling(word).replace("_", ""): name for word, name in meanings.items()}
    word = scalar(value)
    try:
        return squeezed[spelling(word).replace("_", "")]
    except KeyError:
        raise BadValueError(f"{shown(word)} is not known", suggest(word, names)) from None


def choice(*known: str, aliases: Mapping[str, str] | None = None) -> Reader:
    return Reader(lambda value: read_choice(value, known, aliases), {"type": "string", "enum": list(known)})


def _within(number: float, low: float, high: float, unit: str = "") -> None:
    if not low <= number <= high:
        raise BadValueError(
            f"{number:g}{unit} is outside the limit of {low:g} to {high:g}{unit}", "Choose a value in that range."
        )


def read_whole(value: object, low: int, high: int) -> int:
    text = re.sub(r"(?<=[0-9])[ _'’](?=[0-9]{3}\b)", "", _plain(value))
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        raise BadValueError(
            f"{shown(text)} could be thousands or a decimal", "Write the whole number with no point or comma."
        )
    if not re.fullmatch(_NUMBER, text) or not (number := float(text.replace(",", "."))).is_integer():
        raise BadValueError(f"{shown(value)} is not a whole number", f"Give one within the limit of {low} to {high}.")
    _within(number, low, high)
    return int(number)


def whole(low: int, high: int) -> Reader:
    return Reader(lambda value: read_whole(value, low, high), {"type": "integer", "minimum": low, "maximum": high})


def _read_length(value: object, low: float, high: float, usual_unit: str = "") -> float:
    match = re.fullmatch(rf"({_NUMBER})\s*(\S*)", _plain(value))
    if not match or match[2] not in _MILLIMETRES_PER:
        raise BadValueError(
            f"{shown(value)} is not a length", f"Give millimetres, within the limit of {low:g} to {high:g}."
        )
    length = round(float(match[1].replace(",", ".")) * _MILLIMETRES_PER[match[2] or usual_unit], 4)
    _within(length, low, high, " mm")
    return length


def millimetres(low: float, high: float) -> Reader:
    return Reader(lambda value: _read_length(value, low, high), {"type": "number", "minimum": low, "maximum": high})


def read_pair(value: object, example: str) -> list[str]:
    sides = (
        [_plain(side) for side in value] if isinstance(value, list | tuple) else re.split("[x×х*]|by", _plain(value))
    )
    if len(sides) != 2:
        raise BadValueError(f"{shown(value)} is not a pair of numbers", f"Write it like {example}.")
    return sides


def _read_size(value: object) -> tuple[int, int]:
    columns, rows = (read_whole(side, 1, 10**9) for side in read_pair(value, "10x10"))
    if max(columns, rows) > MAX_SIDE:
        raise BadValueError(f"{columns}×{rows} is past the limit of {MAX_SIDE}×{MAX_SIDE} spaces", "Make it smaller.")
    return columns, rows


def _read_bed(value: object) -> tuple[float, float]:
    sides = read_pair(value, "180x180")
    unit = next((unit for unit in ("cm", "in", "inch", "inches", '"') if sides[1].endswith(unit)), "")
    width, depth = (_read_length(side, 1, 2000, unit) for side in sides)
    return width, depth


def _read_switch(value: object) -> bool:
    if (word := _plain(value)) not in _TRUTHS:
        raise BadValueError(f"{shown(value)} is neither true nor false", "Write true or false.")
    return _TRUTHS[word]


def read_text(value: object, longest: int) -> str:
    words = " ".join(unicodedata.normalize("NFC", scalar(value)).split())
    if len(words) > longest:
        raise BadValueError(f"{len(words):,} characters is past the limit of {longest:,}", "Shorten it.")
    for letter in words:
        if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff":
            raise BadValueError(f"it holds the control character U+{ord(letter):04X}", "Remove that character.")
    return words


def text(longest: int) -> Reader:
    return Reader(lambda value: read_text(value, longest), {"type": "string", "minLength": 1, "maxLength": longest})


def _read_cells(value: object, span: Span = rectangle) -> tuple[Cell, ...]:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list | tuple):
        raise BadValueError("a list of cells is needed here", "Write it like [C3, D3:H3].")
    try:
        return tuple(parse_cells(",".join(_cell_text(item) for item in items if item != ""), span))
    except BadValueError as error:
        usable = [item for item in items[: MAX_SIDE**2] if cells_in(item, span)]
        raise BadValueError(error.cause, error.fix, usable) from None


def cells_in(item: object, span: Span = rectangle) -> list[Cell]:
    """The cells that one item of a list names; none if it is faulty."""
    try:
        return parse_cells(_cell_text(item), span)
    except BadValueError:
        return []


def _cell_text(item: object) -> str:
    # YAML reads the rectangle `D3: H3`, with its space, as a key and a value.
    if isinstance(item, Mapping) and len(item) == 1:
        return ":".join(map(_plain, *item.items()))
    return _plain(item)


def list_of(noun: str, fewest: int, most: int, *, split: bool = False, single: bool = False) -> Several:
    """With `split`, `a, b, c` is a list too. With `single`, one item alone is so usual that an editor accepts it."""

    def read(value: object) -> object:
        if single and isinstance(value, int):
            value = [value]
        if isinstance(value, str):
            value = [word for word in (re.split("[,;]", value) if split else [value]) if word.strip()]
        if not isinstance(value, list | tuple):
            raise BadValueError(f"a list of {noun} is needed here", "Start each on its own line, after a dash.")
        if len(value) > most:
            raise BadValueError(f"{len(value)} {noun} is past the limit of {most}", "Remove some.", value[:most])
        if len(value) < fewest:
            cause = f"too few {noun}: there must be at least {fewest}"
            raise BadValueError(cause, "Add some, or remove the key.", [*value, *[{}] * (fewest - len(value))])
        return value

    kinds = ["array", "string", "integer"] if single else "array"
    return Several(read, {"type": kinds, "minItems": fewest, "maxItems": most})


def by_name(noun: str, most: int, example: str) -> Several:
    """For things that go by the maker's own names."""

    def read(value: object) -> object:
        named = {} if value == "" else value
        if not isinstance(named, Mapping):
            raise BadValueError(f"{noun} are needed here, each under its name", f"Write it like {example}.")
        if len(named) > most:
            usable = dict(list(named.items())[:most])
            raise BadValueError(f"{len(named)} {noun} is past the limit of {most}", "Remove some.", usable)
        return named

    return Several(read, {"maxProperties": most})


def _write_pair(pair: tuple[float, float]) -> str:
    return f"{pair[0]:.10g}x{pair[1]:.10g}"


_CELL = "[A-Za-z][0-9]{1,2}"
_CELL_SCHEMA = {"type": "string", "format": "cell", "pattern": f"^{_CELL}$"}
_RANGE_SCHEMA = {"type": "string", "pattern": f"^{_CELL}(:{_CELL})?$"}
_CELLS_SCHEMA = {"type": "array", "format": "cells", "items": _RANGE_SCHEMA}
_PAIR_SCHEMA = {"type": "string", "pattern": "^[0-9.]+ ?[x×] ?[0-9.]+$"}
_COLOUR_SCHEMA = {"type": "string", "format": "colour", "examples": list(COLOUR_NAMES)}

Switch = Annotated[bool, Reader(_read_switch, {"type": "boolean"})]
Size = Annotated[tuple[int, int], Reader(_read_size, _PAIR_SCHEMA, _write_pair)]
Bed = Annotated[tuple[float, float], Reader(_read_bed, _PAIR_SCHEMA, _write_pair)]
AnyColour = Annotated[Colour, Reader(lambda value: Colour.parse(scalar(value)), _COLOUR_SCHEMA, str)]
OneCell = Annotated[Cell, Reader(lambda value: Cell.parse(_plain(value)), _CELL_SCHEMA, str)]
Cells = Annotated[tuple[Cell, ...], Reader(_read_cells, _CELLS_SCHEMA, lambda cells: [str(cell) for cell in cells])]
CellPath = Annotated[
    tuple[Cell, ...],
    Reader(lambda value: _read_cells(value, straight_run), _CELLS_SCHEMA | {"format": "track"}, name_runs),
]
