"""The keys that every game shares."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, PrivateAttr

from boardgen.board import Board, Cell
from boardgen.colours import Colour
from boardgen.config.lego import Lego
from boardgen.config.printers import Printer
from boardgen.config.seating import StockSeats, seated
from boardgen.config.section import Review, Section
from boardgen.config.values import AnyColour, Listing, Switch, choice, millimetres, text, whole

FORMAT = 1
MAX_PLAYERS = 4
LANGUAGES = ("en", "de", "fr", "es")
_POCKET_WALL = 2.6  # walls never scale with pitch

Syntax = Literal["yaml", "toml", "json"]
Title = Annotated[str, text(80)]
Count = Annotated[int, whole(0, 500)]
PLAYER_LIST = Listing("players", 2, MAX_PLAYERS)
UNPLACED = Cell(-1, -1)
"""Stands for a cell that was not given, until the layout is resolved."""


@dataclass(frozen=True)
class Source:
    """The text that a layout was read from."""

    text: str = ""
    syntax: Syntax = "yaml"
    folder: Path | None = None
    """Where a translation's path starts from; None if the text may name no file."""


class Player(Section):
    name: Annotated[str, text(40)] = Field(default_factory=str)
    """Shown on the sheets and the tray."""
    colour: AnyColour = Field(default_factory=lambda: Colour.parse("White"))
    """A known name or a hex code."""


class BoardSection(Section):
    map: Board


class Rules(Section):
    max_turns: Annotated[int, whole(1, 10_000)] = 1000
    """A simulated game stops after this many turns, with no winner."""


class Grid(Section):
    pitch: Annotated[float, millimetres(20, 60)] = 25.0
    """The distance between the middles of two spaces, in mm."""
    pocket: Annotated[float, millimetres(10, 60)] = Field(default_factory=float)
    """A pocket's width in mm. By default, the pitch less 2.6."""
    depth: Annotated[float, millimetres(0, 10)] = 2.0
    """A pocket's depth in mm; 0 is a flat grid."""
    clearance: Annotated[float, millimetres(0, 1)] = 0.2
    """The gap on each side between mating parts, in mm. It never scales with the pitch."""
    joint_clearance: Annotated[float, millimetres(0, 1)] = Field(default_factory=float)
    """The gap in the joints, in mm. By default, the clearance."""
    owned: Switch = False
    """True if you have a grid already: no grid or borders are made, and the trays stand alone."""

    def implied(self) -> dict[str, Any]:
        return {"pocket": round(self.pitch - _POCKET_WALL, 4), "joint_clearance": self.clearance}

    def resolved(self, review: Review) -> Self:
        if self.pocket > self.pitch:
            review.refuse(
                ("grid", "pocket"),
                f"a pocket of {self.pocket:g} mm is wider than the pitch of {self.pitch:g} mm",
                "Narrow the pocket, or raise grid.pitch.",
            )
        return self.with_implied()


class Palette(Section):
    pond: AnyColour = Colour.parse("Cyan")
    """The grid."""
    border: AnyColour = Colour.parse("Mistletoe Green")
    """The borders round the pond."""
    reed: AnyColour = Colour.parse("Mistletoe Green")
    """Reeds and lily pads."""
    light: AnyColour = Colour.parse("White")
    """What shows through every engraving."""
    tile: AnyColour = Colour.parse("Turquoise")
    """Trail tiles."""
    leap: AnyColour = Colour.parse("Red")
    """Leap Targets."""
    log: AnyColour = Colour.parse("Brown")
    """Logs."""
    flower: AnyColour = Colour.parse("Pink")
    """Flowers."""
    spinner: AnyColour = Colour.parse("Mistletoe Green")
    """The spinner's lily pad."""
    pointer: AnyColour = Colour.parse("Red")
    """The spinner's pointer."""
    tray: AnyColour = Colour.parse("Mistletoe Green")
    """Trays that stand alone."""
    stork: AnyColour = Colour.parse("White")
    """The stork."""
    die: AnyColour = Colour.parse("White")
    """The die."""
    shore: AnyColour = Colour.parse("Tan")
    """Shore where no one family scores."""
    rock: AnyColour = Colour.parse("Grey")
    """Rocks where no one family scores."""
    bench: AnyColour = Colour.parse("Brown")
    """Benches where no one family scores."""


class Supply(Section):
    frog: Count | None = None
    """Frogs for each player."""


class Layout(Section):
    """A whole config, read and checked, with every default filled in. Each game adds its own keys."""

    STOCK_PLAYERS: ClassVar[StockSeats]

    format: Annotated[int, whole(1, FORMAT)] = FORMAT
    """The version of the config format."""
    game: str
    title: Title
    board: BoardSection
    players: tuple[Player, ...]
    rules: Rules
    house_rules: Annotated[tuple[Annotated[str, text(50_000)], ...], Listing("house rules", 0, 200)] = ()
    """Notes for the rules sheet, which says that they were not playtested."""
    grid: Grid = Field(default_factory=Grid)
    """The printed grid, and the gaps between parts."""
    printer: Printer = Field(default_factory=Printer)
    """A preset's name, or these keys."""
    palette: Palette = Field(default_factory=Palette)
    """A colour for each role: a known name or a hex code."""
    supply: Supply
    lego: Lego = Field(default_factory=Lego)
    """The LEGO model."""
    paper: Annotated[Literal["a4", "letter"], choice("a4", "letter", aliases={"US Letter": "letter"})] = "a4"
    """The size of the sheets."""
    language: Annotated[str, text(1000)] = "en"
    """en, de, fr, es, or the path of your own translation."""

    _name: str = PrivateAttr("config")
    _notes: tuple[str, ...] = PrivateAttr(())
    _source: Source = PrivateAttr(Source())

    @property
    def name(self) -> str:
        """The config's file name, without its suffix."""
        return self._name

    @property
    def notes(self) -> tuple[str, ...]:
        """Choices that were made for the maker, such as where the Starts are."""
        return self._notes

    @property
    def source(self) -> Source:
        return self._source

    def to_data(self) -> dict[str, Any]:
        """Plain data that reads back as an equal layout."""
        return self.model_dump(mode="json", by_alias=True)

    def to_data_like(self, written: Mapping[str, Any]) -> dict[str, Any]:
        """`to_data`, but where a thing can be said in two ways, in the way that this config says it."""
        return self.to_data()

    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(self.to_data(), sort_keys=True).encode()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and self.to_data() == other.to_data()

    def __hash__(self) -> int:
        return hash(self.fingerprint())

    def resolved(self, review: Review) -> Self:
        """Fill in the defaults that follow from other keys, and tell `review` of contradictions."""
        return self.model_copy(
            update={
                "grid": self.grid.resolved(review),
                "printer": self.printer.resolved(review),
                "players": seated(self.players, self.STOCK_PLAYERS, self.language, review),
            }
        )

    def with_board_resolved(self, review: Review) -> Self:
        """The same for the board and what stands on it."""
        raise NotImplementedError

    def with_origin(self, name: str, source: Source, notes: Sequence[str]) -> Self:
        layout = self.model_copy()
        layout._name, layout._source, layout._notes = name, source, tuple(notes)
        return layout
