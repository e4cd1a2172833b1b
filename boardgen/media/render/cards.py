"""cards.pdf: a game's cards to cut out, each page of fronts followed by its backs. Lengths are in millimetres."""

from collections.abc import Sequence

from boardgen.core.rulebook import CardFace, Rulebook, Sign, say
from boardgen.media.render.figure import CUT_LINE, Figure, Paint, column, lettered, paled, row
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.scene import picture_of
from boardgen.media.render.to_pdf import sheet_room, sheets_pdf
from boardgen.theme.art.fonts import advance
from boardgen.theme.art.shapes import box, rounded
from boardgen.theme.words.phrases import Translator

WIDTH, HEIGHT = 58.0, 78.0
ACROSS, DOWN = 3, 3
_INSET = 4.0  # of all that is printed, which hides a printer's drift between the two sides
_ROOM = WIDTH - 4 * _INSET, HEIGHT - 3.5 * _INSET
_LARGEST, _SMALLEST_UNBROKEN = 5.2, 2.0  # letters
_PANEL = rounded(box(_INSET, _INSET, WIDTH - _INSET, HEIGHT - _INSET), 3)


def cards_pdf(rulebook: Rulebook, words: Translator, paper: str, pictures: Pictures) -> bytes:
    fronts = [front for face in rulebook.cards for front in [_front(face, words, pictures)] * face.card.count]
    note = lettered(words.plain(say("own.cards.print")), sheet_room(paper)[0], 2.8, centred=True)
    back, sheets = _back(pictures), []
    for start in range(0, len(fronts), ACROSS * DOWN):
        cards = fronts[start : start + ACROSS * DOWN]
        for side in (_laid_out(cards), _laid_out([back] * len(cards), from_behind=True)):
            sheets.append(column([note, side], 3, centred=True))
    return sheets_pdf(sheets, paper, rulebook.table.title, words.plain(say("warning")))


def _laid_out(cards: Sequence[Figure], *, from_behind: bool = False) -> Figure:
    """A sheet that is turned about its long edge has its columns the other way round."""
    places = [divmod(index, ACROSS) for index in range(len(cards))]
    items = [
        card.at(WIDTH * (ACROSS - 1 - across if from_behind else across), HEIGHT * (DOWN - 1 - down))
        for card, (down, across) in zip(cards, places, strict=True)
    ]
    return Figure.of(items, WIDTH * ACROSS, HEIGHT * DOWN)


def _front(face: CardFace, words: Translator, pictures: Pictures) -> Figure:
    """In the largest letters that fit, and with no word broken unless that would make them tiny."""
    width, height = _ROOM
    signs = row([picture_of(sign, pictures) for sign in face.signs or [Sign.DRAW]], 0.1)
    longest = max((advance(word, bold=True, display=True) for word in face.card.text.split()), default=1)
    unbroken = 0.99 * width / max(longest, 1)
    size = unbroken if _SMALLEST_UNBROKEN <= unbroken < _LARGEST else _LARGEST
    while True:
        text = lettered(face.card.text, width, size, bold=True, title=True, centred=True)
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
    title = lettered(pictures.table.title, width, 4.6, pictures.heading, bold=True, title=True, centred=True)
    content = column([pictures.sign(Sign.DRAW).scaled(14), title, cast], 4, centred=True)
    panel = Paint(_PANEL, paled(pictures.pond, 0.88), pictures.heading, 0.6)
    return Figure.of([panel, content.fitted(width, height).centred(WIDTH / 2, HEIGHT / 2)], WIDTH, HEIGHT)
