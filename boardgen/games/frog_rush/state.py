"""How Frog Rush is held in memory.

The board is flat, 32 cells wide, with two cells of wall all round, so that no step or jump needs a bounds check.
The empty spaces are also kept as a bit mask for each row, from which hops are found a row at a time.
"""

from boardgen.core.board import MAX_SIDE
from boardgen.engine.state import MAX_PATH, MAX_PLAYERS, MAX_SIDES, TARGET_SHIFT, VERB_BITS, rules_type, state_type
from boardgen.runtime.compiling import inline

MAX_FROGS = 12
MAX_HOP = 6
MARGIN = 2
ROW_SHIFT = 5
STRIDE = 1 << ROW_SHIFT
CELLS = STRIDE * (MAX_SIDE + 2 * MARGIN)
MASK_ROWS = MAX_SIDE + 2 * (MARGIN + MAX_HOP)  # the mask of a cell's row is at (cell >> ROW_SHIFT) + MAX_HOP
STEPS = (STRIDE, 1, -STRIDE, -1, STRIDE + 1, 1 - STRIDE, -1 - STRIDE, STRIDE - 1)

WALL, EMPTY, FROG = range(3)  # the stork's space is a wall
EATEN = 0  # in place of a frog's cell
LEAPFROG_FACE, STORK_FACE = -1, -2  # any other face is its number

VERBS = ("hop", "jump", "stork", "escape", "pass", "stop")
HOP, JUMP, STORK, ESCAPE, PASS, STOP = range(6)
_FROG_SHIFT, _STEPS_SHIFT = VERB_BITS, VERB_BITS + 6
FAMILY_SHIFT = 4  # a frog's number is its seat, shifted, plus its place in the family

RULES = rules_type(
    "frog-rush",
    ("steps", "i8", len(STEPS)),
    ("faces", "i8", MAX_SIDES),
    ("hop_share", "i8"),
    ("stork_escape", "i8"),
    ("straight_hops", "i8"),
    ("finisher_wins_ties", "i8"),
    ("family", "i8", MAX_PLAYERS),  # how many frogs
    ("home", "i1", CELLS),  # a bit for each seat whose bank this is
    ("home_rows", "i4", (MAX_PLAYERS, MASK_ROWS)),
    ("points", "i1", CELLS),
    ("shelters", "i8"),  # whether any cell is safe
    ("safe", "i1", CELLS),
    ("benches", "i8", MAX_PLAYERS),
    ("bench", "i2", (MAX_PLAYERS, MAX_SIDE**2)),
    # The heuristic's tables.
    ("pace", "f8"),  # steps in a roll, on average
    ("stork_odds", "f8"),
    ("leapfrog_odds", "f8"),
    ("progress", "f4", (MAX_PLAYERS, CELLS)),
    ("worth", "f4", (MAX_PLAYERS, CELLS)),
    ("lure", "f4", (MAX_PLAYERS, CELLS)),  # the worth of a step onto a cell, its effects allowed for
    ("uphill", "i1", (MAX_PLAYERS, CELLS, len(STEPS) + 1)),  # the steps that gain worth, best first, and then 0
    ("distance", "f4", (MAX_PLAYERS, CELLS)),
    ("pull", "f4", CELLS),
)
STATE = state_type(
    live=[
        ("stork", "i8"),
        ("steps_left", "i8"),
        ("moved", "i8"),  # a bit for each frog that has had its share of this turn's steps
        ("away", "i8", MAX_PLAYERS),  # frogs on the board that are not home
        ("settled", "i8", MAX_PLAYERS),  # frogs that are home
        ("frogs", "i2", MAX_PLAYERS << FAMILY_SHIFT),
        ("empty_rows", "i4", MASK_ROWS),
        ("grid", "i1", CELLS),
    ],
    scratch=[("reach", "i8", 2 * MAX_HOP + 3), ("queue", "i2", CELLS), ("came_from", "i2", CELLS)],
    most_moves=MAX_FROGS * (MAX_PATH + len(STEPS)) + MAX_SIDE**2 + 1,
)


@inline
def move_of(verb: int, frog: int, steps: int, target: int) -> int:
    return verb + (frog << _FROG_SHIFT) + (steps << _STEPS_SHIFT) + (target << TARGET_SHIFT)


@inline
def frog_of(move: int) -> int:
    return move >> _FROG_SHIFT & (MAX_PLAYERS << FAMILY_SHIFT) - 1


@inline
def steps_of(move: int) -> int:
    return move >> _STEPS_SHIFT & 7


@inline
def target_of(move: int) -> int:
    return move >> TARGET_SHIFT
