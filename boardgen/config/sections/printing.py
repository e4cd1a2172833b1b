"""The keys that say what is printed, and on what: `printer` with its presets, `grid` and `kit`."""

import tomllib
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Field, TypeAdapter

from boardgen.config.section import Review, Section
from boardgen.config.values import AnyColour, Bed, Switch, choice, list_of, millimetres, text
from boardgen.runtime.resources import bundled

POCKET_WALL = 2.6  # walls never scale with pitch
_DEPTH, _OWNED_DEPTH = 1.2, 2.0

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


class Grid(Section):
    pitch: Annotated[float, millimetres(20, 60)] = 25.0
    """The distance between the middles of two spaces, in mm."""
    pocket: Annotated[float, millimetres(10, 60)] = Field(default_factory=float)
    """A pocket's width in mm. By default, the pitch less 2.6."""
    depth: Annotated[float, millimetres(0, 10)] = Field(default_factory=lambda: _DEPTH)
    """A pocket's depth in mm; 0 is a flat grid. By default 1.2, or 2 for a grid that you own."""
    floor: Annotated[float, millimetres(0, 5)] | None = None
    """The thickness under a pocket, in mm; 0 is an open lattice. By default 0.8, or 0 in a lean kit."""
    clearance: Annotated[float, millimetres(0, 1)] = 0.2
    """The gap on each side between mating parts, in mm. It never scales with the pitch."""
    joint_clearance: Annotated[float, millimetres(0, 1)] = Field(default_factory=float)
    """The gap in the joints, in mm. By default, the clearance."""
    owned: Switch = False
    """True if you have a grid already: no grid or borders are made, and the trays stand alone."""

    def implied(self) -> dict[str, Any]:
        return {"pocket": round(self.pitch - POCKET_WALL, 4), "joint_clearance": self.clearance}

    def resolved(self, review: Review) -> Self:
        if self.pocket > self.pitch:
            review.refuse(
                ("grid", "pocket"),
                f"a pocket of {self.pocket:g} mm is wider than the pitch of {self.pitch:g} mm",
                "Narrow the pocket, or raise grid.pitch.",
            )
        if self.owned and not self.given("depth"):
            return self.model_copy(update={"depth": _OWNED_DEPTH}).with_implied()
        return self.with_implied()


class KitOptions(Section):
    SHORT_FOR = "preset"

    preset: Annotated[Literal["standard", "lean"], choice("standard", "lean")] = "standard"
    """`lean` is the least that plays well: an open lattice, fewer tiles, a small spinner, and no borders or trays."""
    borders: Switch = Field(default_factory=lambda: True)
    """A frame round the board, with its coordinates and title. By default, true unless the preset is lean."""
    box: Switch = False
    """A box with a lid, which holds every loose piece and is the supply tray in play."""
    author: Annotated[str, text(200)] | None = None
    """Your name, for the 3MF files and the listing."""
    licence: Annotated[str, text(200)] | None = None
    """The terms on which you pass the kit on, such as CC BY 4.0. `license` is accepted."""

    @property
    def lean(self) -> bool:
        return self.preset == "lean"

    def implied(self) -> dict[str, Any]:
        return {"borders": not self.lean}
