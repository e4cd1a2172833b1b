"""A drawn position for each rule of a game of one's own."""

import json

import pytest

from boardgen import simulate
from boardgen.core.board import Cell
from boardgen.engine.moves import IllegalMoveError
from boardgen.games.own.engine import Position, Standing
from boardgen.playtest.match import Match
from boardgen.playtest.records import IllegalRecordError, replay
from boardgen.playtest.runner import play
from tests.support import layout

SIX = [1, 2, 3, 4, 5, 6]


def config(picture, *moves, players=({}, {}), board=(), kinds=(), **keys):
    """Rows are split by /, top first: x and o are the players' pieces, # a block, _ a hole and . an empty space."""
    rows = picture.split("/")
    marks = {Cell(column, row): mark for row, line in enumerate(reversed(rows)) for column, mark in enumerate(line)}
    seats = []
    for own, player in zip("xovw", players, strict=False):
        cells = [str(cell) for cell, mark in marks.items() if mark == own]
        seats.append(({"pieces": {"man": cells}} if cells else {"reserve": {"man": 1}}) | player)
    lines = "\n".join(rows).translate(str.maketrans("xovw.#_", "~~~~~L."))
    pieces = {"man": {"moves": list(moves)}}
    for name, kind in dict(kinds).items():
        pieces[name] = pieces.get(name, {}) | kind
    return layout(
        json.dumps({"game": "own", "board": {"map": lines, **dict(board)}, "pieces": pieces, "players": seats, **keys})
    )


def game(*arguments, **keys):
    return Match(config(*arguments, **keys))


def race(picture, move=(), **keys):
    track = {"track": [f"A1:{Cell(len(picture) - 1, 0)}"]}
    return game(picture, {"track": "roll", **dict(move)}, board=track, **{"die": SIX, "end": {"reach": "all"}} | keys)


def moves(match, roll=None):
    if roll is not None:
        match.roll(roll)
    return sorted(map(str, match.choices(whole=True)))


def targets(match, roll=None):
    return " ".join(sorted(move[-2:] for move in moves(match, roll)))


def turn(match, *steps):
    """Numbers and `clock` are rolled, and the rest played."""
    for step in steps:
        match.roll(step) if isinstance(step, int) or step == "clock" else match.play(step)
    return match


def drawn(match):
    board, pieces = match.layout.board.map, {piece.cell: piece.seat for piece in match.position.pieces}
    rows = reversed(range(board.rows))
    return "/".join("".join("xovw."[pieces.get((column, row), 4)] for column in range(board.columns)) for row in rows)


@pytest.mark.parametrize(
    ("picture", "move", "expected"),
    [
        ("..o/.x./#._", {"step": 1}, "A2 A3 B1 B3 C2"),
        ("..o/.x./...", {"step": 1, "towards": "ahead"}, "B3"),
        ("..o/.x./...", {"step": 1, "towards": ["back", "sideways"]}, "A2 B1 C2"),
        ("..o/.x./...", {"step": 1, "towards": "diagonally-back"}, "A1 C1"),
        ("..o/.x./...", {"step": 1, "towards": "diagonal", "onto": "either"}, "A1 A3 C1 C3"),
        ("..o/.x./...", {"step": 1, "onto": "rival"}, "C3"),
        ("..o/.x./#..", {"step": 1, "towards": "diagonal", "onto": "any"}, "A3 C1 C3"),
        ("..._./o#.../x....", {"step": 2}, "C1"),
        ("..._./o#.../x_...", {"step": 2, "over": True}, "A3 C1 C3"),
        ("x..o.", {"step": "any"}, "B1 C1"),
        ("x..o.", {"step": "any", "onto": "either"}, "B1 C1 D1"),
        ("x.#o.", {"step": "any", "over": True}, "B1 E1"),
        ("..../o#../x...", {"walk": 3, "towards": "orthogonal"}, "B1 C1 C2 D1"),
        ("x.o.", {"walk": 3, "onto": "either"}, "B1 C1"),
        ("..../o#../x_..", {"leap": [1, 2]}, "B3 C2"),
        ("..../o#../x_..", {"leap": [1, 2], "towards": "ahead"}, "B3"),
        ("x_._o", {"leap": [0, 2]}, "C1"),
        (".../o#./xo.", {"jump": "any"}, "A3 C1"),
        ("xoo.", {"jump": "any"}, "ss"),
        (".xxo.", {"jump": "own"}, "A1"),
        (".xxo.", {"jump": "rival"}, "E1"),
        ("xo.o.", {"jump": "any", "chain": True}, "C1 E1"),
        ("xo.o.", {"jump": "any", "chain": True, "must": True}, "E1"),
        ("#./.o/..", {"place": "anywhere"}, "A1 A2 B1 B3"),
        ("..o/..o/#oo", {"place": "drop"}, "A2 B2"),
    ],
)
def test_where_a_move_can_end(picture, move, expected):
    assert targets(game(picture, move)) == expected  # "ss" is the end of a pass


def test_ahead_is_the_way_that_a_player_faces():
    match = game("...o/.x../....", {"step": 1, "towards": "ahead"}, players=({"facing": "east"}, {}))
    assert moves(match) == ["move B2-C2"]
    assert moves(turn(match, "move B2-C2")) == ["move D3-D2"]


def test_a_roll_gives_the_distance_and_when_picks_the_faces():
    def rolled(face):
        rules = {"step": "roll"}, {"leap": [0, 4], "when": ["wild"]}
        return moves(game("x....o", *rules, die=[0, 2, "wild"]), face)

    assert [rolled(0), rolled(2), rolled("wild")] == [["pass"], ["move A1-C1"], ["move A1-E1"]]


def test_a_walk_may_be_written_by_any_legal_path():
    def walked(text):
        return drawn(turn(game("..o/.../x#.", {"walk": 3, "towards": "orthogonal"}), text))

    assert walked("move A1-A2-B2-B3") == walked("move A1-A2-A3-B3") == ".xo/.../..."
    for wrong in ("move A1-B3", "move A1-B1-B2-B3", "move A1-A2-A1", "move A1-A2-B2-A2-A3"):
        with pytest.raises(IllegalMoveError):
            walked(wrong)


def test_a_chain_that_takes_nothing_counts_once_for_each_space_and_never_comes_back():
    match = game(".o./o.o/xo.", {"jump": "any", "chain": True})
    assert targets(match) == "A3 C1 C3"
    with pytest.raises(IllegalMoveError):
        match.play("move A1-A3-C3-A3")
    assert drawn(turn(match, "move A1-A3-C3-C1")) == ".o./o.o/.ox"


def test_chains_that_take_are_each_a_move_and_may_come_full_circle():
    match = game(".o.o/o.o./xo..", {"jump": "rival", "takes": True, "chain": True, "must": True}, {"step": 1})
    assert moves(match) == ["move A1-A3-C3-C1-A1", "move A1-C1-C3-A3-A1"]
    assert drawn(turn(match, "move A1-C1-C3-A3-A1")) == "...o/..../x..."


def test_a_chain_that_two_rules_allow_is_one_move():
    rules = ({"jump": over, "takes": True, "chain": True} for over in ("rival", "any"))
    assert moves(game("xo.o.", *rules)) == ["move A1-C1", "move A1-C1-E1"]


def test_a_chain_need_not_go_on_without_must():
    match = game("xo.o.", {"jump": "rival", "takes": True, "chain": True})
    assert moves(match) == ["move A1-C1", "move A1-C1-E1"]
    assert drawn(turn(match, "move A1-C1")) == "..xo."


def test_reaching_the_goal_crowns_a_piece_and_ends_its_chain():
    jump = {"jump": "rival", "takes": True, "chain": True, "must": True}
    kinds = {"man": {"becomes": "king"}, "king": {"moves": [{"step": 1}]}}
    match = game("xo.o.", jump, kinds=kinds, players=({"goal": ["C1"]}, {}), end={"quiet": 9})
    assert moves(match) == ["move A1-C1"]
    assert Standing(0, "king", Cell(2, 0)) in turn(match, "move A1-C1").position.pieces


def test_of_two_moves_with_one_text_the_first_is_meant():
    match = game("xo.o", {"step": 1, "onto": "any"}, {"step": 1, "onto": "rival"})
    assert moves(match) == ["move A1-B1"]
    assert len(turn(match, "move A1-B1").position.pieces) == 3


def test_a_move_that_flips_must_flip_and_flips_every_closed_run():
    match = game("x..x/o.o./oo../.oo.", {"place": "anywhere", "flips": True}, players=({"reserve": {"man": 1}}, {}))
    assert moves(match) == ["place A1"]
    assert drawn(turn(match, "place A1")) == "x..x/x.x./xx../xoo."


@pytest.mark.parametrize(
    ("overshoot", "expected"), [("stop", "move C1-E1"), ("exact", "pass"), ("bounce", "move C1-D1")]
)
def test_past_the_end_of_the_track(overshoot, expected):
    assert moves(race("o.x..", {"overshoot": overshoot}), 3) == [expected]


def test_the_reserve_lies_one_step_before_the_track():
    assert moves(race(".o..."), 3) == ["enter C1"]
    assert moves(race(".o..."), 2) == ["pass"]


def test_a_piece_at_home_stays_blocks_nobody_and_is_not_taken():
    match = turn(race("xoxo.", {"onto": "either"}), 2, "move C1-E1", 1, "move D1-E1")
    assert [piece.seat for piece in match.position.pieces if piece.cell == (4, 0)] == [0, 1]
    assert moves(match, 4) == ["move A1-E1"]
    assert turn(match, "move A1-E1").outcome.winners == (0,)


@pytest.mark.parametrize(("taken", "reserve"), [("out", {}), ("reserve", {"man": 1})])
def test_what_becomes_of_a_taken_piece(taken, reserve):
    match = turn(race("xoo..", {"onto": "either"}, rules={"taken": taken}), 1, "move A1-B1")
    assert (drawn(match), match.position.reserves[1]) == (".xo..", reserve)


def test_pieces_that_share_a_space_leave_it_one_at_a_time():
    match = turn(race("xx.o...", {"onto": "any"}), 1, "move A1-B1", 1, "move D1-E1")
    assert moves(match, 1) == ["move B1-C1"]
    assert drawn(turn(match, "move B1-C1")) == ".xx.o.."


def with_scores(match, *scores):
    now = match.position
    return Match(match.layout, position=Position(now.pieces, now.reserves, now.tokens, scores))


def test_a_steal_takes_no_more_than_the_rival_has():
    match = with_scores(race("xo...", {"onto": "any", "steals": 2}), 0, 1)
    assert turn(match, 1, "move A1-B1").scores == (1, 0)


def test_a_safe_space_shelters_from_taking_and_stealing():
    spaces = [{"name": "Den", "cells": ["B1"], "safe": True}]
    assert moves(race("xo...", {"onto": "either"}, spaces=spaces), 1) == ["pass"]
    match = with_scores(race("xo...", {"onto": "any", "steals": 2}, spaces=spaces), 0, 1)
    assert turn(match, 1, "move A1-B1").scores == (0, 1)
    jumped = turn(game("xo..", {"jump": "rival", "takes": True}, spaces=spaces), "move A1-C1")
    assert drawn(jumped) == ".ox."


def space(cell, **effects):
    return {"name": f"Space {cell}", "cells": [cell], **effects}


def test_a_token_is_picked_up_before_the_space_works_and_nobody_goes_below_nothing():
    match = race("x.o..", tokens={"egg": {"cells": ["B1"], "points": 2}}, spaces=[space("B1", points=-5)])
    turn(match, 1, "move A1-B1")
    assert (match.scores, match.position.tokens, match.turns[0].effects[0].points) == ((0, 0), {}, -2)


def test_being_carried_sets_off_nothing_and_picks_up_nothing():
    spaces = [space("B1", to="D1"), space("D1", points=3)]
    match = turn(race("x.o...", tokens={"egg": {"cells": ["D1"]}}, spaces=spaces), 1, "move A1-B1")
    assert (drawn(match), match.scores, len(match.position.tokens)) == ("..ox..", (0, 0), 1)


@pytest.mark.parametrize(("onto", "cell"), [("empty", "B1"), ("any", "C1")])
def test_a_piece_is_carried_onto_another_only_if_its_move_shares(onto, cell):
    match = turn(race("x.o..", {"onto": onto}, spaces=[space("B1", forward=1)]), 1, "move A1-B1")
    assert match.position.pieces[0].cell == Cell.parse(cell)


def test_forward_stops_at_either_end_and_may_bring_a_piece_home():
    assert drawn(turn(race(".x.o.", spaces=[space("C1", forward=-9)]), 1, "move B1-C1")) == "x..o."
    assert turn(race(".x.o.", spaces=[space("C1", forward=9)]), 1, "move B1-C1").outcome.winners == (0,)


def test_an_extra_turn_may_earn_another_and_a_missed_turn_is_skipped():
    match = race("ox......", spaces=[space("C1", turn="again"), space("D1", turn="again"), space("E1", turn="miss")])
    turn(match, 1, "move B1-C1", 1, "move C1-D1", 1, "move D1-E1", 1, "move A1-B1")
    assert [played.player for played in match.turns] == [0, 0, 0, 1]
    assert (match.player, match.turns[1].effects[0].turn, match.turns[-1].skipped) == (1, "again", (0,))


def test_the_clock_takes_the_turn_goes_back_no_further_than_the_start_and_beats_everyone():
    match = race("ox....", die=[1, "clock"], clock={"ticks": 2}, spaces=[space("C1", clock=-3)])
    turn(match, "clock", "clock")
    assert (match.outcome.ending, match.outcome.winners, match.turns[0].moves) == ("clock", (), ())
    match = turn(Match(match.layout), 1, "move B1-C1", "clock")
    assert (match.position.ticks, match.over) == (1, False)


CARDS = [{"text": "Gain", "points": 1, "count": 2}, {"text": "Back", "forward": -1}]
CAVES = [{"name": "Cave", "cells": ["B1:Y1"], "draw": True}]


def test_the_deck_is_dealt_out_before_it_is_shuffled_again():
    for seed in range(8):
        match = Match(race("." * 26, {"onto": "any"}, die=[2], spaces=CAVES, cards=CARDS).layout, seed=seed)
        match.play_out("random")
        cards = [card for played in match.turns for card in played.cards]
        assert all(sorted(cards[first : first + 3]) == [0, 0, 1] for first in range(0, len(cards) - 2, 3))


def test_a_card_that_is_not_in_the_deck_cannot_be_drawn():
    match = turn(race("." * 26, {"onto": "any"}, spaces=CAVES, cards=CARDS), 3, "enter C1")
    match.draw(1)
    assert (drawn(match)[:4], match.record()["turns"][0]["card"]) == (".x..", 1)
    with pytest.raises(IllegalMoveError, match="not in the deck"):
        turn(match, 3, "enter C1").draw(1)


def test_cards_that_draw_cards_stop_at_eight_and_are_recorded(tmp_path):
    match = race("." * 26, {"onto": "any"}, spaces=CAVES, cards=[{"text": "More", "points": 1, "draw": True}], die=[2])
    match.play_turn("random")
    assert match.scores == (8, 0)
    assert match.record()["turns"] == [
        {"player": 0, "chance": 2, "moves": ["enter B1"], "card": 0, "more_cards": [0] * 7}
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"card": None}, "no card is given"), ({"card": 7}, "not in the deck"), ({"more_cards": [0]}, "no card is drawn")],
)
def test_replay_checks_the_cards(change, cause, tmp_path):
    game = race("." * 26, {"onto": "any"}, spaces=CAVES, cards=CARDS, die=[2]).layout
    simulate(game, games=1, record=(path := tmp_path / "games.jsonl"))
    record = json.loads(path.read_text())
    record["turns"][0] |= change
    path.write_text(json.dumps(record))
    with pytest.raises(IllegalRecordError, match=cause):
        replay(game, path)


STEP = {"step": 1, "onto": "either"}
GOALS = ({"goal": ["B1"]}, {"goal": ["D1"]})
EGG = {"egg": {"cells": ["B1"]}}


@pytest.mark.parametrize(
    ("picture", "keys", "winners"),
    [
        ("x...o", {"players": GOALS, "end": {"reach": "one"}}, (0,)),
        ("x.x.o", {"players": GOALS, "end": {"reach": "all"}}, None),
        ("x.xxo", {"end": {"line": 3}}, (0,)),
        ("x.x.o", {"end": {"line": 3}}, None),
        ("x..ooo", {"end": {"line": 3}}, (1,)),
        ("x...o", {"tokens": EGG, "end": {"points": 1}}, (0,)),
        ("x...o", {"tokens": {"egg": {"cells": ["B1"], "points": -1}}, "end": {"tokens": "gone"}}, (0, 1)),
        ("x.#o#", {"end": {"stuck": "loses"}}, (0,)),
        ("x.#o#", {"end": {"quiet": 5}}, None),
        ("x...o", {"end": {"quiet": 1}}, (0, 1)),
        ("xo..o", {"end": {"quiet": 1}}, None),
        ("x..oo", {"end": {"quiet": 1, "winner": "pieces"}}, (1,)),
        ("xo...", {}, (0,)),
        ("x...o", {"players": GOALS, "end": {"reach": "one", "together": True}}, None),
        ("x..o.", {"players": GOALS, "end": {"reach": "one", "together": True}}, (0, 1)),
        ("x...o", {"end": {"quiet": 1, "together": True}}, ()),
        ("x....", {"players": ({},), "tokens": EGG, "end": {"tokens": "gone", "together": True}}, (0,)),
    ],
)
def test_how_a_game_ends(picture, keys, winners):
    outcome = turn(game(picture, STEP, **keys), "move A1-B1").outcome
    assert (outcome and outcome.winners) == winners


def test_points_are_summed_between_those_who_play_together():
    match = with_scores(game("x...o", STEP, tokens=EGG, end={"points": 3, "together": True}), 0, 2)
    assert turn(match, "move A1-B1").outcome.winners == (0, 1)


@pytest.mark.parametrize(("bonus", "winners"), [(1, (1,)), (2, (0, 1)), (3, (0,))])
def test_the_finisher_has_a_bonus_and_may_still_lose(bonus, winners):
    match = game("x...o", STEP, players=GOALS, end={"reach": "one", "bonus": bonus, "winner": "points"})
    assert turn(with_scores(match, 0, 2), "move A1-B1").outcome.winners == winners


def test_the_game_ends_when_nobody_could_move_on_any_face():
    match = turn(
        game("x..#o", {"step": "roll", "towards": "ahead"}, players=({"facing": "east"}, {}), die=[1, 2]),
        1,
        "move A1-B1",
    )
    turn(match, 1, "pass", 2, "pass", 1, "pass", 1)
    assert not match.over
    assert turn(match, "move B1-C1").outcome.winners == (0, 1)


def test_the_rules_that_played_a_part_are_counted():
    tokens = {"egg": {"cells": ["C1"]}, "gem": {"cells": ["D1"]}}
    game = config(
        "......",
        {"track": 3, "onto": "any"},
        {"jump": "own"},
        board={"track": ["A1:F1"]},
        tokens=tokens,
        end={"reach": "one", "points": 5},
    )
    tally = play(game, "random", range(10))
    assert tally.rule_games == {("pieces", "man", "moves", 0): 10, ("tokens", "egg"): 10, ("end", "reach"): 10}
    assert (tally.choices, play(layout("tic-tac-toe"), "random", range(10)).choices) == (0, 10)
