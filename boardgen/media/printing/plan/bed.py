"""How large a part can be."""

from dataclasses import dataclass

from boardgen.config.sections.printer import Printer
from boardgen.media.printing.standards import BED_MARGIN

_ZONE_MARGIN = 2.0
_ROUNDING = 1e-3


@dataclass(frozen=True)
class Bed:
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
            windows = [each for x, y in windows for each in ((min(x, beside), y), (x, min(y, behind)))]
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
