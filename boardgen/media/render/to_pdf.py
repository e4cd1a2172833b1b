"""Figures on a ReportLab canvas, as vectors."""

import functools
import io
import math
from collections.abc import Iterable

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from boardgen.media.render import pdf
from boardgen.media.render.figure import Figure, Label, Paint, Placed, path_of

_MARGIN = 7 * mm  # printers need 6
_TEXT_SIZE = 10  # text is set at this size and scaled, as some viewers mishandle tiny font sizes
_OPERATORS = {(True, True): "B*", (True, False): "f*", (False, True): "S", (False, False): "n"}


class FigureFlowable(Flowable):
    """A figure whose units are points, in a story."""

    def __init__(self, figure: Figure, align: str = "CENTER") -> None:
        super().__init__()
        self.figure = figure
        self.width, self.height, self.hAlign = figure.width, figure.height, align

    def draw(self) -> None:
        if not isinstance(self.canv, pdf.Draft):
            self.canv.addLiteral("1 J 1 j")  # round caps and joins
            _draw(self.canv, self.figure.at(-self.figure.bounds[0], -self.figure.bounds[1]))


def sheet_room(paper: str, *, landscape: bool = False) -> tuple[float, float]:
    """In millimetres, what a page of `sheets_pdf` holds."""
    width, height = pdf.frame_size(paper, landscape=landscape, margin=_MARGIN)
    return width / mm, height / mm


def sheets_pdf(sheets: Iterable[Figure], paper: str, title: str, warning: str, *, landscape: bool = False) -> bytes:
    """Figures in millimetres at their true size, each in the middle of a page."""
    width, height = sheet_room(paper, landscape=landscape)
    pages = [Figure.of([sheet.centred(width / 2, height / 2)], width, height) for sheet in sheets]
    story = [FigureFlowable(page.scaled(mm)) for page in pages]
    return pdf.document_bytes(story, paper=paper, title=title, warning=warning, landscape=landscape, margin=_MARGIN)


def png(figure: Figure, dpi: int = 72) -> bytes:
    """Of a figure in points. It goes by way of a PDF, which carries its fonts and so looks the same on any machine."""
    canvas, image = Canvas(None, pagesize=(figure.width, figure.height)), io.BytesIO()
    FigureFlowable(figure).drawOn(canvas, 0, 0)
    pdf.page_images(canvas.getpdfdata(), dpi)[0].save(image, "PNG", dpi=(dpi, dpi), compress_level=3)
    return image.getvalue()


def _draw(canvas: Canvas, placed: Placed) -> None:
    """In PDF's own operators, so that a path is worked out once, however often its picture is drawn."""
    figure = placed.figure
    canvas.addLiteral(f"q {_matrix(placed.x, placed.y, placed.scale, placed.degrees)}")
    if figure.clipped:
        canvas.addLiteral(f"{figure.bounds[0]:g} {figure.bounds[1]:g} {figure.width:g} {figure.height:g} re W n")
    for item in figure.items:
        if isinstance(item, Paint):
            canvas.addLiteral(_painted(item))
        elif isinstance(item, Label):
            canvas.addLiteral(f"q {_matrix(item.x, item.baseline, item.size / _TEXT_SIZE)} {_rgb(item.fill)} rg")
            font = pdf.BOLD if item.bold else pdf.REGULAR
            pdf.draw_text(canvas, item.text, 0, 0, _TEXT_SIZE, font, anchor=item.anchor, display=item.display)
            canvas.addLiteral("Q")
        else:
            _draw(canvas, item)
    canvas.addLiteral("Q")


def _matrix(x: float, y: float, scale: float, degrees: float = 0) -> str:
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return f"{cos:.6f} {sin:.6f} {-sin:.6f} {cos:.6f} {x:.4f} {y:.4f} cm"


@functools.cache
def _rgb(colour: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(colour[1:]))


def _painted(paint: Paint) -> str:
    path = path_of(paint, "%g %g m", "%g %g l", "h")
    fill = f"{_rgb(paint.fill)} rg " if paint.fill else ""
    stroke = f"{_rgb(paint.stroke)} RG " if paint.stroke else ""
    dash = " ".join(f"{length:.4f}" for length in paint.dash)
    operator = _OPERATORS[bool(fill), bool(stroke)]
    return f"{fill}{stroke}{paint.width:.4f} w [{dash}] 0 d {path} {operator}" if path else ""
