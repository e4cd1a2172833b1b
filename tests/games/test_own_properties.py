"""What holds of every game of one's own, and what its proofs and its expert promise."""

import json
import os
from collections import Counter

import pytest

from boardgen import simulate
from boardgen.games import game_of
from boardgen.games.own.keys import captures
from boardgen.playtest.match import Match
from boardgen.playtest.records import replay
from boardgen.playtest.runner import play
from boardgen.playtest.solver import solve
from tests.games.own_games import generated
from tests.games.test_own_rules import config, space
from tests.support import layout

SEEDS = range(int(os.environ.get("BOARDGEN_OWN_SEEDS", "60")))
TACTICS = (
    "tic-tac-toe",
    "four-in-a-row",
    "five-in-a-row",
    "reversi",
    "draughts",
    "breakthrough",
    "clobber",
    "fox-and-hounds",
    "halma",
)


def pieces_by_seat(position):
    on_board = Counter(piece.seat for piece in position.pieces)
    return [on_board[seat] + sum(reserve.values()) for seat, reserve in enumerate(position.reserves)]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_game_ends_and_keeps_its_pieces_and_tokens(seed):
    game = generated(seed)
    loses = game.rules.taken == "out" and any(map(captures, game.moves))
    shares, flips = any(move.onto == "any" for move in game.moves), any(move.flips for move in game.moves)
    match = Match(game, seed=seed)
    while not match.over:
        before, number = match.position, match.turn
        if match.needs_chance:
            match.roll()
        texts = list(map(str, match.choices(whole=True)))
        assert len(set(texts)) == len(texts)
        if match.turn == number:
            match.play_turn("random")
        after, (played,) = match.position, match.turns[number:]
        had, has = pieces_by_seat(before), pieces_by_seat(after)
        assert sum(has) <= sum(had) if loses else sum(has) == sum(had)
        assert flips or (has[played.player] == had[played.player] and all(map(int.__le__, has, had)))
        aimed = {move.target for move in played.moves}
        assert after.tokens == {cell: name for cell, name in before.tokens.items() if cell not in aimed}
        in_play = [cell for seat, _, cell in after.pieces if (cell,) != game.track_of(seat)[-1:]]
        assert shares or len(set(in_play)) == len(in_play)
        assert set(in_play).isdisjoint(game.board.blocks)
        assert min(after.scores) >= 0
        # The grid and the counts that the kernels keep up are those of the position set up afresh.
        afresh = match.engine.new_state(after)
        assert all((afresh[name] == match.state[name]).all() for name in ("grid", "in_goal", "waiting", "tokens"))
    assert match.turn <= game.rules.max_turns


@pytest.mark.parametrize("seed", SEEDS)
def test_a_record_replays_and_is_the_match_of_its_seed(seed, tmp_path):
    game, bot = generated(seed), ("random", "casual", "expert*0.1")[seed % 3]
    tally = simulate(game, games=12, bots=bot, seed=seed, workers=1, record=(path := tmp_path / "games.jsonl")).tally
    assert replay(game, path).turns == tally.turns
    assert tally == play(game, bot, range(12), seed, workers=1, detail=False)
    match = Match(game, seed=seed)
    match.play_out(bot)
    assert json.loads(path.read_text().splitlines()[0]) == match.record()


def test_a_proof_is_never_false():
    proved = Counter()
    for seed in range(10 * len(SEEDS)):
        game = generated(seed)
        findings = game_of(game).prove(game)
        proved.update(finding.code for finding in findings)
        if not findings:
            continue
        tallies = [play(game, bot, range(100), workers=1) for bot in ("random", "casual")]
        ends = {key[1] for tally in tallies for key in tally.rule_games if key[0] == "end"}
        assert not (ends and any(finding.code == "no-end" for finding in findings)), seed
        cut_off = {
            seat
            for seat, player in enumerate(game.players)
            for found in findings
            if found.message.startswith(f"{player.name} can never")
        }
        for number in range(5 if cut_off else 0):
            match = Match(game, game=number)
            while not match.over:
                match.play_turn("casual")
                now = match.position
                for seat in cut_off:
                    arrived = sum(piece.seat == seat and piece.cell in game.goal_of(seat) for piece in now.pieces)
                    assert arrived < (max(1, pieces_by_seat(now)[seat]) if game.end.reach == "all" else 1), seed
    assert min(proved["no-route"], proved["no-end"]) >= 10


TRACK = {"board": {"track": ["A1:F1"]}, "die": [1, 2]}
PAWN = {"track": "roll", "onto": "any"}
SNAKES = [space("C1", to="A1"), space("D1", to="A1")]
STEP, GOAL = {"step": 1}, ({"goal": ["E1"]}, {"goal": ["D1"]})


@pytest.mark.parametrize(
    ("game", "codes", "cause"),
    [
        (lambda: config("......", PAWN, **TRACK, spaces=SNAKES), ["no-route"] * 2, "further along the track than B1"),
        (lambda: config("......", PAWN, **TRACK, spaces=SNAKES[:1]), [], ""),
        (
            lambda: config(".....", PAWN | {"overshoot": "exact"}, board={"track": ["A1:E1"]}, die=[2]),
            ["no-route"] * 2,
            "than D1",
        ),
        (lambda: config("x#o..", STEP, players=GOAL), ["no-route"], "can never reach E1"),
        (lambda: config("x#o..", STEP, {"leap": [0, 2]}, players=GOAL), [], ""),
        (lambda: config("xxo..", STEP, players=GOAL, end={"reach": "all"}), ["no-route"], "it has 1 space"),
        (lambda: config("xx./.../.oo", STEP, end={"line": 3}), ["no-end"], "3 pieces in a line"),
        (lambda: config("xxxx/oooo", STEP, end={"line": 4}), [], ""),
        (lambda: config("xo.#.", STEP, tokens={"egg": {"cells": ["E1"]}}, end={"tokens": "gone"}), ["no-end"], "on E1"),
        (lambda: config("xo...", STEP, tokens={"egg": {"cells": ["E1"]}}, end={"points": 2}), ["no-end"], "than 1"),
        (lambda: config("xo...", STEP, spaces=[space("E1", points=1)], end={"points": 9}), [], ""),
        (lambda: config("xo...", STEP), ["no-end"], "no way to win"),
        (lambda: config("xo...", STEP | {"onto": "either"}), [], ""),
    ],
)
def test_what_is_proved(game, codes, cause):
    findings = game_of(game()).prove(game())
    assert [finding.code for finding in findings] == codes
    assert all(cause in finding.message for finding in findings)


def test_the_solver_finds_a_draw_in_tic_tac_toe_and_a_win_with_two_in_a_row():
    assert solve(layout("tic-tac-toe")).win_share == (0.5, 0.5)
    players = ({"reserve": {"man": 5}},) * 2
    assert solve(config(".../...", {"place": "anywhere"}, players=players, end={"line": 2})).win_share == (1, 0)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_expert_loses_no_line_of_tic_tac_toe(seat):
    game = layout("tic-tac-toe")

    def explore(match, texts):
        match = Match(game, seed=match.seed)
        for text in texts:
            match.play(text)
        if not match.over and match.player == seat:
            texts = [*texts, match.play(match.suggest("expert")).text]
        assert not match.over or seat in match.outcome.winners, texts
        for choice in match.choices():
            explore(match, [*texts, choice.text])

    for seed in range(2):
        explore(Match(game, seed=seed), [])


@pytest.mark.slow
@pytest.mark.parametrize("name", TACTICS)
def test_the_expert_takes_nine_tenths_from_random(name):
    first = play(layout(name), "expert,random", range(40), detail=False)
    second = play(layout(name), "random,expert", range(40), detail=False)
    assert (first.wins(0) + second.wins(1)) / 80 >= 0.9


def test_the_expert_cannot_see_which_card_comes_next():
    """A card wins or loses at once. Whatever it is about to be, the sure point is the better move."""
    cards = [{"text": "Win", "points": 9}, {"text": "Lose", "clock": 1, "count": 3}]
    spaces = [space("A1", draw=True), space("C1", points=1)]
    game = config(".x.#o", STEP, spaces=spaces, cards=cards, clock={"ticks": 1}, end={"points": 2})
    assert {Match(game, seed=seed).suggest("expert").text for seed in range(30)} == {"move B1-C1"}


@pytest.mark.parametrize(
    "move",
    [
        {"step": "any", "over": True, "onto": "any"},
        {"walk": 25, "onto": "any"},
        {"jump": "any", "takes": True, "chain": True},
    ],
    ids=["step", "walk", "jump"],
)
def test_the_largest_board_with_the_most_moves_plays_and_replays(move, tmp_path):
    rows = ["o." * 13 if row % 2 else ".o" * 10 + "x." * 3 for row in range(26)]
    game = config("/".join(rows), move, rules={"max_turns": 4}, end={"quiet": 50})
    tally = simulate(game, games=2, bots="casual", workers=1, record=(path := tmp_path / "games.jsonl")).tally
    assert replay(game, path).turns == tally.turns == 8
    assert len(Match(game).choices()) > 1000
