"""The studio's tools for Frog Rush."""

from collections.abc import Iterator
from typing import Any

from boardgen.config.model import UNPLACED
from boardgen.core.board import Terrain
from boardgen.games.editing import HOLES, Brush, Editor, Fill, Outcomes, Regions, Tool, Use, tool_for
from boardgen.games.frog_rush.config import MAX_BANKS, MAX_FACES, FrogRush

_NO_BANK = ""


def _pieces(layout: FrogRush, fill: Fill) -> Iterator[Tool]:
    for seat, player in enumerate(layout.players):
        label = f"{player.name}'s {fill('[frogs]')}"
        yield tool_for(layout, Use.CROWD, label, ("players", seat, "start"), role="frog", seat=seat)
    yield tool_for(layout, Use.MARKER, fill("[Stork]"), ("board", "stork"), role="stork")


def _new_player(layout: FrogRush) -> dict[str, Any]:
    """From a bank where nobody starts, to the one farthest from it."""
    middles = {
        name: sum(complex(*cell) for cell in cells) / len(cells) for name, cells in layout.board.banks.items() if cells
    }
    unused = [name for name in middles if all(player.from_ != name for player in layout.players)]
    if not unused:
        return {"from": layout.players[-1].from_, "to": layout.players[-1].to}
    return {"from": unused[0], "to": max(middles, key=lambda name: abs(middles[name] - middles[unused[0]]))}


def _drawable(layout: FrogRush) -> FrogRush:
    banks = {name: cells for name, cells in layout.board.banks.items() if cells} | {_NO_BANK: (UNPLACED,)}
    players = tuple(
        player.model_copy(
            update={"start": player.start or (UNPLACED,), "to": player.to if player.to in banks else _NO_BANK}
        )
        for player in layout.players
    )
    return layout.model_copy(update={"board": layout.board.model_copy(update={"banks": banks}), "players": players})


EDITOR = Editor(
    brushes=(
        Brush("pond", Terrain.POND, "[pond]"),
        HOLES,
        *(Brush(name, Terrain[name.upper()], f"[{name}]") for name in ("shore", "rock", "bench")),
    ),
    pieces=_pieces,
    chance=Outcomes("die", "face", MAX_FACES),
    regions=Regions(("board", "banks"), "bank", MAX_BANKS, named_by=("from", "to")),
    new_player=_new_player,
    drawable=_drawable,
)
