"""What a game puts on the table, as plain data. Games say what; each medium says how."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from boardgen.core.board import Board, Cell, Direction
from boardgen.core.colours import Colour
from boardgen.core.theme import Theme

Usage = Mapping[str, int]
"""How many of each loose piece a game needs, by `Piece.face`, as found by casual play."""


class Kind(StrEnum):
    TRAIL = "trail"  # faces: straight, turn, any, left, right, leap
    START = "start"
    HOME = "home"
    GROUND = "ground"  # faces: shore, rock, bench
    MARKER = "marker"  # a special space; faces: marker-1, or marker-1-to-e3 where it leads somewhere
    LOG = "log"
    FLOWER = "flower"
    FROG = "frog"
    STORK = "stork"
    SPINNER = "spinner"
    DIE = "die"


TILE_KINDS = frozenset({Kind.TRAIL, Kind.START, Kind.HOME, Kind.GROUND, Kind.MARKER})
CUBE_FACES = 6


@dataclass(frozen=True)
class Side:
    """One equally likely result of a spinner or die."""

    label: str
    """As in the config and in records: `turn+flower`, `3`, `stork`."""
    icon: str
    """A trail tile's face, `number`, `leapfrog` or `stork`."""
    arrows: tuple[Direction, ...] = ()
    pips: int = 0
    flower: bool = False


@dataclass(frozen=True)
class Special:
    """A kind of special space, and what it does to a frog whose own move ends there."""

    name: str
    cells: tuple[Cell, ...]
    leads: tuple[tuple[Cell, Cell], ...] = ()
    """Each cell with the one that it carries a frog to; empty if it carries nobody."""
    twin: bool = False
    """Whether its two cells lead to each other."""
    turn: Literal["again", "miss"] | None = None
    flowers: int = 0
    safe: bool = False
    art: str | None = None


@dataclass(frozen=True)
class Piece:
    """One design of piece. Equal pieces are interchangeable."""

    kind: Kind
    face: str
    """Which design of its kind; the kind's own name where there is only one."""
    colour: Colour
    seat: int | None = None
    """Whose it is. Each seat has its own emblem and headgear, so that colour is never the only sign."""
    arrows: tuple[Direction, ...] = ()
    """A tile's exits while it faces north, so that a frog entered it over its south edge."""
    pips: int = 0
    sides: tuple[Side, ...] = ()
    """A spinner's sectors, clockwise, or a die's faces. There are 1 to 24."""
    special: Special | None = None
    """What a marker marks."""
    leads_to: Cell | None = None
    """Where a marker carries a frog. Markers that lead to different cells are different pieces."""

    @property
    def name(self) -> str:
        """Unique on a table, and safe in a file name."""
        return self.face if self.seat is None else f"{self.face}-{self.seat + 1}"

    @property
    def is_cube(self) -> bool:
        """A die whose faces cannot be shared equally among six has to be spun or drawn instead."""
        return self.kind is Kind.DIE and CUBE_FACES % len(self.sides) == 0


@dataclass(frozen=True)
class Placement:
    """A piece on a space. Placements on one space stack in their order."""

    piece: Piece
    cell: Cell
    facing: Direction = Direction.NORTH
    flipped: bool = False


@dataclass(frozen=True)
class Seat:
    name: str
    colour: Colour
    side: Direction
    """The edge of the board that this player starts from."""


@dataclass(frozen=True)
class Tray:
    """A place beside the board for pieces that are won or lost."""

    holds: Kind
    capacity: int
    seat: int | None = None
    """Its owner, whose name it carries. A shared tray carries a picture of what it holds."""
    filled: int = 0
    """How many it holds at set-up."""


@dataclass(frozen=True)
class Table:
    title: str
    board: Board
    seats: tuple[Seat, ...]
    stock: Mapping[Piece, int]
    """Every piece in the box, placed ones included."""
    placements: tuple[Placement, ...]
    trays: tuple[Tray, ...]
    palette: Mapping[str, Colour]
    """A colour for every role of the config's `palette`."""
    theme: Theme
    coverage: float | None = None
    """The share of casual games in which no loose piece runs out; None where none are laid, or none were played."""

    def pieces(self, *kinds: Kind) -> list[Piece]:
        return [piece for piece in self.stock if piece.kind in kinds]

    @property
    def specials(self) -> list[Special]:
        """The kinds of special space, in the config's order."""
        return list(dict.fromkeys(piece.special for piece in self.stock if piece.special))

    def piece(self, face: str, seat: int | None = None) -> Piece:
        return next(piece for piece in self.stock if piece.face == face and piece.seat == seat)

    def with_placements(self, *placements: Placement) -> "Table":
        return replace(self, placements=placements)


@dataclass(frozen=True)
class Arrow:
    """A move, through every space stood on."""

    path: tuple[Cell, ...]
    airborne: bool = False
    label: str = ""


class Mark(StrEnum):
    CHOICE = "choice"
    BLOCKED = "blocked"
    FOCUS = "focus"


@dataclass(frozen=True)
class Highlight:
    cell: Cell
    mark: Mark = Mark.CHOICE
    label: str = ""


@dataclass(frozen=True)
class Scene:
    """A table with arrows and highlights on it."""

    table: Table
    arrows: tuple[Arrow, ...] = ()
    highlights: tuple[Highlight, ...] = ()
    window: tuple[Cell, Cell] | None = None
    """The bottom left and top right cells to show; None for the whole board."""
    heat: Mapping[Cell, float] = field(default_factory=dict)
    """From 0 to 1."""
