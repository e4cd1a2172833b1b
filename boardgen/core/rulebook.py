"""What a game has to tell its players, in no language and no medium: phrase keys, pieces and Scenes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, TypeAlias

from boardgen.core.board import Cell
from boardgen.core.table import Piece, Scene, Side, Table, Zone

_MOST_CELLS_LISTED = 12


@dataclass(frozen=True)
class Phrase:
    """A key in the language files, and the values for its gaps. A value named `count` picks the plural form."""

    key: str
    values: Mapping[str, "Value"] = field(default_factory=dict)


@dataclass(frozen=True)
class Listing:
    """Values joined by `and` or `or` as the language does it (A, B and C), or by a sign."""

    items: tuple["Value", ...]
    joiner: Literal["and", "or", ", ", " + ", " = ", " "] = "and"


@dataclass(frozen=True)
class Name:
    """A player's name. Where no font can show any of it, the seat's number stands in."""

    text: str
    seat: int


Value: TypeAlias = str | int | float | Cell | Phrase | Listing | Name


def say(key: str, /, **values: Value) -> Phrase:
    return Phrase(key, values)


def name_of(table: Table, seat: int) -> Name:
    return Name(table.seats[seat].name, seat)


def list_cells(cells: Iterable[Cell]) -> Value:
    """Cells with each run of three or more shortened to `D3–H3`. Too many to read are left to the picture."""
    ordered = sorted(set(cells))
    names = min(_runs(ordered, along=1), _runs(sorted(ordered, key=lambda cell: cell.row), along=0), key=len)
    return Listing(tuple(names)) if len(names) <= _MOST_CELLS_LISTED else say("marked-spaces")


def _runs(cells: list[Cell], along: int) -> list[str]:
    names = []
    for _, numbered in groupby(enumerate(cells), key=lambda each: (each[1][1 - along], each[1][along] - each[0])):
        run = [str(cell) for _, cell in numbered]
        names += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return names


@dataclass(frozen=True)
class Entry:
    """A picture with its words."""

    subject: Piece | Side | Zone
    text: Phrase
    behind: tuple[Piece, ...] = ()
    """The same piece in its other colours."""


@dataclass(frozen=True)
class Example:
    """A position that the engine has confirmed."""

    scene: Scene
    caption: Phrase
    chance: Side | None = None
    """What was spun or rolled."""


@dataclass(frozen=True)
class Diagram:
    """A whole board with its coordinates and a key."""

    scene: Scene
    key: tuple[Entry, ...]
    zones: tuple[Zone, ...] = ()


@dataclass(frozen=True)
class Bullets:
    items: tuple[Phrase | Listing, ...]


@dataclass(frozen=True)
class Gallery:
    """Small pictures in rows, with a few words under each."""

    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Legend:
    """Small pictures in columns, with a sentence beside each."""

    entries: tuple[Entry, ...]
    columns: int = 1


@dataclass(frozen=True)
class Strip:
    """Examples side by side, like a comic strip."""

    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Beside:
    """A large picture with short blocks next to it. A Piece is shown in full, as a spinner is with its sectors."""

    picture: Diagram | Example | Piece
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Note:
    """A maker's own words, of any length."""

    text: str


Block: TypeAlias = Phrase | Listing | Bullets | Gallery | Legend | Strip | Beside | Note


@dataclass(frozen=True)
class Chapter:
    heading: Phrase
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Rulebook:
    table: Table
    goal: Phrase
    set_up: Diagram
    sections: tuple[Chapter, ...]
    credit: Phrase
    containers: tuple[str, ...] = ()
    """What the printed kit keeps its pieces in, as wordings: `box`, `trays`."""
