"""What a kit takes from earlier ones, in words for the guide."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from boardgen.core.board import Cell, name_cells
from boardgen.core.table import Table
from boardgen.media.printing.part import Matrix, PartKind
from boardgen.media.printing.plan.owned import Owned, OwnedPart
from boardgen.media.printing.plan.pattern import STEPS, Pattern
from boardgen.media.printing.plan.planned import Planned

_BESIDE = (PartKind.TRAY, PartKind.BOX, PartKind.SIGN, PartKind.SPINNER, PartKind.POINTER, PartKind.DIE)


def reused(
    parts: Sequence[Planned], seats: Mapping[str, int | None], owned: Owned, table: Table, pitch: float
) -> tuple[list[Planned], list[str]]:
    """The parts with how many of each are owned, and a line for each that is taken."""
    counted, lines = [], []
    taken: Counter[OwnedPart] = Counter()
    for part in parts:
        # A pointer goes with its own spinner, which comes just before it.
        if part.kind is PartKind.POINTER and taken:
            taken = owned.take_any(part.kind, next(iter(taken)).kit)
        else:
            taken = owned.take(part, seats.get(part.name))
        counted.append(replace(part, owned=taken.total()))
        places = list(part.placements)
        for old, count in taken.items():
            where, places = _where(part, places[:count], table, pitch), places[count:]
            title = old.purpose.title
            retitled = f" It still reads {title}." if title not in (None, table.title) else ""
            lines.append(f"{count} × {old.description}, from {old.kit}: {where}.{retitled}")
    return counted, lines


def _where(part: Planned, placements: Sequence[Matrix], table: Table, pitch: float) -> str:
    def cell(placement: Matrix, x: float, y: float) -> Cell:
        east, north, _, _ = placement @ (x, y, 0, 1)
        return Cell(int(east // pitch), int(north // pitch))

    if part.kind in (PartKind.GRID, PartKind.BORDER):
        pattern = Pattern.parse(part.purpose.face)
        points = [(x * pitch / STEPS, y * pitch / STEPS) for x, y in pattern.points("space") or pattern.points("land")]
        groups = ([cell(each, *point) for point in points] for each in placements)
        spans = (" to ".join(dict.fromkeys(map(str, (min(each), max(each))))) for each in groups)
        return ("at " if part.kind is PartKind.GRID else "beside ") + ", and ".join(spans)
    if part.kind in _BESIDE:
        return "beside the board"
    middle = 0, 0
    cells = [each for each in (cell(placement, *middle) for placement in placements) if each in table.board]
    return f"on {name_cells(cells)}" if cells else "in the supply"
