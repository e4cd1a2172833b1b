"""board.pdf: the board and its pieces at true size, to try a layout on paper. Lengths are in millimetres."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from boardgen.config.model import Layout
from boardgen.core.board import Board, Cell, Direction, rectangle
from boardgen.core.rulebook import Diagram, Sign, say
from boardgen.core.table import Form, Piece, Scene
from boardgen.media.render import pdf
from boardgen.media.render.figure import CUT_LINE, INK, WHITE, Figure, Item, Label, Paint, column, flowed, lettered
from boardgen.media.render.markings import square
from boardgen.media.render.pictures import STOCK_PITCH, TILES, Pictures
from boardgen.media.render.scene import RIM, coordinates_of, draw_scene, ground
from boardgen.media.render.to_pdf import sheet_room, sheets_pdf
from boardgen.theme.art.icons import TILE
from boardgen.theme.art.shapes import box, disc
from boardgen.theme.words.phrases import Translator

_RULER = 100
_HEADER, _FOOT = 7.0, 10.0  # above and below a page's content
_EDGE = 9.0  # a glue flap, or the bank with its coordinates
_MARK = 3.0  # of a corner mark
_FLAP = "#E3E6E8"
_MAP = 150.0
_LINE = 0.2
_SLACK = 1e-6
_TOKEN = 16.0
_SPINNER = 120.0
_STOP, _STOPS_IN_A_ROW = 16.0, 11  # of a clock or a score track


@dataclass(frozen=True)
class Patch:
    """The spaces on one sheet, between two corners."""

    number: int
    low: Cell
    high: Cell
    place: Cell
    """Among the sheets."""


def board_pdf(layout: Layout, diagram: Diagram, words: Translator) -> bytes:
    table, pitch = diagram.scene.table, layout.grid.pitch
    pictures = Pictures(table, pale=True)

    def room(landscape: bool) -> tuple[float, float]:
        width, height = sheet_room(layout.paper, landscape=landscape)
        return width, height - _HEADER - _FOOT

    def patches_of(landscape: bool) -> list[Patch]:
        columns, rows = (int((length - 2 * (_EDGE + _MARK)) // pitch) for length in room(landscape))
        return patches(table.board, columns, rows)

    landscape = len(patches_of(True)) < len(patches_of(False))
    sheets, (width, height) = patches_of(landscape), room(landscape)
    pages = [(say("paper.heading"), _guide(diagram, sheets, words, width, height))]
    for patch in sheets:
        heading = say("paper.sheet", number=patch.number, total=len(sheets))
        pages.append((heading, _sheet(patch, sheets, words, pictures, pitch)))
    tile = layout.grid.pocket - 2 * layout.grid.clearance
    pieces = cut_outs(pictures, pitch, tile, words.plain(say("own.box.score")) if table.most_points else "")
    pages += [(say("paper.pieces"), sheet) for sheet in packed(pieces, width, height)]

    ruler = _ruler(words.plain(say("paper.ruler", length=_RULER, pitch=pitch)), width)
    figures, top = [], _FOOT + height
    for heading, content in pages:
        title = pdf.shortened(words.plain(heading), width, 4, pdf.BOLD)
        label = Label(title, 0, top + 4.5, 4, pictures.heading, bold=True, anchor="start")
        items: list[Item] = [label, content.centred(width / 2, top - content.height / 2), ruler.at()]
        figures.append(Figure.of(items, width, top + _HEADER))
    return sheets_pdf(figures, layout.paper, table.title, words.plain(say("warning")), landscape=landscape)


def patches(board: Board, columns: int, rows: int) -> list[Patch]:
    """In reading order, at most this large and as even as can be. A patch with no space on it gets no sheet."""
    found: list[Patch] = []
    for down, up in enumerate(reversed(_shares(board.rows, rows))):
        for along, across in enumerate(_shares(board.columns, columns)):
            low, high = Cell(across[0], up[0]), Cell(across[-1], up[-1])
            if any(cell in board for cell in rectangle(low, high)):
                found.append(Patch(len(found) + 1, low, high, Cell(along, -down)))
    return found


def _shares(length: int, most: int) -> list[range]:
    count = math.ceil(length / most)
    return [range(length * index // count, length * (index + 1) // count) for index in range(count)]


def _ruler(text: str, width: float) -> Figure:
    ticks = [[(x, 2.6), (x, 2.6 + (3 if x % 10 == 0 else 2.1 if x % 5 == 0 else 1.3))] for x in range(_RULER + 1)]
    items: list[Item] = [Paint(shapely.MultiLineString([[(0, 2.6), (_RULER, 2.6)], *ticks]), stroke=INK, width=0.15)]
    items += [Label(str(x), x, 1, 2, anchor="middle" if x else "start") for x in range(0, _RULER + 1, 10)]
    two_lines = Figure(lettered(text, width - _RULER - 6, 2.5).items[:2])
    return Figure.of([*items, two_lines.at(_RULER + 6, 6)], width, 6)


def _guide(diagram: Diagram, sheets: Sequence[Patch], words: Translator, width: float, height: float) -> Figure:
    """What to do, and which sheet goes where."""
    table = diagram.scene.table
    pictures = Pictures(table)
    folds = any(piece.form is Form.FIGURE or pictures.turns_over(piece) for piece in table.stock)
    steps = [say("paper.print"), say("paper.join", count=len(sheets)), say("paper.cut")]
    steps += [say("paper.fixed")] if _fixed_pieces(pictures) else []
    steps += [say("paper.fold")] if folds else []
    steps += [say("paper.spinner")] if table.pieces(Form.DIE, Form.SPINNER) else []
    steps += [say("own.cards.paper")] if table.cards else []
    lines = []
    for number, text in enumerate(filter(None, map(words.plain, steps)), start=1):
        line = lettered(text, width - 7, 3.3)
        count = lettered(f"{number}.", 7, 3.3, pictures.heading, face="bold")
        lines.append(Figure((count.at(), line.at(7)), (0, -line.height, width, 0)))
    instructions = column(lines, 1.6)

    board = draw_scene(diagram.scene, pictures)
    marks: list[Item] = []
    for patch in sheets if len(sheets) > 1 else ():
        area, badge = (square(patch.low) | square(patch.high)).envelope, board.width / 22
        marks += [Paint(area, stroke=INK, width=badge / 6), Paint(area.centroid.buffer(badge), INK, WHITE, badge / 6)]
        marks.append(Label(str(patch.number), area.centroid.x, area.centroid.y, badge * 1.1, WHITE, bold=True))
    chart = Figure((board.at(), Figure(tuple(marks)).at(0.5 + RIM, 0.5 + RIM)), board.bounds)
    chart = chart.fitted(_MAP, min(_MAP, max(height - instructions.height - 4, _EDGE)))
    return column([instructions, chart], 4, centred=True)


def _sheet(patch: Patch, sheets: Sequence[Patch], words: Translator, pictures: Pictures, pitch: float) -> Figure:
    """One sheet of the board, drawn in spaces. It has a flap under the sheets to its right and below it."""
    table, fixed = pictures.table, _fixed_pieces(pictures)
    low, high, edge = patch.low, patch.high, _EDGE / pitch
    neighbours = {side: sheet for side in Direction for sheet in sheets if sheet.place == patch.place.towards(side)}
    banks = [side for side in Direction if side not in neighbours]
    north, east, south, west = (0.5 + (edge if side in banks else 0) for side in Direction)
    left, bottom, right, top = low.column - west, low.row - south, high.column + east, high.row + north
    items: list[Item] = []
    for side, flap, degrees in (
        (Direction.EAST, box(right, bottom, right + edge, top), 90),
        (Direction.SOUTH, box(left, bottom - edge, right, bottom), 0),
    ):
        if side in neighbours:
            size, length = 2.6 / pitch, max(flap.length / 2 - edge, 0)
            text = pdf.shortened(words.plain(say("paper.flap", number=neighbours[side].number)), length, size)
            label = Figure((Label(text, 0, 0, size),)).at(flap.centroid.x, flap.centroid.y, 1, degrees)
            items += [Paint(flap, _FLAP, CUT_LINE, 0.15 / pitch), label]
    items.append(Paint(box(left, bottom, right, top), pictures.land, CUT_LINE, 0.15 / pitch))
    items += ground(Scene(table), pictures, low, high)
    items += coordinates_of(pictures, low, high, banks, 0.5 + edge / 2, edge * 0.6)

    # Where a loose piece starts there is a small picture of it, which the real one will hide.
    tiled = {placement.cell for placement in table.placements if placement.piece.form in TILES}
    shown = set(rectangle(low, high))
    for placement in table.placements:
        if placement.cell in shown and placement.piece.form not in TILES:
            shift, size = (0.26, 0.3) if placement.cell in tiled else (0, 1 if placement.piece in fixed else 0.45)
            picture = pictures.on_board(placement.piece, flipped=placement.flipped)
            items.append(picture.at(placement.cell.column + shift, placement.cell.row + shift, size))

    bottom, right = bottom - edge * (Direction.SOUTH in neighbours), right + edge * (Direction.EAST in neighbours)
    reach = _MARK / pitch
    items.append(_corner_marks(left, bottom, right, top, reach, 0.2 / pitch))
    return Figure(tuple(items), (left - reach, bottom - reach, right + reach, top + reach)).scaled(pitch)


def _corner_marks(left: float, bottom: float, right: float, top: float, length: float, width: float) -> Paint:
    lines = []
    for x, across in ((left, -length), (right, length)):
        for y, up in ((bottom, -length), (top, length)):
            lines += [[(x + across / 4, y), (x + across, y)], [(x, y + up / 4), (x, y + up)]]
    return Paint(shapely.MultiLineString(lines), stroke=INK, width=width)


def _fixed_pieces(pictures: Pictures) -> set[Piece]:
    """Those that never move, and so are printed on the board. Where tiles are laid, markers have to give way."""
    table = pictures.table
    placed = {placement.piece for placement in table.placements}
    forms = (Form.TILE, Form.BLOCK, *([Form.MARKER] if placed.issuperset(table.pieces(Form.TILE)) else []))
    return {piece for piece in placed if piece.form in forms and not pictures.turns_over(piece)}


def cut_outs(pictures: Pictures, pitch: float, tile: float, score: str) -> list[Figure]:
    """Every piece that is not printed on the board, tallest first. `score` is the heading of a score track."""
    table, fixed = pictures.table, _fixed_pieces(pictures)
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
        return pictures.spinner(piece.sides, pictures.table.palette["spinner"].hex).scaled(_SPINNER)
    if piece.form in TILES:
        return _square(front, tile, STOCK_PITCH / TILE)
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
    ring = Paint(disc(0, 0, 0.45), pictures.land, INK, 0.02)
    stops = [Figure((ring, Label(str(number), 0, 0, 0.4, bold=True))) for number in range(last + 1)]
    if ending:
        stops[-1] = ending
    rings = flowed(stops, _STOPS_IN_A_ROW).scaled(_STOP)
    whole = column([lettered(name, rings.width, 4.5, pictures.heading, face="title"), rings], 1)
    return whole.framed(3, stroke=CUT_LINE).scaled(1)


def _square(picture: Figure, size: float, filled: float) -> Figure:
    return _framed(size, size, picture.at(size / 2, size / 2, size * filled))


def _framed(width: float, height: float, *items: Item) -> Figure:
    return Figure.of([*items, Paint(box(0, 0, width, height), stroke=CUT_LINE, width=_LINE)], width, height)


def packed(pieces: Sequence[Figure], width: float, height: float) -> list[Figure]:
    """Sheets of pieces, tallest first. They lie edge to edge in rows, so that one cut serves two."""
    sheets: list[list[Item]] = []
    left, top, bottom = width, 0.0, 0.0
    for piece in pieces:
        if left + piece.width > width + _SLACK:
            if bottom < piece.height - _SLACK:
                sheets.append([])
                bottom = height
            left, top, bottom = 0, bottom, bottom - piece.height
        sheets[-1].append(piece.at(left, top - piece.height))
        left += piece.width
    return [Figure.of(items, width, height) for items in sheets]
