"""The board's parts, drawn from their patterns: modules, bridges and borders. Equal ones are one part."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

import numpy as np
import shapely

from boardgen.config.sections.printing import KitOptions
from boardgen.core.board import Direction
from boardgen.core.colours import Colour
from boardgen.media.printing import joint
from boardgen.media.printing.part import Job, Matrix, PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.board import lettering
from boardgen.media.printing.plan.board.bank import Bank
from boardgen.media.printing.plan.board.borders import Border, Frame, Titled
from boardgen.media.printing.plan.board.cells import Group, Pattern, edge_of, exposed, middle, square
from boardgen.media.printing.plan.board.lobes import Bay, scenery
from boardgen.media.printing.plan.board.modules import Cutter, modules_for
from boardgen.media.printing.plan.owned import Owned
from boardgen.media.printing.plan.planned import Planned, Style, facing_of, placed, transformed
from boardgen.media.printing.plan.sizes import Bed, Sizes
from boardgen.media.printing.recipes import Level, Slab
from boardgen.media.printing.standards import LEAST_WALL
from boardgen.theme.art.icons import tile_blank
from boardgen.theme.art.lettering import text_outline
from boardgen.theme.art.shapes import NOTHING, Shape, mirrored, moved, union

_ID_HEIGHT = 4.5
_GROOVE = 1.0


def plan_board(
    style: Style, kit: KitOptions, owned: Owned, kept: Sequence[Titled] | None = None
) -> tuple[list[Planned], list[Bay]]:
    """Its parts, and the trays in them. With `kept`, the frame is only those borders of the maker's, as they lay."""
    table, sizes, bed = style.table, style.sizes, Bed.of(style.printer)
    cutter = Cutter.of(sizes, bed, boxed=kit.box and kept is None)
    usable = tuple(pattern for pattern, _ in owned.patterns(PartKind.GRID) if cutter.fits(pattern.spaces))
    before = frozenset(module for old in owned.grids for module in old.modules)
    modules, bridges, holds_together = modules_for(frozenset(table.board.spaces), cutter, usable, before)
    frame, title = Frame(table, sizes, Bank(modules + bridges, sizes.joints, cutter.room)), None
    if kit.borders and kept is not None:
        frame.keep(kept)
    elif kit.borders:
        trays = [tray for tray in table.trays if not (kit.lean or owned.matching(jobs.of_tray(tray, table)))]
        capacities = {tray.seat: tray.capacity for tray in trays if tray.seat is not None and tray.capacity}
        title = table.title if text_outline(table.title, 1, display=True) else None
        in_the_bank = None if owned.parts(PartKind.SIGN) else title
        frame.complete(owned.patterns(PartKind.BORDER), capacities, in_the_bank, plain=kit.lean)
        if frame.unlabelled:
            style.warnings.append(f"The border has no room for the coordinates {', '.join(frame.unlabelled)}.")
    elif not holds_together:
        style.warnings.append(
            "Some modules are too small for joints, so they only lie side by side. kit.borders would hold them."
        )
    if sizes.floor and not sizes.catch:
        style.warnings.append(
            "Your modules have no catches, so this board is made without them, and cannot be carried."
        )
    parts = [*_modules(modules, style), *_borders(frame, bridges, style), *scenery(frame.lobes, style)]
    if title and all(border.title is None for border in frame.borders):
        parts.append(lettering.sign((bed.boxed if kit.box else bed).squarest, style))
    return parts, [bay for border in frame.borders for bay in border.bays]


def _modules(modules: Sequence[Pattern], style: Style) -> Iterator[Planned]:
    designs = _designs([(pattern, None) for pattern in sorted(modules, key=lambda pattern: pattern.corner)], style)
    letters = ("".join(name) for length in (1, 2) for name in itertools.product(ascii_uppercase, repeat=length))
    for label, (pattern, _, job, places) in zip(letters, designs, strict=False):
        slab, words = module(pattern, style.sizes, label), f"Grid module {label}"
        yield _part(PartKind.GRID, label, words, style.table.palette["pond"], slab, job, places)


def _borders(frame: Frame, bridges: Sequence[Pattern], style: Style) -> Iterator[Planned]:
    borders = {frame.pattern(border): border for border in sorted(frame.borders, key=lambda part: min(part.quarters))}
    laid = [(pattern, border.title) for pattern, border in borders.items()] + [(bridge, None) for bridge in bridges]
    for number, (pattern, first, job, places) in enumerate(_designs(laid, style), 1):
        label, bears = str(number), ["the title"] * (job.title is not None)
        if border := borders.get(first):
            slab = _border(frame, border, places[0], style, label)
            bears += [f"the tray of player {bay.seat + 1}" for bay in border.bays]
        else:
            slab = _bridge(pattern, style, label)
        words = f"Border {number}" + (f", with {' and '.join(bears)}" if bears else "")
        part = _part(PartKind.BORDER, label, words, style.table.palette["border"], slab, job, places)
        yield style.engraved(part, slab.height)


def _designs(laid: Sequence[Titled], style: Style) -> list[tuple[Pattern, Pattern, Job, list[Matrix]]]:
    """Each standard pattern, with its first copy as that lies, its job and the placements of all its copies."""
    sizes = style.sizes
    designs: dict[Job, tuple[Pattern, Pattern, Job, list[Matrix]]] = {}
    for pattern, title in laid:
        standard, facing, (column, row) = pattern.standard()
        job = Job(str(standard), sizes.board_fit, title)
        *_, places = designs.setdefault(job, (standard, pattern, job, []))
        places.append(placed(column * sizes.pitch, row * sizes.pitch, 0, facing))
    return list(designs.values())


def _part(kind: PartKind, label: str, words: str, colour: Colour, slab: Slab, job: Job, at: list[Matrix]) -> Planned:
    name, engraved = f"{kind}-{label.lower()}", label if slab.underside else ""
    return Planned(name, kind, words, len(at), (colour,), placements=at, label=engraved, job=job, recipe=slab)


@functools.lru_cache(maxsize=64)
def module(pattern: Pattern, sizes: Sizes, label: str = "") -> Slab:
    cells, chamfer = pattern.spaces, sizes.joints.chamfer
    slab = _jointed(pattern, sizes, sizes.module_height, sizes.edge_wall if sizes.depth else sizes.pitch / 2)
    slab = replace(slab, underside=_module_id(label, cells, sizes.pitch))
    if not sizes.depth:
        return replace(slab, pictures=_grooves(cells, sizes))
    if sizes.catch or sizes.floor < chamfer:  # the wall stands alone on the bed
        chamfer = round(min(chamfer, max(0.0, sizes.edge_wall - LEAST_WALL)), 2)
    pocket = tile_blank(sizes.pocket)
    pockets = Level(shapely.MultiPolygon([moved(pocket, *sizes.centre(cell)) for cell in sorted(cells)]), sizes.floor)
    return replace(slab, levels=(pockets, *slab.levels), foot_chamfer=chamfer)


def _bridge(pattern: Pattern, style: Style, label: str) -> Slab:
    """Bank between islands, jointed like a module."""
    sizes = style.sizes
    centres = [sizes.centre(cell) for cell in sorted(pattern.spaces)]
    picture = style.art.picture("reed", round(sizes.pitch - 2 * (sizes.joints.length + sizes.gap + 2), 1))
    slab = _jointed(pattern, sizes, sizes.tile_height, sizes.pitch / 2)
    return replace(slab, pictures=union(*(moved(picture, *at) for at in centres)), underside=_id(label, *centres[0]))


def _jointed(pattern: Pattern, sizes: Sizes, height: float, wall: float) -> Slab:
    """The spaces of a pattern with their joints, and with catches in a wall this thick."""
    pitch, joints = sizes.pitch, sizes.joints
    hooks = [(crossing.column * pitch, crossing.row * pitch, side) for crossing, side in pattern.hooks.items()]
    tabs, sockets = [joints.hook(edge) for edge in hooks], [joints.hook(joint.opposite(edge)) for edge in hooks]
    walls = {middle(*side): edge_of(*side, pitch) for side in exposed(pattern.spaces)}
    tabs += [joints.claws(edge) for at, edge in walls.items() if ("claws", *at) in pattern.marks]
    sockets += [joints.claws(joint.opposite(edge)) for at, edge in walls.items() if ("notches", *at) in pattern.marks]
    outline = joints.footprint(union(*(square(cell, pitch) for cell in sorted(pattern.spaces))), tabs, sockets)
    slits = (Level(joints.slits(walls.values(), wall), 0),) if sizes.catch else ()
    return joints.with_catches(Slab(outline, height, slits), list(walls.values()), wall)


def _id(label: str, x: float, y: float) -> Shape:
    return moved(mirrored(text_outline(label, _ID_HEIGHT)), x, y)


def _module_id(label: str, cells: Group, pitch: float) -> Shape:
    """Under the diamond nearest the middle, where even a lattice is solid. A module one space wide has none."""
    inner = [cell for cell in sorted(cells) if cells >= {cell.moved(-1, 0), cell.moved(0, -1), cell.moved(-1, -1)}]
    if not inner:
        return NOTHING
    mean = np.mean(inner, axis=0)
    column, row = min(inner, key=lambda cell: math.dist(cell, mean))
    return _id(label, column * pitch, row * pitch)


def _grooves(cells: Group, sizes: Sizes) -> Shape:
    """A flat grid has lines between its spaces."""
    long, wide = sizes.pitch / 2 - sizes.joints.length - 2 * LEAST_WALL, _GROOVE / 2
    corners = ((-long, -wide), (long, -wide), (long, wide), (-long, wide))
    sides = itertools.product(sorted(cells), (Direction.NORTH, Direction.EAST))
    edges = (edge_of(cell, side, sizes.pitch) for cell, side in sides if cell.towards(side) in cells)
    return union(*(joint.on_edge(edge, *corners) for edge in edges))


def _border(frame: Frame, border: Border, placement: Matrix, style: Style, label: str) -> Slab:
    """A border is drawn as it lies on the table, and then brought to its own origin."""
    sizes, bank, edges = style.sizes, frame.bank, frame.bank.edges_of(border.quarters)
    inwards: Matrix = np.linalg.inv(placement).round(9).astype(float)

    def local(shape: Shape) -> Shape:
        """Rounded, so that equal pieces have equal recipes."""
        return shapely.set_precision(transformed(shape, inwards), 1e-5).normalize()

    outline = local(bank.outline(border.quarters, [lobe.ground for lobe in border.lobes]))
    levels = [Level(local(lobe.run.on_table(step.area)), step.height) for lobe in border.lobes for step in lobe.levels]
    number = NOTHING  # a corner alone has no room for one
    if edges:
        number = bank.run(edges[len(edges) // 2]).on_table(_id(label, 0, -sizes.pitch / 4))
    slab = Slab(outline, sizes.tile_height, tuple(levels), local(_pictures(frame, border, style)), local(number))
    walls = [(inwards @ bank.run(edge).placement).round(6) for edge in edges]
    return sizes.joints.with_catches(slab, [(wall.item(0, 3), wall.item(1, 3), facing_of(wall)) for wall in walls])


def _pictures(frame: Frame, border: Border, style: Style) -> Shape:
    verge = lettering.Verge(style.sizes)
    writing = [verge.coordinate(edge, name) for edge, name in sorted(border.names.items())]
    bare = [edge for edge in frame.bank.edges_of(border.quarters) if edge not in border.names]
    if border.title and (place := frame.title_place(border.title, border.quarters)):
        writing.append(verge.title(border.title, *place))
        bare = [edge for edge in bare if edge not in place[0].edges]
    for bay in border.bays:
        plate = lettering.name_plate(bay.seat, bay.name, bay.width - 2, style)
        writing.append(bay.run.on_table(moved(plate, 0, bay.name_line)))
    written = union(*writing)
    return union(written, *verge.decorations(style.art, bare, written))
