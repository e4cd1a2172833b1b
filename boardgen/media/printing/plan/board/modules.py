"""The grid: a map's modules and their joints."""

import itertools
import math
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np
import shapely

from boardgen.core.board import Cell, Direction
from boardgen.media.printing import joint
from boardgen.media.printing.plan.board.cells import (
    Group,
    beyond,
    causeways,
    crossings,
    exposed,
    straight_edges,
    straight_lines,
    tied,
)
from boardgen.media.printing.plan.board.cutting import Cutter
from boardgen.media.printing.plan.board.pattern import Pattern, corner, middle
from boardgen.media.printing.plan.board.rearranging import Laid, arranged, ties_of
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.recipes import Edge, Level, Slab
from boardgen.media.printing.standards import LEAST_WALL
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.icons import tile_blank
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import NOTHING, Shape, box, mirrored, moved, union

_ID_HEIGHT = 4.5
_GROOVE = 1.0


@dataclass(frozen=True)
class Cut:
    """A board in parts. Each is a pattern of `space`, `hook`, `claws` and `notches`, where it lies."""

    modules: list[Pattern]
    bridges: list[Pattern]
    """Blank parts, jointed like modules, that join a map's islands."""
    holds_together: bool
    """Without a border round it."""

    @property
    def land(self) -> Group:
        return frozenset().union(*(part.cells("space") for part in (*self.modules, *self.bridges)))

    @property
    def hooks(self) -> Group:
        return frozenset().union(*(part.cells("hook") for part in (*self.modules, *self.bridges)))

    @property
    def seamless(self) -> Group:
        """The crossings that one module's edge runs straight through."""
        return frozenset().union(*(straight_edges(part.cells("space")) for part in (*self.modules, *self.bridges)))


def cut_board(spaces: Group, cutter: Cutter, owned: Sequence[Pattern] = (), before: Sequence[Pattern] = ()) -> Cut:
    """Round as many of the maker's own modules as will lie on the map. `before` is how they last lay."""
    bridges = cutter.cut(causeways(spaces)) or []
    fresh = _jointed(cutter.cut(spaces) or [], bridges, [])
    if not owned:
        return fresh
    laid = arranged(spaces, owned, set(map(Laid.of, before)))
    while True:
        rest = spaces.difference(*(module.cells for module in laid))
        if (new := cutter.cut(rest, ties_of(laid, rest))) is not None:
            break
        laid.pop()
    groups = [*(module.cells for module in laid), *new]
    cuts = (_jointed(groups, bridges, laid, unclawed) for unclawed in ((), groups[: len(laid)]))
    return min(fresh, *cuts, key=lambda cut: _lack(cut, owned))


def _lack(cut: Cut, owned: Sequence[Pattern]) -> int:
    """The spaces that would have to be printed."""
    left, spaces = list(owned), 0
    for pattern in (module.standard()[0] for module in cut.modules):
        if pattern in left:
            left.remove(pattern)
        else:
            spaces += len(pattern.points("space"))
    return spaces


def _jointed(
    modules: Sequence[Group], bridges: Sequence[Group], laid: Sequence[Laid], unclawed: Sequence[Group] = ()
) -> Cut:
    """A seam has a hook at every crossing that is no module's corner. The maker's own modules stay as they are."""
    groups = [*modules, *bridges]
    owners = {cell: group for group in groups for cell in group}
    plain = {
        crossing for module in laid for crossing in straight_edges(module.cells).keys() - dict(module.hooks).keys()
    }
    for group in set(groups).difference(module.cells for module in laid):
        plain.update(_plain_shore(group, owners.keys()))
    marks = {group: [("space", middle(cell)) for cell in group] for group in groups}
    joined = []
    for group in groups:
        for crossing, side in straight_edges(group).items():
            left, right = beyond(crossing, side)
            if owners.get(left) is owners.get(right) and crossing not in plain:
                marks[group].append(("hook", corner(crossing)))
                joined += [(left, min(group))] if left in owners else []
    wholes = tied(groups, joined)
    used: set[tuple[Cell, Cell]] = set()
    clawed = {cell for cell, group in owners.items() if group not in unclawed}
    for group in groups:
        for cell, side in exposed(group):
            other = cell.towards(side)
            if clawed >= {cell, other} and not any(cell in whole and other in whole for whole in wholes):
                corners = set(itertools.product((cell, other), crossings([cell]) & crossings([other])))
                if used.isdisjoint(corners):
                    used |= corners
                    marks[group].append(("claws", middle(cell, side)))
                    marks[owners[other]].append(("notches", middle(cell, side)))
                    wholes = tied(wholes, [(cell, other)])
    patterns = [Pattern.of(marks[group]) for group in groups]
    return Cut(patterns[: len(modules)], patterns[len(modules) :], len(wholes) == 1)


def _plain_shore(group: Group, land: Set[Cell]) -> Iterator[Cell]:
    """A hook shows against the bank's colour, so only the middle of each outer side has one, or a pair."""
    shore = {
        (crossing, side) for crossing, side in straight_edges(group).items() if land.isdisjoint(beyond(crossing, side))
    }
    for line in straight_lines(shore):
        spare = (len(line) - 1) // 2
        yield from (crossing for crossing, _ in (*line[:spare], *line[len(line) - spare :]))


def square(cell: Cell, pitch: float) -> Shape:
    return box(*(round(line * pitch, 6) for line in (*cell, *cell.moved(1, 1))))


def centre(cell: Cell, pitch: float) -> tuple[float, float]:
    return (cell.column + 0.5) * pitch, (cell.row + 0.5) * pitch


def edge_of(cell: Cell, side: Direction, pitch: float) -> Edge:
    east, north = side.step
    return (cell.column + (1 + east) / 2) * pitch, (cell.row + (1 + north) / 2) * pitch, side


def footprint(pattern: Pattern, sizes: Sizes) -> Shape:
    pitch, joints, laid = sizes.pitch, sizes.joints, Laid.of(pattern)
    hooks = [(crossing.column * pitch, crossing.row * pitch, side) for crossing, side in sorted(laid.hooks)]
    tabs, sockets = [joints.hook(edge) for edge in hooks], [joints.hook(joint.opposite(edge)) for edge in hooks]
    for cell, side in exposed(laid.cells):
        if ("claws", *middle(cell, side)) in pattern.marks:
            tabs.append(joints.claws(edge_of(cell, side, pitch)))
        if ("notches", *middle(cell, side)) in pattern.marks:
            sockets.append(joints.claws(joint.opposite(edge_of(cell, side, pitch))))
    return joints.footprint(union(*(square(cell, pitch) for cell in sorted(laid.cells))), tabs, sockets)


def module(pattern: Pattern, sizes: Sizes, label: str = "") -> Slab:
    cells, pitch = pattern.cells("space"), sizes.pitch
    pocket = tile_blank(sizes.pocket)
    pockets = shapely.MultiPolygon([moved(pocket, *centre(cell, pitch)) for cell in sorted(cells)])
    chamfer = sizes.joints.chamfer
    if sizes.depth and (sizes.catch or sizes.floor < chamfer):  # the wall stands alone on the bed
        chamfer = round(min(chamfer, max(0.0, sizes.edge_wall - LEAST_WALL)), 2)
    slab = Slab(
        outline=footprint(pattern, sizes),
        height=sizes.module_height,
        levels=(Level(pockets, sizes.floor),) if sizes.depth else (),
        pictures=NOTHING if sizes.depth else _grooves(cells, sizes),
        underside=_id(label, cells, pitch),
        foot_chamfer=chamfer,
    )
    return _with_catches(slab, cells, sizes, sizes.edge_wall if sizes.depth else pitch / 2)


def bridge(pattern: Pattern, sizes: Sizes, art: Artwork, label: str) -> Slab:
    """Bank between islands, jointed like a module."""
    centres = [centre(cell, sizes.pitch) for cell in sorted(pattern.cells("space"))]
    picture = art.picture("reed", round(sizes.pitch - 2 * (sizes.joints.length + sizes.gap + 2), 1))
    slab = Slab(
        outline=footprint(pattern, sizes),
        height=sizes.tile_height,
        pictures=union(*(moved(picture, *point) for point in centres)),
        underside=moved(underside_id(label), *centres[0]),
        foot_chamfer=sizes.joints.chamfer,
    )
    return _with_catches(slab, pattern.cells("space"), sizes, sizes.pitch / 2)


def _with_catches(slab: Slab, cells: Group, sizes: Sizes, wall: float) -> Slab:
    if not sizes.catch:
        return slab
    middles, catches = [edge_of(cell, side, sizes.pitch) for cell, side in exposed(cells)], sizes.catches
    levels = *slab.levels, Level(catches.slits(middles, wall), 0)
    return replace(slab, levels=levels, ridges=catches.toes(middles), grooves=catches.notches(middles, wall))


def underside_id(label: str) -> Shape:
    return mirrored(text_outline(label, _ID_HEIGHT))


def _id(label: str, cells: Group, pitch: float) -> Shape:
    """Under the diamond nearest the middle, where even a lattice is solid. A module one space wide has none."""
    inner = [cell for cell in sorted(cells) if cells >= {cell.moved(-1, 0), cell.moved(0, -1), cell.moved(-1, -1)}]
    if not inner:
        return NOTHING
    mean = np.mean(inner, axis=0)
    column, row = min(inner, key=lambda cell: math.dist(cell, mean))
    return moved(underside_id(label), column * pitch, row * pitch)


def _grooves(cells: Group, sizes: Sizes) -> Shape:
    """A flat grid has lines between its spaces."""
    inner = [(cell, side) for cell in sorted(cells) for side in Direction if cell.towards(side) in cells]
    long, wide = sizes.pitch / 2 - sizes.joints.length - 2 * LEAST_WALL, _GROOVE / 2
    corners = ((-long, -wide), (long, -wide), (long, wide), (-long, wide))
    edges = (edge_of(cell, side, sizes.pitch) for cell, side in inner if side <= Direction.EAST)
    return union(*(joint.on_edge(edge, *corners) for edge in edges))


def letters() -> Iterator[str]:
    return ("".join(name) for length in (1, 2) for name in itertools.product(ascii_uppercase, repeat=length))
