"""Moves and results, as people and records name them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from boardgen.core.board import Cell
from boardgen.core.errors import InputError
from boardgen.core.table import Arrow, Special

ENDINGS = ("home", "stranded", "timeout", "clock")


class IllegalMoveError(InputError):
    """A move, spin or roll that the rules do not allow now."""


@dataclass(frozen=True)
class Choice:
    """Something that the player may do now."""

    verb: str
    cells: tuple[Cell, ...] = ()
    """Those that its text names."""
    origin: Cell | None = None
    """Where the moving piece stands, if it is on the board."""
    airborne: bool = False
    cost: int = 0
    """In flowers."""
    code: int = field(default=0, repr=False, compare=False)
    """The engine's number for it."""
    piece: str = ""
    rule: int = 0
    """In a game of one's own: the kind of piece, and which of its moves this is."""

    @property
    def text(self) -> str:
        return f"{self.verb} {'-'.join(map(str, self.cells))}" if self.cells else self.verb

    @property
    def target(self) -> Cell | None:
        return self.cells[-1] if self.cells else None

    @property
    def path(self) -> tuple[Cell, ...]:
        """Every space stood on, the origin first."""
        if self.origin is None or not self.cells or self.cells[0] == self.origin:
            return self.cells
        return (self.origin, *self.cells)

    @property
    def arrow(self) -> Arrow | None:
        return Arrow(self.path, self.airborne) if len(self.path) > 1 else None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Effect:
    """What a special space did when a move ended on it, or what a card did to the piece on that cell."""

    space: Special
    cell: Cell
    points: int = 0
    """Really gained or lost: a player cannot lose more than they have."""
    carried_to: Cell | None = None
    turn: Literal["again", "miss"] | None = None
    """None too where it did not count: in an extra turn, before a later one, or when the game ended."""
    card: int | None = None

    @property
    def blocked(self) -> bool:
        """Whether the piece stayed because the space that this leads to was taken."""
        return bool(self.space.leads or self.space.forward) and self.carried_to is None

    @property
    def arrow(self) -> Arrow | None:
        return Arrow((self.cell, self.carried_to), airborne=True) if self.carried_to else None


@dataclass(frozen=True)
class Turn:
    player: int
    chance: str | None
    """The label of the sector or face, if there was a spin or roll."""
    moves: tuple[Choice, ...]
    effects: tuple[Effect, ...] = ()
    extra: bool = False
    """Whether it was an extra turn."""
    skipped: tuple[int, ...] = ()
    """The seats that missed their turns straight after it."""
    cards: tuple[int, ...] = ()
    """Those drawn, by their indices in the config."""

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        return arrows_of(self.moves, self.effects)

    def record(self) -> dict[str, object]:
        record = {"player": self.player, "chance": recorded_chance(self.chance), "moves": list(map(str, self.moves))}
        first, more = self.cards[:1], list(self.cards[1:])
        return record | ({"card": first[0]} if first else {}) | ({"more_cards": more} if more else {})


def arrows_of(moves: Iterable[Choice], effects: Iterable[Effect]) -> tuple[Arrow, ...]:
    """The moves, and where special spaces then carried the pieces."""
    return tuple(filter(None, [*(move.arrow for move in moves), *(effect.arrow for effect in effects)]))


@dataclass(frozen=True)
class Outcome:
    ending: str
    winners: tuple[int, ...]
    scores: tuple[int, ...]


def recorded_chance(label: str | None) -> str | int | None:
    """A record gives a number face as a number."""
    return int(label) if label is not None and label.isdigit() else label


def seats_in(bits: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(bits.bit_length()) if bits >> seat & 1)
