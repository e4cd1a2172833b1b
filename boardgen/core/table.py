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


class Form(StrEnum):
    """The shapes that every medium can make. What a piece stands for is its role, which is open."""

    FIGURE = "figure"  # stands on a space
    DISC = "disc"  # lies on a space, and may be turned over
    TILE = "tile"  # fills a space's pocket, and can be stood on
    MARKER = "marker"  # a tile that shows what a special space does
    BLOCK = "block"  # fills a space, so that nothing can stand there
    TOKEN = "token"  # is collected
    DIE = "die"
    SPINNER = "spinner"


CUBE_FACES = 6


@dataclass(frozen=True)
class Side:
    """One equally likely result of a spinner or die."""

    label: str
    """As in the config and in records: `turn+flower`, `3`, `stork`."""
    icon: str
    """`number` for its pips, `word` for its label, a tile's face for its arrows, or a role for that role's picture."""
    arrows: tuple[Direction, ...] = ()
    pips: int = 0
    token: str | None = None
    """The role of a token that it also shows."""


@dataclass(frozen=True)
class Special:
    """A kind of special space, and what it does to a piece whose own move ends there."""

    name: str
    cells: tuple[Cell, ...]
    leads: tuple[tuple[Cell, Cell], ...] = ()
    """Each cell with the one that it carries a piece to; empty if it carries nobody."""
    twin: bool = False
    """Whether its two cells lead to each other."""
    turn: Literal["again", "miss"] | None = None
    points: int = 0
    """Gained, or lost if negative. Where the table has one kind of token and no `most_points`, they are tokens."""
    safe: bool = False
    art: str | None = None
    forward: int = 0
    """Spaces along the track; backwards if negative."""
    clock: int = 0
    """Ticks; backwards if negative."""
    draw: bool = False

    @property
    def has_effect(self) -> bool:
        return bool(self.leads or self.turn or self.points or self.safe or self.forward or self.clock or self.draw)


@dataclass(frozen=True)
class Piece:
    """One design of piece. Equal pieces are interchangeable."""

    form: Form
    role: str
    """What it stands for, such as `frog` or `token:egg`. The theme has a picture and a name for it."""
    colour: Colour
    seat: int | None = None
    """Whose it is. Each seat has its own emblem and headgear, so that colour is never the only sign."""
    arrows: tuple[Direction, ...] = ()
    """A tile's exits while it faces north, so that a figure entered it over its south edge."""
    pips: int = 0
    """What a tile or a token is worth."""
    sides: tuple[Side, ...] = ()
    """A spinner's sectors, clockwise, or a die's faces. There are 1 to 24."""
    special: Special | None = None
    """What a marker marks."""
    leads_to: Cell | None = None
    """Where a marker carries a piece. Markers that lead to different cells are different pieces."""
    design: str = ""
    """Which of its role's designs, or a name for its files where the role is a maker's word."""
    back: "Piece | None" = None
    """What it is when turned over: a rival's disc, or its own crowned self."""
    prize: str | None = None
    """The role of the token that a block shows on top until it is turned over."""

    @property
    def face(self) -> str:
        return self.design or self.role

    @property
    def name(self) -> str:
        """Unique on a table, and safe in a file name."""
        return self.face if self.seat is None else f"{self.face}-{self.seat + 1}"

    @property
    def is_cube(self) -> bool:
        """A die whose faces cannot be shared equally among six has to be spun or drawn instead."""
        return self.form is Form.DIE and CUBE_FACES % len(self.sides) == 0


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

    holds: str
    """A role."""
    capacity: int
    seat: int | None = None
    """Its owner, whose name it carries. A shared tray carries a picture of what it holds."""
    filled: int = 0
    """How many it holds at set-up."""


@dataclass(frozen=True)
class Track:
    """Spaces in the order that some players' pieces pass them."""

    cells: tuple[Cell, ...]
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Zone:
    """Spaces that belong to some players, drawn with a line round them and those players' emblems."""

    cells: frozenset[Cell]
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Card:
    text: str
    """The maker's own words."""
    count: int
    effects: Special
    """It has no name and no cells."""
    leads_to: Cell | None = None


@dataclass(frozen=True)
class Clock:
    """A row of ticks with a marker. Its picture is that of the role `clock`."""

    name: str
    ticks: int
    ticked: int = 0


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
    tracks: tuple[Track, ...] = ()
    goals: tuple[Zone, ...] = ()
    """Tracks and goals are no pieces: each medium marks them by its own means."""
    cards: tuple[Card, ...] = ()
    clock: Clock | None = None
    most_points: int = 0
    """How far a score track has to count; 0 where nothing is scored, or the tokens are the score."""

    def pieces(self, *forms: Form) -> list[Piece]:
        return [piece for piece in self.stock if piece.form in forms]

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
