"""The whole printed kit: which parts, how many, and where each stands in the set-up game and lies in the box.

A1's corner is at the origin, with north along +y and the table at z = 0.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from boardgen.config.model import Layout
from boardgen.config.sections.printing import POCKET_WALL, Grid, KitOptions, Printer
from boardgen.core.board import Cell, Direction
from boardgen.core.errors import FailedCheckError
from boardgen.core.table import Form, Piece, Placement, Table, Tray
from boardgen.media.printing.part import Job, Matrix, PartKind
from boardgen.media.printing.plan import boxes, pieces, trays
from boardgen.media.printing.plan.board.cells import Pattern, corner, middle, square
from boardgen.media.printing.plan.board.lobes import Bay
from boardgen.media.printing.plan.board.modules import Cutter, cut
from boardgen.media.printing.plan.board.parts import module, plan_board
from boardgen.media.printing.plan.console import PaperInlay, console_for, in_paper
from boardgen.media.printing.plan.limits import unprintable
from boardgen.media.printing.plan.manifests import Manifest
from boardgen.media.printing.plan.owned import Owned, reuse_notes
from boardgen.media.printing.plan.planned import Contents, Planned, Style, cell_of, numbered, placed, turned_over
from boardgen.media.printing.plan.sizes import Bed, Sizes
from boardgen.media.printing.plan.tracks import plan_inlays, plan_strips
from boardgen.media.printing.recipes import Pointer, Recipe, Slab, Spinner, pin
from boardgen.theme.art import fonts
from boardgen.theme.art.shapes import Shape, disc, filled, union

Towards = tuple[float, float]
"""A point of the board's bounds, where (1, 1) is the north-east corner."""

_SUPPLY_PLACE, _CHANCE_PLACE, _SHARED_PLACE = (-1.0, 0.0), (1.0, 0.0), (0.9, 0.9)
_SIGN_PLACE, _LID_PLACE, _STRIP_PLACE = (0.8, -0.8), (1.0, 1.0), (0.0, 1.0)
_PILE, _PILES_IN_A_ROW = 6, 6  # where there is no tray
_BETWEEN_PILES, _ON_THE_TABLE, _BETWEEN_BOXES = 3.0, 9.0, 15.0
_FAR = 1e5
_TRIAL_PAD, _TRIAL_POINTER = 10.0, 22.0
_NEARBY, _LEAST_PITCH = (0.5, 1.0, 1.5, 2.0), 20.0  # mm off the pitch, and its limit


def plan_kit(table: Table, grid: Grid, printer: Printer, kit: KitOptions, have: Sequence[Manifest] = ()) -> "Plan":
    """`have` holds the manifests of kits that the maker has printed."""
    if findings := unprintable(table, grid, printer, kit):
        raise FailedCheckError("\n".join(f"{finding.message}\n    {finding.hint}" for finding in findings))
    with fonts.using(table.theme.font):
        return Plan(table, printer, kit, Owned(have, table, Sizes.of(grid, kit)))


class Plan:
    def __init__(self, table: Table, printer: Printer, kit: KitOptions, owned: Owned) -> None:
        self._table, self.sizes, self._kit, self._owned = table, owned.sizes, kit, owned
        self._style = Style(table, self.sizes, printer, list(owned.warnings))
        self._room = Bed.of(printer).boxed if kit.box else Bed.of(printer)
        self._parts: dict[str, Planned] = {}
        self._pieces: dict[Piece, Planned] = {}
        self._floors: dict[Cell, float] = {}  # of the spaces that have an inlay
        self._on_the_dial: Contents = []
        self.console = console_for(table, owned)
        self.paper: list[PaperInlay] = []
        self.reuse: list[str] = []
        """What to take from earlier kits, and where it goes."""

        bays = [] if self.sizes.owned else self._add_board()
        of_the_console = set(self._parts) if self.console else set()
        taken = [part.shadow(placement) for part in self._parts.values() for placement in part.placements]
        self._taken = shapely.bounds(taken or [square(cell, self.sizes.pitch) for cell in table.board.spaces])
        self._bounds = self._taken[:, :2].min(axis=0), self._taken[:, 2:].max(axis=0)
        self._add_pieces()
        for tray in () if kit.lean else table.trays:
            self._add_tray(tray, bays)
        self._add_beside_the_board()
        if kit.box:
            self._add_boxes([part for name, part in self._parts.items() if name not in of_the_console])
        elif not kit.lean:
            self._add_supply()
        self._add_piles()

        fence, notes = self.console.fenced(self._style, owned, self.paper) if self.console else ([], [])
        self.parts = [*self._parts.values(), *fence]
        self.reuse = notes + self.reuse + reuse_notes(list(self._parts.values()), table, self.sizes.pitch)
        self.warnings = list(dict.fromkeys(self._style.warnings))
        self.trial = [] if self.console else _trial(self.parts, self.sizes)

    def standing(self, placements: Sequence[Placement]) -> Contents:
        """The parts of these pieces on their spaces, one on another."""
        tops, contents = dict(self._floors), []
        for put in placements:
            if part := self._pieces.get(put.piece):
                bottom = tops.get(put.cell, self.sizes.floor)
                pose, height = pieces.pose(part, self._table, put.facing, flipped=put.flipped)
                tops[put.cell] = bottom + height
                contents.append((part, placed(*self.sizes.centre(put.cell), bottom) @ pose))
        return contents

    def _add(self, part: Planned, piece: Piece | None = None) -> Planned:
        """Once, with as many copies from earlier kits as will do."""
        if part.name not in self._parts:
            self._parts[part.name] = self._owned.take(part, piece)
        return self._parts[part.name]

    def _put(self, contents: Contents, placement: Matrix) -> None:
        for part, slot in contents:
            if _unplaced(part := self._add(part)):
                part.placements.append(placement @ slot)

    def _stand(self, part: Planned, contents: Contents, towards: Towards, facing: Direction = Direction.NORTH) -> None:
        """Puts one copy on the table beside the board, with these in it."""
        turn = placed(0, 0, 0, facing)
        self._put([(part, np.eye(4)), *contents], self._free_place(part.shadow(turn), towards) @ turn)

    def _free_place(self, shadow: Shape, towards: Towards) -> Matrix:
        """Takes the nearest that is outside the board, and clear of all that stands round it."""
        (low, high), (start, end) = self._bounds, np.reshape(shadow.bounds, (2, 2))
        half = (end - start) / 2
        reach = half + _ON_THE_TABLE
        barred = filled(union(*shapely.box(*(self._taken + np.concatenate([-reach, reach])).T)))
        target = shapely.Point((low + high + np.multiply(towards, high - low)) / 2)
        centre = np.array(shapely.shortest_line(target.buffer(_FAR) - barred, target).coords[0])
        self._taken = np.vstack([self._taken, [*(centre - half), *(centre + half)]])
        return placed(*(centre - half - start).round(3))

    def _add_board(self) -> list[Bay]:
        style, kept = self._style, None
        if self.console:  # whose shortcomings are no news
            style = replace(style, table=self.console.as_table(self._table), warnings=[])
            kept = self.console.kit.borders
        parts, bays = plan_board(style, self._kit, self._owned, kept)
        for part in parts:
            # The scenery of a maker's own theme cannot be drawn from a manifest.
            if not self.console or part.kind is not PartKind.SCENERY or self._owned.matching(part.job):
                self._add(part)
        return bays

    def _is_paper(self, tile: Planned, piece: Piece | None = None) -> bool:
        """On a console, a tile that never moves is, unless the maker has enough of it."""
        return bool(self.console) and len(self._owned.matching(tile.job, piece)) < tile.quantity

    def _add_pieces(self) -> None:
        table, sizes = self._table, self.sizes
        for inlay in plan_inlays(self._style):
            if self._is_paper(inlay):
                self.paper += in_paper(inlay, sizes.pitch)
            else:
                cells = [cell_of(placement, sizes.pitch) for placement in self._add(inlay).placements]
                self._floors |= dict.fromkeys(cells, sizes.floor + inlay.size[2])
        for piece, count in table.stock.items():
            if not count or pieces.is_spinner(piece):
                continue
            part = pieces.plan_piece(piece, self._style)
            places = [placed(*sizes.centre(put.cell), 0, put.facing) for put in table.placements if put.piece == piece]
            if piece.form in (Form.TILE, Form.MARKER) and len(places) >= count and self._is_paper(part, piece):
                self.paper += in_paper(replace(part, placements=places), sizes.pitch)
            else:
                self._pieces[piece] = self._add(part, piece)
        self._put(self.standing(table.placements), np.eye(4))

    def _add_tray(self, tray: Tray, bays: Sequence[Bay]) -> None:
        held = [part for piece, part in self._pieces.items() if piece.role == tray.holds]
        if not (held and tray.capacity):
            return
        largest = max(held, key=lambda part: math.prod(part.base))
        if bay := next((bay for bay in bays if bay.seat == tray.seat), None):
            self._put([(largest, slot) for slot in bay.slots(largest)][: tray.filled], np.eye(4))
        elif not self.console:
            side = Direction.SOUTH if tray.seat is None else self._table.seats[tray.seat].side
            for dish in trays.dishes(tray, largest, self._room.squarest, self._style):
                self._stand(*dish, _SHARED_PLACE if tray.seat is None else side.step, side.turned(2))
        elif tray.seat is not None:
            self.reuse.append(f"The frame has no tray for {self._table.seats[tray.seat].name}: use a saucer.")

    def _add_beside_the_board(self) -> None:
        if sign := self._parts.get("sign"):
            self._stand(sign, [], _SIGN_PLACE)
        for piece, count in self._table.stock.items():
            if count and pieces.is_spinner(piece):
                self._add_spinner(piece)
            elif count and piece.is_cube:
                self._stand(self._pieces[piece], [], _CHANCE_PLACE)
        for strip in plan_strips(self._style, self._room.squarest[0]):
            self._stand(*strip, _STRIP_PLACE)

    def _add_spinner(self, piece: Piece) -> None:
        dial, fittings = pieces.plan_spinner(piece, self._style, self._room.squarest[1], small=self._kit.lean)
        kits = {old.kit_id for old in self._add(dial).reused}
        for part, pose in fittings:
            if its_own := [old for old in self._owned.parts(part.kind) if old.kit_id in kits]:
                self._parts[part.name] = self._owned.use(part, its_own)
            elif kits and part.kind is PartKind.PIVOT and not self._owned.matching(part.job):
                continue  # an earlier release's dial has a post
            self._on_the_dial.append((self._add(part), pose))
        self._stand(dial, self._on_the_dial, _CHANCE_PLACE)

    @property
    def _loose(self) -> list[Planned]:
        """The tiles and tokens of which some copies have no place yet."""
        return [part for part in self._pieces.values() if part.form in (Form.TILE, Form.TOKEN) and _unplaced(part)]

    def _add_supply(self) -> None:
        if sum(map(_unplaced, self._loose)) <= _PILE:
            return
        racks = trays.supply([[part] * _unplaced(part) for part in self._loose], self._room.squarest, self._style)
        if not self.console or len(self._owned.matching(racks[0][0].job)) >= len(racks):
            for rack in racks:
                self._stand(*rack, _SUPPLY_PLACE)

    def _add_piles(self) -> None:
        """What still has no place lies beside the board, on its player's side. Figures stand singly."""
        for piece, part in self._pieces.items():
            if not (count := _unplaced(part)):
                continue
            pose, height = pieces.pose(part, self._table, Direction.NORTH)
            pile = 1 if part.form is Form.FIGURE else _PILE
            step = max(part.base) + _BETWEEN_PILES
            spots = [divmod(index // pile, _PILES_IN_A_ROW) for index in range(count)]
            slots = [placed(x * step, -y * step, index % pile * height) for index, (y, x) in enumerate(spots)]
            shadow = shapely.MultiPoint([slot[:2, 3] for slot in slots]).buffer(step / 2)
            towards = _SUPPLY_PLACE if (seat := pieces.owner_of(piece)) is None else self._table.seats[seat].side.step
            self._put([(part, slot @ pose) for slot in slots], self._free_place(shadow, towards))

    def _add_boxes(self, parts: Sequence[Planned]) -> None:
        """In play, a box is the supply tray, and its lid lies face up."""
        packed, loose, left = self._pack(parts), self._loose, 0.0
        tubs = [self._add(tub) for tub in numbered([packing.tub(self._style, job) for packing, job in packed])]
        lids = [self._add(lid) for lid in numbered([packing.lid(self._style) for packing, _ in packed])]
        for (packing, _), tub, lid in zip(packed, tubs, lids, strict=True):
            face_up = turned_over(lid.size[2])
            closed = placed(packing.inside[0], 0, packing.height - boxes.SKIRT) @ face_up
            for part, place in [(tub, np.eye(4)), (lid, closed), *packing.contents]:
                part.packed.append(placed(left, 0) @ place)
            left += packing.inside[0] + _BETWEEN_BOXES
            self._stand(tub, [slot for slot in packing.contents if slot[0] in loose], _SUPPLY_PLACE)
            lid.placements.append(self._free_place(lid.shadow(face_up), _LID_PLACE) @ face_up)
        for part, pose in self._on_the_dial:
            part.packed.extend(dial @ pose for dial in self._parts["spinner"].packed)

    def _pack(self, parts: Sequence[Planned]) -> list[tuple[boxes.Box, Job]]:
        """Into the boxes of an earlier kit, if everything goes in; or else into new ones."""
        new = [(tub, tub.job) for tub in boxes.plan_boxes(parts, self._room)]
        if all(self._owned.matching(job) for _, job in new):
            return new
        for _, owned in itertools.groupby(self._owned.parts(PartKind.BOX), key=lambda part: part.kit_id):
            shells = [shell for part in owned if (shell := boxes.shell_of(part.job))]
            if shells and (old := boxes.repacked(parts, shells)):
                return [(tub, tub.job) for tub in old]
        # A box whose compartments were not recorded holds what it held before.
        by_size = [(tub, replace(job, face="box")) for tub, job in new]
        is_as_before = not any(part.to_print for part in parts) and all(self._owned.matching(job) for _, job in by_size)
        return by_size if is_as_before else new


def _unplaced(part: Planned) -> int:
    return part.quantity - len(part.placements)


def _trial(kit: Sequence[Planned], sizes: Sizes) -> list[Planned]:
    """A short print in one colour that tries the joint, the catches, a tile and the pivot, if the kit prints them."""
    first = {part.kind: part for part in reversed(kit) if part.to_print}
    recipes: list[tuple[PartKind, str, int, Recipe]] = []
    if PartKind.GRID in first:
        pair = Pattern.of([("space", middle(Cell(0, 0))), ("space", middle(Cell(1, 0))), ("hook", corner(Cell(1, 1)))])
        recipes.append((PartKind.GRID, "Two spaces with the joint", 2, module(pair, sizes)))
    if PartKind.TILE in first:
        recipes.append((PartKind.TILE, "Tile", 1, first[PartKind.TILE].recipe))
    if PartKind.SPINNER in first:
        recipes.append((PartKind.SPINNER, "Middle of the dial", 1, Spinner(Slab(disc(0, 0, _TRIAL_PAD), sizes.face))))
        recipes.append((PartKind.PIVOT, "Pivot", 1, pin(sizes.face)))
        recipes.append((PartKind.POINTER, "Short pointer", 1, Pointer(_TRIAL_POINTER)))
    colours = next((part.colours[:1] for part in kit if part.to_print), ())
    return [
        Planned(f"trial-{kind}", kind, words, count, colours, solid_infill=kind is PartKind.POINTER, recipe=recipe)
        for kind, words, count, recipe in recipes
    ]


def fewer_plates(layout: Layout, table: Table, now: int) -> str | None:
    """A sentence, if a slightly smaller pitch would put the grid on fewer plates than it takes now."""
    for less in _NEARBY if now > 1 else ():
        grid = layout.grid.model_copy(update={"pitch": layout.grid.pitch - less, "pocket": layout.grid.pocket - less})
        if grid.pitch < _LEAST_PITCH or unprintable(table, grid, layout.printer, layout.kit):
            break
        cutter = Cutter.of(Sizes.of(grid, layout.kit), Bed.of(layout.printer), boxed=layout.kit.box)
        if (then := cutter.plates(cut(cutter, frozenset(table.board.spaces)) or [])) < now:
            is_usual = math.isclose(grid.pitch - grid.pocket, POCKET_WALL)
            pocket = "" if is_usual else f" and grid.pocket {grid.pocket:g}"
            count = "one plate" if then == 1 else f"{then} plates"
            return f"With grid.pitch {grid.pitch:g}{pocket}, the grid would take {count}, not {now}."
    return None
