"""What every game's rules and state have in common.

Both are single NumPy records of a fixed size. The rules never change in play. A state's live part comes first,
so that copying a game in progress is one short `memcpy`; scratch space follows it.
"""

from typing import Any, NamedTuple

import numpy as np

from boardgen.engine.primitives import below, draw, ix
from boardgen.runtime.compiling import inline, kernel

Record = Any
Field = tuple[Any, ...]

MAX_PLAYERS = 4
MAX_SIDES = 24
MAX_TURNS = 10_000
MAX_CELLS = 4096  # a flat board with its padding
MAX_PATH = 13 * 13  # a chain of jumps over every second space of the largest board
MAX_KINDS = 32  # of special space, and of card
MAX_DRAWS = 8  # cards in a turn
MAX_MOVES = 1 << 14  # that can be listed in a position
MAX_RULES = 96  # whose use is counted

PLAYING, HOME, STRANDED, TIMEOUT, CLOCK = range(5)
NOBODY = NO_SIDE = NO_MOVE = UNWRITTEN = -1
ROLL = 1
"""`state.rolling` while the die or spinner is due. It is 1 more for the turn's first card, 2 for its second."""

# `state.turn_order` has a bit for each seat that will miss a turn, and then these two.
MISSES = (1 << MAX_PLAYERS) - 1
AGAIN_EARNED, IN_EXTRA_TURN = 1 << MAX_PLAYERS, 2 << MAX_PLAYERS

VERB_BITS = 3
VERB_MASK = (1 << VERB_BITS) - 1
TARGET_SHIFT = 12
"""A move is a whole number: its verb in the lowest bits, its last cell in the 12 from here, and the rest the game's."""


class Tuning(NamedTuple):
    """How a game's expert searches. These defaults suit any game that has no leaf evaluation."""

    width: int = 8  # moves considered in a position, at most 8
    evaluates: bool = False  # whether a leaf's value is its evaluation, or the result of playing on to the end
    close_lead: float = 0.0  # if set, a game played out counts by its margin, and a lead of this is 3/4 of a win
    lookahead: int = 0  # turns played below the tree before the evaluation
    prior: float = 1.0  # simulated wins that a unit of move score is worth
    worst_gap: float = 3.0  # of move score behind the best; a move that looks still worse gets the same hearing
    sure_share: float = 1.0  # a candidate that has won this share of its games is taken at once,
    sure_after: float = 0.08  # if it has had this part of those that the budget affords
    drop_margin: float = 3.0  # how far behind drops a candidate at first, in standard deviations of one game's result
    expand_after: int = 2  # visits to a node before it gets children
    exploration: float = 0.35
    least_budget: int = 0  # with no more than this, the expert takes the best-scoring move
    jitter: float = 1e-3  # the most luck that is added to a move's score
    scoring_work: float = 1.0  # simulated steps that scoring a move counts as


def rules_type(game: str, *fields: Field) -> np.dtype[Any]:
    """The type tells compiled code which game it is, so it holds the game's name."""
    shared = [
        ("players", "i8"),
        ("max_turns", "i8"),
        ("live_bytes", "i8"),
        ("opening_effort", "f8"),  # the expert's budget in its first turn, as a multiple of the usual one
        *Tuning.__annotations__.items(),
        ("sides", "i8"),  # of the spinner or die
        ("first_alike", "i8", MAX_SIDES),  # for each side, the first one with the same label
        ("side_weight", "i8", MAX_SIDES),  # for each of those first ones, how many have its label
    ]
    tables = [
        (game, "i8"),
        ("card_kinds", "i8"),
        ("deck", "i1", MAX_KINDS),  # how many of each
        ("turn_gain", "i8", MAX_KINDS + 1),  # by kind: 1 for again, -1 for miss
        ("special", "i1", MAX_CELLS),  # a cell's kind, counted from 1
        ("leads", "i2", MAX_CELLS),  # where it carries a frog, or 0
    ]
    return np.dtype([*shared, *fields, *tables], align=True)


def state_type(live: list[Field], scratch: list[Field], most_moves: int, move: str = "i4") -> np.dtype[Any]:
    shared = [
        ("player", "i8"),
        ("turn", "i8"),  # how many are over
        ("turn_order", "i8"),  # 0 while players simply take turns
        ("rolling", "i8"),  # whether chance comes next
        ("side", "i8"),  # what it showed this turn
        ("ending", "i8"),
        ("winners", "i8"),  # a bit for each seat
        ("finisher", "i8"),  # who ended the game by getting home
        ("any_home", "i8"),  # at the end, whether some frog is home
        ("scores", "i8", MAX_PLAYERS),
        ("deck", "i1", MAX_KINDS),  # the cards that are left. They have no order for a search to see
    ]
    # What special spaces have done, for whoever is watching. The rules never read these.
    effects = [
        ("landed", "i8"),  # the last special cell that a move ended on
        ("carried", "i8"),  # where it carried the frog, or 0
        ("gained", "i8"),  # what it added to the score
        ("worked", "i8"),  # a bit for each kind that has made a difference
    ]
    buffers = [
        ("moves", move, most_moves),
        ("path", "i2", MAX_PATH),
        ("written", "i2", MAX_PATH),  # the cells of a move that is being looked up
        ("identity", "i8", 2),
    ]
    return np.dtype([*shared, *live, *effects, *buffers, *scratch], align=True)


def new_record(record_type: np.dtype[Any]) -> Record:
    """All zeros. Pages that are never touched take no memory."""
    return np.zeros(1, record_type)[0]


@inline
def next_turn(rules: Record, state: Record) -> None:
    state.turn += 1
    state.side = NO_SIDE
    if state.turn_order:
        _follow_turn_order(rules, state)
    else:
        state.player = seat_after(rules, state.player)
    if state.turn >= rules.max_turns and state.ending == PLAYING:
        state.ending = TIMEOUT


@inline
def seat_after(rules: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < rules.players else 0


@kernel
def _follow_turn_order(rules: Record, state: Record) -> None:
    seat, misses = state.player, state.turn_order & MISSES
    if state.turn_order & AGAIN_EARNED:
        state.turn_order = misses | IN_EXTRA_TURN
        return
    seat = seat_after(rules, seat)
    while misses >> seat & 1:
        misses ^= 1 << seat
        seat = seat_after(rules, seat)
    state.player, state.turn_order = seat, misses


@inline
def turns_gained(rules: Record, state: Record, cell: int) -> int:
    """What ending a move on a cell would add to the player's turns. An extra turn never earns another."""
    gain = rules.turn_gain[ix(rules.special[ix(cell)])]
    return min(gain, 0) if state.turn_order & IN_EXTRA_TURN else gain


@inline
def note_landing(rules: Record, state: Record, cell: int, carried: int, gained: int) -> None:
    """A move has ended on a special cell, and the game's own effects are done: apply that on the turn order."""
    kind, turns = rules.special[ix(cell)], turns_gained(rules, state, cell)
    if rules.turn_gain[ix(kind)]:
        earn_turns(state, turns)
    state.landed, state.carried, state.gained = cell, carried, gained
    state.worked |= (carried | gained | turns != 0) << kind


@inline
def earn_turns(state: Record, turns: int) -> None:
    """The player goes again, or misses a turn. Of several such effects in one turn, the last counts."""
    own_miss = 1 << state.player
    state.turn_order &= ~(AGAIN_EARNED | own_miss)
    state.turn_order |= AGAIN_EARNED * (turns > 0) | own_miss * (turns < 0)


@inline
def chance(rules: Record, state: Record, luck: int, shift: int) -> int:
    """The side that comes up, moved on by `shift` sides, or the card that is drawn. Like sides are one outcome."""
    if state.rolling > ROLL:
        return _top_card(state, draw(luck, state.turn + (state.rolling << 32)), shift)
    return side_of(rules, draw(luck, state.turn), shift)


@inline
def side_of(rules: Record, bits: int, shift: int) -> int:
    side = below(bits, rules.sides) + shift
    return rules.first_alike[ix(side - rules.sides * (side >= rules.sides))]


@kernel
def _top_card(state: Record, bits: int, shift: int) -> int:
    cards = 0
    for count in state.deck:
        cards += count
    card, place = 0, (below(bits, cards) + shift) % cards
    while place >= state.deck[ix(card)]:
        place -= state.deck[ix(card)]
        card += 1
    return card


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
