"""All that the page shows of a config before any game is played."""

import functools
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from boardgen.config.keys import key_name
from boardgen.config.model import Layout
from boardgen.config.section import KeyPath
from boardgen.config.validation import Reading
from boardgen.core.table import Kind, Piece, Table
from boardgen.games import GAMES, game_of
from boardgen.games.editing import Brush, Marker, Regions
from boardgen.games.loading import from_data
from boardgen.games.rewriting import entries, game_schema
from boardgen.kit.verdict import quick_findings
from boardgen.studio.draw.bricks import brick_lists
from boardgen.studio.draw.outlines import shown_outlines
from boardgen.studio.draw.tools import Tool, tools_of
from boardgen.studio.fingerprints import fingerprints
from boardgen.studio.pictures import Album, chance_piece
from boardgen.theme.words.nouns import nouns_of

_MOST_ENTRIES = 250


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
    tools = tools_of(layout, nouns_of(album.table.theme).fill)
    movers = [tool for tool in tools if isinstance(tool.declared, Marker) or _is_movable_brush(tool)]
    moved_by = {piece: tool.id for tool in movers for piece in album.table.stock if _owns(tool, piece, album.table)}
    form = dict(_form(reading, game_schema(game.name), (), reading.document.data))
    return {
        "game": game.name,
        "title": layout.title,
        "values": layout.to_data(lambda file: file.path.name, implied=True),
        "files": bool(layout.files),
        "given": [key_name(path) for path, typed in form.items() if reading.written(path) is not None],
        "typed": {key_name(path): typed for path, typed in form.items() if isinstance(typed, str)},
        "entries": {key_name(path): steps for path, steps in form.items() if isinstance(steps, list)},
        "board": album.board(moved_by),
        "tools": [_tool(tool, album, game.name) for tool in tools],
        "chance": _chance(reading, album, game.name),
        "outlines": shown_outlines(layout, album.table, album.pictures),
        "bricks": brick_lists(layout),
        "pictures": {name: text for name, text in album.pictures.items() if name not in known},
    }


def _form(reading: Reading, schema: Mapping[str, Any], path: KeyPath, written: Any) -> Iterator[tuple[KeyPath, Any]]:
    """Each field's text as it was typed, and the indices or names in each list or mapping, sound or not."""
    inner = schema.get("items") or schema.get("additionalProperties")
    if "properties" in schema:
        yield path, None
        for key, option in schema["properties"].items():
            short = isinstance(written, str) and key == schema.get("shortFor")
            yield from _form(reading, option, (*path, key), written if short else reading.written((*path, key)))
    elif inner and schema.get("format") != "cells":
        listed = entries(reading, path)
        steps = list(listed if isinstance(listed, dict) else range(len(listed)))[:_MOST_ENTRIES]
        yield path, steps
        for step in steps:
            yield from _form(reading, inner, (*path, step), listed[step])
    elif written is not None:
        yield path, _as_typed(written)


def _as_typed(value: Any) -> str:
    if isinstance(value, dict):  # what YAML makes of text with a colon in it
        return ", ".join(f"{key}: {_as_typed(item)}" for key, item in value.items())
    return ", ".join(map(_as_typed, value)) if isinstance(value, list) else str(value)


def _is_movable_brush(tool: Tool) -> bool:
    return isinstance(tool.declared, Brush) and tool.declared.movable


def _owns(tool: Tool, piece: Piece, table: Table) -> bool:
    if not isinstance(tool.declared, Marker):
        return piece.face == tool.id
    if piece.special:
        return tool.key == ("spaces", table.specials.index(piece.special), "cells")
    return piece.kind is tool.declared.kind and piece.seat == tool.index


def _tool(tool: Tool, album: Album, game: str) -> dict[str, Any]:
    stock = (*album.table.stock, *_sampler(game).stock)
    piece = next((piece for piece in stock if _owns(tool, piece, album.table)), None)
    cells = [str(cell) for cell in tool.cells]
    group = "Special spaces" if tool.key[:1] == ("spaces",) else "Place"
    details: dict[str, Any]
    match tool.declared:
        case Brush():
            piece = piece and replace(piece, colour=album.table.palette[piece.face], seat=None)
            details = {"kind": "brush", "group": "Paint", "help": "Choose spaces, or sweep over them."}
        case Marker(kind=Kind.MARKER, many=False):
            words = "Choose the space that it leads to."
            details = {"kind": "target", "group": group, "help": words, "cells": cells, "tag": "→"}
        case Marker(many=False):
            details = {"kind": "marker", "group": group, "help": f"Choose the space for {tool.label}."}
        case Marker():
            words = f"Choose spaces to add or remove {tool.label}."
            details = {"kind": "crowd", "group": group, "help": words, "cells": cells}
        case Regions(noun=noun):
            noun = nouns_of(album.table.theme).fill(f"[{noun}]")
            words = f"Sweep spaces into this {noun}, or start on one of its own to take them out."
            details = {"kind": "region", "group": f"{noun}s", "help": words, "cells": cells}
            details["tag"] = _tag(str(tool.key[-1])) if cells else "+"
    return {"id": tool.id, "label": tool.label, "picture": piece and album.piece(piece), **details}


def _tag(name: str) -> str:
    """S for south, NE for north east, and B5 for bank 5."""
    return "".join(word if word.isdecimal() else word[0] for word in name.upper().split())[:3]


def _chance(reading: Reading, album: Album, game: str) -> dict[str, Any]:
    chance = GAMES[game].editor().chance
    piece, every_side = chance_piece(album.table), chance_piece(_sampler(game)).sides
    faulty, sides = {fault.key for fault in reading.faults}, (every_side.index(side) for side in piece.sides)
    places = range(min(len(entries(reading, (chance.key,))), _MOST_ENTRIES))
    return {
        "key": [chance.key],
        "label": chance.key.capitalize(),
        "noun": chance.noun,
        "most": chance.most,
        "picture": album.piece(piece),
        "sides": [None if key_name((chance.key, place)) in faulty else next(sides, None) for place in places],
        "options": [
            {"value": value, "label": side.label, "picture": album.side(side)}
            for value, side in zip(_side_values(game), every_side, strict=True)
        ],
    }


@functools.cache
def _side_values(game: str) -> list[Any]:
    return game_schema(game)["properties"][GAMES[game].editor().chance.key]["items"]["enum"]


@functools.cache
def _sampler(game: str) -> Table:
    """The stock game with one of every sector or face: a source of pieces that the maker's board lacks."""
    return GAMES[game].table(from_data({"game": game, GAMES[game].editor().chance.key: _side_values(game)}))
