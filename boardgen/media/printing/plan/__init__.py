"""The print plan: every part's dimensions and place, worked out without CAD."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from boardgen.config.model import Layout
    from boardgen.config.sections.grid import Grid
    from boardgen.config.sections.kit import KitOptions
    from boardgen.config.sections.printer import Printer
    from boardgen.core.board import Cell
    from boardgen.core.findings import Finding
    from boardgen.core.table import Piece, Table, Usage
    from boardgen.media.printing.plan.planned import Planned

Kits = Sequence[Mapping[str, Any]]
"""The manifests of the kits that a maker has."""

_NEARBY = (0.5, 1.0, 1.5, 2.0)  # mm off the pitch
_LEAST_PITCH = 20.0
_COVERAGE_SPARED = 0.05
_KEEPS_A_MODULE = 0.85


def unprintable(table: "Table", grid: "Grid", printer: "Printer", kit: "KitOptions") -> list["Finding"]:
    """Why this kit cannot be printed, if it cannot."""
    from boardgen.media.printing.plan.limits import findings

    return findings(table, grid, printer, kit)


def lacking(layout: "Layout", table: "Table", have: Kits) -> dict[str, int]:
    """How many of each part a maker would have to print, who has the kits with these manifests."""
    return {part.name: part.to_print for part in _to_print(layout, table, have)}


def grams_needed(layout: "Layout", table: "Table", have: Kits = ()) -> float:
    """The filament for what these kits lack, without CAD. Raises `FailedCheckError` if it cannot be printed."""
    return sum(part.to_print * part.grams for part in _to_print(layout, table, have))


def _to_print(layout: "Layout", table: "Table", have: Kits) -> list["Planned"]:
    from boardgen.media.printing.plan.kit import plan_kit

    return [part for part in plan_kit(table, layout.grid, layout.printer, layout.kit, have).parts if part.to_print]


def on_owned_grid(layout: "Layout", have: Kits) -> "Layout":
    """A layout that leaves `grid` alone takes the settings of an owned grid that it can be played on."""
    from boardgen.games import game_of
    from boardgen.media.printing.plan.console import console_for
    from boardgen.media.printing.plan.owned import Owned, grid_settings
    from boardgen.media.printing.plan.sizes import Sizes

    if not have or layout.grid.model_dump() != type(layout.grid)().with_implied().model_dump():
        return layout
    table = game_of(layout).table(layout)
    for grid in (layout.grid, *(layout.grid.model_copy(update=settings) for settings in grid_settings(have))):
        owned = Owned(have, table, Sizes.of(grid, layout.kit))
        if console_for(table, owned) and not unprintable(table, grid, layout.printer, layout.kit):
            return layout.model_copy(update={"grid": grid})
    return layout


def owned_record(manifest: Mapping[str, Any]) -> Mapping[str, Any]:
    """What `--have` reads of a manifest, and nothing else: for a kit to pass on."""
    from boardgen.media.printing.plan.owned import record_of

    return record_of(manifest)


def owned_pieces(layout: "Layout", table: "Table", have: Kits) -> dict["Piece", int]:
    """How many copies these kits have that would do for each of a table's pieces. Nothing is drawn, so it is quick."""
    from boardgen.media.printing.plan.owned import Owned
    from boardgen.media.printing.plan.sizes import Sizes

    owned = Owned(have, table, Sizes.of(layout.grid, layout.kit))
    return {piece: owned.count(piece) for piece in table.stock}


def owned_supply(layout: "Layout", usage: "Usage", have: Kits) -> "Usage":
    """The loose pieces that the maker has, if they do nearly as well: no playtest's whim is worth a plate."""
    from boardgen.games import game_of
    from boardgen.games.supply import MeasuredUsage

    if not (have and usage and isinstance(usage, MeasuredUsage)):
        return usage
    owned = owned_pieces(layout, game_of(layout).table(layout, usage), have)
    kept = MeasuredUsage(usage)
    for piece, count in owned.items():
        if count and piece.face in usage:
            kept[piece.face] = min(count, usage[piece.face])
    kept.needs = usage.needs
    return kept if usage.coverage(kept) >= usage.coverage(usage) - _COVERAGE_SPARED else usage


def rejoined(layout: "Layout", have: Kits, rng: random.Random) -> Iterator[frozenset["Cell"]]:
    """The spaces of maps that most of these kits' modules make, hook to hook. Endless, given two modules."""
    from boardgen.games import game_of
    from boardgen.media.printing.part import PartKind
    from boardgen.media.printing.plan.board.rearranging import joined
    from boardgen.media.printing.plan.owned import Owned
    from boardgen.media.printing.plan.sizes import Sizes

    owned = Owned(have, game_of(layout).table(layout), Sizes.of(layout.grid, layout.kit))
    modules = [pattern for pattern, _ in owned.patterns(PartKind.GRID)]
    while len(modules) > 1:
        first, *others = rng.sample(modules, len(modules))
        yield joined([first, *(module for module in others if rng.random() < _KEEPS_A_MODULE)], rng)


def fewer_plates(layout: "Layout", table: "Table", now: int) -> str | None:
    """A sentence, if a slightly smaller pitch would put the grid on fewer plates than it takes now."""
    from boardgen.config.sections.grid import POCKET_WALL
    from boardgen.media.printing.plan.board.parts import cutter_for
    from boardgen.media.printing.plan.sizes import Bed, Sizes

    for less in _NEARBY if now > 1 else ():
        grid = layout.grid.model_copy(update={"pitch": layout.grid.pitch - less, "pocket": layout.grid.pocket - less})
        if grid.pitch < _LEAST_PITCH or unprintable(table, grid, layout.printer, layout.kit):
            break
        cutter = cutter_for(Sizes.of(grid, layout.kit), Bed.of(layout.printer), boxed=layout.kit.box)
        if (then := cutter.plates(cutter.cut(frozenset(table.board.spaces)) or [])) < now:
            is_usual = math.isclose(grid.pitch - grid.pocket, POCKET_WALL)
            pocket = "" if is_usual else f" and grid.pocket {grid.pocket:g}"
            count = "one plate" if then == 1 else f"{then} plates"
            return f"With grid.pitch {grid.pitch:g}{pocket}, the grid would take {count}, not {now}."
    return None
