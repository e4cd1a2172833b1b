"""Checks recorded games against the rules."""

import functools
import json
import os
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from boardgen.config.model import Layout
from boardgen.core.errors import FailedCheckError, InputError
from boardgen.engine import batch
from boardgen.engine.interface import Engine
from boardgen.engine.moves import IllegalMoveError, recorded_chance
from boardgen.engine.referee import Referee, parse_move
from boardgen.engine.state import MAX_PATH, NO_SIDE
from boardgen.games import game_of
from boardgen.playtest.record_file import RecordedGame, RecordedTurn, read_games
from boardgen.runtime.progress import Progress, silent

REPLAYING = "Replaying games"
_MOVES_REMEMBERED = 1 << 16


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
        self._engine = engine
        self._referee = Referee(engine, progress=progress)
        self._start = engine.new_state()
        self._sides: dict[str | int | None, int] = {None: NO_SIDE}
        self._sides |= {recorded_chance(label): engine.labels.index(label) for label in engine.labels}
        self._script_of = functools.lru_cache(_MOVES_REMEMBERED)(self._script_of_move)

    def accepts(self, game: RecordedGame) -> bool:
        engine, referee, script = self._engine, self._referee, list[int]()
        try:
            for player, chance, moves in game.turns:
                script += (player, self._sides[chance], len(moves))
                for move in moves:
                    script += self._script_of(move)
            codes = np.array(script, np.int16)
        except (KeyError, OverflowError, IllegalMoveError):
            return False
        legal = engine.kernels()[batch.replay](engine.rules, self._start, referee.state, codes)
        return bool(legal) and not _false_claim(referee, game)

    def _script_of_move(self, text: str) -> tuple[int, ...]:
        verb, cells = parse_move(text)
        if len(cells) > MAX_PATH:
            raise IllegalMoveError("the path is too long")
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
    if not turn.moves:
        raise IllegalMoveError("no move is given; a player who has none must pass")
    number = referee.turn

    def roll_if_due() -> None:
        if referee.turn == number and referee.needs_chance:
            if turn.chance is None:
                raise IllegalMoveError("its chance is null, but the turn needs a spin or roll")
            referee.roll(turn.chance)

    roll_if_due()
    for made, text in enumerate(turn.moves):
        if referee.turn > number:
            raise IllegalMoveError(f"the turn was over before {text[:80]!r}")
        referee.play(text)
        if len(referee.moves if referee.turn == number else referee.turns[-1].moves) == made:
            raise IllegalMoveError(f"{text[:80]!r} is not a move that a record can hold")
        roll_if_due()
    if referee.turn == number:
        referee.end_turn()
    if turn.chance is not None and referee.turns[-1].chance is None:
        raise IllegalMoveError("nothing is spun for this move, so its chance must be null")
