"""A picture's file as an outline of a given size in millimetres, and what it loses. Each is cached by content."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

from boardgen.core.theme import File
from boardgen.runtime.cache import Memo
from boardgen.theme.art import printable, tracing
from boardgen.theme.art.meeples import meeple, planted
from boardgen.theme.art.printable import FINEST
from boardgen.theme.art.shapes import Shape, extent, filleted, polygons, rounded, scaled, union
from boardgen.theme.art.tracing import Drawing

_NEAR = 0.75 * FINEST  # how far an edge moves when a hairline is widened
_NOTICED = 0.12  # the lost share of all the edges
_FILLED = 0.05  # of the face, that was gaps
_NOTICED_MARK = 0.8
TOKEN_LIMB = 1.2

_OUTLINES = Memo("outlines", ("theme/art/*.py",), ("contourpy", "manifold3d", "pillow", "resvg_py", "scipy", "shapely"))
_Given = ParamSpec("_Given")
_Made = TypeVar("_Made")


@dataclass(frozen=True)
class Detail:
    drawn: Drawing
    blurred: Shape
    """Where lines or gaps were too fine, and ran together or vanished. Empty if it would hardly be noticed."""
    left_out: Shape
    """What lay apart from the rest."""

    def place_of(self, shape: Shape) -> tuple[int, int]:
        """The column and the row of its largest patch, each from 0 to 2, counted from the bottom left."""
        left, bottom, right, top = self.drawn.body.bounds
        middle = max(polygons(shape), key=lambda patch: patch.area).centroid
        column, row = (middle.x - left) / (right - left), (middle.y - bottom) / (top - bottom)
        return min(max(int(3 * column), 0), 2), min(max(int(3 * row), 0), 2)


def _cached(make: Callable[_Given, _Made]) -> Callable[_Given, _Made]:
    def remembered(*given: _Given.args, **named: _Given.kwargs) -> _Made:
        key = [round(float(value), 4) if isinstance(value, int | float) else repr(value) for value in given]
        return _OUTLINES.remembered((make.__name__, key, named), lambda: make(*given, **named))

    return functools.wraps(make)(functools.lru_cache(maxsize=512)(remembered))  # type: ignore[return-value]


@_cached
def traced(file: File) -> Drawing:
    """With all its detail: centred, and within the unit square. Raises BadValueError if it has no outline."""
    return tracing.trace(file)


@_cached
def sunk(file: File, width: float, height: float) -> Shape:
    """To be sunk into a face."""
    return _within(width, height, file, lambda drawing: Drawing(printable.flat(drawing))).body


@_cached
def solid(file: File, size: float) -> Drawing:
    """In one piece, to be extruded."""
    return _within(size, size, file, lambda drawing: printable.solid(drawing, TOKEN_LIMB))


@_cached
def standing(file: File, headgear: File | None, height: float, width: float) -> Drawing:
    return meeple(traced(file), height, width, traced(headgear) if headgear else None)


@_cached
def scenery(file: File, height: float, width: float) -> Drawing:
    return planted(traced(file), height, width)


@_cached
def detail(file: File, width: float, height: float, limb: float | None) -> Detail:
    """What a picture loses within a size: as a solid with no part thinner than `limb`, or else sunk into a face.

    An edge is lost if the printed face has none near it, and a gap if the face covers it.
    """
    drawn = traced(file).fitted(width, height)
    face = printable.solid(drawn, limb).face if limb else printable.flat(drawn)
    left_out = scaled(tracing.strays(file), extent(drawn.body))
    edges = drawn.face.boundary
    lost = edges - face.boundary.buffer(_NEAR + 0.1, quad_segs=2)
    cut = face.convex_hull - face
    marks = [mark for mark in polygons(drawn.marks) if extent(mark) > _NOTICED_MARK]
    vanished = [mark for mark in marks if not cut.dwithin(mark, _NEAR / 2)]
    filled = rounded((filleted(drawn.face, FINEST) - drawn.face) & face, FINEST / 5)
    noticed = [lost] * (lost.length > _NOTICED * edges.length) + [filled] * (filled.area > _FILLED * face.area)
    return Detail(drawn, union(*noticed, *vanished).buffer(_NEAR, quad_segs=3), left_out)


def _within(width: float, height: float, file: File, make: Callable[[Drawing], Drawing]) -> Drawing:
    """Thin lines grow as they are made printable, so a picture may have to start smaller."""
    drawing = traced(file).fitted(width, height)
    for _ in range(3):
        made = make(drawing).centred()
        excess = max(2 * made.body.bounds[2] / width, 2 * made.body.bounds[3] / height)
        if excess <= 1.002:
            break
        drawing = drawing.scaled(0.99 / excess)
    return made
