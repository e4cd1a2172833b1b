"""Each kind of solid as plain data: all that the CAD needs, and so all that the part cache is keyed by.

A recipe is made by the module of the same name in `solids`.
"""

from dataclasses import dataclass

from boardgen.theme.art.shapes import NOTHING, Shape


@dataclass(frozen=True)
class Level:
    """An area with a flat top. It may reach beyond the outline."""

    area: Shape
    height: float


@dataclass(frozen=True)
class Scoop:
    """The hollow of a bowl, whose two ends curve up."""

    bounds: tuple[float, float, float, float]
    floor: float
    rim: float
    radius: float
    along_x: bool
    """Whether its ends are left and right."""


@dataclass(frozen=True)
class Slab:
    """Anything that is flat underneath and stepped on top: a module, border, tile, flower, sign or tray."""

    outline: Shape
    height: float
    levels: tuple[Level, ...] = ()
    """Areas that are higher or lower than `height`. A later one covers an earlier one."""
    pictures: Shape = NOTHING
    """Sunk into what is left at `height`."""
    scoops: tuple[Scoop, ...] = ()
    underside: Shape = NOTHING
    """Sunk into the bottom, as seen from above."""
    foot_chamfer: float = 0.0


@dataclass(frozen=True)
class Log:
    length: float
    width: float
    height: float
    """To the top of its flower."""


@dataclass(frozen=True)
class Frog:
    scale: float
    seat: int


@dataclass(frozen=True)
class Stork:
    scale: float


@dataclass(frozen=True)
class Spinner:
    pad: Slab


@dataclass(frozen=True)
class Pointer:
    radius: float


@dataclass(frozen=True)
class Die:
    faces: tuple[Shape, ...]
    """Six pictures."""


Recipe = Slab | Log | Frog | Stork | Spinner | Pointer | Die
