"""Bold text as outlines. A height is that of a capital; 5 mm keeps every stroke printable."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from fontTools.pens.basePen import BasePen

from boardgen.theme.art import fonts
from boardgen.theme.art.shapes import NOTHING, Point, Shape, curve, moved, scaled, union
from boardgen.theme.words.fitting import cut_names, lines_of

_CAP_HEIGHT = 1493 / 2048  # of the em, in DejaVu Sans Bold
_TRACKING = 0.06  # of the height, so that the wall between two sunk letters can be printed
_CURVE_SEGMENTS = 4
_TOLERANCE = 6 / 2048  # of the em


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


@functools.lru_cache(maxsize=4096)
def _unit_glyph(face: fonts.Face, character: str) -> tuple[Shape, float]:
    """A glyph's outline and advance, at a height of 1."""
    glyphs = face.font.getGlyphSet()
    source = glyphs[face.glyph_names[ord(character)]]
    pen = _ContourPen(glyphs)
    source.draw(pen)
    rings = [shapely.LinearRing(points) for points in pen.contours if len(set(points)) > 2]
    # Largest first, so that a hole is cut from its outline and an island in that hole is put back.
    areas = sorted(((shapely.Polygon(ring).buffer(0), ring.is_ccw) for ring in rings), key=lambda each: -each[0].area)
    shape = NOTHING
    for area, anticlockwise in (each for each in areas if not each[0].is_empty):
        is_hole = anticlockwise != areas[0][1] and shape.contains(area.representative_point())
        shape = shape - area if is_hole else union(shape, area)
    height = _CAP_HEIGHT * face.em
    advance = source.width / height
    return scaled(shape.simplify(_TOLERANCE * face.em), 1 / height), advance + _TRACKING if advance else 0


def _unit(character: str, display: bool) -> tuple[Shape, float]:
    return _unit_glyph(fonts.face_for(character, bold=True, display=display), character)


def glyph(character: str, height: float, *, display: bool = False) -> Shape:
    """One drawable character, with its origin on the baseline at its left. A space is empty."""
    return _glyph(fonts.face_for(character, bold=True, display=display), character, height)


@functools.lru_cache(maxsize=4096)
def _glyph(face: fonts.Face, character: str, height: float) -> Shape:
    return scaled(_unit_glyph(face, character)[0], height)


def text_width(text: str, height: float, *, display: bool = False) -> float:
    return height * sum(_unit(each, display)[1] for each in fonts.visual(text))


def letters(text: str, height: float, *, display: bool = False) -> list[Letter]:
    """Where each visible glyph of a line goes."""
    placed = []
    x = (_TRACKING * height - text_width(text, height, display=display)) / 2
    for each in fonts.visual(text):
        shape, advance = _unit(each, display)
        if not shape.is_empty:
            placed.append(Letter(each, x))
        x += advance * height
    return placed


def text_outline(text: str, height: float, *, display: bool = False) -> Shape:
    """One line, with its capitals centred on the origin. A title or a name is `display`, and takes the theme's font."""
    placed = letters(text, height, display=display)
    return union(*(moved(glyph(each.character, height, display=display), each.x, -height / 2) for each in placed))


def title_lines(title: str, width: float, height: float) -> list[str]:
    return lines_of(title, width, lambda part: text_width(part, height, display=True))


def fit_text(text: str, width: float, height: float, smallest: float) -> tuple[str, float]:
    """Display text and its height, to fit a width: first smaller, down to `smallest`, then cut short."""
    return fit_names([text], width, height, smallest)[0]


def fit_names(names: Sequence[str], width: float, height: float, smallest: float) -> list[tuple[str, float]]:
    """The same for all the players' names, which stay different."""
    cuts = cut_names(names, lambda text: text_width(text, smallest, display=True) <= width)
    sizes = [min(height, width / max(text_width(cut, 1, display=True), 1e-9)) for cut in cuts]
    return [
        (cut, size if cut == fonts.drawable(name) else smallest)
        for name, cut, size in zip(names, cuts, sizes, strict=True)
    ]
