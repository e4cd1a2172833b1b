"""The parts of earlier kits, and which of them will do in a new one."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from boardgen.core.barriers import connected
from boardgen.core.board import Direction
from boardgen.core.colours import DISTINCT, Colour, difference
from boardgen.core.errors import BoardgenError, InputError
from boardgen.core.table import TILE_KINDS, Kind, Piece, Table
from boardgen.games import game_of
from boardgen.games.loading import from_data
from boardgen.media.printing.part import PartKind, Purpose
from boardgen.media.printing.plan import purposes
from boardgen.media.printing.plan.pattern import Pattern
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.plan.sizes import Sizes

Manifest = Mapping[str, Any]

_BOARD = (PartKind.GRID, PartKind.BORDER)
_SAME = 0.04  # mm
_LEAST_PROUD = 1.0
_LEAST_ROOM = 0.7  # of what a new tray or box would have
_MOST_COPIES = 2000
_SQUARE_LOG = 0.059  # of its length: the deepest pocket whose cut corners clear the bevel of a released log


@dataclass(frozen=True, eq=False)
class OwnedPart:
    kit: str
    """Its kit's title."""
    kind: str
    description: str
    colour: Colour
    purpose: Purpose
    printed: int
    """By that kit."""
    needed: int
    """By that kit, whose maker therefore has as many."""
    lay: tuple[Pattern, ...] = ()
    """Where each copy of a module lay in that kit's game."""


class Owned:
    """Kits add up by what each printed. A kit that was built on others also vouches for what it took from them."""

    def __init__(self, manifests: Sequence[Manifest], table: Table, sizes: Sizes) -> None:
        self._table, self._sizes = table, sizes
        self.warnings: list[str] = []
        designs: dict[object, list[tuple[int, OwnedPart]]] = defaultdict(list)
        for number, manifest in enumerate(manifests):
            for part in self._read(manifest):
                key = part.kind, part.purpose.face, tuple(sorted(part.purpose.fit.items())), part.purpose.title is None
                designs[key].append((number, part))
        self._left: Counter[OwnedPart] = Counter()
        for same in designs.values():
            self._left.update({part: part.printed for _, part in same})
            most = max(sum(part.needed for each, part in same if each == number) for number, _ in same)
            self._left[same[-1][1]] += max(0, most - sum(part.printed for _, part in same))

    def patterns(self, kind: PartKind) -> list[tuple[Pattern, bool]]:
        """Each module or border that goes with this grid, and whether it bears a title."""
        fit = Purpose(fit=self._sizes.board_fit)
        parts = (part for part in self._of(kind) if self._fits(part.purpose, fit))
        return [(Pattern.parse(part.purpose.face), part.purpose.title is not None) for part in parts]

    @property
    def modules_as_they_lay(self) -> list[Pattern]:
        return [pattern for part in self._left for pattern in part.lay]

    def has(self, kind: PartKind) -> bool:
        return bool(self._of(kind))

    def count(self, piece: Piece) -> int:
        wanted = purposes.of_piece(piece, self._table.theme, self._sizes.tile, self._sizes.tile_height)
        return sum(count for part, count in self._left.items() if self._will_do(part, wanted, piece.seat))

    def _of(self, kind: PartKind) -> list[OwnedPart]:
        return [part for part in self._left.elements() if part.kind == kind]

    def take(self, wanted: Planned, seat: int | None = None) -> Counter[OwnedPart]:
        """As many as there are, and are needed, that do this part's job. Those of its colour go first."""
        parts = [part for part in self._of(wanted.kind) if self._will_do(part, wanted.purpose, seat)]
        parts.sort(key=lambda part: difference(part.colour.hex, wanted.colours[-1].hex))
        taken = Counter(parts[: wanted.quantity])
        self._left -= taken
        return taken

    def take_any(self, kind: PartKind, kit: str) -> Counter[OwnedPart]:
        taken = Counter([part for part in self._of(kind) if part.kit == kit][:1])
        self._left -= taken
        return taken

    def _will_do(self, part: OwnedPart, new: Purpose, seat: int | None) -> bool:
        """A seat's piece must not be in another seat's colour."""
        old = part.purpose
        if (old.face, old.title is None) != (new.face, new.title is None):
            return False
        like = [difference(part.colour.hex, each.colour.hex) < DISTINCT for each in self._table.seats]
        return self._fits(old, new) and (seat is None or like[seat] or not any(like))

    def _fits(self, old: Purpose, new: Purpose) -> bool:
        sizes = self._sizes
        least = {"height": sizes.depth + _LEAST_PROUD, "room": _LEAST_ROOM * new.fit.get("room", 0)}
        return (sizes.owned or sizes.depth <= old.fit.get("deepest", math.inf)) and all(
            old.fit.get(name, math.inf) >= least[name] if name in least else abs(old.fit.get(name, -1) - length) < _SAME
            for name, length in new.fit.items()
        )

    def _read(self, manifest: Manifest) -> list[OwnedPart]:
        title = str(manifest.get("title", "an earlier kit"))
        try:
            entries = manifest["parts"]
            released = {} if all("job" in entry for entry in entries) else dict(_released_purposes(manifest))
            parts = [each for entry in entries if (each := _part(title, entry, released))]
            has_grid = any(entry["kind"] == PartKind.GRID for entry in entries)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, BoardgenError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else " ".join(str(error).split())[:200]
            raise InputError(
                f"--have: the list of parts in the manifest of {title[:80]} is damaged: {cause}.\n"
                "    Give the manifest.json as build wrote it."
            ) from None
        grids = [part.purpose.fit for part in parts if part.kind == PartKind.GRID]
        if has_grid and not self._sizes.owned:
            wanted = self._sizes.board_fit
            if not grids:
                reason = "they have the first release's dovetails, which do not mate with the joints at the crossings"
            else:
                names = (name for name in wanted if abs(grids[0].get(name, -1) - wanted[name]) >= _SAME)
                reason = " and ".join(
                    f"their {name} is {grids[0].get(name, 0):g}, not {wanted[name]:g}" for name in names
                )
            if reason:
                self.warnings.append(f"The modules and borders of {title} cannot be used: {reason}.")
        return parts


def _part(title: str, entry: Manifest, released: Mapping[str, Purpose]) -> OwnedPart | None:
    lay: tuple[Pattern, ...] = ()
    if "job" in entry:
        job = entry["job"]
        purpose = Purpose(str(job["face"]), {name: float(each) for name, each in job["fit"].items()}, job["title"])
        if entry["kind"] in _BOARD:
            pattern = Pattern.parse(purpose.face)
            is_whole = entry["kind"] == PartKind.BORDER or len(connected(pattern.cells("space"))) == 1
            if pattern.standard()[0] != pattern or not is_whole:
                raise ValueError(f"{entry['name']} has no shape")
            if entry["kind"] == PartKind.GRID:
                lay = tuple(_placed(pattern, each, purpose.fit["pitch"]) for each in entry["placements"])
    elif entry["name"] in released:
        purpose = released[entry["name"]]
        if "height" in purpose.fit:
            purpose = replace(purpose, fit={**purpose.fit, "height": float(entry["size"][2])})
    else:
        return None
    needed, printed = int(entry["quantity"]), int(entry.get("to_print", entry["quantity"]))
    if not 0 <= printed <= needed <= _MOST_COPIES:
        raise ValueError(f"{entry['name']} has a count that no kit has")
    colour = Colour.parse(entry["colours"][0 if entry["kind"] == PartKind.LOG else -1])
    return OwnedPart(title, entry["kind"], str(entry["description"]), colour, purpose, printed, needed, lay)


def _placed(pattern: Pattern, matrix: Sequence[Sequence[float]], pitch: float) -> Pattern:
    (_, east, _, x), (_, north, _, y), *_ = matrix
    facing = {way.step: way for way in Direction}[round(east), round(north)]
    return pattern.turned(facing).moved(round(x / pitch), round(y / pitch))


def _released_purposes(manifest: Manifest) -> Iterator[tuple[str, Purpose]]:
    """The first release recorded no jobs, so they are worked out from its config."""
    layout = from_data({key: value for key, value in manifest["config"].items() if key != "language"})
    table, tile = game_of(layout).table(layout), round(layout.grid.pocket - 2 * layout.grid.clearance, 3)
    for piece in table.stock:
        purpose = purposes.of_piece(piece, table.theme, tile, 0)
        if piece.kind is Kind.LOG:
            purpose = replace(purpose, fit={**purpose.fit, "deepest": _SQUARE_LOG * tile})
        name = "spinner" if piece.sides and not piece.is_cube else piece.name
        yield f"tile-{name}" if piece.kind in TILE_KINDS else name, purpose
    for tray in table.trays:
        yield (
            f"tray-{tray.holds}s" if tray.seat is None else f"tray-player-{tray.seat + 1}",
            purposes.of_tray(tray, table),
        )
    yield "tray-supply", replace(purposes.of_holder("supply", table, tile, 0), fit={"width": tile})
    yield "pointer", Purpose("pointer of the first release")
    yield "sign", Purpose("sign", title=table.title)
