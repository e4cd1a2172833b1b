"""A moment in a game of Frog Rush, between two turns."""

from dataclasses import dataclass

from boardgen.core.board import Cell


@dataclass(frozen=True)
class Position:
    frogs: tuple[tuple[Cell, ...], ...]
    """Each family's frogs on the board, by seat."""
    stork: Cell
    eaten: tuple[int, ...] = ()
    """How many each family has lost. The engine works it out: a frog that is not on the board is eaten."""
    player: int = 0
