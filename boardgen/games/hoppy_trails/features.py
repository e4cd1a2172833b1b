"""What the leaf evaluation sees of a frog. After any change here, fit `network.txt` again."""

from boardgen.engine.compiling import inline, kernel
from boardgen.engine.primitives import count_bits, ix
from boardgen.engine.state import Record, best_rival
from boardgen.games.hoppy_trails.heuristic import RACING_WORTH, SAVING, SAVING_WORTH, spent_prizes
from boardgen.games.hoppy_trails.rules import (
    COST_MASK,
    COST_SHIFT,
    around,
    flowering_logs,
    open_ways,
    steps_between,
)

_LOG_REACH = 6  # steps, beyond which a log does not count
_WAY_SEEN = 5  # steps
_FAR = 30.0  # turns or spaces


@kernel
def features(rules: Record, state: Record, seat: int, into: Record) -> None:
    cell, home, flowers = state.frogs[ix(seat)], rules.homes[ix(seat)], state.scores[ix(seat)]
    ways, plan = open_ways(around(rules, state, cell, 1), seat) & state.arrows[ix(seat)], spent_prizes(rules, state)
    in_reach, affordable, ways_home = 0, 0, 0
    for leap in range(rules.leaps):
        length = rules.leap_distance[ix(leap)]
        targets = count_bits(open_ways(around(rules, state, cell, length), seat))
        in_reach += targets
        affordable += targets * (rules.leap_cost[ix(leap)] <= flowers)
        ways_home += count_bits(open_ways(around(rules, state, home, length), seat))
    room = 0
    for way in range(4):
        onward = around(rules, state, cell + rules.steps[way] * (ways >> way & 1), 1)
        room += count_bits(open_ways(onward, seat)) * (ways >> way & 1)
    near_home = around(rules, state, home, 1)
    lead = flowers - best_rival(state, seat)
    lead_at_home = lead + rules.home_bonus + flowering_logs(near_home) * rules.log_flowers
    home_leap = rules.home_leap[ix(seat), ix(cell)]
    price = home_leap >> COST_SHIFT & COST_MASK
    racing = rules.cost_to_go[ix(plan), ix(seat), ix(cell), ix(ways)]
    saving = rules.cost_to_go[ix(plan | SAVING), ix(seat), ix(cell), ix(ways)]
    distance, delay = rules.distance[ix(plan >> 1), ix(seat), ix(cell)], state.turn_order >> seat & 1
    to_win = delay + _turns_home(racing, saving, distance, max(0, min(flowers, lead_at_home - 1)))
    at_the_soonest = delay + _turns_home(racing, saving, distance, flowers)
    logs, nearest_log = _logs_near(rules, state, cell)

    into[0] = min(flowers, 12) * 0.2
    into[1] = max(-12, min(lead, 12)) * 0.3
    into[2] = max(-6, min(lead_at_home, 12)) * 0.3
    into[3] = max(-_FAR, min(racing, _FAR)) * 0.15
    into[4] = max(-_FAR, min(saving - racing, _FAR)) * 0.3
    into[5] = max(-_FAR, min(distance, _FAR)) * 0.15
    into[6] = 3 / (1 + to_win)
    into[7] = count_bits(ways) * 0.5
    into[8] = room * 0.25
    into[9] = to_win * 0.25
    into[10] = min(in_reach, 8) * 0.25
    into[11] = min(affordable, 8) * 0.25
    into[12] = (ways | in_reach | rules.rescue) == 0
    into[13] = count_bits(open_ways(near_home, seat)) * 0.4
    into[14] = min(ways_home, 8) * 0.2
    into[15] = (home_leap != 0) & (price <= flowers) & (price < lead_at_home)
    into[16] = _in_the_way(rules, state, seat) * 0.5
    into[17] = min(logs * rules.log_flowers, 20) * 0.15
    into[18] = nearest_log * rules.log_flowers * 0.2
    into[19] = at_the_soonest * 0.25
    # The rest are of the whole game, and the second seat's repeat the first's.
    into[20] = rules.flower_odds * 2
    into[21] = (rules.players - 2) * 0.5
    into[22] = min(rules.spaces - state.turn, 60) * 0.03 if state.turn < rules.spaces else 0.0
    into[23] = min(rules.leap_cost[0], 4) * 0.5 if rules.leaps else 2.0


@inline
def _turns_home(racing: float, saving: float, distance: float, spent: int) -> float:
    """With so many flowers to spend. Each cost to go, less what it counts those flowers as, is a lower bound."""
    return min(max(racing - RACING_WORTH * spent, saving - SAVING_WORTH * spent, distance / 4, 0.5), _FAR)


@inline
def _in_the_way(rules: Record, state: Record, seat: int) -> int:
    """How many of the first spaces on the straightest way Home are closed. The costs to go know nothing of trails."""
    cell, home, closed = state.frogs[ix(seat)], rules.homes[ix(seat)], 0
    for _ in range(min(steps_between(rules, cell, home), _WAY_SEEN)):
        east, north = rules.column[ix(home)] - rules.column[ix(cell)], rules.row[ix(home)] - rules.row[ix(cell)]
        cell += rules.steps[ix(1 + 2 * (east < 0) if abs(east) > abs(north) else 2 * (north < 0))]
        closed += 1 - open_ways(state.grid[ix(cell)], seat)
    return closed


@inline
def _logs_near(rules: Record, state: Record, cell: int) -> tuple[int, int]:
    """How close the flowering logs are: all together, and the closest."""
    total, most = 0, 0
    for index in range(rules.logs):
        log = rules.log[ix(index)]
        closeness = max(0, _LOG_REACH - steps_between(rules, cell, log)) * (state.grid[ix(log)] != 0)
        total, most = total + closeness, max(most, closeness)
    return total, most
