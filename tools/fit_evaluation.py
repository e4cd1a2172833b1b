"""Fit Frog Rush's leaf evaluation by self-play: `python -m tools.fit_evaluation [ROUNDS]`.

Each round, a hasty expert plays itself on new boards, and the network learns by TD(λ) who finished above whom. It
carries on from the game's `network.txt`, or starts afresh if that is all zeros. No bundled board takes part.
"""

import itertools
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.boards import FIRST_FITTED, banks, boards
from boardgen.config.model import Layout
from boardgen.engine import verbs
from boardgen.engine.batch import EXPERT, RANDOM, choose, spin
from boardgen.engine.bots import Bot
from boardgen.engine.primitives import below, copy_start, draw
from boardgen.engine.search import TREE
from boardgen.engine.state import MAX_PLAYERS, PLAYING, TIMEOUT, Record, Tuning, new_record
from boardgen.games import game_of
from boardgen.games.frog_rush.engine import NETWORK
from boardgen.games.frog_rush.evaluation import BIAS_ROW, OUTPUT_ROW, features
from boardgen.games.frog_rush.rules import FEATURES
from boardgen.runtime.compiling import compiled, kernel

BOARDS_A_ROUND, GAMES_A_BOARD = 150, 60
PLAYERS = (2, 2, 2, 2, 2, 2, 3, 4)
BUDGET = 20
ONE_MOVE_AHEAD = Tuning(evaluates=True, prior=0.03, drop_margin=0.4, expand_after=10**9)
SLIPS = 4  # moves in 100 that are played at random, so that the network also sees what follows a bad one
LAMBDA = 0.7
REMEMBERED = 900_000  # positions
STEPS, STEPS_A_TARGET, BATCH, RATE = 6000, 1500, 512, 0.006

TURN = np.dtype([("features", "f4", (MAX_PLAYERS, FEATURES)), ("player", "i8"), ("slipped", "i8")], align=True)
POSITION = np.dtype([("inputs", "f4", 2 * FEATURES), ("result", "f4"), ("swapped", "?"), ("slipped", "?")], align=True)
"""`result` is NaN but in a game's last turn. It is for the lower seat, whose inputs come second if `swapped`."""
_LONGEST = 200  # turns
_TRACE = 16  # turns, after which a later one has next to no weight in a target
_SEATS = np.arange(MAX_PLAYERS)
Array = Any


@kernel
def play_and_note(
    rules: Record, start: Record, state: Record, trial: Record, tree: Record, orders: Record, turns: Record, game: int
) -> None:
    """Play one game, and note how each turn started."""
    copy_start(state, start, rules.live_bytes)
    step = 0
    while state.ending == PLAYING:
        number, turn = state.turn, turns[state.turn]
        turn.player, turn.slipped = state.player, 0
        for seat in range(rules.players):
            features(rules, state, seat, turn.features[seat])
        while state.turn == number:
            if state.rolling:
                verbs.resolve(rules, state, spin(rules, state, orders.seed, game))
                continue
            step += 1
            slips = below(draw(draw(~orders.seed, game), step), 100) < SLIPS
            turn.slipped |= slips
            orders.bots[state.player] = RANDOM if slips else EXPERT
            verbs.play(rules, state, choose(rules, state, trial, tree, orders, game, step))


def layouts(first_seed: int) -> Iterator[Layout]:
    return map(
        next, itertools.cycle([boards(banks, first_seed + 1000 * at, players=n) for at, n in enumerate(PLAYERS)])
    )


def self_play(layout: Layout, network: Array, seed: int) -> Iterator[Array]:
    """The positions of some games, as each pair of seats saw them."""
    engine = game_of(layout).engine(layout)
    engine.fill(network=network, max_turns=_LONGEST, opening_effort=1, **ONE_MOVE_AHEAD._asdict())
    play_game = compiled(play_and_note)
    orders, start = engine.orders([Bot("expert")] * engine.players, seed), engine.new_state()
    orders["budgets"] = BUDGET if network[OUTPUT_ROW].any() else 0
    state, trial, tree = map(new_record, (engine.STATE, engine.STATE, TREE))
    noted, lengths, standings, size = np.zeros(_LONGEST * GAMES_A_BOARD, TURN), [], [], 0
    for game in range(GAMES_A_BOARD):
        play_game(engine.rules, start, state, trial, tree, orders, noted[size:], game)
        if state["ending"] != TIMEOUT:
            lengths.append(state["turn"])
            standings.append(2 * state["scores"] + (state["winners"] >> _SEATS & 1))
            size += state["turn"]
    turns, ends, standing = noted[:size], np.cumsum(lengths) - 1, np.array(standings)
    for one, other in itertools.combinations(range(engine.players if size else 0), 2):
        seen, pair = np.zeros(size, POSITION), turns["features"][:, [one, other]]
        seen["swapped"] = (one - turns["player"]) % engine.players > (other - turns["player"]) % engine.players
        seen["inputs"] = np.where(seen["swapped"][:, None, None], pair[:, ::-1], pair).reshape(size, -1)
        seen["slipped"], seen["result"] = turns["slipped"], np.nan
        seen["result"][ends] = (1 + np.sign(standing[:, one] - standing[:, other])) / 2
        yield seen


def returns(network: Array, seen: Array) -> Array:
    """TD(λ) targets. What follows a slip says nothing of the turns before it."""
    values = np.roll(np.abs(seen["swapped"] - forward(network, seen["inputs"])[1]), -1)
    last = ~np.isnan(seen["result"])
    carried = (np.float32(LAMBDA) * ~np.roll(seen["slipped"], -1) * ~last).astype("f4")
    own, targets = np.where(last, seen["result"], (1 - carried) * values), values
    for _ in range(_TRACE):
        targets = own + carried * np.roll(targets, -1)
    return np.abs(seen["swapped"] - targets)


def forward(network: Array, inputs: Array) -> tuple[Array, Array]:
    """The hidden units, and the chance that the first seat of each pair finishes above the second."""
    hidden = np.maximum(inputs @ network[:BIAS_ROW] + network[BIAS_ROW], 0)
    return hidden, (1 + np.tanh(hidden @ network[OUTPUT_ROW] / 2)) / 2


def train(network: Array, seen: Array, luck: np.random.Generator) -> Array:
    """Adam on the cross-entropy, with a rate that falls to nothing, and targets that follow the network."""
    mean, square, usable = np.zeros_like(network), np.zeros_like(network), np.flatnonzero(~seen["slipped"])
    every_input = np.ascontiguousarray(seen["inputs"])
    for step in range(STEPS):
        if step % STEPS_A_TARGET == 0:
            targets = returns(network, seen)
        rows = usable[luck.integers(len(usable), size=BATCH)]
        inputs = every_input.take(rows, axis=0)
        hidden, chances = forward(network, inputs)
        errors = (chances - targets[rows]) / BATCH
        back = np.outer(errors, network[OUTPUT_ROW]) * (hidden > 0)
        slope = np.vstack([inputs.T @ back, back.sum(0), errors @ hidden]) + 1e-6 * network
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        network = network - RATE * (1 - step / STEPS) * mean / (np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8)
    return network


def main(rounds: str = "8", first_round: str = "0") -> None:
    luck = np.random.default_rng(0)
    network, seen = np.loadtxt(NETWORK, "f4"), np.zeros(0, POSITION)
    if not network.any():
        network = luck.normal(0, 0.15, network.shape).astype("f4")
        network[OUTPUT_ROW] = 0
    for number in range(int(first_round), int(first_round) + int(rounds)):
        drawn = itertools.islice(layouts(FIRST_FITTED + 20_000 * number), BOARDS_A_ROUND)
        new = np.concatenate(
            [each for at, one in enumerate(drawn) for each in self_play(one, network, 1000 * number + at)]
        )
        error = np.sqrt(np.mean((forward(network, new["inputs"])[1] - returns(network, new)) ** 2))
        print(f"round {number}: {len(new):,} new positions, on which the error is {error:.3f}", flush=True)
        seen = np.concatenate([seen, new])[-REMEMBERED:]
        network = train(network, seen, luck)
        np.savetxt(NETWORK, network, "%.4f", header="Fitted by `python -m tools.fit_evaluation`.")


if __name__ == "__main__":
    main(*sys.argv[1:])
