import json

import pytest

from boardgen.core.errors import InputError
from boardgen.playtest.match import Match
from boardgen.playtest.records import MAX_LINE_BYTES, IllegalRecordError, Replay, replay
from tests.support import layout

POND = "game: hoppy-trails\nboard: {size: 3x3}\nplayers: [{start: A1, home: A3}, {start: C3, home: C1}]"
SHARED = "game: frog-rush\nrules: {hop_share: true}"


def turn(player, chance, *moves):
    return {"player": player, "chance": chance, "moves": list(moves)}


TURNS = [turn(0, "turn+flower", "spin A2"), turn(1, None, "leap C1")]
GAME = {"turns": TURNS, "scores": [4, 4], "winners": [0, 1], "ending": "home"}


@pytest.fixture
def check(tmp_path):
    def check(content, config=POND):
        path = tmp_path / "games.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return replay(layout(config), path)

    return check


def test_a_file_as_an_editor_saves_it(check):
    line = json.dumps(GAME)
    assert check(f"\ufeff{line}\r\n\r\n{line.replace('spin A2', 'Spin a2')}".encode()) == Replay(games=2, turns=4)


@pytest.mark.parametrize(
    ("turns", "number", "message"),
    [
        ([turn(1, "turn", "spin C2")], 1, "player 0's turn"),
        ([turn(0, "turn", "spin B2")], 1, "'spin B2' is not legal here. Legal: .*spin A2"),
        ([turn(0, "turn", "spin Z26")], 1, "not legal"),
        ([turn(0, "turn", "spin A0")], 1, "not a cell"),
        ([turn(0, "turn", "spin A2-A2")], 1, "not legal"),
        ([turn(0, "left", "spin A2")], 1, "'left' cannot come up"),
        ([turn(0, None, "spin A2")], 1, "needs a spin"),
        ([turn(0, "turn", "leap A2")], 1, "must be null"),
        ([turn(0, "turn", "spin", "spin A2")], 1, "not a move that a record can hold"),
        ([turn(0, "turn", "spin A2", "spin B2")], 1, "the turn was over"),
        ([turn(0, None, "pass")], 1, "not legal"),
        ([turn(0, None)], 1, "no move"),
        (TURNS[:1], 2, "not over"),
        ([*TURNS, turn(0, None, "pass")], 3, "already ended"),
    ],
)
def test_the_first_illegal_turn_is_named(check, turns, number, message):
    lines = f"{json.dumps(GAME)}\n\n{json.dumps(GAME | {'turns': turns})}"
    with pytest.raises(IllegalRecordError, match=rf"games.jsonl, line 3: game 2, turn {number}: .*{message}") as raised:
        check(lines.encode())
    assert (raised.value.game, raised.value.turn, raised.value.exit_status) == (2, number, 1)


@pytest.mark.parametrize("claim", [{"scores": [4, 5]}, {"winners": [1]}, {"ending": "stranded"}, {"ending": None}])
def test_a_wrong_result_is_caught(check, claim):
    with pytest.raises(IllegalRecordError, match=f"its {next(iter(claim))} should be"):
        check(GAME | claim)


def test_an_unfinished_match_replays(check):
    match = Match(layout(SHARED))
    match.play_turn("expert")
    assert check(match.record(), SHARED).turns == 1


def test_a_shared_hop_may_stop_early_and_take_any_path(check):
    assert check({"turns": [turn(0, 3, "hop D3-E4-D4"), turn(1, 3, "hop D9-D8", "hop E9-D9")]}, SHARED).turns == 2
    for moves in (["hop D3-E4-D4", "hop E3-E4-E5"], ["hop D3-D4", "hop D4-D5"], ["hop D3-D4", "stop"]):
        with pytest.raises(IllegalRecordError):
            check({"turns": [turn(0, 3, *moves)]}, SHARED)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no games"),
        (b"game: hoppy-trails", "line 1: this is not JSON"),
        (json.dumps(GAME, indent=2).encode(), "A game is one line"),
        (b'{"turns": [], "turns": []}', "twice"),
        (b"[" * 100_000, "nest too deep"),
        (b"9" * 100_000, "too long"),
        (b" " * (MAX_LINE_BYTES + 1), "limit of 16 MiB"),
        ([GAME], 'no list of "turns"'),
        (GAME | {"scores": [4.0, 4]}, "whole numbers"),
        (GAME | {"turns": [turn(False, None, "pass")]}, 'turn 1 has no "player"'),
        (GAME | {"turns": [turn(0, 1.5, "pass")]}, '"chance" of turn 1'),
        (GAME | {"turns": [{"player": 0, "moves": "pass"}]}, '"moves" of turn 1'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_record_is_bad_input(check, content, message):
    with pytest.raises(InputError, match=message):
        check(content)


@pytest.mark.parametrize("name", ["missing.jsonl", ""])
def test_a_missing_file_or_a_folder_is_bad_input(tmp_path, name):
    with pytest.raises(InputError, match="cannot be read"):
        replay(layout(POND), tmp_path / name)
