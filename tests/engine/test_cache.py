"""The compile cache, tried on a tiny kernel so that each compile takes a moment."""

import importlib.util
import subprocess
import sys
import threading

import numpy as np
import pytest

import boardgen
from boardgen.engine import cache, verbs
from boardgen.runtime.machine_code import Program
from tests.support import cache_store

VERBS = """
from boardgen.engine.compiling import kernel

@kernel
def move_group(move):
    return move + {}
"""


def entry(move):
    return verbs.move_group(move)


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Gives the kernel's answer for 1, and whether it had to compile or wait."""
    monkeypatch.setenv("BOARDGEN_CACHE", str(tmp_path / "cache"))

    def load(addend, stages=None):
        source, stages = tmp_path / f"verbs_{addend}.py", [] if stages is None else stages
        if not source.exists():
            source.write_text(VERBS.format(addend))
        spec = importlib.util.spec_from_file_location(source.stem, source)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, source.stem, module)
        spec.loader.exec_module(module)
        kernels = cache.load("tiny", module, {entry: (np.int64,)}, [module], lambda stage, *_: stages.append(stage))
        return kernels[entry](1), cache.COMPILING in stages

    return load


def test_only_the_first_run_compiles_and_says_so(load):
    assert [load(1), load(1)] == [(2, True), (2, False)]


def test_other_source_is_never_given_old_code(load):
    assert [load(2), load(3), load(2), load(3)] == [(3, True), (4, True), (3, False), (4, False)]


def test_damaged_machine_code_is_never_run(load):
    load(4)
    store = cache_store()
    (name,) = store
    store[name] = store[name][:900] + b"??" + store[name][902:]
    assert [load(4), load(4)] == [(5, True), (5, False)]


def test_the_private_names_of_numba_still_do_their_jobs(load):
    """Kernels would still run without these, but slowly."""
    kernel = Program().kernel(lambda first, second: first[0] + second[0], inline=False)
    kernel.compile("(int64[::1], int64[::1])")
    (result,) = kernel.overloads.values()
    assert not result.target_context.enable_nrt
    assert result.fndesc.noalias


@pytest.mark.slow
def test_a_run_that_compiles_nothing_does_not_import_numba():
    script = "import sys, boardgen; boardgen.simulate('hoppy-trails', games=1); sys.exit('numba' in sys.modules)"
    boardgen.simulate("hoppy-trails", games=1)
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_it_works_with_no_cache_folder(load, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert load(6)[0] == 7


def test_of_two_at_once_only_one_compiles(load, monkeypatch):
    load(7)
    cache_store().clear()
    compiles, answers, compile_ = [], [], cache.compile_game
    monkeypatch.setattr(cache, "compile_game", lambda *arguments: compiles.append(1) or compile_(*arguments))
    threads = [threading.Thread(target=lambda: answers.append(load(7)[0])) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (answers, compiles) == ([8, 8], [1])
