"""Exact win shares for two perfect players: expectimax over every position, with a table.

Frogs that wait for flowers can bring a position back. Such a loop holds no choices, so the value V of the position
that heads it obeys V = (what leaves the loop) + (the chance of coming round) × V, which is solved when the search
returns to the head. The other positions of the loop are left out of the table until then.
"""

import numpy as np

from boardgen.engine import verbs
from boardgen.engine.primitives import copy_start, count_bits, draw, ix
from boardgen.engine.state import PLAYING, Record
from boardgen.runtime.compiling import kernel

SOLVED, TOO_LARGE, PAUSED = range(3)

ENTRY = np.dtype([("identity", "i8", 2), ("first", "f4"), ("second", "f4")], align=True)
FRAME = np.dtype(
    [
        ("slot", "i8"),  # in the table; none in the middle of a turn
        ("branches", "i8"),
        ("next", "i8"),
        ("first", "f8"),  # the two seats' shares so far
        ("second", "f8"),
        ("loop", "f8"),  # the chance of coming back to the position in slot `head`
        ("head", "i8"),
    ],
    align=True,
)
JOB = np.dtype([("depth", "i8"), ("positions", "i8"), ("timed", "i8")], align=True)

_NO_SLOT = -1
_UNKNOWN, _OPEN = -1.0, -2.0  # in place of a share
_FULLEST = 0.85
_CERTAIN = 1 - 1e-9


@kernel
def solve(rules: Record, job: Record, states: Record, frames: Record, table: Record, steps: int) -> int:
    """Value `states[0]` into `frames[0]`. Start with `job.depth` at -1, and call again while it returns `PAUSED`."""
    if job.depth < 0:
        job.depth = 0
        _open(rules, job, states[0], frames[0], table, False)
    for _ in range(steps):
        state, frame = states[ix(job.depth)], frames[ix(job.depth)]
        if frame.next < frame.branches:
            if job.depth + 1 == len(frames) or job.positions > _FULLEST * len(table):
                return TOO_LARGE
            job.depth += 1
            child = states[ix(job.depth)]
            copy_start(child, state, rules.live_bytes)
            if state.rolling:
                verbs.resolve(rules, child, frame.next)
            else:
                verbs.play(rules, child, state.moves[ix(frame.next)])
            _open(rules, job, child, frames[ix(job.depth)], table, child.turn > state.turn)
            continue
        if frame.slot != _NO_SLOT:
            if frame.loop and frame.head == frame.slot:
                leaving = 1 - frame.loop
                frame.first, frame.second, frame.loop = frame.first / leaving, frame.second / leaving, 0.0
            entry = table[ix(frame.slot)]
            entry.first, entry.second = _UNKNOWN if frame.loop else frame.first, frame.second
        if job.depth == 0:
            return SOLVED
        job.depth -= 1
        _absorb(rules, states[ix(job.depth)], frames[ix(job.depth)], frame)
    return PAUSED


@kernel
def _open(rules: Record, job: Record, state: Record, frame: Record, table: Record, new_turn: bool) -> None:
    frame.slot, frame.branches, frame.next = _NO_SLOT, 0, 0
    frame.first, frame.second, frame.loop = 0.0, 0.0, 0.0
    if state.ending != PLAYING:
        prize = 1 / max(count_bits(state.winners), 1)
        frame.first, frame.second = prize * (state.winners & 1), prize * (state.winners >> 1)
        return
    if new_turn:
        slot = _look_up(rules, job, state, table)
        entry = table[ix(slot)]
        if entry.first == _OPEN:
            frame.loop, frame.head = 1.0, slot
            return
        if entry.first != _UNKNOWN:
            frame.first, frame.second = entry.first, entry.second
            return
        entry.first, frame.slot = _OPEN, slot
    frame.branches = rules.sides if state.rolling else verbs.legal(rules, state, False)


@kernel
def _look_up(rules: Record, job: Record, state: Record, table: Record) -> int:
    verbs.identify(rules, state)
    board, pieces = state.identity[0] | job.timed * state.turn << 32, state.identity[1]
    slot = draw(draw(board, 0), pieces)
    while True:
        slot = slot + 1 & len(table) - 1
        entry = table[ix(slot)]
        if entry.identity[1] == 0:
            entry.identity[0], entry.identity[1], entry.first = board, pieces, _UNKNOWN
            job.positions += 1
        if entry.identity[0] == board and entry.identity[1] == pieces:
            return slot


@kernel
def _absorb(rules: Record, state: Record, frame: Record, child: Record) -> None:
    """Take in the value of a branch, and move on to the next one that matters."""
    if child.loop:
        frame.head = child.head
    if state.rolling:
        odds = rules.side_weight[ix(frame.next)] / rules.sides
        frame.first += odds * child.first
        frame.second += odds * child.second
        frame.loop += odds * child.loop
        frame.next += 1
        while frame.next < frame.branches and not rules.side_weight[ix(frame.next)]:
            frame.next += 1
        return
    sign = 1 - 2 * state.player
    lead = sign * (child.first - child.second)
    if frame.next == 0 or lead > sign * (frame.first - frame.second):
        frame.first, frame.second, frame.loop = child.first, child.second, child.loop
    frame.next = frame.branches if lead > _CERTAIN else frame.next + 1
