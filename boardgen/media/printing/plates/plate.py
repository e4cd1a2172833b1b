"""One bedful of parts, and the filaments that it takes."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from boardgen.config.sections.printer import Printer
from boardgen.core.colours import Colour
from boardgen.core.theme import Theme
from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plates.estimate import Work
from boardgen.media.printing.plates.packing import Rectangle, Spot
from boardgen.media.printing.plates.survey import Survey
from boardgen.theme.words.nouns import nouns_of, role_of

FLAVOURS = ("bambu", "prusa")
_KINDS_IN_A_NAME, _LONGEST_WORD = 3, 20
_PAST_THE_MIDDLE = 0.001


def _slug(words: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")[:_LONGEST_WORD]


def colours_by_layer(surveys: Iterable[Survey], layer: float) -> list[set[Colour]]:
    layers: list[set[Colour]] = []
    for band in {band for survey in surveys for band in survey.bands}:
        first, last = round(band.bottom / layer), max(1, round(band.top / layer))
        layers += [set() for _ in range(last - len(layers))]
        for colours in layers[first:last]:
            colours.add(band.colour)
    return layers


def count_changes(layers: list[set[Colour]]) -> int:
    """Changes of filament, when each layer starts with the one that is loaded if it can."""
    within = sum(len(colours) - 1 for colours in layers)
    return within + sum(not below & above for below, above in itertools.pairwise(layers))


@dataclass(frozen=True)
class Swap:
    layer: int
    """The first layer in the new colour, counted from 1."""
    height: float
    """The top of that layer, by which slicers know it."""
    colour: Colour
    stored_height: float
    """Just past its middle. Slicers change at the first layer to reach it, so a thick first layer does no harm."""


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
        return colours_by_layer(self.contents, self.printer.layer)

    @cached_property
    def filaments(self) -> list[Colour]:
        """In the order that they are first needed, which is the order of the extruders."""
        return list(dict.fromkeys(colour for colours in self._layers for colour in sorted(colours)))

    @property
    def tool_changes(self) -> int:
        return count_changes(self._layers) if self.tower else 0

    @property
    def swap(self) -> Swap | None:
        if self.tower or len(self.filaments) == 1:
            return None
        layer = self._layers.index({self.filaments[1]}) + 1
        top, middle = layer * self.printer.layer, (layer - 0.5) * self.printer.layer
        return Swap(layer, round(top, 4), self.filaments[1], round(middle + _PAST_THE_MIDDLE, 4))

    @cached_property
    def grams(self) -> dict[Colour, float]:
        """In the parts, without the purge."""
        grams = dict.fromkeys(self.filaments, 0.0)
        for survey, count in self.contents.items():
            for band in survey.bands:
                grams[band.colour] += count * band.work.grams(self.printer.nozzle)
        return grams

    @cached_property
    def work(self) -> Work:
        return sum((band.work for copy in self.copies for band in copy.survey.bands), Work())

    @property
    def minutes(self) -> float:
        return self.work.minutes(self.printer.nozzle, self.printer.layer, self.tool_changes)

    @property
    def name(self) -> str:
        kinds = list(dict.fromkeys(self._word_for(survey.part.kind) for survey in self.contents))[:_KINDS_IN_A_NAME]
        colours = [_slug(colour.name) for colour in self.filaments]
        words = [f"{self.number:0{self.digits}}", "-".join(kinds)]
        words += ["-then-".join(colours), f"swap-at-layer-{self.swap.layer}"] if self.swap else ["+".join(colours)]
        return "_".join(words)

    def _word_for(self, kind: str) -> str:
        return (_slug(nouns_of(self.theme)[kind]) or "piece") if role_of(kind) else str(kind)

    @property
    def needs_supports(self) -> bool:
        return any(survey.part.needs_supports for survey in self.contents)

    def file(self, flavour: str) -> str:
        return f"plates/{flavour}/{self.name}.3mf"

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "files": {flavour: self.file(flavour) for flavour in FLAVOURS},
            "parts": {survey.part.name: count for survey, count in self.contents.items()},
            "colours": [colour.hex for colour in self.filaments],
            "swap_layer": self.swap.layer if self.swap else None,
            "tower": [round(side, 2) for side in self.tower] if self.tower else None,
            "supports": self.needs_supports,
            "centred": self.centred,
            "grams": round(sum(self.grams.values()), 2),
            "minutes": round(self.minutes),
        }
