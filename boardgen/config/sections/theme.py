"""The `theme` keys, and a theme's own `theme.yaml`: the colours, titles and names that a config may leave out."""

import functools
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from boardgen.config.files import NamedFile, a_file, file_schema, read_path
from boardgen.config.reading import read_file
from boardgen.config.section import Section, defaults, key_name
from boardgen.config.values import AnyColour, Reader, choice, list_of, read_choice, scalar, shown, suggest, text
from boardgen.core.colours import Colour
from boardgen.core.errors import BadValueError, ConfigError, Fault
from boardgen.core.theme import FONT_SUFFIXES, MESH_SUFFIXES, PICTURE_SUFFIXES, STOCK_THEME
from boardgen.runtime.resources import bundled

THEME_FILE = "theme.yaml"
_LONGEST_NAME = 40


class Palette(Section):
    pond: AnyColour = Colour.parse("Cyan")
    """The grid."""
    border: AnyColour = Colour.parse("Mistletoe Green")
    """The borders round the pond."""
    reed: AnyColour = Colour.parse("Mistletoe Green")
    """Reeds and lily pads."""
    light: AnyColour = Colour.parse("White")
    """What shows through every engraving."""
    dark: AnyColour = Field(default_factory=lambda: Colour.parse("White"))
    """What shows through the engraving of a part that is too pale for `light`. By default, the same as `light`."""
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

    def implied(self) -> dict[str, Any]:
        return {"dark": self.light}


@functools.cache
def bundled_themes() -> dict[str, Path]:
    """The folder of each, the stock one first."""
    folders = [path.parent for path in (bundled("templates") / "themes").glob(f"*/{THEME_FILE}")]
    return {folder.name: folder for folder in sorted(folders, key=lambda path: (path.name != STOCK_THEME, path.name))}


def _read_base(value: object) -> str:
    written = scalar(value)
    if "/" not in written:
        with suppress(BadValueError):
            return read_choice(written, bundled_themes())
    try:
        return read_path(written, folder=True)
    except BadValueError as error:
        cause = f"{shown(written)} is not a bundled theme, and {error.cause}"
        raise BadValueError(cause, suggest(written, bundled_themes())) from None


def _art(*suffixes: str) -> Any:
    def read(value: object) -> str:
        """A file if it looks like one. Whether any other word is an icon shows when the theme is put together."""
        written = scalar(value)
        if any(sign in written for sign in "./\\"):
            return read_path(written, *suffixes)
        if len(written) > _LONGEST_NAME:
            raise BadValueError(f"{shown(written)} is neither an icon nor a file", f"Use {', '.join(suffixes)}.")
        return written

    return Reader(read, file_schema(*suffixes) | {"examples": ["rocket", "star", "cat", "dragon"]})


Art = Annotated[str, _art(*PICTURE_SUFFIXES)]
FigureArt = Annotated[str, _art(*PICTURE_SUFFIXES, *MESH_SUFFIXES)]


class Role(Section):
    SHORT_FOR = "icon"

    icon: Art | None = None
    """An icon whose name is the role's new name too. `frog: rocket` is short for this."""
    name: Annotated[str, text(_LONGEST_NAME)] | None = None
    """What it is called, in the singular."""
    plural: Annotated[str, text(_LONGEST_NAME)] | None = None
    """Only where the usual rules give the wrong one."""
    art: Art | None = None
    """An icon's name, or an SVG, PNG, JPEG or HEIC file."""

    @property
    def noun(self) -> str | None:
        is_word = self.icon and not isinstance(self.icon, NamedFile)
        return self.name or (" ".join(self.icon.replace("-", " ").split()) if self.icon and is_word else None)


class FigureRole(Role):
    icon: FigureArt | None = None
    """An icon whose name is the role's new name too. `frog: rocket` is short for this."""
    art: FigureArt | None = None
    """An icon's name, or an SVG, PNG, JPEG, HEIC, STL, OBJ or 3MF file."""


class ThemeOptions(Section):
    SHORT_FOR = "base"

    base: Annotated[str, Reader(_read_base, {"type": "string", "examples": list(bundled_themes())})] = STOCK_THEME
    """A bundled theme, or a folder of your own. `theme: NAME` is short for this."""
    frog: FigureRole = defaults()
    """Whatever races."""
    flower: Role = defaults()
    """Whatever is collected."""
    log: Role = defaults()
    """Whatever is in the way, and bears a flower."""
    stork: Role = defaults()
    """Whatever catches the frogs."""
    pond: Role = defaults()
    """The board. Its picture is the scenery round it."""
    shore: Role = defaults()
    """The nearest spaces of a bank."""
    rock: Role = defaults()
    """The middle spaces of a bank."""
    bench: Role = defaults()
    """The farthest space of a bank."""
    font: Annotated[str, a_file(*FONT_SUFFIXES)] | None = None
    """A TrueType font for titles and names."""

    @property
    def roles(self) -> dict[str, Role]:
        return {name: value for name, value in self if isinstance(value, Role)}

    def implied(self) -> dict[str, Any]:
        return {name: type(role)() for name, role in self.roles.items()}

    def layers(self) -> list[tuple[Path, "ThemeFile"]]:
        """Each folder that the theme draws on, the stock one first. Raises ConfigError for a faulty `theme.yaml`."""
        if not isinstance(self.base, NamedFile):
            return [*_bundled_layers(self.base)]
        own = read_theme_file(self.base.path)
        return [*_bundled_layers(own.base), (self.base.path, own)]

    def palette_under(self, chosen: Palette) -> Palette:
        """The theme's colours, wherever the maker has chosen none."""
        palettes = [*(file.palette for _, file in self.layers()), chosen]
        colours = {role: colour for palette in palettes for role, colour in palette if palette.given(role)}
        return chosen.model_copy(update=colours).with_implied()

    def title_of(self, game: str, language: str) -> str | None:
        titles = [cast.title for cast in self._casts(game) if cast.title]
        return _in(language, titles[-1]) if titles else None

    def seats_of(self, game: str, language: str) -> list[tuple[str | None, str]]:
        """The name and colour of each seat; empty for a game that the theme does not know."""
        seats = next((cast.players for cast in reversed(self._casts(game)) if cast.players), ())
        return [(_in(language, seat.name) if seat.name else None, str(seat.colour)) for seat in seats]

    def _casts(self, game: str) -> list["Cast"]:
        key = game.replace("-", "_")
        return [cast for _, file in self.layers() for name, cast in file.games.items() if name.replace("-", "_") == key]


def _by_language(longest: int) -> Reader:
    def read(value: object) -> dict[str, str]:
        texts = value if isinstance(value, Mapping) else {"en": value}
        return {str(code): text(longest).read(words) for code, words in texts.items()}

    return Reader(read, {})


def _in(language: str, words: Mapping[str, str]) -> str:
    return words.get(language) or words.get("en") or next(iter(words.values()))


class StockSeat(Section):
    name: Annotated[dict[str, str], _by_language(_LONGEST_NAME)] | None = None
    """Without one, the player goes by their colour."""
    colour: AnyColour


class Cast(Section):
    title: Annotated[dict[str, str], _by_language(80)] | None = None
    players: Annotated[tuple[StockSeat, ...], list_of("players", 4, 4)] = ()


class ThemeFile(Section):
    about: Annotated[str, text(200)] = ""
    base: Annotated[str, choice(*bundled_themes())] = STOCK_THEME
    """The bundled theme that has whatever this one leaves out."""
    palette: Palette = defaults()
    games: dict[str, Cast] = Field(default_factory=dict)


@functools.cache
def _bundled_layers(name: str) -> list[tuple[Path, ThemeFile]]:
    folder = bundled_themes()[name]
    file = read_theme_file(folder)
    return [*(_bundled_layers(file.base) if name != STOCK_THEME else ()), (folder, file)]


def read_theme_file(folder: Path) -> ThemeFile:
    """A folder of nothing but pictures is a theme too."""
    path = files_of_theme(folder).get(THEME_FILE)
    return _theme_file(path, os.stat(path).st_mtime_ns) if path else ThemeFile()


def files_of_theme(folder: Path) -> dict[str, Path]:
    """By their names in lower case, with `.yml` as `.yaml`."""
    names = sorted(next(os.walk(folder), ("", [], []))[2])
    return {re.sub(r"\.yml$", ".yaml", name.lower()): folder / name for name in names if os.path.isfile(folder / name)}


@functools.lru_cache(maxsize=32)
def _theme_file(path: Path, _changed: int) -> ThemeFile:
    document = read_file(path)
    faults = list(document.faults)
    try:
        read = ThemeFile.model_validate(document.data or {})
    except ValidationError as failure:
        for error in failure.errors():
            bad, where = error.get("ctx", {}).get("error"), error["loc"]
            cause = "unknown key" if error["type"] == "extra_forbidden" else error["msg"].lower()
            if not isinstance(bad, BadValueError):
                bad = BadValueError(cause, f"Compare it with what `boardgen themes {STOCK_THEME} -o DIR` writes.")
            faults.append(Fault(bad.cause, bad.fix, document.line_of(where), key_name(where)))
    if faults:
        raise ConfigError(str(path), faults)
    return read
