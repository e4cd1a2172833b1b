"""How a game of one's own is held in memory: its rules as tables, and its pieces as a list for each seat.

Cells count from 1 over the whole rectangle. Cell 0 stands for the reserve, and for everywhere off the board.
"""

import numpy as np

from boardgen.core.board import MAX_SIDE
from boardgen.engine import state as shared
from boardgen.engine.state import MAX_PATH, MAX_PLAYERS, MAX_SIDES, TARGET_SHIFT, VERB_BITS
from boardgen.games.own.keys import MAX_CARD_KINDS, MAX_KINDS, MAX_MOVES, MAX_PIECES, MAX_SPACE_KINDS, MAX_TOKEN_KINDS
from boardgen.runtime.compiling import inline

CELLS = MAX_SIDE**2 + 1
RESERVE = 0
CELL_MASK, KIND_SHIFT = 1023, 10  # a piece is its cell and its kind

# A cell of the grid has a bit for each seat with a piece there that is not home, then these, and then its token.
SEATS, WALL, SAFE = 15, 16, 32
TOKEN_SHIFT = 6
CONTENTS = (1 << TOKEN_SHIFT) - 1

VERBS = ("move", "place", "enter", "pass")
MOVE, PLACE, ENTER, PASS = range(4)
LINE, WALK, CHAIN, JUMP, TRACK, ANYWHERE, DROP = range(7)
"""How a rule finds its moves. Steps and leaps go in a `LINE`. A `CHAIN` of jumps takes nothing and may stop."""
STOP, EXACT, BOUNCE = range(3)
BY_FINISHER, BY_POINTS, BY_PIECES = range(3)
ROAM = MAX_KINDS * MAX_MOVES
"""A kind's rules are numbered from `MAX_MOVES` times its own number. This last one is the heuristic's."""

# What `state.used` has a flag for, after the rules.
CARDS_USED = ROAM
TOKENS_USED = CARDS_USED + MAX_CARD_KINDS
ENDS = ("reach", "line", "points", "tokens", "stuck", "quiet")
REACHED, LINED_UP, SCORED, GATHERED, STUCK, QUIET, TICKED, ALWAYS = range(TOKENS_USED + MAX_TOKEN_KINDS, 92)
FIRST_CARD = MAX_SPACE_KINDS + 1  # in `rules.effects`, after the kinds of space

ORIGIN_SHIFT, CHAIN_SHIFT, HAUL_SHIFT = 24, 36, 48
"""A move also has the number of its chain of jumps, and its haul: how many pieces its jumps take or it flips."""


def _numbers(*names: str) -> list[shared.Field]:
    return [(name, "i8") for name in names]


RULE = np.dtype(
    [
        *_numbers("shape", "kind", "code", "ways", "by_roll", "nearest", "furthest", "overshoot"),
        *_numbers("over", "takes", "chain", "must", "flips", "shares", "steals"),
        *_numbers("lands_on", "jumps_over"),  # a bit for each value of a cell's contents
        ("way", "i2", 8),  # rows of `rules.beyond`
    ],
    align=True,
)
EFFECT = np.dtype(_numbers("points", "to", "forward", "clock", "draw", "turns"), align=True)
RULES = shared.rules_type(
    "own",
    *_numbers("cells", "columns", "kinds", "rolls", "sharing", "back_to_reserve", "ticks"),
    *_numbers("reach", "reach_all", "line", "points", "gather", "stuck", "quiet", "bonus", "winner", "together"),
    *_numbers("musts", "from_reserve", "from_board"),  # a bit for each rule
    ("allowed", "i8", MAX_SIDES),  # likewise
    ("pips", "i8", MAX_SIDES),
    ("ticking", "i8", MAX_SIDES),
    ("becomes", "i8", MAX_KINDS),
    ("token_points", "i8", MAX_TOKEN_KINDS + 1),
    ("track_length", "i8", MAX_PLAYERS),
    ("home", "i8", MAX_PLAYERS),  # the track's last cell, or -1
    ("rule", RULE, (MAX_PLAYERS, ROAM + 1)),
    ("effects", EFFECT, FIRST_CARD + MAX_CARD_KINDS),
    ("counted", "i1", shared.MAX_RULES),  # the place of each flag of `state.used` among the rule keys, or -1
    ("goal", "i1", CELLS),  # a bit for each seat
    ("track", "i2", (MAX_PLAYERS, CELLS)),  # the cell at each place; the reserve's is 0
    ("place", "i2", (MAX_PLAYERS, CELLS)),  # each cell's place on the track, or -1
    ("beyond", "i2", (8 + 8 * ROAM, CELLS)),  # the next cell in each way: clockwise from north, and then the leaps
    # The heuristic's tables.
    *[(name, "f8") for name in ("point_worth", "tick_worth", "haul_worth", "step_worth")],
    *_numbers("takes_out", "flips", "hunters"),  # the last has a bit for each seat that goes after its rivals
    ("turns_to_go", "f4", CELLS),
    ("worth", "f4", (MAX_PLAYERS, MAX_KINDS, CELLS)),
    ("steps", "u1", (CELLS, CELLS)),
)
STATE = shared.state_type(
    live=[
        *_numbers("ticks", "quiet", "tokens", "shares", "flipped"),  # the last two are of the move just made
        *[(name, "i2", MAX_PLAYERS) for name in ("on_board", "in_goal", "waiting")],
        ("reserve", "i2", (MAX_PLAYERS, MAX_KINDS)),
        ("grid", "i2", CELLS),
        ("pieces", "i2", (MAX_PLAYERS * MAX_PIECES, MAX_PLAYERS)),
    ],
    scratch=[
        *_numbers("listing", "flooding"),  # counters, with which a cell is marked as listed or flooded
        ("listed", "i8", (3, CELLS)),
        ("chains", "i8", 1024),  # hashes of the paths just listed, which two rules may share
        ("flooded", "i8", CELLS),
        *[(name, "i2", CELLS) for name in ("queue", "came_from", "depth")],
        *[(name, "i2", MAX_PATH) for name in ("tried", "jumped", "held", "taken")],  # along a chain
        ("lure", "u1", CELLS),
        ("used", "i1", shared.MAX_RULES),
    ],
    most_moves=shared.MAX_MOVES,
    move="i8",
)


@inline
def rule_number(move: int) -> int:
    return move >> VERB_BITS & 63


@inline
def ends_of(move: int) -> tuple[int, int]:
    return move >> ORIGIN_SHIFT & CELL_MASK, move >> TARGET_SHIFT & CELL_MASK
