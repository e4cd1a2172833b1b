"""The dimensions that follow from the grid's settings, in mm."""

from dataclasses import dataclass
from functools import cached_property

from boardgen.config.sections.grid import Grid
from boardgen.config.sections.kit import KitOptions
from boardgen.media.printing import joint
from boardgen.media.printing.standards import LEAST_WALL
from boardgen.theme.art.icons import TILE

PROUD = 2.0
"""The least that a piece stands out of its pocket, so that it can be pinched."""
FLOWER = 16.0
_THINNEST, _USUAL, _THICKEST = 2.4, 3.2, 4.0  # of an engraved part
_MODULE = 2.0  # the least height that a default floor leaves
_FLAT_WALL = 2.6
_DIGITS = 3  # so that edges which should coincide do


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

    @classmethod
    def of(cls, grid: Grid, kit: KitOptions) -> "Sizes":
        floor = grid.floor
        if floor is None:
            floor = 0.0 if kit.lean and grid.depth >= joint.LEAST_HEIGHT else max(LEAST_WALL, _MODULE - grid.depth)
        lengths = (grid.pitch, grid.pocket, grid.depth, 0 if grid.owned else floor, grid.clearance)
        pitch, pocket, depth, floor, clearance = (round(float(length), _DIGITS) for length in lengths)
        return cls(pitch, pocket, depth, floor, clearance, round(grid.joint_clearance, _DIGITS), grid.owned)

    @cached_property
    def joints(self) -> joint.Joints:
        return joint.Joints(self.pitch, self.pocket if self.depth else self.pitch - _FLAT_WALL, self.gap)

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
        """Flowers and borders are as high."""
        return max(_THINNEST, round(self.depth + PROUD, _DIGITS))

    @property
    def face(self) -> float:
        """The height of any other engraved part: a tile's, so that they share a plate, unless tiles are thick."""
        return self.tile_height if self.tile_height <= _THICKEST else _USUAL

    @property
    def board_fit(self) -> dict[str, float]:
        """What modules and borders must have in common to go together."""
        return {"pitch": self.pitch, "pocket": self.pocket, "depth": self.depth, "floor": self.floor, "gap": self.gap}
