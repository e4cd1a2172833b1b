"""The `printer` keys and their presets."""

import tomllib
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Field, TypeAdapter

from boardgen.config.section import Review, Section
from boardgen.config.values import AnyColour, Bed, choice, list_of, millimetres
from boardgen.runtime.resources import bundled

Zone = tuple[float, float, float, float]
"""Left, front, right and back, in mm from the bed's front left corner."""


@dataclass(frozen=True)
class Changer:
    """What one change of filament costs, where the printer makes it."""

    purge: float
    """In mm³: its slicer's default."""
    seconds: float


@dataclass(frozen=True)
class PrinterModel:
    label: str
    bed: tuple[int, int]
    height: int
    slicer: Literal["Bambu Studio", "OrcaSlicer", "PrusaSlicer", "Cura"]
    excluded: tuple[Zone, ...] = ()
    """Where its slicer allows no part."""
    purge_line: Zone | None = None
    """Where it primes the nozzle, if that reaches past the margin. No slicer warns of a part that lies there."""
    slowness: float | None = None
    """Its time by PrusaSlicer's own profile, over that of a printer of ordinary speed; None if it was not measured."""

    @property
    def changer(self) -> Changer:
        return Changer(280, 80) if self.slicer in ("Bambu Studio", "OrcaSlicer") else Changer(140, 50)

    @property
    def kept_clear(self) -> tuple[Zone, ...]:
        return (*self.excluded, self.purge_line) if self.purge_line else self.excluded


PRESETS = TypeAdapter(dict[str, PrinterModel]).validate_python(
    tomllib.loads((bundled("templates") / "config" / "printers.toml").read_text(encoding="utf-8"))
)
_ALIASES = {
    **{name.partition("-")[2]: name for name in PRESETS if not name.startswith("ender")},  # A1, MK4S
    **{preset.label: name for name, preset in PRESETS.items()},
    "Bambu Lab X1C": "bambu-x1c",
    "Flashforge Adventurer 5M": "flashforge-ad5m",
}
_DEFAULT = "bambu-a1"


class Printer(Section):
    SHORT_FOR = "preset"

    preset: Annotated[str, choice(*PRESETS, aliases=_ALIASES)] = _DEFAULT
    """The printer. `printer: NAME` is short for this."""
    bed: Bed = Field(default_factory=lambda: PRESETS[_DEFAULT].bed)
    """The bed in mm, such as 180x180. By default, the preset's."""
    height: Annotated[float, millimetres(1, 2000)] = Field(default_factory=lambda: PRESETS[_DEFAULT].height)
    """The tallest print in mm. By default, the preset's."""
    nozzle: Annotated[float, millimetres(0.1, 1.2)] = 0.4
    """The nozzle's diameter in mm."""
    layer: Annotated[float, millimetres(0.04, 0.8)] = 0.2
    """The layer height in mm."""
    colours: Annotated[Literal["single", "swap", "multi"], choice("single", "swap", "multi")] = "swap"
    """One filament a plate (single), one change of filament a plate (swap), or a multi-material printer (multi)."""
    spools: Annotated[tuple[AnyColour, ...], list_of("spools", 1, 16, split=True)] | None = None
    """The colours of the filaments that you own, such as [blue, green, white, brown]. The kit then uses no others."""

    @property
    def model(self) -> PrinterModel:
        return PRESETS[self.preset]

    @property
    def excluded(self) -> tuple[Zone, ...]:
        return self.model.kept_clear

    @property
    def slicer(self) -> str | None:
        """None for a printer that is known only by its size."""
        return self.model.slicer if self.is_preset or self.preset != _DEFAULT else None

    @property
    def is_preset(self) -> bool:
        """False if the bed or the height describes some other printer."""
        return (self.bed, self.height) == (self.model.bed, self.model.height)

    def implied(self) -> dict[str, Any]:
        return {"bed": self.model.bed, "height": self.model.height}

    def resolved(self, review: Review) -> Self:
        if self.layer > self.nozzle:
            review.refuse(
                ("printer", "layer"),
                f"a {self.nozzle:g} mm nozzle cannot lay a {self.layer:g} mm layer",
                f"Try a layer of {self.nozzle / 2:g}.",
            )
        return self.with_implied()
