"""What every command shares: start-up, streams and exit statuses."""

import os
import subprocess
import sys

import pytest

import boardgen
from boardgen.cli.app import run
from tests.support import CASES

HEAVY = ("cadquery", "OCP", "numba", "trimesh", "reportlab", "matplotlib", "fastapi")


def command(*arguments, flags=(), **environment):
    line = [sys.executable, *flags, "-m", "boardgen", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, env=os.environ | environment)


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["show", "hoppy-trails"], ["new", "frog-rush"]])
def test_quick_commands_import_nothing_heavy(arguments):
    done = command(*arguments, flags=["-X", "importtime"])
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0
    assert "typer" in imported
    assert not imported.intersection(HEAVY)


def test_version(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"boardgen {boardgen.__version__}\n"


def test_markup_is_shown_as_typed(tmp_path, capsys):
    (tmp_path / "markup.yaml").write_text(CASES["markup"])
    assert run(["show", str(tmp_path / "markup.yaml")]) == 0
    shown = capsys.readouterr().out
    assert all(text in shown for text in ("Salt & <b>Pepper</b> {{ 7*7 }} [red]Pond", "=1+1", "../<i>Moss"))


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_that_is_not_utf_8(tmp_path, encoding):
    path = tmp_path / "mój staw.yaml"
    path.write_text(CASES["letters"], encoding="utf-8")
    shown = command("show", path, PYTHONIOENCODING=encoding)
    assert (shown.returncode, shown.stdout.splitlines()[0]) == (0, b"Zabi staw ? B8O")
    assert command("--help", PYTHONIOENCODING=encoding).returncode == 0


def test_a_bad_config_exits_2_with_file_line_cause_and_fix(tmp_path, capsys):
    path = tmp_path / "pond.yaml"
    path.write_text(CASES["misspelt-keys"])
    assert run(["build", str(path), "-o", str(tmp_path / "kit")]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert f"{path}, line 4: board.log: unknown key\n    Did you mean logs?" in err
    assert not (tmp_path / "kit").exists()


@pytest.mark.parametrize("arguments", [["show", "."], ["show", "nowhere.yaml"], ["new", "chess"], ["check"], ["hop"]])
def test_bad_usage_exits_2(arguments, capsys):
    assert run(arguments) == 2
    assert capsys.readouterr().err


def test_new_writes_a_config_and_never_overwrites_one(tmp_path):
    path = tmp_path / "ponds" / "mine.yaml"
    assert run(["new", "Hoppy Trails", "-o", str(path)]) == 0
    assert run(["new", "frog-rush", "-o", str(path)]) == 2
    assert boardgen.load(path) == boardgen.load("hoppy-trails")


@pytest.mark.parametrize(("failure", "status"), [(MemoryError(), 3), (KeyError("x"), 3), (KeyboardInterrupt(), 130)])
def test_no_failure_shows_a_traceback(failure, status, monkeypatch, capsys):
    def fail(*_):
        raise failure

    monkeypatch.setattr("boardgen.api.new", fail)
    assert run(["new", "frog-rush"]) == status
    assert 0 < len(capsys.readouterr().err.strip().splitlines()) <= 2
