"""The borders: the bank's pieces, with their joints, pictures and trays."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely.affinity import affine_transform

from boardgen.core.board import Cell, Direction
from boardgen.core.table import Table
from boardgen.media.printing import joint
from boardgen.media.printing.part import Matrix
from boardgen.media.printing.plan import scenery
from boardgen.media.printing.plan.bank import Bank, Reserved, Run, Shoreline
from boardgen.media.printing.plan.bed import Bed
from boardgen.media.printing.plan.grouping import Group, bounds, causeways
from boardgen.media.printing.plan.modules import edge_of, exposed, split, square
from boardgen.media.printing.plan.planned import flat, placed
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.plan.trays import Rack
from boardgen.media.printing.recipes import Level, Slab
from boardgen.theme.art import fonts, icons
from boardgen.theme.art.lettering import text_outline, text_width
from boardgen.theme.art.shapes import NOTHING, Shape, box, disc, mirrored, moved, rounded, union

_TITLE_MARGIN = 3.0
_SMALLEST_TITLE = 4.5
_ANNEX_CORNER = 4.0
_SETBACK = 7.0  # so that a tray's wall does not hide the coordinates from its owner
_ANNEX_CLEARANCE = 2.0
_CORNER = 0.3  # of the pitch
_ID_HEIGHT = 5.0


@dataclass(frozen=True)
class Border:
    slab: Slab
    placement: Matrix
    id_place: Matrix
    """Where its id goes, in its own frame."""
    seats: tuple[int, ...] = ()
    """Whose trays it carries."""

    def labelled(self, label: str) -> Slab:
        text = mirrored(text_outline(label, _ID_HEIGHT))
        return replace(self.slab, underside=affine_transform(text, flat(self.id_place)))


@dataclass(frozen=True)
class Annex:
    """A player's tray on the outside of the bank."""

    seat: int
    rack: Rack
    placement: Matrix
    reserved: Reserved


class Borders:
    """Laid out on construction: first the trays, then the coordinates, then the title where there is room for it."""

    def __init__(self, table: Table, sizes: Sizes, bed: Bed, racks: Mapping[int, Rack]) -> None:
        self._sizes, self._strip = sizes, scenery.Strip(sizes)
        self._causeways = causeways(table.board.spaces)
        self._bank = Bank(frozenset(table.board.spaces) | self._causeways, sizes.pitch, bed)
        squares = [square(cell, sizes.pitch) for cell in sorted(self._bank.land)]
        self.footprint = union(*squares).buffer(sizes.pitch / 2, join_style="mitre")
        self._reserved: list[Reserved] = []
        self.annexes: list[Annex] = []
        for seat, rack in racks.items():
            self._attach(seat, rack, table.seats[seat].side)
        names, self.unlabelled = scenery.coordinates(table.board, self._bank)
        self._writing = {edge: scenery.coordinate(self._strip, edge, name) for edge, name in names.items()}
        self.has_title = self._write_title(fonts.drawable(table.title))

    def _stretches(self, edges: Sequence[Shoreline], length: float) -> Iterator[Run]:
        """Outermost run first, then the longest."""

        def rank(run: Run) -> tuple[int, int]:
            (cell, side), *_ = run.edges
            return -(cell.column * side.step[0] + cell.row * side.step[1]), -len(run.edges)

        for run in sorted(self._bank.runs(edges), key=rank):
            yield from run.stretches(math.ceil(length / self._sizes.pitch - 1e-6))

    def _attach(self, seat: int, rack: Rack, side: Direction) -> None:
        width, depth = rack.size[0], rack.size[1] + _SETBACK
        reach = self._sizes.pitch / 2
        used = {edge for annex in self.annexes for edge in annex.reserved.run.edges}
        edges = [edge for edge in self._bank.shoreline if edge[1] is side and edge not in used]
        for run in self._stretches(edges, width):
            placement = placed(*run.middle(self._sizes.pitch), 0, side.turned(2)) @ placed(-width / 2, -reach - depth)
            area = affine_transform(box(0, 0, width, depth), flat(placement))
            elbow_room = box(-_ANNEX_CLEARANCE, -_ANNEX_CLEARANCE, width + _ANNEX_CLEARANCE, depth - 1e-3)
            reserved = Reserved(run, area.bounds)
            is_clear = not self.footprint.intersects(affine_transform(elbow_room, flat(placement)))
            if is_clear and self._bank.allows([*self._reserved, reserved]):
                self._reserved.append(reserved)
                self.annexes.append(Annex(seat, rack, placement, reserved))
                self.footprint = union(self.footprint, area)
                return

    def _write_title(self, title: str) -> bool:
        if text_outline(title, 1).is_empty:
            return True
        # A neighbour round a corner would run into the title.
        busy = {cell.towards(side) for cell, side in self._writing}
        free = [(cell, side) for cell, side in self._bank.shoreline if cell.towards(side) not in busy]
        sides = (Direction.NORTH, Direction.SOUTH, Direction.EAST, Direction.WEST)
        for height, side in itertools.product((self._strip.letter_height, _SMALLEST_TITLE), sides):
            length = text_width(title, height) + 2 * _TITLE_MARGIN
            for run in self._stretches([edge for edge in free if edge[1] is side], length):
                if self._bank.allows([*self._reserved, Reserved(run)]):
                    self._reserved.append(Reserved(run))
                    text = self._strip.along(run, self._strip.fitted(text_outline(title, height)), upright=True)
                    self._writing |= dict.fromkeys(run.edges, NOTHING) | {run.edges[0]: text}
                    return True
        return False

    def pieces(self) -> list[Border]:
        bridges = split(self._causeways, self._sizes.pitch, self._bank.bed) if self._causeways else []
        return [*map(self._border, self._bank.split(self._reserved)), *map(self._bridge, bridges)]

    def _border(self, quarters: Group) -> Border:
        pitch = self._sizes.pitch
        edges = self._bank.edges_of(quarters)
        annexes = [annex for annex in self.annexes if annex.reserved.run.quarters <= quarters]
        body = union(*(square(quarter, pitch / 2) for quarter in sorted(quarters))) - self._corners(quarters)
        body = union(body, *(self._annex_outline(annex) for annex in annexes))
        writing = union(*(self._writing[edge] for edge in edges if edge in self._writing))
        bare = [edge for edge in edges if edge not in self._writing]
        pictures = union(writing, *scenery.plants(self._strip, bare, writing))
        joints = [edge_of(cell.towards(side), side.turned(2), pitch) for cell, side in edges]
        cell, side = edges[len(edges) // 2]
        x, y, _ = edge_of(cell, side, pitch)
        id_place = placed(x, y, 0, side) @ placed(0, (pitch / 2 + joint.LENGTH) / 2)
        left, bottom, _, _ = bounds(quarters)
        return self._local(body, joints, pictures, (left * pitch / 2, bottom * pitch / 2), id_place, annexes)

    def _bridge(self, cells: Group) -> Border:
        """A causeway is bank, with a joint on every edge like a module."""
        pitch = self._sizes.pitch
        squares = [square(cell, pitch) for cell in sorted(cells)]
        reeds = icons.reeds(pitch - 2 * (joint.LENGTH + self._sizes.gap + 1)).simplify(0.04)
        pictures = union(*(moved(reeds, *each.centroid.coords[0]) for each in squares))
        joints = [edge_of(cell, side, pitch) for cell, side in exposed(cells)]
        left, bottom, _, _ = bounds(cells)
        id_place = placed(*squares[0].centroid.coords[0])
        return self._local(union(*squares), joints, pictures, (left * pitch, bottom * pitch), id_place, [])

    def _local(
        self,
        body: Shape,
        joints: Sequence[joint.Edge],
        pictures: Shape,
        origin: tuple[float, float],
        id_place: Matrix,
        annexes: Sequence[Annex],
    ) -> Border:
        """In its own frame, and rounded, so that equal pieces have equal recipes."""
        pitch, gap = self._sizes.pitch, self._sizes.gap
        inwards = placed(-origin[0], -origin[1])

        def local(shape: Shape) -> Shape:
            return shapely.set_precision(affine_transform(shape, flat(inwards)), 1e-6).normalize()

        tabs = union(*(joint.over_tab(edge, pitch, gap) for edge in joints))
        slab = Slab(
            outline=local(joint.jointed(body, joints, pitch, gap)),
            height=self._sizes.tile_height,
            levels=(Level(local(tabs), joint.HEIGHT),),
            pictures=local(pictures),
            foot_chamfer=joint.FOOT_CHAMFER,
        )
        for annex in annexes:
            slab = annex.rack.on(slab, inwards @ annex.placement)
        return Border(slab, placed(*origin), inwards @ id_place, tuple(annex.seat for annex in annexes))

    def _annex_outline(self, annex: Annex) -> Shape:
        width, depth = annex.rack.size[0], annex.rack.size[1] + _SETBACK
        outline = union(rounded(box(0, 0, width, depth), _ANNEX_CORNER), box(0, depth / 2, width, depth + 1))
        return affine_transform(outline, flat(annex.placement))

    def _corners(self, quarters: Group) -> Shape:
        """What rounds the outer corners of the bank."""
        half, radius = self._sizes.pitch / 2, _CORNER * self._sizes.pitch
        cuts = []
        for quarter, east, north in itertools.product(sorted(quarters), (-1, 1), (-1, 1)):
            beside = (quarter.moved(east, 0), quarter.moved(0, north))
            if not any(each in self._bank.quarters or self._is_land(each) for each in beside):
                x, y = (quarter.column + (1 + east) / 2) * half, (quarter.row + (1 + north) / 2) * half
                centre = x - east * radius, y - north * radius
                cuts.append(box(*centre, x + east, y + north) - disc(*centre, radius))
        return union(*cuts)

    def _is_land(self, quarter: Cell) -> bool:
        return Cell(quarter.column // 2, quarter.row // 2) in self._bank.land
