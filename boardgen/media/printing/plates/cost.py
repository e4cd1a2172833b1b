"""What some plates cost to print, and how amounts are written."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boardgen.core.colours import Colour
from boardgen.media.printing.plates.plate import Plate
from boardgen.theme.words.texts import sentence


@dataclass(frozen=True)
class Cost:
    spools: dict[Colour, float]
    """The grams of each colour, the most first."""
    minutes: float
    plates: int
    swaps: int
    """Changes of filament that are made by hand."""
    tool_changes: int
    purge: float
    purge_minutes: float
    """Both are part of the totals."""

    @classmethod
    def of(cls, plates: Sequence[Plate]) -> "Cost":
        colours = dict.fromkeys(colour for plate in plates for colour in plate.filaments)
        grams = {colour: sum(plate.grams.get(colour, 0) for plate in plates) for colour in colours}
        return cls(
            dict(sorted(grams.items(), key=lambda item: -item[1])),
            sum(plate.minutes for plate in plates),
            len(plates),
            sum(plate.swap is not None for plate in plates),
            sum(len(plate.tool_changes) for plate in plates),
            sum(sum(plate.purge.values()) for plate in plates),
            sum(plate.purge_minutes for plate in plates),
        )

    @property
    def grams(self) -> float:
        return sum(self.spools.values())

    @property
    def summary(self) -> str:
        spools = [(colour, weight(grams)) for colour, grams in self.spools.items()]
        return sentence("guide.j2", "summary", None, self, weight(self.grams), spools, duration(self.minutes))

    def to_json(self) -> dict[str, Any]:
        return {
            "grams": round(self.grams, 1),
            "minutes": round(self.minutes),
            "hours": round(self.minutes / 60, 1),
            "plates": self.plates,
            "swaps": self.swaps,
            "tool_changes": self.tool_changes,
            "purge_grams": round(self.purge, 1),
            "spools": [
                {"colour": colour.hex, "name": colour.name, "grams": round(grams, 1)}
                for colour, grams in self.spools.items()
            ],
            "summary": self.summary,
        }


def weight(grams: float) -> str:
    return f"{grams:.0f} g" if grams >= 9.95 else f"{max(grams, 0.1):.1f} g"


def duration(minutes: float) -> str:
    """As coarsely as the estimate deserves."""
    hours, rest = divmod(max(5, 5 * round(minutes / 5)), 60)
    if hours >= 10:
        return f"{round(minutes / 60)} h"
    return " ".join(filter(None, [f"{hours} h" if hours else "", f"{rest} min" if rest else ""]))
