"""The moves of a game of one's own: listing them, and the way that each goes."""

from boardgen.engine.primitives import draw, ix, lowest_bit
from boardgen.engine.state import MAX_MOVES, MAX_PATH, NO_MOVE, TARGET_SHIFT, VERB_MASK, Record
from boardgen.games.own import keys
from boardgen.games.own import state as own
from boardgen.games.own.state import CELL_MASK, CONTENTS, KIND_SHIFT, RESERVE, SAFE, SEATS, WALL, ends_of
from boardgen.runtime.compiling import inline, kernel

MOST_JUMPS = 1024  # tried for one piece and rule, where each way through a chain is a move of its own
KIND_RULES = (1 << keys.MAX_MOVES) - 1
_FULL = MAX_MOVES - 1  # the last place in the list is for a move that may not be kept
_BLOCKED = SEATS | WALL
_DIRECT, _WALKED, _JUMPED = range(3)  # a piece has one move of each sort to a space, besides chains that take


@inline
def legal(rules: Record, state: Record, whole: bool) -> int:
    side, count = max(state.side, 0), 0
    allowed = rules.allowed[ix(side)]
    if allowed & rules.musts:
        count = list_moves(rules, state, state.player, side, allowed & rules.musts, _FULL)
    if count == 0:
        count = list_moves(rules, state, state.player, side, allowed & ~rules.musts, _FULL)
    if count == 0:
        state.moves[0], count = own.PASS, 1
    return count


@kernel
def list_moves(rules: Record, state: Record, seat: int, side: int, allowed: int, enough: int) -> int:
    """List a seat's moves by the `allowed` rules, and count them. It may stop once it has `enough`."""
    count, waiting, pips = 0, 0, rules.pips[ix(side)]
    if allowed & rules.from_reserve and state.waiting[ix(seat)]:
        for kind in range(rules.kinds):
            waiting |= KIND_RULES * (state.reserve[ix(seat), ix(kind)] > 0) << keys.MAX_MOVES * kind
    pieces = state.on_board[ix(seat)] if allowed & rules.from_board else 0
    for slot in range(-1 if waiting else 0, pieces):
        origin, usable, lifted = RESERVE, waiting & rules.from_reserve, 0
        if slot >= 0:
            piece = state.pieces[ix(slot), ix(seat)]
            origin, usable, lifted = piece & CELL_MASK, KIND_RULES << keys.MAX_MOVES * (piece >> KIND_SHIFT), 1 << seat
            if rules.sharing:
                first, usable, pieces_here = company(state, seat, origin)
                usable, lifted = usable * (first == slot), lifted * (pieces_here == 1)
            usable &= rules.from_board * (origin != rules.home[ix(seat)])
        held = state.grid[ix(origin)]
        state.grid[ix(origin)] = held & ~lifted
        count = moves_from(rules, state, seat, origin, usable & allowed, pips, count, enough)
        state.grid[ix(origin)] = held
        if count >= enough:
            break
    return count


@kernel
def company(state: Record, seat: int, cell: int) -> tuple[int, int, int]:
    """Of a seat's pieces on a cell: the first one's slot, a bit for each of their rules, and their number."""
    first, usable, pieces = 0, 0, 0
    for slot in range(state.on_board[ix(seat)] - 1, -1, -1):
        piece = state.pieces[ix(slot), ix(seat)]
        if piece & CELL_MASK == cell:
            first, pieces = slot, pieces + 1
            usable |= KIND_RULES << keys.MAX_MOVES * (piece >> KIND_SHIFT)
    return first, usable, pieces


@inline
def moves_from(
    rules: Record, state: Record, seat: int, origin: int, usable: int, pips: int, count: int, enough: int
) -> int:
    """Add the moves of a piece that has been lifted off the grid."""
    state.listing += 1
    while usable:
        rule = rules.rule[ix(seat), ix(lowest_bit(usable))]
        usable &= usable - 1
        move, furthest = rule.code + (origin << own.ORIGIN_SHIFT), pips if rule.by_roll else rule.furthest
        if rule.shape == own.LINE and furthest == 1:
            count = _add_neighbours(rules, state, seat, rule, move, origin, count)
        elif rule.shape == own.LINE:
            count = _add_lines(rules, state, seat, rule, move, origin, furthest, count)
        elif rule.shape == own.JUMP:
            count = explore_jumps(rules, state, seat, rule, origin, count, 0)
        elif rule.shape == own.TRACK:
            count = _add_track(rules, state, seat, rule, move, origin, furthest, count)
        elif rule.shape >= own.ANYWHERE:
            count = _add_placings(rules, state, seat, rule, count, enough)
        else:
            for index in range(1, flood(rules, state, seat, rule, origin, furthest)):
                target = state.queue[ix(index)]
                sort = _DIRECT if state.depth[ix(target)] == 1 else _WALKED if rule.shape == own.WALK else _JUMPED
                count = _offer(rules, state, seat, rule, move, target, sort, count)
    return count


@inline
def _offer(rules: Record, state: Record, seat: int, rule: Record, move: int, target: int, sort: int, count: int) -> int:
    """Add a move if it may end on `target` and no earlier one has its text. Branches here would be guessed wrong."""
    listed = state.listed[ix(sort), ix(target)]
    fits = rule.lands_on >> (state.grid[ix(target)] & CONTENTS) & (listed != state.listing)
    if rule.flips and fits:
        flips = _count_flips(rules, state, seat, target)
        move, fits = move + (flips << own.HAUL_SHIFT), min(flips, 1)
    state.listed[ix(sort), ix(target)] = state.listing if fits else listed
    state.moves[ix(count)] = move + (target << TARGET_SHIFT)
    return min(count + fits, _FULL)


@kernel
def _count_flips(rules: Record, state: Record, seat: int, cell: int) -> int:
    flips = 0
    for way in range(8):
        flips += enclosed(rules, state, seat, cell, way)
    return flips


@inline
def enclosed(rules: Record, state: Record, seat: int, cell: int, way: int) -> int:
    """The length of the run of rivals from a cell, if one of the seat's own pieces closes it."""
    length = 0
    while True:
        cell = rules.beyond[ix(way), ix(cell)]
        seats = state.grid[ix(cell)] & SEATS
        if seats == 0 or seats >> seat & 1:
            return length if seats else 0
        length += 1


@inline
def _add_neighbours(rules: Record, state: Record, seat: int, rule: Record, move: int, origin: int, count: int) -> int:
    """The commonest moves: a single step, or a leap. Looking all round before writing anything is much quicker."""
    ways = 0
    for index in range(rule.ways):
        target = _step(rules, rule, origin, index)
        ways |= (rule.lands_on >> (state.grid[ix(target)] & CONTENTS) & 1) << index
    while ways:
        target = _step(rules, rule, origin, lowest_bit(ways))
        count = _offer(rules, state, seat, rule, move, target, _DIRECT, count)
        ways &= ways - 1
    return count


@inline
def _add_lines(
    rules: Record, state: Record, seat: int, rule: Record, move: int, origin: int, furthest: int, count: int
) -> int:
    nearest = furthest if rule.by_roll else rule.nearest
    for index in range(rule.ways):
        way = ix(rule.way[ix(index)])
        cell, distance = rules.beyond[way, ix(origin)], 1
        while True:
            if distance >= nearest:
                count = _offer(rules, state, seat, rule, move, cell, _DIRECT, count)
            if distance == furthest or cell == 0 or (state.grid[ix(cell)] & _BLOCKED and not rule.over):
                break
            cell, distance = rules.beyond[way, ix(cell)], distance + 1
    return count


@inline
def _add_track(
    rules: Record, state: Record, seat: int, rule: Record, move: int, origin: int, steps: int, count: int
) -> int:
    place, length = rules.place[ix(seat), ix(origin)], rules.track_length[ix(seat)]
    past = place + steps - length
    if place < 0 or (past > 0 and rule.overshoot == own.EXACT):
        return count
    place = max(length - past, 1) if past > 0 and rule.overshoot == own.BOUNCE else min(place + steps, length)
    move, sort = (move + own.ENTER, _WALKED) if origin == RESERVE else (move, _DIRECT)
    return _offer(rules, state, seat, rule, move, rules.track[ix(seat), ix(place)], sort, count)


@kernel
def _add_placings(rules: Record, state: Record, seat: int, rule: Record, count: int, enough: int) -> int:
    for first in range(1, 1 + (rules.columns if rule.shape == own.DROP else rules.cells)):
        cell = first
        while rule.shape == own.DROP and cell and state.grid[ix(cell)] & _BLOCKED:
            cell = rules.beyond[0, ix(cell)]
        count = _offer(rules, state, seat, rule, rule.code + own.PLACE, cell, _DIRECT, count)
        if count >= enough:
            break
    return count


@inline
def _step(rules: Record, rule: Record, cell: int, index: int) -> int:
    """The next cell in one of the rule's ways."""
    return rules.beyond[ix(rule.way[ix(index)]), ix(cell)]


@inline
def _jump(rules: Record, state: Record, rule: Record, cell: int, index: int) -> int:
    """Where a jump leads in one of the rule's ways; 0 if nowhere."""
    near = _step(rules, rule, cell, index)
    far = _step(rules, rule, near, index)
    is_open = rule.jumps_over >> (state.grid[ix(near)] & CONTENTS) & (state.grid[ix(far)] & _BLOCKED == 0)
    return far * is_open


@inline
def is_crowned(rules: Record, seat: int, rule: Record, cell: int) -> bool:
    return rules.becomes[ix(rule.kind)] != rule.kind and rules.goal[ix(cell)] >> seat & 1 == 1


@kernel
def flood(rules: Record, state: Record, seat: int, rule: Record, origin: int, furthest: int) -> int:
    """Queue the spaces that a walk or a chain reaches, nearest first, and count them. `came_from` leads back."""
    state.flooding += 1
    mark, walks, ways = state.flooding, rule.shape == own.WALK, rule.ways
    state.queue[0], state.depth[ix(origin)] = origin, 0
    state.flooded[0] = state.flooded[ix(origin)] = mark
    done, size = 0, 1
    while done < size and state.depth[ix(state.queue[ix(done)])] < furthest:
        cell = state.queue[ix(done)]
        done += 1
        stops = state.grid[ix(cell)] & SEATS != 0 if walks else is_crowned(rules, seat, rule, cell)
        for index in range(0 if stops and cell != origin else ways):
            landing = ix(_step(rules, rule, cell, index) if walks else _jump(rules, state, rule, cell, index))
            if state.flooded[landing] != mark and not state.grid[landing] & WALL:
                state.flooded[landing], state.came_from[landing] = mark, cell
                state.depth[landing], state.queue[ix(size)] = state.depth[ix(cell)] + 1, landing
                size += 1
    return size


@inline
def prey(state: Record, seat: int, cell: int) -> int:
    """A bit for each rival that can be taken or robbed on a cell."""
    contents = state.grid[ix(cell)]
    return 0 if contents & SAFE else contents & SEATS & ~(1 << seat)


@kernel
def _next_jump(rules: Record, state: Record, seat: int, rule: Record, jumps: int, first: int) -> int:
    """The first way, from `first` on, in which the chain in `state.path` can go on; or -1.

    It never returns to a space where it has stood since it last took a piece, so it always ends.
    """
    cell = state.path[ix(jumps)]
    if jumps and (not rule.chain or jumps == MAX_PATH - 1 or is_crowned(rules, seat, rule, cell)):
        return -1
    for index in range(first, rule.ways):
        landing = _jump(rules, state, rule, cell, index)
        if landing and not (rule.takes and prey(state, seat, _step(rules, rule, cell, index))):
            for earlier in range(jumps):
                if state.path[ix(earlier)] == landing and state.taken[ix(earlier)] == state.taken[ix(jumps)]:
                    landing = 0
        if landing:
            return index
    return -1


@kernel
def explore_jumps(rules: Record, state: Record, seat: int, rule: Record, origin: int, count: int, wanted: int) -> int:
    """Add each chain of jumps to the moves. Or leave the `wanted` one in `state.path`, and count its cells."""
    jumps, number, most = 0, 0, wanted if wanted else MOST_JUMPS
    state.path[0], state.tried[0], state.taken[0] = origin, 0, 0
    while True:
        index = _next_jump(rules, state, seat, rule, jumps, state.tried[ix(jumps)]) if number < most else -1
        if index < 0:
            if jumps == 0:
                return count
            jumps -= 1
            state.grid[ix(state.jumped[ix(jumps)])] = state.held[ix(jumps)]
            continue
        over = _step(rules, rule, state.path[ix(jumps)], index)
        victims, target = prey(state, seat, over) * rule.takes, _step(rules, rule, over, index)
        state.tried[ix(jumps)], state.jumped[ix(jumps)], state.held[ix(jumps)] = index + 1, over, state.grid[ix(over)]
        state.grid[ix(over)] &= ~victims
        taken = state.taken[ix(jumps)] + (victims != 0)
        jumps, number = jumps + 1, number + 1
        state.path[ix(jumps)], state.tried[ix(jumps)], state.taken[ix(jumps)] = target, 0, taken
        if wanted:
            count = jumps + 1
        elif not rule.must or _next_jump(rules, state, seat, rule, jumps, 0) < 0:
            move = rule.code + (origin << own.ORIGIN_SHIFT) + (number << own.CHAIN_SHIFT) + (taken << own.HAUL_SHIFT)
            count = _add_chain(rules, state, seat, rule, move, jumps, count)


@inline
def _add_chain(rules: Record, state: Record, seat: int, rule: Record, move: int, jumps: int, count: int) -> int:
    """Chains that take are told apart by their paths. Of those that take nothing, one counts for each landing space."""
    target, takes = state.path[ix(jumps)], state.taken[ix(jumps)] > 0
    key, listed = draw(state.listing, 0), state.listed[_JUMPED, ix(target)]
    for index in range(jumps + 1):
        key = draw(key, state.path[ix(index)])
    slot = ix(key & len(state.chains) - 1)
    if state.chains[slot] == key or (listed == state.listing and not takes):
        return count
    state.listed[_JUMPED, ix(target)] = 0
    added = _offer(rules, state, seat, rule, move, target, _DIRECT if jumps == 1 else _JUMPED, count)
    state.listed[_JUMPED, ix(target)] = state.listing if added > count and not takes else listed
    state.chains[slot] = key * (added > count)
    return added


@inline
def _lift_from_grid(state: Record, origin: int) -> int:
    """For a moment. It gives what to put back."""
    held = state.grid[ix(origin)]
    if company(state, state.player, origin)[2] == 1:
        state.grid[ix(origin)] &= ~(1 << state.player)
    return held


@kernel
def trace(rules: Record, state: Record, move: int) -> int:
    rule = rules.rule[ix(state.player), ix(own.rule_number(move))]
    origin, target = ends_of(move)
    if move & VERB_MASK != own.MOVE:
        state.path[0] = target
        return int(move != own.PASS)
    cells, held = 2, _lift_from_grid(state, origin)
    state.path[0], state.path[1] = origin, target
    if rule.shape == own.JUMP:
        cells = explore_jumps(rules, state, state.player, rule, origin, 0, move >> own.CHAIN_SHIFT & 4095)
    elif rule.shape in (own.WALK, own.CHAIN):
        flood(rules, state, state.player, rule, origin, _furthest(rules, state, rule))
        cells = state.depth[ix(target)] + 1
        for index in range(cells - 1, 0, -1):
            state.path[ix(index)], target = target, state.came_from[ix(target)]
    state.grid[ix(origin)] = held
    return cells


@inline
def _furthest(rules: Record, state: Record, rule: Record) -> int:
    return rules.pips[ix(state.side)] if rule.by_roll else rule.furthest


@kernel
def follow(rules: Record, state: Record, move: int, cells: int) -> int:
    rule = rules.rule[ix(state.player), ix(own.rule_number(move))]
    origin = state.written[0]
    listed_cells = trace(rules, state, move)
    same = cells == listed_cells
    for index in range(cells):
        same &= state.path[ix(index)] == state.written[ix(index)]
    takes = rule.shape == own.JUMP and state.taken[ix(listed_cells - 1)] > 0
    if same or takes or cells < 2 or rule.shape not in (own.WALK, own.CHAIN, own.JUMP):
        return move if same else NO_MOVE
    held = _lift_from_grid(state, origin)
    allowed = _can_walk(rules, state, rule, cells) if rule.shape == own.WALK else _can_jump(rules, state, rule, cells)
    state.grid[ix(origin)] = held
    return move if allowed else NO_MOVE


@inline
def _can_walk(rules: Record, state: Record, rule: Record, cells: int) -> bool:
    allowed = cells - 1 <= _furthest(rules, state, rule)
    for step in range(cells - 1):
        cell, crossed = state.written[step], False
        for index in range(rule.ways):
            crossed |= _step(rules, rule, cell, index) == state.written[step + 1]
        allowed &= crossed and (step == 0 or state.grid[cell] & _BLOCKED == 0)
    return allowed


@inline
def _can_jump(rules: Record, state: Record, rule: Record, cells: int) -> bool:
    """Whether the written chain is legal, and takes nothing."""
    for jumps in range(cells):
        cell = state.path[jumps] = state.written[jumps]
        state.taken[jumps] = 0
        index = _next_jump(rules, state, state.player, rule, jumps, 0)
        if jumps == cells - 1:
            break
        while index >= 0 and _jump(rules, state, rule, cell, index) != state.written[jumps + 1]:
            index = _next_jump(rules, state, state.player, rule, jumps, index + 1)
        if index < 0 or (rule.takes and prey(state, state.player, _step(rules, rule, cell, index))):
            return False
    return not rule.must or index < 0
