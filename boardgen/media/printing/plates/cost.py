"""What some plates cost to print, and how amounts are written."""

from collections.abc import Sequence
from typing import Any

from boardgen.core.theme import Theme
from boardgen.media.printing.plates.plate import Plate, filaments_of
from boardgen.theme.words.texts import sentence


class Cost:
    def __init__(self, plates: Sequence[Plate]) -> None:
        grams = {colour: sum(plate.grams.get(colour, 0) for plate in plates) for colour in filaments_of(plates)}
        self.spools = dict(sorted(grams.items(), key=lambda item: -item[1]))
        self.grams, self.minutes = sum(self.spools.values()), sum(plate.minutes for plate in plates)
        self.plates = len(plates)
        self.swaps = sum(plate.swap is not None for plate in plates)
        self.tool_changes = sum(len(plate.tool_changes) for plate in plates)
        self.purge = sum(sum(plate.purge.values()) for plate in plates)
        self.purge_minutes = sum(plate.purge_minutes for plate in plates)
        """Like the purge, they are part of the totals."""

    def summary(self, theme: Theme) -> str:
        spools = [(colour, weight(grams)) for colour, grams in self.spools.items()]
        return sentence("guide.j2", "summary", theme, self, weight(self.grams), spools, duration(self.minutes))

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
        }


def weight(grams: float) -> str:
    return f"{grams:.0f} g" if grams >= 9.95 else f"{max(grams, 0.1):.1f} g"


def duration(minutes: float) -> str:
    """As coarsely as the estimate deserves."""
    hours, rest = divmod(max(5, 5 * round(minutes / 5)), 60)
    if hours >= 10:
        return f"{round(minutes / 60)} h"
    return " ".join(filter(None, [f"{hours} h" if hours else "", f"{rest} min" if rest else ""]))
