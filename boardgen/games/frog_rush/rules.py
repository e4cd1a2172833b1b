"""The rules of Frog Rush."""

from boardgen.engine.primitives import ix, lowest_bit
from boardgen.engine.state import HOME, NO_MOVE, UNWRITTEN, VERB_MASK, Record, next_turn, note_landing
from boardgen.games.frog_rush.state import (
    EATEN,
    EMPTY,
    ESCAPE,
    FAMILY_SHIFT,
    FROG,
    HOP,
    JUMP,
    LEAPFROG_FACE,
    MAX_HOP,
    PASS,
    ROW_SHIFT,
    STOP,
    STORK,
    STORK_FACE,
    STRIDE,
    WALL,
    frog_of,
    move_of,
    steps_of,
    target_of,
)
from boardgen.runtime.compiling import inline, kernel


@inline
def is_home(rules: Record, seat: int, cell: int) -> int:
    return rules.home[ix(cell)] >> seat & 1


@inline
def resolve(rules: Record, state: Record, side: int) -> None:
    state.rolling, state.side = 0, side
    state.steps_left, state.moved = max(rules.faces[ix(side)], 1), 0
    if rules.shelters and rules.faces[ix(side)] == STORK_FACE:
        _note_sheltered(rules, state)


@kernel
def _note_sheltered(rules: Record, state: Record) -> None:
    for frog in range(rules.players << FAMILY_SHIFT):
        cell = state.frogs[ix(frog)]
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
            target = _take_effect(rules, state, target)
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


@kernel
def _take_effect(rules: Record, state: Record, cell: int) -> int:
    """Where a frog ends up that has left its space for this one. Cell 0 is never empty."""
    destination = rules.leads[ix(cell)]
    carried = destination if state.grid[ix(destination)] == EMPTY else 0
    note_landing(rules, state, cell, carried, 0)
    return carried if carried else cell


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
    if verb == HOP and _is_clear_line(rules, state, origin, target, steps):
        for index in range(steps + 1):
            path[index] = origin + (target - origin) // steps * index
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
def _is_clear_line(rules: Record, state: Record, origin: int, target: int, steps: int) -> bool:
    for step in rules.steps:
        taken = 0
        while taken < steps and state.grid[origin + step * (taken + 1)] == EMPTY:
            taken += 1
        if taken == steps and origin + step * steps == target:
            return True
    return False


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
