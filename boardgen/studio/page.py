"""The page, the files that it loads, and the games that it offers to start from."""

import functools
import secrets
from typing import Any

import jinja2

from boardgen.config.model import LANGUAGES, Layout
from boardgen.config.reading import MAX_BYTES
from boardgen.config.schema import schema_at
from boardgen.config.section import KeyPath
from boardgen.core.board import MAX_SIDE
from boardgen.core.colours import COLOUR_NAMES, Colour
from boardgen.engine.bots import BOT_NAMES
from boardgen.games import GAMES, game_of
from boardgen.games.loading import bundled_names, json_schema, load, load_bundled
from boardgen.kit.manifest import MOST_OWNED
from boardgen.runtime.resources import bundled
from boardgen.studio.pictures import thumbnail
from boardgen.studio.uploads import MAX_OWNED_BYTES, MAX_UPLOAD, OpenedConfig
from boardgen.theme.icon_set import icon_names

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_RUN = secrets.token_hex(8)


@functools.cache
def templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(bundled("templates") / "studio")
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"sort_keys": False}  # The form follows the schema's order.
    return environment


@functools.cache
def static_files() -> dict[str, tuple[bytes, str]]:
    """Each one's content and media type. A request's name is only looked up here, and never becomes a path."""
    paths = (bundled("templates") / "studio" / "static").iterdir()
    return {path.name: (path.read_bytes(), _MEDIA_TYPES[path.suffix]) for path in paths if path.suffix in _MEDIA_TYPES}


def html(opened: OpenedConfig) -> str:
    setup = {
        "run": _RUN,
        "opened": opened.to_json(),
        "named": opened.named,
        "shelf": opened.shelf,
        "bots": BOT_NAMES,
        "schemas": {game: _form_schema(game) for game in GAMES},
        "colours": {name: Colour.parse(name).hex for name in COLOUR_NAMES},
        "icons": icon_names(),
        "maxOwnedBytes": MAX_OWNED_BYTES,
        "mostOwned": MOST_OWNED,
        "maxUploadBytes": MAX_UPLOAD,
        "maxSide": MAX_SIDE,
        "maxConfigBytes": MAX_BYTES,
    }
    return templates().get_template("page.html").render(setup=setup)


@functools.cache
def gallery() -> dict[str, list[dict[str, Any]]]:
    """The bare beginnings of a game of one's own, and the bundled games."""
    starters = sorted((bundled("templates") / "studio" / "starters").glob("*.yaml"), reverse=True)
    shelf = dict.fromkeys([*(game.stock for game in GAMES.values()), *bundled_names()])
    return {
        "starters": [_example(load(path)) for path in starters],
        "bundled": [_example(load_bundled(name)) for name in shelf],
    }


def _example(layout: Layout) -> dict[str, Any]:
    return {
        "name": layout.name,
        "game": layout.game,
        "title": layout.title,
        "text": layout.source.text,
        "players": len(layout.players),
        "thumbnail": thumbnail(game_of(layout).table(layout)),
    }


@functools.cache
def _form_schema(game: str) -> dict[str, Any]:
    """The config's schema, less the keys that are drawn or fixed, and the roles of other games."""
    schema, editor = json_schema(game), GAMES[game].editor()
    drawn: list[KeyPath] = [("format",), ("game",), ("board", "map")]
    drawn += [(editor.chance,)] if editor.chance else []
    drawn += [("board", "size"), *editor.cell_lists.values()] if editor.cell_lists else []
    for key in drawn:
        del schema_at(schema, key[:-1])["properties"][key[-1]]
    schema["properties"]["language"] |= {"enum": LANGUAGES, "description": "The language of the sheets."}
    theme, stock = schema["properties"]["theme"]["properties"], load_bundled(GAMES[game].stock)
    roles = {piece.role for piece in GAMES[game].table(stock).stock}
    for role in stock.theme.roles.keys() - roles - {"pond"}:
        del theme[role]
    base = theme["base"]
    base |= {"enum": base["examples"], "description": "A bundled theme, whose parts you can replace below."}
    return schema
