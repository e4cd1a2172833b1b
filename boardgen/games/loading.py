"""From a file, a text or plain data to the layout of one of the games."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from boardgen.config.document import Document, faults_of
from boardgen.config.edit import REMOVE, rewrite
from boardgen.config.encoding import check_text_size, clean, read_text
from boardgen.config.files import naming_files_from
from boardgen.config.keys import value_at
from boardgen.config.model import Layout, Source, Syntax
from boardgen.config.reading import read_document as read_document
from boardgen.config.reading import syntax_of as syntax_of
from boardgen.config.schema import schema_of
from boardgen.config.section import KeyPath, Review
from boardgen.config.validation import Validation
from boardgen.config.values import nearest, read_choice, spelling
from boardgen.core.errors import BadValueError, ConfigError, InputError
from boardgen.games import GAMES, game_of
from boardgen.games.base import Game
from boardgen.runtime.resources import bundled
from boardgen.theme.resolving import review_art


def bundled_names() -> list[str]:
    return sorted(path.stem for path in bundled("configs").glob("*.yaml"))


def game_named(name: str) -> Game:
    try:
        return GAMES[read_choice(name, GAMES)]
    except BadValueError as error:
        raise InputError(f"The game {error.cause}.\n    {error.fix}") from None


def load(config: str | os.PathLike[str]) -> Layout:
    """Read a config file, or the bundled config of that name."""
    path = locate(os.fspath(config))
    with faults_of(os.fspath(config)):
        source = Source(clean(read_text(path)), syntax_of(path))
        return layout_from(read_document(source), os.fspath(config), path.stem, source, path.parent)


def loads(text: str, *, name: str = "config", syntax: Syntax = "yaml") -> Layout:
    """Read a config's text, which can name no file on this machine."""
    with faults_of(name):
        check_text_size(text)
        source = Source(clean(text), syntax)
        return layout_from(read_document(source), name, name, source, None)


def from_data(data: Mapping[str, Any], *, name: str = "config") -> Layout:
    return layout_from(Document(dict(data)), name, name, Source(), Path())


def json_schema(game: str | None = None) -> dict[str, Any]:
    """The JSON Schema of one game's configs, or of any game's."""
    games = [game_named(game)] if game else GAMES.values()
    return schema_of({each.name: each.layout_type for each in games})


def write_changes(text: str, old: Layout, new: Layout, syntax: Syntax = "yaml") -> str:
    """`text`, which reads as `old`, with the fewest edits that make it read as `new`."""
    written = {spelling(key): value for key, value in read_document(Source(clean(text), syntax)).data.items()}
    before, after = old.to_data_like(written), new.to_data_like(written)
    changes = dict(_differences(new, before, after, written, ()))
    edited = rewrite(text, changes, syntax)
    with suppress(ConfigError):
        source = Source(edited, syntax)
        if layout_from(read_document(source), old.name, old.name, source, old.source.folder) == new:
            return edited
    # A default can follow from what has changed, as the Starts follow the pond's size. Then spell the board out.
    spelt_out = {path: value for path, value in changes.items() if path[0] not in ("board", "players")}
    spelt_out |= {("board", key): value for key, value in after["board"].items()}
    return rewrite(text, spelt_out | {("players",): new.to_data()["players"]}, syntax)


def _differences(layout: Layout, before: Any, after: Any, written: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    if before == after:
        return
    # A mapping with open keys replaces its default whole, where a section merges with its own.
    replaced_whole = isinstance(value_at(layout, path), dict) and not isinstance(written, Mapping)
    if isinstance(before, dict) and isinstance(after, dict) and not replaced_whole:
        typed = {spelling(key): value for key, value in written.items()} if isinstance(written, Mapping) else {}
        for key in {**before, **after}:
            yield from _differences(
                layout, before.get(key), after.get(key, REMOVE), typed.get(spelling(key)), (*path, key)
            )
    elif path == ("players",) and isinstance(written, list) and len(before) == len(after):
        for seat, entries in enumerate(zip(before, after, written, strict=True)):
            yield from _differences(layout, *entries, (*path, seat))
    else:
        yield path, after


def locate(config: str) -> Path:
    """A file of this name, or else the bundled config."""
    names = bundled_names()
    if os.path.exists(config) and not (os.path.isdir(config) and config in names):
        return Path(config)
    if found := [name for name in names if spelling(name) == spelling(config)]:
        return bundled("configs") / f"{found[0]}.yaml"
    near = next(
        (config + suffix for suffix in (".yaml", ".yml", ".toml", ".json", ".txt") if os.path.isfile(config + suffix)),
        None,
    )
    near = near or nearest(config, names)
    fix = f"Did you mean {near}?" if near else f"Give a file's path, or one of: {', '.join(names)}."
    raise InputError(f"{config}: there is no such file or bundled config.\n    {fix}")


def layout_from(document: Document, label: str, name: str, source: Source, folder: Path | None) -> Layout:
    """`label` names the config in its faults. A translation is looked for from `folder`, or refused without one."""
    source = replace(source, folder=folder, label=label)
    validation = Validation(document)
    with naming_files_from(source):
        layout = validation.layout({name: game.layout_type for name, game in GAMES.items()})
    if layout is not None:
        review_art(layout, validation.review)
        validation.add_conflicts()
    if layout is not None and not validation.faults and layout.supply.model_fields_set:
        _review_supply(layout, validation.review)
        validation.add_conflicts()
    if layout is None or validation.faults:
        raise ConfigError(label, validation.sorted_faults())
    return layout.with_origin(name, source, validation.review.notes)


def _review_supply(layout: Layout, review: Review) -> None:
    table = game_of(layout).table(layout)
    for piece, placed in Counter(placement.piece for placement in table.placements).items():
        if table.stock[piece] < placed:
            cause = f"{table.stock[piece]} is fewer than the {placed} that the set-up needs"
            review.refuse(("supply", piece.face), cause, "Raise it, or remove the key.")
