"""What the pages are made of: words, frames and pictures. Lengths are points, and y runs up."""

from collections.abc import Callable
from typing import Any

from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from boardgen.media.lego.instructions.photos import Photo
from boardgen.media.render import pdf

_CORNER = 5


class Panel(Flowable):
    """A box in a story. Each painter draws from a bottom left corner, `pitch` to the right of the one before."""

    def __init__(self, width: float, height: float, *painters: Callable[[Canvas], None], pitch: float = 0) -> None:
        super().__init__()
        self.width, self.height, self._painters, self._pitch = width, height, painters, pitch

    def draw(self) -> None:
        for index, paint in enumerate(self._painters):
            self.canv.saveState()
            self.canv.translate(index * self._pitch, 0)
            paint(self.canv)
            self.canv.restoreState()


def write(
    canvas: Canvas, text: str, x: float, y: float, size: float, room: float, *,
    bold: bool = False, colour: Any = pdf.INK, centred: bool = False, display: bool = False,
) -> None:  # fmt: skip
    """One line, made smaller where it would not fit the room."""
    font = pdf.BOLD if bold else pdf.REGULAR
    canvas.setFillColor(colour)
    size *= min(1, room / max(pdf.text_width(text, size, font, display=display), 1))
    pdf.draw_text(canvas, text, x, y, size, font, anchor="middle" if centred else "start", display=display)


def frame(canvas: Canvas, x: float, y: float, width: float, height: float, fill: Any = None) -> None:
    canvas.setStrokeColor(pdf.RULE)
    canvas.setLineWidth(0.8)
    canvas.setFillColor(fill or colors.white)
    canvas.roundRect(x, y, width, height, _CORNER, fill=fill is not None)


def show(canvas: Canvas, photo: Photo, x: float, y: float, width: float, height: float) -> None:
    """As large as fits the box, in its middle."""
    scale = min(width / photo.room[0], height / photo.room[1])
    across, down = (side * scale for side in photo.size)
    canvas.drawImage(pdf.Jpeg(photo.jpeg), x + (width - across) / 2, y + (height - down) / 2, across, down)


def chip(
    canvas: Canvas, text: str, x: float, y: float, size: float, fill: Any = colors.white, ink: Any = pdf.INK
) -> None:
    """A few characters on a small card, centred on a point."""
    room = pdf.text_width(text, size, pdf.BOLD) + 0.6 * size
    canvas.setFillColor(fill)
    canvas.roundRect(x - room / 2, y - 0.68 * size, room, 1.36 * size, 0.4 * size, stroke=0, fill=1)
    write(canvas, text, x, y - 0.36 * size, size, room, bold=True, colour=ink, centred=True)
