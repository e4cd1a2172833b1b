"""Figures on a ReportLab canvas, as vectors."""

import io
from collections.abc import Iterable

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from boardgen.media.render import pdf
from boardgen.media.render.figure import Figure, Label, Paint

_MARGIN, _FOOTER = 7.0, 6.0  # millimetres; printers need a margin of 6
_ROUND = 1  # PDF's number for round caps and joins
_TEXT_SIZE = 10  # text is set at this size and scaled, as some viewers mishandle tiny font sizes
_OPERATORS = {(True, True): "B*", (True, False): "f*", (False, True): "S", (False, False): "n"}


def paint(canvas: Canvas, figure: Figure, x: float = 0, y: float = 0) -> None:
    """Draw a figure with its bottom left corner at a point."""
    canvas.saveState()
    canvas.translate(x - figure.bounds[0], y - figure.bounds[1])
    canvas.setLineCap(_ROUND)
    canvas.setLineJoin(_ROUND)
    _draw(canvas, figure)
    canvas.restoreState()


def sheet_room(paper: str, *, landscape: bool = False) -> tuple[float, float]:
    """In millimetres, what a page of `sheets_pdf` holds."""
    width, height = pdf.page_size(paper, landscape=landscape)
    return width / mm - 2 * _MARGIN, height / mm - 2 * _MARGIN - _FOOTER


def sheets_pdf(sheets: Iterable[Figure], paper: str, title: str, warning: str, *, landscape: bool = False) -> bytes:
    """Figures in millimetres at their true size, each in the middle of a page."""
    buffer = io.BytesIO()
    canvas = pdf.new_canvas(buffer, paper, title, landscape=landscape)
    width, height = sheet_room(paper, landscape=landscape)
    for sheet in sheets:
        left, bottom = _MARGIN + (width - sheet.width) / 2, _MARGIN + _FOOTER + (height - sheet.height) / 2
        paint(canvas, sheet.scaled(mm), left * mm, bottom * mm)
        pdf.draw_footer(canvas, title, warning, margin=_MARGIN * mm)
        canvas.showPage()
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.save()
    return buffer.getvalue()


def _draw(canvas: Canvas, figure: Figure) -> None:
    for item in figure.items:
        if isinstance(item, Paint):
            canvas.addLiteral(_painted(item))
        elif isinstance(item, Label):
            _write(canvas, item)
        else:
            canvas.saveState()
            canvas.translate(item.x, item.y)
            canvas.rotate(item.degrees)
            canvas.scale(item.scale, item.scale)
            if item.figure.clipped:
                left, bottom, _, _ = item.figure.bounds
                canvas.addLiteral(f"{left:g} {bottom:g} {item.figure.width:g} {item.figure.height:g} re W n")
            _draw(canvas, item.figure)
            canvas.restoreState()


def _painted(item: Paint) -> str:
    """PDF's own operators: a path is written out once, however often its picture is drawn."""
    path = item.path("%g %g m", "%g %g l", "h")
    if not path:
        return ""
    fill = f"{_channels(item.fill)} rg " if item.fill else ""
    dash = " ".join(f"{length:.4f}" for length in item.dash)
    stroke = f"{_channels(item.stroke)} RG {item.width:.4f} w [{dash}] 0 d " if item.stroke else ""
    return f"{fill}{stroke}{path} {_OPERATORS[bool(fill), bool(stroke)]}"


def _channels(colour: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(colour[1:]))


def _write(canvas: Canvas, label: Label) -> None:
    canvas.saveState()
    canvas.translate(label.x, label.baseline)
    canvas.scale(label.size / _TEXT_SIZE, label.size / _TEXT_SIZE)
    canvas.setFillColor(HexColor(label.fill))
    font = pdf.BOLD if label.bold else pdf.REGULAR
    pdf.draw_text(canvas, label.text, 0, 0, _TEXT_SIZE, font, anchor=label.anchor, display=label.display)
    canvas.restoreState()


class FigureFlowable(Flowable):
    """A figure whose units are points, in a story."""

    def __init__(self, figure: Figure, align: str = "CENTER") -> None:
        super().__init__()
        self.figure = figure
        self.width, self.height, self.hAlign = figure.width, figure.height, align

    def draw(self) -> None:
        paint(self.canv, self.figure)
