"""The pieces of a paper game, in millimetres, and their packing on to sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely

from boardgen.core.board import Direction
from boardgen.core.colours import Colour
from boardgen.core.table import TILE_KINDS, Kind, Piece, Table
from boardgen.media.render import illustrations
from boardgen.media.render.figure import Figure, Item, Paint, paled
from boardgen.media.render.pictures import STOCK_PITCH, Pictures
from boardgen.theme.art.icons import TILE
from boardgen.theme.art.shapes import box

CUT_LINE = "#6B777D"
_LINE = 0.2
_TINT = 0.78  # lightness
_GUTTER = 2.0
_FLOWER = 16.0
_SPINNER = 120.0
_STANDING = {Kind.FROG: 0.62, Kind.STORK: 0.8}  # of a space; a frog must leave its tile's arrows in view


class PalePictures(Pictures):
    """Tiles in a tint of their colour, so that a sheet of them does not empty an ink cartridge."""

    def on_board(self, piece: Piece, facing: Direction = Direction.NORTH, flipped: bool = False) -> Figure:
        if piece.kind in TILE_KINDS:
            piece = replace(piece, colour=Colour(piece.colour.name, paled(piece.colour.hex, _TINT)))
        return super().on_board(piece, facing, flipped)


@dataclass(frozen=True)
class CutOut:
    figure: Figure
    copies: int


def cut_outs(table: Table, pictures: Pictures, pitch: float, tile: float) -> list[CutOut]:
    """Every piece but the ground, which is printed on the board. Tallest first."""
    found = [
        # A paper die would not roll true, so it is a spinner with the same faces.
        CutOut(_card(piece, pictures, pitch, tile), min(count, 1) if piece.sides else count)
        for piece, count in table.stock.items()
        if piece.kind is not Kind.GROUND
    ]
    return sorted(found, key=lambda each: -each.figure.height)


def _card(piece: Piece, pictures: Pictures, pitch: float, tile: float) -> Figure:
    front = pictures.on_board(piece)
    if piece.sides:
        colour = pictures.colour_of("spinner", piece.colour.hex)
        return illustrations.spinner(pictures.art, piece.sides, colour, pictures.blossom).scaled(_SPINNER)
    if piece.kind in TILE_KINDS:
        return _framed(tile, tile, front.at(tile / 2, tile / 2, tile * STOCK_PITCH / TILE))
    if piece.kind is Kind.FLOWER:
        return _framed(_FLOWER, _FLOWER, front.at(_FLOWER / 2, _FLOWER / 2, _FLOWER * 0.92))
    size = pitch * _STANDING[piece.kind] if piece.kind in _STANDING else tile
    back = pictures.on_board(piece, flipped=True)
    fold = Paint(shapely.LineString([(0, size), (size, size)]), stroke=CUT_LINE, width=_LINE, dash=(1, 1.2))
    return _framed(
        size, 2 * size, front.at(size / 2, size / 2, size * 0.96), back.at(size / 2, size * 1.5, size * 0.96, 180), fold
    )


def _framed(width: float, height: float, *items: Item) -> Figure:
    return Figure.of([*items, Paint(box(0, 0, width, height), stroke=CUT_LINE, width=_LINE)], width, height)


def packed(pieces: Sequence[CutOut], width: float, height: float) -> Iterator[Figure]:
    """Sheets of pieces in rows, edge to edge so that one cut serves two. Small ones fill in beside a tall one."""
    waiting = [each.figure for each in pieces for _ in range(each.copies)]
    while waiting:
        items: list[Item] = []
        _fill(waiting, items, 0, height, width, height)
        yield Figure.of(items, width, height)


def _fill(waiting: list[Figure], items: list[Item], left: float, top: float, width: float, height: float) -> None:
    """Move pieces from `waiting` into a rectangle, a row of equal heights at a time."""
    slack = 1e-6
    while first := next(
        (each for each in waiting if each.width <= width + slack and each.height <= height + slack), None
    ):
        x, index = 0.0, waiting.index(first)
        while (
            index < len(waiting) and waiting[index].height == first.height and x + waiting[index].width <= width + slack
        ):
            piece = waiting.pop(index)
            items.append(piece.at(left + x, top - piece.height))
            x += piece.width
        _fill(waiting, items, left + x + _GUTTER, top, width - x - _GUTTER, first.height)
        top, height = top - first.height, height - first.height
