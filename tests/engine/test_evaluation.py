"""The compiled leaf evaluation, against the plain one that the weights were fitted with."""

from dataclasses import replace

import numpy as np
import pytest

from boardgen.core.board import Cell
from boardgen.engine.bots import Bot
from boardgen.engine.search import TREE
from boardgen.engine.state import new_record
from boardgen.games.frog_rush import evaluation
from boardgen.playtest.match import Match
from boardgen.runtime.compiling import compiled
from tests.support import layout
from tools.fit_evaluation import forward

pytestmark = pytest.mark.slow


def evaluated(engine, state):
    tree = new_record(TREE)
    engine.orders([Bot("expert")], seed=0)  # for the tables
    compiled(evaluation.evaluate)(engine.rules, state, tree)
    return tree["shares"][: engine.players], state["features"]


@pytest.mark.parametrize("name", ["frog-rush", "safe-reeds"])
def test_it_agrees_with_the_fitting_script_throughout_a_game(name):
    match = Match(layout(name))
    while not match.over:
        shares, features = evaluated(match.engine, match.state)
        inputs = np.concatenate([features[match.player], features[1 - match.player]])
        assert shares[match.player] == pytest.approx(forward(match.engine.rules["network"], inputs)[1], abs=0.001)
        assert shares.sum() == pytest.approx(1)
        match.play_turn("casual")


@pytest.mark.parametrize("seat", range(4))
def test_it_favours_whichever_family_is_nearly_home(seat):
    config = layout("frog-rush-four")
    engine, frogs = Match(config).engine, [tuple(player.start) for player in config.players]
    inner_bank = [cell for cell in config.board.banks[config.players[seat].to] if cell not in engine.occupied()]
    frogs[seat] = (*inner_bank, Cell.parse("E5"))
    shares, _ = evaluated(engine, engine.new_state(replace(engine.opening(), frogs=tuple(frogs))))
    assert shares[seat] > 0.6
    assert shares.sum() == pytest.approx(1)
