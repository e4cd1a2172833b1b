"""What looks good in Hoppy Trails, to the greedy bot and to the expert.

Greedy counts a flower as two spaces nearer Home. The expert goes by tolls: the expected number of turns from a cell
with given arrows to Home, ignoring trails, with each flower spent counted as some turns more. How many depends on its
mood. It races, leaping freely, until it falls behind; then it saves flowers, so that the rival cannot afford to go
home. Either habit alone is weaker, and misjudges the seats. The weights were fitted by self-play on several ponds.
Both bots know that the first frog home can lose.
"""

from boardgen.engine.compiling import inline, kernel
from boardgen.engine.primitives import count_bits, ix, lowest_bit
from boardgen.engine.state import NO_MOVE, NO_SIDE, TARGET_SHIFT, VERB_MASK, Record, best_rival
from boardgen.games.hoppy_trails.rules import (
    ALL_WAYS,
    COST_MASK,
    COST_SHIFT,
    LEAP,
    SPIN,
    SPIN_TO,
    WAY_SHIFT,
    around,
    flowering_logs,
    open_ways,
    option,
    spin_ways,
)

RACING_WORTH = 1.5  # of a flower, in turns
SAVING_WORTH = 3.2
LOG_SHARE = 0.75  # of that worth for a log's flower, which might have been picked up later anyway
RACE_MARGIN = 0.7  # turns behind, flowers counted, at which it starts to save
CLEAR_SPIN = 0.45  # how much better than any leap a spin must look for a hunch to take it unchecked
GREEDY_FLOWER_WORTH = 2.0  # in spaces
DECISIVE = 10_000.0  # the appeal of winning at once, which is more than any toll

RACING, SAVING, GREEDY = range(3)  # the moods; greedy's has no tolls

_TIE_BREAK = 1e-3
_SWEEPS = 300
_SETTLED = 0.01
_LEAPS_ON_A_ROUTE = 4  # a way home that needs more of the dearest leap than this counts as none


@inline
def _worth(mood: int) -> float:
    return RACING_WORTH if mood == RACING else SAVING_WORTH


@inline
def _racing_toll(rules: Record, state: Record, seat: int) -> float:
    return rules.toll[ix(seat), RACING, ix(state.frogs[ix(seat)]), ix(state.arrows[ix(seat)])]


@inline
def _mood(rules: Record, state: Record, lead: int) -> int:
    seat = state.player
    nearest = _racing_toll(rules, state, seat - 1 if seat else rules.players - 1)
    if rules.players > 2:
        for rival in range(rules.players):
            nearest = nearest if rival == seat else min(nearest, _racing_toll(rules, state, rival))
    behind = _racing_toll(rules, state, seat) - nearest - RACING_WORTH * (lead - rules.home_bonus)
    return SAVING if behind > RACE_MARGIN else RACING


@inline
def _lead_at_home(rules: Record, state: Record) -> int:
    seat = state.player
    logs = flowering_logs(around(rules, state, rules.homes[ix(seat)], 1))
    return state.scores[ix(seat)] + rules.home_bonus + logs * rules.log_flowers - best_rival(state, seat)


@inline
def _arrival(rules: Record, state: Record, lead: int, target: int, arrows: int, flowers: int, mood: int) -> float:
    """The appeal of standing on `target` with these arrows, having gained `flowers` on the way."""
    seat = state.player
    if target == rules.homes[ix(seat)]:
        return DECISIVE if lead + flowers > 0 else 0.0 if lead + flowers == 0 else -DECISIVE
    near = around(rules, state, target, 1)
    from_logs = flowering_logs(near) * rules.log_flowers
    if mood == GREEDY:
        return GREEDY_FLOWER_WORTH * (flowers + from_logs) - rules.distance[ix(seat), ix(target)]
    toll = rules.toll[ix(seat), ix(mood), ix(target), ix(arrows & open_ways(near, seat))]
    return _worth(mood) * (flowers + LOG_SHARE * from_logs) - toll


@kernel
def _best_way(
    rules: Record, state: Record, lead: int, ways: int, side: int, noise: int, mood: int
) -> tuple[int, float]:
    """The best of some ways to go with the tile that a side shows, and its appeal."""
    cell, tile, flower = state.frogs[ix(state.player)], rules.side_tile[ix(side)], rules.side_flower[ix(side)]
    best, top = 0, -2 * DECISIVE
    while ways:
        way = lowest_bit(ways)
        ways &= ways - 1
        value = _arrival(rules, state, lead, cell + rules.steps[ix(way)], rules.arrows[ix(tile), ix(way)], flower, mood)
        value += (noise >> 4 * way & 15) * _TIE_BREAK
        best, top = (way, value) if value > top else (best, top)
    return best, top


@kernel
def appeal(rules: Record, state: Record, move: int, greedy: bool) -> float:
    verb, lead = move & VERB_MASK, _lead_at_home(rules, state)
    mood = GREEDY if greedy else _mood(rules, state, lead)
    if verb == LEAP:
        return _arrival(rules, state, lead, move >> TARGET_SHIFT, ALL_WAYS, -(move >> COST_SHIFT & COST_MASK), mood)
    if verb not in (SPIN, SPIN_TO):
        return 0.0
    ways = spin_ways(rules, state) if verb == SPIN else 1 << (move >> WAY_SHIFT & 3)
    if state.side != NO_SIDE:
        return _best_way(rules, state, lead, ways, state.side, 0, mood)[1]
    total = 0.0
    for side in range(rules.sides):
        if rules.likes[ix(side)]:
            total += rules.likes[ix(side)] * _best_way(rules, state, lead, ways, side, 0, mood)[1]
    return total / rules.sides


@inline
def kin(move: int) -> int:
    return move


@inline
def hunch(rules: Record, state: Record, noise: int) -> int:
    seat = state.player
    cell, ways, lead = state.frogs[ix(seat)], spin_ways(rules, state), _lead_at_home(rules, state)
    mood = _mood(rules, state, lead)
    if state.side != NO_SIDE:
        return option(rules, state, _best_way(rules, state, lead, ways, state.side, noise, mood)[0])
    leap = rules.home_leap[ix(seat), ix(cell)]
    cost = leap >> COST_SHIFT & COST_MASK
    if leap and cost < lead and cost <= state.scores[ix(seat)]:
        return leap
    tolls = rules.toll[ix(seat), ix(mood), ix(cell)]
    if not ways:
        return NO_MOVE
    if not leap and tolls[ix(ways)] + CLEAR_SPIN >= tolls[0]:
        spin_appeal = 1 + _worth(mood) * rules.flower_odds - rules.spin_toll[ix(seat), ix(mood), ix(cell), ix(ways)]
        leap = _leap_past(rules, state, lead, mood, spin_appeal)
        if leap != NO_MOVE:
            return leap
    if count_bits(ways) > 1:
        return SPIN if rules.spin_first else NO_MOVE
    move = option(rules, state, lowest_bit(ways))
    return NO_MOVE if move >> TARGET_SHIFT == rules.homes[ix(seat)] else move


@inline
def _leap_past(rules: Record, state: Record, lead: int, mood: int, top: float) -> int:
    """The most appealing leap, if any has more appeal than `top`."""
    seat, best = state.player, NO_MOVE
    for leap in range(rules.leaps):
        cost = rules.leap_cost[ix(leap)]
        if cost <= state.scores[ix(seat)]:
            for way in range(4):
                move = option(rules, state, 4 + 4 * leap + way)
                target = ix(move >> TARGET_SHIFT)
                with_a_log = _worth(mood) * (LOG_SHARE - cost) - rules.toll[ix(seat), ix(mood), target, ALL_WAYS]
                if open_ways(state.grid[target], seat) and with_a_log > top:
                    value = _arrival(rules, state, lead, move >> TARGET_SHIFT, ALL_WAYS, -cost, mood)
                    best, top = (move, value) if value > top else (best, top)
    return best


@kernel
def prepare(rules: Record, state: Record) -> None:
    for side in range(rules.sides):
        rules.likes[rules.first_alike[side]] += 1
    never = rules.spaces
    for leap in range(rules.leaps):
        never = max(never, rules.spaces + _LEAPS_ON_A_ROUTE * rules.leap_cost[leap])
    for seat in range(rules.players):
        home = rules.homes[seat]
        for number in range(4, 4 + 4 * rules.leaps):
            cell = home - (rules.options[number] >> TARGET_SHIFT)
            rules.home_leap[seat, cell] = rules.options[number] + (cell << TARGET_SHIFT)
        for index in range(rules.spaces):
            rules.distance[seat, rules.space[index]] = 0 if rules.space[index] == home else never
        for mood in (RACING, SAVING):
            _settle(rules, state, seat, mood, never)


@kernel
def _settle(rules: Record, state: Record, seat: int, mood: int, never: int) -> None:
    """Value iteration, downwards from a figure that stands for never getting home."""
    for index in range(rules.spaces):
        cell = rules.space[index]
        for ways in range(ALL_WAYS + 1):
            rules.toll[seat, mood, cell, ways] = 0.0 if cell == rules.homes[seat] else _worth(mood) * never
    for sweep in range(_SWEEPS):
        change = 0.0
        for index in range(rules.spaces):
            cell = rules.space[index if sweep & 1 else rules.spaces - 1 - index]
            change = max(change, _relax(rules, state, seat, mood, cell))
        if change < _SETTLED:
            return


@kernel
def _relax(rules: Record, state: Record, seat: int, mood: int, cell: int) -> float:
    """Lower a cell's distance and tolls to what its neighbours allow, and say by how much at most."""
    distances, tolls = rules.distance[seat], rules.toll[seat, mood]
    distance, by_leap = distances[cell], tolls[cell, 0]
    for number in range(4 + 4 * rules.leaps):
        target, cost = cell + (rules.options[number] >> TARGET_SHIFT), rules.options[number] >> COST_SHIFT & COST_MASK
        if open_ways(state.grid[target], seat):
            length = 1 if number < 4 else rules.leap_distance[number // 4 - 1]
            distance = min(distance, distances[target] + length + cost)
            if number >= 4:
                by_leap = min(by_leap, 1 + _worth(mood) * (cost + rules.flower_odds) + tolls[target, ALL_WAYS])
    change, distances[cell] = distances[cell] - distance, distance
    exits, by_spin = open_ways(around(rules, state, cell, 1), seat), rules.spin_toll[seat, mood, cell]
    for ways in range(ALL_WAYS + 1):
        by_spin[ways] = by_spin[ways & exits] if ways & ~exits else _spin_toll(rules, seat, mood, cell, ways)
        toll = min(by_spin[ways], by_leap)
        change, tolls[cell, ways] = max(change, tolls[cell, ways] - toll), toll
    return change


@inline
def _spin_toll(rules: Record, seat: int, mood: int, cell: int, ways: int) -> float:
    total = 0.0
    for side in range(rules.sides):
        if rules.likes[ix(side)]:
            least, left = DECISIVE, ways
            while left:
                way = lowest_bit(left)
                left &= left - 1
                arrows = rules.arrows[ix(rules.side_tile[ix(side)]), ix(way)]
                least = min(least, rules.toll[ix(seat), ix(mood), ix(cell + rules.steps[ix(way)]), ix(arrows)])
            total += rules.likes[ix(side)] * least
    return 1 + total / rules.sides
