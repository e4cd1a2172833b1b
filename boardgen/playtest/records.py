"""Reads a file of recorded games, one line of JSON each, and checks them against the rules."""

import functools
import io
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, TextIO

import numpy as np

from boardgen.config.encoding import clean_spaces, encoding_of
from boardgen.config.model import Layout
from boardgen.core.errors import BadValueError, FailedCheckError, InputError
from boardgen.engine import batch
from boardgen.engine.interface import Engine
from boardgen.engine.moves import IllegalMoveError, recorded_chance
from boardgen.engine.referee import Referee, parse_move
from boardgen.engine.state import MAX_PATH, NO_SIDE
from boardgen.games import game_of
from boardgen.runtime.progress import Progress, silent

REPLAYING = "Replaying games"
MAX_LINE_BYTES = 16 << 20
"""More than the longest game that the limits on a config allow."""

_SAMPLE_BYTES = 1 << 14
_GAME_SHAPE = 'A game is one line like {"turns": [...], "scores": [7, 5], "winners": [0], "ending": "home"}.'
_TURN_SHAPE = 'A turn looks like {"player": 0, "chance": "turn", "moves": ["spin D2"]}.'
_CARD_SHAPE = 'Give its place in `cards`, from 0, like "card": 2; and any that it draws like "more_cards": [0].'
_MOVES_REMEMBERED = 1 << 16


class RecordedTurn(NamedTuple):
    player: int
    chance: str | int | None
    moves: list[str]
    cards: Sequence[int] = ()


@dataclass(frozen=True)
class RecordedGame:
    turns: list[RecordedTurn]
    claims: dict[str, Any]
    """Those of `ending`, `scores` and `winners` that the line gives."""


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


def replay(layout: Layout, path: str | os.PathLike[str], progress: Progress = silent) -> Replay:
    """Raises `IllegalRecordError` at the first illegal turn, and `InputError` for a file that is not a record."""
    engine, games, turns = game_of(layout).engine(layout), 0, 0
    quick = _QuickReplay(engine, progress)
    for line, game in read_games(path):
        progress(REPLAYING, games, None)
        games, turns = games + 1, turns + len(game.turns)
        if not quick.accepts(game) and (fault := first_fault(Referee(engine), game)):
            raise IllegalRecordError(os.fspath(path), line, games, *fault)
    if not games:
        raise InputError(f"{os.fspath(path)}: there are no games in it.\n    Write some with simulate --record.")
    return Replay(games, turns)


class _QuickReplay:
    """Plays a whole record in one call of the compiled rules. The referee is needed only to say what is wrong."""

    def __init__(self, engine: Engine, progress: Progress) -> None:
        self._engine, self._progress = engine, progress
        self._referee = Referee(engine, progress=progress)
        self._start = engine.new_state()
        self._sides: dict[str | int | None, int] = {None: NO_SIDE}
        self._sides |= {recorded_chance(label): engine.labels.index(label) for label in engine.labels}
        self._script_of = functools.lru_cache(_MOVES_REMEMBERED)(self._script_of_move)

    def accepts(self, game: RecordedGame) -> bool:
        engine, referee, script = self._engine, self._referee, list[int]()
        try:
            for player, chance, moves, cards in game.turns:
                script += (player, self._sides[chance], len(moves) + len(cards))
                for move in moves:
                    script += self._script_of(move)
                for card in cards:
                    script += (0, range(len(engine.cards)).index(card))
            codes = np.array(script, np.int16)
        except (KeyError, ValueError, OverflowError, IllegalMoveError):
            return False
        legal = engine.compiled(batch.replay, self._progress)(engine.rules, self._start, referee.state, codes)
        return bool(legal) and not _false_claim(referee, game)

    def _script_of_move(self, text: str) -> tuple[int, ...]:
        verb, cells = parse_move(text)
        if len(cells) > MAX_PATH:
            raise IllegalMoveError("the path is too long")
        if verb not in self._engine.VERB_NAMES:  # its script would be a card's
            raise IllegalMoveError("there is no such move")
        return (self._engine.verb_bits(verb), len(cells), *(self._engine.indices[cell] for cell in cells))


def first_fault(referee: Referee, game: RecordedGame) -> tuple[int | None, str] | None:
    """Play a recorded game. If it breaks the rules: the turn, unless only its result is wrong, and how."""
    for number, turn in enumerate(game.turns, start=1):
        try:
            _replay_turn(referee, turn)
        except IllegalMoveError as error:
            return number, str(error)
    return _false_claim(referee, game)


def _false_claim(referee: Referee, game: RecordedGame) -> tuple[int | None, str] | None:
    outcome = referee.outcome
    if outcome is None and game.claims.get("ending") is not None:
        return len(game.turns) + 1, "the record stops here, but the game is not over"
    truth = {
        "ending": outcome.ending if outcome else None,
        "scores": list(referee.scores),
        "winners": list(outcome.winners) if outcome else [],
    }
    for key, claimed in game.claims.items():
        if claimed != truth[key]:
            return None, f"its {key} should be {json.dumps(truth[key])}, not {json.dumps(claimed)[:80]}"
    return None


def _replay_turn(referee: Referee, turn: RecordedTurn) -> None:
    if outcome := referee.outcome:
        raise IllegalMoveError(f"the game has already ended ({outcome.ending})")
    if turn.player != referee.player:
        raise IllegalMoveError(f"it is player {referee.player}'s turn, not player {str(turn.player)[:20]}'s")
    number = referee.turn

    def roll_if_due() -> None:
        if referee.turn == number and referee.needs_chance and not referee.needs_card:
            if turn.chance is None:
                raise IllegalMoveError("its chance is null, but the turn needs a spin or roll")
            referee.roll(turn.chance)

    roll_if_due()
    if referee.turn == number and not turn.moves:
        raise IllegalMoveError("no move is given; a player who has none must pass")
    for made, text in enumerate(turn.moves):
        if referee.turn > number:
            raise IllegalMoveError(f"the turn was over before {text[:80]!r}")
        referee.play(text)
        if len(referee.moves if referee.turn == number else referee.turns[-1].moves) == made:
            raise IllegalMoveError(f"{text[:80]!r} is not a move that a record can hold")
        roll_if_due()
    for card in turn.cards:
        referee.draw(card)
    if referee.needs_card:
        raise IllegalMoveError(f"a card is drawn, but {'more_cards lacks it' if turn.cards else 'no card is given'}")
    if referee.turn == number:
        referee.end_turn()
    if turn.chance is not None and referee.turns[-1].chance is None:
        raise IllegalMoveError("nothing is spun for this move, so its chance must be null")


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
    card, more = turn.get("card"), turn.get("more_cards", [])
    if type(card) not in (int, type(None)) or not _is_list_of(more, int) or (more and card is None):
        raise BadValueError(f"the cards of turn {number} must be whole numbers", _CARD_SHAPE)
    return RecordedTurn(turn["player"], turn.get("chance"), turn["moves"], () if card is None else (card, *more))


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise BadValueError("a key is given twice", "Give each key once.")
    return found
