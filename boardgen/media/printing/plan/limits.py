"""Whether a kit can be printed at all. It is arithmetic, so `check` and the studio can ask at once."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from boardgen.config.sections.grid import Grid
from boardgen.config.sections.printer import Printer
from boardgen.core.findings import UNPRINTABLE, Finding, Severity
from boardgen.core.table import TILE_KINDS, Kind, Table
from boardgen.media.printing import joint, pivot
from boardgen.media.printing.plan import holders, pad, pieces, trays
from boardgen.media.printing.plan.bed import Bed
from boardgen.media.printing.plan.modules import span
from boardgen.media.printing.plan.sizes import DIE, PLATE, Sizes
from boardgen.media.printing.standards import ENGRAVING, LEAST_WALL

SMALLEST_TILE = 16.0
_SMALLEST_SIGN = (40.0, 20.0)
_WIDEST_GAP = 0.8  # a tab's head then overlaps its socket's neck by 0.35 a side; at a gap of 1, not at all
_NO_ROOM = (0.0, 0.0)
_ROUNDING = 1e-6

Obstacle = tuple[str, str]
"""What is wrong, and what would work."""


def findings(table: Table, grid: Grid, printer: Printer) -> list[Finding]:
    sizes = Sizes.of(table, grid)
    obstacles = [*_nozzle(printer), *_grid(sizes), *_bed(table, sizes, printer), *_height(table, sizes, printer)]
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
    if printer.layer > ENGRAVING / 2:
        yield (
            f"Pictures are sunk {ENGRAVING:g} mm, which is less than two layers of {printer.layer:g} mm.",
            f"Set printer.layer to {ENGRAVING / 2:g} or less.",
        )


def _grid(sizes: Sizes) -> Iterator[Obstacle]:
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
    if not sizes.owned and sizes.gap > _WIDEST_GAP and joint.corner_post(sizes.pitch, _WIDEST_GAP) >= LEAST_WALL:
        yield (
            f"With a gap of {sizes.gap:g} mm, the tabs would slip out of their sockets.",
            f"Set grid.joint_clearance to {_WIDEST_GAP:g} or less.",
        )
    elif not sizes.owned and joint.corner_post(sizes.pitch, sizes.gap) < LEAST_WALL:
        widest = replace(sizes, gap=_down(sizes.gap))
        while joint.corner_post(widest.pitch, widest.gap) < LEAST_WALL:
            widest = replace(widest, gap=_down(widest.gap - 0.1))
        yield (
            f"At a pitch of {sizes.pitch:g} mm, joints with a gap of {sizes.gap:g} mm would cut off the corners.",
            f"Set grid.joint_clearance to {widest.gap:g} or less.",
        )


def _least_footprints(table: Table, sizes: Sizes) -> Iterator[tuple[str, tuple[float, float]]]:
    """The parts that cannot be split any further."""
    if not sizes.owned:
        yield "one space of the grid with its joints", (span(1, sizes.pitch), span(1, sizes.pitch))
        yield "the title's sign", _SMALLEST_SIGN
    for tray in table.trays:
        yield "the smallest tray", holders.bowl(tray.holds, 1, sizes, _NO_ROOM, trays.ledge_of(tray), PLATE).size
    on_board = Counter(each.piece for each in table.placements)
    for piece in filter(table.stock.get, table.stock):
        if pieces.is_spinner(piece):
            diameter = pad.least_diameter(len(piece.sides))
            yield f"a spinner of {len(piece.sides)} sectors", (diameter, diameter)
        elif piece.is_cube:
            yield "the die", (DIE, DIE)
        elif piece.kind is Kind.FLOWER:
            yield "the supply tray", holders.bowl(piece.kind, 1, sizes, _NO_ROOM, holders.PICTURE_LEDGE, PLATE).size
        elif piece.kind in TILE_KINDS and table.stock[piece] > on_board[piece]:
            yield "the supply tray", holders.trough(1, sizes, _NO_ROOM).size
        else:
            yield f"a {piece.face} piece", (sizes.width_of(piece.kind), sizes.width_of(piece.kind))


def _bed(table: Table, sizes: Sizes, printer: Printer) -> Iterator[Obstacle]:
    footprints = list(_least_footprints(table, sizes))

    def too_large(bed: tuple[float, float]) -> list[tuple[str, tuple[float, float]]]:
        long, short = Bed.of(printer.model_copy(update={"bed": bed})).squarest
        return [(name, (x, y)) for name, (x, y) in footprints if x > long + _ROUNDING or y > short + _ROUNDING]

    if failures := too_large(printer.bed):
        name, (width, depth) = max(failures, key=lambda failure: max(failure[1]))
        side = math.ceil(max(width, depth))
        while too_large((side, side)):
            side += 1
        other_way = ""
        if "sectors" in name and width > pad.SMALLEST:
            other_way = " Or use fewer sectors."
        elif "spinner" not in name:
            other_way = " Or use a smaller grid.pitch."
        yield (
            f"The {printer.bed[0]:g}×{printer.bed[1]:g} mm bed is too small for {name}, "
            f"which is {_up(width):g}×{_up(depth):g} mm and needs a margin.",
            f"Use a printer with a bed of {side}x{side} or more.{other_way}",
        )


def _height(table: Table, sizes: Sizes, printer: Printer) -> Iterator[Obstacle]:
    heights = [
        ("a tray", holders.bowl(tray.holds, 1, sizes, _NO_ROOM, 0, sizes.tile_height).rim) for tray in table.trays
    ]
    on_board = Counter(each.piece for each in table.placements)
    for piece in filter(table.stock.get, table.stock):
        if pieces.is_spinner(piece):
            heights.append(("the spinner", PLATE + pivot.HOVER + pivot.roof_height(pivot.TIP_RADIUS)))
        else:
            heights.append((f"the {piece.face}", DIE if piece.is_cube else sizes.height_of(piece.kind)))
        if piece.kind in TILE_KINDS and table.stock[piece] > on_board[piece]:
            heights.append(("the supply tray", holders.trough(1, sizes, _NO_ROOM).rim))
    name, tallest = max(heights, key=lambda each: each[1])
    if tallest > printer.height + _ROUNDING:
        yield (
            f"The printer is {printer.height:g} mm high, and {name} is {_up(tallest):g} mm.",
            f"Use a printer with a height of {math.ceil(tallest)} or more.",
        )
