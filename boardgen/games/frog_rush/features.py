"""What the leaf evaluation sees of a family. After any change here, fit `network.txt` again."""

from boardgen.engine.primitives import ix
from boardgen.engine.state import Record, best_rival
from boardgen.games.frog_rush.heuristic import climb
from boardgen.games.frog_rush.state import CELLS, EATEN, EMPTY, FAMILY_SHIFT
from boardgen.runtime.compiling import kernel

_FAR = 14.0  # steps


@kernel
def features(rules: Record, state: Record, seat: int, into: Record) -> None:
    distances, worth = rules.distance[ix(seat)], rules.worth[ix(seat)]
    first, second, third, last = _FAR, _FAR, _FAR, 0.0  # the steps that the nearest and furthest frogs have to go
    steps, best_jump, all_jumps, best_step, pull, safe = 0.0, 0.0, 0.0, 0.0, 0.0, 0
    for frog in range(seat << FAMILY_SHIFT, (seat << FAMILY_SHIFT) + rules.family[ix(seat)]):
        cell = state.frogs[ix(frog)]
        if cell == EATEN:
            continue
        jump = worth[ix(climb(rules, state, seat, cell, 2, CELLS)[0])] - worth[ix(cell)]
        best_jump, all_jumps = max(best_jump, jump), all_jumps + jump
        distance = min(distances[ix(cell)], _FAR)
        if distance:
            third, second = min(third, max(second, distance)), min(second, max(first, distance))
            first, last, steps = min(first, distance), max(last, distance), steps + distance
            pull += worth[ix(cell)] - rules.progress[ix(seat), ix(cell)]
            safe += rules.safe[ix(cell)]
        else:
            uphill = cell + rules.uphill[ix(seat), ix(cell), 0]
            best_step += (worth[ix(uphill)] - worth[ix(cell)]) * (state.grid[ix(uphill)] == EMPTY)
    away, lead = state.away[ix(seat)], state.scores[ix(seat)] - best_rival(state, seat)

    into[0] = min(state.scores[ix(seat)], 20) * 0.2
    into[1] = max(-10, min(lead, 10)) * 0.4
    into[2] = (lead > 0) - (lead < 0)
    into[3] = min(away, 8) * 0.4
    into[4] = away == 1
    into[5] = away == 2
    into[6] = min(state.settled[ix(seat)], 8) * 0.4
    into[7] = first * 0.25
    into[8] = second * 0.25 * (away > 1)
    into[9] = third * 0.25 * (away > 2)
    into[10] = last * 0.25
    into[11] = min(steps, 60) * 0.1
    into[12] = 2 / (1 + first)
    into[13] = min(best_jump, 12) * 0.25
    into[14] = min(all_jumps, 20) * 0.15
    into[15] = min(best_step, 12) * 0.3
    into[16] = min(pull, 8) * 0.5
    into[17] = safe
    into[18] = state.turn_order >> seat & 1
    into[19] = rules.stork_escape and away + state.settled[ix(seat)] < rules.family[ix(seat)]
    # The rest are of the whole game, and the second seat's repeat the first's.
    into[20] = rules.stork_odds * 5
    into[21] = (rules.players - 2) * 0.5
    into[22] = rules.pace
    into[23] = rules.leapfrog_odds * 3
