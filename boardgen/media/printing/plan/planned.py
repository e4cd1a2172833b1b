"""A part that is yet to be made, what it is drawn with, and the matrices that put it in its place."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from shapely.affinity import affine_transform

from boardgen.config.sections.printing import Printer
from boardgen.core.board import Cell, Direction
from boardgen.core.colours import Colour, showing_through
from boardgen.core.table import Form, Table
from boardgen.media.printing.part import Matrix, PartKind, PartSpec
from boardgen.media.printing.plan.sizes import BETWEEN_PARTS, Sizes
from boardgen.media.printing.recipes import Level, Recipe, Slab
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.shapes import Shape, box

UPRIGHT = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]], dtype=float)
"""Stands a flat part on its edge, with its face to the south."""
_DENSITY, _SHELL, _INFILL = 1.24e-3, 0.85, 0.2  # g/mm³, mm and a share: as a slicer fills a small part
_USUAL_SHARE = 0.35
_SHARE_OF_ITS_BOX = {PartKind.DIE: 0.95, PartKind.SPINNER: 0.09, PartKind.POINTER: 0.17}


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

    def shadow(self, placement: Matrix) -> Shape:
        """The box round it, from above."""
        return transformed(box(*self.recipe.bounds[:4]), placement)

    @property
    def footprint(self) -> float:
        """The mm² of a bed that one copy takes, with its share of the gaps."""
        if isinstance(self.recipe, Slab):
            return float(self.recipe.outline.buffer(BETWEEN_PARTS / 2, quad_segs=1).area)
        return (self.size[0] + BETWEEN_PARTS) * (self.size[1] + BETWEEN_PARTS)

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


Contents = list[tuple[Planned, Matrix]]
"""Copies of parts, each with its place."""


@dataclass(frozen=True)
class Style:
    """What every part of one kit is drawn with."""

    table: Table
    sizes: Sizes
    printer: Printer
    warnings: list[str] = field(default_factory=list)

    @property
    def art(self) -> Artwork:
        return Artwork(self.table.theme)

    def engraved(self, part: Planned, face: float | None = None) -> Planned:
        """With its colour only for the skin at this height, over one that shows through its pictures."""
        below = showing_through(part.colour, self.table.palette)
        return self.swapped(part, below, part.colour, (face or self.sizes.face) - ENGRAVING)

    def swapped(self, part: Planned, below: Colour, above: Colour, height: float) -> Planned:
        if below.hex == above.hex:
            return replace(part, colours=(above,))
        layers = max(1, math.floor(height / self.printer.layer + 0.5 + 1e-6))
        return replace(part, colours=(below, above), swap_height=round(layers * self.printer.layer, 4))


def numbered(copies: Sequence[Planned]) -> list[Planned]:
    """The part that each of these is a copy of. Equal ones are one part; if there are several, they are numbered."""
    counts, parts = Counter((copy.recipe, copy.job) for copy in copies), {}
    for number, ((recipe, job), count) in enumerate(counts.items(), 1):
        part = replace(copies[0], quantity=count, recipe=recipe, job=job, placements=[], packed=[])
        renamed = replace(part, name=f"{part.name}-{number}", description=f"{part.description} {number}")
        parts[recipe, job] = renamed if len(counts) > 1 else part
    return [parts[copy.recipe, copy.job] for copy in copies]


def placed(x: float, y: float, z: float = 0.0, facing: Direction = Direction.NORTH) -> Matrix:
    """Turn a part so that its +y points this way, then move it."""
    east, north = facing.step
    return np.array([[north, east, 0, x], [-east, north, 0, y], [0, 0, 1, z], [0, 0, 0, 1]], dtype=float)


def clockwise(radians: float) -> Matrix:
    cos, sin = math.cos(radians), math.sin(radians)
    return np.array([[cos, sin, 0, 0], [-sin, cos, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])


def turned_over(height: float) -> Matrix:
    return placed(0, 0, height) @ np.diag([-1.0, 1, -1, 1])


def transformed(shape: Shape, placement: Matrix) -> Shape:
    return affine_transform(shape, [*placement[:2, :2].ravel(), *placement[:2, 3]])


def facing_of(placement: Matrix) -> Direction:
    return {way.step: way for way in Direction}[round(placement[0, 1]), round(placement[1, 1])]


def cell_of(placement: Matrix, pitch: float) -> Cell:
    return Cell(int(placement[0, 3] // pitch), int(placement[1, 3] // pitch))
