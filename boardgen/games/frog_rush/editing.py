"""The studio's tools for Frog Rush."""

import itertools
from collections.abc import Iterator
from typing import Any

from boardgen.config.model import UNPLACED
from boardgen.config.values import spelling
from boardgen.core.board import Terrain
from boardgen.games.editing import Editor, Fill, Regions, Tool, Use, tool_for
from boardgen.games.frog_rush.config import MAX_BANKS, FrogRush

_BANKS, _NO_BANK = ("board", "banks"), ""


def _pieces(layout: FrogRush, fill: Fill) -> Iterator[Tool]:
    for seat, player in enumerate(layout.players):
        label = f"{player.name}'s {fill('[frogs]')}"
        yield tool_for(layout, Use.CROWD, label, ("players", seat, "start"), role="frog", seat=seat)
    yield tool_for(layout, Use.MARKER, fill("[Stork]"), ("board", "stork"), role="stork")
    names, group = list(layout.board.banks), fill("[banks]")
    for name in names:
        yield tool_for(layout, Use.REGION, name, (*_BANKS, name), group=group)
    if len(names) < MAX_BANKS:
        # It already has the id that it will have once painted, so a stroke carries on.
        offers = (f"bank {number}" for number in itertools.count(len(names) + 1))
        name = next(offer for offer in offers if spelling(offer) not in map(spelling, names))
        yield Tool(Use.REGION, fill("New [bank]"), (*_BANKS, name), group=group)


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
    terrains={Terrain.POND: "[pond]", Terrain.SHORE: "[shore]", Terrain.ROCK: "[rock]", Terrain.BENCH: "[bench]"},
    pieces=_pieces,
    chance="die",
    regions=Regions(_BANKS, named_by=("from", "to")),
    new_player=_new_player,
    drawable=_drawable,
)
