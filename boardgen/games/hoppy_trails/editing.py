"""The studio's tools for Hoppy Trails."""

from boardgen.core.board import Terrain
from boardgen.core.table import Kind
from boardgen.games.editing import SPECIAL_SPACES, Brush, Editor, Marker, Outcomes, Preset, Shorthand
from boardgen.games.hoppy_trails.config import MAX_SECTORS

EDITOR = Editor(
    brushes=(Brush(Terrain.POND), Brush(None), Brush(Terrain.LOG, movable=True)),
    markers=(
        Marker(("start",), "{name}'s Start", Kind.START, within="players"),
        Marker(("home",), "{name}'s Home", Kind.HOME, within="players"),
    ),
    special_spaces={**SPECIAL_SPACES, "Treasure": Preset("Adds two to the score.", {"flowers": 2})},
    chance=Outcomes("spinner", "sector", MAX_SECTORS),
    shorthand=Shorthand(("board", "size"), {Terrain.LOG: ("board", "logs"), None: ("board", "holes")}),
)
