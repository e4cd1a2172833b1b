"""What the pages are made of: pictures, and parts with their counts. Lengths are points, and y runs up."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from boardgen.media.lego.instructions import photos
from boardgen.media.lego.instructions.photos import Photo
from boardgen.media.lego.model import Lot, Model
from boardgen.media.render import pdf
from boardgen.theme.words.fitting import wrapped
from boardgen.theme.words.phrases import Translator

Counts = Mapping[Lot | Model, int]

_ICON_SHAPE = 0.6  # height over width
_CORNER = 5


class Panel(Flowable):
    """A box in a story that draws itself, from its bottom left corner."""

    def __init__(self, width: float, height: float, paint: Callable[[Canvas], None]) -> None:
        super().__init__()
        self.width, self.height, self._paint = width, height, paint

    def draw(self) -> None:
        self._paint(self.canv)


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
    across, down = photo.size
    scale = min(width / across, height / down)
    left, bottom = x + (width - across * scale) / 2, y + (height - down * scale) / 2
    canvas.drawImage(pdf.Jpeg(photo.jpeg), left, bottom, across * scale, down * scale)


def chip(
    canvas: Canvas, text: str, x: float, y: float, size: float, fill: Any = colors.white, ink: Any = pdf.INK
) -> None:
    """A few characters on a small card, centred on a point."""
    room = pdf.text_width(text, size, pdf.BOLD) + 0.6 * size
    canvas.setFillColor(fill)
    canvas.roundRect(x - room / 2, y - 0.68 * size, room, 1.36 * size, 0.4 * size, stroke=0, fill=1)
    write(canvas, text, x, y - 0.36 * size, size, room, bold=True, colour=ink, centred=True)


class Icons:
    """Draws each part or sub-model once, however often it is listed."""

    def __init__(self, words: Translator) -> None:
        self.words = words
        self._photo = cache(photos.icon)

    @staticmethod
    def height(width: float, size: float) -> float:
        return width * _ICON_SHAPE + 3.9 * size

    def listed(
        self, canvas: Canvas, subject: Lot | Model, count: int, x: float, top: float, width: float, size: float
    ) -> None:
        """A picture, over its count, its name and its colour."""
        bottom = top - width * _ICON_SHAPE
        show(canvas, self._photo(subject), x, bottom, width, top - bottom)
        middle, room = x + width / 2, width - 2
        if isinstance(subject, Model):
            name, *rest = wrapped(self.words.plain(subject.title), room, size) or [""]
            detail = " ".join(rest)
        else:
            name, detail = self.words.plain(subject.part.words), self.words.plain(subject.wanted.colour.words)
        ink = pdf.INK if isinstance(subject, Model) else pdf.MUTED
        write(canvas, f"{count}×", middle, bottom - 1.1 * size, 1.35 * size, room, bold=True, centred=True)
        write(canvas, name, middle, bottom - 2.3 * size, size, room, centred=True)
        write(canvas, detail, middle, bottom - 3.4 * size, size, room, colour=ink, centred=True)
