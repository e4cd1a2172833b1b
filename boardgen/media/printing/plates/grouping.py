"""Decides which parts share a plate: those with the same filaments, and others where that saves a plate cheaply."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import replace

from boardgen.config.sections.printer import Printer
from boardgen.core.errors import InputError
from boardgen.core.theme import Theme
from boardgen.media.printing.part import Part, PartKind
from boardgen.media.printing.plates.packing import Arrangement, Packer, Surface
from boardgen.media.printing.plates.plate import PlacedCopy, Plate, colours_by_layer, count_changes
from boardgen.media.printing.plates.survey import Survey, survey
from boardgen.media.printing.standards import BED_MARGIN
from boardgen.runtime.cache import Memo
from boardgen.runtime.progress import Progress, silent

SLOTS = 4  # filaments in one AMS
MOST_TOOL_CHANGES = 16  # each wastes filament and a minute, so colours share a plate only for a few layers

# The board first, since it shows at once whether the game will suit the table; the box last.
_FIRST = (PartKind.GRID, PartKind.BORDER, PartKind.TILE)
_ORDER = (*_FIRST, *(kind for kind in PartKind if kind not in _FIRST))

_PACKINGS = Memo("packings", ("media/printing/plates/*.py", "media/printing/standards.py"), ("manifold3d", "shapely"))

_Group = tuple[int, ...]


def plan_plates(
    parts: Sequence[Part], printer: Printer, progress: Progress = silent, theme: Theme | None = None
) -> list[Plate]:
    """Every copy that is to be printed, once, on plates in the order to print them."""
    parts = sorted((part for part in parts if part.to_print), key=lambda part: _ORDER.index(part.kind))
    surveys = []
    for done, part in enumerate(parts):
        progress("Packing the plates", done, len(parts))
        surveys.append(survey(part, printer))
    bed = Surface(printer.bed[0], printer.bed[1], tuple(printer.excluded))
    beds = _Planner(surveys, bed, printer).arrange()
    digits = max(2, len(str(len(beds))))
    return [
        Plate(
            printer,
            tuple(PlacedCopy(surveys[spot.index], spot) for spot in bed.spots),
            bed.tower,
            bed.centred,
            n,
            digits,
            theme,
        )
        for n, bed in enumerate(beds, 1)
    ]


class _Planner:
    def __init__(self, surveys: list[Survey], bed: Surface, printer: Printer) -> None:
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
            alone = index if each.part.needs_supports else None
            alike.setdefault((by_hand, alone, *((band.colour, band.bottom) for band in each.bands)), []).append(index)
        groups = [tuple(group) for group in alike.values()]
        while pair := self._best_merge(groups):
            groups = [group for group in groups if group not in pair] + [_joined(pair)]
        beds = [self._tidy(bed) for group in groups for bed in self._pack(group)]
        return sorted(beds, key=lambda bed: bed.spots[0].index)

    def _best_merge(self, groups: list[_Group]) -> tuple[_Group, _Group] | None:
        pairs = [pair for pair in itertools.combinations(groups, 2) if self._can_share(_joined(pair))]
        for pair in sorted(pairs, key=lambda pair: self._changes(_joined(pair))):
            apart, both = sum(len(self._pack(group)) for group in pair), _joined(pair)
            hopeful = self._packer.least_beds(self._copies(both), tower=self._has_tower(both)) < apart
            if hopeful and len(self._pack(both)) < apart and self._chores(both) < sum(map(self._chores, pair)):
                return pair
        return None

    def _chores(self, group: _Group) -> int:
        """Its plates and its swaps by hand. A plate is not worth saving at the price of a swap."""
        beds = self._pack(group)
        swapped = (bed for bed in beds if not bed.tower and self._changes(tuple({spot.index for spot in bed.spots})))
        return len(beds) + len(list(swapped))

    def _can_share(self, group: _Group) -> bool:
        if any(self._surveys[index].part.needs_supports for index in group):
            return False
        layers = colours_by_layer((self._surveys[index] for index in group), self._printer.layer)
        if self._has_tower(group):
            return len(set().union(*layers)) <= SLOTS and count_changes(layers) <= MOST_TOOL_CHANGES
        return all(len(colours) == 1 for colours in layers) and count_changes(layers) <= 1

    def _changes(self, group: _Group) -> int:
        return count_changes(colours_by_layer((self._surveys[index] for index in group), self._printer.layer))

    def _has_tower(self, group: _Group) -> bool:
        return all(self._beside_tower[index] for index in group) and self._changes(group) > 0

    def _copies(self, group: _Group) -> list[int]:
        return [index for index in group for _ in range(self._surveys[index].part.to_print)]

    def _pack_group(self, group: _Group) -> list[Arrangement]:
        copies, tower = self._copies(group), self._has_tower(group)
        key = (self._bed, copies, tower, [self._surveys[index].digest for index in group])
        return _PACKINGS.remembered(key, lambda: self._packer.pack(copies, tower=tower))

    def _tidy(self, bed: Arrangement) -> Arrangement:
        spots = tuple(sorted(bed.spots, key=lambda spot: spot.index))
        changes = self._changes(tuple({spot.index for spot in spots}))
        return replace(bed, spots=spots, tower=bed.tower if changes else None)


def _joined(pair: tuple[_Group, _Group]) -> _Group:
    return tuple(sorted(pair[0] + pair[1]))
