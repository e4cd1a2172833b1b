"""Decides which parts share a plate: those with the same filaments, and others where that saves a plate cheaply."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from boardgen.config.sections.printing import Printer
from boardgen.core.errors import InputError
from boardgen.core.theme import Theme
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plates.packing import Arrangement, Packer, Surface
from boardgen.media.printing.plates.plate import SLOTS, PlacedCopy, Plate, changes_in, colours_by_layer, layers_of
from boardgen.media.printing.plates.survey import Survey, survey
from boardgen.media.printing.standards import BED_MARGIN
from boardgen.runtime.progress import Progress, silent

MOST_TOOL_CHANGES = 16  # each wastes filament and a minute, so colours share a plate only for a few layers
_SKIN = 1.0  # mm: a top colour that is no thicker lasts only a few layers

# The board first, since it shows at once whether the game will suit the table; the box last.
_FIRST = (PartKind.GRID, PartKind.BORDER, PartKind.TILE)
_ORDER = (*_FIRST, *(kind for kind in PartKind if kind not in _FIRST))

_Group = tuple[int, ...]
"""The number of a part, for each of its copies."""


def plan_plates(
    parts: Sequence[Part], printer: Printer, progress: Progress = silent, theme: Theme | None = None
) -> list[Plate]:
    """Every copy that is to be printed, once, on plates in the order to print them."""
    parts = sorted((part for part in parts if part.to_print), key=lambda part: _ORDER.index(part.kind))
    surveys = []
    for done, part in enumerate(parts):
        progress("Packing the plates", done, len(parts))
        surveys.append(survey(part, printer))
    planner, plates = _Planner(surveys, printer), list[Plate]()
    beds = planner.arrange()
    for number, packed in enumerate(beds, 1):
        copies = tuple(PlacedCopy(planner.surveys[spot.index], spot) for spot in packed.spots)
        plates.append(Plate(printer, copies, packed.tower, packed.centred, number, max(2, len(str(len(beds)))), theme))
    return plates


class _Planner:
    def __init__(self, surveys: list[Survey], printer: Printer) -> None:
        self._printer = printer
        bed = Surface(*printer.bed, tuple(printer.excluded))
        self._packer = Packer([surveyed.outline for surveyed in surveys], bed)
        self._packed: dict[_Group, list[Arrangement]] = {}
        for index, surveyed in enumerate(surveys):
            if not self._packer.fits(index, tower=False):
                raise InputError(
                    f"{surveyed.part.name} does not fit a bed of {bed.width:g}×{bed.depth:g} mm with a margin of "
                    f"{BED_MARGIN:g}.\n    Set a larger printer.bed or a smaller grid.pitch."
                )
        multi = printer.colours == "multi"
        self._beside_tower = [multi and self._packer.fits(index, tower=True) for index in range(len(surveys))]
        self.surveys = [
            surveyed if has_tower else replace(surveyed, accents=())
            for surveyed, has_tower in zip(surveys, self._beside_tower, strict=True)
        ]

    def arrange(self) -> list[Arrangement]:
        alike: dict[object, list[int]] = {}
        for index, surveyed in enumerate(self.surveys):
            by_hand = len(surveyed.bands) > 1 and not self._beside_tower[index]
            alone = index if surveyed.part.needs_supports else None
            starts = ((band.colour, band.bottom) for band in surveyed.spans)
            alike.setdefault((by_hand, alone, *starts), []).extend([index] * surveyed.part.to_print)
        beds = self._merged([tuple(group) for group in alike.values()])
        # Then bed by bed, since one with room left may share where the rest of its group could not.
        groups = [_contents(bed) for bed in beds]
        self._packed |= {group: [bed] for group, bed in zip(groups, beds, strict=True)}
        return sorted(map(self._tidy, self._merged(groups)), key=lambda bed: bed.spots[0].index)

    def _merged(self, groups: list[_Group]) -> list[Arrangement]:
        while pair := self._best_merge(groups):
            for group in pair:
                groups.remove(group)
            groups.append(_joined(pair))
        return [bed for group in groups for bed in self._pack(group)]

    def _best_merge(self, groups: list[_Group]) -> tuple[_Group, _Group] | None:
        pairs = [pair for pair in dict.fromkeys(itertools.combinations(groups, 2)) if self._can_share(_joined(pair))]
        for pair in sorted(pairs, key=lambda pair: self._changes(_joined(pair))):
            apart, both = sum(len(self._pack(group)) for group in pair), _joined(pair)
            hopeful = self._packer.least_beds(both, tower=self._has_tower(both)) < apart
            if hopeful and len(self._pack(both)) < apart and self._chores(both) < sum(map(self._chores, pair)):
                return pair
        return None

    def _chores(self, group: _Group) -> int:
        """Its plates and its swaps by hand. A plate is not worth saving at the price of a swap."""
        beds = self._pack(group)
        return len(beds) + sum(1 for bed in beds if not bed.tower and self._changes(_contents(bed)))

    def _can_share(self, group: _Group) -> bool:
        if any(self.surveys[index].part.needs_supports for index in group):
            return False
        surveys, layer = [self.surveys[index] for index in set(group)], self._printer.layer
        layers = layers_of(surveys, layer)
        if not self._has_tower(group):
            return all(len(colours) == 1 for colours in layers) and self._changes(group) <= 1
        # Only skins and accents may differ. Parts of different colours would need a change at every layer.
        bodies = (band for one in surveys for band in one.bands if not band.bottom or band.top - band.bottom > _SKIN)
        if any(len(colours) > 1 for colours in colours_by_layer(bodies, layer)):
            return False
        return len(set().union(*layers)) <= SLOTS and self._changes(group) <= MOST_TOOL_CHANGES

    def _changes(self, group: _Group) -> int:
        return len(changes_in(layers_of((self.surveys[index] for index in set(group)), self._printer.layer)))

    def _has_tower(self, group: _Group) -> bool:
        return all(self._beside_tower[index] for index in group) and self._changes(group) > 0

    def _pack(self, group: _Group) -> list[Arrangement]:
        if group not in self._packed:
            self._packed[group] = self._packer.pack(group, tower=self._has_tower(group))
        return self._packed[group]

    def _tidy(self, bed: Arrangement) -> Arrangement:
        bed = self._packer.gathered(bed)
        spots = tuple(sorted(bed.spots, key=lambda spot: spot.index))
        return replace(bed, spots=spots, tower=bed.tower if self._changes(_contents(bed)) else None)


def _contents(bed: Arrangement) -> _Group:
    return tuple(sorted(spot.index for spot in bed.spots))


def _joined(pair: tuple[_Group, _Group]) -> _Group:
    return tuple(sorted(pair[0] + pair[1]))
