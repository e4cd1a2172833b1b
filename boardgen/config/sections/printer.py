"""The `printer` keys and their presets."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from boardgen.config.section import Review, Section
from boardgen.config.values import Bed, choice, millimetres

Zone = tuple[float, float, float, float]
"""Left, front, right and back, in mm from the bed's front left corner."""


@dataclass(frozen=True)
class Preset:
    label: str
    bed: tuple[float, float]
    height: float
    excluded: tuple[Zone, ...] = ()


_FILAMENT_CUTTER: Zone = (0, 0, 18, 28)
PRESETS = {
    "bambu-a1": Preset("Bambu Lab A1", (256, 256), 256),
    "bambu-a1-mini": Preset("Bambu Lab A1 mini", (180, 180), 180),
    "bambu-p1s": Preset("Bambu Lab P1S", (256, 256), 250, (_FILAMENT_CUTTER,)),
    "bambu-x1c": Preset("Bambu Lab X1 Carbon", (256, 256), 250, (_FILAMENT_CUTTER,)),
    "prusa-mini": Preset("Prusa MINI", (180, 180), 180),
    "prusa-mk4": Preset("Prusa MK4", (250, 210), 220),
    "ender-3": Preset("Creality Ender 3", (220, 220), 250),
}
_ALIASES = {preset.label: name for name, preset in PRESETS.items()} | {
    "A1": "bambu-a1",
    "A1 mini": "bambu-a1-mini",
    "P1S": "bambu-p1s",
    "X1C": "bambu-x1c",
    "Bambu Lab X1C": "bambu-x1c",
    "MK4": "prusa-mk4",
}
_DEFAULT = "bambu-a1"


class Printer(Section):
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

    @model_validator(mode="wrap")
    @classmethod
    def _name_alone(cls, given: object, validate: Any) -> Any:
        return validate({"preset": given} if isinstance(given, str) and given else given)

    @property
    def excluded(self) -> tuple[Zone, ...]:
        return PRESETS[self.preset].excluded

    def implied(self) -> dict[str, Any]:
        preset = PRESETS[self.preset]
        return {"bed": preset.bed, "height": preset.height}

    def resolved(self, review: Review) -> Self:
        if self.layer > self.nozzle:
            review.refuse(
                ("printer", "layer"),
                f"a {self.nozzle:g} mm nozzle cannot lay a {self.layer:g} mm layer",
                f"Try a layer of {self.nozzle / 2:g}.",
            )
        return self.with_implied()
