"""What the page is given for the Draw tab when it loads."""

import functools
from typing import Any

from boardgen.config.encoding import MAX_BYTES
from boardgen.config.model import LANGUAGES, Layout
from boardgen.core.board import MAX_SIDE, Terrain
from boardgen.core.colours import COLOUR_NAMES, Colour
from boardgen.games import GAMES, game_of
from boardgen.games.loading import bundled_names, json_schema, load
from boardgen.media.render.figure import paled
from boardgen.runtime.resources import bundled
from boardgen.studio.draw.uploads import MAX_UPLOAD
from boardgen.studio.opened import OpenedConfig
from boardgen.theme.icon_set import icon_names

_WATER_LIGHTNESS = 0.8


def for_scripts(opened: OpenedConfig) -> dict[str, Any]:
    return {
        "opened": opened.to_json(),
        "named": opened.named,
        "shelf": opened.shelf,
        "bundled": {
            name: {"name": f"{name}.yaml", "text": layout.source.text, "syntax": "yaml", "linked": False}
            for name, layout in _examples().items()
        },
        "schemas": {game: _form_schema(game) for game in GAMES},
        "colours": {name: Colour.parse(name).hex for name in COLOUR_NAMES},
        "icons": icon_names(),
        "specialSpaces": {
            name: [(kind, preset.help) for kind, preset in game.editor().special_spaces.items()]
            for name, game in GAMES.items()
        },
        "maxUploadBytes": MAX_UPLOAD,
        "maxSide": MAX_SIDE,
        "maxConfigBytes": MAX_BYTES,
    }


def for_templates() -> dict[str, Any]:
    return {"gallery": [_card(*example) for example in _examples().items()]}


@functools.cache
def _examples() -> dict[str, Layout]:
    """The stock games first."""
    return {name: load(bundled("configs") / f"{name}.yaml") for name in dict.fromkeys([*GAMES, *bundled_names()])}


def _card(name: str, layout: Layout) -> dict[str, Any]:
    table = game_of(layout).table(layout)
    board = table.board
    colours = dict.fromkeys(board.cells_of(Terrain.POND), paled(table.palette["pond"].hex, _WATER_LIGHTNESS))
    colours |= {each.cell: each.piece.colour.hex for each in table.placements}
    return {
        "name": name,
        "game": _examples()[layout.game].title,
        "title": layout.title,
        "players": len(layout.players),
        "columns": board.columns,
        "rows": board.rows,
        "squares": [(cell.column, board.rows - 1 - cell.row, colour) for cell, colour in colours.items()],
    }


@functools.cache
def _form_schema(game: str) -> dict[str, Any]:
    """The config's schema, less the keys that are drawn or fixed, and the roles of other games."""
    schema, editor = json_schema(game), GAMES[game].editor()
    shorthand = (editor.shorthand.size, *editor.shorthand.lists.values()) if editor.shorthand else ()
    for *parents, key in (("format",), ("game",), ("board", "map"), (editor.chance.key,), *shorthand):
        functools.reduce(lambda section, step: section["properties"][step], parents, schema)["properties"].pop(key)
    schema["properties"]["language"] |= {"enum": LANGUAGES, "description": "The language of the sheets."}
    theme, stock = schema["properties"]["theme"]["properties"], _examples()[game]
    faces = {piece.face for piece in GAMES[game].table(stock).stock}
    for role in stock.theme.roles.keys() - faces - {"pond"}:
        del theme[role]
    base = theme["base"]
    base |= {"enum": base["examples"], "description": "A bundled theme, whose parts you can replace below."}
    return schema
