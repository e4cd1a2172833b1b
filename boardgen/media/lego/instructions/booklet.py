"""The whole booklet: a cover, notes on buying and building, the inventory, the steps, and strips to cut out."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import groupby, takewhile
from typing import NamedTuple

from babel.numbers import format_decimal
from PIL.Image import Image
from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, PageBreak, Spacer

from boardgen.core.board import Cell
from boardgen.core.rulebook import Value, say
from boardgen.core.table import Form
from boardgen.media.lego.catalogue import MM, STUD
from boardgen.media.lego.draft import Draft, kind_of
from boardgen.media.lego.instructions import photos
from boardgen.media.lego.instructions.drawing import Panel, Plans, chip, frame, show, write
from boardgen.media.lego.instructions.photos import Photo
from boardgen.media.lego.model import Lot, Model, Step
from boardgen.media.render import pdf
from boardgen.media.render.figure import readable_on
from boardgen.runtime.progress import Progress
from boardgen.theme.words.fitting import wrapped
from boardgen.theme.words.phrases import Translator

_COVER_HEADING, _STEP_HEADING, _CARD_HEADING = 66, 40, 20
_GAP, _BETWEEN_HALVES = 7, 22
_CARDS_ACROSS, _CARDS_DOWN = 4, 2
_PARTS_ACROSS_A_CARD, _PARTS_ACROSS_A_HALF, _LOTS_ACROSS = 3, 6, (7, 8, 10)
_ICON_SHAPE = 0.6  # height over width
_LOT_TEXT = 0.088  # of a lot's width
_NOTE = 10.5
_TO_BUY = colors.HexColor("#B3261E")
_STRIP_WIDTH = 10 * pdf.mm


class _Card(NamedTuple):
    """One step of a small model."""

    number: int
    model: Model
    step: Step
    photo: Photo


class Booklet:
    def __init__(self, draft: Draft, words: Translator, paper: str, progress: Progress) -> None:
        self._draft, self._model, self._pieces = draft, draft.model, draft.pieces
        self._words, self._paper, self._progress = words, paper, progress
        self._width, self._height = pdf.frame_size(paper, landscape=True)
        self._parts = format_decimal(len(self._model.bricks), locale=words.catalogue.locale)
        self._icon = cache(photos.icon)

    def pdf(self, cover: Image) -> bytes:
        story = [Panel(self._width, self._height, partial(self._cover, Photo.of(cover))), *self._notes(), PageBreak()]
        story += [*self._inventory(), PageBreak(), *self._steps(), *self._strips()]
        title, warning = self._pieces.table.title, self._words.plain(say("warning"))
        return pdf.document_bytes(story, paper=self._paper, title=title, warning=warning, landscape=True)

    def _plain(self, key: str, **values: Value) -> str:
        return self._words.plain(say(f"lego.{key}", **values))

    def _text(self, key: str, style: str) -> Flowable:
        return pdf.markup(self._words.markup(say(f"lego.{key}")), style)

    def _reached(self, number: int) -> None:
        self._progress("Drawing the LEGO instructions", number, self._model.step_count)

    def _cover(self, photo: Photo, canvas: Canvas) -> None:
        width, height, site = self._width, self._height, self._draft.site
        across, deep = (round(studs * STUD * MM / 10) for studs in (site.width, site.depth))
        facts = self._plain("cover", parts=self._parts, steps=self._model.step_count, width=across, depth=deep)
        show(photo, canvas, width, height - _COVER_HEADING - 14, y=14)
        write(canvas, self._pieces.table.title, 0, height - 32, 34, width, bold=True, colour=pdf.ACCENT, display=True)
        write(canvas, facts, 0, height - 54, 13, width, colour=pdf.MUTED)
        write(canvas, self._plain("trademark"), 0, 4, 7, width, colour=pdf.MUTED)

    def _notes(self) -> Iterator[Flowable]:
        pieces, table, lots = self._pieces, self._pieces.table, self._model.inventory
        applies = {
            "parts.all": not pieces.options.owned,
            "parts.missing": pieces.options.owned,
            "parts.any": any(lot.any_colour for lot in lots),
            "parts.hidden": not pieces.frugal,
            "parts.die": not all(lot.part.confirmed for lot in lots),
            **{f"building.{point}": True for point in ("steps", "counts", "models", "carry")},
            "playing.rules": True,
            f"playing.{pieces.chance}": pieces.scheme.bag,
            "playing.finding": True,
            "playing.logs": pieces.flower and table.pieces(Form.BLOCK),
            "playing.tracks": table.tracks,
            "playing.goals": table.goals,
            "playing.stacking": table.tracks,
            "playing.backs": any(piece.back for piece in table.stock),
            "playing.cards": table.cards,
            "playing.markers": any(piece.leads_to for piece in table.stock),
            "playing.shared-colours": len(pieces.scheme.markers) < len(table.specials),
        }
        yield pdf.paragraph(self._plain("before"), "title")
        for section, keys in groupby(filter(applies.get, applies), key=lambda key: key.split(".")[0]):
            yield self._text(f"{section}.heading", "heading")
            yield from (self._text(key, "bullet") for key in keys)
        if changes := pieces.scheme.substitutions:
            yield self._text("colours.heading", "heading")
            rows = [[self._plain(f"colours.{column}") for column in ("for", "wanted", "used", "reason")]]
            for change in changes:
                rows.append(
                    list(map(self._words.plain, (change.words, change.wanted.name, change.used.words, change.reason)))
                )
            yield pdf.data_table(rows, [share * self._width for share in (0.2, 0.15, 0.15, 0.5)])

    def _inventory(self) -> Iterator[Flowable]:
        lots, owns_some = list(self._model.wanted.items()), bool(self._pieces.options.owned)
        summary = [say("lego.inventory.total", parts=self._parts, kinds=len(lots))]
        if owns_some:
            lacking = sum(self._draft.missing.values())
            summary.append(say("lego.inventory.owned", owned=len(self._model.bricks) - lacking, missing=lacking))
        yield pdf.paragraph(self._plain("inventory.heading"), "title")
        yield pdf.markup(" ".join(map(self._words.markup, summary)), "body")
        across = next((count for count in _LOTS_ACROSS if len(lots) <= count * (count // 2)), _LOTS_ACROSS[-1])
        cell = self._width / across
        size = _LOT_TEXT * cell
        height = _listed_height(cell, size) + (3.4 if owns_some else 1.7) * size

        def row(lots: Sequence[tuple[Lot, int]], canvas: Canvas) -> None:
            for index, (lot, count) in enumerate(lots):
                self._listed(canvas, lot, count, index * cell, height, cell, size)
                middle, y = (index + 0.5) * cell, height - _listed_height(cell, size) - 0.6 * size
                number = lot.part.bricklink + ("" if lot.part.confirmed else "*")
                write(canvas, number, middle, y, size, cell, colour=pdf.MUTED, centred=True)
                y -= 1.2 * size
                if owns_some and (missing := self._draft.missing.get(lot)):
                    chip(canvas, self._plain("inventory.buy", missing=missing), middle, y, size, _TO_BUY, colors.white)
                elif owns_some:
                    chip(canvas, self._plain("inventory.have"), middle, y, size, pdf.TINT, pdf.ACCENT)

        for start in range(0, len(lots), across):
            yield Panel(self._width, height, partial(row, lots[start : start + across]))

    def _listed(
        self, canvas: Canvas, subject: Lot | Model, count: int, x: float, top: float, width: float, size: float
    ) -> None:
        """A picture, over its count, its name and its colour."""
        bottom, middle, room = top - width * _ICON_SHAPE, x + width / 2, width - 2
        if isinstance(subject, Model):
            name, *rest = wrapped(self._words.plain(subject.title), room, size) or [""]
            detail, ink = " ".join(rest), pdf.INK
        else:
            name, detail = map(self._words.plain, (subject.part.words, subject.wanted.colour.words))
            ink = pdf.MUTED
        show(self._icon(subject), canvas, width, top - bottom, x=x, y=bottom)
        write(canvas, f"{count}×", middle, bottom - 1.1 * size, 1.35 * size, room, bold=True, centred=True)
        write(canvas, name, middle, bottom - 2.3 * size, size, room, centred=True)
        write(canvas, detail, middle, bottom - 3.4 * size, size, room, colour=ink, centred=True)

    def _grid(
        self, canvas: Canvas, new: Mapping[Lot | Model, int], top: float, across: int, cell: float, size: float
    ) -> float:
        """What a step adds. It gives the height that it took."""
        line = _listed_height(cell, size) + 2
        for place, (subject, count) in enumerate(new.items()):
            row, column = divmod(place, across)
            self._listed(canvas, subject, count, 4 + column * cell, top - 3 - row * line, cell, size)
        return math.ceil(len(new) / across) * line + 5

    def _steps(self) -> Iterator[Flowable]:
        """The small models come after the flat ground, and before they are needed."""
        steps, plans = self._model.steps, Plans(self._model, self._draft.stands)
        ground = len(list(takewhile(lambda step: step.is_flat, steps)))
        pictures, half = photos.board_photos(self._model), (self._width - _BETWEEN_HALVES) / 2

        def pages(indices: range, first_number: int) -> Iterator[Flowable]:
            """A step takes half of one. One that adds small models has a picture in the round beside it."""
            spreads: list[list[Callable[[Canvas], None]]] = []
            for number, index in enumerate(indices, first_number):
                step = steps[index]
                picture = partial(show, next(pictures)) if step.loose else partial(plans.draw, index)
                halves: list[Callable[[Canvas], None]] = [partial(self._half, step, number, picture, half)]
                if not (step.is_flat or step.loose):
                    halves.append(partial(show, next(pictures), width=half, height=self._height))
                if not spreads or len(spreads[-1]) + len(halves) > 2:
                    spreads.append([])
                spreads[-1] += halves
                self._reached(number)
            return (Panel(self._width, self._height, *halves, pitch=half + _BETWEEN_HALVES) for halves in spreads)

        yield from pages(range(ground), 1)
        yield from self._cards(ground)
        yield from pages(range(ground, len(steps)), self._model.step_count - len(steps) + ground + 1)

    def _half(
        self, step: Step, number: int, picture: Callable[[Canvas, float, float], None], width: float, canvas: Canvas
    ) -> None:
        """A number and a note, over the parts, over a picture."""
        write(canvas, str(number), 0, self._height - 28, 34, width, bold=True)
        left = pdf.text_width(str(number), 34, pdf.BOLD) + 2 * _GAP
        lines = wrapped(self._words.plain(step.note), width - left, _NOTE)
        for index, line in enumerate(lines):
            y = self._height - 19 + ((len(lines) - 1) / 2 - index) * 1.2 * _NOTE
            write(canvas, line, left, y, _NOTE, width - left, colour=pdf.ACCENT)
        new, top = Counter(map(kind_of, step.entries)), self._height - _STEP_HEADING
        across = _PARTS_ACROSS_A_HALF + 2 * (len(new) > 2 * _PARTS_ACROSS_A_HALF)
        cell = (width - 8) / across
        listed = self._grid(canvas, new, top, across, cell, 6.5)
        frame(canvas, 0, top - listed, min(len(new), across) * cell + 8, listed)
        picture(canvas, width, top - listed - _GAP)

    def _cards(self, number: int) -> Iterator[Flowable]:
        """A model starts a new row when that keeps its steps together."""
        rows: list[list[_Card]] = []
        for model in self._model.sub_models:
            needs = len(model.steps) if len(model.steps) <= _CARDS_ACROSS else 1
            for step, photo in zip(model.steps, photos.small_steps(model), strict=True):
                if not rows or len(rows[-1]) + needs > _CARDS_ACROSS:
                    rows.append([])
                number, needs = number + 1, 1
                rows[-1].append(_Card(number, model, step, photo))
                self._reached(number)
        pitch, height = (self._width + _GAP) / _CARDS_ACROSS, self._height / _CARDS_DOWN - _GAP
        for row in rows:
            yield Panel(
                self._width, height, *(partial(self._card, card, row, pitch, height) for card in row), pitch=pitch
            )
            yield Spacer(0, _GAP - 1)
        yield from [PageBreak()] if rows else []

    def _card(self, card: _Card, row: Sequence[_Card], pitch: float, height: float, canvas: Canvas) -> None:
        model, width, top = card.model, pitch - _GAP, height - _CARD_HEADING
        same = [other for other in row if other.model is model]
        if card is same[0]:
            span, key = len(same) * pitch - _GAP, "make" if card.step is model.steps[0] else "make-continued"
            frame(canvas, 0, top, span, _CARD_HEADING, pdf.TINT)
            frame(canvas, 0, 0, span, height)
            heading = self._plain(key, thing=model.title, copies=self._model.sub_models[model])
            write(canvas, heading, _GAP, top + 6.5, 10, span - 2 * _GAP, bold=True, colour=pdf.ACCENT)
        new = Counter(map(kind_of, card.step.entries))
        top -= self._grid(canvas, new, top, _PARTS_ACROSS_A_CARD, (width - 8) / _PARTS_ACROSS_A_CARD, 6)
        show(card.photo, canvas, width - 4, top - 6, x=2, y=3)
        write(canvas, str(card.number), _GAP, top - 18, 18, width, bold=True)

    def _strips(self) -> Iterator[Flowable]:
        """The letters and the numbers at the board's own size."""
        board, space = self._draft.site.board, self._draft.site.pitch * STUD * MM * pdf.mm
        fit = int(self._width // space)

        def label(line: int, is_row: bool, canvas: Canvas) -> None:
            name, code = str(line + 1) if is_row else str(Cell(line, 0))[0], self._pieces.scheme.ruler(line).hex
            canvas.setStrokeColor(pdf.MUTED)
            canvas.setLineWidth(0.5)
            canvas.rect(0, 0, space, _STRIP_WIDTH)
            canvas.translate(space / 2, _STRIP_WIDTH / 2)
            canvas.rotate(-90 * is_row)
            chip(canvas, name, 0, 0, 13, colors.HexColor(code), colors.HexColor(readable_on(code)))

        yield pdf.paragraph(self._plain("strips.heading"), "title")
        yield self._text("strips.use", "body")
        for is_row, count in ((False, board.columns), (True, board.rows)):
            labels = [partial(label, line, is_row) for line in range(count)]
            for start in range(0, count, fit):
                yield Spacer(0, _STRIP_WIDTH / 2)
                yield Panel(self._width, _STRIP_WIDTH, *labels[start : start + fit], pitch=space)


def _listed_height(width: float, size: float) -> float:
    return width * _ICON_SHAPE + 3.9 * size
