"""Whether a kit can be printed at all. It is arithmetic, so `check` and the studio can ask at once."""

import math
from collections.abc import Iterator

from boardgen.config.sections.printing import Grid, KitOptions, Printer
from boardgen.core.findings import UNPRINTABLE, Finding, Severity
from boardgen.core.table import Form, Table
from boardgen.media.printing import joint, pivot
from boardgen.media.printing.plan import boxes, pieces, tracks, trays
from boardgen.media.printing.plan.sizes import FLOOR, Bed, Sizes
from boardgen.media.printing.recipes import DIE
from boardgen.media.printing.standards import ENGRAVING, LEAST_WALL
from boardgen.theme.words.texts import sentence

SMALLEST_TILE = 16.0
_SMALLEST_SIGN = (40.0, 20.0)
_THINNEST_FLOOR = _THICKEST_LAYER = 0.4
_ROUND_A_PIECE = 10.0  # of a tray: its walls, and room inside them
_ROUNDING = 1e-6


def unprintable(table: Table, grid: Grid, printer: Printer, kit: KitOptions) -> list[Finding]:
    sizes = Sizes.of(grid, kit)
    obstacles = [*_nozzle(printer), *_pockets(sizes), *([] if sizes.owned else _floor(sizes))]
    if not (obstacles or sizes.owned) and sizes.gap > sizes.joints.widest_gap + _ROUNDING:
        obstacles.append(_obstacle("loose_joints", sizes.gap, _tenth_down(sizes.joints.widest_gap)))
    return [*obstacles, *_bed(table, sizes, printer, kit), *_height(table, sizes, printer, kit)]


def _obstacle(macro: str, *figures: object) -> Finding:
    message, hint = map(str.strip, sentence("unprintable.j2", macro, None, *figures).split("|"))
    return Finding(UNPRINTABLE, Severity.ERROR, message, hint)


def _tenth_down(length: float) -> float:
    return math.floor(length * 10 + _ROUNDING) / 10


def _nozzle(printer: Printer) -> Iterator[Finding]:
    if printer.nozzle > LEAST_WALL:
        yield _obstacle("nozzle", printer.nozzle, LEAST_WALL)
    if printer.layer > _THICKEST_LAYER:
        yield _obstacle("layer", printer.layer, ENGRAVING, _THICKEST_LAYER)


def _pockets(sizes: Sizes) -> Iterator[Finding]:
    least_walls = 2 * (LEAST_WALL + sizes.joints.inset) if sizes.depth and not sizes.owned else 0.0
    least_pocket = trays.tenth_up(SMALLEST_TILE + 2 * sizes.clearance)
    widest_pocket = _tenth_down(sizes.pitch - least_walls)
    wider_pitch = trays.tenth_up(least_pocket + least_walls) if least_pocket > widest_pocket else None
    if sizes.tile < SMALLEST_TILE - _ROUNDING:
        yield _obstacle("small_tiles", sizes.tile, SMALLEST_TILE, least_pocket, wider_pitch)
    if sizes.pitch - sizes.pocket < least_walls - _ROUNDING:
        yield _obstacle("thin_walls", max(sizes.edge_wall, 0), LEAST_WALL, widest_pocket, least_pocket, wider_pitch)


def _floor(sizes: Sizes) -> Iterator[Finding]:
    # A flat grid has its lines sunk into it.
    least = trays.tenth_up(joint.LEAST_HEIGHT - sizes.depth) if sizes.depth else ENGRAVING + LEAST_WALL
    if sizes.floor < least - _ROUNDING:
        yield _obstacle("low_grid", sizes.module_height, max(least, _THINNEST_FLOOR))
    elif 0 < sizes.floor < _THINNEST_FLOOR:
        yield _obstacle("thin_floor", sizes.floor, _THINNEST_FLOOR)


def _least_footprints(table: Table, sizes: Sizes) -> Iterator[tuple[str, tuple[float, float]]]:
    """The parts that cannot be split any further."""
    if not sizes.owned:
        side = sizes.pitch + 2 * sizes.joints.longest_tab
        yield "one space of the grid with its joints", (side, side)
        yield "the title's sign", _SMALLEST_SIGN
    yield "the smallest tray", (sizes.tile + trays.PICTURE_LEDGE + _ROUND_A_PIECE,) * 2
    for piece in filter(table.stock.get, table.stock):
        if pieces.is_spinner(piece):
            diameter = pieces.least_diameter(len(piece.sides))
            yield f"a spinner of {len(piece.sides)} sectors", (diameter, diameter)
        elif piece.form is Form.FIGURE:
            yield "a figure", (pieces.largest_figure(piece, table, sizes)[1],) * 2
    if table.clock:
        yield f"a clock of {table.clock.ticks} ticks", (tracks.least_side(table.clock.ticks + 1),) * 2
    if table.most_points:
        yield "the score track", (tracks.least_side(len(tracks.score_labels(table.most_points))),) * 2


def _bed(table: Table, sizes: Sizes, printer: Printer, kit: KitOptions) -> Iterator[Finding]:
    footprints = list(_least_footprints(table, sizes))

    def too_large(bed: tuple[float, float]) -> list[tuple[str, tuple[float, float]]]:
        room = Bed.of(printer.model_copy(update={"bed": bed}))
        long, short = (room.boxed if kit.box else room).squarest
        return [(name, (x, y)) for name, (x, y) in footprints if x > long + _ROUNDING or y > short + _ROUNDING]

    if failures := too_large(printer.bed):
        name, (width, depth) = max(failures, key=lambda failure: max(failure[1]))
        side = math.ceil(max(width, depth))
        while too_large((side, side)):
            side += 1
        size, crowded = (trays.tenth_up(width), trays.tenth_up(depth)), width > pieces.SMALLEST_DIAL
        yield _obstacle("small_bed", printer.bed, name, size, kit.box, side, crowded)


def _height(table: Table, sizes: Sizes, printer: Printer, kit: KitOptions) -> Iterator[Finding]:
    heights = [
        ("a tray", FLOOR + max(trays.SUPPLY_RIM, 2 * sizes.tile_height + 1, sizes.tile / 2)),
        ("a figure", pieces.THICKEST * sizes.scale + 0.2),
        ("the grid", sizes.module_height),
    ]
    for piece in filter(table.stock.get, table.stock):
        if piece.is_cube:
            heights.append(("the die", DIE))
        elif piece.sides:
            heights.append(("the spinner", sizes.face + pivot.HOVER + pivot.HUB_HEIGHT))
        elif piece.form is Form.FIGURE and pieces.model_of(piece, table):
            heights.append(("a figure", pieces.largest_figure(piece, table, sizes)[1]))
        elif piece.form is Form.BLOCK:
            heights.append(("the tallest piece", pieces.block_height(sizes)))
    if kit.box:
        deck = max(sizes.tile, *(height for _, height in heights))
        heights.append(("the box", boxes.least_height(deck, max(sizes.module_height, sizes.tile_height))))
    name, tallest = max(heights, key=lambda height: height[1])
    if tallest > printer.height + _ROUNDING:
        yield _obstacle("low_printer", printer.height, name, trays.tenth_up(tallest), math.ceil(tallest))
