"""A Rulebook as a rules sheet, in a language and in one kit's words and pictures."""

import functools
import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, zip_longest

import shapely
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Paragraph, Spacer
from reportlab.platypus.doctemplate import LayoutError

from boardgen.core.errors import InputError
from boardgen.core.rulebook import (
    Beside,
    Block,
    Bullets,
    Chapter,
    Diagram,
    Entry,
    Example,
    Gallery,
    Legend,
    Listing,
    Phrase,
    Rulebook,
    Strip,
    Value,
    say,
    sentences,
)
from boardgen.core.table import Scene
from boardgen.media.output import Drafted, Written
from boardgen.media.render import pdf
from boardgen.media.render.cards import cards_pdf, turn_card_pdf
from boardgen.media.render.figure import Figure, Item, Label, Paint, column, lettered, paled
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.scene import draw_scene, picture_of
from boardgen.media.render.to_pdf import FigureFlowable
from boardgen.theme.art import fonts
from boardgen.theme.art.shapes import box, ellipse, polygon, rounded
from boardgen.theme.words.fitting import wrapped
from boardgen.theme.words.phrases import Translator

_ONE_LEAF = 2  # pages
_SCALES = (1.2, 1.12, 1.06, 1.0, 0.95, 0.9, 0.86, 0.78, 0.7)
"""The largest of these that keeps the rules on one leaf is used. Where none does, they run on at full size."""
_SMALLEST_FOR_ONE_PAGE = 0.95
_LONG_SECTION = 0.45  # of a page
_PADDING, _WATER_LEVEL, _FIGURE = 12.0, 17.0, 50.0
_TITLE_SIZES = (28, 24, 20, 17, 14)
_LINE = 100  # characters
_SHORT_NOTES = 6 * _LINE  # longer house rules get pages of their own and do not squeeze the rules
_GAP = 4 * mm
_ICON = 9.5 * mm
_GALLERY_ICON = 11 * mm
_GALLERY_COLUMN = 14.5 * mm, 31 * mm  # narrowest, widest
_EXAMPLE_HEIGHT = 43 * mm
_EXAMPLE_CELL = 11 * mm
_EXAMPLES_IN_A_ROW = 4
_DIAGRAM = 86 * mm
_DIAGRAM_CELL = 5.2 * mm, 13 * mm  # smallest, largest
_SMALLEST_TEXT, _LARGEST_TEXT = 0.86, 1.08  # beyond these, only the pictures change
_KEY_ROWS = 6
_KEY_COLUMN = 38 * mm
_PORTRAIT = 44 * mm
_FAN_RISE, _FAN_WIDTH = 0.39, 1.8  # of a piece's size; for its rise


@dataclass(frozen=True)
class Typesetter:
    """Each kind of block as ReportLab flowables, at a scale that is 1 for the house styles."""

    translator: Translator
    pictures: Pictures
    page_height: float
    scale: float = 1
    _scenes: dict[int, Figure] = field(default_factory=dict)
    """Each is drawn once, for all the scales that are tried. The rulebook keeps them alive, and so their ids."""

    @property
    def text_scale(self) -> float:
        return min(max(self.scale, _SMALLEST_TEXT), _LARGEST_TEXT)

    def chapter(self, chapter: Chapter, width: float) -> list[Flowable]:
        return [self._heading(chapter.heading, width), *self._flowables(chapter.blocks, width)]

    def _flowables(self, blocks: Sequence[Block], width: float) -> Iterator[Flowable]:
        for block in blocks:
            match block:
                case Bullets(items):
                    yield from (self.text(item, "bullet") for item in items if self.translator.plain(item))
                case Gallery(entries) if entries:
                    yield from (self._gallery(entries, width), Spacer(0, 2))
                case Legend(entries, columns) if entries:
                    yield from (self._legend(entries, columns, width), Spacer(0, 3))
                case Strip(examples) if examples:
                    yield from (Spacer(0, 1), *self._strips(examples, width), Spacer(0, 2))
                case Beside():
                    yield from self._beside(block, width)
                case str():
                    yield from self._note(block, width)
                case Phrase() | Listing():
                    yield self.text(block)

    def text(self, value: Value, style: str = "body") -> Paragraph:
        return pdf.markup(self.translator.markup(value), style, self.text_scale)

    def _scene(self, scene: Scene) -> Figure:
        if id(scene) not in self._scenes:
            self._scenes[id(scene)] = draw_scene(scene, self.pictures)
        return self._scenes[id(scene)]

    def _heading(self, phrase: Value, width: float) -> Flowable:
        """An ornament, the words, and a ripple out to the margin."""
        size = 12.5 * self.text_scale
        indent, middle = size * 1.35, size * 0.85
        words = pdf.shortened(self.translator.plain(phrase), width - indent, size, pdf.BOLD)
        start = indent + fonts.advance(words, bold=True) * size + size / 2
        items: list[Item] = [
            self.pictures.ornament().at(size / 2, middle, size),
            Label(words, indent, middle, size, self.pictures.heading, bold=True, anchor="start"),
        ]
        swell = 1 if self.pictures.has_ripples else 0
        ripple = [(x, middle + swell * math.sin(x / 4)) for x in range(math.ceil(start), int(width), 2)]
        if len(ripple) > 1:
            items.append(Paint(shapely.LineString(ripple), stroke=paled(self.pictures.pond, 0.72), width=0.9))
        return FigureFlowable(Figure.of(items, width, size * 1.95))

    def _note(self, text: str, width: float) -> list[Flowable]:
        """A line at a time. One long Paragraph is slow to split, and puts the last line of Hebrew or Arabic first."""
        style = pdf.style("note", self.text_scale)
        lines = wrapped(text, width - style.leftIndent - 1, style.fontSize)
        flowables = [pdf.markup(pdf.safe(line), "note", self.text_scale) for line in lines]
        for first in flowables[:1]:
            first.bulletText = "•"
        return [*flowables, Spacer(0, 2)]

    def _icon(self, entry: Entry, size: float) -> Flowable:
        front = picture_of(entry.subject, self.pictures)
        if not entry.behind:
            return FigureFlowable(front.fitted(size, size))
        # A fan, with the first in front at the bottom left.
        step = _FAN_RISE / len(entry.behind)
        fan = [front, *map(self.pictures.portrait, entry.behind)]
        items = [picture.at(_FAN_WIDTH * step * place, step * place) for place, picture in enumerate(fan)]
        bounds = -0.5, -0.5, 0.5 + _FAN_WIDTH * _FAN_RISE, 0.5 + _FAN_RISE
        return FigureFlowable(Figure(tuple(reversed(items)), bounds).scaled(size / (1 + _FAN_RISE)))

    def _gallery(self, entries: Sequence[Entry], width: float) -> Flowable:
        labels = [self.text(entry.text, "label") for entry in entries]
        longest = max(label.minWidth() for label in labels) + 3
        narrowest, widest = _GALLERY_COLUMN
        columns = _evenly(len(entries), width // min(max(narrowest * self.text_scale, longest), widest))
        icons = [self._icon(entry, _GALLERY_ICON * self.text_scale) for entry in entries]
        cells = [[icon, Spacer(0, 1.5), label, Spacer(0, 2)] for icon, label in zip(icons, labels, strict=True)]
        return _grid(cells, [min(width / columns, widest)] * columns)

    def _legend(self, entries: Sequence[Entry], columns: int, width: float) -> Flowable:
        icon = _ICON * self.text_scale
        cells = [cell for entry in entries for cell in (self._icon(entry, icon), self.text(entry.text, "cell"))]
        return _grid(cells, [icon + 2 * mm, width / columns - icon - 2 * mm] * columns, "MIDDLE")

    def _example(self, example: Example, width: float) -> Figure:
        board = self._scene(example.scene)
        if example.chance:
            # What was spun or rolled lies on the table beside the board.
            chance = self.pictures.side(example.chance).at(board.width + 0.62, board.height - 0.6, 1.15)
            board = Figure.of([board.at(), chance], board.width + 1.2, board.height)
        tallest = _EXAMPLE_HEIGHT * self.scale
        return board.scaled(min(width / board.width, tallest / board.height, _EXAMPLE_CELL * self.scale))

    def _strips(self, examples: Sequence[Example], width: float) -> Iterator[Flowable]:
        across = _evenly(len(examples), _EXAMPLES_IN_A_ROW)
        room = width / max(across, 2)
        for start in range(0, len(examples), across):
            shown = examples[start : start + across]
            figures = [self._example(example, room - _GAP) for example in shown]
            lowest = min(figure.height for figure in figures)
            if lowest > 0.75 * max(figure.height for figure in figures):
                figures = [figure.fitted(room, lowest) for figure in figures]
            captions = [self.text(example.caption, "caption") for example in shown]
            table = _grid([*map(FigureFlowable, figures), *captions], [room] * len(shown))
            table.setStyle([(f"{side}PADDING", (0, 1), (-1, 1), _GAP / 2) for side in ("LEFT", "RIGHT")])
            table.hAlign = "CENTER"
            yield table

    def _beside(self, block: Beside, width: float) -> list[Flowable]:
        """Side by side where the words have room, and otherwise one above the other."""
        picture = block.picture
        if isinstance(picture, Diagram):
            board, (smallest, largest) = self._scene(picture.scene), _DIAGRAM_CELL
            cell = min(max(_DIAGRAM / max(board.width, board.height), smallest), largest)
            figure = board.scaled(min(cell * self.scale, width / board.width))
        elif isinstance(picture, Example):
            figure = self._example(picture, width / 3)
        else:
            figure = self.pictures.portrait(picture).scaled(_PORTRAIT * self.scale)

        def words(room: float) -> list[Flowable]:
            flowables = list(self._flowables(block.blocks, room))
            if isinstance(picture, Diagram):
                columns = min(len(picture.key) // _KEY_ROWS + 1, int(room // _KEY_COLUMN)) or 1
                flowables += [Spacer(0, 3), *self._flowables([Legend(picture.key, columns)], room)]
            elif isinstance(picture, Example):
                flowables.append(self.text(say("example", caption=picture.caption)))
            return flowables

        room = width - figure.width - _GAP
        if room > width / 3:
            table = pdf.plain_table([[FigureFlowable(figure), "", words(room)]], [figure.width, _GAP, room])
            if table.wrap(width, self.page_height)[1] < self.page_height * 0.8:
                return [table, Spacer(0, 5 if isinstance(picture, Example) else 2)]
        return [FigureFlowable(figure), Spacer(0, 4), *words(width)]


def _evenly(count: int, most: float) -> int:
    """How many go in a row, for the fewest rows that are about as long as each other."""
    return math.ceil(count / math.ceil(count / most))


def _grid(cells: Sequence[object], widths: list[float], valign: str = "TOP") -> Flowable:
    rows = list(zip_longest(*[iter(cells)] * len(widths), fillvalue=""))
    table = pdf.plain_table(rows, widths, padding=1, valign=valign)
    table.setStyle([("ALIGN", (0, 0), (-1, -1), "CENTER")])
    return table


@dataclass(frozen=True)
class Sheet:
    data: bytes
    warnings: list[str]


def rules_sheet(rulebook: Rulebook, language: str, paper: str) -> Sheet:
    words = Translator(language, rulebook.wordings, rulebook.table.theme)
    return Sheet(rules_pdf(rulebook, words, paper, Pictures(rulebook.table)), words.warnings())


def kit_sheets(rulebook: Rulebook, language: str, paper: str, wordings: Sequence[str], pictures: Pictures) -> Drafted:
    """What every medium's kit has: the rules, the turn card, and any cards to cut out."""
    words = Translator(language, wordings, rulebook.table.theme)
    writers = {"rules.pdf": rules_pdf, "turn-card.pdf": turn_card_pdf}
    if rulebook.cards:
        writers["cards.pdf"] = cards_pdf
    files = {name: write(rulebook, words, paper, pictures) for name, write in writers.items()}
    return files, Written(warnings=words.warnings())


def rules_pdf(rulebook: Rulebook, words: Translator, paper: str, pictures: Pictures) -> bytes:
    width, height = pdf.frame_size(paper)
    typesetter = Typesetter(words, pictures, height)
    players = words.plain(say("players", count=len(rulebook.table.seats)))
    head = banner(players, words.plain(rulebook.goal), pictures, width)
    credit = sentences(rulebook.credit, say("credit.icons") if rulebook.table.theme.credits else "")
    chapters = [chapter for chapter in rulebook.sections if chapter.blocks and words.source_of(chapter.heading.key)]

    def story(scale: float, *, long_notes: bool = False) -> list[Flowable]:
        setter, flowables = replace(typesetter, scale=scale), [FigureFlowable(head)]
        for chapter in chapters:
            notes = sum(len(block) + _LINE for block in chapter.blocks if isinstance(block, str))
            if long_notes or notes <= _SHORT_NOTES:
                ending = [Spacer(0, 4), setter.text(credit, "small")] if chapter is chapters[-1] else []
                flowables += _kept(setter.chapter(chapter, width) + ending, width, height)
        return flowables

    pages_at = functools.cache(lambda scale: pdf.page_count(story(scale), paper))
    try:
        pages = min(pages_at(_SMALLEST_FOR_ONE_PAGE), _ONE_LEAF)
        fitting = _SCALES[bisect_left(_SCALES, True, key=lambda scale: pages_at(scale) <= pages) :]
        whole = story(max(fitting, default=1), long_notes=True)
        return pdf.document_bytes(whole, paper=paper, title=rulebook.table.title, warning=words.plain(say("warning")))
    except LayoutError as error:
        raise InputError(f"{words.language}: a phrase beside a picture is taller than a page. Shorten it.") from error


def banner(subtitle: str, text: str, pictures: Pictures, width: float) -> Figure:
    """The head of a sheet, in points: the title, and the figures in a row. It grows to hold its words."""
    cast = pictures.cast()
    step = min(_FIGURE * 0.92, width * 0.3 / max(len(cast), 1))
    right = width - (48 if pictures.scenery().items else _PADDING)
    room = right - step * len(cast) - _PADDING - 4
    for size in _TITLE_SIZES:
        title = lettered(pictures.table.title, room, size, pictures.heading, face="title")
        if len(title.items) < 2:
            break
    words = column([title, lettered(text, room, 9.5)])
    height = max(words.height + _WATER_LEVEL + 10, _FIGURE + _PADDING * 2)
    card = rounded(box(0, 0, width, height), 9)
    wavelength = 7 if pictures.has_ripples else 45
    ripple = [(x, _WATER_LEVEL + 1.4 * math.sin(x / wavelength)) for x in range(0, math.ceil(width) + 3, 3)]
    items: list[Item] = [
        Paint(card, pictures.land),
        pictures.scenery().at(width - 26, _WATER_LEVEL + 19, 42),
        Paint(card & polygon((0, 0), *ripple, (width + 3, 0)), paled(pictures.pond, 0.82)),
        Label(subtitle, _PADDING, _WATER_LEVEL / 2 - 0.5, 8, bold=True, anchor="start"),
        words.at(_PADDING, height - _PADDING / 2),
    ]
    for index, piece in enumerate(cast):
        x, tall = right - step * (len(cast) - index - 0.5), step * (1.3 if piece.seat is None else 1.15)
        items.append(Paint(ellipse(x, 11.5, step * 0.48, 4), paled(pictures.pond, 0.68)))
        items.append(pictures.portrait(piece).at(x, 9 + tall / 2, tall))
    return Figure.of(items, width, height)


def _kept(section: list[Flowable], width: float, page_height: float) -> list[Flowable]:
    """A short section stays on one page. A long one runs on, but keeps its heading."""
    heights = accumulate(flowable.wrap(width, page_height)[1] for flowable in section)
    if all(height < page_height * _LONG_SECTION for height in heights):
        return [KeepTogether(section)]
    return [KeepTogether(section[:2]), *section[2:]]
