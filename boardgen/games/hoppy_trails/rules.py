"""The rules of Hoppy Trails.

The board is flat, and padded with closed cells as far as the longest leap, so that no move needs a bounds check.
"""

from boardgen.core.board import MAX_SIDE
from boardgen.engine.primitives import below, count_bits, ix, nth_bit
from boardgen.engine.state import (
    HOME,
    MAX_CELLS,
    MAX_KINDS,
    MAX_PLAYERS,
    MAX_SIDES,
    NO_SIDE,
    STRANDED,
    TARGET_SHIFT,
    UNWRITTEN,
    VERB_BITS,
    VERB_MASK,
    Record,
    leaders,
    next_turn,
    note_landing,
    rules_type,
    state_type,
)
from boardgen.runtime.compiling import inline, kernel

VERBS = ("spin", "leap", "wait", "pass", "spin", "rescue")
SPIN_TO, LEAP, WAIT, PASS, SPIN, RESCUE = range(6)
"""`SPIN` names no space: the player sees the tile, and then makes a `SPIN_TO`."""
WAY_SHIFT, COST_SHIFT = VERB_BITS, VERB_BITS + 2
COST_MASK = 127

FACES = ("straight", "turn", "any", "left", "right", "leap", "flower")
LEAP_TARGET, FLOWER = 5, 6
ALL_WAYS = 0b1111

# A cell of the grid has a flag for each seat that may land there, and one for a log that shows its flower. They lie
# four bits apart, so that shifting and adding four cells gives each flag's four ways side by side.
FLAG_BITS = 4
LOG_BIT = MAX_PLAYERS * FLAG_BITS

_QUICK_LEAPS = 4  # `_pick` keeps the options of up to so many distances in a bit mask, and makes no list

PRIZE_BITS = 3  # so many portals and gifts are planned for one by one; further ones share a bit
PLANS = 2 << PRIZE_BITS
RULES = rules_type(
    "hoppy-trails",
    ("steps", "i8", 4),  # from a cell to its neighbours, by direction
    ("homes", "i8", MAX_PLAYERS),
    ("home_bonus", "i8"),
    ("log_flowers", "i8"),
    ("spin_first", "i8"),
    ("rescue", "i8"),
    ("kind_flowers", "i8", MAX_KINDS + 1),
    ("flower_odds", "f8"),
    ("side_tile", "i8", MAX_SIDES),
    ("side_flower", "i8", MAX_SIDES),
    ("arrows", "i8", (LEAP_TARGET + 1, 4)),  # a bit for each way out of a tile, by the way in
    ("leaps", "i8"),
    ("leap_distance", "i8", MAX_SIDE),
    ("leap_cost", "i8", MAX_SIDE),
    ("options", "i8", 4 * MAX_SIDE),  # each move, as if made from cell 0
    ("spaces", "i8"),  # those that a frog can ever stand on
    ("space", "i2", MAX_SIDE**2),
    ("column", "i1", MAX_CELLS),  # looked up, as dividing would slow a rescue
    ("row", "i1", MAX_CELLS),
    ("logs", "i8"),
    ("log", "i2", MAX_SIDE**2),
    # The heuristic's tables.
    ("prize", "i1", MAX_CELLS),  # the bit that a cell's prize has in a plan
    ("spends", "i1", MAX_CELLS),  # the bits of those that are spent when the cell closes
    ("prizes", "i8"),  # all those bits
    ("never", "i8"),  # a distance that stands for no way home
    ("home_leap", "i4", (MAX_PLAYERS, MAX_CELLS)),
    ("distance", "f4", (PLANS // 2, MAX_PLAYERS, MAX_CELLS)),
    ("cost_by_spin", "f4", (PLANS, MAX_PLAYERS, MAX_CELLS, ALL_WAYS + 1)),
    ("cost_to_go", "f4", (PLANS, MAX_PLAYERS, MAX_CELLS, ALL_WAYS + 1)),
)
STATE = state_type(
    live=[
        ("frogs", "i8", MAX_PLAYERS),
        ("arrows", "i8", MAX_PLAYERS),
        ("passes", "i8"),  # a bit for each seat that has passed since the last move or wait
        ("pending", "i8"),  # the move that waits for the spinner
        ("spent", "i8"),  # a bit for each prize that is gone
        ("grid", "i4", MAX_CELLS),
    ],
    scratch=[
        ("tiles", "i1", MAX_CELLS),  # face * 4 + way; true only of cells that a frog has closed
        ("lead", "i8"),  # these two are the heuristic's survey
        ("plan", "i8"),
    ],
    most_moves=4 * MAX_SIDE + 1,
)


@inline
def around(rules: Record, state: Record, cell: int, distance: int) -> int:
    """The flags of the four cells at a distance, clockwise from the north."""
    grid, north = state.grid, rules.steps[0] * distance
    north_and_east = grid[ix(cell + north)] + 2 * grid[ix(cell + distance)]
    return north_and_east + 4 * (grid[ix(cell - north)] + 2 * grid[ix(cell - distance)])


@inline
def open_ways(cells: int, seat: int) -> int:
    """A bit for each of the cells `around` that is open to a seat. Of a single cell, 1 if it is."""
    return cells >> seat * FLAG_BITS & ALL_WAYS


@inline
def flowering_logs(cells: int) -> int:
    return count_bits(cells >> LOG_BIT)


@inline
def neighbours(rules: Record, state: Record, distance: int) -> int:
    """The ways in which the space at a distance from the player's frog is open to it."""
    return open_ways(around(rules, state, state.frogs[ix(state.player)], distance), state.player)


@inline
def spin_ways(rules: Record, state: Record) -> int:
    return neighbours(rules, state, 1) & state.arrows[ix(state.player)]


@inline
def _if_affordable(rules: Record, state: Record, leap: int, ways: int) -> int:
    return ways & -(rules.leap_cost[ix(leap)] <= state.scores[ix(state.player)])


@inline
def option(rules: Record, state: Record, number: int) -> int:
    """A move by its number: the four spins, and then the four ways of each leap."""
    return rules.options[ix(number)] + (state.frogs[ix(state.player)] << TARGET_SHIFT)


@inline
def _stuck(rules: Record, in_reach: int) -> int:
    return WAIT if in_reach and rules.flower_odds > 0 else PASS


@kernel
def legal(rules: Record, state: Record, whole: bool) -> int:
    # Every move is written, and kept only if it is legal: a branch here would be guessed wrong half the time.
    moves, ways = state.moves, spin_ways(rules, state)
    spun, count, in_reach = state.side != NO_SIDE, 0, 0
    if whole or spun or not rules.spin_first:
        for way in range(4):
            moves[ix(count)] = option(rules, state, way)
            count += ways >> way & 1
    elif ways:
        moves[0], count = SPIN, 1
    for leap in range(0 if spun else rules.leaps):
        ways = neighbours(rules, state, rules.leap_distance[ix(leap)])
        in_reach |= ways
        ways = _if_affordable(rules, state, leap, ways)
        for way in range(4):
            moves[ix(count)] = option(rules, state, 4 + 4 * leap + way)
            count += ways >> way & 1
    if count == 0:
        moves[0] = _stuck(rules, in_reach)
        count = _add_rescues(rules, state) if rules.rescue and moves[0] == PASS else 1
    return count


@kernel
def _add_rescues(rules: Record, state: Record) -> int:
    """Put the nearest open spaces in place of a pass, if there are any."""
    seat, count, nearest = state.player, 1, 2 * MAX_SIDE
    column, row = rules.column[ix(state.frogs[ix(seat)])], rules.row[ix(state.frogs[ix(seat)])]
    for index in range(rules.players, rules.spaces):
        cell = rules.space[ix(index)]
        gap = abs(rules.column[ix(cell)] - column) + abs(rules.row[ix(cell)] - row)
        if gap <= nearest and open_ways(state.grid[ix(cell)], seat) and cell != rules.homes[ix(seat)]:
            count = count + 1 if gap == nearest else 1
            state.moves[ix(count - 1)], nearest = RESCUE + (cell << TARGET_SHIFT), gap
    return count


@inline
def _pick(rules: Record, state: Record, bits: int) -> int:
    if rules.leaps > _QUICK_LEAPS or state.side != NO_SIDE:
        return state.moves[ix(below(bits, legal(rules, state, True)))]
    near, options, in_reach = neighbours(rules, state, 1), spin_ways(rules, state), 0
    for leap in range(_QUICK_LEAPS):
        if leap == rules.leaps:
            break
        distance = rules.leap_distance[leap]
        ways = near if distance == 1 else neighbours(rules, state, distance)
        in_reach |= ways
        options |= _if_affordable(rules, state, leap, ways) << 4 + 4 * leap
    if options == 0:
        if rules.rescue:
            return state.moves[ix(below(bits, legal(rules, state, True)))]
        return _stuck(rules, in_reach)
    return option(rules, state, nth_bit(options, below(bits, count_bits(options))))


@inline
def play_any(rules: Record, state: Record, bits: int, side: int) -> None:
    move = _pick(rules, state, bits)
    if move & VERB_MASK > LEAP:
        play(rules, state, move)
    else:
        land(rules, state, move, side)


@inline
def play(rules: Record, state: Record, move: int) -> None:
    verb = move & VERB_MASK
    if verb == PASS:
        state.passes |= 1 << state.player
        if state.passes + 1 == 1 << rules.players:
            state.ending, state.winners = STRANDED, leaders(rules, state)
        next_turn(rules, state)
    elif state.side == NO_SIDE and verb not in (LEAP, RESCUE):
        state.pending, state.rolling = move, 1
    else:
        land(rules, state, move, max(state.side, 0))


@inline
def resolve(rules: Record, state: Record, side: int) -> None:
    state.rolling = 0
    verb = state.pending & VERB_MASK
    if verb == SPIN_TO:
        state.side = side
        play(rules, state, state.pending)
    elif verb == WAIT:
        state.scores[ix(state.player)] += rules.side_flower[ix(side)]
        state.passes = 0
        next_turn(rules, state)
    else:
        state.side = side


@inline
def _turn_logs(rules: Record, state: Record, cell: int) -> int:
    """Turn over the logs beside a cell, and say what they pay."""
    logs = flowering_logs(around(rules, state, cell, 1))
    if logs:
        for side in range(4):
            state.grid[ix(cell + rules.steps[side])] &= ~(1 << LOG_BIT)
    return logs * rules.log_flowers


@inline
def _lay(rules: Record, state: Record, cell: int, tile: int, way: int) -> None:
    state.grid[ix(cell)], state.tiles[ix(cell)] = 0, tile * 4 + way
    state.arrows[ix(state.player)] = rules.arrows[ix(tile), ix(way)]
    if rules.prizes:
        state.spent |= rules.spends[ix(cell)]


@inline
def land(rules: Record, state: Record, move: int, side: int) -> None:
    """Make a move that names a space, and end the turn. Only a spin takes its tile and flower from `side`."""
    seat, target = state.player, move >> TARGET_SHIFT
    # Spin or leap can be a toss-up, so a mask chooses between them: a branch would often be guessed wrong.
    spins = (move & VERB_MASK) - LEAP >> 63
    tile = rules.side_tile[ix(side)] & spins | LEAP_TARGET & ~spins
    flowers = (rules.side_flower[ix(side)] & spins) - (move >> COST_SHIFT & COST_MASK)
    state.scores[ix(seat)] += flowers + _turn_logs(rules, state, target)
    state.frogs[ix(seat)], state.passes = target, 0
    if target == rules.homes[ix(seat)]:
        state.scores[ix(seat)] += rules.home_bonus
        state.ending, state.winners = HOME, leaders(rules, state)
        state.finisher, state.any_home = seat, 1
    else:
        _lay(rules, state, target, tile, move >> WAY_SHIFT & 3)
        if rules.special[ix(target)]:
            _take_effect(rules, state, target)
    next_turn(rules, state)


@inline
def carried_to(rules: Record, state: Record, cell: int) -> int:
    """Where a cell would carry the player's frog now, or 0. Cell 0 is never open."""
    destination = rules.leads[ix(cell)]
    return destination if open_ways(state.grid[ix(destination)], state.player) else 0


@kernel
def _take_effect(rules: Record, state: Record, cell: int) -> None:
    seat, destination = state.player, carried_to(rules, state, cell)
    gained = max(rules.kind_flowers[ix(rules.special[ix(cell)])], -state.scores[ix(seat)])
    state.scores[ix(seat)] += gained
    if destination:
        state.scores[ix(seat)] += _turn_logs(rules, state, destination)
        state.frogs[ix(seat)] = destination
        _lay(rules, state, destination, LEAP_TARGET, 0)
    note_landing(rules, state, cell, destination, gained)


@inline
def trace(rules: Record, state: Record, move: int) -> int:
    verb = move & VERB_MASK
    state.path[0] = move >> TARGET_SHIFT
    return UNWRITTEN if verb == SPIN else int(verb <= LEAP or verb == RESCUE)


@kernel
def count_used(rules: Record, state: Record, peak_score: int, counts: Record) -> None:
    for face in range(FLOWER):
        counts.in_use[face] = 0
    for index in range(rules.players, rules.spaces):  # the Starts come first
        cell = rules.space[index]
        if state.grid[cell] == 0:
            counts.in_use[state.tiles[cell] >> 2] += 1
    counts.in_use[FLOWER] = peak_score
    for index in range(rules.logs):
        counts.turned[rules.log[index]] += state.grid[rules.log[index]] == 0


@inline
def identify(rules: Record, state: Record) -> None:
    """For two frogs on up to 32 spaces. The closed spaces also tell which logs are turned."""
    board = 0
    for index in range(rules.players, rules.spaces):
        board = board << 1 | (state.grid[ix(rules.space[ix(index)])] == 0)
    board |= (state.turn_order << 2 | state.passes) << 48
    frogs = state.player
    for seat in range(2):
        cell = state.frogs[seat]
        ways = open_ways(around(rules, state, cell, 1), seat) & state.arrows[seat]
        frogs = frogs << 30 | cell << 18 | ways << 14 | state.scores[seat]
    state.identity[0], state.identity[1] = board, frogs
