"""All that the page shows of a config before any game is played."""

import functools
import hashlib
import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from boardgen.config.document import Source
from boardgen.config.files import NamedFile
from boardgen.config.model import Layout
from boardgen.config.section import KeyPath, key_name
from boardgen.config.validation import Reading
from boardgen.core.errors import ConfigError, InputError
from boardgen.core.table import Form, Piece
from boardgen.games import GAMES, game_of
from boardgen.games.editing import Tool, Use
from boardgen.games.loading import from_data, read
from boardgen.games.rewriting import entries, game_schema
from boardgen.kit.outlines import outlines
from boardgen.kit.verdict import quick_findings
from boardgen.studio.edits import EditRequest
from boardgen.studio.pictures import Album, as_printed, holds, thumbnail, uppermost

_MOST_ENTRIES = 250
_read_lately = functools.lru_cache(maxsize=8)(read)


def draft(source: Source, edit: EditRequest | None, known: Collection[str]) -> dict[str, Any]:
    """Pictures are most of an answer, so those that the page has already, which `known` names, are left out."""
    reading = read(source) if source.files else _read_lately(source)
    if edit and (before := reading.layout):
        reading = edit.applied(reading, before)
        check_brick_lists(reading.layout or before, excused=before.files.values())
    sound = None if reading.faults else reading.layout
    return {
        "text": reading.source.text,
        "fingerprint": sound.fingerprint() if sound else None,
        "fingerprints": fingerprints(sound) if sound else None,
        "faults": [asdict(fault) for fault in reading.faults],
        "findings": [finding.to_json() for finding in quick_findings(as_printed(sound))] if sound else [],
        "notes": sound.notes if sound else [],
        "sketch": _sketch(reading, reading.layout, known) if reading.layout else None,
    }


def fingerprints(layout: Layout) -> dict[str, str]:
    """`playtest` changes with the board or the rules. So does `game`, but for the limit that stops bots' games."""

    def digest(data: Any) -> str:
        return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]

    played = layout.as_played()
    return {"playtest": digest(played), "game": digest({**played, "rules": {**played["rules"], "max_turns": None}})}


def _sketch(reading: Reading, layout: Layout, known: Collection[str]) -> dict[str, Any]:
    game = game_of(layout)
    editor = game.editor()
    shown = layout if reading.faults else as_printed(layout)
    album = Album(game.table(editor.drawable(layout) if reading.faults else shown), editor)
    tools = editor.tools(shown, album.nouns.fill)
    form = dict(_form(reading, game_schema(game.name), (), reading.document.data))
    return {
        "game": game.name,
        "title": layout.title,
        "values": layout.to_data(lambda file: file.path.name, implied=True),
        "files": bool(layout.files),
        "given": [key_name(path) for path in form if reading.written(path) is not None],
        "typed": {key_name(path): typed for path, typed in form.items() if isinstance(typed, str)},
        "entries": {key_name(path): steps for path, steps in form.items() if isinstance(steps, list)},
        "board": album.board(tools),
        "thumbnail": thumbnail(album.table),
        "tools": [_tool(tool, album, game.name) for tool in tools],
        "chance": _chance(reading, editor.chance, album, game.name) if editor.chance else None,
        "outlines": _outlines(layout, album),
        "bricks": {key_name(path): summary for path, (_, summary) in _brick_lists(layout).items()},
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


def _tool(tool: Tool, album: Album, game: str) -> dict[str, Any]:
    table, piece = album.table, tool.sample
    if tool.use is Use.BRUSH:
        piece = next((piece for piece in (*table.stock, *_sampler(game)) if piece.role == tool.role), None)
        piece = piece and replace(piece, colour=table.palette.get(piece.role, piece.colour), seat=None)
    elif not piece:
        piece = next((uppermost(placement) for placement in table.placements if holds(tool, placement)), None)
    return {
        "id": tool.id,
        "key": tool.key,
        "kind": tool.use,
        "label": tool.label,
        "group": tool.group,
        "cells": [str(cell) for cell in tool.cells],
        "picture": piece and album.piece(piece),
    }


def _chance(reading: Reading, key: str, album: Album, game: str) -> dict[str, Any]:
    schema = game_schema(game)["properties"][key]
    piece = next(piece for piece in album.table.stock if piece.sides)
    every_side = next(piece.sides for piece in _sampler(game) if piece.sides)
    faulty, sides = {fault.key for fault in reading.faults}, (every_side.index(side) for side in piece.sides)
    places = range(min(len(entries(reading, (key,))), _MOST_ENTRIES))
    return {
        "key": [key],
        "label": key.capitalize(),
        "noun": "face" if piece.form is Form.DIE else "sector",
        "most": schema["maxItems"],
        "picture": album.piece(piece),
        "sides": [None if key_name((key, place)) in faulty else next(sides, None) for place in places],
        "options": [
            {"value": value, "label": side.label, "picture": album.side(side)}
            for value, side in zip(schema["items"]["enum"], every_side, strict=True)
        ],
    }


@functools.cache
def _sampler(game: str) -> list[Piece]:
    """The stock game's pieces, with one of every sector or face: a source of those that the maker's board lacks."""
    if key := GAMES[game].editor().chance:
        every_side = list(game_schema(game)["properties"][key]["items"]["enum"])
        return list(GAMES[game].table(from_data({"game": game, key: every_side})).stock)
    return []


def _outlines(layout: Layout, album: Album) -> dict[str, Any]:
    """What will be printed of the maker's own pictures, by the key of the player, role or space."""
    found = {}
    for outline in reversed(outlines(layout, album.table)):  # Where seats share a picture, the first stands for all.
        found[key_name(outline.key)] = {
            "picture": album.outline(outline.printed),
            "caption": f"The outline of {outline.file.name}, {outline.size}. What is white is engraved.",
            "warnings": outline.warnings,
        }
    return found


def check_brick_lists(layout: Layout, excused: Collection[NamedFile] = ()) -> None:
    """Refuse a list of bricks that cannot be read. It is no fault of the config's: it stops only the LEGO model."""
    for file, summary in _brick_lists(layout).values():
        if summary["faults"] and file not in excused:
            fault = summary["faults"][0]
            place = f", line {fault['line']}" if fault["line"] else ""
            raise InputError(f"{file.path.name}{place}: {fault['cause']}. {fault['fix']}")


def _brick_lists(layout: Layout) -> dict[KeyPath, tuple[NamedFile, dict[str, Any]]]:
    lists = {path: file for path, file in layout.files.items() if path[:2] == ("lego", "owned")}
    return {path: (file, _bricks_in(file, file.path.stat().st_mtime_ns)) for path, file in lists.items()}


@functools.lru_cache(maxsize=64)
def _bricks_in(file: NamedFile, _changed: int) -> dict[str, Any]:
    from boardgen.media.lego.owned.lists import read_owned

    try:
        tub = read_owned([file])
    except ConfigError as error:
        return {"faults": [asdict(fault) for fault in error.faults]}
    return {"faults": [], "usable": tub.total(), "unknown": tub.unknown}
