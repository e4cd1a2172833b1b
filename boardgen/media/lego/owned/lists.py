"""Reads the lists of bricks that Rebrickable, BrickLink and BrickStore save, and that spreadsheets save again."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from boardgen.config.document import UnreadableError, faults_of
from boardgen.config.encoding import read_text
from boardgen.config.values import read_whole, shown, spelling
from boardgen.core.errors import BadValueError
from boardgen.media.lego.catalogue import OTHER_IDS, PARTS
from boardgen.media.lego.colours import ANY_COLOUR, COLOURS, OWNED_ONLY, LegoColour
from boardgen.media.lego.model import Lot
from boardgen.media.lego.owned.tub import Tub

MAX_BYTES = 64 * 2**20
MAX_QUANTITY = 10_000_000

_PARTS = {name: part for part in PARTS for name in (part.ldraw, part.bricklink, part.rebrickable)} | OTHER_IDS
_COLOURS = (*COLOURS, *OWNED_ONLY, ANY_COLOUR)
_IN_REBRICKABLE = {colour.rebrickable: colour for colour in _COLOURS}
_IN_BRICKLINK = {colour.bricklink: colour for colour in _COLOURS}
_HEADINGS = {
    "part": ("part", "part_num", "part_number", "part_id"),
    "colour": ("colour", "color_id", "colour_id"),
    "quantity": ("quantity", "qty"),
}
_LINES_ABOVE_THE_HEADINGS = 20
_XML_ROOTS = ("inventory", "brickstorexml", "brickstockxml")
_SAVE_A_LIST = "Save a part list as Rebrickable CSV (Part,Color,Quantity), as BrickLink XML, or from BrickStore."


class _Row(NamedTuple):
    line: int | None
    part: str
    colour: str
    quantity: str


def read_owned(paths: Iterable[str]) -> Tub:
    """Several lists add up, but a file that is named twice counts once."""
    lots: Counter[Lot | None] = Counter()
    for path in dict.fromkeys(paths):
        with faults_of(path):
            lots += _lots_in(read_text(Path(path), MAX_BYTES))
    return Tub({lot: count for lot, count in lots.items() if lot}, unknown=lots[None])


@lru_cache(maxsize=4)  # a build reads its lists once to check them, and again to use them
def _lots_in(text: str) -> Counter[Lot | None]:
    is_xml = text.lstrip().startswith("<")
    rows, colours = (_xml_rows(text), _IN_BRICKLINK) if is_xml else (_csv_rows(text), _IN_REBRICKABLE)
    lots: Counter[Lot | None] = Counter()
    for lot, count in (_lot(row, colours) for row in rows):
        lots[lot] += count
    return lots


def _lot(row: _Row, colours: Mapping[int, LegoColour]) -> tuple[Lot | None, int]:
    def number(text: str, what: str, low: int, fix: str = "") -> int:
        try:
            return _whole(text, low)
        except BadValueError as error:
            raise UnreadableError(f"the {what}: {error.cause}", fix or error.fix, row.line) from None

    if not row.part:
        raise UnreadableError("a lot has no part", "Give its id, or remove the lot.", row.line)
    count = number(
        row.quantity, f"quantity of {shown(row.part)}", 0, f"Give a plain whole number, up to {MAX_QUANTITY}."
    )
    code = number(row.colour, f"colour of {shown(row.part)}", -1, "Give the colour's number, as the site exports it.")
    # A spreadsheet may write the part 3001 as 3001.0, 3,001 or '3001.
    name = re.sub(r"[.,]0{1,2}$|[\s'’,.]", "", row.part.lower().removesuffix(".dat"))
    part, colour = _PARTS.get(name), colours.get(code)
    return (Lot(part, colour) if part and colour else None), count


@lru_cache(maxsize=4096)
def _whole(text: str, low: int) -> int:
    return read_whole(text.removeprefix("'"), low, MAX_QUANTITY)


def _csv_rows(text: str) -> Iterator[_Row]:
    """The delimiter is the one that brings out the headings."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        try:
            above = (row for row, _ in zip(reader, range(_LINES_ABOVE_THE_HEADINGS), strict=False))
            if columns := next(filter(None, map(_columns, above)), None):
                for row in reader:
                    cells = [row[column].strip() if column < len(row) else "" for column in columns]
                    if any(cells) and not _is_remark(cells):
                        yield _Row(reader.line_num, *cells)
                return
        except csv.Error as error:
            raise UnreadableError(f"this is not a list of parts: {error}", _SAVE_A_LIST, reader.line_num) from None
    raise UnreadableError(
        "this is not a list of parts: no line has the headings Part, Color and Quantity", _SAVE_A_LIST
    )


def _columns(row: list[str]) -> list[int]:
    headings = [spelling(cell) for cell in row]
    found = [[headings.index(name) for name in names if name in headings] for names in _HEADINGS.values()]
    return [places[0] for places in found] if all(found) else []


def _is_remark(cells: list[str]) -> bool:
    """A total, a note, or the headings again where two lists were pasted together. A part's id has a digit."""
    part, colour, quantity = cells
    if not colour:
        return not any(map(str.isdigit, part)) or (not quantity and " " in part)
    return not colour[-1].isdigit() and bool(_columns(cells))


def _xml_rows(text: str) -> Iterator[_Row]:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"the XML is damaged: {error.msg}", "Save the list again.", error.lineno) from None
    if _name(root.tag) not in _XML_ROOTS:
        raise UnreadableError(f"this is not a list of parts: it starts with <{_name(root.tag)[:40]}>", _SAVE_A_LIST)
    for item in root.iter("{*}ITEM", "{*}Item", "{*}item"):
        fields = {_name(field.tag): (field.text or "").strip() for field in item}
        if fields.get("status", "").upper() != "X":
            is_part = (fields.get("itemtype") or fields.get("itemtypeid") or "P").upper() == "P"
            part = fields.get("itemid", "") if is_part else "a set or a figure"
            # A wanted list may leave out the colour, for any, and the quantity, for one.
            colour = fields.get("color") or fields.get("colorid") or "0"
            quantity = fields.get("qty") or fields.get("minqty") or "1"
            yield _Row(item.sourceline, part, colour, "1" if quantity == "-1" else quantity)


@lru_cache(maxsize=256)
def _name(tag: object) -> str:
    return str(tag).rpartition("}")[2].lower()
