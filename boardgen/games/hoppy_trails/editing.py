"""The studio's tools for Hoppy Trails."""

from collections.abc import Iterator

from boardgen.core.board import Terrain
from boardgen.games.editing import Editor, Fill, Tool, Use, tool_for
from boardgen.games.hoppy_trails.config import HoppyTrails


def _pieces(layout: HoppyTrails, fill: Fill) -> Iterator[Tool]:
    for seat, player in enumerate(layout.players):
        for role in ("start", "home"):
            label = f"{player.name}'s {role.capitalize()}"
            yield tool_for(layout, Use.MARKER, label, ("players", seat, role), role=role, seat=seat)


EDITOR = Editor(
    terrains={Terrain.POND: "[pond]", Terrain.LOG: "[log]"},
    pieces=_pieces,
    chance="spinner",
    cell_lists={Terrain.LOG: ("board", "logs"), None: ("board", "holes")},
)
