"""The expert's leaf evaluation: each seat's chance of winning, from a small network fitted by self-play.

The network sees the `features` of two seats, the next to move first, and gives the log odds that it finishes above
the other. It is never told which seats they are, so it can favour none. `tools/fit_evaluation.py` fits it.
"""

from typing import Any

from llvmlite import ir

from boardgen.engine.primitives import ix
from boardgen.engine.state import Record, best_rival, seat_after
from boardgen.games.frog_rush.heuristic import climb
from boardgen.games.frog_rush.rules import CELLS, EATEN, EMPTY, FAMILY_SHIFT, FEATURES, HIDDEN
from boardgen.runtime.compiling import inline, instruction, kernel

BIAS_ROW, OUTPUT_ROW = 2 * FEATURES, 2 * FEATURES + 1  # of `rules.network`, after a row for each input
_SUREST = 8.0  # log odds
_FAR = 14.0  # steps


@kernel
def evaluate(rules: Record, state: Record, tree: Record) -> None:
    """Fill in `tree.shares`, at the start of a turn."""
    for seat in range(rules.players):
        features(rules, state, seat, state.features[ix(seat)])
        tree.shares[ix(seat)] = 1.0  # for now, the odds against it, plus 1
    first, total = state.player, 0.0
    for place in range(1, rules.players):
        second = first
        for _ in range(place, rules.players):
            second = seat_after(rules, second)
            odds = _exp(_log_odds(rules, state, first, second))
            tree.shares[ix(first)] += 1 / odds
            tree.shares[ix(second)] += odds
        first = seat_after(rules, first)
    for seat in range(rules.players):
        total += 1 / tree.shares[ix(seat)]
    for seat in range(rules.players):
        tree.shares[ix(seat)] = 1 / (tree.shares[ix(seat)] * total)


@instruction
def _hidden_units(builder: Any, network: Any, first: Any, second: Any, into: Any) -> Any:
    """Each unit's part of the log odds, given addresses. Written as vectors, which LLVM would not find by itself."""
    number = ir.FloatType()
    vector, lanes = ir.VectorType(number, HIDDEN), ir.VectorType(ir.IntType(32), HIDDEN)

    def load(address: Any, kind: Any, index: int) -> Any:
        return builder.load(builder.gep(builder.inttoptr(address, kind.as_pointer()), [address.type(index)]), align=4)

    zeros = vector(None)
    sums = [load(network, vector, BIAS_ROW), zeros]
    for side, seen in enumerate((first, second)):
        for index in range(FEATURES):
            feature = builder.insert_element(zeros, load(seen, number, index), ir.IntType(32)(0))
            spread = builder.shuffle_vector(feature, zeros, lanes(None))
            sums[side] = builder.fadd(sums[side], builder.fmul(spread, load(network, vector, side * FEATURES + index)))
    total = builder.fadd(*sums)
    active = builder.select(builder.fcmp_ordered(">", total, zeros), total, zeros)
    builder.store(
        builder.fmul(active, load(network, vector, OUTPUT_ROW)), builder.inttoptr(into, vector.as_pointer()), 4
    )
    return into


@inline
def _log_odds(rules: Record, state: Record, first: int, second: int) -> float:
    hidden, seen, total = state.hidden, state.features, 0.0
    _hidden_units(
        rules.network.ctypes.data, seen[ix(first)].ctypes.data, seen[ix(second)].ctypes.data, hidden.ctypes.data
    )
    for unit in range(0, HIDDEN, 4):
        total += hidden[unit] + hidden[unit + 1] + (hidden[unit + 2] + hidden[unit + 3])
    return max(-_SUREST, min(total, _SUREST))


@inline
def _exp(power: float) -> float:
    """Near enough, and unlike the system's own, the same to the last bit on every machine."""
    grown = (64 + power) / (64 - power)
    for _ in range(5):
        grown *= grown
    return grown


@kernel
def features(rules: Record, state: Record, seat: int, into: Record) -> None:
    """A family's standing, in numbers of about 0 to 1. After any change here, fit `network.txt` again."""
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
