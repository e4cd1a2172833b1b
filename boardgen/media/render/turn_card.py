"""turn-card.pdf: a turn in pictures alone, for a child who cannot read. A small picture is one unit high."""

from collections.abc import Sequence

from boardgen.core.rulebook import Panel, Picture, Rulebook, Sign, say
from boardgen.core.table import Scene
from boardgen.media.render.figure import CUT_LINE, WHITE, Figure, Label, Paint, column, flowed, paled, row
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.scene import picture_of
from boardgen.media.render.to_pdf import sheet_room, sheets_pdf
from boardgen.theme.art.shapes import box, disc, polygon
from boardgen.theme.words.phrases import Translator

_SCENE = 4.2, 2.9
_ROW_WIDTHS = (5, 6, 7, 8, 9, 10, 12, 14, 17, 20, 25)
_GAP = 0.16
_MARGIN, _LARGEST = 5.0, 17.0  # millimetres: round a card, and of a small picture
_ARROW = polygon((-0.3, 0.08), (0, 0.08), (0, 0.24), (0.3, 0), (0, -0.24), (0, -0.08), (-0.3, -0.08))


def turn_card_pdf(rulebook: Rulebook, words: Translator, paper: str, pictures: Pictures) -> bytes:
    """Two cards on a page, one for each side of the table."""
    width, height = sheet_room(paper, landscape=True)
    width /= 2
    steps = [[_panel(panel, pictures) for panel in step] for step in rulebook.turn_card if step]

    def scale(card: Figure) -> float:
        return min((width - 2 * _MARGIN) / card.width, (height - 2 * _MARGIN) / card.height, _LARGEST)

    best = max((_card(steps, row_width, pictures) for row_width in _ROW_WIDTHS), key=scale)
    cut = Paint(box(0, 0, width, height), stroke=CUT_LINE, width=0.2)
    card = Figure.of([cut, best.scaled(scale(best)).centred(width / 2, height / 2)], width, height)
    return sheets_pdf([row([card, card])], paper, rulebook.table.title, words.plain(say("warning")), landscape=True)


def _card(steps: Sequence[Sequence[Figure]], row_width: float, pictures: Pictures) -> Figure:
    """Who follows whom, then the steps by number, and last the game's end under a flag."""
    players = [row([pictures.portrait(piece), _arrow(pictures)]) for piece in pictures.cast() if piece.seat is not None]
    head = row([*players, pictures.sign(Sign.AGAIN).scaled(0.7)])
    blocks = [flowed(panels, row_width, _GAP) for panels in steps]
    width = max(block.width for block in blocks)
    bands = []
    for number, block in enumerate(blocks, 1):
        badge = Figure((Paint(disc(0, 0, 0.42), pictures.heading), Label(str(number), 0, 0, 0.56, WHITE, bold=True)))
        tint = paled(pictures.pond, 0.9)
        if block is blocks[-1]:
            badge, tint = pictures.sign(Sign.FINISH), "#FFF0B8"
        padded = Figure.of([block.scaled(1).at()], width, block.height)
        bands.append(row([badge, padded], _GAP).framed(_GAP, tint, radius=0.3))
    return column([head, *bands], _GAP, centred=True)


def _panel(panel: Panel, pictures: Pictures) -> Figure:
    def drawn(picture: Picture) -> Figure:
        figure = picture_of(picture, pictures)
        if isinstance(picture, Scene):
            return figure.scaled(min(_SCENE[0] / figure.width, _SCENE[1] / figure.height, 0.9))
        return figure.scaled(1.7 if panel.cause == (picture,) and not panel.result else 1)

    then = [_arrow(pictures), *map(drawn, panel.result)] if panel.result else []
    return row([*map(drawn, panel.cause), *then], 0.08).framed(0.12, radius=0.2)


def _arrow(pictures: Pictures) -> Figure:
    return Figure((Paint(_ARROW, pictures.heading),), (-0.36, -0.5, 0.36, 0.5))
