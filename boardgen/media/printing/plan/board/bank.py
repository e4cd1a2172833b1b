"""The bank: the board grown by half a pitch, less the board, split into borders that fit the bed.

It is counted in quarters of a space, so that clefts and holes fill themselves. It is cut only between spaces, and a
border's joints follow from the map next to it, so a border fits wherever another map has the same edge.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from shapely.affinity import affine_transform

from boardgen.core.barriers import connected
from boardgen.core.board import Cell, Direction
from boardgen.media.printing import joint
from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plan.board.cells import (
    Group,
    beyond,
    bounds,
    crossings,
    exposed,
    merged,
    neighbours,
    straight_lines,
    tied,
)
from boardgen.media.printing.plan.board.modules import edge_of, square
from boardgen.media.printing.plan.board.pattern import corner
from boardgen.media.printing.plan.planned import flat, placed
from boardgen.media.printing.plan.sizes import Bed
from boardgen.theme.art.shapes import Shape, box, disc, union

Shoreline = tuple[Cell, Direction]
"""An edge of the board: a space, and its side that has no neighbour."""

_NARROW = 70.0  # a border is kept to a strip, since L shapes waste a plate
_LONG_SIDE = 3  # spaces
_CORNER = 0.3  # of the pitch


def quarters_along(edge: Shoreline) -> Group:
    """The two quarters outside an edge."""
    cell, side = edge
    inside = {Cell(2 * cell.column + x, 2 * cell.row + y) for x in (0, 1) for y in (0, 1)}
    return frozenset(quarter.towards(side) for quarter in inside) - inside


def _space_of(quarter: Cell) -> Cell:
    return Cell(quarter.column // 2, quarter.row // 2)


def _crossing_of(quarter: Cell) -> Cell:
    return _space_of(quarter.moved(1, 1))


def _quarters_beyond(crossing: Cell, side: Direction) -> tuple[Cell, Cell]:
    return beyond(Cell(2 * crossing.column, 2 * crossing.row), side)


def _around(crossing: Cell) -> list[Cell]:
    return [_quarters_beyond(crossing, side)[0] for side in Direction]


@dataclass(frozen=True)
class Run:
    """Edges in a straight line, left to right as seen from outside the board."""

    edges: tuple[Shoreline, ...]

    @property
    def side(self) -> Direction:
        return self.edges[0][1]

    @property
    def quarters(self) -> Group:
        return frozenset().union(*map(quarters_along, self.edges))

    @property
    def outwardness(self) -> int:
        """Greater for a run that lies further out on its side."""
        cell, side = self.edges[0]
        return cell.column * side.step[0] + cell.row * side.step[1]

    def placement(self, pitch: float) -> Matrix:
        """Takes what is drawn below y = 0 to the outside of the run's middle."""
        (first_x, first_y, _), (last_x, last_y, _) = (edge_of(*self.edges[end], pitch) for end in (0, -1))
        return placed((first_x + last_x) / 2, (first_y + last_y) / 2, 0, self.side.turned(2))

    def on_table(self, shape: Shape, pitch: float) -> Shape:
        return affine_transform(shape, flat(self.placement(pitch)))


def runs(edges: Iterable[Shoreline]) -> Iterator[Run]:
    return map(Run, straight_lines(edges))


@dataclass(frozen=True)
class Bank:
    land: Group
    """The spaces, and the bridges that join their islands."""
    hooks: Group
    """The crossings at which the modules have one."""
    seamless: Group
    """Those at which no two modules meet."""
    joints: joint.Joints
    room: Bed

    @cached_property
    def shoreline(self) -> list[Shoreline]:
        return exposed(self.land)

    @cached_property
    def quarters(self) -> Group:
        near = (quarter for crossing in crossings(self.land) for quarter in _around(crossing))
        return frozenset(quarter for quarter in near if _space_of(quarter) not in self.land)

    @cached_property
    def units(self) -> list[Group]:
        """The least pieces."""
        spaces = itertools.groupby(sorted(self.quarters, key=_space_of), _space_of)
        return [unit for _, quarters in spaces for unit in connected(quarters)]

    @cached_property
    def _edges_at(self) -> dict[Cell, list[Shoreline]]:
        edges: dict[Cell, list[Shoreline]] = {}
        for edge in self.shoreline:
            edges.setdefault(min(quarters_along(edge)), []).append(edge)
        return edges

    def edges_of(self, group: Group) -> list[Shoreline]:
        return [edge for quarter in sorted(group) for edge in self._edges_at.get(quarter, ())]

    def marks(self, group: Group) -> Iterator[tuple[str, tuple[int, int]]]:
        """All that decides the outline of the border that is made of these quarters."""
        for crossing in set(map(_crossing_of, group)):
            if crossing in self.hooks:
                yield "hook", corner(crossing)
            for quarter in _around(crossing):
                if quarter in group or (quarter not in self.quarters and not group.isdisjoint(neighbours(quarter))):
                    yield "bank" if quarter in group else "land", (2 * quarter.column + 1, 2 * quarter.row + 1)

    @cached_property
    def area(self) -> Shape:
        """With its edge straight."""
        return union(*(square(quarter, self.joints.pitch / 2) for quarter in sorted(self.quarters)))

    def stretches(self, edges: Iterable[Shoreline], side: Direction, length: int, share: float) -> list[Run]:
        """On one side: the outermost first, then the nearest to this length and to this share of the way along."""
        left, bottom, right, top = bounds(self.land)
        axis, start, end = (0, left, right) if side.step[1] else (1, bottom, top)
        target = start + share * (end - start)

        def rank(run: Run) -> tuple[float, ...]:
            middle = (run.edges[0][0][axis] + run.edges[-1][0][axis] + 1) / 2
            return -run.outwardness, max(0, length - len(run.edges)), abs(middle - target), len(run.edges)

        found = []
        for run in runs(edge for edge in edges if edge[1] is side):
            for first, count in itertools.product(range(len(run.edges)), range(1, length + 2)):
                if first + count <= len(run.edges):
                    found.append(Run(run.edges[first : first + count]))
        return sorted(found, key=rank)

    def outermost(self, side: Direction) -> list[Shoreline]:
        """The edges that lie furthest out on one side, from the south-west."""
        facing = list(runs(edge for edge in self.shoreline if edge[1] is side))
        furthest = max(run.outwardness for run in facing)
        return sorted(edge for run in facing if run.outwardness == furthest for edge in run.edges)

    def size(self, group: Group, lobes: Iterable[Shape] = ()) -> tuple[float, float]:
        """At most, with its tabs."""
        tab = max(self.joints.length, self.joints.link_length)
        left, bottom, right, top = (line * self.joints.pitch / 2 for line in bounds(group))
        boxes = [(left - tab, bottom - tab, right + tab, top + tab), *(lobe.bounds for lobe in lobes)]
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        return max(rights) - min(lefts), max(tops) - min(bottoms)

    @cached_property
    def _breaks(self) -> set[Group]:
        """A long north or south side leaves its corners to the others, so that it still serves a wider board."""
        breaks = set()
        for run in runs(self.shoreline):
            if run.side in (Direction.NORTH, Direction.SOUTH) and len(run.edges) >= _LONG_SIDE:
                west, east = min(run.quarters), max(run.quarters)
                breaks |= {frozenset((west, west.moved(-1, 0))), frozenset((east, east.moved(1, 0)))}
        return breaks

    def cornered(self, free: Group) -> list[Group]:
        """The free units. A corner has no catches, so it is joined to a neighbour that has, if the bed allows."""
        owners = {quarter: unit for unit in self.units if unit <= free for quarter in unit}
        for quarter in sorted(owners):
            ties = [frozenset((quarter, other)) for other in neighbours(quarter) if other in owners]
            for tie in sorted(ties, key=self._breaks.__contains__):
                joined = frozenset().union(*map(owners.__getitem__, tie))
                if not self.edges_of(owners[quarter]) and self.room.fits(*self.size(joined)):
                    owners.update(dict.fromkeys(joined, joined))
        return sorted(set(owners.values()), key=min)

    def split(self, free: Group, whole: Sequence[Group], fits: Callable[[Group], bool]) -> list[Group]:
        """Into strips, which end at the modules' seams where they can. Each of `whole` stays in one."""
        narrow = max(_NARROW, self.size(frozenset([Cell(0, 0), Cell(2, 2)]))[0])

        def cost(first: Group, second: Group) -> float | None:
            width, depth = self.size(first | second)
            touching = {frozenset((one, other)) for one in first for other in neighbours(one) if other in second}
            if min(width, depth) > narrow or touching & self._breaks or not fits(first | second):
                return None
            mid_module = any(_crossing_of(min(pair)) in self.seamless for pair in touching)
            return round(width * depth, 3) + (0 if mid_module else self.room.squarest[0] ** 2)

        return merged(tied(self.cornered(free), whole), cost)

    def outline(self, group: Group, lobes: Iterable[Shape]) -> Shape:
        """Each border links to the next with a tab, going anticlockwise round the board, and hooks to the modules."""
        pitch, tabs, sockets = self.joints.pitch, [], []
        for crossing, side in itertools.product(sorted(set(map(_crossing_of, group))), Direction):
            edge = (crossing.column * pitch, crossing.row * pitch, side)
            ahead, behind = _quarters_beyond(crossing, side), _quarters_beyond(crossing, side.turned(2))
            if crossing in self.hooks and self.quarters.isdisjoint(ahead):
                sockets.append(self.joints.hook(joint.opposite(edge)))
                tabs += [self.joints.hook(edge)] if behind[0] in group else []
            giver, taker = behind[0], ahead[1]
            if self.quarters >= {giver, taker} and (giver in group) != (taker in group):
                (tabs if giver in group else sockets).append(self.joints.link(edge))
        body = union(*(square(quarter, pitch / 2) for quarter in sorted(group))) - self._corners(group)
        return self.joints.footprint(union(body, *lobes), tabs, sockets)

    def _corners(self, group: Group) -> Shape:
        """What rounds the outer corners of the bank."""
        half, radius = self.joints.pitch / 2, _CORNER * self.joints.pitch
        cuts = []
        for quarter in sorted(group):
            east, north = 1 - 2 * (quarter.column % 2), 1 - 2 * (quarter.row % 2)
            if self.quarters.isdisjoint((quarter.moved(east, 0), quarter.moved(0, north))):
                x, y = (quarter.column + (1 + east) / 2) * half, (quarter.row + (1 + north) / 2) * half
                centre = x - east * radius, y - north * radius
                cuts.append(box(*centre, x + east, y + north) - disc(*centre, radius))
        return union(*cuts)
