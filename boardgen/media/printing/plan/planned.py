"""A part that is yet to be made, and the matrices that put it in its place."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from shapely.affinity import affine_transform

from boardgen.core.board import Direction
from boardgen.core.colours import Colour, showing_through
from boardgen.core.table import Form
from boardgen.media.printing.part import Matrix, PartKind, PartSpec
from boardgen.media.printing.recipes import Level, Recipe, Slab
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.shapes import Shape, box, polygons, union

UPRIGHT = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]], dtype=float)
"""Stands a flat part on its edge, with its face to the south."""
_BETWEEN_PARTS = 2.0
_DENSITY, _SHELL, _INFILL = 1.24e-3, 0.85, 0.2  # g/mm³, mm and a share: as a slicer fills a small part
_USUAL_SHARE = 0.35
_SHARE_OF_ITS_BOX = {PartKind.DIE: 0.95, PartKind.SPINNER: 0.09, PartKind.POINTER: 0.17}
_ON_THE_TABLE = 8.0  # between the things that stand beside the board
_STEP, _STEPS, _BATCH = 5.0, 40, 512  # of the search for a free place


@dataclass(frozen=True, eq=False, kw_only=True)
class Planned(PartSpec):
    recipe: Recipe

    @property
    def size(self) -> tuple[float, float, float]:
        left, front, right, back, top = self.recipe.bounds
        return right - left, back - front, top

    @property
    def centred(self) -> Matrix:
        """Brings the middle of its bottom to the origin."""
        left, front, right, back, _ = self.recipe.bounds
        return placed(-(left + right) / 2, -(front + back) / 2)

    @property
    def footprint(self) -> float:
        """The mm² of a bed that one copy takes, with its share of the gaps."""
        if isinstance(self.recipe, Slab):
            return float(self.recipe.outline.buffer(_BETWEEN_PARTS / 2, quad_segs=1).area)
        return (self.size[0] + _BETWEEN_PARTS) * (self.size[1] + _BETWEEN_PARTS)

    @property
    def grams(self) -> float:
        """Of one copy, roughly and without making it: a solid shell, with infill inside."""
        if not isinstance(self.recipe, Slab):
            return math.prod(self.size) * _SHARE_OF_ITS_BOX.get(self.kind, _USUAL_SHARE) * _DENSITY
        volume = shell = 0.0
        left = self.recipe.outline
        engraved = sum(not marks.is_empty for marks in (self.recipe.pictures, self.recipe.underside))
        skins = 2 * _SHELL + engraved * ENGRAVING / 2  # a skin dips under an engraving
        for level in (*reversed(self.recipe.levels), Level(left, self.recipe.height)):
            column, left = left & level.area, left - level.area
            core = column.buffer(-_SHELL, quad_segs=1).area * max(0.0, level.height - skins)
            volume, shell = volume + column.area * level.height, shell + column.area * level.height - core
        return (shell + _INFILL * (volume - shell)) * _DENSITY

    @property
    def stands_on_edge(self) -> bool:
        return self.form is Form.FIGURE and not self.is_statue

    @property
    def base(self) -> tuple[float, float]:
        """The width and length that it takes in play."""
        return self.size[0], self.size[2 if self.stands_on_edge else 1]


@dataclass(frozen=True)
class Filaments:
    """Each method gives a part's `colours` and `swap_height`."""

    palette: Mapping[str, Colour]
    layer: float

    def engraved(self, colour: Colour, face: float) -> dict[str, Any]:
        """For a part whose top skin, at this height, is of this colour."""
        return self.swapped(showing_through(colour, self.palette), colour, face - ENGRAVING)

    def swapped(self, below: Colour, above: Colour, height: float) -> dict[str, Any]:
        if below.hex == above.hex:
            return {"colours": (above,)}
        layers = max(1, math.floor(height / self.layer + 0.5 + 1e-6))
        return {"colours": (below, above), "swap_height": round(layers * self.layer, 4)}


def placed(x: float, y: float, z: float = 0.0, facing: Direction = Direction.NORTH) -> Matrix:
    """Turn a part so that its +y points this way, then move it."""
    east, north = facing.step
    return np.array([[north, east, 0, x], [-east, north, 0, y], [0, 0, 1, z], [0, 0, 0, 1]], dtype=float)


def clockwise(radians: float) -> Matrix:
    cos, sin = math.cos(radians), math.sin(radians)
    return np.array([[cos, sin, 0, 0], [-sin, cos, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])


def turned_over(height: float) -> Matrix:
    return placed(0, 0, height) @ np.diag([-1.0, 1, -1, 1])


def flat(matrix: Matrix) -> Iterable[float]:
    """A placement as shapely's `affine_transform` takes it."""
    return [*matrix[:2, :2].ravel(), *matrix[:2, 3]]


class Surroundings:
    """Room on the table for what stands beside the board."""

    def __init__(self, board: Shape) -> None:
        self._taken = union(*(shapely.Polygon(part.exterior) for part in polygons(board)))
        self._bounds = board.bounds

    def place(self, outline: Shape, towards: tuple[float, float], facing: Direction = Direction.NORTH) -> Matrix:
        """The free place nearest to a point of the board's bounds, where (1, 1) is the north-east corner."""
        left, bottom, right, top = self._bounds
        target = np.array([left + right + towards[0] * (right - left), bottom + top + towards[1] * (top - bottom)]) / 2
        turn = placed(0, 0, 0, facing)
        low, high = np.reshape(affine_transform(outline, flat(turn)).bounds, (2, 2))
        half = (high - low) / 2
        shapely.prepare(self._taken)
        reach = 2 * float(half.max() + _ON_THE_TABLE)
        while (centre := self._nearest(target, half + _ON_THE_TABLE, reach)) is None:
            reach *= 2
        self._taken = union(self._taken, box(*(centre - half), *(centre + half)))
        x, y = (centre - half - low).round(3)
        return placed(x, y) @ turn

    def _nearest(self, target: Matrix, half: Matrix, reach: float) -> Matrix | None:
        steps = np.arange(-_STEPS, _STEPS + 1) * max(_STEP, reach / _STEPS)
        offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        centres = target + offsets[np.argsort((offsets**2).sum(axis=1), kind="stable")]
        for first in range(0, len(centres), _BATCH):
            batch = centres[first : first + _BATCH]
            free = ~shapely.intersects(self._taken, shapely.box(*(batch - half).T, *(batch + half).T))
            if free.any():
                return batch[free.argmax()]
        return None
