"""The whole printed kit: which parts, how many, and where each stands in the set-up game.

A1's corner is at the origin, with north along +y and the table at z = 0.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from boardgen.config.sections.grid import Grid
from boardgen.config.sections.printer import Printer
from boardgen.core.board import Cell, Direction
from boardgen.core.errors import FailedCheckError
from boardgen.core.table import Piece, Table, Tray
from boardgen.media.printing import pivot
from boardgen.media.printing.part import Matrix, PartKind
from boardgen.media.printing.plan import limits, pieces, trays
from boardgen.media.printing.plan.bed import Bed
from boardgen.media.printing.plan.borders import Border, Borders
from boardgen.media.printing.plan.modules import plan_modules, square
from boardgen.media.printing.plan.pad import Pad
from boardgen.media.printing.plan.planned import Filaments, Planned, placed
from boardgen.media.printing.plan.sign import sign
from boardgen.media.printing.plan.sizes import DIE, PLATE, Sizes
from boardgen.media.printing.plan.surroundings import Surroundings
from boardgen.media.printing.recipes import Pointer, Slab
from boardgen.theme.art import fonts
from boardgen.theme.art.shapes import box, union

_SUPPLY_PLACE, _CHANCE_PLACE, _SHARED_PLACE, _SIGN_PLACE = (-1.0, 0.0), (1.0, 0.0), (0.9, 0.9), (0.8, -0.8)


@dataclass(frozen=True)
class Plan:
    parts: list[Planned]
    warnings: list[str]


def plan_kit(table: Table, grid: Grid, printer: Printer) -> Plan:
    if findings := limits.findings(table, grid, printer):
        raise FailedCheckError("\n".join(f"{each.message}\n    {each.hint}" for each in findings))
    return _Planner(table, Sizes.of(table, grid), Bed.of(printer), printer.layer).plan()


class _Planner:
    def __init__(self, table: Table, sizes: Sizes, bed: Bed, layer: float) -> None:
        self.table, self.sizes, self.bed = table, sizes, bed
        self.filaments = Filaments(table.palette["light"], layer)
        self.parts: list[Planned] = []
        self.warnings: list[str] = []
        self.places: dict[Piece, list[Matrix]] = defaultdict(list)

    def plan(self) -> Plan:
        table = self.table
        self._set_board()
        borders = None if self.sizes.owned else self._add_board()
        spaces = (square(cell, self.sizes.pitch) for cell in table.board.spaces)
        around = Surroundings(borders.footprint if borders else union(*spaces))
        attached = {annex.seat for annex in borders.annexes} if borders else set()
        for tray in table.trays:
            if tray.seat not in attached:
                self._add_bowls(tray, around)
        self._add_supply(around)
        if borders and not borders.has_title:
            self._add_sign(around)
        for piece in table.stock:
            if table.stock[piece]:
                self._add_piece(piece, around)
        return Plan(self.parts, list(dict.fromkeys(self.warnings)))

    def _set_board(self) -> None:
        tops: dict[Cell, float] = {}
        for each in self.table.placements:
            bottom, height = tops.get(each.cell, self.sizes.floor), self.sizes.height_of(each.piece.kind)
            tops[each.cell] = bottom + height
            x, y = ((index + 0.5) * self.sizes.pitch for index in each.cell)
            over = placed(0, 0, height) @ np.diag([-1.0, 1, -1, 1]) if each.flipped else np.eye(4)
            self.places[each.piece].append(placed(x, y, bottom, each.facing) @ over)

    def _put(self, contents: Iterable[tuple[Piece, Matrix]]) -> None:
        for piece, placement in contents:
            if len(self.places[piece]) < self.table.stock[piece]:
                self.places[piece].append(placement)

    def _add_board(self) -> Borders:
        table, sizes = self.table, self.sizes
        self.parts += plan_modules(table, sizes, self.bed)
        own = {
            tray.seat: racks[0]
            for tray in table.trays
            if tray.seat is not None
            and len(racks := trays.racks_for(tray, table, sizes, self.bed.squarest, sizes.tile_height)) == 1
        }
        borders = Borders(table, sizes, self.bed, own)
        for annex in borders.annexes:
            self._put(annex.rack.contents(annex.placement))
            self.warnings += trays.name_warnings(table, annex.seat, annex.rack)
        self.warnings += fonts.missing_warnings(table.title)
        if borders.unlabelled:
            self.warnings.append(f"The border has no room for the coordinates {', '.join(borders.unlabelled)}.")
        designs: dict[Slab, list[Border]] = defaultdict(list)
        for border in borders.pieces():
            designs[border.slab].append(border)
        for number, copies in enumerate(designs.values(), 1):
            owners = " and ".join(table.seats[seat].name for seat in copies[0].seats)
            self.parts.append(
                Planned(
                    f"border-{number}",
                    PartKind.BORDER,
                    f"Border {number}" + (f", with a tray for {owners}" if owners else ""),
                    len(copies),
                    placements=tuple(each.placement for each in copies),
                    label=str(number),
                    recipe=copies[0].labelled(str(number)),
                    **self.filaments.engraved(table.palette["border"], sizes.tile_height),
                )
            )
        return borders

    def _add_bowls(self, tray: Tray, around: Surroundings) -> None:
        racks = trays.racks_for(tray, self.table, self.sizes, self.bed.squarest, PLATE)
        if tray.seat is None:
            name = tray.holds.value
            self._add_racks(f"tray-{name}s", f"Tray for {name}s", racks, around, _SHARED_PLACE)
        else:
            seat = self.table.seats[tray.seat]
            self.warnings += trays.name_warnings(self.table, tray.seat, racks[0])
            name, description = f"tray-player-{tray.seat + 1}", f"Tray for {seat.name}"
            self._add_racks(name, description, racks, around, seat.side.step, seat.side.turned(2))

    def _add_supply(self, around: Surroundings) -> None:
        loose = {piece: count - len(self.places[piece]) for piece, count in self.table.stock.items()}
        racks = trays.supply_racks(self.table.stock, loose, self.sizes, self.bed.squarest)
        self._add_racks("tray-supply", "Supply tray", racks, around, _SUPPLY_PLACE, Direction.EAST)

    def _add_racks(
        self,
        name: str,
        description: str,
        racks: Sequence[trays.Rack],
        around: Surroundings,
        towards: tuple[float, float],
        facing: Direction = Direction.NORTH,
    ) -> None:
        designs: dict[Slab, list[Matrix]] = defaultdict(list)
        for rack in racks:
            slab = rack.standing_alone()
            designs[slab].append(placement := around.place(slab.outline, towards, facing))
            self._put(rack.contents(placement))
        for number, (slab, placements) in enumerate(designs.items(), 1):
            suffix = str(number) if len(designs) > 1 else ""
            self.parts.append(
                Planned(
                    f"{name}-{suffix}".rstrip("-"),
                    PartKind.TRAY,
                    f"{description} {suffix}".rstrip(),
                    len(placements),
                    placements=tuple(placements),
                    recipe=slab,
                    **self.filaments.engraved(self.table.palette["tray"], PLATE),
                )
            )

    def _add_sign(self, around: Surroundings) -> None:
        slab, whole = sign(self.table.title, self.bed.squarest)
        if not whole:
            self.warnings.append("The title is too long for this bed, so the printed sign has only its start.")
        colours = self.filaments.engraved(self.table.palette["border"], PLATE)
        placements = (around.place(slab.outline, _SIGN_PLACE),)
        self.parts.append(
            Planned("sign", PartKind.SIGN, "Title sign", 1, placements=placements, recipe=slab, **colours)
        )

    def _add_piece(self, piece: Piece, around: Surroundings) -> None:
        if pieces.is_spinner(piece):
            self._add_spinner(piece, around)
            return
        if piece.is_cube:
            self._put([(piece, around.place(box(-DIE / 2, -DIE / 2, DIE / 2, DIE / 2), _CHANCE_PLACE))])
        self.parts.append(pieces.plan_piece(piece, self.table, self.sizes, self.filaments, self.places[piece]))

    def _add_spinner(self, piece: Piece, around: Surroundings) -> None:
        palette, count = self.table.palette, self.table.stock[piece]
        pad = Pad.fitted(piece.sides, self.bed.squarest[1])
        recipe = pad.recipe()
        place = around.place(recipe.pad.outline, _CHANCE_PLACE)
        colours = self.filaments.engraved(palette["spinner"], PLATE)
        self.parts += [
            Planned("spinner", PartKind.SPINNER, "Spinner", count, placements=(place,), recipe=recipe, **colours),
            Planned(
                "pointer",
                PartKind.POINTER,
                "Spinner's pointer",
                count,
                (palette["pointer"],),
                placements=(place @ placed(0, 0, PLATE + pivot.HOVER) @ pad.first_sector(),),
                solid_infill=True,
                recipe=Pointer(pad.pointer_radius),
            ),
        ]
