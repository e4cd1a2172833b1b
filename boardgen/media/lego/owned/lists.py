"""Reads lists of bricks, whichever program saved them. A column or an XML tag is known by its meaning."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from boardgen.config.document import UnreadableError, faults_of
from boardgen.config.reading import read_text
from boardgen.config.values import read_whole, shown
from boardgen.core.errors import BadValueError
from boardgen.media.lego.catalogue import BY_ID
from boardgen.media.lego.colours import ANY_COLOUR, COLOURS, OWNED_ONLY, LegoColour
from boardgen.media.lego.model import Lot, Tub

MAX_BYTES = 64 * 2**20
MAX_QUANTITY = 10_000_000

_BRICKLINK_PARTS = ("blitemno", "itemid", "itemno", "itemnumber")
# Each meaning has its headings, the most telling first, as `_plain` spells them.
_HEADINGS = {
    "part": ("designid", *_BRICKLINK_PARTS, "ldrawid", "partnum", "partnumber", "partno", "partid", "part"),
    "quantity": ("quantity", "qty", "qtyfilled", "count"),
    "wanted": ("minqty",),
    "BrickLink": ("blcolorid", "blcolor", "bricklinkcolorid", "bricklinkcolor"),
    "LDraw": ("ldrawcolorid", "ldrawcolor", "colorcode"),
    "Rebrickable": ("rebrickablecolorid", "rebrickablecolor"),
    "colour": ("colorname", "color", "colorid"),
    "description": ("itemdescription",),  # a BrickLink order's, which starts with the colour
    "type": ("itemtype", "itemtypeid"),
    "alternate": ("alternate",),
    "counterpart": ("counterpart",),
    "status": ("status",),
}
_LEFT_OUT = {"alternate": "Y", "counterpart": "Y", "status": "X"}
# The headings of parts and of colours in Rebrickable's and BrickLink's own files, whose numbering is certain.
_AS_EXPORTED = {("part", "color"), ("partnum", "colorid"), ("itemno", "colorid")}
_TELLTALE_NUMBERS = (11, 86, 88)  # BrickLink's black, grey and brown, which are rarities in Rebrickable's numbering
_XML_ROOTS = ("inventory", "orders", "brickstorexml", "brickstockxml")
_LINES_ABOVE_THE_HEADINGS = 20
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+|[1-9]\d{0,2}(\.(?!000$)\d{3})+")
_SAVE_A_LIST = "Export the parts as CSV or as BrickLink XML, or type them under the headings Part, Color and Quantity."


@lru_cache(maxsize=4096)
def _plain(words: str) -> str:
    return re.sub(r"[\W_]", "", words.lower()).replace("colour", "color").replace("grey", "gray")


_COLOURS = (*COLOURS, *OWNED_ONLY, ANY_COLOUR)
_NUMBERINGS = {
    "BrickLink": {colour.bricklink: colour for colour in _COLOURS},
    "LDraw": {colour.ldraw: colour for colour in _COLOURS},
    "Rebrickable": {colour.rebrickable: colour for colour in _COLOURS},
}
_SHOP_NAMES = {_plain(colour.name): colour for colour in _COLOURS}
_LEGO_NAMES = {_plain(colour.own_name): colour for colour in _COLOURS if colour.own_name}


class _Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """By heading, without the empty ones."""

    def heading(self, meaning: str) -> str:
        return next((heading for heading in _HEADINGS[meaning] if heading in self.cells), "")

    def get(self, meaning: str) -> str:
        return self.cells.get(self.heading(meaning), "")

    def number(self, meaning: str, what: str, low: int, fix: str) -> int:
        try:
            return _whole(self.get(meaning), low)
        except BadValueError as error:
            raise UnreadableError(f"the {what} of {shown(self.get('part'))}: {error.cause}", fix, self.line) from None


def read_owned(paths: Iterable[str]) -> Tub:
    """Several lists add up, but a file that is named twice counts once."""
    lots: Counter[Lot | None] = Counter()
    doubts = []
    for path in dict.fromkeys(paths):
        with faults_of(path):
            found = _read(read_text(Path(path), MAX_BYTES))
        lots += found.lots
        doubts += [f"{Path(path).name}, {doubt}" for doubt in found.doubts.values()]
    tub = Tub({lot: count for lot, count in lots.items() if lot})
    tub.unknown, tub.doubts = lots[None], doubts
    return tub


class _List:
    def __init__(self, text: str) -> None:
        self.lots: Counter[Lot | None] = Counter()
        self.doubts: dict[str, str] = {}
        self._is_xml = text.lstrip().startswith("<")
        for row in _xml_rows(text.lstrip()) if self._is_xml else _csv_rows(text):
            if not any(row.get(meaning).upper() == flag for meaning, flag in _LEFT_OUT.items()):
                self._add(row)

    def _add(self, row: _Row) -> None:
        if not row.get("part"):
            raise UnreadableError("a lot has no part", "Give its id, or remove the lot.", row.line)
        if not row.get("quantity") and (self._is_xml or row.get("wanted")):
            self.doubts.setdefault(
                "wanted", f"line {row.line}: this is a wanted list, so only what it has filled counts as owned."
            )
            return
        count = row.number("quantity", "quantity", 0, f"Give a whole number, up to {MAX_QUANTITY}.")
        # A spreadsheet may write the part 3001 as 3001.0, 3,001 or '3001.
        part = BY_ID.get(re.sub(r"[.,]0{1,2}$|[\s'’,.]", "", row.get("part").lower().removesuffix(".dat")))
        is_a_part = row.get("type").upper() in ("", "P", "PART")
        colour = self._colour(row) if part and is_a_part else None
        self.lots[Lot(part, colour) if part and colour else None] += count

    def _colour(self, row: _Row) -> LegoColour | None:
        for program, colours in _NUMBERINGS.items():
            if row.get(program):
                return colours.get(row.number(program, "colour", -1, "Give the colour's number."))
        # LEGO's Dark Green is the shops' Green. Only lists in LEGO's own words have a design id.
        first, second = (_LEGO_NAMES, _SHOP_NAMES) if "designid" in row.cells else (_SHOP_NAMES, _LEGO_NAMES)
        if any(letter.isalpha() for letter in row.get("colour")):
            return first.get(_plain(row.get("colour"))) or second.get(_plain(row.get("colour")))
        if not row.get("colour") and row.get("description"):
            words = row.get("description").split()
            return next(filter(None, (first.get(_plain("".join(words[:count]))) for count in (3, 2, 1))), None)
        return ANY_COLOUR if self._is_xml and not row.get("colour") else self._numbered(row)

    def _numbered(self, row: _Row) -> LegoColour | None:
        """By a number that does not say whose it is."""
        code = row.number("colour", "colour", -1, "Give the colour's name or number.")
        program, rival = "Rebrickable", "BrickLink"
        if row.heading("part") in _BRICKLINK_PARTS:
            program, rival = rival, program
        colour, other = _NUMBERINGS[program].get(code), _NUMBERINGS[rival].get(code)
        exported = self._is_xml or (row.heading("part"), row.heading("colour")) in _AS_EXPORTED
        if other and other != ANY_COLOUR and (not exported or (not colour and code in _TELLTALE_NUMBERS)):
            meaning = colour.name if colour else "one that boardgen does not build with"
            self.doubts.setdefault(
                "numbering",
                f"line {row.line}: the colours' numbering is ambiguous. {code} was read as {program}'s, {meaning}, "
                f"but {rival}'s is {other.name}. Head that column {program} Color or {rival} Color, or give names.",
            )
        return colour


_read = lru_cache(maxsize=4)(_List)  # a build reads its lists once to check them, and again to use them


@lru_cache(maxsize=4096)
def _whole(text: str, low: int) -> int:
    """Nobody owns part of a brick, so 1,752 is in thousands."""
    text = text.removeprefix("'")
    return read_whole(re.sub("[.,]", "", text) if _THOUSANDS.fullmatch(text) else text, low, MAX_QUANTITY)


def _csv_rows(text: str) -> Iterator[_Row]:
    """The delimiter is the one that brings out the headings."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        try:
            if headings := next(filter(None, map(_headings, islice(reader, _LINES_ABOVE_THE_HEADINGS))), None):
                for cells in reader:
                    named = zip(headings, map(str.strip, cells), strict=False)
                    row = _Row(reader.line_num, {heading: cell for heading, cell in named if heading and cell})
                    if not _is_remark(row):
                        yield row
                return
        except csv.Error as error:
            raise UnreadableError(f"this is not a list of parts: {error}", _SAVE_A_LIST, reader.line_num) from None
    raise UnreadableError(
        "this is not a list of parts: no line has the headings Part, Color and Quantity", _SAVE_A_LIST
    )


def _headings(cells: list[str]) -> list[str]:
    row = _Row(0, {_plain(cell): cell for cell in cells if _plain(cell)})
    is_counted = row.get("quantity") or row.get("wanted")
    return list(map(_plain, cells)) if row.get("part") and is_counted and _has_colour(row) else []


def _has_colour(row: _Row) -> bool:
    return any(map(row.get, ("colour", "description", *_NUMBERINGS)))


def _is_remark(row: _Row) -> bool:
    """A total, a note, or the headings again where two lists were pasted together. A part's id has a digit."""
    if not _has_colour(row):
        return not row.get("quantity") or not any(map(str.isdigit, row.get("part")))
    return _plain(row.get("part")) == row.heading("part") != ""


def _xml_rows(text: str) -> list[_Row]:
    parser = expat.ParserCreate("utf-8")
    rows: list[_Row] = []
    path: list[str] = []

    def start(tag: str, _: object) -> None:
        path.append(_plain(tag))
        if path[0] not in _XML_ROOTS:
            raise UnreadableError(f"this is not a list of parts: it starts with <{tag[:40]}>", _SAVE_A_LIST)
        if path[-1] == "item":
            rows.append(_Row(parser.CurrentLineNumber, {}))

    def characters(data: str) -> None:
        if path[-2:-1] == ["item"] and data.strip():
            rows[-1].cells[path[-1]] = data.strip()

    def entity(*_: object) -> None:
        raise UnreadableError("a list of parts defines no entities", "Save the list again.", parser.CurrentLineNumber)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: path.pop()
    parser.CharacterDataHandler, parser.EntityDeclHandler = characters, entity
    try:
        parser.Parse(text.encode(), True)
    except expat.ExpatError as error:
        cause = f"the XML is damaged: {expat.ErrorString(error.code)}"
        raise UnreadableError(cause, "Save the list again.", error.lineno) from None
    return rows
