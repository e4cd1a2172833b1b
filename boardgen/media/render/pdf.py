"""Page furniture for every PDF: embedded fonts, house styles, safe text, the footer and repeatable bytes."""

import functools
import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import pypdfium2
from PIL.Image import Image
from reportlab import rl_config
from reportlab.lib import colors, pagesizes
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Paragraph, Table

from boardgen.core.errors import InputError
from boardgen.theme.art import fonts
from boardgen.theme.art.fonts import BOLD, REGULAR, drawable, visual
from boardgen.theme.words.fitting import cut_short, wrapped

__all__ = ["BOLD", "REGULAR", "drawable", "mm", "visual"]

rl_config.useA85 = 0  # ASCII85 makes a file a quarter larger, and is slow in pure Python
rl_config.invariant = 1  # no dates, so that the same input gives the same bytes

INK = colors.HexColor("#1F2A30")
MUTED = colors.HexColor("#55636B")
ACCENT = colors.HexColor("#1D6B4F")
TINT = colors.HexColor("#EEF6F1")
RULE = colors.HexColor("#C5D3CC")

MARGIN = 13 * mm
FOOTER_HEIGHT = 6 * mm
SMALL_PARTS_WARNING = "Warning: small parts. Choking hazard. Not for children under 3 years."
_FOOTER_SIZE = 7
_PAGE_SIZES = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
_LEADING = 1.28
_STYLES: dict[str, tuple[float, float, dict[str, Any]]] = {  # the size, the space after, and the rest
    "title": (22, 4, {"fontName": BOLD, "textColor": ACCENT}),
    "subtitle": (11, 8, {"textColor": MUTED}),
    "heading": (13, 4, {"fontName": BOLD, "textColor": ACCENT, "spaceBefore": 10, "keepWithNext": 1}),
    "subheading": (10, 2, {"fontName": BOLD, "spaceBefore": 6, "keepWithNext": 1}),
    "body": (9, 4, {}),
    "bullet": (9, 2, {"leftIndent": 12, "bulletText": "•"}),
    "note": (9, 0, {"leftIndent": 12}),
    "cell": (8.5, 0, {}),
    "small": (7.5, 0, {"textColor": MUTED}),
    "caption": (8, 0, {"alignment": TA_CENTER}),
    "label": (7, 0, {"alignment": TA_CENTER}),
}


def frame_size(paper: str, *, landscape: bool = False, margin: float = MARGIN) -> tuple[float, float]:
    """In points, the room on a page of `document_bytes`."""
    width, height = sorted(_PAGE_SIZES[paper], reverse=landscape)
    return width - 2 * margin, height - 2 * margin - FOOTER_HEIGHT


def register_fonts() -> None:
    """DejaVu, and the theme's font if one is in use."""
    for face in (fonts.dejavu(False), fonts.dejavu(True), fonts.own_face()):
        if not face or face.name in pdfmetrics.getRegisteredFontNames():
            continue
        try:
            font = TTFont(face.name, io.BytesIO(face.data))
        except TTFError as error:
            raise InputError(f"theme.font: it cannot be put in a PDF: {error}.\n    Choose another font.") from error
        font.face.name = face.name.encode()  # or ReportLab would take two fonts of one name for the same
        pdfmetrics.registerFont(font)
        pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD, italic=REGULAR, boldItalic=BOLD)


@functools.cache
def style(name: str, scale: float = 1) -> ParagraphStyle:
    size, space_after, settings = _STYLES[name]
    sizes = {"fontSize": size, "bulletFontSize": size, "leading": size * _LEADING, "spaceAfter": space_after}
    common = {"fontName": REGULAR, "bulletFontName": BOLD, "textColor": INK}
    return ParagraphStyle(name, **(common | settings), **{key: length * scale for key, length in sizes.items()})


def safe(text: object, *, display: bool = False) -> str:
    """Any text, made ready to stand inside a Paragraph's markup. A title or a name is `display`."""
    return fonts.markup(visual(str(text)), display=display)


class Draft(Canvas):
    """For counting pages. Text and figures do not draw themselves on it, and it makes no file."""

    def save(self) -> None:
        pass


class Text(Paragraph):
    """A Paragraph that breaks its lines once for a width. Tables and page breaks ask for them several times over."""

    typed = ""
    """Text with Hebrew or Arabic in it, which has to be broken into lines first, and only then put in order."""
    _size: tuple[float, float] | None = None

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if self._size and self._size[0] == width:
            return self._size
        if self.typed:
            face = {"bold": self.style.fontName == BOLD, "display": self.style.name == "title"}
            lines = wrapped(self.typed, width - self.style.leftIndent, self.style.fontSize, **face)
            source = "<br/>".join(safe(line, display=face["display"]) for line in lines)
            self.frags = Paragraph(source, self.style).frags
        self._size = size = super().wrap(width, height)
        return size

    def split(self, width: float, height: float) -> list[Flowable]:
        parts = super().split(width, height)
        self._size = None  # a Paragraph that moves to the next page forgets its lines
        return parts

    def draw(self) -> None:
        if not isinstance(self.canv, Draft):
            super().draw()


def paragraph(text: object, style_name: str = "body") -> Paragraph:
    """Plain text, exactly as typed. It flows over pages unless it is in a table."""
    flowable = markup(safe(text, display=style_name == "title"), style_name)
    flowable.typed = str(text) if fonts.is_right_to_left(str(text)) else ""
    return flowable


def markup(source: str, style_name: str = "body", scale: float = 1) -> Paragraph:
    """Our own markup. Whatever a maker wrote must have gone through `safe`."""
    register_fonts()
    return Text(source, style(style_name, scale))


def text_width(text: str, size: float, font: str = REGULAR, *, display: bool = False) -> float:
    return size * fonts.advance(visual(text), bold=font == BOLD, display=display)


def shortened(text: str, width: float, size: float, font: str = REGULAR) -> str:
    """Drawable text that fits a width, with an ellipsis if it had to be cut."""
    return cut_short(text, lambda cut: text_width(cut, size, font) <= width)


def draw_text(
    canvas: Canvas,
    text: str,
    x: float,
    y: float,
    size: float,
    font: str = REGULAR,
    *,
    anchor: Literal["start", "middle", "end"] = "start",
    display: bool = False,
) -> None:
    """One line of any text, in whichever fonts it needs."""
    register_fonts()
    if anchor != "start":
        x -= text_width(text, size, font, display=display) / (2 if anchor == "middle" else 1)
    line = canvas.beginText(x, y)
    for face, run in fonts.runs(visual(text), bold=font == BOLD, display=display):
        line.setFont(face.name, size)
        line.textOut(run)
    canvas.drawText(line)


def data_table(
    rows: Sequence[Sequence[object]], widths: Sequence[float] | None = None, *, header: bool = True
) -> Table:
    """A ruled table. A cell is a flowable, a list of them, or plain text. The header repeats on each page."""

    def cell(value: object, bold: bool) -> object:
        if isinstance(value, Flowable | list):
            return value
        return markup(f"<b>{safe(value)}</b>", "cell") if bold else paragraph(value, "cell")

    cells = [[cell(value, header and index == 0) for value in row] for index, row in enumerate(rows)]
    table = plain_table(cells, widths, padding=3, valign="MIDDLE")
    table.setStyle([("LINEBELOW", (0, 0), (-1, -1), 0.4, RULE)])
    if header:
        table.setStyle([("BACKGROUND", (0, 0), (-1, 0), TINT), ("LINEBELOW", (0, 0), (-1, 0), 0.8, ACCENT)])
        table.repeatRows = 1
    return table


def plain_table(
    rows: Sequence[Sequence[object]], widths: Sequence[float] | None = None, *, padding: float = 0, valign: str = "TOP"
) -> Table:
    """Flowables in a grid with no lines. Unlike a bare Table, it names no font that is not embedded."""
    register_fonts()
    settings = {"FONTNAME": REGULAR, "VALIGN": valign}
    paddings = {f"{side}PADDING": padding for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")}
    commands = [(name, (0, 0), (-1, -1), value) for name, value in (settings | paddings).items()]
    return Table(rows, colWidths=widths, style=commands, hAlign="LEFT")


@dataclass(frozen=True)
class Jpeg:
    """For `Canvas.drawImage`, which embeds it as it is. An ImageReader would be decoded, only to be given a name."""

    data: bytes

    def __str__(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def jpeg_fh(self) -> io.BytesIO:
        return io.BytesIO(self.data)


def document_bytes(
    story: Sequence[Flowable],
    *,
    paper: str,
    title: str,
    warning: str = SMALL_PARTS_WARNING,
    landscape: bool = False,
    margin: float = MARGIN,
) -> bytes:
    """Flow a story over pages that have the footer. They ask to be printed at their true size."""
    register_fonts()
    buffer, size = io.BytesIO(), sorted(_PAGE_SIZES[paper], reverse=landscape)
    frame = Frame(margin, margin + FOOTER_HEIGHT, *frame_size(paper, landscape=landscape, margin=margin), 0, 0, 0, 0)
    page = PageTemplate(frames=[frame], onPage=lambda canvas, _: _footer(canvas, title, warning, margin, size[0]))
    about = {"title": drawable(title), "author": "", "subject": "", "creator": "boardgen", "printScaling": "None"}
    document = BaseDocTemplate(buffer, pagesize=size, pageTemplates=[page], initialFontName=REGULAR, **about)
    document.build(list(story))
    return buffer.getvalue()


def page_count(story: Sequence[Flowable], paper: str) -> int:
    """How many `document_bytes` would give."""
    document = BaseDocTemplate(None, pageTemplates=[PageTemplate(frames=[Frame(0, 0, *frame_size(paper), 0, 0, 0, 0)])])
    document.build(list(story), canvasmaker=Draft)
    return document.page


def _footer(canvas: Canvas, title: str, warning: str, margin: float, page_width: float) -> None:
    """The small-parts warning, the title and the page number, in the `FOOTER_HEIGHT` above the bottom margin."""
    left, right, baseline = margin, page_width - margin, margin + 0.4 * mm
    number = f"· {canvas.getPageNumber()}"
    room = right - left - text_width(number, _FOOTER_SIZE) - 4 * mm
    size = _FOOTER_SIZE * min(room / max(text_width(warning, _FOOTER_SIZE, BOLD), 1), 1)
    short = shortened(title, room - text_width(warning, size, BOLD), _FOOTER_SIZE)
    canvas.saveState()
    canvas.setStrokeColor(RULE)
    canvas.setLineWidth(0.5)
    canvas.line(left, margin + 3.6 * mm, right, margin + 3.6 * mm)
    canvas.setFillColor(INK)
    draw_text(canvas, warning, left, baseline, size, BOLD)
    canvas.setFillColor(MUTED)
    draw_text(canvas, short, right - text_width(f"{short} {number}", _FOOTER_SIZE), baseline, _FOOTER_SIZE)
    draw_text(canvas, number, right, baseline, _FOOTER_SIZE, anchor="end")
    canvas.restoreState()


def page_images(pdf: Path | bytes, dpi: float = 100) -> list[Image]:
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(scale=dpi / 72).to_pil().convert("RGB") for page in document]


def page_texts(pdf: Path | bytes) -> list[str]:
    """Each page's text as a reader would copy it, with single spaces."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]
