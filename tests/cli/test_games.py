"""`simulate`, `replay` and `solve`."""

import json
import signal
import subprocess
import sys

import pytest

from boardgen.cli.app import run
from tests.support import CASES

SMALL_POND = "game: hoppy-trails\nboard: {size: 4x3}\nplayers: [{name: '[red]Pip'}, {name: Moss}]"


@pytest.mark.parametrize("game", ["hoppy-trails", "frog-rush"])
def test_recorded_games_replay_until_one_is_spoilt(game, tmp_path, capsys):
    path = tmp_path / "some gämes.jsonl"
    assert run(["simulate", game, "--games", "20", "--bots", "casual,greedy", "--record", str(path), "--json"]) == 0
    turns = json.loads(capsys.readouterr().out)["turns"]
    assert run(["replay", game, str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"legal": True, "games": 20, "turns": turns}

    games = [json.loads(line) for line in path.read_text().splitlines()]
    games[4]["turns"][2]["moves"] = ["pass"]
    path.write_text("\n".join(map(json.dumps, games)))
    assert run(["replay", game, str(path), "--json"]) == 1
    said = capsys.readouterr()
    assert "game 5, turn 3: 'pass' is not legal" in said.err
    assert json.loads(said.out).items() >= {"legal": False, "game": 5, "turn": 3}.items()


def test_the_table_shows_names_as_typed(tmp_path, capsys):
    (tmp_path / "markup.yaml").write_text(CASES["markup"])
    assert run(["simulate", str(tmp_path / "markup.yaml"), "--games", "10", "--bots", "greedy,random"]) == 0
    shown = capsys.readouterr().out
    assert all(text in shown for text in ("[red]Pond: 10 games", "../<i>Moss", "greedy", "100.0%"))


def test_solve_prints_the_shares(tmp_path, capsys):
    (tmp_path / "pond.yaml").write_text(SMALL_POND)
    assert run(["solve", str(tmp_path / "pond.yaml"), "--json"]) == 0
    shares = json.loads(capsys.readouterr().out)["win_share"]
    assert sum(shares) == pytest.approx(1)
    assert run(["solve", str(tmp_path / "pond.yaml")]) == 0
    assert f"{shares[0]:.2%}  [red]Pip" in capsys.readouterr().out


@pytest.mark.parametrize(
    "line",
    ["solve hoppy-trails", "solve frog-rush", "simulate frog-rush --bots a", "replay frog-rush no-such-file.jsonl"],
)
def test_bad_input_exits_2_with_nothing_on_stdout(line, capsys):
    assert run([*line.split(), "--json"]) == 2
    assert capsys.readouterr().out == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_the_games_and_leaves_no_half_record(tmp_path):
    line = ["simulate", "hoppy-trails", "--games", "1000000000", "--bots", "expert", "--record", tmp_path / "games"]
    with subprocess.Popen(
        [sys.executable, "-m", "boardgen", *line],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as process:
        assert any("Playing games" in said for said in process.stderr)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())
