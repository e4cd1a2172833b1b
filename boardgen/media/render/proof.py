"""The board as it is set up, and under it each of the maker's pictures as drawn and as printed."""

from collections.abc import Sequence

from boardgen.core.table import Scene, Table
from boardgen.media.render.figure import INK, Figure, Paint, column, flowed, lettered, row
from boardgen.media.render.scene import draw_scene
from boardgen.theme.art.artwork import Drawing
from boardgen.theme.art.shapes import extent
from boardgen.theme.art.sizing import Detail

_WIDTH, _MARGIN, _BOARD = 1200.0, 30.0, 760.0
_COLUMNS = 3
_PICTURE, _CAPTION = 170.0, 16.0
_GREY, _LOST = "#9AA5AB", "#E0301E"


def proof_sheet(table: Table, pictures: Sequence[tuple[str, Detail, Drawing]]) -> Figure:
    """In pixels."""
    proofs = []
    for caption, detail, printed in pictures:
        size = max(extent(printed.body), extent(detail.drawn.body))
        drawn = Paint(detail.drawn.face, _GREY), Paint(detail.blurred, stroke=_LOST, width=2.5 * size / _PICTURE)
        bounds = (-size / 2, -size / 2, size / 2, size / 2)
        pair = row([Figure(drawn, bounds), Figure((Paint(printed.centred().face, INK),), bounds)], 0.06 * size)
        words = lettered(caption, _WIDTH / _COLUMNS, _CAPTION, centred=True)
        proofs.append(column([pair.scaled(_PICTURE / size), words], _CAPTION / 2, centred=True))
    board = draw_scene(Scene(table)).fitted(_WIDTH, _BOARD)
    return column([board, flowed(proofs, _WIDTH, centred=True)], _MARGIN, centred=True).framed(_MARGIN)
