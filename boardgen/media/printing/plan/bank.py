"""The bank: the pond grown by half a pitch, less the pond, split into borders that fit the bed.

It is counted in quarters of a space, so that clefts and holes fill themselves and every cut is along a lattice line.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from boardgen.core.board import Cell, Direction
from boardgen.media.printing import joint
from boardgen.media.printing.plan.bed import Bed
from boardgen.media.printing.plan.grouping import Group, bounds, merged
from boardgen.media.printing.plan.modules import edge_of, exposed

Shoreline = tuple[Cell, Direction]
"""An edge of the pond: a space, and its side that has no neighbour."""
Bounds = tuple[float, float, float, float]

_NARROW = 90.0  # a border is kept to a strip, since L shapes waste a plate


def quarters_of(cell: Cell) -> list[Cell]:
    return [Cell(2 * cell.column + x, 2 * cell.row + y) for x, y in itertools.product((0, 1), repeat=2)]


def quarters_along(edge: Shoreline) -> Group:
    """The two quarters outside an edge."""
    cell, side = edge
    inside = quarters_of(cell)
    return frozenset(each.towards(side) for each in inside) - set(inside)


@dataclass(frozen=True)
class Run:
    """Edges in a straight line, left to right as seen from outside the pond."""

    edges: tuple[Shoreline, ...]

    @property
    def side(self) -> Direction:
        return self.edges[0][1]

    @property
    def quarters(self) -> Group:
        return frozenset().union(*map(quarters_along, self.edges))

    def middle(self, pitch: float) -> tuple[float, float]:
        (first_x, first_y, _), (last_x, last_y, _) = (edge_of(*self.edges[end], pitch) for end in (0, -1))
        return (first_x + last_x) / 2, (first_y + last_y) / 2

    def stretches(self, least: int) -> list["Run"]:
        """Its parts of this many edges, or one more where that centres them. The most central comes first."""
        spare = len(self.edges) - least
        if spare < 0:
            return []
        centred = [Run(self.edges[spare // 2 : len(self.edges) - spare // 2])]
        starts = sorted(range(spare + 1), key=lambda start: abs(2 * start - spare))
        return centred + [Run(self.edges[start : start + least]) for start in starts]


@dataclass(frozen=True)
class Reserved:
    """A stretch that must stay in one piece, and the rectangle that it may add outside the bank."""

    run: Run
    annex: Bounds | None = None


@dataclass(frozen=True)
class Bank:
    land: Group
    """The spaces, and the causeways that join their islands."""
    pitch: float
    bed: Bed

    @cached_property
    def shoreline(self) -> list[Shoreline]:
        return exposed(self.land)

    @cached_property
    def quarters(self) -> Group:
        inside = {each for cell in self.land for each in quarters_of(cell)}
        steps = list(itertools.product((-1, 0, 1), repeat=2))
        return frozenset(each.moved(*step) for each in inside for step in steps) - inside

    @cached_property
    def _edges_at(self) -> dict[Cell, list[Shoreline]]:
        edges: dict[Cell, list[Shoreline]] = {}
        for edge in self.shoreline:
            edges.setdefault(min(quarters_along(edge)), []).append(edge)
        return edges

    def edges_of(self, group: Group) -> list[Shoreline]:
        return [edge for quarter in sorted(group) for edge in self._edges_at.get(quarter, ())]

    def runs(self, edges: Iterable[Shoreline]) -> Iterator[Run]:
        free = set(edges)
        for cell, side in sorted(free):
            right = side.turned(-1)
            if (cell.towards(right, -1), side) not in free:
                line = ((cell.towards(right, step), side) for step in itertools.count())
                yield Run(tuple(itertools.takewhile(free.__contains__, line)))

    def size(self, group: Group, reserved: Sequence[Reserved]) -> tuple[float, float]:
        """Of the border made of these quarters, with its tabs and annexes."""
        left, bottom, right, top = (line * self.pitch / 2 for line in bounds(group))
        boxes = [each.annex for each in reserved if each.annex and each.run.quarters <= group]
        for cell, side in self.edges_of(group):
            x, y, _ = edge_of(cell, side, self.pitch)
            x, y = x - side.step[0] * joint.LENGTH, y - side.step[1] * joint.LENGTH
            boxes.append((x, y, x, y))
        lefts, bottoms, rights, tops = zip((left, bottom, right, top), *boxes, strict=True)
        return max(rights) - min(lefts), max(tops) - min(bottoms)

    def units(self, reserved: Sequence[Reserved]) -> list[Group]:
        """The least pieces: no cut crosses an edge's joint or a reserved stretch."""
        owner = {quarter: frozenset([quarter]) for quarter in self.quarters}
        for tied in [*map(quarters_along, self.shoreline), *(each.run.quarters for each in reserved)]:
            group = frozenset().union(*(owner[quarter] for quarter in tied))
            owner.update(dict.fromkeys(group, group))
        return sorted(set(owner.values()), key=min)

    def allows(self, reserved: Sequence[Reserved]) -> bool:
        """Whether the last of these reservations leaves its piece small enough for the bed."""
        unit = next(each for each in self.units(reserved) if reserved[-1].run.quarters <= each)
        return self.bed.fits(*self.size(unit, reserved))

    def split(self, reserved: Sequence[Reserved]) -> list[Group]:
        narrow = max(_NARROW, 2 * self.pitch + 2 * joint.LENGTH)

        def cost(first: Group, second: Group) -> float | None:
            width, depth = self.size(first | second, reserved)
            is_corner = min(len(first), len(second)) == 1
            if not self.bed.fits(width, depth) or (min(width, depth) > narrow and not is_corner):
                return None
            return round(width * depth, 3) * (not is_corner)

        # A corner that fits beside neither neighbour has no joint to hold it, and is left off.
        return [group for group in merged(self.units(reserved), cost) if self.edges_of(group)]
