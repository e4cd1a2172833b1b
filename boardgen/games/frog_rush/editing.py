"""The studio's tools for Frog Rush."""

from typing import Any

from boardgen.config.model import UNPLACED
from boardgen.core.board import Terrain
from boardgen.core.table import Kind
from boardgen.games.editing import SPECIAL_SPACES, Brush, Editor, Marker, Outcomes, Preset, Regions
from boardgen.games.frog_rush.config import MAX_BANKS, MAX_FACES, FrogRush

_NO_BANK = ""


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
    brushes=(Brush(Terrain.POND), Brush(None), Brush(Terrain.SHORE), Brush(Terrain.ROCK), Brush(Terrain.BENCH)),
    markers=(
        Marker(("start",), "{name}'s [frogs]", Kind.FROG, within="players", many=True),
        Marker(("board", "stork"), "[Stork]", Kind.STORK),
    ),
    special_spaces={**SPECIAL_SPACES, "Shelter": Preset("Nobody on it can be caught.", {"safe": True})},
    chance=Outcomes("die", "face", MAX_FACES),
    regions=Regions(("board", "banks"), "bank", MAX_BANKS, named_by=("from", "to")),
    new_player=_new_player,
    drawable=_drawable,
)
