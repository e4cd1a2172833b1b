"""What can be painted and dragged on a game's board, and which config key each changes.

Each game's `editing.py` has an `EDITOR`. The studio knows nothing else about the game's keys.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from boardgen.config.section import KeyPath
from boardgen.core.board import Terrain
from boardgen.core.table import Kind


@dataclass(frozen=True)
class Brush:
    """Paints one character of `board.map`."""

    terrain: Terrain | None
    """None paints holes."""
    movable: bool = False
    """Whether it can also be dragged, leaving pond behind."""

    @property
    def name(self) -> str:
        return "hole" if self.terrain is None else self.terrain.name.lower()


@dataclass(frozen=True)
class Marker:
    """Pieces that stand on the cells that a key names."""

    key: KeyPath
    label: str
    kind: Kind
    within: str | None = None
    """A list, such as `players`, each of whose items has this key. Then `label` has `{name}` in it."""
    many: bool = False
    """Whether the key is a list of cells."""


@dataclass(frozen=True)
class Regions:
    """A mapping from names to lists of cells."""

    key: KeyPath
    noun: str
    most: int
    named_by: tuple[str, ...] = ()
    """The keys of a player that name one."""


@dataclass(frozen=True)
class Shorthand:
    """Keys that may stand in place of `board.map`. A config that has no map is kept in this form."""

    size: KeyPath
    lists: Mapping[Terrain | None, KeyPath]


@dataclass(frozen=True)
class Outcomes:
    """The list of a spinner's or a die's equally likely results."""

    key: str
    noun: str
    most: int


@dataclass(frozen=True)
class Preset:
    """A kind of special space to start from."""

    help: str
    effects: Mapping[str, Any]
    """A `to` of "" is given a cell."""


SPECIAL_SPACES = {
    "Portal": Preset("Two spaces that lead to each other.", {"to": "twin"}),
    "Slide": Preset("Leads to one other space.", {"to": ""}),
    "Trap": Preset("Miss a turn.", {"turn": "miss"}),
    "Springboard": Preset("Take another turn.", {"turn": "again"}),
}


@dataclass(frozen=True)
class Editor:
    brushes: tuple[Brush, ...]
    markers: tuple[Marker, ...]
    chance: Outcomes
    regions: Regions | None = None
    shorthand: Shorthand | None = None
    special_spaces: Mapping[str, Preset] = field(default_factory=dict)
    new_player: Callable[[Any], dict[str, Any]] = lambda layout: {}
    """The keys that one more player needs, where their defaults would clash."""
    drawable: Callable[[Any], Any] = lambda layout: layout
    """From a layout with faults, one that the game's `table` can set. What is missing stands off the board."""
