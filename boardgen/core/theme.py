"""How each role looks and what it is called, as plain data. `theme.art` and `theme.words` make sense of the files."""

import functools
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

STOCK_THEME = "pond"
ICON_SET = "Font Awesome Free"
DRAWN_ICONS = "boardgen"
PICTURE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif")
FONT_SUFFIXES = (".ttf", ".ttc")
MESH_SUFFIXES = (".stl", ".obj", ".3mf")
TRACING = b'<svg class="tracing" '
"""How a file starts that holds only the figure, as a kit's `source/` does. In an STL it is the header."""

_STANDS_FOR = re.compile(rb'<svg [^>]*data-stands-for="([0-9a-f]{10})"')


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

    @property
    def identity(self) -> str:
        """What a kit's manifest calls it. A tracing, or a bundled picture redrawn, goes by the file it stands for."""
        stated = _STANDS_FOR.match(self.data)
        return stated[1].decode() if stated and (self.source or self.data.startswith(TRACING)) else self.digest[:10]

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
    """Only the roles that the maker named or renamed, which are all those of a game of their own."""
    words: tuple[File, ...] = ()
    """The theme's `words*` files, after those of the themes that it is based on."""
    font: File | None = None
    figure_role: str = "frog"
    """The role that `figures` shows."""
    plain: Mapping[str, File] = field(default_factory=dict)
    """A `figure` and a `token`, for the roles that have no picture."""
    sole_roles: frozenset[str] = frozenset()
    """The kinds of piece that only one seat has."""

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
        """Any role has one: a seat's is a plain pawn, and any other a star, unless the theme has better."""
        if seat is None:
            return self.pictures.get(role) or self.plain["token"]
        return self.figures[seat] if role == self.figure_role else self.pictures.get(role) or self.plain["figure"]

    def is_shared(self, role: str, seat: int) -> bool:
        """Whether other seats have the same picture for this role, so that only its emblem tells it apart."""
        pictures = [self.picture(role, other) for other in range(len(self.figures))]
        return role not in self.sole_roles and pictures.count(pictures[seat]) > 1

    def is_stock(self, role: str) -> bool:
        """Whether a role still has the pond's picture."""
        return role in self.pictures and self.pictures[role].source == STOCK_THEME
