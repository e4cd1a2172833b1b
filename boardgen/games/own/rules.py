"""What happens in a game of one's own: a move and all that it sets off, a roll, a card, and the end."""

from boardgen.engine import state as shared
from boardgen.engine.primitives import count_bits, draw, ix, lowest_bit
from boardgen.engine.state import NOBODY, ROLL, Record, earn_turns, leaders, next_turn, seat_after
from boardgen.games.own import state as own
from boardgen.games.own.moves import enclosed, is_crowned, list_moves, prey, trace
from boardgen.games.own.state import CELL_MASK, KIND_SHIFT, RESERVE, SEATS, TOKEN_SHIFT, ends_of
from boardgen.runtime.compiling import inline, kernel


@inline
def _put(rules: Record, state: Record, seat: int, kind: int, cell: int) -> None:
    """The piece becomes the last in its seat's list."""
    state.pieces[ix(state.on_board[ix(seat)]), ix(seat)] = cell + (kind << KIND_SHIFT)
    state.on_board[ix(seat)] += 1
    state.in_goal[ix(seat)] += rules.goal[ix(cell)] >> seat & 1
    state.grid[ix(cell)] |= (cell != rules.home[ix(seat)]) << seat


@kernel
def _lift(rules: Record, state: Record, seat: int, piece: int) -> None:
    cell, slot, last = piece & CELL_MASK, 0, state.on_board[ix(seat)] - 1
    while state.pieces[ix(slot), ix(seat)] != piece:
        slot += 1
    state.pieces[ix(slot), ix(seat)], state.on_board[ix(seat)] = state.pieces[ix(last), ix(seat)], last
    state.in_goal[ix(seat)] -= rules.goal[ix(cell)] >> seat & 1
    if not rules.sharing or piece_on(state, seat, cell) == 0:
        state.grid[ix(cell)] &= ~(1 << seat)


@inline
def piece_on(state: Record, seat: int, cell: int) -> int:
    """One of a seat's pieces on a cell, or 0."""
    for slot in range(state.on_board[ix(seat)]):
        if state.pieces[ix(slot), ix(seat)] & CELL_MASK == cell:
            return state.pieces[ix(slot), ix(seat)]
    return 0


@inline
def _add_to_reserve(state: Record, seat: int, kind: int, number: int) -> None:
    state.reserve[ix(seat), ix(kind)] += number
    state.waiting[ix(seat)] += number


@kernel
def _take(rules: Record, state: Record, cell: int, victims: int, flip: bool) -> None:
    """Take, or flip, every piece that these seats have on a cell."""
    while state.grid[ix(cell)] & victims:
        seat = lowest_bit(state.grid[ix(cell)] & victims)
        piece = piece_on(state, seat, cell)
        _lift(rules, state, seat, piece)
        if flip:
            _put(rules, state, state.player, piece >> KIND_SHIFT, cell)
        else:
            _add_to_reserve(state, seat, piece >> KIND_SHIFT, rules.back_to_reserve)
            state.quiet = -1  # this turn is yet to be counted


@inline
def _score(state: Record, seat: int, points: int) -> int:
    """Nobody has fewer than none, so it says how many were really gained."""
    gained = max(points, -state.scores[ix(seat)])
    state.scores[ix(seat)] += gained
    return gained


@kernel
def play(rules: Record, state: Record, move: int) -> None:
    if move == own.PASS:
        if rules.stuck:  # as the game is set up; later, it would have ended already
            _finish(rules, state, own.STUCK, 1 - state.player)
        _end_turn(rules, state)
        return
    rule = rules.rule[ix(state.player), ix(own.rule_number(move))]
    origin, target = ends_of(move)
    seat, kind = state.player, rule.kind
    jumps = trace(rules, state, move) - 1 if rule.takes else 0
    if origin == RESERVE:
        _add_to_reserve(state, seat, kind, -1)
    else:
        _lift(rules, state, seat, origin + (kind << KIND_SHIFT))
    for jump in range(jumps):
        _take(rules, state, state.jumped[ix(jump)], prey(state, seat, state.jumped[ix(jump)]), False)
    if rule.flips or state.grid[ix(target)] & SEATS:
        _meet_rivals(rules, state, rule, target)
    _put(rules, state, seat, rules.becomes[ix(kind)] if is_crowned(rules, seat, rule, target) else kind, target)
    state.used[ix(own.rule_number(move))], state.shares, state.flipped = 1, rule.shares, rule.flips
    token = state.grid[ix(target)] >> TOKEN_SHIFT
    if token:
        state.grid[ix(target)] &= own.CONTENTS
        state.tokens, state.used[ix(own.TOKENS_USED + token - 1)] = state.tokens - 1, 1
        _score(state, seat, rules.token_points[ix(token)])
    special = rules.special[ix(target)]
    if special:
        state.worked |= _apply(rules, state, rules.effects[ix(special)], rules.leads[ix(target)]) << special
    else:
        _end_turn(rules, state)


@kernel
def _meet_rivals(rules: Record, state: Record, rule: Record, target: int) -> None:
    """Captures, flips and steals."""
    seat = state.player
    if not rule.shares:
        _take(rules, state, target, prey(state, seat, target), False)
    for way in range(8 * rule.flips):
        cell = target
        for _ in range(enclosed(rules, state, seat, target, way)):
            cell = rules.beyond[ix(way), ix(cell)]
            _take(rules, state, cell, SEATS & ~(1 << seat), True)
    for rival in range(rules.players):
        if prey(state, seat, target) >> rival & 1:
            state.scores[ix(seat)] -= _score(state, rival, -rule.steals)


@inline
def carried_to(rules: Record, seat: int, cell: int, forward: int, destination: int) -> int:
    """Where an effect leads a piece, if nothing is in the way."""
    place = rules.place[ix(seat), ix(cell)]
    if forward and place > 0:
        destination = rules.track[ix(seat), ix(max(1, min(place + forward, rules.track_length[ix(seat)])))]
    return destination if destination and cell != rules.home[ix(seat)] else cell


@kernel
def _apply(rules: Record, state: Record, effect: Record, destination: int) -> bool:
    """Do what a space or card does to the piece that has just moved, and say whether that made a difference."""
    seat = state.player
    piece = state.pieces[ix(state.on_board[ix(seat)] - 1), ix(seat)]
    cell, ticks = piece & CELL_MASK, max(effect.clock, -state.ticks)
    state.landed, state.carried, state.gained = cell, 0, _score(state, seat, effect.points)
    destination = carried_to(rules, seat, cell, effect.forward, destination)
    if destination != cell and (state.shares or state.grid[ix(destination)] & SEATS == 0):
        _lift(rules, state, seat, piece)
        _put(rules, state, seat, piece >> KIND_SHIFT, destination)
        state.carried = destination
    state.ticks += ticks
    state.used[own.TICKED] |= ticks > 0
    if effect.turns:
        earn_turns(state, effect.turns)
    worked = state.gained | state.carried | ticks | effect.turns | effect.draw | state.grid[ix(cell)] & own.SAFE != 0
    if effect.draw and state.rolling < ROLL + shared.MAX_DRAWS:
        state.rolling = max(state.rolling, ROLL) + 1
    else:
        _end_turn(rules, state)
    return worked


@kernel
def resolve(rules: Record, state: Record, side: int) -> None:
    if state.rolling > ROLL:
        _draw_card(rules, state, side)
    elif rules.ticking[ix(side)]:
        state.ticks, state.used[own.TICKED] = state.ticks + 1, 1
        _end_turn(rules, state)
    else:
        state.rolling, state.side = 0, side


@inline
def _draw_card(rules: Record, state: Record, card: int) -> None:
    state.deck[ix(card)] -= 1
    state.used[ix(own.CARDS_USED + card)], left = 1, 0
    for kind in range(rules.card_kinds):
        left += state.deck[ix(kind)]
    for kind in range(0 if left else rules.card_kinds):
        state.deck[ix(kind)] = rules.deck[ix(kind)]
    effect = rules.effects[ix(own.FIRST_CARD + card)]
    _apply(rules, state, effect, effect.to)


@kernel
def _end_turn(rules: Record, state: Record) -> None:
    state.quiet += 1
    if state.ending == shared.PLAYING:
        _test_aims(rules, state)
    state.rolling = rules.rolls
    next_turn(rules, state)
    if state.ending == shared.HOME:
        return
    seat, survivors = state.player, 0
    for other in range(rules.players):
        survivors |= (state.on_board[ix(other)] + state.waiting[ix(other)] > 0) << other
    can_move = _can_move(rules, state, seat)
    if rules.stuck and not can_move:
        _finish(rules, state, own.STUCK, 1 - seat)
    elif 0 < rules.quiet <= state.quiet:
        _finish(rules, state, own.QUIET, NOBODY)
    elif count_bits(survivors) == 1 and not rules.together:
        _finish(rules, state, own.ALWAYS, lowest_bit(survivors))
    else:
        for other in range(rules.players):
            can_move = can_move or (other != seat and _can_move(rules, state, other))
        if not can_move:
            _finish(rules, state, own.ALWAYS, NOBODY)
        elif 0 < rules.ticks <= state.ticks:
            state.ending = shared.CLOCK


@inline
def _can_move(rules: Record, state: Record, seat: int) -> bool:
    """On any face."""
    side = 0
    while side < rules.sides and not list_moves(rules, state, seat, side, rules.allowed[ix(side)], 1):
        side += 1
    return side < rules.sides


@inline
def _test_aims(rules: Record, state: Record) -> None:
    reached, lined_up, scored, total = 0, 0, 0, 0
    for seat in range(rules.players):
        if rules.reach:
            needed = state.on_board[ix(seat)] + state.waiting[ix(seat)] if rules.reach_all else 1
            reached |= (state.in_goal[ix(seat)] >= max(needed, 1)) << seat
        if rules.line and (seat == state.player or state.turn == 0):
            lined_up |= _has_line(rules, state, seat) << seat
        scored |= (0 < rules.points <= state.scores[ix(seat)]) << seat
        total += state.scores[ix(seat)]
    if rules.together:
        reached *= count_bits(reached) == rules.players
        scored = (0 < rules.points <= total) << state.player
    if reached | lined_up | scored:
        end, seats = (
            (own.REACHED, reached) if reached else (own.LINED_UP, lined_up) if lined_up else (own.SCORED, scored)
        )
        seat = state.player
        while not seats >> seat & 1:
            seat = seat_after(rules, seat)
        _finish(rules, state, end, seat)
    elif rules.gather and state.tokens == 0:
        _finish(rules, state, own.GATHERED, NOBODY)


@kernel
def _has_line(rules: Record, state: Record, seat: int) -> bool:
    """After the first turn, a new line runs through the piece that has moved, which is the last; or a flipped one."""
    pieces = state.on_board[ix(seat)]
    for slot in range(0 if state.turn == 0 or state.flipped else max(pieces - 1, 0), pieces):
        cell = state.pieces[ix(slot), ix(seat)] & CELL_MASK
        for way in range(4 * (cell != rules.home[ix(seat)])):
            if run(rules, state, seat, cell, way)[0] + run(rules, state, seat, cell, way + 4)[0] >= rules.line - 1:
                return True
    return False


@inline
def run(rules: Record, state: Record, seat: int, cell: int, way: int) -> tuple[int, int]:
    """How many of a seat's pieces follow a cell in a row, and the cell after them."""
    length, cell = 0, rules.beyond[ix(way), ix(cell)]
    while state.grid[ix(cell)] >> seat & 1:
        length, cell = length + 1, rules.beyond[ix(way), ix(cell)]
    return length, cell


@kernel
def _finish(rules: Record, state: Record, end: int, finisher: int) -> None:
    everyone = (1 << rules.players) - 1
    state.ending, state.any_home, state.finisher, state.used[ix(end)] = shared.HOME, 1, finisher, 1
    if finisher != NOBODY:
        state.scores[ix(finisher)] += rules.bonus
    if rules.together:
        state.winners = everyone if end <= own.GATHERED else 0
    elif rules.winner == own.BY_POINTS or end == own.GATHERED:
        state.winners = leaders(rules, state)
    elif rules.winner == own.BY_PIECES:
        most = max(state.on_board[0], state.on_board[1], state.on_board[2], state.on_board[3])
        for seat in range(rules.players):
            state.winners |= (state.on_board[ix(seat)] == most) << seat
    else:
        state.winners = everyone if finisher == NOBODY else 1 << finisher


@kernel
def count_used(rules: Record, state: Record, peak_score: int, counts: Record) -> None:
    for index in range(shared.MAX_RULES):
        if rules.counted[index] >= 0:
            counts.used[rules.counted[index]] += state.used[index]
        state.used[index] = 0


@kernel
def identify(rules: Record, state: Record) -> None:
    """Two hashes, each a sum, so that the order of the pieces is no part of them."""
    for half in range(2):
        key = draw(draw(half, state.player + 4 * state.turn_order), state.ticks + 64 * state.quiet * (rules.quiet > 0))
        for seat in range(rules.players):
            key += draw(draw(half + 2, seat), state.scores[seat])
            for slot in range(state.on_board[seat]):
                key += draw(draw(half + 4, seat), state.pieces[slot, seat])
            for kind in range(rules.kinds):
                key += draw(draw(half + 6, seat + 4 * kind), state.reserve[seat, kind])
        for cell in range(1, rules.cells + 1):
            key += draw(half + 8, cell) * (state.grid[cell] >> TOKEN_SHIFT)
        state.identity[half] = key | 1
