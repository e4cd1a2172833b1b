"""Grams and minutes, without slicing. `benchmarks/estimates.py` holds them against PrusaSlicer's."""

from dataclasses import astuple, dataclass

from boardgen.media.printing.plates.profile import INFILL

SKIN_MARGIN = 2.5  # how far a slicer spreads a solid layer past the face that it closes, in walls' thicknesses
LINE_WIDTH = 1.07  # of the nozzle: the spacing of a slicer's usual line
PLA_DENSITY = 1.24e-3  # g/mm³
PURGE = 140.0  # mm³ a change of filament: PrusaSlicer's default

_ANCHOR_SHARE = 0.4  # of the infill's edge, along which its lines run to grip the wall
# Mean speeds in mm/s, with corners and travel, and the pauses between outlines and layers: fitted to PrusaSlicer's.
_WALL_SPEED, _SKIN_SPEED, _SPARSE_SPEED = 28.0, 60.0, 38.0
_LOOP_SECONDS, _LAYER_SECONDS = 0.45, 1.6
_CHANGE_SECONDS = 60.0


@dataclass(frozen=True)
class Work:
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

    def __add__(self, other: "Work") -> "Work":
        return Work(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    def infill(self, nozzle: float) -> float:
        return min(self.sparse, INFILL * self.sparse + _ANCHOR_SHARE * self.sparse_edge * LINE_WIDTH * nozzle)

    def grams(self, nozzle: float) -> float:
        return (self.walls + self.skin + self.infill(nozzle)) * PLA_DENSITY

    def minutes(self, nozzle: float, layer: float, layers: int, tool_changes: int) -> float:
        line = LINE_WIDTH * nozzle * layer
        moving = (self.walls / _WALL_SPEED + self.skin / _SKIN_SPEED + self.infill(nozzle) / _SPARSE_SPEED) / line
        pauses = _LOOP_SECONDS * self.loops / layer + _LAYER_SECONDS * layers + _CHANGE_SECONDS * tool_changes
        return (moving + pauses) / 60
