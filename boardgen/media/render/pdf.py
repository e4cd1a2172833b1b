"""Page furniture for every PDF: embedded fonts, house styles, safe text, the footer and repeatable bytes."""

import functools
import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from reportlab import rl_config
from reportlab.lib import colors, pagesizes
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Paragraph, Table, TableStyle

from boardgen.core.errors import InputError
from boardgen.theme.art import fonts
from boardgen.theme.art.fonts import BOLD, REGULAR, drawable, visual
from boardgen.theme.words.fitting import cut_names, cut_short, wrapped

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["BOLD", "REGULAR", "drawable", "mm", "visual"]

rl_config.useA85 = 0  # ASCII85 makes a file a quarter larger, and is slow in pure Python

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


def page_size(paper: str, *, landscape: bool = False) -> tuple[float, float]:
    """In points, for `a4` or `letter`."""
    width, height = _PAGE_SIZES[paper]
    return (height, width) if landscape else (width, height)


def frame_size(paper: str, *, landscape: bool = False) -> tuple[float, float]:
    """The room on a page of `document_bytes`."""
    width, height = page_size(paper, landscape=landscape)
    return width - 2 * MARGIN, height - 2 * MARGIN - FOOTER_HEIGHT


def register_fonts() -> None:
    """DejaVu, and the theme's font if one is in use."""
    _register_dejavu()
    if own := fonts.own_face():
        _register(own)


@functools.cache
def _register_dejavu() -> None:
    _register(fonts.dejavu(False))
    _register(fonts.dejavu(True))
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD, italic=REGULAR, boldItalic=BOLD)


def _register(face: fonts.Face) -> None:
    if face.name not in pdfmetrics.getRegisteredFontNames():
        try:
            font = TTFont(face.name, io.BytesIO(face.data))
        except TTFError as error:
            raise InputError(f"theme.font: it cannot be put in a PDF: {error}.\n    Choose another font.") from error
        font.face.name = face.name.encode()  # or ReportLab would take two fonts of one name for the same
        pdfmetrics.registerFont(font)


def style(name: str) -> ParagraphStyle:
    """`title`, `subtitle`, `heading`, `subheading`, `body`, `bullet`, `cell`, `small` or `caption`."""
    register_fonts()
    return _style(name)


@functools.cache
def _style(name: str) -> ParagraphStyle:
    size, settings = {
        "title": (22, {"fontName": BOLD, "textColor": ACCENT, "spaceAfter": 4}),
        "subtitle": (11, {"textColor": MUTED, "spaceAfter": 8}),
        "heading": (13, {"fontName": BOLD, "textColor": ACCENT, "spaceBefore": 10, "spaceAfter": 4, "keepWithNext": 1}),
        "subheading": (10, {"fontName": BOLD, "spaceBefore": 6, "spaceAfter": 2, "keepWithNext": 1}),
        "body": (9, {"spaceAfter": 4}),
        "bullet": (9, {"spaceAfter": 2, "leftIndent": 12}),
        "cell": (8.5, {}),
        "small": (7.5, {"textColor": MUTED}),
        "caption": (8, {"alignment": TA_CENTER}),
    }[name]
    common = {"fontName": REGULAR, "bulletFontName": BOLD, "bulletFontSize": size, "textColor": INK}
    return ParagraphStyle(name, fontSize=size, leading=size * 1.28, **(common | settings))


def safe(text: object, *, display: bool = False) -> str:
    """Any text, made ready to stand inside a Paragraph's markup. A title or a name is `display`."""
    return fonts.markup(visual(str(text)), display=display)


def paragraph(text: object, style_name: str = "body") -> Paragraph:
    """Plain text, exactly as typed. It flows over pages unless it is in a table."""
    made = _TwoWayParagraph if fonts.is_right_to_left(str(text)) else Paragraph
    flowable = made(
        safe(text, display=style_name == "title"), style(style_name), "•" * (style_name == "bullet") or None
    )
    flowable.typed = str(text)
    return flowable


class _TwoWayParagraph(Paragraph):
    """Text with Hebrew or Arabic in it has to be broken into lines first, and only then put in order."""

    typed = ""

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if self.typed:
            face = {"bold": self.style.fontName == BOLD, "display": self.style.name == "title"}
            lines = wrapped(self.typed, width - self.style.leftIndent, self.style.fontSize, **face)
            source = "<br/>".join(safe(line, display=face["display"]) for line in lines)
            self.frags = Paragraph(source, self.style).frags
        return super().wrap(width, height)


def markup(source: str, style_name: str = "body") -> Paragraph:
    """Our own markup. Whatever a maker wrote must have gone through `safe`."""
    return Paragraph(source, style(style_name), bulletText="•" if style_name == "bullet" else None)


def text_width(text: str, size: float, font: str = REGULAR, *, display: bool = False) -> float:
    return size * fonts.advance(visual(text), bold=font == BOLD, display=display)


def shortened(text: str, width: float, size: float, font: str = REGULAR) -> str:
    """Drawable text that fits a width, with an ellipsis if it had to be cut."""
    return cut_short(text, lambda cut: text_width(cut, size, font) <= width)


def shortened_names(names: Sequence[str], width: float, size: float, font: str = REGULAR) -> list[str]:
    """The same for all the players' names, which stay different."""
    return cut_names(names, lambda cut: text_width(cut, size, font) <= width)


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
    x -= text_width(text, size, font, display=display) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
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

    commands: list[tuple[Any, ...]] = [("LINEBELOW", (0, 0), (-1, -1), 0.4, RULE)]
    if header:
        commands += [("BACKGROUND", (0, 0), (-1, 0), TINT), ("LINEBELOW", (0, 0), (-1, 0), 0.8, ACCENT)]
    cells = [[cell(value, header and index == 0) for value in row] for index, row in enumerate(rows)]
    table = plain_table(cells, widths, padding=3, valign="MIDDLE", repeat_rows=int(header))
    table.setStyle(TableStyle(commands))
    return table


def plain_table(
    rows: Sequence[Sequence[object]],
    widths: Sequence[float] | None = None,
    *,
    padding: float = 0,
    valign: str = "TOP",
    repeat_rows: int = 0,
) -> Table:
    """Flowables in a grid with no lines. Unlike a bare Table, it names no font that is not embedded."""
    register_fonts()
    everywhere = ((0, 0), (-1, -1))
    commands = [
        ("FONTNAME", *everywhere, REGULAR),
        ("VALIGN", *everywhere, valign),
        *((f"{side}PADDING", *everywhere, padding) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
    ]
    return Table(rows, colWidths=widths, style=TableStyle(commands), repeatRows=repeat_rows, hAlign="LEFT")


@dataclass(frozen=True)
class Jpeg:
    """For `Canvas.drawImage`, which embeds it as it is. An ImageReader would be decoded, only to be given a name."""

    data: bytes

    def __str__(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def jpeg_fh(self) -> io.BytesIO:
        return io.BytesIO(self.data)


class Pages(Canvas):
    page_width: float


def new_canvas(target: Path | io.BytesIO, paper: str, title: str, *, landscape: bool = False) -> Pages:
    """For pages that are drawn by hand. Finish each with `draw_footer` and `showPage`, and the file with `save`."""
    register_fonts()
    canvas = Pages(
        str(target) if isinstance(target, Path) else target,
        pagesize=page_size(paper, landscape=landscape),
        invariant=True,
        pageCompression=True,
        initialFontName=REGULAR,
    )
    canvas.page_width = page_size(paper, landscape=landscape)[0]
    canvas.setTitle(drawable(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("boardgen")
    return canvas


def draw_footer(canvas: Pages, title: str, warning: str = SMALL_PARTS_WARNING, *, margin: float = MARGIN) -> None:
    """The small-parts warning, the title and the page number, in the `FOOTER_HEIGHT` above the bottom margin."""
    left, right = margin, canvas.page_width - margin
    number = f" · {canvas.getPageNumber()}"
    room = right - left - text_width(number, _FOOTER_SIZE) - 4 * mm
    size = min(_FOOTER_SIZE, _FOOTER_SIZE * room / max(text_width(warning, _FOOTER_SIZE, BOLD), 1))
    room -= text_width(warning, size, BOLD)
    canvas.saveState()
    canvas.setStrokeColor(RULE)
    canvas.setLineWidth(0.5)
    canvas.line(left, margin + 3.6 * mm, right, margin + 3.6 * mm)
    canvas.setFillColor(INK)
    draw_text(canvas, warning, left, margin + 0.4 * mm, size, BOLD)
    canvas.setFillColor(MUTED)
    short = shortened(title, room, _FOOTER_SIZE)
    x = right - text_width(f"{short} {number}", _FOOTER_SIZE)
    draw_text(canvas, short, x, margin + 0.4 * mm, _FOOTER_SIZE)
    draw_text(canvas, number, right, margin + 0.4 * mm, _FOOTER_SIZE, anchor="end")
    canvas.restoreState()


def document_bytes(
    story: Sequence[Flowable],
    *,
    paper: str,
    title: str,
    warning: str = SMALL_PARTS_WARNING,
    landscape: bool = False,
) -> bytes:
    """Flow a story over pages that have the footer."""
    buffer = io.BytesIO()
    width, height = frame_size(paper, landscape=landscape)
    frame = Frame(MARGIN, MARGIN + FOOTER_HEIGHT, width, height, 0, 0, 0, 0)
    size = page_size(paper, landscape=landscape)
    page = PageTemplate(frames=[frame], pagesize=size, onPage=lambda canvas, _: draw_footer(canvas, title, warning))
    document = BaseDocTemplate(
        buffer, pagesize=size, pageTemplates=[page], title=drawable(title), author="", subject="", creator="boardgen"
    )
    document.build(list(story), canvasmaker=lambda *_, **__: new_canvas(buffer, paper, title, landscape=landscape))
    return buffer.getvalue()


def page_images(pdf: Path | bytes, dpi: float = 100) -> list["Image"]:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(scale=dpi / 72).to_pil().convert("RGB") for page in document]


def page_texts(pdf: Path | bytes) -> list[str]:
    """Each page's text as a reader would copy it, with single spaces."""
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def page_count(pdf: Path | bytes) -> int:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)
