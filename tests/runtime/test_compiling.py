"""The compile cache, tried on tiny kernels so that each compile takes a moment."""

import importlib.util
import subprocess
import sys
import threading

import numpy as np
import pytest

from boardgen.engine import verbs
from boardgen.runtime import compiling
from boardgen.runtime.compiling import kernel

RULES = np.dtype([("unused", "i8")])
GAME = """
import helpers
from boardgen.runtime.compiling import kernel

STEP = 1

@kernel
def move_group(rules, state, move):
    return helpers.scaled(move) + STEP
"""
HELPERS = """
from boardgen.runtime.compiling import inline

@inline
def scaled(number):
    return number * 10
"""


@kernel
def entry(rules, move):
    return verbs.move_group(rules, rules, move)


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Gives the kernel's answer for 1, and whether it had to compile or wait."""
    monkeypatch.setenv("BOARDGEN_CACHE", str(tmp_path / "cache"))

    def imported(name, text):
        source = tmp_path / f"{name}.py"
        source.write_text(text)
        spec = importlib.util.spec_from_file_location(name, source)
        monkeypatch.setitem(sys.modules, name, module := importlib.util.module_from_spec(spec))
        exec(compile(text, source, "exec"), vars(module))  # Python's own cache can miss two edits in one second
        return module

    def load(game=GAME, helpers=HELPERS, meanwhile=lambda: None):
        stages = []
        imported("helpers", helpers)
        compiling.add_game(RULES, [imported("game", game)])
        meanwhile()
        arguments = np.zeros(1, RULES)[0], 1
        run = compiling.load(entry, arguments, lambda stage, *_: stages.append(stage))
        assert bool(run.stats.cache_misses) <= bool(stages)
        return run(*arguments), bool(stages)

    return load


def test_only_the_first_run_compiles_and_says_so(load):
    assert [load(), load()] == [(11, True), (11, False)]


def test_an_edit_to_a_kernel_or_its_constant_or_what_it_calls_never_runs_old_code(load):
    load()
    assert load(GAME.replace("+ STEP", "- STEP")) == (9, True)
    assert load(GAME.replace("STEP = 1", "STEP = 2")) == (12, True)
    assert load(helpers=HELPERS.replace("10", "20")) == (21, True)
    assert load() == (11, False)


def test_a_process_that_outlives_an_edit_leaves_no_old_code_for_the_next(load, tmp_path):
    edited = HELPERS.replace("10", "30")
    assert load(meanwhile=lambda: (tmp_path / "helpers.py").write_text(edited)) == (11, True)
    assert load(helpers=edited) == (31, True)


def test_an_edit_to_another_game_or_to_a_file_with_no_kernels_compiles_nothing(load, tmp_path):
    load()
    (tmp_path / "rulebook.py").write_text("TITLE = 'Rules'")
    (tmp_path / "other_game").mkdir()
    (tmp_path / "other_game" / "rules.py").write_text(HELPERS)
    assert load() == (11, False)


def test_damaged_machine_code_is_never_run(load, tmp_path):
    load()
    (path,) = tmp_path.glob("cache/compiled/*/*/*.nbc")
    code = path.read_bytes()
    path.write_bytes(code[:900] + b"??" + code[902:])
    assert [load(), load()] == [(11, True), (11, False)]


def test_it_works_with_no_cache_folder(load, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert load()[0] == 11


@kernel
def scale(table, factor):
    for row in range(table.shape[0]):
        for column in range(table.shape[1]):
            table[row, column] *= factor + row


def test_a_kernel_takes_tables_and_fractions_and_refuses_an_array_that_it_would_misread():
    run = compiling.compiled(scale)
    for kind in (np.float32, np.float64):
        table = np.ones((2, 3), kind)
        run(table, 0.5)
        assert table.tolist() == [[0.5] * 3, [1.5] * 3]
    for wrong in (table.T, table[0]):
        with pytest.raises(TypeError, match="No matching definition"):
            run(wrong, 0.5)


def test_of_two_at_once_only_one_compiles(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDGEN_CACHE", str(tmp_path))
    runs = []

    def compile_it():
        runs.append(compiling.load(scale, (np.ones((2, 3)), 0.5)))

    threads = [threading.Thread(target=compile_it) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(len(run.stats.cache_misses) for run in runs) == [0, 1]


TWO_GAMES = """
import sys
import numpy as np
from boardgen.runtime.compiling import compiled, kernel

@kernel
def read(rules):
    return rules.wanted

for fields in sys.argv[1:]:
    record = np.array([(1, 2)], [(name, "i8") for name in fields.split()])
    print(compiled(read)(record[0]))
"""


def test_two_games_that_were_compiled_apart_keep_their_own_code(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDGEN_CACHE", str(tmp_path))
    (script := tmp_path / "games.py").write_text(TWO_GAMES)

    def answers(*games):
        return subprocess.run([sys.executable, script, *games], check=True, capture_output=True).stdout.split()

    assert answers("wanted other") + answers("other wanted") == answers("wanted other", "other wanted") == [b"1", b"2"]
