"""Bold text as outlines. A height is that of a capital; 5 mm keeps every stroke printable."""

import functools
from dataclasses import dataclass

import shapely
from fontTools.pens.basePen import BasePen

from boardgen.theme.art import fonts
from boardgen.theme.art.shapes import NOTHING, Point, Shape, curve, moved, scaled, union

_CAP_HEIGHT = 1493  # of DejaVu Sans Bold, in font units
_TRACKING = 0.06  # of the height, so that the wall between two sunk letters can be printed
_CURVE_SEGMENTS = 4
_TOLERANCE = 6  # font units


@dataclass(frozen=True)
class Letter:
    character: str
    x: float
    """Where its glyph's origin is, on a line that is centred on x = 0."""


class _ContourPen(BasePen):
    def __init__(self, glyph_set: object) -> None:
        super().__init__(glyph_set)
        self.contours: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.contours.append([point])

    def _lineTo(self, point: Point) -> None:
        self.contours[-1].append(point)

    def _curveToOne(self, *controls: Point) -> None:
        self.contours[-1] += curve(self.contours[-1][-1], *controls, segments=_CURVE_SEGMENTS)[1:]

    _qCurveToOne = _curveToOne


@functools.cache
def _unit_glyph(character: str) -> tuple[Shape, float]:
    """A glyph's outline and advance, at a height of 1."""
    glyphs = fonts.font(fonts.BOLD).getGlyphSet()
    source = glyphs[fonts.glyph_names(fonts.BOLD)[ord(character)]]
    pen = _ContourPen(glyphs)
    source.draw(pen)
    rings = [shapely.LinearRing(points) for points in pen.contours if len(set(points)) > 2]
    # Largest first, so that a hole is cut from its outline and an island in that hole is put back.
    areas = sorted(((shapely.Polygon(ring).buffer(0), ring.is_ccw) for ring in rings), key=lambda each: -each[0].area)
    shape = NOTHING
    for area, anticlockwise in areas:
        is_hole = anticlockwise and shape.contains(area.representative_point())
        shape = shape - area if is_hole else union(shape, area)
    advance = source.width / _CAP_HEIGHT
    return scaled(shape.simplify(_TOLERANCE), 1 / _CAP_HEIGHT), advance + _TRACKING if advance else 0


@functools.lru_cache(maxsize=4096)
def glyph(character: str, height: float) -> Shape:
    """One drawable character, with its origin on the baseline at its left. A space is empty."""
    return scaled(_unit_glyph(character)[0], height)


def text_width(text: str, height: float) -> float:
    return height * sum(_unit_glyph(each)[1] for each in fonts.visual(text))


def letters(text: str, height: float) -> list[Letter]:
    """Where each visible glyph of a line goes, so that a solid can be made once for each character."""
    placed = []
    x = (_TRACKING * height - text_width(text, height)) / 2
    for each in fonts.visual(text):
        shape, advance = _unit_glyph(each)
        if not shape.is_empty:
            placed.append(Letter(each, x))
        x += advance * height
    return placed


def text_outline(text: str, height: float) -> Shape:
    """One line, with its capitals centred on the origin."""
    return union(*(moved(glyph(each.character, height), each.x, -height / 2) for each in letters(text, height)))


def fit_text(text: str, width: float, height: float, smallest: float) -> tuple[str, float]:
    """The text and height that fit a width: first smaller, down to `smallest`, then cut short with an ellipsis."""
    text = fonts.drawable(text)
    natural = text_width(text, height)
    if natural <= width:
        return text, height
    if height * width / natural >= smallest:
        return text, height * width / natural
    while text and text_width(text + "…", smallest) > width:
        text = text[:-1].rstrip()
    return (text + "…" if text else ""), smallest
