"""The board's parts: modules, bridges and borders. Equal ones are one part."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from boardgen.core.table import Table
from boardgen.media.printing.part import Job, Matrix, PartKind
from boardgen.media.printing.plan.board import borders, modules
from boardgen.media.printing.plan.board.bank import Bank
from boardgen.media.printing.plan.board.borders import Border, Borders
from boardgen.media.printing.plan.board.cutting import Cutter
from boardgen.media.printing.plan.board.pattern import Pattern
from boardgen.media.printing.plan.boxes import COMPACT, room_in
from boardgen.media.printing.plan.owned import Owned
from boardgen.media.printing.plan.planned import Filaments, Planned, placed
from boardgen.media.printing.plan.sizes import Bed, Sizes
from boardgen.theme.art.artwork import Artwork

_LEAST_SPACES = 3.4  # that a compact module may always be long


def cutter_for(sizes: Sizes, bed: Bed, *, boxed: bool) -> Cutter:
    room = bed
    if boxed:
        longest = max(COMPACT, _LEAST_SPACES * sizes.pitch)
        long, short = room_in(bed).squarest
        room = Bed(((min(long, longest), min(short, longest)),), bed.height)
    return Cutter(sizes.pitch, sizes.joints.length, bed, room)


class BoardPlan:
    def __init__(self, table: Table, sizes: Sizes, cutter: Cutter, owned: Owned, *, framed: bool) -> None:
        self._table, self._sizes = table, sizes
        usable = [each for each, _ in owned.patterns(PartKind.GRID) if cutter.fits(each.cells("space"))]
        self.cut = modules.cut_board(frozenset(table.board.spaces), cutter, usable, owned.modules_as_they_lay)
        self.borders = None
        if framed:
            bank = Bank(self.cut.land, self.cut.hooks, self.cut.seamless, sizes.joints, cutter.room)
            self.borders = Borders(table, sizes, bank, owned.patterns(PartKind.BORDER), titled=owned.has(PartKind.SIGN))

    @cached_property
    def warnings(self) -> list[str]:
        if self.borders and self.borders.unlabelled:
            return [f"The border has no room for the coordinates {', '.join(self.borders.unlabelled)}."]
        if not (self.borders or self.cut.holds_together):
            return [
                "Some modules are too small for joints, so they only lie side by side. kit.borders would hold them."
            ]
        return []

    def parts(self, art: Artwork, filaments: Filaments) -> Iterator[Planned]:
        sizes, palette = self._sizes, self._table.palette
        designs: dict[Pattern, list[Matrix]] = defaultdict(list)
        for pattern, placement in map(self._standard, sorted(self.cut.modules, key=lambda each: each.corner)):
            designs[pattern].append(placement)
        for label, (pattern, placements) in zip(modules.letters(), designs.items(), strict=False):
            recipe = modules.module(pattern, sizes, label)
            yield Planned(
                f"grid-{label.lower()}",
                PartKind.GRID,
                f"Grid module {label}",
                len(placements),
                (palette["pond"],),
                placements=tuple(placements),
                label=label if recipe.underside else "",
                job=Job(str(pattern), sizes.board_fit),
                recipe=recipe,
            )
        kinds: dict[tuple[Pattern, bool], list[tuple[Border, Matrix]]] = defaultdict(list)
        pieces = sorted(self.borders.pieces, key=lambda each: min(each.quarters)) if self.borders else []
        for border in (*pieces, *(Border(each, titled=False) for each in self.cut.bridges)):
            pattern, placement = self._standard(border.pattern)
            kinds[pattern, border.titled].append((border, placement))
        for number, ((pattern, titled), copies) in enumerate(kinds.items(), 1):
            (first, placement), label = copies[0], str(number)
            if self.borders and first.quarters:
                slab = self.borders.slab(first, art, label)
            else:
                slab = borders.bridge(first.pattern, sizes, art, label)
            yield Planned(
                f"border-{number}",
                PartKind.BORDER,
                f"Border {number}" + ", with the title" * titled,
                len(copies),
                placements=tuple(each for _, each in copies),
                label=label if slab.underside else "",
                job=Job(str(pattern), sizes.board_fit, self._table.title if titled else None),
                recipe=borders.in_own_frame(slab, placement),
                **filaments.engraved(palette["border"], sizes.tile_height),
            )

    def _standard(self, pattern: Pattern) -> tuple[Pattern, Matrix]:
        standard, facing, (column, row) = pattern.standard()
        return standard, placed(column * self._sizes.pitch, row * self._sizes.pitch, 0, facing)
