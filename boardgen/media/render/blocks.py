"""Each kind of block in a Rulebook, as ReportLab flowables."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import shapely
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Spacer

from boardgen.core.rulebook import Beside, Block, Bullets, Diagram, Entry, Example, Gallery, Legend, Strip, Value, say
from boardgen.media.render import pdf
from boardgen.media.render.figure import Figure, Item, Label, Paint, paled
from boardgen.media.render.pictures import Pictures
from boardgen.media.render.scene import draw_scene, picture_of
from boardgen.media.render.to_pdf import FigureFlowable
from boardgen.theme.art import fonts
from boardgen.theme.words.fitting import wrapped
from boardgen.theme.words.phrases import Translator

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
    translator: Translator
    pictures: Pictures
    page_height: float
    scale: float = 1
    draft: bool = False
    """Whether it leaves blanks for the pictures, only to count pages."""
    boards: dict[int, Figure] = field(default_factory=dict)
    """Each Scene is drawn once, however many scales are tried."""

    @property
    def text_scale(self) -> float:
        return min(max(self.scale, _SMALLEST_TEXT), _LARGEST_TEXT)

    def figure(self, figure: Figure) -> Flowable:
        return FigureFlowable(Figure((), figure.bounds) if self.draft else figure)

    def flowables(self, block: Block, width: float) -> list[Flowable]:
        match block:
            case Bullets(items):
                return [self.text(item, "bullet") for item in items if self.translator.plain(item)]
            case Gallery(entries) if entries:
                return [self._gallery(entries, width), Spacer(0, 2)]
            case Legend(entries, columns) if entries:
                return [self._legend(entries, columns, width), Spacer(0, 3)]
            case Strip(examples) if examples:
                return [Spacer(0, 1), *self._strips(examples, width), Spacer(0, 2)]
            case Gallery() | Legend() | Strip():
                return []
            case Beside():
                return self._beside(block, width)
            case str():
                return self._note(block, width)
        return [self.text(block)]

    def text(self, value: Value, style: str = "body") -> Paragraph:
        return Paragraph(self.translator.markup(value), pdf.style(style, self.text_scale))

    def heading(self, phrase: Value, width: float) -> Flowable:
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
        return self.figure(Figure.of(items, width, size * 1.95))

    def _note(self, text: str, width: float) -> list[Flowable]:
        """A line at a time. One long Paragraph is slow to split, and puts the last line of Hebrew or Arabic first."""
        style = pdf.style("bullet", self.text_scale).clone("line", spaceAfter=0, bulletText=None)
        lines = wrapped(text, width - style.leftIndent - 1, style.fontSize)
        flowables = [Paragraph(pdf.safe(line), style, None if index else "•") for index, line in enumerate(lines)]
        return [*flowables, Spacer(0, 2)]

    def _icon(self, entry: Entry, size: float) -> Flowable:
        front = picture_of(entry.subject, self.pictures)
        if not entry.behind:
            return self.figure(front.fitted(size, size))
        # A fan, with the first in front at the bottom left.
        step = _FAN_RISE / len(entry.behind)
        fan = [front, *map(self.pictures.portrait, entry.behind)]
        items = [picture.at(_FAN_WIDTH * step * place, step * place) for place, picture in enumerate(fan)]
        bounds = -0.5, -0.5, 0.5 + _FAN_WIDTH * _FAN_RISE, 0.5 + _FAN_RISE
        return self.figure(Figure(tuple(reversed(items)), bounds).scaled(size / (1 + _FAN_RISE)))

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

    def _board(self, picture: Diagram | Example) -> Figure:
        if id(picture) not in self.boards:
            self.boards[id(picture)] = draw_scene(picture.scene, self.pictures)
        return self.boards[id(picture)]

    def _example(self, example: Example, width: float) -> Figure:
        board = self._board(example)
        if example.chance:
            # What was spun or rolled lies on the table beside the board.
            chance = self.pictures.side(example.chance).at(board.width + 0.62, board.height - 0.6, 1.15)
            board = Figure.of([board.at(), chance], board.width + 1.2, board.height)
        tallest = _EXAMPLE_HEIGHT * self.scale
        return board.scaled(min(width / board.width, tallest / board.height, _EXAMPLE_CELL * self.scale))

    def _strips(self, examples: Sequence[Example], width: float) -> Iterator[Flowable]:
        across = _evenly(len(examples), _EXAMPLES_IN_A_ROW)
        column = width / max(across, 2)
        for start in range(0, len(examples), across):
            shown = examples[start : start + across]
            figures = [self._example(example, column - _GAP) for example in shown]
            lowest = min(figure.height for figure in figures)
            if lowest > 0.75 * max(figure.height for figure in figures):
                figures = [figure.fitted(column, lowest) for figure in figures]
            captions = [self.text(example.caption, "caption") for example in shown]
            table = _grid([*map(self.figure, figures), *captions], [column] * len(shown))
            table.setStyle([(f"{side}PADDING", (0, 1), (-1, 1), _GAP / 2) for side in ("LEFT", "RIGHT")])
            table.hAlign = "CENTER"
            yield table

    def _diagram(self, diagram: Diagram, width: float) -> Figure:
        board = self._board(diagram)
        smallest, largest = _DIAGRAM_CELL
        cell = min(max(_DIAGRAM / max(board.width, board.height), smallest), largest)
        return board.scaled(min(cell * self.scale, width / board.width))

    def _beside(self, block: Beside, width: float) -> list[Flowable]:
        """Side by side where the words have room, and otherwise one above the other."""
        picture = block.picture
        if isinstance(picture, Diagram):
            figure = self._diagram(picture, width)
        elif isinstance(picture, Example):
            figure = self._example(picture, width / 3)
        else:
            figure = self.pictures.portrait(picture).scaled(_PORTRAIT * self.scale)

        def words(room: float) -> list[Flowable]:
            flowables = [flowable for inner in block.blocks for flowable in self.flowables(inner, room)]
            if isinstance(picture, Diagram):
                columns = min(len(picture.key) // _KEY_ROWS + 1, int(room // _KEY_COLUMN)) or 1
                flowables += [Spacer(0, 3), *self.flowables(Legend(picture.key, columns), room)]
            elif isinstance(picture, Example):
                flowables.append(self.text(say("example", caption=picture.caption)))
            return flowables

        room = width - figure.width - _GAP
        if room > width / 3:
            table = pdf.plain_table([[self.figure(figure), "", words(room)]], [figure.width, _GAP, room])
            if table.wrap(width, self.page_height)[1] < self.page_height * 0.8:
                return [table, Spacer(0, 5 if isinstance(picture, Example) else 2)]
        return [self.figure(figure), Spacer(0, 4), *words(width)]


def _evenly(count: int, most: float) -> int:
    """How many go in a row, for the fewest rows that are about as long as each other."""
    return math.ceil(count / math.ceil(count / most))


def _grid(cells: Sequence[object], widths: list[float], valign: str = "TOP") -> Flowable:
    rows = list(zip_longest(*[iter(cells)] * len(widths), fillvalue=""))
    table = pdf.plain_table(rows, widths, padding=1, valign=valign)
    table.setStyle([("ALIGN", (0, 0), (-1, -1), "CENTER")])
    return table
