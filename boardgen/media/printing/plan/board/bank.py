"""The bank: the board grown by half a pitch, less the board, split into borders that fit the bed.

It is counted in quarters of a space, so that clefts and holes fill themselves. It is cut only between spaces, and a
border's joints follow from the map next to it, so a border fits wherever another map has the same edge.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from boardgen.core.barriers import connected
from boardgen.core.board import Cell, Direction
from boardgen.media.printing import joint
from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plan.board import cells
from boardgen.media.printing.plan.board.cells import Group, Pattern, Side, neighbours, square
from boardgen.media.printing.plan.planned import placed, transformed
from boardgen.media.printing.plan.sizes import Bed
from boardgen.theme.art.shapes import Shape, box, disc, union

_NARROW = 70.0  # a border is kept to a strip, since L shapes waste a plate
_LONG_SIDE = 3  # spaces
_CORNER = 0.3  # of the pitch


def _quarters_along(cell: Cell, side: Direction) -> tuple[Cell, Cell]:
    """The two outside an edge."""
    return cells.beyond(Cell(2 * cell.column + 1, 2 * cell.row + 1).towards(side), side)


def _quarters_beyond(crossing: Cell, side: Direction) -> tuple[Cell, Cell]:
    return cells.beyond(Cell(2 * crossing.column, 2 * crossing.row), side)


def _space_of(quarter: Cell) -> Cell:
    return Cell(quarter.column // 2, quarter.row // 2)


def _crossing_of(quarter: Cell) -> Cell:
    return _space_of(quarter.moved(1, 1))


def _around(crossing: Cell) -> list[Cell]:
    return [_quarters_beyond(crossing, side)[0] for side in Direction]


@dataclass(frozen=True)
class Run:
    """Edges of the board in a straight line, left to right as seen from outside it."""

    edges: tuple[Side, ...]
    pitch: float

    @cached_property
    def quarters(self) -> Group:
        return frozenset(quarter for edge in self.edges for quarter in _quarters_along(*edge))

    @cached_property
    def placement(self) -> Matrix:
        """Takes what is drawn below y = 0 to the outside of the run's middle."""
        (first_x, first_y, side), (last_x, last_y, _) = (cells.edge_of(*self.edges[end], self.pitch) for end in (0, -1))
        return placed((first_x + last_x) / 2, (first_y + last_y) / 2, 0, side.turned(2))

    def on_table(self, shape: Shape) -> Shape:
        return transformed(shape, self.placement)


def _outwardness(edge: Side) -> int:
    """Greater for an edge that lies further out on its side."""
    cell, side = edge
    return cell.column * side.step[0] + cell.row * side.step[1]


class Bank:
    def __init__(self, inside: Sequence[Pattern], joints: joint.Joints, room: Bed) -> None:
        """Round these modules and bridges."""
        self.joints, self.room = joints, room
        self.land = frozenset(cell for module in inside for cell in module.spaces)
        self.shoreline = cells.exposed(self.land)
        near = itertools.chain(*map(_around, cells.crossings(cell for cell, _ in self.shoreline)))
        self.quarters = frozenset(quarter for quarter in near if _space_of(quarter) not in self.land)
        self.area = union(*(square(quarter, joints.pitch / 2) for quarter in sorted(self.quarters)))
        """With its edge straight."""
        spaces = itertools.groupby(sorted(self.quarters, key=_space_of), _space_of)
        self.units = {quarter: unit for _, quarters in spaces for unit in connected(quarters) for quarter in unit}
        """The least piece that each quarter is in."""
        self._hooks = {crossing for module in inside for crossing in module.hooks}
        self._seamless = {crossing for module in inside for crossing in cells.straight_edges(module.spaces)}
        self._edges_at = defaultdict(list)
        for edge in self.shoreline:
            self._edges_at[min(_quarters_along(*edge))].append(edge)
        # A long north or south side leaves its corners to the others, so that it still serves a wider board.
        self._breaks: set[Group] = set()
        for line in cells.straight_lines(self.shoreline):
            if line[0][1] in (Direction.NORTH, Direction.SOUTH) and len(line) >= _LONG_SIDE:
                west, *_, east = sorted(self.run(*line).quarters)
                self._breaks |= {frozenset((west, west.moved(-1, 0))), frozenset((east, east.moved(1, 0)))}

    def run(self, *edges: Side) -> Run:
        return Run(edges, self.joints.pitch)

    def edges_of(self, group: Group) -> list[Side]:
        return [edge for quarter in sorted(group) for edge in self._edges_at[quarter]]

    def marks(self, group: Group) -> Iterator[tuple[str, tuple[int, int]]]:
        """All that decides the outline of the border that is made of these quarters."""
        for crossing in set(map(_crossing_of, group)):
            if crossing in self._hooks:
                yield "hook", cells.corner(crossing)
            for quarter in _around(crossing):
                if quarter in group or (quarter not in self.quarters and quarter in cells.touching(group)):
                    yield "bank" if quarter in group else "land", (2 * quarter.column + 1, 2 * quarter.row + 1)

    def stretches(self, edges: Iterable[Side], side: Direction, length: int, share: float) -> list[Run]:
        """On one side: the outermost first, then the nearest to this length and to this share of the way along."""
        left, bottom, right, top = cells.bounds(self.land)
        axis, start, end = (0, left, right) if side.step[1] else (1, bottom, top)

        def rank(run: Run) -> tuple[float, ...]:
            off_target = (run.edges[0][0][axis] + run.edges[-1][0][axis] + 1) / 2 - (start + share * (end - start))
            return -_outwardness(run.edges[0]), max(0, length - len(run.edges)), abs(off_target), len(run.edges)

        found = []
        for line in cells.straight_lines(edge for edge in edges if edge[1] is side):
            for first, last in itertools.combinations(range(len(line) + 1), 2):
                if last - first <= length + 1:
                    found.append(self.run(*line[first:last]))
        return sorted(found, key=rank)

    def outermost(self, side: Direction) -> list[Side]:
        """The edges that lie furthest out on one side, from the south-west."""
        facing = [edge for edge in self.shoreline if edge[1] is side]
        furthest = max(map(_outwardness, facing))
        return [edge for edge in facing if _outwardness(edge) == furthest]

    def size(self, group: Group, lobes: Iterable[Shape] = ()) -> tuple[float, float]:
        """At most, with its tabs."""
        tab = self.joints.longest_tab
        left, bottom, right, top = (line * self.joints.pitch / 2 for line in cells.bounds(group))
        boxes = [(left - tab, bottom - tab, right + tab, top + tab), *(lobe.bounds for lobe in lobes)]
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        return max(rights) - min(lefts), max(tops) - min(bottoms)

    def cornered(self, free: Group) -> set[Group]:
        """The free units. A corner has no catches, so it is joined to a neighbour that has, if the bed allows."""
        owners = {quarter: self.units[quarter] for quarter in free}
        for quarter in sorted(free):
            others = [other for other in neighbours(quarter) if other in free]
            for other in sorted(others, key=lambda other: frozenset((quarter, other)) in self._breaks):
                joined = owners[quarter] | owners[other]
                if not self.edges_of(owners[quarter]) and self.room.fits(*self.size(joined)):
                    owners.update(dict.fromkeys(joined, joined))
        return set(owners.values())

    def split(self, free: Group, whole: Sequence[Group], fits: Callable[[Group], bool]) -> list[Group]:
        """Into strips, which end at the modules' seams where they can. Each of `whole` stays in one."""
        narrow = max(_NARROW, self.size(frozenset([Cell(0, 0), Cell(2, 2)]))[0])

        def cost(first: Group, second: Group) -> float | None:
            width, depth = self.size(first | second)
            touching = {frozenset((one, other)) for one in first for other in neighbours(one) if other in second}
            if min(width, depth) > narrow or touching & self._breaks or not fits(first | second):
                return None
            mid_module = any(_crossing_of(min(pair)) in self._seamless for pair in touching)
            return round(width * depth, 3) + (0 if mid_module else self.room.squarest[0] ** 2)

        return cells.merged(cells.tied(self.cornered(free), whole), cost)

    def outline(self, group: Group, lobes: Iterable[Shape]) -> Shape:
        """Each border links to the next with a tab, going anticlockwise round the board, and hooks to the modules."""
        pitch, tabs, sockets = self.joints.pitch, [], []
        for crossing, side in itertools.product(sorted(set(map(_crossing_of, group))), Direction):
            edge = (crossing.column * pitch, crossing.row * pitch, side)
            ahead, behind = _quarters_beyond(crossing, side), _quarters_beyond(crossing, side.turned(2))
            if crossing in self._hooks and self.quarters.isdisjoint(ahead):
                sockets.append(self.joints.hook(joint.opposite(edge)))
                tabs += [self.joints.hook(edge)] if behind[0] in group else []
            giver, taker = behind[0], ahead[1]
            if self.quarters >= {giver, taker} and (giver in group) != (taker in group):
                (tabs if giver in group else sockets).append(self.joints.link(edge))
        body = union(*(square(quarter, pitch / 2) for quarter in sorted(group))) - union(*self._corners(group))
        return self.joints.footprint(union(body, *lobes), tabs, sockets)

    def _corners(self, group: Group) -> Iterator[Shape]:
        """What rounds the outer corners of the bank."""
        half, radius = self.joints.pitch / 2, _CORNER * self.joints.pitch
        for quarter in sorted(group):
            east, north = 1 - 2 * (quarter.column % 2), 1 - 2 * (quarter.row % 2)
            if self.quarters.isdisjoint((quarter.moved(east, 0), quarter.moved(0, north))):
                x, y = (quarter.column + (1 + east) / 2) * half, (quarter.row + (1 + north) / 2) * half
                centre = x - east * radius, y - north * radius
                yield box(*centre, x + east, y + north) - disc(*centre, radius)
