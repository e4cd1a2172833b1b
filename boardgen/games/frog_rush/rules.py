"""The rules of Frog Rush.

The board is flat, 32 cells wide, with two cells of wall all round, so that no step or jump needs a bounds check.
The empty spaces are also kept as a bit mask for each row, from which hops are found a row at a time.
"""

from boardgen.core.board import MAX_SIDE
from boardgen.engine.primitives import ix, lowest_bit
from boardgen.engine.state import (
    HOME,
    MAX_PATH,
    MAX_PLAYERS,
    MAX_SIDES,
    NO_MOVE,
    TARGET_SHIFT,
    UNWRITTEN,
    VERB_BITS,
    VERB_MASK,
    Record,
    next_turn,
    note_landing,
    rules_type,
    state_type,
)
from boardgen.runtime.compiling import inline, kernel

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
FEATURES, HIDDEN = 24, 32  # the inputs for one seat, and the hidden units, of the leaf evaluation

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
    ("network", "f4", (2 * FEATURES + 2, HIDDEN)),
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
    scratch=[
        ("reach", "i8", 2 * MAX_HOP + 3),
        ("queue", "i2", CELLS),
        ("came_from", "i2", CELLS),
        ("features", "f4", (MAX_PLAYERS, FEATURES)),
        ("hidden", "f4", HIDDEN),
    ],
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


@inline
def is_home(rules: Record, seat: int, cell: int) -> int:
    return rules.home[ix(cell)] >> seat & 1


@inline
def resolve(rules: Record, state: Record, side: int) -> None:
    state.rolling, state.side = 0, side
    state.steps_left, state.moved = max(rules.faces[ix(side)], 1), 0
    if rules.shelters and rules.faces[ix(side)] == STORK_FACE:
        for cell in state.frogs:
            state.worked |= rules.safe[ix(cell)] << rules.special[ix(cell)]


@kernel
def legal(rules: Record, state: Record, whole: bool) -> int:
    """One move for each frog and landing space, charged its shortest path."""
    seat, face, count = state.player, rules.faces[ix(state.side)], 0
    first, eaten = seat << FAMILY_SHIFT, -1
    for frog in range(first, first + rules.family[ix(seat)]):
        if state.frogs[ix(frog)] == EATEN:
            eaten = frog
        elif face != STORK_FACE and not state.moved >> frog & 1:
            if rules.straight_hops or state.steps_left == 1:
                count = _add_straight_hops(rules, state, frog, count)
            else:
                count = _add_hops(rules, state, frog, count)
            if face == LEAPFROG_FACE:
                count = _add_jumps(rules, state, frog, count)
    if face == STORK_FACE:
        count = _add_prey(rules, state)
    if state.moved or count == 0:
        state.moves[ix(count)] = STOP if state.moved else PASS
        count += 1
    if rules.stork_escape and eaten >= 0 and not state.moved:
        for index in range(rules.benches[ix(seat)]):
            bench = rules.bench[ix(seat), ix(index)]
            state.moves[ix(count)] = move_of(ESCAPE, eaten, 0, bench)
            count += state.grid[ix(bench)] == EMPTY
    return count


@inline
def _add_straight_hops(rules: Record, state: Record, frog: int, count: int) -> int:
    seat, origin = state.player, state.frogs[ix(frog)]
    roaming = 1 - is_home(rules, seat, origin)
    clear = 0xFF  # a bit for each direction in which nothing has been met
    for steps in range(1, state.steps_left + 1):
        for way in range(8):
            cell = origin + rules.steps[way] * steps * (clear >> way & 1)
            clear &= ~((state.grid[ix(cell)] != EMPTY) << way)
            state.moves[ix(count)] = move_of(HOP, frog, steps, cell)
            count += clear >> way & (roaming | is_home(rules, seat, cell))
    return count


@inline
def _add_hops(rules: Record, state: Record, frog: int, count: int) -> int:
    """Grow the frog's reach by a ring for each step. `reach` holds the rows around it, as bit masks."""
    seat, origin, reach = state.player, state.frogs[ix(frog)], state.reach
    roaming, row, middle = is_home(rules, seat, origin) - 1, origin >> ROW_SHIFT, MAX_HOP + 1
    for index in range(len(reach)):
        reach[index] = 0
    reach[middle] = 1 << (origin & STRIDE - 1)
    for steps in range(1, state.steps_left + 1):
        under = 0
        for offset in range(-steps, steps + 1):
            here = reach[ix(middle + offset)]
            near = under | here | reach[ix(middle + offset + 1)]
            mask_row = ix(row + offset + MAX_HOP)
            gained = (near | near << 1 | near >> 1) & state.empty_rows[mask_row] & ~here
            reach[ix(middle + offset)], under = here | gained, here
            gained &= roaming | rules.home_rows[ix(seat), mask_row]
            while gained:
                state.moves[ix(count)] = move_of(HOP, frog, steps, (row + offset << ROW_SHIFT) + lowest_bit(gained))
                count += 1
                gained &= gained - 1
    return count


@inline
def _add_jumps(rules: Record, state: Record, frog: int, count: int) -> int:
    seat, origin = state.player, state.frogs[ix(frog)]
    roaming = 1 - is_home(rules, seat, origin)
    for index in range(1, flood(rules, state, origin, 2, 0)):
        cell = state.queue[ix(index)]
        state.moves[ix(count)] = move_of(JUMP, frog, 0, cell)
        count += roaming | is_home(rules, seat, cell)
    return count


@inline
def can_cross(state: Record, cell: int, step: int, stride: int) -> bool:
    """Whether one step (a stride of 1) or one jump (2) from a cell is possible."""
    grid = state.grid
    return (grid[ix(cell + step * stride)] == EMPTY) & ((stride == 1) | (grid[ix(cell + step)] == FROG))


@inline
def flood(rules: Record, state: Record, origin: int, stride: int, goal: int) -> int:
    """Queue the spaces that steps or jumps can reach, nearest first, until `goal` is among them, and count them.

    `came_from` then leads back from each to the origin.
    """
    queue, grid = state.queue, state.grid
    queue[0] = origin
    done, size = 0, 1
    while done < size:
        cell = queue[ix(done)]
        done += 1
        ways = 0
        for way in range(8):
            ways |= can_cross(state, cell, rules.steps[way], stride) << way
        while ways:
            landing = cell + rules.steps[ix(lowest_bit(ways))] * stride
            ways &= ways - 1
            queue[ix(size)], state.came_from[ix(landing)] = landing, cell
            grid[ix(landing)] = WALL  # for now, so that it is not queued again
            size += 1
            if landing == goal:
                done, ways = size, 0
    for index in range(1, size):
        grid[ix(queue[ix(index)])] = EMPTY
    return size


@inline
def _add_prey(rules: Record, state: Record) -> int:
    count = 0
    for seat in range(rules.players):
        for frog in range(seat << FAMILY_SHIFT, (seat << FAMILY_SHIFT) + rules.family[ix(seat)]):
            cell = state.frogs[ix(frog)]
            state.moves[ix(count)] = move_of(STORK, frog, 0, cell)
            count += (cell != EATEN) & (1 - is_home(rules, seat, cell)) & (1 - rules.safe[ix(cell)])
    return count


@kernel
def play(rules: Record, state: Record, move: int) -> None:
    verb, frog, target = move & VERB_MASK, frog_of(move), target_of(move)
    if verb <= STORK:
        _count_frog(rules, state, frog, -1)
        _put(state, state.frogs[ix(frog)], EMPTY)
    if verb == STORK:
        _put(state, state.stork, EMPTY)
        _put(state, target, WALL)
        state.frogs[ix(frog)], state.stork = EATEN, target
    elif verb <= ESCAPE:
        if rules.special[ix(target)]:
            destination = rules.leads[ix(target)]  # cell 0 is never empty
            carried = destination if state.grid[ix(destination)] == EMPTY else 0
            note_landing(rules, state, target, carried, 0)
            target = carried or target
        _put(state, target, FROG)
        state.frogs[ix(frog)] = target
        _count_frog(rules, state, frog, 1)
    if rules.hop_share and verb == HOP and steps_of(move) < state.steps_left:
        state.steps_left -= steps_of(move)
        state.moved |= 1 << frog
        return
    for seat in range(rules.players):
        if state.away[ix(seat)] == 0:
            _finish(rules, state, seat)
    state.rolling = 1
    next_turn(rules, state)


@inline
def _put(state: Record, cell: int, content: int) -> None:
    row, bit = ix((cell >> ROW_SHIFT) + MAX_HOP), 1 << (cell & STRIDE - 1)
    state.grid[ix(cell)] = content
    state.empty_rows[row] = state.empty_rows[row] & ~bit | (bit if content == EMPTY else 0)


@inline
def _count_frog(rules: Record, state: Record, frog: int, sign: int) -> None:
    seat, cell = frog >> FAMILY_SHIFT, state.frogs[ix(frog)]
    home = is_home(rules, seat, cell)
    state.away[ix(seat)] += sign * (1 - home)
    state.settled[ix(seat)] += sign * home
    state.scores[ix(seat)] += sign * home * rules.points[ix(cell)]


@kernel
def _finish(rules: Record, state: Record, family: int) -> None:
    arrived = state.settled[family] > 0
    state.ending, state.winners = HOME, winners_if_ended(rules, state, family, 0, arrived)
    if arrived:
        state.finisher = family
    for seat in range(rules.players):
        state.any_home |= state.settled[seat] > 0


@kernel
def winners_if_ended(rules: Record, state: Record, family: int, gain: int, arrived: bool) -> int:
    """Who wins if a family scores `gain` more and has no frog left away. A turn can do that to one family only."""
    top, winners = -1, 0
    for seat in range(rules.players):
        score = state.scores[ix(seat)] + (gain if seat == family else 0)
        winners = (0 if score > top else winners) | (score >= top) << seat
        top = max(top, score)
    return 1 << family if rules.finisher_wins_ties and arrived and winners >> family & 1 else winners


@kernel
def trace(rules: Record, state: Record, move: int) -> int:
    verb, target, path = move & VERB_MASK, target_of(move), state.path
    if verb > JUMP:
        path[0] = target
        return UNWRITTEN if verb == STOP else int(verb != PASS)
    origin, steps = state.frogs[frog_of(move)], steps_of(move)
    for step in rules.steps:  # A hop goes in a straight line where it can.
        path[0], taken = origin, 0
        while taken < steps and state.grid[path[taken] + step] == EMPTY:
            path[taken + 1], taken = path[taken] + step, taken + 1
        if path[taken] == target and taken == steps:
            return steps + 1
    flood(rules, state, origin, 1 if verb == HOP else 2, target)
    cells, cell = 1, target
    while cell != origin:
        cells, cell = cells + 1, state.came_from[cell]
    cell = target
    for index in range(cells - 1, -1, -1):
        path[index], cell = cell, state.came_from[cell]
    return cells


@kernel
def follow(rules: Record, state: Record, move: int, cells: int) -> int:
    verb, path = move & VERB_MASK, state.path
    if verb > JUMP:
        return move if cells == int(verb < PASS) else NO_MOVE
    stride, allowed = 1 if verb == HOP else 2, verb == JUMP or cells - 1 <= state.steps_left
    state.grid[path[0]] = EMPTY
    for index in range(1, cells):
        offset, crossed = path[index] - path[index - 1], False
        for step in rules.steps:
            crossed |= offset == step * stride and can_cross(state, path[index - 1], step, stride)
        allowed &= crossed and not (verb == HOP and rules.straight_hops and offset != path[1] - path[0])
        for earlier in range(index):
            allowed &= verb == HOP or path[earlier] != path[index]
    state.grid[path[0]] = FROG
    return move_of(verb, frog_of(move), cells - 1 if verb == HOP else 0, target_of(move)) if allowed else NO_MOVE
