"""Reading a config as far as it goes, so that a board with faults can still be drawn and changed."""

import contextlib
import copy
import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from boardgen.config.document import Document, UnreadableError
from boardgen.config.encoding import check_text_size, clean
from boardgen.config.files import naming_files_from
from boardgen.config.keys import as_spelt, value_at
from boardgen.config.maps import MapError
from boardgen.config.model import Layout, Source
from boardgen.config.section import Review
from boardgen.config.validation import Validation
from boardgen.config.values import read_choice
from boardgen.core.board import HOLE, MAX_SIDE, Terrain, parse_cells
from boardgen.core.errors import BadValueError, ConfigError, Fault
from boardgen.games import GAMES
from boardgen.games.base import Game
from boardgen.games.loading import layout_from, read_document

_NAME = "config"
_MOST_SALVAGED = 50


@dataclass(frozen=True)
class Translation:
    """The `language` of the config on the command line: the only file that a text from the page may name."""

    written: str
    folder: Path


@dataclass(frozen=True)
class Reading:
    source: Source
    document: Document
    faults: tuple[Fault, ...] = ()
    layout: Layout | None = None
    """While there are faults it is only a likeness, fit to draw. None when not even the game can be told."""

    def sound_layout(self) -> Layout:
        if self.faults or self.layout is None:
            raise ConfigError(_NAME, self.faults)
        return self.layout


@functools.lru_cache(maxsize=8)  # An edit starts from the text that the last one ended with.
def read(source: Source, translation: Translation | None = None) -> Reading:
    try:
        check_text_size(source.text)
        cleaned = Source(clean(source.text), source.syntax)
        document = read_document(cleaned)
    except UnreadableError as error:
        return Reading(source, Document(None), (error.fault,))
    folder = (
        translation.folder if translation and value_at(document.data, ("language",)) == translation.written else None
    )
    try:
        return Reading(source, document, layout=layout_from(document, _NAME, _NAME, cleaned, folder))
    except ConfigError as error:
        return Reading(source, document, error.faults, _likeness(document.data))


def _likeness(written: Any) -> Layout | None:
    try:
        game = GAMES[read_choice(value_at(written, ("game",)), GAMES)]
    except BadValueError:
        return None
    with naming_files_from(Source()):
        layout = Validation(Document(_salvaged(written, game))).layout({game.name: game.layout_type})
    return layout.with_board_resolved(Review()) if layout else None


def _salvaged(written: Any, game: Game) -> Any:
    """Without the bad part of each map and list. Otherwise the stock value would stand in for the whole of it."""
    data = copy.deepcopy(written)
    try:
        game.layout_type.model_validate(data)
    except ValidationError as failure:
        for error in reversed(failure.errors(include_url=False, include_input=False)[:_MOST_SALVAGED]):
            holder = value_at(data, error["loc"][:-1])
            key = as_spelt(holder, error["loc"][-1]) if error["loc"] else None
            if key is None:
                continue
            if isinstance(holder, list):
                del holder[key]
            elif isinstance(error.get("ctx", {}).get("error"), MapError):
                holder[key] = _legible_map(holder[key], game)
            elif isinstance(holder[key], list) and (cells := [item for item in holder[key] if _names_cells(item)]):
                holder[key] = cells
    return data


def _legible_map(written: Any, game: Game) -> str:
    known = {brush.terrain or HOLE for brush in game.editor().brushes}
    rows = map(str, written) if isinstance(written, list) else str(written).splitlines()
    marks = ["".join(row.upper().split())[:MAX_SIDE] for row in rows if row.strip()][:MAX_SIDE]
    return "\n".join("".join(mark if mark in known else Terrain.POND for mark in row) for row in marks)


def _names_cells(item: object) -> bool:
    with contextlib.suppress(BadValueError):
        return isinstance(item, str) and bool(parse_cells(item))
    return False
