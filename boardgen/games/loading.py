"""Reading a config as one of the games'."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from boardgen.config.document import Document, Node, Source, Syntax, UnreadableError, faults_of
from boardgen.config.files import naming_files_from
from boardgen.config.model import Layout
from boardgen.config.reading import read_document, read_text, syntax_of
from boardgen.config.schema import commented_config, schema_of
from boardgen.config.section import Review
from boardgen.config.validation import Reading, Validation
from boardgen.config.values import nearest, read_choice, spelling
from boardgen.config.yaml_reader import read_yaml
from boardgen.core.errors import BadValueError, InputError
from boardgen.games import GAMES, Game, game_of
from boardgen.runtime.resources import bundled
from boardgen.theme.resolving import review_art

SCHEMA_FILE = "boardgen.schema.json"


def bundled_names() -> list[str]:
    return sorted(path.stem for path in bundled("configs").glob("*.yaml"))


def game_named(name: str) -> Game:
    return GAMES[_one_of(name, GAMES)]


def _one_of(name: str, known: Iterable[str]) -> str:
    try:
        return read_choice(name, known)
    except BadValueError as error:
        raise InputError(f"The game {error.cause}.\n    {error.fix}") from None


def read(source: Source, data: Mapping[str, Any] | None = None, name: str = "config") -> Reading:
    """As far as it goes: faults are listed, not raised."""
    try:
        document = read_document(source) if data is None else Document(Node(dict(data)))
    except UnreadableError as error:
        return Reading(source, Document(Node(None)), [error.fault])
    validation = Validation(source, document)
    with naming_files_from(source):
        game = validation.game(GAMES)
        layout = validation.layout(GAMES[game].layout_type) if game else None
        if layout:
            review = Review()
            review_art(layout, review)
            if not (review.conflicts or validation.reading.faults):
                _review_supply(layout, review)
            layout = validation.without(review, layout)
    return validation.finished(layout, name)


def load(config: str | os.PathLike[str]) -> Layout:
    """Read a config file, or the bundled config of that name."""
    path, label = locate(os.fspath(config)), os.fspath(config)
    with faults_of(label):
        source = Source(read_text(path), syntax_of(path), path.absolute().parent, label=label)
    return read(source, name=path.stem).sound_layout()


def load_bundled(name: str) -> Layout:
    """Even beside a file of the same name."""
    return load(bundled("configs") / f"{name}.yaml")


def loads(text: str, *, name: str = "config", syntax: Syntax = "yaml") -> Layout:
    """Read a config's text, which can name no file on this machine."""
    return read(Source(text, syntax, label=name), name=name).sound_layout()


def from_data(data: Mapping[str, Any], *, name: str = "config") -> Layout:
    return read(Source(folder=Path(), label=name), data, name).sound_layout()


def json_schema(game: str | None = None) -> dict[str, Any]:
    """The JSON Schema of one game's configs, or of any game's."""
    games = [game_named(game)] if game else GAMES.values()
    return schema_of({game.name: game.layout_type for game in games})


def commented(name: str) -> str:
    """A config to edit. A game's name gives its stock config with every option; another bundled one is as it stands."""
    header = f"# yaml-language-server: $schema={(bundled('configs') / SCHEMA_FILE).resolve().as_uri()}\n"
    name = _one_of(name, dict.fromkeys([*GAMES, *bundled_names()]))
    game = GAMES.get(name)
    text = (bundled("configs") / f"{game.stock if game else name}.yaml").read_text(encoding="utf-8")
    if game:
        return header + commented_config(json_schema(name), read_yaml(text).data)
    return f"{header}{text}\n# To see every key that you could add, run: boardgen new {read_yaml(text).data['game']}\n"


def locate(config: str) -> Path:
    """A file of this name, or else the bundled config."""
    names = bundled_names()
    if os.path.exists(config) and not (os.path.isdir(config) and config in names):
        return Path(config)
    if found := [name for name in names if spelling(name) == spelling(config)]:
        return bundled("configs") / f"{found[0]}.yaml"
    with_suffixes = (config + suffix for suffix in (".yaml", ".yml", ".toml", ".json", ".txt"))
    near = next(filter(os.path.isfile, with_suffixes), None) or nearest(config, names)
    fix = f"Did you mean {near}?" if near else f"Give a file's path, or one of: {', '.join(names)}."
    raise InputError(f"{config}: there is no such file or bundled config.\n    {fix}")


def _review_supply(layout: Layout, review: Review) -> None:
    if not layout.supply.model_fields_set:
        return
    table = game_of(layout).table(layout)
    for piece, placed in Counter(placement.piece for placement in table.placements).items():
        if table.stock[piece] < placed:
            cause = f"{table.stock[piece]} is fewer than the {placed} that the set-up needs"
            review.refuse(("supply", piece.face), cause, "Raise it, or remove the key.")
