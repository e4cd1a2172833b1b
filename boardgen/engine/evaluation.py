"""The expert's leaf evaluation: each seat's chance of winning, from a small network fitted by self-play.

The network sees the `features` of two seats, the next to move first, and gives the log odds that it finishes above
the other. It is never told which seats they are, so it can favour none. `tools/fit_evaluation.py` fits it.
"""

from typing import Any

from llvmlite import ir

from boardgen.engine import verbs
from boardgen.engine.primitives import ix
from boardgen.engine.state import FEATURES, HIDDEN, Record, seat_after
from boardgen.runtime.compiling import inline, instruction, kernel

BIAS_ROW, OUTPUT_ROW = 2 * FEATURES, 2 * FEATURES + 1  # of `rules.network`, after a row for each input
_SUREST = 8.0  # log odds


@kernel
def evaluate(rules: Record, state: Record, tree: Record) -> None:
    """Fill in `tree.shares`, at the start of a turn."""
    for seat in range(rules.players):
        verbs.features(rules, state, seat, tree.features[ix(seat)])
        tree.shares[ix(seat)] = 1.0  # for now, the odds against it, plus 1
    first, total = state.player, 0.0
    for place in range(1, rules.players):
        second = first
        for _ in range(place, rules.players):
            second = seat_after(rules, second)
            odds = _exp(_log_odds(rules, tree, first, second))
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
    for side, features in enumerate((first, second)):
        for index in range(FEATURES):
            feature = builder.insert_element(zeros, load(features, number, index), ir.IntType(32)(0))
            spread = builder.shuffle_vector(feature, zeros, lanes(None))
            sums[side] = builder.fadd(sums[side], builder.fmul(spread, load(network, vector, side * FEATURES + index)))
    total = builder.fadd(*sums)
    active = builder.select(builder.fcmp_ordered(">", total, zeros), total, zeros)
    builder.store(
        builder.fmul(active, load(network, vector, OUTPUT_ROW)), builder.inttoptr(into, vector.as_pointer()), 4
    )
    return into


@inline
def _log_odds(rules: Record, tree: Record, first: int, second: int) -> float:
    hidden, features, total = tree.hidden, tree.features, 0.0
    _hidden_units(
        rules.network.ctypes.data, features[ix(first)].ctypes.data, features[ix(second)].ctypes.data, hidden.ctypes.data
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
