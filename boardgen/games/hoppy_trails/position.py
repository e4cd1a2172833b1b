"""A moment in a game of Hoppy Trails, between two turns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from boardgen.core.board import Cell, Direction


class Tile(NamedTuple):
    face: str
    """`straight`, `turn`, `any`, `left`, `right` or `leap`."""
    facing: Direction = Direction.NORTH
    """The way that the frog was going when it arrived."""


@dataclass(frozen=True)
class Position:
    frogs: tuple[Cell, ...]
    """By seat. A frog's arrows are those of the tile under it, or all four where `tiles` has none."""
    flowers: tuple[int, ...]
    tiles: Mapping[Cell, Tile] = field(default_factory=dict)
    turned_logs: frozenset[Cell] = frozenset()
    player: int = 0
