"""A picture's file as an outline of a given size, in millimetres. Each result is cached by the file's content."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from boardgen.core.theme import File
from boardgen.runtime.cache import Memo
from boardgen.theme.art import printable, tracing
from boardgen.theme.art.losses import Detail, compared
from boardgen.theme.art.meeples import meeple, planted
from boardgen.theme.art.shapes import Shape, extent, scaled
from boardgen.theme.art.tracing import Drawing

TOKEN_LIMB = 1.2

_OUTLINES = Memo("outlines", ("theme/art/*.py",), ("contourpy", "manifold3d", "pillow", "resvg_py", "scipy", "shapely"))
_Given = ParamSpec("_Given")
_Made = TypeVar("_Made")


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
    """What a picture loses within a size: as a solid with no part thinner than `limb`, or else sunk into a face."""
    drawn = traced(file).fitted(width, height)
    face = printable.solid(drawn, limb).face if limb else printable.flat(drawn)
    return compared(drawn, face, scaled(tracing.strays(file), extent(drawn.body)))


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
