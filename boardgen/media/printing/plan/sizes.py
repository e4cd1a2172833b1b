"""The dimensions that follow from the settings of the grid and the printer, in mm."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from boardgen.config.sections.grid import Grid
from boardgen.config.sections.kit import KitOptions
from boardgen.config.sections.printer import Printer
from boardgen.media.printing import joint
from boardgen.media.printing.standards import BED_MARGIN, LEAST_WALL
from boardgen.theme.art.icons import TILE

PROUD = 2.0
"""The least that a piece stands out of its pocket, so that it can be pinched."""
TOKEN = 16.0
_THINNEST, _USUAL, _THICKEST = 2.4, 3.2, 4.0  # of an engraved part
_MODULE = 2.0  # the least height that a default floor leaves
_FLAT_WALL = 2.6
_DIGITS = 3  # so that edges which should coincide do
SAME = 0.04
"""Lengths that differ by less are the same to a printer."""
_ZONE_MARGIN = 2.0
_ROUNDING = 1e-3


@dataclass(frozen=True)
class Sizes:
    pitch: float
    pocket: float
    depth: float
    floor: float
    """Where a piece in a pocket stands."""
    clearance: float
    gap: float
    """In the joints."""
    owned: bool
    catch: float
    """How far the catches reach under a neighbour; 0 where the edges are plain."""

    @classmethod
    def of(cls, grid: Grid, kit: KitOptions) -> "Sizes":
        floor = grid.floor
        if floor is None:
            floor = 0.0 if kit.lean and grid.depth >= joint.LEAST_HEIGHT else max(LEAST_WALL, _MODULE - grid.depth)
        lengths = (grid.pitch, grid.pocket, grid.depth, 0 if grid.owned else floor, grid.clearance)
        pitch, pocket, depth, floor, clearance = (round(float(length), _DIGITS) for length in lengths)
        catch = joint.CATCH if floor else 0.0  # a lattice would leave its pieces on the table
        return cls(pitch, pocket, depth, floor, clearance, round(grid.joint_clearance, _DIGITS), grid.owned, catch)

    def mating(self, owned: Iterable[Mapping[str, float]]) -> "Sizes":
        """With plain edges, if only so would the board go with modules that have these fits."""
        catches = [
            fit.get("catch", 0)
            for fit in owned
            if all(abs(fit.get(name, -1) - length) < SAME for name, length in self.board_fit.items() if name != "catch")
        ]
        return replace(self, catch=0.0) if catches and not any(catches) else self

    @cached_property
    def joints(self) -> joint.Joints:
        return joint.Joints(self.pitch, self.pocket if self.depth else self.pitch - _FLAT_WALL, self.gap)

    @cached_property
    def catches(self) -> joint.Catches:
        return joint.Catches(self.joints, self.catch, self.module_height)

    @property
    def module_height(self) -> float:
        return round(self.floor + self.depth, _DIGITS)

    @property
    def edge_wall(self) -> float:
        """Between a pocket and the side of its module."""
        return (self.pitch - self.pocket) / 2 - joint.inset(self.gap)

    @property
    def tile(self) -> float:
        return round(self.pocket - 2 * self.clearance, _DIGITS)

    @property
    def scale(self) -> float:
        """Of the pieces, against those of the stock grid."""
        return self.tile / TILE

    @property
    def tile_height(self) -> float:
        """Tokens and borders are as high."""
        return max(_THINNEST, round(self.depth + PROUD, _DIGITS))

    @property
    def face(self) -> float:
        """The height of any other engraved part: a tile's, so that they share a plate, unless tiles are thick."""
        return self.tile_height if self.tile_height <= _THICKEST else _USUAL

    @property
    def board_fit(self) -> dict[str, float]:
        """What modules and borders must have in common to go together."""
        return {name: getattr(self, name) for name in ("pitch", "pocket", "depth", "floor", "gap", "catch")}


@dataclass(frozen=True)
class Bed:
    """How large a part can be."""

    windows: tuple[tuple[float, float], ...]
    """The largest rectangles that a part may fill, long side first."""
    height: float

    @classmethod
    def of(cls, printer: Printer) -> "Bed":
        """Slicers centre what they open, so a window must clear the excluded zones when it is centred."""
        width, depth = printer.bed
        windows = [(width - 2 * BED_MARGIN, depth - 2 * BED_MARGIN)]
        for left, front, right, back in printer.excluded:
            beside = max(width - 2 * right, 2 * left - width) - 2 * _ZONE_MARGIN
            behind = max(depth - 2 * back, 2 * front - depth) - 2 * _ZONE_MARGIN
            windows = [window for x, y in windows for window in ((min(x, beside), y), (x, min(y, behind)))]
        ordered = {(max(*window, 0), max(min(window), 0)) for window in windows}
        return cls(tuple(sorted(ordered, key=lambda window: window[::-1], reverse=True)), printer.height)

    @property
    def squarest(self) -> tuple[float, float]:
        return self.windows[0]

    def less(self, margin: float) -> "Bed":
        return Bed(tuple((long - margin, short - margin) for long, short in self.windows), self.height)

    def fits(self, width: float, depth: float) -> bool:
        """Either way round."""
        long, short = max(width, depth) - _ROUNDING, min(width, depth) - _ROUNDING
        return any(long <= x and short <= y for x, y in self.windows)
