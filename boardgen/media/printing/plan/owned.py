"""The parts of earlier kits, and which of them will do in a new one."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from boardgen.core.board import name_cells
from boardgen.core.colours import DISTINCT, Colour, difference
from boardgen.core.table import Form, Piece, Table
from boardgen.media.printing.part import Job, Matrix, OwnedPart, PartKind
from boardgen.media.printing.plan.board.cells import STEPS, Pattern
from boardgen.media.printing.plan.manifests import BOARD, Manifest, OwnedKit, read_kit
from boardgen.media.printing.plan.planned import Planned, cell_of, placed
from boardgen.media.printing.plan.sizes import Sizes

SETTINGS = ("pitch", "pocket", "depth", "floor", "gap")
_SAME = 0.04  # lengths that differ by less are the same to a printer
_LEAST_PROUD = 1.0
_LEAST_ROOM = 0.7  # of what a new supply tray would have


class Owned:
    """Kits add up by what each printed. A kit that was built on others also vouches for what it took from them."""

    def __init__(self, manifests: Sequence[Manifest], table: Table, sizes: Sizes) -> None:
        kits = [read_kit(manifest) for manifest in manifests]
        self._table, self._left, self.sizes = table, _pooled(kits), sizes
        # The edges are plain, if only so would the board go with the maker's modules.
        settings = {name: sizes.board_fit[name] for name in SETTINGS}
        catches = [kit.grid.fit.get("catch") for kit in kits if kit.grid and self.fits(kit.grid, settings)]
        if catches and not any(catches):
            self.sizes = replace(sizes, catch=0.0)
        self.grids: list[OwnedKit] = []
        """The kits whose modules go with the new grid."""
        self.warnings: list[str] = []
        for kit in kits:
            if kit.grid is None or sizes.owned:
                continue
            if self.fits(kit.grid, self.sizes.board_fit):
                self.grids.append(kit)
                continue
            theirs = settings | dict(kit.grid.fit)
            unlike = [name for name in SETTINGS if abs(theirs[name] - settings[name]) >= _SAME]
            reason = " and ".join(f"their {name} is {theirs[name]:g}, not {settings[name]:g}" for name in unlike)
            reason = reason or "they have an earlier release's joints, which do not mate with these"
            self.warnings.append(f"The modules and borders of {kit.title} cannot be used: {reason}.")

    def parts(self, kind: PartKind) -> list[OwnedPart]:
        """Each copy that has not been taken yet."""
        return [part for part in self._left.elements() if part.kind == kind]

    def patterns(self, kind: PartKind) -> list[tuple[Pattern, str | None]]:
        """Each module or border that goes with this grid, and the title that it bears."""
        fitting = [part.job for part in self.parts(kind) if self.fits(part.job, self.sizes.board_fit)]
        return [(Pattern.parse(job.face), job.title) for job in fitting]

    def matching(self, job: Job, piece: Piece | None = None) -> list[OwnedPart]:
        """Each copy that is left and does this job."""
        same = []
        for part, count in self._left.items():
            is_same = part.job.face == job.face and (part.job.title is None) == (job.title is None)
            if is_same and self.fits(part.job, job.fit) and (piece is None or self._looks_right(part, piece)):
                same += [part] * count
        return same

    def take(self, wanted: Planned, piece: Piece | None = None) -> Planned:
        """The part, with as many owned copies as do its job. Those of its colour go first."""
        parts = [part for part in self.matching(wanted.job, piece) if part.kind == wanted.kind]
        parts.sort(key=lambda part: difference(part.colours[-1].hex, wanted.colours[-1].hex))
        return self.use(wanted, parts)

    def use(self, wanted: Planned, parts: Sequence[OwnedPart]) -> Planned:
        """The part, with these standing for its first copies."""
        taken = tuple(parts[: wanted.quantity])
        self._left -= Counter(taken)
        looks = {(part.colours, part.swap_height) for part in taken}
        if len(taken) == wanted.quantity and len(looks) == 1:
            wanted = replace(wanted, colours=taken[0].colours, swap_height=taken[0].swap_height, accents=())
        return replace(wanted, reused=taken)

    def fits(self, old: Job, fit: Mapping[str, float]) -> bool:
        if not self.sizes.owned and self.sizes.depth > old.fit.get("deepest", math.inf):
            return False
        least = {"height": self.sizes.depth + _LEAST_PROUD, "room": _LEAST_ROOM * fit.get("room", 0)}
        for name, length in fit.items():
            if name in least:
                if old.fit.get(name, math.inf) < least[name] - _SAME:
                    return False
            elif abs(old.fit.get(name, -1) - length) >= _SAME:
                return False
        return True

    def _looks_right(self, part: OwnedPart, piece: Piece) -> bool:
        """A seat's piece is in its colour, and a neutral figure is in no seat's."""
        if piece.seat is None:
            seats = [seat.colour for seat in self._table.seats if not _alike(seat.colour, piece.colour)]
            return piece.form is not Form.FIGURE or not any(_alike(part.colours[-1], colour) for colour in seats)
        if piece.back or (piece.form is Form.FIGURE and self._table.stock[piece] > 1):
            # The lower colour shows: as the other side of a disc, or as the pale back of a lone figure.
            return _alike(part.colours[0], (piece.back or piece).colour) and _alike(part.colours[-1], piece.colour)
        return _alike(part.colours[-1], piece.colour)


def _pooled(kits: Sequence[OwnedKit]) -> Counter[OwnedPart]:
    """Every copy that these kits show their maker to have, once."""
    pool = sum((kit.printed for kit in kits), Counter[OwnedPart]())
    for kit in kits:
        pool |= kit.printed + Counter({part: count for part, count in kit.reused.items() if part.kit_id})
    for kit in kits:
        for part in (part for part in kit.reused if not part.kit_id):
            # Nothing says which copies it took, so they may be any with this face that are counted already.
            others = pool - kit.printed
            counted = sum(count for other, count in others.items() if other.job.face == part.job.face)
            pool[part] += max(0, kit.reused[part] - counted)
    return pool


def _alike(one: Colour, other: Colour) -> bool:
    return difference(one.hex, other.hex) < DISTINCT


def reuse_notes(parts: Sequence[Planned], table: Table, pitch: float) -> list[str]:
    """A line of the guide for each part that is taken from an earlier kit."""
    notes = []
    for part in parts:
        places = list(part.placements)
        for old, count in Counter(part.reused).items():
            where, places = _where(part, places[:count], table, pitch), places[count:]
            retitled = f" It still reads {old.job.title}." if old.job.title not in (None, table.title) else ""
            is_numbered = part.kind in BOARD  # as it is underneath
            notes.append(f"{count} × {(old if is_numbered else part).description}, from {old.kit}: {where}.{retitled}")
    return notes


def _where(part: Planned, placements: Sequence[Matrix], table: Table, pitch: float) -> str:
    if part.kind in BOARD:
        pattern, spans = Pattern.parse(part.job.face), []
        points = pattern.points("space") or pattern.points("land")
        for placement in placements:
            cells = sorted(
                {cell_of(placement @ placed(x * pitch / STEPS, y * pitch / STEPS), pitch) for x, y in points}
            )
            spans.append(f"{cells[0]} to {cells[-1]}" if len(cells) > 1 else str(cells[0]))
        return ("at " if part.kind is PartKind.GRID else "beside ") + ", and ".join(spans)
    cells = [cell_of(placement, pitch) for placement in placements]
    if on_board := [cell for cell in cells if cell in table.board]:
        return f"on {name_cells(on_board)}"
    return "in the supply" if part.form in (Form.TILE, Form.TOKEN) else "beside the board"
