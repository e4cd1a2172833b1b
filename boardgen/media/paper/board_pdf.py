"""board.pdf: the board and its pieces at true size, to try a layout on paper. Lengths are in millimetres."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely
from reportlab.lib.units import mm

from boardgen.config.model import Layout
from boardgen.core.board import Cell, Direction
from boardgen.core.rulebook import Diagram, Phrase, say
from boardgen.core.table import Kind, Scene
from boardgen.media.paper.cut_outs import CUT_LINE, PalePictures, cut_outs, packed
from boardgen.media.paper.tiling import Patch, patches
from boardgen.media.render import pdf, scene
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.to_pdf import paint
from boardgen.theme.art.shapes import box
from boardgen.theme.words.fitting import wrapped
from boardgen.theme.words.phrases import Translator

MARGIN = 7.0  # printers need 6
RULER = 100
_HEADER = 7.0
_FOOT = 16.0  # the footer, and the ruler above it
_EDGE = 9.0  # a glue flap, or the bank with its coordinates
_MARK = 3.0  # of a corner mark
_FLAP = "#E3E6E8"
_MAP = 150.0


@dataclass(frozen=True)
class _Page:
    heading: str
    content: Figure


def board_pdf(layout: Layout, diagram: Diagram, translator: Translator) -> bytes:
    table, pitch = diagram.scene.table, layout.grid.pitch
    pictures = PalePictures(table)
    options = [(_patches(diagram, _room(layout.paper, wide), pitch), wide) for wide in (False, True)]
    sheets, landscape = min(options, key=lambda option: len(option[0]))
    width, height = _room(layout.paper, landscape)
    tile = layout.grid.pocket - 2 * layout.grid.clearance
    pages = [_Page(translator.plain(say("paper.heading")), _guide(diagram, sheets, translator, width, height))]
    for patch in sheets:
        heading = translator.plain(say("paper.sheet", number=patch.number, total=len(sheets)))
        pages.append(_Page(heading, _patch(diagram, patch, sheets, translator, pictures, pitch)))
    for sheet in packed(cut_outs(table, pictures, pitch, tile), width, height):
        pages.append(_Page(translator.plain(say("paper.pieces")), sheet))

    buffer = io.BytesIO()
    canvas = pdf.new_canvas(buffer, layout.paper, table.title, landscape=landscape)
    ruler = _ruler(translator.plain(say("paper.ruler", length=RULER, pitch=pitch)), width)
    for page in pages:
        items: list[Item] = [
            Label(
                pdf.shortened(page.heading, width, 4, pdf.BOLD),
                0,
                _FOOT + height + 4.5,
                4,
                pictures.heading,
                True,
                "start",
            ),
            page.content.scaled(1).at((width - page.content.width) / 2, _FOOT + height - page.content.height),
            ruler.at(0, 6),
        ]
        paint(canvas, Figure.of(items, width, height).scaled(mm), MARGIN * mm, MARGIN * mm)
        pdf.draw_footer(canvas, table.title, translator.plain(say("warning")), margin=MARGIN * mm)
        canvas.showPage()
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.save()
    return buffer.getvalue()


def _room(paper: str, landscape: bool) -> tuple[float, float]:
    width, height = pdf.page_size(paper, landscape=landscape)
    return width / mm - 2 * MARGIN, height / mm - 2 * MARGIN - _HEADER - _FOOT


def _patches(diagram: Diagram, room: tuple[float, float], pitch: float) -> list[Patch]:
    columns, rows = (int((length - 2 * (_EDGE + _MARK)) // pitch) for length in room)
    return patches(diagram.scene.table.board, columns, rows)


def _ruler(text: str, width: float) -> Figure:
    ticks = [[(x, 2.6), (x, 2.6 + (3 if x % 10 == 0 else 2.1 if x % 5 == 0 else 1.3))] for x in range(RULER + 1)]
    items: list[Item] = [Paint(shapely.MultiLineString([[(0, 2.6), (RULER, 2.6)], *ticks]), stroke=INK, width=0.15)]
    items += [Label(str(x), x, 1, 2, anchor="middle" if x else "start") for x in range(0, RULER + 1, 10)]
    lines = wrapped(text, width - RULER - 6, 2.5)[:2]
    items += [Label(line, RULER + 6, 4.4 - 3 * index, 2.5, anchor="start") for index, line in enumerate(lines)]
    return Figure.of(items, width, 6)


def _guide(diagram: Diagram, sheets: Sequence[Patch], translator: Translator, width: float, height: float) -> Figure:
    """What to do, and which sheet goes where."""
    steps: list[Phrase] = [say("paper.print"), say("paper.join", count=len(sheets))]
    steps += [say("paper.cut"), say("paper.fold"), say("paper.spinner")]
    size, y, pictures = 3.3, height - 5, Pictures(diagram.scene.table)
    items: list[Item] = []
    for number, text in enumerate(filter(None, map(translator.plain, steps)), start=1):
        items.append(Label(f"{number}.", 0, y, size, pictures.heading, True, "start"))
        for line in wrapped(text, width - 7, size):
            items.append(Label(line, 7, y, size, anchor="start"))
            y -= size * 1.35
        y -= size * 0.5
    board = scene.draw_scene(diagram.scene, pictures, zones=diagram.zones)
    marks: list[Item] = []
    for patch in sheets:
        area = (scene.square(patch.low) | scene.square(patch.high)).envelope
        x, y_centre = area.centroid.coords[0]
        badge = board.width / 22
        marks += [Paint(area, stroke=INK, width=badge / 6), Paint(area.centroid.buffer(badge), INK, WHITE, badge / 6)]
        marks.append(Label(str(patch.number), x, y_centre, badge * 1.1, WHITE, bold=True))
    corner = 0.5 + scene.RIM
    chart = Figure.of([board.at(), Figure(tuple(marks)).at(corner, corner)], board.width, board.height)
    chart = chart.fitted(_MAP, min(_MAP, max(y - 2, _EDGE)))
    items.append(chart.at((width - chart.width) / 2, y - 2 - chart.height))
    return Figure.of(items, width, height)


def _patch(
    diagram: Diagram, patch: Patch, sheets: Sequence[Patch], translator: Translator, pictures: Pictures, pitch: float
) -> Figure:
    """One sheet of the board, drawn in spaces. It has a flap under the sheets to its right and below it."""
    table = diagram.scene.table
    low, high, edge = patch.low, patch.high, _EDGE / pitch
    beyond = {
        Direction.NORTH: Cell(low.column, high.row + 1),
        Direction.EAST: Cell(high.column + 1, low.row),
        Direction.SOUTH: Cell(low.column, low.row - 1),
        Direction.WEST: Cell(low.column - 1, low.row),
    }
    neighbours = {side: each for side, cell in beyond.items() for each in sheets if cell in each}
    north, east, south, west = (0.5 + (0 if side in neighbours else edge) for side in Direction)
    left, bottom, right, top = low.column - west, low.row - south, high.column + east, high.row + north
    items: list[Item] = []
    flap_right = right + edge * (Direction.EAST in neighbours)
    flap_bottom = bottom - edge * (Direction.SOUTH in neighbours)
    for side, flap, degrees in (
        (Direction.EAST, box(right, bottom, right + edge, top), 90),
        (Direction.SOUTH, box(left, bottom - edge, right, bottom), 0),
    ):
        if side in neighbours:
            size, length = 2.6 / pitch, max(flap.length / 2 - edge, 0)
            words = pdf.shortened(translator.plain(say("paper.flap", number=neighbours[side].number)), length, size)
            label = Figure((Label(words, 0, 0, size),))
            middle = flap.centroid
            items += [Paint(flap, _FLAP, CUT_LINE, 0.15 / pitch), label.at(middle.x, middle.y, 1, degrees)]
    here = [each for each in table.placements if each.cell in patch]
    items += [
        Paint(box(left, bottom, right, top), pictures.land, CUT_LINE, 0.15 / pitch),
        *scene.scenery(pictures, low, high),
        *scene.water(Scene(table), pictures, low, high),
        *(scene.on_board(each, pictures) for each in here if each.piece.kind is Kind.GROUND),
        *scene.links(here, patch),
        *_coordinates(patch, neighbours, edge),
        _corner_marks(left, flap_bottom, flap_right, top, _MARK / pitch, 0.2 / pitch),
    ]
    # Where each loose piece starts: a small picture of the topmost, which the real one will hide.
    starters = {each.cell: each for each in here if each.piece.kind is not Kind.GROUND}
    grounded = {each.cell for each in here if each.piece.kind is Kind.GROUND}
    for cell, each in starters.items():
        shift = 0.26 if cell in grounded else 0
        items.append(pictures.on_board(each.piece).at(cell.column + shift, cell.row + shift, 0.3 if shift else 0.45))
    reach = _MARK / pitch
    return Figure(tuple(items), (left - reach, flap_bottom - reach, flap_right + reach, top + reach)).scaled(pitch)


def _coordinates(patch: Patch, neighbours: dict[Direction, Patch], edge: float) -> Iterator[Label]:
    low, high, offset, size = patch.low, patch.high, 0.5 + edge / 2, edge * 0.6
    for side, y in ((Direction.NORTH, high.row + offset), (Direction.SOUTH, low.row - offset)):
        for column in range(low.column, high.column + 1) if side not in neighbours else ():
            yield Label(str(Cell(column, 0))[0], column, y, size, bold=True)
    for side, x in ((Direction.EAST, high.column + offset), (Direction.WEST, low.column - offset)):
        for row in range(low.row, high.row + 1) if side not in neighbours else ():
            yield Label(str(row + 1), x, row, size, bold=True)


def _corner_marks(left: float, bottom: float, right: float, top: float, length: float, width: float) -> Paint:
    lines = []
    for x, across in ((left, -length), (right, length)):
        for y, up in ((bottom, -length), (top, length)):
            lines += [[(x + across / 4, y), (x + across, y)], [(x, y + up / 4), (x, y + up)]]
    return Paint(shapely.MultiLineString(lines), stroke=INK, width=width)
