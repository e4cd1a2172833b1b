"""The studio's tools for a game of one's own."""

from collections.abc import Iterator
from typing import Any

from boardgen.core.board import Terrain
from boardgen.games.editing import Editor, Fill, Tool, Use, tool_for
from boardgen.games.own.config import OwnGame
from boardgen.games.own.table import piece_for, token_piece


def _pieces(game: OwnGame, fill: Fill) -> Iterator[Tool]:
    if not all(player.track for player in game.players):
        yield tool_for(game, Use.PATH, "Track", ("board", "track"), group="Paint", optional=True)
    for seat, player in enumerate(game.players):
        key = ("players", seat)
        for kind in game.pieces:
            piece, flipped = piece_for(game, kind, seat)
            shown = piece.back if flipped and piece.back else piece
            details = {"role": shown.role, "seat": seat, "sample": shown, "optional": True}
            yield tool_for(game, Use.CROWD, f"{player.name}'s {kind}", (*key, "pieces", kind), **details)
        if player.track:
            yield tool_for(game, Use.PATH, f"{player.name}'s track", (*key, "track"), optional=True)
        if player.goal or not game.track_of(seat):
            yield tool_for(game, Use.REGION, f"{player.name}'s goal", (*key, "goal"), optional=True)
    for name in game.tokens:
        token = token_piece(game, name)
        yield tool_for(game, Use.CROWD, name, ("tokens", name, "cells"), role=token.role, sample=token)


def _new_player(game: OwnGame) -> dict[str, Any]:
    """With the last player's reserve; or with one of their pieces, as far as can be from all the others."""
    if not game.players:  # while the config's list is empty
        return {}
    last = game.players[-1]
    if last.reserve or not last.pieces:
        return {"reserve": dict(last.reserve)} if last.reserve else {}
    taken = [cell for player in game.players for cells in player.pieces.values() for cell in cells]
    free = [cell for cell in game.board.map.cells_of(Terrain.POND) if cell not in taken]
    free.sort(key=lambda cell: min((abs(complex(*cell) - complex(*other)) for other in taken), default=0))
    return {"pieces": {next(iter(last.pieces)): [str(cell) for cell in free[-1:]]}}


EDITOR = Editor(
    terrains={Terrain.POND: "space", Terrain.LOG: "block"},
    pieces=_pieces,
    cell_lists={Terrain.LOG: ("board", "blocks"), None: ("board", "holes")},
    new_player=_new_player,
)
