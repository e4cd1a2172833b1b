"""A vector picture in no format, y up. `to_pdf` and `to_svg` write the same Figure."""

import colorsys
import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import shapely

from boardgen.core.colours import Colour
from boardgen.theme.art.shapes import Shape, box, rounded
from boardgen.theme.words.fitting import wrapped

INK = "#1F2A30"
WHITE = "#FFFFFF"
CUT_LINE = "#6B777D"

Face: TypeAlias = Literal["plain", "bold", "title"]

_CAP_HEIGHT = 0.73  # of the font size
_LEADING = 1.3
_BRIGHT = 0.4
_DARK_BELOW = 0.56  # lightness


@dataclass(frozen=True, eq=False)
class Paint:
    """Polygons or lines, filled and then stroked with round ends. Colours are `#RRGGBB`."""

    shape: Shape
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.02
    dash: tuple[float, ...] = ()


@functools.lru_cache(maxsize=1024)  # a sheet of tiles draws one picture a hundred times
def path_of(paint: Paint, move: str, line: str, close: str) -> str:
    """An outline in a format's own words, given its patterns for a point."""
    words = []
    for part in shapely.get_parts(shapely.get_parts(paint.shape)):
        is_closed = isinstance(part, shapely.Polygon)
        for run in shapely.get_rings(part) if is_closed else [part]:
            if len(points := shapely.get_coordinates(run)[: -1 if is_closed else None].round(3) + 0.0):
                pattern = " ".join([move, *[line] * (len(points) - 1), close if is_closed else ""])
                words.append(pattern % tuple(points.ravel().tolist()))
    return " ".join(words).strip()


@dataclass(frozen=True)
class Label:
    """One line of text, with its capitals centred on `y`."""

    text: str
    x: float
    y: float
    size: float
    fill: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"
    display: bool = False
    """Whether it is a title or a name, which a theme's font may set."""

    @property
    def baseline(self) -> float:
        return self.y - self.size * _CAP_HEIGHT / 2


@dataclass(frozen=True)
class Placed:
    """A figure scaled, turned anticlockwise about its origin, and then moved."""

    figure: "Figure"
    x: float = 0
    y: float = 0
    scale: float = 1
    degrees: float = 0


Item: TypeAlias = Paint | Label | Placed


@dataclass(frozen=True)
class Figure:
    items: tuple[Item, ...]
    """From back to front."""
    bounds: tuple[float, float, float, float] = (-0.5, -0.5, 0.5, 0.5)
    """Left, bottom, right, top."""
    clipped: bool = False
    """Whether it is cut off at its bounds, when it is placed in another."""

    @classmethod
    def of(cls, items: Iterable[Item], width: float, height: float) -> "Figure":
        return cls(tuple(items), (0, 0, width, height))

    @property
    def width(self) -> float:
        return self.bounds[2] - self.bounds[0]

    @property
    def height(self) -> float:
        return self.bounds[3] - self.bounds[1]

    def at(self, x: float = 0, y: float = 0, scale: float = 1, degrees: float = 0) -> Placed:
        return Placed(self, x, y, scale, degrees)

    def scaled(self, factor: float) -> "Figure":
        """At a new size, with its bottom left corner on the origin."""
        placed = self.at(-self.bounds[0] * factor, -self.bounds[1] * factor, factor)
        return Figure.of([placed], self.width * factor, self.height * factor)

    def fitted(self, width: float, height: float) -> "Figure":
        """As large as fits a box."""
        return self.scaled(min(width / self.width, height / self.height))

    def centred(self, x: float, y: float) -> Placed:
        return self.at(x - self.bounds[0] - self.width / 2, y - self.bounds[1] - self.height / 2)

    def framed(self, margin: float, fill: str = WHITE, stroke: str | None = None, radius: float = 0) -> "Figure":
        """On a card that is larger by a margin."""
        card = box(*self.bounds).buffer(margin, join_style="mitre")
        return Figure((Paint(rounded(card, radius) if radius else card, fill, stroke, 0.25), self.at()), card.bounds)


def row(figures: Sequence[Figure], gap: float = 0) -> Figure:
    """Side by side, with their middles level."""
    height = max((figure.height for figure in figures), default=0)
    items, x = [], 0.0
    for figure in figures:
        items.append(figure.centred(x + figure.width / 2, height / 2))
        x += figure.width + gap
    return Figure.of(items, max(x - gap, 0), height)


def column(figures: Sequence[Figure], gap: float = 0, *, centred: bool = False) -> Figure:
    """One under another, flush left unless they are centred."""
    width = max((figure.width for figure in figures), default=0)
    items, y = [], 0.0
    for figure in figures:
        items.append(figure.centred((width if centred else figure.width) / 2, y - figure.height / 2))
        y -= figure.height + gap
    return Figure(tuple(items), (0, min(y + gap, 0), width, 0))


def flowed(figures: Sequence[Figure], width: float, gap: float = 0, *, centred: bool = False) -> Figure:
    """In rows, each with as many as fit a width."""
    rows: list[list[Figure]] = []
    used = 0.0
    for figure in figures:
        used += gap + figure.width
        if not rows or round(used, 6) > width:
            rows.append([])
            used = figure.width
        rows[-1].append(figure)
    return column([row(figures, gap) for figures in rows], gap, centred=centred)


def lettered(
    text: str, width: float, size: float, colour: str = INK, face: Face = "plain", *, centred: bool = False
) -> Figure:
    """Any text, wrapped to a width."""
    bold, display = face != "plain", face == "title"
    x, labels = width / 2 if centred else 0, []
    for index, line in enumerate(wrapped(text, width, size, bold=bold, display=display)):
        y = -(index + 0.5) * size * _LEADING
        labels.append(Label(line, x, y, size, colour, bold, "middle" if centred else "start", display))
    return Figure(tuple(labels), (0, -len(labels) * size * _LEADING, width, 0))


def mixed(colour: str, other: str, share: float) -> str:
    """A colour moved a share of the way to another."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in channels).hex().upper()


def lightness(colour: str) -> float:
    return Colour(colour, colour).lightness


def readable_on(colour: str) -> str:
    """White or ink, whichever stands out when the page is printed in black and white."""
    return WHITE if lightness(colour) < _DARK_BELOW else INK


def paled(colour: str, least: float) -> str:
    """A colour with enough white in it to be this light."""
    light = lightness(colour)
    return colour if light >= least else mixed(colour, WHITE, (least - light) / (1 - light))


def brightened(colour: str) -> str:
    """A dark colour at its full strength, so that a pale tint of it is not grey."""
    hue, light, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(colour[1:])))
    channels = colorsys.hls_to_rgb(hue, max(light, _BRIGHT), saturation)
    return "#" + bytes(round(255 * channel) for channel in channels).hex().upper()


def darkened(colour: str, most: float) -> str:
    """A colour with enough black in it to be this dark."""
    light = lightness(colour)
    return colour if light <= most else mixed(colour, "#000000", 1 - most / light)
