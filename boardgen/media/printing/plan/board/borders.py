"""The borders: which pieces the bank is cut into, and what each bears."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import shapely

from boardgen.core.board import Direction
from boardgen.core.table import Table
from boardgen.media.printing.plan.board import lettering
from boardgen.media.printing.plan.board.bank import Bank, Run
from boardgen.media.printing.plan.board.cells import Group, Pattern, Side, middle, straight_lines, tied
from boardgen.media.printing.plan.board.lobes import APART, BAY, MOUNDS, SWELLS, Bay, Lobe, bay_options
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.theme.art.shapes import Shape

_NAME = "name-"
_HALVES = 2  # of a pattern's steps, to a quarter
_FAR = 2000.0
_EDGES_TO_A_MOUND, _FEWEST_MOUNDS, _MOST_MOUNDS = 6, 2, 8
_TALL, _LOW = MOUNDS
_NORTH, _EAST, _SOUTH, _WEST = Direction
_MOUND_PLACES = (
    (_NORTH, 0, _TALL),
    (_EAST, 0, _LOW),
    (_NORTH, -1, _TALL),
    (_WEST, 0, _LOW),
    (_NORTH, 1, _LOW),
    (_NORTH, -2, _LOW),
    (_EAST, -1, _TALL),
    (_WEST, -1, _TALL),
    (_SOUTH, 0, _LOW),
    (_SOUTH, -1, _LOW),
)
"""The best first: a side, which of its outermost edges, and what stands there. No player has to reach past them."""

Titled = tuple[Pattern, str | None]
"""A border's pattern, and the title that it bears."""


@dataclass
class Border:
    quarters: Group
    names: Mapping[Side, str]
    """Its coordinates."""
    lobes: list[Lobe]
    title: str | None = None

    @property
    def bays(self) -> list[Bay]:
        return [lobe for lobe in self.lobes if isinstance(lobe, Bay)]


class Frame:
    """The borders of one board. No step looks at where a Start is, so one frame serves any layout."""

    def __init__(self, table: Table, sizes: Sizes, bank: Bank) -> None:
        self._table, self._sizes, self.bank = table, sizes, bank
        self._names, self.unlabelled = lettering.coordinates(table.board, bank)
        self._cornered = bank.cornered(bank.quarters)
        self._new_bays: list[Lobe] = []
        self.borders: list[Border] = []

    def keep(self, laid: Sequence[Titled]) -> None:
        """Only the maker's own borders, whatever they bear: each where it lay before, if it still fits there."""
        for pattern, title in laid:
            if pattern.cells("bank", _HALVES) <= self._free and (border := self._read(pattern, title)):
                self.borders.append(border)

    def complete(self, owned: Sequence[Titled], trays: Mapping[int, int], title: str | None, *, plain: bool) -> None:
        """The maker's own borders, and new ones for the rest. `trays` has a capacity for each seat that needs one."""
        self._lay(owned)
        self._add_bays(trays, owned)
        for border in self.borders:
            if border.title is not None:  # its files bear the new title, though that is no reason to print it again
                border.title, title = self._table.title, None
        place = self.title_place(title, self._free) if title else None
        whole = [bay.run.quarters for bay in self._new_bays] + ([place[0].quarters] if place else [])
        new = []
        for group in self.bank.split(self._free, whole, self._fits):
            is_titled = place and place[0].quarters <= group
            new.append(Border(group, self._names_of(group), self._bays_in(group), title if is_titled else None))
        self.borders, self._new_bays = self.borders + new, []
        if not plain:
            self._shape_the_shore(new)

    def pattern(self, border: Border) -> Pattern:
        """Where it lies."""
        names = [(_NAME + name, middle(*edge)) for edge, name in border.names.items()]
        lobes = [(lobe.mark, middle(*edge)) for lobe in border.lobes for edge in lobe.run.edges]
        return Pattern.of([*self.bank.marks(border.quarters), *names, *lobes])

    @property
    def lobes(self) -> list[Lobe]:
        return [*self._new_bays, *(lobe for border in self.borders for lobe in border.lobes)]

    @property
    def _free(self) -> Group:
        return self.bank.quarters.difference(*(border.quarters for border in self.borders))

    @property
    def _unclaimed(self) -> Group:
        return self._free.difference(*(bay.run.quarters for bay in self._new_bays))

    def _names_of(self, group: Group) -> dict[Side, str]:
        return {edge: self._names[edge] for edge in self.bank.edges_of(group) if edge in self._names}

    def _bays_in(self, group: Group) -> list[Lobe]:
        return [bay for bay in self._new_bays if bay.run.quarters <= group]

    def _fits(self, group: Group, lobes: Iterable[Lobe] = ()) -> bool:
        """Whether a border of these quarters can be printed, with these lobes and any new tray that it has."""
        return self.bank.room.fits(*self.bank.size(group, [lobe.ground for lobe in (*lobes, *self._bays_in(group))]))

    def _is_clear(self, claim: Shape) -> bool:
        return not shapely.dwithin([self.bank.area, *(lobe.claim for lobe in self.lobes)], claim, APART).any()

    def _lay(self, owned: Sequence[Titled]) -> None:
        """Each in the first free place where the bank has its very shape and joints, and its coordinates."""
        for pattern, title in sorted(owned, key=_fussiest_first):
            for border in filter(None, (self._read(place, title) for place in _places(pattern, self._unclaimed))):
                is_named_right = border.names == self._names_of(border.quarters)
                is_clear = is_named_right and all(self._is_clear(lobe.claim) for lobe in border.lobes)
                if is_clear and self._fits(border.quarters, border.lobes):
                    self.borders.append(border)
                    break

    def _read(self, pattern: Pattern, title: str | None) -> Border | None:
        """The border of a pattern, if the bank has its shape and joints just there."""
        group = pattern.cells("bank", _HALVES)
        edges = {middle(*edge): edge for edge in self.bank.edges_of(group)}
        marked = defaultdict(list)
        for mark, x, y in sorted(pattern.marks):
            if (x, y) in edges:
                marked[mark].append(edges[x, y])
        names, lobes = {}, []
        for mark, places in marked.items():
            if mark.startswith(_NAME):
                names[places[0]] = mark.removeprefix(_NAME)
            elif mark in (*SWELLS, *MOUNDS):
                lobes += [Lobe(mark, self.bank.run(edge), self._sizes) for edge in places]
            elif BAY.fullmatch(mark):
                lobes.append(Bay.of(mark, self.bank.run(*next(straight_lines(places))), self._sizes))
        border = Border(group, names, lobes, title)
        is_whole = group and all(self.bank.units[quarter] <= group for quarter in group)
        return border if is_whole and self.pattern(border) == pattern else None

    def _add_bays(self, trays: Mapping[int, int], owned: Sequence[Titled]) -> None:
        """For the players whose name no owned border bears. Owned borders that are in the way give way."""
        wanted = {(seat, self._table.seats[seat].name) for seat in trays}
        useful = [border for border in self.borders if any((bay.seat, bay.name) in wanted for bay in border.bays)]
        wanted -= {(bay.seat, bay.name) for border in useful for bay in border.bays}
        if not wanted:
            return
        self.borders, others = useful, list(owned)
        for border in useful:
            others.remove((self.pattern(border).standard()[0], border.title))
        for seat, _ in sorted(wanted):
            self._new_bays += itertools.islice(self._bay_places(seat, trays[seat]), 1)
        self._lay(others)

    def _bay_places(self, seat: int, capacity: int) -> Iterator[Bay]:
        """In the middle of the player's side, or of their share of it; on another side only if theirs is full."""
        player, free = self._table.seats[seat], self.bank.edges_of(self._unclaimed)
        sharing = [number for number, other in enumerate(self._table.seats) if other.side is player.side]
        share = (sharing.index(seat) + 0.5) / len(sharing)
        options = bay_options(seat, player.name, capacity, self._sizes.pitch)
        for turn, (mark, length) in itertools.product((0, 1, 3, 2), options):
            for run in self.bank.stretches(free, player.side.turned(turn), length, share):
                bay = Bay.of(mark, run, self._sizes)
                is_low = bay.levels[0].height <= self.bank.room.height
                if is_low and self._fits(self._least_piece(run), [bay]) and self._is_clear(bay.corridor(_FAR)):
                    yield bay

    def _least_piece(self, run: Run) -> Group:
        """The quarters that cannot be parted from a run."""
        groups = tied(self._cornered, [run.quarters, *(bay.run.quarters for bay in self._new_bays)])
        return next(group for group in groups if run.quarters <= group)

    def title_place(self, title: str, within: Group) -> tuple[Run, float] | None:
        """The edges to write it along, and its height. North is best."""
        # A neighbour round a corner would run into the title.
        busy = {cell.towards(side) for cell, side in self._names}
        free = [(cell, side) for cell, side in self.bank.edges_of(within) if cell.towards(side) not in busy]
        sizes = lettering.Verge(self._sizes).title_sizes(title)
        for (height, length), side in itertools.product(sizes, (_NORTH, _SOUTH, _EAST, _WEST)):
            spaces = math.ceil(length / self._sizes.pitch)
            for run in self.bank.stretches(free, side, spaces, 0.5):
                if len(run.edges) >= spaces and self._fits(self._least_piece(run) & within):
                    return run, height
        return None

    def _shape_the_shore(self, new: Sequence[Border]) -> None:
        """Mounds in their best places, and then swells wherever there is room."""
        owners = {edge: border for border in new for edge in self.bank.edges_of(border.quarters)}
        wanted = min(_MOST_MOUNDS, max(_FEWEST_MOUNDS, len(self.bank.shoreline) // _EDGES_TO_A_MOUND))
        for side, number, mark in _MOUND_PLACES:
            edges = self.bank.outermost(side)
            edge = edges[number % len(edges)]
            mound = Lobe(mark, self.bank.run(edge), self._sizes)
            standing = [lobe for lobe in self.lobes if lobe.mark not in SWELLS]
            is_crowded = any(mound.elbow_room.intersects([lobe.elbow_room, lobe.ground]).any() for lobe in standing)
            if edge in owners and not is_crowded and sum(lobe.mark in MOUNDS for lobe in standing) < wanted:
                self._add_lobe(owners[edge], mound)
        for edge, border in owners.items():
            self._add_lobe(border, Lobe(SWELLS[sum(edge[0]) % 2], self.bank.run(edge), self._sizes))

    def _add_lobe(self, border: Border, lobe: Lobe) -> None:
        if self._fits(border.quarters, [*border.lobes, lobe]) and self._is_clear(lobe.claim):
            border.lobes.append(lobe)


def _places(pattern: Pattern, free: Group) -> Iterator[Pattern]:
    """Each way for a border to lie on these quarters."""
    for turned in map(pattern.turned, Direction):
        quarters = sorted(turned.cells("bank", _HALVES))
        for anchor in sorted(free) if quarters else ():
            east, north = anchor.column - quarters[0].column, anchor.row - quarters[0].row
            if east % 2 == north % 2 == 0 and all(quarter.moved(east, north) in free for quarter in quarters):
                yield turned.moved(east // 2, north // 2)


def _fussiest_first(border: Titled) -> tuple[bool, bool, int]:
    pattern, title = border
    return not any(mark.startswith(_NAME) for mark, _, _ in pattern.marks), title is None, -len(pattern.points("bank"))
