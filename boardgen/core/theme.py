"""How each role looks and what it is called, as plain data. `theme.art` and `theme.words` make sense of the files."""

import functools
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

STOCK_THEME = "pond"
ICON_SET = "Font Awesome Free"
PICTURE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp")
FONT_SUFFIXES = (".ttf", ".ttc")
MESH_SUFFIXES = (".stl", ".obj", ".3mf")


@dataclass(frozen=True, repr=False)
class File:
    """A picture, mesh, font or list of words. It goes by its content, wherever it was read from."""

    name: str = field(compare=False)
    data: bytes
    source: str = field(default="", compare=False)
    """The bundled theme or the icon set that it is from; empty if it is the maker's own."""

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def is_own(self) -> bool:
        """Whether the maker brought or chose it, so that nobody has yet seen how it prints."""
        return self.source in ("", ICON_SET)

    @functools.cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def __repr__(self) -> str:
        return f"File({self.digest})"


@dataclass(frozen=True)
class Noun:
    name: str
    plural: str | None = None


@dataclass(frozen=True)
class Theme:
    name: str
    """Of the bundled theme, or of the maker's folder."""
    pictures: Mapping[str, File]
    """By role. A special space's own picture is under `space:` and its name; a game of one's own adds
    `piece:` and `token:` roles likewise, and `block` and `clock`."""
    figures: tuple[File, ...]
    """For each seat. Seats that share one are told apart by wearing their emblems."""
    emblems: tuple[File, ...]
    nouns: Mapping[str, Noun]
    """Only the roles that the maker named or renamed."""
    words: tuple[File, ...] = ()
    """The theme's `words*` files, after those of the themes that it is based on."""
    font: File | None = None
    figure_role: str = "frog"
    """The role that `figures` shows."""

    def __hash__(self) -> int:
        return hash((self.name, self.figures))

    @property
    def credits(self) -> tuple[str, ...]:
        """The icon sets that it uses, which a sheet has to name."""
        return (ICON_SET,) * any(file.source == ICON_SET for file in (*self.pictures.values(), *self.figures))

    @property
    def has_own_art(self) -> bool:
        return any(file.is_own for file in (*self.pictures.values(), *self.figures))

    def picture(self, role: str, seat: int | None = None) -> File:
        return self.figures[seat] if role == self.figure_role and seat is not None else self.pictures[role]

    def is_stock(self, role: str) -> bool:
        """Whether a role still has the pond's picture."""
        return role in self.pictures and self.pictures[role].source == STOCK_THEME

    def mesh(self, seat: int) -> File | None:
        """A seat's figure, if it is a 3D model and not a picture."""
        return self.figures[seat] if self.figures[seat].suffix in MESH_SUFFIXES else None
