"""What looks good in a game of one's own, worked out from its rules alone.

All is counted in turns. A piece has a worth on each cell: for being alive, for its nearness to the goal, and for being
hard to flip. A move scores what it adds to that, what it takes from the rivals, its points, and the lines that it makes
or blocks. Pieces are also lured to the nearest token, free space of the goal, or rival.
"""

import math

from boardgen.engine.primitives import ix, lowest_bit
from boardgen.engine.state import MAX_MOVES, Record, best_rival
from boardgen.games.own import keys
from boardgen.games.own import state as own
from boardgen.games.own.moves import KIND_RULES, flood, is_crowned, list_moves, moves_from, prey
from boardgen.games.own.rules import carried_to, piece_on, run
from boardgen.games.own.state import CELL_MASK, KIND_SHIFT, RESERVE, SEATS, TOKEN_SHIFT, WALL, ends_of
from boardgen.runtime.compiling import inline, kernel

DECISIVE = 1000.0
LINE_WORTH = 8.0  # of a line that lacks one piece and is open at both ends; each further piece lacking leaves a third
SHELTER_WORTH = 0.5
CRAMP_WORTH = 8.0  # of having no move, where that loses
FIRM_WORTH = (8.0, 1.0, 0.5, 0.3, 0.2)  # of a disc, by the number of lines along which it can be flipped
CROWN_SHARE = 0.2  # of a turn's progress, where the goal only crowns
DEPTH_WORTH = 0.5  # of a step further into a goal that must be filled
CLOSE_LEAD = 6.0  # the lead that is 3/4 of a win

_FAR, _NO_WAY = 1000.0, 255
_SETTLED = 0.01
_MOST_SWEEPS, _MOST_WORK = 300, 3_000_000  # for one kind of one seat


@kernel
def survey(rules: Record, state: Record) -> None:
    """Fill in `state.lure`: the steps from each cell to the nearest thing worth having."""
    seat, lured = state.player, False
    fills_goal = rules.reach_all and rules.home[ix(seat)] < 0
    if not rules.step_worth:
        return
    for cell in range(1, rules.cells + 1):
        state.lure[ix(cell)] = _NO_WAY
    for cell in range(1, rules.cells + 1 if rules.point_worth or fills_goal else 0):
        token = state.grid[ix(cell)] >> TOKEN_SHIFT
        pays = (
            _token_worth(rules, token) > 0 or rules.point_worth * rules.effects[ix(rules.special[ix(cell)])].points > 0
        )
        if pays or (fills_goal and (rules.goal[ix(cell)] & ~state.grid[ix(cell)]) >> seat & 1):
            _lure_to(rules, state, cell)
            lured = True
    for rival in range(rules.players if rules.hunters >> seat & 1 and not lured else 0):
        for slot in range(state.on_board[ix(rival)] * (rival != seat)):
            _lure_to(rules, state, state.pieces[ix(slot), ix(rival)] & CELL_MASK)


@inline
def _lure_to(rules: Record, state: Record, target: int) -> None:
    for cell in range(1, rules.cells + 1):
        state.lure[ix(cell)] = min(state.lure[ix(cell)], rules.steps[ix(target), ix(cell)])


@inline
def _token_worth(rules: Record, token: int) -> float:
    points = rules.token_points[ix(token)]
    return rules.point_worth * (max(points, 1) if token and rules.together and rules.gather else points)


@kernel
def move_score(rules: Record, state: Record, move: int, greedy: bool) -> float:
    if move == own.PASS:
        return 0.0
    rule = rules.rule[ix(state.player), ix(own.rule_number(move))]
    origin, target = ends_of(move)
    seat, end = state.player, target
    kind = rules.becomes[ix(rule.kind)] if is_crowned(rules, seat, rule, target) else rule.kind
    gain = (move >> own.HAUL_SHIFT) * rules.haul_worth + _token_worth(rules, state.grid[ix(target)] >> TOKEN_SHIFT)
    victims = prey(state, seat, target)
    if victims:
        gain += _plunder(rules, state, rule, lowest_bit(victims), target)
    if rules.special[ix(target)]:
        effect = rules.effects[ix(rules.special[ix(target)])]
        end = carried_to(rules, seat, target, effect.forward, rules.leads[ix(target)])
        gain += effect.turns + rules.point_worth * effect.points - rules.tick_worth * effect.clock
        gain += SHELTER_WORTH * (state.grid[ix(end)] & own.SAFE != 0)
    gain += rules.worth[ix(seat), ix(kind), ix(end)] - rules.worth[ix(seat), ix(rule.kind), ix(origin)]
    was_in, is_in = rules.goal[ix(origin)] >> seat & 1, rules.goal[ix(end)] >> seat & 1
    if origin != RESERVE and not (was_in and rules.reach_all):
        gain += rules.step_worth * (float(state.lure[ix(origin)]) - state.lure[ix(end)])
    if rules.reach and is_in > was_in:
        away = state.on_board[ix(seat)] + state.waiting[ix(seat)] - state.in_goal[ix(seat)]
        behind = rules.winner == own.BY_POINTS and state.scores[ix(seat)] + rules.bonus < best_rival(state, seat)
        gain += DECISIVE * ((away == 1 or not rules.reach_all) and not behind)
    return gain + _lines(rules, state, origin, end) if rules.line else gain


@kernel
def _plunder(rules: Record, state: Record, rule: Record, rival: int, cell: int) -> float:
    if rule.shares:
        return 0.0 if rules.together else 2 * rules.point_worth * min(rule.steals, state.scores[ix(rival)])
    worth = rules.worth[ix(rival), ix(piece_on(state, rival, cell) >> KIND_SHIFT)]
    loss = worth[ix(cell)] - rules.back_to_reserve * worth[RESERVE]
    return -loss if rules.together else loss / (rules.players - 1)  # the other rivals gain as much by it


@kernel
def _lines(rules: Record, state: Record, origin: int, cell: int) -> float:
    """What a piece on a cell does for the player's lines, and against the rivals'."""
    held, total = state.grid[ix(origin)], 0.0
    state.grid[ix(origin)] &= ~(1 << state.player)
    for way in range(4):
        near = state.grid[ix(rules.beyond[way, ix(cell)])] | state.grid[ix(rules.beyond[way + 4, ix(cell)])]
        total += 0.1 * (near & WALL == 0)
        seats = near & (1 << state.player if rules.together else SEATS)
        while seats:
            seat = lowest_bit(seats)
            seats &= seats - 1
            ahead, first_end = run(rules, state, seat, cell, way)
            behind, last_end = run(rules, state, seat, cell, way + 4)
            ends = (state.grid[ix(first_end)] & (SEATS | WALL) == 0) + (state.grid[ix(last_end)] & (SEATS | WALL) == 0)
            worth = DECISIVE if ahead + behind + 1 >= rules.line else LINE_WORTH * ends * ends / 4
            for _ in range(ahead + behind + 2, rules.line):
                worth /= 3
            total += worth if seat == state.player else worth / 5 if worth == DECISIVE else worth * 0.7
    state.grid[ix(origin)] = held
    return total


@kernel
def evaluate(rules: Record, state: Record, tree: Record) -> None:
    standing, team = tree.scores, -rules.tick_worth * state.ticks - rules.point_worth * state.tokens * rules.gather
    for seat in range(rules.players):
        total = rules.point_worth * state.scores[ix(seat)] + 0.5 * (seat == state.player)
        for slot in range(state.on_board[ix(seat)]):
            piece = state.pieces[ix(slot), ix(seat)]
            total += rules.worth[ix(seat), ix(piece >> KIND_SHIFT), ix(piece & CELL_MASK)]
        for kind in range(rules.kinds):
            total += state.reserve[ix(seat), ix(kind)] * rules.worth[ix(seat), ix(kind), RESERVE]
        if rules.stuck:
            total -= CRAMP_WORTH / (1 + list_moves(rules, state, seat, 0, rules.allowed[0], 8))
        standing[ix(seat)], team = total, team + total
    for seat in range(rules.players):
        lead = math.inf
        for rival in range(rules.players):
            lead = lead if rival == seat else min(lead, standing[ix(seat)] - standing[ix(rival)])
        if rules.together:  # a win is shared, and the team's standing has no rival's to be measured against
            tree.shares[ix(seat)] = (0.5 + 0.5 * team / (abs(team) + 10 * CLOSE_LEAD)) / rules.players
        else:
            tree.shares[ix(seat)] = 0.5 + 0.5 * lead / (abs(lead) + CLOSE_LEAD)


@kernel
def prepare(rules: Record, state: Record) -> None:
    for cell in range(1, rules.cells + 1):
        state.grid[cell] &= ~SEATS
    for cell in range(1, rules.cells + 1):
        for other in range(1, rules.cells + 1):
            rules.steps[cell, other] = _NO_WAY
        for index in range(flood(rules, state, 0, rules.rule[0, own.ROAM], cell, _NO_WAY)):
            rules.steps[cell, state.queue[index]] = state.depth[state.queue[index]]
    for seat in range(rules.players):
        for kind in range(rules.kinds):
            _weigh_cells(rules, state, seat, kind, _find_turns_to_go(rules, state, seat, kind))


@kernel
def _find_turns_to_go(rules: Record, state: Record, seat: int, kind: int) -> float:
    """By value iteration, for a piece alone on the board. It gives how many moves such a piece usually has."""
    to_go, usable, work = rules.turns_to_go, KIND_RULES << keys.MAX_MOVES * kind, 0
    for cell in range(rules.cells + 1):
        to_go[cell] = 0.0 if rules.goal[cell] >> seat & 1 else _FAR
    for sweep in range(_MOST_SWEEPS):
        change, moves = 0.0, 0
        for index in range(rules.cells + 1):
            cell = index if sweep & 1 else rules.cells - index
            if cell and state.grid[cell] & WALL:
                continue
            total, sides, here = 0.0, 0, usable & (rules.from_board if cell else rules.from_reserve)
            for side in range(rules.sides):
                count = moves_from(rules, state, seat, cell, here & rules.allowed[side], rules.pips[side], 0, MAX_MOVES)
                if count:
                    total, sides, moves = total + _least_to_go(rules, state, seat, count), sides + 1, moves + count
            turns = (rules.sides + total) / sides if sides else _FAR
            if turns < to_go[cell]:
                change, to_go[cell] = max(change, to_go[cell] - turns), turns
        work += moves
        if change < _SETTLED or work > _MOST_WORK:
            break
    return moves / (rules.cells * rules.sides)


@kernel
def _least_to_go(rules: Record, state: Record, seat: int, count: int) -> float:
    least = _FAR
    for index in range(count):
        target = ends_of(state.moves[ix(index)])[1]
        effect = rules.effects[ix(rules.special[ix(target)])]
        end = carried_to(rules, seat, target, effect.forward, rules.leads[ix(target)])
        least = min(least, rules.turns_to_go[ix(end)] - effect.turns)
    return least


@kernel
def _weigh_cells(rules: Record, state: Record, seat: int, kind: int, mobility: float) -> None:
    to_go, furthest = rules.turns_to_go, 0.0
    for cell in range(rules.cells + 1):
        furthest = max(furthest, to_go[cell] + 1 if to_go[cell] < 0.9 * _FAR else 0.0)
    has_team = state.on_board[seat] + state.waiting[seat] > 1
    for cell in range(rules.cells + 1):
        worth = max(furthest - to_go[cell], 0.0)
        if not rules.reach:
            worth *= CROWN_SHARE * (rules.becomes[kind] != kind)
        elif has_team and (rules.back_to_reserve or not rules.reach_all):  # the foremost piece matters most
            worth *= worth / max(furthest, 1.0)
        elif rules.reach_all and rules.goal[cell] >> seat & 1 and rules.home[seat] < 0:
            worth += DEPTH_WORTH * _depth_in_goal(rules, seat, cell)
        if rules.flips:
            lines = 0
            for way in range(4):
                lines += (state.grid[rules.beyond[way, cell]] | state.grid[rules.beyond[way + 4, cell]]) & WALL == 0
            worth += FIRM_WORTH[lines] * (cell != RESERVE)
        worth += (
            rules.takes_out * (2 + 2 * math.sqrt(mobility)) + (rules.winner == own.BY_PIECES and cell != RESERVE) * 0.1
        )
        rules.worth[seat, kind, cell] = worth


@inline
def _depth_in_goal(rules: Record, seat: int, cell: int) -> float:
    """The mean steps from the rest of the board, so that the first to arrive make room for the last."""
    total, cells = 0, 1
    for other in range(1, rules.cells + 1):
        if rules.steps[cell, other] < _NO_WAY and not rules.goal[other] >> seat & 1:
            total, cells = total + rules.steps[cell, other], cells + 1
    return total / cells
