"""What can be painted and dragged on a game's board, and which config key each changes.

Each game's `editing.py` has an `EDITOR`. The studio's server knows nothing else about the game's keys.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from boardgen.config.model import UNPLACED, Layout
from boardgen.config.section import KeyPath, key_name, value_at
from boardgen.core.board import Cell, Terrain
from boardgen.core.table import Piece

Fill = Callable[[str], str]
"""Puts the theme's nouns in place of those in [square brackets]."""


class Use(StrEnum):
    """How a tool changes the config."""

    BRUSH = "brush"  # paints one character of the map
    MARKER = "marker"  # puts a piece on one cell
    CROWD = "crowd"  # adds and removes pieces
    TARGET = "target"  # chooses the cell that a special space leads to
    REGION = "region"  # adds and removes cells that have no piece
    PATH = "path"  # lists cells in order


@dataclass(frozen=True)
class Tool:
    use: Use
    label: str
    key: KeyPath
    """A brush has only a name here."""
    cells: tuple[Cell, ...] = ()
    """What it holds now, and so where its pieces can be dragged from."""
    role: str | None = None
    """Of its pieces, as is `seat`."""
    seat: int | None = None
    group: str = "Place"
    terrain: Terrain | None = None
    """What a brush paints. None paints holes."""
    sample: Piece | None = None
    """Its picture, where the table may have none of its pieces."""
    optional: bool = False
    """Whether its key goes with its last cell."""

    @property
    def id(self) -> str:
        return key_name(self.key)


@dataclass(frozen=True)
class Regions:
    """A mapping from names to lists of cells."""

    key: KeyPath
    named_by: tuple[str, ...]
    """The keys of a player that name one."""


@dataclass(frozen=True)
class Editor:
    terrains: Mapping[Terrain, str]
    """The noun of each, the plain one first. It names the brush, and the role of any piece that this paints."""
    pieces: Callable[[Any, Fill], Iterable[Tool]]
    """The tools for what a layout has on its board, apart from special spaces."""
    chance: str = ""
    """The key that lists a spinner's or a die's equally likely results."""
    regions: Regions | None = None
    cell_lists: Mapping[Terrain | None, KeyPath] = field(default_factory=dict)
    """Keys that, with `board.size`, may stand in place of `board.map`. A config with no map is kept in this form."""
    new_player: Callable[[Any], dict[str, Any]] = lambda layout: {}
    """The keys that one more player needs, where their defaults would clash."""
    drawable: Callable[[Any], Any] = lambda layout: layout
    """From a layout with faults, one that the game's `table` can set. What is missing stands off the board."""

    def tools(self, layout: Layout, fill: Fill = str) -> list[Tool]:
        plain, *others = (_brush(layout, terrain, noun, fill) for terrain, noun in self.terrains.items())
        return [plain, _brush(layout, None, "hole", fill), *others, *self.pieces(layout, fill), *_space_tools(layout)]


def tool_for(layout: Layout, use: Use, label: str, key: KeyPath, **details: Any) -> Tool:
    """With the cells that its key has now."""
    value = value_at(layout, key) or ()
    cells = (value,) if isinstance(value, Cell) else value
    return Tool(use, label, key, tuple(cell for cell in cells if cell != UNPLACED), **details)


def _brush(layout: Layout, terrain: Terrain | None, noun: str, fill: Fill) -> Tool:
    """What blocks the way can also be dragged, leaving a plain space behind."""
    name, label = noun.strip("[]"), fill(noun)
    cells = layout.board.map.cells_of(terrain) if terrain is Terrain.LOG else ()
    return Tool(Use.BRUSH, label[:1].upper() + label[1:], (name,), cells, name, group="Paint", terrain=terrain)


def _space_tools(layout: Layout) -> Iterator[Tool]:
    group = "Special spaces"
    for index, space in enumerate(layout.spaces):
        name = space.name or "Unnamed"
        if space.cells and sum(other.name == name for other in layout.spaces) > 1:
            name += f" {space.cells[0]}"
        yield tool_for(layout, Use.CROWD, name, ("spaces", index, "cells"), role="marker", group=group)
        if isinstance(space.to, Cell):
            yield tool_for(layout, Use.TARGET, f"Where {name} leads", ("spaces", index, "to"), group=group)
