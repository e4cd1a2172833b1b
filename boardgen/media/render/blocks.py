"""Each kind of block in a Rulebook, as ReportLab flowables."""

import math
from collections.abc import Sequence
from itertools import zip_longest

import shapely
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Spacer

from boardgen.core.rulebook import (
    Beside,
    Block,
    Bullets,
    Diagram,
    Entry,
    Example,
    Gallery,
    Legend,
    Note,
    Phrase,
    Strip,
    Value,
    say,
)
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
_DIAGRAM = 86 * mm
_DIAGRAM_CELL = 5.2 * mm, 13 * mm  # smallest, largest
_SMALLEST_TEXT, _LARGEST_TEXT = 0.86, 1.08  # beyond these, only the pictures change
_KEY_ROWS = 6
_KEY_COLUMN = 38 * mm
_PORTRAIT = 44 * mm
_FANNED = 0.72  # of a lone piece's size
_FAN_WIDTH = 1.8  # for its height


class Scenes:
    """Draws each Scene once, however many scales are tried."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self._drawn: dict[int, Figure] = {}

    def of(self, picture: Diagram | Example) -> Figure:
        if id(picture) not in self._drawn:
            self._drawn[id(picture)] = draw_scene(picture.scene, self.pictures)
        return self._drawn[id(picture)]


class Typesetter:
    """Sets blocks at a scale, which is 1 for the house styles. A draft has blanks for pictures, to count pages."""

    def __init__(self, translator: Translator, scenes: Scenes, scale: float, height: float, *, draft: bool) -> None:
        self.translator = translator
        self.scenes = scenes
        self.pictures = scenes.pictures
        self.scale = scale
        self.text_scale = min(max(scale, _SMALLEST_TEXT), _LARGEST_TEXT)
        self.page_height = height
        self.draft = draft

    def figure(self, figure: Figure) -> Flowable:
        return FigureFlowable(Figure((), figure.bounds) if self.draft else figure)

    def flowables(self, block: Block, width: float) -> list[Flowable]:
        match block:
            case Bullets(items):
                return [self.text(item, "bullet") for item in items if self.translator.plain(item)]
            case Gallery(entries):
                return self._gallery(entries, width)
            case Legend(entries, columns):
                return self._legend(entries, columns, width)
            case Strip(examples):
                return self._strip(examples, width)
            case Beside():
                return self._beside(block, width)
            case Note(text):
                return self._note(text, width)
            case _:
                return [self.text(block)]

    def text(self, value: Value, style: str = "body") -> Paragraph:
        source = self.translator.markup(value)
        return Paragraph(source, self._style(style), bulletText="•" if style == "bullet" else None)

    def heading(self, phrase: Phrase, width: float) -> Flowable:
        """An ornament, the words, and a ripple out to the margin."""
        size = 12.5 * self.text_scale
        indent, middle = size * 1.35, size * 0.85
        words = pdf.shortened(self.translator.plain(phrase), width - indent, size, pdf.BOLD)
        start = indent + fonts.advance(words, bold=True) * size + size / 2
        items: list[Item] = [
            self.pictures.ornament().at(size / 2, middle, size),
            Label(words, indent, middle, size, self.pictures.heading, bold=True, anchor="start"),
        ]
        swell = self.pictures.has_ripples
        if len(ripple := [(x, middle + swell * math.sin(x / 4)) for x in range(math.ceil(start), int(width), 2)]) > 1:
            items.append(Paint(shapely.LineString(ripple), stroke=paled(self.pictures.pond, 0.72), width=0.9))
        return self.figure(Figure.of(items, width, size * 1.95))

    def _style(self, name: str) -> ParagraphStyle:
        house = pdf.style(name)
        sizes = ("fontSize", "bulletFontSize", "leading", "spaceAfter")
        return ParagraphStyle(name, house, **{size: getattr(house, size) * self.text_scale for size in sizes})

    def _note(self, text: str, width: float) -> list[Flowable]:
        """A line at a time. One long Paragraph is slow to split, and puts the last line of Hebrew or Arabic first."""
        style = self._style("bullet")
        tight = ParagraphStyle("line", style, spaceAfter=0)
        lines = wrapped(text, width - style.leftIndent - 1, style.fontSize)
        flowables = [Paragraph(pdf.safe(line), tight, None if index else "•") for index, line in enumerate(lines)]
        return [*flowables, Spacer(0, style.spaceAfter)]

    def _icon(self, entry: Entry, size: float) -> Flowable:
        pictures = [picture_of(subject, self.pictures) for subject in (entry.subject, *entry.behind)]
        if len(pictures) == 1:
            return self.figure(pictures[0].fitted(size, size))
        # A fan, with the first in front at the bottom left.
        spread = (1 - _FANNED) / (len(pictures) - 1)
        places = (_FANNED / 2 + spread * index for index in range(len(pictures)))
        fan = [
            picture.at(_FAN_WIDTH * (at - 0.5), at - 0.5, _FANNED) for picture, at in zip(pictures, places, strict=True)
        ]
        reach = (_FAN_WIDTH * (1 - _FANNED) + _FANNED) / 2
        return self.figure(Figure(tuple(reversed(fan)), (-reach, -0.5, reach, 0.5)).scaled(size))

    def _gallery(self, entries: Sequence[Entry], width: float) -> list[Flowable]:
        if not entries:
            return []
        style = ParagraphStyle(
            "label", self._style("caption"), fontSize=7 * self.text_scale, leading=8.6 * self.text_scale
        )
        labels = [Paragraph(self.translator.markup(entry.text), style) for entry in entries]
        longest = max(label.minWidth() for label in labels) + 3
        narrowest, widest = _GALLERY_COLUMN
        rows = math.ceil(len(entries) / (width // min(max(narrowest * self.text_scale, longest), widest)))
        columns = math.ceil(len(entries) / rows)
        icon = _GALLERY_ICON * self.text_scale
        cells = [
            [self._icon(entry, icon), Spacer(0, 1.5), label, Spacer(0, 2)]
            for entry, label in zip(entries, labels, strict=True)
        ]
        return [self._grid(cells, columns, [min(width / columns, widest)] * columns), Spacer(0, 2)]

    def _legend(self, entries: Sequence[Entry], columns: int, width: float) -> list[Flowable]:
        if not entries:
            return []
        icon = _ICON * self.text_scale
        cells = [cell for entry in entries for cell in (self._icon(entry, icon), self.text(entry.text, "cell"))]
        widths = [icon + 2 * mm, width / columns - icon - 2 * mm] * columns
        return [self._grid(cells, 2 * columns, widths, "MIDDLE"), Spacer(0, 3)]

    def _grid(self, cells: Sequence[object], columns: int, widths: list[float], valign: str = "TOP") -> Flowable:
        rows = list(zip_longest(*[iter(cells)] * columns, fillvalue=""))
        table = pdf.plain_table(rows, widths, padding=1, valign=valign)
        table.setStyle([("ALIGN", (0, 0), (-1, -1), "CENTER")])
        return table

    def _example(self, example: Example, width: float) -> Figure:
        board = self.scenes.of(example)
        if example.chance:
            # What was spun or rolled lies on the table beside the board.
            chance = self.pictures.side(example.chance).at(board.width + 0.62, board.height - 0.6, 1.15)
            board = Figure.of([board.at(), chance], board.width + 1.2, board.height)
        tallest = _EXAMPLE_HEIGHT * self.scale
        return board.scaled(min(width / board.width, tallest / board.height, _EXAMPLE_CELL * self.scale))

    def _strip(self, examples: Sequence[Example], width: float) -> list[Flowable]:
        if not examples:
            return []
        column = min(width / len(examples), width / 2)
        figures = [self._example(example, column - _GAP) for example in examples]
        lowest = min(figure.height for figure in figures)
        if lowest > 0.75 * max(figure.height for figure in figures):
            figures = [figure.fitted(column, lowest) for figure in figures]
        captions = [self.text(example.caption, "caption") for example in examples]
        table = self._grid([*map(self.figure, figures), *captions], len(examples), [column] * len(examples))
        table.setStyle([(f"{side}PADDING", (0, 1), (-1, 1), _GAP / 2) for side in ("LEFT", "RIGHT")])
        table.hAlign = "CENTER"
        return [Spacer(0, 1), table, Spacer(0, 2)]

    def _diagram(self, diagram: Diagram, width: float) -> Figure:
        board = self.scenes.of(diagram)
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
                flowables += [Spacer(0, 3), *self._legend(picture.key, columns, room)]
            elif isinstance(picture, Example):
                flowables.append(self.text(say("example", caption=picture.caption)))
            return flowables

        room = width - figure.width - _GAP
        if room > width / 3:
            table = pdf.plain_table([[self.figure(figure), "", words(room)]], [figure.width, _GAP, room])
            if table.wrap(width, self.page_height)[1] < self.page_height * 0.8:
                return [table, Spacer(0, 5 if isinstance(picture, Example) else 2)]
        return [self.figure(figure), Spacer(0, 4), *words(width)]
