"""What the pages are made of: pictures, and parts with their counts. Lengths are points, and y runs up."""

import io
from collections.abc import Callable, Mapping
from typing import Any

from reportlab.lib import colors
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from boardgen.media.lego.instructions import photos
from boardgen.media.lego.instructions.photos import Photo
from boardgen.media.lego.model import Lot, Model
from boardgen.media.render import pdf

Counts = Mapping[Lot | Model, int]

_ICON_SHAPE = 0.6  # height over width
_CORNER = 5
_LABEL_SIZE = 6.5


class Panel(Flowable):
    """A box in a story that draws itself, from its bottom left corner."""

    def __init__(self, width: float, height: float, paint: Callable[[Canvas], None]) -> None:
        super().__init__()
        self.width, self.height, self._paint = width, height, paint

    def draw(self) -> None:
        self._paint(self.canv)


class _Jpeg(ImageReader):
    """ReportLab decodes every picture just to name it. This hands it the JPEG's own bytes for that."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._jpeg, self._dataA = data, None

    def getRGBData(self) -> bytes:
        return self._jpeg


def write(
    canvas: Canvas, text: str, x: float, y: float, size: float, room: float, *,
    bold: bool = False, colour: Any = pdf.INK, centred: bool = False,
) -> None:  # fmt: skip
    """One line, made smaller where it would not fit the room."""
    font = pdf.BOLD if bold else pdf.REGULAR
    canvas.setFont(font, size * min(1, room / max(pdf.text_width(text, size, font), 1)))
    canvas.setFillColor(colour)
    (canvas.drawCentredString if centred else canvas.drawString)(x, y, pdf.visual(text))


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
    canvas.drawImage(_Jpeg(photo.jpeg), left, bottom, across * scale, down * scale)
    for text, from_left, from_top in photo.labels:
        middle, level = left + from_left * scale, bottom + (down - from_top) * scale
        room = pdf.text_width(text, _LABEL_SIZE, pdf.BOLD) + 5
        canvas.setFillColor(colors.white)
        canvas.roundRect(middle - room / 2, level - 4.5, room, 9, 3, stroke=0, fill=1)
        write(canvas, text, middle, level - 2.3, _LABEL_SIZE, room, bold=True, centred=True)


class Icons:
    """Draws each part or sub-model once, however often it is listed."""

    def __init__(self, model: Model) -> None:
        subjects: list[Lot | Model] = [*model.inventory, *model.sub_models]
        self._photos = {subject: photos.icon(subject) for subject in subjects}

    @staticmethod
    def height(width: float, size: float) -> float:
        return width * _ICON_SHAPE + 3.9 * size

    def listed(
        self, canvas: Canvas, subject: Lot | Model, count: int, x: float, top: float, width: float, size: float
    ) -> None:
        """A picture, over its count, its name and its colour."""
        bottom = top - width * _ICON_SHAPE
        show(canvas, self._photos[subject], x, bottom, width, top - bottom)
        name, detail = (subject.title, "") if isinstance(subject, Model) else (subject.part.name, subject.colour.name)
        middle, room = x + width / 2, width - 2
        write(canvas, f"{count}×", middle, bottom - 1.1 * size, 1.35 * size, room, bold=True, centred=True)
        write(canvas, name, middle, bottom - 2.3 * size, size, room, centred=True)
        write(canvas, detail, middle, bottom - 3.4 * size, size, room, colour=pdf.MUTED, centred=True)
