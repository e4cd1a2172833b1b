"""The studio's tools for Hoppy Trails."""

from collections.abc import Iterator

from boardgen.core.board import Terrain
from boardgen.games.editing import HOLES, Brush, Editor, Fill, Outcomes, Shorthand, Tool, Use, tool_for
from boardgen.games.hoppy_trails.config import MAX_SECTORS, HoppyTrails


def _pieces(layout: HoppyTrails, fill: Fill) -> Iterator[Tool]:
    for seat, player in enumerate(layout.players):
        for role in ("start", "home"):
            label = f"{player.name}'s {role.capitalize()}"
            yield tool_for(layout, Use.MARKER, label, ("players", seat, role), role=role, seat=seat)


EDITOR = Editor(
    brushes=(Brush("pond", Terrain.POND, "[pond]"), HOLES, Brush("log", Terrain.LOG, "[log]", movable=True)),
    pieces=_pieces,
    chance=Outcomes("spinner", "sector", MAX_SECTORS),
    shorthand=Shorthand(("board", "size"), {Terrain.LOG: ("board", "logs"), None: ("board", "holes")}),
)
