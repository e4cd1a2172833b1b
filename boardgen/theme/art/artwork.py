"""A theme's pictures as outlines in millimetres, with no stroke or gap under 0.8."""

import functools
from collections.abc import Callable
from typing import Any

from boardgen.core.table import Kind, Piece, Side, Special
from boardgen.core.theme import File, Theme
from boardgen.runtime.cache import Memo
from boardgen.theme.art import faces, printable
from boardgen.theme.art.losses import Detail, compared
from boardgen.theme.art.meeples import meeple
from boardgen.theme.art.shapes import Shape, disc, extent, scaled, union
from boardgen.theme.art.tracing import Drawing as Drawing
from boardgen.theme.art.tracing import strays, trace

FIGURE_HEIGHT, FIGURE_WIDTH = 28.0, 21.0
"""At the stock pitch."""
TOKEN_LIMB = 1.2

_OUTLINES = Memo(
    "outlines",
    ("theme/art/*.py",),
    ("contourpy", "manifold3d", "pillow", "resvg_py", "scipy", "shapely"),
)


class Artwork:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme

    def picture(self, role: str, size: float, height: float | None = None) -> Shape:
        """To be sunk into a face: centred, and within a square of `size`, or `size` wide and `height` high."""
        return _made(_flat, self.theme.pictures[role], size, height or size)

    def drawing(self, role: str, size: float) -> Drawing:
        """To be extruded: centred, in one piece, and within a square of `size`."""
        if role == "spinner":
            hub = disc(0, 0, size * 0.45)
            rim = _made(_solid, self.theme.pictures[role], size).body if role in self.theme.pictures else None
            return Drawing(union(hub, rim) if rim else disc(0, 0, size / 2))
        return _made(_solid, self.theme.pictures[role], size)

    def original(self, role: str) -> Drawing:
        """With all its detail, for paper: centred, and within the unit square."""
        return _made(trace, self.theme.pictures[role])

    def figure(self, piece: Piece, height: float = FIGURE_HEIGHT, width: float = FIGURE_WIDTH) -> Drawing:
        """A frog or the stork: in one piece, centred on x = 0, and standing on y = 0."""
        if piece.kind is Kind.STORK or piece.seat is None:
            return _made(_figure, self.theme.pictures[piece.face], None, height, width)
        file = self.theme.figures[piece.seat]
        headgear = self.theme.emblems[piece.seat] if self.theme.figures.count(file) > 1 else None
        return _made(_figure, file, headgear, height, width)

    def emblem(self, seat: int, size: float) -> Shape:
        return _made(_flat, self.theme.emblems[seat], size, size)

    def marker(self, special: Special, size: float) -> Shape | None:
        """A special space's own picture, if it was given one."""
        role = f"space:{special.name}"
        return self.picture(role, size) if role in self.theme.pictures else None

    def tile_face(self, piece: Piece, size: float = faces.TILE) -> Shape:
        """What is sunk into a tile of this width, facing north."""
        return faces.tile_face(self, piece, size)

    def side_parts(self, side: Side, size: float) -> tuple[Shape, Shape]:
        """A side's sign and its flower, apart, so that a picture can colour them."""
        return faces.side_parts(self, side, size)

    def side_icon(self, side: Side, size: float) -> Shape:
        """What a spinner's sector or a die's face shows."""
        return union(*self.side_parts(side, size))

    def __hash__(self) -> int:
        return hash(self.theme)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Artwork) and self.theme == other.theme


def check(file: File) -> None:
    """Raises BadValueError if it has no outline. A sound picture is read only once."""
    _made(trace, file)


def detail(file: File, width: float, height: float, limb: float | None) -> Detail:
    """What a picture loses within a size: as a solid with no part thinner than `limb`, or else sunk into a face."""
    made: Detail = _made(_detail, file, width, height, limb)
    return made


@functools.lru_cache(maxsize=1024)
def _made(make: Callable[..., Any], *given: File | float | None) -> Any:
    key = [each.digest if isinstance(each, File) else each and round(float(each), 4) for each in given]
    return _OUTLINES.remembered((make.__name__, key), lambda: make(*given))


def _within(width: float, height: float, file: File, make: Callable[[Drawing], Drawing]) -> Drawing:
    """Thin lines grow as they are made printable, so a picture may have to start smaller."""
    drawing = _made(trace, file).fitted(width, height)
    for _ in range(3):
        made = make(drawing).centred()
        excess = max(2 * made.body.bounds[2] / width, 2 * made.body.bounds[3] / height)
        if excess <= 1.002:
            break
        drawing = drawing.scaled(0.99 / excess)
    return made


def _flat(file: File, width: float, height: float) -> Shape:
    return _within(width, height, file, lambda drawing: Drawing(printable.flat(drawing))).body


def _solid(file: File, size: float) -> Drawing:
    return _within(size, size, file, lambda drawing: printable.solid(drawing, TOKEN_LIMB))


def _figure(file: File, headgear: File | None, height: float, width: float) -> Drawing:
    return meeple(_made(trace, file), height, width, _made(trace, headgear) if headgear else None)


def _detail(file: File, width: float, height: float, limb: float | None) -> Detail:
    drawn = _made(trace, file).fitted(width, height)
    face = printable.solid(drawn, limb).face if limb else printable.flat(drawn)
    return compared(drawn, face, scaled(strays(file), extent(drawn.body)))
