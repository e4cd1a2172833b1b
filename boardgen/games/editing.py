"""What can be painted and dragged on a game's board, and which config key each changes.

Each game's `editing.py` has an `EDITOR`. The studio's server knows nothing else about the game's keys.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from boardgen.config.keys import key_name, value_at
from boardgen.config.model import UNPLACED, Layout
from boardgen.config.section import KeyPath
from boardgen.config.values import spelling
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
class Brush:
    name: str
    """Also the role of the piece that it paints, if there is one."""
    terrain: Terrain | None
    noun: str
    movable: bool = False
    """Whether it can also be dragged, leaving a plain space behind."""


HOLES = Brush("hole", None, "hole")


@dataclass(frozen=True)
class Regions:
    """A mapping from names to lists of cells."""

    key: KeyPath
    noun: str
    most: int
    named_by: tuple[str, ...] = ()
    """The keys of a player that name one."""


@dataclass(frozen=True)
class Shorthand:
    """Keys that may stand in place of `board.map`. A config that has no map is kept in this form."""

    size: KeyPath
    lists: Mapping[Terrain | None, KeyPath]


@dataclass(frozen=True)
class Outcomes:
    """The list of a spinner's or a die's equally likely results."""

    key: str
    noun: str
    most: int


@dataclass(frozen=True)
class Editor:
    brushes: tuple[Brush, ...]
    pieces: Callable[[Any, Fill], Iterable[Tool]]
    """The tools for what a layout has on its board, apart from special spaces and regions."""
    chance: Outcomes | None = None
    regions: Regions | None = None
    shorthand: Shorthand | None = None
    new_player: Callable[[Any], dict[str, Any]] = lambda layout: {}
    """The keys that one more player needs, where their defaults would clash."""
    drawable: Callable[[Any], Any] = lambda layout: layout
    """From a layout with faults, one that the game's `table` can set. What is missing stands off the board."""

    def tools(self, layout: Layout, fill: Fill = str) -> list[Tool]:
        brushes = [_brush_tool(brush, layout, fill) for brush in self.brushes]
        regions = _region_tools(layout, self.regions, fill) if self.regions else ()
        return [*brushes, *self.pieces(layout, fill), *_space_tools(layout), *regions]


def tool_for(layout: Layout, use: Use, label: str, key: KeyPath, **details: Any) -> Tool:
    """With the cells that its key has now."""
    value = value_at(layout, key) or ()
    cells = (value,) if isinstance(value, Cell) else value
    return Tool(use, label, key, tuple(cell for cell in cells if cell != UNPLACED), **details)


def _brush_tool(brush: Brush, layout: Layout, fill: Fill) -> Tool:
    noun = fill(brush.noun)
    cells = layout.board.map.cells_of(brush.terrain) if brush.movable and brush.terrain else ()
    label = noun[:1].upper() + noun[1:]
    return Tool(Use.BRUSH, label, (brush.name,), cells, brush.name, group="Paint", terrain=brush.terrain)


def _space_tools(layout: Layout) -> Iterator[Tool]:
    group = "Special spaces"
    for index, space in enumerate(layout.spaces):
        name = space.name or "Unnamed"
        if space.cells and sum(other.name == name for other in layout.spaces) > 1:
            name += f" {space.cells[0]}"
        yield tool_for(layout, Use.CROWD, name, ("spaces", index, "cells"), role="marker", group=group)
        if isinstance(space.to, Cell):
            yield tool_for(layout, Use.TARGET, f"Where {name} leads", ("spaces", index, "to"), group=group)


def _region_tools(layout: Layout, regions: Regions, fill: Fill) -> Iterator[Tool]:
    names, group = list(value_at(layout, regions.key)), fill(f"[{regions.noun}s]")
    for name in names:
        yield tool_for(layout, Use.REGION, name, (*regions.key, name), group=group)
    if len(names) < regions.most:
        # It already has the id that it will have once painted, so a stroke carries on.
        offers = (f"{regions.noun} {number}" for number in itertools.count(len(names) + 1))
        key = (*regions.key, next(offer for offer in offers if spelling(offer) not in map(spelling, names)))
        yield Tool(Use.REGION, fill(f"New [{regions.noun}]"), key, group=group)
