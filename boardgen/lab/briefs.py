"""Reading what a maker asks of a search, so that a mistake shows before the long wait."""

import math
import os
import re
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from boardgen.config.document import UnreadableError
from boardgen.config.files import NamedFile
from boardgen.config.maps import parse_map
from boardgen.config.model import MAX_PLAYERS, Layout
from boardgen.config.reading import clean, read_text
from boardgen.config.values import Size
from boardgen.core.barriers import listed
from boardgen.core.board import Board
from boardgen.core.errors import BadValueError, ConfigError, Fault, InputError
from boardgen.games import game_of
from boardgen.games.designer import Brief
from boardgen.games.findings import TURNS_EACH, Limits
from boardgen.games.loading import load
from boardgen.playtest import gauges
from boardgen.runtime.files import FilePath, write_error

_TOLERANCE = 0.2
_BUDGETS = {1: 20_000, 2: 20_000, 3: 60_000, 4: 80_000}
"""More seats leave each a narrower band to be fair in, which takes more games to hit and to confirm."""


def read_brief(players: int, size: str | None, outline: FilePath | None) -> Brief:
    if not 2 <= players <= MAX_PLAYERS:
        raise InputError(f"{players} players is outside the limit of 2 to {MAX_PLAYERS}.")
    if size is not None and outline is not None:
        raise InputError("Both a size and an outline were given.\n    Leave out the size: the outline says it all.")
    if outline is not None:
        return Brief(players, outline=_read_outline(Path(outline)))
    try:
        return Brief(players, None if size is None else TypeAdapter(Size).validate_python(size))
    except ValidationError as refusal:
        error: BadValueError = refusal.errors()[0]["ctx"]["error"]
        raise InputError(f"The size cannot be used: {error.cause}.\n    {error.fix}") from None


def _read_outline(path: Path) -> Board:
    """A bare map has no keys, which tells it from a config."""
    try:
        text = clean(read_text(path)) if os.path.isfile(path) else None
        return load(path).board.map if text is None or re.search("[:=]", text) else parse_map(text)
    except UnreadableError as error:
        raise ConfigError(str(path), [error.fault]) from None
    except BadValueError as error:
        raise ConfigError(str(path), [Fault(error.cause, error.fix, (error.row or 0) + 1)]) from None


def read_kept(keep: Collection[str], layout: Layout, owning: bool) -> set[str]:
    """The aspects to leave alone. Whoever keeps to their own pieces keeps their spinner or die."""
    designer = game_of(layout).designer()
    words = " ".join([keep] if isinstance(keep, str) else keep).lower().replace(",", " ").split()
    if unknown := [word for word in words if word not in designer.aspects]:
        choices = listed(list(designer.aspects))
        raise InputError(f"There is no {unknown[0]!r} to keep in {layout.game}.\n    Choose from {choices}.")
    return {*words, *[designer.chance] * owning}


def relative_to(folder: Path) -> Callable[[NamedFile], str]:
    """How a config in this folder names a file."""

    def written(file: NamedFile) -> str:
        try:
            path = Path(os.path.relpath(file, folder.resolve())).as_posix()
        except ValueError:  # on another drive
            return str(file)
        return path if "." in path or "/" in path else f"./{path}"

    return written


def wanted_turns(minutes: float | None, players: int) -> Limits | None:
    """The turns a player that make a game of about so many minutes, as far as `check` allows them."""
    if minutes is None:
        return None
    shortest, longest = (gauges.minutes(turns * players) for turns in TURNS_EACH)
    if not shortest <= minutes <= longest:
        raise InputError(
            f"A game of {minutes:g} minutes for {players} players would be too short or too long to pass the check.\n"
            f"    Ask for {math.ceil(shortest)} to {longest:.0f}, at {gauges.SECONDS_A_TURN} seconds a turn."
        )
    turns = minutes / gauges.minutes(players)
    return Limits(max(TURNS_EACH.low, turns * (1 - _TOLERANCE)), min(TURNS_EACH.high, turns * (1 + _TOLERANCE)))


def checked_budget(budget: int | None, players: int, layouts: int = 1) -> int:
    default = _BUDGETS[players] * layouts
    if budget is not None and budget < 1:
        raise InputError(f"A budget of {budget} games is too small.\n    Give 1 or more; the default is {default:,}.")
    return budget or default


def require_room(path: Path, force: bool) -> None:
    """See that a file could be written here, and would replace nothing unless `force` is set."""
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder.\n    Give a file's name.")
    if os.path.lexists(path) and not force:
        raise InputError(f"{path} is there already.\n    Choose another place, or replace it with --force.")
    try:
        tempfile.TemporaryFile(dir=next(folder for folder in path.absolute().parents if folder.exists())).close()
    except OSError as error:
        raise write_error(path, error) from error
