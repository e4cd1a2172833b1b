"""What the pages are made of: words, frames, pictures and plans. Lengths are points, and y runs up."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from boardgen.core.board import Cell
from boardgen.media.lego.catalogue import STUD, STUD_RADIUS
from boardgen.media.lego.instructions.photos import NEW_PARTS, Photo
from boardgen.media.lego.model import Brick, Entry, Instance, Model, Pose, Step, bounds_of
from boardgen.media.lego.site import Plot
from boardgen.media.render import pdf
from boardgen.media.render.figure import lightness, mixed

_CORNER = 5

_ACCENT = colors.Color(*(channel / 255 for channel in NEW_PARTS))
_RULER = 17  # points, for the counts
_LARGEST_STUD = 14
_PALING = 0.5
_LABELLED_FROM = 8  # studs in a part, from which counting them is a chore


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


def show(photo: Photo, canvas: Canvas, width: float, height: float, *, x: float = 0, y: float = 0) -> None:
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


class _Paper(NamedTuple):
    """Where a window on the board lies on the page."""

    window: Plot
    stud: float
    top: float

    def at(self, x: float, y: float) -> tuple[float, float]:
        return _RULER + (x - self.window.x) * self.stud, self.top - (self.window.y + self.window.depth - y) * self.stud

    def within(self, x: float, y: float) -> tuple[float, float]:
        west, south, width, depth = self.window
        return self.at(min(max(x, west), west + width), min(max(y, south), south + depth))


class Plans:
    """Steps seen from above, with the studs counted along two edges, or for a piece the name of its space.

    Each is drawn once, and later ones reuse it.
    """

    def __init__(self, model: Model, stands: Mapping[Cell, Pose]) -> None:
        self._steps = model.steps
        self._cells = {pose.position[:2]: cell for cell, pose in stands.items()}
        self._site = Plot.under(model.steps[0].bricks)
        self._plots = [Plot.under(step.bricks) for step in model.steps]
        self._windows = {
            section: Plot.under(brick for step in model.steps if step.section == section for brick in step.bricks)
            for section in {step.section for step in model.steps} - {None}
        }

    def draw(self, index: int, canvas: Canvas, width: float, height: float) -> None:
        """At the top of a box whose bottom left corner is the origin."""
        step = self._steps[index]
        window = self._windows.get(step.section, self._site)
        stud = min((width - _RULER) / window.width, (height - _RULER) / window.depth, _LARGEST_STUD)
        paper = _Paper(window, stud, height - _RULER)
        canvas.saveState()
        canvas.translate(*paper.at(0, 0))
        canvas.scale(stud / STUD, stud / STUD)
        self._parts(canvas, index, window)
        canvas.restoreState()
        if all(isinstance(entry, Instance) and entry.model.piece for entry in step.entries):
            for x, y, _ in (entry.pose.position for entry in step.entries):
                across, up = paper.at(x / STUD, y / STUD - 1)
                chip(canvas, str(self._cells[x, y]), across, up - 4, min(7.5, 0.75 * stud))
            return
        for entry in step.entries:
            if isinstance(entry, Brick) and entry.part.area >= _LABELLED_FROM:
                chip(canvas, f"{entry.part.width}×{entry.part.length}", *paper.at(*_footprint(entry).middle), 6.5)
        if index:
            before = self._steps[index - 1]
            carries_on = before.note == step.note and before.section == step.section
            self._counts(canvas, paper, step, before.entries * carries_on)

    def _counts(self, canvas: Canvas, paper: _Paper, step: Step, earlier: Sequence[Entry]) -> None:
        """From edge to edge of the baseplates. Where a step carries on from the last, a short count leads from that."""
        plots = list(map(_footprint, step.entries))
        # How far each guide runs from its count: to the nearest part that it is for.
        columns: dict[int, int] = {}
        rows: dict[int, int] = {}
        for x, y, width, depth in plots:
            columns |= {edge: max(columns.get(edge, 0), y + depth) for edge in (x, x + width)}
            rows |= {edge: min(rows.get(edge, x), x) for edge in (y, y + depth)}
        if above := [(plot.y, plot.x) for plot in map(_footprint, earlier) if plot.y > max(rows)]:
            rows |= dict([min(above)])
        left, top = _RULER, paper.top
        canvas.setStrokeColor(_ACCENT)
        canvas.setLineWidth(0.35)
        canvas.setDash([1, 2])
        canvas.lines([(paper.at(x, y)[0], top + _RULER - 4, *paper.at(x, y)) for x, y in columns.items()])
        canvas.lines([(4, paper.at(x, y)[1], *paper.at(x, y)) for y, x in rows.items()])
        canvas.setDash([])
        for low, high in pairwise(sorted({0, *columns, self._site.width})):
            start, end = ((paper.within(edge, 0)[0], top + 8) for edge in (low, high))
            _count(canvas, high - low, start, end)
        for low, high in pairwise(sorted({0, *rows, self._site.depth})):
            start, end = ((left - 8, paper.within(0, edge)[1]) for edge in (low, high))
            _count(canvas, high - low, start, end)

    def _parts(self, canvas: Canvas, index: int, window: Plot) -> None:
        box = [STUD * studs for studs in window]
        edge = canvas.beginPath()
        edge.rect(*box)
        canvas.saveState()
        canvas.clipPath(edge, stroke=0)
        for earlier in range(index):
            if self._plots[earlier].meets(window):
                self._layer(canvas, earlier)
        canvas.setFillColor(colors.white, alpha=_PALING)
        canvas.rect(*box, stroke=0, fill=1)
        canvas.restoreState()
        self._layer(canvas, index)
        canvas.setStrokeColor(_ACCENT)
        canvas.setLineWidth(2.4)
        for entry in self._steps[index].entries if index else ():
            (west, south, _), (east, north, _) = bounds_of(_lowest(entry))
            canvas.rect(west, south, east - west, north - south)

    def _layer(self, canvas: Canvas, index: int) -> None:
        name = f"step{index}"
        if not canvas.hasForm(name):
            canvas.beginForm(name, 0, 0, self._site.width * STUD, self._site.depth * STUD)
            _from_above(canvas, self._steps[index].bricks)
            canvas.endForm()
        canvas.doForm(name)


def _lowest(entry: Entry) -> list[Brick]:
    return [brick for brick in entry.bricks if brick.pose.position[2] == entry.pose.position[2]]


def _footprint(entry: Entry) -> Plot:
    return Plot.under(_lowest(entry))


def _from_above(canvas: Canvas, bricks: Sequence[Brick]) -> None:
    canvas.setLineCap(1)
    for brick in bricks:
        (west, south, _), (east, north, _) = brick.body
        code = brick.colour.hex
        towards = "#FFFFFF" if lightness(code) < 0.3 else "#000000"
        canvas.setFillColor(colors.HexColor(code))
        canvas.setStrokeColor(colors.HexColor(mixed(code, towards, 0.6)))
        canvas.setLineWidth(1.5)
        canvas.setDash([])
        square = brick.part.shape in ("block", "baseplate")
        canvas.roundRect(west, south, east - west, north - south, 1 if square else (east - west) / 2, fill=1)
        # A row of studs is one line of round dots.
        canvas.setStrokeColor(colors.HexColor(mixed(code, towards, 0.2)))
        canvas.setLineWidth(2 * STUD_RADIUS)
        canvas.setDash([0.01, STUD - 0.01])
        if brick.part.top == "one stud":
            x, y, _ = brick.pose.position
            canvas.line(x, y, x + 1, y)
        elif brick.part.top == "studs":
            canvas.lines([(west + STUD / 2, y, east, y) for y in range(round(south) + STUD // 2, round(north), STUD)])


def _count(canvas: Canvas, studs: int, start: tuple[float, float], end: tuple[float, float]) -> None:
    if room := math.dist(start, end):
        canvas.setStrokeColor(pdf.MUTED)
        canvas.setLineWidth(0.5)
        canvas.line(*start, *end)
        chip(canvas, str(studs), (start[0] + end[0]) / 2, (start[1] + end[1]) / 2, min(8.5, 0.8 * room))
