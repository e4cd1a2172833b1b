"""The numbered steps. All on the board are seen from above, and small models come before they are needed."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, PageBreak, Spacer

from boardgen.core.rulebook import say
from boardgen.media.lego.assembly import Assembly
from boardgen.media.lego.draft import kind_of
from boardgen.media.lego.instructions import photos
from boardgen.media.lego.instructions.drawing import Counts, Icons, Panel, frame, show, write
from boardgen.media.lego.instructions.photos import Photo
from boardgen.media.lego.instructions.plans import Plans
from boardgen.media.lego.model import Model, Step
from boardgen.media.render import pdf
from boardgen.runtime.progress import Progress
from boardgen.theme.words.fitting import wrapped

_STAGE = "Drawing the LEGO instructions"
_CARDS_ACROSS, _STRIPS_DOWN = 4, 2
_GAP = 7
_STRIP_HEADING = 20
_PARTS_ACROSS_A_CARD = 3
_BOARD_HEADING = 40
_BETWEEN_HALVES = 22
_PARTS_ACROSS_A_HALF = 6
_NOTE = 10.5


@dataclass(frozen=True)
class _Card:
    """One step of a small model."""

    number: int
    model: Model
    copies: int
    step: Step
    photo: Photo


def step_count(model: Model) -> int:
    return sum(len(built.steps) for built in (model, *model.sub_models))


def step_pages(assembly: Assembly, icons: Icons, size: tuple[float, float], progress: Progress) -> Iterator[Flowable]:
    """A flat step takes half a page. One that adds small models has a picture in the round beside it."""
    model = assembly.model
    total, plans = step_count(model), Plans(model, assembly.stands)
    flat = len(list(takewhile(lambda step: step.is_flat, model.steps)))
    cards: list[_Card] = []
    for small, copies in model.sub_models.items():
        progress(_STAGE, len(cards), total)
        for step, photo in zip(small.steps, photos.small_steps(small), strict=True):
            cards.append(_Card(flat + len(cards) + 1, small, copies, step, photo))

    pictures = photos.board_photos(model)
    halves: list[Callable[[Canvas], None]] = []
    half = (size[0] - _BETWEEN_HALVES) / 2, size[1]

    def page_of_halves() -> Iterator[Flowable]:
        if halves:
            yield Panel(*size, partial(_side_by_side, tuple(halves), size))
            halves.clear()

    for index, step in enumerate(model.steps):
        number = index + 1 + (len(cards) if index >= flat else 0)
        if len(halves) == 2 or index == flat or not (step.is_flat or step.loose):
            yield from page_of_halves()
        if index == flat and cards:
            yield from _strips(cards, icons, size)
        picture = partial(_photo, next(pictures)) if step.loose else partial(plans.draw, index)
        halves.append(partial(_half_step, step, picture, number, icons, half))
        if not (step.is_flat or step.loose):
            halves.append(partial(_photo, next(pictures), width=half[0], height=half[1]))
        progress(_STAGE, len(cards) + index + 1, total)
    yield from page_of_halves()


def _side_by_side(halves: Sequence[Callable[[Canvas], None]], size: tuple[float, float], canvas: Canvas) -> None:
    for paint in halves:
        paint(canvas)
        canvas.translate((size[0] + _BETWEEN_HALVES) / 2, 0)


def _photo(photo: Photo, canvas: Canvas, width: float, height: float) -> None:
    show(canvas, photo, 0, 0, width, height)


def _half_step(
    step: Step, picture: Callable[[Canvas, float, float], None], number: int, icons: Icons,
    size: tuple[float, float], canvas: Canvas,
) -> None:  # fmt: skip
    """A number and a note, over the parts, over a picture."""
    width, height = size
    _heading(canvas, number, icons.words.plain(step.note), width, height)
    new = _new_in(step)
    across = _PARTS_ACROSS_A_HALF + 2 * (len(new) > 2 * _PARTS_ACROSS_A_HALF)
    cell = (width - 8) / across
    line, top = Icons.height(cell, 6.5) + 2, height - _BOARD_HEADING
    listed = math.ceil(len(new) / across) * line + 5
    frame(canvas, 0, top - listed, min(len(new), across) * cell + 8, listed)
    for place, (subject, count) in enumerate(new.items()):
        icons.listed(canvas, subject, count, 4 + place % across * cell, top - 3 - place // across * line, cell, 6.5)
    picture(canvas, width, top - listed - _GAP)


def _heading(canvas: Canvas, number: int, note: str, width: float, top: float) -> None:
    write(canvas, str(number), 0, top - 28, 34, width, bold=True)
    left = pdf.text_width(str(number), 34, pdf.BOLD) + 2 * _GAP
    lines = wrapped(note, width - left, _NOTE)
    for index, line in enumerate(lines):
        y = top - 19 + ((len(lines) - 1) / 2 - index) * 1.2 * _NOTE
        write(canvas, line, left, y, _NOTE, width - left, colour=pdf.ACCENT)


def _new_in(step: Step) -> Counts:
    return Counter(map(kind_of, step.entries))


def _strips(cards: Sequence[_Card], icons: Icons, size: tuple[float, float]) -> Iterator[Flowable]:
    """A model starts a new strip when that keeps its steps together."""
    rows: list[list[_Card]] = [[]]
    for card in cards:
        length = len(card.model.steps)
        needs = length if card.step is card.model.steps[0] and length <= _CARDS_ACROSS else 1
        if len(rows[-1]) + needs > _CARDS_ACROSS:
            rows.append([])
        rows[-1].append(card)
    width, height = size[0], size[1] / _STRIPS_DOWN - _GAP
    for row in rows:
        yield Panel(width, height, partial(_strip, row, icons, (width + _GAP) / _CARDS_ACROSS, height))
        yield Spacer(0, _GAP - 1)
    yield PageBreak()


def _strip(row: Sequence[_Card], icons: Icons, pitch: float, height: float, canvas: Canvas) -> None:
    for index, card in enumerate(row):
        x, width, top = index * pitch, pitch - _GAP, height - _STRIP_HEADING
        if index == 0 or card.model is not row[index - 1].model:
            span = sum(other.model is card.model for other in row) * pitch - _GAP
            key = "lego.make" if card.step is card.model.steps[0] else "lego.make-continued"
            frame(canvas, x, top, span, _STRIP_HEADING, pdf.TINT)
            frame(canvas, x, 0, span, height)
            heading = icons.words.plain(say(key, thing=card.model.title, copies=card.copies))
            write(canvas, heading, x + _GAP, top + 6.5, 10, span - 2 * _GAP, bold=True, colour=pdf.ACCENT)
        new = _new_in(card.step)
        cell, text = (width - 8) / _PARTS_ACROSS_A_CARD, 6
        line = Icons.height(cell, text)
        listed = math.ceil(len(new) / _PARTS_ACROSS_A_CARD) * line + _GAP
        show(canvas, card.photo, x + 2, 3, width - 4, top - listed - 6)
        write(canvas, str(card.number), x + _GAP, top - listed - 18, 18, width, bold=True)
        for place, (subject, count) in enumerate(new.items()):
            down, across = divmod(place, _PARTS_ACROSS_A_CARD)
            icons.listed(canvas, subject, count, x + 4 + across * cell, top - 3 - down * line, cell, text)
