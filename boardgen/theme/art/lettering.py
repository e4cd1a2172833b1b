"""Bold text as outlines. A height is that of a capital; 5 mm keeps every stroke printable."""

import functools
import math
from collections.abc import Sequence

import numpy as np
import shapely
from fontTools.pens.basePen import BasePen

from boardgen.theme.art import fonts, printable
from boardgen.theme.art.shapes import NOTHING, Point, Shape, curve, moved, polygons, scaled, union
from boardgen.theme.words.fitting import cut_names, lines_of

_CAP_HEIGHT = 1493 / 2048  # of the em, in DejaVu Sans Bold
_TRACKING = 0.06  # of the height, so that the wall between two sunk letters can be printed
_SMALLEST = 5.0
_CURVE_SEGMENTS = 4
_TOLERANCE = 6 / 2048  # of the em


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
    source = face.glyphs[face.glyph_names[ord(character)]]
    pen = _ContourPen(face.glyphs)
    source.draw(pen)
    height = _CAP_HEIGHT * face.em
    shape = scaled(_filled(pen.contours).simplify(_TOLERANCE * face.em), 1 / height)
    advance = source.width / height + _TRACKING if source.width else 0
    if face.name == fonts.BOLD or shape.is_empty:
        return shape, advance
    bold = _emboldened(shape)
    growth = max(shape.bounds[0] - bold.bounds[0], bold.bounds[2] - shape.bounds[2], 0)
    return moved(bold, growth, 0), advance and advance + 2 * growth


def _filled(contours: list[list[Point]]) -> Shape:
    """Wherever the contours wind round, as a font's renderer fills them. They may cross themselves and one another."""
    rings = [np.array([*points, points[0]], float) for points in contours if len(set(points)) > 2]
    patches = shapely.get_parts(shapely.polygonize([union(*map(shapely.LineString, rings))]))

    def winding(patch: Shape) -> int:
        round_it = [(ring - patch.representative_point().coords[0]) @ (1, 1j) for ring in rings]
        return round(sum(np.angle(ring[1:] / ring[:-1]).sum() for ring in round_it) / math.tau)

    return union(*filter(winding, patches))


def _emboldened(shape: Shape) -> Shape:
    """With strokes as near to printable as they can be without running together."""

    def islands_and_holes(letter: Shape) -> list[int]:
        return sorted(len(part.interiors) for part in polygons(letter))

    small = scaled(shape, _SMALLEST)
    for width in (printable.FINEST, 0.6, 0.45):
        bold = printable.thickened(small, width)
        if islands_and_holes(bold) == islands_and_holes(small):
            return scaled(bold, 1 / _SMALLEST)
    return shape


def _unit(character: str, display: bool) -> tuple[Shape, float]:
    return _unit_glyph(fonts.face_for(character, bold=True, display=display), character)


def glyph(character: str, height: float, *, display: bool = False) -> Shape:
    """One drawable character, with its origin on the baseline at its left. A space is empty."""
    return scaled(_unit(character, display)[0], height)


def text_width(text: str, height: float, *, display: bool = False) -> float:
    return height * sum(_unit(character, display)[1] for character in fonts.visual(text))


def text_outline(text: str, height: float, *, display: bool = False) -> Shape:
    """One line, with its capitals centred on the origin. A title or a name is `display`, and takes the theme's font."""
    x, glyphs = (_TRACKING * height - text_width(text, height, display=display)) / 2, []
    for character in fonts.visual(text):
        glyphs.append(moved(glyph(character, height, display=display), x, -height / 2))
        x += height * _unit(character, display)[1]
    return union(*glyphs) or NOTHING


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
