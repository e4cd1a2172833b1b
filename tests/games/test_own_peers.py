"""Games of one's own against other implementations: OpenSpiel's rules, and an exact Markov chain."""

import json
import random

import numpy as np
import pytest

from boardgen import simulate
from boardgen.core.board import Cell
from boardgen.engine.referee import Referee
from boardgen.games import game_of
from boardgen.playtest.runner import play
from tests.support import layout

pyspiel = pytest.importorskip("pyspiel")


def cell(text):
    return Cell.parse(text)


def mark_text(state, action):
    return f"place {Cell(action % 3, action // 3)}"


def drop_text(state, action):
    column = [line[action] for line in str(state).split()]
    return f"place {Cell(action, column.count('x') + column.count('o'))}"


def disc_text(state, action):
    name = state.action_to_string(action)
    return "pass" if name == "pass" else f"place {name.upper()}"


def pawn_text(state, action):
    """OpenSpiel's first player starts at the top, and ours at the bottom."""
    name = state.action_to_string(action)
    return "move " + "-".join(str(Cell(end.column, 7 - end.row)) for end in (cell(name[:2]), cell(name[2:4])))


def step_text(state, action):
    name = state.action_to_string(action).upper()
    return f"move {name[:2]}-{name[2:4]}"


PEERS = {
    "tic-tac-toe": ("tic_tac_toe", mark_text),
    "four-in-a-row": ("connect_four", drop_text),
    "reversi": ("othello", disc_text),
    "breakthrough": ("breakthrough", pawn_text),
    "clobber": ("clobber", step_text),
    "draughts": ("checkers", step_text),
}


def whole_moves(state, text_of, chains):
    """Their actions for each of our moves. They take a chain of jumps one jump at a time."""
    moves = {}
    for action in state.legal_actions():
        text = text_of(state, action)
        after = state.child(action) if chains else None
        if after and after.current_player() == state.current_player():
            for rest, actions in whole_moves(after, text_of, chains).items():
                moves[text + rest[len("move A1") :]] = [action, *actions]
        else:
            moves[text] = [action]
    return moves


def their_winners(state):
    return tuple(seat for seat, result in enumerate(state.returns()) if result >= 0)


@pytest.mark.parametrize(
    ("games", "seed"), [(25, 0), pytest.param(400, 1, marks=pytest.mark.slow)], ids=["a few", "hundreds"]
)
@pytest.mark.parametrize("name", PEERS)
def test_legal_moves_and_results_are_those_of_openspiel(name, games, seed):
    (peer, text_of), config, luck = PEERS[name], layout(name), random.Random(seed)
    theirs, engine = pyspiel.load_game(peer), game_of(config).engine(config)
    for _ in range(games):
        state, referee = theirs.new_initial_state(), Referee(engine)
        while not state.is_terminal():
            moves = whole_moves(state, text_of, name == "draughts")
            assert referee.player == state.current_player()
            assert sorted(map(str, referee.choices(whole=True))) == sorted(moves), str(state)
            referee.play(text := luck.choice(list(moves)))
            for action in moves[text]:
                state.apply_action(action)
        assert referee.outcome.winners == their_winners(state), str(state)


@pytest.mark.parametrize("name", ["tic-tac-toe", "clobber"])
def test_openspiel_accepts_the_games_of_the_compiled_loop(name, tmp_path):
    peer, text_of = PEERS[name]
    simulate(layout(name), games=300, record=tmp_path / "games.jsonl")
    for game in map(json.loads, (tmp_path / "games.jsonl").read_text().splitlines()):
        state = pyspiel.load_game(peer).new_initial_state()
        for turn in game["turns"]:
            state.apply_action(*whole_moves(state, text_of, False)[turn["moves"][0]])
        assert state.is_terminal()
        assert tuple(game["winners"]) == their_winners(state)


def still_racing(game, turns):
    """The chance that a pawn is not home after each number of its turns, from 0."""
    track = game.board.track
    leads = {track.index(start) + 1: track.index(space.to) + 1 for space in game.spaces for start in space.cells}
    step = np.zeros((len(track) + 1,) * 2)
    for place in range(len(track)):
        for pips in game.die:
            landing = min(place + pips, len(track))
            step[place, leads.get(landing, landing)] += 1 / len(game.die)
    places, chances = np.eye(len(step))[0], []
    for _ in range(turns + 1):
        chances.append(places[:-1].sum())
        places = places @ step
    return np.array(chances)


def test_snakes_and_ladders_has_the_shares_and_length_of_its_markov_chain():
    game, games = layout("snakes-and-ladders"), 200_000
    racing = still_racing(game, 500)
    arrives, rounds = racing[:-1] - racing[1:], np.arange(1, 501)
    first, second = arrives * racing[:-1], arrives * racing[1:]
    length = first @ (2 * rounds - 1) + second @ (2 * rounds)
    spread = np.sqrt(first @ (2 * rounds - 1) ** 2 + second @ (2 * rounds) ** 2 - length**2)

    tally = play(game, "random", range(games), detail=False)
    assert tally.wins(0) / games == pytest.approx(first.sum(), abs=4 * 0.5 / games**0.5)
    assert tally.wins(1) / games == pytest.approx(second.sum(), abs=4 * 0.5 / games**0.5)
    assert tally.mean_turns == pytest.approx(length, abs=4 * spread / games**0.5)
