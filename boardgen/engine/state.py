"""What every game's rules and state have in common.

Both are single NumPy records of a fixed size. The rules never change. A state's live part comes first, so that
copying a game in progress is one short `memcpy`; scratch space follows it.
"""

from typing import Any

import numpy as np

from boardgen.engine.compiling import inline
from boardgen.engine.primitives import ix

Record = Any
Field = tuple[Any, ...]

MAX_PLAYERS = 4
MAX_SIDES = 24
MAX_TURNS = 10_000
MAX_CELLS = 4096  # a flat board with its padding
MAX_PATH = 13 * 13  # a chain of jumps over every second space of the largest board

PLAYING, HOME, STRANDED, TIMEOUT = range(4)
NOBODY = NO_SIDE = NO_MOVE = UNWRITTEN = -1

VERB_BITS = 3
VERB_MASK = (1 << VERB_BITS) - 1
TARGET_SHIFT = 12
"""A move is a whole number: its verb in the lowest bits, its last cell in the highest, and the game's own between."""


def rules_type(*fields: Field) -> np.dtype[Any]:
    shared = [
        ("players", "i8"),
        ("max_turns", "i8"),
        ("live_bytes", "i8"),
        ("opening_effort", "f8"),  # the expert's budget in its first turn, as a multiple of the usual one
        ("sides", "i8"),  # of the spinner or die
        ("first_alike", "i8", MAX_SIDES),  # for each side, the first one with the same label
    ]
    return np.dtype([*shared, *fields], align=True)


def state_type(live: list[Field], scratch: list[Field], most_moves: int) -> np.dtype[Any]:
    shared = [
        ("player", "i8"),
        ("turn", "i8"),  # how many are over
        ("rolling", "i8"),  # whether the spinner or die comes next
        ("side", "i8"),  # what it showed this turn
        ("ending", "i8"),
        ("winners", "i8"),  # a bit for each seat
        ("finisher", "i8"),  # who ended the game by getting home
        ("any_home", "i8"),  # at the end, whether some frog is home
        ("scores", "i8", MAX_PLAYERS),
    ]
    buffers = [("moves", "i4", most_moves), ("path", "i2", MAX_PATH), ("identity", "i8", 2)]
    return np.dtype([*shared, *live, *buffers, *scratch], align=True)


def new_record(record_type: np.dtype[Any]) -> Record:
    """All zeros. Pages that are never touched take no memory."""
    return np.zeros(1, record_type)[0]


@inline
def next_turn(rules: Record, state: Record) -> None:
    state.turn += 1
    state.side = NO_SIDE
    following = state.player + 1
    state.player = following if following < rules.players else 0
    if state.turn >= rules.max_turns and state.ending == PLAYING:
        state.ending = TIMEOUT


@inline
def leaders(rules: Record, state: Record) -> int:
    """A bit for each seat with the top score."""
    scores = state.scores
    top = max(scores[0], best_rival(state, 0))
    seats = (scores[0] == top) | (scores[1] == top) << 1 | (scores[2] == top) << 2 | (scores[3] == top) << 3
    return seats & (1 << rules.players) - 1


@inline
def best_rival(state: Record, seat: int) -> int:
    """The top score among the others. Empty seats score 0, which no score is under."""
    scores = state.scores
    return max(scores[ix(seat ^ 1)], scores[ix(seat ^ 2)], scores[ix(seat ^ 3)])
