"""A game's declared tools, made particular to one layout: a Start for each player, a brush for each bank."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from boardgen.config.keys import key_name, value_at
from boardgen.config.model import UNPLACED, Layout
from boardgen.config.section import KeyPath
from boardgen.config.values import spelling
from boardgen.core.board import Cell
from boardgen.core.table import Kind
from boardgen.games import game_of
from boardgen.games.editing import Brush, Marker, Regions

_SPECIAL_SPACES = Marker(("cells",), "{name}", Kind.MARKER, within="spaces", many=True)
_DESTINATION = Marker(("to",), "Where {name} leads", Kind.MARKER, within="spaces")


@dataclass(frozen=True)
class Tool:
    id: str
    label: str
    declared: Brush | Marker | Regions
    key: KeyPath = ()
    cells: tuple[Cell, ...] = ()
    """What the key holds now."""
    index: int | None = None
    """Which player or kind of special space it is for."""


def tools_of(layout: Layout, fill: Callable[[str], str] = str) -> list[Tool]:
    """`fill` puts the theme's nouns into a label."""
    editor = game_of(layout).editor()
    tools = [
        Tool(brush.name, fill(f"[{brush.name.capitalize()}]") if brush.terrain else "Hole", brush)
        for brush in editor.brushes
    ]
    markers = [replace(marker, label=fill(marker.label)) for marker in editor.markers]
    for seat in (*range(len(layout.players)), None):
        tools += [_marker(layout, marker, seat) for marker in markers if bool(marker.within) == (seat is not None)]
    for index, space in enumerate(layout.spaces):
        own = (_SPECIAL_SPACES, _DESTINATION) if isinstance(space.to, Cell) else (_SPECIAL_SPACES,)
        tools += [_marker(layout, marker, index) for marker in own]
    return [*tools, *_regions(layout, editor.regions, fill)] if editor.regions else tools


def unused_name(noun: str, names: list[str]) -> str:
    offers = (f"{noun} {number}" for number in itertools.count(len(names) + 1))
    return next(offer for offer in offers if spelling(offer) not in map(spelling, names))


def _marker(layout: Layout, marker: Marker, index: int | None) -> Tool:
    owner = (marker.within, index) if marker.within and index is not None else ()
    key, name = (*owner, *marker.key), value_at(layout, (*owner, "name"))
    value = value_at(layout, key)
    cells = tuple(cell for cell in (value if marker.many else (value,)) if cell != UNPLACED)
    return Tool(key_name(key), marker.label.format(name=name or "Unnamed"), marker, key, cells, index)


def _regions(layout: Layout, regions: Regions, fill: Callable[[str], str]) -> Iterator[Tool]:
    named = value_at(layout, regions.key)
    for name, cells in named.items():
        key = (*regions.key, name)
        yield Tool(key_name(key), name, regions, key, cells)
    if len(named) < regions.most:
        # It already has the id that it will have once painted, so a stroke carries on.
        key = (*regions.key, unused_name(regions.noun, list(named)))
        yield Tool(key_name(key), fill(f"New [{regions.noun}]"), regions, key)
