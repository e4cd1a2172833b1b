"""What a game has to tell its players, in no language and no medium: phrase keys, pieces and Scenes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Literal, TypeAlias

from boardgen.core.board import Cell, name_runs
from boardgen.core.table import Card, Piece, Scene, Side, Special, Table, Zone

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


Words: TypeAlias = Phrase | Listing
Value: TypeAlias = str | int | float | Cell | Words | Name


def say(key: str, /, **values: Value) -> Phrase:
    return Phrase(key, values)


def sentences(*parts: Value) -> Listing:
    return Listing(parts, " ")


def name_of(table: Table, seat: int) -> Name:
    return Name(table.seats[seat].name, seat)


def list_cells(cells: Iterable[Cell]) -> Value:
    """Cells with each run of three or more shortened to `D3–H3`. Too many to read are left to the picture."""
    ordered = sorted(set(cells))
    up_columns, along_rows = name_runs(ordered), name_runs(sorted(ordered, key=lambda cell: cell.row))
    names = [name.replace(":", "–") for name in min(up_columns, along_rows, key=len)]
    return Listing(tuple(names)) if len(names) <= _MOST_CELLS_LISTED else say("marked-spaces")


def special_designs(table: Table) -> dict[Piece, Special]:
    """The special spaces that look and work alike, merged into one, by one of their markers.

    They may lead to different cells, so long as all lead on along the track, or all back.
    """
    order = {cell: place for track in table.tracks for place, cell in enumerate(track.cells)}
    alike: dict[object, dict[Special, Piece]] = {}
    for marker in table.stock:
        if special := marker.special:
            leads_on = [special.twin or order.get(end, 0) > order.get(start, 0) for start, end in special.leads[:1]]
            design = (replace(special, name="", cells=(), leads=()), marker.colour, *leads_on)
            alike.setdefault(design, {}).setdefault(special, marker)
    merged = {}
    for markers in alike.values():
        first = next(iter(markers))
        names = [special.name for special in markers]
        stems = {name.rstrip("0123456789 ") for name in names}
        if len(stems) == 1 and len(set(names)) > 1:
            names = [stems.pop() or ", ".join(names)]  # Ladder 1, Ladder 2 and so on
        cells = tuple(cell for special in markers for cell in special.cells)
        leads = tuple(lead for special in markers for lead in special.leads)
        merged[markers[first]] = replace(first, name=", ".join(dict.fromkeys(names)), cells=cells, leads=leads)
    return merged


Sign = Enum("Sign", "WIN LOSE FINISH POINT CLOCK DRAW AGAIN MISS SAFE TO FORWARD BACK")
Picture: TypeAlias = Piece | Side | Zone | Scene | Sign | str
"""A string is a numeral or a symbol, such as `+2`, and never a word."""


@dataclass(frozen=True)
class Entry:
    """A picture with its words."""

    subject: Picture
    text: Words
    behind: tuple[Piece, ...] = ()
    """The same piece in its other colours."""


@dataclass(frozen=True)
class Example:
    """A position that the engine has confirmed."""

    scene: Scene
    caption: Words
    chance: Side | None = None
    """What was spun or rolled."""
    after: Scene | None = None
    """The position that the move leaves."""


@dataclass(frozen=True)
class Diagram:
    """A whole board with its coordinates and a key."""

    scene: Scene
    key: tuple[Entry, ...]


@dataclass(frozen=True)
class Bullets:
    items: tuple[Words, ...]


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


Block: TypeAlias = Words | Bullets | Gallery | Legend | Strip | Beside | str
"""A string is a maker's own note, of any length."""


@dataclass(frozen=True)
class Chapter:
    heading: Phrase
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Panel:
    """A rule with no words: what happens, then an arrow and what comes of it, if anything."""

    cause: tuple[Picture, ...]
    result: tuple[Picture, ...] = ()


@dataclass(frozen=True)
class CardFace:
    """A card as it is printed: the maker's words, and what it does in pictures and in sentences."""

    card: Card
    signs: tuple[Picture, ...]
    effects: Listing


@dataclass(frozen=True)
class Rulebook:
    table: Table
    goal: Words
    set_up: Diagram
    sections: tuple[Chapter, ...]
    credit: Phrase | str
    wordings: tuple[str, ...] = ()
    """The variants of phrases that the printed kit needs: `spinner`, `box`, `trays`."""
    turn_card: tuple[tuple[Panel, ...], ...] = ()
    """The steps of a turn and then the game's end, each with a panel for everything that can happen in it."""
    cards: tuple[CardFace, ...] = ()
