"""Grams and minutes, without slicing. `benchmarks/estimates.py` holds them against PrusaSlicer's."""

from collections.abc import Iterable
from typing import NamedTuple

# Plates carry these settings on each object, so that swaps, fit and weights hold in any profile.
WALLS, INFILL, TOP_SHELL, BOTTOM_SHELL = 2, 0.15, 1.0, 0.8

SKIN_MARGIN = 2.5  # how far a slicer spreads a solid layer past the face that it closes, in walls' thicknesses
LINE_WIDTH = 1.07  # of the nozzle: the spacing of a slicer's usual line
PLA_DENSITY = 1.24e-3  # g/mm³
TOWER_AREA = 150.0  # mm² of each layer of a purge tower that only holds up those above

_ANCHOR_SHARE = 0.4  # of the infill's edge, along which its lines run to grip the wall
# Mean speeds in mm/s, with corners and travel, and the pause between outlines: fitted to PrusaSlicer's.
_WALL_SPEED, _SKIN_SPEED, _SPARSE_SPEED = 45.0, 61.0, 48.0
_FIRST_LAYER_DELAY = 0.035  # s/mm more, since it is laid slowly. It is a third of a thin part's time.
_LOOP_SECONDS = 1.8


class Work(NamedTuple):
    """What there is to print, whatever the layer height."""

    walls: float = 0.0
    """mm³."""
    skin: float = 0.0
    """mm³ of solid infill."""
    sparse: float = 0.0
    """mm³ of the space that sparse infill crosses."""
    sparse_edge: float = 0.0
    """mm² of the wall round that space."""
    loops: float = 0.0
    """Outlines, each times its height."""
    first_layer: float = 0.0
    """mm² on the bed."""

    @classmethod
    def total(cls, works: Iterable["Work"]) -> "Work":
        return cls(*map(sum, zip(*works, strict=True)))

    def infill(self, nozzle: float) -> float:
        return min(self.sparse, INFILL * self.sparse + _ANCHOR_SHARE * self.sparse_edge * LINE_WIDTH * nozzle)

    def grams(self, nozzle: float) -> float:
        return (self.walls + self.skin + self.infill(nozzle)) * PLA_DENSITY

    def minutes(self, nozzle: float, layer: float) -> float:
        """On a printer of ordinary speed."""
        line = LINE_WIDTH * nozzle * layer
        moving = (self.walls / _WALL_SPEED + self.skin / _SKIN_SPEED + self.infill(nozzle) / _SPARSE_SPEED) / line
        moving += _FIRST_LAYER_DELAY * self.first_layer / (LINE_WIDTH * nozzle)
        return (moving + _LOOP_SECONDS * self.loops / layer) / 60
