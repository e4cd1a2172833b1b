"""Reads a file of recorded games: JSON Lines, one game a line."""

import io
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TextIO

from boardgen.config.encoding import clean_spaces, encoding_of
from boardgen.core.errors import BadValueError, InputError

MAX_LINE_BYTES = 16 << 20
"""More than the longest game that the limits on a config allow."""

_SAMPLE_BYTES = 1 << 14
_GAME_SHAPE = 'A game is one line like {"turns": [...], "scores": [7, 5], "winners": [0], "ending": "home"}.'
_TURN_SHAPE = 'A turn looks like {"player": 0, "chance": "turn", "moves": ["spin D2"]}.'


class RecordedTurn(NamedTuple):
    player: int
    chance: str | int | None
    moves: list[str]


@dataclass(frozen=True)
class RecordedGame:
    turns: list[RecordedTurn]
    claims: dict[str, Any]
    """Those of `ending`, `scores` and `winners` that the line gives."""


def read_games(path: str | os.PathLike[str]) -> Iterator[tuple[int, RecordedGame]]:
    """Each game with its line number. Only one line is in memory at a time."""
    try:
        with open(path, "rb", buffering=_SAMPLE_BYTES) as file:
            encoding = encoding_of(file.peek())  # type: ignore[attr-defined]
            yield from _games_in(io.TextIOWrapper(file, encoding, errors="replace"), os.fspath(path))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{os.fspath(path)}: cannot be read: {cause}.\n    Name a file from --record.") from error


def _games_in(file: TextIO, name: str) -> Iterator[tuple[int, RecordedGame]]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), ""), start=1):
        try:
            if game := parse_game(line):
                yield number, game
        except BadValueError as error:
            raise InputError(f"{name}, line {number}: {error.cause}\n    {error.fix}") from None


def parse_game(line: str) -> RecordedGame | None:
    """None for a blank line. Anything that is not shaped like a game raises `BadValueError`."""
    if len(line) > MAX_LINE_BYTES:
        raise BadValueError(
            f"the line is past the limit of {MAX_LINE_BYTES >> 20} MiB", "Put each game on its own line."
        )
    try:
        text = line if line.isascii() and "\x1a" not in line else clean_spaces(line)
        if not text.strip():
            return None
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadValueError(f"this is not JSON: {error.msg}, at character {error.pos + 1}", _GAME_SHAPE) from None
    except BadValueError:
        raise
    except (ValueError, RecursionError):
        raise BadValueError("a number is too long, or brackets nest too deep", _GAME_SHAPE) from None
    if not isinstance(data, dict) or not isinstance(data.get("turns"), list):
        raise BadValueError('there is no list of "turns"', _GAME_SHAPE)
    for key in ("scores", "winners"):
        if not _is_list_of(data.get(key, []), int):
            raise BadValueError(f'"{key}" must be a list of whole numbers', _GAME_SHAPE)
    if not isinstance(data.get("ending"), str | None):
        raise BadValueError('"ending" must be text', _GAME_SHAPE)
    turns = [_parse_turn(number, turn) for number, turn in enumerate(data["turns"], start=1)]
    return RecordedGame(turns, {key: data[key] for key in ("ending", "scores", "winners") if key in data})


def _parse_turn(number: int, turn: Any) -> RecordedTurn:
    if not isinstance(turn, dict) or type(turn.get("player")) is not int:
        raise BadValueError(f'turn {number} has no "player" number', _TURN_SHAPE)
    if type(turn.get("chance")) not in (str, int, type(None)):
        raise BadValueError(f'the "chance" of turn {number} must be text, a whole number or null', _TURN_SHAPE)
    if not _is_list_of(turn.get("moves"), str):
        raise BadValueError(f'the "moves" of turn {number} must be a list of texts', _TURN_SHAPE)
    return RecordedTurn(turn["player"], turn.get("chance"), turn["moves"])


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and all(type(each) is kind for each in value)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise BadValueError("a key is given twice", "Give each key once.")
    return found
