"""The set-up diagram as a page of its own: title, board, key and warning."""

from boardgen.core.board import Cell
from boardgen.core.rulebook import Diagram, say
from boardgen.core.table import Piece, Side, Zone
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.scene import draw_scene, square, zone_outline
from boardgen.theme.art.shapes import box
from boardgen.theme.words.fitting import wrapped
from boardgen.theme.words.phrases import Translator

_MARGIN = 24.0
_BOARD = 520.0
_CELL = 30.0, 64.0  # smallest, largest
_ICON = 32.0
_TITLE = 20.0
_TEXT = 11.0
_LEADING = 1.3


def picture_of(subject: Piece | Side | Zone, pictures: Pictures) -> Figure:
    """The small picture for an entry of a key."""
    if isinstance(subject, Piece):
        return pictures.portrait(subject)
    if isinstance(subject, Side):
        return pictures.side(subject)
    items = zone_outline(square(Cell(0, 0), 0.14), subject, pictures.table)
    corners = [(-0.28, 0.28), (0.28, -0.28), (0.28, 0.28), (-0.28, -0.28)]
    items += [pictures.emblem(seat).at(*corner, 0.5) for seat, corner in zip(subject.seats, corners, strict=False)]
    return Figure(tuple(items))


def set_up_page(diagram: Diagram, translator: Translator, pictures: Pictures) -> Figure:
    """In points. It is laid out downwards from y = 0."""
    board = draw_scene(diagram.scene, pictures, zones=diagram.zones)
    board = board.scaled(min(max(_BOARD / max(board.width, board.height), _CELL[0]), _CELL[1]))
    width = max(board.width, _BOARD)
    items: list[Item] = []

    def write(
        text: str, x: float, top: float, room: float, size: float, colour: str = INK, bold: bool = False
    ) -> float:
        for line in wrapped(text, room, size, bold=bold, display=size == _TITLE):
            items.append(Label(line, x, top - size * _LEADING / 2, size, colour, bold, "start", size == _TITLE))
            top -= size * _LEADING
        return top

    y = write(diagram.scene.table.title, 0, 0, width, _TITLE, pictures.heading, bold=True)
    y = write(translator.plain(say("set-up.heading")), 0, y, width, 13) - 8 - board.height
    items.append(board.at((width - board.width) / 2, y))
    y -= 10
    room = width / 2 - _ICON - 16
    for start in range(0, len(diagram.key), 2):
        row = [(entry, translator.plain(entry.text)) for entry in diagram.key[start : start + 2]]
        heights = [len(wrapped(text, room, _TEXT)) * _TEXT * _LEADING for _, text in row]
        height = max(_ICON, *heights) + 6
        for column, ((entry, text), text_height) in enumerate(zip(row, heights, strict=True)):
            x = column * width / 2
            items.append(picture_of(entry.subject, pictures).at(x + _ICON / 2, y - height / 2, _ICON))
            write(text, x + _ICON + 8, y - (height - text_height) / 2, room, _TEXT)
        y -= height
    y = write(translator.plain(say("warning")), 0, y - 8, width, 8.5, bold=True)
    bounds = (-_MARGIN, y - _MARGIN, width + _MARGIN, _MARGIN)
    return Figure((Paint(box(*bounds), WHITE), *items), bounds)
