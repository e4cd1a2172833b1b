"""The borders: which pieces the bank is cut into, and what each bears."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import shapely

from boardgen.core.board import Cell, Direction
from boardgen.core.table import Table
from boardgen.media.printing.plan.board import lettering, scenery
from boardgen.media.printing.plan.board.bank import Bank, Run, Shoreline, runs
from boardgen.media.printing.plan.board.bays import Bay
from boardgen.media.printing.plan.board.cells import Group, tied
from boardgen.media.printing.plan.board.pattern import Pattern, middle
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.theme.art.shapes import Shape, box, union

_NAME = "name-"
_SWELLS = {swell.mark: swell for swell in (*scenery.SWELLS, *scenery.MOUNDS)}
_HALVES = 2  # of a pattern's steps, to a quarter
_APART = 0.3  # mm between a lobe and anything else
_FAR = 2000.0
_EDGES_TO_A_MOUND, _FEWEST_MOUNDS, _MOST_MOUNDS = 6, 2, 8

OwnedBorder = tuple[Pattern, str | None]
"""Its pattern, and the title that it bears."""


@dataclass(frozen=True)
class Lobe:
    """Where the bank is wider than half a pitch."""

    run: Run
    design: Bay | scenery.Swell
    sizes: Sizes

    @cached_property
    def _drawn(self) -> Shape:
        return self.design.ground(self.sizes, len(self.run.edges) * self.sizes.pitch)

    @cached_property
    def ground(self) -> Shape:
        return self.on_table(self._drawn)

    @cached_property
    def claim(self) -> Shape:
        """A box round what stands out from the bank."""
        return self.corridor(-self._drawn.bounds[1])

    def corridor(self, reach: float) -> Shape:
        """As wide as it, from the bank's edge out to this far from the board."""
        left, _, right, _ = self._drawn.bounds
        return self.on_table(box(left, -reach, right, -self.sizes.pitch / 2 - _APART - 0.05))

    def crowds(self, other: "Lobe") -> bool:
        """Whether what stands in this mound would strike a tray, or what stands in another."""
        room, others_room = (lobe.on_table(scenery.elbow_room(lobe.design.mark, self.sizes)) for lobe in (self, other))
        return bool(room.intersects(union(others_room, other.ground)))

    def on_table(self, shape: Shape) -> Shape:
        return self.run.on_table(shape, self.sizes.pitch)


@dataclass(frozen=True)
class Border:
    quarters: Group
    names: Mapping[Shoreline, str]
    """Its coordinates."""
    lobes: tuple[Lobe, ...] = ()
    title: str | None = None

    def pattern(self, bank: Bank) -> Pattern:
        """Where it lies."""
        names = [(_NAME + name, middle(*edge)) for edge, name in self.names.items()]
        lobes = [(lobe.design.mark, middle(*edge)) for lobe in self.lobes for edge in lobe.run.edges]
        return Pattern.of([*bank.marks(self.quarters), *names, *lobes])

    @property
    def bays(self) -> list[Bay]:
        return [lobe.design for lobe in self.lobes if isinstance(lobe.design, Bay)]


class Frame:
    """The borders of one board. No step looks at where a Start is, so one frame serves any layout."""

    def __init__(self, table: Table, sizes: Sizes, bank: Bank) -> None:
        self._table, self._sizes, self._bank = table, sizes, bank
        self._names, self.unlabelled = lettering.coordinates(table.board, bank)
        self._units = {quarter: unit for unit in bank.units for quarter in unit}
        self._cornered = {quarter: unit for unit in bank.cornered(bank.quarters) for quarter in unit}
        self._new_bays: list[Lobe] = []
        self.borders: list[Border] = []

    def keep(self, laid: Sequence[OwnedBorder]) -> None:
        """Only the maker's own borders, whatever they bear: each where it lay before, if it still fits there."""
        for pattern, title in laid:
            group = pattern.cells("bank", _HALVES)
            if group and group <= self._free and (border := self._read(pattern, group)).pattern(self._bank) == pattern:
                self.borders.append(replace(border, title=title))

    def complete(
        self, owned: Sequence[OwnedBorder], trays: Mapping[int, int], title: str | None, *, plain: bool
    ) -> None:
        """The maker's own borders, and new ones for the rest. `trays` has a capacity for each seat that needs one."""
        self._lay(owned)
        self._add_bays(trays, owned)
        for index, border in enumerate(self.borders):
            if border.title is not None:  # its files bear the new title, though that is no reason to print it again
                self.borders[index], title = replace(border, title=self._table.title), None
        place = self.title_place(title, self._free) if title else None
        whole = [bay.run.quarters for bay in self._new_bays] + ([place[0].quarters] if place else [])
        first_new = len(self.borders)
        for group in self._bank.split(self._free, whole, self._fits):
            is_titled = place and place[0].quarters <= group
            self.borders.append(
                Border(group, self._names_of(group), self._bays_in(group), title if is_titled else None)
            )
        self._new_bays = []
        if not plain:
            self._shape_the_shore(first_new)

    @property
    def lobes(self) -> list[Lobe]:
        return [*self._new_bays, *(lobe for border in self.borders for lobe in border.lobes)]

    @property
    def _free(self) -> Group:
        return self._bank.quarters.difference(*(border.quarters for border in self.borders))

    def _names_of(self, group: Group) -> dict[Shoreline, str]:
        return {edge: self._names[edge] for edge in self._bank.edges_of(group) if edge in self._names}

    def _bays_in(self, group: Group) -> tuple[Lobe, ...]:
        return tuple(bay for bay in self._new_bays if bay.run.quarters <= group)

    def _fits(self, group: Group, lobes: Iterable[Lobe] = ()) -> bool:
        """Whether a border of these quarters can be printed, with these lobes and any new tray that it has."""
        return self._bank.room.fits(*self._bank.size(group, [lobe.ground for lobe in (*lobes, *self._bays_in(group))]))

    def _is_clear(self, claim: Shape) -> bool:
        return not shapely.dwithin([self._bank.area, *(lobe.claim for lobe in self.lobes)], claim, _APART).any()

    def _lay(self, owned: Sequence[OwnedBorder]) -> None:
        """Each in the first free place where the bank has its very shape and joints, and its coordinates."""
        for pattern, title in sorted(owned, key=_fussiest_first):
            free = self._free.difference(*(bay.run.quarters for bay in self._new_bays))
            for border in self._places(pattern, free):
                is_clear = all(self._is_clear(lobe.claim) for lobe in border.lobes)
                is_named_right = border.names == self._names_of(border.quarters)
                if is_clear and is_named_right and self._fits(border.quarters, border.lobes):
                    self.borders.append(replace(border, title=title))
                    break

    def _places(self, pattern: Pattern, free: Group) -> Iterator[Border]:
        for way in Direction:
            turned = pattern.turned(way)
            quarters = turned.cells("bank", _HALVES)
            first = min(quarters, default=Cell(0, 0))
            for anchor in sorted(free):
                east, north = anchor.column - first.column, anchor.row - first.row
                group = frozenset(quarter.moved(east, north) for quarter in quarters)
                if east % 2 or north % 2 or not group or not group <= free:
                    continue
                here = turned.moved(east // 2, north // 2)
                is_whole = all(self._units[quarter] <= group for quarter in group)
                if is_whole and (border := self._read(here, group)).pattern(self._bank) == here:
                    yield border

    def _read(self, pattern: Pattern, group: Group) -> Border:
        """The border of these quarters that bears what a pattern marks along them."""
        edges = {middle(*edge): edge for edge in self._bank.edges_of(group)}
        marked = defaultdict(list)
        for mark, x, y in sorted(pattern.marks):
            if (x, y) in edges:
                marked[mark].append(edges[x, y])
        names, lobes = {}, []
        for mark, places in marked.items():
            if mark.startswith(_NAME):
                names[places[0]] = mark.removeprefix(_NAME)
            elif mark in _SWELLS:
                lobes += [Lobe(Run((edge,)), _SWELLS[mark], self._sizes) for edge in places]
            elif bay := Bay.parse(mark):
                lobes.append(Lobe(next(runs(places)), bay, self._sizes))
        return Border(group, names, tuple(lobes))

    def _add_bays(self, trays: Mapping[int, int], owned: Sequence[OwnedBorder]) -> None:
        """For the players whose name no owned border bears. Owned borders that are in the way give way."""
        seats = self._table.seats
        wanted = {(seat, seats[seat].name) for seat in trays}
        useful = [border for border in self.borders if any((bay.seat, bay.name) in wanted for bay in border.bays)]
        wanted -= {(bay.seat, bay.name) for border in useful for bay in border.bays}
        if not wanted:
            return
        self.borders, others = useful, list(owned)
        for border in useful:
            others.remove((border.pattern(self._bank).standard()[0], border.title))
        for seat, _ in sorted(wanted):
            self._new_bays += itertools.islice(self._bay_places(seat, trays[seat]), 1)
        self._lay(others)

    def _bay_places(self, seat: int, capacity: int) -> Iterator[Lobe]:
        """In the middle of the player's side, or of their share of it; on another side only if theirs is full."""
        player = self._table.seats[seat]
        sharing = [number for number, other in enumerate(self._table.seats) if other.side is player.side]
        share = (sharing.index(seat) + 0.5) / len(sharing)
        free = self._free.difference(*(bay.run.quarters for bay in self._new_bays))
        for turn, bay in itertools.product((0, 1, 3, 2), Bay.options(seat, player.name, capacity)):
            side = player.side.turned(turn)
            for run in self._bank.stretches(self._bank.edges_of(free), side, bay.least_run(self._sizes), share):
                lobe = Lobe(run, bay, self._sizes)
                is_low = max(level.height for level in bay.levels(self._sizes)) <= self._bank.room.height
                if is_low and self._fits(self._least_piece(run), [lobe]) and self._is_clear(lobe.corridor(_FAR)):
                    yield lobe

    def _least_piece(self, run: Run) -> Group:
        """The quarters that cannot be parted from a run."""
        ties = [run.quarters, *(bay.run.quarters for bay in self._new_bays)]
        groups = tied({self._cornered[quarter] for tie in ties for quarter in tie}, ties)
        return next(group for group in groups if run.quarters <= group)

    def title_place(self, title: str, within: Group) -> tuple[Run, float] | None:
        """The edges to write it along, and its height. North is best."""
        # A neighbour round a corner would run into the title.
        busy = {cell.towards(side) for cell, side in self._names}
        free = [(cell, side) for cell, side in self._bank.edges_of(within) if cell.towards(side) not in busy]
        sides = (Direction.NORTH, Direction.SOUTH, Direction.EAST, Direction.WEST)
        for (height, length), side in itertools.product(lettering.Verge(self._sizes).title_sizes(title), sides):
            spaces = math.ceil(length / self._sizes.pitch)
            for run in self._bank.stretches(free, side, spaces, 0.5):
                if len(run.edges) >= spaces and self._fits(self._least_piece(run) & within):
                    return run, height
        return None

    def _shape_the_shore(self, first_new: int) -> None:
        """Mounds in their best places, and then swells wherever there is room."""
        new = range(first_new, len(self.borders))
        owners = {edge: index for index in new for edge in self._bank.edges_of(self.borders[index].quarters)}
        wanted = min(_MOST_MOUNDS, max(_FEWEST_MOUNDS, len(self._bank.shoreline) // _EDGES_TO_A_MOUND))
        for side, number, mound in scenery.MOUND_PLACES:
            edges = self._bank.outermost(side)
            lobe = Lobe(Run((edges[number % len(edges)],)), mound, self._sizes)
            standing = [other for other in self.lobes if other.design not in scenery.SWELLS]
            is_wanted = sum(other.design in scenery.MOUNDS for other in standing) < wanted
            if is_wanted and lobe.run.edges[0] in owners and not any(map(lobe.crowds, standing)):
                self._add_lobe(owners[lobe.run.edges[0]], lobe)
        for (cell, side), index in owners.items():
            self._add_lobe(index, Lobe(Run(((cell, side),)), scenery.SWELLS[sum(cell) % 2], self._sizes))

    def _add_lobe(self, index: int, lobe: Lobe) -> None:
        border = self.borders[index]
        if self._fits(border.quarters, [*border.lobes, lobe]) and self._is_clear(lobe.claim):
            self.borders[index] = replace(border, lobes=(*border.lobes, lobe))


def _fussiest_first(border: OwnedBorder) -> tuple[bool, bool, int]:
    pattern, title = border
    return not any(mark.startswith(_NAME) for mark, _, _ in pattern.marks), title is None, -len(pattern.points("bank"))
