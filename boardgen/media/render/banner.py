"""The head of a sheet: its title, and the figures in a row."""

import math

from boardgen.core.table import Kind, Table
from boardgen.media.render.figure import INK, Figure, Item, Label, Paint, paled
from boardgen.media.render.pictures import Pictures
from boardgen.theme.art.shapes import box, ellipse, polygon, rounded
from boardgen.theme.words.fitting import wrapped

DEEP_GREEN = "#1D6B4F"
_PADDING = 12.0
_WATER_LEVEL = 17.0
_FIGURE = 50.0
_TITLE_SIZES = (28, 24, 20, 17, 14)
_TEXT_SIZE = 9.5
_LEADING = 1.25


def banner(table: Table, subtitle: str, text: str, pictures: Pictures, width: float) -> Figure:
    """In points. It grows downwards to hold its words."""
    cast = table.pieces(Kind.FROG) + table.pieces(Kind.STORK)
    step = min(_FIGURE * 0.92, width * 0.3 / max(len(cast), 1))
    room = width - step * len(cast) - 2 * _PADDING - 40
    titles = {size: wrapped(table.title, room, size, bold=True, display=True) for size in _TITLE_SIZES}
    size = next((each for each in _TITLE_SIZES if len(titles[each]) < 2), _TITLE_SIZES[-1])
    lines = [(line, float(size), True, pictures.heading) for line in titles[size]]
    lines += [(line, _TEXT_SIZE, False, INK) for line in wrapped(text, room, _TEXT_SIZE)]
    height = max(sum(line[1] for line in lines) * _LEADING + _WATER_LEVEL + _PADDING, _FIGURE + _PADDING * 2)

    card = rounded(box(0, 0, width, height), 9)
    wavelength = 7 if table.theme.is_stock("reed") else 45
    ripple = [(x, _WATER_LEVEL + 1.4 * math.sin(x / wavelength)) for x in range(0, math.ceil(width) + 3, 3)]
    items: list[Item] = [
        Paint(card, pictures.land),
        pictures.scenery().at(width - 26, _WATER_LEVEL + 19, 42),
        Paint(card & polygon((0, 0), *ripple, (width + 3, 0)), paled(pictures.pond, 0.82)),
        Label(subtitle, _PADDING, _WATER_LEVEL / 2 - 0.5, 8, bold=True, anchor="start"),
    ]
    y = height - _PADDING * 0.6
    for line, line_size, bold, colour in lines:
        items.append(
            Label(line, _PADDING, y - line_size * _LEADING / 2, line_size, colour, bold, "start", display=bold)
        )
        y -= line_size * _LEADING
    for index, piece in enumerate(cast):
        x = width - 48 - step * (len(cast) - index - 0.5)
        figure = step * (1.3 if piece.kind is Kind.STORK else 1.15)
        items.append(Paint(ellipse(x, 11.5, step * 0.48, 4), paled(pictures.pond, 0.68)))
        items.append(pictures.portrait(piece).at(x, 9 + figure / 2, figure))
    return Figure.of(items, width, height)
