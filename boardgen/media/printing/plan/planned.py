"""A part that is yet to be made."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from boardgen.core.board import Direction
from boardgen.core.colours import Colour
from boardgen.media.printing.part import Entry, Matrix
from boardgen.media.printing.recipes import Recipe
from boardgen.media.printing.standards import ENGRAVING


@dataclass(frozen=True, eq=False, kw_only=True)
class Planned(Entry):
    recipe: Recipe


@dataclass(frozen=True)
class Filaments:
    light: Colour
    layer: float

    def engraved(self, colour: Colour, face: float, below: Colour | None = None) -> dict[str, Any]:
        """The `colours` and `swap_height` of a part whose top skin, at this height, is of this colour."""
        below = below or self.light
        if below.hex == colour.hex:
            return {"colours": (colour,)}
        layers = math.floor((face - ENGRAVING) / self.layer + 0.5 + 1e-6)
        return {"colours": (below, colour), "swap_height": round(layers * self.layer, 4)}


def placed(x: float, y: float, z: float = 0.0, facing: Direction = Direction.NORTH) -> Matrix:
    """Turn a part so that its +y points this way, then move it."""
    east, north = facing.step
    return np.array([[north, east, 0, x], [-east, north, 0, y], [0, 0, 1, z], [0, 0, 0, 1]], dtype=float)


def flat(matrix: Matrix) -> Iterable[float]:
    """A placement as shapely's `affine_transform` takes it."""
    return [*matrix[:2, :2].ravel(), *matrix[:2, 3]]
