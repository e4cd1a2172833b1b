"""The dimensions that follow from the grid's settings, in mm."""

from dataclasses import dataclass

from boardgen.config.sections.grid import Grid
from boardgen.core.table import Kind, Table
from boardgen.media.printing import joint
from boardgen.media.printing.recipes import Log
from boardgen.media.printing.standards import ENGRAVING
from boardgen.theme.art.icons import TILE

PLATE = 4.0
"""The thickness of an engraved part that no pocket has a say in."""
PROUD = 2.0
"""The least that a piece stands out of its pocket, so that it can be pinched."""
FROG_BASE, FROG_WIDTH, FROG_HEIGHT = 12.0, 13.0, 18.0
STORK_BASE, STORK_HEIGHT = 20.0, 40.0
DIE = 20.0
_LONE_FROG = 19 / FROG_BASE
FIGURE_SCALES = (0.7, 0.85, 1.0, 1.2, 1.4, _LONE_FROG, 2.0, 2.5)
"""Figures come in a few sizes, so that every one can be tried before a maker meets it."""
_FLOWER, _FLOWER_HEIGHT, _FLOWER_PROUD = 16.0, 3.2, 1.2
_LOG_WIDTH, _LOG_HEIGHT = 20.0, 12.0
_DIGITS = 3  # so that edges which should coincide do


@dataclass(frozen=True)
class Sizes:
    pitch: float
    pocket: float
    depth: float
    clearance: float
    gap: float
    """In the joints."""
    owned: bool
    frogs_hide_arrows: bool

    @classmethod
    def of(cls, table: Table, grid: Grid) -> "Sizes":
        lengths = (grid.pitch, grid.pocket, grid.depth, grid.clearance, grid.joint_clearance)
        pitch, pocket, depth, clearance, gap = (round(length, _DIGITS) for length in lengths)
        return cls(pitch, pocket, depth, clearance, gap, grid.owned, any(piece.arrows for piece in table.stock))

    @property
    def floor(self) -> float:
        """Where a piece in a pocket stands."""
        return 0.0 if self.owned else joint.HEIGHT

    @property
    def edge_wall(self) -> float:
        """Between a pocket and the side of its module."""
        return (self.pitch - self.pocket) / 2 - joint.inset(self.gap)

    @property
    def tile(self) -> float:
        return round(self.pocket - 2 * self.clearance, _DIGITS)

    @property
    def tile_height(self) -> float:
        """Borders are as high, so that both change filament at one layer."""
        return max(PLATE, round(self.depth + PROUD, _DIGITS))

    @property
    def flower(self) -> float:
        return _FLOWER

    @property
    def flower_height(self) -> float:
        return max(_FLOWER_HEIGHT, round(self.depth + _FLOWER_PROUD, _DIGITS))

    @property
    def log(self) -> Log:
        scale = self.tile / TILE
        height = max(_LOG_HEIGHT * scale, self.depth + PROUD + ENGRAVING)
        return Log(self.tile, round(_LOG_WIDTH * scale, _DIGITS), round(height, 1))

    @property
    def frog_scale(self) -> float:
        """A frog that stands on arrows is small, to leave them in view."""
        return self._figure_scale(1.0 if self.frogs_hide_arrows else _LONE_FROG)

    @property
    def stork_scale(self) -> float:
        return self._figure_scale(1.0)

    def _figure_scale(self, at_stock_pitch: float) -> float:
        wanted = at_stock_pitch * self.tile / TILE
        return max((scale for scale in FIGURE_SCALES if scale <= wanted + 1e-9), default=FIGURE_SCALES[0])

    def height_of(self, kind: Kind) -> float:
        heights = {
            Kind.LOG: self.log.height,
            Kind.FLOWER: self.flower_height,
            Kind.FROG: FROG_HEIGHT * self.frog_scale,
            Kind.STORK: STORK_HEIGHT * self.stork_scale,
        }
        return heights.get(kind, self.tile_height)

    def width_of(self, kind: Kind) -> float:
        widths = {
            Kind.FLOWER: self.flower,
            Kind.FROG: FROG_WIDTH * self.frog_scale,
            Kind.STORK: STORK_BASE * self.stork_scale,
        }
        return widths.get(kind, self.tile)
