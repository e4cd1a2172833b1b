"""What every command shares: start-up, streams and exit statuses."""

import os
import subprocess
import sys

import pytest

import boardgen
from boardgen.cli.app import run
from tests.support import CASES

BOARDGEN = [sys.executable, "-m", "boardgen"]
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
    def fail(*_, **__):
        raise failure

    monkeypatch.setattr("boardgen.new", fail)
    assert run(["new", "frog-rush"]) == status
    assert 0 < len(capsys.readouterr().err.strip().splitlines()) <= 2


def unread(*arguments):
    """The exit status of a command whose output and errors go to a pipe that is closed."""
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        return subprocess.run([*BOARDGEN, *map(str, arguments)], stdout=pipe, stderr=pipe).returncode


def test_a_closed_pipe_changes_no_exit_status(tmp_path):
    (tmp_path / "boxed-in.yaml").write_text(CASES["boxed-in"] + "spinner: [straight, turn]\n")
    assert [unread("show", "hoppy-trails"), unread("schema"), unread("show", "nowhere")] == [0, 0, 2]
    assert unread("check", tmp_path / "boxed-in.yaml") == 1


@pytest.mark.slow
def test_a_closed_pipe_cancels_no_build_and_is_no_full_disk(tmp_path):
    assert unread("check", "frog-rush") == 0
    assert unread("build", "frog-rush", "--only", "paper", "-o", tmp_path) == 0
    assert (tmp_path / "rules.pdf").exists()
    assert unread("simulate", "frog-rush", "--record", "/dev/stdout") == 141


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_under_the_output_exits_3():
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*BOARDGEN, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (3, "The machine failed: No space left on device\n")


def interrupted_at(event, detail, *arguments):
    """Run a command, with Ctrl-C pressed at the first audit event that has this detail."""
    script = (
        "import signal, sys\n"
        "def press(event, details, pressed=[]):\n"
        f"    if event == {event!r} and {detail!r} in str(details[:2]) and not pressed:\n"
        "        pressed.append(True), signal.raise_signal(signal.SIGINT)\n"
        "sys.addaudithook(press)\n"
        "from boardgen.cli import main\nmain()"
    )
    return subprocess.run([sys.executable, "-c", script, *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.parametrize("module", ["interrupts", "concurrent", "typer", "pydantic_core"])
def test_ctrl_c_during_start_up_shows_no_traceback(module):
    done = interrupted_at("import", module, "show", "hoppy-trails")
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "Stopped.\n")


@pytest.mark.slow
def test_ctrl_c_after_the_swap_does_not_deny_the_new_kit(tmp_path):
    done = interrupted_at("os.rmdir", "paper", "build", "frog-rush", "--only", "paper", "-o", tmp_path)
    assert done.returncode == 0 and "Wrote" in done.stdout and "Stopped" not in done.stderr
    assert (tmp_path / "manifest.json").exists() and not list(tmp_path.glob(".*"))
