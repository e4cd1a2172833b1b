"""The whole printed kit: which parts, how many, and where each stands in the set-up game and lies in the box.

A1's corner is at the origin, with north along +y and the table at z = 0.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from shapely.affinity import affine_transform

from boardgen.config.sections.grid import Grid
from boardgen.config.sections.kit import KitOptions
from boardgen.config.sections.printer import Printer
from boardgen.core.board import Cell, Direction
from boardgen.core.errors import FailedCheckError
from boardgen.core.table import Form, Piece, Placement, Table, Tray
from boardgen.media.printing.part import Job, Matrix, PartKind
from boardgen.media.printing.plan import boxes, jobs, limits, trays
from boardgen.media.printing.plan.board.lettering import name_plate, sign
from boardgen.media.printing.plan.board.modules import centre, square
from boardgen.media.printing.plan.board.parts import BoardPlan, cutter_for
from boardgen.media.printing.plan.console import Console, PaperInlay, console_for, in_paper, paper_fence, tile_fence
from boardgen.media.printing.plan.counters import Strips
from boardgen.media.printing.plan.dial import spinner_parts
from boardgen.media.printing.plan.holders import Contents
from boardgen.media.printing.plan.inlays import plan_inlays
from boardgen.media.printing.plan.owned import Manifest, Owned, reuse_notes
from boardgen.media.printing.plan.pieces import Pieces, is_spinner, owner_of
from boardgen.media.printing.plan.planned import Filaments, Planned, Surroundings, flat, placed, turned_over
from boardgen.media.printing.plan.sizes import Bed, Sizes
from boardgen.media.printing.plan.trial import trial_parts
from boardgen.media.printing.recipes import Slab
from boardgen.theme.art import fonts
from boardgen.theme.art.artwork import Artwork
from boardgen.theme.art.shapes import Shape, box, union
from boardgen.theme.words.nouns import nouns_of

_SUPPLY_PLACE, _CHANCE_PLACE, _SHARED_PLACE = (-1.0, 0.0), (1.0, 0.0), (0.9, 0.9)
_SIGN_PLACE, _LID_PLACE, _STRIP_PLACE = (0.8, -0.8), (1.0, 1.0), (0.0, 1.0)
_PILE, _PILES_IN_A_ROW = 6, 6  # where there is no tray
_BETWEEN_PILES, _BETWEEN_BOXES = 3.0, 15.0


@dataclass(frozen=True)
class Stacks:
    """Stands the parts of pieces on their spaces, one on another."""

    pieces: Pieces
    parts: dict[Piece, Planned]
    floors: dict[Cell, float]
    """Of the spaces that have an inlay."""

    def of(self, placements: Sequence[Placement]) -> Contents:
        sizes, tops, contents = self.pieces.sizes, dict(self.floors), []
        for put in placements:
            if part := self.parts.get(put.piece):
                bottom = tops.get(put.cell, sizes.floor)
                pose, height = self.pieces.pose(part, put.facing, flipped=put.flipped)
                tops[put.cell] = bottom + height
                contents.append((part, placed(*centre(put.cell, sizes.pitch), bottom) @ pose))
        return contents


@dataclass(frozen=True)
class Plan:
    parts: list[Planned]
    warnings: list[str]
    reuse: list[str]
    """What to take from earlier kits, and where it goes."""
    trial: list[Planned]
    console: Console | None
    paper: list[PaperInlay]
    stacks: Stacks


def plan_kit(table: Table, grid: Grid, printer: Printer, kit: KitOptions, have: Sequence[Manifest] = ()) -> Plan:
    """`have` holds the manifests of kits that the maker has printed."""
    if findings := limits.findings(table, grid, printer, kit):
        raise FailedCheckError("\n".join(f"{finding.message}\n    {finding.hint}" for finding in findings))
    with fonts.using(table.theme.font):
        return _Planner(table, printer, kit, Owned(have, table, Sizes.of(grid, kit))).plan()


class _Planner:
    def __init__(self, table: Table, printer: Printer, kit: KitOptions, owned: Owned) -> None:
        self.table, self.sizes, self.kit, self.owned = table, owned.sizes, kit, owned
        self.console = console_for(table, owned)
        self.bed = Bed.of(printer)
        self.room = boxes.room_in(self.bed) if kit.box else self.bed
        self.art, self.filaments = Artwork(table.theme), Filaments(table.palette, printer.layer)
        self.warnings = list(owned.warnings)
        self.pieces = Pieces(table, self.sizes, self.art, self.filaments, printer.colours == "multi", self.warnings)
        self.board: BoardPlan | None = None
        self.parts: list[Planned] = []
        self.made: dict[Piece, Planned] = {}
        self.paper: list[PaperInlay] = []
        self.places: dict[str, list[Matrix]] = defaultdict(list)
        self.packed: dict[str, list[Matrix]] = defaultdict(list)
        self.stacks = Stacks(self.pieces, self.made, {})
        self.on_the_dial: Contents = []

    def plan(self) -> Plan:
        table, kit, console = self.table, self.kit, self.console
        if not self.sizes.owned:
            self._add_board()
        spaces = (square(cell, self.sizes.pitch) for cell in table.board.spaces)
        outlines = (_on_table(part, placement) for part in self.parts for placement in part.placements)
        self.around = Surroundings(union(*spaces, *outlines))
        of_the_console = list(self.parts) if console else []
        self._add_inlays()
        self._add_pieces()
        for tray in () if kit.lean else table.trays:
            self._add_tray(tray)
        self._add_beside_the_board()
        if kit.box:
            self._add_boxes([part for part in self.parts if part not in of_the_console])
        elif not kit.lean:
            self._add_supply()
        self._add_piles()
        fence = self._fence(console) if console else []
        parts = [
            replace(part, placements=(*self.places[part.name],), packed=(*self.packed[part.name],))
            for part in self.parts
        ]
        notes = reuse_notes(parts, table, self.sizes.pitch)
        if console:
            notes = console.notes(table.board, fence, self.paper) + notes
        warnings, trial = list(dict.fromkeys(self.warnings)), [] if console else trial_parts(parts, self.sizes)
        return Plan(parts + fence, warnings, notes, trial, console, self.paper, self.stacks)

    def _add(self, part: Planned, piece: Piece | None = None) -> Planned:
        """With as many copies from earlier kits as will do."""
        self.parts.append(part := self.owned.take(part, piece))
        self.places[part.name] += part.placements
        return part

    def _add_slabs(
        self, name: str, kind: PartKind, description: str, slabs: Sequence[tuple[Slab, Job]], **details: Any
    ) -> list[Planned]:
        """A part for each of these slabs, where equal ones are copies of one part."""
        counts, parts = Counter(slabs), {}
        for number, ((slab, job), count) in enumerate(counts.items(), 1):
            names = (f"{name}-{number}", f"{description} {number}") if len(counts) > 1 else (name, description)
            parts[slab, job] = self._add(Planned(names[0], kind, names[1], count, recipe=slab, job=job, **details))
        return [parts[slab] for slab in slabs]

    def _unplaced(self, part: Planned) -> int:
        return part.quantity - len(self.places[part.name])

    def _put(self, contents: Contents, placement: Matrix) -> None:
        for part, slot in contents:
            if self._unplaced(part):
                self.places[part.name].append(placement @ slot)

    def _stand(self, part: Planned, towards: tuple[float, float], facing: Direction = Direction.NORTH) -> Matrix:
        """Puts one copy on the table, beside the board."""
        self.places[part.name].append(placement := self.around.place(box(*part.recipe.bounds[:4]), towards, facing))
        return placement

    def _add_board(self) -> None:
        kit, console = self.kit, self.console
        table = console.as_table(self.table) if console else self.table
        cutter = cutter_for(self.sizes, self.bed, boxed=kit.box and not console)
        kept = console.kit.borders if console and kit.borders else None
        self.board = BoardPlan(table, self.sizes, cutter, self.owned, framed=kit.borders, kept=kept, lean=kit.lean)
        for part in self.board.parts(Artwork(table.theme), self.filaments):
            # The scenery of a maker's own theme cannot be drawn from a manifest.
            if not console or part.kind is not PartKind.SCENERY or self.owned.matching(part.job):
                self._add(part)
        self.warnings += [] if console else self.board.warnings

    def _add_fixed(self, part: Planned, places: Mapping[Cell, Direction], piece: Piece | None = None) -> Planned | None:
        """A tile that never moves. On a console it is made of paper, unless the maker has enough of it."""
        if self.console and len(self.owned.matching(part.job, piece)) < part.quantity:
            self.paper += [in_paper(part, cell, facing) for cell, facing in places.items()]
            return None
        return self._add(part, piece)

    def _add_inlays(self) -> None:
        for inlay, places in plan_inlays(self.table, self.sizes, self.art):
            if part := self._add_fixed(inlay, places):
                for cell, facing in places.items():
                    self.places[part.name].append(placed(*centre(cell, self.sizes.pitch), self.sizes.floor, facing))
                    self.stacks.floors[cell] = self.sizes.floor + part.size[2]

    def _add_pieces(self) -> None:
        for piece, count in self.table.stock.items():
            if not count or is_spinner(piece):
                continue
            places = {put.cell: put.facing for put in self.table.placements if put.piece == piece}
            if piece.form not in (Form.TILE, Form.MARKER) or len(places) < count:
                self.made[piece] = self._add(self.pieces.plan(piece), piece)
            elif part := self._add_fixed(self.pieces.plan(piece), places, piece):
                self.made[piece] = part
        self._put(self.stacks.of(self.table.placements), np.eye(4))

    def _add_tray(self, tray: Tray) -> None:
        held = [part for piece, part in self.made.items() if piece.role == tray.holds]
        if not (held and tray.capacity):
            return
        largest = max(held, key=lambda part: math.prod(part.base))
        if slots := self.board.tray_slots(tray.seat, largest) if self.board else []:
            self._put([(largest, slot) for slot in slots[: tray.filled]], np.eye(4))
        elif not self.console:
            self._add_dishes(tray, largest)

    def _add_dishes(self, tray: Tray, held: Planned) -> None:
        table, room, face = self.table, self.room.squarest, self.sizes.face
        ledge = trays.PICTURE_LEDGE if tray.seat is None else trays.NAME_LEDGE
        holders = trays.dishes(held, tray.capacity, ledge, room)
        width = trays.dish_width(holders[0], room)
        if tray.seat is None:
            noun = nouns_of(table.theme).words.get(tray.holds)
            name, owner = f"tray-{held.kind}s", noun.plural if noun else held.description
            picture, towards, facing = self.art.picture(tray.holds, trays.PICTURE), _SHARED_PLACE, Direction.NORTH
        else:
            seat = table.seats[tray.seat]
            name, owner = f"tray-player-{tray.seat + 1}", seat.name
            towards, facing = seat.side.step, seat.side.turned(2)
            picture, warnings = name_plate(table, self.art, tray.seat, owner, width)
            self.warnings += warnings
        dishes = [trays.dish(holder, width, ledge, picture, face) for holder in holders]
        slabs = [(slab, jobs.of_tray(tray, table)) for slab, _ in dishes]
        colours = self.filaments.engraved(table.palette["tray"], face)
        parts, left = self._add_slabs(name, PartKind.TRAY, f"Tray for {owner}", slabs, **colours), tray.filled
        for part, (_, slots) in zip(parts, dishes, strict=True):
            self._put(slots[: max(0, left)], self._stand(part, towards, facing))
            left -= len(slots)

    def _add_beside_the_board(self) -> None:
        if self.board and self.board.needs_sign and not self.console:
            self._add_sign()
        for piece, count in self.table.stock.items():
            if count and is_spinner(piece):
                self._add_spinner(piece)
            elif count and piece.is_cube:
                self._stand(self.made[piece], _CHANCE_PLACE)
        for strip in Strips(self.table, self.art, self.filaments, self.sizes.face, self.room.squarest[0]).plan():
            placement = self._stand(self._add(strip.part), _STRIP_PLACE)
            for counter, wells in strip.counters:
                part = self._add(counter)
                self._put([(part, well) for well in wells], placement)

    def _add_sign(self) -> None:
        slab, whole = sign(self.table.title, self.room.squarest, self.sizes.face)
        if not whole:
            self.warnings.append("The title is too long for this bed, so the printed sign has only its start.")
        colours = self.filaments.engraved(self.table.palette["border"], self.sizes.face)
        job = Job("sign", title=self.table.title)
        self._stand(self._add_slabs("sign", PartKind.SIGN, "Title sign", [(slab, job)], **colours)[0], _SIGN_PLACE)

    def _add_spinner(self, piece: Piece) -> None:
        dial, fittings = spinner_parts(piece, self.pieces, self.room.squarest[1], small=self.kit.lean)
        dial = self._add(dial)
        kits = {old.kit_id for old in dial.reused}
        for part, pose in fittings:
            if its_own := [old for old in self.owned.parts(part.kind) if old.kit_id in kits]:
                self.parts.append(part := self.owned.use(part, its_own))
            elif kits and part.kind is PartKind.PIVOT and not self.owned.matching(part.job):
                continue  # an earlier release's dial has a post
            else:
                part = self._add(part)
            self.on_the_dial.append((part, pose))
        self._put(self.on_the_dial, self._stand(dial, _CHANCE_PLACE))

    def _supply(self) -> list[list[Planned]]:
        """The copies of each tile and token that have no place yet."""
        loose = [part for part in self.made.values() if part.form in (Form.TILE, Form.TOKEN)]
        return [[part] * self._unplaced(part) for part in loose if self._unplaced(part)]

    def _add_supply(self) -> None:
        supply = self._supply()
        if sum(map(len, supply)) <= _PILE:
            return
        racks = trays.supply(supply, self.room.squarest)
        job = jobs.of_supply(self.table, self.sizes.tile, max(slab.outline.area for slab, _ in racks))
        if self.console and len(self.owned.matching(job)) < len(racks):
            return
        colours = self.filaments.engraved(self.table.palette["tray"], self.sizes.face)
        slabs = [(slab, job) for slab, _ in racks]
        parts = self._add_slabs("tray-supply", PartKind.TRAY, "Supply tray", slabs, **colours)
        for part, (_, slots) in zip(parts, racks, strict=True):
            self._put(slots, self._stand(part, _SUPPLY_PLACE))

    def _add_piles(self) -> None:
        """What still has no place lies beside the board, on its player's side. Figures stand singly."""
        for piece, part in self.made.items():
            if not (count := self._unplaced(part)):
                continue
            pose, height = self.pieces.pose(part, Direction.NORTH)
            pile = 1 if part.form is Form.FIGURE else _PILE
            step = max(part.base) + _BETWEEN_PILES
            spots = [divmod(index // pile, _PILES_IN_A_ROW) for index in range(count)]
            slots = [placed(x * step, -y * step, index % pile * height) for index, (y, x) in enumerate(spots)]
            area = union(*(box(*(slot[:2, 3] - step / 2), *(slot[:2, 3] + step / 2)) for slot in slots))
            towards = _SUPPLY_PLACE if (seat := owner_of(piece)) is None else self.table.seats[seat].side.step
            self._put([(part, slot @ pose) for slot in slots], self.around.place(area, towards))

    def _fence(self, console: Console) -> list[Planned]:
        """Spare tiles lie face down round the game; or, if there are too few, paper does."""
        cells = console.fence(self.table.board)
        if tiles := tile_fence(cells, self.owned):
            return [tiles]
        self.paper += paper_fence(cells, self.table, self.sizes, self.art)
        return []

    def _add_boxes(self, parts: Sequence[Planned]) -> None:
        title, colour = self.table.title, self.table.palette["tray"]
        parts = [replace(part, placements=(*self.places[part.name],)) for part in parts]
        packed, tub_jobs = self._pack(parts)
        under = self.filaments.engraved(colour, self.sizes.face)["colours"][0]
        slabs = [(tub.tub, job) for tub, job in zip(packed, tub_jobs, strict=True)]
        tubs = self._add_slabs("box", PartKind.BOX, "Box", slabs, colours=(colour,))
        slabs = [(tub.lid(title, self.art), tub.lid_job(title)) for tub in packed]
        colours = self.filaments.swapped(colour, under, boxes.LID_PICTURE)
        lids = self._add_slabs("box-lid", PartKind.BOX, "Lid of the box", slabs, **colours)
        supply, left = {copies[0].name for copies in self._supply()}, 0.0
        for tub, tub_part, lid in zip(packed, tubs, lids, strict=True):
            for part, place in [(tub_part, np.eye(4)), (lid, tub.lid_place), *tub.contents]:
                self.packed[part.name].append(placed(left, 0) @ place)
            left += tub.inside[0] + _BETWEEN_BOXES
            self._put([slot for slot in tub.contents if slot[0].name in supply], self._stand(tub_part, _SUPPLY_PLACE))
            face_up = placed(tub.inside[0], 0) @ turned_over(lid.size[2])
            self.places[lid.name].append(self.around.place(box(*lid.recipe.bounds[:4]), _LID_PLACE) @ face_up)
        for part, pose in self.on_the_dial:
            self.packed[part.name] = [dial @ pose for dial in self.packed["spinner"]]

    def _pack(self, parts: Sequence[Planned]) -> tuple[list[boxes.Box], list[Job]]:
        """Into the boxes of an earlier kit, if everything goes in; or else into new ones."""
        new = boxes.plan_boxes(parts, self.room)
        if all(self.owned.matching(tub.job) for tub in new):
            return new, [tub.job for tub in new]
        for _, owned in itertools.groupby(self.owned.parts(PartKind.BOX), key=lambda part: part.kit_id):
            shells = [shell for part in owned if (shell := boxes.shell_of(part.job))]
            if shells and (old := boxes.repacked(parts, shells)):
                return old, [tub.job for tub in old]
        # A box whose compartments were not recorded holds what it held before.
        by_size = [replace(tub.job, face="box") for tub in new]
        is_as_before = not any(part.to_print for part in parts) and all(map(self.owned.matching, by_size))
        return new, by_size if is_as_before else [tub.job for tub in new]


def _on_table(part: Planned, placement: Matrix) -> Shape:
    outline = part.recipe.outline if isinstance(part.recipe, Slab) else box(*part.recipe.bounds[:4])
    return affine_transform(outline, flat(placement)).buffer(1, quad_segs=1)
