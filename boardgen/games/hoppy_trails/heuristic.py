"""What looks good in Hoppy Trails, to the greedy bot and to the expert.

Greedy counts a flower as two spaces nearer Home. The expert goes by cost to go: the expected number of turns from a
cell with given arrows to Home, ignoring trails, with each flower spent counted as some turns more. How many depends on
its strategy. It races, leaping freely, until it falls behind; then it saves flowers, so that the rival cannot afford
to go home. Either habit alone is weaker, and misjudges the seats. The weights were fitted by self-play on several
ponds. Both bots know that the first frog home can lose.

A portal or a gift works once, so there is a table for each set of them that is spent. A `plan` picks the table: its
lowest bit is the strategy, and the bits above are the spent prizes.
"""

from boardgen.engine.primitives import count_bits, ix, lowest_bit
from boardgen.engine.state import NO_MOVE, NO_SIDE, TARGET_SHIFT, VERB_MASK, Record, best_rival, turns_gained
from boardgen.games.hoppy_trails.rules import (
    ALL_WAYS,
    COST_MASK,
    COST_SHIFT,
    LEAP,
    PLANS,
    RESCUE,
    SPIN,
    SPIN_TO,
    WAY_SHIFT,
    around,
    carried_to,
    flowering_logs,
    land,
    neighbours,
    open_ways,
    option,
    spin_ways,
)
from boardgen.runtime.compiling import inline, kernel, pasted

RACING_WORTH = 1.5  # of a flower, in turns
SAVING_WORTH = 3.2
LOG_SHARE = 0.75  # of that worth for a log's flower, which might have been picked up later anyway
RACE_MARGIN = -1.0  # turns behind, flowers counted, at which it starts to save
OVERSPENDING_COST = 1.5  # in turns, of each flower spent that it would need to win at Home
CLOSED_SIDE_COST, DEAD_END_COST = 0.2, 1.0
CLEAR_SPIN = 0.45  # how much better than any leap a spin must look for a rollout to take it unchecked
GREEDY_FLOWER_WORTH = 2.0  # in spaces
GREEDY_TURN_WORTH = 2.5  # of a turn won or missed
DECISIVE = 10_000.0  # the score of winning at once, which is more than any cost to go

SAVING, GREEDY = 1, PLANS  # bits of a plan; with neither, it is to race

_TIE_BREAK = 1e-3
_SWEEPS = 300
_SETTLED = 0.01


@inline
def _worth(plan: int) -> float:
    return SAVING_WORTH if plan & SAVING else RACING_WORTH


@inline
def _turn_worth(rules: Record, plan: int) -> float:
    """With a turn goes its chance of a flower."""
    return 1 + _worth(plan) * rules.flower_odds


@inline
def _cost_from_here(rules: Record, state: Record, seat: int, plan: int) -> float:
    return rules.cost_to_go[ix(plan), ix(seat), ix(state.frogs[ix(seat)]), ix(state.arrows[ix(seat)])]


@inline
def _plan(rules: Record, state: Record, lead: int) -> int:
    seat, racing = state.player, state.spent
    nearest = _cost_from_here(rules, state, seat - 1 if seat else rules.players - 1, racing)
    if rules.players > 2:
        for rival in range(rules.players):
            nearest = nearest if rival == seat else min(nearest, _cost_from_here(rules, state, rival, racing))
    behind = _cost_from_here(rules, state, seat, racing) - nearest - RACING_WORTH * (lead - rules.home_bonus)
    return racing | (behind > RACE_MARGIN)


@inline
def _lead_at_home(rules: Record, state: Record) -> int:
    seat = state.player
    logs = flowering_logs(around(rules, state, rules.homes[ix(seat)], 1))
    return state.scores[ix(seat)] + rules.home_bonus + logs * rules.log_flowers - best_rival(state, seat)


@inline
def _arrival(rules: Record, state: Record, lead: int, target: int, arrows: int, flowers: int, plan: int) -> float:
    """The score of a move that ends on `target` with these arrows, having gained `flowers` on the way."""
    if target == rules.homes[ix(state.player)] or rules.special[ix(target)]:
        return _special_arrival(rules, state, lead, target, arrows, flowers, plan)
    return _standing(rules, state, target, arrows, flowers, plan)


@inline
def _leap_score(rules: Record, state: Record, lead: int, move: int, plan: int) -> float:
    target, price = move >> TARGET_SHIFT, move >> COST_SHIFT & COST_MASK
    score = _arrival(rules, state, lead, target, ALL_WAYS, -price, plan)
    if plan & GREEDY or target == rules.homes[ix(state.player)]:
        return score
    return score - OVERSPENDING_COST * min(price, max(0, 1 - lead + price))


@inline
def _standing(rules: Record, state: Record, cell: int, arrows: int, flowers: int, plan: int) -> float:
    seat, near = state.player, around(rules, state, cell, 1)
    from_logs = flowering_logs(near) * rules.log_flowers
    if plan & GREEDY:
        return GREEDY_FLOWER_WORTH * (flowers + from_logs) - rules.distance[ix(plan - GREEDY >> 1), ix(seat), ix(cell)]
    exits = open_ways(near, seat)
    cost = rules.cost_to_go[ix(plan), ix(seat), ix(cell), ix(arrows & exits)]
    cramped = CLOSED_SIDE_COST * (3 - count_bits(exits)) + DEAD_END_COST * (arrows & exits == 0)
    return _worth(plan) * (flowers + LOG_SHARE * from_logs) - cost - cramped


@kernel
def _special_arrival(
    rules: Record, state: Record, lead: int, target: int, arrows: int, flowers: int, plan: int
) -> float:
    if target == rules.homes[ix(state.player)]:
        return DECISIVE if lead + flowers > 0 else 0.0 if lead + flowers == 0 else -DECISIVE
    turns = turns_gained(rules, state, target) * (GREEDY_TURN_WORTH if plan & GREEDY else _turn_worth(rules, plan))
    flowers = max(flowers + rules.kind_flowers[ix(rules.special[ix(target)])], -state.scores[ix(state.player)])
    plan |= rules.prize[ix(target)]
    destination = carried_to(rules, state, target)
    if destination:
        flowers += flowering_logs(around(rules, state, target, 1)) * rules.log_flowers
        target, arrows = destination, ALL_WAYS
    return turns + _standing(rules, state, target, arrows, flowers, plan)


@inline
def _best_way(
    rules: Record, state: Record, lead: int, ways: int, side: int, noise: int, plan: int
) -> tuple[int, float]:
    """The best of some ways to go with the tile that a side shows, and its score."""
    cell, tile, flower = state.frogs[ix(state.player)], rules.side_tile[ix(side)], rules.side_flower[ix(side)]
    best, top = 0, -2 * DECISIVE
    while ways:
        way = lowest_bit(ways)
        ways &= ways - 1
        value = _arrival(rules, state, lead, cell + rules.steps[ix(way)], rules.arrows[ix(tile), ix(way)], flower, plan)
        value += (noise >> 4 * way & 15) * _TIE_BREAK
        best, top = (way, value) if value > top else (best, top)
    return best, top


@inline
def survey(rules: Record, state: Record) -> None:
    state.lead = _lead_at_home(rules, state)
    state.plan = _plan(rules, state, state.lead)


@kernel
def move_score(rules: Record, state: Record, move: int, greedy: bool) -> float:
    verb, lead = move & VERB_MASK, state.lead
    plan = GREEDY | state.spent if greedy else state.plan
    if verb in (LEAP, RESCUE):
        return _leap_score(rules, state, lead, move, plan)
    if verb not in (SPIN, SPIN_TO):
        return 0.0
    ways = spin_ways(rules, state) if verb == SPIN else 1 << (move >> WAY_SHIFT & 3)
    if state.side != NO_SIDE:
        return _best_way(rules, state, lead, ways, state.side, 0, plan)[1]
    total = 0.0
    for side in range(rules.sides):
        if rules.side_weight[ix(side)]:
            total += rules.side_weight[ix(side)] * _best_way(rules, state, lead, ways, side, 0, plan)[1]
    return total / rules.sides


@inline
def play_well(rules: Record, state: Record, noise: int, side: int) -> int:
    """A whole turn at once. Where the player sees the spin and then picks a way, that counts as two moves."""
    ways, lead = spin_ways(rules, state), _lead_at_home(rules, state)
    plan, is_spun = _plan(rules, state, lead), state.side != NO_SIDE
    move, moves = NO_MOVE if is_spun else _good_leap(rules, state, lead, plan, ways), 1
    side = state.side if is_spun else side
    if move == NO_MOVE and count_bits(ways) == 1:
        move = option(rules, state, lowest_bit(ways))
        if move >> TARGET_SHIFT == rules.homes[ix(state.player)] and not is_spun:
            return 0
    elif move == NO_MOVE:
        if not (ways and rules.spin_first):
            return 0
        move, moves = option(rules, state, _best_way(rules, state, lead, ways, side, noise, plan)[0]), 2 - is_spun
    land(rules, state, move, side)
    return moves


@inline
def _good_leap(rules: Record, state: Record, lead: int, plan: int, ways: int) -> int:
    """One that wins, or the best of those that beat a spin which has these ways."""
    seat, best = state.player, NO_MOVE
    cell, flowers = state.frogs[ix(seat)], state.scores[ix(seat)]
    home_leap, costs = rules.home_leap[ix(seat), ix(cell)], rules.cost_to_go[ix(plan), ix(seat), ix(cell)]
    if home_leap:
        return home_leap if home_leap >> COST_SHIFT & COST_MASK <= min(lead - 1, flowers) else NO_MOVE
    if not ways or costs[ix(ways)] + CLEAR_SPIN < costs[0]:
        return NO_MOVE
    top = _turn_worth(rules, plan) - rules.cost_by_spin[ix(plan), ix(seat), ix(cell), ix(ways)]
    for leap in range(rules.leaps):
        price = rules.leap_cost[ix(leap)]
        beside_a_log = _worth(plan) * (LOG_SHARE * rules.log_flowers - price)
        left = neighbours(rules, state, rules.leap_distance[ix(leap)]) if price <= flowers else 0
        while left:
            move = option(rules, state, 4 + 4 * leap + lowest_bit(left))
            left &= left - 1
            target = ix(move >> TARGET_SHIFT)
            if beside_a_log - rules.cost_to_go[ix(plan), ix(seat), target, ALL_WAYS] > top or rules.special[target]:
                value = _leap_score(rules, state, lead, move, plan)
                best, top = (move, value) if value > top else (best, top)
    return best


@kernel
def prepare(rules: Record, state: Record) -> None:
    for seat in range(rules.players):
        for plan in range(PLANS - 1, -1, -1):  # Taking a prize leads to a later plan, so those come first.
            if not plan & ~(SAVING | rules.prizes):
                _settle(rules, state, seat, plan)


@pasted
def _settle(rules: Record, state: Record, seat: int, plan: int) -> None:
    """Value iteration, downwards from a figure that stands for never getting home."""
    for index in range(rules.spaces):
        cell = rules.space[index]
        away = cell != rules.homes[seat]
        rules.distance[plan >> 1, seat, cell] = away * rules.never
        for ways in range(ALL_WAYS + 1):
            rules.cost_to_go[plan, seat, cell, ways] = away * _worth(plan) * rules.never
    for sweep in range(_SWEEPS):
        change = 0.0
        for index in range(rules.spaces):
            cell = rules.space[index if sweep & 1 else rules.spaces - 1 - index]
            if cell != rules.homes[seat]:
                change = max(change, _relax(rules, state, seat, plan, cell))
        if change < _SETTLED:
            return


@kernel
def _relax(rules: Record, state: Record, seat: int, plan: int, cell: int) -> float:
    """Lower a cell's distance and costs to what its neighbours allow, and say by how much at most."""
    distances, costs = rules.distance[plan >> 1, seat], rules.cost_to_go[plan, seat]
    distance, by_leap = distances[cell], costs[cell, 0]
    for number in range(4 + 4 * rules.leaps):
        target, price = cell + (rules.options[number] >> TARGET_SHIFT), rules.options[number] >> COST_SHIFT & COST_MASK
        if open_ways(state.grid[target], seat):
            length = 1 if number < 4 else rules.leap_distance[number // 4 - 1]
            onward, cost = _after_landing(rules, seat, plan, target, ALL_WAYS)
            distance = min(distance, onward + length + price)
            if number >= 4:
                by_leap = min(by_leap, 1 + _worth(plan) * (price + rules.flower_odds) + cost)
    change, distances[cell] = distances[cell] - distance, distance
    exits, by_spin = open_ways(around(rules, state, cell, 1), seat), rules.cost_by_spin[plan, seat, cell]
    for ways in range(ALL_WAYS + 1):
        by_spin[ways] = by_spin[ways & exits] if ways & ~exits else _cost_by_spin(rules, seat, plan, cell, ways)
        cost = min(by_spin[ways], by_leap)
        change, costs[cell, ways] = max(change, costs[cell, ways] - cost), cost
    return change


@kernel
def _after_landing(rules: Record, seat: int, plan: int, cell: int, arrows: int) -> tuple[float, float]:
    """Greedy's distance and the expert's cost to go, once a move has ended on a cell and its effects are done."""
    kind, prize = rules.special[cell], rules.prize[cell]
    flowers, turns = rules.kind_flowers[kind], rules.turn_gain[kind]
    if kind and prize & ~plan:
        plan |= prize
        if rules.leads[cell]:
            cell, arrows = rules.leads[cell], ALL_WAYS
    else:
        flowers, turns = min(flowers, 0), min(turns, 0)
    distance = rules.distance[plan >> 1, seat, cell] - GREEDY_TURN_WORTH * turns - GREEDY_FLOWER_WORTH * flowers
    return distance, rules.cost_to_go[plan, seat, cell, arrows] - _turn_worth(rules, plan) * turns - _worth(
        plan
    ) * flowers


@inline
def _cost_by_spin(rules: Record, seat: int, plan: int, cell: int, ways: int) -> float:
    total = 0.0
    for side in range(rules.sides):
        if rules.side_weight[ix(side)]:
            least, left = DECISIVE, ways
            while left:
                way = lowest_bit(left)
                left &= left - 1
                arrows = rules.arrows[ix(rules.side_tile[ix(side)]), ix(way)]
                least = min(least, _after_landing(rules, seat, plan, cell + rules.steps[ix(way)], arrows)[1])
            total += rules.side_weight[ix(side)] * least
    return 1 + total / rules.sides
