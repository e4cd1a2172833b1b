"""The keys that every game shares."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import PrivateAttr

from boardgen.config.document import Source
from boardgen.config.files import NamedFile, file_schema, read_path
from boardgen.config.section import KeyPath, Review, Section, defaults, value_at, values_in
from boardgen.config.sections.board import BoardSection as BoardSection
from boardgen.config.sections.board import Space
from boardgen.config.sections.lego import Lego
from boardgen.config.sections.players import Player, StockSeats, seated
from boardgen.config.sections.printing import Grid, KitOptions, Printer
from boardgen.config.sections.theme import Palette, ThemeOptions
from boardgen.config.values import Reader, choice, list_of, read_choice, scalar, shown, text, whole
from boardgen.core.board import Cell
from boardgen.core.errors import BadValueError

FORMAT = 1
MAX_PLAYERS = 4
LANGUAGES = ("en", "de", "fr", "es")

Title = Annotated[str, text(80)]
Age = Annotated[int, whole(3, 99)]
Count = Annotated[int, whole(0, 500)]
PLAYER_LIST = list_of("players", 2, MAX_PLAYERS)
UNPLACED = Cell(-1, -1)
"""Stands for a cell that was not given, until the layout is resolved."""

_LANGUAGE_NAMES = {
    "English": "en", "German": "de", "Deutsch": "de", "French": "fr", "Français": "fr",
    "Spanish": "es", "Español": "es",
}  # fmt: skip
_LANGUAGE_SCHEMA = file_schema(".yaml", ".yml") | {"examples": list(LANGUAGES)}


def _read_language(value: object) -> str:
    given = scalar(value)
    code = given[:2] if given[2:3] in ("-", "_") and len(given) == len("en-GB") else given
    with suppress(BadValueError):
        return read_choice(code, LANGUAGES, _LANGUAGE_NAMES)
    try:
        return read_path(given)
    except BadValueError as error:
        cause = f"{shown(given)} is not a bundled language, and {error.cause}"
        raise BadValueError(cause, f"Use {', '.join(LANGUAGES)}, or a translation. {error.fix}") from None


# A key that is not listed here counts as play, so a new rule can never be overlooked.
_LOOKS = {
    "format", "title", "house_rules", "grid", "printer", "kit", "palette", "supply", "lego", "paper",
    "language", "theme", "age", "credit",
}  # fmt: skip
_LOOKS_OF_AN_ITEM = {"name", "colour", "art", "form", "text"}


class Rules(Section):
    max_turns: Annotated[int, whole(1, 10_000)] = 1000
    """A simulated game stops after this many turns, with no winner."""


class Supply(Section):
    """A count for each face of piece."""


class NamedRole(NamedTuple):
    """A role that a config brings, and no theme knows."""

    noun: str
    art: str | None
    key: KeyPath
    """Where its art is given."""
    seats: tuple[int, ...] = ()
    """Who starts with it, if it is a kind of piece."""


class Layout(Section):
    """A whole config, read and checked, with every default filled in. Each game adds its own keys."""

    STOCK_PLAYERS: ClassVar[StockSeats] = ((None, "Red"), (None, "Blue"), (None, "Yellow"), (None, "Green"))
    """For a game that the theme does not know."""
    BOARD_KEYS: ClassVar[tuple[str, ...]] = ("board",)
    """While one of these has a fault, what seems to contradict the board may not, and is not reported."""

    format: Annotated[int, whole(1, FORMAT)] = FORMAT
    """The version of the config format."""
    game: str
    """Which game this is."""
    title: Title
    """The name on the sheets."""
    board: BoardSection
    players: tuple[Player, ...]
    rules: Rules = defaults()
    spaces: Annotated[tuple[Space, ...], list_of("kinds of special space", 0, 0)] = ()
    """This game has no special spaces."""
    house_rules: Annotated[tuple[Annotated[str, text(50_000)], ...], list_of("house rules", 0, 200)] = ()
    """Notes for the rules sheet, which says that they were not playtested."""
    age: Age | None = None
    """The youngest age that it suits, for the listing."""
    credit: Annotated[str, text(200)] | None = None
    """Who invented the game, for the rules sheet and the listing."""
    grid: Grid = defaults()
    """The printed grid, and the gaps between parts."""
    printer: Printer = defaults()
    """A preset's name, or these keys."""
    kit: KitOptions = defaults()
    """What the printed kit has: `standard`, `lean`, or these keys."""
    theme: ThemeOptions = defaults()
    """The pictures, words and colours: a theme's name or folder, or these keys."""
    palette: Palette = defaults()
    """A colour for each role: a known name or a hex code."""
    supply: Supply = defaults()
    lego: Lego = defaults()
    """The LEGO model."""
    paper: Annotated[Literal["a4", "letter"], choice("a4", "letter", aliases={"US Letter": "letter"})] = "a4"
    """The size of the sheets."""
    language: Annotated[str, Reader(_read_language, _LANGUAGE_SCHEMA)] = "en"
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

    @property
    def together(self) -> bool:
        """Whether all the players win or lose as one."""
        return False

    @property
    def files(self) -> dict[KeyPath, NamedFile]:
        """The files and folders that it names, by their keys."""
        return {path: value for path, value in values_in(self) if isinstance(value, NamedFile)}

    def named_roles(self) -> dict[str, NamedRole]:
        """By role. A player's own `art` replaces the first that they start with."""
        return {}

    def own_words(self) -> dict[str, Sequence[str]]:
        """The maker's free texts, by what a message calls them."""
        return {"house rules": self.house_rules}

    def to_data(self, file_as: Callable[[NamedFile], str] | None = None, *, implied: bool = False) -> dict[str, Any]:
        """Plain data that reads back as an equal layout. A file is its absolute path, or what `file_as` makes of it.

        Values that only follow from others, such as a printer's bed, are left out unless `implied` is true.
        """
        data = self.model_dump(mode="json", by_alias=True, context={"implied": implied})
        if file_as:
            for path, file in self.files.items():
                value_at(data, path[:-1])[path[-1]] = file_as(file)
        return data

    def as_played(self) -> dict[str, Any]:
        """`to_data`, less all that only changes how it looks or is made."""
        data = {key: value for key, value in self.to_data().items() if key not in _LOOKS}
        for key in data.keys() & {"players", "spaces", "cards"}:
            data[key] = [_without_looks(item) for item in data[key]]
        for key in data.keys() & {"pieces", "tokens"}:
            data[key] = {name: _without_looks(item) for name, item in data[key].items()}
        return data | ({"clock": _without_looks(data["clock"])} if "clock" in data else {})

    def fingerprint(self) -> str:
        """Files count by their content."""
        return hashlib.sha256(json.dumps(self.to_data(NamedFile.digest), sort_keys=True).encode()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and self.to_data() == other.to_data()

    def __hash__(self) -> int:
        return hash(json.dumps(self.to_data(), sort_keys=True))

    def resolved(self, review: Review) -> Self:
        """Fill in the defaults that follow from other keys, and tell `review` of contradictions."""
        title = None if self.given("title") else self.theme.title_of(self.game, self.language)
        seats = self.theme.seats_of(self.game, self.language) or self.STOCK_PLAYERS
        return self.model_copy(
            update={
                "title": title or self.title,
                "palette": self.theme.palette_under(self.palette),
                "grid": self.grid.resolved(review),
                "printer": self.printer.resolved(review),
                "kit": self.kit.with_implied(),
                "players": seated(self.players, seats, self.language, review),
            }
        )

    def with_board_resolved(self, review: Review) -> Self:
        """The same for the board and what stands on it."""
        raise NotImplementedError

    def with_origin(self, name: str, source: Source, notes: Sequence[str]) -> Self:
        layout = self.model_copy()
        layout._name, layout._source, layout._notes = name, source, tuple(notes)
        return layout


def _without_looks(item: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in item.items() if key not in _LOOKS_OF_AN_ITEM}
