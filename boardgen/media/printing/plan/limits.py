"""Whether a kit can be printed at all. It is arithmetic, so `check` and the studio can ask at once."""

import math
from collections.abc import Iterator

from boardgen.config.sections.grid import Grid
from boardgen.config.sections.kit import KitOptions
from boardgen.config.sections.printer import Printer
from boardgen.core.findings import UNPRINTABLE, Finding, Severity
from boardgen.core.table import Kind, Table
from boardgen.media.printing import joint, pivot
from boardgen.media.printing.plan import boxes, dial, holders, pieces, trays
from boardgen.media.printing.plan.bed import Bed
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.recipes import DIE
from boardgen.media.printing.standards import ENGRAVING, LEAST_WALL

SMALLEST_TILE = 16.0
_SMALLEST_SIGN = (40.0, 20.0)
_THINNEST_FLOOR = _THICKEST_LAYER = 0.4
_ROUND_A_PIECE = 10.0  # of a tray: its walls, and room inside them
_ROUNDING = 1e-6

Obstacle = tuple[str, str]
"""What is wrong, and what would work."""


def findings(table: Table, grid: Grid, printer: Printer, kit: KitOptions) -> list[Finding]:
    sizes = Sizes.of(grid, kit)
    obstacles = [*_nozzle(printer), *_pockets(sizes)]
    if not sizes.owned:
        obstacles += [*_floor(sizes), *([] if obstacles else _joints(sizes))]
    obstacles += [*_bed(table, sizes, printer, kit), *_height(table, sizes, printer, kit)]
    return [Finding(UNPRINTABLE, Severity.ERROR, message, hint) for message, hint in obstacles]


def _up(length: float) -> float:
    return math.ceil(length * 10 - _ROUNDING) / 10


def _down(length: float) -> float:
    return math.floor(length * 10 + _ROUNDING) / 10


def _nozzle(printer: Printer) -> Iterator[Obstacle]:
    if printer.nozzle > LEAST_WALL:
        yield (
            f"A {printer.nozzle:g} mm nozzle cannot draw the kit's {LEAST_WALL:g} mm walls and lettering.",
            f"Set printer.nozzle to {LEAST_WALL:g} or less, and fit that nozzle.",
        )
    if printer.layer > _THICKEST_LAYER:
        yield (
            f"Pictures are sunk {ENGRAVING:g} mm, which is too little for layers of {printer.layer:g} mm.",
            f"Set printer.layer to {_THICKEST_LAYER:g} or less.",
        )


def _pockets(sizes: Sizes) -> Iterator[Obstacle]:
    least_walls = 2 * (LEAST_WALL + joint.inset(sizes.gap)) if sizes.depth and not sizes.owned else 0.0
    least_pocket = _up(SMALLEST_TILE + 2 * sizes.clearance)
    widest_pocket = _down(sizes.pitch - least_walls)
    wider_pitch = f"Set grid.pocket to {least_pocket:g} and grid.pitch to {_up(least_pocket + least_walls):g} or more."
    if sizes.tile < SMALLEST_TILE - _ROUNDING:
        yield (
            f"The tiles would be {sizes.tile:g} mm wide, and their pictures need {SMALLEST_TILE:g} mm.",
            f"Set grid.pocket to {least_pocket:g} or more." if least_pocket <= widest_pocket else wider_pitch,
        )
    if sizes.pitch - sizes.pocket < least_walls - _ROUNDING:
        yield (
            f"The walls at the edge of a grid module would be {max(sizes.edge_wall, 0):.2f} mm thick, "
            f"and the least that prints is {LEAST_WALL:g} mm.",
            f"Set grid.pocket to {widest_pocket:g} or less." if least_pocket <= widest_pocket else wider_pitch,
        )


def _floor(sizes: Sizes) -> Iterator[Obstacle]:
    # A flat grid has its lines sunk into it.
    least = _up(joint.LEAST_HEIGHT - sizes.depth) if sizes.depth else ENGRAVING + LEAST_WALL
    if sizes.floor < least - _ROUNDING:
        yield (
            f"The grid would be {sizes.module_height:g} mm high, which is too thin for its joints.",
            f"Set grid.floor to {max(least, _THINNEST_FLOOR):g} or more.",
        )
    elif 0 < sizes.floor < _THINNEST_FLOOR:
        yield (
            f"A floor of {sizes.floor:g} mm is less than two layers.",
            f"Set grid.floor to {_THINNEST_FLOOR:g} or more, or to 0 for an open lattice.",
        )


def _joints(sizes: Sizes) -> Iterator[Obstacle]:
    if sizes.gap > sizes.joints.widest_gap + _ROUNDING:
        yield (
            f"With a gap of {sizes.gap:g} mm, the tabs would slip out of their sockets.",
            f"Set grid.joint_clearance to {_down(sizes.joints.widest_gap):g} or less.",
        )


def _least_footprints(table: Table, sizes: Sizes) -> Iterator[tuple[str, tuple[float, float]]]:
    """The parts that cannot be split any further."""
    if not sizes.owned:
        side = sizes.pitch + 2 * max(sizes.joints.length, sizes.joints.link_length)
        yield "one space of the grid with its joints", (side, side)
        yield "the title's sign", _SMALLEST_SIGN
    yield "the smallest tray", (sizes.tile + trays.PICTURE_LEDGE + _ROUND_A_PIECE,) * 2
    for piece in filter(table.stock.get, table.stock):
        if pieces.is_spinner(piece):
            diameter = dial.least_diameter(len(piece.sides))
            yield f"a spinner of {len(piece.sides)} sectors", (diameter, diameter)
        elif piece.kind in (Kind.FROG, Kind.STORK):
            yield "a figure", (pieces.figure_size(piece.kind, sizes)[1],) * 2


def _bed(table: Table, sizes: Sizes, printer: Printer, kit: KitOptions) -> Iterator[Obstacle]:
    footprints = list(_least_footprints(table, sizes))

    def too_large(bed: tuple[float, float]) -> list[tuple[str, tuple[float, float]]]:
        room = Bed.of(printer.model_copy(update={"bed": bed}))
        long, short = (boxes.room_in(room) if kit.box else room).squarest
        return [(name, (x, y)) for name, (x, y) in footprints if x > long + _ROUNDING or y > short + _ROUNDING]

    if failures := too_large(printer.bed):
        name, (width, depth) = max(failures, key=lambda failure: max(failure[1]))
        side = math.ceil(max(width, depth))
        while too_large((side, side)):
            side += 1
        other_way = ""
        if "sectors" in name and width > dial.SMALLEST:
            other_way = " Or use fewer sectors."
        elif "spinner" not in name:
            other_way = " Or use a smaller grid.pitch."
        yield (
            f"The {printer.bed[0]:g}×{printer.bed[1]:g} mm bed is too small for {name}, "
            f"which is {_up(width):g}×{_up(depth):g} mm and needs a margin{' and a box' * kit.box}.",
            f"Use a printer with a bed of {side}x{side} or more.{other_way}",
        )


def _height(table: Table, sizes: Sizes, printer: Printer, kit: KitOptions) -> Iterator[Obstacle]:
    heights = [
        ("a tray", holders.FLOOR + max(trays.SUPPLY_RIM, 2 * sizes.tile_height + 1, sizes.tile / 2)),
        ("a figure", pieces.THICKEST * sizes.scale + 0.2),
        ("the grid", sizes.module_height),
    ]
    for piece in filter(table.stock.get, table.stock):
        if piece.sides:
            heights.append(
                ("the die", DIE) if piece.is_cube else ("the spinner", sizes.face + pivot.HOVER + pivot.HUB_HEIGHT)
            )
        elif piece.kind in (Kind.FROG, Kind.STORK) and pieces.model_of(piece, table):
            heights.append(("a figure", pieces.figure_size(piece.kind, sizes)[1]))
        elif piece.kind is Kind.LOG:
            heights.append(("the tallest piece", pieces.log_height(sizes)))
    if kit.box:
        deck = max(sizes.tile, *(height for _, height in heights))
        heights.append(("the box", boxes.least_height(deck, max(sizes.module_height, sizes.tile_height))))
    name, tallest = max(heights, key=lambda each: each[1])
    if tallest > printer.height + _ROUNDING:
        yield (
            f"The printer is {printer.height:g} mm high, and {name} is {_up(tallest):g} mm.",
            f"Use a printer with a height of {math.ceil(tallest)} or more.",
        )
