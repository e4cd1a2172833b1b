"""The board as it is set up, and under it each of the maker's pictures as drawn and as printed."""

import math
from collections.abc import Sequence

from boardgen.core.table import Scene, Table
from boardgen.media.render.figure import INK, WHITE, Figure, Item, Label, Paint
from boardgen.media.render.scene import draw_scene
from boardgen.theme.art.artwork import Drawing
from boardgen.theme.art.losses import Detail
from boardgen.theme.art.shapes import box, extent

_WIDTH, _MARGIN, _BOARD = 1200.0, 30.0, 760.0
_COLUMNS = 3
_PICTURE, _CAPTION = 170.0, 16.0
_GREY, _LOST = "#9AA5AB", "#E0301E"


def proof_sheet(table: Table, pictures: Sequence[tuple[str, Detail, Drawing]]) -> Figure:
    """In pixels. It is laid out downwards from y = 0."""
    board = draw_scene(Scene(table)).fitted(_WIDTH, _BOARD)
    items: list[Item] = [board.at((_WIDTH - board.width) / 2, -board.height)]
    step = _PICTURE + 2 * _CAPTION + _MARGIN
    for index, (caption, detail, printed) in enumerate(pictures):
        row, column = divmod(index, _COLUMNS)
        x, y = (column + 0.5) * _WIDTH / _COLUMNS, -board.height - _MARGIN - _PICTURE / 2 - row * step
        scale, printed = _PICTURE / max(extent(printed.body), extent(detail.drawn.body)), printed.centred()
        drawn = Paint(detail.drawn.face, _GREY), Paint(detail.blurred, stroke=_LOST, width=2.5 / scale)
        items += [
            Figure(drawn).at(x - 0.53 * _PICTURE, y, scale),
            Figure((Paint(printed.face, INK),)).at(x + 0.53 * _PICTURE, y, scale),
            Label(caption, x, y - _PICTURE / 2 - 1.3 * _CAPTION, _CAPTION),
        ]
    bottom = -board.height - math.ceil(len(pictures) / _COLUMNS) * step
    bounds = (-_MARGIN, bottom - _MARGIN, _WIDTH + _MARGIN, _MARGIN)
    return Figure((Paint(box(*bounds), WHITE), *items), bounds)
