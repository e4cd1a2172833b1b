"""Flat steps seen from above, with the studs counted along two edges. Each is drawn once, and later ones reuse it."""

from collections.abc import Sequence
from itertools import pairwise

from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas

from boardgen.media.lego.catalogue import STUD, STUD_RADIUS, Shape, Top
from boardgen.media.lego.instructions.drawing import chip
from boardgen.media.lego.instructions.photos import NEW_PARTS
from boardgen.media.lego.model import Brick, Model
from boardgen.media.lego.paving import Plot
from boardgen.media.render import pdf
from boardgen.media.render.figure import lightness, mixed

_ACCENT = colors.Color(*(channel / 255 for channel in NEW_PARTS))
_RULER = 17  # points, for the counts
_LARGEST_STUD = 14
_PALING = 0.5
_LABELLED_FROM = 8  # studs in a part, from which counting them is a chore


class Plans:
    def __init__(self, model: Model) -> None:
        self._steps = model.steps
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
        left, top = _RULER, height - _RULER
        new = [Plot.under([brick]) for brick in step.bricks]

        def across(x: float) -> float:
            return left + (x - window.x) * stud

        def up(y: float) -> float:
            return top - (window.y + window.depth - y) * stud

        canvas.saveState()
        canvas.translate(across(0), up(0))
        canvas.scale(stud / STUD, stud / STUD)
        self._parts(canvas, index, window)
        canvas.restoreState()
        for brick, plot in zip(step.bricks, new, strict=True):
            if brick.part.area >= _LABELLED_FROM:
                chip(canvas, f"{brick.part.width}×{brick.part.length}", across(plot.middle[0]), up(plot.middle[1]), 6.5)
        if index:
            north = self._site.depth
            columns = sorted({0, *(edge for plot in new for edge in (plot.x, plot.x + plot.width))})
            rows = sorted({north, *(edge for plot in new for edge in (plot.y, plot.y + plot.depth))})
            # A guide runs from each count to the nearest part that it is for.
            for x in columns[1:]:
                reach = max(plot.y + plot.depth for plot in new if x in (plot.x, plot.x + plot.width))
                _guide(canvas, across(x), top + _RULER - 4, across(x), up(reach))
            for y in rows[:-1]:
                reach = min(plot.x for plot in new if y in (plot.y, plot.y + plot.depth))
                _guide(canvas, 4, up(y), across(reach), up(y))
            for low, high in pairwise(columns):
                _count(canvas, high - low, (max(across(low), left), top + 8), (across(high), top + 8), stud)
            for low, high in pairwise(rows):
                _count(canvas, high - low, (left - 8, up(low)), (left - 8, min(up(high), top)), stud)

    def _parts(self, canvas: Canvas, index: int, window: Plot) -> None:
        box = [STUD * each for each in window]
        edge = canvas.beginPath()
        edge.rect(*box)
        canvas.saveState()
        canvas.clipPath(edge, stroke=0)
        for earlier in range(index):
            if _meet(self._plots[earlier], window):
                self._layer(canvas, earlier)
        canvas.setFillColor(colors.white, alpha=_PALING)
        canvas.rect(*box, stroke=0, fill=1)
        canvas.restoreState()
        self._layer(canvas, index)
        canvas.setStrokeColor(_ACCENT)
        canvas.setLineWidth(2.4)
        for brick in self._steps[index].bricks if index else ():
            canvas.rect(*(STUD * each for each in Plot.under([brick])))

    def _layer(self, canvas: Canvas, index: int) -> None:
        name = f"step{index}"
        if not canvas.hasForm(name):
            canvas.beginForm(name, 0, 0, self._site.width * STUD, self._site.depth * STUD)
            _from_above(canvas, self._steps[index].bricks)
            canvas.endForm()
        canvas.doForm(name)


def _meet(one: Plot, other: Plot) -> bool:
    return other.x - one.width < one.x < other.x + other.width and other.y - one.depth < one.y < other.y + other.depth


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
        square = brick.part.shape in (Shape.BLOCK, Shape.BASEPLATE)
        canvas.roundRect(west, south, east - west, north - south, 1 if square else (east - west) / 2, fill=1)
        # A row of studs is one line of round dots.
        canvas.setStrokeColor(colors.HexColor(mixed(code, towards, 0.2)))
        canvas.setLineWidth(2 * STUD_RADIUS)
        canvas.setDash([0.01, STUD - 0.01])
        if brick.part.top is Top.ONE_STUD:
            x, y, _ = brick.pose.position
            canvas.line(x, y, x + 1, y)
        elif brick.part.top is Top.STUDS:
            canvas.lines([(west + STUD / 2, y, east, y) for y in range(round(south) + STUD // 2, round(north), STUD)])


def _guide(canvas: Canvas, x0: float, y0: float, x1: float, y1: float) -> None:
    canvas.setStrokeColor(_ACCENT)
    canvas.setLineWidth(0.35)
    canvas.setDash([1, 2])
    canvas.line(x0, y0, x1, y1)
    canvas.setDash([])


def _count(canvas: Canvas, studs: int, start: tuple[float, float], end: tuple[float, float], stud: float) -> None:
    canvas.setStrokeColor(pdf.MUTED)
    canvas.setLineWidth(0.5)
    canvas.line(*start, *end)
    chip(canvas, str(studs), (start[0] + end[0]) / 2, (start[1] + end[1]) / 2, min(8.5, 0.8 * stud * studs))
