"""cards.pdf and turn-card.pdf. Lengths are in millimetres, except that a turn card's small picture is one unit."""

from collections.abc import Sequence

from boardgen.core.rulebook import CardFace, Panel, Picture, Rulebook, Sign, say
from boardgen.core.table import Scene
from boardgen.media.render.figure import CUT_LINE, WHITE, Figure, Label, Paint, column, flowed, lettered, paled, row
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.scene import picture_of
from boardgen.media.render.to_pdf import sheet_room, sheets_pdf
from boardgen.theme.art.fonts import advance
from boardgen.theme.art.shapes import box, disc, polygon, rounded
from boardgen.theme.words.phrases import Translator

WIDTH, HEIGHT = 58.0, 78.0
ACROSS, DOWN = 3, 3
_INSET = 4.0  # of all that is printed, which hides a printer's drift between the two sides
_ROOM = WIDTH - 4 * _INSET, HEIGHT - 3.5 * _INSET
_LARGEST, _SMALLEST_UNBROKEN = 5.2, 2.0  # letters
_PANEL = rounded(box(_INSET, _INSET, WIDTH - _INSET, HEIGHT - _INSET), 3)
_SCENE = 4.2, 2.9
_ROW_WIDTHS = (5, 6, 7, 8, 9, 10, 12, 14, 17, 20, 25)
_GAP = 0.16
_MARGIN, _LARGEST_PICTURE = 5.0, 17.0
_ARROW = polygon((-0.3, 0.08), (0, 0.08), (0, 0.24), (0.3, 0), (0, -0.24), (0, -0.08), (-0.3, -0.08))


def cards_pdf(rulebook: Rulebook, words: Translator, paper: str, pictures: Pictures) -> bytes:
    """Each page of fronts is followed by its backs."""
    fronts = []
    for face in rulebook.cards:
        fronts += [_front(face, words, pictures)] * face.card.count
    note = lettered(words.plain(say("own.cards.print")), sheet_room(paper)[0], 2.8, centred=True)
    back, sheets = _back(pictures), []
    for start in range(0, len(fronts), ACROSS * DOWN):
        cards = fronts[start : start + ACROSS * DOWN]
        for side in (_laid_out(cards), _laid_out([back] * len(cards), from_behind=True)):
            sheets.append(column([note, side], 3, centred=True))
    return sheets_pdf(sheets, paper, rulebook.table.title, words.plain(say("warning")))


def _laid_out(cards: Sequence[Figure], *, from_behind: bool = False) -> Figure:
    """A sheet that is turned about its long edge has its columns the other way round."""
    items = []
    for index, card in enumerate(cards):
        down, across = divmod(index, ACROSS)
        items.append(card.at(WIDTH * (ACROSS - 1 - across if from_behind else across), HEIGHT * (DOWN - 1 - down)))
    return Figure.of(items, WIDTH * ACROSS, HEIGHT * DOWN)


def _front(face: CardFace, words: Translator, pictures: Pictures) -> Figure:
    """In the largest letters that fit, and with no word broken unless that would make them tiny."""
    width, height = _ROOM
    signs = row([picture_of(sign, pictures) for sign in face.signs or [Sign.DRAW]], 0.1)
    longest = max((advance(word, bold=True, display=True) for word in face.card.text.split()), default=1)
    unbroken = 0.99 * width / max(longest, 1)
    size = unbroken if _SMALLEST_UNBROKEN <= unbroken < _LARGEST else _LARGEST
    while True:
        text = lettered(face.card.text, width, size, face="title", centred=True)
        effects = lettered(words.plain(face.effects), width, min(size, 2.7), centred=True)
        content = column([signs.fitted(width, 3.2 * size), text, effects], 0.8 * size, centred=True)
        if content.height <= height:
            break
        size *= 0.93
    cut = Paint(box(0, 0, WIDTH, HEIGHT), stroke=CUT_LINE, width=0.2)
    border = Paint(_PANEL, stroke=pictures.heading, width=0.6)
    return Figure.of([cut, border, content.centred(WIDTH / 2, HEIGHT / 2)], WIDTH, HEIGHT)


def _back(pictures: Pictures) -> Figure:
    width, height = _ROOM
    cast = row([pictures.portrait(piece) for piece in pictures.cast()]).fitted(width, 18)
    title = lettered(pictures.table.title, width, 4.6, pictures.heading, face="title", centred=True)
    content = column([pictures.sign(Sign.DRAW).scaled(14), title, cast], 4, centred=True)
    panel = Paint(_PANEL, paled(pictures.pond, 0.88), pictures.heading, 0.6)
    return Figure.of([panel, content.fitted(width, height).centred(WIDTH / 2, HEIGHT / 2)], WIDTH, HEIGHT)


def turn_card_pdf(rulebook: Rulebook, words: Translator, paper: str, pictures: Pictures) -> bytes:
    """A turn in pictures alone, for a child who cannot read. A page has one for each side of the table."""
    width, height = sheet_room(paper, landscape=True)
    width /= 2
    steps = [[_panel(panel, pictures) for panel in step] for step in rulebook.turn_card if step]

    def scale(card: Figure) -> float:
        return min((width - 2 * _MARGIN) / card.width, (height - 2 * _MARGIN) / card.height, _LARGEST_PICTURE)

    best = max((_turn_card(steps, row_width, pictures) for row_width in _ROW_WIDTHS), key=scale)
    cut = Paint(box(0, 0, width, height), stroke=CUT_LINE, width=0.2)
    card = Figure.of([cut, best.scaled(scale(best)).centred(width / 2, height / 2)], width, height)
    return sheets_pdf([row([card, card])], paper, rulebook.table.title, words.plain(say("warning")), landscape=True)


def _turn_card(steps: Sequence[Sequence[Figure]], row_width: float, pictures: Pictures) -> Figure:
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
