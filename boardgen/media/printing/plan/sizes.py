"""The dimensions that follow from the settings of the grid and the printer, in mm."""

from dataclasses import dataclass
from functools import cached_property

from boardgen.config.sections.printing import Grid, KitOptions, Printer
from boardgen.core.board import Cell
from boardgen.media.printing import joint
from boardgen.media.printing.standards import BED_MARGIN, LEAST_WALL
from boardgen.theme.art.icons import TILE

PROUD = 2.0
"""The least that a piece stands out of its pocket, so that it can be pinched."""
TOKEN = 16.0
FLOOR = 0.8
"""Of a tray or a box."""
BETWEEN_PARTS = 2.0
"""On a plate."""
BOX_WALLS = 7.2
"""How much wider a lid is than the widest thing in its box."""
_THINNEST, _USUAL, _THICKEST = 2.4, 3.2, 4.0  # of an engraved part
_MODULE = 2.0  # the least height that a default floor leaves
_FLAT_WALL = 2.6
_DIGITS = 3  # so that edges which should coincide do
_ZONE_MARGIN = 2.0
_ROUNDING = 1e-3

Size = tuple[float, float]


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

    @cached_property
    def joints(self) -> joint.Joints:
        pocket = self.pocket if self.depth else self.pitch - _FLAT_WALL
        return joint.Joints(self.pitch, pocket, self.gap, self.catch, self.module_height)

    def centre(self, cell: Cell) -> tuple[float, float]:
        return (cell.column + 0.5) * self.pitch, (cell.row + 0.5) * self.pitch

    @property
    def module_height(self) -> float:
        return round(self.floor + self.depth, _DIGITS)

    @property
    def edge_wall(self) -> float:
        """Between a pocket and the side of its module."""
        return (self.pitch - self.pocket) / 2 - self.joints.inset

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

    windows: tuple[Size, ...]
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
    def squarest(self) -> Size:
        return self.windows[0]

    @property
    def boxed(self) -> "Bed":
        """What a part must fit, to go in a box that this bed can print."""
        return Bed(((self.squarest[0] - BOX_WALLS, self.squarest[1] - BOX_WALLS),), self.height)

    def fits(self, width: float, depth: float) -> bool:
        """Either way round."""
        long, short = max(width, depth) - _ROUNDING, min(width, depth) - _ROUNDING
        return any(long <= x and short <= y for x, y in self.windows)
