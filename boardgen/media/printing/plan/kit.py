"""The whole printed kit: which parts, how many, and where each stands in the set-up game and lies in the box.

A1's corner is at the origin, with north along +y and the table at z = 0.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from shapely.affinity import affine_transform

from boardgen.config.sections.grid import Grid
from boardgen.config.sections.kit import KitOptions
from boardgen.config.sections.printer import Printer
from boardgen.core.board import Cell, Direction
from boardgen.core.errors import FailedCheckError
from boardgen.core.table import Kind, Piece, Table, Tray
from boardgen.media.printing import pivot
from boardgen.media.printing.part import Matrix, PartKind, Purpose
from boardgen.media.printing.plan import boxes, limits, purposes, trays
from boardgen.media.printing.plan.bed import Bed
from boardgen.media.printing.plan.board import BoardPlan, cutter_for
from boardgen.media.printing.plan.dial import Dial
from boardgen.media.printing.plan.holders import Contents
from boardgen.media.printing.plan.modules import centre, square
from boardgen.media.printing.plan.owned import Manifest, Owned
from boardgen.media.printing.plan.pieces import Pieces, is_spinner
from boardgen.media.printing.plan.planned import Filaments, Planned, clockwise, flat, placed, turned_over
from boardgen.media.printing.plan.reuse import reused
from boardgen.media.printing.plan.sign import sign
from boardgen.media.printing.plan.sizes import Sizes
from boardgen.media.printing.plan.surroundings import Surroundings
from boardgen.media.printing.plan.trial import trial_parts
from boardgen.media.printing.recipes import Pointer, Slab
from boardgen.theme.art import fonts
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.shapes import Shape, box, union
from boardgen.theme.words.nouns import nouns_of

_SUPPLY_PLACE, _CHANCE_PLACE, _SHARED_PLACE = (-1.0, 0.0), (1.0, 0.0), (0.9, 0.9)
_SIGN_PLACE, _LID_PLACE = (0.8, -0.8), (1.0, 1.0)
_FEW_SPOOLS = 4
_PILE = 6  # pieces, where there is no tray
_BETWEEN_BOXES = 15.0


@dataclass(frozen=True)
class Plan:
    parts: list[Planned]
    warnings: list[str]
    reuse: list[str]
    """What to take from earlier kits, and where it goes."""
    trial: list[Planned]


def plan_kit(table: Table, grid: Grid, printer: Printer, kit: KitOptions, have: Sequence[Manifest] = ()) -> Plan:
    """`have` holds the manifests of kits that the maker has printed."""
    if findings := limits.findings(table, grid, printer, kit):
        raise FailedCheckError("\n".join(f"{each.message}\n    {each.hint}" for each in findings))
    sizes = Sizes.of(grid, kit)
    with fonts.using(table.theme.font):
        return _Planner(table, sizes, printer, kit, Owned(have, table, sizes)).plan()


class _Planner:
    def __init__(self, table: Table, sizes: Sizes, printer: Printer, kit: KitOptions, owned: Owned) -> None:
        self.table, self.sizes, self.kit, self.owned = table, sizes, kit, owned
        self.bed = Bed.of(printer)
        self.room = boxes.room_in(self.bed) if kit.box else self.bed
        self.art, self.filaments = Artwork(table.theme), Filaments(table.palette, printer.layer)
        self.warnings = list(owned.warnings)
        few_spools = 0 < len(printer.spools or ()) <= _FEW_SPOOLS
        self.pieces = Pieces(table, sizes, self.art, self.filaments, few_spools, self.warnings)
        self.parts: list[Planned] = []
        self.places: dict[str, list[Matrix]] = defaultdict(list)
        self.packed: dict[str, list[Matrix]] = defaultdict(list)

    def plan(self) -> Plan:
        table, kit = self.table, self.kit
        needs_sign = not self.sizes.owned and self._add_board()
        outlines = [_on_table(part, each) for part in self.parts for each in part.placements]
        spaces = (square(cell, self.sizes.pitch) for cell in table.board.spaces)
        self.around = Surroundings(union(*spaces, *outlines))
        stock = [piece for piece in table.stock if table.stock[piece]]
        self.made = {piece: self.pieces.plan(piece) for piece in stock if not is_spinner(piece)}
        self._set_board()
        for tray in () if kit.lean else table.trays:
            self._add_dishes(tray)
        if needs_sign:
            self._add_sign()
        self.parts += [replace(part, placements=tuple(self.places[part.name])) for part in self.made.values()]
        for piece in stock:
            if is_spinner(piece):
                self._add_spinner(piece)
            elif piece.is_cube:
                self._stand(self.made[piece], _CHANCE_PLACE)
        (self._add_boxes if kit.box else self._add_piles if kit.lean else self._add_supply)()
        parts = [
            replace(
                part, placements=tuple(self.places[part.name]) or part.placements, packed=(*self.packed[part.name],)
            )
            for part in self.parts
        ]
        seats = {part.name: piece.seat for piece, part in self.made.items()}
        parts, reuse = reused(parts, seats, self.owned, table, self.sizes.pitch)
        return Plan(parts, list(dict.fromkeys(self.warnings)), reuse, trial_parts(parts, self.sizes))

    def _add_board(self) -> bool:
        """Returns whether the title needs a sign."""
        cutter = cutter_for(self.sizes, self.bed, boxed=self.kit.box)
        board = BoardPlan(self.table, self.sizes, cutter, self.owned, framed=self.kit.borders)
        self.parts += board.parts(self.art, self.filaments)
        self.warnings += board.warnings
        titled = any(part.purpose.title is not None for part in self.parts)
        return bool(board.borders and (board.borders.needs_sign or (self.owned.has(PartKind.SIGN) and not titled)))

    def _set_board(self) -> None:
        tops: dict[Cell, float] = {}
        for each in self.table.placements:
            if part := self.made.get(each.piece):
                bottom = tops.get(each.cell, self.sizes.floor)
                pose, height = self.pieces.pose(part, each.facing, flipped=each.flipped)
                tops[each.cell] = bottom + height
                self._put([(part, pose)], placed(*centre(each.cell, self.sizes.pitch), bottom))

    def _put(self, contents: Contents, placement: Matrix) -> None:
        for part, slot in contents:
            if len(self.places[part.name]) < part.quantity:
                self.places[part.name].append(placement @ slot)

    def _stand(self, part: Planned, towards: tuple[float, float], facing: Direction = Direction.NORTH) -> Matrix:
        """Puts one copy on the table, beside the board."""
        self.places[part.name].append(placement := self.around.place(box(*part.recipe.bounds[:4]), towards, facing))
        return placement

    def _add(self, name: str, kind: PartKind, description: str, slabs: Sequence[Slab], **details: Any) -> list[Planned]:
        """A part for each of these slabs, where equal ones are copies of one part."""
        counts = Counter(slabs)
        parts = {}
        for number, (slab, count) in enumerate(counts.items(), 1):
            suffix = str(number) if len(counts) > 1 else ""
            names = f"{name}-{suffix}".rstrip("-"), kind, f"{description} {suffix}".rstrip()
            parts[slab] = Planned(*names, count, recipe=slab, **details)
        self.parts += parts.values()
        return [parts[slab] for slab in slabs]

    def _add_dishes(self, tray: Tray) -> None:
        table, room, face = self.table, self.room.squarest, self.sizes.face
        held = [part for piece, part in self.made.items() if piece.role == tray.holds]
        if not (held and tray.capacity):
            return
        ledge = trays.PICTURE_LEDGE if tray.seat is None else trays.NAME_LEDGE
        holders = trays.dishes(max(held, key=lambda part: math.prod(part.base)), tray.capacity, ledge, room)
        width = trays.dish_width(holders[0], room)
        if tray.seat is None:
            name, owner = f"tray-{tray.holds}s", nouns_of(table.theme)[f"{tray.holds}s"]
            picture, towards, facing = self.art.picture(tray.holds, trays.PICTURE), _SHARED_PLACE, Direction.NORTH
        else:
            seat = table.seats[tray.seat]
            name, owner, towards, facing = (
                f"tray-player-{tray.seat + 1}",
                seat.name,
                seat.side.step,
                seat.side.turned(2),
            )
            picture, engraved = trays.name_plate(table, self.art, tray.seat, width)
            if engraved != fonts.drawable(seat.name):
                self.warnings.append(
                    f"The name {seat.name} is too long for its tray, which reads {engraved or 'no name'}."
                )
        slabs, contents = zip(*(trays.dish(each, width, ledge, picture, face) for each in holders), strict=True)
        colours = self.filaments.engraved(table.palette["tray"], face)
        parts = self._add(
            name, PartKind.TRAY, f"Tray for {owner}", slabs, purpose=purposes.of_tray(tray, table), **colours
        )
        left = tray.filled
        for part, slots in zip(parts, contents, strict=True):
            self._put(slots[: max(0, left)], self._stand(part, towards, facing))
            left -= len(slots)

    def _add_sign(self) -> None:
        slab, whole = sign(self.table.title, self.room.squarest, self.sizes.face)
        if not whole:
            self.warnings.append("The title is too long for this bed, so the printed sign has only its start.")
        colours = self.filaments.engraved(self.table.palette["border"], self.sizes.face)
        purpose = Purpose("sign", title=self.table.title)
        (part,) = self._add("sign", PartKind.SIGN, "Title sign", [slab], purpose=purpose, **colours)
        self._stand(part, _SIGN_PLACE)

    def _add_spinner(self, piece: Piece) -> None:
        palette, count, face = self.table.palette, self.table.stock[piece], self.sizes.face
        dial = Dial.fitted(piece.sides, self.room.squarest[1], small=self.kit.lean)
        spinner = Planned(
            "spinner",
            PartKind.SPINNER,
            "Spinner",
            count,
            recipe=dial.recipe(self.art, face),
            purpose=purposes.of_piece(piece, self.table.theme, self.sizes.tile, face),
            **self.filaments.engraved(palette["spinner"], face),
        )
        # Its underside is never seen, so it starts in the engraved parts' filament and needs no plate of its own.
        pointer = Planned(
            "pointer",
            PartKind.POINTER,
            "Spinner's pointer",
            count,
            solid_infill=True,
            recipe=Pointer(dial.pointer_radius),
            purpose=Purpose("pointer", {"radius": dial.pointer_radius}),
            **self.filaments.engraved(palette["pointer"], face),
        )
        self.parts += [spinner, pointer]
        self.on_post = placed(0, 0, face + pivot.HOVER) @ clockwise(math.pi / len(piece.sides))
        self._put([(pointer, self.on_post)], self._stand(spinner, _CHANCE_PLACE))

    def _loose(self) -> list[list[Planned]]:
        """The copies of each tile and flower that have no place yet."""
        parts = (part for piece, part in self.made.items() if part.kind is PartKind.TILE or piece.kind is Kind.FLOWER)
        return [[part] * count for part in parts if (count := part.quantity - len(self.places[part.name]))]

    def _add_supply(self) -> None:
        if racks := trays.supply(self._loose(), self.room.squarest):
            slabs, contents = zip(*racks, strict=True)
            purpose = purposes.of_holder("supply", self.table, self.sizes.tile, max(s.outline.area for s in slabs))
            colours = self.filaments.engraved(self.table.palette["tray"], self.sizes.face)
            parts = self._add("tray-supply", PartKind.TRAY, "Supply tray", slabs, purpose=purpose, **colours)
            for part, slots in zip(parts, contents, strict=True):
                self._put(slots, self._stand(part, _SUPPLY_PLACE))

    def _add_piles(self) -> None:
        for copies in self._loose():
            part = copies[0]
            step, piles = part.size[0] + 2, math.ceil(len(copies) / _PILE)
            place = self.around.place(box(-step / 2, -step / 2, (piles - 0.5) * step, step / 2), _SUPPLY_PLACE)
            slots = (placed(index // _PILE * step, 0, index % _PILE * part.size[2]) for index in range(len(copies)))
            self._put([(part, slot @ part.centred) for slot in slots], place)

    def _add_boxes(self) -> None:
        table, colour = self.table, self.table.palette["tray"]
        loose = {copies[0].name for copies in self._loose()}
        planned = boxes.plan_boxes(self.parts, self.room)
        room = max(math.prod(each.inside) * each.tub.height for each in planned)
        tub, lid = (purposes.of_holder(name, table, self.sizes.tile, room) for name in ("box", "lid"))
        under = self.filaments.engraved(colour, self.sizes.face)["colours"][0]
        tubs = self._add("box", PartKind.BOX, "Box", [each.tub for each in planned], purpose=tub, colours=(colour,))
        lids = self._add(
            "box-lid",
            PartKind.BOX,
            "Lid of the box",
            [each.lid(table.title, self.art) for each in planned],
            purpose=replace(lid, title=table.title),
            **self.filaments.swapped(colour, under, boxes.LID_PICTURE),
        )
        left = 0.0
        for each, tub_part, lid_part in zip(planned, tubs, lids, strict=True):
            for part, place in [(tub_part, np.eye(4)), (lid_part, each.lid_place), *each.contents]:
                self.packed[part.name].append(placed(left, 0) @ place)
            left += each.inside[0] + _BETWEEN_BOXES
            self._put([slot for slot in each.contents if slot[0].name in loose], self._stand(tub_part, _SUPPLY_PLACE))
            face_up = placed(each.inside[0], 0) @ turned_over(lid_part.size[2])
            self.places[lid_part.name].append(self.around.place(box(*lid_part.recipe.bounds[:4]), _LID_PLACE) @ face_up)
        self.packed["pointer"] = [each @ self.on_post for each in self.packed["spinner"]]


def _on_table(part: Planned, placement: Matrix) -> Shape:
    assert isinstance(part.recipe, Slab)
    return affine_transform(part.recipe.outline.buffer(1, quad_segs=1), flat(placement))
