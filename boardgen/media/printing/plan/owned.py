"""The parts of earlier kits, and which of them will do in a new one."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from boardgen.config.sections.theme import bundled_themes
from boardgen.core.barriers import connected
from boardgen.core.board import Cell, Direction, name_cells
from boardgen.core.colours import DISTINCT, Colour, difference
from boardgen.core.errors import BoardgenError, InputError
from boardgen.core.table import Form, Piece, Table
from boardgen.core.theme import STOCK_THEME
from boardgen.media.printing.part import Job, Matrix, OwnedPart, PartKind
from boardgen.media.printing.plan import boxes, jobs
from boardgen.media.printing.plan.board.pattern import STEPS, Pattern
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.plan.sizes import SAME, Sizes
from boardgen.media.printing.plan.upgrading import Entry, upgraded_parts
from boardgen.media.printing.plan.upgrading import Manifest as Manifest

_LEAST_PROUD = 1.0
_LEAST_ROOM = 0.7  # of what a new supply tray would have
_MOST_COPIES = 2000
_ID_LENGTH = 12
_BOARD = (PartKind.GRID, PartKind.BORDER)
_READ = ("name", "kind", "quantity", "to_print", "colours", "swap_height", "job", "reused")
_SETTINGS = ("pitch", "pocket", "depth", "floor", "gap")


@dataclass(frozen=True)
class OwnedKit:
    title: str
    printed: Counter[OwnedPart]
    reused: Counter[OwnedPart]
    """What it took from other kits, and its maker therefore has too."""
    lay: list[tuple[OwnedPart, Pattern]]
    """Each copy of a module or a border, and where it lay in its game."""
    console: str | None
    """The title of the kit whose grid it was played on, if it had none of its own."""
    theme: str
    """The bundled theme that its frame is in, or is based on."""

    @property
    def modules(self) -> list[Pattern]:
        return [pattern for part, pattern in self.lay if part.kind == PartKind.GRID]

    @property
    def borders(self) -> list[tuple[Pattern, str | None]]:
        return [(pattern, part.job.title) for part, pattern in self.lay if part.kind == PartKind.BORDER]

    @property
    def grid(self) -> Job | None:
        """The job of one of its modules, if it has any."""
        return next((part.job for part in self.printed + self.reused if part.kind == PartKind.GRID), None)


class Owned:
    """Kits add up by what each printed. A kit that was built on others also vouches for what it took from them."""

    def __init__(self, manifests: Sequence[Manifest], table: Table, sizes: Sizes) -> None:
        kits = [_read(manifest) for manifest in manifests]
        self._table, self._left = table, _pooled(kits)
        self.sizes = sizes.mating([kit.grid.fit for kit in kits if kit.grid])
        self.grids: list[OwnedKit] = []
        """The kits whose modules go with the new grid."""
        self.warnings: list[str] = []
        for kit in kits:
            if kit.grid is None or sizes.owned:
                continue
            if self.fits(kit.grid, self.sizes.board_fit):
                self.grids.append(kit)
            else:
                reason = self._misfit(kit.grid)
                self.warnings.append(f"The modules and borders of {kit.title} cannot be used: {reason}.")

    def parts(self, kind: PartKind) -> list[OwnedPart]:
        """Each copy that has not been taken yet."""
        return [part for part in self._left.elements() if part.kind == kind]

    def has(self, kind: PartKind) -> bool:
        return bool(self.parts(kind))

    def patterns(self, kind: PartKind) -> list[tuple[Pattern, bool]]:
        """Each module or border that goes with this grid, and whether it bears a title."""
        fitting = [part.job for part in self.parts(kind) if self.fits(part.job, self.sizes.board_fit)]
        return [(Pattern.parse(job.face), job.title is not None) for job in fitting]

    @property
    def modules_as_they_lay(self) -> list[Pattern]:
        return [pattern for kit in self.grids for pattern in kit.modules]

    def count(self, piece: Piece) -> int:
        job = jobs.of_piece(piece, self._table.theme, self.sizes.tile, self.sizes.tile_height)
        return len(self.matching(job, piece))

    def matching(self, job: Job, piece: Piece | None = None) -> list[OwnedPart]:
        """Each copy that is left and does this job."""
        same = Counter[OwnedPart]()
        for part, count in self._left.items():
            is_same = part.job.face == job.face and (part.job.title is None) == (job.title is None)
            if is_same and self.fits(part.job, job.fit) and (piece is None or self._looks_right(part, piece)):
                same[part] = count
        return list(same.elements())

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

    def fits(self, old: Job, fit: Manifest) -> bool:
        if not self.sizes.owned and self.sizes.depth > old.fit.get("deepest", math.inf):
            return False
        least = {"height": self.sizes.depth + _LEAST_PROUD, "room": _LEAST_ROOM * fit.get("room", 0)}
        for name, length in fit.items():
            if name in least:
                if old.fit.get(name, math.inf) < least[name] - SAME:
                    return False
            elif abs(old.fit.get(name, -1) - length) >= SAME:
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

    def _misfit(self, module: Job) -> str:
        wanted = self.sizes.board_fit
        differences = []
        for name in _SETTINGS:
            if abs(module.fit.get(name, wanted[name]) - wanted[name]) >= SAME:
                differences.append(f"their {name} is {module.fit[name]:g}, not {wanted[name]:g}")
        return " and ".join(differences) or "they have an earlier release's joints, which do not mate with these"


def _read(manifest: Manifest) -> OwnedKit:
    title = str(manifest.get("title", "an earlier kit"))
    try:
        entries, console = upgraded_parts(manifest), manifest.get("console")
        theme = console["theme"] if console else manifest.get("config", {}).get("theme", {}).get("base")
        theme = theme if theme in bundled_themes() else STOCK_THEME
        kit = OwnedKit(title, Counter(), Counter(), [], str(console["kit"]) if console else None, theme)
        summary = [title, *([entry["name"], entry["to_print"], entry["job"]] for entry in entries)]
        kit_id = hashlib.sha256(json.dumps(summary, sort_keys=True).encode()).hexdigest()[:_ID_LENGTH]
        for entry in entries:
            _read_entry(entry, kit, kit_id)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, BoardgenError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else " ".join(str(error).split())[:200]
        raise InputError(
            f"--have: the list of parts in the manifest of {title[:80]} is damaged: {cause}.\n"
            "    Give the manifest.json as build wrote it."
        ) from None
    return kit


def grid_settings(manifests: Sequence[Manifest]) -> Iterator[dict[str, float]]:
    """The `grid` keys that each of these kits' grids was printed with."""
    for kit in map(_read, manifests):
        if kit.grid and kit.grid.fit:
            settings = {name: kit.grid.fit[name] for name in _SETTINGS}
            settings["joint_clearance"] = settings.pop("gap")
            if tiles := [part.job.fit["width"] for part in kit.printed if "width" in part.job.fit]:
                settings["clearance"] = round((settings["pocket"] - tiles[0]) / 2, 3)
            yield settings


def record_of(manifest: Manifest) -> Manifest:
    """As little of a manifest as gives the same plan."""
    kit = _read(manifest)
    parts: list[Entry] = []
    for entry in upgraded_parts(manifest):
        kept = {key: entry[key] for key in _READ} | {"description": _impersonal(entry["description"])}
        parts.append(kept | {"placements": entry.get("placements", []) if entry["kind"] in _BOARD else []})
    console = kit.console and {"kit": kit.console, "theme": kit.theme}
    return {"title": kit.title, "config": {"theme": {"base": kit.theme}}, "console": console, "parts": parts}


def _impersonal(description: object) -> str:
    """Without the name of the player or the special space that it is for."""
    return str(description).split(" for ")[0]


def _read_entry(entry: Entry, kit: OwnedKit, kit_id: str) -> None:
    counts = [int(entry["to_print"]), *(int(taken["count"]) for taken in entry["reused"])]
    if min(counts) < 0 or not sum(counts) == int(entry["quantity"]) <= _MOST_COPIES:
        raise ValueError(f"{entry['name']} has a count that no kit has")
    part = _part(entry, kit.title, kit_id)
    kit.printed[part] += counts[0]
    for taken, count in zip(entry["reused"], counts[1:], strict=True):
        kit.reused[_part(taken, str(taken["kit"]), str(taken["kit_id"]))] += count
    if part.kind in _BOARD and part.job.fit:
        kit.lay.extend((part, _as_laid(part.job, matrix)) for matrix in entry["placements"])


def _part(entry: Entry, kit: str, kit_id: str) -> OwnedPart:
    kind, description, written = str(entry["kind"]), _impersonal(entry["description"]), entry["job"]
    fit = {name: float(length) for name, length in written["fit"].items()}
    job = Job(str(written["face"]), fit, None if written["title"] is None else str(written["title"]))
    colours = tuple(map(Colour.parse, entry["colours"]))
    swap_height = None if entry["swap_height"] is None else float(entry["swap_height"])
    if len(colours) != (1 if swap_height is None else 2):
        raise ValueError(f"the colours of {description} do not go with its swap")
    if kind in _BOARD and fit:
        pattern = Pattern.parse(job.face)
        is_whole = kind == PartKind.BORDER or len(connected(pattern.cells("space"))) == 1
        if pattern.standard()[0] != pattern or not is_whole:
            raise ValueError(f"{description} has no shape")
    if kind == PartKind.BOX:
        boxes.shell_of(job)
    return OwnedPart(kit, kit_id, kind, description, colours, swap_height, job)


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


def _as_laid(job: Job, placement: Matrix) -> Pattern:
    pattern, pitch = Pattern.parse(job.face), job.fit["pitch"]
    (_, east, _, x), (_, north, _, y), *_ = placement
    facing = {way.step: way for way in Direction}[round(east), round(north)]
    return pattern.turned(facing).moved(round(x / pitch), round(y / pitch))


def reuse_notes(parts: Sequence[Planned], table: Table, pitch: float) -> list[str]:
    """A line of the guide for each part that is taken from an earlier kit."""
    notes = []
    for part in parts:
        places = list(part.placements)
        for old, count in Counter(part.reused).items():
            where, places = _where(part, places[:count], table, pitch), places[count:]
            retitled = f" It still reads {old.job.title}." if old.job.title not in (None, table.title) else ""
            is_numbered = part.kind in _BOARD  # as it is underneath
            notes.append(f"{count} × {(old if is_numbered else part).description}, from {old.kit}: {where}.{retitled}")
    return notes


def _where(part: Planned, placements: Sequence[Matrix], table: Table, pitch: float) -> str:
    def cell_at(placement: Matrix, x: float, y: float) -> Cell:
        east, north, _, _ = placement @ (x, y, 0, 1)
        return Cell(int(east // pitch), int(north // pitch))

    if part.kind in _BOARD:
        pattern = Pattern.parse(part.job.face)
        points = [(x * pitch / STEPS, y * pitch / STEPS) for x, y in pattern.points("space") or pattern.points("land")]
        spans = []
        for placement in placements:
            cells = sorted({cell_at(placement, *point) for point in points})
            spans.append(f"{cells[0]} to {cells[-1]}" if len(cells) > 1 else str(cells[0]))
        return ("at " if part.kind is PartKind.GRID else "beside ") + ", and ".join(spans)
    cells = [cell_at(placement, 0, 0) for placement in placements]
    if on_board := [cell for cell in cells if cell in table.board]:
        return f"on {name_cells(on_board)}"
    return "in the supply" if part.form in (Form.TILE, Form.TOKEN) else "beside the board"
