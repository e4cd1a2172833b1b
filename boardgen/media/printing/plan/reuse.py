"""What the kits that a maker has save, for those who do not need the whole plan."""

import itertools
import random
from collections.abc import Iterator, Sequence

from boardgen.config.model import Layout
from boardgen.core.board import Cell
from boardgen.core.table import Piece, Table, Usage
from boardgen.games import game_of
from boardgen.games.supply import MeasuredUsage
from boardgen.media.printing.part import PartKind
from boardgen.media.printing.plan import jobs
from boardgen.media.printing.plan.board.modules import joined
from boardgen.media.printing.plan.console import console_for
from boardgen.media.printing.plan.kit import plan_kit
from boardgen.media.printing.plan.limits import unprintable
from boardgen.media.printing.plan.manifests import Manifest, read_kit
from boardgen.media.printing.plan.owned import SETTINGS, Owned
from boardgen.media.printing.plan.planned import Planned
from boardgen.media.printing.plan.sizes import Sizes

_COVERAGE_SPARED = 0.05
_KEEPS_A_MODULE = 0.85


def lacking(layout: Layout, table: Table, have: Sequence[Manifest]) -> list[Planned]:
    """The parts that a maker would have to print, who has the kits with these manifests."""
    return [part for part in plan_kit(table, layout.grid, layout.printer, layout.kit, have).parts if part.to_print]


def grams_needed(layout: Layout, table: Table, have: Sequence[Manifest] = ()) -> float:
    """The filament for what these kits lack, without CAD. Raises `FailedCheckError` if it cannot be printed."""
    return sum(part.to_print * part.grams for part in lacking(layout, table, have))


def on_owned_grid(layout: Layout, have: Sequence[Manifest]) -> Layout:
    """A layout that leaves `grid` alone takes the settings of an owned grid that it can be played on."""
    if not have or layout.grid.model_dump() != type(layout.grid)().with_implied().model_dump():
        return layout
    table = game_of(layout).table(layout)
    for settings in itertools.chain([{}], _grid_settings(have)):
        grid = layout.grid.model_copy(update=settings)
        owned = Owned(have, table, Sizes.of(grid, layout.kit))
        if console_for(table, owned) and not unprintable(table, grid, layout.printer, layout.kit):
            return layout.model_copy(update={"grid": grid})
    return layout


def _grid_settings(have: Sequence[Manifest]) -> Iterator[dict[str, float]]:
    """The `grid` keys that each of these kits' grids was printed with."""
    for kit in map(read_kit, have):
        if kit.grid and kit.grid.fit:
            settings = {name: kit.grid.fit[name] for name in SETTINGS}
            settings["joint_clearance"] = settings.pop("gap")
            if tiles := [part.job.fit["width"] for part in kit.printed if "width" in part.job.fit]:
                settings["clearance"] = round((settings["pocket"] - tiles[0]) / 2, 3)
            yield settings


def owned_pieces(layout: Layout, table: Table, have: Sequence[Manifest]) -> dict[Piece, int]:
    """How many copies these kits have that would do for each of a table's pieces. Nothing is drawn, so it is quick."""
    owned = Owned(have, table, sizes := Sizes.of(layout.grid, layout.kit))
    wanted = {piece: jobs.of_piece(piece, table.theme, sizes.tile, sizes.tile_height) for piece in table.stock}
    return {piece: len(owned.matching(job, piece)) for piece, job in wanted.items()}


def owned_supply(layout: Layout, usage: Usage, have: Sequence[Manifest]) -> Usage:
    """The loose pieces that the maker has, if they do nearly as well: no playtest's whim is worth a plate."""
    if not (have and usage and isinstance(usage, MeasuredUsage)):
        return usage
    owned = owned_pieces(layout, game_of(layout).table(layout, usage), have)
    kept = MeasuredUsage(usage)
    for piece, count in owned.items():
        if count and piece.face in usage:
            kept[piece.face] = min(count, usage[piece.face])
    kept.needs = usage.needs
    return kept if usage.coverage(kept) >= usage.coverage(usage) - _COVERAGE_SPARED else usage


def rejoined(layout: Layout, have: Sequence[Manifest], rng: random.Random) -> Iterator[frozenset[Cell]]:
    """The spaces of maps that most of these kits' modules make, hook to hook. Endless, given two modules."""
    owned = Owned(have, game_of(layout).table(layout), Sizes.of(layout.grid, layout.kit))
    modules = [pattern for pattern, _ in owned.patterns(PartKind.GRID)]
    while len(modules) > 1:
        first, *others = rng.sample(modules, len(modules))
        yield joined([first, *(module for module in others if rng.random() < _KEEPS_A_MODULE)], rng)
