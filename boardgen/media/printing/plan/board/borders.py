"""The borders: the bank's pieces, with their coordinates, title and pictures."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely.affinity import affine_transform

from boardgen.core.board import Cell, Direction
from boardgen.core.table import Table
from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plan.board import modules, scenery
from boardgen.media.printing.plan.board.bank import Bank, Run, runs
from boardgen.media.printing.plan.board.cells import Group, tied
from boardgen.media.printing.plan.board.pattern import Pattern, middle
from boardgen.media.printing.plan.planned import flat, placed
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.recipes import Slab
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.lettering import text_outline, text_width
from boardgen.theme.art.shapes import Shape, mirrored, moved, union

_TITLE_MARGIN = 4.0
_SMALLEST_TITLE = 4.5
_ID_HEIGHT = 5.0
_NAME = "name-"
_HALVES = 2  # of a pattern's steps, to a quarter

OwnedBorder = tuple[Pattern, bool]
"""Its standard pattern, and whether it bears a title."""


@dataclass(frozen=True)
class Border:
    pattern: Pattern
    """Where it lies."""
    titled: bool
    quarters: Group = frozenset()
    """None for a bridge."""


class Borders:
    """Laid out on construction: the coordinates, then the maker's own borders, then the title if there is room."""

    def __init__(self, table: Table, sizes: Sizes, bank: Bank, owned: Sequence[OwnedBorder], *, titled: bool) -> None:
        """`titled` says that the maker has a sign already."""
        self._sizes, self._strip, self._bank = sizes, scenery.Verge(sizes), bank
        self._names, self.unlabelled = scenery.coordinates(table.board, bank)
        self._units = {quarter: unit for unit in bank.units for quarter in unit}
        self._free = set(bank.quarters)
        self.pieces = [each for border in sorted(owned, key=_fussiest_first) if (each := self._laid(*border))]
        self._title: tuple[Run, float] | None = None
        kept = next((each.quarters for each in self.pieces if each.titled), None)
        wanted = not titled and not text_outline(table.title, 1, display=True).is_empty
        if wanted or kept:
            self._title = next(self._title_places(table.title, kept or frozenset(self._free)), None)
        self._words = table.title
        self.needs_sign = wanted and not kept and not self._title
        whole = [self._title[0].quarters] if self._title and not kept else []
        for group in bank.split((unit for unit in bank.units if unit <= self._free), whole):
            self.pieces.append(Border(self._pattern(group), any(each <= group for each in whole), group))

    def _pattern(self, group: Group) -> Pattern:
        names = (
            (_NAME + self._names[edge], middle(*edge)) for edge in self._bank.edges_of(group) if edge in self._names
        )
        return Pattern.of([*self._bank.marks(group), *names])

    def _laid(self, pattern: Pattern, titled: bool) -> Border | None:
        """In the first free place where the bank has its very pattern."""
        for way in Direction:
            turned = pattern.turned(way)
            quarters = turned.cells("bank", _HALVES)
            first = min(quarters, default=Cell(0, 0))
            for anchor in sorted(self._free):
                east, north = anchor.column - first.column, anchor.row - first.row
                group = frozenset(each.moved(east, north) for each in quarters)
                if east % 2 or north % 2 or not group or not group <= self._free:
                    continue
                whole = all(self._units[quarter] <= group for quarter in group)
                here = turned.moved(east // 2, north // 2)
                if whole and self._pattern(group) == here and self._bank.room.fits(*self._bank.size(group)):
                    self._free -= group
                    return Border(here, titled, group)
        return None

    def _title_places(self, title: str, within: Group) -> Iterator[tuple[Run, float]]:
        """North first, then the outermost run, then the longest."""

        def rank(run: Run) -> tuple[int, int]:
            (cell, side), *_ = run.edges
            return -(cell.column * side.step[0] + cell.row * side.step[1]), -len(run.edges)

        # A neighbour round a corner would run into the title.
        busy = {cell.towards(side) for cell, side in self._names}
        free = [(cell, side) for cell, side in self._bank.edges_of(within) if cell.towards(side) not in busy]
        sides = (Direction.NORTH, Direction.SOUTH, Direction.EAST, Direction.WEST)
        for height, side in itertools.product((self._strip.letter_height, _SMALLEST_TITLE), sides):
            spaces = math.ceil((text_width(title, height, display=True) + 2 * _TITLE_MARGIN) / self._sizes.pitch)
            for run in sorted(runs(edge for edge in free if edge[1] is side), key=rank):
                for stretch in run.stretches(spaces):
                    (unit,) = tied((self._units[each] for each in stretch.quarters), [stretch.quarters])
                    if self._bank.room.fits(*self._bank.size(unit)):
                        yield stretch, height

    def slab(self, border: Border, art: Artwork, label: str) -> Slab:
        """As it lies on the table."""
        strip, pitch, edges = self._strip, self._sizes.pitch, self._bank.edges_of(border.quarters)
        writing = [scenery.coordinate(strip, edge, self._names[edge]) for edge in edges if edge in self._names]
        bare = [edge for edge in edges if edge not in self._names]
        if border.titled and self._title and self._title[0].quarters <= border.quarters:
            run, height = self._title
            writing.append(
                strip.along(run, strip.fitted(text_outline(self._words, height, display=True)), upright=True)
            )
            bare = [edge for edge in bare if edge not in run.edges]
        slab = Slab(
            outline=self._bank.outline(border.quarters),
            height=self._sizes.tile_height,
            pictures=union(*writing, *scenery.decorations(strip, art, bare, union(*writing))),
            foot_chamfer=self._sizes.joints.chamfer,
        )
        if not edges:  # a corner alone, which has no room for a number
            return slab
        cell, side = edges[len(edges) // 2]
        x, y, _ = modules.edge_of(cell, side, pitch)
        return replace(slab, underside=_id(label, placed(x, y, 0, side) @ placed(0, pitch / 4)))


def bridge(pattern: Pattern, sizes: Sizes, art: Artwork, label: str) -> Slab:
    """Bank between islands, jointed like a module."""
    centres = [modules.centre(cell, sizes.pitch) for cell in sorted(pattern.cells("space"))]
    picture = art.picture("reed", round(sizes.pitch - 2 * (sizes.joints.length + sizes.gap + 2), 1))
    return Slab(
        outline=modules.footprint(pattern, sizes),
        height=sizes.tile_height,
        pictures=union(*(moved(picture, *each) for each in centres)),
        underside=_id(label, placed(*centres[0])),
        foot_chamfer=sizes.joints.chamfer,
    )


def in_own_frame(slab: Slab, placement: Matrix) -> Slab:
    """Rounded, so that equal pieces have equal recipes."""
    inwards = placement.copy()
    inwards[:2, :2] = placement[:2, :2].T
    inwards[:2, 3] = -inwards[:2, :2] @ placement[:2, 3]

    def local(shape: Shape) -> Shape:
        return shapely.set_precision(affine_transform(shape, flat(inwards)), 1e-5).normalize()

    return replace(slab, outline=local(slab.outline), pictures=local(slab.pictures), underside=local(slab.underside))


def _id(label: str, place: Matrix) -> Shape:
    return affine_transform(mirrored(text_outline(label, _ID_HEIGHT)), flat(place))


def _fussiest_first(border: OwnedBorder) -> tuple[bool, bool, int]:
    pattern, titled = border
    return not any(name.startswith(_NAME) for name, _, _ in pattern.marks), not titled, -len(pattern.marks)
