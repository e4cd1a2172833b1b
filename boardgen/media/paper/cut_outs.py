"""The pieces of a paper game, in millimetres, and their packing on to sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely

from boardgen.core.board import Direction
from boardgen.core.colours import Colour
from boardgen.core.rulebook import Sign
from boardgen.core.table import Form, Piece
from boardgen.media.render import illustrations
from boardgen.media.render.figure import CUT_LINE, INK, Figure, Item, Label, Paint, column, flowed, lettered, paled
from boardgen.media.render.pictures import TILES, Pictures
from boardgen.theme.art.icons import TILE
from boardgen.theme.art.shapes import box, disc

_LINE = 0.2
_TINT = 0.78  # lightness
_GUTTER = 2.0
_TOKEN = 16.0
_SPINNER = 120.0
_STOP, _STOPS_IN_A_ROW = 16.0, 11  # of a clock or a score track


class PalePictures(Pictures):
    """Tiles in a tint of their colour, so that a sheet of them does not empty an ink cartridge."""

    def on_board(self, piece: Piece, facing: Direction = Direction.NORTH, flipped: bool = False) -> Figure:
        if piece.form in TILES:
            piece = replace(piece, colour=Colour(piece.colour.name, paled(piece.colour.hex, _TINT)))
        return super().on_board(piece, facing, flipped)


def fixed_pieces(pictures: Pictures) -> set[Piece]:
    """Those that never move, and so are printed on the board. Where tiles are laid, markers have to give way."""
    table = pictures.table
    placed = {placement.piece for placement in table.placements}
    forms = (Form.TILE, Form.BLOCK, *([Form.MARKER] if placed.issuperset(table.pieces(Form.TILE)) else []))
    return {piece for piece in placed if piece.form in forms and not pictures.turns_over(piece)}


def cut_outs(pictures: Pictures, pitch: float, tile: float, score: str) -> list[Figure]:
    """Every piece that is not printed on the board, tallest first. `score` is the heading of a score track."""
    table, fixed = pictures.table, fixed_pieces(pictures)
    found = []
    for piece, count in table.stock.items():
        if piece not in fixed:
            found += [_cut_out(piece, pictures, pitch, tile)] * (min(count, 1) if piece.sides else count)
    if table.clock:
        found.append(_stops(table.clock.name, table.clock.ticks, pictures.sign(Sign.LOSE), pictures))
        found.append(_square(pictures.sign(Sign.CLOCK), _TOKEN, 0.92))
    if table.most_points:
        found.append(_stops(score, table.most_points, None, pictures))
        found += [_square(pictures.emblem(seat), _TOKEN, 0.85) for seat in range(len(table.seats))]
    return sorted(found, key=lambda figure: -figure.height)


def _cut_out(piece: Piece, pictures: Pictures, pitch: float, tile: float) -> Figure:
    front = pictures.on_board(piece)
    if piece.sides:  # a paper die would not roll true, so it is a spinner with the same faces
        colour = pictures.table.palette["spinner"].hex
        return illustrations.spinner(pictures.art, piece.sides, colour, pictures.blossom).scaled(_SPINNER)
    if piece.form in TILES:
        return _square(front, tile, illustrations.STOCK_PITCH / TILE)
    if piece.form is Form.TOKEN:
        return _square(front, _TOKEN, 0.92)
    hides_arrows = piece.seat is not None and any(other.arrows for other in pictures.table.stock)
    size = tile if piece.form is Form.BLOCK else pitch * (0.62 if hides_arrows else 0.8)
    if piece.form is not Form.FIGURE and not pictures.turns_over(piece):
        return _square(front, size, 0.96)
    back = pictures.on_board(piece, flipped=True).at(size / 2, size * 1.5, size * 0.96, 180)
    fold = Paint(shapely.LineString([(0, size), (size, size)]), stroke=CUT_LINE, width=_LINE, dash=(1, 1.2))
    return _framed(size, 2 * size, front.at(size / 2, size / 2, size * 0.96), back, fold)


def _stops(name: str, last: int, ending: Figure | None, pictures: Pictures) -> Figure:
    """Rings numbered from 0, for a marker to move along."""
    ring = Paint(disc(0, 0, 0.45), paled(pictures.pond, 0.9), INK, 0.02)
    stops = [Figure((ring, Label(str(number), 0, 0, 0.4, bold=True))) for number in range(last + 1)]
    if ending:
        stops[-1] = ending
    rings = flowed(stops, _STOPS_IN_A_ROW).scaled(_STOP)
    whole = column([lettered(name, rings.width, 4.5, pictures.heading, bold=True, title=True), rings], 1)
    return whole.framed(3, stroke=CUT_LINE).scaled(1)


def _square(picture: Figure, size: float, filled: float) -> Figure:
    return _framed(size, size, picture.at(size / 2, size / 2, size * filled))


def _framed(width: float, height: float, *items: Item) -> Figure:
    return Figure.of([*items, Paint(box(0, 0, width, height), stroke=CUT_LINE, width=_LINE)], width, height)


def packed(pieces: Sequence[Figure], width: float, height: float) -> Iterator[Figure]:
    """Sheets of pieces in rows, edge to edge so that one cut serves two. Small ones fill in beside a tall one."""
    waiting = list(pieces)
    while waiting:
        yield Figure.of(_filled(waiting, 0, height, width, height), width, height)


def _filled(waiting: list[Figure], left: float, top: float, width: float, height: float) -> Iterator[Item]:
    """Move pieces from `waiting` into a rectangle, a row of equal heights at a time."""
    index, slack = 0, 1e-6
    while index < len(waiting):
        tall, x = waiting[index].height, 0.0
        if tall > height + slack or waiting[index].width > width + slack:
            index += 1
            continue
        while index < len(waiting) and waiting[index].height == tall and x + waiting[index].width <= width + slack:
            piece = waiting.pop(index)
            yield piece.at(left + x, top - tall)
            x += piece.width
        yield from _filled(waiting, left + x + _GUTTER, top, width - x - _GUTTER, tall)
        index, top, height = 0, top - tall, height - tall
