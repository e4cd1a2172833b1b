"""One bedful of parts, the filaments that it takes, and what some plates cost to print."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from boardgen.config.sections.printing import Printer
from boardgen.core.colours import Colour
from boardgen.core.theme import Theme
from boardgen.media.printing.part import Accent, Matrix
from boardgen.media.printing.plates.packing import Rectangle, Spot
from boardgen.media.printing.plates.survey import PLA_DENSITY, TOWER_AREA, Band, Survey, Work
from boardgen.theme.words.nouns import nouns_of, role_of
from boardgen.theme.words.texts import sentence

FLAVOURS = ("bambu", "prusa")
_KINDS_IN_A_NAME, _LONGEST_WORD = 3, 20
_COOLING_MINUTES = 0.25  # a measured printer's profile lets no layer take less than this times its slowness
SLOTS = 4  # filaments in one changer


def _slug(words: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")[:_LONGEST_WORD]


def colours_by_layer(bands: Iterable[Band | Accent], layer: float) -> list[set[Colour]]:
    layers: list[set[Colour]] = []
    for band in bands:
        first, last = round(band.bottom / layer), max(1, round(band.top / layer))
        layers += [set() for _ in range(last - len(layers))]
        for colours in layers[first:last]:
            colours.add(band.colour)
    return layers


def layers_of(surveys: Iterable[Survey], layer: float) -> list[set[Colour]]:
    return colours_by_layer((band for survey in surveys for band in survey.spans), layer)


def changes_in(layers: list[set[Colour]]) -> list[tuple[int, Colour]]:
    """Each change of filament, with its layer. A layer starts with what is loaded, and ends as the next needs."""
    changes: list[tuple[int, Colour]] = []
    for number, (colours, above) in enumerate(itertools.pairwise([*layers, set()]), 1):
        loaded = {changes[-1][1]} if changes else set()
        changes += [(number, colour) for colour in sorted(sorted(colours - loaded), key=above.__contains__)]
    return changes[1:]


@dataclass(frozen=True)
class Swap:
    layer: int
    """The first layer in the new colour, counted from 1."""
    colour: Colour
    thickness: float

    @property
    def height(self) -> float:
        """The top of that layer, by which slicers know it."""
        return round(self.layer * self.thickness, 4)

    @property
    def for_prusa(self) -> float:
        """PrusaSlicer changes at the first layer to reach a height, so the middle of one has the widest margin."""
        return round(self.height - 0.495 * self.thickness, 4)

    @property
    def for_bambu(self) -> float:
        """OrcaSlicer takes the layer whose top is nearest. This is well inside the right one by either rule."""
        return round(self.height - self.thickness / 4, 4)


@dataclass(frozen=True)
class PlacedCopy:
    survey: Survey
    spot: Spot

    @property
    def matrix(self) -> Matrix:
        turn = 1j**self.spot.quarters
        matrix = np.eye(4)
        matrix[:2] = [[turn.real, -turn.imag, 0, self.spot.x], [turn.imag, turn.real, 0, self.spot.y]]
        return matrix.round(4) + 0.0  # + 0.0: no "-0.0"


@dataclass(frozen=True, eq=False)
class Plate:
    printer: Printer
    copies: tuple[PlacedCopy, ...]
    tower: Rectangle | None
    """The room left for a purge tower. Only a plate whose printer changes filament by itself has it."""
    centred: bool
    number: int = 1
    digits: int = 2
    theme: Theme | None = None
    """Whose nouns name its file."""

    @cached_property
    def contents(self) -> Counter[Survey]:
        return Counter(copy.survey for copy in self.copies)

    @cached_property
    def _layers(self) -> list[set[Colour]]:
        return layers_of(self.contents, self.printer.layer)

    @cached_property
    def filaments(self) -> list[Colour]:
        """In the order that they are first needed, which is the order of the extruders."""
        return list(dict.fromkeys(colour for colours in self._layers for colour in sorted(colours)))

    @cached_property
    def tool_changes(self) -> list[tuple[int, Colour]]:
        return changes_in(self._layers) if self.tower else []

    @property
    def swap(self) -> Swap | None:
        changes = [] if self.tower else changes_in(self._layers)
        return Swap(*changes[0], self.printer.layer) if changes else None

    @property
    def _tower(self) -> Work:
        """It has to rise as far as the last change."""
        height = self.tool_changes[-1][0] * self.printer.layer if self.tower else 0
        return Work(walls=TOWER_AREA * height, loops=height)

    @cached_property
    def purge(self) -> dict[Colour, float]:
        """The grams that are in no part."""
        grams = {self.filaments[0]: self._tower.grams(self.printer.nozzle)}
        for _, colour in self.tool_changes:
            grams[colour] = grams.get(colour, 0) + self.printer.model.changer.purge * PLA_DENSITY
        return grams

    @cached_property
    def grams(self) -> dict[Colour, float]:
        """With the purge. An accent is too slight to count apart from what it lies in."""
        grams = dict.fromkeys(self.filaments, 0.0) | self.purge
        for survey, count in self.contents.items():
            for band in survey.bands:
                grams[band.colour] += count * band.work.grams(self.printer.nozzle)
        return grams

    @property
    def purge_minutes(self) -> float:
        return len(self.tool_changes) * self.printer.model.changer.seconds / 60

    @cached_property
    def minutes(self) -> float:
        printer = self.printer
        work = Work.total([self._tower, *(band.work for copy in self.copies for band in copy.survey.bands)])
        minutes = work.minutes(printer.nozzle, printer.layer)
        if slowness := printer.model.slowness:
            minutes = slowness * max(minutes, len(self._layers) * _COOLING_MINUTES)
        return minutes + self.purge_minutes

    @property
    def name(self) -> str:
        nouns, kinds = nouns_of(self.theme), [survey.part.kind for survey in self.contents]
        called = dict.fromkeys((_slug(nouns[kind]) or "piece") if role_of(kind) else str(kind) for kind in kinds)
        colours = [_slug(colour.name) for colour in self.filaments]
        words = [f"{self.number:0{self.digits}}", "-".join(list(called)[:_KINDS_IN_A_NAME])]
        words += ["-then-".join(colours), f"swap-at-layer-{self.swap.layer}"] if self.swap else ["+".join(colours)]
        return "_".join(words)

    @property
    def needs_supports(self) -> bool:
        return any(survey.part.needs_supports for survey in self.contents)

    def trial_file(self, flavour: str) -> str:
        return f"trial/trial{f'-{self.number}' if self.number > 1 else ''}-{flavour}.3mf"

    def file(self, flavour: str) -> str:
        return f"plates/{flavour}/{self.name}.3mf"

    def to_json(self, slots: Sequence[Colour] = ()) -> dict[str, Any]:
        return {
            "number": self.number,
            "files": {flavour: self.file(flavour) for flavour in FLAVOURS},
            "parts": {survey.part.name: count for survey, count in self.contents.items()},
            "colours": [colour.hex for colour in self.filaments],
            "slots": [slots.index(colour) + 1 for colour in self.filaments] if slots else None,
            "tool_changes": len(self.tool_changes),
            "purge_grams": round(sum(self.purge.values()), 2),
            "swap_layer": self.swap.layer if self.swap else None,
            "tower": [round(side, 2) for side in self.tower] if self.tower else None,
            "supports": self.needs_supports,
            "centred": self.centred,
            "grams": round(sum(self.grams.values()), 2),
            "minutes": round(self.minutes),
        }


def slot_plan(plates: Sequence[Plate]) -> list[list[Colour]]:
    """What a changer holds for each plate. The spool that comes out is the one that is needed last, if at all."""
    needs = [colour for plate in plates if plate.printer.colours == "multi" for colour in plate.filaments]
    if not needs:
        return [[] for _ in plates]
    slots, plan = list(dict.fromkeys(needs))[:SLOTS], []
    for plate in plates:
        waits = {colour: [*needs, colour].index(colour) for colour in slots}
        for colour in plate.filaments:
            if colour not in slots:
                slots[slots.index(spare := max(waits, key=waits.__getitem__))] = colour
                del waits[spare]
        plan.append(list(slots))
        del needs[: len(plate.filaments)]
    return plan


def filaments_of(plates: Sequence[Plate]) -> list[Colour]:
    return list(dict.fromkeys(colour for plate in plates for colour in plate.filaments))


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
