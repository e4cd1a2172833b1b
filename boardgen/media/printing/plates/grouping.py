"""Decides which parts share a plate: those with the same filaments, and others where that saves a plate cheaply."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import replace

from boardgen.config.sections.printer import Printer
from boardgen.core.errors import InputError
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plates.memo import MEMO
from boardgen.media.printing.plates.packing import Arrangement, Bed, Packer
from boardgen.media.printing.plates.plate import Copy, Plate, colours_by_layer, count_changes
from boardgen.media.printing.plates.survey import Survey, survey
from boardgen.media.printing.standards import BED_MARGIN
from boardgen.runtime.progress import Progress, silent

SLOTS = 4  # filaments in one AMS
MOST_TOOL_CHANGES = 16  # each wastes filament and a minute, so colours share a plate only for a few layers
FEW_GRAMS = 15.0
RIDERS = frozenset({PartKind.FROG, PartKind.STORK, PartKind.POINTER, PartKind.FLOWER, PartKind.LOG})
"""Parts that play as well with their first layers in another colour."""

# What is least certain to work is printed first, then what shows the fit.
_TRIAL = (PartKind.SPINNER, PartKind.POINTER, PartKind.TILE)
_FIRST = (*_TRIAL, PartKind.GRID, PartKind.BORDER)
_ORDER = (*_FIRST, *(kind for kind in PartKind if kind not in _FIRST))

_Group = tuple[int, ...]


def plan_plates(parts: Sequence[Part], printer: Printer, progress: Progress = silent) -> list[Plate]:
    """Every copy of every part, once, on plates in the order to print them."""
    parts = sorted((part for part in parts if part.quantity), key=lambda part: _ORDER.index(part.kind))
    surveys = []
    for done, part in enumerate(parts):
        progress("Packing the plates", done, len(parts))
        surveys.append(survey(part, printer))
    bed = Bed(printer.bed[0], printer.bed[1], tuple(printer.excluded))
    beds = _Planner(surveys, bed, printer).arrange()
    digits = max(2, len(str(len(beds))))
    return [
        Plate(printer, tuple(Copy(surveys[spot.index], spot) for spot in bed.spots), bed.tower, bed.centred, n, digits)
        for n, bed in enumerate(beds, 1)
    ]


def take_along(parts: Sequence[Part], printer: Printer) -> list[Part]:
    """The same parts, but those that would have a plate for a few grams join one that ends in their colour.

    They then start in that plate's first filament, so the side that lies on the bed is of that colour.
    """
    parts = list(parts)
    plates = plan_plates(parts, printer)
    for plate in list(plates):
        riders = [each.part for each in plate.contents]
        if sum(plate.grams.values()) > FEW_GRAMS or any(each.kind not in RIDERS or each.colours[1:] for each in riders):
            continue
        hosts = {
            (host.colours, host.swap_height): None
            for host in parts
            if host.swap_height
            and all(each.colours == host.colours[1:] and each.mesh.extents[2] > host.swap_height for each in riders)
        }
        for colours, height in hosts:
            joined = [replace(part, colours=colours, swap_height=height) if part in riders else part for part in parts]
            if len(fewer := plan_plates(joined, printer)) < len(plates):
                parts, plates = joined, fewer
                break
    return parts


class _Planner:
    def __init__(self, surveys: list[Survey], bed: Bed, printer: Printer) -> None:
        self._surveys, self._bed, self._printer = surveys, bed, printer
        self._packer = Packer([each.outline for each in surveys], bed)
        self._pack = functools.cache(self._pack_group)
        for index, each in enumerate(surveys):
            if not self._packer.fits(index, tower=False):
                raise InputError(
                    f"{each.part.name} does not fit a bed of {bed.width:g}×{bed.depth:g} mm with a margin of "
                    f"{BED_MARGIN:g}.\n    Set a larger printer.bed or a smaller grid.pitch."
                )
        multi = printer.colours == "multi"
        self._beside_tower = [multi and self._packer.fits(index, tower=True) for index in range(len(surveys))]

    def arrange(self) -> list[Arrangement]:
        alike: dict[object, list[int]] = {}
        for index, each in enumerate(self._surveys):
            by_hand = len(each.bands) > 1 and not self._beside_tower[index]
            alike.setdefault((by_hand, *((band.colour, band.bottom) for band in each.bands)), []).append(index)
        groups = [tuple(group) for group in alike.values()]
        while pair := self._best_merge(groups):
            groups = [group for group in groups if group not in pair] + [_joined(pair)]
        beds = [self._tidy(bed) for group in groups for bed in self._trial_first(group)]
        return sorted(beds, key=lambda bed: bed.spots[0].index)

    def _trial_first(self, group: _Group) -> list[Arrangement]:
        """The parts to try first get a quick plate of their own, if that costs no plate."""
        beds = self._pack(group)
        trial = tuple(index for index in group if self._surveys[index].part.kind in _TRIAL)
        rest = tuple(index for index in group if index not in trial)
        if len(beds) > 1 and trial and rest and len(apart := self._pack(trial) + self._pack(rest)) <= len(beds):
            return apart
        return beds

    def _best_merge(self, groups: list[_Group]) -> tuple[_Group, _Group] | None:
        pairs = [pair for pair in itertools.combinations(groups, 2) if self._can_share(_joined(pair))]
        for pair in sorted(pairs, key=lambda pair: self._changes(_joined(pair))):
            apart, both = sum(len(self._pack(group)) for group in pair), _joined(pair)
            hopeful = self._packer.least_beds(self._copies(both), tower=self._has_tower(both)) < apart
            if hopeful and len(self._pack(both)) < apart:
                return pair
        return None

    def _can_share(self, group: _Group) -> bool:
        layers = colours_by_layer((self._surveys[index] for index in group), self._printer.layer)
        if self._has_tower(group):
            return len(set().union(*layers)) <= SLOTS and count_changes(layers) <= MOST_TOOL_CHANGES
        return all(len(colours) == 1 for colours in layers) and count_changes(layers) <= 1

    def _changes(self, group: _Group) -> int:
        return count_changes(colours_by_layer((self._surveys[index] for index in group), self._printer.layer))

    def _has_tower(self, group: _Group) -> bool:
        return all(self._beside_tower[index] for index in group) and self._changes(group) > 0

    def _copies(self, group: _Group) -> list[int]:
        return [index for index in group for _ in range(self._surveys[index].part.quantity)]

    def _pack_group(self, group: _Group) -> list[Arrangement]:
        copies, tower = self._copies(group), self._has_tower(group)
        key = ("pack", self._bed, copies, tower, [self._surveys[index].digest for index in group])
        return MEMO.remembered(key, lambda: self._packer.pack(copies, tower=tower))

    def _tidy(self, bed: Arrangement) -> Arrangement:
        spots = tuple(sorted(bed.spots, key=lambda spot: spot.index))
        changes = self._changes(tuple({spot.index for spot in spots}))
        return replace(bed, spots=spots, tower=bed.tower if changes else None)


def _joined(pair: tuple[_Group, _Group]) -> _Group:
    return tuple(sorted(pair[0] + pair[1]))
