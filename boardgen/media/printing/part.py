"""A part that has been made and inspected."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardgen.core.colours import Colour
from boardgen.core.table import Form
from boardgen.theme.art.shapes import Shape

Matrix = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Facets:
    """The little that plates and pictures need of a trimesh, which is slow to import."""

    vertices: Matrix
    faces: NDArray[np.int64]

    @cached_property
    def bounds(self) -> Matrix:
        return np.array([self.vertices.min(axis=0), self.vertices.max(axis=0)])

    @property
    def extents(self) -> Matrix:
        return self.bounds[1] - self.bounds[0]


def moved(points: Matrix, placement: Matrix) -> Matrix:
    return points @ placement[:3, :3].T + placement[:3, 3]


class PartKind(StrEnum):
    """The manifest's `kind`."""

    GRID = "grid"
    BORDER = "border"
    SCENERY = "scenery"
    SIGN = "sign"
    TILE = "tile"
    INLAY = "inlay"  # a thin tile that marks a track or a goal
    LOG = "log"
    BLOCK = "block"
    FLOWER = "flower"
    TOKEN = "token"
    FROG = "frog"
    STORK = "stork"
    FIGURE = "figure"
    DISC = "disc"
    SPINNER = "spinner"
    PIVOT = "pivot"
    POINTER = "pointer"
    DIE = "die"
    CLOCK = "clock"
    SCORE = "score"
    TRAY = "tray"
    MARKER = "marker"
    BOX = "box"


_FLAT = (PartKind.GRID, PartKind.BORDER, PartKind.SIGN, PartKind.CLOCK, PartKind.SCORE)


@dataclass(frozen=True)
class Job:
    """What a part is for. Another part will do in its place if it has the same face, and fits."""

    face: str = ""
    """What it shows or, for a module or a border, its shape and joints."""
    fit: Mapping[str, float] = field(default_factory=dict)
    """The lengths that its fit depends on."""
    title: str | None = None
    """The title that it bears. A new title alone is no reason to print a part again."""

    def __hash__(self) -> int:
        return hash((self.face, self.title))


@dataclass(frozen=True)
class Accent:
    """Where a part takes another colour, on a printer that changes filament by itself."""

    area: Shape
    """From above, as the part is printed."""
    bottom: float
    top: float
    colour: Colour


@dataclass(frozen=True)
class OwnedPart:
    """A part as an earlier kit printed it."""

    kit: str
    """That kit's title."""
    kit_id: str
    """The same in every manifest that lists the part, so that it is counted once. Empty if it was not recorded."""
    kind: str
    description: str
    colours: tuple[Colour, ...]
    swap_height: float | None
    job: Job

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"colours": [colour.hex for colour in self.colours]}


@dataclass(frozen=True, eq=False)
class PartSpec:
    """A line of the kit's list of parts."""

    name: str
    """Unique in a kit, and safe in a file name."""
    kind: PartKind
    description: str
    """In a maker's words. It may hold a player's name."""
    quantity: int
    colours: tuple[Colour, ...]
    """One, or two from the bottom up."""
    swap_height: float | None = None
    """Where the second colour starts: a whole number of layers."""
    placements: list[Matrix] = field(default_factory=list)
    """One 4×4 matrix for each copy that has a place in the set-up game."""
    label: str = ""
    """The id that is engraved underneath."""
    solid_infill: bool = False
    """Whether it is balanced only at 100% infill."""
    needs_supports: bool = False
    is_statue: bool = False
    """A maker's own mesh: it is printed upright, and has no STEP file."""
    packed: list[Matrix] = field(default_factory=list)
    """One matrix for each copy, in the closed box; none if the kit has no box."""
    form: Form | None = None
    """Of the piece that it is, if it is one."""
    accents: tuple[Accent, ...] = ()
    job: Job = field(default_factory=Job)
    reused: tuple[OwnedPart, ...] = ()
    """What each of its first copies really is, where they come from earlier kits."""

    @property
    def colour(self) -> Colour:
        """The one that it is known by: a block's body, and any other part's top."""
        return self.colours[0 if self.form is Form.BLOCK else -1]

    @property
    def is_flat(self) -> bool:
        """Whether it lies on top of the compartments in a box."""
        return self.kind in _FLAT and self.form is None

    @property
    def owned(self) -> int:
        return len(self.reused)

    @property
    def to_print(self) -> int:
        return self.quantity - self.owned

    @property
    def file(self) -> str:
        return f"stl/{self.name}.stl"

    @property
    def step_file(self) -> str | None:
        return None if self.is_statue else f"step/{self.name}.step"


@dataclass(frozen=True, eq=False, kw_only=True)
class Part(PartSpec):
    mesh: Facets
    """The STL as reloaded: in mm, lying as printed on z = 0."""

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "kind": self.kind.value,
            "description": self.description,
            "label": self.label or None,
            "file": self.file,
            "step": self.step_file,
            "quantity": self.quantity,
            "to_print": self.to_print,
            "job": asdict(self.job),
            "reused": [part.to_json() | {"count": count} for part, count in Counter(self.reused).items()],
            "colours": [colour.hex for colour in self.colours],
            "swap_height": self.swap_height,
            "solid_infill": self.solid_infill,
            "size": self.mesh.extents.round(2).tolist(),
            "placements": [(matrix.round(9) + 0.0).tolist() for matrix in self.placements],  # + 0.0: no "-0.0"
            "packed": [(matrix.round(9) + 0.0).tolist() for matrix in self.packed],
        }
