"""Reads a file of recorded games, one line of JSON each, and checks them against the rules."""

import functools
import io
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from boardgen.config.model import Layout
from boardgen.config.reading import clean_spaces, encoding_of
from boardgen.core.errors import BadValueError, FailedCheckError, InputError
from boardgen.engine import batch
from boardgen.engine.interface import Engine
from boardgen.engine.moves import IllegalMoveError, recorded_chance
from boardgen.engine.referee import Referee, parse_move
from boardgen.engine.state import MAX_PATH, NO_SIDE
from boardgen.games import game_of
from boardgen.playtest.match import result_of
from boardgen.runtime.compiling import compiled
from boardgen.runtime.files import FilePath
from boardgen.runtime.progress import Progress, silent

MAX_LINE_BYTES = 16 << 20
"""More than the longest game that the limits on a config allow."""

_SAMPLE_BYTES = 1 << 14
_GAME_SHAPE = 'A game is one line like {"turns": [...], "scores": [7, 5], "winners": [0], "ending": "home"}.'
_TURN_SHAPE = 'A turn looks like {"player": 0, "chance": "turn", "moves": ["spin D2"]}.'
_CARD_SHAPE = 'Give its place in `cards`, from 0, like "card": 2; and any that it draws like "more_cards": [0].'
_MOVES_REMEMBERED = 1 << 16

Recorded = dict[str, Any]
"""A game or a turn, as its JSON has it."""


class IllegalRecordError(FailedCheckError):
    """A recorded game breaks the rules. `game`, `line` and `turn` count from 1; a wrong result has no turn."""

    def __init__(self, source: str, line: int, game: int, turn: int | None, cause: str) -> None:
        super().__init__(source, line, game, turn, cause)
        self.source, self.line, self.game, self.turn, self.cause = source, line, game, turn, cause

    def __str__(self) -> str:
        turn = "" if self.turn is None else f", turn {self.turn}"
        return f"{self.source}, line {self.line}: game {self.game}{turn}: {self.cause}"

    def to_json(self) -> dict[str, Any]:
        return {"legal": False, "line": self.line, "game": self.game, "turn": self.turn, "message": self.cause}


@dataclass(frozen=True)
class Replay:
    """A file whose games all kept the rules."""

    games: int
    turns: int

    def to_json(self) -> dict[str, Any]:
        return {"legal": True, **asdict(self)}


def replay(layout: Layout, path: FilePath, progress: Progress = silent) -> Replay:
    """Raises `IllegalRecordError` at the first illegal turn, and `InputError` for a file that is not a record."""
    engine, name, games, turns = game_of(layout).engine(layout), os.fspath(path), 0, 0
    is_legal = _quick_replay(engine, progress)
    for number, line in enumerate(_lines(name), start=1):
        progress("Replaying games", games, None)
        try:
            game = parse_game(line)
        except BadValueError as error:
            raise InputError(f"{name}, line {number}: {error.cause}\n    {error.fix}") from None
        if game:
            games, turns = games + 1, turns + len(game["turns"])
            if not is_legal(game) and (fault := first_fault(Referee(engine), game)):
                raise IllegalRecordError(name, number, games, *fault)
    if not games:
        raise InputError(f"{name}: there are no games in it.\n    Write some with simulate --record.")
    return Replay(games, turns)


def _quick_replay(engine: Engine, progress: Progress) -> Callable[[Recorded], bool]:
    """Plays a whole game in one call of the compiled rules. The referee is needed only to say what is wrong."""
    referee, start = Referee(engine, progress=progress), engine.new_state()
    sides = {None: NO_SIDE} | {recorded_chance(label): engine.labels.index(label) for label in engine.labels}

    @functools.lru_cache(_MOVES_REMEMBERED)
    def script_of(move: str) -> tuple[int, ...]:
        verb, cells = parse_move(move)
        if len(cells) > MAX_PATH or verb not in engine.VERB_NAMES:  # an unknown verb's script would be a card's
            raise IllegalMoveError("there is no such move")
        return (engine.verb_bits(verb), len(cells), *(engine.indices[cell] for cell in cells))

    def is_legal(game: Recorded) -> bool:
        script: list[int] = []
        try:
            for turn in game["turns"]:
                cards = _cards_of(turn)
                script += (turn["player"], sides[turn.get("chance")], len(turn["moves"]) + len(cards))
                for move in turn["moves"]:
                    script += script_of(move)
                for card in cards:
                    script += (0, range(len(engine.cards)).index(card))
            codes = np.array(script, np.int16)
        except (KeyError, ValueError, OverflowError, IllegalMoveError):
            return False
        legal = compiled(batch.replay, progress)(engine.rules, start, referee.state, codes)
        return bool(legal) and not _false_claim(referee, game)

    return is_legal


def first_fault(referee: Referee, game: Recorded) -> tuple[int | None, str] | None:
    """Play a recorded game. If it breaks the rules: the turn, unless only its result is wrong, and how."""
    for number, turn in enumerate(game["turns"], start=1):
        try:
            replay_turn(referee, turn)
        except IllegalMoveError as error:
            return number, str(error)
    return _false_claim(referee, game)


def _false_claim(referee: Referee, game: Recorded) -> tuple[int | None, str] | None:
    if not referee.over and game.get("ending") is not None:
        return len(game["turns"]) + 1, "the record stops here, but the game is not over"
    for key, truth in sorted(result_of(referee).items()):
        if game.get(key, truth) != truth:
            return None, f"its {key} should be {json.dumps(truth)}, not {json.dumps(game[key])[:80]}"
    return None


def replay_turn(referee: Referee, turn: Recorded) -> None:
    if outcome := referee.outcome:
        raise IllegalMoveError(f"the game has already ended ({outcome.ending})")
    if turn["player"] != referee.player:
        raise IllegalMoveError(f"it is player {referee.player}'s turn, not player {str(turn['player'])[:20]}'s")
    number, chance, cards = referee.turn, turn.get("chance"), _cards_of(turn)

    def roll_if_due() -> None:
        if referee.turn == number and referee.needs_chance and not referee.needs_card:
            if chance is None:
                raise IllegalMoveError("its chance is null, but the turn needs a spin or roll")
            referee.roll(chance)

    roll_if_due()
    if referee.turn == number and not turn["moves"]:
        raise IllegalMoveError("no move is given; a player who has none must pass")
    for made, text in enumerate(turn["moves"]):
        if referee.turn > number:
            raise IllegalMoveError(f"the turn was over before {text[:80]!r}")
        referee.play(text)
        if len(referee.moves if referee.turn == number else referee.turns[-1].moves) == made:
            raise IllegalMoveError(f"{text[:80]!r} is not a move that a record can hold")
        roll_if_due()
    for card in cards:
        referee.draw(card)
    if referee.needs_card:
        raise IllegalMoveError(f"a card is drawn, but {'more_cards lacks it' if cards else 'no card is given'}")
    if referee.turn == number:
        referee.end_turn()
    if chance is not None and referee.turns[-1].chance is None:
        raise IllegalMoveError("nothing is spun for this move, so its chance must be null")


def _cards_of(turn: Recorded) -> list[int]:
    return [] if turn.get("card") is None else [turn["card"], *turn.get("more_cards", ())]


def _lines(path: str) -> Iterator[str]:
    """Only one is in memory at a time."""
    try:
        with open(path, "rb", buffering=_SAMPLE_BYTES) as file:
            text = io.TextIOWrapper(file, encoding_of(file.peek()), errors="replace")  # type: ignore[attr-defined]
            while line := text.readline(MAX_LINE_BYTES + 1):
                yield line
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read: {cause}.\n    Name a file from --record.") from error


def parse_game(line: str) -> Recorded | None:
    """None for a blank line. Anything that is not shaped like a game raises `BadValueError`."""
    if len(line) > MAX_LINE_BYTES:
        raise BadValueError(f"the line is past the limit of {MAX_LINE_BYTES >> 20} MiB", _GAME_SHAPE)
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
    for number, turn in enumerate(data["turns"], start=1):
        _check_turn(number, turn)
    return data


def _check_turn(number: int, turn: Any) -> None:
    if not isinstance(turn, dict) or type(turn.get("player")) is not int:
        raise BadValueError(f'turn {number} has no "player" number', _TURN_SHAPE)
    if type(turn.get("chance")) not in (str, int, type(None)):
        raise BadValueError(f'the "chance" of turn {number} must be text, a whole number or null', _TURN_SHAPE)
    if not _is_list_of(turn.get("moves"), str):
        raise BadValueError(f'the "moves" of turn {number} must be a list of texts', _TURN_SHAPE)
    card, more = turn.get("card"), turn.get("more_cards", [])
    if type(card) not in (int, type(None)) or not _is_list_of(more, int) or (more and card is None):
        raise BadValueError(f"the cards of turn {number} must be whole numbers", _CARD_SHAPE)


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise BadValueError("a key is given twice", "Give each key once.")
    return found
