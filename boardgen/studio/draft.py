"""All that the page shows of a config before any game is played."""

import functools
from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any

from boardgen.config.keys import key_name, value_at
from boardgen.config.model import Layout
from boardgen.core.table import Piece, Table
from boardgen.games import GAMES, game_of
from boardgen.games.editing import Brush, Marker, Regions
from boardgen.games.loading import from_data, json_schema
from boardgen.kit.verdict import quick_findings
from boardgen.studio.fingerprints import fingerprints
from boardgen.studio.pictures import Album, chance_piece
from boardgen.studio.reading import Reading
from boardgen.studio.tools import Tool, tools_of
from boardgen.studio.writing import cell_list

_LONGEST_TYPED = 200
_MOST_TYPED_WORDS = 100


def draft(reading: Reading, known: Collection[str] = ()) -> dict[str, Any]:
    """Pictures are most of an answer, so those that the page has already, which `known` names, are left out."""
    sound = None if reading.faults else reading.layout
    return {
        "text": reading.source.text,
        "fingerprint": sound.fingerprint() if sound else None,
        "fingerprints": fingerprints(sound) if sound else None,
        "faults": [asdict(fault) for fault in reading.faults],
        "findings": [finding.to_json() for finding in quick_findings(sound)] if sound else [],
        "notes": sound.notes if sound else [],
        "sketch": _sketch(reading, reading.layout, known) if reading.layout else None,
    }


def _sketch(reading: Reading, layout: Layout, known: Collection[str]) -> dict[str, Any]:
    game = game_of(layout)
    album = Album(game.table(game.editor().drawable(layout) if reading.faults else layout))
    tools = tools_of(layout)
    given = {key_name(path): path for path in reading.document.lines}
    # What the form shows in place of a key's value: a region as rectangles, and a bad value as it was typed.
    typed = {tool.id: ", ".join(cell_list(tool.cells)) for tool in tools if isinstance(tool.declared, Regions)}
    for key in given.keys() & {fault.key for fault in reading.faults}:
        typed[key] = _as_typed(value_at(reading.document.data, given[key]))
    movers = [tool for tool in tools if isinstance(tool.declared, Marker) or _is_movable_brush(tool)]
    moved_by = {piece: tool.id for tool in movers for piece in album.table.stock if _owns(tool, piece)}
    return {
        "game": game.name,
        "title": layout.title,
        "values": layout.to_data(),
        "given": list(given),
        "typed": typed,
        "board": album.board(moved_by),
        "tools": [_tool(tool, album, game.name) for tool in tools],
        "chance": _chance(album, game.name),
        "pictures": {name: text for name, text in album.pictures.items() if name not in known},
    }


def _as_typed(value: Any) -> str:
    words = value[:_MOST_TYPED_WORDS] if isinstance(value, list) else [value]
    return ", ".join(word[:_LONGEST_TYPED] for word in words if isinstance(word, str))


def _is_movable_brush(tool: Tool) -> bool:
    return isinstance(tool.declared, Brush) and tool.declared.movable


def _owns(tool: Tool, piece: Piece) -> bool:
    if isinstance(tool.declared, Marker):
        return piece.kind is tool.declared.kind and piece.seat == tool.seat
    return piece.face == tool.id


def _tool(tool: Tool, album: Album, game: str) -> dict[str, Any]:
    piece = next((piece for piece in (*album.table.stock, *_sampler(game).stock) if _owns(tool, piece)), None)
    cells = [str(cell) for cell in tool.cells]
    details: dict[str, Any]
    match tool.declared:
        case Brush():
            piece = piece and replace(piece, colour=album.table.palette[piece.face], seat=None)
            details = {"kind": "brush", "group": "Paint", "help": "Choose spaces, or sweep over them."}
        case Marker(many=False):
            details = {"kind": "marker", "group": "Place", "help": f"Choose the space for {tool.label}."}
        case Marker():
            words = f"Choose spaces to add or remove {tool.label}."
            details = {"kind": "crowd", "group": "Place", "help": words, "cells": cells}
        case Regions(noun=noun):
            words = f"Sweep spaces into this {noun}, or start on one of its own to take them out."
            details = {"kind": "region", "group": f"{noun}s", "help": words, "cells": cells}
            details["tag"] = _tag(str(tool.key[-1])) if cells else "+"
    return {"id": tool.id, "label": tool.label, "picture": piece and album.piece(piece), **details}


def _tag(name: str) -> str:
    """S for south, NE for north east, and B5 for bank 5."""
    return "".join(word if word.isdecimal() else word[0] for word in name.upper().split())[:3]


def _chance(album: Album, game: str) -> dict[str, Any]:
    chance = GAMES[game].editor().chance
    piece, every_side = chance_piece(album.table), chance_piece(_sampler(game)).sides
    return {
        "key": [chance.key],
        "label": chance.key.capitalize(),
        "noun": chance.noun,
        "most": chance.most,
        "picture": album.piece(piece),
        "sides": [every_side.index(side) for side in piece.sides],
        "options": [
            {"value": value, "label": side.label, "picture": album.side(side)}
            for value, side in zip(_side_values(game), every_side, strict=True)
        ],
    }


@functools.cache
def _side_values(game: str) -> list[Any]:
    return json_schema(game)["properties"][GAMES[game].editor().chance.key]["items"]["enum"]


@functools.cache
def _sampler(game: str) -> Table:
    """The stock game with one of every sector or face: a source of pieces that the maker's board lacks."""
    return GAMES[game].table(from_data({"game": game, GAMES[game].editor().chance.key: _side_values(game)}))
